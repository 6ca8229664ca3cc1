//! The marks on a maze's squares: each piece's start and goal, and the ghost's squares.
//!
//! A mark fills a slot, which is its square or a part of it. Shares here are of the slot's shorter side.

use std::collections::BTreeMap;

use kurbo::{Affine, BezPath, Cap, Point, Rect, Vec2};

use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::Maze;
use crate::geometry::{Disc, circle, direction, frame_at, rounded};
use crate::maze::Square;
use crate::picture::Picture;
use crate::scene::{Color, Item, Stroke};
use crate::sheet::decor::star;
use crate::sheet::token::Token;
use crate::sheet::typography::SMALLEST_TEXT;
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

/// In a mark of any form, as shares of its disc's radius: the outline, the room for picture and caption, and the
/// caption's size and greatest width.
const AREA_LINE_WIDTH: f64 = 0.06;
const AREA_ROOM: f64 = 1.62;
const AREA_CAPTION_SHARE: f64 = 0.25;
const AREA_CAPTION_WIDTH: f64 = 1.25;

/// The radius of the mist on a ghost's square, and how many arms swirl in it.
const MIST_RADIUS: f64 = 0.33;
const MIST_ARMS: u32 = 3;

#[derive(Clone, Copy)]
pub enum Mark {
    Start {
        seat: usize,
    },
    Goal {
        seat: usize,
    },
    /// The goal of every piece.
    SharedGoal,
    Ghost,
}

impl Mark {
    /// Lists the marks on each square that has any: starts first, then goals, then the ghost.
    pub fn by_square(maze: &Maze) -> BTreeMap<Square, Vec<Self>> {
        let starts = maze.pieces.iter().enumerate().map(|(seat, piece)| (piece.start, Self::Start { seat }));
        let goals = match maze.shared_goal() {
            Some(square) => vec![(square, Self::SharedGoal)],
            None => {
                maze.pieces.iter().enumerate().map(|(seat, piece)| (piece.goal.value, Self::Goal { seat })).collect()
            }
        };
        let ghosts = maze.ghost.iter().flat_map(|ghost| &ghost.starts).map(|&square| (square, Self::Ghost));
        let mut marks: BTreeMap<Square, Vec<Self>> = BTreeMap::new();
        for (square, mark) in starts.chain(goals).chain(ghosts) {
            marks.entry(square).or_default().push(mark);
        }
        marks
    }
}

pub struct MarkPainter<'a> {
    pub tokens: &'a [Token],
    /// The picture on each seat's goal.
    pub goals: Vec<Option<Picture>>,
    pub shared_goal: Option<Picture>,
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
            Mark::SharedGoal => {
                let disc = Disc { center: slot.center(), radius: slot.size().min_side() / 2.0 };
                self.on_area(mark, rounded(slot, BOX_RADIUS * disc.radius), disc, findings)
            }
            Mark::Ghost => vec![mist(slot, self.typography.theme)],
        }
    }

    /// Draws a mark that fills an outline of any form, with its picture and caption in `disc`.
    pub fn on_area(&self, mark: Mark, outline: BezPath, disc: Disc, findings: &mut Findings) -> Vec<Item> {
        let (theme, Disc { center, radius }) = (self.typography.theme, disc);
        let has_room = 2.0 * radius >= MIN_PICTURE_SLOT;
        let (token, picture, caption) = match mark {
            Mark::Start { seat } if has_room => (self.tokens.get(seat), &self.tokens[seat].figure, "start"),
            Mark::Goal { seat } if has_room => (self.tokens.get(seat), &self.goals[seat], "goal"),
            Mark::SharedGoal if has_room => (None, &self.shared_goal, "goal"),
            Mark::SharedGoal => return vec![goal_star(disc.bounds(), theme.colors.accent, theme)],
            _ => return self.draw(mark, disc.bounds(), findings),
        };
        let pen =
            Stroke::round(token.map_or(theme.colors.accent, |token| token.line_color(theme)), AREA_LINE_WIDTH * radius);
        let (background, pen) = match (mark, token) {
            (Mark::Start { .. }, Some(token)) => (token.color.lighter(BACKGROUND_LIGHTENING), pen),
            (_, Some(token)) => (
                token.pale_color(),
                Stroke { cap: Cap::Butt, ..pen.dashed(&GOAL_DASHES.map(|share| 2.0 * share * radius)) },
            ),
            (_, None) => (theme.colors.special, pen),
        };
        let mut items = vec![Item::outlined(outline, background, pen)];
        let mut room = Rect::from_center_size(center, (AREA_ROOM * radius, AREA_ROOM * radius));
        let size = (AREA_CAPTION_SHARE * radius).max(SMALLEST_TEXT);
        let ink = contrast::legible(theme.colors.ink, background, None, self.design, findings);
        let caption = self
            .typography
            .plain(&self.typography.language.label(caption, &[]), self.typography.body().bold().colored(ink));
        if caption.width() * size <= AREA_CAPTION_WIDTH * radius && room.height() > MIN_CAPTIONED_HEIGHT * size {
            items.extend(caption.at(Point::new(center.x, room.y1 - CAPTION_DESCENT * size), size, Align::Center));
            room = room.inflate(-size / 3.0, 0.0);
            room.y1 -= size;
        }
        match token {
            Some(token) => items.extend(token.portrait(picture.as_ref(), room, theme)),
            None => items.extend(picture.as_ref().map(|picture| picture.filling(room, false))),
        }
        items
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
        let size = (CAPTION_SHARE * side).min(room.width() / caption.width()).max(SMALLEST_TEXT);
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

/// Draws a swirl of mist where the ghost may start. A picture of her would be taken for the ghost herself.
fn mist(slot: Rect, theme: &Theme) -> Item {
    let inks = &theme.inks;
    let (pale, line) = (inks.area_color(inks.named("water").lighter(0.6)), inks.mark_color(inks.named("water_shade")));
    // It is drawn with a radius of 10.
    let mut arm = BezPath::new();
    arm.move_to((1.6, -0.9));
    arm.curve_to((0.2, -2.8), (-2.6, -1.4), (-2.0, 1.4));
    arm.curve_to((-1.2, 5.2), (4.6, 6.0), (7.6, 1.8));
    let turned =
        |index| frame_at(Point::ZERO, direction(std::f64::consts::TAU * f64::from(index) / f64::from(MIST_ARMS)));
    let arms = (0..MIST_ARMS).flat_map(|index| turned(index) * (Affine::translate((0.0, 1.9)) * &arm)).collect();
    let items = vec![
        Item::outlined(circle(Point::ZERO, 10.0), pale, Stroke::round(line, 0.45).dashed(&[0.01, 1.56])),
        Item::stroke(arms, Stroke::round(line, if inks.has_colors() { 0.5 } else { 0.2 })),
    ];
    Item::moved(frame_at(slot.center(), Vec2::new(MIST_RADIUS * slot.size().min_side() / 10.0, 0.0)), items)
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
