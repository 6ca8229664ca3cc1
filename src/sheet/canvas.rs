//! What surrounds any board: backdrop, ornaments, frame and credit.

use std::collections::BTreeMap;

use kurbo::{Rect, Size};

use super::decor::{self, Clearing};
use super::{Typography, credit};
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::geometry::{Disc, INCH, POINT, Polygon, polyline, rounded};
use crate::picture::{Coloring, Facing, Fit, Picture, Pictures};
use crate::scene::{Color, Group, Item, Page, Stroke};
use crate::theme::Corner;

/// Outside the bleed: a gap, and then the crop marks.
const MARK_GAP: f64 = 1.5;
const MARK_LENGTH: f64 = 5.0;
/// The shorter side of the sheet for which widths and sizes are given.
const USUAL_SIDE: f64 = 11.0 * INCH;
/// Between the frame and the board.
const BREATH: f64 = 3.4;
/// A smaller ornament would be a speck. In millimetres of radius, on the usual sheet.
const SMALLEST_ORNAMENT: f64 = 9.0;

/// The board's page, and the room that its frame leaves.
pub struct Canvas<'a> {
    design: &'a Design,
    pub size: Size,
    /// Against the usual sheet.
    pub scale: f64,
    /// What the backdrop covers.
    art: Rect,
    /// The frame's outer edge.
    frame: Rect,
    /// The frame's inner edge.
    pub inside: Rect,
    /// The room for the board.
    pub area: Rect,
    bleed: f64,
}

impl<'a> Canvas<'a> {
    pub fn new(design: &'a Design) -> Self {
        let (size, bleed) = (design.print.size(), design.print.bleed);
        let scale = size.min_side() / USUAL_SIDE;
        let frame = size.to_rect().inset(-design.print.margin);
        let inside = frame.inset(-decor::frame_width(&design.theme, scale));
        // Without bleed it ends under the frame, or a hairline of it would show outside.
        let art = if bleed > 0.0 { size.to_rect().inset(bleed) } else { frame.inset(-(inside.x0 - frame.x0) / 2.0) };
        Self { design, size, scale, art, frame, inside, area: inside.inset(-BREATH * scale), bleed }
    }

    /// The largest disc in each corner that keeps clear of the board. An ornament whose corner is
    /// cramped moves along the top or the bottom of the sheet to where there is room.
    fn corner_discs(&self, board: &[Polygon]) -> BTreeMap<Corner, Disc> {
        let theme = &self.design.theme;
        let (clearing, most) = (Clearing { bounds: self.inside, obstacles: board }, 0.13 * self.size.min_side());
        let mut discs: BTreeMap<_, _> =
            Corner::ALL.into_iter().map(|corner| (corner, clearing.nook(corner, 0.0, most))).collect();
        for &corner in theme.ornaments.keys() {
            if discs[&corner].radius >= 1.7 * SMALLEST_ORNAMENT * self.scale {
                continue;
            }
            let is_apart = |disc: &Disc, other: &Disc| disc.center.distance(other.center) > disc.radius + other.radius;
            let is_free =
                |disc: &Disc| theme.ornaments.keys().all(|other| *other == corner || is_apart(disc, &discs[other]));
            let along = (0..40)
                .map(|step| clearing.nook(corner, self.inside.width() * f64::from(step) / 41.0, most))
                .filter(is_free);
            // Only a clearly larger place is worth going further for.
            let roomiest = along.fold(discs[&corner], |best, disc| {
                if disc.radius > best.radius * if is_apart(&best, &disc) { 1.5 } else { 1.0 } { disc } else { best }
            });
            discs.insert(corner, roomiest);
        }
        discs
    }

    /// Where the board leaves no room for an ornament that the spec asks for, a narrower area that does.
    pub fn narrowed_for_ornaments(&self, area: Rect, board: &[Polygon]) -> Option<Rect> {
        let design = self.design;
        let discs = (!design.required_ornaments.is_empty()).then(|| self.corner_discs(board))?;
        let cramped: Vec<_> = design
            .required_ornaments
            .iter()
            .filter(|corner| discs[corner].radius < SMALLEST_ORNAMENT * self.scale)
            .collect();
        let strip = |is_wanted: &dyn Fn(Corner) -> bool| {
            if cramped.iter().any(|corner| is_wanted(**corner)) { 28.0 * self.scale } else { 0.0 }
        };
        (!cramped.is_empty()).then(|| match area.width() >= area.height() {
            true => Rect::new(
                area.x0 + strip(&Corner::is_left),
                area.y0,
                area.x1 - strip(&|corner| !corner.is_left()),
                area.y1,
            ),
            false => Rect::new(
                area.x0,
                area.y0 + strip(&Corner::is_top),
                area.x1,
                area.y1 - strip(&|corner| !corner.is_top()),
            ),
        })
    }

    /// The page, with `items` on the backdrop. `board` is what they cover.
    pub fn page(
        &self,
        items: Vec<Item>,
        board: &[Polygon],
        typography: &Typography<'_>,
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Page {
        let design = self.design;
        let mut discs = self.corner_discs(board);
        let mut ornaments: Vec<(Disc, Picture)> = Vec::new();
        for (corner, named) in &typography.theme.ornaments {
            let is_own = design.required_ornaments.contains(corner);
            let is_wanted =
                is_own || (design.background.is_none() && discs[corner].radius >= SMALLEST_ORNAMENT * self.scale);
            if let Some(picture) = is_wanted.then(|| pictures.get(named, Coloring::Natural, findings)).flatten() {
                ornaments.push((discs[corner], picture));
            }
        }
        discs.retain(|_, free| {
            ornaments.iter().all(|(disc, _)| disc.center.distance(free.center) > disc.radius + free.radius)
        });
        let behind = match &design.background {
            Some(named) => {
                let fit = named.fit.unwrap_or(Fit::Cover);
                let picture = pictures
                    .get(named, Coloring::Natural, findings)
                    .map(|picture| picture.with_fit(fit).filling(self.art, false));
                [Item::fill(rounded(self.art, 0.0), typography.theme.colors.paper)].into_iter().chain(picture).collect()
            }
            None => {
                let taken: Vec<_> = ornaments.iter().map(|(disc, _)| *disc).collect();
                let clearing = Clearing { bounds: self.inside, obstacles: board };
                decor::backdrop(
                    &decor::Scenery { art: self.art, clearing, taken: &taken, free: &discs, scale: self.scale },
                    typography.theme,
                )
            }
        };
        let mut all = vec![Item::named("backdrop", None, behind)];
        let ornaments = ornaments.iter().map(|(disc, picture)| {
            ornament(
                *disc,
                disc.center.x < self.frame.center().x,
                picture,
                typography.theme.inks.one_ink.map(|(_, paper)| paper),
            )
        });
        all.push(Item::named("ornaments", None, ornaments.collect()));
        all.push(Item::named("frame", None, decor::frame(self.frame, typography.theme, self.scale)));
        all.extend(items);
        all.extend(credit::draw(&credit::text(design, pictures), self.frame, self.area.y1, typography, findings));
        if self.bleed == 0.0 {
            return Page::new(self.size, all);
        }
        all.push(self.crop_marks());
        Page { bleed: self.bleed, surround: self.bleed + MARK_GAP + MARK_LENGTH, ..Page::new(self.size, all) }
    }

    /// Each edge of the trimmed page, carried on outside the bleed.
    fn crop_marks(&self) -> Item {
        let marks = Polygon::rectangle(self.size.to_rect())
            .edges()
            .flat_map(|edge| [edge, edge.reversed()])
            .collect::<Vec<_>>()
            .into_iter()
            .flat_map(|edge| {
                let along = (edge.p1 - edge.p0).normalize();
                polyline([0.0, MARK_LENGTH].map(|length| edge.p1 + along * (self.bleed + MARK_GAP + length)))
            });
        Item::named("crop-marks", None, vec![Item::stroke(marks.collect(), Stroke::sharp(Color::BLACK, 0.25 * POINT))])
    }
}

/// As large as its disc allows, and looking toward the middle. In one ink it has a rim of `paper`, to stand out from the lines behind it.
fn ornament(disc: Disc, is_left: bool, picture: &Picture, paper: Option<Color>) -> Item {
    let is_mirrored = picture.looks_away_from(if is_left { Facing::Right } else { Facing::Left });
    let disc = Disc { radius: disc.radius * if paper.is_some() { 0.88 } else { 0.94 }, ..disc };
    if picture.fit == Fit::Cover {
        return Item::clipped(
            crate::geometry::circle(disc.center, disc.radius),
            vec![picture.covering(disc.bounds(), is_mirrored)],
        );
    }
    let place = picture.within(disc);
    let rim = paper.map(|paper| picture.silhouette(place, is_mirrored, paper, 0.05 * disc.radius));
    Item::Group(Group::of(rim.into_iter().chain([picture.placed(place, is_mirrored)]).collect()))
}
