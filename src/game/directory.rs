//! Which squares exist and what they are called. References to squares are checked against this.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use super::{Address, Addresses, Labels};
use crate::maze::{Lattice, grid_id, parse_grid_id};
use crate::play::Square;

/// How a board's squares are numbered.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub enum Numbering {
    /// Numbers along a track, and numbers with a letter on its branches.
    Track(Addresses),
    /// A letter for the column and a number for the row, with `A1` at the top left.
    Grid { columns: u16, rows: u16 },
}

/// Looks up a board's squares by number, by label or by name.
#[derive(Clone, Debug)]
pub struct Directory {
    pub numbering: Numbering,
    /// The squares that have each name. Names in all of the spec's languages are included.
    pub names: Names,
    pub labels: Labels,
    /// The squares of a maze. One that is round or has a shape lacks some that its numbering could name.
    pub lattice: Option<Arc<Lattice>>,
}

/// Why players could not tell which square a rule means, and what to do about it.
pub struct Doubt {
    pub reason: String,
    pub remedy: &'static str,
}

/// Names with their squares. It reads as a map, and finds a name in any letter case without going through all.
#[derive(Clone, Debug, Default)]
pub struct Names {
    squares: BTreeMap<String, Vec<String>>,
    by_lower_case: BTreeMap<String, String>,
}

impl FromIterator<(String, Vec<String>)> for Names {
    fn from_iter<I: IntoIterator<Item = (String, Vec<String>)>>(names: I) -> Self {
        let squares: BTreeMap<_, _> = names.into_iter().collect();
        // In reverse, so that of two names that differ only in case the first is kept.
        let by_lower_case = squares.keys().rev().map(|name| (name.to_lowercase(), name.clone())).collect();
        Self { squares, by_lower_case }
    }
}

impl Deref for Names {
    type Target = BTreeMap<String, Vec<String>>;

    fn deref(&self) -> &Self::Target {
        &self.squares
    }
}

impl Directory {
    /// Gives the names of a race's squares. A maze has none of these.
    pub fn track(&self) -> Option<&Addresses> {
        if let Numbering::Track(track) = &self.numbering { Some(track) } else { None }
    }

    /// Finds the square of a race that is called `31` or `10a`.
    pub fn index(&self, typed: &str) -> Option<Square> {
        self.track()?.square(Address::parse(typed)?)
    }

    pub fn address(&self, square: Square) -> Address {
        self.track().map_or(Address::main(square.into()), |track| track.address(square))
    }

    /// Gives the number of a race's square: `31`, or `10a` on a branch.
    pub fn id(&self, square: Square) -> String {
        self.address(square).to_string()
    }

    /// Gives what the rules call a race's square: its label, or else its number.
    pub fn shown(&self, square: Square) -> String {
        self.labels.of(square).map_or_else(|| self.id(square), str::to_owned)
    }

    /// Returns a square's number in its usual form, such as `B7` for `b7`, or `None` if there is no such square.
    pub fn square(&self, typed: &str) -> Option<String> {
        match self.numbering {
            Numbering::Track(_) => self.index(typed).map(|square| self.id(square)),
            Numbering::Grid { columns, rows } => parse_grid_id(typed)
                .filter(|&(column, row)| column < columns && row < rows)
                .filter(|&place| self.lattice.as_ref().is_none_or(|lattice| lattice.at(place).is_some()))
                .map(|(column, row)| grid_id(column, row)),
        }
    }

    /// Returns the number of the square that a reference means. A label comes before a number, and after a name.
    pub fn referred_to(&self, typed: &str) -> Option<String> {
        match self.labels.squares(typed).first() {
            Some(&square) if self.named(typed).is_none() => Some(self.id(square)),
            _ => self.square(typed),
        }
    }

    /// Says whether a square shows neither a number nor a label. The start field always shows a word.
    pub fn is_blank(&self, square: Square) -> bool {
        self.labels.hides_numbers && square != 0 && self.labels.of(square).is_none()
    }

    /// Says why players could not find a square by what the rules call it, if they could not.
    pub fn doubt_about(&self, square: Square) -> Option<Doubt> {
        let &Addresses { first, last, .. } = self.track()?;
        if self.is_blank(square) {
            // The two ends of the track need no number.
            return (square != first && square != last).then(|| Doubt {
                reason: "the board prints no number on it".to_owned(),
                remedy: "give that square a `label`, or write: numbers = \"small\"",
            });
        }
        if square == 0 && self.labels.of(0).is_none() {
            return None;
        }
        let shown = self.shown(square);
        let numbered = self.index(&shown).filter(|&other| other > 0 && !self.is_blank(other));
        let mut alike = self.labels.squares(&shown).iter().copied().chain(numbered);
        let other = alike.find(|&other| other != square && self.shown(other) == shown)?;
        Some(Doubt {
            reason: format!("it shows `{shown}`, and so does square {}", self.id(other)),
            remedy: "give one of the two another `label`, so that players can tell which is meant",
        })
    }

    /// Looks up a name, ignoring case if there is no exact match. Returns the spec's spelling and the squares.
    pub fn named(&self, typed: &str) -> Option<(&String, &Vec<String>)> {
        let in_any_case = || self.names.get_key_value(self.names.by_lower_case.get(&typed.to_lowercase())?);
        self.names.get_key_value(typed).or_else(in_any_case)
    }

    /// Says which squares exist, for use in a message: "the squares run from 1 to 63".
    pub fn extent(&self) -> String {
        if let Some(lattice) = &self.lattice {
            return lattice.extent();
        }
        match self.numbering {
            Numbering::Track(ref track) => track.extent(),
            Numbering::Grid { columns, rows } => {
                format!("the squares run from A1 to {}", grid_id(columns - 1, rows - 1))
            }
        }
    }
}
