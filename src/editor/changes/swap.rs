//! The change `swap`, which drags what one square shows and does to another.

use super::draft::{Draft, number};
use super::follow::{self, Moves};
use super::squares::entry::{Entry, address, written};
use super::squares::shown::{self, Offer, Shown, all_keys, has_effect};
use super::squares::{Squares, Wanted};
use crate::edit::Keys;
use crate::editor::Refusal;
use crate::game::Address;

/// Says whether a value goes with the square. A label, what a range lends and the colour of a stretch stay in place.
fn travels(key: &str, offer: &Offer, is_special: bool) -> bool {
    !offer.is_lent && key != "label" && (key != "color" || offer.shared_by == 1 || is_special)
}

pub fn swap(draft: &mut Draft<'_>, first: &str, second: &str) -> Result<(), Refusal> {
    let squares = Squares::of(draft)?;
    let pair = [squares.find(first)?, squares.find(second)?];
    if pair[0] == pair[1] {
        return Ok(());
    }
    let findings = draft.findings();
    let moves = followed(&squares, pair);
    follow::rename_targets(&mut draft.spec, &|square| moves.get(&square).copied());

    let mut squares = Squares { before: squares.before, ..Squares::of(draft)? };
    let other = |square: Address| pair.iter().position(|&own| own == square).map_or(square, |index| pair[1 - index]);
    let (now, mut wanted) = (shown::of(&squares.entries), squares.now());
    let nothing = Shown::default();
    let is_special = |square: Address| {
        let mut entries = squares.entries.iter().filter(|entry| entry.position(square).is_some());
        entries.any(|entry| entry.has("color") && is_portable(entry))
    };
    let keys_of = |square: Address, goes: bool| {
        let shown = now.get(&square).unwrap_or(&nothing);
        shown.keys_where(|key, offer| travels(key, offer, is_special(square)) == goes && !offer.is_lent)
    };
    for square in pair {
        let arriving = fitted(keys_of(other(square), true), square, other(square), &squares);
        squares.check_row(
            square,
            all_keys().filter(|key| !matches!(*key, "label" | "color") || arriving.contains_key(*key)),
        )?;
        squares.check_end(square, &arriving)?;
        wanted.insert(square, keys_of(square, false).into_iter().chain(arriving).collect());
    }
    lend_again(&squares.entries, pair, &mut wanted);

    // Most entries can simply name the other square, and so keep their comments.
    for entry in squares.entries.iter_mut().filter(|entry| is_portable(entry)) {
        if entry.has_lists() || pair.iter().any(|&square| entry.position(square).is_none()) {
            entry.rename(|square| Some(other(square)));
        }
    }
    squares.save_as(wanted, draft)?;
    follow::renumber_prose(draft, &findings, &pair.into_iter().map(|square| (square, other(square))).collect())
}

/// Says whether an entry is about what stands on its squares, and not about their places.
fn is_portable(entry: &Entry) -> bool {
    let only_colors = all_keys().all(|key| key == "color" || !entry.has(key));
    !entry.is_decoration() && !entry.has("label") && (!only_colors || entry.only_square().is_some())
}

/// Lists those of the two squares that jumps and references follow: one that is known by what stands on it.
fn followed(squares: &Squares, [first, second]: [Address; 2]) -> Moves {
    let is_followed = |(square, _): &(Address, Address)| {
        let keys =
            squares.before.get(square).map(|shown| shown.keys_where(|_, offer| !offer.is_lent)).unwrap_or_default();
        let is_marked = has_effect(&keys) || ["name", "picture", "stop"].iter().any(|key| keys.contains_key(*key));
        is_marked && !keys.contains_key("label") && !squares.is_an_end(*square)
    };
    [(first, second), (second, first)].into_iter().filter(is_followed).collect()
}

/// Keeps a jump that now begins on `square` from ending there, or off the board.
fn fitted(mut keys: Keys, square: Address, origin: Address, squares: &Squares) -> Keys {
    if keys.get("go").and_then(address) == Some(square) {
        keys.insert("go".to_owned(), written(origin));
    }
    shorten_move(&mut keys, square, squares);
    keys
}

/// Shortens a `move` that would leave the board.
pub fn shorten_move(keys: &mut Keys, square: Address, squares: &Squares) {
    let Some(distance) = keys.get("move").and_then(number) else { return };
    let behind = square.number + i64::from(square.letter) - squares.start;
    let ahead = if squares.is_loop || square.is_on_branch() { squares.last } else { squares.last - square.number };
    let shortened = distance.min(ahead).max(-behind);
    if shortened != distance && shortened != 0 {
        keys.insert("move".to_owned(), shortened.into());
    }
}

/// Adds what the ranges lend to the two squares, now that they hold other things.
fn lend_again(entries: &[Entry], pair: [Address; 2], wanted: &mut Wanted) {
    let own = |square: Address| {
        Entry::new(wanted[&square].clone().into_iter().chain([("at".to_owned(), written(square))]).collect())
    };
    let mut lenders: Vec<_> = entries.iter().filter(|entry| entry.is_decoration()).cloned().collect();
    for lender in &mut lenders {
        let lists: Vec<_> = all_keys().filter(|key| lender.lists(key)).collect();
        lender.keys.retain(|key, _| !lists.contains(&key.as_str()));
    }
    lenders.extend(pair.map(own));
    let shown = shown::of(&lenders);
    wanted.extend(pair.map(|square| (square, shown.get(&square).map(Shown::keys).unwrap_or_default())));
}
