//! The pattern on the backs of a deck.
//!
//! A whole number of tiles fits each way on a card, so the pattern runs on from one card to the next. A back that is
//! printed a little aside then shows only more of the same.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};

use super::{DeckStyle, stock};
use crate::geometry::{Curve, circle, frame_at, polyline};
use crate::picture::{Fit, Picture};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::decor::{rosette, star};
use crate::theme::{Theme, TitleStyle};

/// A tile is drawn in this square. What it shows may reach a little into its neighbours.
const TILE: Rect = Rect::new(0.0, 0.0, 10.0, 10.0);
const CORNER: Point = Point::ZERO;
const MIDDLE: Point = Point::new(5.0, 5.0);
/// The side of a tile on a mini card in millimetres: for each style, and for a theme's own picture.
const LATTICE_SIDE: f64 = 8.8;
const SCALES_SIDE: f64 = 6.3;
const CONFETTI_SIDE: f64 = 14.7;
const DOTS_SIDE: f64 = 4.0;
const PICTURE_SIDE: f64 = 22.0;
/// A tile that is stretched by this share still looks square.
const UNSEEN_STRETCH: f64 = 0.04;
/// The side of a strewn picture, in the coordinates of [`TILE`].
const STREWN_SIDE: f64 = 4.4;
/// The share of white in the ground of a plain back, which saves ink.
const PLAIN_LIGHTENING: f64 = 0.86;
/// A ground is pale if its luminance is above this.
const PALE: f64 = 0.62;

/// The ground of a deck's backs.
pub struct Pattern {
    pub ground: Color,
    /// The tiles of one card.
    pub tiles: Arc<Symbol>,
}

impl Pattern {
    /// Paints the pattern of the theme's style, or repeats the theme's own picture.
    pub fn new(look: &DeckStyle<'_>, theme: &Theme) -> Self {
        let own = look.tile.as_ref();
        let (style, colors) = (stock::style(theme), &theme.colors);
        let is_plain = style == TitleStyle::Plain && own.is_none();
        let ground = if is_plain { look.color.lighter(PLAIN_LIGHTENING) } else { look.color };
        // Bright marks would be lost on a pale ground.
        let mark = |bright: Color| if ground.luminance() > PALE { colors.ink } else { bright };
        let (side, tile) = match (own, style) {
            (Some(picture), _) => (PICTURE_SIDE, vec![picture_tile(picture, PICTURE_SIDE * stock::scale(look.size))]),
            (None, TitleStyle::Initials) => (LATTICE_SIDE, lattice(ground, mark(colors.trim))),
            (None, TitleStyle::Engraved) => (SCALES_SIDE, scales(mark(colors.paper))),
            (None, TitleStyle::Playful) => (CONFETTI_SIDE, confetti(ground, mark(colors.paper))),
            (None, TitleStyle::Plain) => (DOTS_SIDE, dots(look.line_color(theme))),
        };
        let tile = Symbol::new("tile", TILE.inset(TILE.width()), tile);
        Self { ground, tiles: repeated(&tile, side * stock::scale(look.size), look.size) }
    }
}

/// Covers a card with tiles that are about `side` wide.
fn repeated(tile: &Arc<Symbol>, side: f64, card: Size) -> Arc<Symbol> {
    // Of the counts that are near enough, those are taken that stretch the tiles least.
    let usual = (card.width / side).round();
    let counts = [usual, usual + 1.0, usual - 1.0].map(|columns| {
        let columns = columns.max(1.0);
        (columns, (columns * card.height / card.width).round().max(1.0))
    });
    let distortion =
        |&(columns, rows): &(f64, f64)| (card.height / rows * columns / card.width - 1.0).abs().max(UNSEEN_STRETCH);
    let (columns, rows) =
        counts.into_iter().min_by(|a, b| distortion(a).total_cmp(&distortion(b))).unwrap_or(counts[0]);
    let step = Vec2::new(card.width / columns, card.height / rows);
    let stretch = Affine::scale_non_uniform(step.x / TILE.width(), step.y / TILE.height());
    let mut items = Vec::new();
    for row in (0..rows as u32).map(f64::from) {
        for column in (0..columns as u32).map(f64::from) {
            items.push(Item::Use(tile.clone(), stretch.then_translate(Vec2::new(column * step.x, row * step.y))));
        }
    }
    Symbol::new("card-pattern", card.to_rect().inset(side), items)
}

/// Draws a picture edge to edge, or strews it twice. It is placed at its printed size, which a photo must know.
fn picture_tile(picture: &Picture, side: f64) -> Item {
    let enlarge = Affine::scale(side / TILE.width());
    let items = match picture.fit {
        // It overlaps its neighbours by a hair, so that no seam shows.
        Fit::Cover => vec![picture.filling(enlarge.transform_rect_bbox(TILE.inset(0.02)), false)],
        Fit::Contain => [CORNER, MIDDLE]
            .map(|at| Rect::from_center_size(at, (STREWN_SIDE, STREWN_SIDE)))
            .map(|place| picture.placed(enlarge.transform_rect_bbox(place), false))
            .to_vec(),
    };
    Item::moved(enlarge.inverse(), items)
}

/// Draws a gold lattice with a flower in one lozenge and a star in the next, as behind a miniature.
fn lattice(ground: Color, gold: Color) -> Vec<Item> {
    let lozenge = polyline([(5.0, 0.0), (10.0, 5.0), (5.0, 10.0), (0.0, 5.0), (5.0, 0.0)]);
    let pearls: BezPath = [(5.0, 0.0), (0.0, 5.0)].into_iter().flat_map(|at| circle(at.into(), 0.62)).collect();
    let shade = if ground == Color::WHITE { ground } else { ground.lighter(0.1) };
    vec![
        Item::outlined(lozenge, shade, Stroke::round(gold, 0.26)),
        Item::fill(frame_at(MIDDLE, Vec2::new(1.0, 0.0)) * rosette(2.3, 4), gold),
        Item::fill(circle(MIDDLE, 0.55), shade),
        Item::fill(star(CORNER, 1.9, 4, 0.3), gold),
        Item::fill(pearls, gold),
    ]
}

/// Draws overlapping scales, each with two finer arcs inside it.
fn scales(ink: Color) -> Vec<Item> {
    let arcs = |radius: f64, from: f64| -> BezPath {
        let arc = |center: Point| {
            let mut path = BezPath::new();
            Curve::Arc { center, radius, from, sweep: std::f64::consts::PI - 2.0 * from }.draw(0.0, 1.0, &mut path);
            path
        };
        [CORNER, MIDDLE].into_iter().flat_map(arc).collect()
    };
    let mut fine = arcs(3.8, 0.39);
    fine.extend(arcs(2.6, 0.26));
    vec![Item::stroke(arcs(5.0, 0.0), Stroke::round(ink, 0.5)), Item::stroke(fine, Stroke::round(ink, 0.22))]
}

/// Draws stars and dots.
fn confetti(ground: Color, bright: Color) -> Vec<Item> {
    let is_line_art = ground == Color::WHITE;
    let pale = if is_line_art { ground } else { ground.mix(bright, 0.3) };
    let pen = |color: Color| Stroke::round(if is_line_art { bright } else { color }, 0.2);
    let small: BezPath = [(5.0, 0.0), (0.0, 5.0)].into_iter().flat_map(|at| circle(at.into(), 0.45)).collect();
    let stars = if is_line_art { ground } else { ground.mix(bright, 0.85) };
    vec![
        Item::outlined(circle(CORNER, 1.9), pale, pen(pale)),
        Item::outlined(star(MIDDLE, 1.9, 5, 0.52), stars, pen(stars)),
        Item::fill(small, bright),
    ]
}

fn dots(color: Color) -> Vec<Item> {
    vec![Item::fill([CORNER, MIDDLE].into_iter().flat_map(|at| circle(at, 0.75)).collect(), color)]
}
