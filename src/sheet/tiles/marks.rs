//! The marks round a tile: lines to cut along, and a target at each end of each seam to line the sheets up by.

use kurbo::{Affine, BezPath, Point, Rect};

use super::{CUT_BLEED, MARK_MARGIN};
use crate::geometry::{circle, polyline, rounded};
use crate::scene::{Color, Item, Stroke};
use crate::sheet::pieces::cut;

/// A target is a circle with a cross through it.
const TARGET_RADIUS: f64 = 1.4;
const TARGET_ARM: f64 = 2.2;
const TARGET_LINE_WIDTH: f64 = 0.15;
/// A cutting line lies this far outside the tile, about half its width, so that it is cut away too.
const CUT_OFFSET: f64 = 0.13;
/// The width of the white line under a cutting line, which makes it visible on dark art.
const HALO_WIDTH: f64 = 1.0;

/// Draws the marks in the board's coordinates. `printed` is the tile with the art that continues round it.
pub fn draw(tile: Rect, printed: Rect, board: Rect) -> [Item; 3] {
    let Marks { mut cuts, mut targets } = vertical_marks(tile, printed, board);
    // The horizontal marks are the vertical ones of a board with x and y swapped.
    let swapped = |rect: Rect| Rect::new(rect.y0, rect.x0, rect.y1, rect.x1);
    let horizontal = vertical_marks(swapped(tile), swapped(printed), swapped(board));
    let swap = Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
    cuts.extend(swap * horizontal.cuts);
    targets.extend(swap * horizontal.targets);

    // The white line is clipped to a ring round the tile, so that none of it is left on the board.
    let mut ring = rounded(tile.inset(CUT_BLEED + HALO_WIDTH), 0.0);
    ring.extend(rounded(tile, 0.0).reverse_subpaths());
    let halo = Item::clipped(ring, vec![Item::stroke(cuts.clone(), Stroke::sharp(Color::WHITE, HALO_WIDTH))]);
    [halo, cut(cuts), Item::stroke(targets, Stroke::sharp(Color::BLACK, TARGET_LINE_WIDTH))]
}

#[derive(Default)]
struct Marks {
    cuts: BezPath,
    targets: BezPath,
}

/// Marks a tile's left and right sides. The left is always cut, and the right only at the edge of the board.
fn vertical_marks(tile: Rect, printed: Rect, board: Rect) -> Marks {
    let is_bottom_row = tile.y1 > board.y1 - 1e-6;
    let art_bottom = if is_bottom_row { tile.y1 } else { printed.y1 };
    // These are the heights of the targets' centres.
    let (top, bottom) = (tile.y0 - MARK_MARGIN + TARGET_ARM, art_bottom + MARK_MARGIN - TARGET_ARM);
    let mut marks = Marks::default();
    for x in [tile.x0, tile.x1] {
        let is_left = x == tile.x0;
        let is_board_edge = x < 1e-6 || x > board.x1 - 1e-6;
        if is_left || is_board_edge {
            let x = if is_left { x - CUT_OFFSET } else { x + CUT_OFFSET };
            marks.cuts.extend(polyline([(x, top + TARGET_ARM), (x, bottom - TARGET_ARM)]));
        }
        if !is_board_edge {
            marks.targets.extend(target(x, top));
            marks.targets.extend(target(x, bottom));
        }
    }
    marks
}

fn target(x: f64, y: f64) -> BezPath {
    let mut path = circle(Point::new(x, y), TARGET_RADIUS);
    path.extend(polyline([(x - TARGET_ARM, y), (x + TARGET_ARM, y)]));
    path.extend(polyline([(x, y - TARGET_ARM), (x, y + TARGET_ARM)]));
    path
}
