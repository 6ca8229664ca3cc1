//! The commands and their flags. Doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::builder::ArgPredicate;
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::analyze::PlayerCounts;
use super::list::Listing;
use super::report::Report;
use super::schema::Subject;
use super::tune::Tune;
use crate::isolation::Isolation;
use crate::resolve::Overrides;
use crate::scene::SheetKind;
use crate::{Error, Format, Options};

/// The sheets that `--only` chooses from.
const OPTIONAL_SHEETS: [SheetKind; 5] =
    [SheetKind::Board, SheetKind::Rules, SheetKind::Pieces, SheetKind::Cards, SheetKind::Answers];

const EXAMPLES: &str = "\
Examples:
  boardwright edit party                  Make a game in the browser
  boardwright build goose                 A board, rules and pieces in out/goose/
  boardwright build goose --theme woodcut --paper a3
  boardwright build goose --tile letter   The whole game for a desk printer, in kit.pdf
  boardwright build times-tables --versions 5
  boardwright new party                   A game of your own, as a text to edit
  boardwright preview party               See it in the browser as you edit
  boardwright tune party --minutes 15     What to change, so that it takes that long
  boardwright check party                 Find faults, and write nothing

GAME is a spec file, a folder that holds game.toml, or the name of a built-in game.
Exit status: 0 fine; 1 the game has errors; 2 a wrong call, or a file that cannot be read or written.";

/// Lays out, checks and prints board games from one TOML file
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Check games, then write their boards, rules and pieces
    Build(Build),
    /// Check games, and write no file
    Check(Check),
    /// Give a race's odds and length, or a maze's routes
    Analyze(Analyze),
    /// Find the changes that make a race take so many minutes
    Tune(Tune),
    /// Start a game of your own, or copy a built-in game, theme or template to edit
    New(New),
    /// Make or change a game in the browser
    Edit(Edit),
    /// Show a game in the browser, and follow each save
    Preview(Preview),
    /// Print a board's squares and their outlines as JSON
    Inspect {
        /// A spec file, a folder that holds game.toml, or a built-in game
        game: PathBuf,
        #[command(flatten)]
        layout: LayoutFlags,
    },
    /// Show the built-in games, themes, pictures, fonts, papers, languages or templates
    List {
        #[command(subcommand)]
        what: Listing,
    },
    /// Say what the code of a finding means, or list them all
    Explain {
        /// Such as endless-move
        code: Option<String>,
    },
    /// Print a JSON Schema, with which an editor completes and checks as you type
    Schema {
        #[arg(value_enum, ignore_case = true, default_value = "spec")]
        of: Subject,
    },
    /// Print a script with which a shell completes commands and flags
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the notices of the fonts and pictures that are built in
    Licenses,
}

#[derive(Args)]
pub struct Build {
    /// Spec files, built-in games, or folders to search for specs
    #[arg(required = true, value_name = "GAME")]
    pub games: Vec<PathBuf>,
    /// The folder in which each game gets a folder of its own
    #[arg(long, short, value_name = "DIR", default_value = "out")]
    pub out: PathBuf,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub layout: LayoutFlags,
}

#[derive(Args)]
pub struct Check {
    /// Spec files, built-in games, or folders to search for specs
    #[arg(required = true, value_name = "GAME")]
    pub games: Vec<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, ignore_case = true, default_value = "human")]
    pub report: Report,
    /// Exit with 1 on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    /// The output folder, in which to look for a build that was interrupted
    #[arg(long, short, value_name = "DIR", default_value = "out")]
    pub out: PathBuf,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub layout: LayoutFlags,
}

#[derive(Args)]
pub struct Analyze {
    /// A spec file, a folder that holds game.toml, or a built-in game
    pub game: PathBuf,
    /// How many play, from 1 to 8, or a range such as 2-4; by default, the fewest that the spec allows
    #[arg(long, value_name = "N")]
    pub players: Option<PlayerCounts>,
    /// Print JSON in place of words
    #[arg(long)]
    pub json: bool,
    /// Also draw a heat map and a chart, or a maze's routes, in this .pdf, .svg or .png file
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// The resolution of a PNG plot
    #[arg(long, default_value_t = 150, requires = "plot")]
    pub dpi: u32,
    #[command(flatten)]
    pub layout: LayoutFlags,
}

#[derive(Args)]
pub struct New {
    /// The folder for game.toml; no file in it is overwritten
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Begin with a copy of this built-in game (see `list games`)
    #[arg(long, value_name = "GAME")]
    pub from: Option<String>,
    /// Also copy this built-in theme, as theme.toml
    #[arg(long)]
    pub theme: Option<String>,
    /// Also copy these built-in templates (see `list templates`), or `all`
    #[arg(long, alias = "templates", value_delimiter = ',', value_name = "NAMES", num_args = 0..=1, default_missing_value = "all")]
    pub template: Vec<String>,
    /// The language of the templates that are copied
    #[arg(long, requires = "template")]
    pub language: Option<String>,
}

#[derive(Args)]
pub struct Edit {
    /// A spec file, a folder that holds game.toml, a new or empty folder, or a built-in game to copy
    pub game: PathBuf,
    #[command(flatten)]
    pub page: PageFlags,
}

#[derive(Args)]
pub struct Preview {
    /// A spec file, a folder that holds game.toml, or a built-in game
    pub game: PathBuf,
    #[command(flatten)]
    pub page: PageFlags,
    #[command(flatten)]
    pub layout: LayoutFlags,
}

#[derive(Args)]
pub struct PageFlags {
    /// The port on 127.0.0.1; by default 6363 if it is free, and 0 takes any
    #[arg(long)]
    pub port: Option<u16>,
    /// Do not start a browser
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Layout (overrides the spec)")]
pub struct LayoutFlags {
    /// A built-in theme (see `list themes`), or a theme file
    #[arg(long)]
    pub theme: Option<String>,
    /// The language of the sheets (see `list languages`)
    #[arg(long)]
    pub language: Option<String>,
    /// A paper (see `list papers`), or a size such as 18x24in
    #[arg(long)]
    pub paper: Option<String>,
    /// landscape or portrait
    #[arg(long)]
    pub orientation: Option<String>,
    /// How far the art runs past the edge, for a print shop: 0.125in, 3mm
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub bleed: Option<String>,
    /// Leave out the crop marks, so that the page is exactly the board and its bleed
    #[arg(long)]
    pub no_marks: bool,
    /// color, or black: any theme as black line art on white, for a copier
    #[arg(long)]
    pub ink: Option<String>,
    /// How far all else keeps from the paper's edge; by default 0.25in
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    pub margin: Option<String>,
    /// Your printer's paper: adds kit.pdf, with the board in tiles and all the other sheets
    #[arg(long, value_name = "PAPER")]
    pub tile: Option<String>,
    /// duplex prints cards on both sides; fold prints fronts and backs on one side, to be folded
    #[arg(long, value_name = "HOW")]
    pub cards: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// The kinds of file; md and html are of the rules alone
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',', default_value = "pdf,svg")]
    #[arg(default_value_if("versions", ArgPredicate::IsPresent, "pdf"))]
    format: Vec<FormatName>,
    /// The resolution of PNG files
    #[arg(long, default_value_t = 300)]
    dpi: u32,
    /// Only these sheets
    #[arg(long, ignore_case = true, value_delimiter = ',', value_name = "SHEETS", value_parser = OPTIONAL_SHEETS.map(SheetKind::name))]
    only: Vec<String>,
    /// Add an answer sheet to each maze
    #[arg(long)]
    pub solution: bool,
    /// Add each card's front and back as a file of its own, with the bleed, for print-on-demand
    #[arg(long)]
    pub singles: bool,
    /// Make 2 to 26 lettered versions, with shuffled texts and cards or other paths and mazes, as one versions.pdf
    #[arg(long, value_name = "N")]
    versions: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Pdf,
    Svg,
    Png,
    #[value(alias = "markdown")]
    Md,
    Html,
}

impl LayoutFlags {
    pub fn options(&self) -> Result<Options, Error> {
        let Self { theme, language, paper, orientation, bleed, no_marks, ink, margin, tile, cards } = self.clone();
        let marks = no_marks.then_some(false);
        let isolation = std::env::current_exe().map_or(Isolation::Thread, |_| Isolation::Process(super::worker::run));
        let mut options = Options::default();
        options.settings.overrides = Overrides {
            theme,
            language,
            paper,
            orientation,
            bleed,
            margin,
            tile,
            ink,
            cards,
            marks,
            singles: false,
            players: None,
            checks_own_theme: false,
        };
        options.settings.isolation = isolation;
        options.export.date = source_date()?;
        Ok(options)
    }
}

/// Reads `SOURCE_DATE_EPOCH`, which gives the one date that a PDF may hold.
fn source_date() -> Result<Option<i64>, Error> {
    let Some(typed) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|typed| !typed.is_empty()) else { return Ok(None) };
    let seconds = typed
        .to_str()
        .and_then(|typed| typed.trim().parse().ok())
        .filter(|&seconds| seconds >= 0 && time::OffsetDateTime::from_unix_timestamp(seconds).is_ok());
    seconds.map(Some).ok_or_else(|| {
        Error::new(format!("SOURCE_DATE_EPOCH is `{}`; it takes the seconds since 1970", typed.display()))
    })
}

impl OutputFlags {
    pub fn formats(&self) -> Vec<Format> {
        let format = |name: &FormatName| match name {
            FormatName::Pdf => Format::Pdf,
            FormatName::Svg => Format::Svg,
            FormatName::Png => Format::Png,
            FormatName::Md => Format::Markdown,
            FormatName::Html => Format::Html,
        };
        self.format.iter().map(format).collect()
    }

    pub fn options(&self, layout: &LayoutFlags) -> Result<Options, Error> {
        let is_named = |sheet: &SheetKind| self.only.iter().any(|name| name.eq_ignore_ascii_case(sheet.name()));
        let only: Vec<_> = OPTIONAL_SHEETS.into_iter().filter(is_named).collect();
        let is_of_rules = |format: &Format| matches!(format, Format::Markdown | Format::Html);
        if !only.is_empty() && !only.contains(&SheetKind::Rules) && self.formats().iter().all(is_of_rules) {
            return Err(Error::new(
                "md and html are of the rules alone, which --only leaves out; there would be nothing to write"
                    .to_owned(),
            ));
        }
        if self.versions.is_some() && self.formats().iter().any(|&format| format != Format::Pdf) {
            return Err(Error::new("--versions makes one PDF, and no other format; leave out --format".to_owned()));
        }
        let mut options = layout.options()?.dpi(self.dpi).solution(self.solution).singles(self.singles);
        options.versions = self.versions;
        options.export.only = only;
        options.export.wants_png = self.formats().contains(&Format::Png);
        Ok(options)
    }
}
