//! Dice with any faces, counters, and what the board shows of decks and colours.

use boardwright::{Compilation, Options};
use resvg::usvg::{Rect, Tree};

use crate::project::{Project, inspect, sound, text};

const PIXELS_PER_MM: f32 = 96.0 / 25.4;

fn compile(track: &str, rest: &str, options: &Options) -> Compilation {
    let spec = format!("title = 'Test'\ntheme = 'plain'\n[track]\n{track}\n{rest}");
    sound(Project::new(&spec).path("game.toml"), options)
}

/// Gives the box of a group of the board, in millimetres.
fn bounds(board: &Tree, id: &str) -> Option<Rect> {
    let found = board.node_by_id(id)?.abs_layer_bounding_box()?;
    let [x, y, width, height] =
        [found.x(), found.y(), found.width(), found.height()].map(|length| length / PIXELS_PER_MM);
    Rect::from_xywh(x, y, width, height)
}

fn board(game: &Compilation) -> Tree {
    Tree::from_str(&text(game, "board.svg"), &Default::default()).unwrap()
}

const DECK: &str = "[[square]]\nat = 5\ncard = 'Luck'\n[[deck]]\nname = 'Luck'\n[[deck.card]]\nmove = 1\n";

#[test]
fn a_die_has_the_faces_of_the_spec_and_a_moving_deck_needs_none() {
    let pieces = |play: &str| text(&compile("squares = 30", &format!("[play]\n{play}"), &Options::new()), "pieces.svg");
    let die = pieces("faces = [1, 2, 3, 14, -2, 'start']");
    assert!(["Dice.", "\"14\"", "\"−2\"", "\"Start\""].iter().all(|word| die.contains(word)) && !die.contains("die-2"));
    let spinner = pieces("faces = [1, 2, 7]");
    assert!(spinner.contains("Spinners.") && !spinner.contains("Dice."));
    assert_eq!(spinner.matches("aria-label=\"7\"").count(), 2, "three faces are repeated to make six edges");
    assert!(!pieces("deck = 'Steps'\n[[deck]]\nname = 'Steps'\n[[deck.card]]\nmove = 1").contains("id=\"die-"));
}

#[test]
fn there_are_counters_for_every_player_and_the_bank_in_worths_that_keep_them_few() {
    let count_and_sum = |each: u32| {
        let rest = format!("[play]\nplayers = 4\n[counters]\neach = {each}\nante = 1\n[[square]]\nat = 4\ngain = 3");
        let files = compile("squares = 30", &rest, &Options::new()).export(&[boardwright::Format::Svg]).unwrap();
        let pages = files.iter().filter(|file| file.name().starts_with("pieces"));
        let pieces: String = pages.map(|file| String::from_utf8_lossy(file.bytes())).collect();
        assert!(pieces.contains("id=\"pot\""));
        let worths =
            pieces.split("id=\"counter-").skip(1).map(|rest| rest.split('-').next().unwrap().parse::<u32>().unwrap());
        worths.fold((0, 0), |(count, sum), worth| (count + 1, sum + worth))
    };
    assert_eq!(count_and_sum(10), (52, 52));
    let (count, sum) = count_and_sum(1000);
    assert!(count < 120 && sum == 4012, "{count} counters worth {sum}");
}

#[test]
fn a_decks_place_has_the_size_of_its_cards_and_lies_clear_of_the_squares_or_is_left_out() {
    for track in ["squares = 30", "squares = 30\nshape = 'round'", "squares = 30\nlayout = 'serpentine'"] {
        let game = compile(track, &format!("{DECK}[counters]\nante = 1"), &Options::new());
        let (board, squares) = (board(&game), inspect(&game)["squares"].clone());
        let [deck, pot] =
            ["deck-1", "pot"].map(|id| bounds(&board, id).unwrap_or_else(|| panic!("no {id} with {track}")));
        let (short, long) = (deck.width().min(deck.height()), deck.width().max(deck.height()));
        assert!((44.0..49.0).contains(&short) && (63.0..68.0).contains(&long), "{deck:?}");
        assert!(deck.intersect(&pot).is_none() && deck.intersect(&bounds(&board, "center").unwrap()).is_none());
        for corner in squares.as_array().unwrap().iter().flat_map(|square| square["outline"].as_array().unwrap()) {
            let [x, y] = [0, 1].map(|axis| corner[axis].as_f64().unwrap() as f32);
            let covers =
                |place: &Rect| (place.left()..place.right()).contains(&x) && (place.top()..place.bottom()).contains(&y);
            assert!(![deck, pot].iter().any(covers), "{track}");
        }
    }
    let crowded = compile("squares = 40", DECK, &Options::new().paper("a4"));
    assert!(bounds(&board(&crowded), "deck-1").is_none());
}

#[test]
fn each_colour_has_one_shape_of_its_own_also_where_a_square_has_words() {
    let rest = "[play]\nfaces = ['red', 'teal', 'navy']\n[[square]]\nat = 7\ntext = 'Hop on one leg'";
    let game = compile("squares = 12\ncolors = ['red', 'teal', 'navy']", rest, &Options::new().ink("black"));
    let board = board(&game);
    let outline = |square: u32| {
        let mut node = board.node_by_id(&format!("square-{square}-picture")).unwrap();
        while let resvg::usvg::Node::Group(group) = node {
            node = &group.children()[0];
        }
        let resvg::usvg::Node::Path(path) = node else { panic!("no shape on {square}") };
        path.data().points().to_vec()
    };
    assert!((1..=3).all(|square| outline(square) == outline(square + 3) && outline(square) != outline(square + 1)));
    let (badge, words) = (bounds(&board, "square-7-badges").unwrap(), bounds(&board, "square-7").unwrap());
    assert!(badge.width() > 5.0 && words.intersect(&badge) == Some(badge));
}
