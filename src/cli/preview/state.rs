//! What the preview has to show, and how the page is told of it.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value as Json, json};

use crate::compile::Product;
use crate::diagnostic::Span;
use crate::game::{Board, Maze, Race};
use crate::play::Square;
use crate::{Compilation, api, theme};

/// A page that hears nothing for this long asks again.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// A game without errors, as it was at one save.
pub struct Rendering {
    /// It is in the address of each page, so that a browser never shows an old one.
    pub number: u64,
    pub compilation: Compilation,
}

pub struct Analysis {
    pub words: String,
    /// What `analyze --json` gives.
    pub json: Json,
    pub plot: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct State {
    /// Rises with every change.
    pub version: u64,
    /// The built-in theme that the page has chosen over the spec's.
    pub theme: Option<&'static str>,
    /// The findings of the last save, as `check` shows them.
    pub report: String,
    pub has_errors: bool,
    /// The last good one.
    pub rendering: Option<Arc<Rendering>>,
    /// Of that rendering, once it has been worked out.
    pub analysis: Option<Arc<Analysis>>,
}

#[derive(Default)]
pub struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        state.version += 1;
        change(&mut state);
        self.changed.notify_all();
    }

    /// The state as JSON, as soon as it is not the version that the page has.
    pub fn wait_for_change(&self, known: Option<u64>) -> Json {
        let waited = self.changed.wait_timeout_while(self.lock(), LONGEST_WAIT, |state| Some(state.version) == known);
        let state = waited.unwrap_or_else(PoisonError::into_inner).0;
        let game = |rendering: &Arc<Rendering>| Some(game(rendering.number, rendering.compilation.product().ok()?));
        let analysis = |analysis: &Arc<Analysis>| json!({ "words": analysis.words, "landings": analysis.json["landings"], "has_plot": analysis.plot.is_some() });
        json!({
            "version": state.version,
            "themes": theme::names(),
            "theme": state.theme,
            "report": state.report,
            "has_errors": state.has_errors,
            "game": state.rendering.as_ref().and_then(game),
            "analysis": state.analysis.as_ref().map(analysis),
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

fn game(number: u64, product: &Product) -> Json {
    let mut game = api::inspect::json(product);
    match &product.game.board {
        Board::Race(race) => {
            for (index, square) in race.squares().enumerate() {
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
