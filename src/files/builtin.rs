//! The files that are compiled in.

use include_dir::{Dir, DirEntry, include_dir};

static FOLDERS: [(&str, Dir<'static>); 5] = [
    ("fonts", include_dir!("$CARGO_MANIFEST_DIR/fonts")),
    ("games", include_dir!("$CARGO_MANIFEST_DIR/games")),
    ("pictures", include_dir!("$CARGO_MANIFEST_DIR/pictures")),
    ("templates", include_dir!("$CARGO_MANIFEST_DIR/templates")),
    ("themes", include_dir!("$CARGO_MANIFEST_DIR/themes")),
];

fn split(path: &str) -> Option<(&'static Dir<'static>, &str)> {
    let (top, rest) = path.split_once('/').unwrap_or((path, ""));
    FOLDERS.iter().find(|(name, _)| *name == top).map(|(_, folder)| (folder, rest))
}

/// Finds an entry by its path from a top folder. `include_dir` sorts the entries, but would try every one in turn.
fn find(mut folder: &'static Dir<'static>, path: &str) -> Option<&'static DirEntry<'static>> {
    let entry = |folder: &'static Dir<'static>, path: &str| {
        let order = |entry: &DirEntry<'_>| entry.path().as_os_str().as_encoded_bytes().cmp(path.as_bytes());
        folder.entries().get(folder.entries().binary_search_by(order).ok()?)
    };
    let path = path.trim_end_matches('/');
    for (end, _) in path.match_indices('/') {
        folder = entry(folder, &path[..end])?.as_dir()?;
    }
    entry(folder, path)
}

/// The file at a path such as `themes/plain.toml`.
pub fn bytes(path: &str) -> Option<&'static [u8]> {
    let (folder, rest) = split(path)?;
    Some(find(folder, rest)?.as_file()?.contents())
}

/// As [`bytes`], for a file of text.
pub fn text(path: &str) -> Option<&'static str> {
    str::from_utf8(bytes(path)?).ok()
}

/// The names of the files and folders in a folder, sorted.
pub fn entries(path: &str) -> Vec<&'static str> {
    let folder =
        split(path).and_then(|(top, rest)| if rest.is_empty() { Some(top) } else { find(top, rest)?.as_dir() });
    let entries = folder.into_iter().flat_map(Dir::entries);
    let mut names: Vec<_> = entries.filter_map(|entry| entry.path().to_str()?.rsplit('/').next()).collect();
    // Finder and Explorer leave files of their own in a checkout.
    names.retain(|name| !super::paths::is_hidden(name));
    names.sort_unstable();
    names
}

/// Lists the files in a folder and in all folders below it. Each comes with its path from that folder.
pub fn files_below(folder: &str) -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    for name in entries(folder) {
        let path = format!("{folder}/{name}");
        match bytes(&path) {
            Some(contents) => files.push((name.to_owned(), contents)),
            None => files.extend(files_below(&path).into_iter().map(|(rest, bytes)| (format!("{name}/{rest}"), bytes))),
        }
    }
    files
}

/// Copies the files of a built-in folder that a spec or a theme names.
pub fn named_in(toml: &str, folder: &str) -> Vec<(String, Vec<u8>)> {
    let named = files_below(folder).into_iter().filter(|(name, _)| toml.contains(&format!("\"{name}\"")));
    named.map(|(name, bytes)| (name, bytes.to_vec())).collect()
}

/// The names, without the ending, of a folder's files that end in `ending`, sorted.
pub fn stems(path: &str, ending: &str) -> Vec<&'static str> {
    let mut stems: Vec<_> = entries(path).into_iter().filter_map(|name| name.strip_suffix(ending)).collect();
    stems.sort_unstable();
    stems
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_found_by_its_path() {
        for (name, top) in &FOLDERS {
            let mut folders = vec![top];
            while let Some(folder) = folders.pop() {
                folders.extend(folder.dirs());
                for file in folder.files() {
                    let path = format!("{name}/{}", file.path().display());
                    assert!(bytes(&path) == Some(file.contents()), "{path}");
                }
            }
        }
        assert_eq!([bytes("themes/space"), bytes("themes/plain.toml/a"), bytes("themes/none.toml")], [None; 3]);
    }
}
