//! What the rules sheet says.

use boardwright::{Format, Options};

use crate::project::{Project, TRACK, sound, text};

#[test]
fn the_goose_games_read_as_they_did() {
    for game in ["gato", "goose", "goose-family", "goose-italian", "goose-rhyming"] {
        insta::assert_snapshot!(game, text(&sound(game, &Options::new()), "rules.md"));
    }
}

#[test]
fn references_print_with_their_numbers() {
    let spec = format!(
        "{TRACK}[[square]]\nname = \"Bridge\"\nat = 6\n[[rule]]\ntitle = \"Toll\"\ntext = \"Pay at the [[Bridge]], [[bridge|the old one]], or on [[9]].\""
    );
    assert!(
        text(&Project::new(&spec).compile(), "rules.md")
            .contains("## Toll\n\nPay at the Bridge (6), the old one (6), or on 9.")
    );
}

#[test]
fn a_rule_stands_in_place_of_the_part_it_replaces_on_both_sheets() {
    let game = Project::new(&format!("{TRACK}[[rule]]\nreplaces = \"turn\"\ntext = \"Hop about.\"")).compile();
    let (rules, board) = (text(&game, "rules.md"), text(&game, "board.svg"));
    assert!(rules.contains("## Your turn\n\nHop about.\n\n## Winning"), "{rules}");
    assert!(board.contains("To win.") && board.contains("To play. Hop about.") && !board.contains("Throw the"));
}

#[test]
fn long_rules_run_over_pages_and_lose_no_word() {
    let words = |prefix: &str, count: usize| (0..count).map(|index| format!("{prefix}{index}x ")).collect::<String>();
    let squares: String = (2..28)
        .map(|at| {
            format!("[[square]]\nat = {at}\nrule = \"{}\"\n", words(&format!("s{at}w"), if at == 9 { 900 } else { 20 }))
        })
        .collect();
    let game = Project::new(&format!("intro = \"{}\"\n{TRACK}{squares}", words("intro", 1200))).compile();
    let pages: Vec<_> =
        game.export(&[Format::Svg]).unwrap().into_iter().filter(|file| file.name().starts_with("rules")).collect();
    assert_eq!(pages[1].name(), "rules-2.svg");
    let all: String = pages.iter().map(|page| String::from_utf8_lossy(page.bytes())).collect();
    let wanted = words("intro", 1200) + &words("s9w", 900) + &words("s27w", 20);
    let printed: std::collections::BTreeSet<_> = all.split(['"', ' ']).collect();
    assert_eq!(wanted.split_whitespace().find(|word| !printed.contains(word)), None);
}

#[test]
fn the_user_s_text_stays_text_in_every_output() {
    const TITLE: &str = r#"<script>&amp; {{ 1 }} *x* [[70]] "q" \"#;
    let spec = format!(
        "title = '{TITLE}'\nintro = '<img src=x onerror=f()> [a](javascript:f()) {{{{ 2 }}}}'\n[track]\nsquares = 30\n[[square]]\nat = 3\nmiss = 1\nname = 'a|b</title>'"
    );
    let game = Project::new(&spec).compile();
    for sheet in ["board.svg", "rules.svg"] {
        let svg = text(&game, sheet);
        let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
        assert!(
            document.descendants().find(|node| node.has_tag_name("title")).unwrap().text().unwrap().starts_with(TITLE)
        );
    }
    let html = text(&game, "rules.html");
    assert!(
        html.contains(r"&lt;script&gt;&amp;amp; {{ 1 }} *x* [[70]] &quot;q&quot; \</h1>")
            && html.contains("a|b&lt;/title&gt;")
            && html.contains("{{ 2 }}")
    );
    assert!(!html.contains("<script") && !html.contains("<img src=x") && !html.contains("href=\"javascript"));
    let markdown = text(&game, "rules.md");
    assert!(
        pulldown_cmark::Parser::new(&markdown)
            .all(|event| !matches!(event, pulldown_cmark::Event::Html(_) | pulldown_cmark::Event::InlineHtml(_)))
    );
    assert_eq!(crate::project::inspect(&game)["title"], TITLE);
}
