//! A loaded theme: every colour, font, picture and style that the sheets need.

mod art;
mod cards;
mod colors;
mod drawings;
pub mod file;
mod layers;
mod limits;
mod load;
mod scenes;

use std::collections::BTreeMap;

pub use art::{Art, Edging};
pub use colors::Colors;
pub use file::{Ornament, ThemeChoice};
#[cfg(feature = "cli")]
pub use load::description;
pub use load::{built_in_name, load, names};
pub use scenes::{Scene, scene_for};

use crate::diagnostic::{Location, Spanned};
use crate::fonts::FontChoice;
use crate::picture::{Coloring, Inks, Motif, PictureRef};
use crate::scene::Color;

/// How a game looks, after its theme has been merged with those that it extends.
pub struct Theme {
    pub colors: Colors,
    pub fonts: FontChoice,
    pub inks: Inks,
    /// Replacements for built-in pictures by name, and the pictures for `start`, `goal` and each player.
    /// The variants of `cat` are under `cat-2`, `cat-3` and so on.
    pub pictures: BTreeMap<String, PictureRef>,
    pub backdrop: Backdrop,
    pub frame: Border<FrameStyle>,
    pub wall: Border<WallStyle>,
    pub maze_wall: Border<WallStyle>,
    pub squares: SquareStyle,
    pub title: TitleStyle,
    pub ornaments: BTreeMap<Corner, PictureRef>,
    pub cards: cards::CardTheme,
    pub credit: Option<Spanned<String>>,
    pub scenery: Vec<SceneryKind>,
    pub scenes: Vec<Scene>,
    named_art: Art<PictureRef>,
    /// It is empty until [`Self::load_art`] is called.
    pub art: Art<Motif>,
}

impl Theme {
    /// Tells whether the landscape round a winding track has ground for a building to stand on.
    pub fn has_ground(&self) -> bool {
        !matches!(self.backdrop.style, BackdropStyle::Gradient | BackdropStyle::Flat)
    }

    /// Tells whether every picture that the landscape may show is named by a built-in file, and so has no fault.
    pub fn has_built_in_landscape(&self) -> bool {
        let scenery = self.scenery.iter().flat_map(|kind| &kind.pictures);
        let mut all = scenery.chain(self.pictures.values()).chain(&self.backdrop.picture).chain(&self.backdrop.pattern);
        all.all(|named| matches!(named.from.span.source.location, Location::BuiltIn(_)))
    }

    /// Gives the colouring of a thing in the landscape: `wanted`, or only its lines where there is no backdrop.
    pub fn scenery_coloring(&self, wanted: Coloring) -> Coloring {
        let is_bare = self.backdrop.style == BackdropStyle::None;
        self.inks.coloring(if is_bare { Coloring::Outlined(self.colors.trim) } else { wanted })
    }

    /// Turns the theme into black line art on white. Its styles, fonts and pictures stay.
    pub fn in_black_ink(self) -> Self {
        let mut colors = self.colors.in_black_ink();
        // This frame is nothing but its colour. The others draw in ink on it.
        if self.frame.style == FrameStyle::Line {
            colors.frame = colors.ink;
        }
        let inks = Inks { replaced: BTreeMap::new(), one_ink: Some((colors.ink, colors.paper)) };
        // A picture or a pattern would lie grey over the whole sheet.
        let backdrop = Backdrop { land: None, water: None, picture: None, pattern: None, ..self.backdrop };
        Self { colors, inks, backdrop, ..self }
    }
}

/// What is drawn behind the board.
#[derive(Clone, Debug)]
pub struct Backdrop {
    pub style: BackdropStyle,
    /// How densely stars, flowers or clouds are scattered. The default is 1.
    pub density: f64,
    /// The share of the height that sea or meadow takes.
    pub horizon: f64,
    pub has_constellations: bool,
    /// Decides where the scattered things fall.
    pub seed: u64,
    /// The colours of land and water, where the style's own are not wanted.
    pub land: Option<Color>,
    pub water: Option<Color>,
    /// Whether a river crosses a winding track.
    pub has_river: bool,
    /// What covers the backdrop, and what is repeated over it.
    pub picture: Option<PictureRef>,
    pub pattern: Option<PictureRef>,
}

/// One kind of thing in the scenery, such as trees.
pub struct SceneryKind {
    pub pictures: Vec<PictureRef>,
    pub habitat: Habitat,
    /// How common it is. The default is 1.
    pub frequency: f64,
    /// How many may stand together.
    pub group: usize,
    /// How many a board may show.
    pub most: Option<usize>,
    /// In millimetres on the usual sheet, in place of the size that each file gives.
    pub height: Option<f64>,
    /// How far it may be turned either way, in radians.
    pub tilt: f64,
}

/// Where a piece of scenery belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habitat {
    Ground,
    /// On the ground, beside water.
    Shore,
    Water,
    Sky,
    /// Far away, on the line between land and sky.
    Horizon,
    /// A wide strip that is repeated along that line.
    Skyline,
    /// Along the frame, with its feet on it.
    Margin,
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
    /// Land round the board, in a sea that is seen from above.
    Island,
    Gradient,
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
    /// Made of the theme's own tiles.
    Tiled(Walled),
}

/// What a wall belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walled {
    Track,
    Maze,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SquareStyle {
    Gilded,
    Arcade,
    Tiles,
    Stones,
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
