//! A pawn that folds like a tent: two faces, and two flaps that are glued together to make its base.

use kurbo::{Affine, Point, Rect, Size};

use super::GhostPawn;
use super::cutout::{Cutout, cut, fold, glue};
use crate::geometry::{Disc, POINT, polyline, rounded};
use crate::picture::{Fit, Picture};
use crate::scene::{Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::token::Token;
use crate::text::Align;
use crate::theme::Theme;

// These are shares of the pawn's width.
const FACE_HEIGHT: f64 = 1.5;
const FLAP_HEIGHT: f64 = 0.62;
/// A face with a picture shows it in a window, with a small badge at its foot.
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

// These are in millimetres.
const WINDOW_LINE_WIDTH: f64 = 0.2;
const NAME_SIZE: f64 = 8.0 * POINT;
/// How much narrower than the pawn its name must be, and how far its baseline lies below the middle of the flap.
const NAME_MARGINS: f64 = 1.5;
const NAME_DROP: f64 = 0.9;

/// The share of the horizon's colour in the night sky behind the ghost.
const GHOST_SKY_MIX: f64 = 0.4;

pub fn of_player(seat: usize, token: &Token, width: f64, typography: &Typography<'_>) -> Cutout {
    let mut face = vec![Item::fill(rounded(face_rect(width), 0.0), token.color)];
    face.extend(match &token.figure {
        Some(figure) => figure_in_window(figure, token, width, typography.theme),
        None => badge_over_stripes(token, width, typography.theme),
    });
    unfolded(format!("pawn-{}", seat + 1), face, token.name.as_deref(), width, typography)
}

pub fn of_ghost(ghost: &GhostPawn, width: f64, typography: &Typography<'_>) -> Cutout {
    let (theme, rect) = (typography.theme, face_rect(width));
    let sky = theme.inks.area_color(theme.colors.backdrop.mix(theme.colors.horizon, GHOST_SKY_MIX));
    let face =
        vec![Item::fill(rounded(rect, 0.0), sky), place(&ghost.picture, rect, rect.inset(-GHOST_MARGIN * width))];
    unfolded("ghost".to_owned(), face, ghost.name.as_deref(), width, typography)
}

fn face_rect(width: f64) -> Rect {
    Rect::new(0.0, 0.0, width, FACE_HEIGHT * width)
}

fn figure_in_window(figure: &Picture, token: &Token, width: f64, theme: &Theme) -> Vec<Item> {
    let face = face_rect(width);
    let window = face.inset(-WINDOW_MARGIN * width);
    let pen = Stroke::round(theme.colors.ink, WINDOW_LINE_WIDTH);
    let radius = SMALL_BADGE_RADIUS * width;
    let mut items = vec![
        Item::outlined(rounded(window, WINDOW_RADIUS * width), token.pale_color(), pen),
        place(figure, window, Rect { y1: window.y1 - radius, ..window.inset(-WINDOW_PADDING * width) }),
    ];
    let center = Point::new(face.center().x, face.y1 - radius - SMALL_BADGE_MARGIN * width);
    items.extend(token.badge(Disc { center, radius }, theme));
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

/// Lays a pawn out flat, from the top: the flap to glue, the face upside down, the face, and the flap with the name.
fn unfolded(id: String, face: Vec<Item>, name: Option<&str>, width: f64, typography: &Typography<'_>) -> Cutout {
    let size = Size::new(width, 2.0 * (FACE_HEIGHT + FLAP_HEIGHT) * width);
    let (ridge, flap) = (size.height / 2.0, FLAP_HEIGHT * width);
    let upside_down = Affine::new([-1.0, 0.0, 0.0, -1.0, width, ridge]);
    let mut items = vec![
        glue(rounded(Rect::new(0.0, 0.0, width, flap), 0.0)),
        Item::moved(upside_down, face.clone()),
        Item::moved(Affine::translate((0.0, ridge)), face),
    ];
    if let Some(name) = name {
        let at = Point::new(width / 2.0, size.height - flap / 2.0 + NAME_DROP);
        items.extend(typography.line(name, typography.body(), at, width - NAME_MARGINS, NAME_SIZE, Align::Center));
    }
    let folds = [flap, ridge, size.height - flap].into_iter().flat_map(|y| polyline([(0.0, y), (width, y)]));
    items.extend([fold(folds.collect()), cut(rounded(size.to_rect(), 0.0))]);
    Cutout { id, size, items }
}
