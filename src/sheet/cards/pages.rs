//! A deck on pages: many cards to a sheet with marks to cut by, or each face on a page of its own.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use super::grid::{BLEED, Grid, Turn};
use super::{DrawnCard, DrawnDeck};
use crate::geometry::{POINT, frame_at, polyline, rounded};
use crate::scene::{Color, Item, Page, Stroke};
use crate::sheet::Typography;
use crate::sheet::pieces::fold;
use crate::text::Align;

// These are in millimetres.
const MARK_WIDTH: f64 = 0.15;
/// How far the cross at a card's corner reaches along each cut, and how far a mark reaches out of the block.
const CROSS_ARM: f64 = 1.5;
const MARK_LENGTH: f64 = 3.6;
const NOTE_SIZE: f64 = 8.0 * POINT;
/// The room that the note needs beside the block, and how far its baseline lies from the margin.
const NOTE_ROOM: f64 = MARK_LENGTH + NOTE_SIZE;
const NOTE_DESCENT: f64 = 0.7;

/// Lays a deck out on sheets. Each is two pages, or one that is to be folded.
pub fn sheets(deck: &DrawnDeck, grid: Grid, margin: f64, credit: &str, typography: &Typography<'_>) -> Vec<Page> {
    let count = deck.cards.len().div_ceil(grid.capacity());
    let mut pages = Vec::new();
    for (index, cards) in deck.cards.chunks(grid.capacity()).enumerate() {
        let cells = |is_back| (0..cards.len()).map(|index| grid.cell(index, is_back)).collect::<Vec<_>>();
        let mut fronts = vec![Item::fill(outline(&cells(false), grid), deck.front_ground)];
        fronts.extend(faces(deck, cards, false, grid));
        let mut backs = vec![tiles(deck, &cells(true), outline(&cells(true), grid), BLEED)];
        backs.extend(faces(deck, cards, true, grid));

        let how = typography.language.label(if grid.turn == Turn::Duplex { "duplex_note" } else { "fold_note" }, &[]);
        let sheet = [("number", &*(index + 1).to_string()), ("count", &*count.to_string())];
        let text = format!("{} · {} · {how}", deck.name, typography.language.label("card_sheet", &sheet));
        let text = deck.version.as_ref().map(|(name, _)| format!("{name} · {text}")).unwrap_or(text);
        let mut front = vec![Item::moved(grid.to_front, fronts), cut_marks(&cells(false), grid, margin)];
        let is_duplex = grid.turn == Turn::Duplex;
        let text = if is_duplex || credit.is_empty() { text } else { format!("{text} {credit}") };
        front.extend(note(&text, grid, margin, typography));
        let mut back = vec![Item::moved(grid.to_back(), backs)];
        if is_duplex {
            back.extend(note(credit, grid, margin, typography));
            pages.extend([Page::new(grid.paper, front), Page::new(grid.paper, back)]);
        } else {
            pages.push(Page::new(grid.paper, [back, front, vec![fold_line(grid, margin)]].concat()));
        }
    }
    if let Some(first) = pages.first_mut() {
        first.bookmark = Some(deck.name.clone());
    }
    pages
}

/// Makes a page for each card's front and for each different back, with the names of their files.
pub fn singles(deck: &DrawnDeck, bleed: f64) -> Vec<(String, Page)> {
    let area = rounded(deck.size.to_rect().inset(bleed), 0.0);
    let page = |items| Page { bleed, surround: bleed, ..Page::new(deck.size, items) };
    let back = |card: &DrawnCard| {
        let ground = tiles(deck, &[(0, 0)], area.clone(), bleed);
        page(vec![ground, Item::Use(card.back.clone(), Affine::IDENTITY)])
    };
    let mut pages = Vec::new();
    if let Some(card) = deck.cards.iter().find(|card| !card.has_own_back) {
        pages.push((format!("card-{}-back", deck.number), back(card)));
    }
    for card in &deck.cards {
        let front = vec![Item::fill(area.clone(), deck.front_ground), Item::Use(card.front.clone(), Affine::IDENTITY)];
        pages.push((format!("{}-front", card.id), page(front)));
        if card.has_own_back {
            pages.push((format!("{}-back", card.id), back(card)));
        }
    }
    pages
}

/// Outlines some cells with their bleed.
fn outline(cells: &[(i32, i32)], grid: Grid) -> BezPath {
    cells.iter().flat_map(|&cell| rounded(grid.place(cell).inset(BLEED), 0.0)).collect()
}

fn faces(deck: &DrawnDeck, cards: &[DrawnCard], is_back: bool, grid: Grid) -> impl Iterator<Item = Item> {
    cards.iter().enumerate().map(move |(index, card)| {
        let (symbol, side) = if is_back { (&card.back, "back") } else { (&card.front, "front") };
        let shift = Affine::translate(grid.place(grid.cell(index, is_back)).origin().to_vec2());
        let mut items = vec![Item::Use(symbol.clone(), shift)];
        items.extend(deck.version.as_ref().map(|(_, letter)| Item::moved(shift, letter.clone())));
        Item::named(format!("{}-{side}", card.id), None, items)
    })
}

/// Paints the backs' pattern within `area`, which reaches `bleed` past some cells.
fn tiles(deck: &DrawnDeck, cells: &[(i32, i32)], area: BezPath, bleed: f64) -> Item {
    let reach = (bleed / deck.size.min_side()) as i32 + 1;
    let around = |&(column, row): &(i32, i32)| {
        (row - reach..=row + reach)
            .flat_map(move |row| (column - reach..=column + reach).map(move |column| (row, column)))
    };
    let mut items = vec![Item::fill(area.clone(), deck.pattern.ground)];
    for (row, column) in cells.iter().flat_map(around).collect::<BTreeSet<_>>() {
        let corner = Vec2::new(f64::from(column) * deck.size.width, f64::from(row) * deck.size.height);
        items.push(Item::Use(deck.pattern.tiles.clone(), Affine::translate(corner)));
    }
    Item::clipped(area, items)
}

/// Draws a cross at each corner of a card. Where no card lies, its arms are longer, as far as the margin lets them be.
fn cut_marks(cells: &[(i32, i32)], grid: Grid, margin: f64) -> Item {
    let corners: BTreeSet<_> =
        cells.iter().flat_map(|&(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]).collect();
    let inside = grid.paper.to_rect().inset(-margin);
    let within = |point: Point| Point::new(point.x.clamp(inside.x0, inside.x1), point.y.clamp(inside.y0, inside.y1));
    let mut path = BezPath::new();
    for &(x, y) in &corners {
        let corner = grid.place((x, y)).origin();
        for (right, down) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let length = if corners.contains(&(x + right, y + down)) { CROSS_ARM } else { MARK_LENGTH };
            let end = corner + length * Vec2::new(right.into(), down.into());
            path.extend(polyline([grid.to_front * corner, within(grid.to_front * end)]));
        }
    }
    Item::named("cut-marks", None, vec![Item::stroke(path, Stroke::sharp(Color::BLACK, MARK_WIDTH))])
}

/// Gives the part of the page that the cards and their backs may take.
fn used(grid: Grid) -> Rect {
    grid.to_front.transform_rect_bbox(grid.block()).union(grid.to_back().transform_rect_bbox(grid.block()))
}

fn fold_line(grid: Grid, margin: f64) -> Item {
    let reach = used(grid).inset(BLEED).intersect(grid.paper.to_rect().inset(-margin));
    let (Rect { x0, y0, x1, y1 }, Point { x, y }) = (reach, grid.paper.to_rect().center());
    let line = polyline(if grid.turn == Turn::FoldAcross { [(x0, y), (x1, y)] } else { [(x, y0), (x, y1)] });
    // The white under the dashes keeps them visible on a dark back.
    Item::named(
        "fold",
        None,
        vec![Item::stroke(line.clone(), Stroke::sharp(Color::WHITE, 4.0 * MARK_WIDTH)), fold(line)],
    )
}

/// Sets a line at the foot of the page, or else up its right side. Where the cards leave no room, it is left out.
fn note(text: &str, grid: Grid, margin: f64, typography: &Typography<'_>) -> Option<Item> {
    let inside = grid.paper.to_rect().inset(-margin);
    let used = used(grid);
    let (frame, width) = if text.is_empty() {
        return None;
    } else if inside.y1 - used.y1 >= NOTE_ROOM {
        (Affine::translate((inside.x0, inside.y1 - NOTE_DESCENT)), inside.width())
    } else if inside.x1 - used.x1 >= NOTE_ROOM {
        (frame_at(Point::new(inside.x1 - NOTE_DESCENT, inside.y1), Vec2::new(0.0, -1.0)), inside.height())
    } else {
        return None;
    };
    let line = typography.line(text, typography.body(), Point::ZERO, width, NOTE_SIZE, Align::Start);
    Some(Item::named("note", None, vec![Item::moved(frame, line)]))
}
