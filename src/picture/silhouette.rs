//! Finds the outline of all that a picture or some letters cover.

use std::collections::BTreeMap;

use kurbo::{Affine, BezPath, Line, ParamCurveNearest, PathEl, Point, Rect, Shape as _};
use resvg::tiny_skia::{self, FillRule, Mask, Pixmap, PixmapPaint};

use super::svg::skia_transform;
use super::{Picture, Pictures, outline};
use crate::diagnostic::Findings;
use crate::geometry::Polygon;
use crate::scene::{Color, Item, Paint, Pixels};

/// The items are drawn on about this many pixels, with at most so many along a side.
const PIXELS: f64 = 200_000.0;
const LONGEST_SIDE: f64 = 2000.0;
/// The blank pixels round the drawing, which must be more than any blur reaches.
const MARGIN: usize = 12;
/// Details of a picture that are finer than this many pixels are smoothed away. Letters keep their corners.
const PICTURE_BLUR: usize = 4;
const LETTER_BLUR: usize = 1;
/// A photo is decoded as if for printing this wide, in millimetres.
const PHOTO_WIDTH: f64 = 40.0;
/// A picture has a background if it covers this share of its box. That is plain if this share of its edge is alike.
const FULL_SHARE: f64 = 0.97;
const PLAIN_SHARE: f64 = 0.7;
/// Two colours are alike if no channel differs by more than this.
const LIKENESS: u8 = 40;
/// A picture whose ink is less than this share of what it encloses is a line drawing, and its holes are filled.
const LINE_DRAWING_SHARE: f64 = 0.6;
/// How far an outline may stray from the pixels, and the least area that it may enclose, in pixels.
const TOLERANCE: f64 = 0.3;
const LEAST_AREA: f64 = 40.0;

impl Picture {
    /// Traces the picture. Gives nothing if it has a background that is not of one colour, or has no ink.
    pub fn outlines(&self, library: &Pictures<'_>, findings: &mut Findings) -> Vec<Polygon> {
        let item = self.placed(Rect::new(0.0, 0.0, PHOTO_WIDTH, f64::MAX.sqrt()), false);
        library.develop(findings);
        let Item::Use(symbol, _) = item else { return Vec::new() };
        let Some(pixmap) = draw(&symbol.items, self.bounds) else { return Vec::new() };
        let Some(mut cover) = Cover::without_background(&pixmap) else { return Vec::new() };
        let solid = cover.filled();
        if (cover.count() as f64) < LINE_DRAWING_SHARE * solid.count() as f64 || self.is_photo() && is_full(&pixmap) {
            cover = solid;
        }
        cover.outlines(PICTURE_BLUR)
    }
}

/// Traces shapes, such as letters. Each outline has the inside on its right.
pub fn outlines_of(items: &[Item]) -> Vec<Polygon> {
    let pixmap = outline::bounds(items).and_then(|bounds| draw(items, bounds));
    pixmap.map_or(Vec::new(), |pixmap| Cover::of(&pixmap, |pixel| pixel.alpha() >= 128).outlines(LETTER_BLUR))
}

fn draw(items: &[Item], bounds: Rect) -> Option<Pixmap> {
    let scale = (PIXELS / bounds.area()).sqrt().min(LONGEST_SIDE / bounds.size().max_side());
    let mut pixmap = Pixmap::new((scale * bounds.width()) as u32, (scale * bounds.height()) as u32)?;
    paint(items, Affine::translate(-bounds.origin().to_vec2()).then_scale(scale), None, &mut pixmap);
    Some(pixmap)
}

/// Paints items in flat colours, which is all that an outline needs.
fn paint(items: &[Item], transform: Affine, clip: Option<&Mask>, pixmap: &mut Pixmap) {
    let rule = |is_even_odd| if is_even_odd { FillRule::EvenOdd } else { FillRule::Winding };
    for item in items {
        match item {
            Item::Shape(shape) => {
                let Some(path) = skia_path(&shape.path) else { continue };
                if let Some(fill) = &shape.fill {
                    let color = match fill {
                        Paint::Solid(color) => *color,
                        Paint::Gradient(gradient) => gradient.stops[0].color,
                        Paint::Pattern(_) => Color::BLACK,
                    };
                    pixmap.fill_path(
                        &path,
                        &flat(color, shape.opacity),
                        rule(shape.is_even_odd),
                        skia_transform(transform),
                        clip,
                    );
                }
                if let Some(stroke) = &shape.stroke {
                    let line_join = if stroke.join == kurbo::Join::Miter {
                        tiny_skia::LineJoin::Miter
                    } else {
                        tiny_skia::LineJoin::Round
                    };
                    let pen = tiny_skia::Stroke {
                        width: stroke.width as f32,
                        line_join,
                        miter_limit: 2.0,
                        ..Default::default()
                    };
                    pixmap.stroke_path(
                        &path,
                        &flat(stroke.color, shape.opacity),
                        &pen,
                        skia_transform(transform),
                        clip,
                    );
                }
            }
            Item::Image(image, placement) => {
                let Some(source) = image.pixels.get().and_then(|pixels| decoded(pixels)) else { continue };
                let to_unit =
                    Affine::scale_non_uniform(1.0 / f64::from(source.width()), 1.0 / f64::from(source.height()));
                let smooth = PixmapPaint { quality: tiny_skia::FilterQuality::Bilinear, ..Default::default() };
                pixmap.draw_pixmap(
                    0,
                    0,
                    source.as_ref(),
                    &smooth,
                    skia_transform(transform * *placement * to_unit),
                    clip,
                );
            }
            Item::Use(symbol, placement) => paint(&symbol.items, transform * *placement, clip, pixmap),
            Item::Group(group) => {
                let transform = transform * group.transform;
                let narrowed = group.clip.as_ref().and_then(|(path, is_even_odd)| {
                    let (path, mut mask) = (skia_path(path)?, Mask::new(pixmap.width(), pixmap.height())?);
                    match clip {
                        Some(clip) => mask.clone_from(clip),
                        None => mask.invert(),
                    }
                    mask.intersect_path(&path, rule(*is_even_odd), false, skia_transform(transform));
                    Some(mask)
                });
                paint(&group.items, transform, narrowed.as_ref().or(clip), pixmap);
            }
            // Pictures hold their letters as shapes.
            Item::Text(_) => {}
        }
    }
}

fn flat(Color([red, green, blue]): Color, opacity: f64) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(red, green, blue, (255.0 * opacity) as u8);
    paint
}

fn skia_path(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = tiny_skia::PathBuilder::new();
    for element in path.iter() {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(by, to) => builder.quad_to(by.x as f32, by.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

fn decoded(pixels: &Pixels) -> Option<Pixmap> {
    let (width, height, mut samples) = match pixels {
        Pixels::Rgba { width, height, samples } => (*width, *height, samples.clone()),
        Pixels::Jpeg { width, height, bytes } => {
            (*width, *height, image::load_from_memory(bytes).ok()?.into_rgba8().into_raw())
        }
    };
    for [red, green, blue, alpha] in samples.as_chunks_mut::<4>().0 {
        for channel in [red, green, blue] {
            *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
        }
    }
    Pixmap::from_vec(samples, tiny_skia::IntSize::from_wh(width, height)?)
}

fn is_full(pixmap: &Pixmap) -> bool {
    let opaque = pixmap.pixels().iter().filter(|pixel| pixel.alpha() >= 128).count();
    opaque as f64 >= FULL_SHARE * pixmap.pixels().len() as f64
}

/// Which pixels are covered, with a blank margin round them.
#[derive(Clone)]
struct Cover {
    width: usize,
    pixels: Vec<bool>,
}

impl Cover {
    fn of(pixmap: &Pixmap, is_covered: impl Fn(&tiny_skia::PremultipliedColorU8) -> bool) -> Self {
        let width = pixmap.width() as usize + 2 * MARGIN;
        let mut pixels = vec![false; MARGIN * width];
        for row in pixmap.pixels().chunks(pixmap.width() as usize) {
            pixels.extend([false; MARGIN].into_iter().chain(row.iter().map(&is_covered)).chain([false; MARGIN]));
        }
        pixels.resize(pixels.len() + MARGIN * width, false);
        Self { width, pixels }
    }

    /// Takes what is opaque, or else what differs from a plain background.
    fn without_background(pixmap: &Pixmap) -> Option<Self> {
        if !is_full(pixmap) {
            return Some(Self::of(pixmap, |pixel| pixel.alpha() >= 128));
        }
        let channels = |pixel: &tiny_skia::PremultipliedColorU8| [pixel.red(), pixel.green(), pixel.blue()];
        let (right, bottom) = (pixmap.width().checked_sub(2)?, pixmap.height().checked_sub(2)?);
        let places =
            (1..right).flat_map(|x| [(x, 1), (x, bottom)]).chain((1..bottom).flat_map(|y| [(1, y), (right, y)]));
        let mut edge: Vec<_> = places.filter_map(|(x, y)| Some(channels(&pixmap.pixel(x, y)?))).collect();
        edge.sort_unstable();
        let background = *edge.get(edge.len() / 2)?;
        let is_background =
            |color: &[u8; 3]| color.iter().zip(background).all(|(one, other)| one.abs_diff(other) <= LIKENESS);
        let is_plain =
            edge.iter().filter(|color| is_background(color)).count() as f64 >= PLAIN_SHARE * edge.len() as f64;
        is_plain.then(|| Self::of(pixmap, |pixel| pixel.alpha() >= 128 && !is_background(&channels(pixel))))
    }

    fn count(&self) -> usize {
        self.pixels.iter().filter(|&&is_covered| is_covered).count()
    }

    /// Also covers whatever cannot be reached from the margin.
    fn filled(&self) -> Self {
        let (mut pixels, mut pending) = (vec![true; self.pixels.len()], vec![0]);
        while let Some(index) = pending.pop() {
            if self.pixels.get(index) == Some(&false) && std::mem::take(&mut pixels[index]) {
                pending.extend([index + 1, index.wrapping_sub(1), index + self.width, index.wrapping_sub(self.width)]);
            }
        }
        Self { width: self.width, pixels }
    }

    /// Blurs the pixels, and follows the line where they are half covered.
    fn outlines(&self, blur: usize) -> Vec<Polygon> {
        let mut levels: Vec<f32> = self.pixels.iter().map(|&is_covered| f32::from(u8::from(is_covered))).collect();
        for step in [1, self.width, 1, self.width] {
            let (source, reach) = (levels.clone(), blur * step);
            for (index, level) in levels.iter_mut().enumerate().take(source.len() - reach).skip(reach) {
                *level =
                    source[index - reach..=index + reach].iter().step_by(step).sum::<f32>() / (2 * blur + 1) as f32;
            }
        }
        // The line crosses between a covered pixel and a blank one. Each crossing leads to the next.
        let mut next = BTreeMap::new();
        for index in 0..levels.len() - self.width - 1 {
            let corners = [index, index + 1, index + 1 + self.width, index + self.width];
            let is_covered = |corner: usize| levels[corners[corner % 4]] > 0.5;
            for leaving in (0..4).filter(|&corner| is_covered(corner) && !is_covered(corner + 1)) {
                let entering = (leaving + 1..leaving + 4).find(|&corner| is_covered(corner + 1)).unwrap_or(leaving);
                let to = (corners[(entering + 1) % 4], corners[entering % 4]);
                next.insert((corners[leaving], corners[(leaving + 1) % 4]), to);
            }
        }
        let point = |index: usize| Point::new((index % self.width) as f64, (index / self.width) as f64);
        let mut outlines = Vec::new();
        while let Some(mut crossing) = next.keys().next().copied() {
            let mut line = Vec::new();
            while let Some(following) = next.remove(&crossing) {
                let (covered, blank) = std::mem::replace(&mut crossing, following);
                let share = (levels[covered] - 0.5) / (levels[covered] - levels[blank]);
                line.push(point(covered).lerp(point(blank), share.into()));
            }
            line.push(line[0]);
            outlines.push(Polygon(simplified(&line)));
        }
        outlines.retain(|outline| outline.path().area().abs() >= LEAST_AREA);
        outlines
    }
}

/// Keeps the points that a line needs to stay within the tolerance, but for its last.
fn simplified(line: &[Point]) -> Vec<Point> {
    let (mut kept, mut pending) = (Vec::new(), vec![(0, line.len() - 1)]);
    while let Some((first, last)) = pending.pop() {
        let stray = |index: usize| Line::new(line[first], line[last]).nearest(line[index], 0.0).distance_sq;
        match (first + 1..last).max_by(|&a, &b| stray(a).total_cmp(&stray(b))) {
            Some(worst) if stray(worst) > TOLERANCE * TOLERANCE => pending.extend([(worst, last), (first, worst)]),
            _ => kept.push(line[first]),
        }
    }
    kept
}
