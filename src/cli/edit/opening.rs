//! Finds the spec that `edit` saves to.

use std::path::{Path, PathBuf};

use crate::Error;
use crate::cli::new;
use crate::cli::terminal;
use crate::diagnostic::Location;
use crate::files::find::{self, SPEC_IN_FOLDER};
use crate::files::{Disk, FileSystem, is_hidden, output};

/// Gives the spec of a game, which need not exist yet. A built-in game is first copied to a folder of its name.
pub fn spec_for(game: &Path) -> Result<PathBuf, Error> {
    let in_folder = game.join(SPEC_IN_FOLDER);
    let shown = terminal::shown(game);
    let not_found = match find::one(&Disk, game).map(|found| found.spec) {
        Ok(Location::File(spec)) => return Ok(spec),
        Ok(_) => {
            let (spec, mut copies) = new::game(&game.to_string_lossy())?;
            copies.insert(0, (SPEC_IN_FOLDER.to_owned(), spec.into()));
            output::create_all(game, &copies)?;
            terminal::note(&format!("`{shown}` is built in, so this is a copy of it, in the new folder `{shown}`\n"));
            return Ok(in_folder);
        }
        Err(error) => error,
    };
    let is_folder = Disk.is_folder(game);
    // With `party.toml` there, `party` is more likely a slip than the name of a new game.
    if !is_folder && (game.with_added_extension("toml").exists() || shown.contains('*')) {
        return Err(not_found);
    }
    if is_folder && !Disk.list(game).is_ok_and(|names| names.iter().all(|name| is_hidden(name))) {
        let new = in_folder.display();
        return Err(Error::new(format!("{not_found}, or `{new}` to start a new game beside its files")));
    }
    let is_spec = !is_folder && game.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    let spec = if is_spec { game.to_owned() } else { in_folder };
    let place = terminal::shown(&spec);
    terminal::note(&format!("`{place}` is made when you choose a game to start from\n"));
    Ok(spec)
}
