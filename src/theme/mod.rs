//! A loaded theme: every colour, font, picture and style that the sheets need.

mod cards;
mod colors;
pub mod file;
mod load;

use std::collections::BTreeMap;

pub use colors::Colors;
pub use file::{Ornament, ThemeChoice};
#[cfg(feature = "cli")]
pub use load::description;
pub use load::{load, names};

use crate::diagnostic::Spanned;
use crate::fonts::FontChoice;
use crate::picture::{Inks, PictureRef};

/// How a game looks, after its theme has been merged with those that it extends.
pub struct Theme {
    pub colors: Colors,
    pub fonts: FontChoice,
    pub inks: Inks,
    /// Replacements for built-in pictures by name, and the pictures for `start`, `goal` and each player.
    pub pictures: BTreeMap<String, PictureRef>,
    pub backdrop: Backdrop,
    pub frame: Border<FrameStyle>,
    pub wall: Border<WallStyle>,
    pub maze_wall: Border<WallStyle>,
    pub squares: SquareStyle,
    pub title: TitleStyle,
    pub ornaments: BTreeMap<Corner, PictureRef>,
    #[allow(dead_code, reason = "the cards are not drawn yet")]
    pub cards: cards::CardTheme,
    pub credit: Option<Spanned<String>>,
}

impl Theme {
    /// Turns the theme into black line art on white. Its styles, fonts and pictures stay.
    pub fn in_black_ink(self) -> Self {
        let mut colors = self.colors.in_black_ink();
        // This frame is nothing but its colour. The others draw in ink on it.
        if self.frame.style == FrameStyle::Line {
            colors.frame = colors.ink;
        }
        let inks = Inks { replaced: BTreeMap::new(), one_ink: Some((colors.ink, colors.paper)) };
        Self { colors, inks, ..self }
    }
}

/// What is drawn behind the board.
#[derive(Clone, Copy, Debug)]
pub struct Backdrop {
    pub style: BackdropStyle,
    /// How densely stars, flowers or clouds are scattered. The default is 1.
    pub density: f64,
    /// The share of the height that sea or meadow takes.
    pub horizon: f64,
    pub has_constellations: bool,
    /// Decides where the scattered things fall.
    pub seed: u64,
}

/// The style and thickness of a frame or a wall.
#[derive(Clone, Copy, Debug)]
pub struct Border<Style> {
    pub style: Style,
    /// The thickness, as a multiple of the style's normal width.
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

/// A corner of the board, which can hold an ornament.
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
