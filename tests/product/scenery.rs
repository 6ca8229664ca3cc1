//! Themes that are made of files, the landscape, landmarks and shortcuts.

use crate::project::{Project, TRACK, text};

const WINDING: &str = "title = \"Test\"\ntheme = \"storybook\"\n[track]\nsquares = 30\nlayout = \"winding\"\n";

/// Makes a drawing in one colour, by which it can be found in a sheet.
fn swatch(color: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path d='M0 0H24V24H0Z' fill='{color}'/></svg>"
    )
}

fn board(project: &Project) -> String {
    text(&project.compile(), "board.svg")
}

fn themed(theme: &str) -> Project {
    Project::new(&format!("theme = \"look/theme.toml\"\n{TRACK}")).with("look/theme.toml", theme)
}

#[test]
fn every_part_of_a_look_can_come_from_a_file() {
    let theme = "extends = 'plain'\n[style]\n\
        backdrop = { name = 'island', pattern = 'a.svg' }\nframe = { tile = 'b.svg', corner = 'c.svg' }\n\
        wall = { tile = 'd.svg', post = 'e.svg' }\nsquares = 'stones'\n\
        [art]\nsquare = 'f.svg'\nflourish = '0.svg'\nheader = '1.svg'\npawn = '2.svg'\n\
        [[scenery]]\npicture = '3.svg'\nplace = 'water'\n[[scenery]]\npicture = '4.svg'\nplace = 'sky'";
    let color = |name: char| format!("#12345{name}");
    let with_swatch = |project: Project, name| project.with(&format!("look/{name}.svg"), swatch(&color(name)));
    let game = "abcdef01234".chars().fold(themed(theme), with_swatch).compile();
    let shown = |sheet: &str| {
        let sheet = text(&game, sheet);
        "abcdef01234".chars().filter(|&name| sheet.contains(&color(name))).collect::<String>()
    };
    // An island has no sky.
    assert_eq!([shown("board.svg"), shown("rules.svg"), shown("pieces.svg")], ["abcdef03", "bc01", "2"]);
}

#[test]
fn files_are_recoloured_only_where_the_theme_asks() {
    for (recolor, wanted, unwanted) in [(true, "#010203", "#c0392b"), (false, "#c0392b", "#010203")] {
        let theme =
            format!("extends = 'plain'\nrecolor = {recolor}\ninks.red = '#010203'\nstyle.frame.tile = 'red.svg'");
        let rules = text(&themed(&theme).with("look/red.svg", swatch("#c0392b")).compile(), "rules.svg");
        assert!(rules.contains(wanted) && !rules.contains(unwanted), "recolor = {recolor}");
    }
}

#[test]
fn a_list_of_stand_ins_is_dealt_along_the_track() {
    let spec =
        format!("theme = {{ pictures.cat = ['a.svg', 'b.svg'] }}\n{TRACK}[[square]]\npicture = 'cat'\nmiss = 1\n");
    let shown = |squares: &str| {
        let project = Project::new(&format!("{spec}at = {squares}"));
        let board = board(&project.with("a.svg", swatch("#12345a")).with("b.svg", swatch("#12345b")));
        ["#12345a", "#12345b"].map(|color| board.contains(color))
    };
    assert_eq!([shown("3"), shown("[3, 4]")], [[true, false], [true, true]]);
}

#[test]
fn variants_can_be_named_but_are_not_listed() {
    assert_eq!(Project::new(&format!("{TRACK}[[square]]\nat = 3\npicture = 'cat-2'")).codes(), [""; 0]);
    let (_, list, _) = Project::empty().run("list pictures cat");
    assert!(list.lines().any(|line| line.trim() == "cat") && !list.contains("cat-2"), "{list}");
}

#[test]
fn a_copy_of_a_theme_brings_its_pictures() {
    let project = Project::empty();
    assert_eq!(project.run("new . --theme storybook").0, 0);
    assert!(project.path("storybook/oak.svg").exists());
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn faults_in_a_look_are_found_at_their_lines() {
    let theme = "[[scenery]]\npicture = 'gone.svg'\nplace = 'shore'\n[[scenery]]\nplace = 'cellar'\ngroup = 40\n\
        [style]\nframe = { corner = 'star' }\n[pictures]\ngoal = ['sun', 'moon']";
    let found = [
        "2:11 missing-file",
        "4:1 invalid-value",
        "5:9 invalid-value",
        "6:9 invalid-value",
        "8:20 invalid-value",
        "10:8 invalid-value",
    ];
    assert_eq!(themed(theme).findings(), found.map(|found| format!("look/theme.toml:{found}")));
}

#[test]
fn another_backdrop_drops_the_scenery_that_was_made_for_the_old_one() {
    let has_scenery = |backdrop: &str| {
        let project = themed(&format!("extends = 'base.toml'\nstyle.backdrop = {backdrop}"));
        let base = "style.backdrop = 'meadow'\n[[scenery]]\npicture = 'a.svg'";
        board(&project.with("look/base.toml", base).with("look/a.svg", swatch("#12345a"))).contains("#12345a")
    };
    assert_eq!(["{ name = 'meadow', seed = 2 }", "'flat'"].map(has_scenery), [true, false]);
}

#[test]
fn a_landmark_is_printed_with_its_caption() {
    let spec = format!("{WINDING}[[landmark]]\npicture = 'house.svg'\nnear = 12\ncaption = 'Home'");
    let project = Project::new(&spec).with("house.svg", swatch("#12345a"));
    let board = board(&project);
    assert!(board.contains("#12345a") && board.contains("Home") && project.codes().is_empty());
}

#[test]
fn a_landmarks_squares_are_checked() {
    let landmark = |keys: &str| Project::new(&format!("{TRACK}[[landmark]]\npicture = 'inn'\n{keys}")).findings();
    assert_eq!(landmark("near = 31"), ["game.toml:6:8 unknown-square"]);
    assert_eq!(landmark("near = '10a'"), ["game.toml:6:8 unknown-square"]);
    assert!(landmark("caption = 'See square 44'")[0].ends_with("unknown-square"));
}

#[test]
fn a_landmark_without_room_is_reported() {
    let spec =
        "title = 'Test'\n[track]\nsquares = 100\nlayout = 'serpentine'\n[[landmark]]\npicture = 'inn'\nnear = 45";
    assert_eq!(Project::new(spec).findings(), ["game.toml:6:11 left-out"]);
}

#[test]
fn a_shortcut_is_drawn_or_reported() {
    let with_jump = |keys: &str| Project::new(&format!("{WINDING}[[square]]\nat = 8\n{keys}"));
    assert!(board(&with_jump("move = 2")).contains("id=\"jump-8\""));
    assert!(!board(&with_jump("move = 2\ndraw = 'none'")).contains("id=\"jump-8\""));
    let far = with_jump("go = 29\ndraw = 'bridge'");
    assert_ne!(board(&far).contains("id=\"jump-8\""), far.codes() == ["left-out"]);
    let serpentine = format!("{TRACK}layout = 'serpentine'\n[[square]]\nat = 8\ngo = 20\ndraw = 'trail'");
    assert!(Project::new(&serpentine).said().contains("layout = \"winding\""));
}
