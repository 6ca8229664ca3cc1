//! Ranges with a step, and colours that are dealt along the track.

use crate::project::{Project, TRACK, inspect, text};

fn texts(project: &Project) -> Vec<String> {
    let board = inspect(&project.compile());
    let squares = board["squares"].as_array().unwrap().iter();
    squares.filter_map(|square| Some(format!("{}{}", square["id"].as_str()?, square["text"].as_str()?))).collect()
}

#[test]
fn a_range_with_a_step_names_every_so_many_squares() {
    let spec = format!("{TRACK}[[square]]\nat = [\"3-32 by 12\", 4]\ntext = [\"a\", \"b\", \"c\", \"d\"]");
    assert_eq!(texts(&Project::new(&spec)), ["3a", "4d", "15b", "27c"]);
    let table = Project::new(&format!("{TRACK}table = \"t.csv\"")).with("t.csv", "at,text\n2 to 10 BY 4,x\n3,y\n");
    assert_eq!(texts(&table), ["2x", "3y", "6x", "10x"]);
}

#[test]
fn a_faulty_step_is_reported_with_what_to_type() {
    for (at, said) in [
        ("3-20 by 0", "\"3-60 by 6\""),
        ("3-20 by -2", "\"3-60 by 6\""),
        ("3 by 2", "\"3-60 by 6\""),
        ("20-3 by 2", "\"3-20 by 2\""),
        ("3-40 by 6", "square 39"),
    ] {
        let found = Project::new(&format!("{TRACK}[[square]]\nat = \"{at}\"\nmiss = 1")).said();
        assert!(found.contains(said), "{at}: {found}");
    }
}

#[test]
fn colours_are_dealt_in_turn_to_the_squares_that_have_none() {
    let own = "[[square]]\nat = 2\ncolor = \"#fed\"\n[[square]]\nat = \"4-5\"\ncolor = \"#def\"\n";
    let effect = "[[square]]\nat = 7\nmiss = 1\n";
    let board = |keys: String| text(&Project::new(&format!("{TRACK}{keys}{own}{effect}")).compile(), "board.svg");
    let by_hand = "[[square]]\nat = [1, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30]\ncolor = \"pink\"\n\
        [[square]]\nat = [3, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29]\ncolor = \"gold\"\n";
    assert!(board("colors = [\"pink\", \"gold\"]\n".to_owned()) == board(by_hand.to_owned()));
    assert!(Project::new(&format!("{TRACK}colors = []")).said().contains("lists no colour"));
    assert_eq!(Project::new(&format!("{TRACK}colors = [\"pink\", \"glod\"]")).codes().len(), 1);
}
