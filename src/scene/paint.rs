//! Colours, gradients, patterns and pens.

use std::fmt;
use std::sync::{Arc, LazyLock};

use kurbo::{Affine, Cap, Join, Point, Size};

use super::Symbol;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// Gives the colour that lies `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f64) -> Self {
        Self([0, 1, 2].map(|channel| {
            (f64::from(self.0[channel]) * (1.0 - share) + f64::from(other.0[channel]) * share).round() as u8
        }))
    }

    pub fn lighter(self, share: f64) -> Self {
        self.mix(Self::WHITE, share)
    }

    pub fn darker(self, share: f64) -> Self {
        self.mix(Self::BLACK, share)
    }

    /// Gives the luminance as WCAG defines it, from 0 for black to 1 for white.
    pub fn luminance(self) -> f64 {
        static LINEAR: LazyLock<[f64; 256]> = LazyLock::new(|| {
            std::array::from_fn(|channel| match channel as f64 / 255.0 {
                dark @ ..=0.04045 => dark / 12.92,
                light => libm::pow((light + 0.055) / 1.055, 2.4),
            })
        });
        let linear = |channel: u8| LINEAR[usize::from(channel)];
        0.2126 * linear(self.0[0]) + 0.7152 * linear(self.0[1]) + 0.0722 * linear(self.0[2])
    }

    /// Gives the contrast as WCAG defines it, from 1 to 21.
    pub fn contrast(self, other: Self) -> f64 {
        let (one, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        one.max(other) / one.min(other)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

#[derive(Clone, Debug)]
pub enum Paint {
    Solid(Color),
    Gradient(Arc<Gradient>),
    Pattern(Arc<Pattern>),
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl Paint {
    pub fn linear(from: Point, to: Point, stops: &[(f64, Color)]) -> Self {
        Self::opaque_gradient(GradientShape::Linear { from, to }, stops)
    }

    pub fn radial(center: Point, radius: f64, stops: &[(f64, Color)]) -> Self {
        Self::opaque_gradient(GradientShape::Radial { focus: center, focus_radius: 0.0, center, radius }, stops)
    }

    fn opaque_gradient(shape: GradientShape, stops: &[(f64, Color)]) -> Self {
        let stops = stops.iter().map(|&(offset, color)| Stop { offset, color, opacity: 1.0 }).collect();
        Self::Gradient(Arc::new(Gradient { shape, transform: Affine::IDENTITY, stops }))
    }
}

#[derive(Clone, Debug)]
pub struct Gradient {
    pub shape: GradientShape,
    pub transform: Affine,
    /// There is at least one stop, and their offsets rise from 0 to 1.
    pub stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub offset: f64,
    pub color: Color,
    pub opacity: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum GradientShape {
    Linear {
        from: Point,
        to: Point,
    },
    /// It runs from the circle round `focus` to the circle round `center`.
    Radial {
        focus: Point,
        focus_radius: f64,
        center: Point,
        radius: f64,
    },
}

/// A tile that is repeated in both directions.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub tile: Arc<Symbol>,
    /// The tile is cut off at this size, from (0, 0).
    pub size: Size,
    pub transform: Affine,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    pub color: Color,
    pub width: f64,
    pub cap: Cap,
    /// A mitre is cut off at four widths.
    pub join: Join,
    pub dashes: Vec<f64>,
}

impl Stroke {
    /// Makes a pen with round ends and corners.
    pub fn round(color: Color, width: f64) -> Self {
        Self { color, width, cap: Cap::Round, join: Join::Round, dashes: Vec::new() }
    }

    /// Makes a pen with flat ends and sharp corners.
    pub fn sharp(color: Color, width: f64) -> Self {
        Self { cap: Cap::Butt, join: Join::Miter, ..Self::round(color, width) }
    }

    pub fn dashed(self, dashes: &[f64]) -> Self {
        Self { dashes: dashes.to_vec(), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::Color;

    #[test]
    fn contrast_matches_the_published_figures() {
        assert!((Color::BLACK.contrast(Color::WHITE) - 21.0).abs() < 1e-9);
        assert!((Color::hex(0x767676).contrast(Color::WHITE) - 4.54).abs() < 0.005);
    }
}
