//! The net of a cube: a cross of six faces, with tabs to glue. Places in it are a column and a row.

use kurbo::{Affine, BezPath, Point, Rect, Size};

use super::cutout::{Cutout, cut, fold, glue};
use super::dice::{Die, SIDE};
use crate::geometry::{Polygon, polyline, rounded};
use crate::scene::Item;

/// The depth of a tab, as a share of a face's side.
const TAB: f64 = 0.27;
/// The net is three faces wide and four high, with tabs on both sides and at the bottom.
const SIZE: Size = Size::new((3.0 + 2.0 * TAB) * SIDE, (4.0 + TAB) * SIDE);

/// The faces 1 to 6. Faces that are two apart in a line end up opposite, so those add up to seven.
const FACES: [(u8, u8); 6] = [(1, 0), (1, 1), (0, 1), (2, 1), (1, 3), (1, 2)];
/// The two ends of each fold between faces.
const FOLDS: [[(u8, u8); 2]; 5] =
    [[(1, 1), (2, 1)], [(1, 2), (2, 2)], [(1, 3), (2, 3)], [(1, 1), (1, 2)], [(2, 1), (2, 2)]];

/// An edge of the net's outline. It ends where the next one begins.
struct Edge {
    from: (u8, u8),
    has_tab: bool,
}

/// The outline, clockwise.
const OUTLINE: [Edge; 12] = [
    Edge { from: (1, 0), has_tab: false },
    Edge { from: (2, 0), has_tab: false },
    Edge { from: (2, 1), has_tab: true },
    Edge { from: (3, 1), has_tab: true },
    Edge { from: (3, 2), has_tab: true },
    Edge { from: (2, 2), has_tab: false },
    Edge { from: (2, 4), has_tab: true },
    Edge { from: (1, 4), has_tab: false },
    Edge { from: (1, 2), has_tab: true },
    Edge { from: (0, 2), has_tab: true },
    Edge { from: (0, 1), has_tab: true },
    Edge { from: (1, 1), has_tab: false },
];

fn point((column, row): (u8, u8)) -> Point {
    Point::new((f64::from(column) + TAB) * SIDE, f64::from(row) * SIDE)
}

pub fn draw(die: Die) -> Cutout {
    let mut items = Vec::new();
    for (face, place) in die.faces.into_iter().zip(FACES) {
        let rect = Rect::from_origin_size(point(place), (SIDE, SIDE));
        items.push(Item::fill(rounded(rect, 0.0), face.background));
        items.push(Item::moved(Affine::translate(rect.center().to_vec2()), face.items));
    }
    let mut folds: BezPath = FOLDS.into_iter().flat_map(|ends| polyline(ends.map(point))).collect();
    let mut outline = Vec::new();
    for (index, edge) in OUTLINE.iter().enumerate() {
        let (from, to) = (point(edge.from), point(OUTLINE[(index + 1) % OUTLINE.len()].from));
        outline.push(from);
        if edge.has_tab {
            // A tab's ends slope at 45 degrees.
            let along = (to - from) * TAB;
            let tips = [from + along - along.turn_90(), to - along - along.turn_90()];
            outline.extend(tips);
            items.push(glue(Polygon(vec![from, tips[0], tips[1], to]).path()));
            folds.extend(polyline([from, to]));
        }
    }
    items.extend([fold(folds), cut(Polygon(outline).path())]);
    Cutout { id: die.id, size: SIZE, items }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opposite_faces_add_to_seven_and_each_seam_has_one_tab() {
        for (index, &(column, row)) in FACES.iter().enumerate() {
            let (other_column, other_row) = FACES[5 - index];
            assert!(matches!((column.abs_diff(other_column), row.abs_diff(other_row)), (2, 0) | (0, 2)));
        }
        // A cube has twelve edges, and each is a fold or a seam.
        assert_eq!(OUTLINE.iter().filter(|edge| edge.has_tab).count(), 12 - FOLDS.len());
    }
}
