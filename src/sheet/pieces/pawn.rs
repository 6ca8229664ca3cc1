//! A pawn that folds like a tent: two faces, and two flaps that are glued together to make its base.

use kurbo::{Affine, Point, Rect, Size};

use super::GhostPawn;
use super::cutout::{Cutout, cut, fold, glue};
use super::name_plate::NamePlate;
use crate::diagnostic::Findings;
use crate::geometry::{Disc, polyline, rounded};
use crate::picture::{Fit, Picture};
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::token::Token;
use crate::theme::Theme;

// These are shares of the pawn's width.
const FACE_HEIGHT: f64 = 1.5;
const FLAP_HEIGHT: f64 = 0.62;
/// A face with a picture shows it in a window. A drawing has a small badge at its foot.
const WINDOW_MARGIN: f64 = 0.08;
const WINDOW_PADDING: f64 = 0.04;
const WINDOW_RADIUS: f64 = 0.2;
const SMALL_BADGE_RADIUS: f64 = 0.19;
const SMALL_BADGE_MARGIN: f64 = 0.03;
/// A face without a picture has a large badge over two stripes.
const LARGE_BADGE_RADIUS: f64 = 0.47;
const LARGE_BADGE_Y: f64 = 0.6;
const STRIPE_YS: [f64; 2] = [1.2, 1.33];
const STRIPE_WIDTH: f64 = 0.045;
const GHOST_MARGIN: f64 = 0.05;
/// The most that the theme's base takes of a face.
const BASE_HEIGHT: f64 = 0.3;

/// The height of the window that the picture leaves to the small badge, in its radii.
const BADGE_ROOM: f64 = 1.4;

/// The width of the line round the window, in millimetres.
const WINDOW_LINE_WIDTH: f64 = 0.2;

/// The share of the horizon's colour in the night sky behind the ghost.
const GHOST_SKY_MIX: f64 = 0.4;

/// Draws a player's pawn.
pub fn of_player(
    seat: usize,
    token: &Token,
    width: f64,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Cutout {
    let plate = token
        .name
        .as_deref()
        .map(|name| NamePlate::new(name, token.name_span.as_ref(), face_rect(width), typography, findings));
    let mut room = room_above(plate.as_ref(), width);
    // A name stands where the base would.
    let base = typography.theme.art.pawn.as_ref().filter(|_| plate.is_none());
    let foot = Rect { y0: room.y1 - base.map_or(0.0, |base| width * BASE_HEIGHT.min(1.0 / base.aspect())), ..room };
    room.y1 = foot.y0;
    let mut face = vec![Item::fill(rounded(face_rect(width), 0.0), token.color)];
    face.extend(base.map(|base| base.placed(foot, Affine::IDENTITY)));
    match &token.pawn_figure {
        Some(figure) => face.extend(figure_in_window(figure, token, room, typography.theme)),
        None if plate.is_some() || base.is_some() => {
            let radius = LARGE_BADGE_RADIUS * room.size().min_side();
            face.extend(token.badge(Disc { center: room.center(), radius }, typography.theme));
        }
        None => face.extend(badge_over_stripes(token, width, typography.theme)),
    }
    face.extend(plate.into_iter().flat_map(|plate| plate.items));
    unfolded(format!("pawn-{}", seat + 1), face, width)
}

/// Draws the ghost's pawn.
pub fn of_ghost(ghost: &GhostPawn, width: f64, typography: &Typography<'_>, findings: &mut Findings) -> Cutout {
    let theme = typography.theme;
    let plate = ghost
        .name
        .as_ref()
        .map(|name| NamePlate::new(name.trim(), Some(&name.span), face_rect(width), typography, findings));
    let room = room_above(plate.as_ref(), width);
    let sky = theme.inks.area_color(theme.colors.backdrop.mix(theme.colors.horizon, GHOST_SKY_MIX));
    let mut face = vec![
        Item::fill(rounded(face_rect(width), 0.0), sky),
        place(&ghost.picture, room, room.inset(-GHOST_MARGIN * width)),
    ];
    face.extend(plate.into_iter().flat_map(|plate| plate.items));
    unfolded("ghost".to_owned(), face, width)
}

fn face_rect(width: f64) -> Rect {
    Rect::new(0.0, 0.0, width, FACE_HEIGHT * width)
}

/// Gives the part of a face that its name leaves.
fn room_above(plate: Option<&NamePlate>, width: f64) -> Rect {
    let face = face_rect(width);
    Rect { y1: plate.map_or(face.y1, |plate| plate.top), ..face }
}

fn figure_in_window(figure: &Picture, token: &Token, room: Rect, theme: &Theme) -> Vec<Item> {
    let width = room.width();
    let window = room.inset(-WINDOW_MARGIN * width);
    let outline = rounded(window, WINDOW_RADIUS * window.width());
    // A photo tells whose pawn it is, and a badge would cover some of it.
    let has_badge = !figure.is_photo() && figure.fit == Fit::Contain;
    let radius = if has_badge { SMALL_BADGE_RADIUS * width } else { 0.0 };
    let mut items = vec![
        Item::fill(outline.clone(), token.pale_color()),
        place(figure, window, Rect { y1: window.y1 - BADGE_ROOM * radius, ..window }.inset(-WINDOW_PADDING * width)),
        Item::stroke(outline, Stroke::round(theme.colors.ink, WINDOW_LINE_WIDTH)),
    ];
    if has_badge {
        let center = Point::new(room.center().x, room.y1 - radius - SMALL_BADGE_MARGIN * width);
        items.extend(token.badge(Disc { center, radius }, theme));
    }
    items
}

fn badge_over_stripes(token: &Token, width: f64, theme: &Theme) -> Vec<Item> {
    let stripes = STRIPE_YS.into_iter().flat_map(|y| polyline([(0.0, y * width), (width, y * width)]));
    let pen = Stroke::sharp(theme.inks.mark_color(token.pale_color()), STRIPE_WIDTH * width);
    let badge = Disc { center: Point::new(width / 2.0, LARGE_BADGE_Y * width), radius: LARGE_BADGE_RADIUS * width };
    [vec![Item::stroke(stripes.collect(), pen)], token.badge(badge, theme)].concat()
}

/// Places a picture. One that may be cropped, such as a photo, fills `window`. Any other fits into `room`.
fn place(picture: &Picture, window: Rect, room: Rect) -> Item {
    match picture.fit {
        Fit::Cover => {
            Item::clipped(rounded(window, WINDOW_RADIUS * window.width()), vec![picture.covering(window, false)])
        }
        Fit::Contain => picture.placed(room, false),
    }
}

/// Lays a pawn out flat, from the top: the flap to glue, the face upside down, the face, and the other flap.
fn unfolded(id: String, face: Vec<Item>, width: f64) -> Cutout {
    let size = Size::new(width, 2.0 * (FACE_HEIGHT + FLAP_HEIGHT) * width);
    let (ridge, flap) = (size.height / 2.0, FLAP_HEIGHT * width);
    let upside_down = Affine::new([-1.0, 0.0, 0.0, -1.0, width, ridge]);
    let mut items = vec![
        glue(rounded(Rect::new(0.0, 0.0, width, flap), 0.0)),
        Item::moved(upside_down, face.clone()),
        Item::moved(Affine::translate((0.0, ridge)), face),
    ];
    let folds = [flap, ridge, size.height - flap].into_iter().flat_map(|y| polyline([(0.0, y), (width, y)]));
    items.extend([fold(folds.collect()), cut(rounded(size.to_rect(), 0.0))]);
    Cutout { id, size, items }
}
