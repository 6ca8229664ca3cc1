//! Turns the colours, gradients and patterns of a parsed SVG into paints.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Shape as _, Size};
use resvg::usvg::{self, SpreadMethod};

use super::convert::{Converter, TileKey, isolated};
use super::raster::Step;
use super::shapes::{affine, rect};
use crate::geometry::rounded;
use crate::scene::{Color, Gradient, GradientShape, Group, Item, Paint, Pattern, Shape, Stop, Symbol};

/// A repeating gradient that would need more stops than this becomes pixels.
const MOST_STOPS: f64 = 512.0;
/// A pattern of at most this many tiles is drawn tile by tile, which keeps a photo in it sharp in every viewer.
const MOST_SINGLE_TILES: f64 = 4.0;
/// A shape may reach this share of a tile into the next without needing it. Drawing programs round that much.
const TILE_TOLERANCE: f64 = 1e-3;

/// Gives the grey that masks as much as this colour does in SVG. PDF would weigh the three channels differently.
pub fn mask_gray([red, green, blue]: [u8; 3]) -> u8 {
    (0.2125 * f64::from(red) + 0.7154 * f64::from(green) + 0.0721 * f64::from(blue)).round() as u8
}

impl Converter<'_> {
    pub fn color(&self, color: usvg::Color) -> Color {
        let channels = [color.red, color.green, color.blue];
        Color(if self.is_in_luminance_mask { [mask_gray(channels); 3] } else { channels })
    }

    /// Fills a shape with a paint, which is the `step` of its path. Gives `None` if that has no vector form.
    pub fn painted(&mut self, shape: Shape, paint: &usvg::Paint, step: Step, transform: Affine) -> Option<Item> {
        let point = |x: f32, y: f32| Point::new(x.into(), y.into());
        let fill = match paint {
            usvg::Paint::Color(solid) => self.color(*solid).into(),
            usvg::Paint::LinearGradient(linear) => {
                let (from, to) = (point(linear.x1(), linear.y1()), point(linear.x2(), linear.y2()));
                self.gradient(linear, GradientShape::Linear { from, to }, &shape, transform)?
            }
            usvg::Paint::RadialGradient(radial) => {
                let circles = GradientShape::Radial {
                    focus: point(radial.fx(), radial.fy()),
                    focus_radius: radial.fr().get().into(),
                    center: point(radial.cx(), radial.cy()),
                    radius: radial.r().get().into(),
                };
                self.gradient(radial, circles, &shape, transform)?
            }
            usvg::Paint::Pattern(pattern) => {
                self.route.push(step);
                let pattern = self.pattern(pattern, transform);
                self.route.pop();
                return Some(if self.is_in_tile { repeating(shape, pattern?) } else { tiled(shape, pattern?) });
            }
        };
        Some(Item::Shape(Shape { fill: Some(fill), ..shape }))
    }

    fn gradient(
        &self,
        base: &usvg::BaseGradient,
        shape: GradientShape,
        filled: &Shape,
        outer: Affine,
    ) -> Option<Paint> {
        let stop = |stop: &usvg::Stop| Stop {
            offset: stop.offset().get().into(),
            color: self.color(stop.color()),
            opacity: stop.opacity().get().into(),
        };
        let transform = outer * affine(base.transform());
        let mut gradient = Gradient { shape, transform, stops: base.stops().iter().map(stop).collect() };
        if base.spread_method() != SpreadMethod::Pad {
            let area = transform.inverse().transform_rect_bbox(filled.path.bounding_box());
            gradient = repeated(&gradient, base.spread_method(), area)?;
        }
        Some(Paint::Gradient(Arc::new(gradient)))
    }

    fn pattern(&mut self, pattern: &Arc<usvg::Pattern>, outer: Affine) -> Option<Pattern> {
        let area = rect(pattern.rect().to_rect());
        let placement = (outer * affine(pattern.transform())).pre_translate(area.origin().to_vec2());
        // The tile is drawn at the size that it has in the drawing, so that it is as exact as the rest.
        let [a, b, c, d, ..] = placement.as_coeffs();
        let (across, down) = (libm::hypot(a, b), libm::hypot(c, d));
        let scale = Affine::scale_non_uniform(across, down);
        let size = Size::new(area.width() * across, area.height() * down);
        let transform = placement * scale.inverse();
        if size.min_side() < 0.1 || !size.is_finite() || !transform.inverse().is_finite() {
            return None;
        }
        let key = TileKey {
            pattern: Arc::as_ptr(pattern),
            size_bits: [size.width.to_bits(), size.height.to_bits()],
            is_gray: self.is_in_luminance_mask,
        };
        if let Some(tile) = self.tiles.get(&key) {
            self.nodes += tile.items.len();
            return Some(Pattern { tile: Arc::clone(tile), size, transform });
        }
        let visible = std::mem::replace(&mut self.visible, size.to_rect());
        let was_in_tile = std::mem::replace(&mut self.is_in_tile, true);
        let tile = Symbol::new("tile", size.to_rect(), isolated(self.children(pattern.root(), scale)));
        self.visible = visible;
        self.is_in_tile = was_in_tile;
        self.tiles.insert(key, Arc::clone(&tile));
        Some(Pattern { tile, size, transform })
    }
}

/// Fills a shape with a pattern that the viewer repeats.
fn repeating(shape: Shape, pattern: Pattern) -> Item {
    // Viewers differ over the opacity of a pattern, but not over that of a group.
    let opacity = shape.opacity;
    let filled = Item::Shape(Shape { fill: Some(Paint::Pattern(Arc::new(pattern))), opacity: 1.0, ..shape });
    Item::Group(Group { opacity, ..Group::of(vec![filled]) })
}

/// Fills a shape with a pattern, tile by tile if it needs only a few.
fn tiled(shape: Shape, pattern: Pattern) -> Item {
    let Pattern { size, transform, .. } = pattern;
    let area = (transform.inverse() * &shape.path).bounding_box();
    let needed = |from: f64, to: f64| (from + TILE_TOLERANCE).floor()..(to - TILE_TOLERANCE).ceil();
    let columns = needed(area.x0 / size.width, area.x1 / size.width);
    let rows = needed(area.y0 / size.height, area.y1 / size.height);
    let is_few = |range: &Range<f64>| (1.0..=MOST_SINGLE_TILES.sqrt()).contains(&(range.end - range.start));
    if !is_few(&columns) || !is_few(&rows) {
        return repeating(shape, pattern);
    }
    let mut tiles = Vec::new();
    for row in rows.start as i64..rows.end as i64 {
        for column in columns.start as i64..columns.end as i64 {
            tiles.push(Item::Group(Group {
                transform: transform.pre_translate((column as f64 * size.width, row as f64 * size.height).into()),
                clip: Some((rounded(size.to_rect(), 0.0), false)),
                ..Group::of(vec![Item::Use(Arc::clone(&pattern.tile), Affine::IDENTITY)])
            }));
        }
    }
    Item::Group(Group { clip: Some((shape.path, shape.is_even_odd)), opacity: shape.opacity, ..Group::of(tiles) })
}

/// Writes a repeating gradient out as one long gradient that covers `area`, since PDF has none that repeats.
fn repeated(gradient: &Gradient, spread: SpreadMethod, area: Rect) -> Option<Gradient> {
    let corners = [(area.x0, area.y0), (area.x1, area.y0), (area.x0, area.y1), (area.x1, area.y1)].map(Point::from);
    let (first, last, shape) = match gradient.shape {
        GradientShape::Linear { from, to } => {
            let offsets = corners.map(|corner| (corner - from).dot(to - from) / (to - from).hypot2());
            let first = offsets.into_iter().fold(0.0, f64::min).floor();
            let last = offsets.into_iter().fold(1.0, f64::max).ceil();
            (first, last, GradientShape::Linear { from: from.lerp(to, first), to: from.lerp(to, last) })
        }
        GradientShape::Radial { focus, focus_radius, center, radius } => {
            // Each repeat reaches at least this much further from the focus.
            let growth = radius - (center - focus).hypot2().sqrt();
            if focus_radius > 0.0 || growth <= 0.0 {
                return None;
            }
            let last =
                corners.iter().map(|&corner| (corner - focus).hypot2().sqrt() / growth).fold(1.0, f64::max).ceil();
            (
                0.0,
                last,
                GradientShape::Radial { focus, focus_radius, center: focus.lerp(center, last), radius: radius * last },
            )
        }
    };
    let mut once = vec![Stop { offset: 0.0, ..*gradient.stops.first()? }];
    once.extend(&gradient.stops);
    once.push(Stop { offset: 1.0, ..*gradient.stops.last()? });
    if (last - first) * once.len() as f64 > MOST_STOPS {
        return None;
    }
    let mirrored: Vec<_> = once.iter().rev().map(|stop| Stop { offset: 1.0 - stop.offset, ..*stop }).collect();
    let mut stops = Vec::new();
    for repeat in first as i64..last as i64 {
        let source = if spread == SpreadMethod::Reflect && repeat % 2 != 0 { &mirrored } else { &once };
        let start = repeat as f64 - first;
        stops.extend(source.iter().map(|stop| Stop { offset: (start + stop.offset) / (last - first), ..*stop }));
    }
    Some(Gradient { shape, transform: gradient.transform, stops })
}
