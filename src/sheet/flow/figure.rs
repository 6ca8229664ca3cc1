//! Sets a picture with its caption.

use kurbo::{Point, Rect};

use super::{Flow, Slice};
use crate::geometry::{fitted, mapping};
use crate::rulebook::Illustration;
use crate::scene::Item;
use crate::sheet::{Figures, Typography};
use crate::text::Align;

/// A picture that is given a size is at most this many times as high as its column is wide, so that it fits a page.
const MAX_HEIGHT_PER_WIDTH: f64 = 1.2;
/// The gap between a picture and its caption, in ems.
const CAPTION_GAP: f64 = 0.3;

impl Flow {
    /// Centres a picture in the column, above its caption. A picture that is too large shrinks.
    pub(super) fn figure(self, picture: &Illustration, figures: &Figures, typography: &Typography<'_>) -> Vec<Slice> {
        // The pictures that a board makes are kept at one size only.
        let Some(figure) = figures.get(&picture.sized_name()).or(figures.get(&picture.name)) else { return Vec::new() };
        let height_at = |width: f64| figure.bounds.height() * width.min(self.width) / figure.bounds.width();
        let height = match picture.width() {
            Some(width) => height_at(width).min(MAX_HEIGHT_PER_WIDTH * self.width),
            None => height_at(figure.bounds.width()),
        };
        let gap = self.spacing * self.size;
        let place = fitted(figure.bounds, Rect::new(0.0, gap, self.width, gap + height));
        let items = vec![Item::Use(figure.clone(), mapping(figure.bounds, place))];
        let mut slices = vec![Slice { height: gap + height, items, ..Slice::default() }];
        if self.has_captions && !picture.caption.is_empty() && typography.can_print(&picture.caption) {
            slices[0].height += CAPTION_GAP * self.size;
            slices[0].keeps_next = true;
            slices.extend(self.caption(&picture.caption, typography));
        }
        if let Some(last) = slices.last_mut() {
            last.height += gap;
        }
        slices
    }

    /// Sets a caption. One with a word that is wider than the column is squeezed into a single line.
    fn caption(self, text: &str, typography: &Typography<'_>) -> Vec<Slice> {
        let style = typography.body().italic();
        self.lines(vec![(text.to_owned(), style)], Align::Center, typography).unwrap_or_else(|_| {
            let anchor = Point::new(self.width / 2.0, self.baseline());
            let items = typography.line(text, style, anchor, self.width, self.size, Align::Center);
            vec![Slice { height: self.leading * self.size, items, ..Slice::default() }]
        })
    }
}
