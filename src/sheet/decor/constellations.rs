//! The Little Bear, the Great Bear's Plough and Cassiopeia, as they stand round Polaris.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, BezPath, Point, Vec2};

use super::{Clearing, polyline};
use crate::geometry::{Polygon, angle_of, direction, frame_at};
use crate::theme::Corner;

/// Right ascension in hours and declination in degrees, for the epoch J2000, and visual magnitude.
/// Polaris comes first.
const STARS: [(f64, f64, f64); 19] = [
    // Ursa Minor: α, δ, ε, ζ, η, γ, β.
    (2.530, 89.264, 2.0),
    (17.537, 86.586, 4.4),
    (16.766, 82.037, 4.2),
    (15.734, 77.794, 4.3),
    (16.292, 75.755, 5.0),
    (15.345, 71.834, 3.0),
    (14.845, 74.156, 2.1),
    // Ursa Major: η, ζ, ε, δ, γ, β, α.
    (13.792, 49.313, 1.9),
    (13.399, 54.925, 2.2),
    (12.900, 55.960, 1.8),
    (12.257, 57.033, 3.3),
    (11.897, 53.695, 2.4),
    (11.031, 56.382, 2.4),
    (11.062, 61.751, 1.8),
    // Cassiopeia: β, α, γ, δ, ε.
    (0.153, 59.150, 2.3),
    (0.675, 56.537, 2.2),
    (0.945, 60.717, 2.5),
    (1.430, 60.235, 2.7),
    (1.907, 63.670, 3.4),
];
const FIGURES: [&[usize]; 3] = [&[0, 1, 2, 3, 4, 5, 6, 3], &[7, 8, 9, 10, 11, 12, 13, 10], &[14, 15, 16, 17, 18]];

/// Stereographic, as seen from the ground: right ascension rises clockwise. The pole is the origin.
fn projected() -> [Point; 19] {
    STARS.map(|(hours, declination, _)| {
        Point::ZERO + 2.0 * libm::tan((90.0 - declination).to_radians() / 2.0) * direction(hours * PI / 12.0)
    })
}

pub struct Chart {
    /// With their magnitudes.
    pub stars: Vec<(Point, f64)>,
    pub lines: BezPath,
    /// The length of one radian at the pole.
    pub scale: f64,
}

/// Turned and scaled to be as large as it can in a corner, with `margin` round each star.
pub fn chart(clearing: Clearing<'_>, corner: Corner, margin: f64) -> Chart {
    let (stars, (tip, inward)) = (projected(), clearing.corner(corner));
    let reach = 0.45 * clearing.bounds.size().min_side();
    // Only what lies near the corner can be in the way, and every third corner of it is enough.
    let near = |obstacle: &Polygon| {
        let cut = obstacle.cut(|point| 1.6 * reach - (point - tip).dot(inward));
        let step = if cut.0.len() > 30 { 3 } else { 1 };
        Polygon(
            cut.0
                .iter()
                .enumerate()
                .filter(|(index, point)| index % step == 0 || (**point - tip).dot(inward) > 1.59 * reach)
                .map(|(_, point)| *point)
                .collect(),
        )
    };
    let obstacles: Vec<_> = clearing.obstacles.iter().map(near).filter(|obstacle| obstacle.0.len() > 2).collect();
    let clearing = Clearing { obstacles: &obstacles, ..clearing };
    // The figure is longest from the Plough to Cassiopeia, and that lies across the corner.
    let (axis, middle) = (stars[16] - stars[9], stars[16].midpoint(stars[9]));
    let across = angle_of(inward) + FRAC_PI_2 - angle_of(axis);
    let (mut best, mut scale) = (Affine::IDENTITY, 0.0);
    for (turn, tilt) in [0.0, PI].into_iter().flat_map(|turn| [-0.3, -0.15, 0.0, 0.15, 0.3].map(|tilt| (turn, tilt))) {
        for offset in
            (0..25).map(|place| Vec2::new(0.14 + 0.05 * f64::from(place % 5), 0.14 + 0.05 * f64::from(place / 5)))
        {
            let center = tip + reach * Vec2::new(offset.x * inward.x, offset.y * inward.y);
            let placed = |scale: f64| {
                frame_at(center, scale * direction(across + turn + tilt)) * Affine::translate(-middle.to_vec2())
            };
            let fits = |scale: f64| {
                [7, 12, 15, 18, 4, 5, 14, 11, 13, 0]
                    .iter()
                    .all(|&star| clearing.clearance(placed(scale) * stars[star]) > margin)
            };
            while scale < reach * 0.7 && fits(scale + reach / 60.0) {
                scale += reach / 60.0;
                best = placed(scale);
            }
        }
    }
    let lines = FIGURES.iter().flat_map(|figure| polyline(figure.iter().map(|&star| best * stars[star]))).collect();
    Chart {
        stars: stars.iter().zip(STARS).map(|(&star, (_, _, magnitude))| (best * star, magnitude)).collect(),
        lines,
        scale,
    }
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
