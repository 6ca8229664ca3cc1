//! A title's illuminated initial: a gold letter on a patterned panel, from which a vine grows over the other letters.
//!
//! Lengths are in ems of the title.

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use crate::geometry::{circle, direction, fitted, frame_at, mapping, rounded};
use crate::picture::inks::hatching;
use crate::scene::{Color, Font, Item, Run, Stroke};
use crate::sheet::decor::gold;
use crate::sheet::decor::shapes::{ivy_leaf, rosette, wave};
use crate::text::INITIAL_ADVANCE;
use crate::theme::Colors;

/// How much higher than other lines the one with the initial is.
pub const RISE: f64 = 0.46;
/// The side of the panel, and how far it reaches below the baseline.
const SIDE: f64 = 1.4;
const DROP: f64 = 0.17;
/// The width of the panel's gold border, and the margin round the letter.
const BORDER: f64 = 0.085;
const LETTER_MARGIN: f64 = 0.2;
/// The width of outlines, and of the lines of the pattern.
const LINE: f64 = 0.013;
const PATTERN_PITCH: f64 = 0.135;
/// How far to the lower right the letter's shadow falls.
const SHADOW: f64 = 0.025;
/// The letter's gold needs this much contrast with the panel.
const LEAST_CONTRAST: f64 = 3.0;

/// How far above the baseline the vine runs, and the length and the height of each of its bends.
const VINE_HEIGHT: f64 = 1.06;
const BEND: f64 = 0.52;
const BEND_HEIGHT: f64 = 0.065;
const MOST_BENDS: usize = 7;
const LEAF: f64 = 0.25;

/// Tells whether a letter can stand apart from its word. In Arabic and in the scripts of India, it cannot.
pub fn stands_alone(letter: char) -> bool {
    let is_unjoined = matches!(letter, '\u{5d0}'..='\u{5ea}' | '\u{3041}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}');
    letter.is_alphabetic() && (letter.is_uppercase() || letter.is_lowercase() || is_unjoined)
}

/// Gives the outlines of a run's glyphs, in their places.
pub fn outline(run: &Run) -> BezPath {
    let place = |at: Point| frame_at(at, Vec2::new(run.size / Font::EM, 0.0));
    run.glyphs.iter().flat_map(|glyph| place(glyph.at) * run.font.outline(glyph.id)).collect()
}

/// Enlarges the one glyph of `run` into the room that was kept for it, and draws what lies under and over it.
/// The line's middle is at `middle_x`.
pub fn illuminate(run: &mut Run, middle_x: f64, colors: &Colors) -> Option<[Vec<Item>; 2]> {
    let (em, ink) = (run.size, outline(run).bounding_box());
    let [glyph] = &mut run.glyphs[..] else { return None };
    if ink.is_zero_area() {
        return None;
    }
    let foot = glyph.at + Vec2::new(INITIAL_ADVANCE / 2.0 * em, 0.0);
    let panel = Rect::from_center_size(foot + Vec2::new(0.0, DROP - SIDE / 2.0) * em, (SIDE * em, SIDE * em));
    let place = fitted(ink, panel.inset(-LETTER_MARGIN * em));
    glyph.at = mapping(ink, place) * glyph.at;
    run.size *= place.height() / ink.height();
    run.color = if colors.is_black_ink { colors.ink } else { colors.trim };
    run.thickening = 0.0;

    // The vine grows toward the far end of the line, whichever way the script runs.
    let way = if foot.x <= middle_x { 1.0 } else { -1.0 };
    let root = Affine::new([way * em, 0.0, 0.0, em, foot.x + way * SIDE / 2.0 * em, foot.y - VINE_HEIGHT * em]);
    let reach = 2.0 * (middle_x - foot.x).abs() / em - LEAF;
    let mut under = vec![Item::moved(root, vine(((reach / BEND) as usize).min(MOST_BENDS), colors))];
    under.extend(ground(panel, em, colors));
    if colors.is_black_ink {
        under.push(Item::stroke(outline(run), Stroke::round(colors.paper, BORDER * em)));
        return Some([under, Vec::new()]);
    }
    let (letter, edge) = (outline(run), Stroke::round(colors.ink, 3.0 * LINE * em));
    under.push(Item::outlined(Affine::translate((SHADOW * em, SHADOW * em)) * &letter, colors.ink, edge.clone()));
    under.push(Item::stroke(letter.clone(), edge));
    Some([under, vec![Item::fill(letter, gold::leaf(colors.trim, panel, 1.0))]])
}

/// Draws the panel: a lattice with a dot in each mesh, in a gold border with a flower at each corner.
fn ground(panel: Rect, em: f64, colors: &Colors) -> Vec<Item> {
    let (field, pen) = (panel.inset(-BORDER * em), Stroke::sharp(colors.ink, LINE * em));
    let dark = [colors.backdrop, colors.accent].into_iter().find(|dark| dark.contrast(colors.trim) >= LEAST_CONTRAST);
    let (color, lines) = match dark.unwrap_or(colors.ink) {
        _ if colors.is_black_ink => (colors.paper, colors.ink),
        dark => (dark.mix(colors.horizon, 0.3), dark.mix(colors.horizon, 0.85).lighter(0.12)),
    };
    let border = if colors.is_black_ink { colors.paper.into() } else { gold::leaf(colors.trim, panel, 1.0) };
    let lattice = [1.0, -1.0].into_iter().flat_map(|down| hatching(field, Vec2::new(1.0, down), PATTERN_PITCH * em));
    let mut items = vec![
        Item::outlined(rounded(panel, 0.0), border, pen.clone()),
        gold::dots(rounded(panel.inset(-BORDER / 2.0 * em), 0.0), colors.accent, 0.3 * BORDER * em, BORDER * em),
        Item::fill(rounded(field, 0.0), color),
        Item::clipped(rounded(field, 0.0), vec![Item::stroke(lattice.collect(), Stroke::sharp(lines, LINE * em))]),
        Item::stroke(rounded(field, 0.0), pen.clone()),
    ];
    let Rect { x0, y0, x1, y1 } = panel.inset(-0.7 * BORDER * em);
    for corner in [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(Point::from) {
        let petals = frame_at(corner, Vec2::new(em, em)) * rosette(BORDER, 4);
        items.push(Item::outlined(petals, colors.accent, pen.clone()));
        items.push(Item::fill(circle(corner, 0.35 * BORDER * em), paint(colors.trim, colors)));
    }
    items
}

/// Draws a stem along the x axis, with a leaf and a tendril in each bend.
fn vine(bends: usize, colors: &Colors) -> Vec<Item> {
    if bends == 0 {
        return Vec::new();
    }
    let pen = Stroke::round(colors.ink, 0.7 * LINE);
    let leaf = |at: Point, angle: f64, color: Color| {
        Item::outlined(frame_at(at, LEAF * direction(angle)) * ivy_leaf(), paint(color, colors), pen.clone())
    };
    let (mut stems, mut leaves) = (wave(Point::ZERO, BEND, BEND_HEIGHT, bends), Vec::new());
    for bend in 0..bends {
        let side = if bend % 2 == 0 { 1.0 } else { -1.0 };
        // Here x is in bends, and y points into the hollow of this one.
        let at = |x: f64, y: f64| Point::new((bend as f64 + x) * BEND, side * y);
        stems.move_to(at(0.05, -0.01));
        stems.quad_to(at(0.22, -0.02), at(0.36, 0.04));
        stems.move_to(at(0.55, -BEND_HEIGHT));
        stems.curve_to(at(0.95, -0.05), at(1.1, -0.19), at(0.9, -0.16));
        leaves.push(leaf(at(0.28, 0.03), 0.3 * side, [colors.accent, colors.horizon, colors.trim][bend % 3]));
        leaves.push(Item::outlined(circle(at(0.88, -0.145), 0.03), paint(colors.trim, colors), pen.clone()));
    }
    leaves.push(leaf(Point::new(bends as f64 * BEND - 0.04, 0.0), 0.0, colors.foliage));
    leaves.insert(0, Item::stroke(stems, Stroke::round(colors.foliage, 1.5 * LINE)));
    leaves
}

fn paint(color: Color, colors: &Colors) -> Color {
    if colors.is_black_ink { colors.paper } else { color }
}
