//! A portrait in a frame that goes with the theme's title.

use kurbo::{BezPath, Ellipse, Rect, Shape as _};

use crate::geometry::{Disc, rounded};
use crate::picture::{Fit, Picture};
use crate::scene::{Item, Stroke};
use crate::theme::{Theme, TitleStyle};

/// The window follows the picture's proportions, within these limits on its width over its height.
const NARROWEST: f64 = 0.75;
const WIDEST: f64 = 1.6;
/// A wider picture is likely a group, whose outer faces an oval would cut off.
const WIDEST_OVAL: f64 = 1.05;
/// The proportions of an oval window at its roundest, for a picture that is cropped.
const ROUNDEST_OVAL: f64 = 0.85;
/// The width of the frame, as a share of the window's shorter side.
const FRAME_WIDTH: f64 = 0.085;
/// The same for a medallion, as a share of the whole.
const MEDALLION_FRAME: f64 = 0.085;
/// The share of the window that a picture fills if it is shown whole.
const WHOLE_PICTURE: f64 = 0.88;
/// How exactly curves are followed, in millimetres.
const TOLERANCE: f64 = 0.01;

/// A picture with the shape of its frame.
pub struct Portrait {
    picture: Picture,
    /// The window's width, where its height is 1.
    window_width: f64,
    pub is_oval: bool,
}

impl Portrait {
    pub fn new(picture: Picture, theme: &Theme) -> Self {
        let aspect = picture.aspect().clamp(NARROWEST, WIDEST);
        let is_oval = matches!(theme.title, TitleStyle::Initials | TitleStyle::Engraved)
            && aspect <= WIDEST_OVAL
            && theme.art.portrait.is_none();
        let window_width = if is_oval && picture.fit == Fit::Cover { aspect.min(ROUNDEST_OVAL) } else { aspect };
        Self { picture, window_width, is_oval }
    }

    /// Gives the width of the frame, where the window's height is 1.
    fn frame_width(&self) -> f64 {
        FRAME_WIDTH * self.window_width.min(1.0)
    }

    /// Gives the width of the whole as a multiple of its height.
    pub fn aspect(&self) -> f64 {
        (self.window_width + 2.0 * self.frame_width()) / (1.0 + 2.0 * self.frame_width())
    }

    /// Draws the picture and its frame in a place that has their proportions.
    pub fn draw(&self, place: Rect, theme: &Theme) -> Vec<Item> {
        let width = place.height() * self.frame_width() / (1.0 + 2.0 * self.frame_width());
        if let Some(art) = &theme.art.portrait {
            // The picture reaches under the frame, whose inner edge need not be straight.
            let window = place.inset(-width / 2.0);
            let picture = Item::clipped(rounded(window, 0.0), vec![self.in_window(window)]);
            let paper = Item::fill(rounded(window, 0.0), theme.colors.paper);
            return [vec![paper, picture], super::edging(art, place, width)].concat();
        }
        let corner = if theme.title == TitleStyle::Playful { 2.0 * width } else { 0.0 };
        let frame = Frame { outer: place, width, corner, is_oval: self.is_oval };
        frame.round(Some(self.in_window(place.inset(-width))), theme.title, theme)
    }

    fn in_window(&self, window: Rect) -> Item {
        let room = Rect::from_center_size(window.center(), window.size() * WHOLE_PICTURE);
        match self.picture.fit {
            Fit::Cover => self.picture.covering(window, false),
            Fit::Contain if self.is_oval => {
                let disc = Disc { center: room.center(), radius: room.size().min_side() / 2.0 };
                self.picture.placed(self.picture.within(disc), false)
            }
            Fit::Contain => self.picture.placed(room, false),
        }
    }
}

/// Draws a round frame of some style, with a picture in it if there is one. `place` is a square.
pub fn medallion(picture: Option<&Picture>, place: Rect, style: TitleStyle, theme: &Theme) -> Vec<Item> {
    let frame = Frame { outer: place, width: MEDALLION_FRAME * place.width(), corner: 0.0, is_oval: true };
    let portrait = picture.map(|picture| Portrait { picture: picture.clone(), window_width: 1.0, is_oval: true });
    frame.round(portrait.map(|portrait| portrait.in_window(place.inset(-frame.width))), style, theme)
}

/// The band round a window. The styles give depths and thicknesses as shares of its width.
struct Frame {
    outer: Rect,
    width: f64,
    /// The radius of the outer corners, unless it is an oval.
    corner: f64,
    is_oval: bool,
}

impl Frame {
    /// Draws the frame round what its window shows.
    fn round(&self, shown: Option<Item>, style: TitleStyle, theme: &Theme) -> Vec<Item> {
        let mut items = match style {
            TitleStyle::Initials => self.gilded(theme),
            TitleStyle::Engraved => self.hatched(theme),
            TitleStyle::Playful => self.scalloped(theme),
            TitleStyle::Plain => self.mounted(theme),
        };
        items.push(Item::fill(self.line(1.0), theme.inks.area_color(theme.colors.square_alt)));
        items.extend(shown.map(|item| Item::clipped(self.line(1.0), vec![item])));
        items.push(Item::stroke(self.line(1.0), Stroke::round(theme.colors.ink, 0.07 * self.width)));
        items
    }

    /// Gives the line round the frame at a depth from 0, which is its outer edge, to 1, which is the window's.
    fn line(&self, depth: f64) -> BezPath {
        let rect = self.outer.inset(-depth * self.width);
        if !self.is_oval {
            return rounded(rect, (self.corner - depth * self.width).max(0.0));
        }
        let mut path = Ellipse::from_rect(rect).to_path(TOLERANCE);
        path.close_path();
        path
    }

    /// Repeats a mark of some `length` round the frame, about `pitch` apart and with no seam.
    fn marks(&self, depth: f64, pen: Stroke, length: f64, pitch: f64) -> Item {
        let line = self.line(depth);
        let perimeter = line.perimeter(TOLERANCE);
        let (length, pitch) = (length * self.width, perimeter / (perimeter / (pitch * self.width)).round());
        Item::stroke(line, pen.dashed(&[length, pitch - length]))
    }

    /// Draws gold mouldings round a coloured band with pearls.
    fn gilded(&self, theme: &Theme) -> Vec<Item> {
        let (colors, inks) = (&theme.colors, &theme.inks);
        let (gold, pen) = (inks.area_color(colors.trim), Stroke::round(colors.ink, 0.06 * self.width));
        vec![
            Item::outlined(self.line(0.03), gold, pen.clone()),
            Item::outlined(self.line(0.24), inks.area_color(colors.accent), pen.clone()),
            self.marks(0.51, Stroke::round(inks.mark_color(colors.paper), 0.3 * self.width), 0.01, 0.6),
            Item::outlined(self.line(0.78), gold, pen),
        ]
    }

    /// Draws a hatched band between a thick line and a thin one.
    fn hatched(&self, theme: &Theme) -> Vec<Item> {
        let colors = &theme.colors;
        vec![
            Item::outlined(self.line(0.07), colors.paper, Stroke::round(colors.ink, 0.14 * self.width)),
            self.marks(0.42, Stroke::sharp(colors.ink, 0.66 * self.width), 0.08, 0.25),
            Item::outlined(self.line(0.75), colors.paper, Stroke::round(colors.ink, 0.07 * self.width)),
        ]
    }

    /// Draws a bright band with a scalloped edge.
    fn scalloped(&self, theme: &Theme) -> Vec<Item> {
        let (colors, bright) = (&theme.colors, theme.inks.area_color(theme.colors.trim));
        vec![
            self.marks(0.45, Stroke::round(colors.ink, 0.9 * self.width), 0.01, 0.76),
            self.marks(0.45, Stroke::round(bright, 0.76 * self.width), 0.01, 0.76),
            Item::fill(self.line(0.45), bright),
            Item::fill(self.line(0.76), colors.paper),
        ]
    }

    /// Draws a blank mount inside one line.
    fn mounted(&self, theme: &Theme) -> Vec<Item> {
        vec![Item::outlined(self.line(0.1), theme.colors.paper, Stroke::sharp(theme.colors.accent, 0.2 * self.width))]
    }
}
