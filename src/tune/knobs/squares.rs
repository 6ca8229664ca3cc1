//! The changes to special squares: where a jump leads, and how many turns are missed. A jump keeps its direction.

use super::Knobs;
use crate::diagnostic::{Span, counted, joined};
use crate::edit::Edit;
use crate::game::Race;
use crate::play::{Hold, Square};
use crate::tune::Original;
use crate::tune::change::{Change, Setting};

/// By how many squares a jump may grow or shrink.
const SHIFTS: [i32; 12] = [1, 2, 3, 4, 6, 8, 11, 15, 20, 27, 36, 48];
/// A jump stays at least this long, and grows by at most this share of the track.
const SHORTEST_JUMP: i32 = 2;
const MOST_GROWTH: f64 = 0.4;
/// Nobody is made to miss more turns than this, unless they already did.
const MOST_MISSED: u8 = 3;
/// Of more values than this, only some are tried, from all along the spec.
const MOST_VALUES: usize = 40;

// The sizes of changes. That of a jump is for the length of the whole track.
const SIZE_OF_JUMP: f64 = 5.0;
const SIZE_OF_A_TURN: f64 = 0.4;

/// One typed value, and the squares that it holds for.
struct Value<'a> {
    kind: Kind,
    span: &'a Span,
    squares: Vec<Square>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Go,
    Move,
    Miss,
}

pub fn add(original: &Original<'_>, race: &Race, knobs: &mut Knobs) {
    let is_mentioned = |square: Square| original.topics.squares.contains(&square);
    let is_free = |value: &Value<'_>| {
        let jumps = value.squares.iter().filter_map(|&square| race.effect(square).jump);
        let mut ends = jumps.filter(|_| value.kind != Kind::Miss).map(|jump| jump.to);
        !value.span.is_in_table() && !value.squares.iter().copied().any(is_mentioned) && !ends.any(is_mentioned)
    };
    let (free, kept): (Vec<_>, Vec<_>) = values(original, race).into_iter().partition(is_free);
    let mut kept: Vec<_> = kept.into_iter().flat_map(|value| value.squares).collect();
    kept.sort_unstable();
    kept.dedup();
    if !kept.is_empty() {
        knobs.kept.push(numbered(race, &kept));
    }
    for value in free.iter().step_by(free.len().div_ceil(MOST_VALUES).max(1)) {
        knobs.changes.extend(match value.kind {
            Kind::Go => value.other_ends(race),
            Kind::Move => value.other_distances(race),
            Kind::Miss => value.other_turns(race),
        });
    }
}

/// Lists each `go`, `move` and `miss`.
fn values<'a>(original: &'a Original<'_>, race: &Race) -> Vec<Value<'a>> {
    let mut values = Vec::new();
    let Some(addresses) = original.game.directory.track() else { return values };
    for entry in original.spec.square.items() {
        let named = entry.at.items().iter().flat_map(|stretch| stretch.squares_within(0, race.goal.into()));
        let squares: Vec<_> = named.filter_map(|address| addresses.square(address)).collect();
        let for_all = |kind, span| Value { kind, span, squares: squares.clone() };
        match entry.go.items() {
            [only] => values.push(for_all(Kind::Go, &only.span)),
            // Numbers that share one string have no paths of their own.
            each => values.extend(
                (each.iter().zip(&squares))
                    .filter(|(to, _)| to.span.is_in_table() || to.span.key.to_string().ends_with(']'))
                    .map(|(to, &square)| Value { kind: Kind::Go, span: &to.span, squares: vec![square] }),
            ),
        }
        values.extend(entry.r#move.span().map(|span| for_all(Kind::Move, span)));
        values.extend(entry.miss.span().map(|span| for_all(Kind::Miss, span)));
    }
    values.retain(|value| !value.squares.is_empty());
    values
}

/// Gives "square 7" or "squares 7 and 9".
fn numbered(race: &Race, squares: &[Square]) -> String {
    let numbers = joined(squares.iter().map(|&square| race.number(square)), "and");
    format!("{} {numbers}", if squares.len() == 1 { "square" } else { "squares" })
}

/// Lists the ways to shift a jump's end, forward and back.
fn shifts(race: &Race) -> impl Iterator<Item = i32> + use<> {
    let most = MOST_GROWTH * f64::from(race.goal);
    SHIFTS.into_iter().filter(move |&shift| f64::from(shift) <= most).flat_map(|shift| [shift, -shift])
}

/// A jump sets off nothing where it ends, so players would wonder at one that ends on a special square.
fn is_good_end(race: &Race, square: Square) -> bool {
    square > race.start && !race.is_goal(square) && !race.effect(square).is_some() && !race.traits(square).is_stop
}

fn keeps_direction(old: i32, new: i32) -> bool {
    new * old.signum() >= SHORTEST_JUMP
}

impl Value<'_> {
    fn change(&self, race: &Race, to: i32, setting: Setting, size: f64, what_happens: &str) -> Change {
        let name = race.face(self.squares[0]).name.as_ref().map(|name| format!(" ({})", name.trim()));
        Change {
            edit: Edit::set(self.span.key.to_string(), to),
            setting,
            size: size * (self.squares.len() as f64).sqrt(),
            words: format!("On {}{}, {what_happens}.", numbered(race, &self.squares), name.unwrap_or_default()),
        }
    }

    fn other_ends(&self, race: &Race) -> Vec<Change> {
        let Some(now) = race.effect(self.squares[0]).jump.map(|jump| jump.to) else { return Vec::new() };
        // A jump to another special square, as from goose to goose, is part of a pattern.
        if race.effect(now).is_some() || self.squares.iter().chain([&now]).any(|&square| square > race.goal) {
            return Vec::new();
        }
        let old_end = if now == race.start { "the start".to_owned() } else { now.to_string() };
        let change = |shift: i32| {
            let to = Square::try_from(i32::from(now) + shift).ok().filter(|&to| to < race.goal)?;
            let is_alike = |&from: &Square| {
                let old = i32::from(now) - i32::from(from);
                keeps_direction(old, old + shift)
            };
            (is_good_end(race, to) && self.squares.iter().all(is_alike)).then(|| {
                let (setting, words) =
                    (Setting::Go(self.squares.clone(), to), format!("a piece goes to {to}, not to {old_end}"));
                self.change(race, to.into(), setting, size_of_shift(race, shift), &words)
            })
        };
        shifts(race).filter_map(change).collect()
    }

    fn other_distances(&self, race: &Race) -> Vec<Change> {
        let Some(now) = race.effect(self.squares[0]).jump.and_then(|jump| jump.by) else { return Vec::new() };
        let change = |shift: i32| {
            let by = now + shift as i16;
            let ends_well = |&from: &Square| race.graph.moved(from, by).is_some_and(|to| is_good_end(race, to));
            (keeps_direction(now.into(), by.into()) && self.squares.iter().all(ends_well)).then(|| {
                let way = if by > 0 { "on" } else { "back" };
                let words = format!("a piece moves {way} {} squares, not {}", by.abs(), now.abs());
                self.change(
                    race,
                    by.into(),
                    Setting::Move(self.squares.clone(), by),
                    size_of_shift(race, shift),
                    &words,
                )
            })
        };
        shifts(race).filter_map(change).collect()
    }

    fn other_turns(&self, race: &Race) -> Vec<Change> {
        let Hold::Miss(now) = race.effect(self.squares[0]).hold else { return Vec::new() };
        let change = |turns: u8| {
            let words = format!("a player misses {}, not {now}", counted(turns.into(), "turn"));
            let size = SIZE_OF_A_TURN * f64::from(turns.abs_diff(now));
            self.change(race, turns.into(), Setting::Miss(self.squares.clone(), turns), size, &words)
        };
        (1..=MOST_MISSED.max(now)).filter(|&turns| turns != now).map(change).collect()
    }
}

fn size_of_shift(race: &Race, shift: i32) -> f64 {
    SIZE_OF_JUMP * f64::from(shift.abs()) / f64::from(race.goal)
}
