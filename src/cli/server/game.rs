//! The game that is being served, kept up to date with its files.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use tokio::sync::{Semaphore, watch};

use super::spec_text;
use super::watched::{Seen, Watched};
use crate::diagnostic::Location;
use crate::editor::Editor;
use crate::files::{Disk, FileSystem};
use crate::fingerprint::Fingerprint;
use crate::{Options, theme};

const POLL_INTERVAL: Duration = Duration::from_millis(15);
/// Where polling is slow, as on a network drive, it rests this many times as long as it took, up to [`LONGEST_REST`].
const REST_PER_WORK: u32 = 4;
const LONGEST_REST: Duration = Duration::from_millis(500);
/// Editors empty or remove a file just before they write it. So it must stay so for this many polls to be believed.
const POLLS_WHILE_GONE: usize = 10;
/// A browser has six connections for all its tabs, so only this many may wait for news.
const MOST_WAITING: usize = 2;

/// The command that serves the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Edit,
    Preview,
}

impl Purpose {
    pub fn name(self) -> &'static str {
        match self {
            Self::Edit => "edit",
            Self::Preview => "preview",
        }
    }
}

#[derive(Clone)]
pub struct State {
    /// Goes up with every change. It starts at the time, so that an open page sees no number again after a restart.
    pub version: u64,
    /// The tab that made the last changes, and the version before them.
    saver: Option<(String, u64)>,
    /// The spec, or `None` if there is no such file. While there is `trouble`, this is what it last was.
    pub text: Option<Arc<str>>,
    /// Why the spec cannot be read.
    pub trouble: Option<String>,
    /// The built-in theme that is tried in place of the game's own.
    pub tried: Option<&'static str>,
    /// What the spec said of its theme when that was last known.
    own_theme: Option<toml::Value>,
    pub editor: Arc<Editor>,
}

impl State {
    /// Gives the version for one tab, to which its own saves are no news.
    pub fn version_for(&self, tab: &str) -> u64 {
        self.saver.as_ref().filter(|(saver, _)| saver == tab).map_or(self.version, |(_, before)| *before)
    }

    /// Notes a change that this tab has made, or with `None` anything else.
    fn count_change(&mut self, tab: Option<&str>) {
        self.saver = tab.map(|tab| (tab.to_owned(), self.version_for(tab)));
        self.version += 1;
    }
}

pub struct Game {
    pub spec: Location,
    pub purpose: Purpose,
    /// It is the same in each run, and by whatever path the game was named.
    pub id: String,
    pub files: Watched,
    /// The places for requests that wait for news.
    pub(super) waiting: Semaphore,
    /// Each running job of the library holds a clone.
    pub(super) jobs: Arc<()>,
    /// Whether a page has sent a message since [`Self::has_page`] was last called.
    pub(super) was_asked: AtomicBool,
    options: Options,
    state: watch::Sender<State>,
    turn: Mutex<()>,
}

impl Game {
    /// Reads the spec, and starts the thread that watches the game's files.
    pub fn open(spec: Location, options: Options, purpose: Purpose) -> Arc<Self> {
        let (path, name) = match &spec {
            Location::File(path) => (Some(path.clone()), lasting_path(path)),
            other => (None, other.to_string().into()),
        };
        let id = Fingerprint::of(name.as_os_str().as_encoded_bytes()).and(purpose.name().as_bytes());
        let version = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64);
        let options = options.for_editing();
        let editor = Arc::new(Editor::new(spec.clone(), options.clone()));
        let state = State { version, saver: None, text: None, trouble: None, tried: None, own_theme: None, editor };
        let game = Arc::new(Self {
            files: Watched::new(&spec),
            spec,
            purpose,
            id: format!("{:032x}", id.0),
            waiting: Semaphore::new(MOST_WAITING),
            jobs: Arc::default(),
            was_asked: AtomicBool::default(),
            options,
            state: watch::Sender::new(state),
            turn: Mutex::default(),
        });
        let seen = path.map(|path| (Seen::at(&path), path));
        game.reread(&game.take_turn());
        let watched = Arc::clone(&game);
        thread::spawn(move || watched.follow(seen));
        game
    }

    pub fn state(&self) -> State {
        self.state.borrow().clone()
    }

    /// Waits until the state is as wanted.
    pub async fn until(&self, holds: impl FnMut(&State) -> bool) {
        // It fails only without a sender, and the game has one.
        let _ = self.state.subscribe().wait_for(holds).await;
    }

    /// Whoever reads or writes the spec holds this until the state says what they found or wrote.
    pub fn take_turn(&self) -> MutexGuard<'_, ()> {
        self.turn.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether a page has sent a message since the last call.
    pub fn has_page(&self) -> bool {
        self.was_asked.swap(false, Ordering::Relaxed)
    }

    /// Says whether the library is working for a page.
    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.jobs) > 1
    }

    /// Gives the command's options, with a theme to try.
    pub fn options(&self, tried: Option<&str>) -> Options {
        let mut options = self.options.clone();
        if let Some(theme) = tried {
            let overrides = &mut options.settings.overrides;
            overrides.checks_own_theme = overrides.theme.replace(theme.to_owned()).is_none();
        }
        options
    }

    /// Names the theme that is shown in place of the spec's: the one that is tried, or else that of `--theme`.
    pub fn theme_shown(&self, tried: Option<&str>) -> Option<String> {
        let typed = tried.or(self.options.settings.overrides.theme.as_deref())?;
        Some(
            theme::names().into_iter().find(|name| name.eq_ignore_ascii_case(typed.trim())).unwrap_or(typed).to_owned(),
        )
    }

    pub fn editor_for(&self, tried: Option<&str>) -> Arc<Editor> {
        Arc::new(Editor::new(self.spec.clone(), self.options(tried)))
    }

    /// Shows the game in another theme, or with `None` in its own again.
    pub fn try_theme(&self, tried: Option<&'static str>) {
        self.state.send_modify(|state| {
            (state.tried, state.editor) = (tried, self.editor_for(tried));
            state.count_change(None);
        });
    }

    /// Notes what the spec holds now. `tab` is the one that saved it, if any did. Says whether that is news.
    pub fn publish(&self, read: Result<Option<&str>, &str>, tab: Option<&str>) -> bool {
        let toml = read.ok().flatten().filter(|_| self.purpose == Purpose::Preview).and_then(|text| text.parse().ok());
        let own_theme = toml.map(|spec: toml::Table| {
            let themes = spec.into_iter().filter(|(key, _)| key.eq_ignore_ascii_case("theme"));
            toml::Value::Array(themes.map(|(_, value)| value).collect())
        });
        self.state.send_if_modified(|state| {
            if read == state.trouble.as_deref().map_or(Ok(state.text.as_deref()), Err) {
                return false;
            }
            state.trouble = read.err().map(str::to_owned);
            if let Ok(text) = read {
                state.text = text.map(Arc::from);
            }
            if own_theme.is_some() && own_theme != state.own_theme {
                state.own_theme = own_theme;
                if state.tried.take().is_some() {
                    state.editor = self.editor_for(None);
                }
            }
            state.count_change(tab);
            true
        })
    }

    fn reread(&self, _turn: &MutexGuard<'_, ()>) -> bool {
        let read = spec_text::read(&self.spec);
        self.publish(read.as_ref().map(|file| file.as_ref().map(|file| &*file.text)).map_err(|why| &**why), None)
    }

    /// Tells of a change in the files that the spec uses, if there is one.
    pub fn poll_files(&self) {
        if self.files.poll() {
            self.state.send_modify(|state| {
                state.editor.forget();
                state.count_change(None);
            });
        }
    }

    fn poll_spec(&self, seen: &mut Seen, path: &Path) {
        let has_changed = seen.update(path);
        // Trouble can pass with no change to be seen, as when the file was locked.
        if !has_changed && self.state.borrow().trouble.is_none() {
            return;
        }
        for _ in 0..POLLS_WHILE_GONE {
            if matches!(seen, Seen::Missing | Seen::File { size: 0, .. }) {
                thread::sleep(POLL_INTERVAL);
                seen.update(path);
            }
        }
        // The preview answers every save, also one that changes nothing.
        if !self.reread(&self.take_turn()) && has_changed && self.purpose == Purpose::Preview {
            self.state.send_modify(|state| state.count_change(None));
        }
    }

    fn follow(&self, mut spec: Option<(Seen, PathBuf)>) {
        loop {
            if let Some((seen, path)) = &mut spec {
                self.poll_spec(seen, path);
            }
            let started = Instant::now();
            self.poll_files();
            thread::sleep((REST_PER_WORK * started.elapsed()).clamp(POLL_INTERVAL, LONGEST_REST));
        }
    }
}

/// Gives the absolute path of a file, which stays the same when the file and its folders are made.
fn lasting_path(file: &Path) -> PathBuf {
    let real = |folder: &Path| Some(Disk.real_path(folder)?.join(file.strip_prefix(folder).ok()?));
    file.ancestors().skip(1).find_map(real).unwrap_or_else(|| file.to_owned())
}
