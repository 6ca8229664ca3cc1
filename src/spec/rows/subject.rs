//! What the rows of a table are: the squares of the track, or the cards of a deck.

use crate::reader::squeezed;
use crate::spec::cards::CardSpec;
use crate::spec::race::SquareSpec;

/// The keys of a square that make a header on their own. Never add to this list: in somebody's list of words, a newer
/// key such as `answer` is just a word, and must stay one.
const ORIGINAL_KEYS: &str =
    "name at picture text caption color go move repeat miss wait throw_again freed draw saying rule allow";
/// These keys of a square are read below a header, but do not help to find it. Older tables have such columns for other
/// ends, such as the number of a card or the name of a bus stop.
pub const LATE_KEYS: [&str; 5] = ["card", "until", "stop", "gain", "pay"];
/// A longer heading is no key.
pub const LONGEST_HEADING: usize = 39;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Squares,
    Cards,
}

impl Subject {
    pub fn keys(self) -> Vec<&'static str> {
        match self {
            Self::Squares => SquareSpec::keys(),
            Self::Cards => CardSpec::keys(),
        }
    }

    /// Names one row in a message.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Squares => "square",
            Self::Cards => "card",
        }
    }

    /// Names the heading under which a row would be typed in the spec.
    pub fn entry(self) -> &'static str {
        match self {
            Self::Squares => "[[square]]",
            Self::Cards => "[[deck.card]]",
        }
    }

    /// Says where a row's text is printed.
    pub fn place(self) -> &'static str {
        match self {
            Self::Squares => "in the squares",
            Self::Cards => "on the cards",
        }
    }

    /// Finds the key that has this very name.
    pub fn key_named(self, heading: &str) -> Option<&'static str> {
        if heading.len() > LONGEST_HEADING {
            return None;
        }
        let typed = squeezed(heading.trim_end_matches([':', '*']));
        self.keys().into_iter().find(|key| key.bytes().filter(|&byte| byte != b'_').eq(typed.bytes()))
    }

    /// Does the same for the keys that count in the search for a header.
    pub fn heading_key(self, heading: &str) -> Option<&'static str> {
        self.key_named(heading).filter(|key| self == Self::Cards || !LATE_KEYS.contains(key))
    }

    /// Does the same for the keys that make a header on their own, even above a lone column.
    pub fn original_key(self, heading: &str) -> Option<&'static str> {
        self.key_named(heading).filter(|key| ORIGINAL_KEYS.split(' ').any(|original| original == *key))
    }

    /// Does the same for the keys that make a header on their own among several columns.
    pub fn sure_key(self, heading: &str) -> Option<&'static str> {
        match self {
            Self::Squares => self.original_key(heading),
            Self::Cards => self.key_named(heading).filter(|key| *key != "answer"),
        }
    }
}
