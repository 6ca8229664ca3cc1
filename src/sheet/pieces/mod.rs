//! The pieces sheet: things to cut out, in rows under a note on how to make them.

mod counters;
mod cutout;
mod dice;
mod header;
mod mask;
mod name_plate;
mod net;
mod paginator;
mod pawn;
mod spinner;

use kurbo::{Point, Rect, Size};

pub use self::counters::Purse;
pub use self::cutout::{Cutout, cut, fold};
pub use self::dice::Die;
use self::paginator::{CutoutGroup, Paginator};
use super::token::Token;
use super::{Typography, credit};
use crate::design::Print;
use crate::diagnostic::{Code, Findings};
use crate::game::Text;
use crate::geometry::{Orientation, Paper};
use crate::picture::Picture;
use crate::play::Dice;
use crate::scene::Page;

// Lengths here are in millimetres.

/// The gap between two cutouts. Cards have none, so that one cut separates two of them.
const GAP: f64 = 5.0;
/// The space inside the margin, which keeps the cutting lines off the edge of what a printer can reach.
const PADDING: f64 = 1.0;
/// The height kept for the title and the key, and for the credit and the page number.
const HEADER_HEIGHT: f64 = 13.0;
const FOOTER_HEIGHT: f64 = 5.0;
/// How far a credit of several lines may rise above the footer.
const CREDIT_OVERFLOW: f64 = 2.0;
/// The space below the page number's baseline.
const PAGE_NUMBER_DESCENT: f64 = 0.8;

/// What a game needs besides its board.
pub struct Inventory {
    pub tokens: Vec<Token>,
    pub pawn_width: f64,
    pub ghost: Option<GhostPawn>,
    pub dice: Dice,
    pub has_color_die: bool,
    pub has_mask: bool,
    pub cards: Vec<Cutout>,
    /// A die or spinner with faces of the spec's own.
    pub own_die: Option<Die>,
    pub purse: Option<Purse>,
}

pub struct GhostPawn {
    pub picture: Picture,
    pub name: Option<Text>,
}

/// Draws the pages of the pieces sheet.
pub fn pages(
    inventory: Inventory,
    title: &str,
    credit: &Text,
    print: &Print,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Vec<Page> {
    let mut pages = paginate(&groups(inventory, typography, findings), print, typography, findings);
    let count = pages.len();
    for (index, page) in pages.iter_mut().enumerate() {
        let inside = inside(page.size, print);
        let number_at = Point::new(inside.x1, inside.y1 - PAGE_NUMBER_DESCENT);
        let credit_top = inside.y1 - FOOTER_HEIGHT - CREDIT_OVERFLOW;
        page.items.extend(header::draw(title, inside, typography));
        page.items.extend(typography.page_number(index + 1, count, number_at));
        page.items.extend(credit::draw(credit, inside, credit_top, typography, findings));
    }
    pages
}

/// Returns the part of a page that is printed on.
fn inside(page: Size, print: &Print) -> Rect {
    page.to_rect().inset(-print.margin - PADDING)
}

/// Draws every cutout, and groups them in the order in which they are printed.
fn groups(inventory: Inventory, typography: &Typography<'_>, findings: &mut Findings) -> Vec<CutoutGroup> {
    let Inventory { tokens, pawn_width, ghost, dice, has_color_die, has_mask, cards, own_die, purse } = inventory;
    let mut pawns: Vec<_> = tokens
        .iter()
        .enumerate()
        .map(|(seat, token)| pawn::of_player(seat, token, pawn_width, typography, findings))
        .collect();
    if let Some(ghost) = ghost {
        pawns.push(pawn::of_ghost(&ghost, pawn_width, typography, findings));
    }

    let mut all_dice: Vec<_> = (1..=dice.count).map(|number| Die::numbered(number, dice.sides, typography)).collect();
    all_dice.extend(own_die);
    if has_color_die {
        all_dice.push(Die::colored(&tokens, typography.theme));
    }
    let (cubes, others): (Vec<_>, Vec<_>) = all_dice.into_iter().partition(Die::is_cube);
    let masks = if has_mask { vec![mask::visor(typography.theme)] } else { Vec::new() };

    let counters = purse.as_ref().map_or(Vec::new(), |purse| purse.cutouts(typography));
    let remarks = purse.as_ref().map_or(Vec::new(), Purse::remarks);
    let pot = purse.iter().filter(|purse| purse.has_pot).map(|purse| purse.pot_cutout(typography)).collect();

    let mut groups = vec![
        CutoutGroup::new("pawns", pawns, GAP),
        CutoutGroup::new("dice", cubes.into_iter().map(net::draw).collect(), GAP),
        CutoutGroup::new("spinners", others.into_iter().map(spinner::draw).collect(), GAP),
        CutoutGroup { remarks, ..CutoutGroup::new("counters", counters, 0.0) },
        CutoutGroup::new("pot", pot, GAP),
        CutoutGroup::new("mask", masks, GAP),
        CutoutGroup::new("cards", cards, 0.0),
    ];
    groups.retain(|group| !group.cutouts.is_empty());
    groups
}

/// Lays the groups out on desk paper. What is too large for that, such as big cards, goes on the board's paper.
fn paginate(groups: &[CutoutGroup], print: &Print, typography: &Typography<'_>, findings: &mut Findings) -> Vec<Page> {
    let paginator_for = |paper: Paper| {
        let size = paper.size(Orientation::Portrait);
        let inside = inside(size, print);
        Paginator::new(size, Rect { y0: inside.y0 + HEADER_HEIGHT, y1: inside.y1 - FOOTER_HEIGHT, ..inside })
    };
    let mut pages = Vec::new();
    let mut paginator = paginator_for(print.desk_paper());
    for group in groups {
        if paginator.try_add(group, typography) {
            continue;
        }
        pages.extend(paginator.finish());
        paginator = paginator_for(print.paper.value);
        // Someone who tiles the board has no larger paper.
        if print.tile.is_some() || !paginator.try_add(group, typography) {
            report_too_large(&group.cutouts[0], print, findings);
        }
    }
    pages.extend(paginator.finish());
    pages
}

fn report_too_large(cutout: &Cutout, print: &Print, findings: &mut Findings) {
    let side = cutout.size.max_side().ceil();
    let needed = side + 2.0 * print.margin + 2.0 * PADDING;
    findings.add(
        Code::InvalidValue,
        print.tile.as_ref().map_or(&print.paper.span, |tile| &tile.span),
        format!("a piece to cut out is {side} mm long, and does not fit on this paper"),
        format!("use a paper at least {needed:.0} mm wide for the pieces, or a smaller board or margin"),
    );
}
