//! What a sheet looks like, beyond the values of its cells. Rows and columns count from 0 here.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use crate::spec::rows::cells::{Cell, Note};

/// How one cell is shown.
#[derive(Clone, Debug)]
pub enum Look {
    /// Its number is shown by a format code such as `0.00%`.
    Format(Rc<str>),
    /// It has a format that the file does not spell out.
    UnknownFormat,
    /// It shows this text. An ods file keeps the text of every cell, and either kind those with superscripts.
    Text(Rc<Cell>),
}

/// A cell that is merged with those below it.
pub struct Merged {
    pub row: usize,
    pub column: usize,
    pub last_row: usize,
}

/// A rectangle of cells that look the same.
struct Block {
    rows: Range<usize>,
    columns: Range<usize>,
    look: Look,
}

#[derive(Default)]
pub struct Appearance {
    /// The blocks by their first row and column. Blocks that share a row begin in the same row.
    blocks: BTreeMap<(usize, usize), Block>,
    /// The end of each run of hidden rows, by its start.
    hidden_rows: BTreeMap<usize, usize>,
    hidden_columns: Vec<Range<usize>>,
    pub merged: Vec<Merged>,
    /// What could not be followed in the sheet as a whole.
    pub doubt: Option<Note>,
}

impl Appearance {
    pub fn set(&mut self, rows: Range<usize>, columns: Range<usize>, look: Look) {
        self.blocks.insert((rows.start, columns.start), Block { rows, columns, look });
    }

    pub fn set_cell(&mut self, row: usize, column: usize, look: Look) {
        self.set(row..row.saturating_add(1), column..column.saturating_add(1), look);
    }

    pub fn of_cell(&self, (row, column): (usize, usize)) -> Option<&Look> {
        let (&(first_row, _), _) = self.blocks.range(..=(row, usize::MAX)).next_back()?;
        let (_, block) = self.blocks.range((first_row, 0)..=(first_row, column)).next_back()?;
        (block.rows.contains(&row) && block.columns.contains(&column)).then_some(&block.look)
    }

    pub fn hide_rows(&mut self, rows: Range<usize>) {
        self.hidden_rows.insert(rows.start, rows.end);
    }

    pub fn hide_columns(&mut self, columns: Range<usize>) {
        self.hidden_columns.push(columns);
    }

    pub fn is_row_hidden(&self, row: usize) -> bool {
        self.hidden_rows.range(..=row).next_back().is_some_and(|(_, &end)| row < end)
    }

    pub fn is_column_hidden(&self, column: usize) -> bool {
        self.hidden_columns.iter().any(|columns| columns.contains(&column))
    }
}
