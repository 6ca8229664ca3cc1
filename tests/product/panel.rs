//! The title panel with its portrait and arms, and the pawns.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use resvg::usvg::{self, roxmltree};
use serde_json::{Value, json};

use crate::project::{Project, TRACK, draw_pdf, file, text};

const POINT: f64 = 25.4 / 72.0;
const BOARDS: [&str; 5] = [
    "[track]\nsquares = 40\n",
    "[track]\nsquares = 40\nshape = 'round'\n",
    "[track]\nsquares = 24\nshape = 'square'\n",
    "[track]\nsquares = 40\nlayout = 'serpentine'\n",
    "[maze]\ncolumns = 6\nrows = 6\n",
];
const GREEN: [u8; 3] = [0, 255, 0];

fn project(head: &str, board: &str, rest: &str) -> Project {
    let mut photo = Cursor::new(Vec::new());
    RgbImage::from_pixel(600, 800, Rgb(GREEN)).write_to(&mut photo, ImageFormat::Png).unwrap();
    let spec = format!("{head}\nallow = ['small-square', 'low-resolution']\n{board}{rest}");
    Project::new(&spec).with("photo.png", photo.into_inner())
}

/// Lists the lines of text in a group of an SVG, each with its size in points.
fn lines(svg: &str, id: &str) -> Vec<(String, f64)> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let group = document.descendants().find(|node| node.attribute("id") == Some(id)).unwrap();
    let line = |node: roxmltree::Node| {
        let matrix = node.first_element_child()?.attribute("transform")?.strip_prefix("matrix(")?;
        let scale: f64 = matrix.split([' ', ',']).next()?.parse().ok()?;
        Some((node.attribute("aria-label")?.to_owned(), 1000.0 * scale / POINT))
    };
    group.descendants().filter(|node| node.attribute("class") == Some("text")).filter_map(line).collect()
}

fn panel_lines(project: &Project) -> Vec<(String, f64)> {
    lines(&text(&project.compile(), "board.svg"), "center")
}

fn panel_words(project: &Project) -> String {
    let lines: Vec<_> = panel_lines(project).into_iter().map(|(line, _)| line).collect();
    lines.join(" ").replace("- ", "")
}

#[test]
fn a_long_word_in_the_title_does_not_drive_out_the_rules() {
    for (board, paper) in BOARDS.into_iter().flat_map(|board| [(board, "a4"), (board, "tabloid")]) {
        for title in ["Congratulations", "Verjaardagsganzenbord"] {
            let words =
                panel_words(&project(&format!("title = '{title}'"), board, &format!("[print]\npaper = '{paper}'")));
            assert!(words.contains(title) && words.contains("To win."), "{board} on {paper}: {words}");
        }
    }
}

#[test]
fn the_type_grows_with_the_board() {
    for board in BOARDS {
        let [small, large] = ["a3", "a0"].map(|paper| {
            let lines = panel_lines(&project("title = 'Tom'", board, &format!("[print]\npaper = '{paper}'")));
            [lines[0].1, lines.last().unwrap().1]
        });
        assert!(small[0] > 40.0 && small[1] > 13.0, "{board}: {small:?}");
        assert!(large[0] > 2.4 * small[0] && large[1] > 2.4 * small[1], "{board}: {small:?} and {large:?}");
    }
}

#[test]
fn a_plaque_with_little_to_say_is_not_half_empty() {
    for board in [BOARDS[1], BOARDS[3], BOARDS[4]] {
        for orientation in ["landscape", "portrait"] {
            let game = project("title = 'Tom'", board, &format!("[print]\norientation = '{orientation}'")).compile();
            let tree = usvg::Tree::from_str(&text(&game, "board.svg"), &usvg::Options::default()).unwrap();
            let Some(usvg::Node::Group(panel)) = tree.node_by_id("center") else { panic!("no panel") };
            let boxes: Vec<_> = panel.children().iter().map(|part| part.abs_bounding_box().unwrap()).collect();
            // The plaque's two borders come first.
            let length =
                |rect: &usvg::Rect| if boxes[0].width() > boxes[0].height() { rect.width() } else { rect.height() };
            let share = boxes[2..].iter().map(length).sum::<f32>() / length(&boxes[0]);
            assert!((0.7..1.0).contains(&share), "{board} in {orientation}: {share}");
        }
    }
}

#[test]
fn a_portrait_stands_in_the_panel_of_any_board_and_the_picture_is_still_shown() {
    let themes = ["illuminated", "woodcut", "storybook", "plain"];
    for (board, theme) in BOARDS.into_iter().zip(themes.into_iter().cycle()) {
        let center = "[center]\nportrait = 'photo.png'\npicture = 'emoji:tent'";
        let game = project(&format!("title = 'Rose is Eighty'\ntheme = '{theme}'"), board, center).compile();
        let svg = text(&game, "board.svg");
        assert!(svg.contains("id=\"portrait\"") && svg.contains("-tent\"") && svg.contains("To win."), "{board}");
        // At this resolution a pixel is a square millimetre.
        let page = draw_pdf(file(&game, "board.pdf"), 25.4);
        let area = page.pixels().filter(|pixel| pixel[1] > 240 && pixel[0] < 20 && pixel[2] < 20).count();
        assert!(area > 1000, "{board}: {area}");
    }
}

#[test]
fn the_short_rules_give_the_user_s_own_in_whole_sentences() {
    let long = format!("Draw a card. {}", "Then do what the player on your left tells you to do. ".repeat(30));
    for board in [BOARDS[0], BOARDS[4]] {
        let words = |rule: &str| panel_words(&project("title = 'T'", board, &format!("[[rule]]\n{rule}")));
        let further = words("title = 'Sums'\ntext = 'Say the *answer* aloud'");
        assert!(further.contains("Sums. Say the answer aloud. To win.") && !further.contains("More"), "{further}");
        assert_eq!(words("replaces = 'all'\ntext = 'Hop.'"), "T To play. Hop.");
        assert!(words("replaces = 'winning'\ntext = 'Be last.'").ends_with("To win. Be last."));
        let gist = words(&format!("replaces = 'turn'\ntext = '{long}'"));
        assert!(gist.starts_with("T To play. Draw a card. Then") && gist.contains("to do. To win."), "{gist}");
        assert!(gist.ends_with("More on the rules sheet.") && gist.len() < 400, "{gist}");
    }
}

#[test]
fn a_small_full_panel_keeps_the_user_s_turn() {
    let head = "title = 'The Great Race'\nsubtitle = 'A slow game'\ndedication = 'For Ada'";
    let rule = "Draw a card and move to the next square of that colour.";
    let rest = format!(
        "[print]\npaper = 'a5'\n[center]\nportrait = 'photo.png'\n[[rule]]\nreplaces = 'turn'\ntext = '{rule}'"
    );
    for board in BOARDS {
        let words = panel_words(&project(head, board, &rest));
        assert!(words.contains(rule), "{board}: {words}");
    }
}

#[test]
fn every_language_prints_the_user_s_turn_under_a_heading_of_its_own() {
    for (language, board) in
        ["de", "es", "fr", "it", "nl"].into_iter().flat_map(|tag| [(tag, BOARDS[0]), (tag, BOARDS[4])])
    {
        let head = format!("title = 'T'\nlanguage = '{language}'");
        let words = panel_words(&project(&head, board, "[[rule]]\nreplaces = 'turn'\ntext = 'Hop.'"));
        assert!(words.contains(". Hop. ") && !words.contains("To play"), "{language}: {words}");
    }
}

#[test]
fn analyze_says_which_rules_it_ignores() {
    let rules = "[[rule]]\nreplaces = 'turn'\ntext = 'Draw a **card**.'\n[[square]]\nat = [3, 4]\nrule = 'Sing.'\n";
    let project = Project::new(&format!("{TRACK}{rules}[[square]]\nat = 6\ngo = 12\nrule = 'Cross to square 12.'"));
    let ignored = |project: &Project| {
        serde_json::from_str::<Value>(&project.run("analyze game.toml --json").1).unwrap()["ignored"].clone()
    };
    assert_eq!(ignored(&project), json!(["Draw a card.", "Sing."]));
    assert_eq!(ignored(&Project::new(TRACK)), json!([]));
    let (_, words, _) = project.run("analyze game.toml");
    assert!(
        words.contains("the standard rules, which yours replace") && words.contains("\n  Draw a card.\n"),
        "{words}"
    );
}

#[test]
fn a_motto_is_printed_in_the_language_of_the_sheets_or_reported() {
    let arms = |keys: &str| Project::new(&format!("{TRACK}[center]\narms = {{ field = 'azure', {keys} }}"));
    let svg = text(&arms("motto = { en = 'Onward', nl = 'Vooruit' }").compile(), "board.svg");
    assert!(matches!(&lines(&svg, "motto")[..], [(motto, size)] if motto == "Onward" && *size >= 8.0));
    assert_eq!(arms(&format!("motto = '{}'", "ever onward ".repeat(40))).findings(), ["game.toml:5:35 text-overflow"]);
    assert_eq!(arms("count = 3").findings(), ["game.toml:5:35 invalid-value"]);
    assert_eq!(arms("count = 7, charge = 'star'").said(), "7 is out of range; write a number from 1 to 6");
}

#[test]
fn in_one_ink_the_field_does_not_show_through_a_charge() {
    let [bare, hatched] = ["argent", "sable"].map(|field| {
        let arms = format!("[center]\narms = {{ field = '{field}', charge = '🦁' }}");
        let game = project("title = 'T'\ntheme = 'woodcut'", BOARDS[1], &arms).compile();
        draw_pdf(file(&game, "board.pdf"), 50.0)
    });
    // The two boards differ only in the field, so their differences outline the shield.
    let differing: Vec<_> = bare
        .enumerate_pixels()
        .filter(|&(x, y, pixel)| pixel != hatched.get_pixel(x, y))
        .map(|(x, y, _)| (x, y))
        .collect();
    let (left, right) =
        (differing.iter().map(|at| at.0).min().unwrap(), differing.iter().map(|at| at.0).max().unwrap());
    let (x, y, reach) = (left.midpoint(right), differing[0].1 + (right - left) / 2, (right - left) / 6);
    assert!(reach > 10 && !differing.iter().any(|at| at.0.abs_diff(x) < reach && at.1.abs_diff(y) < reach));
}

#[test]
fn a_pawn_has_its_name_on_both_faces_and_no_badge_over_a_photo() {
    let pieces =
        "[[piece]]\nname = 'Grandma Josephine'\npicture = 'photo.png'\n[[piece]]\nname = 'Tom'\npicture = '🦊'";
    let svg = text(&project("title = 'T'", BOARDS[0], pieces).compile(), "pieces.svg");
    let names = |id| lines(&svg, id).into_iter().map(|(line, _)| line).collect::<Vec<_>>();
    assert_eq!(names("pawn-1"), ["Grandma", "Josephine", "Grandma", "Josephine"]);
    assert_eq!(names("pawn-2"), ["Tom", "Tom"]);
    // The first seat's badge is the sun, and the second's the moon.
    assert!(!svg.contains("-sun\"") && svg.contains("-moon\""));
}
