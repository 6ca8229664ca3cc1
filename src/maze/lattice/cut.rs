//! Cuts a shape out of a whole grid, and joins its parts with bridges.

use std::collections::VecDeque;

use kurbo::{Affine, Vec2};

use super::{Form, Lattice, Square};
use crate::maze::Silhouette;

/// A square is kept if the shape reaches this far from its middle in four directions, so none is a mere sliver.
const LEAST_REACH: f64 = 0.17;
/// A separate part with fewer squares is a speck, such as the tip of a whisker, and is left out.
const SMALLEST_PART: usize = 3;

impl Lattice {
    /// Keeps the squares that lie in a shape, which is made as large as the grid allows. Gives `None` if too few do.
    pub fn cut(&self, shape: &Silhouette) -> Option<Self> {
        let span = self.form.span(shape);
        let rows = if self.form == Form::Round { self.columns } else { self.rows };
        let (across, down) = (self.columns as f64 / span.width, rows as f64 / span.height);
        // On squares it fills both ways, so that the tops and feet of letters lie on whole rows.
        let (across, down) =
            if self.form == Form::Square { (across, down) } else { (across.min(down), across.min(down)) };
        let centered = Affine::translate(-shape.bounds().center().to_vec2()).then_scale_non_uniform(across, down);
        let shape = shape.transformed(centered.then_translate(self.middle().to_vec2()));

        let reaches = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].map(|way| LEAST_REACH * Vec2::from(way));
        let lies_inside = |square| {
            let center = self.center(square);
            reaches.iter().all(|&reach| shape.contains(center + reach))
        };
        let mut is_inside: Vec<_> = self.squares().map(lies_inside).collect();
        let parts = self.parts(&is_inside);
        for &square in parts.iter().filter(|part| part.len() < SMALLEST_PART).flatten() {
            is_inside[square] = false;
        }
        let first = is_inside.iter().position(|&is_inside| is_inside)?;
        let is_kept = self.bridged(&is_inside, first);

        let mut cut = Self { is_shaped: true, ..Self::empty(self.form, self.columns, self.rows, self.points.clone()) };
        let mut is_bridge = Vec::new();
        for square in self.squares().filter(|&square| is_kept[square]) {
            cut.add(self.place(square), self.sides(square).map(|side| self.ends(square, side)[0]));
            is_bridge.push(!is_inside[square]);
        }
        let mut cut = cut.linked();
        cut.trim_to(&shape, &is_bridge);
        Some(cut)
    }

    /// Groups the squares inside the shape into parts that hang together.
    fn parts(&self, is_inside: &[bool]) -> Vec<Vec<Square>> {
        let mut is_left = is_inside.to_vec();
        let mut parts = Vec::new();
        for first in self.squares() {
            let (mut part, mut pending) = (Vec::new(), vec![first]);
            while let Some(square) = pending.pop() {
                if std::mem::take(&mut is_left[square]) {
                    part.push(square);
                    pending.extend(self.around(square).map(|(_, next)| next));
                }
            }
            parts.extend((!part.is_empty()).then_some(part));
        }
        parts
    }

    /// Grows the maze from `first`, each time by the shortest bridge to a further part. Says which squares it has then.
    fn bridged(&self, is_inside: &[bool], first: Square) -> Vec<bool> {
        let mut is_kept = vec![false; is_inside.len()];
        // The length of the shortest bridge to each square, and the square before it on that bridge.
        let mut bridges = vec![(u32::MAX, first); is_inside.len()];
        bridges[first].0 = 0;
        let mut pending = VecDeque::from([first]);
        while let Some(square) = pending.pop_front() {
            let mut on_bridge = square;
            while is_inside[square] && !is_kept[on_bridge] {
                (is_kept[on_bridge], bridges[on_bridge].0) = (true, 0);
                pending.push_front(on_bridge);
                on_bridge = bridges[on_bridge].1;
            }
            for (_, next) in self.around(square) {
                let length = bridges[square].0 + u32::from(!is_inside[next]);
                if length < bridges[next].0 {
                    bridges[next] = (length, square);
                    if is_inside[next] { pending.push_front(next) } else { pending.push_back(next) }
                }
            }
        }
        is_kept
    }
}
