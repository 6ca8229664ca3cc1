//! The answer key: each question of the squares and the cards, with its answer.

use kurbo::{Point, Rect};

use super::decor::{flourish, frame, frame_width, heading_style, title_spans};
use super::flow::{self, Flow, Slice};
use super::typography::ADD_A_FONT;
use super::{Typography, cards};
use crate::design::Print;
use crate::diagnostic::{Code, Findings};
use crate::game::deck::CardLook;
use crate::game::{Game, Race, Text};
use crate::geometry::{Orientation, POINT, polyline, rounded};
use crate::scene::{Item, Page, Stroke};
use crate::text::{Align, Role, Style};

// These are in millimetres.
const TITLE_SIZE: f64 = 22.0 * POINT;
const HEADING_SIZE: f64 = 14.0 * POINT;
const TEXT_SIZE: f64 = 11.0 * POINT;
/// The space between the frame and the text, between two columns, and between two cells.
const PADDING: f64 = 8.0;
const GUTTER: f64 = 9.0;
const CELL_GAP: f64 = 3.0;
/// How far below the text's top the title's baseline lies, the flourish, and the first row.
const TITLE_BASELINE: f64 = 6.0;
const FLOURISH_Y: f64 = 11.0;
const TITLE_ROOM: f64 = 17.0;
const FLOURISH_HEIGHT: f64 = 4.0;
/// The space above and below a row's text, above a heading, and below the page number.
const ROW_PADDING: f64 = 0.9;
const HEADING_GAP: f64 = 5.0;
const PAGE_NUMBER_PADDING: f64 = 2.5;
const RULE_WIDTH: f64 = 0.12;

const MOST_IN_ONE_COLUMN: usize = 24;
const LEADING: f64 = 1.2;
/// The frame is thinner than a board's.
const FRAME_SCALE: f64 = 0.8;
/// How far the line under a row fades from the ink toward the paper.
const RULE_FADE: f64 = 0.65;
/// The most of a column that the numbers take, and the least and the most that the answers take of the rest.
const MOST_NUMBER: f64 = 0.25;
const LEAST_ANSWER: f64 = 0.25;
const MOST_ANSWER: f64 = 0.6;

struct Row<'a> {
    /// The square's number or label, or the number on the card. It may be empty.
    number: String,
    question: &'a str,
    answer: &'a Text,
    /// Whether the answer is on a card that depends on the key.
    is_needed: bool,
}

/// The questions of the squares, or of one deck.
struct Section<'a> {
    heading: String,
    rows: Vec<Row<'a>>,
}

/// Draws the key. A game without questions has no pages.
pub fn pages(
    game: &Game,
    race: &Race,
    print: &Print,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Vec<Page> {
    let sections = sections(game, race, typography, findings);
    let (theme, size) = (typography.theme, print.desk_paper().size(Orientation::Portrait));
    let outer = size.to_rect().inset(-print.margin);
    let area = outer.inset(-frame_width(theme, FRAME_SCALE) - PADDING);
    let body = Rect { y0: area.y0 + TITLE_ROOM, ..area };

    // A long key has two columns, if most rows then still have one line.
    let half = (area.width() - GUTTER) / 2.0;
    let rows = || sections.iter().flat_map(|section| &section.rows);
    let is_long = |row: &&Row<'_>| row.widths(typography).iter().sum::<f64>() + 2.0 * CELL_GAP > half;
    let is_wide = rows().count() <= MOST_IN_ONE_COLUMN || 2 * rows().filter(is_long).count() > rows().count();
    let (count, width) = if is_wide { (1, area.width()) } else { (2, half) };
    let slices: Vec<_> =
        sections.iter().flat_map(|section| section.set(width, body.height(), typography, findings)).collect();
    let columns = columns(&slices, count, body.height());

    let title = typography.language.label("answers_title", &[("title", game.title.trim())]);
    let title_style = title_spans(&title, theme).first().map_or(heading_style(theme), |(_, style)| *style);
    let mut pages = Vec::new();
    for (index, on_page) in columns.chunks(count).enumerate() {
        let below_top = |down: f64| Point::new(area.center().x, area.y0 + down);
        let mut items = frame(outer, theme, FRAME_SCALE);
        items.insert(0, Item::fill(rounded(outer, 0.0), theme.colors.paper.lighter(0.45)));
        items.extend(typography.line(
            &title,
            title_style,
            below_top(TITLE_BASELINE),
            area.width(),
            TITLE_SIZE,
            Align::Center,
        ));
        items.push(flourish(below_top(FLOURISH_Y), area.width() / 2.0, FLOURISH_HEIGHT, theme));
        for (place, column) in on_page.iter().enumerate() {
            let corner = Point::new(body.x0 + (width + GUTTER) * place as f64, body.y0);
            items.extend(flow::stacked(column.iter().cloned(), corner));
        }
        let number_at = Point::new(area.x1, area.y1 + PADDING - PAGE_NUMBER_PADDING);
        items.extend(typography.page_number(index + 1, columns.len().div_ceil(count), number_at));
        pages.push(Page::new(size, items));
    }
    pages
}

/// Shares the slices out among columns, `per_page` to a page. Two on the last page are made equally long.
fn columns(mut slices: &[Slice], per_page: usize, height: f64) -> Vec<&[Slice]> {
    let mut columns = Vec::new();
    while !slices.is_empty() {
        let is_left = per_page == 2 && columns.len().is_multiple_of(2);
        let count = match is_left.then(|| flow::balanced(slices)) {
            Some((count, taller)) if taller <= height => count,
            _ => flow::filled(slices, height).max(1),
        };
        let (column, rest) = slices.split_at(count);
        columns.push(column);
        slices = rest;
    }
    columns
}

fn sections<'a>(game: &Game, race: &'a Race, typography: &Typography<'_>, findings: &mut Findings) -> Vec<Section<'a>> {
    let mut on_squares = Vec::new();
    for square in race.all_squares() {
        let face = race.face(square);
        let Some(answer) = &face.answer else { continue };
        // A square's answer is not needed to print the board, so a font that lacks it does not stop the build.
        if !typography.can_print(answer) {
            let message = "this answer is left out of the key, since no font has all of its characters";
            findings.add(Code::LeftOut, &answer.span, message, ADD_A_FONT);
            continue;
        }
        let number = game.directory.labels.of(square).map_or_else(|| race.number(square), str::to_owned);
        let question = face.text.as_ref().or(face.name.as_ref()).map_or("", |text| text.trim());
        on_squares.push(Row { number, question, answer, is_needed: false });
    }
    let mut sections = vec![Section { heading: typography.language.label("answers_squares", &[]), rows: on_squares }];
    for deck in &race.deck_looks {
        let row = |(card, number): (&'a CardLook, Option<usize>)| {
            Some(Row {
                number: number.map_or(String::new(), |number| number.to_string()),
                question: card.text.as_ref().map_or("", |text| text.trim()),
                answer: card.answer.as_ref()?,
                is_needed: number.is_some(),
            })
        };
        let mut cards: Vec<_> = deck.cards.iter().zip(cards::key_numbers(deck)).collect();
        // Cards without numbers are listed as they were typed, so that one key serves however they are shuffled.
        cards.sort_by_key(|(card, number)| (*number, card.span.is_in_table(), card.span.range.start));
        let rows = cards.into_iter().filter_map(row).collect();
        sections.push(Section { heading: deck.name.trim().to_owned(), rows });
    }
    sections.retain(|section| !section.rows.is_empty());
    sections
}

impl Row<'_> {
    fn cells(&self, typography: &Typography<'_>) -> [(&str, Style); 3] {
        let accent = typography.theme.colors.accent;
        [
            (&self.number, Style::new(Role::Number, accent).bold()),
            (self.question, typography.body()),
            (self.answer.trim(), typography.body().bold()),
        ]
    }

    /// Measures the cells as if each were one line.
    fn widths(&self, typography: &Typography<'_>) -> [f64; 3] {
        self.cells(typography).map(|(text, style)| typography.plain(text, style).width() * TEXT_SIZE)
    }

    /// Sets the row in cells that begin and end at `edges`. It gives `None` if a word is too wide for its cell.
    fn set(&self, edges: [(f64, f64); 3], typography: &Typography<'_>) -> Option<Slice> {
        let (mut items, mut height) = (Vec::new(), 0.0f64);
        for ((text, style), (left, right)) in
            self.cells(typography).into_iter().zip(edges).filter(|((text, _), _)| !text.is_empty())
        {
            let flow = Flow::new(right - left + 1e-6, TEXT_SIZE, LEADING);
            let lines = flow.lines(vec![(text.to_owned(), style)], Align::Start, typography).ok()?;
            height = height.max(flow::height(&lines));
            items.extend(flow::stacked(lines, Point::new(left, ROW_PADDING)));
        }
        let (colors, height) = (&typography.theme.colors, height + 2.0 * ROW_PADDING);
        let color = typography.theme.inks.mark_color(colors.ink.mix(colors.paper, RULE_FADE));
        items.push(Item::stroke(polyline([(0.0, height), (edges[2].1, height)]), Stroke::sharp(color, RULE_WIDTH)));
        Some(Slice { height, items, ..Slice::default() })
    }
}

impl Section<'_> {
    /// Sets the heading and the rows in a column, and reports each row that no column can hold.
    fn set(&self, width: f64, height: f64, typography: &Typography<'_>, findings: &mut Findings) -> Vec<Slice> {
        let widest = |cell: usize| self.rows.iter().map(|row| row.widths(typography)[cell]).fold(0.0, f64::max);
        let (number, question, answer) = (widest(0).min(MOST_NUMBER * width), widest(1), widest(2));
        let left = if number > 0.0 { number + CELL_GAP } else { 0.0 };
        let rest = width - left - CELL_GAP;
        // Answers stand close to short questions. Where the two do not fit on a line, they share it by their lengths.
        let share = (answer / (question + answer)).clamp(LEAST_ANSWER, MOST_ANSWER);
        let middle = left + if question + answer <= rest { question } else { rest - answer.min(share * rest) };
        let edges = [(0.0, number), (left, middle), (middle + CELL_GAP, width)];

        let baseline = Point::new(0.0, HEADING_SIZE);
        let items = typography.line(
            &self.heading,
            heading_style(typography.theme),
            baseline,
            width,
            HEADING_SIZE,
            Align::Start,
        );
        let heading = Slice {
            height: 1.4 * HEADING_SIZE,
            space_before: HEADING_GAP,
            keeps_next: true,
            items,
            ..Slice::default()
        };
        let mut slices = vec![heading];
        for row in &self.rows {
            match row.set(edges, typography).filter(|slice| slice.height <= height) {
                Some(slice) => slices.push(slice),
                None => {
                    let code = if row.is_needed { Code::TextOverflow } else { Code::LeftOut };
                    findings.add(
                        code,
                        &row.answer.span,
                        "this answer does not fit on the answer key",
                        "shorten it, or its question",
                    );
                }
            }
        }
        slices
    }
}
