//! Papers, tiles, bleed and pieces, measured in the files.

use boardwright::{Compilation, Options};
use image::RgbImage;
use lopdf::{Document, Object};

use crate::project::{Project, TRACK, built_in_games, draw_page, draw_pdf, file, inspect, sound, text};

/// Four pixels to the millimetre.
const DPI: f32 = 101.6;

fn document(game: &Compilation, name: &str) -> Document {
    Document::load_mem(&file(game, name)).unwrap()
}

/// Each page's box, in points.
fn boxes(document: &Document, name: &str) -> Vec<[f32; 4]> {
    let of = |page| document.get_dictionary(page).unwrap().get(name.as_bytes()).and_then(Object::as_array).unwrap();
    document.page_iter().map(|page| std::array::from_fn(|index| of(page)[index].as_float().unwrap())).collect()
}

fn size([left, bottom, right, top]: [f32; 4]) -> [i32; 2] {
    [right - left, top - bottom].map(|length| length.round() as i32)
}

#[test]
fn every_game_is_laid_out_afresh_on_any_paper() {
    for (index, game) in built_in_games().iter().enumerate() {
        for (paper, long, short) in [("a2", 594.0, 420.0), ("legal", 355.6, 215.9), ("50x50cm", 500.0, 500.0)] {
            let (orientation, width, height) =
                if index % 2 == 0 { ("portrait", short, long) } else { ("landscape", long, short) };
            let board = inspect(&sound(game, &Options::new().paper(paper).orientation(orientation).margin("12mm")));
            assert_eq!([&board["page"]["width"], &board["page"]["height"]], [width, height]);
            let corners =
                board["squares"].as_array().unwrap().iter().flat_map(|square| square["outline"].as_array().unwrap());
            let is_inside = |corner: &serde_json::Value| {
                [(0, width), (1, height)]
                    .iter()
                    .all(|&(axis, side)| (12.0..side - 12.0).contains(&corner[axis].as_f64().unwrap()))
            };
            assert!(corners.into_iter().all(is_inside), "{game} on {paper}");
        }
    }
}

#[test]
fn with_bleed_the_art_fills_the_bleed_box_and_the_marks_lie_outside_it() {
    let game = sound("gato", &Options::new().bleed("0.125in"));
    let [media, bleed, trim] =
        ["MediaBox", "BleedBox", "TrimBox"].map(|name| boxes(&document(&game, "board.pdf"), name)[0]);
    assert_eq!([size(trim), size(bleed)], [[1224, 792], [1242, 810]]);
    assert!((trim[0] - bleed[0] - 9.0).abs() < 0.01 && (media[2] - trim[2] - trim[0]).abs() < 0.01);
    let page = draw_pdf(file(&game, "board.pdf"), 144.0);
    let (rim, cut) = (2.0 * bleed[0], 2.0 * trim[0]);
    for (x, y, pixel) in page.enumerate_pixels() {
        let (x, y) = (
            (x as f32 + 0.5).min(2.0 * media[2] - x as f32 - 0.5),
            (y as f32 + 0.5).min(2.0 * media[3] - y as f32 - 0.5),
        );
        let is_mark = (x - cut).abs() < 1.5 || (y - cut).abs() < 1.5;
        assert!(x.min(y) > rim - 1.5 || is_mark || pixel.0 == [255; 3], "ink at {x}, {y}");
        assert!(!(rim + 1.0..cut).contains(&x.min(y)) || pixel.0 != [255; 3], "no ink at {x}, {y}");
    }
    assert!(page.get_pixel(8, cut as u32)[0] < 220 && page.get_pixel(cut as u32, 8)[0] < 220);
}

/// The middle of the target in a part of a sheet that holds nothing else, to a fraction of a pixel.
fn target(sheet: &RgbImage, xs: std::ops::Range<u32>, ys: std::ops::Range<u32>) -> [f64; 2] {
    let ink = || xs.clone().flat_map(|x| ys.clone().map(move |y| ([x, y], f64::from(255 - sheet.get_pixel(x, y)[0]))));
    [0, 1].map(|axis| {
        ink().map(|(at, weight)| f64::from(at[axis]) * weight).sum::<f64>()
            / ink().map(|(_, weight)| weight).sum::<f64>()
    })
}

#[test]
fn the_tiles_joined_by_their_marks_are_the_board() {
    let game = sound("gato", &Options::new().tile("letter"));
    let board = draw_pdf(file(&game, "board.pdf"), DPI);
    let tiles: Vec<_> = (0..4).map(|page| draw_page(file(&game, "kit.pdf"), page, DPI)).collect();
    // The art begins 12.35 mm from the top left, and the targets lie in the margin before it.
    let (margin, near, along) = (24..43, 36..63, 100..1000);
    let across =
        target(&tiles[0], along.clone(), margin.clone())[0] - target(&tiles[1], near.clone(), margin.clone())[0];
    let down = target(&tiles[0], margin.clone(), 100..660)[1] - target(&tiles[2], margin, near)[1];
    assert!((across - 863.6).abs() < 0.5 && (down - 558.8).abs() < 0.5, "{across}, {down}");
    let joined = RgbImage::from_fn(board.width(), board.height(), |x, y| {
        let (column, row) = (f64::from(u8::from(f64::from(x) > across)), f64::from(u8::from(f64::from(y) > down)));
        let on_tile = |at: u32, shift: f64| (f64::from(at) - shift + 49.4).round() as u32;
        *tiles[(2.0 * row + column) as usize].get_pixel(on_tile(x, column * across), on_tile(y, row * down))
    });
    let [joined, board] = [joined, board]
        .map(|image| image::imageops::thumbnail(&*image::imageops::crop_imm(&image, 8, 8, 1700, 1100), 85, 55));
    assert!(joined.iter().zip(board.iter()).all(|(one, other)| one.abs_diff(*other) < 20));

    let ruler = |y: u32| (800..tiles[0].width()).filter(|&x| tiles[0].get_pixel(x, y)[0] < 215).collect::<Vec<_>>();
    let line = (750..840).map(ruler).max_by_key(Vec::len).unwrap();
    assert!((f64::from(line[line.len() - 1] - line[0]) / 4.0 - 50.8).abs() < 0.4);
}

#[test]
fn a_kit_is_tiles_rules_and_pieces_on_one_paper_with_the_board_stored_once() {
    for (paper, tile, tiles, sides) in [
        ("tabloid", "letter", 4, [612, 792]),
        ("a2", "a4", 8, [595, 842]),
        ("a3", "a5", 8, [420, 595]),
        ("a4", "a3", 1, [842, 1191]),
    ] {
        let game = sound("knights-maze", &Options::new().paper(paper).tile(tile));
        let (kit, count) = (document(&game, "kit.pdf"), |name| document(&game, name).get_pages().len());
        assert!(
            boxes(&kit, "MediaBox").into_iter().map(size).all(|[one, other]| [one.min(other), one.max(other)] == sides),
            "{tile}"
        );
        let marks: Vec<_> = kit.get_toc().unwrap().toc.into_iter().map(|mark| (mark.title, mark.page)).collect();
        let expected = [
            (format!("Board {tiles} of {tiles}"), tiles),
            ("Rules".to_owned(), tiles + 1),
            ("Pieces".to_owned(), tiles + 1 + count("rules.pdf")),
        ];
        assert_eq!(marks[marks.len() - 3..], expected);
        assert_eq!(kit.get_pages().len(), tiles + count("rules.pdf") + count("pieces.pdf"));
        assert!(
            file(&game, "kit.pdf").len()
                < ["board.pdf", "rules.pdf", "pieces.pdf"].map(|name| file(&game, name).len()).iter().sum()
        );
    }
}

#[test]
fn what_cannot_be_printed_is_refused_with_the_range_that_can() {
    for (key, range) in [
        ("bleed = \"-1mm\"", "0 to 50 mm"),
        ("bleed = \"3in\"", "0 to 50 mm"),
        ("margin = \"2in\"", "0 to 21 mm"),
        ("tile = \"100x150mm\"", "139 x 210 mm"),
    ] {
        let said = Project::new(&format!("{TRACK}[print]\n{key}")).said();
        assert!(said.contains(range), "{said}");
    }
    let (status, _, error) = Project::empty().run("build gato --margin 9cm");
    assert!(status == 2 && error.contains("0 to 21 mm"), "{error}");
}

#[test]
fn a_race_has_a_pawn_for_each_player_and_a_net_or_a_spinner_for_each_die() {
    let pieces = |play: &str| text(&Project::new(&format!("{TRACK}[play]\n{play}")).compile(), "pieces.svg");
    let usual = pieces("players = [2, 7]");
    assert_eq!([usual.matches("id=\"pawn-").count(), usual.matches("id=\"die-").count()], [7, 2]);
    assert!(
        ["sun", "moon", "tree", "star", "snail", "cat", "ship"]
            .iter()
            .all(|emblem| usual.contains(&format!("-{emblem}\"")))
    );
    let other = pieces("dice = \"1d12\"\n[[piece]]\nname = \"Zed\"");
    assert!(
        usual.contains("cube")
            && !usual.contains("spin it")
            && other.contains("spin it")
            && other.contains("aria-label=\"12\"")
            && other.contains("Zed")
    );
}

#[test]
fn a_pdf_has_its_title_and_language_and_no_date_but_the_one_that_is_given() {
    let project = Project::empty();
    let built = |date: &str| {
        assert!(
            project
                .command("build oca --tile a4 --format pdf")
                .env("SOURCE_DATE_EPOCH", date)
                .output()
                .unwrap()
                .status
                .success()
        );
        ["board", "rules", "pieces", "kit"].map(|name| {
            String::from_utf8_lossy(&std::fs::read(project.path(&format!("out/oca/{name}.pdf"))).unwrap()).into_owned()
        })
    };
    assert!(built("").iter().all(|pdf| pdf.contains("/Lang(es)")
        && pdf.contains("/PrintScaling/None")
        && pdf.contains("/Title(El Juego")
        && !pdf.contains("Date(")));
    assert!(built("86400").iter().all(|pdf| pdf.contains("/CreationDate(D:19700102000000Z)")));
}

#[test]
fn a_png_has_the_resolution_that_is_asked_for_and_records_it() {
    let bytes = file(&sound("goose", &Options::new().dpi(20)), "board.png");
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    assert_eq!((reader.info().size(), reader.info().pixel_dims.unwrap().xppu), ((340, 220), 787));
}

#[test]
fn without_marks_the_page_is_exactly_the_board_and_its_bleed() {
    let spec = format!("{TRACK}[print]\nbleed = \"0.125in\"\n");
    let (marked, unmarked) = (Project::new(&spec), Project::new(&format!("{spec}marks = false")));
    for game in [unmarked.compile(), sound(marked.path("game.toml"), &Options::new().marks(false))] {
        let [media, bleed, trim] =
            ["MediaBox", "BleedBox", "TrimBox"].map(|name| size(boxes(&document(&game, "board.pdf"), name)[0]));
        assert_eq!([media, bleed, trim], [[1242, 810], [1242, 810], [1224, 792]]);
        assert!(!text(&game, "board.svg").contains("crop-marks"));
    }
    assert!(text(&sound(unmarked.path("game.toml"), &Options::new().marks(true)), "board.svg").contains("crop-marks"));
    let marked = marked.with("shop.toml", &spec);
    assert_eq!(marked.run("build shop.toml --no-marks --format png --dpi 40 --only board").0, 0);
    assert_eq!(image::image_dimensions(marked.path("out/shop/board.png")).unwrap(), (690, 450));
}
