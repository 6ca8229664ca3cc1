//! A thing to cut out, and the marks that say where to cut, fold and glue.

use kurbo::{Affine, BezPath, Size};

use crate::geometry::rounded;
use crate::scene::{Color, Item, Stroke};

/// These three are in millimetres.
const CUT_WIDTH: f64 = 0.25;
const FOLD_WIDTH: f64 = 0.2;
const FOLD_DASHES: [f64; 2] = [1.4, 1.1];
const GLUE_COLOR: Color = Color::hex(0xdedede);

/// A thing to cut out, drawn with its top left corner at the origin.
#[derive(Clone)]
pub struct Cutout {
    pub(super) id: String,
    pub(super) size: Size,
    pub(super) items: Vec<Item>,
}

impl Cutout {
    /// Makes the card for one square of a maze.
    pub fn card(side: f64, square: &str, face: Item) -> Self {
        let size = Size::new(side, side);
        Self { id: format!("card-{square}"), size, items: vec![face, cut(rounded(size.to_rect(), 0.0))] }
    }

    /// Fits the cutout into `room`, turning it on its side if need be. Returns `None` if it fits neither way.
    pub(super) fn fitted(self, room: Size) -> Option<Self> {
        let fits = |size: Size| size.width <= room.width && size.height <= room.height;
        if fits(self.size) {
            return Some(self);
        }
        let size = Size::new(self.size.height, self.size.width);
        let quarter_turn = Affine::new([0.0, 1.0, -1.0, 0.0, self.size.height, 0.0]);
        fits(size).then(|| Self { id: self.id, size, items: vec![Item::moved(quarter_turn, self.items)] })
    }
}

/// Draws a line to cut along.
pub fn cut(path: BezPath) -> Item {
    Item::stroke(path, Stroke::sharp(Color::BLACK, CUT_WIDTH))
}

/// Draws a line to fold along.
pub fn fold(path: BezPath) -> Item {
    Item::stroke(path, Stroke::sharp(Color::BLACK, FOLD_WIDTH).dashed(&FOLD_DASHES))
}

/// Draws an area to put glue on.
pub fn glue(path: BezPath) -> Item {
    Item::fill(path, GLUE_COLOR)
}
