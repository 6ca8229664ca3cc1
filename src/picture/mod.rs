//! Pictures that can be placed in a scene: the built-in set, emoji, and the user's files.

pub mod arms;
mod built_in;
mod charges;
mod color_profile;
pub mod emoji;
mod grey;
mod iconify;
pub mod inks;
pub mod jpeg;
mod library;
mod motif;
mod outline;
mod photo;
mod reference;
pub mod search;
mod silhouette;
mod svg;
mod variants;

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Affine, Point, Rect};

pub use charges::MOST_CHARGES;
pub use grey::GreyCopier;
pub use inks::{Coloring, Inks};
pub use library::Pictures;
pub use motif::Motif;
use photo::Photo;
pub use reference::{Facing, Fit, PictureRef};
pub use silhouette::outlines_of;
#[cfg(feature = "cli")]
pub use svg::listen_for_skipped_art;
pub use variants::{own_name, own_names, variant_name};

use crate::geometry::{Disc, fitted, mapping};
use crate::scene::{Color, Group, Item, Stroke, Symbol};

/// Into how many rows a picture's outline is cut, for fitting it into a square.
const ROWS: usize = 6;
/// Ink that is thinner than this, in the symbol's units, counts as none.
const THINNEST_INK: f64 = 1e-3;
/// Ink may reach past the view by this share of its size before it is clipped.
const OVERHANG: f64 = 0.02;
/// A symbol's box is larger than its ink by at least this share on each side.
const PADDING: f64 = 0.05;
/// A picture that stands at the foot of another leaves this share of the width free on each side.
const GUEST_INSET: f64 = 0.28;

/// A loaded picture, ready to be placed at any size. Its "ink" is the area that it actually draws on.
#[derive(Clone)]
pub struct Picture {
    symbol: Arc<Symbol>,
    /// The box that is fitted into the available room, in the symbol's coordinates.
    pub bounds: Rect,
    /// The view box, in the same coordinates.
    view: Rect,
    /// The length of one unit of those coordinates in millimetres, if the picture's file gives it a size.
    unit: Option<f64>,
    pub fit: Fit,
    /// The point that a crop keeps, in shares of the width and the height from the top left.
    pub focus: Option<Point>,
    /// The direction in which the figure looks, if it has one.
    pub faces: Option<Facing>,
    /// Whether its own patch of water was left out, so that it needs waves in front of it.
    pub is_afloat: bool,
    /// The area in which another picture can be placed, if there is one.
    inside: Option<Rect>,
    /// For each row from top to bottom, where its ink begins and ends, as shares of the width.
    rows: [Range<f64>; ROWS],
    /// The photos in the picture, each with its width in the symbol's coordinates.
    photos: Vec<(Rc<Photo>, f64)>,
}

impl Picture {
    /// Creates a picture whose bounds are those of its ink. Ink outside `view` is cut off.
    fn new(name: &str, view: Rect, mut items: Vec<Item>) -> Self {
        let ink = outline::bounds(&items).unwrap_or(view);
        let bounds = Some(ink.intersect(view)).filter(|bounds| bounds.size().min_side() > THINNEST_INK).unwrap_or(view);
        let rows = outline::rows(&items, bounds);
        if !view.inflate(OVERHANG * view.width(), OVERHANG * view.height()).contains_rect(ink) {
            items = vec![Item::clipped(crate::geometry::rounded(view, 0.0), items)];
        }
        // The ink is only estimated, and a sharp corner can reach well past it.
        let reach = bounds.inflate(PADDING * bounds.width(), PADDING * bounds.height()).union(view);
        Self::of_symbol(Symbol::new(name, reach, items), bounds, view, rows)
    }

    fn of_symbol(symbol: Arc<Symbol>, bounds: Rect, view: Rect, rows: [Range<f64>; ROWS]) -> Self {
        Self {
            symbol,
            bounds,
            view,
            unit: None,
            fit: Fit::Contain,
            focus: None,
            faces: None,
            is_afloat: false,
            inside: None,
            rows,
            photos: Vec::new(),
        }
    }

    /// Returns the height of the ink in millimetres on the usual sheet, if the picture's file gives it a size.
    pub fn natural_height(&self) -> Option<f64> {
        self.unit.map(|unit| unit * self.bounds.height())
    }

    /// Reports whether two pictures are one drawing in one colouring.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.symbol, &other.symbol)
    }

    /// Makes a picture of items that were drawn in code. It takes up all of `view`, whatever they cover.
    pub fn drawn(name: &str, view: Rect, items: Vec<Item>) -> Self {
        Self { bounds: view, rows: outline::rows(&items, view), ..Self::new(name, view, items) }
    }

    /// Returns the width divided by the height.
    pub fn aspect(&self) -> f64 {
        self.bounds.width() / self.bounds.height()
    }

    /// Returns whether the picture must be mirrored to face `way`.
    pub fn looks_away_from(&self, way: Facing) -> bool {
        self.faces.is_some_and(|faces| faces != way)
    }

    /// Returns where the ink of each row begins and ends, from top to bottom, as shares of the width.
    pub fn rows(&self, is_mirrored: bool) -> impl ExactSizeIterator<Item = Range<f64>> {
        self.rows.iter().map(move |row| if is_mirrored { 1.0 - row.end..1.0 - row.start } else { row.clone() })
    }

    /// Gives the box of each row's ink, where the picture is drawn onto `place`.
    pub fn row_boxes(&self, place: Rect, is_mirrored: bool) -> impl Iterator<Item = Rect> {
        let at = move |across: f64, row: usize| {
            Point::new(place.x0 + across * place.width(), place.y0 + place.height() * row as f64 / ROWS as f64)
        };
        let row_box =
            move |(row, ink): (usize, Range<f64>)| Rect::from_points(at(ink.start, row), at(ink.end, row + 1));
        self.rows(is_mirrored).enumerate().map(row_box)
    }

    /// Makes the drawing's whole page what is placed, and not only its ink.
    pub fn with_whole_page(self) -> Self {
        Self { bounds: self.view, ..self }
    }

    pub fn with_fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// Reports whether the picture is one image of pixels, rather than a drawing.
    pub fn is_photo(&self) -> bool {
        matches!(self.symbol.items[..], [Item::Image(..)])
    }

    /// Gives the pixels of a photo, once they have been made.
    pub fn pixels(&self) -> Option<&crate::scene::Pixels> {
        if let [Item::Image(image, _)] = &self.symbol.items[..] { image.pixels.get().map(Arc::as_ref) } else { None }
    }

    /// Makes a photo fill a frame, unless `named` says how it is to fit.
    pub fn for_frame(self, named: &PictureRef) -> Self {
        if self.is_photo() && named.fit.is_none() { self.with_fit(Fit::Cover) } else { self }
    }

    /// Returns the largest box for the picture that keeps its ink within a disc.
    pub fn within(&self, disc: Disc) -> Rect {
        let reach = |(index, row): (usize, &Range<f64>)| {
            let down = ((index as f64 + 0.5) / ROWS as f64 - 0.5).abs() + 0.25 / ROWS as f64;
            libm::hypot((0.5 - row.start).max(row.end - 0.5) * self.aspect(), down)
        };
        let height = disc.radius / self.rows.iter().enumerate().map(reach).fold(0.5, f64::max);
        Rect::from_center_size(disc.center, (height * self.aspect(), height))
    }

    /// Draws the whole picture, as large as `room` allows.
    pub fn placed(&self, room: Rect, is_mirrored: bool) -> Item {
        self.onto(fitted(self.bounds, room), is_mirrored)
    }

    /// Draws the picture's shapes in one colour with an outline that grows with `rim`, where [`Self::placed`] would.
    pub fn silhouette(&self, room: Rect, is_mirrored: bool, color: Color, rim: f64) -> Item {
        let transform = self.transform(fitted(self.bounds, room), is_mirrored);
        let shapes =
            self.symbol.items.iter().filter_map(|item| if let Item::Shape(shape) = item { Some(shape) } else { None });
        Item::Group(Group::of(
            shapes
                .map(|shape| Item::outlined(transform * &shape.path, color, Stroke::round(color, 3.0 * rim)))
                .collect(),
        ))
    }

    /// Draws the picture just large enough to cover `room`, with its focus near the middle. The caller clips it.
    pub fn covering(&self, room: Rect, is_mirrored: bool) -> Item {
        let focus = self.focus.unwrap_or(Point::new(0.5, 0.5));
        let focus = if is_mirrored { Point::new(1.0 - focus.x, focus.y) } else { focus };
        self.onto(self.cover(room, focus, room.center(), 1.0), is_mirrored)
    }

    /// Finds the place in which the picture covers `room`, with its point `focus` as near to `target` as it can be.
    /// With a `zoom` of 1 it is just large enough.
    pub fn cover(&self, room: Rect, focus: Point, target: Point, zoom: f64) -> Rect {
        let scale = (room.width() / self.bounds.width()).max(room.height() / self.bounds.height());
        let size = self.bounds.size() * scale * zoom;
        let left = (target.x - focus.x * size.width).max(room.x1 - size.width).min(room.x0);
        let top = (target.y - focus.y * size.height).max(room.y1 - size.height).min(room.y0);
        Rect::from_origin_size((left, top), size)
    }

    /// Draws the picture in `room`, either whole or cropped to cover it, as its `fit` says.
    pub fn filling(&self, room: Rect, is_mirrored: bool) -> Item {
        match self.fit {
            Fit::Contain => self.placed(room, is_mirrored),
            Fit::Cover => Item::clipped(crate::geometry::rounded(room, 0.0), vec![self.covering(room, is_mirrored)]),
        }
    }

    /// Draws the picture at `place`, in millimetres on the page, and tells each photo how large it is printed.
    pub fn onto(&self, place: Rect, is_mirrored: bool) -> Item {
        for (photo, width) in &self.photos {
            photo.is_printed_at(width * place.width() / self.bounds.width());
        }
        Item::Use(Arc::clone(&self.symbol), self.transform(place, is_mirrored))
    }

    fn transform(&self, place: Rect, is_mirrored: bool) -> Affine {
        mapping(self.bounds, if is_mirrored { Rect::new(place.x1, place.y0, place.x0, place.y1) } else { place })
    }

    /// Draws this picture as a part of a larger one, and adds its photos to that picture's `photos`.
    fn as_part(&self, room: Rect, photos: &mut Vec<(Rc<Photo>, f64)>) -> Item {
        let place = fitted(self.bounds, room);
        photos.extend(
            self.photos.iter().map(|(photo, width)| (Rc::clone(photo), width * place.width() / self.bounds.width())),
        );
        Item::Use(Arc::clone(&self.symbol), self.transform(place, false))
    }

    /// Returns a new picture with `guest` standing in this one: in its `inside` area, or else at the bottom.
    fn holding(&self, guest: &Picture) -> Self {
        let Rect { x0, y0, x1, y1 } = self.bounds;
        let room = self.inside.unwrap_or(Rect::new(
            x0 + GUEST_INSET * (x1 - x0),
            y0.midpoint(y1),
            x1 - GUEST_INSET * (x1 - x0),
            y1,
        ));
        let place = fitted(guest.bounds, room);
        let mut photos = self.photos.clone();
        let items = vec![
            Item::Use(Arc::clone(&self.symbol), Affine::IDENTITY),
            guest.as_part(place + kurbo::Vec2::new(0.0, room.y1 - place.y1), &mut photos),
        ];
        Self { symbol: Symbol::new(&self.symbol.name, self.symbol.bounds, items), photos, ..self.clone() }
    }
}
