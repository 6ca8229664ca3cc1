//! What a square shows, measured on the board's SVG.

use std::io::Cursor;

use boardwright::{Compilation, Options};
use image::{ImageFormat, Rgb, RgbImage};
use kurbo::Rect;
use resvg::usvg;

use crate::project::{Project, TRACK, color_in_square, draw_pdf, file, sound, text};

pub const THEMES: [&str; 4] = ["illuminated", "woodcut", "storybook", "plain"];
const POINT: f64 = 25.4 / 72.0;
/// Digits are at least this many ems high in the built-in fonts, and at most that many.
const DIGIT_HEIGHTS: [f64; 2] = [0.6, 0.75];
const RED: [u8; 3] = [220, 30, 30];
const BLUE: [u8; 3] = [20, 60, 220];

pub struct Board {
    svg: String,
    tree: usvg::Tree,
}

impl Board {
    pub fn of(game: &Compilation) -> Self {
        let svg = text(game, "board.svg");
        // At this resolution a pixel is a millimetre.
        let tree = usvg::Tree::from_str(&svg, &usvg::Options { dpi: 25.4, ..Default::default() }).unwrap();
        Self { svg, tree }
    }

    fn new(spec: &str) -> Self {
        Self::of(&Project::new(spec).compile())
    }

    /// Gives the bounds of a part's ink, if the square has that part.
    pub fn find(&self, square: usize, part: &str) -> Option<Rect> {
        self.group(&format!("square-{square}-{part}"))
    }

    /// Gives the bounds of the ink in the group that has this `id`.
    pub fn group(&self, id: &str) -> Option<Rect> {
        ink_bounds(self.tree.node_by_id(id)?)
    }

    /// Gives the bounds of each item in a part: for a text, those of each line.
    pub fn items(&self, square: usize, part: &str) -> Vec<Rect> {
        match self.tree.node_by_id(&format!("square-{square}-{part}")) {
            Some(usvg::Node::Group(group)) => group.children().iter().filter_map(ink_bounds).collect(),
            other => other.and_then(ink_bounds).into_iter().collect(),
        }
    }

    fn part(&self, square: usize, part: &str) -> Rect {
        self.find(square, part).unwrap_or_else(|| panic!("square {square} has no {part}"))
    }

    /// Gives the words of a part, with a space between its lines.
    fn words(&self, square: usize, part: &str) -> String {
        let document = usvg::roxmltree::Document::parse(&self.svg).unwrap();
        let id = format!("square-{square}-{part}");
        let group = document.descendants().filter(|node| node.attribute("id") == Some(&id));
        let lines = group.flat_map(|group| group.descendants()).filter_map(|node| node.attribute("aria-label"));
        lines.collect::<Vec<_>>().join(" ")
    }
}

fn ink_bounds(node: &usvg::Node) -> Option<Rect> {
    let bounds = node.abs_bounding_box()?;
    Some(Rect::new(bounds.left().into(), bounds.top().into(), bounds.right().into(), bounds.bottom().into()))
}

/// Makes a game of 24 sums on A4, with more keys for its `[track]`.
fn sums(track: &str) -> String {
    let sums: Vec<_> = (1..24).map(|square| format!("{} × {}", 2 + square % 9, 2 + square % 7)).collect();
    format!(
        "title = \"Sums\"\n[print]\npaper = \"a4\"\n[track]\nsquares = 24\n{track}\n\
         [[square]]\nat = \"1-23\"\ntext = {sums:?}\n[[square]]\nat = 11\nmiss = 1\n"
    )
}

/// Makes a wide photo whose left half is red and whose right half is blue.
fn with_photo(spec: &str) -> Project {
    let mut png = Cursor::new(Vec::new());
    let photo = RgbImage::from_fn(2400, 600, |x, _| Rgb(if x < 1200 { RED } else { BLUE }));
    photo.write_to(&mut png, ImageFormat::Png).unwrap();
    Project::new(spec).with("photo.png", png.into_inner())
}

#[test]
fn sums_are_large_and_on_one_line_below_a_small_number() {
    for layout in ["spiral", "serpentine"] {
        let project = Project::new(&sums(&format!("layout = \"{layout}\"")));
        for theme in THEMES {
            let board = Board::of(&sound(project.path("game.toml"), &Options::new().theme(theme)));
            let mut heights = Vec::new();
            for square in 1..24 {
                let (number, sum) = (board.part(square, "number"), board.part(square, "text"));
                assert!(number.y1 <= sum.y0, "{theme} {layout}: the number of square {square} is beside its sum");
                assert!(sum.width() > 2.0 * sum.height(), "{theme} {layout}: the sum of square {square} is broken");
                heights.push(sum.height());
            }
            heights.sort_by(f64::total_cmp);
            assert!(heights[4] >= DIGIT_HEIGHTS[0] * 24.0 * POINT, "{theme} {layout}: {heights:?}");
            assert!(heights[22] < 1.15 * heights[4], "{theme} {layout}: {heights:?}");
            assert_eq!(board.words(11, "caption"), "miss a turn");
        }
    }
}

#[test]
fn a_picture_is_about_as_large_above_a_text_as_above_a_caption() {
    let pear = |at: u32, key: &str| format!("[[square]]\nat = {at}\npicture = \"🍐\"\n{key} = \"pear\"\n");
    let board = Board::new(&format!("{TRACK}layout = \"serpentine\"\n{}{}", pear(1, "text"), pear(2, "caption")));
    assert!(board.part(1, "picture").height() > 0.85 * board.part(2, "picture").height());
    assert!(board.part(1, "picture").y1 < board.part(1, "text").y0);
}

#[test]
fn a_photo_s_words_are_in_a_band_below_it() {
    let square = "at = 2\npicture = { from = \"photo.png\", focus = [0.1, 0.5] }\ntext = \"Married at St Mary's\"";
    let game = with_photo(&format!("theme = \"plain\"\n{TRACK}[[square]]\n{square}")).compile();
    let (board, page) = (Board::of(&game), draw_pdf(file(&game, "board.pdf"), 25.4));
    let (number, words) = (board.part(2, "number"), board.part(2, "text"));
    let is_photo = |y: &u32| page.get_pixel(words.center().x as u32, *y).0 == RED;
    assert!(!(words.y0 as u32..words.y1 as u32).any(|y| is_photo(&y)));
    let above = number.y0 as u32 - 20..number.y0 as u32 - 1;
    assert!(above.into_iter().all(|y| is_photo(&y)), "something lies on the photo above its tag");
}

#[test]
fn a_band_of_words_does_not_cut_a_close_up_to_a_strip() {
    // The face is red, and it takes the photo from 0.15 to 0.72 of its height.
    let mut png = Cursor::new(Vec::new());
    let photo = RgbImage::from_fn(600, 600, |_, y| Rgb(if (90..432).contains(&y) { RED } else { BLUE }));
    photo.write_to(&mut png, ImageFormat::Png).unwrap();
    let square =
        "at = 2\npicture = { from = \"face.png\", fit = \"cover\" }\ntext = \"Married at St Mary's on 12 June\"";
    let project = Project::new(&format!("theme = \"plain\"\n{TRACK}[[square]]\n{square}"));
    let game = project.with("face.png", png.into_inner()).compile();
    let (words, page) = (Board::of(&game).part(2, "text"), draw_pdf(file(&game, "board.pdf"), 25.4));
    let column = (words.y0 as u32 - 35..words.y0 as u32).map(|y| page.get_pixel(words.center().x as u32, y).0);
    let mut colors: Vec<_> = column.filter(|color| [RED, BLUE].contains(color)).collect();
    colors.dedup();
    assert_eq!(colors, [BLUE, RED, BLUE]);
}

#[test]
fn a_crop_keeps_the_focus() {
    let square =
        |at: u32, x: f64| format!("[[square]]\nat = {at}\npicture = {{ from = \"photo.png\", focus = [{x}, 0.5] }}\n");
    let game = with_photo(&format!("{TRACK}{}{}", square(2, 0.2), square(3, 0.8))).compile();
    let page = draw_pdf(file(&game, "board.pdf"), 25.4);
    for side in [-12.0, 12.0] {
        assert_eq!([2, 3].map(|square| color_in_square(&game, &page, square, (side, 0.0))), [RED, BLUE]);
    }
}

#[test]
fn a_focus_is_a_point_of_a_cropped_picture() {
    let said =
        |keys: &str| Project::new(&format!("{TRACK}[[square]]\nat = 2\npicture = {{ from = \"cat\", {keys} }}")).said();
    for wrong in ["focus = [50, 30]", "focus = 0.5", "focus = [0.1, 0.2, 0.3]"] {
        assert!(said(wrong).contains("focus = [0.5, 0.3]"), "{wrong}");
    }
    assert!(said("focus = [0.5, 0.5], fit = \"contain\"").contains("fit = \"cover\""));
}

#[test]
fn a_name_is_printed_beside_a_text_an_effect_or_a_caption() {
    let board = Board::new(&format!(
        "{TRACK}[[square]]\nat = 3\nname = \"1963\"\ntext = \"Measles\"\nmiss = 1\n\
         [[square]]\nat = 4\nname = \"1964\"\npicture = \"bridge\"\ncaption = \"Toll\"\n"
    ));
    assert_eq!(["name", "text", "caption"].map(|part| board.words(3, part)), ["1963", "Measles", "miss a turn"]);
    assert_eq!(["name", "caption"].map(|part| board.words(4, part)), ["1964", "Toll"]);
}

#[test]
fn a_name_that_has_no_room_is_reported() {
    let name = "a very long name ".repeat(30);
    let spec = format!("{TRACK}[[square]]\nat = 3\nname = \"{name}\"\ntext = \"Measles\"\n");
    assert_eq!(Project::new(&spec).findings(), ["game.toml:6:8 left-out"]);
    assert_eq!(Project::new(&format!("{spec}caption = \"\"")).codes(), [""; 0]);
}

#[test]
fn no_two_parts_of_a_square_overlap() {
    let entries = "[[square]]\nat = \"1-29\"\nname = \"Farm\"\ntext = \"The cow is in the barn\"\n\
                   [[square]]\nat = [2, 8, 9, 13, 21]\nname = \"Barn\"\npicture = \"🐄\"\nmiss = 1\n\
                   [[square]]\nat = [4, 26]\ngo = [17, 6]\n";
    for layout in ["spiral", "serpentine"] {
        let board = Board::new(&format!("{TRACK}layout = \"{layout}\"\n{entries}"));
        for square in 1..30 {
            let parts = ["picture", "name", "text", "caption"].map(|part| board.find(square, part));
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            assert!(parts.windows(2).all(|pair| pair[0].y1 <= pair[1].y0), "{layout}: square {square}: {parts:?}");
            assert!(!board.part(square, "number").overlaps(board.part(square, "text")), "{layout}: square {square}");
        }
    }
}

#[test]
fn a_label_stands_in_place_of_the_number_in_the_language_of_the_sheet() {
    let labels = "[[square]]\nat = \"1-3\"\nlabel = [1963, \"\", { en = \"May\", nl = \"mei\" }]\n";
    let project = Project::new(&format!("{TRACK}{labels}"));
    let board = Board::of(&sound(project.path("game.toml"), &Options::new().language("nl")));
    assert_eq!([1, 2, 3].map(|square| board.words(square, "number")), ["1963", "2", "mei"]);
    assert!(
        Project::new(&format!("{TRACK}{}", labels.replace("1-3", "1-4"))).said().contains("`label` lists 3 values")
    );
    let long = format!("{TRACK}[[square]]\nat = 3\nlabel = \"{}\"", "long ".repeat(30));
    assert_eq!(Project::new(&long).findings(), ["game.toml:6:9 text-overflow"]);
}

#[test]
fn numbers_can_be_large_small_or_left_out() {
    let board = |numbers: &str| {
        Board::new(&format!(
            "{TRACK}numbers = \"{numbers}\"\n[[square]]\nat = 2\ntext = \"Sing\"\n[[square]]\nat = 3\nlabel = \"A\"\n"
        ))
    };
    let [auto, large, small, none] = ["auto", "large", "small", "none"].map(board);
    assert!(large.part(2, "number").height() > 0.6 * auto.part(1, "number").height());
    let indent = |board: &Board| board.part(2, "text").center().x - board.part(2, "number").center().x;
    assert!(indent(&large).abs() < 1.0 && indent(&auto).abs() < 1.0);
    assert!(auto.part(2, "number").height() < 0.7 * large.part(2, "number").height());
    let on_serpentine = Board::new(&format!("{TRACK}layout = 'serpentine'\n[[square]]\nat = 2\ntext = 'Sing'"));
    assert!(indent(&on_serpentine) > 10.0);
    assert!(small.part(1, "number").height() < 0.8 * auto.part(1, "number").height());
    assert_eq!([0, 1, 2, 3].map(|square| none.words(square, "number")), ["Start", "", "", "A"]);
}

#[test]
fn marks_can_be_left_out() {
    let width = |track: &str| Board::new(&sums(track)).part(11, "number").width();
    assert!(width("marks = false") < 0.8 * width(""));
}

#[test]
fn a_text_size_is_kept_or_reported_with_the_largest_that_fits() {
    let sized = |points: u32| Project::new(&sums(&format!("text_size = \"{points}pt\"")));
    let ems = Board::of(&sized(14).compile()).part(1, "text").height() / (14.0 * POINT);
    assert!((DIGIT_HEIGHTS[0]..DIGIT_HEIGHTS[1]).contains(&ems), "{ems}");

    assert_eq!(sized(90).findings(), ["game.toml:6:13 text-overflow"]);
    let advised: u32 = sized(90).said().split('"').nth(1).unwrap().trim_end_matches("pt").parse().unwrap();
    assert_eq!([sized(advised).codes().len(), sized(advised + 1).codes().len()], [0, 1]);
    assert_eq!(sized(3).codes(), ["invalid-value"]);
    assert!(Project::new(&sums("text_size = 18")).said().contains("text_size = \"18pt\""));
}

#[test]
fn contents_can_turn_with_a_spiral() {
    let board = Board::new(&sums("orient = \"track\""));
    let is_number_above = |square| board.part(square, "number").center().y < board.part(square, "text").center().y;
    // Square 2 is on the bottom stretch, and square 13 on the top one.
    assert_eq!([2, 13].map(is_number_above), [true, false]);
    assert_eq!(Project::new(&sums("orient = \"track\"\nlayout = \"serpentine\"")).codes(), ["invalid-value"]);
}

#[test]
fn the_labels_of_a_row_are_level() {
    let square = |at: usize, text: &str| format!("[[square]]\nat = {at}\nlabel = '196{at}'\ntext = '{text}'\n");
    let squares = square(2, "Born") + &square(3, "You learn to walk, and then at once to run away");
    let board = Board::new(&format!("theme = 'plain'\n{TRACK}layout = 'serpentine'\n{squares}"));
    assert!(board.part(3, "text").height() > 2.0 * board.part(2, "text").height());
    assert!((board.part(2, "number").y0 - board.part(3, "number").y0).abs() < 0.2);
}

#[test]
fn a_photo_on_a_bend_keeps_most_of_its_size() {
    let photos = "at = '1-39'\npicture = { from = 'photo.png', focus = [0.1, 0.5] }\ntext = 'By the sea'";
    let spec = format!("title = 'Album'\ntheme = 'plain'\n[track]\nsquares = 40\n[[square]]\n{photos}");
    let game = with_photo(&spec).compile();
    let (board, page) = (Board::of(&game), draw_pdf(file(&game, "board.pdf"), 25.4));
    let red_above_words = |square: usize| {
        let (tag, words) = (board.part(square, "number").center(), board.part(square, "text").center());
        let near = (-20..20).flat_map(|x| (-30..5).map(move |y| (x, y)));
        let at = |(x, y): (i32, i32)| page.get_pixel_checked((words.x as i32 + x) as u32, (tag.y as i32 + y) as u32);
        near.filter_map(at).filter(|pixel| pixel.0 == RED).count()
    };
    let areas: Vec<_> = (1..40).map(red_above_words).collect();
    assert!(areas.iter().all(|&area| 10 * area > 6 * areas[1]), "{areas:?}");
}
