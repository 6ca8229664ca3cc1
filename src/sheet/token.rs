//! How a player is known on every sheet: by a colour, and by an emblem where colour cannot tell.

use kurbo::Rect;

use crate::diagnostic::Findings;
use crate::game::{Pawn, Players};
use crate::geometry::{Disc, circle};
use crate::picture::{Coloring, Fit, Picture, PictureRef, Pictures};
use crate::scene::{Color, Item, Stroke};
use crate::theme::Theme;

pub struct Token {
    pub name: Option<String>,
    /// In one ink, the paper's.
    pub color: Color,
    emblem: Option<Picture>,
    /// What the spec has stand on the piece.
    pub figure: Option<Picture>,
}

impl Token {
    /// By seat. One that is given no colour takes its seat's, unless the spec has given that to another.
    pub fn all<'a>(
        pawns: impl Iterator<Item = &'a Pawn>,
        theme: &Theme,
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Vec<Self> {
        let (pawns, colors): (Vec<_>, _) = (pawns.collect(), &theme.colors);
        let mut chosen: Vec<_> = pawns.iter().map(|pawn| findings.take(colors.named(pawn.color.as_ref()?))).collect();
        let seats = usize::from(Players::MOST);
        let token = |(seat, pawn): (usize, &Pawn)| {
            let free = (seat..seat + seats)
                .map(|other| colors.player(other % seats))
                .find(|&color| !chosen.contains(&Some(color)));
            Self::new(
                seat,
                pawn,
                *chosen[seat].get_or_insert(free.unwrap_or(colors.player(seat))),
                theme,
                pictures,
                findings,
            )
        };
        pawns.into_iter().enumerate().map(token).collect()
    }

    fn new(
        seat: usize,
        pawn: &Pawn,
        color: Color,
        theme: &Theme,
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Self {
        let emblem = theme.pictures.get(&format!("player-{}", seat + 1));
        let mut token = Self {
            name: pawn.name.as_ref().map(|name| name.trim().to_owned()),
            color: theme.inks.area_color(color),
            emblem: emblem.and_then(|named| pictures.get(named, Coloring::Natural, findings)),
            figure: None,
        };
        token.figure = pawn.picture.as_ref().and_then(|named| token.tinted(named, pictures, findings));
        token
    }

    /// A picture in this player's colour.
    pub fn tinted(&self, named: &PictureRef, pictures: &mut Pictures<'_>, findings: &mut Findings) -> Option<Picture> {
        let coloring = pictures.inks.coloring(Coloring::Tinted(self.color));
        pictures.get(named, coloring, findings)
    }

    /// A pale form of its colour, to stand on.
    pub fn ground(&self) -> Color {
        self.color.lighter(0.72)
    }

    /// Its colour, if lines in that can be seen.
    pub fn line_color(&self, theme: &Theme) -> Color {
        if self.color == theme.colors.paper { theme.colors.ink } else { self.color }
    }

    /// The emblem in a ring of the colour.
    pub fn badge(&self, disc: Disc, theme: &Theme) -> Vec<Item> {
        let pen = Stroke::round(theme.colors.ink, (0.05 * disc.radius).min(0.3));
        let inner = Disc { radius: 0.78 * disc.radius, ..disc };
        let mut items = vec![
            Item::outlined(circle(disc.center, disc.radius), self.color, pen.clone()),
            Item::outlined(
                circle(disc.center, inner.radius),
                theme.colors.paper,
                Stroke { width: pen.width / 2.0, ..pen },
            ),
        ];
        items.extend(self.emblem.as_ref().map(|emblem| match emblem.fit {
            Fit::Cover => {
                Item::clipped(circle(disc.center, inner.radius), vec![emblem.covering(inner.bounds(), false)])
            }
            Fit::Contain => emblem.placed(emblem.within(Disc { radius: 0.92 * inner.radius, ..disc }), false),
        }));
        items
    }

    /// `picture` with the badge at its foot, or the badge alone.
    pub fn portrait(&self, picture: Option<&Picture>, room: Rect, theme: &Theme) -> Vec<Item> {
        let side = room.size().min_side();
        let Some(picture) = picture else {
            return self.badge(Disc { center: room.center(), radius: side / 2.0 }, theme);
        };
        let radius = 0.2 * side;
        let badge = self.badge(Disc { center: (room.x1 - radius, room.y1 - radius).into(), radius }, theme);
        [vec![picture.filling(Rect { x1: room.x1 - 0.7 * radius, ..room }, false)], badge].concat()
    }
}
