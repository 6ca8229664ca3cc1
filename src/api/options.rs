//! What a caller can override.

use std::sync::Arc;

use super::Format;
use crate::error::Error;
use crate::fingerprint::Fingerprint;
use crate::isolation::Isolation;
use crate::odds::Odds;
use crate::resolve::Overrides;
use crate::scene::{Sheet, SheetKind};

const DEFAULT_DPI: f64 = 300.0;

/// Overrides for what a spec says. Each takes what the command's flag of the same name takes.
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) overrides: Overrides,
    pub(crate) solution: bool,
    pub(crate) dpi: f64,
    /// The sheets to export. None at all means every one.
    pub(crate) only: Vec<String>,
    /// So that a check finds a PNG that would be too large.
    pub(crate) wants_png: bool,
    /// In seconds since 1970.
    pub(crate) date: Option<i64>,
    pub(crate) isolation: Isolation,
    /// For a further sheet that shows them.
    pub(crate) odds: Option<Arc<Odds>>,
    pub(crate) wants_square_rules: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            solution: false,
            overrides: Overrides::default(),
            odds: None,
            wants_square_rules: false,
            dpi: DEFAULT_DPI,
            only: Vec::new(),
            wants_png: false,
            date: None,
            isolation: Isolation::default(),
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
        self.overrides.theme = Some(theme.into());
        self
    }

    /// The language of the sheets, such as `nl`.
    #[must_use]
    pub fn language(mut self, language: impl Into<String>) -> Self {
        self.overrides.language = Some(language.into());
        self
    }

    /// A paper's name, or a size such as `18x24in`.
    #[must_use]
    pub fn paper(mut self, paper: impl Into<String>) -> Self {
        self.overrides.paper = Some(paper.into());
        self
    }

    /// `landscape` or `portrait`.
    #[must_use]
    pub fn orientation(mut self, orientation: impl Into<String>) -> Self {
        self.overrides.orientation = Some(orientation.into());
        self
    }

    /// How far the board's art runs past its edge, such as `3mm`.
    #[must_use]
    pub fn bleed(mut self, bleed: impl Into<String>) -> Self {
        self.overrides.bleed = Some(bleed.into());
        self
    }

    /// How far all but the bleed keeps from the paper's edge, such as `10mm`.
    #[must_use]
    pub fn margin(mut self, margin: impl Into<String>) -> Self {
        self.overrides.margin = Some(margin.into());
        self
    }

    /// A printer's paper. It adds `kit.pdf`, which holds the whole game on that paper.
    #[must_use]
    pub fn tile(mut self, paper: impl Into<String>) -> Self {
        self.overrides.tile = Some(paper.into());
        self
    }

    /// Whether a maze gets an answer sheet.
    #[must_use]
    pub fn solution(self, solution: bool) -> Self {
        Self { solution, ..self }
    }

    /// The resolution of PNG files. It is 300 unless set.
    #[must_use]
    pub fn dpi(self, dpi: u32) -> Self {
        Self { dpi: dpi.into(), ..self }
    }

    /// The kit is only ever a PDF. It and the answer sheet are asked for apart, so `only` does not leave them out.
    pub(crate) fn exports(&self, sheet: &Sheet, format: Format) -> bool {
        match sheet.kind {
            SheetKind::Kit => format == Format::Pdf,
            SheetKind::Solution => true,
            kind => self.only.is_empty() || self.only.iter().any(|only| only == kind.name()),
        }
    }

    /// With all that changes which sheets there are, and what they show. A theme is among the files that were read.
    pub(super) fn added_to(&self, inputs: Fingerprint) -> Fingerprint {
        let Overrides { language, paper, orientation, bleed, margin, tile, .. } = &self.overrides;
        let settings = (env!("CARGO_PKG_VERSION"), [language, paper, orientation, bleed, margin, tile], self.solution);
        inputs.and(serde_json::json!(settings).to_string().as_bytes())
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        if self.dpi < 1.0 {
            Err(Error::new("--dpi 0: a resolution is at least 1; 300 suits print, and 100 a screen".to_owned()))
        } else {
            Ok(())
        }
    }
}
