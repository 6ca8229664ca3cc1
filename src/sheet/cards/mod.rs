//! The decks of a race: each card's front and back, and the sheets that they are printed on.

mod back;
mod contents;
mod front;
mod grid;
mod motif;
mod pages;
mod pattern;
pub mod places;
mod stock;
mod style;
mod words;

use std::sync::Arc;

use kurbo::Size;

use self::back::AnswerPlate;
use self::contents::Card;
pub use self::contents::key_numbers;
use self::front::{Front, Overflow};
use self::grid::Grid;
pub use self::motif::signed;
use self::pattern::Pattern;
use self::stock::Stock;
pub use self::style::DeckStyle;
use self::words::{Fitting, Words, share_sizes};
use super::swatch::Swatches;
use super::{Inputs, Typography, credit, letter};
use crate::design::{CardSides, Print};
use crate::diagnostic::{Code, Findings, Span};
use crate::game::Race;
use crate::geometry::Orientation;
use crate::picture::{Coloring, Pictures};
use crate::scene::{Color, Item, Page, Symbol};

/// The largest size of an answer, as a share of the width that it has.
const LARGEST_ANSWER: f64 = 0.24;

/// All cards of a game on pages.
#[derive(Default)]
pub struct Printed {
    pub pages: Vec<Page>,
    /// Each face by itself with the name of its file, if that was asked for.
    pub singles: Vec<(String, Page)>,
}

struct DrawnDeck {
    /// Its place among the decks, from 1.
    number: usize,
    name: String,
    size: Size,
    front_ground: Color,
    pattern: Pattern,
    /// The name of its version, and the letter that lies on each front and back.
    version: Option<(String, Vec<Item>)>,
    /// There is one for each copy of a card.
    cards: Vec<DrawnCard>,
}

struct DrawnCard {
    /// Such as `card-1-007`, for the seventh card of the first deck.
    id: String,
    front: Arc<Symbol>,
    /// What lies over the pattern.
    back: Arc<Symbol>,
    /// Whether the back shows an answer, and so is not that of the whole deck.
    has_own_back: bool,
}

/// Draws every deck, and reports what does not fit on its cards or on the paper.
pub fn print(
    race: &Race,
    inputs: Inputs<'_>,
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Printed {
    let (design, mut decks) = (inputs.design, Vec::new());
    let swatches = Swatches::of(race, &design.theme.colors, findings);
    for (index, look) in DeckStyle::all(race, design, pictures, findings).iter().enumerate() {
        let ornament =
            design.theme.cards.ornament.as_ref().and_then(|named| pictures.get(named, Coloring::Natural, findings));
        let stock = Stock::new(look, look.moves_pieces && !swatches.is_empty(), ornament.as_ref(), &design.theme);
        let cards = contents::all(race, index, inputs, &swatches, pictures, findings);
        let fronts = fronts(&cards, &stock, look, typography, findings);
        let backs = backs(&cards, look, typography, findings);
        let mut drawn = Vec::new();
        for ((card, front), back) in cards.iter().zip(fronts).zip(backs) {
            for _ in 0..card.count {
                let id = format!("card-{}-{:03}", index + 1, drawn.len() + 1);
                let has_own_back = card.answer_on_back.is_some();
                drawn.push(DrawnCard { id, front: front.clone(), back: back.clone(), has_own_back });
            }
        }
        let (name, pattern) = (look.name.trim().to_owned(), Pattern::new(look, &design.theme));
        decks.push(DrawnDeck {
            number: index + 1,
            name,
            size: look.size,
            front_ground: stock.ground,
            pattern,
            version: inputs.version.map(|version| {
                (
                    letter::name(version, typography.language),
                    letter::on_card(version, look.size, stock.scale, typography),
                )
            }),
            cards: drawn,
        });
    }

    let (credit, mut printed) = (credit::text(design, pictures), Printed::default());
    for (deck, typed) in decks.iter().zip(&race.deck_looks) {
        if let Some(grid) = grid(deck, &typed.size.span, &design.print, findings) {
            printed.pages.extend(pages::sheets(deck, grid, design.print.margin, &credit, typography));
        }
        if design.print.has_single_cards {
            printed.singles.extend(pages::singles(deck, design.print.bleed));
        }
    }
    printed
}

/// Arranges a deck on desk paper, or on the board's if its cards are too large for that.
fn grid(deck: &DrawnDeck, blame: &Span, print: &Print, findings: &mut Findings) -> Option<Grid> {
    // Someone who tiles the board has no larger paper.
    let mut papers =
        [Some(print.desk_paper()), print.tile.is_none().then_some(print.paper.value)].into_iter().flatten();
    let grid = papers.find_map(|paper| {
        Grid::best(deck.size, deck.cards.len(), paper.size(Orientation::Portrait), print.margin, print.cards)
    });
    if grid.is_none() {
        let (how, remedy) = match print.cards {
            CardSides::Duplex => ("", ""),
            CardSides::Fold => (" beside its back", ", or print both sides with: cards = \"duplex\""),
        };
        let message =
            format!("a card of {:.0} x {:.0} mm does not fit on this paper{how}", deck.size.width, deck.size.height);
        let help = format!("give this deck a smaller `size`, or use a larger paper or a smaller margin{remedy}");
        findings.add(Code::InvalidValue, blame, message, help);
    }
    grid
}

fn report_overflow(what: &str, span: &Span, side: &str, findings: &mut Findings) {
    let message = format!("{what} does not fit on {side} at 8 pt");
    findings.add(Code::TextOverflow, span, message, "shorten it, or give the deck a larger `size`, such as \"poker\"");
}

fn fronts(
    cards: &[Card<'_>],
    stock: &Stock,
    look: &DeckStyle<'_>,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Vec<Arc<Symbol>> {
    let mut fronts = Vec::new();
    for card in cards {
        let fit = Front::fit(card, stock, look, typography);
        match (&fit, card.answer_on_front, card.longest_words()) {
            (Ok(_), ..) => {}
            (Err(Overflow::Answer), Some(answer), _) => {
                report_overflow("this answer", &answer.span, "its card", findings)
            }
            (Err(_), _, Some((what, text))) => report_overflow(what, &text.span, "its card", findings),
            (Err(_), _, None) => report_overflow("what this card does", card.span, "it", findings),
        }
        fronts.push(fit.ok());
    }
    let kind_and_size = |front: &Option<Front<'_>>| {
        let text = front.as_ref().and_then(|front| Some((Some(front.kind), front.fitting()?)));
        text.unwrap_or_default()
    };
    let draw = |(front, size): (&Option<Front<'_>>, f64)| {
        face(look, front.as_ref().map_or(Vec::new(), |front| front.draw(size, stock, look, typography)))
    };
    fronts.iter().zip(share_sizes(fronts.iter().map(kind_and_size))).map(draw).collect()
}

fn backs(
    cards: &[Card<'_>],
    look: &DeckStyle<'_>,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Vec<Arc<Symbol>> {
    let (Some(emblem), Some(plate)) = (back::emblem(look, typography), AnswerPlate::new(look, typography)) else {
        report_overflow("this name", &look.name.span, "the backs of the cards", findings);
        return vec![face(look, Vec::new()); cards.len()];
    };
    let mut fit = |card: &Card<'_>| {
        let answer = card.answer_on_back?;
        let words = Words::new(answer, typography.body().bold(), plate.room.width, typography);
        let size = words.largest(plate.room.height, LARGEST_ANSWER * plate.room.min_side());
        if size.is_none() {
            report_overflow("this answer", &answer.span, "the back of its card", findings);
        }
        Some((words, size?))
    };
    let answers: Vec<_> = cards.iter().map(&mut fit).collect();
    let fitting = |answer: &Option<(Words, f64)>| {
        answer.as_ref().map(|(words, size)| (true, Fitting::of(words, *size))).unwrap_or_default()
    };
    let sizes = share_sizes(answers.iter().map(fitting));
    let common = face(look, emblem);
    let draw = |(answer, size): (Option<(Words, f64)>, f64)| match answer.and_then(|(words, _)| words.at(size)) {
        Some(lines) => face(look, plate.draw(&lines, look, typography)),
        None => common.clone(),
    };
    answers.into_iter().zip(sizes).map(draw).collect()
}

/// Stores a front or a back once, however many copies of it there are.
fn face(look: &DeckStyle<'_>, items: Vec<Item>) -> Arc<Symbol> {
    Symbol::new("card", look.size.to_rect(), items)
}
