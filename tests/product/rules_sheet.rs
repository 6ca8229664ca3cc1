//! How the rules sheet is ordered and set.

use boardwright::{Compilation, Format, Options};

use crate::looks::lines_of;
use crate::project::{Project, TRACK, draw_pdf, file, sound, text};

const LANGUAGES: [&str; 6] = ["en", "de", "es", "fr", "it", "nl"];
const RED: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 3"><path d="M0 0h2v3H0z" fill="red"/></svg>"#;

fn with_rule(markdown: &str) -> Project {
    Project::new(&format!("{TRACK}[[rule]]\ntext = '''\n{markdown}'''\n")).with("red.svg", RED)
}

fn pages(game: &Compilation) -> Vec<String> {
    let files = game.export(&[Format::Svg]).unwrap();
    let pages = files.iter().filter(|file| file.name().starts_with("rules"));
    pages.map(|page| String::from_utf8_lossy(page.bytes()).into_owned()).collect()
}

#[test]
fn a_turn_is_a_numbered_list_in_every_language() {
    for language in LANGUAGES {
        for (game, steps) in [("goose", "123"), ("hedge-maze", "12"), ("ghost-maze", "12")] {
            let rules = text(&sound(game, &Options::new().language(language)), "rules.md");
            let numbers: String =
                rules.lines().filter(|line| line.get(1..3) == Some(". ")).map(|line| &line[..1]).collect();
            assert!(numbers.starts_with(steps), "{game} in {language}: {rules}");
        }
    }
}

#[test]
fn the_user_s_rules_stand_before_the_example() {
    let project = Project::new(&format!("{TRACK}[[square]]\nat = 5\ngo = 9\n[[rule]]\ntitle = 'Toll'\ntext = 'Pay.'"));
    for language in LANGUAGES {
        let rules = text(&sound(project.path("game.toml"), &Options::new().language(language)), "rules.md");
        assert_eq!(rules.lines().rev().filter(|line| line.starts_with("## ")).nth(1), Some("## Toll"), "{rules}");
    }
}

#[test]
fn no_heading_is_parted_from_what_follows_it() {
    let cell = "words that make this table too wide for a column of the page";
    let sequels = [
        "Sequel of a few words.".to_owned(),
        "- Sequel\n- More".to_owned(),
        "---\n\nSequel".to_owned(),
        format!("| Sequel | b |\n|---|---|\n| {cell} | {cell} |"),
        "![Sequel](red.svg \"30mm\")\n![](red.svg)\n![](red.svg)\n![](red.svg)\n![](red.svg)\n![](red.svg)".to_owned(),
    ];
    for length in 0..16 {
        let mut markdown = String::new();
        for (index, sequel) in sequels.iter().cycle().take(15).enumerate() {
            let filler = "Some words to fill a line or so of a column. ".repeat((length * 5 + index * 7) % 37);
            markdown += &format!("{filler}\n\n## Upper\n\n### Lower\n\n{sequel}\n\n");
        }
        let mut headings = 0;
        for page in pages(&with_rule(&markdown).compile()) {
            let lines = lines_of(&page);
            for (index, upper) in lines.iter().enumerate().filter(|(_, line)| line.text == "Upper") {
                let [lower, rest @ ..] = &lines[index + 1..] else { panic!("a heading ends a page at {length}") };
                assert!(lower.text == "Lower" && lower.is_below(upper), "{length}");
                let sequel = rest.iter().take(2).find(|line| line.text.starts_with("Sequel")).expect("no sequel");
                assert!(sequel.is_below(lower), "{length}");
                headings += 1;
            }
        }
        assert_eq!(headings, 15);
    }
}

#[test]
fn a_picture_has_the_width_and_the_caption_that_it_is_given() {
    for (size, millimetres) in [("\"40mm\"", 40), ("\"2 in\"", 51), ("", 37)] {
        let project = with_rule(&format!("![Gran in 1963](red.svg {size})"));
        let game = project.compile();
        assert!(game.diagnostics().is_empty());
        let page = draw_pdf(file(&game, "rules.pdf"), 25.4);
        let width = page.rows().map(|row| row.filter(|pixel| pixel.0 == [255, 0, 0]).count()).max().unwrap();
        assert!(width.abs_diff(millimetres) <= 1, "{size} gives {width} mm");
        assert!(text(&game, "rules.svg").contains("Gran in 1963"));
        assert!(text(&game, "rules.html").contains(">Gran in 1963</em>"));
    }
}

#[test]
fn a_picture_size_or_caption_that_is_not_used_gets_a_warning() {
    for (markdown, said) in [
        ("![](red.svg \"40\")", "`40` is not a width"),
        ("![](red.svg \"0mm\")", "`0mm` is not a width"),
        ("![奶奶](red.svg)", "no font has"),
        ("## Gran ![](absent.svg)\n\nHello.", "a heading cannot hold"),
        ("| a |\n|---|\n| ![](red.svg) ![](goose) |", "`goose` is left out"),
        ("| a |\n|---|\n| ![](red.svg \"9mm\") |", "`9mm` is ignored"),
    ] {
        let project = with_rule(markdown);
        assert_eq!(project.codes(), ["left-out"]);
        assert!(project.said().contains(said), "{}", project.said());
    }
}

#[test]
fn no_line_of_a_single_column_has_more_than_75_characters() {
    for (game, language) in
        ["snakes-and-ladders", "hedge-maze"].iter().flat_map(|game| LANGUAGES.map(|tag| (game, tag)))
    {
        let lines = lines_of(&text(&sound(game, &Options::new().language(language)), "rules.svg"));
        // The last line is the credit.
        let longest = lines[..lines.len() - 1].iter().max_by_key(|line| line.text.chars().count()).unwrap();
        // Two columns would have much shorter lines.
        assert!((60..=75).contains(&longest.text.chars().count()), "{game} in {language}: {}", longest.text);
    }
}

#[test]
fn a_table_that_runs_on_repeats_its_header_in_each_column() {
    let rows: String = (1..150).map(|row| format!("| row{row} | x |\n")).collect();
    let mut columns = 0;
    for page in pages(&with_rule(&format!("| Prize | b |\n|---|---|\n{rows}")).compile()) {
        let mut lines = lines_of(&page);
        lines.retain(|line| line.text == "Prize" || line.text.starts_with("row"));
        assert_eq!(lines[0].text, "Prize");
        for pair in lines.windows(2).filter(|pair| !pair[1].is_below(&pair[0])) {
            assert_eq!(pair[1].text, "Prize");
            columns += 1;
        }
    }
    assert!(columns > 0);
}

#[test]
fn wide_margins_give_one_column_rather_than_two_narrow_ones() {
    let game = sound("goose", &Options::new().theme("plain").paper("a3").margin("20mm"));
    let lines: Vec<_> = pages(&game).iter().flat_map(|page| lines_of(page)).collect();
    let first = lines.iter().find(|line| line.text.starts_with("People have raced")).unwrap();
    assert!((55..=75).contains(&first.text.chars().count()), "{}", first.text);
}
