//! Checks the whole game after each save, for the terminal and for the routes that scripts use. The page comes first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::state::{Analysis, Rendering, State};
use crate::api::analysis;
use crate::api::analysis::words;
use crate::cli::report::human;
use crate::cli::server::routes::LONGEST_WAIT;
use crate::cli::server::{self, Game, blocking};
use crate::cli::terminal;
use crate::export::svg;
use crate::game::Board;
use crate::{Compilation, Error, odds};

/// An open page has this long to ask for its board, and up to [`LONGEST_DELAY`] to get it.
const HEAD_START: Duration = Duration::from_millis(150);
const LONGEST_DELAY: Duration = Duration::from_secs(2);

pub struct Preview {
    pub game: Arc<Game>,
    state: watch::Sender<State>,
}

impl Preview {
    pub fn new(game: Arc<Game>) -> Self {
        Self { game, state: watch::Sender::default() }
    }

    pub fn rendering(&self) -> Option<Arc<Rendering>> {
        self.state.borrow().rendering.clone()
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        self.state.send_modify(|state| {
            state.version += 1;
            change(state);
        });
    }

    /// Compiles the game, and tells the result. Fails if the options are invalid or the spec cannot be read at all.
    pub fn check(&self, saved: &server::State) -> Result<(), Error> {
        let game = &self.game;
        let mut options = game.options(saved.tried).solution(true);
        options.settings.wants_square_rules = true;
        // Where there is no text, the pipeline meets the file's fault itself, and words it as `check` does.
        options.settings.spec_text = saved.text.as_deref().filter(|_| saved.trouble.is_none()).map(Into::into);
        let compilation = Compilation::of(&game.files, &game.spec, &options)?;

        let findings = compilation.diagnostics();
        let report = anstream::adapter::strip_str(&human::findings(findings)).to_string().trim_end().to_owned();
        terminal::note(&format!("{}: {}\n", terminal::harmless(&game.spec.to_string()), human::tally(findings)));
        self.change(|state| {
            (state.report, state.has_errors) = (report, compilation.has_errors());
            if !compilation.has_errors() {
                let (number, theme) = (saved.version, game.theme_shown(saved.tried));
                let rendering = Rendering { number, theme, compilation, is_analysis_begun: AtomicBool::default() };
                (state.rendering, state.analysis) = (Some(Arc::new(rendering)), None);
            }
        });
        Ok(())
    }

    /// Checks the game whenever it differs from the version that was last `checked`.
    pub async fn follow(self: Arc<Self>, mut checked: u64) {
        loop {
            self.game.until(|state| state.version != checked).await;
            if self.game.has_page() {
                let changed = Instant::now();
                sleep(HEAD_START).await;
                while self.game.is_busy() && changed.elapsed() < LONGEST_DELAY {
                    sleep(HEAD_START).await;
                }
            }
            let (preview, saved) = (Arc::clone(&self), self.game.state());
            checked = saved.version;
            let outcome = blocking(move |_| preview.check(&saved)).await;
            if let Err(error) = outcome.unwrap_or_else(|_| Err(Error::new("checking the game crashed".to_owned()))) {
                self.change(|state| (state.report, state.has_errors) = (format!("error: {error}"), true));
            }
        }
    }

    /// Gives the state when its version is no longer `known`, or after [`LONGEST_WAIT`].
    pub async fn state_after(self: &Arc<Self>, known: Option<u64>) -> State {
        self.until(|state| Some(state.version) != known).await
    }

    pub async fn analysis(self: &Arc<Self>) -> Option<Arc<Analysis>> {
        self.until(|state| state.rendering.is_none() || state.analysis.is_some()).await.analysis
    }

    /// Waits for a state. Nobody needs the odds until someone waits here, so this is what starts them.
    async fn until(self: &Arc<Self>, holds: impl Fn(&State) -> bool) -> State {
        let mut changes = self.state.subscribe();
        let waiting = changes.wait_for(|state| {
            if let Some(rendering) = state.rendering.clone()
                && !rendering.is_analysis_begun.swap(true, Ordering::Relaxed)
            {
                let preview = Arc::clone(self);
                tokio::task::spawn_blocking(move || preview.analyze(&rendering));
            }
            holds(state)
        });
        drop(timeout(LONGEST_WAIT, waiting).await);
        self.state.borrow().clone()
    }

    /// Analyses a rendering and publishes the result. Gives up as soon as there is a newer save.
    fn analyze(&self, rendering: &Arc<Rendering>) -> Option<()> {
        let is_current = |state: &State| state.rendering.as_ref().is_some_and(|now| Arc::ptr_eq(now, rendering));
        let product = rendering.compilation.product().ok()?;
        let game = &product.game;
        let analysis = match &game.board {
            Board::Maze(maze) => {
                Analysis { words: words::of_maze(game, maze), json: serde_json::Value::Null, plot: None }
            }
            Board::Race(race) => {
                let odds = odds::of(race, race.players.fewest.into(), &|_| is_current(&self.state.borrow()))?;
                let plot = product
                    .odds_sheet(race, &odds)
                    .ok()
                    .and_then(|sheet| Some(svg::page(&sheet, sheet.pages.first()?).into_bytes()));
                Analysis { words: words::of_race(game, race, &odds), json: analysis::of_race(game, race, &odds), plot }
            }
        };
        self.change(|state| {
            if is_current(state) {
                state.analysis = Some(Arc::new(analysis));
            }
        });
        Some(())
    }
}
