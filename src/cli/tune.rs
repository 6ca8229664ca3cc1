//! `tune`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::LayoutFlags;
use super::progress::with_bar;
use super::report::human;
use super::terminal::harmless;
use super::{Status, terminal};
use crate::Error;
use crate::api::analysis::summary::{in_minutes, percent};
use crate::api::{self, analysis};
use crate::diagnostic::{Location, counted, joined};
use crate::files::output::edited;
use crate::files::{Disk, FileSystem, SizeLimit, decode, find};
use crate::odds::{Odds, VERY_LONG};
use crate::rulebook::rules_in_words;
use crate::tune::{self, MOST_MINUTES, Original, TOLERANCE, Tuning};

#[derive(Args)]
pub struct Tune {
    /// A spec file, a folder that holds game.toml, or a built-in game
    game: PathBuf,
    /// How long a game should take on average
    #[arg(long, value_name = "M", value_parser = minutes, allow_negative_numbers = true)]
    minutes: f64,
    /// How many play, from 1 to 8; by default, the fewest that the spec allows
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    players: Option<u8>,
    /// Print JSON in place of words
    #[arg(long)]
    json: bool,
    /// Make the changes in the spec, and keep its comments
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    layout: LayoutFlags,
}

fn minutes(typed: &str) -> Result<f64, String> {
    let minutes = typed.trim().parse().ok().filter(|&minutes: &f64| minutes > 0.0 && minutes <= MOST_MINUTES);
    minutes.ok_or_else(|| format!("write a number above 0 and up to {MOST_MINUTES}, such as 15 or 7.5"))
}

pub fn run(arguments: &Tune) -> Result<Status, Error> {
    let found = find::one(&Disk, &arguments.game)?;
    // The bytes are read first, so that any save from now on is noticed.
    let file = match &found.spec {
        _ if !arguments.write => None,
        Location::File(path) => Some((path, bytes_of(path)?)),
        _ => {
            let name = found.name.display();
            return Err(Error::new(format!(
                "`{name}` is built in, so --write cannot change it; make a copy with `boardwright new mine --from {name}`, and tune that"
            )));
        }
    };
    let options = arguments.layout.options()?;
    let original = match Original::read(&Disk, &found.spec, &options.settings)? {
        Ok(original) => original,
        Err(findings) => {
            api::refuse_wrong_call(&findings)?;
            terminal::note(&human::findings(&findings));
            return Ok(Status::Faulty);
        }
    };
    terminal::note(&human::findings(&original.warnings));
    let tuning = with_bar("tuning", |progress| tune::to(&original, arguments.minutes, arguments.players, progress))?;

    let mut written = None;
    if let (Some((path, bytes)), Some((text, _)), true) = (file, &tuning.edited, tuning.is_reached()) {
        edited::replace(path, &bytes, &decode::encoded_like(&bytes, text))?;
        written = Some(path);
    }
    terminal::answer(&if arguments.json {
        format!("{:#}\n", analysis::of_tuning(&original.game, &tuning)?)
    } else {
        words(&original, &tuning)
    })?;
    terminal::note(&match written {
        Some(path) => format!("wrote {}\n", terminal::shown(path)),
        None => advice(&tuning, &found.spec),
    });
    Ok(if arguments.write && !tuning.is_reached() { Status::Faulty } else { Status::Fine })
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = Disk.read(path, SizeLimit::TEXT.bytes + 1);
    bytes.map_err(|error| Error::new(format!("cannot read `{}`: {error}", path.display())))
}

fn mean_minutes(odds: &Odds) -> f64 {
    odds.minutes_of(odds.lengths.mean().unwrap_or(0.0))
}

fn words(original: &Original<'_>, tuning: &Tuning) -> String {
    let (title, players) = (harmless(&original.game.title), counted(tuning.before.win.len(), "player"));
    let (asked, after) = (in_minutes(tuning.minutes), in_minutes(mean_minutes(&tuning.after)));
    let changes = counted(tuning.changes.len(), "change");
    let mut lines = vec![match (tuning.is_reached(), tuning.changes.is_empty()) {
        (true, true) => format!(
            "{title} takes {after} with {players}. That is within {:.0}% of {asked}, so it needs no change.",
            100.0 * TOLERANCE
        ),
        (true, false) => format!("With {changes}, {title} takes {after} with {players}."),
        (false, true) => {
            format!("{title} takes {after} with {players}, and no change was found that brings it nearer to {asked}.")
        }
        (false, false) => {
            format!(
                "No way was found to bring {title} to {asked} with {players}. The nearest is {after}, with {changes}."
            )
        }
    }];
    if !tuning.changes.is_empty() {
        lines.push(String::new());
        lines.extend(tuning.changes.iter().map(|change| format!("  {}", harmless(change))));
        lines.push(String::new());
        lines.extend(comparison(tuning));
    }
    if !tuning.is_reached() && !tuning.kept.is_empty() {
        let kept = joined(&tuning.kept, "and");
        lines.push(format!("\nLeft alone, since your words, pictures or table depend on them: {kept}."));
    }
    if !rules_in_words(&original.game).is_empty() {
        lines.push("\nThe times leave out the rules in your own words, which `analyze` lists.".to_owned());
    }
    lines.join("\n") + "\n"
}

/// Sets the figures before and after side by side.
fn comparison(tuning: &Tuning) -> Vec<String> {
    let row = |name: &str, cell: &dyn Fn(&Odds) -> String| {
        format!("  {name:<34}{:>12}{:>12}", cell(&tuning.before), cell(&tuning.after))
    };
    let most = |odds: &Odds| odds.minutes_of(odds.lengths.percentile(0.9).unwrap_or(0) as f64);
    let very_long = format!("Games of over {}", in_minutes(VERY_LONG * tuning.minutes));
    let mut rows = vec![
        format!("  {:<34}{:>12}{:>12}", "", "Before", "After"),
        row("Minutes on average", &|odds| format!("{:.1}", mean_minutes(odds))),
        row("Minutes for nine games in ten", &|odds| format!("{:.1}", most(odds))),
        row(&very_long, &|odds| percent(odds.very_long(tuning.minutes).unwrap_or(0.0))),
    ];
    if tuning.before.draw + tuning.after.draw > 0.0 {
        rows.push(row("Games that nobody can win", &|odds| percent(odds.draw)));
    }
    rows
}

/// Says what to do next, where nothing was written.
fn advice(tuning: &Tuning, spec: &Location) -> String {
    match spec {
        _ if tuning.changes.is_empty() => String::new(),
        _ if !tuning.is_reached() => format!(
            "nothing was changed; ask for --minutes {}, or add or remove some special squares\n",
            (10.0 * mean_minutes(&tuning.after)).round().max(1.0) / 10.0
        ),
        Location::File(_) => "nothing was changed; add --write to change the spec\n".to_owned(),
        _ => "nothing was changed; `boardwright new DIR --from GAME` makes a copy that --write can change\n".to_owned(),
    }
}
