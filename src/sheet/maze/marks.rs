//! The marks on a maze's squares: each piece's start and goal, and the ghost's squares.
//!
//! A mark fills a slot, which is its square or a part of it. Shares here are of the slot's shorter side.

use std::collections::BTreeMap;

use kurbo::{Cap, Point, Rect};

use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::Maze;
use crate::geometry::{Disc, POINT, circle, rounded};
use crate::maze::Square;
use crate::picture::Picture;
use crate::scene::{Color, Item, Stroke};
use crate::sheet::decor::star;
use crate::sheet::token::Token;
use crate::sheet::{Typography, contrast};
use crate::text::Align;
use crate::theme::Theme;

/// A slot needs to be this wide to show a picture, or else this wide to show a badge. In millimetres.
const MIN_PICTURE_SLOT: f64 = 6.0;
const MIN_BADGE_SLOT: f64 = 3.0;

/// The share of white in a mark's background.
const BACKGROUND_LIGHTENING: f64 = 0.5;
/// The box round a start or a goal. A goal's outline is dashed.
const BOX_MARGIN: f64 = 0.025;
const BOX_PADDING: f64 = 0.06;
const BOX_RADIUS: f64 = 0.14;
const BOX_LINE_WIDTH: f64 = 0.035;
const GOAL_DASHES: [f64; 2] = [0.1, 0.05];

const CAPTION_SHARE: f64 = 0.2;
const MIN_CAPTION_SIZE: f64 = 8.0 * POINT;
/// In ems: the height that a box needs to have a caption, the height that the caption takes, and the space below it.
const MIN_CAPTIONED_HEIGHT: f64 = 4.5;
const CAPTION_HEIGHT: f64 = 1.1;
const CAPTION_DESCENT: f64 = 0.15;

/// In a box that is this many times as tall as wide, the badge stands above the picture.
const TALL_BOX: f64 = 1.45;
/// That badge's radius, as a share of the width. It is larger if no colour tells the players apart.
const COLORED_BADGE_RADIUS: f64 = 0.26;
const INK_BADGE_RADIUS: f64 = 0.36;
/// The height that the badge takes from the picture, in radii.
const BADGE_HEIGHT: f64 = 2.1;

/// The radius of a badge that stands alone in a small slot.
const LONE_BADGE_RADIUS: f64 = 0.48;
/// The halo that makes a tiny start easy to find: its radius in slots, least radius in millimetres, and opacity.
const HALO_RADIUS: f64 = 2.0;
const MIN_HALO_RADIUS: f64 = 3.5;
const HALO_OPACITY: f64 = 0.3;

/// The box on a ghost's square, and the space round the picture in it.
const GHOST_BOX_MARGIN: f64 = 0.03;
const GHOST_BOX_RADIUS: f64 = 0.06;
const GHOST_MARGIN: f64 = 0.16;
/// The share of the horizon's colour in that box.
const GHOST_TINT: f64 = 0.2;

#[derive(Clone, Copy)]
pub enum Mark {
    Start { seat: usize },
    Goal { seat: usize },
    Ghost,
}

impl Mark {
    /// Lists the marks on each square that has any: starts first, then goals, then the ghost.
    pub fn by_square(maze: &Maze) -> BTreeMap<Square, Vec<Self>> {
        let starts = maze.pieces.iter().enumerate().map(|(seat, piece)| (piece.start, Self::Start { seat }));
        let goals = maze.pieces.iter().enumerate().map(|(seat, piece)| (piece.goal.value, Self::Goal { seat }));
        let ghosts = maze.ghost.iter().flat_map(|ghost| &ghost.starts).map(|&square| (square, Self::Ghost));
        let mut marks: BTreeMap<Square, Vec<Self>> = BTreeMap::new();
        for (square, mark) in starts.chain(goals).chain(ghosts) {
            marks.entry(square).or_default().push(mark);
        }
        marks
    }
}

/// Returns the background colour of the ghost's squares.
pub fn ghost_background(theme: &Theme) -> Color {
    theme.inks.area_color(theme.colors.paper.lighter(BACKGROUND_LIGHTENING).mix(theme.colors.horizon, GHOST_TINT))
}

pub struct MarkPainter<'a> {
    pub tokens: &'a [Token],
    /// The picture on each seat's goal.
    pub goals: Vec<Option<Picture>>,
    pub ghost: Option<Picture>,
    /// Halos are clipped to this.
    pub maze_bounds: Rect,
    pub design: &'a Design,
    pub typography: &'a Typography<'a>,
}

impl MarkPainter<'_> {
    pub fn draw(&self, mark: Mark, slot: Rect, findings: &mut Findings) -> Vec<Item> {
        match mark {
            Mark::Start { seat } => self.start(&self.tokens[seat], slot, findings),
            Mark::Goal { seat } => self.goal(&self.tokens[seat], self.goals[seat].as_ref(), slot, findings),
            Mark::Ghost => self.ghost(slot),
        }
    }

    /// Draws a start: the piece in a box, or on a small slot a patch of its colour.
    fn start(&self, token: &Token, slot: Rect, findings: &mut Findings) -> Vec<Item> {
        let (theme, side) = (self.typography.theme, slot.size().min_side());
        let color = token.line_color(theme);
        let patch = Item::fill(rounded(slot, 0.0), color);
        if side >= MIN_PICTURE_SLOT {
            let background = token.color.lighter(BACKGROUND_LIGHTENING);
            let outline = Stroke::round(color, BOX_LINE_WIDTH * side);
            let (mut items, room) = self.captioned_box("start", slot, background, outline, findings);
            items.extend(picture_and_badge(token, token.figure.as_ref(), room, theme));
            items
        } else if side >= MIN_BADGE_SLOT {
            [vec![patch], lone_badge(token, slot, theme)].concat()
        } else {
            let halo = Item::fill(circle(slot.center(), (HALO_RADIUS * side).max(MIN_HALO_RADIUS)), color);
            vec![Item::clipped(rounded(self.maze_bounds, 0.0), vec![halo.faded(HALO_OPACITY)]), patch]
        }
    }

    /// Draws a goal: its picture in a dashed box, or on a small slot the badge or a star.
    fn goal(&self, token: &Token, picture: Option<&Picture>, slot: Rect, findings: &mut Findings) -> Vec<Item> {
        let (theme, side) = (self.typography.theme, slot.size().min_side());
        let color = token.line_color(theme);
        if side >= MIN_PICTURE_SLOT {
            let background = theme.colors.paper.lighter(BACKGROUND_LIGHTENING);
            let dashed = Stroke::round(color, BOX_LINE_WIDTH * side).dashed(&GOAL_DASHES.map(|share| share * side));
            let outline = Stroke { cap: Cap::Butt, ..dashed };
            let (mut items, room) = self.captioned_box("goal", slot, background, outline, findings);
            items.extend(picture_and_badge(token, picture, room, theme));
            items
        } else if side >= MIN_BADGE_SLOT {
            lone_badge(token, slot, theme)
        } else {
            vec![goal_star(slot, color, theme)]
        }
    }

    fn ghost(&self, slot: Rect) -> Vec<Item> {
        let side = slot.size().min_side();
        let outline = rounded(slot.inset(-GHOST_BOX_MARGIN * side), GHOST_BOX_RADIUS * side);
        let mut items = vec![Item::fill(outline, ghost_background(self.typography.theme))];
        if let Some(ghost) = &self.ghost {
            items.push(ghost.filling(slot.inset(-GHOST_MARGIN * side), false));
        }
        items
    }

    /// Draws a box, with the label `caption` at its foot if that fits. Returns the items and the room left inside.
    fn captioned_box(
        &self,
        caption: &str,
        slot: Rect,
        background: Color,
        outline: Stroke,
        findings: &mut Findings,
    ) -> (Vec<Item>, Rect) {
        let (typography, side) = (self.typography, slot.size().min_side());
        let rect = slot.inset(-BOX_MARGIN * side);
        let mut items = vec![Item::outlined(rounded(rect, BOX_RADIUS * side), background, outline)];
        let mut room = rect.inset(-BOX_PADDING * side);

        let ink = contrast::legible(typography.theme.colors.ink, background, None, self.design, findings);
        let caption = typography.plain(&typography.language.label(caption, &[]), typography.body().bold().colored(ink));
        let size = (CAPTION_SHARE * side).min(room.width() / caption.width()).max(MIN_CAPTION_SIZE);
        if caption.width() * size <= room.width() + 1e-6 && room.height() > MIN_CAPTIONED_HEIGHT * size {
            items.extend(caption.at(
                Point::new(room.center().x, room.y1 - CAPTION_DESCENT * size),
                size,
                Align::Center,
            ));
            room.y1 -= CAPTION_HEIGHT * size;
        }
        (items, room)
    }
}

fn picture_and_badge(token: &Token, picture: Option<&Picture>, room: Rect, theme: &Theme) -> Vec<Item> {
    if room.height() < TALL_BOX * room.width() {
        return token.portrait(picture, room, theme);
    }
    let share = if token.has_color { COLORED_BADGE_RADIUS } else { INK_BADGE_RADIUS };
    let radius = share * room.width();
    let mut items = token.badge(Disc { center: Point::new(room.center().x, room.y0 + radius), radius }, theme);
    if let Some(picture) = picture {
        items.push(picture.filling(Rect { y0: room.y0 + BADGE_HEIGHT * radius, ..room }, false));
    }
    items
}

fn lone_badge(token: &Token, slot: Rect, theme: &Theme) -> Vec<Item> {
    token.badge(Disc { center: slot.center(), radius: LONE_BADGE_RADIUS * slot.size().min_side() }, theme)
}

/// Draws a star whose points reach a little past the slot.
fn goal_star(slot: Rect, color: Color, theme: &Theme) -> Item {
    let side = slot.size().min_side();
    Item::outlined(star(slot.center(), 0.6 * side, 5, 0.45), color, Stroke::round(theme.colors.ink, 0.05 * side))
}
