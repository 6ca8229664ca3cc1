//! The sheets as pictures: PDF against SVG, and both against small references.
//!
//! After a change that is meant to show, run the tests with `UPDATE_REFERENCES=1` and look at `tests/references/`.

use std::path::Path;

use boardwright::{Compilation, Format, Options};

use image::{DynamicImage, ImageFormat, RgbImage};

use crate::project::{Project, TRACK, built_in_games, draw_page, draw_pdf, file, sound, text};

const THEMES: [&str; 7] = ["illuminated", "woodcut", "storybook", "plain", "treasure", "space", "celebration"];
/// At less, the renderers differ in how they thicken hairlines.
const DPI: u32 = 144;
const REDUCTION: u32 = 12;

fn small(image: DynamicImage) -> RgbImage {
    image.thumbnail_exact(image.width() / REDUCTION, image.height() / REDUCTION).into_rgb8()
}

/// The largest difference in any channel of any pixel.
fn difference(one: &RgbImage, other: &RgbImage) -> u8 {
    assert_eq!(one.dimensions(), other.dimensions());
    one.iter().zip(other.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// Compares named pictures with their references, and rewrites those that differ if `UPDATE_REFERENCES` is set.
fn assert_like_references(pictures: Vec<(String, RgbImage)>) {
    let mut changed = Vec::new();
    for (name, mut picture) in pictures {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/references/{name}.webp"));
        // Five bits a channel halve the files.
        for channel in picture.iter_mut() {
            *channel |= 7;
        }
        let is_alike = image::open(&path).map(DynamicImage::into_rgb8).is_ok_and(|reference| {
            reference.dimensions() == picture.dimensions() && difference(&reference, &picture) <= 16
        });
        if !is_alike {
            if std::env::var_os("UPDATE_REFERENCES").is_some() {
                picture.save_with_format(&path, ImageFormat::WebP).unwrap();
            }
            changed.push(path);
        }
    }
    // An update fails too, so that it cannot pass unnoticed.
    assert!(changed.is_empty(), "these no longer match: {changed:#?}");
}

/// Draws some pages of a game's PDFs and compares them with the references `NAME-SHEET`, `NAME-SHEET-2` and so on.
/// A page is given as its sheet and its number, counted from 1.
fn assert_pages_like_references(name: &str, game: &Compilation, pages: &[(&str, usize)]) {
    let files = game.export(&[Format::Pdf]).unwrap();
    let mut pictures = Vec::new();
    for &(sheet, number) in pages {
        let pdf = files.iter().find(|file| file.name() == format!("{sheet}.pdf")).unwrap();
        // Only one renderer draws these, so a low resolution will do.
        let page = DynamicImage::from(draw_page(pdf.bytes().to_vec(), number - 1, 48.0));
        let picture = page.thumbnail_exact(page.width() / 3, page.height() / 3).into_rgb8();
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        pictures.push((format!("{name}-{sheet}{suffix}"), picture));
    }
    assert_like_references(pictures);
}

#[test]
fn pdf_and_svg_look_alike_and_like_their_references() {
    let mut pictures = Vec::new();
    for theme in THEMES {
        let game = sound("gato", &Options::new().theme(theme).dpi(DPI));
        let from_svg = game.export(&[Format::Png]).unwrap();
        for sheet in ["board", "rules"] {
            let pdf = small(DynamicImage::from(draw_pdf(file(&game, &format!("{sheet}.pdf")), DPI as f32 + 0.01)));
            let svg = from_svg.iter().find(|file| file.name() == format!("{sheet}.png")).unwrap();
            let apart = difference(&pdf, &small(image::load_from_memory(svg.bytes()).unwrap()));
            // The renderers differ most over the many fine stars of `space`.
            let limit = if theme == "space" { 70 } else { 60 };
            assert!(apart < limit, "the {sheet} in {theme} differs by {apart} between PDF and SVG");
            pictures.push((format!("{theme}-{sheet}"), pdf));
        }
    }
    assert_like_references(pictures);
}

#[test]
fn a_maze_of_cards_with_its_diagrams_and_pieces_looks_like_its_references() {
    let game = sound("ghost-maze", &Options::new().theme("illuminated"));
    // The first page of pieces holds pawns and dice, and the second the mask and cards.
    let pages = [("board", 1), ("rules", 1), ("pieces", 1), ("pieces", 2)];
    assert_pages_like_references("illuminated-ghost-maze", &game, &pages);
}

#[test]
fn a_maze_of_printed_walls_looks_like_its_references() {
    let game = sound("hedge-maze", &Options::new().theme("storybook"));
    assert_pages_like_references("storybook-hedge-maze", &game, &[("board", 1), ("rules", 1), ("pieces", 1)]);
}

#[test]
fn a_maze_s_solution_looks_like_its_reference() {
    let game = sound("hedge-maze", &Options::new().theme("plain").solution(true));
    assert_pages_like_references("plain-hedge-maze", &game, &[("solution", 1)]);
}

#[test]
fn a_maze_and_its_mask_in_one_ink_look_like_their_references() {
    let game = sound("knights-maze", &Options::new().theme("woodcut"));
    assert_pages_like_references("woodcut-knights-maze", &game, &[("board", 1), ("pieces", 2)]);
}

#[test]
fn snakes_and_ladders_look_like_their_reference() {
    let game = sound("snakes-and-ladders", &Options::new().theme("storybook"));
    assert_pages_like_references("storybook-snakes-and-ladders", &game, &[("board", 1)]);
}

#[test]
fn a_serpentine_with_texts_in_its_squares_looks_like_its_reference() {
    let spec = "title = \"Test\"\ntheme = \"woodcut\"\n[track]\nlayout = \"serpentine\"\ntable = \"questions.csv\"\n";
    let game = Project::new(spec).with("questions.csv", include_str!("../../games/classroom.csv")).compile();
    assert_pages_like_references("woodcut-serpentine", &game, &[("board", 1)]);
}

#[test]
fn a_spiral_with_texts_in_its_squares_looks_like_its_reference() {
    let game = sound("classroom", &Options::new().theme("plain"));
    assert_pages_like_references("plain-classroom", &game, &[("board", 1)]);
}

#[test]
fn a_winding_track_looks_like_its_reference() {
    let game = sound("over-the-hills", &Options::new());
    assert_pages_like_references("storybook-over-the-hills", &game, &[("board", 1)]);
}

#[test]
fn a_loop_and_its_cards_look_like_their_references() {
    let market = sound("market-day", &Options::new());
    assert_pages_like_references("storybook-market-day", &market, &[("board", 1), ("cards", 1), ("cards", 2)]);
}

#[test]
fn a_spinner_looks_like_its_reference() {
    let game = Project::new(&format!("theme = \"plain\"\n{TRACK}[play]\ndice = \"1d7\"\n")).compile();
    assert_pages_like_references("plain-spinner", &game, &[("pieces", 1)]);
}

#[test]
fn every_built_in_game_is_sound_in_every_theme() {
    for (game, theme) in built_in_games().iter().flat_map(|game| THEMES.map(|theme| (game, theme))) {
        let compiled = sound(game, &Options::new().theme(theme));
        assert!(compiled.diagnostics().is_empty(), "{game} in {theme}: {compiled:#?}");
    }
}

/// A line of text on a sheet, with the top left corner of the space that it stands in.
pub struct Line {
    pub text: String,
    left: f64,
    top: f64,
}

/// Reads the lines of an SVG page. Each is a labelled group within groups that move it to its place.
pub fn lines_of(svg: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut corners = vec![(0.0, 0.0)];
    for tag in svg.split('<') {
        let (mut left, mut top) = *corners.last().unwrap();
        if tag.starts_with("/g>") {
            corners.pop();
        } else if (tag.starts_with("g ") || tag.starts_with("g>")) && !tag.trim_end().ends_with("/>") {
            if let Some((_, label)) = tag.split_once("aria-label=\"") {
                let text = quick_xml::escape::unescape(label.split('"').next().unwrap()).unwrap().into_owned();
                lines.push(Line { text, left, top });
            }
            if let Some((_, offset)) = tag.split_once("matrix(1 0 0 1 ") {
                let (right, down) = offset.split(')').next().unwrap().split_once(' ').unwrap();
                left += right.parse::<f64>().unwrap();
                top += down.parse::<f64>().unwrap();
            }
            corners.push((left, top));
        }
    }
    lines
}

impl Line {
    /// Reports whether it stands lower than `other` in the same column. Either may be indented as a list's item.
    pub fn is_below(&self, other: &Line) -> bool {
        (self.left - other.left).abs() < 8.0 && self.top > other.top
    }
}

/// Finds the run of lines that spells a paragraph.
fn lines_spelling<'a>(paragraph: &str, lines: &'a [Line]) -> &'a [Line] {
    for first in 0..lines.len() {
        let mut rest = paragraph;
        for (last, line) in lines.iter().enumerate().skip(first) {
            match rest.strip_prefix(&line.text) {
                Some("") => return &lines[first..=last],
                Some(after) => rest = after.trim_start(),
                None => break,
            }
        }
    }
    panic!("the first page of the rules lacks `{paragraph}`");
}

#[test]
fn short_rules_stand_in_one_column_whose_lines_hold_50_to_75_characters() {
    for (name, theme) in ["classroom", "hedge-maze"].iter().flat_map(|game| THEMES.map(|theme| (game, theme))) {
        let game = sound(name, &Options::new().theme(theme));
        let (lines, markdown) = (lines_of(&text(&game, "rules.svg")), text(&game, "rules.md").replace('*', ""));
        // Headings, tables and pictures are left out.
        let paragraphs: Vec<_> = markdown
            .lines()
            .filter(|block| !block.is_empty() && !block.starts_with(['#', '|', '!']))
            .map(|block| block.split_once(". ").filter(|(number, _)| number.len() == 1).map_or(block, |(_, step)| step))
            .map(|paragraph| lines_spelling(paragraph, &lines))
            .collect();
        assert!(paragraphs.iter().filter(|lines| lines.len() > 1).count() >= 5, "{name} in {theme} has little text");

        for pair in paragraphs.iter().copied().flatten().collect::<Vec<_>>().windows(2) {
            let is_below = pair[1].is_below(pair[0]);
            assert!(is_below, "{name} in {theme}: `{}` is not below `{}`", pair[1].text, pair[0].text);
        }
        for paragraph in paragraphs {
            for (index, Line { text, .. }) in paragraph.iter().enumerate() {
                let (length, is_last) = (text.chars().count(), index + 1 == paragraph.len());
                assert!(length <= 75 && (length >= 50 || is_last), "{name} in {theme}: `{text}` holds {length}");
            }
        }
    }
}

#[test]
fn a_goose_game_s_rules_fit_one_page_of_letter_or_a4() {
    let geese = ["gato", "goose", "goose-family", "goose-italian", "goose-rhyming"];
    for (game, theme) in geese.iter().flat_map(|game| THEMES.map(|theme| (game, theme))) {
        for paper in ["tabloid", "a3"] {
            let rules = file(&sound(game, &Options::new().theme(theme).paper(paper)), "rules.pdf");
            assert_eq!(
                lopdf::Document::load_mem(&rules).unwrap().get_pages().len(),
                1,
                "{game} in {theme} beside {paper}"
            );
        }
    }
}

#[test]
fn woodcut_has_one_ink_and_leaves_the_paper_s_edge_blank() {
    let board = draw_pdf(file(&sound("gato", &Options::new().theme("woodcut")), "board.pdf"), 50.0);
    assert!(board.pixels().all(|pixel| pixel.0.iter().max().unwrap() - pixel.0.iter().min().unwrap() <= 2));
    let is_edge = |x: u32, y: u32| x.min(y).min(board.width() - 1 - x).min(board.height() - 1 - y) < 11;
    assert!(board.enumerate_pixels().all(|(x, y, pixel)| !is_edge(x, y) || pixel.0 == [255; 3]));
}
