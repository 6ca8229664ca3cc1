//! SVG art prints as a browser shows it, or a warning says which part will not.
//!
//! The pictures in `svg_art/` are written by hand in the manner of the programs that they are named after.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use base64::Engine;
use boardwright::{Compilation, Options};
use image::{ImageFormat, Rgb, RgbImage};
use lopdf::{Dictionary, Document};

use crate::project::{Project, TRACK, draw_pdf, file, sound, text};

/// The pictures that print differently, each with words from its warning.
const WARNED: [(&str, &str); 12] = [
    ("drawio-long-label", "at line 5 has the text `The old barn behind the mill on the hill` as HTML"),
    ("figma-background-blur", "an effect made with HTML"),
    ("figma-plus-lighter", "`plus-lighter`"),
    ("figma-text", "the font `Inter`, which will print in Noto Sans"),
    ("inkscape-flowed-text", "at line 7 has the text `Barn`"),
    ("inkscape-mesh", "`<meshgradient>`"),
    ("web-animation", "is animated"),
    ("web-css-clip", "`clip-path: circle(40%)`"),
    ("web-fill-box", "`transform-box: fill-box`"),
    ("web-nth-child", "`rect:nth-child(even)`"),
    ("web-progress-ring", "`pathLength: 100`"),
    ("web-undefined-variable", "`var(--brand)`"),
];
/// A channel may be this far from the browser's.
const TOLERANCE: u8 = 14;
const DPI: u32 = 100;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/product/svg_art")
}

fn picture(name: &str) -> String {
    fs::read_to_string(folder().join(format!("{name}.svg"))).unwrap()
}

/// Gives each picture that prints as it should, with the browser's colours in it.
fn browser_colors() -> Vec<(&'static str, &'static str)> {
    let lines = include_str!("svg_art/colors.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_once(' ').unwrap()).collect()
}

/// Makes a game with these pictures on its squares, in order.
fn gallery(names: &[&str]) -> Project {
    let mut spec = "title = 'Art'\ntheme = 'plain'\nallow = ['low-resolution']\n".to_owned();
    spec += "[track]\nsquares = 56\nlayout = 'serpentine'\n";
    let mut project = Project::empty();
    for (index, name) in names.iter().enumerate() {
        spec += &format!("[[square]]\nat = {}\npicture = '{name}.svg'\n", index + 2);
        project = project.with(&format!("{name}.svg"), picture(name));
    }
    project.with("game.toml", spec)
}

fn showing(content: &str) -> Project {
    let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='9'/>{content}</svg>");
    Project::new(&format!("theme = 'plain'\n{TRACK}[[square]]\nat = 2\npicture = 'art.svg'\n")).with("art.svg", svg)
}

/// Reads from the board's SVG the matrix that places each drawing, whose side is 1000, on the page.
fn placements(game: &Compilation) -> Vec<Vec<f64>> {
    let matrix = |line: &str| {
        let numbers = line.split_once("matrix(").unwrap().1.split_once(')').unwrap().0;
        numbers.split(' ').map(|number| number.parse().unwrap()).collect()
    };
    text(game, "board.svg")
        .lines()
        .filter(|line| line.contains("<use") && line.contains("-drawing\""))
        .map(matrix)
        .collect()
}

/// Lists the dictionaries of the images in the board's PDF.
fn images(game: &Compilation) -> Vec<Dictionary> {
    let pdf = Document::load_mem(&file(game, "board.pdf")).unwrap();
    let streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
    streams.map(|stream| stream.dict.clone()).filter(|header| header.has(b"Width")).collect()
}

fn is_jpeg(image: &Dictionary) -> bool {
    image.get(b"Filter").and_then(|filter| filter.as_name()).is_ok_and(|name| name == b"DCTDecode")
}

fn photo(side: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(side, side, |x, y| Rgb([x as u8, y as u8, 90])).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn embedded(bytes: &[u8], attributes: &str) -> String {
    let data = base64::engine::general_purpose::STANDARD.encode(bytes);
    format!("<image width='9' height='9' {attributes} href='data:image/png;base64,{data}'/>")
}

#[test]
fn the_pdf_and_the_png_have_the_colours_that_a_browser_shows() {
    let expected = browser_colors();
    let project = gallery(&expected.iter().map(|(name, _)| *name).collect::<Vec<_>>());
    assert_eq!(project.findings(), [""; 0]);
    let game = sound(project.path("game.toml"), &Options::new().dpi(DPI));
    let pages = [
        ("PDF", draw_pdf(file(&game, "board.pdf"), DPI as f32)),
        ("PNG", image::load_from_memory(&file(&game, "board.png")).unwrap().into_rgb8()),
    ];
    let placements = placements(&game);
    assert_eq!(placements.len(), expected.len());
    let mut wrong = Vec::new();
    for ((name, points), matrix) in expected.iter().zip(placements) {
        for point in points.split(' ') {
            let (place, color) = point.split_once("=#").unwrap();
            let (x, y) = place.split_once(',').unwrap();
            let pixel = |percent: &str, scale: f64, offset: f64| {
                ((10.0 * percent.parse::<f64>().unwrap() * scale + offset) / 25.4 * f64::from(DPI)) as u32
            };
            let [_, wanted @ ..] = u32::from_str_radix(color, 16).unwrap().to_be_bytes();
            for (format, page) in &pages {
                let found = page.get_pixel(pixel(x, matrix[0], matrix[4]), pixel(y, matrix[3], matrix[5])).0;
                if found.iter().zip(wanted).any(|(found, wanted)| found.abs_diff(wanted) > TOLERANCE) {
                    wrong.push(format!("{name} at {place} is {found:?} in the {format}, not {wanted:?}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_part_that_prints_differently_is_named_even_without_the_command_s_logger() {
    let game = gallery(&WARNED.map(|(name, _)| name)).compile();
    assert_eq!(game.diagnostics().len(), WARNED.len(), "{:#?}", game.diagnostics());
    for (finding, (name, words)) in game.diagnostics().iter().zip(WARNED) {
        assert_eq!(finding.code(), "unsupported-art");
        assert!(finding.message().contains(name) && finding.message().contains(words), "{finding}");
    }
}

#[test]
fn every_picture_is_compared_or_warned_of() {
    let files = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut pictures: Vec<_> = files.filter_map(|name| name.strip_suffix(".svg").map(str::to_owned)).collect();
    let mut tested: Vec<_> = browser_colors().into_iter().chain(WARNED).map(|(name, _)| name).collect();
    pictures.sort();
    tested.sort();
    assert_eq!(pictures, tested);
}

#[test]
fn other_losses_are_named_too() {
    for (content, words) in [
        ("<text y='5' font-family='Arial'>a</text>", "`Arial`, which will print in Noto Sans"),
        ("<text y='5' font-family='Georgia'>a</text>", "`Georgia`, which will print in Libertinus Serif"),
        ("<foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>Barn</p></foreignObject>", "`Barn` as HTML"),
        ("<rect width='calc(100% - 2px)' height='4'/>", "`width: calc(100% - 2px)`"),
        ("<circle r='4' fill='bluu'/>", "`fill: bluu`"),
        ("<circle r='4' style='--a: var(--b) var(--b); --b: var(--a) var(--a); fill: var(--a)'/>", "`var(--a)`"),
        ("<style>@media (min-width: 9em) { circle { fill: red } }</style>", "`@media (min-width: 9em)`"),
        ("<script>draw()</script>", "has a script"),
        ("<use href='other.svg'/>", "takes a part from `other.svg`"),
        ("<path d='M1 1L8 8' stroke='red' vector-effect='non-scaling-stroke' filter='blur(1px)'/>", "non-scaling"),
    ] {
        let game = showing(content).with("other.svg", "<svg/>").compile();
        let [finding] = game.diagnostics() else { panic!("{content}: {:#?}", game.diagnostics()) };
        assert!(finding.code() == "unsupported-art" && finding.message().contains(words), "{finding}");
    }
}

#[test]
fn a_variable_may_be_left_to_the_place_where_a_shape_is_used() {
    let content = "<defs><circle id='c' r='4' fill='var(--ink)'/></defs><use href='#c' style='--ink: #123456'/>";
    let game = showing(content).compile();
    assert!(game.diagnostics().is_empty(), "{:#?}", game.diagnostics());
    assert!(text(&game, "board.svg").contains("#123456"));
}

#[test]
fn the_command_reports_what_the_parser_skips_for_the_game_that_has_it() {
    let spec = format!("theme = 'plain'\n{TRACK}[[square]]\nat = 2\npicture = 'sound.svg'\n");
    let project = showing("<path d='M1 1L8 8L?'/>").with("sound.toml", spec).with("sound.svg", picture("web-symbols"));
    assert_eq!(project.codes(), ["unsupported-art"]);
    let (status, report, _) = project.run("check sound.toml game.toml");
    assert_eq!((status, report.matches("cannot be drawn as it is written").count()), (0, 1), "{report}");
    assert!(!report.contains("sound.svg"), "{report}");
}

#[test]
fn only_filters_and_photos_become_pixels() {
    let is_vector = |name: &&str| !["<image", "<filter", "filter:"].iter().any(|mark| picture(name).contains(mark));
    let names: Vec<_> = browser_colors().into_iter().map(|(name, _)| name).filter(is_vector).collect();
    assert!(names.contains(&"figma-alpha-mask") && names.contains(&"inkscape-stripes"));
    assert_eq!(images(&gallery(&names).compile()).len(), 0);
}

#[test]
fn a_photo_in_an_svg_is_embedded_once_by_itself_at_the_size_that_print_needs() {
    let jpeg = photo(1200, ImageFormat::Jpeg);
    let mask = "<mask id='m'><circle r='8' fill='#fff'/></mask>";
    let game = showing(&format!("{mask}{}{}", embedded(&jpeg, ""), embedded(&jpeg, "mask='url(#m)'"))).compile();
    let [image] = &images(&game)[..] else { panic!("{:?}", images(&game)) };
    assert!(is_jpeg(image) && (150..600).contains(&image.get(b"Width").unwrap().as_i64().unwrap()), "{image:?}");
}

#[test]
fn a_photo_under_a_filter_is_still_stored_as_jpeg() {
    let game = showing(&embedded(&photo(400, ImageFormat::Jpeg), "filter='sepia(1)'")).compile();
    assert_eq!(images(&game).iter().filter(|image| is_jpeg(image)).count(), 1);
}

#[test]
fn a_damaged_photo_in_an_svg_is_an_error_if_it_is_drawn() {
    let png = photo(400, ImageFormat::Png);
    assert_eq!(showing(&embedded(&png[..png.len() / 2], "")).codes(), ["bad-file"]);
    assert_eq!(showing("<image width='9' height='9' href='data:image/png;base64,?'/>").codes(), ["bad-file"]);
    assert_eq!(showing(&embedded(b"GIF89a", "display='none'")).codes(), [""; 0]);
}

#[test]
fn only_a_page_with_transparency_is_a_group_in_rgb() {
    let color_space = |content: &str| {
        let pdf = Document::load_mem(&file(&showing(content).compile(), "board.pdf")).unwrap();
        let page = pdf.get_dictionary(pdf.page_iter().next().unwrap()).unwrap();
        let group = page.get(b"Group").ok()?.as_dict().unwrap();
        Some(group.get(b"CS").unwrap().as_name().unwrap().to_vec())
    };
    assert_eq!(color_space(""), None);
    for attribute in ["opacity='.5'", "fill-opacity='.5'", "style='mix-blend-mode: screen'", "filter='blur(1px)'"] {
        assert_eq!(color_space(&format!("<circle r='4' {attribute}/>")), Some(b"DeviceRGB".to_vec()), "{attribute}");
    }
}
