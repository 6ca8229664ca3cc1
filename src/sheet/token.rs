//! How a player is recognised on every sheet: by a colour, and by an emblem for when colours cannot be told apart.

use kurbo::{Point, Rect};

use crate::diagnostic::{Findings, Span};
use crate::game::Pawn;
use crate::geometry::{Disc, circle};
use crate::picture::{Coloring, Fit, Picture, PictureRef, Pictures};
use crate::play::Players;
use crate::scene::{Color, Item, Stroke};
use crate::theme::{Colors, Theme};

/// The share of white in the pale form of a player's colour.
const PALE_LIGHTENING: f64 = 0.72;
/// The width of a badge's outline as a share of its radius, and the greatest width in millimetres.
const OUTLINE_SHARE: f64 = 0.05;
const MAX_OUTLINE_WIDTH: f64 = 0.3;
/// The share of a badge's radius that lies inside its ring, and the share of that which the emblem takes.
const INNER_SHARE: f64 = 0.78;
const EMBLEM_SHARE: f64 = 0.92;
/// The radius of the badge on a portrait, as a share of the portrait's shorter side.
const PORTRAIT_BADGE_SHARE: f64 = 0.2;
const PHOTO_BADGE_SHARE: f64 = 0.14;
/// How far the portrait's picture keeps from the right edge to make way for the badge, in badge radii.
const PORTRAIT_INDENT: f64 = 0.7;

/// The look of one player.
pub struct Token {
    pub name: Option<String>,
    /// Where the name was typed, if it is the user's own.
    pub name_span: Option<Span>,
    /// The player's colour. Where there is only one ink, it is the paper's.
    pub color: Color,
    /// Whether colour tells this player from the others. It does not where there is only one ink.
    pub has_color: bool,
    emblem: Option<Picture>,
    /// The picture that the spec puts on the piece.
    pub figure: Option<Picture>,
    /// The same picture as a pawn shows it. There a photo fills the window.
    pub pawn_figure: Option<Picture>,
}

impl Token {
    /// Makes a token for each seat.
    pub fn all<'a>(
        pawns: impl Iterator<Item = &'a Pawn>,
        theme: &Theme,
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Vec<Self> {
        let pawns: Vec<_> = pawns.collect();
        let colors = seat_colors(&pawns, &theme.colors, findings);
        let mut tokens = Vec::new();
        for (seat, (pawn, color)) in pawns.into_iter().zip(colors).enumerate() {
            let emblem = theme.pictures.get(&format!("player-{}", seat + 1));
            let mut token = Self {
                name: pawn.name.as_ref().map(|name| name.trim().to_owned()),
                name_span: pawn.name.as_ref().map(|name| name.span.clone()),
                color: theme.inks.area_color(color),
                has_color: theme.inks.has_colors(),
                emblem: emblem.and_then(|named| pictures.get(named, Coloring::Natural, findings)),
                figure: None,
                pawn_figure: None,
            };
            token.figure = pawn.picture.as_ref().and_then(|named| token.tinted(named, pictures, findings));
            token.pawn_figure =
                token.figure.clone().zip(pawn.picture.as_ref()).map(|(figure, named)| figure.for_frame(named));
            tokens.push(token);
        }
        tokens
    }

    /// Loads a picture in this player's colour.
    pub fn tinted(&self, named: &PictureRef, pictures: &mut Pictures<'_>, findings: &mut Findings) -> Option<Picture> {
        let coloring = pictures.inks.coloring(Coloring::Tinted(self.color));
        pictures.get(named, coloring, findings)
    }

    /// Returns a pale form of the colour, for the background of a picture.
    pub fn pale_color(&self) -> Color {
        self.color.lighter(PALE_LIGHTENING)
    }

    /// Returns the colour for this player's lines, which is ink if the player's own would not show on the paper.
    pub fn line_color(&self, theme: &Theme) -> Color {
        if self.color == theme.colors.paper { theme.colors.ink } else { self.color }
    }

    /// Draws the emblem in a ring of the player's colour.
    pub fn badge(&self, disc: Disc, theme: &Theme) -> Vec<Item> {
        let outer_pen = Stroke::round(theme.colors.ink, (OUTLINE_SHARE * disc.radius).min(MAX_OUTLINE_WIDTH));
        let inner_pen = Stroke::round(theme.colors.ink, outer_pen.width / 2.0);
        let inner = Disc { radius: INNER_SHARE * disc.radius, ..disc };
        let mut items = vec![
            Item::outlined(circle(disc.center, disc.radius), self.color, outer_pen),
            Item::outlined(circle(disc.center, inner.radius), theme.colors.paper, inner_pen),
        ];
        if let Some(emblem) = &self.emblem {
            items.push(match emblem.fit {
                Fit::Cover => {
                    Item::clipped(circle(disc.center, inner.radius), vec![emblem.covering(inner.bounds(), false)])
                }
                Fit::Contain => {
                    emblem.placed(emblem.within(Disc { radius: EMBLEM_SHARE * inner.radius, ..disc }), false)
                }
            });
        }
        items
    }

    /// Draws `picture` with a small badge at its bottom right. Without a picture, the badge fills the room.
    pub fn portrait(&self, picture: Option<&Picture>, room: Rect, theme: &Theme) -> Vec<Item> {
        let side = room.size().min_side();
        let Some(picture) = picture else {
            return self.badge(Disc { center: room.center(), radius: side / 2.0 }, theme);
        };
        // A drawing leaves its corner free. A photo does not, so it keeps wholly clear of a smaller badge.
        let is_solid = picture.is_photo() || picture.fit == Fit::Cover;
        let radius = side * if is_solid { PHOTO_BADGE_SHARE } else { PORTRAIT_BADGE_SHARE };
        let badge = self.badge(Disc { center: Point::new(room.x1 - radius, room.y1 - radius), radius }, theme);
        let room = match is_solid {
            true if picture.aspect() > room.aspect_ratio_width() => Rect { y1: room.y1 - 2.0 * radius, ..room },
            true => Rect { x1: room.x1 - 2.0 * radius, ..room },
            false => Rect { x1: room.x1 - PORTRAIT_INDENT * radius, ..room },
        };
        [vec![picture.filling(room, false)], badge].concat()
    }
}

/// Gives each pawn the colour that the spec names. Any other takes its seat's colour, or the next that is still free.
pub fn seat_colors(pawns: &[&Pawn], colors: &Colors, findings: &mut Findings) -> Vec<Color> {
    let mut chosen: Vec<_> = pawns.iter().map(|pawn| findings.take(colors.named(pawn.color.as_ref()?))).collect();
    let seats = usize::from(Players::MOST);
    for seat in 0..chosen.len() {
        if chosen[seat].is_none() {
            let mut candidates = (seat..seat + seats).map(|other| colors.player(other % seats));
            let free = candidates.find(|&color| !chosen.contains(&Some(color)));
            chosen[seat] = Some(free.unwrap_or(colors.player(seat)));
        }
    }
    chosen.into_iter().flatten().collect()
}
