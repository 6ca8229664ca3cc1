//! Themes and fonts of the user's own.

use crate::project::{Project, TRACK, file, text};

fn themed(theme: &str) -> Project {
    Project::new(&format!("theme = \"look/mine.toml\"\n{TRACK}[[square]]\nat = 5\npicture = \"goose\"\n"))
        .with("look/mine.toml", theme)
}

#[test]
fn a_theme_overrides_what_it_extends_key_by_key() {
    let theme = "extends = \"base.toml\"\ncredit = \"Made at home\"\n[colors]\naccent = \"plum\"\nplum = \"#7a1f5c\"\n[pictures]\ngoose = \"emoji:swan\"";
    let game = themed(theme)
        .with("look/base.toml", "extends = \"storybook\"\n[style]\nwall = \"line\"\n[colors]\nwall = \"#010203\"")
        .compile();
    let board = text(&game, "board.svg");
    assert!(
        ["#7a1f5c", "#010203", "-swan\"", "-cloud\"", "Made at home"].iter().all(|part| board.contains(part))
            && !board.contains("-goose\"")
    );
    assert!(text(&game, "rules.svg").contains("Made at home"));
}

#[test]
fn a_theme_s_faults_are_reported_like_a_spec_s() {
    for (theme, found) in [
        ("[colors]\nacent = \"red\"", "2:1 unknown-key"),
        ("[colors]\naccent = \"redd\"", "2:10 invalid-value"),
        ("[colors]\nink = \"#ccc\"", "2:7 low-contrast"),
        ("[style]\nwall = \"hege\"", "2:8 invalid-value"),
        ("[style]\nwall = { weight = 40 }", "2:19 invalid-value"),
        ("[pictures]\ngosse = \"cat\"", "2:1 unknown-key"),
        ("[pictures]\ngoose = \"swan.png\"", "2:9 missing-file"),
        ("[fonts]\ntitle = \"Libertinus Serf\"", "2:9 unknown-name"),
        ("[fonts]\ntitle = \"mine.toml.ttf\"", "2:9 missing-file"),
        ("\nextends = \"woodcat\"", "2:11 unknown-name"),
        ("\nextends = \"../look/mine.toml\"", "2:11 invalid-value"),
        ("\nformat = 2", "2:10 invalid-value"),
        ("\n[colors", "2:8 syntax"),
    ] {
        let mut findings = themed(theme).findings();
        findings.dedup();
        assert_eq!(findings, [format!("look/mine.toml:{found}")], "{theme}");
    }
}

#[test]
fn a_theme_reaches_no_file_outside_its_folder_and_the_project() {
    let art = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><circle r='1'/></svg>";
    let spec = format!("theme = \"../downloaded/theme.toml\"\n{TRACK}[[square]]\nat = 5\npicture = \"goose\"");
    let project = Project::empty()
        .with("project/game.toml", spec)
        .with("private.svg", art)
        .with("project/own.svg", art)
        .with("downloaded/its.svg", art);
    for (path, status) in [("its.svg", 0), ("../project/own.svg", 0), ("../private.svg", 1)] {
        std::fs::write(project.path("downloaded/theme.toml"), format!("[pictures]\ngoose = \"{path}\"")).unwrap();
        assert_eq!(project.run("check project").0, status, "{path}");
    }
}

#[test]
fn headings_have_the_title_s_font_unless_they_are_given_their_own() {
    let uses_serif = |fonts: &str| {
        let game = themed(&format!("[fonts]\n{fonts}")).with("look/hand.ttf", dejavu::serif::regular()).compile();
        // The board has a title and no heading, and the pieces have headings.
        ["board.pdf", "pieces.pdf"].map(|name| String::from_utf8_lossy(&file(&game, name)).contains("+DejaVuSerif"))
    };
    assert_eq!(uses_serif("title = 'hand.ttf'"), [true, true]);
    assert_eq!(uses_serif("title = 'hand.ttf'\nheading = 'Noto Sans'"), [true, false]);
    assert_eq!(uses_serif("heading = 'hand.ttf'"), [false, true]);
}

#[test]
fn a_font_comes_from_a_file_or_from_the_folder_beside_the_spec() {
    let is_used =
        |project: Project| String::from_utf8_lossy(&file(&project.compile(), "board.pdf")).contains("+DejaVuSerif");
    assert!(is_used(themed("[fonts]\ntitle = \"hand.ttf\"").with("look/hand.ttf", dejavu::serif::regular())));
    assert!(is_used(themed("[fonts]\ntitle = \"dejavu serif\"").with("fonts/any.ttf", dejavu::serif::regular())));
    assert_eq!(themed("[fonts]\ntitle = \"hand.ttf\"").with("look/hand.ttf", "not a font").codes(), ["bad-file"]);
    assert_eq!(
        themed("[fonts]\ntitle = \"hand.ttf\"").with("look/hand.ttf", &dejavu::serif::regular()[..20_000]).codes(),
        ["bad-file"]
    );
}

#[test]
fn text_on_a_dark_square_turns_light_and_a_middling_one_warns() {
    let colored = |color: &str| Project::new(&format!("{TRACK}[[square]]\nat = 5\ncolor = \"{color}\"")).findings();
    assert_eq!(colored("navy"), [""; 0]);
    assert_eq!(colored("#7a7a7a"), ["game.toml:6:9 low-contrast"]);
}
