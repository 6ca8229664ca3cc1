//! How a group is combined with what lies under it: masks and blend modes.

use kurbo::Rect;

use super::Item;

/// Items that are not drawn, but say how much of a group shows at each point.
#[derive(Clone, Debug)]
pub struct Mask {
    pub kind: MaskKind,
    /// Nothing shows outside these bounds.
    pub bounds: Rect,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaskKind {
    /// The group shows where the mask is light.
    Luminance,
    /// The group shows where the mask is opaque.
    Alpha,
}

/// The blend modes that PDF and SVG have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blend {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
}

impl Blend {
    /// Gives the mode's name in CSS. Its name in PDF is the same words with capitals and no hyphen.
    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Multiply => "multiply",
            Self::Screen => "screen",
            Self::Overlay => "overlay",
            Self::Darken => "darken",
            Self::Lighten => "lighten",
            Self::ColorDodge => "color-dodge",
            Self::ColorBurn => "color-burn",
            Self::HardLight => "hard-light",
            Self::SoftLight => "soft-light",
            Self::Difference => "difference",
            Self::Exclusion => "exclusion",
            Self::Hue => "hue",
            Self::Saturation => "saturation",
            Self::Color => "color",
            Self::Luminosity => "luminosity",
        }
    }
}
