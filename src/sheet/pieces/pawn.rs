//! A piece that folds like a tent: two faces, and two flaps that are glued together to make its base.

use kurbo::{Affine, Point, Rect, Size};

use super::{Cutout, cut, fold, tab};
use crate::geometry::{Disc, POINT, polyline, rounded};
use crate::picture::{Fit, Picture};
use crate::scene::{Color, Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::token::Token;
use crate::text::Align;

/// These are in widths.
const FACE: f64 = 1.5;
const FLAP: f64 = 0.62;

pub fn of_player(seat: usize, token: &Token, width: f64, typography: &Typography<'_>) -> Cutout {
    let (theme, face) = (typography.theme, Rect::new(0.0, 0.0, width, FACE * width));
    let window = face.inset(-0.08 * width);
    let mut items = vec![Item::fill(rounded(face, 0.0), token.color)];
    let arch =
        |ground: Color| Item::outlined(rounded(window, 0.2 * width), ground, Stroke::round(theme.colors.ink, 0.2));
    match &token.figure {
        Some(figure) => {
            let radius = 0.19 * width;
            items.extend([
                arch(token.ground()),
                shown(figure, window, Rect { y1: window.y1 - radius, ..window.inset(-0.04 * width) }),
            ]);
            items.extend(
                token.badge(
                    Disc { center: Point::new(face.center().x, face.y1 - radius - 0.03 * width), radius },
                    theme,
                ),
            );
        }
        None => {
            let edge = theme.inks.mark_color(token.ground());
            let stripe = |y: f64| polyline([(0.0, y * width), (width, y * width)]);
            items.push(Item::stroke(
                [1.2, 1.33].into_iter().flat_map(stripe).collect(),
                Stroke::sharp(edge, 0.045 * width),
            ));
            items.extend(
                token.badge(Disc { center: Point::new(width / 2.0, 0.6 * width), radius: 0.47 * width }, theme),
            );
        }
    }
    folding(format!("pawn-{}", seat + 1), items, token.name.as_deref(), width, typography)
}

pub fn of_ghost(picture: &Picture, name: Option<&str>, width: f64, typography: &Typography<'_>) -> Cutout {
    let (theme, face) = (typography.theme, Rect::new(0.0, 0.0, width, FACE * width));
    let night = theme.inks.area_color(theme.colors.backdrop.mix(theme.colors.horizon, 0.4));
    folding(
        "ghost".to_owned(),
        vec![Item::fill(rounded(face, 0.0), night), shown(picture, face, face.inset(-0.05 * width))],
        name,
        width,
        typography,
    )
}

/// A photo may fill the whole window.
fn shown(picture: &Picture, window: Rect, room: Rect) -> Item {
    match picture.fit {
        Fit::Cover => Item::clipped(rounded(window, 0.2 * window.width()), vec![picture.covering(window, false)]),
        Fit::Contain => picture.placed(room, false),
    }
}

fn folding(id: String, face: Vec<Item>, name: Option<&str>, width: f64, typography: &Typography<'_>) -> Cutout {
    let size = Size::new(width, 2.0 * (FACE + FLAP) * width);
    let (ridge, flap) = (size.height / 2.0, FLAP * width);
    let mut items = vec![
        tab(rounded(Rect::new(0.0, 0.0, width, flap), 0.0)),
        Item::moved(Affine::new([-1.0, 0.0, 0.0, -1.0, width, ridge]), face.clone()),
        Item::moved(Affine::translate((0.0, ridge)), face),
    ];
    if let Some(name) = name {
        let at = Point::new(width / 2.0, size.height - flap / 2.0 + 0.9);
        items.extend(typography.line(name, typography.body(), at, width - 1.5, 8.0 * POINT, Align::Center));
    }
    let creases = [flap, ridge, size.height - flap].into_iter().flat_map(|y| polyline([(0.0, y), (width, y)]));
    items.extend([fold(creases.collect()), cut(rounded(size.to_rect(), 0.0))]);
    Cutout { id, size, items }
}
