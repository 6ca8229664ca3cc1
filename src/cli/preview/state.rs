//! The state that the route `/state` gives.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::{Value as Json, json};

use crate::compile::Product;
use crate::diagnostic::Span;
use crate::game::{Board, Maze, Race};
use crate::play::Square;
use crate::{Compilation, api, theme};

/// A game without errors, as it was at one save.
pub struct Rendering {
    /// Identifies this rendering. It is part of each page's address, so that a browser never shows an old page.
    pub number: u64,
    /// The theme that it has in place of the spec's.
    pub theme: Option<String>,
    pub compilation: Compilation,
    pub is_analysis_begun: AtomicBool,
}

/// The odds of a race, or the routes of a maze.
pub struct Analysis {
    /// What `analyze` prints.
    pub words: String,
    /// What `analyze --json` gives.
    pub json: Json,
    /// The odds sheet as SVG. A maze has none.
    pub plot: Option<Vec<u8>>,
}

#[derive(Clone, Default)]
pub struct State {
    /// Goes up by one with every change.
    pub version: u64,
    /// The findings of the last save, as `check` shows them.
    pub report: String,
    pub has_errors: bool,
    /// The latest save that had no errors.
    pub rendering: Option<Arc<Rendering>>,
    /// The analysis of that rendering, once it is ready.
    pub analysis: Option<Arc<Analysis>>,
}

impl State {
    pub fn to_json(&self) -> Json {
        let game = |rendering: &Arc<Rendering>| Some(game(rendering.number, rendering.compilation.product().ok()?));
        let analysis = |analysis: &Arc<Analysis>| json!({ "words": analysis.words, "landings": analysis.json["landings"], "has_plot": analysis.plot.is_some() });
        json!({
            "version": self.version,
            "themes": theme::names(),
            "theme": self.rendering.as_ref().and_then(|rendering| rendering.theme.as_ref()),
            "report": self.report,
            "has_errors": self.has_errors,
            "game": self.rendering.as_ref().and_then(game),
            "analysis": self.analysis.as_ref().map(analysis),
        })
    }
}

fn place(span: &Span) -> Json {
    json!(format!("{}, line {}", span.source.location, span.line()))
}

/// Finds where a square is defined: at its effect, or else at something that it shows, or else at the track.
fn source_of(race: &Race, square: Square) -> &Span {
    let face = race.face(square);
    let picture = face.picture.as_ref().map(|picture| &picture.from);
    let shown = [face.name.as_ref(), face.text.as_ref(), face.rule.as_ref(), picture, face.color.as_ref()];
    let first_shown = shown.into_iter().flatten().next().map(|text| &text.span);
    race.blame.effect(square).or(first_shown).unwrap_or(&race.blame.track)
}

/// Adds a sentence to the `rule` of each square where a piece starts or ends.
fn describe_starts_and_goals(maze: &Maze, squares: &mut Json) {
    for piece in &maze.pieces {
        for (square, role) in [(piece.start, "starts here"), (piece.goal.value, "must reach this square")] {
            let entry = &mut squares[square];
            let earlier = entry["rule"].as_str().unwrap_or_default();
            entry["rule"] = format!("{earlier} {} {role}.", piece.name).trim().into();
            entry["place"] = place(&piece.goal.span);
        }
    }
}

/// Describes the board as `inspect` does, and adds the sheets and each square's rule and place in the spec.
fn game(number: u64, product: &Product) -> Json {
    let mut game = api::inspect::json(product);
    match &product.game.board {
        Board::Race(race) => {
            for (index, square) in race.all_squares().enumerate().take(product.composition.squares.len()) {
                game["squares"][index]["place"] = place(source_of(race, square));
                game["squares"][index]["rule"] = json!(product.rulebook.square_rules.get(&square));
            }
        }
        Board::Maze(maze) => describe_starts_and_goals(maze, &mut game["squares"]),
    }
    let sheets = &product.composition.sheets;
    game["number"] = number.into();
    game["surround"] = json!(sheets.first().and_then(|board| board.pages.first()).map(|page| page.surround));
    game["sheets"] = sheets.iter().map(|sheet| (sheet.kind.name(), sheet.pages.len())).collect();
    game
}
