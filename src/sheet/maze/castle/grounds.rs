//! What lies round a castle, seen from above: the moat with its bridge, the road, and a lawn with trees.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Line, Point, Rect, Vec2};

use super::{CURTAIN, Castle, OUTLINE, stone};
use crate::geometry::{Polygon, circle, direction, frame_at, polyline, rounded};
use crate::random::Random;
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::theme::{BackdropStyle, Theme};

/// The width of the water beside the wall and beside a tower, and that of its bank.
const MOAT: f64 = 11.5;
const MOAT_AT_TOWER: f64 = 6.5;
const BANK: f64 = 1.6;
/// How far from the wall each line of ripples lies, as a share of the moat, and its dashes.
const RIPPLES: [(f64, [f64; 4]); 3] =
    [(0.32, [7.0, 9.0, 3.0, 14.0]), (0.56, [4.0, 13.0, 9.0, 7.0]), (0.8, [10.0, 12.0, 4.0, 17.0])];
/// The castle's shadow falls this far to the lower right.
const SHADOW: Vec2 = Vec2::new(1.6, 2.0);
const BRIDGE_WIDTH: f64 = 15.0;
const BRIDGE_PLANK: f64 = 2.1;
/// Trees and tufts stand on a loose grid of this spacing. One place in so many has a tree.
const PLANT_SPACING: f64 = 13.0;
const PLACES_PER_TREE: usize = 3;
const TREE_RADII: [f64; 4] = [7.0, 9.0, 11.0, 13.5];
/// The greatest share of the theme's backdrop colour in lawn and water, which makes it night under a dark sky.
const SKY_TINT: f64 = 0.3;

impl Castle<'_> {
    /// Draws what replaces the theme's backdrop in `area`. The bridge faces the panel, and no tree stands behind that.
    pub fn grounds(&self, area: Rect, panel: Rect) -> Vec<Item> {
        let (theme, inks, scale) = (self.theme, &self.theme.inks, self.scale);
        let sky = theme.colors.backdrop;
        let tinted = |color: Color| inks.area_color(color.mix(sky, SKY_TINT * (1.0 - sky.luminance()).powi(2)));
        let (road, bank, water) = (self.road(panel), stone(theme, 0.1), tinted(inks.named("water_shade")));
        let mut items = Vec::new();
        // A theme without a backdrop is meant to save ink.
        if theme.backdrop.style != BackdropStyle::None {
            items.push(Item::fill(rounded(area, 0.0), tinted(inks.named("green"))));
            let line = polyline([road.p0, road.p0 + (road.p1 - road.p0).normalize() * area.size().max_side()]);
            let width = 0.8 * BRIDGE_WIDTH * scale;
            items.push(Item::stroke(line.clone(), Stroke::sharp(theme.colors.ink, width + OUTLINE * scale)));
            items.push(Item::stroke(line, Stroke::sharp(bank, width)));
            items.extend(self.plants(area, panel, road));
        }
        let shores =
            [(BANK + OUTLINE / 2.0, theme.colors.ink), (BANK, bank), (OUTLINE / 2.0, theme.colors.ink), (0.0, water)];
        for (beyond, color) in shores {
            items.extend(self.surround(1.0, beyond).map(|outline| Item::fill(outline, color)));
        }
        let ripple = inks.mark_color(water.lighter(0.55));
        for (share, dashes) in RIPPLES {
            let pen = Stroke::round(ripple, OUTLINE * scale).dashed(&dashes.map(|length| length * scale));
            items.extend(self.surround(share, 0.0).map(|outline| Item::stroke(outline, pen.clone())));
        }
        if inks.has_colors() {
            let shadow = |outline| Item::fill(Affine::translate(SHADOW * scale) * outline, water.darker(0.28));
            items.extend(self.surround(0.0, 0.0).map(shadow));
        }
        items.push(self.bridge(road));
        items
    }

    /// Returns outlines round the wall and each tower, at a share of the moat's width and a length beyond that.
    fn surround(&self, share: f64, beyond: f64) -> impl Iterator<Item = BezPath> {
        let wall =
            rounded(self.court.inset((CURTAIN + share * MOAT + beyond) * self.scale), share * 2.0 * MOAT * self.scale);
        let towers = self
            .towers()
            .map(move |tower| circle(tower.center, tower.radius + (share * MOAT_AT_TOWER + beyond) * self.scale));
        std::iter::once(wall).chain(towers)
    }

    /// Returns the line from the wall across the moat, between two of the squares on the panel's side.
    fn road(&self, panel: Rect) -> Line {
        let (grid, wall) = (self.view.grid, self.court.inset(CURTAIN * self.scale));
        let (start, way) = if panel.x1 <= wall.x0 {
            (Point::new(wall.x0, self.court.y0 + (grid.rows / 2) as f64 * self.view.pitch), Vec2::new(-1.0, 0.0))
        } else {
            (Point::new(self.court.x0 + (grid.columns / 2) as f64 * self.view.pitch, wall.y0), Vec2::new(0.0, -1.0))
        };
        Line::new(start, start + (MOAT + 2.0 * BANK) * self.scale * way)
    }

    /// Draws a drawbridge of planks, with its two chains.
    fn bridge(&self, road: Line) -> Item {
        let (inks, ink) = (&self.theme.inks, self.theme.colors.ink);
        let (length, half) = (road.length() / self.scale, BRIDGE_WIDTH / 2.0);
        let pen = Stroke::round(ink, 0.7 * OUTLINE);
        let count = (length / BRIDGE_PLANK).round();
        let mut items = Vec::new();
        for index in 0..count as u32 {
            let (x, jut) = (f64::from(index) * length / count, 0.35 * f64::from(index % 3));
            let color = inks.area_color(inks.named("wood").lighter(0.1 * f64::from(index % 2)));
            items.push(Item::outlined(
                rounded(Rect::new(x, jut - half, x + length / count, half + jut - 0.7), 0.3),
                color,
                pen.clone(),
            ));
        }
        for side in [-1.0, 1.0] {
            let chain = polyline([(0.0, side * (half - 2.6)), (length - 1.2, side * (half - 1.4))]);
            items.push(Item::stroke(chain.clone(), Stroke::round(ink, 1.0).dashed(&[0.5, 1.0])));
            items.push(Item::stroke(chain, Stroke::round(inks.named("steel"), 0.45).dashed(&[0.5, 1.0])));
        }
        Item::moved(frame_at(road.p0, (road.p1 - road.p0) / length), items)
    }

    /// Scatters tufts of grass, and trees wherever they have room.
    fn plants(&self, area: Rect, panel: Rect, road: Line) -> Vec<Item> {
        let (scale, spacing) = (self.scale, PLANT_SPACING * self.scale);
        let moat = Polygon::rectangle(self.court.inset((CURTAIN + MOAT + 2.0 * BANK) * scale));
        let (along, panel) = ((road.p1 - road.p0).normalize(), Polygon::rectangle(panel));
        let (tree, tuft) = (tree(self.theme), tuft(self.theme));
        let (mut random, mut trees, mut tufts) = (Random::new(1), Vec::<(Point, f64)>::new(), Vec::new());
        for row in 0..(area.height() / spacing).ceil() as u32 {
            for column in 0..(area.width() / spacing).ceil() as u32 {
                let mut loosely = |place: u32| spacing * (f64::from(place) + random.below(100) as f64 / 100.0);
                let at = area.origin() + Vec2::new(loosely(column), loosely(row));
                let radius = TREE_RADII[random.below(TREE_RADII.len())] * scale;
                let from_road = along.cross(at - road.p0).abs() - BRIDGE_WIDTH * scale / 2.0;
                let room = (-moat.clearance(at)).min(from_road);
                let is_free = trees.iter().all(|&(other, reach)| other.distance(at) > 0.75 * (reach + radius));
                if random.below(PLACES_PER_TREE) == 0 && is_free && room > radius && panel.clearance(at) < 0.0 {
                    trees.push((at, radius));
                } else if room > spacing / 4.0 {
                    tufts.push(Item::Use(Arc::clone(&tuft), frame_at(at, Vec2::new(scale, 0.0))));
                }
            }
        }
        let trees = trees
            .into_iter()
            .map(|(at, radius)| Item::Use(Arc::clone(&tree), frame_at(at, Vec2::new(radius / 10.0, 0.0))));
        tufts.into_iter().chain(trees).collect()
    }
}

/// Draws a wavy round of leaves. Its lobes differ in size.
fn crown(center: Point, radius: f64, lobes: u32) -> BezPath {
    let at =
        |lobe: f64, reach: f64| center + reach * radius * direction(std::f64::consts::TAU * lobe / f64::from(lobes));
    let mut path = BezPath::new();
    path.move_to(at(0.0, 0.84));
    for lobe in 0..lobes {
        let (from, reach) = (f64::from(lobe), [1.1, 1.02, 1.14, 1.05, 0.99][lobe as usize % 5]);
        path.curve_to(at(from + 0.1, reach), at(from + 0.9, reach), at(from + 1.0, 0.84));
    }
    path.close_path();
    path
}

/// Draws a tree from above, with a radius of 10 and the light on its upper left.
fn tree(theme: &Theme) -> Arc<Symbol> {
    let (inks, ink) = (&theme.inks, theme.colors.ink);
    let leaves =
        |lighter: f64| inks.area_color(inks.named("green_shade").mix(inks.named("green").lighter(0.15), lighter));
    let inner_pen = Stroke::round(inks.mark_color(leaves(0.0).darker(0.15)), 0.18);
    let mut items = Vec::new();
    if inks.has_colors() {
        items.push(Item::fill(crown(Point::new(1.3, 1.6), 10.0, 11), ink).faded(0.25));
    }
    items.extend([
        Item::outlined(crown(Point::ZERO, 10.0, 11), leaves(0.0), Stroke::round(ink, 0.32)),
        Item::outlined(crown(Point::new(-1.0, -1.2), 7.2, 9), leaves(0.4), inner_pen.clone()),
        Item::outlined(crown(Point::new(-2.0, -2.4), 4.0, 6), leaves(0.85), inner_pen),
    ]);
    Symbol::new("treetop", Rect::new(-12.0, -12.0, 13.0, 13.0), items)
}

fn tuft(theme: &Theme) -> Arc<Symbol> {
    let blades = [(-0.6, -1.3, -1.3), (0.0, 0.1, -2.0), (0.6, 1.4, -1.4)];
    let path = blades.into_iter().flat_map(|(foot, x, y)| polyline([(foot, 0.0), (x, y)])).collect();
    let pen = Stroke::round(theme.inks.mark_color(theme.inks.named("green_shade").darker(0.15)), 0.25);
    Symbol::new("tuft", Rect::new(-2.0, -2.5, 2.0, 0.5), vec![Item::stroke(path, pen)])
}
