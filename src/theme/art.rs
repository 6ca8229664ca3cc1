//! The files that a theme's frame, walls and trimmings are drawn from.

use kurbo::Rect;

use super::Theme;
use crate::diagnostic::Findings;
use crate::files::Files;
use crate::picture::{Coloring, Motif, PictureRef, Pictures};

/// A photo keeps the pixels that this height needs, in millimetres.
const PHOTO_HEIGHT: f64 = 40.0;
/// The height of a motif whose file gives it no size, in millimetres on the usual sheet.
const USUAL_HEIGHT: f64 = 6.0;

/// Tiles that repeat along a line, and what stands where the line turns or ends.
pub struct Edging<T> {
    /// They take turns. There is at least one.
    pub tiles: Vec<T>,
    pub corner: Option<T>,
}

/// A theme's art, either by name or loaded.
pub struct Art<T> {
    pub frame: Option<Edging<T>>,
    pub wall: Option<Edging<T>>,
    pub maze_wall: Option<Edging<T>>,
    pub plaque: Option<Edging<T>>,
    pub portrait: Option<Edging<T>>,
    /// What lies on a race's squares, by turns.
    pub squares: Vec<T>,
    /// What lies on a maze's squares, by turns.
    pub floor: Vec<T>,
    pub flourish: Option<T>,
    pub header: Option<T>,
    pub pawn: Option<T>,
}

impl<T> Default for Art<T> {
    fn default() -> Self {
        Self {
            frame: None,
            wall: None,
            maze_wall: None,
            plaque: None,
            portrait: None,
            squares: Vec::new(),
            floor: Vec::new(),
            flourish: None,
            header: None,
            pawn: None,
        }
    }
}

impl Theme {
    /// Loads the art that the theme names, in the inks that it has by now.
    pub fn load_art(&mut self, files: &Files, findings: &mut Findings) {
        let mut pictures = Pictures::new(files, self.inks.clone(), self.colors.ink, &self.pictures);
        let mut load = |named: &PictureRef| {
            let picture = pictures.get(named, Coloring::Natural, findings)?;
            picture.onto(Rect::new(0.0, 0.0, PHOTO_HEIGHT * picture.aspect(), PHOTO_HEIGHT), false);
            Some(Motif::new(&picture, USUAL_HEIGHT))
        };
        let mut edging = |named: &Option<Edging<PictureRef>>| {
            let named = named.as_ref()?;
            let tiles: Vec<_> = named.tiles.iter().filter_map(&mut load).collect();
            let corner = named.corner.as_ref().and_then(&mut load);
            (!tiles.is_empty()).then_some(Edging { tiles, corner })
        };
        let named = &self.named_art;
        self.art = Art {
            frame: edging(&named.frame),
            wall: edging(&named.wall),
            maze_wall: edging(&named.maze_wall),
            plaque: edging(&named.plaque),
            portrait: edging(&named.portrait),
            squares: named.squares.iter().filter_map(&mut load).collect(),
            floor: named.floor.iter().filter_map(&mut load).collect(),
            flourish: named.flourish.as_ref().and_then(&mut load),
            header: named.header.as_ref().and_then(&mut load),
            pawn: named.pawn.as_ref().and_then(&mut load),
        };
        pictures.develop(findings);
    }
}
