//! The constellations round Polaris: the Little Bear, the Plough of the Great Bear, and Cassiopeia.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, BezPath, Point, Vec2};

use super::Scenery;
use crate::geometry::{Polygon, angle_of, direction, frame_at, polyline};
use crate::sheet::decor::{FreeSpace, star};
use crate::theme::{Corner, Theme};

/// A star's place in the sky, for the epoch J2000.
struct Star {
    /// In hours.
    right_ascension: f64,
    /// In degrees.
    declination: f64,
    /// The visual magnitude, which is smaller for a brighter star.
    magnitude: f64,
}

impl Star {
    const fn new(right_ascension: f64, declination: f64, magnitude: f64) -> Self {
        Self { right_ascension, declination, magnitude }
    }
}

const STARS: [Star; 19] = [
    // Ursa Minor: α, δ, ε, ζ, η, γ, β.
    Star::new(2.530, 89.264, 2.0),
    Star::new(17.537, 86.586, 4.4),
    Star::new(16.766, 82.037, 4.2),
    Star::new(15.734, 77.794, 4.3),
    Star::new(16.292, 75.755, 5.0),
    Star::new(15.345, 71.834, 3.0),
    Star::new(14.845, 74.156, 2.1),
    // Ursa Major: η, ζ, ε, δ, γ, β, α.
    Star::new(13.792, 49.313, 1.9),
    Star::new(13.399, 54.925, 2.2),
    Star::new(12.900, 55.960, 1.8),
    Star::new(12.257, 57.033, 3.3),
    Star::new(11.897, 53.695, 2.4),
    Star::new(11.031, 56.382, 2.4),
    Star::new(11.062, 61.751, 1.8),
    // Cassiopeia: β, α, γ, δ, ε.
    Star::new(0.153, 59.150, 2.3),
    Star::new(0.675, 56.537, 2.2),
    Star::new(0.945, 60.717, 2.5),
    Star::new(1.430, 60.235, 2.7),
    Star::new(1.907, 63.670, 3.4),
];
/// The lines of each constellation, as indices into [`STARS`].
const LINES: [&[usize]; 3] = [&[0, 1, 2, 3, 4, 5, 6, 3], &[7, 8, 9, 10, 11, 12, 13, 10], &[14, 15, 16, 17, 18]];
const POLARIS: usize = 0;
/// The middle stars of the Plough and of Cassiopeia. The chart is longest in the direction from one to the other.
const LONG_AXIS: [usize; 2] = [9, 16];
/// The stars that are checked for room: those at the edge of the chart, and Polaris.
const OUTER_STARS: [usize; 10] = [7, 12, 15, 18, 4, 5, 14, 11, 13, POLARIS];

/// At fewer millimetres to the radian than this, the stars run together and the chart is left out.
const MIN_SCALE: f64 = 24.0;
/// The room that a star keeps from the board and the frame, in millimetres.
const STAR_MARGIN: f64 = 3.4;
/// The size of the corner that is searched, as a share of the sheet's shorter side. It is called the reach below.
const REACH_SHARE: f64 = 0.45;
/// The largest scale that is tried, in reaches.
const MAX_SCALE: f64 = 0.7;
/// The scale grows in steps of one reach divided by this.
const SCALE_STEPS: f64 = 60.0;
/// The angles that are tried, in radians, from lying straight across the corner.
const TILTS: [f64; 5] = [-0.3, -0.15, 0.0, 0.15, 0.3];
/// The centres that are tried form a square grid with this many to a side.
const GRID_SIDE: u32 = 5;
/// How far that grid is from the corner, and how far apart its points are, in reaches.
const GRID_OFFSET: f64 = 0.14;
const GRID_SPACING: f64 = 0.05;
/// The board is cut off where x and y from the corner add up to this many reaches.
const CUT_AT: f64 = 1.6;
/// Vertices beyond this lie on the cut, and are always kept.
const ON_CUT: f64 = 1.59;
/// Of an outline with more vertices than this, only every third is kept.
const MANY_VERTICES: usize = 30;

/// Projects the stars stereographically, with the pole at the origin. As seen from the ground, hours run clockwise.
fn projected() -> [Point; 19] {
    STARS.map(|star| {
        let distance = 2.0 * libm::tan((90.0 - star.declination).to_radians() / 2.0);
        Point::ZERO + distance * direction(star.right_ascension * PI / 12.0)
    })
}

/// The constellations, placed on a sheet.
pub struct Chart {
    /// Where each of [`STARS`] lies.
    positions: [Point; 19],
    /// The length of one radian at the pole, in millimetres.
    pub scale: f64,
}

impl Chart {
    /// Places the chart in the larger of the free upper corners, if the theme wants it and there is room.
    pub fn place(scenery: &Scenery<'_>, theme: &Theme) -> Option<Self> {
        if !theme.backdrop.has_constellations {
            return None;
        }
        let upper_corners = scenery.free_corners.iter().filter(|(corner, _)| corner.is_top());
        let (&corner, _) = upper_corners.max_by(|(_, a), (_, b)| a.radius.total_cmp(&b.radius))?;
        let chart = Self::largest(scenery.space, corner, STAR_MARGIN * scenery.scale);
        (chart.scale >= MIN_SCALE * scenery.scale).then_some(chart)
    }

    /// Tries many angles and centres, and keeps the one at which the chart can be largest.
    fn largest(space: FreeSpace<'_>, corner: Corner, margin: f64) -> Self {
        let stars = projected();
        let (tip, inward) = space.corner(corner);
        let reach = REACH_SHARE * space.bounds.size().min_side();
        let obstacles = simplified(space.obstacles, tip, inward, reach);
        let space = FreeSpace { obstacles: &obstacles, ..space };
        let fits =
            |transform: Affine| OUTER_STARS.iter().all(|&star| space.clearance(transform * stars[star]) > margin);

        let [plough, cassiopeia] = LONG_AXIS.map(|star| stars[star]);
        let centering = Affine::translate(-cassiopeia.midpoint(plough).to_vec2());
        let across_corner = angle_of(inward) + FRAC_PI_2 - angle_of(cassiopeia - plough);
        let angles = [0.0, PI].into_iter().flat_map(|turn| TILTS.map(|tilt| across_corner + turn + tilt));
        let grid = |index: u32| GRID_OFFSET + GRID_SPACING * f64::from(index);
        let step = reach / SCALE_STEPS;
        let (mut best, mut scale) = (Affine::IDENTITY, 0.0);
        for angle in angles {
            for index in 0..GRID_SIDE * GRID_SIDE {
                let center =
                    tip + reach * Vec2::new(grid(index % GRID_SIDE) * inward.x, grid(index / GRID_SIDE) * inward.y);
                let transform = |scale: f64| frame_at(center, scale * direction(angle)) * centering;
                while scale < reach * MAX_SCALE && fits(transform(scale + step)) {
                    scale += step;
                    best = transform(scale);
                }
            }
        }
        Self { positions: stars.map(|star| best * star), scale }
    }

    pub fn polaris(&self) -> Point {
        self.positions[POLARIS]
    }

    pub fn distance_to_nearest_star(&self, point: Point) -> f64 {
        self.positions.iter().map(|star| star.distance(point)).fold(f64::INFINITY, f64::min)
    }

    /// Outlines the sky that the constellations take up: the way from Polaris to each star, and a box round it.
    pub fn outlines(&self) -> Vec<Polygon> {
        let margin = self.scale / 12.0;
        let round = |star: Point| Polygon::rectangle(kurbo::Rect::from_points(star, star).inset(margin));
        self.positions.iter().flat_map(|&star| [round(star), Polygon(vec![star, self.polaris()])]).collect()
    }

    /// Draws the lines that join the stars.
    pub fn lines(&self) -> BezPath {
        LINES.iter().flat_map(|line| polyline(line.iter().map(|&star| self.positions[star]))).collect()
    }

    /// Draws the stars, with radii in sixtieths of a radian. Polaris is the largest, and the rest go by brightness.
    pub fn stars(&self) -> BezPath {
        let unit = self.scale / 60.0;
        let mut path = star(self.polaris(), 3.9 * unit, 8, 0.34);
        for (&center, Star { magnitude, .. }) in self.positions.iter().zip(STARS).skip(1) {
            path.extend(star(center, (2.5 - 0.3 * magnitude) * unit, 6, 0.44));
        }
        path
    }
}

/// Keeps only the parts of the obstacles near the corner at `tip`, with fewer vertices, to speed up the search.
fn simplified(obstacles: &[Polygon], tip: Point, inward: Vec2, reach: f64) -> Vec<Polygon> {
    let depth = |point: Point| (point - tip).dot(inward);
    let simplify = |obstacle: &Polygon| {
        let Polygon(vertices) = obstacle.cut(|point| CUT_AT * reach - depth(point));
        let step = if vertices.len() > MANY_VERTICES { 3 } else { 1 };
        let kept = vertices
            .into_iter()
            .enumerate()
            .filter(|&(index, point)| index % step == 0 || depth(point) > ON_CUT * reach);
        Polygon(kept.map(|(_, point)| point).collect())
    };
    obstacles.iter().map(simplify).filter(|obstacle| obstacle.0.len() > 2).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plough_points_to_polaris_and_is_not_mirrored() {
        let stars = projected();
        let (pointer, onward) = (stars[13] - stars[12], stars[0] - stars[13]);
        assert!(pointer.normalize().dot(onward.normalize()) > 0.99);
        assert!((onward.length() / pointer.length() - 5.0).abs() < 0.5);
        // With the bowl opening upward, the handle is on the left.
        assert!(pointer.cross(stars[7] - stars[12]) < 0.0);
    }
}
