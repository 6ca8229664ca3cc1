use super::*;
use crate::game::Numbering;

/// The effect of square 42: back to 30, and two turns lost.
fn labyrinth() -> Described {
    Described { origins: vec![42], destinations: vec![30], distances: vec![12], misses: vec![2] }
}

const TRACK: Numbering = Numbering::Track { first: 0, last: 63 };

fn found(code: Code, numbering: Numbering, described: &Described, text: &str) -> Vec<String> {
    let names = [("Well", &["31"][..]), ("Old Inn", &["19"]), ("Goose", &["5", "9"])];
    let names = names
        .map(|(name, squares)| (name.to_owned(), squares.iter().map(|&square| square.to_owned()).collect()))
        .into();
    let (directory, templates) = (Directory { numbering, names }, Templates::built_in("en").unwrap());
    let faults = ProseChecker {
        language: &templates.language,
        directory: &directory,
        is_markdown: true,
        is_caption: false,
        described,
    }
    .faults(text);
    faults.into_iter().filter(|fault| fault.code == code).map(|fault| text[fault.range].to_owned()).collect()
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
        ["[[64]]", "[[Wel]]", "1,000", "B7"]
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
        ["[[g1]]", "B7"]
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
    assert_eq!(found(Code::UnknownSquare, TRACK, &labyrinth(), "Fly straight to **70**!"), ["70"]);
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
