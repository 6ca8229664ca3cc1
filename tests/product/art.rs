//! The user's own pictures.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use crate::project::{Project, TRACK, color_in_square, draw_pdf, file, text};

const RED: [u8; 3] = [220, 30, 30];
const BLUE: [u8; 3] = [20, 60, 220];

fn showing(picture: &str) -> Project {
    Project::new(&format!("theme = \"plain\"\n{TRACK}[[square]]\nat = 2\npicture = {picture}\n"))
}

/// Red above blue.
fn flag(side: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(side, side, |_, y| Rgb(if y < side / 2 { RED } else { BLUE }))
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

/// Asserts the colours that the board's PDF has at two places in square 2.
fn assert_shows(project: &Project, places: [((f64, f64), [u8; 3]); 2]) {
    let game = project.compile();
    let page = draw_pdf(file(&game, "board.pdf"), 40.0);
    for (offset, wanted) in places {
        let found = color_in_square(&game, &page, 2, offset);
        assert!(
            found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) < 24),
            "{found:?} at {offset:?}, not {wanted:?}"
        );
    }
}

const UPRIGHT: [((f64, f64), [u8; 3]); 2] = [((6.0, -3.0), RED), ((6.0, 12.0), BLUE)];

#[test]
fn a_file_is_known_by_its_content() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        assert_shows(&showing("\"art.svg\"").with("art.svg", flag(400, format)), UPRIGHT);
    }
}

#[test]
fn a_phone_s_rotation_is_honoured() {
    // An Exif segment with one entry: orientation 6, a quarter turn clockwise.
    let exif = b"\xff\xe1\x00\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = flag(400, ImageFormat::Jpeg);
    let project = showing("\"art.jpg\"").with("art.jpg", [&jpeg[..2], exif, &jpeg[2..]].concat());
    assert_shows(&project, [((6.0, 3.0), RED), ((-6.0, 3.0), BLUE)]);
}

#[test]
fn a_cmyk_jpeg_is_not_inverted() {
    assert_shows(&showing("\"art.jpg\"").with("art.jpg", include_bytes!("red-over-blue-cmyk.jpg")), UPRIGHT);
}

#[test]
fn the_square_shows_through_a_clear_picture() {
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_fn(400, 400, |_, y| if y < 200 { Rgba([220, 30, 30, 255]) } else { Rgba([0; 4]) })
        .write_to(&mut png, ImageFormat::Png)
        .unwrap();
    assert_shows(
        &showing("\"art.png\"").with("art.png", png.into_inner()),
        [UPRIGHT[0], (UPRIGHT[1].0, [244, 246, 248])],
    );
}

#[test]
fn a_photo_can_fill_its_whole_square() {
    let project = showing("{ from = \"art.jpg\", fit = \"cover\" }").with("art.jpg", flag(600, ImageFormat::Jpeg));
    assert_shows(&project, [((-18.0, -18.0), RED), ((18.0, 18.0), BLUE)]);
}

#[test]
fn an_svg_stays_vector_in_any_unit_with_or_without_a_view_box() {
    let halves = |side: &str| {
        format!(
            "<rect width='{side}' height='{side}' fill='#143cdc'/><rect width='{side}' height='{side}' fill='#dc1e1e' transform='scale(1 .5)'/>"
        )
    };
    for (attributes, side) in [
        ("viewBox='0 0 .01 .01'", ".01"),
        ("width='3in' height='3in'", "3in"),
        ("", "5000"),
        ("width='100%' height='100%' viewBox='0 0 8 8'", "8"),
    ] {
        let project = showing("\"art.svg\"")
            .with("art.svg", format!("<svg xmlns='http://www.w3.org/2000/svg' {attributes}>{}</svg>", halves(side)));
        assert_shows(&project, UPRIGHT);
        assert!(!text(&project.compile(), "board.svg").contains("<image"));
    }
}

#[test]
fn a_masked_part_of_an_svg_keeps_its_place() {
    let svg = "<svg viewBox='0 0 10 10'><mask id='m'><rect width='5' height='5' fill='#fff'/></mask><rect width='10' height='10' fill='#dc1e1e'/>\
        <g transform='translate(0 5) scale(2 1)' opacity='.99'><rect width='9' height='9' fill='#143cdc' mask='url(#m)'/></g></svg>";
    assert_shows(&showing("\"art.svg\"").with("art.svg", svg), UPRIGHT);
}

#[test]
fn an_svg_reaches_nothing_outside_its_folder_and_its_script_is_dropped() {
    let project = |inside: &str| {
        let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='9'/>{inside}</svg>");
        showing("\"art/a.svg\"")
            .with("art/a.svg", svg)
            .with("private.png", flag(8, ImageFormat::Png))
            .with("art/own.png", flag(400, ImageFormat::Png))
    };
    let image = |href: &str| project(&format!("<image href='{href}' width='9' height='9'/>")).codes();
    assert_eq!([image("../private.png"), image("https://example.invalid/a.png")], [["bad-file"]; 2]);
    assert_eq!(image("own.png"), [""; 0]);
    assert!(!text(&project("<script>steal()</script>").compile(), "board.svg").contains("steal"));
}

#[test]
fn a_photo_is_embedded_once_and_no_larger_than_print_needs() {
    let spec = format!("{TRACK}[[square]]\nat = \"1-29\"\npicture = \"art.jpg\"\n");
    let pdf = lopdf::Document::load_mem(&file(
        &Project::new(&spec).with("art.jpg", flag(1500, ImageFormat::Jpeg)).compile(),
        "board.pdf",
    ))
    .unwrap();
    let widths: Vec<_> = pdf
        .objects
        .values()
        .filter_map(|object| object.as_stream().ok()?.dict.get(b"Width").ok()?.as_i64().ok())
        .collect();
    assert!(matches!(widths[..], [150..300]), "{widths:?}");
}

#[test]
fn only_a_picture_that_faces_a_way_is_mirrored() {
    let is_mirrored = |picture: &str| {
        let svg = text(&showing(picture).with("art.png", flag(400, ImageFormat::Png)).compile(), "board.svg");
        svg.lines().find(|line| line.contains("-photo\"") && line.contains("<use")).unwrap().contains("matrix(-")
    };
    assert_eq!(
        ["\"art.png\"", "{ from = \"art.png\", faces = \"right\" }", "{ from = \"art.png\", faces = \"left\" }"]
            .map(is_mirrored),
        [false, false, true]
    );
}

#[test]
fn an_icon_of_a_pack_is_drawn_and_credited() {
    let pack = r##"{"prefix": "p", "info": {"name": "Flags", "license": {"title": "CC0"}}, "aliases": {"turned": {"parent": "flag", "rotate": 2}},
        "icons": {"flag": {"body": "<path fill='#dc1e1e' d='M0 8h16v8H0z'/><path fill='#143cdc' d='M0 0h16v8H0z'/>"}}}"##;
    let project = showing("\"icons.json#turned\"").with("icons.json", pack);
    assert_shows(&project, UPRIGHT);
    assert!(text(&project.compile(), "board.svg").contains("Flags, CC0"));
    assert!(showing("\"icons.json#flog\"").with("icons.json", pack).said().contains("did you mean `flag`"));
}

#[test]
fn a_pack_from_npm_is_credited_from_the_file_beside_it() {
    let pack = r#"{"prefix": "p", "icons": {"dot": {"body": "<circle cx='8' cy='8' r='8'/>"}}}"#;
    let board = |prefix: &str| {
        let info = format!(
            r#"{{"prefix": "{prefix}", "name": "Dots", "author": {{"name": "The Dot Makers"}}, "license": {{"title": "CC BY 4.0"}}}}"#
        );
        let project = showing("\"p/icons.json#dot\"").with("p/icons.json", pack).with("p/info.json", info);
        text(&project.compile(), "board.svg")
    };
    assert!(board("p").contains("Dots, The Dot Makers, CC BY 4.0"));
    assert!(!board("another").contains("CC BY"));
}

#[test]
fn a_flag_is_drawn_by_its_emoji_or_its_name() {
    for flag in ["\"🇮🇹\"", "\"emoji:flag-italy\""] {
        assert_shows(&showing(flag), [((-9.0, 5.0), [0, 146, 70]), ((9.0, 5.0), [206, 43, 55])]);
    }
}

#[test]
fn a_skin_tone_takes_the_place_of_yellow() {
    let has_yellow = |boy: &str| text(&showing(&format!("\"{boy}\"")).compile(), "board.svg").contains("#ffc83d");
    assert_eq!(["👦", "👦🏻", "👦🏿"].map(has_yellow), [true, false, false]);
}

#[test]
fn flags_and_families_are_drawn_in_text_and_an_emoji_without_a_picture_says_what_to_do() {
    let saying = |words: &str| Project::new(&format!("{TRACK}[[square]]\nat = 2\ntext = \"{words}\"\n"));
    let board = text(&saying("🇨🇮 👨‍👩‍👦 👫🏾").compile(), "board.svg");
    assert!(board.contains("divoire") && board.contains("-man\"") && board.contains("-woman\""));
    for unknown in ["🇽🇽", "🪉"] {
        assert!(saying(unknown).said().contains("choose another"), "{unknown}");
    }
}

#[test]
fn a_picture_that_cannot_be_had_says_why() {
    let jpeg = flag(400, ImageFormat::Png);
    for (picture, code, said) in [
        ("gose", "unknown-name", "`goose`"),
        ("octopus", "unknown-name", "`emoji:octopus`"),
        ("emoji:octopuss", "unknown-name", "`emoji:octopus`"),
        ("smal.png", "missing-file", "`small.png`"),
        ("small.png", "low-resolution", "pixels wide"),
        ("cut.png", "bad-file", "cannot be decoded"),
        ("game.toml", "bad-file", "is not an SVG"),
    ] {
        let project = showing(&format!("\"{picture}\""))
            .with("small.png", flag(20, ImageFormat::Png))
            .with("cut.png", &jpeg[..jpeg.len() / 2]);
        assert_eq!(project.findings(), [format!("game.toml:7:11 {code}")], "{picture}");
        assert!(project.said().contains(said), "{}", project.said());
    }
}

#[test]
fn every_division_and_ordinary_gives_other_arms() {
    let divisions =
        ["per-pale", "per-fess", "per-bend", "per-bend-sinister", "per-chevron", "per-saltire", "quarterly"]
            .map(|name| format!("division = \"{name}\""));
    let ordinaries =
        ["chief", "base", "fess", "pale", "bend", "bend-sinister", "chevron", "cross", "saltire", "bordure"]
            .map(|name| format!("ordinary = \"{name}\""));
    let board = |part: &String| {
        text(
            &Project::new(&format!("theme = \"plain\"\n{TRACK}[center]\narms = {{ field = \"vert\", {part} }}"))
                .compile(),
            "board.svg",
        )
    };
    assert_eq!(divisions.iter().chain(&ordinaries).map(board).collect::<std::collections::BTreeSet<_>>().len(), 17);
}
