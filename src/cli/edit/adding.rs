//! Adds files to the game's folder. None is ever replaced, and none goes anywhere else.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use crate::cli::server::{Answer, Failure, Game, Reply, Request, blocking};
use crate::diagnostic::Location;
use crate::files::{Disk, FileSystem, SizeLimit, is_hidden, output};

/// The endings of the files that a game can use.
const KINDS: [(&[&str], SizeLimit); 3] = [
    (&["png", "jpg", "jpeg", "webp", "svg", "json", "ttf", "otf", "ttc", "otc"], SizeLimit::ART),
    (&["csv", "tsv", "txt", "xlsx", "xls", "ods"], SizeLimit::TABLE),
    (&["toml", "md"], SizeLimit::TEXT),
];
/// In bytes, with its folders.
const LONGEST_NAME: usize = 240;
/// `cat.jpg` is followed by `cat-2.jpg`, and so on up to this.
const MOST_NAMESAKES: usize = 999;

/// `POST /api/file?name=NAME` stores its body, and gives the name that it got. With `exactly=1` it gets no other.
pub async fn add(game: &Arc<Game>, mut request: Request) -> Answer {
    let (name, exactly) = (request.query("name").unwrap_or_default(), request.query("exactly").is_some());
    let limit = limit_for(&name).map_err(|why| Failure::NotSaved.because(why))?;
    let bytes = request.body(limit.bytes, &format!("`{name}`")).await?;
    let game = Arc::clone(game);
    blocking(move |_| {
        let name = store(&game, &name, &bytes, exactly).map_err(|why| Failure::NotSaved.because(why))?;
        // The spec may have named it already, and the page's next message must not find it missing.
        game.poll_files();
        Ok(Reply::json(&json!({ "name": name })))
    })
    .await?
}

/// Refuses all but the name of a file in the game's folder that [`add`] would take.
pub fn check_own_file(game: &Game, name: &str) -> Result<(), String> {
    limit_for(name)?;
    let folder = folder_of(spec_path(game)?);
    check_inside(folder, &folder.join(name))
}

fn spec_path(game: &Game) -> Result<&Path, String> {
    match &game.spec {
        Location::File(path) => Ok(path),
        other => Err(format!("`{other}` has no folder")),
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// Gives the largest size for a file of this name. The name must be one that every system takes as it is.
fn limit_for(name: &str) -> Result<SizeLimit, String> {
    let is_plain = |part: &str| {
        !part.is_empty()
            && !is_hidden(part)
            && !part.ends_with(['.', ' '])
            && !part.contains(|c: char| c.is_control() || r#"\:*?"<>|"#.contains(c))
            && !is_device(part)
    };
    if name.len() > LONGEST_NAME || !name.split('/').all(is_plain) {
        return Err(format!("`{name}` cannot be the name of a game's file; give it a plain one, such as `cat.jpg`"));
    }
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase();
    KINDS.iter().find(|(endings, _)| endings.contains(&&*ending)).map(|(_, limit)| *limit).ok_or_else(|| {
        let endings: Vec<_> = KINDS.iter().flat_map(|(endings, _)| *endings).copied().collect();
        format!("`{name}` is no kind of file that a game uses; those end in {}", endings.join(", "))
    })
}

/// Says whether Windows keeps a name for a device, which it does whatever the ending.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let number = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem)
        || number.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
}

/// Refuses a path that a link leads out of the folder, or into a hidden folder such as `.git`.
fn check_inside(folder: &Path, path: &Path) -> Result<(), String> {
    let mut below = path.ancestors().take_while(|&part| part != folder);
    let Some(existing) = below.find(|part| fs::symlink_metadata(part).is_ok()) else { return Ok(()) };
    let within = |(real, root): (PathBuf, PathBuf)| {
        real.strip_prefix(root).is_ok_and(|rest| !rest.iter().any(|part| is_hidden(&part.to_string_lossy())))
    };
    if Disk.real_path(existing).zip(Disk.real_path(folder)).is_some_and(within) {
        return Ok(());
    }
    Err(format!("`{}` is a link that leads away from the game's files", existing.display()))
}

fn store(game: &Game, name: &str, bytes: &[u8], exactly: bool) -> Result<String, String> {
    let spec = spec_path(game)?;
    let (folder, _turn) = (folder_of(spec), game.take_turn());
    let wanted = folder.join(name);
    check_inside(folder, folder_of(&wanted))?;

    // Names that differ only in letter case are one name on Windows and macOS, where the game may go next.
    let lowered = |path: &Path| path.to_string_lossy().to_lowercase().replace('\\', "/");
    let beside = Disk.list(folder_of(&wanted)).unwrap_or_default();
    let taken: Vec<_> = beside.iter().map(|other| lowered(&wanted.with_file_name(other))).collect();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    for number in 1..=if exactly { 1 } else { MOST_NAMESAKES } {
        let name = if number == 1 { name.to_owned() } else { format!("{stem}-{number}.{ending}") };
        let path = folder.join(&name);
        match fs::symlink_metadata(&path) {
            _ if lowered(&path) == lowered(spec) => {}
            Ok(found) if found.is_file() && found.len() == bytes.len() as u64 && holds(&path, bytes) => {
                return Ok(name);
            }
            Err(_) if !taken.contains(&lowered(&path)) => {
                return output::create_new(&path, bytes).map(|()| name).map_err(|error| error.to_string());
            }
            _ => {}
        }
    }
    Err(format!("`{}` is another file's name, and no file is overwritten", wanted.display()))
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::read(path).is_ok_and(|old| old == bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_static_site_has_the_same_limits() {
        let site = include_str!("../../../editor/hosts/browser/names.js");
        let kinds = KINDS.map(|(endings, limit)| format!("{{ endings: {endings:?}, largest: {} }}", limit.bytes >> 20));
        let numbers = [format!("LONGEST_NAME = {LONGEST_NAME};"), format!("MOST_NAMESAKES = {MOST_NAMESAKES};")];
        for expected in kinds.iter().chain(&numbers) {
            assert!(site.contains(expected), "{expected}");
        }
    }
}
