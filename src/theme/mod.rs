//! A theme, resolved: every colour, font, picture and style that the sheets ask for.

mod colors;
pub mod file;
mod load;

use std::collections::BTreeMap;

pub use colors::Colors;
pub use file::{Ornament, ThemeChoice};
pub use load::{description, load, names};

use crate::diagnostic::Spanned;
use crate::fonts::FontChoice;
use crate::picture::{Inks, PictureRef};

pub struct Theme {
    pub colors: Colors,
    pub fonts: FontChoice,
    pub inks: Inks,
    /// For our own pictures by name, for `start` and `goal`, and for each player.
    pub pictures: BTreeMap<String, PictureRef>,
    pub backdrop: Backdrop,
    pub frame: Border<FrameStyle>,
    pub wall: Border<WallStyle>,
    pub maze_wall: Border<WallStyle>,
    pub squares: SquareStyle,
    pub title: TitleStyle,
    pub ornaments: BTreeMap<Corner, PictureRef>,
    pub credit: Option<Spanned<String>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Backdrop {
    pub style: BackdropStyle,
    /// How thickly stars, flowers or clouds are strewn; 1 is usual.
    pub density: f64,
    /// The share of the height that sea or meadow takes.
    pub horizon: f64,
    pub has_constellations: bool,
    pub seed: u64,
}

/// A frame or a wall.
#[derive(Clone, Copy, Debug)]
pub struct Border<Style> {
    pub style: Style,
    /// Against the style's usual width.
    pub weight: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BackdropStyle {
    NightSky,
    Meadow,
    Engraved,
    Flat,
    #[default]
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FrameStyle {
    Vine,
    Guilloche,
    Bunting,
    Line,
    #[default]
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WallStyle {
    Beaded,
    Hatched,
    Hedge,
    Stone,
    #[default]
    Line,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SquareStyle {
    Gilded,
    Arcade,
    Tiles,
    #[default]
    Plain,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TitleStyle {
    /// Small capitals with coloured initials, over a sprig of vine.
    Initials,
    /// Small capitals between rules.
    Engraved,
    /// Bold, over a wavy line.
    Playful,
    #[default]
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Corner {
    pub const ALL: [Self; 4] = [Self::TopLeft, Self::TopRight, Self::BottomLeft, Self::BottomRight];

    pub fn is_left(self) -> bool {
        matches!(self, Self::TopLeft | Self::BottomLeft)
    }

    pub fn is_top(self) -> bool {
        matches!(self, Self::TopLeft | Self::TopRight)
    }
}
