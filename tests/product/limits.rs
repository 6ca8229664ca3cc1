//! Input past a limit is refused by name.

use crate::project::{Project, TRACK, file};
use crate::tables::{ods, xlsx};

#[test]
fn a_spec_past_a_limit_is_refused() {
    for spec in [
        format!("{TRACK}{}", "# padding\n".repeat(110_000)),
        format!("x = {}", "[".repeat(100_000)),
        format!("x = {}1{}", "{ a = ".repeat(5000), " }".repeat(5000)),
        TRACK.replace("30", "1001"),
        TRACK.replace("30", "9"),
        format!("{TRACK}[play]\nplayers = [2, 9]"),
        format!("{TRACK}[play]\ndice = \"5d6\""),
        format!("{TRACK}[play]\ndice = \"1d21\""),
        format!("{TRACK}[print]\npaper = \"2001x500mm\""),
    ] {
        assert_eq!(Project::new(&spec).codes(), ["limit"], "{}", &spec[..spec.len().min(80)]);
    }
}

#[test]
fn a_list_past_its_limit_is_refused() {
    let list = |item: &str, count: usize| format!("[{}]", vec![item; count].join(", "));
    let pictures = "style.frame.tile style.wall.tile style.maze_wall.tile art.square art.floor art.plaque.tile \
                    art.portrait.tile cards.emblems scene.far scene.near scene.sprig pictures.goose scenery.picture";
    let lists = pictures.split_whitespace().map(|key| (key, "'star'"));
    let others = [("cards.colors", "'red'"), ("scene", "{}"), ("scenery", "{ picture = [] }")];
    let theme = |count| {
        let lines = lists.clone().chain(others).map(|(key, item)| format!("{key} = {}", list(item, count)));
        lines.map(|line| format!("{TRACK}[theme]\nextends = 'plain'\n{line}")).collect::<Vec<_>>()
    };
    for spec in theme(201).into_iter().chain([format!("{TRACK}colors = {}", list("'red'", 1001))]) {
        assert_eq!(Project::new(&spec).codes(), ["limit"], "{spec:.100}");
    }
    assert_eq!(Project::new(&theme(200)[0]).codes(), [""; 0]);
}

#[test]
fn a_frame_of_specks_has_a_bounded_number_of_them() {
    let speck = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 .01 .01'><rect width='1' height='1'/></svg>";
    let project = Project::new(&format!("{TRACK}[theme]\nextends = 'plain'\nstyle.frame.tile = 'a.svg'"));
    let board = String::from_utf8(file(&project.with("a.svg", speck).compile(), "board.svg")).unwrap();
    assert!((4000..5000).contains(&board.matches("<use").count()));
}

#[test]
fn a_template_that_runs_away_is_stopped() {
    for template in [
        "{% for a in range(end=9000) %}{% for b in range(end=9000) %}{% for c in range(end=9000) %}{% endfor %}{% endfor %}{% endfor %}",
        "{% set s = 'x' %}{% for a in range(end=60) %}{% set_global s = s ~ s %}{% endfor %}",
        "{% for a in range(end=2000) %}{% for b in range(end=2000) %}word {% endfor %}{% endfor %}",
    ] {
        let project = Project::new(&format!("templates = \"mine\"\n{TRACK}")).with("mine/winning.md", template);
        let found = project.findings();
        assert!(
            matches!(&found[..], [only] if only.starts_with("mine/winning.md:1:") && only.ends_with(" limit")),
            "{template}: {found:?}"
        );
    }
}

#[test]
fn art_that_expands_enormously_is_refused() {
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 20_000, 20_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0x78, 0x9c])
        .unwrap();
    let doubling: String = (1..40)
        .map(|level| format!("<g id='g{level}'><use href='#g{0}'/><use href='#g{0}'/></g>", level - 1))
        .collect();
    let svg = |inside: String| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle id='g0' r='9'/>{inside}</svg>")
            .into_bytes()
    };
    for art in [png, svg(doubling), svg("<g>".repeat(100_000)), vec![0; (50 << 20) + 1]] {
        assert_eq!(
            Project::new(&format!("{TRACK}[[square]]\nat = 2\npicture = \"art.png\"")).with("art.png", art).codes(),
            ["limit"]
        );
    }
}

#[test]
fn a_png_that_would_be_too_large_is_found_by_check() {
    let (status, report, _) = Project::new(TRACK).run("check game.toml --format png --dpi 900");
    assert!(status == 1 && report.contains("limit") && report.contains("use --dpi 800 or less"), "{report}");
}

#[test]
fn a_table_that_expands_enormously_is_refused() {
    let cell = "<table:table-cell table:number-columns-repeated='16000' office:value-type='string'><text:p>word</text:p></table:table-cell>";
    for table in [
        "word\n".repeat(6000).into_bytes(),
        vec![b' '; (10 << 20) + 1],
        ods(&format!("<table:table-row table:number-rows-repeated='6000'>{cell}</table:table-row>")),
        xlsx(&[(
            "One",
            "<row r='1'><c r='A1'><v>1</v></c></row><row r='6000'><c r='XFD6000'><v>1</v></c></row>".to_owned(),
        )]),
    ] {
        assert_eq!(Project::new(&format!("{TRACK}table = \"table\"")).with("table", table).codes(), ["limit"]);
    }
}

#[test]
fn a_plain_text_of_any_length_overflows_and_no_more() {
    let long = "Ab ".repeat(300_000);
    for spec in [TRACK.replace("Test", &long), format!("{TRACK}[[square]]\nat = \"1-29\"\ntext = \"{long}\"")] {
        assert_eq!(Project::new(&spec).codes(), ["text-overflow"]);
    }
}
