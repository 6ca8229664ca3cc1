//! A wall of the theme's own tiles, with a post wherever it ends or turns sharply.

use kurbo::{Affine, BezPath, PathEl, Point, Rect};

use crate::geometry::{divided, frame_at, length_of};
use crate::picture::Motif;
use crate::scene::Item;
use crate::theme::Edging;

/// The wall's width, as a share of a square's.
pub const WIDTH_SHARE: f64 = 0.1;
/// A thinner wall is a plain line, since its tiles could not be made out. In millimetres.
pub const MIN_WIDTH: f64 = 1.2;
/// How exactly curves are followed, in millimetres.
const TOLERANCE: f64 = 0.03;
/// A turn is sharp if the cosine of its angle is below this, which is about 35 degrees.
const SHARP_TURN: f64 = 0.82;
/// The limits of a tile's length and of a post's size, in wall widths.
const SHORTEST_TILE: f64 = 0.5;
const LONGEST_TILE: f64 = 4.0;
const LARGEST_POST: f64 = 2.0;
/// Tiles overlap by this share of the wall's width, so that no gap opens on the outside of a bend.
const OVERLAP: f64 = 0.04;

pub fn draw(path: &BezPath, art: &Edging<Motif>, width: f64) -> Vec<Item> {
    let first = &art.tiles[0];
    let usual_length = width * first.aspect().clamp(SHORTEST_TILE, LONGEST_TILE);
    let mut tiles = art.tiles.iter().cycle();
    let (mut items, mut posts) = (Vec::new(), Vec::<Point>::new());
    for run in runs(path) {
        let count = (length_of(&run) / usual_length).round().max(1.0) as usize;
        for (ends, tile) in divided(&run, count).windows(2).zip(&mut tiles) {
            let (chord, overlap) = (ends[1] - ends[0], OVERLAP * width);
            if chord.length() > TOLERANCE {
                let place = Rect::new(-overlap, -width / 2.0, chord.length() + overlap, width / 2.0);
                items.push(tile.stretched(place, frame_at(ends[0], chord.normalize())));
            }
        }
        for end in [run[0], run[run.len() - 1]] {
            if posts.iter().all(|post| post.distance(end) > width) {
                posts.push(end);
            }
        }
    }
    if let Some(post) = &art.corner {
        let size = width * (post.size.max_side() / first.size.height).clamp(1.0, LARGEST_POST);
        items.extend(posts.iter().map(|&at| post.placed(Rect::from_center_size(at, (size, size)), Affine::IDENTITY)));
    }
    items
}

/// Flattens a path into lines of at least two points, none of which turns sharply.
fn runs(path: &BezPath) -> Vec<Vec<Point>> {
    let (mut runs, mut run, mut start) = (Vec::new(), Vec::<Point>::new(), Point::ZERO);
    kurbo::flatten(path, TOLERANCE, |element| {
        let to = element.end_point().unwrap_or(start);
        match (element, &run[..]) {
            (PathEl::MoveTo(_), _) => {
                start = to;
                runs.push(std::mem::take(&mut run));
            }
            (_, [.., last]) if last.distance(to) < TOLERANCE => return,
            (_, &[.., before, last]) if (last - before).normalize().dot((to - last).normalize()) < SHARP_TURN => {
                runs.push(std::mem::replace(&mut run, vec![last]));
            }
            _ => {}
        }
        run.push(to);
    });
    runs.push(run);
    runs.retain(|run| run.len() > 1);
    runs
}
