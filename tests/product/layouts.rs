//! Winding tracks with their signposts, and squares along a line of the user's own drawing.

use boardwright::Compilation;

use crate::card_keys::assert_said;
use crate::project::{Project, TRACK, inspect, text};

const SPEC: &str = "title = 'Map'\ntheme = 'plain'\n[play]\ndice = '1d6'\n[track]\nsquares = 12\n";
/// A U that is open to the left, on a page of 400 by 250.
const ROAD: &str = "M60 200H280C370 200 370 100 280 100H200";

fn drawing(root: &str, inside: &str) -> String {
    let names = "xmlns='http://www.w3.org/2000/svg' xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'";
    format!("<svg {names} {root}><circle id='pond' cx='100' cy='100' r='9' fill='blue'/>{inside}</svg>")
}

fn on_map(inside: &str, keys: &str) -> Project {
    Project::new(&format!("{SPEC}path = 'map.svg#road'\n{keys}"))
        .with("map.svg", drawing("viewBox='0 0 400 250'", inside))
}

fn middles(game: &Compilation) -> Vec<[f64; 2]> {
    let board = inspect(game);
    let middle = |square: &serde_json::Value| [0, 1].map(|axis| square["center"][axis].as_f64().unwrap());
    board["squares"].as_array().unwrap().iter().map(middle).collect()
}

#[test]
fn squares_follow_the_line_however_it_was_saved() {
    let plain = middles(&on_map(&format!("<path id='road' d='{ROAD}'/>"), "").compile());
    // The drawing fills the frame of a Tabloid sheet, where one of its units is about a millimetre.
    for (middle, [x, y]) in [(plain[0], [69.0, 218.0]), (plain[12], [216.0, 113.0])] {
        assert!((middle[0] - x).abs() < 5.0 && (middle[1] - y).abs() < 5.0, "{middle:?}");
    }
    let inkscape = drawing(
        "width='200mm' height='125mm' viewBox='10 0 800 500'",
        "<g style='display:none' transform='translate(10 40)'><g transform='scale(2)'>\
         <path id='path31' inkscape:label='Road' style='fill:none' d='m60 180h220c90 0 90-100 0-100h-80'/></g></g>",
    );
    let figma = drawing(
        "width='400' height='250' fill='none'",
        &format!("<defs><path id='p' d='M0 0H9'/></defs><g id='road'><path d='{ROAD}' stroke='red'/></g>"),
    );
    for saved in [inkscape, figma] {
        let other = middles(&on_map("", "").with("map.svg", &saved).compile());
        let is_same = |(a, b): (&[f64; 2], &[f64; 2])| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 0.5;
        assert!(plain.iter().zip(&other).all(is_same), "{saved}: {other:?}");
    }
}

#[test]
fn a_closed_line_is_a_loop() {
    let ring = "<rect id='road' x='40' y='40' width='320' height='170'/>";
    assert!(on_map(ring, "").said().contains("add: layout = \"loop\""));
    let board = inspect(&on_map(ring, "layout = 'loop'").compile());
    assert_eq!(board["squares"][12]["next"][0], board["squares"][0]["id"]);
}

#[test]
fn a_line_that_cannot_be_a_track_is_told_where() {
    for (inside, words) in [
        ("<path id='raod' d='M0 0H9'/>", "did you mean `raod`? Its lines are `pond` and `raod`"),
        (
            "<path id='road' d='M40 200L360 50V200L40 50'/>",
            "crosses itself at 50% of the drawing's width from the left and 50%",
        ),
        ("<path id='road' d='M40 200L360 125L40 60'/>", "bends too tightly for squares of 21 mm, at 8"),
        ("<path id='road' d='M40 130H200C380 250 380 0 200 120H40'/>", "comes too near to itself"),
        ("<path id='road' d='M40 200H440'/>", "comes too near to the edge"),
        ("<path id='road' d='M40 200H4e12'/>", "comes too near to the edge"),
        ("<path id='road' d='M40 200H200M240 200H360'/>", "in 2 separate pieces"),
        ("<path id='road' d='M40 200'/>", "has no length"),
        ("<g id='road'><path d='M0 0H9'/><path d='M0 9H9'/></g>", "a group `road` of 2 lines"),
    ] {
        let said = on_map(inside, "").said();
        assert!(said.contains(words), "{inside}: {said}");
    }
    assert!(Project::new(&format!("{SPEC}path = 'map.svg'")).said().contains("path = \"map.svg#road\""));
}

#[test]
fn keys_of_other_layouts_are_errors() {
    assert_said(
        TRACK,
        &[
            ("layout = 'winding'\nshape = 'round'", "unknown-key", "another `seed`"),
            ("layout = 'winding'\norient = 'track'", "invalid-value", "no outside"),
            ("layout = 'spiral'\npath = 'map.svg#road'", "invalid-value", "remove `layout` or `path`"),
            ("path = 'map.svg#road'\ndirection = 'clockwise'", "unknown-key", "from where it begins"),
            ("path = 'map.svg#road'\n[[branch]]\nfrom = 2\nto = 6\nsquares = 2", "invalid-value", "in place of `path`"),
        ],
    );
}

#[test]
fn a_signpost_names_its_branch_and_says_who_takes_it() {
    let with = |name: &str| {
        let branch = format!("[[branch]]\nname = '{name}'\nfrom = 3\nto = 8\nsquares = 2\ntake = 'landing'");
        Project::new(&format!("{SPEC}layout = 'winding'\n{branch}"))
    };
    let board = text(&with("The marsh").compile(), "board.svg");
    let signpost = board.split_once("id=\"signpost-3\"").unwrap().1;
    assert!(signpost.contains("Only from 3") && signpost.contains("marsh") && board.contains("id=\"square-3b\""));
    assert!(with(&"The long way round ".repeat(12)).said().contains("the signpost has no room for this name"));
}
