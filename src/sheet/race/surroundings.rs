//! What a race tells its canvas of the land round it: where a river may cross, and what is to stand beside the squares.

use kurbo::Line;

use super::appearance::Category;
use super::{Drawn, Measure, Site, shortcuts};

use super::look::Look;
use crate::diagnostic::Findings;
use crate::game::Race;
use crate::game::race::Face;
use crate::geometry::{Polygon, Spot, Track};
use crate::picture::{Coloring, PictureRef, Pictures};
use crate::play::Square;
use crate::sheet::canvas::{Canvas, Sight};
use crate::sheet::decor::Course;
use crate::theme::Theme;

/// The size of a landmark where there is room, in millimetres on the usual sheet.
const LANDMARK_SIZE: f64 = 50.0;
/// The radius of the room that is kept for a landmark, and for a square's own picture, in widths of the band.
const LANDMARK_SPOT: f64 = 0.9;
const PLACE_SPOT: f64 = 0.68;
/// At most this many squares have their pictures in the landscape too.
const MOST_SIGHTS: usize = 6;
/// The squares give way to this many of them.
const SURE_SIGHTS: usize = 3;
/// The picture of the square that a river is led under.
const BRIDGE: &str = "bridge";
/// It is tried at so many places: the square itself, and its shortcut.
const MOST_BRIDGES: usize = 2;
/// A square is straight enough for a bridge if the cosine of the angle between its two gates is at least this.
const STRAIGHT: f64 = 0.93;

/// A track that keeps no room for a sky has its horizon this far above the sheet, in millimetres.
const NO_HORIZON: f64 = -60.0;

/// Tells the canvas where the river may cross and what stands beside the squares, and draws the shortcuts.
pub fn settle(
    race: &Race,
    site: Site<'_>,
    covered: &[Polygon],
    canvas: &mut Canvas<'_>,
    measure: Measure,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Drawn {
    let theme = canvas.theme();
    canvas.course = course(site.track, site.looks, measure);
    canvas.sights = sights(race, site, canvas, theme, pictures, findings);
    let shortcuts = shortcuts::draw(race, site, covered, canvas, measure, theme, findings);
    if let Some(course) = &mut canvas.course {
        add_crossings(course, &shortcuts.crossings, race);
    }
    shortcuts.drawn
}

/// Describes a track that runs through open land.
fn course(track: &Track, looks: &[Look<'_>], measure: Measure) -> Option<Course> {
    let land = track.land.as_ref()?;
    let across = |look: &Look<'_>, least_cosine: f64| {
        let (entry, exit) = (look.cell.entry?, look.cell.exit?);
        let (first, second) = ((entry.p1 - entry.p0).normalize(), (exit.p1 - exit.p0).normalize());
        let half = look.cell.outward()? * track.band / 2.0;
        let middle = look.cell.disc.center;
        (first.dot(second) >= least_cosine && look.cell.side_gates.is_empty())
            .then(|| Line::new(middle - half, middle + half))
    };
    let bridges =
        Vec::from_iter(looks.iter().filter(|look| shows_bridge(look.face)).find_map(|look| across(look, 0.0)));
    let plain = looks.iter().filter(|look| !look.is_at_either_end()).filter_map(|look| across(look, STRAIGHT));
    let crossings = plain.chain(bridges.clone()).collect();
    Some(Course {
        horizon: land.horizon.unwrap_or(NO_HORIZON),
        band: track.band,
        wall: measure.wall,
        crossings,
        bridges,
    })
}

/// Lets a river pass under the shortcuts too. Each of `crossings` comes with the square that its shortcut leaves.
fn add_crossings(course: &mut Course, crossings: &[(Square, Line)], race: &Race) {
    for &(square, across) in crossings {
        course.crossings.push(across);
        if shows_bridge(race.face(square)) && course.bridges.len() < MOST_BRIDGES {
            course.bridges.push(across);
        }
    }
}

fn shows_bridge(face: &Face) -> bool {
    face.picture.as_ref().is_some_and(|named| named.is_called(BRIDGE))
}

/// Lists the free discs that the track should leave beside its squares. With `has_room`, the squares give way a little
/// to the first few places, as they always do to landmarks.
pub fn spots(race: &Race, theme: &Theme, has_room: bool) -> Vec<Spot> {
    let spot = |square: Square, radius: f64, is_needed: bool| {
        Some(Spot { cell: race.all_squares().position(|other| other == square)?, radius, is_needed })
    };
    let landmarks = race.landmarks.iter().filter_map(|landmark| spot(landmark.near?, LANDMARK_SPOT, true));
    let places = places(race, theme).into_iter().enumerate();
    let places = places.filter_map(|(index, (square, ..))| spot(square, PLACE_SPOT, has_room && index < SURE_SIGHTS));
    landmarks.chain(places).collect()
}

/// Lists the squares whose pictures are to stand large beside them, each with that picture and its height.
fn places<'a>(race: &'a Race, theme: &Theme) -> Vec<(Square, &'a PictureRef, f64)> {
    let mut places: Vec<(Square, &PictureRef, f64)> = Vec::new();
    for square in race.all_squares().filter(|&square| !race.is_goal(square) && theme.has_ground()) {
        let face = race.face(square);
        let Some(named) = face.picture.as_ref().filter(|_| !face.picture_is_emblem) else { continue };
        let is_taken = race
            .landmarks
            .iter()
            .any(|landmark| landmark.near == Some(square) || landmark.picture.is_called(&named.from))
            || places.iter().any(|(_, other, _)| other.is_called(&named.from));
        if let Some(height) = named.height_in_landscape().filter(|_| !is_taken) {
            places.push((square, named, height));
        }
    }
    places.truncate(MOST_SIGHTS);
    places
}

/// Lists the spec's landmarks, and then the pictures of squares that show a place.
fn sights(
    race: &Race,
    Site { track, looks, .. }: Site<'_>,
    canvas: &Canvas<'_>,
    theme: &Theme,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Vec<Sight> {
    let look = |square: Square| looks.iter().find(|look| look.number == square);
    let kept: Vec<_> =
        spots(race, theme, false).into_iter().zip(track.land.iter().flat_map(|land| &land.spots)).collect();
    let spot = |square: Square| {
        let (_, disc) = kept.iter().find(|(spot, _)| looks[spot.cell].number == square)?;
        disc.map(|disc| disc.center)
    };
    let coloring = theme.inks.coloring(Coloring::Tinted(theme.colors.accent));
    let mut sights = Vec::new();
    for landmark in &race.landmarks {
        sights.extend(pictures.get(&landmark.picture, coloring, findings).map(|picture| Sight {
            picture: picture.for_frame(&landmark.picture),
            size: LANDMARK_SIZE * canvas.scale,
            near: landmark.near.and_then(look).map(|look| look.cell.disc),
            spot: landmark.near.and_then(spot),
            caption: landmark.caption.clone(),
            asked_at: Some(landmark.picture.from.span.clone()),
        }));
    }
    for (square, named, height) in places(race, theme).into_iter().filter(|_| canvas.has_landscape()) {
        let Some(look) = look(square).filter(|look| look.category != Category::Plain) else { continue };
        if let Some(picture) =
            pictures.get(named, theme.scenery_coloring(coloring), findings).filter(|picture| !picture.is_photo())
        {
            let size = height * picture.aspect().sqrt() * canvas.scale;
            sights.push(Sight {
                picture,
                size,
                near: Some(look.cell.disc),
                spot: spot(square),
                caption: None,
                asked_at: None,
            });
        }
    }
    sights
}
