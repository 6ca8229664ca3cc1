//! What a caller can override.

use super::Format;
use crate::cache::Cache;
use crate::compile::Settings;
use crate::design::Version;
use crate::error::Error;
use crate::fingerprint::Fingerprint;
use crate::resolve::Overrides;
use crate::scene::SheetKind;

const DEFAULT_DPI: f64 = 300.0;

/// Overrides for what a spec says. Each takes what the command's flag of the same name takes.
///
/// Compiles with the same options, or with clones of them, share up to 128 MiB of photos that are ready to print.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) settings: Settings,
    pub(crate) export: ExportSettings,
    pub(crate) versions: Option<usize>,
}

/// How the sheets become files.
#[derive(Clone, Debug)]
pub(crate) struct ExportSettings {
    pub dpi: f64,
    /// The sheets to export. An empty list means all of them.
    pub only: Vec<SheetKind>,
    /// Whether PNG files will be asked for, so that their size is checked with the rest of the game.
    pub wants_png: bool,
    /// The date in each PDF, in seconds since 1970.
    pub date: Option<i64>,
}

impl Default for ExportSettings {
    fn default() -> Self {
        Self { dpi: DEFAULT_DPI, only: Vec::new(), wants_png: false, date: None }
    }
}

impl ExportSettings {
    /// Says whether a sheet is exported in a format.
    pub fn includes(&self, sheet: SheetKind, format: Format) -> bool {
        match sheet {
            // These have options of their own, so `only` does not leave them out.
            SheetKind::Kit => format == Format::Pdf,
            SheetKind::Solution | SheetKind::Card => true,
            _ => self.only.is_empty() || self.only.contains(&sheet),
        }
    }
}

impl Options {
    /// Overrides nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// A built-in theme's name, or the path of a theme file.
    #[must_use]
    pub fn theme(mut self, theme: impl Into<String>) -> Self {
        self.settings.overrides.theme = Some(theme.into());
        self
    }

    /// The language of the sheets, such as `nl`.
    #[must_use]
    pub fn language(mut self, language: impl Into<String>) -> Self {
        self.settings.overrides.language = Some(language.into());
        self
    }

    /// A paper's name, or a size such as `18x24in`.
    #[must_use]
    pub fn paper(mut self, paper: impl Into<String>) -> Self {
        self.settings.overrides.paper = Some(paper.into());
        self
    }

    /// `landscape` or `portrait`.
    #[must_use]
    pub fn orientation(mut self, orientation: impl Into<String>) -> Self {
        self.settings.overrides.orientation = Some(orientation.into());
        self
    }

    /// How far the board's art runs past its edge, such as `3mm`.
    #[must_use]
    pub fn bleed(mut self, bleed: impl Into<String>) -> Self {
        self.settings.overrides.bleed = Some(bleed.into());
        self
    }

    /// Whether a board with bleed gets crop marks. Without them, its page is exactly the board and the bleed.
    #[must_use]
    pub fn marks(mut self, marks: bool) -> Self {
        self.settings.overrides.marks = Some(marks);
        self
    }

    /// `color`, or `black` for any theme as black line art on white.
    #[must_use]
    pub fn ink(mut self, ink: impl Into<String>) -> Self {
        self.settings.overrides.ink = Some(ink.into());
        self
    }

    /// How far all but the bleed keeps from the paper's edge, such as `10mm`.
    #[must_use]
    pub fn margin(mut self, margin: impl Into<String>) -> Self {
        self.settings.overrides.margin = Some(margin.into());
        self
    }

    /// A printer's paper. It adds `kit.pdf`, which holds the whole game on that paper.
    #[must_use]
    pub fn tile(mut self, paper: impl Into<String>) -> Self {
        self.settings.overrides.tile = Some(paper.into());
        self
    }

    /// `duplex` for cards that are printed on both sides, or `fold` for fronts and backs on one side, to be folded.
    #[must_use]
    pub fn cards(mut self, cards: impl Into<String>) -> Self {
        self.settings.overrides.cards = Some(cards.into());
        self
    }

    /// Whether each card's front and back is also a file of its own, with the bleed.
    #[must_use]
    pub fn singles(mut self, singles: bool) -> Self {
        self.settings.overrides.singles = singles;
        self
    }

    /// Whether a maze gets an answer sheet.
    #[must_use]
    pub fn solution(mut self, solution: bool) -> Self {
        self.settings.wants_solution = solution;
        self
    }

    /// Asks for 2 to 26 different versions of the game, which are exported as one `versions.pdf` and nothing else.
    /// Compiling fails if the game does not have so many.
    ///
    /// ```
    /// use boardwright::{Format, MemoryFiles, Options, compile_from};
    ///
    /// let files = MemoryFiles::new().with("game.toml", "title = 'Mazes'\n[maze]\npuzzle = true\ndifficulty = 'easy'");
    /// let book = compile_from(&files, "game.toml", &Options::new().versions(3))?;
    /// assert_eq!(book.export(&[Format::Pdf])?[0].name(), "versions.pdf");
    /// # Ok::<(), boardwright::Error>(())
    /// ```
    #[must_use]
    pub fn versions(mut self, count: usize) -> Self {
        self.versions = Some(count);
        self
    }

    /// The resolution of PNG files. It is 300 unless set.
    #[must_use]
    pub fn dpi(mut self, dpi: u32) -> Self {
        self.export.dpi = dpi.into();
        self
    }

    /// Keeps more of each photo, for a game that is drawn again at each change.
    pub(crate) fn for_editing(mut self) -> Self {
        self.settings.cache = Cache::for_editing();
        self
    }

    /// Adds to the hash of a game's files each option that changes its sheets. The theme is already among the files.
    pub(super) fn added_to(&self, inputs: Fingerprint) -> Fingerprint {
        let Overrides { language, paper, orientation, bleed, margin, tile, ink, cards, marks, .. } =
            &self.settings.overrides;
        let settings = (
            env!("CARGO_PKG_VERSION"),
            [language, paper, orientation, bleed, margin, tile, ink, cards],
            marks,
            self.settings.wants_solution,
        );
        inputs.and(serde_json::json!(settings).to_string().as_bytes())
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        if self.export.dpi < 1.0 {
            Err(Error::new("--dpi 0: a resolution is at least 1; 300 suits print, and 100 a screen".to_owned()))
        } else if let Some(count) = self.versions.filter(|count| !(2..=Version::MOST).contains(count)) {
            let most = Version::MOST;
            Err(Error::new(format!("--versions {count}: ask for 2 to {most} versions; each gets a letter from A to Z")))
        } else if self.versions.is_some() && self.settings.overrides.singles {
            Err(Error::new("--versions makes one PDF, with no single cards; build --singles by itself".to_owned()))
        } else {
            Ok(())
        }
    }
}
