//! What surrounds any board: backdrop, ornaments, frame, credit and crop marks.

mod figure;
mod ornaments;
mod sights;

use std::collections::BTreeMap;

use kurbo::{BezPath, Rect, Size};

use self::ornaments::Ornaments;
pub use self::sights::Sight;
use self::sights::Sights;
use super::decor::{self, Course, FreeSpace, Room, Scenery};
use super::{Typography, credit};
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::geometry::{INCH, POINT, Polygon, polyline, rounded};
use crate::picture::{Coloring, Fit, PictureRef, Pictures};
use crate::scene::{Color, Item, Page, Stroke};
use crate::theme::Theme;

/// The shorter side of the usual sheet. Many lengths are given for that sheet, and scaled for any other.
const USUAL_SIDE: f64 = 11.0 * INCH;
/// The gap between the frame and the board, in millimetres on the usual sheet.
const PADDING: f64 = 3.4;
/// The gap between the bleed and a crop mark, and the mark's length and width, in millimetres.
const CROP_MARK_GAP: f64 = 1.5;
const CROP_MARK_LENGTH: f64 = 5.0;
const CROP_MARK_WIDTH: f64 = 0.25 * POINT;

/// The board's page, and the room that its frame leaves.
pub struct Canvas<'a> {
    design: &'a Design,
    pub size: Size,
    /// The size of the sheet, where the usual sheet is 1.
    pub scale: f64,
    /// The area that the backdrop covers.
    pub backdrop: Rect,
    /// What the board itself draws in place of the theme's backdrop and ornaments.
    pub ground: Option<Vec<Item>>,
    /// The frame's outer edge.
    frame: Rect,
    /// The frame's inner edge.
    pub inside: Rect,
    /// The room for the board.
    pub area: Rect,
    bleed: f64,
    /// Where the background lies, if it is a drawing that the track follows.
    pub map: Option<Rect>,
    /// The track, if it winds through the landscape.
    pub course: Option<Course>,
    /// The large pictures that are to stand beside squares.
    pub sights: Vec<Sight>,
}

impl<'a> Canvas<'a> {
    pub fn new(design: &'a Design) -> Self {
        let (size, bleed) = (design.print.size(), design.print.bleed);
        let scale = size.min_side() / USUAL_SIDE;
        let frame = size.to_rect().inset(-design.print.margin);
        let inside = frame.inset(-decor::frame_width(&design.theme, scale));
        // Without bleed the backdrop ends halfway under the frame, so that no hairline of it shows outside.
        let backdrop =
            if bleed > 0.0 { size.to_rect().inset(bleed) } else { frame.inset(-(inside.x0 - frame.x0) / 2.0) };
        Self {
            design,
            size,
            scale,
            backdrop,
            frame,
            inside,
            area: inside.inset(-PADDING * scale),
            bleed,
            map: None,
            course: None,
            ground: None,
            sights: Vec::new(),
        }
    }

    pub fn theme(&self) -> &'a Theme {
        &self.design.theme
    }

    /// Makes the page, with `board` between the backdrop and the credit. `covered` is what the board hides.
    pub fn page(
        &self,
        board: Vec<Item>,
        covered: &[Polygon],
        typography: &Typography<'_>,
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Page {
        let theme = &self.design.theme;
        let sights = Sights::place(self, covered, typography, findings);
        let covered = &covered.iter().cloned().chain(sights.outlines()).collect::<Vec<_>>();
        let ornaments = Ornaments::place(self, covered, pictures, findings);
        let backdrop = match &self.design.background {
            Some(named) => self.background_picture(named, pictures, findings),
            None if let Some(ground) = &self.ground => vec![Item::clipped(rounded(self.backdrop, 0.0), ground.clone())],
            None if self.design.needs_landscape() => self.scenery(covered, &ornaments, pictures, findings),
            None => Vec::new(),
        };
        let mut items = vec![
            Item::named("backdrop", None, backdrop),
            Item::named("ornaments", None, ornaments.draw(self)),
            Item::named("frame", None, decor::frame(self.frame, theme, self.scale)),
        ];
        items.extend((!sights.items.is_empty()).then(|| Item::named("landmarks", None, sights.items)));
        items.extend(board);
        items.extend(credit::draw(
            &credit::text(self.design, pictures),
            self.frame,
            self.area.y1,
            typography,
            findings,
        ));
        if self.bleed == 0.0 {
            return Page::new(self.size, items);
        }
        let mut surround = self.bleed;
        if self.design.print.has_crop_marks {
            items.push(self.crop_marks());
            surround = self.bleed + CROP_MARK_GAP + CROP_MARK_LENGTH;
        }
        Page { bleed: self.bleed, surround, ..Page::new(self.size, items) }
    }

    /// Tells whether the track winds through the theme's landscape, and not over a picture of the user's.
    pub fn has_landscape(&self) -> bool {
        self.course.is_some() && self.design.background.is_none()
    }

    /// Measures the room that is left round what is `covered`.
    pub fn room(&self, covered: &[Polygon]) -> Room {
        self.bare_scenery(covered).room(&[], &self.design.theme)
    }

    /// Describes the backdrop as it is without ornaments.
    fn bare_scenery<'s>(&'s self, covered: &'s [Polygon]) -> Scenery<'s> {
        Scenery {
            area: self.backdrop,
            space: self.free_space(covered),
            ornaments: &[],
            free_corners: const { &BTreeMap::new() },
            scale: self.scale,
            course: self.course.as_ref(),
        }
    }

    fn free_space<'s>(&self, covered: &'s [Polygon]) -> FreeSpace<'s> {
        FreeSpace { bounds: self.inside, obstacles: covered }
    }

    /// Draws the theme's backdrop and scenery.
    fn scenery(
        &self,
        covered: &[Polygon],
        ornaments: &Ornaments<'_>,
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Vec<Item> {
        let scenery = Scenery {
            ornaments: &ornaments.discs(),
            free_corners: &ornaments.free_corners,
            ..self.bare_scenery(covered)
        };
        decor::landscape(&scenery, &ornaments.names(), &self.design.theme, pictures, findings)
    }

    /// Draws the spec's own background over the paper's colour.
    fn background_picture(
        &self,
        named: &PictureRef,
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Vec<Item> {
        let mut items = vec![Item::fill(rounded(self.backdrop, 0.0), self.design.theme.colors.paper)];
        if let Some(picture) = pictures.get(named, Coloring::Natural, findings) {
            items.push(match self.map {
                Some(place) => {
                    Item::clipped(rounded(self.backdrop, 0.0), vec![picture.with_whole_page().onto(place, false)])
                }
                None => picture.with_fit(named.fit.unwrap_or(Fit::Cover)).filling(self.backdrop, false),
            });
        }
        items
    }

    /// Draws short lines outside the bleed that continue each edge of the trimmed page at both ends.
    fn crop_marks(&self) -> Item {
        let mut marks = BezPath::new();
        let start = self.bleed + CROP_MARK_GAP;
        for edge in Polygon::rectangle(self.size.to_rect()).edges().flat_map(|edge| [edge, edge.reversed()]) {
            let along = (edge.p1 - edge.p0).normalize();
            marks.extend(polyline([edge.p1 + along * start, edge.p1 + along * (start + CROP_MARK_LENGTH)]));
        }
        Item::named("crop-marks", None, vec![Item::stroke(marks, Stroke::sharp(Color::BLACK, CROP_MARK_WIDTH))])
    }
}
