//! Which squares exist and what they are called: all that a check of references needs to know.

use std::collections::BTreeMap;

use crate::maze::{grid_id, parse_grid_id};

/// How a board's squares are written.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub enum Numbering {
    /// `first` is 0 where there is a start field.
    Track { first: u16, last: u16 },
    /// `A1` at the top left.
    Grid { columns: u16, rows: u16 },
}

#[derive(Clone, Debug)]
pub struct Directory {
    pub numbering: Numbering,
    /// Each name, in every language it is given in, with its squares.
    pub names: BTreeMap<String, Vec<String>>,
}

impl Directory {
    /// The square as the board prints it, if it exists.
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

    /// The name as it was given, and its squares.
    pub fn named(&self, typed: &str) -> Option<(&String, &Vec<String>)> {
        let typed_lower = typed.to_lowercase();
        self.names
            .get_key_value(typed)
            .or_else(|| self.names.iter().find(|(name, _)| name.to_lowercase() == typed_lower))
    }

    /// "the squares run from 1 to 63".
    pub fn extent(&self) -> String {
        match self.numbering {
            Numbering::Track { last, .. } => format!("the squares run from 1 to {last}"),
            Numbering::Grid { columns, rows } => {
                format!("the squares run from A1 to {}", grid_id(columns - 1, rows - 1))
            }
        }
    }
}
