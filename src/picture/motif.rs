//! A piece of a theme's art, such as the tile of a frame.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::Picture;
use crate::geometry::mapping;
use crate::scene::{Item, Symbol};

/// A picture that is placed by its view box and not by its ink, so that tiles meet as they were drawn to.
#[derive(Clone)]
pub struct Motif {
    symbol: Arc<Symbol>,
    view: Rect,
    /// The size that its file asks for, in millimetres on the usual sheet.
    pub size: Size,
}

impl Motif {
    /// Makes a motif that is `height` millimetres high, unless its file says otherwise.
    pub fn new(picture: &Picture, height: f64) -> Self {
        let scale = picture.unit.unwrap_or(height / picture.view.height());
        Self { symbol: Arc::clone(&picture.symbol), view: picture.view, size: picture.view.size() * scale }
    }

    /// Returns the width divided by the height.
    pub fn aspect(&self) -> f64 {
        self.size.width / self.size.height
    }

    /// Stretches the motif onto `place`, and then moves it by `transform`.
    pub fn stretched(&self, place: Rect, transform: Affine) -> Item {
        Item::Use(Arc::clone(&self.symbol), transform * mapping(self.view, place))
    }

    /// Draws the motif as large as `room` allows, and then moves it by `transform`.
    pub fn placed(&self, room: Rect, transform: Affine) -> Item {
        self.stretched(crate::geometry::fitted(self.view, room), transform)
    }
}
