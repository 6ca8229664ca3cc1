//! Finds the games that a command's arguments name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml::de::DeTable;

use crate::diagnostic::Location;
use crate::error::Error;
use crate::files::find::{self, GameFile, SPEC_IN_FOLDER};
use crate::files::{Disk, FileSystem, SizeLimit, canonical, decode};

/// Finds all the games, each once.
pub fn games(named: &[PathBuf]) -> Result<Vec<GameFile>, Error> {
    let mut games = named.iter().map(|game| games_in(game)).collect::<Result<Vec<_>, _>>()?.concat();
    let mut seen = BTreeSet::new();
    games.retain(|game| seen.insert(canonical(&Disk, &game.spec)));
    Ok(games)
}

/// Finds the one game that an argument names, or searches a folder for games, in a stable order.
fn games_in(game: &Path) -> Result<Vec<GameFile>, Error> {
    if !game.is_dir() || game.join(SPEC_IN_FOLDER).exists() {
        return Ok(vec![find::one(&Disk, game)?]);
    }
    let mut games = Vec::new();
    let mut walk = ignore::WalkBuilder::new(game);
    for entry in walk.require_git(false).ignore(false).git_global(false).sort_by_file_name(Ord::cmp).build() {
        let path =
            entry.map_err(|error| Error::new(format!("cannot search `{}`: {error}", game.display())))?.into_path();
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
            && path.is_file()
            && is_spec(&path)
        {
            let folder = path.parent().and_then(|folder| folder.strip_prefix(game).ok()).unwrap_or(Path::new(""));
            let name = if path.ends_with(SPEC_IN_FOLDER) {
                folder.to_owned()
            } else {
                folder.join(find::name_of(&Disk, &path))
            };
            games.push(GameFile { spec: Location::File(path), name });
        }
    }
    if games.is_empty() {
        return Err(Error::new(format!(
            "there is no game in `{}`: no .toml file there has a `title`, `track` or `maze`",
            game.display()
        )));
    }
    Ok(games)
}

/// Says whether a TOML file is a game. One that cannot be read or parsed counts as a game, so that its fault is reported.
fn is_spec(path: &Path) -> bool {
    let Ok(bytes) = Disk.read(path, SizeLimit::TEXT.bytes) else { return true };
    let Ok(text) = decode::text(&bytes) else { return true };
    let names_a_game = |key: &str| ["title", "track", "maze"].iter().any(|known| known.eq_ignore_ascii_case(key));
    DeTable::parse(&text).map_or(true, |table| table.get_ref().keys().any(|key| names_a_game(key.get_ref())))
}
