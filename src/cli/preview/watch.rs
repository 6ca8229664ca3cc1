//! Compiles the game again whenever a file that it uses has changed.
//!
//! It polls each path instead of using file notifications. Polling also works on network drives, for missing files,
//! and with editors that save by renaming.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, SystemTime};

use super::state::{Analysis, Rendering, Shared};
use crate::api::analysis;
use crate::cli::analyze::words;
use crate::cli::report::human;
use crate::cli::terminal;
use crate::diagnostic::Location;
use crate::export::svg;
use crate::files::Disk;
use crate::fingerprint::Fingerprint;
use crate::game::Board;
use crate::{Compilation, Error, Options, odds};

const POLL_INTERVAL: Duration = Duration::from_millis(15);
/// On some file systems, two saves this close together can have the same modification time. So the contents of a file
/// that is newer than this are compared too.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);
/// The contents of a file with more bytes than this are never compared.
const LARGEST_REREAD: u64 = 1 << 20;
/// The odds wait this long, so that they do not hold up the board.
const HEAD_START: Duration = Duration::from_millis(300);

/// A file's size and modification time.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
}

/// What was at a path when it was last polled.
#[derive(Clone, Copy)]
struct FileState {
    /// It is `None` if the file is missing.
    stamp: Option<Stamp>,
    /// It is known only for a small file that changed a moment ago.
    contents: Option<Fingerprint>,
}

impl FileState {
    fn now(path: &Path) -> Self {
        let stamp = fs::metadata(path).ok().map(|found| Stamp { size: found.len(), modified: found.modified().ok() });
        let is_fresh = |stamp: &Stamp| {
            stamp.size <= LARGEST_REREAD
                && stamp.modified.and_then(|time| time.elapsed().ok()).is_some_and(|age| age < COARSEST_CLOCK)
        };
        let contents = stamp
            .filter(|stamp| is_fresh(stamp) && path.is_file())
            .and_then(|_| Some(Fingerprint::of(&fs::read(path).ok()?)));
        Self { stamp, contents }
    }

    fn differs_from(self, other: Self) -> bool {
        self.stamp != other.stamp || self.contents.zip(other.contents).is_some_and(|(one, other)| one != other)
    }
}

/// Keeps the shared state up to date with the game's files.
pub struct Watcher {
    spec: Location,
    options: Options,
    shared: Arc<Shared>,
    theme: Option<&'static str>,
    seen: BTreeMap<PathBuf, FileState>,
}

impl Watcher {
    /// Compiles the game for the first time. Fails if the options are invalid or the spec cannot be read at all.
    pub fn start(spec: Location, options: Options, shared: Arc<Shared>) -> Result<Self, Error> {
        let seen = if let Location::File(path) = &spec {
            [(path.clone(), FileState::now(path))].into()
        } else {
            BTreeMap::new()
        };
        let mut watcher = Self { spec, options, shared, theme: None, seen };
        watcher.compile().map(|()| watcher)
    }

    /// Polls forever, and compiles again whenever a file or the chosen theme changes.
    pub fn follow(mut self) {
        loop {
            thread::sleep(POLL_INTERVAL);
            let theme = self.shared.lock().theme;
            let mut has_changed = self.theme != theme;
            self.theme = theme;
            for (path, seen) in &mut self.seen {
                let now = FileState::now(path);
                has_changed |= seen.differs_from(now);
                *seen = now;
            }
            if has_changed && let Err(error) = self.compile() {
                self.shared.change(|state| (state.report, state.has_errors) = (format!("error: {error}"), true));
            }
        }
    }

    /// Compiles the game, publishes the result, and starts its analysis on another thread.
    fn compile(&mut self) -> Result<(), Error> {
        let options = self.theme.map_or(self.options.clone(), |theme| self.options.clone().theme(theme));
        let started = SystemTime::now();
        let compilation = Compilation::of(&Disk, &self.spec, &options)?;
        let first_seen = |path: &PathBuf| {
            // Treat a file that changed during compilation as missing, so that the next poll compiles again.
            let seen = FileState::now(path);
            let changed_while_read = seen.stamp.and_then(|stamp| stamp.modified).is_some_and(|time| time >= started);
            if changed_while_read { FileState { stamp: None, contents: None } } else { seen }
        };
        let touched = compilation.compiled.touched.iter();
        self.seen = touched
            .map(|path| (path.clone(), self.seen.get(path).copied().unwrap_or_else(|| first_seen(path))))
            .collect();

        let findings = compilation.diagnostics();
        let report = anstream::adapter::strip_str(&human::findings(findings)).to_string().trim_end().to_owned();
        terminal::note(&format!("{}: {}\n", terminal::harmless(&self.spec.to_string()), human::tally(findings)));
        let shared = Arc::clone(&self.shared);
        self.shared.change(|state| {
            (state.report, state.has_errors) = (report, compilation.has_errors());
            if !compilation.has_errors() {
                // Use the time: the version restarts with each preview, so an open page could see a number twice.
                let number = started
                    .duration_since(SystemTime::UNIX_EPOCH)
                    .map_or(state.version, |time| time.as_micros() as u64);
                let rendering = Arc::new(Rendering { number, compilation });
                (state.rendering, state.analysis) = (Some(Arc::clone(&rendering)), None);
                thread::spawn(move || analyze(&rendering, &shared));
            }
        });
        Ok(())
    }
}

/// Analyses a rendering and publishes the result. Gives up as soon as there is a newer rendering.
fn analyze(rendering: &Rendering, shared: &Shared) -> Option<()> {
    let is_current = |state: &super::state::State| {
        state.rendering.as_ref().is_some_and(|current| current.number == rendering.number)
    };
    let product = rendering.compilation.product().ok()?;
    let game = &product.game;
    let analysis = match &game.board {
        Board::Maze(maze) => Analysis { words: words::of_maze(game, maze), json: serde_json::Value::Null, plot: None },
        Board::Race(race) => {
            thread::sleep(HEAD_START);
            if !is_current(&shared.lock()) {
                return None;
            }
            let odds = odds::of(race, race.players.fewest.into(), &|_| is_current(&shared.lock()))?;
            let plot = product
                .odds_sheet(race, &odds)
                .ok()
                .and_then(|sheet| Some(svg::page(&sheet, sheet.pages.first()?).into_bytes()));
            Analysis { words: words::of_race(game, race, &odds), json: analysis::of_race(game, race, &odds), plot }
        }
    };
    shared.change(|state| {
        if is_current(state) {
            state.analysis = Some(Arc::new(analysis));
        }
    });
    Some(())
}
