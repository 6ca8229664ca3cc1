//! The top of each page of pieces: the title, and the key to the marks. Lengths are in millimetres.

use kurbo::{Point, Rect};

use super::cutout::{cut, fold, glue};
use crate::geometry::{POINT, polyline, rounded};
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::decor::heading_style;
use crate::text::Align;

const TITLE_SIZE: f64 = 15.0 * POINT;
/// How far below the top of the header the text's baseline lies, and the rule under it.
/// A version's tab has room above the key.
const BASELINE: f64 = 7.4;
const RULE_Y: f64 = 10.0;
const RULE_WIDTH: f64 = 0.4;

/// The size of the key's words, in points.
const KEY_POINTS: f64 = 9.0;
/// The length of a sample of a mark, and the gaps between it and its own word, and the word before.
const SAMPLE_LENGTH: f64 = 9.0;
const SAMPLE_GAP: f64 = 1.5;
const ENTRY_GAP: f64 = 4.0;
/// How far a sample line lies above the baseline, and how far the sample of glue reaches above and below it.
const SAMPLE_RISE: f64 = 1.0;
const GLUE_ASCENT: f64 = 2.8;
const GLUE_DESCENT: f64 = 0.8;

pub fn draw(game_title: &str, inside: Rect, typography: &Typography<'_>) -> [Item; 2] {
    let baseline = inside.y0 + BASELINE;
    let (key, key_left) = key(Point::new(inside.x1, baseline), typography);

    let text = typography.language.label("pieces_title", &[("title", game_title.trim())]);
    let (style, anchor) = (heading_style(typography.theme), Point::new(inside.x0, baseline));
    let mut title = typography.line(&text, style, anchor, key_left - inside.x0, TITLE_SIZE, Align::Start);
    let rule = polyline([(inside.x0, inside.y0 + RULE_Y), (inside.x1, inside.y0 + RULE_Y)]);
    title.push(Item::stroke(rule, Stroke::sharp(typography.theme.colors.trim, RULE_WIDTH)));
    [Item::named("title", None, title), Item::named("key", None, key)]
}

/// Draws the key from right to left, starting at `end`. Returns its items, and the x up to which the title may run.
fn key(end: Point, typography: &Typography<'_>) -> (Vec<Item>, f64) {
    let Point { mut x, y: baseline } = end;
    let mut items = Vec::new();
    for word in ["glue", "fold", "cut"] {
        let text = typography.plain(&typography.language.label(word, &[]), typography.body());
        items.extend(text.at(Point::new(x, baseline), KEY_POINTS * POINT, Align::End));
        x -= text.width() * KEY_POINTS * POINT + SAMPLE_GAP;
        let line = polyline([(x - SAMPLE_LENGTH, baseline - SAMPLE_RISE), (x, baseline - SAMPLE_RISE)]);
        let area = Rect::new(x - SAMPLE_LENGTH, baseline - GLUE_ASCENT, x, baseline + GLUE_DESCENT);
        items.push(match word {
            "glue" => glue(rounded(area, 0.0)),
            "fold" => fold(line),
            _ => cut(line),
        });
        x -= SAMPLE_LENGTH + ENTRY_GAP;
    }
    (items, x)
}
