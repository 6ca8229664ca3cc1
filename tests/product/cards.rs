//! Cards and the answer key, measured in the files.

use std::collections::BTreeMap;

use boardwright::{Compilation, Format, Options};
use image::{RgbImage, imageops};
use lopdf::Document;

use crate::project::{Project, TRACK, draw_page, file, sound, text};

/// Two pixels to the millimetre.
const DPI: f32 = 50.8;

/// A plain game with one deck, which square 5 draws from.
fn spec(deck: &str, cards: &[String]) -> String {
    let cards: String = cards.iter().map(|card| format!("[[deck.card]]\n{card}\n")).collect();
    format!("theme = 'plain'\n{TRACK}[[square]]\nat = 5\ncard = 'Quiz'\n[[deck]]\nname = 'Quiz'\n{deck}\n{cards}")
}

fn compile(spec: &str, options: &Options) -> Compilation {
    sound(Project::new(spec).path("game.toml"), options)
}

fn page_count(game: &Compilation, name: &str) -> usize {
    Document::load_mem(&file(game, name)).unwrap().get_pages().len()
}

/// Seven questions whose text and answer are a square of one colour.
fn coloured(size: &str) -> String {
    let cards =
        ["🟥", "🟧", "🟨", "🟩", "🟦", "🟪", "🟫"].map(|square| format!("text = '{square}'\nanswer = '{square}'"));
    spec(&format!("size = '{size}'\ncolor = 'black'"), &cards)
}

/// Finds the middle of each patch of flat colour, in millimetres.
fn patches(page: &RgbImage) -> BTreeMap<[u8; 3], [f64; 2]> {
    let mut pixels: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (x, y, pixel) in page.enumerate_pixels().filter(|(.., pixel)| pixel[0].abs_diff(pixel[2]) > 20) {
        pixels.entry(pixel.0).or_default().push([x, y]);
    }
    let middle =
        |all: &[[u32; 2]], axis: usize| all.iter().map(|at| f64::from(at[axis])).sum::<f64>() / all.len() as f64 / 2.0;
    let is_patch = |all: &[[u32; 2]]| all.len() > 60 && all[all.len() - 1][1] - all[0][1] < 60;
    pixels
        .into_iter()
        .filter(|(_, all)| is_patch(all))
        .map(|(color, all)| (color, [middle(&all, 0), middle(&all, 1)]))
        .collect()
}

/// Counts the questions of a front whose answer lies right behind them. `behind` is the back as seen through the paper.
fn count_in_register(front: &RgbImage, behind: &RgbImage) -> usize {
    let behind = patches(behind);
    let is_near = |a: [f64; 2], b: &[f64; 2]| (a[0] - b[0]).abs() < 5.0 && (a[1] - b[1]).abs() < 5.0;
    patches(front).into_iter().filter(|(color, at)| behind.get(color).is_some_and(|back| is_near(*at, back))).count()
}

fn duplex_in_register(pdf: &[u8], first: usize) -> usize {
    let [front, back] = [first, first + 1].map(|page| draw_page(pdf.to_vec(), page, DPI));
    count_in_register(&front, &imageops::flip_horizontal(&back))
}

#[test]
fn every_answer_lies_behind_its_own_question_when_the_sheet_is_turned_over() {
    // Bridge cards lie on their sides on Letter.
    for size in ["mini", "bridge"] {
        let game = compile(&coloured(size), &Options::new());
        assert_eq!(page_count(&game, "cards.pdf"), 2);
        assert_eq!(duplex_in_register(&file(&game, "cards.pdf"), 0), 7, "{size}");
    }
}

#[test]
fn every_answer_lies_behind_its_own_question_when_the_sheet_is_folded() {
    let game = compile(&coloured("mini"), &Options::new().cards("fold"));
    assert_eq!(page_count(&game, "cards.pdf"), 1);
    let page = draw_page(file(&game, "cards.pdf"), 0, DPI);
    let left_half = |page: &RgbImage| imageops::crop_imm(page, 0, 0, page.width() / 2, page.height()).to_image();
    assert_eq!(count_in_register(&left_half(&page), &left_half(&imageops::flip_horizontal(&page))), 7);
}

#[test]
fn a_kit_with_cards_can_be_printed_on_both_sides_as_a_whole() {
    let game = compile(&coloured("mini"), &Options::new().paper("letter").orientation("portrait").tile("letter"));
    let kit = file(&game, "kit.pdf");
    let before: usize = ["board.pdf", "rules.pdf", "pieces.pdf"].map(|name| page_count(&game, name)).iter().sum();
    assert_eq!(page_count(&game, "kit.pdf"), 2 * before + 2 + 2);
    assert!(draw_page(kit.clone(), 1, 10.0).pixels().all(|pixel| pixel.0 == [255; 3]), "the board's back is blank");
    assert_eq!(duplex_in_register(&kit, 2 * before), 7);
    let document = Document::load_mem(&kit).unwrap();
    let bookmarks: Vec<_> =
        document.get_toc().unwrap().toc.into_iter().map(|entry| (entry.title, entry.page)).collect();
    assert_eq!(bookmarks[3..], [("Quiz".to_owned(), 2 * before + 1), ("Answers".to_owned(), 2 * before + 3)]);

    let folded = compile(
        &coloured("mini"),
        &Options::new().paper("letter").orientation("portrait").tile("letter").cards("fold"),
    );
    assert_eq!(page_count(&folded, "kit.pdf"), before + 1 + 1);
}

#[test]
fn a_back_that_is_two_millimetres_aside_shows_only_its_pattern_at_the_cut() {
    for theme in ["illuminated", "storybook"] {
        let options = Options::new().theme(theme).singles(true).bleed("2mm");
        let back =
            draw_page(file(&compile(&spec("", &["move = 1".into()]), &options), "card-1-back.pdf"), 0, 10.0 * 25.4);
        // The bleed on the left is what lies just inside the cut on the right, so the pattern runs on without a seam.
        let strip = |x: u32| imageops::crop_imm(&back, x, 0, 40, back.height()).to_image();
        let difference: u32 = strip(0).iter().zip(strip(440).iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        assert!(f64::from(difference) / (strip(0).len() as f64) < 4.0, "{theme}: {difference}");
        assert!(strip(0).pixels().filter(|pixel| pixel.0 == [255; 3]).count() < 700, "{theme}");
    }
}

#[test]
fn an_answer_is_printed_where_its_deck_says_and_on_the_key_and_never_on_the_board() {
    for (place, on_front, on_back) in [("back", false, true), ("front", true, false), ("key", false, false)] {
        let cards = ["text = 'Hello'".to_owned(), "text = 'Peru?'\nanswer = 'Lima'".to_owned()];
        let squares = "[[square]]\nat = 9\ntext = 'Chad?'\nanswer = 'Ndjamena'";
        let game = compile(&format!("{}{squares}", spec(&format!("answers = '{place}'"), &cards)), &Options::new());
        let files = game.export(&[Format::Svg]).unwrap();
        let having = |word: &str| -> Vec<_> {
            files
                .iter()
                .filter(|file| String::from_utf8_lossy(file.bytes()).contains(word))
                .map(|file| file.name())
                .collect()
        };
        let expected = [("cards.svg", on_front), ("cards-2.svg", on_back), ("answers.svg", true)];
        assert_eq!(having("Lima"), expected.iter().filter(|(_, has)| *has).map(|(name, _)| *name).collect::<Vec<_>>());
        assert_eq!(having("Peru?"), ["cards.svg", "answers.svg"]);
        assert_eq!(having("Ndjamena"), ["answers.svg"]);
        let is_numbered = ["cards.svg", "answers.svg"].map(|name| text(&game, name).contains("aria-label=\"1\""));
        assert_eq!(is_numbered, [place == "key"; 2], "{place}");
    }
}

#[test]
fn each_typed_text_of_a_card_is_printed_to_its_last_word_or_reported() {
    let (mut printed, mut reported) = (0, 0);
    for (key, more, place) in [
        ("text", "picture = 'ship'\nmove = 2", ""),
        ("rule", "miss = 1", ""),
        ("answer", "text = 'Why?'", ""),
        ("answer", "text = 'Why?'", "answers = 'front'"),
    ] {
        for words in [9, 70] {
            let card = format!("{key} = '{}omega'\n{more}", "wordy ".repeat(words));
            let project = Project::new(&spec(place, &[card]));
            let game = boardwright::compile(project.path("game.toml"), &Options::new()).unwrap();
            if game.has_errors() {
                assert_eq!(project.findings(), [format!("game.toml:12:{} text-overflow", key.len() + 4)]);
                reported += 1;
            } else {
                let cards = text(&game, "cards.svg") + &text(&game, "cards-2.svg");
                assert_eq!(
                    (cards.matches("wordy").count(), cards.contains("omega")),
                    (words, true),
                    "{key} of {words}"
                );
                printed += 1;
            }
        }
    }
    assert_eq!((printed, reported), (4, 4));
}

#[test]
fn a_name_or_a_card_that_is_too_large_is_reported() {
    let long = spec("size = '25x25mm'", &["move = 1".into()])
        .replace("Quiz", "The great and terrible deck of the harbour master");
    assert!(Project::new(&long).said().starts_with("this name does not fit on the backs of the cards at 8 pt"));
    let large = spec("size = '150x180mm'", &["move = 1".into()]) + "[print]\ntile = 'a4'\ncards = 'fold'";
    let project = Project::new(&large);
    assert_eq!(project.findings(), ["game.toml:10:8 invalid-value"]);
    assert!(project.said().contains("cards = \"duplex\""));
}

#[test]
fn singles_are_the_card_with_its_bleed_and_outdated_ones_are_removed() {
    let cards = ["move = 1\ncount = 2".to_owned(), "text = 'Peru?'\nanswer = 'Lima'".to_owned()];
    let project = Project::new(&spec("size = '2.5x3.5in'", &cards));
    let (status, _, said) =
        project.run("build game.toml --singles --only cards --bleed 0.125in --format png --dpi 40 -o out");
    assert_eq!(status, 0, "{said}");
    let folder = std::fs::read_dir(project.path("out")).unwrap().next().unwrap().unwrap().path();
    let names = || {
        let mut names: Vec<_> = std::fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names[1..].join(" ")
    };
    assert_eq!(
        names(),
        "card-1-001-front.png card-1-002-front.png card-1-003-back.png card-1-003-front.png card-1-back.png cards-2.png cards.png"
    );
    assert_eq!(image::image_dimensions(folder.join("card-1-back.png")).unwrap(), (110, 150));

    let project = project.with("game.toml", TRACK);
    let (_, _, said) = project.run("build game.toml --only board,cards,answers --format pdf -o out");
    assert!(said.contains("no cards") && said.contains("no answer key"), "{said}");
    assert_eq!(names(), "board.pdf");
}

#[test]
fn a_long_key_holds_every_answer_and_a_squares_answer_never_stops_a_build() {
    let cards: Vec<_> = (1..=120).map(|number| format!("text = 'Q{number}q'\nanswer = 'A{number}a'")).collect();
    let game = compile(&spec("answers = 'key'", &cards), &Options::new());
    let files = game.export(&[Format::Svg]).unwrap();
    let pages: Vec<_> = files
        .iter()
        .filter(|file| file.name().starts_with("answers"))
        .map(|file| String::from_utf8_lossy(file.bytes()))
        .collect();
    assert_eq!(pages.len(), 2);
    assert!((1..=120).all(|number| pages.iter().any(|page| page.contains(&format!("\"A{number}a\"")))));

    let project = Project::new(&format!("{TRACK}[[square]]\nat = 3\ntext = 'Cat?'\nanswer = '猫'"));
    assert_eq!(project.findings(), ["game.toml:7:10 left-out"]);
}

#[test]
fn a_square_without_a_name_goes_by_its_deck_s_name() {
    let squares =
        "[[square]]\nat = 5\ncard = 'Quiz'\n[[square]]\nat = 7\ncard = 'Quiz'\ngain = 2\n[counters]\neach = 3";
    let spec =
        format!("title = 'T'\n[track]\nsquares = 40\n{squares}\n[[deck]]\nname = 'Quiz'\ncard = [{{ text = 'Sing' }}]");
    for language in ["en", "de", "es", "fr", "it", "nl"] {
        let game = compile(&spec, &Options::new().language(language).paper("a3"));
        let board = text(&game, "board.svg");
        let square = &board[board.find("id=\"square-5-").unwrap()..board.find("id=\"square-6\"").unwrap()];
        assert!(square.contains("aria-label=\"Quiz\""), "{language}");
        assert_eq!(text(&game, "rules.md").matches("**Quiz** |").count(), 2, "{language}");
    }
}
