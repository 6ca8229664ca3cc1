//! Finds where a picture has ink.

use std::ops::Range;

use kurbo::{Affine, PathEl, Point, Rect, Shape as _};

use super::ROWS;
use crate::geometry::{greater, lesser};
use crate::scene::{Item, Shape};

/// Calls `visit` with the box round each short piece of every line.
fn pieces(items: &[Item], transform: Affine, clip: Option<Rect>, visit: &mut impl FnMut(Rect)) {
    for item in items {
        let mut clipped = |rect: Rect| match clip {
            Some(clip) if !clip.overlaps(rect) => {}
            Some(clip) => visit(rect.intersect(clip)),
            None => visit(rect),
        };
        match item {
            Item::Shape(shape) => {
                outline_pieces(shape, transform, &mut clipped);
                if let Some(clip) = clip {
                    cut_edges(shape, transform, clip, &mut clipped);
                }
            }
            Item::Image(_, placement) => {
                clipped((transform * *placement).transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)))
            }
            Item::Use(symbol, placement) => pieces(&symbol.items, transform * *placement, clip, visit),
            Item::Group(group) => {
                let transform = transform * group.transform;
                let limits = [
                    group.clip.as_ref().map(|(path, _)| path.bounding_box()),
                    group.mask.as_ref().map(|mask| bounds(&mask.items).unwrap_or(mask.bounds)),
                ];
                let limits = limits.into_iter().flatten().map(|limit| transform.transform_rect_bbox(limit));
                pieces(&group.items, transform, limits.chain(clip).reduce(|a, b| a.intersect(b)), visit);
            }
            Item::Text(_) => {}
        }
    }
}

fn outline_pieces(shape: &Shape, transform: Affine, visit: &mut impl FnMut(Rect)) {
    let reach = shape.stroke.as_ref().map_or(0.0, |stroke| stroke.width / 2.0) * transform.determinant().abs().sqrt();
    let (mut pen, mut start) = (Point::ZERO, Point::ZERO);
    let is_moved = transform != Affine::IDENTITY;
    for &element in shape.path.elements() {
        let element = if is_moved { transform * element } else { element };
        let to = element.end_point().unwrap_or(start);
        let halfway = match element {
            PathEl::MoveTo(_) => {
                (pen, start) = (to, to);
                continue;
            }
            PathEl::QuadTo(control, _) => pen.midpoint(to).midpoint(control),
            PathEl::CurveTo(first, second, _) => pen.midpoint(to).lerp(first.midpoint(second), 0.75),
            PathEl::LineTo(_) | PathEl::ClosePath => pen.midpoint(to),
        };
        for end in [pen, to] {
            let (left, top) = (lesser(end.x, halfway.x), lesser(end.y, halfway.y));
            let (right, bottom) = (greater(end.x, halfway.x), greater(end.y, halfway.y));
            visit(Rect::new(left - reach, top - reach, right + reach, bottom + reach));
        }
        pen = to;
    }
}

/// Visits the points on a clip's edge that a shape fills. A shape that is larger than its clip has no line inside it.
fn cut_edges(shape: &Shape, transform: Affine, clip: Rect, visit: &mut impl FnMut(Rect)) {
    if shape.fill.is_none() || clip.contains_rect(transform.transform_rect_bbox(shape.path.control_box())) {
        return;
    }
    let inverse = transform.inverse();
    for row in 0..=ROWS {
        let y = (clip.y0 + clip.height() * row as f64 / ROWS as f64).min(clip.y1);
        for point in [clip.x0, clip.center().x, clip.x1].map(|x| Point::new(x, y)) {
            if shape.path.contains(inverse * point) {
                visit(Rect::from_points(point, point));
            }
        }
    }
}

/// Gives the box round all the ink, or `None` if there is none.
pub fn bounds(items: &[Item]) -> Option<Rect> {
    let mut all = Rect::new(f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY);
    pieces(items, Affine::IDENTITY, None, &mut |Rect { x0, y0, x1, y1 }| {
        all = Rect::new(lesser(all.x0, x0), lesser(all.y0, y0), greater(all.x1, x1), greater(all.y1, y1));
    });
    all.is_finite().then_some(all)
}

/// Gives, from top to bottom, the share of the width that each row has ink in.
pub fn rows(items: &[Item], bounds: Rect) -> [Range<f64>; ROWS] {
    let mut rows = [(f64::INFINITY, f64::NEG_INFINITY); ROWS];
    let row = |y: f64| usize::from(((y - bounds.y0) / bounds.height() * ROWS as f64) as u8).min(ROWS - 1);
    pieces(items, Affine::IDENTITY, None, &mut |piece| {
        for (left, right) in rows.get_mut(row(piece.y0)..row(piece.y1) + 1).unwrap_or_default() {
            (*left, *right) = (lesser(*left, piece.x0), greater(*right, piece.x1));
        }
    });
    let share = |x: f64| ((x - bounds.x0) / bounds.width()).clamp(0.0, 1.0);
    rows.map(|(left, right)| share(left).min(0.5)..share(right).max(0.5))
}
