//! Games whose files are in memory and not on the disk.

use boardwright::{Format, MemoryFiles, Options, compile_from};

use crate::project::{Project, TRACK};

#[test]
fn a_game_in_memory_gives_the_same_files_as_on_the_disk() {
    let spec = format!(
        "theme = 'look/theme.toml'\ntemplates = 'words'\n{TRACK}table = 'rows.csv'\n[[square]]\nat = 9\npicture = './look/../dot.svg'"
    );
    let contents: [(&str, &[u8]); 6] = [
        ("game.toml", spec.as_bytes()),
        ("look/theme.toml", b"extends = 'plain'\n[fonts]\ntitle = 'DejaVu Serif'"),
        ("fonts/own.ttf", dejavu::serif::regular()),
        ("words/en/winning.md", b"Whoever is first home wins a biscuit."),
        ("rows.csv", b"at,text,miss\n4,Rest,1"),
        ("dot.svg", b"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1'/></svg>"),
    ];
    let (mut project, mut memory) = (Project::empty(), MemoryFiles::new());
    for (name, bytes) in contents {
        project = project.with(name, bytes);
        memory = memory.with(format!("party/{name}"), bytes);
    }
    let formats = [Format::Pdf, Format::Markdown];
    let files = compile_from(&memory, "party", &Options::new()).unwrap().export(&formats).unwrap();
    assert!(files == project.compile().export(&formats).unwrap());
    assert!(files.iter().any(|file| String::from_utf8_lossy(file.bytes()).contains("wins a biscuit")));
}

#[test]
fn a_game_in_memory_never_reaches_the_disk() {
    let real = concat!(env!("CARGO_MANIFEST_DIR"), "/pictures/goose.svg");
    let spec = format!("{TRACK}[[square]]\nat = [2, 3]\npicture = ['{real}', 'cta.svg']");
    let memory = MemoryFiles::new().with("game.toml", spec).with("cat.svg", "");
    let game = compile_from(&memory, "game.toml", &Options::new()).unwrap();
    let [first, second] = game.diagnostics() else { panic!("{game:?}") };
    assert_eq!(
        [first.code(), second.code(), second.help()],
        ["missing-file", "missing-file", "did you mean `cat.svg`?"]
    );
    assert!(compile_from(&memory, "Cargo.toml", &Options::new()).is_err());
}

#[test]
fn a_theme_in_memory_is_kept_to_its_folder_and_the_game_s() {
    let memory = MemoryFiles::new()
        .with("party/game.toml", format!("theme = 'theme.toml'\n{TRACK}"))
        .with("party/theme.toml", "extends = '../private/theme.toml'")
        .with("private/theme.toml", "");
    let game = compile_from(&memory, "party", &Options::new()).unwrap();
    assert!(matches!(game.diagnostics(), [only] if only.message().contains("lies outside")), "{game:?}");
}

#[test]
fn a_finding_knows_its_entry_and_key_or_its_row() {
    let spec = format!(
        "{TRACK}table = 'rows.csv'\n[[square]]\nat = 2\nColour = 'blurple'\n[[square]]\nat = [3, 99]\nrule = {{ en = 'Rest on square 70.' }}"
    );
    let memory = MemoryFiles::new().with("game.toml", spec).with("rows.csv", "at,Go\n5,6\n7,80");
    let game = compile_from(&memory, "game.toml", &Options::new()).unwrap();
    let places: Vec<_> = game
        .diagnostics()
        .iter()
        .map(|found| format!("{}:{} {}", found.file(), found.line(), found.key().unwrap()))
        .collect();
    assert_eq!(
        places,
        [
            "game.toml:7 square[0].color",
            "game.toml:9 square[1].at[1]",
            "game.toml:10 square[1].rule.en",
            "rows.csv:3 go"
        ]
    );
}
