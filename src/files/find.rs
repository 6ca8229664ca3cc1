//! From what the user calls a game to its spec and the name of its output folder.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use toml::de::DeTable;

use super::{SizeLimit, builtin, decode};
use crate::Error;
use crate::diagnostic::{Location, nearest};

/// The spec of a folder that is a game.
pub const SPEC_IN_FOLDER: &str = "game.toml";

#[derive(Clone, Debug, PartialEq)]
pub struct GameFile {
    pub spec: Location,
    /// Its folder under the output folder. It comes from file names alone, never from what a spec says.
    pub name: PathBuf,
}

/// A spec file, a folder that holds `game.toml`, or a built-in's name.
pub fn one(game: &Path) -> Result<GameFile, Error> {
    let spec = if game.is_dir() { game.join(SPEC_IN_FOLDER) } else { game.to_owned() };
    if spec.exists() {
        return Ok(GameFile { name: name_of(&spec), spec: Location::Disk(spec) });
    }
    if game.is_dir() {
        return Err(Error::new(format!(
            "the folder `{}` holds no {SPEC_IN_FOLDER}; name the spec itself",
            game.display()
        )));
    }
    let (typed, names) = (game.to_string_lossy(), builtin::stems("games", ".toml"));
    if let Some(name) = names.iter().find(|name| name.eq_ignore_ascii_case(&typed)) {
        return Ok(GameFile { spec: Location::BuiltIn(format!("games/{name}.toml")), name: name.into() });
    }
    let with_ending = format!("{typed}.toml");
    let near = if Path::new(&with_ending).is_file() { Some(with_ending.as_str()) } else { nearest(&typed, names) };
    let hint = near.map_or("`boardwright list games` shows the built-in ones".to_owned(), |near| {
        format!("did you mean `{near}`?")
    });
    Err(Error::new(format!("there is no file, folder or built-in game `{typed}`; {hint}")))
}

/// Like [`one`], but any other folder is searched for games, in a stable order.
pub fn all(game: &Path) -> Result<Vec<GameFile>, Error> {
    if !game.is_dir() || game.join(SPEC_IN_FOLDER).exists() {
        return Ok(vec![one(game)?]);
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
            let name = if path.ends_with(SPEC_IN_FOLDER) { folder.to_owned() } else { folder.join(name_of(&path)) };
            games.push(GameFile { spec: Location::Disk(path), name });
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

fn name_of(spec: &Path) -> PathBuf {
    let folder = || fs::canonicalize(super::or_here(spec.parent()?)).ok()?.file_name().map(PathBuf::from);
    let name = if spec.ends_with(SPEC_IN_FOLDER) { folder() } else { spec.file_stem().map(PathBuf::from) };
    // The stem of `...toml` is `..`, which would lead out of the output folder.
    name.filter(|name| name.file_name().is_some()).unwrap_or_else(|| "game".into())
}

/// A file that cannot be read or parsed counts as a spec, so that its fault is reported.
fn is_spec(path: &Path) -> bool {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(SizeLimit::TEXT.bytes).read_to_end(&mut bytes));
    let (Ok(_), Ok(text)) = (read, decode::text(&bytes)) else { return true };
    let names_a_game = |key: &str| ["title", "track", "maze"].iter().any(|known| known.eq_ignore_ascii_case(key));
    DeTable::parse(&text).map_or(true, |table| table.get_ref().keys().any(|key| names_a_game(key.get_ref())))
}
