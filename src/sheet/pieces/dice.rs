//! A net for a die with six faces, and a spinner for any other.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};

use super::{Cutout, cut, fold, tab};
use crate::geometry::{Disc, Polygon, circle, direction, frame_at, polyline, rounded};
use crate::scene::{Color, Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::token::Token;
use crate::text::{Align, Role, Style};

const SIDE: f64 = 20.0;
/// In sides.
const TAB: f64 = 0.27;
/// The column and row of the faces 1 to 6. Faces two apart in a line end up opposite, so those add to seven.
const FACES: [(u8, u8); 6] = [(1, 0), (1, 1), (0, 1), (2, 1), (1, 3), (1, 2)];
/// The net's corners, clockwise, each with whether the edge that begins there has a tab.
const OUTLINE: [(u8, u8, bool); 12] = [
    (1, 0, false),
    (2, 0, false),
    (2, 1, true),
    (3, 1, true),
    (3, 2, true),
    (2, 2, false),
    (2, 4, true),
    (1, 4, false),
    (1, 2, true),
    (0, 2, true),
    (0, 1, true),
    (1, 1, false),
];
/// A top with fewer edges would not spin.
const FEWEST_EDGES: usize = 5;

/// A ground, and what stands on it, drawn about the origin for a face of [`SIDE`].
type Face = (Color, Vec<Item>);

/// With whether it is a net.
pub fn numbered(number: u8, sides: u8, typography: &Typography<'_>) -> (bool, Cutout) {
    let colors = &typography.theme.colors;
    let face = |value: u8| {
        if sides == 6 {
            return (colors.paper, vec![Item::fill(pips(value), if value == 1 { colors.accent } else { colors.ink })]);
        }
        let label = typography.plain(&value.to_string(), Style::new(Role::Number, colors.ink).bold());
        let mut items = label.at(Point::new(0.0, 0.25 * SIDE), 0.75 * SIDE, Align::Center);
        // A 6 is a 9 from the other side.
        let bar = polyline([(-0.18 * SIDE, 0.37 * SIDE), (0.18 * SIDE, 0.37 * SIDE)]);
        items.extend((sides >= 9 && matches!(value, 6 | 9)).then(|| Item::stroke(bar, Stroke::round(colors.ink, 1.0))));
        (if value.is_multiple_of(2) { colors.paper } else { colors.special.lighter(0.4) }, items)
    };
    made(format!("die-{number}"), (1..=sides).map(face).collect())
}

/// A face for each piece, and white ones.
pub fn colored(tokens: &[Token], typography: &Typography<'_>) -> (bool, Cutout) {
    let face =
        |token: &Token| (token.color, token.badge(Disc { center: Point::ZERO, radius: 0.4 * SIDE }, typography.theme));
    let mut faces: Vec<Face> = tokens.iter().map(face).collect();
    faces.resize(if tokens.len() < 6 { 6 } else { tokens.len() + 2 }, (Color::WHITE, Vec::new()));
    made("color-die".to_owned(), faces)
}

fn made(id: String, faces: Vec<Face>) -> (bool, Cutout) {
    let is_net = faces.len() == 6;
    let (size, items) = if is_net { net(faces) } else { spinner(&faces) };
    (is_net, Cutout { id, size, items })
}

fn pips(value: u8) -> BezPath {
    let pairs = [(2, (1.0, -1.0)), (4, (1.0, 1.0)), (6, (1.0, 0.0))].into_iter().filter(|(from, _)| value >= *from);
    let places = pairs.flat_map(|(_, (x, y))| [(x, y), (-x, -y)]).chain((value % 2 == 1).then_some((0.0, 0.0)));
    let radius = SIDE * if value == 1 { 0.14 } else { 0.09 };
    places.flat_map(|place| circle(Point::ZERO + 0.25 * SIDE * Vec2::from(place), radius)).collect()
}

fn net(faces: Vec<Face>) -> (Size, Vec<Item>) {
    let at = |column: u8, row: u8| Point::new((f64::from(column) + TAB) * SIDE, f64::from(row) * SIDE);
    let mut items = Vec::new();
    for ((ground, content), (column, row)) in faces.into_iter().zip(FACES) {
        let rect = Rect::from_origin_size(at(column, row), (SIDE, SIDE));
        items.extend([
            Item::fill(rounded(rect, 0.0), ground),
            Item::moved(Affine::translate(rect.center().to_vec2()), content),
        ]);
    }
    let inner = [(1, 1, 2, 1), (1, 2, 2, 2), (1, 3, 2, 3), (1, 1, 1, 2), (2, 1, 2, 2)];
    let mut creases: BezPath =
        inner.into_iter().flat_map(|(x0, y0, x1, y1)| polyline([at(x0, y0), at(x1, y1)])).collect();
    let mut outline = Vec::new();
    for (&(column, row, has_tab), &(next_column, next_row, _)) in OUTLINE.iter().zip(OUTLINE.iter().cycle().skip(1)) {
        let (from, to) = (at(column, row), at(next_column, next_row));
        outline.push(from);
        if has_tab {
            let along = (to - from) * TAB;
            let tips = [from + along - along.turn_90(), to - along - along.turn_90()];
            outline.extend(tips);
            items.push(tab(Polygon(vec![from, tips[0], tips[1], to]).path()));
            creases.extend(polyline([from, to]));
        }
    }
    items.extend([fold(creases), cut(Polygon(outline).path())]);
    (Size::new((3.0 + 2.0 * TAB) * SIDE, (4.0 + TAB) * SIDE), items)
}

/// A regular polygon that spins on a pencil, and comes to rest on one edge.
fn spinner(faces: &[Face]) -> (Size, Vec<Item>) {
    let edges = faces.len() * FEWEST_EDGES.div_ceil(faces.len());
    let radius = if edges > 12 { 42.0 } else { 32.0 };
    let (center, half) = (Point::new(radius, radius), PI / edges as f64);
    let way = |edge: usize, turn: f64| direction(FRAC_PI_2 + TAU * edge as f64 / edges as f64 + turn);
    let apothem = radius * libm::cos(half);
    // The largest square that stands in a sector, against its edge.
    let side = (2.0 * apothem * libm::tan(half) / (1.0 + 2.0 * libm::tan(half))).min(13.0);
    let mut items = Vec::new();
    for (edge, (ground, content)) in faces.iter().cycle().take(edges).enumerate() {
        let sector = Polygon(vec![center, center + radius * way(edge, -half), center + radius * way(edge, half)]);
        items.push(Item::outlined(sector.path(), *ground, Stroke::round(Color::hex(0x999999), 0.15)));
        let place =
            frame_at(center + (apothem - 0.55 * side) * way(edge, 0.0), -way(edge, 0.0).turn_90() * side / SIDE);
        items.push(Item::moved(place, content.clone()));
    }
    let hole = circle(center, 2.2);
    items.extend([
        Item::fill(hole.clone(), Color::WHITE),
        cut(hole),
        cut(Polygon((0..edges).map(|edge| center + radius * way(edge, half)).collect()).path()),
    ]);
    (Size::new(2.0 * radius, 2.0 * radius), items)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opposite_faces_add_to_seven_and_each_seam_has_one_tab() {
        for (index, &(column, row)) in FACES.iter().enumerate() {
            let (other_column, other_row) = FACES[5 - index];
            assert!(matches!((column.abs_diff(other_column), row.abs_diff(other_row)), (2, 0) | (0, 2)));
            assert_eq!(
                pips(index as u8 + 1).iter().filter(|element| *element == kurbo::PathEl::ClosePath).count(),
                index + 1
            );
        }
        // A cube has twelve edges, and the net's folds are five of them.
        assert_eq!(OUTLINE.iter().filter(|corner| corner.2).count(), 12 - 5);
    }
}
