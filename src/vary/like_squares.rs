//! Finds the squares that can exchange what they show without a change in what the game means.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::{shown, words};
use crate::diagnostic::Span;
use crate::game::race::Face;
use crate::game::{Race, Ties};
use crate::play::Square;

/// Fewer pictures without words are taken for ornaments, and not for things to name.
const FEWEST_PICTURES: usize = 6;
const YEARS: RangeInclusive<u32> = 1000..=2199;
/// Texts are a story if so many have rising years, and at least one in so many has a year.
const FEWEST_YEARS: usize = 3;

/// What like squares have in common. All else that they show goes from one to another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Kind<'a> {
    has_text: bool,
    has_answer: bool,
    /// A colour, a caption or a picture that several squares share may say what their texts are about.
    color: Option<&'a str>,
    caption: Option<&'a str>,
    shared_picture: Option<(&'a str, bool)>,
    label: Label<'a>,
    /// The first square of its branch.
    branch: Option<Square>,
    /// Whether it lies in each stretch that the prose names.
    stretches: Vec<bool>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Label<'a> {
    None,
    /// It heads a question, and goes where that goes.
    OfQuestion,
    /// It names a place, or a kind of square.
    Fixed(&'a str),
}

/// Lists the groups of like squares. In each, at least two show different things.
pub fn groups(race: &Race, ties: &Ties, is_on_drawn_path: bool) -> Vec<Vec<Square>> {
    // Words that ask nothing may tell of the time or the place at which they stand.
    let moves_only_questions = is_on_drawn_path || is_story(race);
    let mut by_kind: BTreeMap<Kind<'_>, Vec<Square>> = BTreeMap::new();
    for square in race.all_squares() {
        let face = race.face(square);
        if is_free(race, square, ties) && (face.answer.is_some() || !moves_only_questions) {
            by_kind.entry(kind(race, square, ties)).or_default().push(square);
        }
    }
    let is_varied = |(kind, squares): &(Kind<'_>, Vec<Square>)| {
        let different: BTreeSet<_> = squares.iter().map(|&square| shown(race.face(square))).collect();
        different.len() >= if kind.has_text || kind.has_answer { 2 } else { FEWEST_PICTURES }
    };
    by_kind.into_iter().filter(is_varied).map(|(_, squares)| squares).collect()
}

/// Says whether a square shows something that nothing ties to it.
fn is_free(race: &Race, square: Square, ties: &Ties) -> bool {
    let face = race.face(square);
    let is_end = square == 0 || race.is_end(square);
    let is_special = race.effect(square).is_some() || race.traits(square).is_stop;
    let is_in_rules = face.name.is_some() || face.rule.is_some() || face.saying.is_some();
    let is_pointed_at =
        ties.squares.contains(&square) || race.landmarks.iter().any(|landmark| landmark.near == Some(square));
    let is_dated = face.label.as_ref().is_some_and(|label| label.contains(char::is_numeric));
    // A text that was typed once for several squares marks them, as a colour does.
    let is_marked = face.text.as_ref().is_some_and(|text| {
        let has_it = |other: &&Face| other.text.as_ref().is_some_and(|other| other.span == text.span);
        !text.span.is_in_table() && face.answer.is_none() && race.faces.iter().filter(has_it).count() > 1
    });
    let has_contents =
        face.text.is_some() || face.answer.is_some() || (face.picture.is_some() && !face.picture_is_emblem);
    has_contents && !(is_end || is_special || is_in_rules || is_pointed_at || is_dated || is_marked)
}

fn kind<'a>(race: &'a Race, square: Square, ties: &Ties) -> Kind<'a> {
    let face = race.face(square);
    let is_shared = |span: &Span| {
        let has_it = |other: &Face| other.picture.as_ref().is_some_and(|picture| picture.from.span == *span);
        race.faces.iter().any(|other| has_it(other) && words(other.text.as_ref()) != words(face.text.as_ref()))
    };
    let shared_picture =
        face.picture.as_ref().filter(|picture| face.picture_is_emblem || is_shared(&picture.from.span));
    let label = words(face.label.as_ref()).map_or(Label::None, |label| {
        let is_alone = race.faces.iter().filter(|other| words(other.label.as_ref()) == Some(label)).count() == 1;
        // Single letters run along the track, as numbers do.
        let is_word = label.chars().count() > 1;
        if is_alone && is_word && face.answer.is_some() { Label::OfQuestion } else { Label::Fixed(label) }
    });
    Kind {
        has_text: face.text.is_some(),
        has_answer: face.answer.is_some(),
        color: words(face.color.as_ref()),
        caption: words(face.caption.as_ref()),
        shared_picture: shared_picture.map(|picture| (picture.from.as_str(), face.picture_is_emblem)),
        label,
        branch: race.branch_of(square).map(|branch| branch.first),
        stretches: ties.stretches.iter().map(|&(first, last)| (first..=last).contains(&square)).collect(),
    }
}

/// Says whether the texts of the main track that ask nothing go through the years in order.
fn is_story(race: &Race) -> bool {
    let faces = race.squares().map(|square| race.face(square));
    let told: Vec<_> = faces.filter(|face| face.text.is_some() && face.answer.is_none()).collect();
    let dated = |face: &&Face| face.label.iter().chain(&face.text).find_map(|text| year_in(text));
    let years: Vec<_> = told.iter().filter_map(dated).collect();
    // A story may look back or ahead now and then.
    let steps_back = years.windows(2).filter(|pair| pair[1] < pair[0]).count();
    years.len() >= FEWEST_YEARS && FEWEST_YEARS * years.len() >= told.len() && 5 * steps_back < years.len()
}

fn year_in(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).find(|year| YEARS.contains(year))
}
