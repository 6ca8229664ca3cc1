//! Boards with a user's own words and pictures: all that was typed is printed whole or reported, and nothing that
//! must be seen is covered.
//!
//! With `BOARDS=folder`, the games are also saved there, to be built and looked at.

mod cover;
mod sample;

use std::path::Path;

use kurbo::Shape;

use self::sample::{Sample, Typed};
use super::for_seeds;
use crate::diagnostic::Code;
use crate::geometry::POINT;
use crate::random::Random;
use crate::scene::{Color, Item, Sheet, SheetKind};
use crate::{Compilation, MemoryFiles, Options, Severity, compile_from};

/// A smaller text does not count as printed.
const LEGIBLE: f64 = 5.0 * POINT;

/// Makes a plain picture that stands in for a photo.
fn photo() -> Vec<u8> {
    crate::export::png::encode(16, 12, png::ColorType::Rgb, &[150; 16 * 12 * 3], None).unwrap()
}

fn compile(sample: &Sample) -> Compilation {
    let files = MemoryFiles::new().with("game.toml", &sample.spec).with("photo.png", photo());
    compile_from(&files, "game.toml", &Options::new()).unwrap()
}

/// Leaves out what typesetting may change: spaces, hyphens, letter case and the form of an apostrophe.
fn letters(text: &str) -> String {
    text.to_lowercase().replace('’', "'").replace('-', "").split_whitespace().collect()
}

pub fn find<'a>(items: &'a [Item], id: &str) -> Option<&'a [Item]> {
    items.iter().find_map(|item| match item {
        Item::Group(group) if group.id.as_deref() == Some(id) => Some(group.items.as_slice()),
        Item::Group(group) => find(&group.items, id),
        _ => None,
    })
}

/// Joins the legible texts among some items, in the order in which they are drawn.
fn printed(items: &[Item]) -> String {
    let of_item = |item: &Item| match item {
        Item::Group(group) => printed(&group.items),
        Item::Text(text) if text.runs.iter().all(|run| run.size >= LEGIBLE) => letters(&text.content),
        _ => String::new(),
    };
    items.iter().map(of_item).collect()
}

fn is_printed(typed: &Typed, sample: &Sample, sheets: &[Sheet]) -> bool {
    let pages = |kind| &sheets.iter().find(|sheet| sheet.kind == kind).unwrap().pages;
    let says_it = |items: &[Item]| printed(items).contains(&letters(&typed.value));
    let is_on = |kind| pages(kind).iter().any(|page| says_it(&page.items));
    let board = &pages(SheetKind::Board)[0].items;
    let Some(square) = typed.square else {
        return if typed.key == "name" { is_on(SheetKind::Pieces) } else { find(board, "center").is_some_and(says_it) };
    };
    let part = |part: &str| find(board, &format!("square-{square}-{part}"));
    match typed.key {
        "at" => true,
        "picture" => part("picture").is_some(),
        "label" => part("number").is_some_and(says_it),
        "name" => {
            // A special square with no text may show only its picture or its link, if the rules print its name.
            let has_emblem = part("picture").is_some() || find(board, &format!("jump-{square}")).is_some();
            let may_be_in_rules = sample.special.contains(&square) && has_emblem && part("text").is_none();
            part("name").is_some_and(says_it) || (may_be_in_rules && is_on(SheetKind::Rules))
        }
        key => part(key).is_some_and(says_it),
    }
}

/// Tells whether a `left-out` warning points at a value.
fn is_reported(typed: &Typed, game: &Compilation) -> bool {
    game.diagnostics().iter().any(|finding| finding.kind == Code::LeftOut && finding.line() == typed.line)
}

/// Tells whether a `left-out` warning is about the link's end or the picture that has this id.
fn is_cover_reported(id: &str, sample: &Sample, game: &Compilation) -> bool {
    let (square, key, words) = match id.split('-').collect::<Vec<_>>()[..] {
        ["jump", square, "from"] => (square, "at", "begin"),
        ["jump", square, "to"] => (square, "at", "end"),
        ["square", square, "picture"] => (square, "picture", "picture"),
        _ => return false,
    };
    let typed = sample.typed.iter().find(|typed| typed.key == key && typed.square == square.parse().ok());
    game.diagnostics().iter().any(|finding| {
        finding.kind == Code::LeftOut
            && typed.is_some_and(|typed| typed.line == finding.line())
            && finding.message().ends_with(words)
    })
}

/// What a run of games has reached, so that a test can tell that its checks had something to check.
#[derive(Debug, Default)]
struct Tally {
    tried: usize,
    laid_out: usize,
    values_printed: usize,
    values_reported: usize,
    things_looked_at: usize,
    covers_reported: usize,
}

/// Lists all that is lost from the `sheets` of a game with no finding.
fn silent_losses(sample: &Sample, game: &Compilation, sheets: &[Sheet], tally: &mut Tally) -> Vec<String> {
    let mut losses = Vec::new();
    for typed in sample.typed.iter().filter(|typed| typed.key != "at") {
        if is_printed(typed, sample, sheets) {
            tally.values_printed += 1;
        } else if is_reported(typed, game) {
            tally.values_reported += 1;
        } else {
            losses.push(format!("line {}: the {} `{}` is not printed", typed.line, typed.key, typed.value));
        }
    }
    let (covered, count) = cover::covered(&sheets[0].pages[0]);
    tally.things_looked_at += count;
    for thing in covered {
        if is_cover_reported(&thing.name, sample, game) {
            tally.covers_reported += 1;
        } else {
            losses.push(format!("{} is covered by {} ({}%)", thing.name, thing.by, thing.percent));
        }
    }
    losses
}

fn save(sample: &Sample, folder: &Path) {
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join("game.toml"), &sample.spec).unwrap();
    std::fs::write(folder.join("photo.png"), photo()).unwrap();
}

/// Checks so many games, which are saved under names that begin with `kind`.
fn assert_nothing_is_lost(count: u64, kind: &str, make: impl Fn(&mut Random) -> Sample) -> Tally {
    let (mut tally, mut losses) = (Tally::default(), Vec::new());
    for_seeds(count, make, |sample| {
        let seed = tally.tried;
        tally.tried += 1;
        if let Some(folder) = std::env::var_os("BOARDS") {
            save(sample, &Path::new(&folder).join(format!("{kind}-{seed:03}")));
        }
        let game = compile(sample);
        for error in game.diagnostics().iter().filter(|finding| finding.severity() == Severity::Error) {
            assert_eq!(error.kind, Code::TextOverflow, "{error}");
        }
        if let Ok(product) = game.product() {
            tally.laid_out += 1;
            let found = silent_losses(sample, &game, &product.composition.sheets, &mut tally);
            losses.extend(found.iter().map(|loss| format!("seed {seed}: {loss}")));
        }
    });
    assert!(losses.is_empty(), "{}\n{tally:?}", losses.join("\n"));
    assert!(100 * tally.laid_out >= 60 * tally.tried, "few games were laid out: {tally:?}");
    tally
}

#[test]
fn all_that_is_typed_for_a_maze_is_plain_to_see_or_reported() {
    let tally = assert_nothing_is_lost(10, "maze", Sample::maze);
    assert!(tally.values_printed >= 3 * tally.laid_out, "few values were found: {tally:?}");
}

#[test]
fn all_that_is_typed_for_a_race_is_plain_to_see_or_reported() {
    let tally = assert_nothing_is_lost(40, "race", Sample::new);
    assert!(tally.values_printed >= 20 * tally.laid_out, "few values were found: {tally:?}");
    assert!(tally.things_looked_at >= 50 * tally.laid_out, "few things were looked at: {tally:?}");
}

#[test]
fn a_tag_keeps_off_the_middle_of_a_photo_that_leans() {
    let sample = Sample::new(&mut Random::new(109));
    let game = compile(&sample);
    let sheets = &game.product().unwrap().composition.sheets;
    assert_eq!(silent_losses(&sample, &game, sheets, &mut Tally::default()), [""; 0]);
}

/// Makes a small serpentine. Each of its squares 3 and 10, which a ladder joins, has a picture and this text.
fn with_ladder(text: &str) -> Sample {
    let mut sample = Sample::default();
    sample.add_text(None, "title", "Up We Go");
    sample.add("[print]\npaper = 'a4'\n[track]\nsquares = 24\nlayout = 'serpentine'");
    for (square, effect) in [(3, "go = 10"), (10, "")] {
        sample.begin_square(square);
        sample.add(effect);
        sample.add_value(Some(square), "picture", "", "'ship'");
        sample.add_text(Some(square), "text", text);
    }
    sample
}

#[test]
fn the_check_finds_what_is_missing_and_what_is_covered() {
    let mut sample = with_ladder("All aboard");
    let game = compile(&sample);
    let mut sheets = game.product().unwrap().composition.sheets.clone();
    assert_eq!(silent_losses(&sample, &game, &sheets, &mut Tally::default()), [""; 0]);

    sample.add_text(Some(3), "text", "All aboard now");
    let page = &mut sheets[0].pages[0];
    page.items.push(Item::named("blot", None, vec![Item::fill(page.size.to_rect().to_path(0.1), Color::BLACK)]));
    let losses = silent_losses(&sample, &game, &sheets, &mut Tally::default());
    assert!(losses[0].ends_with("the text `All aboard now` is not printed"), "{losses:?}");
    for id in ["square-3-text", "square-3-picture", "square-3-number", "jump-3-from", "jump-3-to", "center"] {
        assert!(losses.contains(&format!("{id} is covered by blot (100%)")), "{id}: {losses:?}");
    }
}

#[test]
fn a_name_that_is_cut_short_on_its_pawn_is_reported() {
    let mut sample = with_ladder("All aboard");
    for name in ["Ada".to_owned(), "Wilhelmina ".repeat(12)] {
        sample.add("[[piece]]");
        sample.add_text(None, "name", &name);
    }
    let game = compile(&sample);
    let reported: Vec<_> = sample.typed.iter().filter(|typed| is_reported(typed, &game)).collect();
    assert!(matches!(reported[..], [only] if only.value.starts_with("Wilhelmina")));
}

#[test]
fn the_end_of_a_link_in_an_overfull_square_is_reported() {
    let with_words = |count: usize| {
        let mut sample = Sample::default();
        sample.add(
            "title = 'Full'\n[print]\npaper = 'a4'\n[track]\nsquares = 24\nlayout = 'serpentine'\nnumbers = 'none'",
        );
        sample.begin_square(21);
        sample.add("go = 3");
        sample.begin_square(3);
        sample.add_text(Some(3), "text", &"a ".repeat(count));
        sample
    };
    let counts: Vec<_> = (1..512).collect();
    let most = counts.partition_point(|&count| !compile(&with_words(count)).has_errors());
    let reports = [most, most * 19 / 20, most * 9 / 10, most / 2].map(|count| {
        let sample = with_words(count);
        let game = compile(&sample);
        let sheets = &game.product().unwrap().composition.sheets;
        assert_eq!(silent_losses(&sample, &game, sheets, &mut Tally::default()), [""; 0], "with {count} words");
        is_cover_reported("jump-21-to", &sample, &game)
    });
    assert!(matches!(reports, [true, .., false]), "{reports:?}");
}
