//! Writes the operators of one content stream.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, QuadBez};
use printpdf::Op;

use crate::export::{ascii, numbers, push_number};
use crate::scene::{Color, Stroke};

/// The settings in force, so that none is written twice. `None` is one that is not known.
#[derive(Clone, Default)]
struct State {
    fill: Option<Color>,
    stroke: Option<Stroke>,
    /// It takes the current coordinates to those that the stream began with.
    transform: Affine,
}

#[derive(Default)]
pub struct Stream {
    operators: Vec<Op>,
    /// printpdf's own operators close only the last ring of a path, so all but text is written here.
    raw: Vec<u8>,
    state: State,
    saved: Vec<State>,
    pub needs: Needs,
}

/// What a stream needs from the document round it.
#[derive(Default)]
pub struct Needs {
    /// The names of the resources that it uses, other than fonts.
    pub names: BTreeSet<String>,
    pub fonts: bool,
    /// Something in it is translucent, masked or blended.
    pub transparency: bool,
}

/// A finished stream.
pub struct Content {
    pub operators: Vec<Op>,
    pub needs: Needs,
}

impl Stream {
    /// Makes a stream that writes into a buffer which has served before.
    pub fn reusing(mut buffer: Vec<u8>) -> Self {
        buffer.clear();
        Self { raw: buffer, ..Self::default() }
    }

    /// Gives the operators of a stream that has no text.
    pub fn into_bytes(self) -> Vec<u8> {
        debug_assert!(self.operators.is_empty());
        self.raw
    }

    #[inline]
    pub fn write(&mut self, operands: &[f64], decimals: u32, operator: &str) {
        for &operand in operands {
            push_number(&mut self.raw, operand, decimals);
            self.raw.push(b' ');
        }
        self.raw.extend_from_slice(operator.as_bytes());
        self.raw.push(b'\n');
    }

    pub fn line(&mut self, line: &str) {
        self.write(&[], 0, line);
    }

    /// Writes an operator whose operand is the name of a resource.
    pub fn apply(&mut self, name: String, operator: &str) {
        ["/", &name, " "].iter().for_each(|part| self.raw.extend_from_slice(part.as_bytes()));
        self.line(operator);
        self.needs.names.insert(name);
    }

    /// Adds one of printpdf's operators for text.
    pub fn push(&mut self, operator: Op) {
        self.needs.fonts = true;
        self.flush();
        self.operators.push(operator);
    }

    fn flush(&mut self) {
        if self.raw.pop().is_some() {
            self.operators.push(Op::Unknown { key: ascii(std::mem::take(&mut self.raw)), value: Vec::new() });
        }
    }

    pub fn finish(mut self) -> Content {
        self.flush();
        Content { operators: self.operators, needs: self.needs }
    }

    pub fn save(&mut self, transform: Affine) {
        self.saved.push(self.state.clone());
        self.line("q");
        self.transform(transform);
    }

    pub fn transform(&mut self, transform: Affine) {
        if transform != Affine::IDENTITY {
            self.state.transform *= transform;
            self.write(&transform.as_coeffs(), 6, "cm");
        }
    }

    pub fn current_transform(&self) -> Affine {
        self.state.transform
    }

    pub fn fill_with_pattern(&mut self, name: String) {
        self.state.fill = None;
        self.line("/Pattern cs");
        self.apply(name, "scn");
    }

    pub fn restore(&mut self) {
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
            self.write(&[cap as f64], 0, "J");
            self.write(&[join as f64], 0, "j");
        }
        if differs(|a, b| a.dashes == b.dashes) {
            self.line(&format!("[{}] 0 d", numbers(&stroke.dashes, 3)));
        }
    }

    pub fn path(&mut self, path: &BezPath) {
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

    pub fn clip(&mut self, path: &BezPath, is_even_odd: bool) {
        self.path(path);
        self.line(if is_even_odd { "W* n" } else { "W n" });
    }
}

pub fn channels(color: Color) -> [f64; 3] {
    color.0.map(|channel| f64::from(channel) / 255.0)
}
