//! What to type in place of a key that means nothing where it stands.

use super::cards::{CardSpec, CountersSpec, DeckSpec, QuizSpec};
use super::maze::MazeSpec;
use super::print::PrintSpec;
use super::race::{BranchSpec, SquareSpec, TrackSpec};
use super::{PlaySpec, Spec};
use crate::reader::Advice;

/// Advises on `key` in the table `table`, which is empty at the top of the spec.
pub fn advise(table: &str, key: &str) -> Option<Advice> {
    let sure = |help: &str, meant| Some(Advice { help: help.to_owned(), meant, is_sure: true });
    match (table, key) {
        ("" | "deck", "card" | "cards") => {
            sure("begin each card with the line [[deck.card]], below its [[deck]]", Some("card"))
        }
        ("deck", _) if CardSpec::keys().contains(&key) => {
            sure(&format!("`{key}` belongs to a card; put the line [[deck.card]] above it"), Some("card"))
        }
        ("square", "deck" | "cards") => {
            sure("to draw from a deck here, write it as in: card = \"Surprise\"", Some("card"))
        }
        ("square" | "card", "question" | "front") => sure("call it `text`", Some("text")),
        ("card", "back") => sure("call it `answer`, or write move = -2 to go back", Some("answer")),
        ("card", "color" | "size") => {
            sure(&format!("a deck has one `{key}`; move it above the first [[deck.card]]"), None)
        }
        ("card", "wait" | "until" | "repeat" | "stop" | "freed") => {
            sure("only a square can do that; a card holds a piece with `miss`", None)
        }
        ("play", "spinner" | "die") => sure("list what it shows, as in: faces = [1, 2, 3, -1]", Some("faces")),
        _ => home_of(key).map(|home| Advice { help: format!("`{key}` belongs {home}"), meant: None, is_sure: false }),
    }
}

/// Where a key belongs. A key typed below the wrong heading is a common slip in TOML.
fn home_of(key: &str) -> Option<&'static str> {
    let homes = [
        (Spec::keys(), "at the top of a spec, above the first [heading]"),
        (TrackSpec::keys(), "under [track]"),
        (MazeSpec::keys(), "under [maze]"),
        (PlaySpec::keys(), "under [play]"),
        (PrintSpec::keys(), "under [print]"),
        (SquareSpec::keys(), "under a [[square]]"),
        (DeckSpec::keys(), "under a [[deck]]"),
        (CardSpec::keys(), "under a [[deck.card]]"),
        (QuizSpec::keys(), "under [quiz]"),
        (CountersSpec::keys(), "under [counters]"),
        (BranchSpec::keys(), "under a [[branch]]"),
    ];
    homes.into_iter().find(|(keys, _)| keys.contains(&key)).map(|(_, home)| home)
}
