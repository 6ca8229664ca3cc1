use super::*;
use crate::game::{Directory, Numbering};
use crate::play::{Effect, Hold, Jump};

const TRACK: Numbering = Numbering::Track(Addresses::line(0, 63));

/// Checks a text in a game of 63 squares, whose Well on 31 costs two turns. `place` says where the text stands: in a
/// `rule`, as the `text` of plain square 20, or beside a `jump` from 42 to 30, or a `miss` of 2 or a `move` of -3 on 19.
pub fn faults_at(language: &str, place: &str, text: &str) -> Vec<Fault> {
    let wells = [("en", "Well"), ("de", "Brunnen"), ("fr", "Puits"), ("es", "Pozo"), ("it", "Pozzo"), ("nl", "Put")];
    let (_, well) = wells.iter().find(|(known, _)| *known == language).unwrap();
    let directory = Directory {
        numbering: TRACK,
        names: [(well.to_string(), vec!["31".to_owned()])].into_iter().collect(),
        labels: Default::default(),
        lattice: None,
    };
    let mut effects = [Effect::default(); 64];
    effects[31].hold = Hold::Miss(2);
    let mut on = |square: u16, to: Option<u16>, hold: Hold| {
        let jump = to.map(|to| Jump { to, by: None });
        effects[usize::from(square)] = Effect { jump, hold, ..Effect::default() };
        Described::Squares(vec![square])
    };
    let described = match place {
        "rule" => Described::Game,
        "text" => on(20, None, Hold::Free),
        "jump" => on(42, Some(30), Hold::Free),
        "miss" => on(19, None, Hold::Miss(2)),
        "move" => on(19, Some(16), Hold::Free),
        _ => panic!("no text stands in `{place}`"),
    };
    let checker = ProseChecker {
        language: &Templates::built_in(language).unwrap().language,
        board: &Board::new(&directory, &effects, true),
        is_markdown: place != "text",
        is_caption: false,
        described: &described,
    };
    checker.faults(text)
}

/// Square 42 sends a piece back to 30, and costs two turns.
fn labyrinth() -> Described {
    Described::Squares(vec![42])
}

/// Gives the parts of an English text that get a finding with this code.
fn found(code: Code, numbering: Numbering, described: &Described, text: &str) -> Vec<String> {
    let names = [("Well", &["31"][..]), ("Old Inn", &["19"]), ("Goose", &["5", "9"])];
    let names =
        names.map(|(name, squares)| (name.to_owned(), squares.iter().map(|&square| square.to_owned()).collect()));
    let directory =
        Directory { numbering, names: names.into_iter().collect(), labels: Default::default(), lattice: None };
    let mut effects = [Effect::default(); 64];
    effects[42] = Effect { jump: Some(Jump { to: 30, by: None }), hold: Hold::Miss(2), ..Effect::default() };
    let checker = ProseChecker {
        language: &Templates::built_in("en").unwrap().language,
        board: &Board::new(&directory, &effects, true),
        is_markdown: true,
        is_caption: false,
        described,
    };
    let faults = checker.faults(text).into_iter().filter(|fault| fault.code() == code);
    faults.map(|fault| text[fault.range].to_owned()).collect()
}

#[test]
fn a_missing_square_is_found_however_it_is_written() {
    for text in [
        "Go back to square 70.",
        "SPACE 70",
        "box no. 70",
        "Field #70!",
        "square number 70",
        "square **70**",
        "*square* _70_",
        "square\n70",
        "square\u{a0}70",
        "fields 5, 9 and 70",
        "squares 5, 9, and 70",
        "square 5, 9 or 70",
        "squares 60-70",
        "squares 60 – 70",
        "from square 60 to 70",
        "squares 60 through 70 are icy",
        "squares: 5, 70",
        "squares [[5]] and 70",
        "the 70th square",
        "squares from 60 to 70",
        "the square with the number 70",
        "Leave this square 70.",
        "On square 70 players rest.",
    ] {
        assert_eq!(found(Code::UnknownSquare, TRACK, &Described::default(), text), ["70"], "{text}");
    }
    assert_eq!(
        found(Code::UnknownSquare, TRACK, &Described::default(), "square 1,000, [[64]], [[Wel]], square B7"),
        ["1,000", "[[64]]", "[[Wel]]", "B7"]
    );
}

#[test]
fn other_numbers_are_left_alone() {
    for text in [
        "Since 1580 they stake 100 counters.",
        "Move back 3 squares 100 times.",
        "On square 58, 100 counters are paid.",
        "On square 5, 100 geese take wing.",
        "Go to square 5 and 100 points are yours.",
        "Square 5 - 100 years ago it was a pond.",
        "Leave the square. 70 is a good age.",
        "A last square\n\n70 years on",
        "Cut a square 80 mm wide.",
        "On this square 100 counters are paid.",
        "Squares from 1580 were round.",
        "The mailbox 70 is full.",
        "Square 63, square 0 and \\[[70]].",
    ] {
        assert_eq!(found(Code::UnknownSquare, TRACK, &Described::default(), text), [""; 0], "{text}");
    }
}

#[test]
fn a_maze_s_squares_are_named_by_column_and_row() {
    let grid = Numbering::Grid { columns: 6, rows: 6 };
    assert_eq!(
        found(Code::UnknownSquare, grid, &Described::default(), "Squares a1, F6 and B7, and [[g1]]."),
        ["B7", "[[g1]]"]
    );
}

#[test]
fn a_name_beside_the_wrong_number_is_a_mismatch() {
    for text in [
        "At the Well, square 30, wish.",
        "The well is on square 30.",
        "The Well (30)",
        "square 30 (the Well)",
        "[[Well]] on field 30",
        "the Old Inn at square 30",
        "a Goose (squares 5 and 30)",
    ] {
        assert_eq!(found(Code::TextMismatch, TRACK, &Described::default(), text), ["30"], "{text}");
    }
    for text in [
        "The Well is on square 31.",
        "From the Well go to square 30.",
        "On square 30, the Well is near.",
        "The Well. Square 30 is dry.",
    ] {
        assert_eq!(found(Code::TextMismatch, TRACK, &Described::default(), text), [""; 0], "{text}");
    }
}

#[test]
fn wording_must_lead_where_the_effect_does() {
    assert_eq!(found(Code::TextMismatch, TRACK, &labyrinth(), "Go back to square 37."), ["37"]);
    assert_eq!(found(Code::TextMismatch, TRACK, &labyrinth(), "Go to the [[Well]]."), ["[[Well]]"]);
    assert_eq!(found(Code::TextMismatch, TRACK, &labyrinth(), "When you get to square 42, go back twelve."), [""; 0]);
    assert_eq!(
        found(Code::TextMismatch, TRACK, &labyrinth(), "Count to 10, look to square 2, and go to square 30."),
        [""; 0]
    );
}

#[test]
fn beside_a_jump_a_bare_number_that_one_goes_to_is_a_square() {
    assert_eq!(found(Code::TextMismatch, TRACK, &labyrinth(), "You are lost. Go back to 37."), ["37"]);
    assert_eq!(found(Code::TextMismatch, TRACK, &labyrinth(), "Fly straight to **70**!"), ["70"]);
    for text in ["Go back to 30.", "Count to 70, and go back.", "Go back and count to 70.", "Go up to 70 steps."] {
        for code in [Code::UnknownSquare, Code::TextMismatch] {
            assert_eq!(found(code, TRACK, &labyrinth(), text), [""; 0], "{text}");
        }
    }
    assert_eq!(found(Code::UnknownSquare, TRACK, &Described::default(), "Go back to 1580."), [""; 0]);
}

#[test]
fn wording_must_count_as_the_effect_does() {
    for (text, count) in [
        ("Miss three turns.", "three"),
        ("Have a nap, and miss a turn.", "a"),
        ("Go back 10 squares.", "10"),
        ("Move back one space, then wait two turns.", "one"),
    ] {
        assert_eq!(found(Code::TextMismatch, TRACK, &labyrinth(), text), [count], "{text}");
    }
    for text in [
        "Go back twelve squares and miss 2 turns.",
        "Sing a round, and miss your turns.",
        "How many sides have 3 squares?",
        "Go back to a square that you know.",
        "Your rivals move one square. You go back 12 squares.",
    ] {
        assert_eq!(found(Code::TextMismatch, TRACK, &labyrinth(), text), [""; 0], "{text}");
    }
}

#[test]
fn numbers_in_words_are_read_at_their_value() {
    for (language, text, value) in [
        ("en", "square one hundred and twenty-one", 121),
        ("en", "the ninety-second square", 92),
        ("de", "Feld zweihundertsiebenundsechzig", 267),
        ("de", "auf dem vierundsiebzigsten Feld", 74),
        ("fr", "la case quatre-vingt-dix-sept", 97),
        ("fr", "la soixante et onzième case", 71),
        ("es", "la casilla ciento treinta y uno", 131),
        ("es", "la sexagésima octava casilla", 68),
        ("it", "la casella ottantotto", 88),
        ("it", "la settantatreesima casella", 73),
        ("nl", "vakje tweeëntachtig", 82),
        ("nl", "het honderdvierde vakje", 104),
    ] {
        let messages: Vec<_> = faults_at(language, "rule", text).into_iter().map(|fault| fault.message).collect();
        assert_eq!(messages, [format!("this seems to name square {value}, which this board does not have")], "{text}");
    }
}

#[test]
fn only_digits_beside_a_word_for_a_square_are_an_error() {
    for text in ["Tile 70", "Square: 70", "square seventy", "square '70'", "Go to 70", "Go to square 1200"] {
        let codes: Vec<_> = faults_at("en", "rule", text).iter().map(Fault::code).collect();
        assert_eq!(codes, [Code::TextMismatch], "{text}");
    }
}

#[test]
fn a_message_says_what_was_read_and_what_the_board_does() {
    for (place, text, message) in [
        ("jump", "Back to the Well!", "this sends the player to `Well` on 31, but the piece goes to 30"),
        ("jump", "Advance to 30.", "this says to go forward, but the piece goes back, to 30"),
        ("jump", "From square 41 go to 30.", "this says from square 41, but it stands on 42"),
        ("move", "Go back five.", "this says to move 5 squares, but the piece moves 3"),
        ("text", "This is square 21.", "this says square 21, but it stands on 20"),
        ("rule", "The Well costs three turns.", "this says to miss 3 turns, but on `Well` the player misses 2"),
        ("rule", "The finish is square 60.", "this puts the goal on square 60, but it is square 63"),
    ] {
        let messages: Vec<_> = faults_at("en", place, text).into_iter().map(|fault| fault.message).collect();
        assert_eq!(messages, [message], "{text}");
    }
}

#[test]
fn an_empty_promise_names_the_key_to_add() {
    for (text, key) in [
        ("Go back three squares.", "`move = -3`"),
        ("Advance 2.", "`move = 2`"),
        ("Back to the start!", "`go = \"start\"`"),
        ("Go to the Well.", "`go = 31`"),
        ("Miss two turns.", "`miss = 2`"),
        ("Roll again!", "`throw_again = true`"),
    ] {
        let faults = faults_at("en", "text", text);
        assert!(matches!(&faults[..], [fault] if fault.help.contains(key)), "{text}: {faults:?}");
    }
    for text in
        ["Sing, or miss a turn.", "If you blink, go back 3.", "Right answer? Advance 2.", "Everyone else goes back 1."]
    {
        assert!(faults_at("en", "text", text).is_empty(), "{text}");
    }
}
