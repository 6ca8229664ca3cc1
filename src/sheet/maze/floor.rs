//! A maze's squares: their paving, and the starts, goals and ghost's squares on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Point, Rect, Vec2};

use super::Plot;
use crate::design::Design;
use crate::diagnostic::Findings;
use crate::game::Maze;
use crate::geometry::{Disc, POINT, circle, frame_at, rounded};
use crate::maze::Square;
use crate::picture::{Coloring, Picture, Pictures};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::decor::{rosette, star};
use crate::sheet::token::Token;
use crate::sheet::{Typography, contrast};
use crate::text::Align;
use crate::theme::{SquareStyle, Theme};

/// Smaller squares are not paved one by one.
const SMALLEST_PAVED: f64 = 7.0;
const MOST_PAVED: usize = 2500;
/// A smaller share of a square has a sign in place of a picture.
const SMALLEST_PICTURED: f64 = 6.0;
const SMALLEST_BADGE: f64 = 3.0;
const SMALLEST_TEXT: f64 = 8.0 * POINT;
/// A paving stone is drawn this wide.
const STONE: f64 = 100.0;

#[derive(Clone, Copy)]
enum Mark {
    Start(usize),
    Goal(usize),
    Ghost,
}

pub struct Floor<'a> {
    maze: &'a Maze,
    tokens: &'a [Token],
    plot: &'a Plot<'a>,
    marks: BTreeMap<Square, Vec<Mark>>,
    /// By seat.
    prizes: Vec<Option<Picture>>,
    ghost: Option<Picture>,
    stones: [Arc<Symbol>; 2],
}

/// The two paving stones that take turns.
pub fn stones(theme: &Theme) -> [Arc<Symbol>; 2] {
    let (colors, whole) = (&theme.colors, Rect::new(0.0, 0.0, STONE, STONE));
    [colors.square, colors.square_alt].map(|color| {
        let joint = |share: f64| color.mix(colors.ink, share);
        let flat = Item::fill(rounded(whole, 0.0), color);
        let items = match theme.squares {
            SquareStyle::Gilded => {
                let inlay = color.mix(colors.trim, 0.42);
                vec![
                    Item::outlined(rounded(whole, 0.0), color, Stroke::sharp(joint(0.4), 0.7)),
                    Item::stroke(rounded(whole.inset(-13.0), 3.0), Stroke::round(inlay, 0.8)),
                    Item::fill(frame_at(whole.center(), Vec2::new(0.7, 0.7)) * rosette(11.0, 4), inlay),
                    Item::fill(circle(whole.center(), 2.4), color),
                ]
            }
            SquareStyle::Tiles => vec![
                Item::fill(rounded(whole, 0.0), colors.paper.mix(colors.ink, 0.13)),
                Item::fill(rounded(whole.inset(-3.0), 14.0), color),
            ],
            SquareStyle::Arcade => vec![
                flat,
                Item::stroke(rounded(whole, 0.0), Stroke::round(colors.ink, 0.9).dashed(&[0.01, 3.99])),
                Item::fill(star(whole.center(), 4.5, 4, 0.35), colors.ink),
            ],
            SquareStyle::Plain => vec![Item::outlined(rounded(whole, 0.0), color, Stroke::sharp(joint(0.25), 0.7))],
        };
        Symbol::new("paving", whole.inset(1.0), items)
    })
}

pub fn paved(stone: &Arc<Symbol>, rect: Rect) -> Item {
    Item::Use(Arc::clone(stone), frame_at(rect.origin(), Vec2::new(rect.width() / STONE, 0.0)))
}

impl<'a> Floor<'a> {
    pub(super) fn new(
        maze: &'a Maze,
        tokens: &'a [Token],
        plot: &'a Plot<'a>,
        theme: &Theme,
        pictures: &mut Pictures<'_>,
        findings: &mut Findings,
    ) -> Self {
        let mut marks: BTreeMap<Square, Vec<Mark>> = BTreeMap::new();
        let starts = maze.pieces.iter().enumerate().map(|(seat, piece)| (piece.start, Mark::Start(seat)));
        let goals = maze.pieces.iter().enumerate().map(|(seat, piece)| (piece.goal.value, Mark::Goal(seat)));
        let haunts = maze.ghost.iter().flat_map(|ghost| &ghost.starts).map(|&square| (square, Mark::Ghost));
        starts.chain(goals).chain(haunts).for_each(|(square, mark)| marks.entry(square).or_default().push(mark));
        let faded = theme.inks.coloring(Coloring::Faded(haunted(theme)));
        Self {
            prizes: maze
                .pieces
                .iter()
                .zip(tokens)
                .map(|(piece, token)| token.tinted(&piece.goal_picture, pictures, findings))
                .collect(),
            ghost: maze.ghost.as_ref().and_then(|ghost| pictures.get(&ghost.picture, faded, findings)),
            stones: stones(theme),
            maze,
            tokens,
            plot,
            marks,
        }
    }

    /// Whether each square is drawn for itself.
    pub fn is_detailed(&self) -> bool {
        self.maze.has_cards || (self.plot.pitch >= SMALLEST_PAVED && self.maze.grid.squares().len() <= MOST_PAVED)
    }

    pub fn is_marked(&self, square: Square) -> bool {
        self.marks.contains_key(&square)
    }

    pub fn ground(&self, theme: &Theme) -> Item {
        Item::fill(rounded(self.plot.bounds(), 0.0), theme.colors.square)
    }

    /// Without its walls.
    pub fn square(
        &self,
        square: Square,
        design: &Design,
        typography: &Typography<'_>,
        findings: &mut Findings,
    ) -> Vec<Item> {
        let (rect, (column, row)) = (self.plot.rect(square), self.maze.grid.place(square));
        let is_card = self.maze.has_cards && !self.maze.is_home(square);
        // Cards change places, so they all look alike.
        let stone = &self.stones[if self.maze.has_cards { 0 } else { (column + row) % 2 }];
        let mut items: Vec<_> = self.is_detailed().then(|| paved(stone, rect)).into_iter().collect();
        let marks = self.marks.get(&square).map_or(&[][..], Vec::as_slice);
        let room = rect.inset(-if is_card { self.plot.wall } else { 0.5 * self.plot.wall + 0.015 * rect.width() });
        let across = (marks.len() as f64).sqrt().ceil();
        let down = (marks.len() as f64 / across).ceil();
        for (index, &mark) in marks.iter().enumerate() {
            let size = kurbo::Size::new(room.width() / across, room.height() / down);
            let offset = Vec2::new((index as f64 % across) * size.width, (index as f64 / across).floor() * size.height);
            items.extend(self.mark(
                mark,
                Rect::from_origin_size(room.origin() + offset, size),
                design,
                typography,
                findings,
            ));
        }
        if is_card {
            let (id, size) = (
                typography.plain(&self.maze.grid.id(square), typography.body()),
                SMALLEST_TEXT.min(0.3 * rect.width()),
            );
            let inset = (0.16 * rect.width()).max(self.plot.wall + 0.1 * size);
            items.extend(id.at(rect.origin() + Vec2::new(inset, inset + 0.75 * size), size, Align::Start));
        }
        items
    }

    fn mark(
        &self,
        mark: Mark,
        slot: Rect,
        design: &Design,
        typography: &Typography<'_>,
        findings: &mut Findings,
    ) -> Vec<Item> {
        let (theme, side) = (typography.theme, slot.size().min_side());
        let (token, picture, word) = match mark {
            Mark::Start(seat) => (&self.tokens[seat], &self.tokens[seat].figure, "start"),
            Mark::Goal(seat) => (&self.tokens[seat], &self.prizes[seat], "goal"),
            Mark::Ghost => {
                let ground = Item::fill(rounded(slot.inset(-0.03 * side), 0.06 * side), haunted(theme));
                return [ground]
                    .into_iter()
                    .chain(self.ghost.as_ref().map(|ghost| ghost.filling(slot.inset(-0.16 * side), false)))
                    .collect();
            }
        };
        if side < SMALLEST_PICTURED {
            return self.sign(mark, token, slot, theme);
        }
        let panel = slot.inset(-0.025 * side);
        let pen = Stroke::round(token.line_color(theme), 0.035 * side);
        let (ground, pen) = match mark {
            Mark::Start(_) => (token.color.lighter(0.5), pen),
            _ => (
                theme.colors.paper.lighter(0.5),
                Stroke { cap: kurbo::Cap::Butt, ..pen.dashed(&[0.1 * side, 0.05 * side]) },
            ),
        };
        let mut items = vec![Item::outlined(rounded(panel, 0.14 * side), ground, pen)];
        let mut room = panel.inset(-0.06 * side);
        let ink = contrast::legible(theme.colors.ink, ground, None, design, findings);
        let caption = typography.plain(&typography.language.label(word, &[]), typography.body().bold().colored(ink));
        let size = (0.2 * side).min(room.width() / caption.width()).max(SMALLEST_TEXT);
        if caption.width() * size <= room.width() + 1e-6 && room.height() > 4.5 * size {
            items.extend(caption.at(Point::new(room.center().x, room.y1 - 0.15 * size), size, Align::Center));
            room.y1 -= 1.1 * size;
        }
        if room.height() < 1.45 * room.width() {
            items.extend(token.portrait(picture.as_ref(), room, theme));
        } else {
            let radius = if theme.inks.one_ink.is_some() { 0.36 } else { 0.26 } * room.width();
            items.extend(token.badge(Disc { center: Point::new(room.center().x, room.y0 + radius), radius }, theme));
            items.extend(
                picture.as_ref().map(|picture| picture.filling(Rect { y0: room.y0 + 2.1 * radius, ..room }, false)),
            );
        }
        items
    }

    /// A start is a patch of colour. Where even an emblem has no room, it gets a halo to be found by, and a goal is a star.
    fn sign(&self, mark: Mark, token: &Token, slot: Rect, theme: &Theme) -> Vec<Item> {
        let (color, side) = (token.line_color(theme), slot.size().min_side());
        let halo = Item::fill(circle(slot.center(), (2.0 * side).max(3.5)), color).faded(0.3);
        let badge = || token.badge(Disc { center: slot.center(), radius: 0.48 * side }, theme);
        match mark {
            Mark::Start(_) if side >= SMALLEST_BADGE => [vec![Item::fill(rounded(slot, 0.0), color)], badge()].concat(),
            _ if side >= SMALLEST_BADGE => badge(),
            Mark::Start(_) => {
                vec![Item::clipped(rounded(self.plot.bounds(), 0.0), vec![halo]), Item::fill(rounded(slot, 0.0), color)]
            }
            _ => vec![Item::outlined(
                star(slot.center(), 0.6 * side, 5, 0.45),
                color,
                Stroke::round(theme.colors.ink, 0.05 * side),
            )],
        }
    }
}

/// The ground of the ghost's squares.
fn haunted(theme: &Theme) -> Color {
    theme.inks.area_color(theme.colors.paper.lighter(0.5).mix(theme.colors.horizon, 0.2))
}
