//! The `list` command: prints the built-in games, themes, pictures and so on.

use clap::Subcommand;

use super::Status;
use super::terminal::{self, harmless};
use crate::api::inspect::hundredths;
use crate::files::Disk;
use crate::files::{FileSystem, builtin};
use crate::fonts::CATALOG;
use crate::geometry::{INCH, Paper};
use crate::language::templates::{BASE, Templates, languages};
use crate::{Error, picture, theme};

#[derive(Subcommand)]
pub enum Listing {
    /// The built-in games
    Games,
    /// The built-in themes
    Themes,
    /// Our own pictures and the emoji, or those whose names have all the words given
    Pictures {
        /// Words, or an emoji
        words: Vec<String>,
    },
    /// The built-in font families, and the system's
    Fonts,
    /// The papers that have names
    Papers,
    /// The languages that have built-in templates
    Languages,
    /// The templates that a game can replace
    Templates,
}

/// Prints one line for each item, with its name and any description.
pub fn run(what: &Listing) -> Result<Status, Error> {
    let rows: Vec<(String, String)> = match what {
        Listing::Games => {
            builtin::stems("games", ".toml").into_iter().map(|name| (name.to_owned(), game_summary(name))).collect()
        }
        Listing::Themes => theme::names()
            .into_iter()
            .map(|name| (name.to_owned(), theme::description(name).unwrap_or_default()))
            .collect(),
        Listing::Pictures { words } => {
            picture::search::by_words(words).into_iter().map(|name| (name, String::new())).collect()
        }
        Listing::Fonts => {
            let built_in = CATALOG.iter().map(|family| (family.name.clone(), format!("built in: {}", family.covers)));
            let system =
                Disk.font_families().into_iter().filter(|name| CATALOG.iter().all(|family| family.name != *name));
            built_in.chain(system.map(|name| (harmless(&name), "on this system".to_owned()))).collect()
        }
        Listing::Templates => builtin::entries(&format!("templates/{BASE}"))
            .into_iter()
            .map(|name| (name.to_owned(), String::new()))
            .collect(),
        Listing::Papers => {
            Paper::names().filter_map(|name| Some((name.to_owned(), paper_size(Paper::parse(name)?)))).collect()
        }
        Listing::Languages => languages()
            .into_iter()
            .filter_map(|tag| Some((tag.to_owned(), Templates::built_in(tag)?.language.name.clone())))
            .collect(),
    };
    if rows.is_empty() {
        terminal::note("no picture has that in its name; try a shorter or plainer word\n");
    }
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    terminal::answer(
        &rows
            .iter()
            .map(|(name, about)| format!("{name:width$}  {about}").trim_end().to_owned() + "\n")
            .collect::<String>(),
    )
}

/// Returns the comment on the first line of a built-in game's spec.
fn game_summary(name: &str) -> String {
    let spec = builtin::text(&format!("games/{name}.toml")).unwrap_or_default();
    spec.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default().to_owned()
}

fn paper_size(paper: Paper) -> String {
    let (unit, name) = if paper.is_metric { (1.0, "mm") } else { (INCH, "in") };
    format!("{} x {} {name}", hundredths(paper.short / unit), hundredths(paper.long / unit))
}
