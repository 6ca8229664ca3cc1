//! How a game is to look, with every default and flag worked in. The sheets are drawn from this and from the game.

use kurbo::Size;

use crate::diagnostic::{Span, Spanned};
use crate::fonts::Fonts;
use crate::geometry::{Direction, Orientation, Paper, Shape};
use crate::picture::PictureRef;
use crate::picture::arms::Arms;
use crate::theme::{Corner, Theme};

/// Everything about the look of the sheets. Each value in it has been checked.
pub struct Design {
    pub theme: Theme,
    pub fonts: Fonts,
    pub print: Print,
    /// How a race's squares lie on the board. A maze does not use it.
    pub track: TrackLayout,
    /// The line that the squares follow instead, if the user drew one.
    pub path: Option<DrawnPath>,
    /// How the contents of a race's squares are set.
    pub lettering: Lettering,
    /// A picture in place of the theme's backdrop.
    pub background: Option<PictureRef>,
    pub arms: Option<Arms>,
    /// The corners whose ornaments the spec itself asks for. The board must leave room for those.
    pub required_ornaments: Vec<Corner>,
    /// The top of the spec, where a finding points that has no better place.
    pub top_of_spec: Span,
    /// Only the findings are wanted and no sheet is exported, so what can give no finding need not be drawn.
    pub is_only_checked: bool,
}

impl Design {
    /// Tells whether the theme's backdrop and scenery are to be drawn.
    pub fn needs_landscape(&self) -> bool {
        self.background.is_none() && !(self.is_only_checked && self.theme.has_built_in_landscape())
    }
}

/// How a race's squares lie on the board.
#[derive(Clone, Copy, Debug)]
pub enum TrackLayout {
    Spiral {
        shape: Shape,
        direction: Direction,
    },
    /// Without `columns`, as many are used as fill the sheet best.
    Serpentine {
        columns: Option<usize>,
        direction: Direction,
    },
    Winding {
        seed: u64,
    },
    Loop {
        shape: Shape,
        direction: Direction,
    },
}

/// A line in a drawing of the user's.
pub struct DrawnPath {
    pub drawing: PictureRef,
    /// Its id or label.
    pub line: String,
}

/// How the contents of a race's squares are set.
pub struct Lettering {
    pub numbers: Numbers,
    /// Whether the contents turn with the track, with their feet to the outside.
    pub turns_with_track: bool,
    /// Whether arrows and hourglasses show what the squares do.
    pub has_marks: bool,
    /// The size of every text in millimetres. Without one, the texts are as large as they can be.
    pub text_size: Option<Spanned<f64>>,
}

/// How the squares' numbers are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// Large where a square has little else, and otherwise a small tag.
    Auto,
    Large,
    Small,
    None,
}

/// The papers that the sheets are printed on. Lengths are in millimetres.
pub struct Print {
    pub paper: Spanned<Paper>,
    /// Where the spec chose the paper, unless a flag or the default did.
    pub paper_in_spec: Option<Span>,
    pub orientation: Orientation,
    pub bleed: f64,
    /// Whether crop marks lie outside the bleed, if there is one.
    pub has_crop_marks: bool,
    pub margin: f64,
    /// The paper of a desk printer, if the board is to be printed in tiles.
    pub tile: Option<Spanned<Paper>>,
    pub cards: CardSides,
    /// Whether each face of a card also gets a sheet of its own.
    pub has_single_cards: bool,
}

/// One of several versions of a game.
#[derive(Clone, Copy, Debug)]
pub struct Version {
    /// Its place among the versions, from 0.
    pub index: u8,
    /// Which try it is. Each has other seeds, and 0 is the game as it is written.
    pub attempt: u32,
}

impl Version {
    pub const FIRST: Self = Self { index: 0, attempt: 0 };
    /// One for each letter.
    pub const MOST: usize = 26;

    pub fn letter(self) -> String {
        char::from(b'A' + self.index).to_string()
    }

    pub fn is_as_written(self) -> bool {
        self.attempt == 0
    }
}

/// How the backs of cards come to lie behind their fronts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardSides {
    /// Each page of fronts is followed by its backs, for printing on both sides.
    Duplex,
    /// Fronts and backs share a page, which is folded.
    Fold,
}

impl Print {
    /// Gives the size of the board.
    pub fn size(&self) -> Size {
        self.paper.size(self.orientation)
    }

    /// Gives the place to blame when the board is too small: the paper if the spec chose it, and otherwise `count`.
    pub fn size_blame<'a>(&'a self, count: &'a Span) -> &'a Span {
        self.paper_in_spec.as_ref().unwrap_or(count)
    }

    /// Gives the paper for the rules and the pieces.
    pub fn desk_paper(&self) -> Paper {
        self.tile.as_ref().map_or(self.paper.desk_paper(), |tile| tile.value)
    }
}
