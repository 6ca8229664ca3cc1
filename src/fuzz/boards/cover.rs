//! Finds what is covered on a page. It paints each thing in a colour of its own, and counts the pixels that keep it.

use std::ops::Range;

use kurbo::{Affine, BezPath, Cap, PathEl, Rect, Shape as _};
use resvg::tiny_skia::{self, FillRule, LineCap, LineJoin, Mask, Pixmap, Transform};

use crate::scene::{Font, Group, Item, Page, Shape, Text};

const PIXELS_PER_MILLIMETER: f64 = 3.0;
/// What is fainter than this hides nothing.
const FAINT: f64 = 0.5;
/// The share of a text or a picture that may be lost to rounding, where it touches its neighbour.
const GRAZE: f64 = 0.03;
/// A link's end is still plain with this share of it hidden.
const END_GRAZE: f64 = 0.25;

/// A text, a picture or a link's end, as it was when it had just been painted.
struct Thing {
    name: String,
    may_lose: f64,
    pixels: Vec<usize>,
}

/// A thing of which too much is hidden.
#[derive(Debug)]
pub struct Covered {
    /// The id of the group that it is, or is in.
    pub name: String,
    pub percent: usize,
    /// The id of the group that hides the middle one of its lost pixels.
    pub by: String,
}

/// What an item takes from the groups round it.
#[derive(Clone, Copy)]
struct Context<'a> {
    transform: Affine,
    clip: Option<&'a Mask>,
    opacity: f64,
    id: &'a str,
    is_in_thing: bool,
}

struct Painter {
    pixmap: Pixmap,
    /// For each colour, the id of the group that it was used in. The last is the colour in use.
    ids: Vec<String>,
    /// The pixels that the current thing may have reached.
    reached: Option<Rect>,
    things: Vec<(usize, Thing)>,
}

/// Lists the things that are covered, and counts all that were looked at.
pub fn covered(page: &Page) -> (Vec<Covered>, usize) {
    let size = page.size * PIXELS_PER_MILLIMETER;
    let pixmap = Pixmap::new(size.width as u32, size.height as u32).unwrap();
    let mut painter = Painter { pixmap, ids: vec![String::new()], reached: None, things: Vec::new() };
    let transform = Affine::scale(PIXELS_PER_MILLIMETER);
    painter.items(&page.items, Context { transform, clip: None, opacity: 1.0, id: "page", is_in_thing: false });
    let (mut covered, data) = (Vec::new(), painter.pixmap.data());
    for (color, thing) in &painter.things {
        let lost: Vec<_> = thing.pixels.iter().map(|&at| color_at(data, at)).filter(|now| now != color).collect();
        if lost.len() as f64 > thing.may_lose * thing.pixels.len() as f64 {
            let (percent, by) = (100 * lost.len() / thing.pixels.len(), painter.ids[lost[lost.len() / 2]].clone());
            covered.push(Covered { name: thing.name.clone(), percent, by });
        }
    }
    (covered, painter.things.iter().filter(|(_, thing)| !thing.pixels.is_empty()).count())
}

fn color_at(data: &[u8], pixel: usize) -> usize {
    data[4 * pixel] as usize | (data[4 * pixel + 1] as usize) << 8
}

fn skia_path(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = tiny_skia::PathBuilder::new();
    for element in path.elements() {
        match *element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

fn skia_transform(transform: Affine) -> Transform {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|value| value as f32);
    Transform::from_row(a, b, c, d, e, f)
}

fn fill_rule(is_even_odd: bool) -> FillRule {
    if is_even_odd { FillRule::EvenOdd } else { FillRule::Winding }
}

impl Painter {
    fn items(&mut self, items: &[Item], context: Context<'_>) {
        for item in items {
            match item {
                Item::Group(group) => self.group(group, context),
                Item::Shape(shape) => self.shape(shape, context),
                Item::Text(text) => self.thing(context, GRAZE, false, |painter, context| painter.text(text, context)),
                Item::Use(symbol, place) => self.thing_or_ornament(context, |painter, context| {
                    painter.items(&symbol.items, Context { transform: context.transform * *place, ..context });
                }),
                Item::Image(_, place) => {
                    let square = Rect::new(0.0, 0.0, 1.0, 1.0).to_path(0.1);
                    self.fill(&square, false, Context { transform: context.transform * *place, ..context });
                }
            }
        }
    }

    /// Paints a symbol. Among words it is an emoji, which must stay as clear as they do.
    fn thing_or_ornament(&mut self, context: Context<'_>, paint: impl FnOnce(&mut Self, Context<'_>)) {
        if ["-text", "-name", "-caption"].iter().any(|part| context.id.ends_with(part)) {
            self.thing(context, GRAZE, false, paint);
        } else {
            paint(self, context);
        }
    }

    fn group(&mut self, group: &Group, outer: Context<'_>) {
        let (id, transform) = (group.id.as_deref().unwrap_or(outer.id), outer.transform * group.transform);
        // The backdrop lies under everything, and takes long to paint. The gilding is the initial itself, in gold.
        if id == "backdrop" || id == "gilding" {
            return;
        }
        let mask = group.clip.as_ref().and_then(|(outline, is_even_odd)| {
            let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
            mask.fill_path(&skia_path(outline)?, fill_rule(*is_even_odd), false, skia_transform(transform));
            if let Some(outer) = outer.clip {
                let (inner, outer) = (mask.data_mut(), outer.data());
                for row in self.rows(transform.transform_rect_bbox(outline.control_box())) {
                    for pixel in row {
                        inner[pixel] &= outer[pixel];
                    }
                }
            }
            Some(mask)
        });
        let (clip, opacity) = (mask.as_ref().or(outer.clip), outer.opacity * group.opacity);
        let context = Context { transform, clip, opacity, id, ..outer };
        let paint = |painter: &mut Self, context: Context<'_>| painter.items(&group.items, context);
        let is_photo = matches!(group.items.as_slice(), [.., Item::Group(window)] if window.clip.is_some());
        if group.id.is_none() || outer.is_in_thing {
            paint(self, context);
        } else if id.ends_with("-picture") || id == "portrait" {
            self.thing(context, GRAZE, is_photo, paint);
        } else if id.starts_with("jump-") && (id.ends_with("-from") || id.ends_with("-to")) {
            self.thing(context, END_GRAZE, false, paint);
        } else {
            self.ids.push(id.to_owned());
            paint(self, context);
            self.ids.push(outer.id.to_owned());
        }
    }

    /// Paints a thing in a new colour, and notes its pixels. A tag or a link may lie on the rim of a photo, so only
    /// a photo's middle is noted.
    fn thing(
        &mut self,
        context: Context<'_>,
        may_lose: f64,
        is_photo: bool,
        paint: impl FnOnce(&mut Self, Context<'_>),
    ) {
        if context.is_in_thing {
            return paint(self, context);
        }
        let color = self.ids.len();
        self.ids.push(context.id.to_owned());
        self.reached = None;
        paint(self, Context { is_in_thing: true, ..context });
        self.ids.push(context.id.to_owned());

        let (width, data) = (self.pixmap.width() as usize, self.pixmap.data());
        let mut pixels = Vec::new();
        for row in self.rows(self.reached.unwrap_or_default()) {
            pixels.extend(row.filter(|&pixel| color_at(data, pixel) == color));
        }
        if is_photo && !pixels.is_empty() {
            // The middle is the photo's own shape at half its size, since the photo may be a wedge.
            let center_x = pixels.iter().map(|pixel| pixel % width).sum::<usize>() / pixels.len();
            let center_y = pixels.iter().map(|pixel| pixel / width).sum::<usize>() / pixels.len();
            pixels = pixels
                .iter()
                .map(|pixel| (pixel / width + center_y) / 2 * width + (pixel % width + center_x) / 2)
                .collect();
            pixels.retain(|&pixel| color_at(data, pixel) == color);
        }
        self.things.push((color, Thing { name: context.id.to_owned(), may_lose, pixels }));
    }

    /// Lists the pixels within `bounds`, row by row.
    fn rows(&self, bounds: Rect) -> Vec<Range<usize>> {
        let (width, height, bounds) = (self.pixmap.width() as usize, self.pixmap.height() as usize, bounds.expand());
        let row = |y: usize| y * width + bounds.x0 as usize..y * width + (bounds.x1 as usize).min(width);
        (bounds.y0 as usize..(bounds.y1 as usize).min(height)).map(row).collect()
    }

    fn text(&mut self, text: &Text, context: Context<'_>) {
        for run in &text.runs {
            for glyph in &run.glyphs {
                let place = Affine::translate(glyph.at.to_vec2()) * Affine::scale(run.size / Font::EM);
                self.fill(
                    &run.font.outline(glyph.id),
                    false,
                    Context { transform: context.transform * place, ..context },
                );
            }
        }
    }

    fn shape(&mut self, shape: &Shape, context: Context<'_>) {
        if shape.opacity * context.opacity < FAINT && !context.is_in_thing {
            return;
        }
        if shape.fill.is_some() {
            self.fill(&shape.path, shape.is_even_odd, context);
        }
        if let (Some(stroke), Some(path)) = (&shape.stroke, skia_path(&shape.path)) {
            let line_cap = if stroke.cap == Cap::Butt { LineCap::Butt } else { LineCap::Round };
            let width = stroke.width as f32;
            let pen = tiny_skia::Stroke { width, line_cap, line_join: LineJoin::Round, ..Default::default() };
            let paint = self.paint_within(shape.path.control_box().inset(stroke.width), context);
            self.pixmap.stroke_path(&path, &paint, &pen, skia_transform(context.transform), context.clip);
        }
    }

    fn fill(&mut self, outline: &BezPath, is_even_odd: bool, context: Context<'_>) {
        if let Some(path) = skia_path(outline) {
            let (paint, rule) = (self.paint_within(outline.control_box(), context), fill_rule(is_even_odd));
            self.pixmap.fill_path(&path, &paint, rule, skia_transform(context.transform), context.clip);
        }
    }

    /// Notes that `bounds` are about to be painted, and gives the colour in use.
    fn paint_within(&mut self, bounds: Rect, context: Context<'_>) -> tiny_skia::Paint<'static> {
        let bounds = context.transform.transform_rect_bbox(bounds);
        self.reached = Some(self.reached.map_or(bounds, |reached| reached.union(bounds)));
        let [low, high] = u16::try_from(self.ids.len() - 1).unwrap().to_le_bytes();
        let mut paint = tiny_skia::Paint { anti_alias: false, ..Default::default() };
        paint.set_color_rgba8(low, high, 0, u8::MAX);
        paint
    }
}
