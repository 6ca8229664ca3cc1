use std::process::Command;

use tempfile::TempDir;

use super::*;

const NAMES: [&str; 3] = ["board.pdf", "rules.pdf", "pieces.pdf"];

/// Makes the files of a build, each of which holds the word `version`.
fn files<'a>(names: &[&'a str], version: &'a str) -> Vec<(&'a str, &'a [u8])> {
    names.iter().map(|&name| (name, version.as_bytes())).collect()
}

fn begin<'a>(folder: &'a Path, version: &str) -> Update<'a> {
    Update::begin(folder, &files(&NAMES, version), Fingerprint::of(version.as_bytes())).unwrap()
}

fn build(folder: &Path, names: &[&str], version: &str) -> FolderChanges {
    write_all(folder, &files(names, version), Fingerprint::of(version.as_bytes()), &InputFiles::default()).unwrap()
}

/// Lists the visible files as `name=contents`.
fn listing(folder: &Path) -> String {
    let mut lines = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if !name.starts_with('.') && entry.path().is_file() {
            lines.push(format!("{name}={}", fs::read_to_string(entry.path()).unwrap()));
        }
    }
    lines.sort();
    lines.join(" ")
}

#[test]
fn a_process_that_dies_between_two_renames_is_noticed_and_put_right() {
    // The test starts a copy of itself, which puts one file in place and then dies with no chance to clean up.
    const FOLDER: &str = "BOARDWRIGHT_TEST_DIE_IN";
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut update = begin(Path::new(&folder), "new");
        update.place_next().unwrap();
        std::process::abort();
    }
    for (names, version, expected) in [
        (&NAMES[..], "newer", "board.pdf=newer pieces.pdf=newer rules.pdf=newer"),
        (&["pieces.pdf"], "new", "board.pdf=new pieces.pdf=new"),
        (&["pieces.pdf"], "old", "pieces.pdf=old rules.pdf=old"),
    ] {
        let (temporary, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let folder = temporary.path();
        build(folder, &NAMES, "old");
        let mut copy = Command::new(std::env::current_exe().unwrap());
        copy.arg("a_process_that_dies_between_two_renames").env(FOLDER, folder).current_dir(elsewhere.path());
        assert!(!copy.output().unwrap().status.success());
        assert_eq!(listing(folder), "board.pdf=new pieces.pdf=old rules.pdf=old");
        assert!(is_unfinished(folder));

        assert!(build(folder, names, version).was_unfinished);
        assert_eq!(listing(folder), expected);
        assert!(!is_unfinished(folder));
    }
}

#[test]
fn a_rename_that_fails_names_what_was_kept_and_leaves_the_folder_marked() {
    let temporary = TempDir::new().unwrap();
    let folder = temporary.path();
    build(folder, &NAMES, "old");
    fs::write(folder.join("board.pdf"), "mine").unwrap();
    let update = begin(folder, "new");
    assert!(!is_unfinished(folder), "a build that is still at work is not an interrupted one");
    // No system renames a file over a folder.
    fs::remove_file(folder.join("rules.pdf")).unwrap();
    fs::create_dir(folder.join("rules.pdf")).unwrap();
    let error = update.finish(&InputFiles::default()).unwrap_err().to_string();
    assert!(error.contains("rules.pdf") && error.ends_with("your `board.pdf` is now `board.kept.pdf`"), "{error}");
    assert_eq!(listing(folder), "board.kept.pdf=mine board.pdf=new pieces.pdf=old");

    // Neither a plot nor a build that cannot begin clears the mark.
    write_one(&folder.join("odds.pdf"), b"plot", &InputFiles::default()).unwrap();
    assert!(Update::begin(folder, &files(&NAMES, "new"), Fingerprint::default()).is_err());
    fs::remove_dir(folder.join("rules.pdf")).unwrap();
    let changes = build(folder, &NAMES, "newer");
    assert!(changes.was_unfinished && changes.kept.is_empty());
    assert_eq!(listing(folder), "board.kept.pdf=mine board.pdf=newer odds.pdf=plot pieces.pdf=newer rules.pdf=newer");
}

#[test]
fn a_manifest_cannot_name_a_file_outside_its_folder() {
    let temporary = TempDir::new().unwrap();
    let folder = temporary.path().join("out");
    fs::create_dir(&folder).unwrap();
    fs::write(temporary.path().join("notes.txt"), "mine").unwrap();
    fs::write(folder.join(".boardwright"), format!("{:032x} 0 ../notes.txt\n", Fingerprint::of(b"mine").0)).unwrap();
    build(&folder, &NAMES, "new");
    assert_eq!(listing(temporary.path()), "notes.txt=mine");
}
