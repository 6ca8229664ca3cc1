//! Lays out and draws one sight: its picture, the frame of a photo, and its caption.

use std::rc::Rc;

use kurbo::{Point, Rect, Size, Vec2};

use super::Sight;
use crate::geometry::{POINT, rounded};
use crate::picture::Fit;
use crate::scene::{Group, Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::decor::{Portrait, Pose};
use crate::sheet::typography::SMALLEST_TEXT;
use crate::text::{Line, Paragraph};

/// A caption's size on the usual sheet.
const CAPTION_SIZE: f64 = 10.5 * POINT;
// These are in ems of the caption.
const NARROWEST_CAPTION: f64 = 8.0;
const CAPTION_PADDING: Vec2 = Vec2::new(0.55, 0.22);
const LEADING: f64 = 1.16;
const BASELINE: f64 = 0.88;
const CAPTION_GAP: f64 = 0.15;
const PLATE_LINE: f64 = 0.07;

/// A sight with its frame and its caption.
pub struct Figure<'a> {
    pub sight: &'a Sight,
    pub frame: Option<Portrait>,
    caption: Option<Rc<Paragraph>>,
    /// The caption's size.
    em: f64,
}

/// A figure at one size, with the middle of its picture's lower edge on the origin.
#[derive(Clone)]
pub struct Layout {
    pub picture: Rect,
    caption: Option<(Rect, Vec<Line>)>,
    pub boxes: Vec<Rect>,
}

impl<'a> Figure<'a> {
    pub fn new(sight: &'a Sight, scale: f64, typography: &Typography<'_>) -> Self {
        let is_framed = sight.picture.is_photo() || sight.picture.fit == Fit::Cover;
        Self {
            sight,
            frame: is_framed.then(|| Portrait::new(sight.picture.clone(), typography.theme)),
            caption: sight.caption.as_ref().map(|text| typography.plain(text.trim(), typography.body().italic())),
            em: (CAPTION_SIZE * scale).max(SMALLEST_TEXT),
        }
    }

    pub fn layout(&self, size: f64) -> Option<Layout> {
        let aspect = self.frame.as_ref().map_or(self.sight.picture.aspect(), Portrait::aspect);
        let (width, height) = (size * aspect.sqrt(), size / aspect.sqrt());
        let picture = Rect::new(-width / 2.0, -height, width / 2.0, 0.0);
        let mut boxes = match self.frame {
            Some(_) => vec![picture],
            None => Pose::upright(Point::ZERO, height).boxes(&self.sight.picture).collect(),
        };
        let mut caption = None;
        if let Some(paragraph) = &self.caption {
            let room =
                (width / self.em - 2.0 * CAPTION_PADDING.x).max(NARROWEST_CAPTION).max(paragraph.least_width() + 0.1);
            let lines = paragraph.balance(room)?;
            let text = Size::new(Line::widest(&lines), LEADING * lines.len() as f64);
            let plate = (text + (2.0 * CAPTION_PADDING).to_size()) * self.em;
            let plate = Rect::from_origin_size((-plate.width / 2.0, CAPTION_GAP * self.em), plate);
            boxes.push(plate);
            caption = Some((plate, lines));
        }
        Some(Layout { picture, caption, boxes })
    }

    pub fn draw(&self, layout: &Layout, foot: Point, typography: &Typography<'_>) -> Item {
        let (theme, place, em) = (typography.theme, layout.picture + foot.to_vec2(), self.em);
        let mut items = match &self.frame {
            Some(frame) => frame.draw(place, theme),
            None => vec![self.sight.picture.onto(place, false)],
        };
        if let (Some(paragraph), Some((plate, lines))) = (&self.caption, &layout.caption) {
            let plate = *plate + foot.to_vec2();
            let pen = Stroke::round(theme.colors.ink, PLATE_LINE * em);
            items.push(Item::outlined(rounded(plate, CAPTION_PADDING.x * em / 2.0), theme.colors.paper, pen));
            let origin = |line: usize| {
                let down = CAPTION_PADDING.y + BASELINE + LEADING * line as f64;
                Point::new(plate.center().x - lines[line].width * em / 2.0, plate.y0 + down * em)
            };
            items.extend(paragraph.draw(lines, em, origin).concat());
        }
        Item::Group(Group::of(items))
    }
}
