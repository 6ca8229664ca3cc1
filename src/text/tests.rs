use kurbo::Point;

use super::*;
use crate::diagnostic::{Findings, Location, Spanned};
use crate::files::Files;
use crate::fonts::{self, FontChoice};
use crate::scene::{Item, Text};

fn typesetter() -> Typesetter {
    typesetter_in("Libertinus Serif", "en")
}

/// Makes a typesetter whose body font is a built-in family, or `regular.ttf`, which has one weight.
fn typesetter_in(font: &str, language: &str) -> Typesetter {
    let system = crate::files::MemoryFiles::new().with("regular.ttf", notosans::REGULAR_TTF);
    let files = Files::new(&system, &Location::BuiltIn("games/none.toml".into()));
    let font = Spanned::flag("font", font);
    let choice = FontChoice { by_role: [None, Some(font.clone()), None, None], fallbacks: Vec::new() };
    let mut findings = Findings::default();
    Typesetter::new(&Fonts::load(&choice, &files, &font.span, &mut findings), language, None)
}

fn body() -> Style {
    Style::new(Role::Body, Color::BLACK)
}

fn drawn(paragraph: &Paragraph, room: f64) -> Vec<Text> {
    let items = paragraph.draw(&paragraph.wrap(room).unwrap(), 1.0, |line| Point::new(0.0, line as f64)).concat();
    items.into_iter().filter_map(|item| if let Item::Text(text) = item { Some(text) } else { None }).collect()
}

#[test]
fn the_faces_that_are_linked_are_the_catalog_s() {
    let mut families = Vec::new();
    fonts::register_built_in(|bytes| {
        let font = crate::scene::Font::new(parley::FontData::new(parley::fontique::Blob::new(bytes), 0), Vec::new());
        families.push(font.name().split('-').next().unwrap().to_owned());
    });
    families.dedup();
    assert_eq!(families, fonts::CATALOG.iter().map(|family| family.name.replace(' ', "")).collect::<Vec<_>>());
}

#[test]
fn pairs_are_kerned() {
    let typesetter = typesetter();
    let width = |text| typesetter.plain(text, body()).width();
    assert!(width("AV") < width("A") + width("V") - 0.02);
}

#[test]
fn a_short_last_word_is_not_left_alone_on_its_line() {
    let typesetter = typesetter();
    let room = typesetter.plain("You take your turn and move on", body()).width() + 0.1;
    let last_line = |text: &str| {
        let paragraph = typesetter.plain(text, body());
        let lines = paragraph.draw(&paragraph.wrap_without_runt(room).unwrap(), 1.0, |_| Point::ZERO);
        let [_, last] = &lines[..] else { panic!("{} lines", lines.len()) };
        let [Item::Text(last)] = &last[..] else { panic!("no text") };
        last.content.clone()
    };
    assert_eq!(last_line("You take your turn and move on up."), "on up.");
    assert_eq!(last_line("You take your turn and move on afterwards."), "afterwards.");
    assert_eq!(last_line("You take your turn and move on\nup."), "up.");
}

#[test]
fn at_any_width_every_word_is_drawn_once_and_within_its_line() {
    let text = "The office's fine 🐙 affair — well-known (שלום עולם) 12\u{a0}mm,\nthen difficult waffles.";
    let paragraph = typesetter().plain(text, body());
    for room in (8..60).map(|half| f64::from(half) / 2.0) {
        let lines = drawn(&paragraph, room);
        let squeezed = |text: &str| text.replace([' ', '\n', '\u{a0}'], "");
        assert_eq!(
            squeezed(&lines.iter().map(|line| line.content.as_str()).collect::<String>()),
            squeezed(text),
            "{room}"
        );
        assert!(
            lines
                .iter()
                .flat_map(|line| &line.runs)
                .flat_map(|run| &run.glyphs)
                .all(|glyph| (-0.1..room).contains(&glyph.at.x)),
            "{room}"
        );
    }
}

#[test]
fn hebrew_runs_from_the_right() {
    let [line] = &drawn(&typesetter().plain("שלום", body()), 20.0)[..] else { panic!("one line") };
    let left_to_right: String = line.runs[0].glyphs.iter().map(|glyph| &line.content[glyph.text.clone()]).collect();
    assert_eq!(left_to_right, "םולש");
}

#[test]
fn a_word_that_is_broken_gets_its_hyphen() {
    let typesetter = typesetter();
    assert!(typesetter.plain("labyrinthine", body()).wrap(4.5).is_none());
    let lines = drawn(&typesetter.paragraph(&[("photosynthesis", body())], true), 4.5);
    assert_eq!(lines.iter().map(|line| line.content.as_str()).collect::<Vec<_>>(), ["photosyn-", "thesis"]);
}

#[test]
fn only_characters_that_no_font_has_are_missing() {
    let typesetter = typesetter();
    typesetter.plain("Ελλάς مرحبا → ☂ 🐙 👍🏽 猫\u{7}", body());
    assert_eq!(typesetter.missing().into_iter().collect::<String>(), "\u{7}猫");
}

#[test]
fn a_paragraph_may_change_its_style_any_number_of_times() {
    let spans: Spans =
        (0..70_000).map(|index| ("a ".to_owned(), if index % 2 == 0 { body().bold() } else { body() })).collect();
    assert!(typesetter().paragraph(&spans, false).width() > 35_000.0);
}

fn contents(lines: &[Text]) -> Vec<&str> {
    lines.iter().map(|line| line.content.as_str()).collect()
}

#[test]
fn an_emoji_takes_its_room_once() {
    let typesetter = typesetter();
    let width = |text| typesetter.plain(text, body()).width();
    assert!((width("🍐🇮🇹👨‍👩‍👦") - 3.0 * EMOJI_ADVANCE).abs() < 0.01);
    assert!((width("x🎈") - width("x") - EMOJI_ADVANCE).abs() < 0.01);
}

#[test]
fn phonetic_marks_take_room_and_stay_with_their_word() {
    let typesetter = typesetter_in("Noto Sans", "en");
    for style in [body(), body().bold(), body().italic()] {
        let width = |text: &str| typesetter.plain(text, style).width();
        for mark in ['ˈ', 'ˌ', 'ː', 'ˑ', 'ʼ'] {
            assert!(width(&format!("n{mark}n")) > width("nn") + 0.1, "{mark} in {style:?}");
        }
    }
    let words = typesetter.plain("/biːn/ /təˈmɑːtəʊ/ /ˌævə/", body());
    assert_eq!(contents(&drawn(&words, words.least_width())), ["/biːn/", "/təˈmɑːtəʊ/", "/ˌævə/"]);
    assert!(typesetter.missing().is_empty());
}

#[test]
fn bold_is_thickened_only_in_a_font_that_has_no_bold() {
    let thickened = |font: &str| {
        let spans = vec![("To play.".to_owned(), body().bold()), (" Throw".to_owned(), body())];
        let line = drawn(&typesetter_in(font, "en").paragraph(&spans, false), 20.0).remove(0);
        line.runs.iter().map(|run| run.thickening > 0.0).collect::<Vec<_>>()
    };
    assert_eq!(thickened("regular.ttf"), [true, false]);
    assert_eq!(thickened("Noto Sans"), [false, false]);
}

#[test]
fn a_quotation_is_curled_across_styles_and_is_still_found_as_typed() {
    let typesetter = typesetter_in("Noto Sans", "de");
    let line = |open: &str, close: &str| {
        let spans = vec![(open.to_owned(), body()), ("Halt".to_owned(), body().bold()), (close.to_owned(), body())];
        drawn(&typesetter.paragraph(&spans, false), 20.0).remove(0)
    };
    let glyphs = |line: Text| line.runs.iter().flat_map(|run| &run.glyphs).map(|glyph| glyph.id).collect::<Vec<_>>();
    assert_eq!(line("\"", "\"").content, "\"Halt\"");
    assert_eq!(glyphs(line("\"", "\"")), glyphs(line("„", "“")));
}

#[test]
fn quotation_marks_in_code_stay_straight() {
    let typesetter = typesetter();
    let first_glyph = |text: &str, style| drawn(&typesetter.plain(text, style), 20.0)[0].runs[0].glyphs[0].id;
    let straight = first_glyph("\"", body());
    assert_eq!(first_glyph("\"hi\"", Style { is_code: true, ..body() }), straight);
    assert_ne!(first_glyph("\"hi\"", body()), straight);
}

#[test]
fn a_line_of_thai_ends_between_words() {
    let paragraph = typesetter().plain("ชอบกินข้าว", body());
    assert_eq!(contents(&drawn(&paragraph, paragraph.least_width())), ["ชอบ", "กิน", "ข้าว"]);
}
