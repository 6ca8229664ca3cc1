//! What the squares of a race show in place of their numbers, and so how players can tell them apart.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::play::Square;

/// The labels of a board's squares. A maze has none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Labels {
    /// Each square's label, in the language of the sheets.
    printed: BTreeMap<Square, String>,
    /// The squares that have each label. Labels in all of the spec's languages are included.
    squares: BTreeMap<String, Vec<Square>>,
    /// Whether the squares without a label show no number either.
    pub hides_numbers: bool,
}

impl Labels {
    /// Gives a square its label, and notes what that is in each language.
    pub fn add<'a>(&mut self, square: Square, printed: &str, translations: impl Iterator<Item = &'a str>) {
        self.printed.insert(square, single_spaced(printed));
        for label in translations.map(single_spaced).filter(|label| !label.is_empty()) {
            let squares = self.squares.entry(label).or_default();
            if !squares.contains(&square) {
                squares.push(square);
            }
        }
    }

    /// Moves the labels of squares that have exchanged their contents. `moves` gives each one's new square.
    pub fn follow(&mut self, moves: &BTreeMap<Square, Square>) {
        let moved = |square: Square| moves.get(&square).copied().unwrap_or(square);
        self.printed = std::mem::take(&mut self.printed).into_iter().map(|(at, label)| (moved(at), label)).collect();
        for squares in self.squares.values_mut() {
            *squares = squares.iter().copied().map(moved).collect();
            squares.sort_unstable();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.printed.is_empty()
    }

    pub fn of(&self, square: Square) -> Option<&str> {
        self.printed.get(&square).map(String::as_str)
    }

    /// Lists the squares that have this label in any language.
    pub fn squares(&self, typed: &str) -> &[Square] {
        self.squares.get(&single_spaced(typed)).map_or(&[], Vec::as_slice)
    }
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
