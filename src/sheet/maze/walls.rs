//! A maze's walls: long runs of them on the board, and single ones on cards.

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Line, Point, Rect, Vec2};

use super::{Plot, outward};
use crate::geometry::{Polygon, frame_at, polyline, rounded};
use crate::maze::Side;
use crate::scene::{Item, Stroke, Symbol};
use crate::sheet::decor;
use crate::theme::{Theme, WallStyle};

/// Thinner stone walls are drawn as plain strokes.
const THINNEST_MASONRY: f64 = 1.7;

/// The outer wall where the plot has it, and the walls inside if they are not on cards.
pub(super) fn standing(plot: &Plot<'_>, has_inner: bool, theme: &Theme) -> Vec<Item> {
    let (grid, half) = (plot.grid, plot.wall / 2.0);
    // The outer wall lies wholly outside the squares.
    let outset = |index: usize, count: usize| {
        if index == 0 {
            -half
        } else if index == count {
            half
        } else {
            0.0
        }
    };
    let corner = |column: usize, row: usize| {
        plot.corner(column, row) + Vec2::new(outset(column, grid.columns), outset(row, grid.rows))
    };
    let stands = |is_outer: bool, square: usize, side: Side| is_outer || (has_inner && !grid.is_open(square, side));
    let mut lines = Vec::new();
    for row in plot.rows.start..=plot.rows.end {
        let is_wall = |column| stands(row == 0 || row == grid.rows, row * grid.columns + column, Side::Up);
        lines.extend(
            runs(plot.columns.clone(), is_wall).map(|(from, to)| Line::new(corner(from, row), corner(to, row))),
        );
    }
    for column in plot.columns.start..=plot.columns.end {
        let is_wall = |row| stands(column == 0 || column == grid.columns, row * grid.columns + column, Side::Left);
        lines.extend(
            runs(plot.rows.clone(), is_wall).map(|(from, to)| Line::new(corner(column, from), corner(column, to))),
        );
    }
    draw(&lines, plot.pitch, plot.wall, theme)
}

/// Where each unbroken stretch of wall begins and ends.
fn runs(places: std::ops::Range<usize>, is_wall: impl Fn(usize) -> bool) -> impl Iterator<Item = (usize, usize)> {
    let mut rest = places;
    std::iter::from_fn(move || {
        let (end, from) = (rest.end, rest.find(|&place| is_wall(place))?);
        Some((from, rest.find(|&place| !is_wall(place)).unwrap_or(end)))
    })
}

/// Wholly inside the card, so that they go where it goes.
pub fn on_card(card: Rect, sides: &[Side], width: f64, theme: &Theme) -> Vec<Item> {
    let reach = (card.width() - width) / 2.0;
    let line = |&side: &Side| {
        let (middle, along) = (card.center() + outward(side) * reach, outward(side).turn_90() * reach);
        Line::new(middle - along, middle + along)
    };
    let lines: Vec<_> = sides.iter().map(line).collect();
    (!lines.is_empty())
        .then(|| Item::clipped(rounded(card, 0.0), draw(&lines, card.width(), width, theme)))
        .into_iter()
        .collect()
}

fn draw(lines: &[Line], pitch: f64, width: f64, theme: &Theme) -> Vec<Item> {
    let path: BezPath = lines.iter().flat_map(|line| polyline([line.p0, line.p1])).collect();
    let mut items = Vec::new();
    if width >= THINNEST_MASONRY && theme.inks.one_ink.is_none() && theme.maze_wall.style != WallStyle::Line {
        let shadow = Affine::translate((0.2 * width, 0.26 * width)) * &path;
        items.push(Item::stroke(shadow, Stroke::round(theme.colors.ink, width)).faded(0.2));
    }
    if theme.maze_wall.style == WallStyle::Stone && width >= THINNEST_MASONRY {
        items.extend(masonry(lines, pitch, width, theme));
    } else {
        items.extend(decor::walls(&path, theme.maze_wall.style, width, theme));
    }
    items
}

/// Two courses of stones between piers, a square's length at a time.
fn masonry(lines: &[Line], pitch: f64, width: f64, theme: &Theme) -> Vec<Item> {
    let (stone, ink) = (theme.colors.stone, theme.colors.ink);
    let length = 10.0 * pitch / width;
    let count = (length / 13.0).round().max(2.0) as usize;
    let tones = [stone, stone.lighter(0.3), stone.darker(0.1), stone.lighter(0.14), stone.darker(0.03)];
    let block = |(course, index): (usize, usize)| {
        let edge = |index: usize| ((index as f64 - 0.5 * course as f64) * length / count as f64).clamp(0.0, length);
        let y = 4.6 * (course as f64 - 1.0);
        let tone = if theme.inks.one_ink.is_some() {
            stone
        } else {
            tones[(2 * index + 3 * course + index / 3) % tones.len()]
        };
        Item::outlined(
            rounded(Rect::new(edge(index), y, edge(index + 1), y + 4.6), 0.9),
            tone,
            Stroke::round(stone.mix(ink, 0.7), 0.45),
        )
    };
    let mut stones = vec![Item::stroke(polyline([(0.0, 0.0), (length, 0.0)]), Stroke::sharp(ink, 10.0))];
    stones.extend((0..2).flat_map(|course| (0..count + course).map(move |index| (course, index))).map(block));
    let stretch = Symbol::new("masonry", Rect::new(-1.0, -6.0, length + 1.0, 6.0), stones);
    let (mut items, mut piers) = (Vec::new(), BTreeSet::new());
    for line in lines {
        let parts = (line.length() / pitch).round().max(1.0);
        let (along, squeeze) = ((line.p1 - line.p0).normalize() * width / 10.0, line.length() / parts / pitch);
        for part in 0..=parts as u32 {
            let at = line.p0.lerp(line.p1, f64::from(part) / parts);
            items
                .extend((f64::from(part) < parts).then(|| {
                    Item::Use(stretch.clone(), frame_at(at, along) * Affine::scale_non_uniform(squeeze, 1.0))
                }));
        }
        piers.extend([line.p0, line.p1].map(|end| [end.x, end.y].map(|length| (length * 100.0).round() as i64)));
    }
    let pier = pier(theme);
    let place =
        |[x, y]: [i64; 2]| frame_at(Point::new(x as f64 / 100.0, y as f64 / 100.0), Vec2::new(width / 10.0, 0.0));
    items.extend(piers.into_iter().map(|at| Item::Use(Arc::clone(&pier), place(at))));
    items
}

/// With a cap that comes to a point, lit from the top left.
fn pier(theme: &Theme) -> Arc<Symbol> {
    let (stone, bounds) = (theme.colors.stone, Rect::new(-4.7, -4.7, 4.7, 4.7));
    let shaded = if theme.inks.one_ink.is_some() {
        [stone, theme.colors.ink, theme.colors.ink, stone]
    } else {
        [stone.lighter(0.55), stone.darker(0.08), stone.darker(0.3), stone.lighter(0.25)]
    };
    let mut items: Vec<_> = Polygon::rectangle(bounds)
        .edges()
        .zip(shaded)
        .map(|(edge, tone)| Item::fill(Polygon(vec![edge.p0, edge.p1, Point::ZERO]).path(), tone))
        .collect();
    items.push(Item::stroke(rounded(bounds, 0.0), Stroke::round(theme.colors.ink, 0.7)));
    Symbol::new("pier", bounds.inset(1.0), items)
}
