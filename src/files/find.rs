//! Finds the spec of a game that the user names.

use std::path::{Path, PathBuf};

use super::{FileSystem, builtin};
use crate::diagnostic::{Location, nearest};
use crate::error::Error;

/// The spec of a folder that is a game.
pub const SPEC_IN_FOLDER: &str = "game.toml";

#[derive(Clone, Debug, PartialEq)]
pub struct GameFile {
    pub spec: Location,
    /// Its folder under the output folder. It comes from file names alone, never from what a spec says.
    pub name: PathBuf,
}

/// Finds the game that is meant by a spec file, a folder that holds `game.toml`, or a built-in game's name.
pub fn one(system: &dyn FileSystem, game: &Path) -> Result<GameFile, Error> {
    let is_folder = !game.as_os_str().is_empty() && system.is_folder(game);
    let spec = if is_folder { game.join(SPEC_IN_FOLDER) } else { game.to_owned() };
    if !spec.as_os_str().is_empty() && system.real_path(&spec).is_some() {
        return Ok(GameFile { name: name_of(system, &spec), spec: Location::File(spec) });
    }
    if is_folder {
        return Err(Error::new(format!(
            "the folder `{}` holds no {SPEC_IN_FOLDER}; name the spec itself",
            game.display()
        )));
    }
    let (typed, names) = (game.to_string_lossy(), builtin::stems("games", ".toml"));
    if let Some(name) = names.iter().find(|name| name.eq_ignore_ascii_case(&typed)) {
        return Ok(GameFile { spec: Location::BuiltIn(format!("games/{name}.toml")), name: name.into() });
    }
    // The shells of Windows pass a pattern on as it is.
    if typed.contains('*') {
        let advice = "to take all games in a folder, name the folder, such as `.`";
        return Err(Error::new(format!("there is no file, folder or built-in game `{typed}`; {advice}")));
    }
    let with_ending = format!("{typed}.toml");
    let near = if system.real_path(Path::new(&with_ending)).is_some() {
        Some(with_ending.as_str())
    } else {
        nearest(&typed, names)
    };
    let hint = near.map_or("`boardwright list games` shows the built-in ones".to_owned(), |near| {
        format!("did you mean `{near}`?")
    });
    Err(Error::new(format!("there is no file, folder or built-in game `{typed}`; {hint}")))
}

/// Names a game's output folder: after its spec, or after its folder if the spec is `game.toml`.
pub fn name_of(system: &dyn FileSystem, spec: &Path) -> PathBuf {
    let folder = || system.real_path(spec.parent()?)?.file_name().map(PathBuf::from);
    let name = if spec.ends_with(SPEC_IN_FOLDER) { folder() } else { spec.file_stem().map(PathBuf::from) };
    // The stem of `...toml` is `..`, which would lead out of the output folder.
    name.filter(|name| name.file_name().is_some()).unwrap_or_else(|| "game".into())
}
