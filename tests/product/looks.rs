//! The sheets as pictures: PDF against SVG, and both against small references.
//!
//! After a change that is meant to show, run the tests with `UPDATE_REFERENCES=1` and look at `tests/references/`.

use std::path::Path;

use boardwright::{Format, Options};

use image::{DynamicImage, ImageFormat, RgbImage};

use crate::project::{built_in_games, draw_pdf, file, sound, text};

const THEMES: [&str; 4] = ["illuminated", "woodcut", "storybook", "plain"];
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

#[test]
fn pdf_and_svg_look_alike_and_like_their_references() {
    let mut changed = Vec::new();
    for theme in THEMES {
        let game = sound("gato", &Options::new().theme(theme).dpi(DPI));
        let from_svg = game.export(&[Format::Png]).unwrap();
        for sheet in ["board", "rules"] {
            let pdf = small(DynamicImage::from(draw_pdf(file(&game, &format!("{sheet}.pdf")), DPI as f32 + 0.01)));
            let svg = from_svg.iter().find(|file| file.name() == format!("{sheet}.png")).unwrap();
            let apart = difference(&pdf, &small(image::load_from_memory(svg.bytes()).unwrap()));
            assert!(apart < 60, "the {sheet} in {theme} differs by {apart} between PDF and SVG");

            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/references/{theme}-{sheet}.webp"));
            // Five bits a channel halve the files.
            let coarse =
                RgbImage::from_raw(pdf.width(), pdf.height(), pdf.iter().map(|channel| channel | 7).collect()).unwrap();
            if image::open(&path).map_or(true, |reference| difference(&reference.into_rgb8(), &coarse) > 16) {
                if std::env::var_os("UPDATE_REFERENCES").is_some() {
                    coarse.save_with_format(&path, ImageFormat::WebP).unwrap();
                }
                changed.push(path);
            }
        }
    }
    // An update fails too, so that it cannot pass unnoticed.
    assert!(changed.is_empty(), "these no longer match: {changed:#?}");
}

#[test]
fn every_built_in_game_is_sound_in_every_theme() {
    for (game, theme) in built_in_games().iter().flat_map(|game| THEMES.map(|theme| (game, theme))) {
        let compiled = sound(game, &Options::new().theme(theme));
        assert!(compiled.diagnostics().is_empty(), "{game} in {theme}: {compiled:#?}");
    }
}

#[test]
fn short_rules_stand_in_one_column_whose_lines_hold_50_to_75_characters() {
    for (game, theme) in ["classroom", "hedge-maze"].iter().flat_map(|game| THEMES.map(|theme| (game, theme))) {
        let page = text(&sound(game, &Options::new().theme(theme)), "rules.svg");
        let lines = page.split("aria-label=\"").skip(1).map(|rest| rest.split('"').next().unwrap().chars().count());
        let longest = lines.max().unwrap();
        assert!((60..=75).contains(&longest), "{longest} in {game} in {theme}");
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
