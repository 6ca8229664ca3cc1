//! The kinds of finding.

use std::fmt;

/// How serious a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The game cannot be built.
    Error,
    /// The game can be built, but something in it may be a mistake.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// Defines [`Code`] from a list of variants and their printed names, grouped by severity.
macro_rules! codes {
    ($($severity:ident { $($variant:ident = $name:literal,)* })*) => {
        /// A kind of finding. `docs/codes.md` explains each one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Code { $($($variant,)*)* }

        impl Code {
            pub const ALL: &[Code] = &[$($(Code::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Code::$variant => $name,)*)* }
            }

            pub fn severity(self) -> Severity {
                match self { $($(Code::$variant)|* => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    Error {
        Syntax = "syntax",
        UnknownKey = "unknown-key",
        InvalidValue = "invalid-value",
        UnknownSquare = "unknown-square",
        ConflictingEffects = "conflicting-effects",
        ImpossibleThrow = "impossible-throw",
        EndlessMove = "endless-move",
        Unwinnable = "unwinnable",
        UnknownName = "unknown-name",
        MissingFile = "missing-file",
        BadFile = "bad-file",
        MissingGlyph = "missing-glyph",
        TextOverflow = "text-overflow",
        Template = "template",
        Limit = "limit",
    }
    Warning {
        TextMismatch = "text-mismatch",
        InstantWin = "instant-win",
        Deadlock = "deadlock",
        Trap = "trap",
        UnreachableSquare = "unreachable-square",
        PatternBreak = "pattern-break",
        Unproven = "unproven",
        UnclearTable = "unclear-table",
        UnusedColumn = "unused-column",
        UnusedDeck = "unused-deck",
        UnusedKey = "unused-key",
        UnusedOpening = "unused-opening",
        UnusedTranslation = "unused-translation",
        Unfair = "unfair",
        SmallSquare = "small-square",
        LeftOut = "left-out",
        LowResolution = "low-resolution",
        UnsupportedArt = "unsupported-art",
        LowContrast = "low-contrast",
    }
}

impl Code {
    /// Looks up a code by its name. Case is ignored, and `_` may be typed for `-`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().replace('_', "-");
        Self::ALL.iter().copied().find(|code| code.name().eq_ignore_ascii_case(&name))
    }
}
