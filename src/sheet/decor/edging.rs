//! A border round a rectangle, made of a theme's tiles and corners.

use kurbo::{Affine, Rect};

use crate::geometry::{Polygon, frame_at};
use crate::picture::Motif;
use crate::scene::Item;
use crate::theme::Edging;

/// A corner is at most this many times as large as the border is wide.
const LARGEST_CORNER: f64 = 2.0;
/// A tile is stretched to at least this share of the border's width, so that their number stays within bounds.
const SHORTEST_TILE: f64 = 0.25;
/// However narrow a border is, a side has no more tiles than this.
const MOST_TILES: f64 = 1000.0;
/// Tiles overlap by this much, in millimetres, so that no hairline shows between them.
const OVERLAP: f64 = 0.04;

/// Draws a border just inside `outer`. The tiles are stretched so that a whole number fit on each side.
pub fn edging(art: &Edging<Motif>, outer: Rect, width: f64) -> Vec<Item> {
    let first = &art.tiles[0];
    let corner_size = |corner: &Motif| width * (corner.size.max_side() / first.size.height).clamp(1.0, LARGEST_CORNER);
    let corner_size = art.corner.as_ref().map_or(0.0, corner_size);
    let mut items = Vec::new();
    for side in Polygon::rectangle(outer).edges() {
        let length = side.length() - 2.0 * corner_size;
        let count = (length / (width * first.aspect().max(SHORTEST_TILE))).round().clamp(1.0, MOST_TILES);
        let along_side = frame_at(side.p0, (side.p1 - side.p0).normalize());
        let mut tiles = Vec::new();
        for (index, tile) in art.tiles.iter().cycle().take(count as usize).enumerate() {
            let start = corner_size + length * index as f64 / count;
            tiles.push(tile.stretched(Rect::new(start - OVERLAP, 0.0, start + length / count, width), along_side));
        }
        if art.corner.is_some() {
            items.extend(tiles);
        } else {
            // Without corners the sides meet in mitres.
            let end = side.length();
            let mitred = Polygon::through([(0.0, 0.0), (end, 0.0), (end - width, width), (width, width)]);
            items.push(Item::clipped(along_side * mitred.path(), tiles));
        }
    }
    if let Some(corner) = &art.corner {
        let place = Rect::new(0.0, 0.0, corner_size, corner_size);
        for (x, across) in [(outer.x0, 1.0), (outer.x1, -1.0)] {
            for (y, down) in [(outer.y0, 1.0), (outer.y1, -1.0)] {
                items.push(corner.stretched(place, Affine::new([across, 0.0, 0.0, down, x, y])));
            }
        }
    }
    items
}
