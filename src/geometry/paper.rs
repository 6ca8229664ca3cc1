//! Lengths and papers.

use kurbo::Size;

pub const INCH: f64 = 25.4;
pub const POINT: f64 = INCH / 72.0;

/// A length in millimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length(pub f64);

impl Length {
    /// Reads a number and its unit. Zero needs none.
    pub fn parse(typed: &str) -> Option<Self> {
        match split_unit(typed) {
            Some((digits, unit)) => Some(Self(number(digits)? * unit)).filter(|length| length.0.is_finite()),
            None => number(typed).filter(|&number| number == 0.0).map(Self),
        }
    }
}

/// Reads a number such as `0.125`, `0,125` or `1/8`.
fn number(typed: &str) -> Option<f64> {
    let decimal = |digits: &str| digits.trim().replace(',', ".").parse::<f64>().ok();
    let value = match typed.split_once('/') {
        Some((above, below)) => decimal(above)? / decimal(below)?,
        None => decimal(typed)?,
    };
    value.is_finite().then_some(value)
}

/// Reads two lengths with an `x` between them. Also returns the length of the second one's unit in millimetres.
fn sides(typed: &str) -> Option<(Size, f64)> {
    let typed = typed.to_lowercase().replace('×', "x").replace(' ', "");
    let (first, second) = typed.split_once('x')?;
    let (digits, unit) = split_unit(second)?;
    let width = number(first).map(|side| side * unit).or_else(|| Some(Length::parse(first)?.0))?;
    Some((Size::new(width, number(digits)? * unit), unit))
}

/// Splits off the unit, and returns the digits and the length of that unit in millimetres.
fn split_unit(typed: &str) -> Option<(&str, f64)> {
    let typed = typed.trim();
    let digits = typed.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '"');
    let unit = match typed[digits.len()..].to_ascii_lowercase().as_str() {
        "mm" => 1.0,
        "cm" => 10.0,
        "in" | "inch" | "inches" | "\"" => INCH,
        "pt" => POINT,
        _ => return None,
    };
    Some((digits, unit))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    #[default]
    Landscape,
    Portrait,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    pub long: f64,
    pub short: f64,
    /// Whether someone who uses this paper is likely to have A4 in their printer, rather than Letter.
    pub is_metric: bool,
}

const NAMED: [(&str, Paper); 11] = [
    ("tabloid", Paper::TABLOID),
    ("ledger", Paper::TABLOID),
    ("11x17", Paper::TABLOID),
    ("letter", Paper::LETTER),
    ("legal", Paper::inches(14.0, 8.5)),
    ("a0", Paper::metric(1189.0, 841.0)),
    ("a1", Paper::metric(841.0, 594.0)),
    ("a2", Paper::metric(594.0, 420.0)),
    ("a3", Paper::metric(420.0, 297.0)),
    ("a4", Paper::A4),
    ("a5", Paper::metric(210.0, 148.0)),
];

impl Paper {
    pub const TABLOID: Self = Self::inches(17.0, 11.0);
    pub const LETTER: Self = Self::inches(11.0, 8.5);
    pub const A4: Self = Self::metric(297.0, 210.0);
    /// Below this, margins and frame leave no room for a board.
    pub const SHORTEST_SIDE: f64 = 100.0;
    pub const LONGEST_SIDE: f64 = 2000.0;

    const fn inches(long: f64, short: f64) -> Self {
        Self { long: long * INCH, short: short * INCH, is_metric: false }
    }

    const fn metric(long: f64, short: f64) -> Self {
        Self { long, short, is_metric: true }
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    /// Reads a name, or a size such as `18x24in` or `50cm x 70cm`.
    pub fn parse(typed: &str) -> Option<Self> {
        let typed = typed.trim().to_lowercase().replace('×', "x").replace(' ', "");
        let name = if typed == "17x11" { "11x17" } else { &typed };
        if let Some((_, paper)) = NAMED.iter().find(|(known, _)| *known == name) {
            return Some(*paper);
        }
        let (Size { width, height }, unit) = sides(&typed)?;
        Some(Self { long: width.max(height), short: width.min(height), is_metric: unit == 1.0 || unit == 10.0 })
    }

    /// Reads a width and a height, such as `50x70mm`.
    pub fn parse_sides(typed: &str) -> Option<Size> {
        sides(typed).map(|(size, _)| size)
    }

    pub fn size(self, orientation: Orientation) -> Size {
        match orientation {
            Orientation::Landscape => Size::new(self.long, self.short),
            Orientation::Portrait => Size::new(self.short, self.long),
        }
    }

    /// Returns the paper that someone who uses this one is likely to have in a desk printer.
    pub fn desk_paper(self) -> Self {
        if self.is_metric { Self::A4 } else { Self::LETTER }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_read_in_every_unit() {
        for typed in ["3.175mm", "0,3175 cm", "0.125in", "1/8\"", "9PT"] {
            assert!((Length::parse(typed).unwrap().0 - 3.175).abs() < 1e-9, "{typed}");
        }
        assert_eq!(["3", "mm", "1/0in", "nanmm", "3 ells"].map(Length::parse), [None; 5]);
    }

    #[test]
    fn a_size_is_read_either_way_round() {
        assert_eq!(Paper::parse("11 × 17 in"), Some(Paper::TABLOID));
        assert_eq!(Paper::parse("29.7cm x 210mm"), Some(Paper::A4));
        assert_eq!(Paper::parse("18x24"), None);
    }
}
