//! Which squares exist and what they are called. References to squares are checked against this.

use std::collections::BTreeMap;
use std::ops::Deref;

use crate::maze::{grid_id, parse_grid_id};

/// How a board's squares are numbered.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub enum Numbering {
    /// Numbers along a track. `first` is 0 if there is a start field before square 1.
    Track { first: u16, last: u16 },
    /// A letter for the column and a number for the row, with `A1` at the top left.
    Grid { columns: u16, rows: u16 },
}

/// Looks up a board's squares by number or by name.
#[derive(Clone, Debug)]
pub struct Directory {
    pub numbering: Numbering,
    /// The squares that have each name. Names in all of the spec's languages are included.
    pub names: Names,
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
    /// Returns a square's number as the board prints it, such as `B7` for `b7`, or `None` if there is no such square.
    pub fn square(&self, typed: &str) -> Option<String> {
        match self.numbering {
            Numbering::Track { first, last } => typed
                .parse::<u16>()
                .ok()
                .filter(|square| (first..=last).contains(square))
                .map(|square| square.to_string()),
            Numbering::Grid { columns, rows } => parse_grid_id(typed)
                .filter(|&(column, row)| column < columns && row < rows)
                .map(|(column, row)| grid_id(column, row)),
        }
    }

    /// Looks up a name, ignoring case if there is no exact match. Returns the spec's spelling and the squares.
    pub fn named(&self, typed: &str) -> Option<(&String, &Vec<String>)> {
        let in_any_case = || self.names.get_key_value(self.names.by_lower_case.get(&typed.to_lowercase())?);
        self.names.get_key_value(typed).or_else(in_any_case)
    }

    /// Says which squares exist, for use in a message: "the squares run from 1 to 63".
    pub fn extent(&self) -> String {
        match self.numbering {
            Numbering::Track { last, .. } => format!("the squares run from 1 to {last}"),
            Numbering::Grid { columns, rows } => {
                format!("the squares run from A1 to {}", grid_id(columns - 1, rows - 1))
            }
        }
    }
}
