//! The pieces sheet: things to cut out, in rows under a note on how to make them.

mod dice;
mod mask;
mod pawn;

use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};

use super::decor::heading_style;
use super::flow::{self, Flow};
use super::token::Token;
use super::{Typography, credit};
use crate::design::Print;
use crate::diagnostic::{Code, Findings};
use crate::game::{Dice, Text};
use crate::geometry::{Orientation, POINT, polyline, rounded};
use crate::picture::Picture;
use crate::scene::{Color, Item, Page, Stroke};
use crate::text::Align;

const NOTE_SIZE: f64 = 10.0 * POINT;
const GAP: f64 = 5.0;
/// Title and key above, and the credit below.
const HEAD: f64 = 13.0;
const FOOT: f64 = 5.0;

/// What a game needs besides its board.
pub struct Inventory {
    pub tokens: Vec<Token>,
    pub pawn_width: f64,
    /// With its name.
    pub ghost: Option<(Picture, Option<String>)>,
    pub dice: Dice,
    pub has_color_die: bool,
    pub has_mask: bool,
    pub cards: Vec<Cutout>,
}

/// It lies between the origin and its size.
#[derive(Clone)]
pub struct Cutout {
    id: String,
    size: Size,
    items: Vec<Item>,
}

impl Cutout {
    pub fn card(side: f64, square: &str, face: Item) -> Self {
        let size = Size::new(side, side);
        Self { id: format!("card-{square}"), size, items: vec![face, cut(rounded(size.to_rect(), 0.0))] }
    }

    /// Turned on its side if only that fits.
    fn fitted(self, room: Size) -> Option<Self> {
        let fits = |size: Size| size.width <= room.width && size.height <= room.height;
        if fits(self.size) {
            return Some(self);
        }
        let (size, turn) =
            (Size::new(self.size.height, self.size.width), Affine::new([0.0, 1.0, -1.0, 0.0, self.size.height, 0.0]));
        fits(size).then(|| Self { id: self.id, size, items: vec![Item::moved(turn, self.items)] })
    }
}

pub fn cut(path: BezPath) -> Item {
    Item::stroke(path, Stroke::sharp(Color::BLACK, 0.25))
}

fn fold(path: BezPath) -> Item {
    Item::stroke(path, Stroke::sharp(Color::BLACK, 0.2).dashed(&[1.4, 1.1]))
}

/// Where glue goes.
fn tab(path: BezPath) -> Item {
    Item::fill(path, Color::hex(0xdedede))
}

/// Things of one kind. Its labels are `name` and `name_note`.
struct Section {
    name: &'static str,
    cutouts: Vec<Cutout>,
    /// Cards touch, so that one cut parts two.
    gap: f64,
}

pub fn pages(
    inventory: Inventory,
    title: &str,
    credit: &Text,
    print: &Print,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Vec<Page> {
    let Inventory { tokens, pawn_width, ghost, dice, has_color_die, has_mask, cards } = inventory;
    let mut pawns: Vec<_> =
        tokens.iter().enumerate().map(|(seat, token)| pawn::of_player(seat, token, pawn_width, typography)).collect();
    pawns.extend(ghost.map(|(picture, name)| pawn::of_ghost(&picture, name.as_deref(), pawn_width, typography)));
    let mut made: Vec<_> = (1..=dice.count).map(|number| dice::numbered(number, dice.sides, typography)).collect();
    made.extend(has_color_die.then(|| dice::colored(&tokens, typography)));
    let (nets, spinners): (Vec<_>, Vec<_>) = made.into_iter().partition(|(is_net, _)| *is_net);
    let [nets, spinners] = [nets, spinners].map(|kind| kind.into_iter().map(|(_, cutout)| cutout).collect());
    let masks = has_mask.then(|| mask::visor(typography.theme)).into_iter().collect();
    let sections = [
        ("pawns", pawns, GAP),
        ("dice", nets, GAP),
        ("spinners", spinners, GAP),
        ("mask", masks, GAP),
        ("cards", cards, 0.0),
    ];

    let mut pages = Vec::new();
    let mut paginator = Paginator::new(print.desk().size(Orientation::Portrait), print.margin);
    for (name, cutouts, gap) in sections.into_iter().filter(|(_, cutouts, _)| !cutouts.is_empty()) {
        let section = Section { name, cutouts, gap };
        if paginator.add(&section, typography) {
            continue;
        }
        // The cards of a very large board go on paper like the board's.
        pages.extend(
            std::mem::replace(&mut paginator, Paginator::new(print.paper.size(Orientation::Portrait), print.margin))
                .finish(),
        );
        if print.tile.is_some() || !paginator.add(&section, typography) {
            let blame = print.tile.as_ref().map_or(&print.paper.span, |tile| &tile.span);
            let side = section.cutouts[0].size.max_side().ceil();
            let help = format!(
                "use a paper at least {:.0} mm wide for the pieces, or a smaller board or margin",
                side + 2.0 * print.margin + 2.0
            );
            findings.add(
                Code::InvalidValue,
                blame,
                format!("a piece to cut out is {side} mm long, and does not fit on this paper"),
                help,
            );
        }
    }
    pages.extend(paginator.finish());
    let count = pages.len();
    for (index, page) in pages.iter_mut().enumerate() {
        let inside = page.size.to_rect().inset(-print.margin - 1.0);
        page.items.extend(header(title, inside, typography));
        page.items.extend(typography.page_number(index + 1, count, Point::new(inside.x1, inside.y1 - 0.8)));
        page.items.extend(credit::draw(credit, inside, inside.y1 - FOOT - 2.0, typography, findings));
    }
    pages
}

/// Pages of one size, filled from the top.
struct Paginator {
    size: Size,
    room: Rect,
    pages: Vec<Vec<Item>>,
    y: f64,
}

impl Paginator {
    fn new(size: Size, margin: f64) -> Self {
        let inside = size.to_rect().inset(-margin - 1.0);
        Self {
            size,
            room: Rect { y0: inside.y0 + HEAD, y1: inside.y1 - FOOT, ..inside },
            pages: Vec::new(),
            y: f64::INFINITY,
        }
    }

    /// The top of a free stretch of this height, on a new page if need be.
    fn reserve(&mut self, height: f64) -> f64 {
        if self.y + height > self.room.y1 + 1e-6 {
            self.pages.push(Vec::new());
            self.y = self.room.y0;
        }
        self.y
    }

    /// `false` where it cannot be done on this paper.
    fn add(&mut self, section: &Section, typography: &Typography<'_>) -> bool {
        let flow = Flow {
            width: self.room.width().min(190.0),
            size: NOTE_SIZE,
            leading: 1.22,
            spacing: 0.0,
            has_rubrics: false,
            is_trial: false,
        };
        let heading = (typography.language.label(section.name, &[]) + "  ", heading_style(typography.theme));
        let note = (typography.language.label(&format!("{}_note", section.name), &[]), typography.body());
        let lines = flow.lines(vec![heading, note], Align::Start, typography).unwrap_or_default();
        let above = flow::height(&lines) + 2.0;
        let room = self.room.size();
        let Some(cutouts) =
            section.cutouts.iter().map(|cutout| cutout.clone().fitted(room)).collect::<Option<Vec<_>>>()
        else {
            return false;
        };

        let mut rows: Vec<Vec<Cutout>> = Vec::new();
        for cutout in cutouts {
            let width = |row: &[Cutout]| row.iter().map(|cutout| cutout.size.width + section.gap).sum::<f64>();
            match rows.last_mut().filter(|row| width(row) + cutout.size.width <= room.width) {
                Some(row) => row.push(cutout),
                None => rows.push(vec![cutout]),
            }
        }
        let mut note = Some(lines);
        for row in rows {
            let height = row.iter().map(|cutout| cutout.size.height).fold(0.0, f64::max);
            if let Some(lines) = note.take() {
                // The note stays with its first row, unless that needs a whole page.
                let top = self.reserve(above + if above + height <= room.height { height } else { 0.0 });
                self.pages
                    .last_mut()
                    .into_iter()
                    .zip([lines])
                    .for_each(|(page, lines)| page.extend(flow::stacked(lines, Point::new(self.room.x0, top))));
                self.y = top + above;
            }
            let mut corner = Point::new(self.room.x0, self.reserve(height));
            let Some(page) = self.pages.last_mut() else { break };
            for cutout in row {
                page.push(Item::named(
                    cutout.id,
                    None,
                    vec![Item::moved(Affine::translate(corner.to_vec2()), cutout.items)],
                ));
                corner.x += cutout.size.width + section.gap;
            }
            self.y = corner.y + height + section.gap;
        }
        true
    }

    fn finish(self) -> Vec<Page> {
        self.pages.into_iter().map(|items| Page::new(self.size, items)).collect()
    }
}

/// Draws the title, and the key to the lines.
fn header(title: &str, inside: Rect, typography: &Typography<'_>) -> [Item; 2] {
    let baseline = inside.y0 + 6.0;
    let sample = |x: f64| polyline([(x - 9.0, baseline - 1.0), (x, baseline - 1.0)]);
    let mut x = inside.x1;
    let mut key = Vec::new();
    for word in ["glue", "fold", "cut"] {
        let text = typography.plain(&typography.language.label(word, &[]), typography.body());
        key.extend(text.at(Point::new(x, baseline), 9.0 * POINT, Align::End));
        x -= text.width() * 9.0 * POINT + 1.5;
        key.push(match word {
            "glue" => tab(rounded(Rect::new(x - 9.0, baseline - 2.8, x, baseline + 0.8), 0.0)),
            "fold" => fold(sample(x)),
            _ => cut(sample(x)),
        });
        x -= 13.0;
    }
    let title = typography.language.label("pieces_title", &[("title", title.trim())]);
    let mut head = typography.line(
        &title,
        heading_style(typography.theme),
        Point::new(inside.x0, baseline),
        x - inside.x0,
        15.0 * POINT,
        Align::Start,
    );
    let rule = polyline([inside.origin(), Point::new(inside.x1, inside.y0)].map(|end| end + Vec2::new(0.0, 9.0)));
    head.push(Item::stroke(rule, Stroke::sharp(typography.theme.colors.trim, 0.4)));
    [Item::named("title", None, head), Item::named("key", None, key)]
}
