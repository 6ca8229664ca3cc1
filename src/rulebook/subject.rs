//! A race in one language, and how its squares, colours and names are handed to templates.

use serde_json::{Value as Json, json};

use super::engine::StandIns;
use super::view::plain;
use crate::game::{Directory, Race};
use crate::language::{ColorWords, Language};
use crate::play::{Square, Win};

/// All that a race's words are made from.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub race: &'a Race,
    pub directory: &'a Directory,
    pub language: &'a Language,
}

impl Subject<'_> {
    /// Gives a square as templates see it: a number, or on a branch a text such as "10a".
    pub fn square(&self, square: Square) -> Json {
        if square <= self.race.goal { square.into() } else { self.race.number(square).into() }
    }

    pub fn squares(&self, squares: impl IntoIterator<Item = Square>) -> Json {
        squares.into_iter().map(|square| self.square(square)).collect()
    }

    /// Says whether the filter `square` can call a square by something that the board shows.
    pub fn can_call(&self, square: Square) -> bool {
        !self.directory.is_blank(square) || self.race.is_end(square) || self.race.unique_name(square).is_some()
    }

    /// Lists what to call the squares that show neither a number nor a label.
    pub fn stand_ins(&self) -> StandIns {
        let race = self.race;
        let mut stand_ins = StandIns::default();
        for square in race.all_squares().filter(|&square| self.directory.is_blank(square)) {
            let mut name = race.unique_name(square).map(|name| name.trim().to_owned());
            if square == race.start {
                stand_ins.start = Some(square);
                name.get_or_insert_with(|| self.language.label("start", &[]));
            } else if race.is_goal(square) {
                stand_ins.goal = Some(square);
                name.get_or_insert_with(|| self.language.label("goal", &[]));
            }
            stand_ins.names.extend(name.map(|name| (square, name)));
        }
        stand_ins
    }

    /// Gives a key by which squares sort along the track. A branch lies between its two ends.
    pub fn position(&self, square: Square) -> (Square, Square) {
        self.race.branch_of(square).map_or((square, 0), |branch| (branch.from, square))
    }

    pub fn has_rivals(&self) -> bool {
        self.race.players.most > 1
    }

    pub fn wins_by_counters(&self) -> bool {
        self.has_rivals() && self.race.counters.is_some_and(|counters| counters.win == Win::Most)
    }

    /// Puts a colour into words. A shade keeps the name that was typed if its everyday name would fit another as well.
    pub fn color_words(&self, typed: &str) -> ColorWords {
        let names = &self.language.colors;
        let is_unmistakable = |words: &&ColorWords| {
            let colors = self.race.marks.values().flat_map(|mark| &mark.color);
            colors.filter(|other| names.nearest(other) == Some(words)).count() <= 1
        };
        let words = names.listed(typed).or_else(|| names.nearest(typed).filter(is_unmistakable));
        words.cloned().unwrap_or_else(|| ColorWords::as_typed(typed))
    }

    pub fn color(&self, typed: &str) -> Json {
        let ColorWords { name, adjective } = self.color_words(typed);
        json!({ "color": name, "adjective": adjective, "name": null })
    }

    /// Says whether a face or a card looks for this as the name of a square, and not as a colour.
    pub fn is_name(&self, mark: &str) -> bool {
        self.race.marks.get(mark).is_some_and(|look| look.color.is_none())
    }

    /// Describes a colour or a name that a face or a card looks for.
    pub fn mark(&self, mark: &str) -> Json {
        let look = self.race.marks.get(mark);
        if self.is_name(mark) {
            return json!({ "color": null, "adjective": null, "name": plain(look.and_then(|look| look.name.as_ref())) });
        }
        self.color(look.and_then(|look| look.color.as_ref()).map_or(mark, |typed| typed.as_str()))
    }
}
