//! Snakes, ladders and arrows, and the turns of a serpentine, measured on the board's SVG.

use boardwright::{Compilation, Options};
use kurbo::{Point, Rect};

use crate::project::{Project, inspect, sound};
use crate::squares::{Board, THEMES};

const PARTS: [&str; 5] = ["number", "picture", "name", "text", "caption"];

fn serpentine(squares: usize, paper: &str, rest: &str) -> Project {
    Project::new(&format!(
        "title = \"T\"\n[print]\npaper = \"{paper}\"\n[track]\nsquares = {squares}\nlayout = \"serpentine\"\n{rest}"
    ))
}

/// Lists the corners of each square.
fn outlines(game: &Compilation) -> Vec<Vec<Point>> {
    let squares = inspect(game)["squares"].as_array().unwrap().clone();
    let corners = |outline| serde_json::from_value::<Vec<(f64, f64)>>(outline).unwrap();
    squares.iter().map(|square| corners(square["outline"].clone()).into_iter().map(Point::from).collect()).collect()
}

/// Checks that both ends of each jump lie inside their squares, and clear of those squares' parts and of each other.
fn assert_ends_are_plain(game: &Compilation, jumps: &[(usize, usize)]) {
    let (board, outlines) = (Board::of(game), outlines(game));
    let mut ends: Vec<Rect> = Vec::new();
    for &(from, to) in jumps {
        for (id, square) in [(format!("jump-{from}-from"), from), (format!("jump-{from}-to"), to)] {
            let end = board.group(&id).unwrap_or_else(|| panic!("there is no {id}"));
            let first = Rect::from_points(outlines[square][0], outlines[square][0]);
            let bounds = outlines[square].iter().fold(first, |bounds, &corner| bounds.union_pt(corner));
            assert!(bounds.contains_rect(end), "{id} at {end:?} sticks out of {bounds:?}");
            // An end that lies aslant does not fill the corners of its box.
            let core = Rect::from_center_size(end.center(), end.size() / 2.0);
            for part in PARTS {
                let is_hidden = board.items(square, part).iter().any(|bounds| bounds.overlaps(core));
                assert!(!is_hidden, "the {part} of square {square} hides {id}");
            }
            assert!(ends.iter().all(|other| !other.overlaps(core)), "{id} lies on another end");
            ends.push(core);
        }
    }
}

#[test]
fn the_ends_of_snakes_and_ladders_are_plain_among_sums() {
    let project = serpentine(
        24,
        "a4",
        "[[square]]\nat = \"1-23\"\ntext = \"10 × 10\"\n\
         [[square]]\nat = [3, 8, 13, 15, 20, 23]\ngo = [11, 17, 16, 4, 9, 19]\n[[square]]\nat = 5\nmove = 2\n",
    );
    for theme in THEMES {
        let game = sound(project.path("game.toml"), &Options::new().theme(theme));
        assert_ends_are_plain(&game, &[(3, 11), (8, 17), (13, 16), (15, 4), (20, 9), (23, 19), (5, 7)]);
    }
}

#[test]
fn the_ends_of_links_are_plain_among_questions_and_pictures() {
    let project = serpentine(
        30,
        "tabloid",
        "[[square]]\nat = \"1-29\"\ntext = \"Name three animals that live in the sea\"\n\
         [[square]]\nat = [9, 12, 16, 21]\npicture = \"ship\"\n\
         [[square]]\nat = [3, 8, 22, 27]\ngo = [21, 19, 5, 10]\n[[square]]\nat = 12\nmove = 2\n",
    );
    let game = sound(project.path("game.toml"), &Options::new());
    assert_ends_are_plain(&game, &[(3, 21), (8, 19), (22, 5), (27, 10), (12, 14)]);
}

#[test]
fn a_turn_is_round_unless_its_words_need_the_corner() {
    let corners = |words: usize| {
        let text = "on it ".repeat(words);
        let project = serpentine(24, "a4", &format!("columns = 6\n[[square]]\nat = 6\ntext = \"{text}\"\n"));
        project.codes().is_empty().then(|| outlines(&project.compile())[6].len())
    };
    assert!(corners(3).unwrap() > 4);
    let counts: Vec<_> = (1..200).collect();
    let longest = counts.partition_point(|&words| corners(words).is_some());
    assert_eq!(corners(longest), Some(4));
}
