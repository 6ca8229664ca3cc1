//! The outlines of paths, circles, ellipses and rectangles.

use kurbo::{Arc, BezPath, PathEl, Point, SvgArc, Vec2};

use super::tags::Tags;

/// How far usvg lets the curves that stand for an arc stray from it.
const ARC_TOLERANCE: f64 = 0.1;
/// A whole number of so many digits is exact as an `f64`, so one division gives the nearest `f64` to a decimal.
const MOST_DIGITS: usize = 15;
const POWERS_OF_TEN: [f64; MOST_DIGITS + 1] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/// Reads an attribute that is one number.
pub fn number(text: &str) -> Option<f32> {
    let mut data = Data(text.as_bytes());
    data.number().filter(|_| data.0.is_empty()).map(|number| number as f32)
}

/// What is left to read of a path's data.
struct Data<'a>(&'a [u8]);

impl Data<'_> {
    /// Reads a number without an exponent, and a space after it.
    #[inline]
    fn number(&mut self) -> Option<f64> {
        let (sign, mut rest) = if let [b'-', rest @ ..] = self.0 { (-1.0, rest) } else { (1.0, self.0) };
        let mut digits: i64 = 0;
        let mut read_digits = |rest: &mut &[u8]| {
            let length = rest.len();
            while let [digit @ b'0'..=b'9', after @ ..] = *rest {
                (digits, *rest) = (digits.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')), after);
            }
            length - rest.len()
        };
        let (whole, mut decimals) = (read_digits(&mut rest), 0);
        if let [b'.', after @ ..] = rest {
            rest = after;
            decimals = read_digits(&mut rest);
        }
        self.0 = if let [b' ', after @ ..] = rest { after } else { rest };
        (1..=MOST_DIGITS).contains(&(whole + decimals)).then(|| sign * digits as f64 / POWERS_OF_TEN[decimals])
    }

    fn point(&mut self, origin: Point) -> Option<Point> {
        Some(origin + Vec2::new(self.number()?, self.number()?))
    }

    fn flag(&mut self) -> Option<bool> {
        let [flag @ (b'0' | b'1'), rest @ ..] = self.0 else { return None };
        self.0 = rest.strip_prefix(b" ").unwrap_or(rest);
        Some(*flag == b'1')
    }

    fn command(&mut self) -> Option<u8> {
        let (&letter, rest) = self.0.split_first().filter(|(letter, _)| letter.is_ascii_alphabetic())?;
        self.0 = rest.strip_prefix(b" ").unwrap_or(rest);
        Some(letter)
    }
}

/// Makes outlines in one buffer, so that each takes no more memory than it needs.
#[derive(Default)]
pub struct Outliner {
    elements: Vec<PathEl>,
    pen: Point,
}

fn narrowed(point: Point) -> Point {
    Point::new(f64::from(point.x as f32), f64::from(point.y as f32))
}

impl Outliner {
    /// Gives the outline of the element that was read last.
    pub fn outline(&mut self, element: &str, tags: &Tags<'_>) -> Option<BezPath> {
        let place = |name| tags.attribute(name).map_or(Some(0.0), number);
        let length = |name| number(tags.attribute(name)?).filter(|length| *length > 0.0);
        self.elements.clear();
        match element {
            "path" => self.path(Data(tags.attribute("d")?.as_bytes()))?,
            "circle" => self.ellipse(place("cx")?, place("cy")?, length("r")?, length("r")?),
            "ellipse" => self.ellipse(place("cx")?, place("cy")?, length("rx")?, length("ry")?),
            "rect" if tags.attribute("ry").is_none() => {
                self.rectangle(place("x")?, place("y")?, length("width")?, length("height")?, place("rx")?);
            }
            _ => return None,
        }
        matches!(self.elements[..], [PathEl::MoveTo(_), _, ..]).then(|| BezPath::from_vec(self.elements.clone()))
    }

    fn path(&mut self, mut data: Data<'_>) -> Option<()> {
        let (mut start, mut before) = (Point::ZERO, b'z');
        // The last control point of the curve before.
        let mut control = Point::ZERO;
        self.pen = Point::ZERO;
        while !data.0.is_empty() {
            let command = data.command().or(match before {
                b'z' | b'Z' => None,
                b'm' => Some(b'l'),
                b'M' => Some(b'L'),
                same => Some(same),
            })?;
            let (pen, kind_before) = (self.pen, before.to_ascii_lowercase());
            let origin = if command.is_ascii_lowercase() { pen } else { Point::ZERO };
            let mirrored = |kinds: [u8; 2]| {
                if kinds.contains(&kind_before) { (2.0 * pen.to_vec2() - control.to_vec2()).to_point() } else { pen }
            };
            match command.to_ascii_lowercase() {
                b'm' => {
                    start = data.point(origin)?;
                    self.move_to(start);
                }
                _ if kind_before == b'z' => return None,
                b'l' => self.line_to(data.point(origin)?),
                b'h' => self.line_to((origin.x + data.number()?, pen.y)),
                b'v' => self.line_to((pen.x, origin.y + data.number()?)),
                kind @ (b'c' | b's') => {
                    let first = if kind == b'c' { data.point(origin)? } else { mirrored(*b"cs") };
                    control = data.point(origin)?;
                    self.curve_to(first, control, data.point(origin)?);
                }
                kind @ (b'q' | b't') => {
                    control = if kind == b'q' { data.point(origin)? } else { mirrored(*b"qt") };
                    self.pen = data.point(origin)?;
                    self.elements.push(PathEl::QuadTo(narrowed(control), narrowed(self.pen)));
                }
                b'a' => {
                    let (radii, x_rotation) = (Vec2::new(data.number()?, data.number()?), data.number()?.to_radians());
                    let (large_arc, sweep) = (data.flag()?, data.flag()?);
                    self.arc(SvgArc { from: pen, to: data.point(origin)?, radii, x_rotation, large_arc, sweep });
                }
                b'z' => {
                    self.elements.push(PathEl::ClosePath);
                    self.pen = start;
                }
                _ => return None,
            }
            before = command;
        }
        Some(())
    }

    fn ellipse(&mut self, x: f32, y: f32, across: f32, down: f32) {
        self.move_to((x + across, y));
        for to in [(x, y + down), (x - across, y), (x, y - down), (x + across, y)] {
            self.quarter(across, down, to);
        }
        self.elements.push(PathEl::ClosePath);
    }

    fn rectangle(&mut self, left: f32, top: f32, width: f32, height: f32, radius: f32) {
        let (right, bottom) = (left + width, top + height);
        let (across, down) = (radius.min(width / 2.0), radius.min(height / 2.0));
        if radius <= 0.0 {
            self.move_to((left, top));
            [(right, top), (right, bottom), (left, bottom)].into_iter().for_each(|corner| self.line_to(corner));
        } else {
            self.move_to((left + across, top));
            for (side_end, corner_end) in [
                ((right - across, top), (right, top + down)),
                ((right, bottom - down), (right - across, bottom)),
                ((left + across, bottom), (left, bottom - down)),
                ((left, top + down), (left + across, top)),
            ] {
                self.line_to(side_end);
                self.quarter(across, down, corner_end);
            }
        }
        self.elements.push(PathEl::ClosePath);
    }

    /// Adds a quarter of an ellipse, clockwise.
    fn quarter(&mut self, across: f32, down: f32, to: (f32, f32)) {
        let (from, radii) = (narrowed(self.pen), Vec2::new(across.into(), down.into()));
        self.arc(SvgArc { from, to: to.into(), radii, x_rotation: 0.0, large_arc: false, sweep: true });
    }

    fn arc(&mut self, arc: SvgArc) {
        match Arc::from_svg_arc(&arc) {
            Some(arc) => arc.to_cubic_beziers(ARC_TOLERANCE, |first, second, to| self.curve_to(first, second, to)),
            None => self.line_to(arc.to),
        }
    }

    fn move_to(&mut self, to: impl Into<Point>) {
        self.pen = to.into();
        self.elements.pop_if(|last| matches!(last, PathEl::MoveTo(_)));
        self.elements.push(PathEl::MoveTo(narrowed(self.pen)));
    }

    fn line_to(&mut self, to: impl Into<Point>) {
        self.pen = to.into();
        self.elements.push(PathEl::LineTo(narrowed(self.pen)));
    }

    fn curve_to(&mut self, first: Point, second: Point, to: Point) {
        self.pen = to;
        self.elements.push(PathEl::CurveTo(narrowed(first), narrowed(second), narrowed(to)));
    }
}
