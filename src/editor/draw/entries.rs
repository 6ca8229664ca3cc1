//! What the `[[square]]` entries and the rows of a table give each square, and which squares a place in them is about.

use super::keys::{Given, Keys};
use crate::diagnostic::{Span, Spanned};
use crate::game::Race;
use crate::language::templates::BASE;
use crate::play::Square;
use crate::reader::language_tag;
use crate::spec::Spec;

/// The keys that make an effect, the one that says most first.
const EFFECT_KEYS: [&str; 11] =
    ["go", "move", "repeat", "wait", "until", "miss", "card", "throw_again", "stop", "gain", "pay"];

#[derive(Default)]
pub struct Entries {
    entries: Vec<Entry>,
    /// By square.
    given: Vec<Vec<Given>>,
    names: Vec<String>,
}

struct Entry {
    span: Span,
    /// Its squares, each with its place among those that `at` names.
    squares: Vec<(usize, Spanned<Square>)>,
    /// Its keys that have a value for each square, with the places of those values.
    lists: Vec<(&'static str, Vec<Span>)>,
    effect_key: Option<&'static str>,
}

impl Entries {
    pub fn of(spec: &Spec, race: &Race) -> Self {
        let language = language_tag(&spec.language.or(BASE.to_owned()));
        let count = race.graph.count();
        let names = (0..count as Square).map(|square| race.number(square)).collect();
        let mut all = Self { entries: Vec::new(), given: vec![Vec::new(); count], names };
        for (index, (entry, squares)) in spec.square.items().iter().zip(&race.blame.entries).enumerate() {
            let keys = Keys { entry: index, language: &language }.of(entry);
            for (position, square) in squares {
                let own = keys.iter().filter_map(|values| values.get(if values.len() == 1 { 0 } else { *position }));
                let given = &mut all.given[usize::from(square.value)];
                for value in own.filter(|value| counts(race, square.value, value)) {
                    if given.iter().all(|known| known.key != value.key) {
                        given.push(value.clone());
                    }
                }
            }
            let lists = keys.iter().filter(|values| values.len() > 1);
            let has = |key: &&str| keys.iter().flatten().any(|given| given.key == *key && given.value != false);
            all.entries.push(Entry {
                span: entry.span.clone(),
                squares: squares.clone(),
                lists: lists.map(|list| (list[0].key, list.iter().map(|item| item.span.clone()).collect())).collect(),
                effect_key: EFFECT_KEYS.into_iter().find(has),
            });
        }
        all
    }

    pub fn given_to(&self, square: Square) -> &[Given] {
        self.given.get(usize::from(square)).map_or(&[], Vec::as_slice)
    }

    /// Finds the entries that a row of a table has become. There are several where the rows are repeated.
    pub fn of_row(&self, place: &Span) -> Vec<usize> {
        let is_row = |&index: &usize| {
            let span = &self.entries[index].span;
            span.is_in_table() && span.source.location == place.source.location && span.line() == place.line()
        };
        (0..self.entries.len()).filter(is_row).collect()
    }

    /// Gives the key that makes an entry's effect.
    pub fn effect_key(&self, entry: usize) -> Option<&'static str> {
        self.entries.get(entry)?.effect_key
    }

    /// Names the squares that a place in an entry is about. `item` is its index in the list of `key`, if it has one.
    pub fn squares_at(&self, index: usize, key: Option<&str>, item: Option<usize>, place: &Span) -> Vec<String> {
        let Some(entry) = self.entries.get(index) else { return Vec::new() };
        let overlaps = |span: &Span| span.range.start < place.range.end && place.range.start < span.range.end;
        let list = entry.lists.iter().find(|(listed, _)| Some(*listed) == key).map(|(_, items)| items);
        // The items of "12, 15" have no indices in their keys. A list with a faulty item is not known as one.
        let only_item = |items: &Vec<Span>| match Vec::from_iter((0..items.len()).filter(|&at| overlaps(&items[at])))[..]
        {
            [only] => Some(only),
            _ => None,
        };
        let is_per_square = matches!(key, Some("label" | "picture" | "text" | "answer" | "go"));
        let is_shown = |square: &Spanned<Square>| {
            self.given_to(square.value).iter().any(|given| given.entry == index && Some(given.key) == key)
        };
        let is_shown_anywhere = entry.squares.iter().any(|(_, square)| is_shown(square));
        let item = match list {
            Some(items) => item.or_else(|| only_item(items)),
            None => item.filter(|_| is_per_square && !is_shown_anywhere),
        };
        let is_meant = |(position, square): &&(usize, Spanned<Square>)| match item {
            _ if key == Some("at") && !place.is_in_table() => overlaps(&square.span),
            Some(item) => *position == item,
            None => !is_shown_anywhere || is_shown(square),
        };
        entry.squares.iter().filter(is_meant).map(|(_, square)| self.names[usize::from(square.value)].clone()).collect()
    }
}

/// Says whether a value is the one that a square shows, where several entries may give it one.
fn counts(race: &Race, square: Square, given: &Given) -> bool {
    let face = race.face(square);
    let shown = match given.key {
        "name" => face.name.as_ref(),
        "label" => face.label.as_ref(),
        "picture" => face.picture.as_ref().map(|picture| &picture.from),
        "text" => face.text.as_ref(),
        "answer" => face.answer.as_ref(),
        "caption" => face.caption.as_ref(),
        "color" => face.color.as_ref(),
        "saying" => face.saying.as_ref(),
        "rule" => face.rule.as_ref(),
        _ => return true,
    };
    shown.is_some_and(|shown| shown.span == given.span || given.translations.contains(&shown.span))
}
