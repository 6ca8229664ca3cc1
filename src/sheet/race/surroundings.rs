//! What a race tells its canvas of the land round it: where a river may cross, and what is to stand beside the squares.

use super::appearance::Category;
use super::look::Look;
use crate::diagnostic::Findings;
use crate::game::Race;
use crate::picture::{Coloring, PictureRef, Pictures};
use crate::play::Square;
use crate::sheet::canvas::{Canvas, Sight};
use crate::theme::Theme;

/// The size of a landmark where there is room, in millimetres on the usual sheet.
const LANDMARK_SIZE: f64 = 50.0;
/// At most this many squares have their pictures in the landscape too.
const MOST_SIGHTS: usize = 6;

/// Lists the squares whose pictures are to stand large beside them, each with that picture and its height.
pub fn places<'a>(race: &'a Race, theme: &Theme) -> Vec<(Square, &'a PictureRef, f64)> {
    let mut places: Vec<(Square, &PictureRef, f64)> = Vec::new();
    for square in race.squares().filter(|&square| square != race.goal && theme.has_ground()) {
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
pub fn sights(
    race: &Race,
    looks: &[Look<'_>],
    canvas: &Canvas<'_>,
    theme: &Theme,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Vec<Sight> {
    let look = |square: Square| looks.iter().find(|look| look.number == square);
    let coloring = theme.inks.coloring(Coloring::Tinted(theme.colors.accent));
    let mut sights = Vec::new();
    for landmark in &race.landmarks {
        sights.extend(pictures.get(&landmark.picture, coloring, findings).map(|picture| Sight {
            picture: picture.for_frame(&landmark.picture),
            size: LANDMARK_SIZE * canvas.scale,
            near: landmark.near.and_then(look).map(|look| look.cell.disc),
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
            sights.push(Sight { picture, size, near: Some(look.cell.disc), caption: None, asked_at: None });
        }
    }
    sights
}
