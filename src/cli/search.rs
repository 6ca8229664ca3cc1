//! Finds the games that a command's arguments name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use crate::diagnostic::Location;
use crate::error::Error;
use crate::files::find::{self, GameFile, SPEC_IN_FOLDER};
use crate::files::{Disk, FileSystem, SizeLimit, canonical, decode};
use crate::reader::normalized;
use crate::spec::Spec;
use crate::spec::maze::MazeSpec;
use crate::spec::race::{SquareSpec, TrackSpec};

/// The games that the arguments lead to, each once and in a stable order.
#[derive(Default)]
pub struct Found {
    /// The games that were named, and those in the folders that are not games themselves.
    pub games: Vec<GameFile>,
    /// The other games in and below the folders that hold a `game.toml`.
    pub nested: Vec<GameFile>,
}

pub fn games(named: &[PathBuf]) -> Result<Found, Error> {
    let mut found = Found::default();
    for path in named {
        if !path.is_dir() {
            found.games.push(find::one(&Disk, path)?);
        } else if path.join(SPEC_IN_FOLDER).exists() {
            found.games.push(find::one(&Disk, path)?);
            // A folder inside it that cannot be read must not stop the game that was named.
            found.nested.extend(search(path).flatten());
        } else {
            let games = search(path).collect::<Result<Vec<_>, _>>()?;
            if games.is_empty() {
                let path = path.display();
                return Err(Error::new(format!(
                    "there is no game in `{path}`: no .toml file there has a [track] or [maze]"
                )));
            }
            found.games.extend(games);
        }
    }
    let mut seen = BTreeSet::new();
    found.games.retain(|game| seen.insert(canonical(&Disk, &game.spec)));
    found.nested.retain(|game| seen.insert(canonical(&Disk, &game.spec)));
    Ok(found)
}

/// Searches a folder and all below it, apart from hidden and git-ignored files.
fn search(root: &Path) -> impl Iterator<Item = Result<GameFile, Error>> {
    let mut walk = ignore::WalkBuilder::new(root);
    walk.require_git(false).ignore(false).git_global(false).sort_by_file_name(Ord::cmp);
    walk.build().filter_map(move |entry| match entry {
        Ok(entry) => game_at(entry.into_path(), root).map(Ok),
        Err(error) => Some(Err(Error::new(format!("cannot search `{}`: {error}", root.display())))),
    })
}

/// Gives the game at `path`, if it is one, with an output folder that mirrors its place under `root`.
fn game_at(path: PathBuf, root: &Path) -> Option<GameFile> {
    if !path.extension()?.eq_ignore_ascii_case("toml") || !path.is_file() || !is_spec(&path) {
        return None;
    }
    let folder = path.parent()?.strip_prefix(root).ok()?;
    let name =
        if path.ends_with(SPEC_IN_FOLDER) { folder.to_owned() } else { folder.join(find::name_of(&Disk, &path)) };
    Some(GameFile { spec: Location::File(path), name })
}

/// Tells a game from another tool's TOML file. A game with faults must still count, so that they are reported.
fn is_spec(path: &Path) -> bool {
    let Ok(bytes) = Disk.read(path, SizeLimit::TEXT.bytes) else { return true };
    let text = decode::text(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
    let (table, errors) = DeTable::parse_recoverable(&text);
    let entries: Vec<_> =
        table.get_ref().iter().map(|(key, value)| (normalized(key.get_ref()), value.get_ref())).collect();
    let has = |wanted: &str| entries.iter().any(|(key, _)| key == wanted);
    if path.ends_with(SPEC_IN_FOLDER) && (!errors.is_empty() || has("title") || has("track") || has("maze")) {
        return true;
    }
    // A slip such as an unclosed quote can hide the rest of a file from the parser.
    if !errors.is_empty() && text.lines().any(is_game_heading) {
        return true;
    }
    // Many tools have a `title`. It makes a game only if nothing else in the file is foreign.
    let has_title = entries.iter().any(|(key, value)| key == "title" && value.is_str());
    entries.iter().any(|(key, value)| is_part_of_game(key, value))
        || (has_title && entries.iter().all(|(key, _)| is_among(key, &Spec::keys())))
}

fn is_game_heading(line: &str) -> bool {
    let name = line.trim().strip_prefix('[').and_then(|rest| rest.trim_start_matches('[').split([']', '#']).next());
    name.is_some_and(|name| ["track", "maze", "square"].contains(&normalized(name).as_str()))
}

/// Says whether this is a `[track]`, a `[maze]` or a `[[square]]` as games have them.
fn is_part_of_game(key: &str, value: &DeValue<'_>) -> bool {
    let known = match key {
        "track" => TrackSpec::keys(),
        "maze" => MazeSpec::keys(),
        "square" => SquareSpec::keys(),
        _ => return false,
    };
    match value {
        DeValue::Table(table) => {
            table.is_empty() || table.keys().any(|key| is_among(&normalized(key.get_ref()), &known))
        }
        DeValue::Array(items) => items.iter().any(|item| is_part_of_game(key, item.get_ref())),
        _ => false,
    }
}

/// Says whether a key is one of those that are `known`, or one letter away from it.
fn is_among(key: &str, known: &[&'static str]) -> bool {
    known.iter().any(|known| key.len().abs_diff(known.len()) <= 1 && strsim::damerau_levenshtein(key, known) <= 1)
}
