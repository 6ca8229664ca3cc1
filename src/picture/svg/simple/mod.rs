//! Reads the simple SVG that most of our own art is written in, several times as fast as usvg does.
//!
//! It gives what usvg and `convert` would, to the last bit, which is why numbers pass through `f32`. At anything that
//! it does not know it gives up, and they take over. It never sees the user's files.

mod outlines;
mod tags;
#[cfg(test)]
mod tests;

use kurbo::{Affine, BezPath, Cap, Join, Size};

use self::outlines::{Outliner, number};
use self::tags::{Tag, Tags};
use super::Drawing;
use super::shapes::{bare, is_uniform};
use crate::scene::{Color, Group, Item, Shape, Stroke};

/// What an element inherits.
#[derive(Clone, Copy)]
struct Style {
    transform: Affine,
    fill: Option<Color>,
    is_even_odd: bool,
    stroke: Option<Color>,
    width: f32,
    cap: Cap,
    join: Join,
}

/// What an element says of itself alone.
struct Own<'a> {
    opacity: f32,
    clip: Option<&'a str>,
    is_hidden: bool,
}

struct Reader<'a> {
    tags: Tags<'a>,
    outliner: Outliner,
    clips: Vec<(&'a str, BezPath)>,
}

/// Reads a drawing. `side` is given its size, and may ask for it to be scaled so that its longer side is that long.
pub fn read(text: &str, side: impl Fn(Size) -> Option<f64>) -> Option<Drawing> {
    let mut reader = Reader { tags: Tags::new(text), outliner: Outliner::default(), clips: Vec::new() };
    let Tag::Open("svg") = reader.tags.next()? else { return None };
    let (width, height) = reader.tags.attribute("viewBox")?.strip_prefix("0 0 ")?.split_once(' ')?;
    let size = Size::new(number(width)?.into(), number(height)?.into());
    if !reader.tags.attributes.iter().all(|(name, _)| matches!(*name, "xmlns" | "viewBox") || name.starts_with("data-"))
    {
        return None;
    }
    let scale = side(size).map_or(1.0, |side| side / size.max_side());
    let style = Style {
        transform: Affine::scale(scale),
        fill: Some(Color::BLACK),
        is_even_odd: false,
        stroke: None,
        width: 1.0,
        cap: Cap::Butt,
        join: Join::Miter,
    };
    let mut items = Vec::new();
    reader.children(style, &mut items)?;
    Some(Drawing { view: (size * scale).to_rect(), pixel: scale, items, photos: Vec::new() })
}

impl<'a> Reader<'a> {
    /// Reads up to the tag that closes the current element.
    fn children(&mut self, style: Style, items: &mut Vec<Item>) -> Option<()> {
        loop {
            match self.tags.next()? {
                Tag::Close => return Some(()),
                Tag::Open("title") => self.close()?,
                Tag::Open("clipPath") => self.clip()?,
                tag => self.element(tag, style, items)?,
            }
        }
    }

    fn close(&mut self) -> Option<()> {
        matches!(self.tags.next()?, Tag::Close).then_some(())
    }

    /// Reads a clip of one shape.
    fn clip(&mut self) -> Option<()> {
        let [("id", id)] = self.tags.attributes[..] else { return None };
        let Tag::Empty(name) = self.tags.next()? else { return None };
        if !self.tags.attributes.iter().all(|&(name, _)| name == "fill" || is_geometry(name)) {
            return None;
        }
        self.clips.push((id, self.outliner.outline(name, &self.tags)?));
        self.close()
    }

    fn element(&mut self, tag: Tag<'a>, mut style: Style, items: &mut Vec<Item>) -> Option<()> {
        let own = style.change(&self.tags.attributes)?;
        let first = items.len();
        match tag {
            Tag::Open("g") => self.children(style, items)?,
            Tag::Empty("path") if self.tags.attribute("d") == Some("") => {}
            Tag::Empty(name) => style.paint(self.outliner.outline(name, &self.tags)?, items)?,
            _ => return None,
        }
        if own.is_hidden || items.len() == first {
            items.truncate(first);
            return Some(());
        }
        if let Some(id) = own.clip {
            let (_, outline) = self.clips.iter().find(|(known, _)| *known == id)?;
            let inside = items.split_off(first);
            items.push(Item::clipped(style.transform * outline, inside));
        }
        if own.opacity < 1.0 {
            let inside = items.split_off(first);
            items.push(Item::Group(Group { opacity: own.opacity.into(), ..Group::of(inside) }));
        }
        Some(())
    }
}

fn is_geometry(attribute: &str) -> bool {
    matches!(attribute, "d" | "cx" | "cy" | "r" | "rx" | "ry" | "x" | "y" | "width" | "height")
}

impl Style {
    fn change<'a>(&mut self, attributes: &[(&'a str, &'a str)]) -> Option<Own<'a>> {
        let mut own = Own { opacity: 1.0, clip: None, is_hidden: false };
        for &attribute in attributes {
            match attribute {
                ("fill", "none") => self.fill = None,
                ("fill", value) => self.fill = Some(color(value)?),
                ("fill-rule", "evenodd") => self.is_even_odd = true,
                ("stroke", "none") => self.stroke = None,
                ("stroke", value) => self.stroke = Some(color(value)?),
                ("stroke-width", value) => self.width = number(value).filter(|width| *width > 0.0)?,
                ("stroke-linecap", "round") => self.cap = Cap::Round,
                ("stroke-linecap", "butt") => self.cap = Cap::Butt,
                ("stroke-linejoin", "round") => self.join = Join::Round,
                ("transform", value) => {
                    let svgtypes::Transform { a, b, c, d, e, f } = value.parse().ok()?;
                    self.transform *= Affine::new([a, b, c, d, e, f].map(|value| f64::from(value as f32)));
                }
                ("opacity", value) => own.opacity = number(value).filter(|share| *share > 0.0)?,
                ("clip-path", value) => own.clip = Some(value.strip_prefix("url(#")?.strip_suffix(')')?),
                ("display", "none") => own.is_hidden = true,
                (name, _) if is_geometry(name) || name.starts_with("data-") => {}
                _ => return None,
            }
        }
        Some(own)
    }

    fn paint(&self, mut path: BezPath, items: &mut Vec<Item>) -> Option<()> {
        if self.stroke.is_some() && !is_uniform(self.transform) {
            return None;
        }
        path.apply_affine(self.transform);
        let width = f64::from(self.width) * self.transform.determinant().abs().sqrt();
        let stroke = self.stroke.map(|color| Stroke { color, width, cap: self.cap, join: self.join, dashes: vec![] });
        if self.fill.is_some() || stroke.is_some() {
            let is_even_odd = self.is_even_odd && self.fill.is_some();
            items.push(Item::Shape(Shape { fill: self.fill.map(Into::into), is_even_odd, stroke, ..bare(path, 1.0) }));
        }
        Some(())
    }
}

fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    u32::from_str_radix(digits, 16).ok().map(Color::hex)
}
