//! A motto, on a scroll under its shield.

use std::rc::Rc;

use kurbo::{Affine, Point, Rect};

use crate::diagnostic::{Code, Findings, Span};
use crate::game::Text;
use crate::geometry::{POINT, Polygon, rounded};
use crate::picture::Picture;
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::typography::SMALLEST_TEXT;
use crate::text::{Line, Paragraph};
use crate::theme::Theme;

// These are in ems of the motto.
/// A longer motto takes several lines.
const LONGEST_LINE: f64 = 9.5;
const LEADING: f64 = 1.08;
/// How far the first baseline lies below the top of the text.
const BASELINE: f64 = 0.8;
/// The space round the text on the scroll's front.
const SIDE_PADDING: f64 = 0.5;
const TOP_PADDING: f64 = 0.2;
const SHORTEST_FRONT: f64 = 4.5;
/// Each tail lies this much higher than the front. It sticks out so far, begins so far behind it, and has a notch.
const TAIL_RISE: f64 = 0.5;
const TAIL_LENGTH: f64 = 1.0;
const TAIL_TUCK: f64 = 0.7;
const TAIL_NOTCH: f64 = 0.45;
const LINE_WIDTH: f64 = 0.07;
/// The shield's least height, and how far its point reaches behind the scroll.
const SHIELD_HEIGHT: f64 = 7.0;
const SHIELD_OVERLAP: f64 = 0.25;
/// Over a long scroll, the shield is this share of the front's width high.
const SHIELD_TO_FRONT: f64 = 0.85;

/// A motto that has been broken into lines.
pub struct Motto {
    paragraph: Rc<Paragraph>,
    lines: Vec<Line>,
    span: Span,
    /// The front of the scroll, in ems from the middle of its top edge.
    front: Rect,
}

impl Motto {
    pub fn new(text: &Text, typography: &Typography<'_>) -> Self {
        let paragraph = typography.plain(text.trim(), typography.body().italic());
        let lines = paragraph.balance(LONGEST_LINE.max(paragraph.least_width())).unwrap_or(paragraph.unwrapped());
        let widest = Line::widest(&lines);
        let width = (widest + 2.0 * SIDE_PADDING).max(SHORTEST_FRONT);
        let front = Rect::new(-width / 2.0, 0.0, width / 2.0, LEADING * lines.len() as f64 + 2.0 * TOP_PADDING);
        Self { paragraph, lines, span: text.span.clone(), front }
    }

    fn shield_height(&self) -> f64 {
        SHIELD_HEIGHT.max(SHIELD_TO_FRONT * self.front.width())
    }

    /// Measures the shield and the scroll together, in ems.
    fn height(&self) -> f64 {
        self.shield_height() - SHIELD_OVERLAP + self.front.height() + LINE_WIDTH
    }

    /// Gives the width of the shield and the scroll together, as a multiple of their height.
    pub fn aspect_with(&self, shield: &Picture) -> f64 {
        let scroll = self.front.width() + 2.0 * (TAIL_LENGTH + LINE_WIDTH);
        scroll.max(shield.aspect() * self.shield_height()) / self.height()
    }

    /// Reports whether the motto can be read when shield and scroll together are this high.
    pub fn is_legible(&self, height: f64) -> bool {
        height / self.height() >= SMALLEST_TEXT
    }

    /// Draws the shield over the scroll, and reports a motto that is too small to read.
    pub fn draw_with(&self, shield: &Picture, place: Rect, theme: &Theme, findings: &mut Findings) -> Vec<Item> {
        let size = place.height() / self.height();
        if !self.is_legible(place.height()) {
            let points = (10.0 * size / POINT).floor() / 10.0;
            findings.add(
                Code::TextOverflow,
                &self.span,
                format!("there is room for this motto at {points} pt, and it needs 8 pt to be read"),
                "shorten it, put less beside the title, or use a larger paper",
            );
        }
        let shield_place = Rect { y1: place.y0 + self.shield_height() * size, ..place };
        let top = Point::new(place.center().x, shield_place.y1 - SHIELD_OVERLAP * size);
        let origin = |line: usize| {
            let down = TOP_PADDING + BASELINE + LEADING * line as f64;
            Point::new(top.x - self.lines[line].width * size / 2.0, top.y + down * size)
        };
        let mut scroll = vec![Item::moved(Affine::translate(top.to_vec2()) * Affine::scale(size), self.scroll(theme))];
        scroll.extend(self.paragraph.draw(&self.lines, size, origin).concat());
        vec![shield.placed(shield_place, false), Item::named("motto", None, scroll)]
    }

    /// Draws the scroll in ems: two forked tails, the folds that join them to the front, and the front.
    fn scroll(&self, theme: &Theme) -> Vec<Item> {
        let (colors, Rect { x1, y1, .. }) = (&theme.colors, self.front);
        let pen = Stroke::round(colors.ink, LINE_WIDTH);
        let path = |corners: &[(f64, f64)]| Polygon::through(corners.iter().copied()).path();
        let (inner, outer, top, bottom) = (x1 - TAIL_TUCK, x1 + TAIL_LENGTH, -TAIL_RISE, y1 - TAIL_RISE);
        let notch = (outer - TAIL_NOTCH, top.midpoint(bottom));
        let tail = path(&[(inner, top), (outer, top), notch, (outer, bottom), (inner, bottom)]);
        let right = vec![
            Item::outlined(tail, theme.inks.area_color(colors.trim), pen.clone()),
            Item::outlined(path(&[(inner, top), (x1, 0.0), (inner, 0.0)]), colors.ink, pen.clone()),
        ];
        let left = Item::moved(Affine::FLIP_X, right.clone());
        [right, vec![left, Item::outlined(rounded(self.front, 0.0), colors.paper, pen)]].concat()
    }
}
