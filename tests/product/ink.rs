//! Black ink: any theme as line art on white, for a copier.

use std::io::Cursor;

use boardwright::{Compilation, Format, Options};
use image::{ImageFormat, Rgb, RgbImage};

use crate::project::{Project, TRACK, color_in_square, draw_page, draw_pdf, file, inspect, sound, text};

const THEMES: [&str; 7] = ["illuminated", "woodcut", "storybook", "plain", "treasure", "space", "celebration"];
/// The darkest page is a maze's solution under the engraved sky of `woodcut`, at about a fifth.
const MOST_COVERAGE: f64 = 0.25;

fn black() -> Options {
    Options::new().ink("black")
}

fn has_color(page: &RgbImage) -> bool {
    page.pixels().any(|Rgb([red, green, blue])| red.abs_diff(*green).max(green.abs_diff(*blue)) > 1)
}

/// Gives the share of a full page of black that a grey page takes.
fn coverage(page: &RgbImage) -> f64 {
    page.pixels().map(|pixel| f64::from(255 - pixel[0]) / 255.0).sum::<f64>() / f64::from(page.width() * page.height())
}

/// Draws every page of every sheet, each with its name.
fn pages(game: &Compilation) -> Vec<(String, RgbImage)> {
    let mut pages = Vec::new();
    for file in game.export(&[Format::Pdf]).unwrap() {
        for index in 0..lopdf::Document::load_mem(file.bytes()).unwrap().get_pages().len() {
            pages.push((format!("{} {}", file.name(), index + 1), draw_page(file.bytes().to_vec(), index, 50.0)));
        }
    }
    pages
}

#[test]
fn every_sheet_of_every_theme_has_no_color_and_little_ink() {
    for game in ["times-tables", "ghost-maze", "hedge-maze"] {
        for theme in THEMES {
            let compiled = sound(game, &black().theme(theme).solution(true));
            assert!(compiled.diagnostics().is_empty(), "{game} in {theme}: {compiled:#?}");
            for (name, page) in pages(&compiled) {
                assert!(!has_color(&page), "{name} of {game} in {theme}");
                assert!(coverage(&page) < MOST_COVERAGE, "{name} of {game} in {theme}: {}", coverage(&page));
            }
        }
    }
}

#[test]
fn the_user_s_colors_give_way_and_their_pictures_turn_grey() {
    let photo = |format| {
        let mut bytes = Cursor::new(Vec::new());
        RgbImage::from_pixel(600, 600, Rgb([200, 40, 40])).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    let art = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">
        <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
        <pattern id="p" width="2" height="2" patternUnits="userSpaceOnUse"><rect width="1" height="2" fill="lime"/></pattern>
        <rect width="10" height="10" fill="url(#g)" stroke="teal"/><rect x="10" width="10" height="10" fill="url(#p)"/></svg>"#;
    let spec = r#"
        title = "Test"
        background = "art.svg"
        theme = { colors = { paper = "navy", square = "navy", square_alt = "navy", ink = "white", accent = "yellow" } }
        track = { squares = 30 }
        center = { arms = { field = "gules", charge = "goose" } }
        piece = [{ color = "teal", picture = "photo.png" }]
        square = [
            { at = [2, 3, 4, 5], picture = ["photo.jpg", "photo.png", "art.svg", "🇮🇹"] },
            { at = 8, color = "black", caption = "" },
        ]
        allow = ["low-contrast"]"#;
    let project = Project::new(spec)
        .with("photo.jpg", photo(ImageFormat::Jpeg))
        .with("photo.png", photo(ImageFormat::Png))
        .with("art.svg", art);
    assert!(has_color(&draw_pdf(file(&project.compile(), "board.pdf"), 50.0)));

    let game = sound(project.path("game.toml"), &black());
    for (name, page) in pages(&game) {
        assert!(!has_color(&page) && coverage(&page) < MOST_COVERAGE, "{name}");
    }
    let board = draw_pdf(file(&game, "board.pdf"), 50.0);
    assert_eq!(color_in_square(&game, &board, 8, (-12.0, 0.0)), [255; 3]);
    for square in [2, 3] {
        assert!((80..96).contains(&color_in_square(&game, &board, square, (0.0, 3.0))[0]), "square {square}");
    }
}

#[test]
fn the_key_and_the_flag_agree_and_the_flag_wins() {
    let (keyed, plain) = (Project::new(&format!("{TRACK}[print]\nink = \"Black\"\n")), Project::new(TRACK));
    let board = |game: Compilation| text(&game, "board.svg");
    assert!(board(keyed.compile()) != board(plain.compile()));
    assert!(board(sound(keyed.path("game.toml"), &Options::new().ink("colour"))) == board(plain.compile()));
    let plain = plain.with("class.toml", TRACK);
    assert_eq!(plain.run("build class.toml --ink black --format svg").0, 0);
    assert!(std::fs::read(plain.path("out/class/board.svg")).unwrap() == file(&keyed.compile(), "board.svg"));

    let (status, _, said) = plain.run("check game.toml --ink blak");
    assert!(status != 0 && said.contains("black"), "{said}");
    let misspelt = format!("{TRACK}[print]\nink = \"black\"\n[[square]]\nat = 2\ncolor = \"tael\"\n");
    assert_eq!(Project::new(&misspelt).codes(), ["invalid-value"]);
}

#[test]
fn every_answer_of_times_tables_is_right() {
    let game = inspect(&sound("times-tables", &Options::new()));
    let mut sums = 0;
    for square in game["squares"].as_array().unwrap() {
        let Some(sum) = square["text"].as_str() else { continue };
        let product: u32 = sum.split('×').map(|factor| factor.trim().parse::<u32>().unwrap()).product();
        assert_eq!(square["answer"], product.to_string(), "{sum}");
        sums += 1;
    }
    assert_eq!(sums, 18);
}

#[test]
fn a_background_that_black_ink_leaves_out_is_reported() {
    let project = Project::new(&format!("background = 'castle'\n{}[print]\nink = 'black'", crate::project::TRACK));
    assert_eq!(project.findings(), ["game.toml:1:14 left-out"]);
}
