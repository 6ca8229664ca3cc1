//! Sets blocks of text as slices, which can then be stacked in columns.

mod blocks;
mod column_widths;
mod columns;
mod figure;
mod lines;
mod table;

pub use columns::{balanced, filled, height, stacked};

use std::rc::Rc;

use crate::scene::Item;

/// A line of text, a row of a table or a picture, with its top left corner at the origin.
#[derive(Clone, Default)]
pub struct Slice {
    pub height: f64,
    /// The space above it, which is dropped at the top of a column.
    pub space_before: f64,
    /// Whether it must be in the same column as the next slice.
    pub keeps_next: bool,
    /// How many characters it holds, if it is a line of text outside a table.
    pub characters: usize,
    pub items: Vec<Item>,
    /// The header of the table that it is a row of. It is repeated above the row where that begins a column.
    pub header: Option<Rc<Slice>>,
}

/// How text is set in a column.
#[derive(Clone, Copy)]
pub struct Flow {
    /// The width of the column, in millimetres.
    pub width: f64,
    /// The size of the type, or one em, in millimetres.
    pub size: f64,
    /// The distance from one baseline to the next, in ems.
    pub leading: f64,
    /// The space between paragraphs, in ems.
    pub spacing: f64,
    /// Whether bold words that begin a paragraph take the accent colour.
    pub accents_lead_in: bool,
    /// Whether a picture's description is printed as its caption. The panel has no room to spare for that.
    pub has_captions: bool,
    /// Whether only the heights are wanted, so that no text need be drawn.
    pub is_trial: bool,
}

impl Flow {
    /// Makes a flow that draws its text, with no space between paragraphs.
    pub fn new(width: f64, size: f64, leading: f64) -> Self {
        Self { width, size, leading, spacing: 0.0, accents_lead_in: false, has_captions: true, is_trial: false }
    }
}

/// The error for a word that is wider than its column. It holds the word.
pub struct TooWide(pub String);
