//! What a caller can override.

use super::Error;
use crate::rulebook::engine::Isolation;

const DEFAULT_DPI: f64 = 300.0;

/// Overrides for what a spec says. Each takes what the command's flag of the same name takes.
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) theme: Option<String>,
    pub(crate) language: Option<String>,
    pub(crate) paper: Option<String>,
    pub(crate) orientation: Option<String>,
    pub(crate) bleed: Option<String>,
    pub(crate) dpi: f64,
    /// The sheets to export. None at all means every one.
    pub(crate) only: Vec<String>,
    /// So that a check finds a PNG that would be too large.
    pub(crate) wants_png: bool,
    /// In seconds since 1970.
    pub(crate) date: Option<i64>,
    pub(crate) isolation: Isolation,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            theme: None,
            language: None,
            paper: None,
            orientation: None,
            bleed: None,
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
    pub fn theme(self, theme: impl Into<String>) -> Self {
        Self { theme: Some(theme.into()), ..self }
    }

    /// The language of the sheets, such as `nl`.
    #[must_use]
    pub fn language(self, language: impl Into<String>) -> Self {
        Self { language: Some(language.into()), ..self }
    }

    /// A paper's name, or a size such as `18x24in`.
    #[must_use]
    pub fn paper(self, paper: impl Into<String>) -> Self {
        Self { paper: Some(paper.into()), ..self }
    }

    /// `landscape` or `portrait`.
    #[must_use]
    pub fn orientation(self, orientation: impl Into<String>) -> Self {
        Self { orientation: Some(orientation.into()), ..self }
    }

    /// How far the board's art runs past its edge, such as `3mm`.
    #[must_use]
    pub fn bleed(self, bleed: impl Into<String>) -> Self {
        Self { bleed: Some(bleed.into()), ..self }
    }

    /// The resolution of PNG files. It is 300 unless set.
    #[must_use]
    pub fn dpi(self, dpi: u32) -> Self {
        Self { dpi: dpi.into(), ..self }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        if self.dpi < 1.0 {
            Err(Error::new("--dpi 0: a resolution is at least 1; 300 suits print, and 100 a screen".to_owned()))
        } else {
            Ok(())
        }
    }
}
