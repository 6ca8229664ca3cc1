//! Versions, as they stand on the pages.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::files::MemoryFiles;
use crate::scene::{Item, Page};

const START: &str = "title = 'Test'\ntheme = 'plain'\n[print]\npaper = 'a4'\n";

fn race(track: &str, rest: &str) -> String {
    format!("{START}[play]\ndice = '1d6'\nfinish = 'reach'\n[track]\n{track}\n{rest}")
}

/// Gives each of the squares from `first` to `last` the text `Q7x` and the answer `R7x`, and so on.
fn questions(first: u32, last: u32) -> String {
    (first..=last).map(|at| format!("[[square]]\nat = {at}\ntext = 'Q{at}x'\nanswer = 'R{at}x'\n")).collect()
}

fn files(spec: &str) -> MemoryFiles {
    MemoryFiles::new().with("game.toml", spec)
}

fn book(files: &MemoryFiles, options: Options, count: usize) -> Vec<Page> {
    let game = crate::compile_from(files, "game.toml", &options.versions(count)).unwrap();
    assert_eq!(game.diagnostics(), []);
    game.versions.unwrap().pages
}

fn refusal(spec: &str, count: usize) -> String {
    crate::compile_from(&files(spec), "game.toml", &Options::new().versions(count)).unwrap_err().to_string()
}

/// Lists the texts in the order of drawing, each with the name of the innermost group that has one.
fn named_texts(items: &[Item], group: &str) -> Vec<(String, String)> {
    let texts = |item: &Item| match item {
        Item::Text(text) => vec![(group.to_owned(), text.content.replace('\u{a0}', " "))],
        Item::Group(inner) => named_texts(&inner.items, inner.id.as_deref().unwrap_or(group)),
        Item::Use(symbol, _) => named_texts(&symbol.items, group),
        Item::Shape(_) | Item::Image(..) => Vec::new(),
    };
    items.iter().flat_map(texts).collect()
}

fn texts(page: &Page) -> Vec<String> {
    named_texts(&page.items, "").into_iter().map(|(_, text)| text).collect()
}

fn texts_by_square(board: &Page) -> BTreeMap<String, String> {
    let on_square = |(group, text): (String, String)| {
        Some((group.strip_prefix("square-")?.strip_suffix("-text")?.to_owned(), text))
    };
    named_texts(&board.items, "").into_iter().filter_map(on_square).collect()
}

/// Reads the rows of a key: each number with its question. Each answer must be that question's.
fn key_rows(key: &Page) -> BTreeMap<String, String> {
    let all = texts(key);
    let rows = all.windows(3).filter(|row| row[1].starts_with('Q') && row[1].ends_with('x'));
    let checked = |row: &[String]| {
        assert_eq!(row[2], row[1].replace('Q', "R"));
        (row[0].clone(), row[1].clone())
    };
    rows.map(checked).collect()
}

fn bookmarks(pages: &[Page]) -> Vec<&str> {
    pages.iter().filter_map(|page| page.bookmark.as_deref()).collect()
}

/// Shuffles a game many times without drawing it, and lists the squares that ever show another text.
fn moved(spec: &str) -> Vec<usize> {
    let (files, options) = (files(spec), Options::new());
    let texts = |attempt: u32| {
        let (pipeline, checked) = check(&files, &Location::File("game.toml".into()), &options).unwrap();
        assert!(!pipeline.has_errors(), "{:?}", pipeline.diagnostics());
        let mut checked = checked.unwrap();
        checked.vary(Version { index: 1, attempt });
        let game = checked.game.unwrap();
        let crate::game::Board::Race(race) = &game.board else { panic!("not a race") };
        let words = |text: &Option<crate::game::Text>| text.as_ref().map(|text| text.value.clone());
        for (square, face) in (0..).zip(&race.faces) {
            assert_eq!(game.directory.labels.of(square), words(&face.label).as_deref());
        }
        race.faces.iter().map(|face| words(&face.text)).collect::<Vec<_>>()
    };
    let (written, others) = (texts(0), (1..8).map(texts).collect::<Vec<_>>());
    (0..written.len()).filter(|&square| others.iter().any(|other| other[square] != written[square])).collect()
}

#[test]
fn boards_differ_and_each_key_matches_its_own() {
    let pages = book(&files(&race("squares = 12\nlayout = 'serpentine'", &questions(1, 11))), Options::new(), 3);
    let [rules, pieces] = ["Rules", "Pieces"].map(|part| format!("Versions A–C · {part}"));
    let keys = ["A", "B", "C"].map(|letter| format!("Version {letter} · Answers"));
    assert_eq!(
        bookmarks(&pages),
        ["Version A", "Version B", "Version C", &rules, &pieces, &keys[0], &keys[1], &keys[2]]
    );
    for page in &pages {
        let name = page.bookmark.as_ref().unwrap().split(" · ").next().unwrap().to_owned();
        assert!(texts(page).contains(&name), "{name}");
    }
    let boards: Vec<_> = pages[..3].iter().map(texts_by_square).collect();
    assert!(boards[0].iter().all(|(square, text)| *text == format!("Q{square}x")));
    assert_eq!(boards.iter().collect::<BTreeSet<_>>().len(), 3);
    for (board, key) in boards.iter().zip(&pages[5..]) {
        assert_eq!(board.values().collect::<BTreeSet<_>>().len(), 11);
        assert_eq!(*board, key_rows(key));
    }
}

#[test]
fn cards_have_their_letter_on_both_sides_and_begin_on_the_front_of_a_sheet() {
    let cards: String = (1..=5).map(|n| format!("[[deck.card]]\ntext = 'Q{n}x'\nanswer = 'R{n}x'\n")).collect();
    let deck = format!("[[square]]\nat = 5\ncard = 'Deck'\n[[deck]]\nname = 'Deck'\nanswers = 'key'\n{cards}");
    let pages = book(&files(&race("squares = 12", &deck)), Options::new().tile("a5").language("nl"), 2);
    for (index, page) in pages.iter().enumerate().filter(|(_, page)| !page.items.is_empty()) {
        let has_cards = |side: &str| named_texts(&page.items, "").iter().any(|(group, _)| group.ends_with(side));
        assert_eq!(index % 2 == 1, has_cards("-back"), "page {index}");
        assert!(
            has_cards("-front") || has_cards("-back") || texts(page).iter().any(|text| text.contains("Versie")),
            "page {index}"
        );
    }
    let keys = ["A", "B"].map(|letter| {
        let first = |part: &str| {
            pages.iter().position(|page| page.bookmark == Some(format!("Versie {letter} · {part}"))).unwrap()
        };
        let key = key_rows(&pages[first("Antwoorden")]);
        let both_sides = [0, 1].map(|side| named_texts(&pages[first("Deck") + side].items, "")).concat();
        for number in 1..=5 {
            let has = |side: &str, text: &str| both_sides.contains(&(format!("card-1-00{number}-{side}"), text.into()));
            assert!(has("front", letter) && has("back", letter));
            assert!(has("front", &number.to_string()) && has("front", &key[&number.to_string()]));
        }
        key
    });
    assert_ne!(keys[0], keys[1]);
}

#[test]
fn a_seed_that_gains_a_finding_is_passed_over() {
    let spec = race("squares = 11\nlayout = 'serpentine'\ntable = 'rows.csv'\nfill = 'sample'", "");
    let with_faulty_row = |faulty: usize| {
        let row = |n| if n == faulty { "Go to square 99\n".to_owned() } else { format!("Q{n}x\n") };
        files(&spec).with("rows.csv", format!("text\n{}", (0..14).map(row).collect::<String>()))
    };
    let (path, options) = (Location::File("game.toml".into()), Options::new());
    let files =
        (0..14).map(with_faulty_row).find(|files| !check(files, &path, &options).unwrap().0.has_errors()).unwrap();
    let found = vec![Variant::default()];
    let mut search = Search { files: &files, spec: &path, options: &options, found, attempt: 0 };
    for _ in 0..3 {
        let (_, version) = search.next(&[]).unwrap();
        assert!(version.diagnostics.is_empty() && version.product.is_some());
    }
    assert!(search.attempt > 3);
}

#[test]
fn mazes_and_winding_paths_are_drawn_anew() {
    let walls = |page: &Page| {
        let is_walls = |item: &&Item| matches!(item, Item::Group(group) if group.id.as_deref() == Some("walls"));
        format!("{:?}", page.items.iter().find(is_walls).unwrap())
    };
    let pages = book(&files(&format!("{START}[maze]\npuzzle = true\ndifficulty = 'easy'")), Options::new(), 2);
    assert_eq!(bookmarks(&pages), ["Version A", "Version B", "Version A · Answers", "Version B · Answers"]);
    let mazes: Vec<_> = pages.iter().map(walls).collect();
    assert!(mazes[0] != mazes[1] && mazes[..2] == mazes[2..]);

    let (files, path) = (files(&race("squares = 14\nlayout = 'winding'", "")), Location::File("game.toml".into()));
    let (options, found) = (Options::new(), vec![Variant::default()]);
    let mut search = Search { files: &files, spec: &path, options: &options, found, attempt: 0 };
    let [one, other] = [(); 2].map(|()| crate::api::inspect::json(&search.next(&[]).unwrap().1.product.unwrap()));
    assert_ne!(one["squares"][5]["center"], other["squares"][5]["center"]);
}

#[test]
fn what_is_tied_to_its_square_stays_there() {
    let tied = "[[square]]\nat = 1\nmiss = 1\n[[square]]\nat = 2\nname = 'Inn'\n[[square]]\nat = 3\nlabel = '1963'\n\
        [[square]]\nat = 4\ncolor = 'red'\n[[square]]\nat = 5\nlabel = 'France'\n[[square]]\nat = 6\nlabel = 'Peru'\n\
        [[square]]\nat = 7\nlabel = 'G'\n[[square]]\nat = 11\ntext = 'Look at square 12.'\nanswer = 'Yes'\n\
        [[rule]]\ntext = 'Square 8 is the hardest.'\n";
    assert_eq!(moved(&race("squares = 14", &(questions(1, 10) + &questions(12, 14) + tied))), [5, 6, 9, 10, 13]);
    // Square 3 is alone in the stretch that the rule names.
    let stretch = "[[rule]]\ntext = 'Squares 2 to 4 are about animals.'\n";
    assert_eq!(moved(&race("squares = 12", &(questions(1, 6) + stretch))), [1, 5, 6]);
}

#[test]
fn a_story_in_order_of_years_stays_in_order() {
    let told = |texts: &str| moved(&race("squares = 12", &format!("[[square]]\nat = '1-4'\ntext = [{texts}]")));
    assert!(told("'Born in 1963', 'School', '1981: Paris', 'A wedding, 1990'").is_empty());
    assert_eq!(told("'Who won in 1990?', 'School', 'And in 1966?', 'And in 1954?'"), [1, 2, 3, 4]);
}

#[test]
fn a_game_without_so_many_versions_says_what_would_vary() {
    let said = refusal(&race("squares = 12", ""), 2);
    assert!(said.contains("has nothing that can vary") && said.contains("layout = \"winding\""), "{said}");
    let plan = "[maze]\npuzzle = true\nplan = '''\n+  +--+\n|     |\n+--+  +\n|     |\n+  +--+\n'''";
    assert!(refusal(&format!("{START}{plan}"), 2).contains("has nothing that can vary"));
    assert!(refusal(&race("squares = 12", &questions(1, 2)), 3).contains("only 2 versions that differ, so ask for 2"));
    for count in [0, 1, 27] {
        assert!(refusal(&race("squares = 12", ""), count).contains("ask for 2 to 26 versions"));
    }
}
