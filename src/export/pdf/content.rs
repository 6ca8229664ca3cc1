//! Items as the operators of a content stream.

use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, QuadBez, Rect};
use printpdf::Op;

use super::fonts::Fonts;
use crate::export::{Numbered, numbers, push_number};
use crate::geometry::POINT;
use crate::scene::{Color, Gradient, Group, Image, Item, Page, Paint, Shape, Stroke, Symbol};

/// Holds whatever a faded group may draw.
const EVERYWHERE: Rect = Rect::new(-10_000.0, -10_000.0, 10_000.0, 10_000.0);

/// Operators that are stored once and drawn by name.
pub struct Form {
    pub name: String,
    pub bounds: Rect,
    /// It is faded as a whole.
    pub is_group: bool,
    pub operators: Vec<Op>,
}

/// What the pages of a document have in common.
#[derive(Default)]
pub struct Shared {
    pub fonts: Fonts,
    pub forms: Vec<Form>,
    pub images: Numbered<Image>,
    pub gradients: Numbered<Gradient>,
    /// In thousandths.
    pub opacities: std::collections::BTreeSet<u32>,
    symbols: Numbered<Symbol>,
}

/// The settings in force, so that none is written twice. `None` is one that is not known.
#[derive(Clone, Default)]
struct State {
    fill: Option<Color>,
    stroke: Option<Stroke>,
}

#[derive(Default)]
pub struct Stream {
    operators: Vec<Op>,
    /// printpdf's own operators close only the last ring of a path, so all but text is written here.
    raw: String,
    state: State,
    saved: Vec<State>,
}

impl Stream {
    pub fn write(&mut self, operands: &[f64], decimals: u32, operator: &str) {
        for &operand in operands {
            push_number(&mut self.raw, operand, decimals);
            self.raw.push(' ');
        }
        self.raw.push_str(operator);
        self.raw.push('\n');
    }

    pub fn line(&mut self, line: &str) {
        self.write(&[], 0, line);
    }

    pub fn push(&mut self, operator: Op) {
        self.flush();
        self.operators.push(operator);
    }

    fn flush(&mut self) {
        if self.raw.pop().is_some() {
            self.operators.push(Op::Unknown { key: std::mem::take(&mut self.raw), value: Vec::new() });
        }
    }

    fn finish(mut self) -> Vec<Op> {
        self.flush();
        self.operators
    }

    fn save(&mut self, transform: Affine) {
        self.saved.push(self.state.clone());
        self.line("q");
        self.transform(transform);
    }

    fn transform(&mut self, transform: Affine) {
        if transform != Affine::IDENTITY {
            self.write(&transform.as_coeffs(), 6, "cm");
        }
    }

    fn restore(&mut self) {
        self.state = self.saved.pop().unwrap_or_default();
        self.line("Q");
    }

    pub fn fill_with(&mut self, color: Color) {
        if self.state.fill.replace(color) != Some(color) {
            self.write(&channels(color), 3, "rg");
        }
    }

    pub fn stroke_with(&mut self, stroke: &Stroke) {
        let before = self.state.stroke.replace(stroke.clone());
        let differs =
            |is_same: fn(&Stroke, &Stroke) -> bool| !before.as_ref().is_some_and(|before| is_same(before, stroke));
        if differs(|a, b| a.color == b.color) {
            self.write(&channels(stroke.color), 3, "RG");
        }
        if differs(|a, b| a.width == b.width) {
            self.write(&[stroke.width], 3, "w");
        }
        if differs(|a, b| (a.cap, a.join) == (b.cap, b.join)) {
            let cap = [Cap::Butt, Cap::Round, Cap::Square].iter().position(|&cap| cap == stroke.cap).unwrap_or(0);
            let join =
                [Join::Miter, Join::Round, Join::Bevel].iter().position(|&join| join == stroke.join).unwrap_or(0);
            self.line(&format!("{cap} J {join} j"));
        }
        if differs(|a, b| a.dashes == b.dashes) {
            self.line(&format!("[{}] 0 d", numbers(&stroke.dashes, 3)));
        }
    }

    fn path(&mut self, path: &BezPath) {
        let (mut pen, mut start) = (Point::ZERO, Point::ZERO);
        for element in path.elements() {
            match *element {
                PathEl::MoveTo(to) => {
                    start = to;
                    self.write(&[to.x, to.y], 2, "m");
                }
                PathEl::LineTo(to) => self.write(&[to.x, to.y], 2, "l"),
                PathEl::QuadTo(control, to) => {
                    let cubic = QuadBez::new(pen, control, to).raise();
                    self.write(&[cubic.p1.x, cubic.p1.y, cubic.p2.x, cubic.p2.y, to.x, to.y], 2, "c");
                }
                PathEl::CurveTo(a, b, to) => self.write(&[a.x, a.y, b.x, b.y, to.x, to.y], 2, "c"),
                PathEl::ClosePath => self.line("h"),
            }
            pen = element.end_point().unwrap_or(start);
        }
    }

    fn clip(&mut self, path: &BezPath, is_even_odd: bool) {
        self.path(path);
        self.line(if is_even_odd { "W* n" } else { "W n" });
    }
}

pub fn channels(color: Color) -> [f64; 3] {
    color.0.map(|channel| f64::from(channel) / 255.0)
}

impl Shared {
    pub fn page(&mut self, page: &Page) -> Vec<Op> {
        let media = page.media();
        let mut stream = Stream::default();
        stream.save(Affine::new([1.0, 0.0, 0.0, -1.0, -media.x0, media.y1]).then_scale(1.0 / POINT));
        stream.line("4 M");
        self.items(&page.items, &mut stream);
        stream.restore();
        stream.finish()
    }

    fn items(&mut self, items: &[Item], stream: &mut Stream) {
        for item in items {
            match item {
                Item::Shape(shape) if shape.path.is_empty() => {}
                Item::Shape(shape) => self.shape(shape, stream),
                Item::Text(text) => self.fonts.show(text, stream),
                Item::Group(group) => self.group(group, stream),
                Item::Image(image, _) if image.pixels.get().is_none() => {}
                Item::Image(image, transform) => {
                    // An image's first row lies at y = 1.
                    stream.save(*transform * Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]));
                    stream.line(&format!("/I{} Do", self.images.number(image).0));
                    stream.restore();
                }
                Item::Use(symbol, transform) => {
                    let (number, is_new) = self.symbols.number(symbol);
                    if is_new {
                        let operators = self.operators(&symbol.items);
                        self.forms.push(Form {
                            name: format!("S{number}"),
                            bounds: symbol.bounds,
                            is_group: false,
                            operators,
                        });
                    }
                    stream.save(*transform);
                    stream.line(&format!("/S{number} Do"));
                    stream.restore();
                }
            }
        }
    }

    fn operators(&mut self, items: &[Item]) -> Vec<Op> {
        let mut stream = Stream::default();
        self.items(items, &mut stream);
        stream.finish()
    }

    fn group(&mut self, group: &Group, stream: &mut Stream) {
        match &group.clip {
            Some((path, _)) if path.is_empty() => return,
            None if group.transform == Affine::IDENTITY && group.opacity >= 1.0 => {
                return self.items(&group.items, stream);
            }
            _ => stream.save(group.transform),
        }
        if let Some((path, is_even_odd)) = &group.clip {
            stream.clip(path, *is_even_odd);
        }
        if group.opacity < 1.0 {
            let operators = self.operators(&group.items);
            let name = format!("T{}", self.forms.len());
            self.fade(group.opacity, stream);
            stream.line(&format!("/{name} Do"));
            self.forms.push(Form { name, bounds: EVERYWHERE, is_group: true, operators });
        } else {
            self.items(&group.items, stream);
        }
        stream.restore();
    }

    fn fade(&mut self, opacity: f64, stream: &mut Stream) {
        let thousandths = (opacity * 1000.0).round() as u32;
        self.opacities.insert(thousandths);
        stream.line(&format!("/A{thousandths} gs"));
    }

    fn shape(&mut self, shape: &Shape, stream: &mut Stream) {
        if shape.opacity < 1.0 {
            stream.save(Affine::IDENTITY);
            self.fade(shape.opacity, stream);
        }
        let mut is_filled = false;
        match &shape.fill {
            Some(Paint::Gradient(gradient)) => {
                stream.save(Affine::IDENTITY);
                stream.clip(&shape.path, shape.is_even_odd);
                stream.transform(gradient.transform);
                stream.line(&format!("/G{} sh", self.gradients.number(gradient).0));
                stream.restore();
            }
            Some(Paint::Solid(color)) => {
                stream.fill_with(*color);
                is_filled = true;
            }
            None => {}
        }
        let painting = match (is_filled, &shape.stroke, shape.is_even_odd) {
            (true, Some(_), false) => Some("B"),
            (true, Some(_), true) => Some("B*"),
            (true, None, false) => Some("f"),
            (true, None, true) => Some("f*"),
            (false, stroke, _) => stroke.as_ref().map(|_| "S"),
        };
        if let Some(painting) = painting {
            shape.stroke.iter().for_each(|stroke| stream.stroke_with(stroke));
            stream.path(&shape.path);
            stream.line(painting);
        }
        if shape.opacity < 1.0 {
            stream.restore();
        }
    }
}
