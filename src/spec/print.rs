//! The keys of `[print]`.

use serde_json::{Value as Json, json};

use crate::diagnostic::{Code, Rejection, suggest};
use crate::geometry::{Length, Orientation, Paper};
use crate::reader::{Node, Read, Reader, choices, read_parsed, table};

table! {
    PrintSpec {
        /// A paper's name, or a size such as "18x24in".
        paper: Paper,
        /// Which way the board lies on it.
        orientation: Orientation,
        /// How far the art runs past the edge, for a print shop to trim.
        bleed: Length,
        /// false leaves out the crop marks, so that the page is exactly the board and its bleed.
        marks: bool,
        /// "black" prints any theme as black line art on white, for a copier.
        ink: PrintInk,
        /// How far all but the bleed keeps from the paper's edge.
        margin: Length,
        /// A printer's paper. `kit.pdf` then holds the whole game on it, with the board in tiles.
        tile: Paper,
        /// "duplex" prints cards on both sides of the paper. "fold" prints fronts and backs on one side, to be folded.
        cards: CardSides,
    }
}

/// How the backs of cards come to lie behind their fronts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardSides {
    Duplex,
    Fold,
}

/// What the sheets are printed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrintInk {
    Color,
    Black,
}

choices!(CardSides { "duplex" => Duplex, "fold" => Fold, });
choices!(PrintInk { "color" => Color, "black" => Black, });

impl Read for Length {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let parse = |typed: &str| {
            let rejection = || {
                Rejection::new(
                    Code::InvalidValue,
                    format!("`{typed}` is not a length"),
                    "write a number and mm, cm, in or pt, as in \"3mm\" or \"0.125in\"",
                )
            };
            Length::parse(typed).ok_or_else(rejection)
        };
        read_parsed(node, key, parse, reader)
    }

    fn schema() -> Json {
        json!({ "type": "string", "examples": ["3mm", "0.125in"] })
    }
}

impl Read for Paper {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        read_parsed(node, key, paper, reader)
    }

    fn schema() -> Json {
        json!({ "type": "string", "examples": Paper::names().chain(["18x24in", "500x500mm"]).collect::<Vec<_>>() })
    }
}

fn paper(typed: &str) -> Result<Paper, Rejection> {
    let Some(paper) = Paper::parse(typed) else {
        let help = format!(
            "{}; a size is written as in \"18x24in\" or \"500x500mm\"",
            suggest(typed, &Paper::names().collect::<Vec<_>>()).trim_end_matches('?')
        );
        return Err(Rejection::new(Code::InvalidValue, format!("`{typed}` is not a paper"), help));
    };
    let range = format!("each side may be from {} to {} mm", Paper::SHORTEST_SIDE, Paper::LONGEST_SIDE);
    if paper.long > Paper::LONGEST_SIDE {
        Err(Rejection::new(Code::Limit, format!("a paper of {typed} is too large"), range))
    } else if paper.short < Paper::SHORTEST_SIDE {
        Err(Rejection::new(Code::InvalidValue, format!("a paper of {typed} is too small"), range))
    } else {
        Ok(paper)
    }
}

choices!(Orientation { "landscape" => Landscape, "portrait" => Portrait, });
