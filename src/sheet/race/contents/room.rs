//! The room that a square has for its contents.

use std::ops::Range;

use kurbo::{Point, Rect};

use crate::geometry::Polygon;

/// A square's inside, in the frame in which its contents stand upright.
#[derive(Clone)]
pub struct Room {
    pub outline: Polygon,
    pub center: Point,
    /// The distance that contents keep from the outline.
    pub margin: f64,
    /// The boxes that are taken already, each with the gap that it needs.
    pub taken: Vec<Rect>,
}

impl Room {
    /// Finds the widest range of x that is free from `top` to `bottom`.
    pub fn span(&self, top: f64, bottom: f64) -> Option<Range<f64>> {
        let mut span = self.outline.span(top, bottom, self.margin)?;
        for taken in self.taken.iter().filter(|taken| taken.y0 < bottom && top < taken.y1) {
            if taken.x0 - span.start > span.end - taken.x1 {
                span.end = span.end.min(taken.x0);
            } else {
                span.start = span.start.max(taken.x1);
            }
        }
        (!span.is_empty()).then_some(span)
    }

    /// Finds the range of x in which the middle of a shape may lie, if its top is at `top`. The shape is given as
    /// `strips` of equal height, each measured from its middle.
    pub fn leeway(&self, strips: &[Range<f64>], top: f64, height: f64) -> Option<Range<f64>> {
        let step = height / strips.len() as f64;
        let mut leeway = f64::MIN..f64::MAX;
        for (index, strip) in strips.iter().enumerate() {
            let span = self.span(top + step * index as f64, top + step * (index + 1) as f64)?;
            leeway = leeway.start.max(span.start - strip.start)..leeway.end.min(span.end - strip.end);
            if leeway.is_empty() {
                return None;
            }
        }
        Some(leeway)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_keeps_to_the_wider_side_of_what_is_taken() {
        let room = Room {
            outline: Polygon::rectangle(Rect::new(0.0, 0.0, 40.0, 40.0)),
            center: Point::new(20.0, 20.0),
            margin: 2.0,
            taken: vec![Rect::new(0.0, 0.0, 10.0, 10.0), Rect::new(28.0, 8.0, 40.0, 20.0)],
        };
        let spans = [(3.0, 7.0), (9.0, 12.0), (21.0, 30.0)].map(|(top, bottom)| room.span(top, bottom));
        assert_eq!(spans, [Some(10.0..38.0), Some(10.0..28.0), Some(2.0..38.0)]);
    }
}
