//! The printed rules tell the players all that the game does: every effect, and which opening wins.

use boardwright::Options;

use crate::project::{Project, TRACK, sound, text};

fn printed(lines: &str, language: &str, file: &str) -> String {
    let project = Project::new(&format!("theme = 'plain'\n{TRACK}{lines}"));
    text(&sound(project.path("game.toml"), &Options::new().language(language)), file)
}

fn openings(entries: &[&str]) -> String {
    let entry = |(index, lines): (usize, &&str)| format!("[[opening]]\nto = {}\n{lines}\n", 20 + index);
    entries.iter().enumerate().map(entry).collect()
}

#[test]
fn an_opening_whose_throws_are_all_taken_gets_a_warning() {
    let way_back = "[[square]]\nat = 5\ngo = 'start'";
    for (entries, more, is_unused) in [
        (&["total = 9", "dice = [3, 6]\nwhen = 'first-throw'"][..], "", true),
        (&["dice = [3, 6]", "dice = [5, 4]", "total = 9"], "", true),
        (&["dice = [1, 1]\nwhen = 'always'", "total = 2"], "", true),
        (&["total = 7\nwhen = 'first-throw'", "total = 7"], "", true),
        (&["total = 7\nwhen = 'first-throw'", "total = 7"], way_back, false),
        (&["total = 7\nwhen = 'first-throw'", "total = 7"], "[play]\noccupied = 'send-home'", false),
        (&["dice = [3, 6]", "total = 9"], "", false),
        (&["total = 9", "total = 9\nwhen = 'always'"], "", false),
    ] {
        let codes = Project::new(&format!("{TRACK}{}{more}", openings(entries))).codes();
        assert_eq!(codes.contains(&"unused-opening".to_owned()), is_unused, "{entries:?} {more}");
    }
}

#[test]
fn the_rules_give_the_order_of_openings_only_where_it_matters() {
    // The rules name the openings for the start first, so here the one that wins is named last.
    let rivals = openings(&["dice = [3, 6]\nwhen = 'always'", "total = 4", "total = 9"]);
    for (language, order, on_board) in [
        ("en", "this list counts: 3 and 6 to square 20; 9 to square 22.", "If several fit"),
        ("de", "dieser Liste: mit 3 und 6 auf Feld 20; mit 9 auf Feld 22.", "Passt mehreres"),
        ("es", "esta lista: con 3 y 6, a la casilla 20; con 9, a la casilla 22.", "Si coinciden varias"),
        ("fr", "liste compte : avec 3 et 6, à la case 20 ; avec 9, à la case 22.", "Si plusieurs conviennent"),
        ("it", "questo elenco: con 3 e 6 alla casella 20; con 9 alla casella 22.", "Se più casi coincidono"),
        ("nl", "deze lijst: met 3 en 6 naar vakje 20; met 9 naar vakje 22.", "Passen er meer"),
    ] {
        let rules = printed(&rivals, language, "rules.md");
        assert!(rules.contains(order), "{rules}");
        assert!(printed(&rivals, language, "board.svg").contains(on_board), "{language}");
    }
    assert!(!printed(&openings(&["dice = [3, 6]", "dice = [4, 5]"]), "en", "rules.md").contains("this list"));
}

#[test]
fn the_short_rules_say_where_jumps_lead_that_no_square_shows() {
    let bridges = "[[square]]\nname = 'Bridge'\nat = [6, 20]\ngo = [17, 28]\n";
    for (language, pairs) in [
        ("en", "from 6 to 17, 20 to 28"),
        ("de", "von 6 auf 17, von 20 auf 28"),
        ("es", "de la 6 a la 17, de la 20 a la 28"),
        ("fr", "de 6 à 17, de 20 à 28"),
        ("it", "da 6 a 17, da 20 a 28"),
        ("nl", "van 6 naar 17, van 20 naar 28"),
    ] {
        let board = printed(&format!("{bridges}caption = ''"), language, "board.svg");
        let lines: Vec<_> = board.split("aria-label=\"").filter_map(|rest| rest.split('"').next()).collect();
        assert!(lines.join(" ").contains(pairs), "{language}");
    }
    let undrawn = format!("layout = 'serpentine'\n{bridges}draw = 'none'\ncaption = 'Splash!'");
    assert!(printed(&undrawn, "en", "rules.md").contains("from 6 to 17 or 20 to 28"));
}

#[test]
fn a_rule_that_leaves_out_its_effect_is_followed_by_it() {
    for (effect, rule, added) in [
        ("go = 1", "You trip over 12 cats.", " Go back to square 1."),
        ("miss = 2", "Sit out a while.", " Miss two turns."),
        ("go = 9\nthrow_again = true", "Fly to square 9.", " Go on to square 9 and throw again."),
        ("repeat = 'backward'", "Oops.", " Move back by the same throw."),
        ("wait = true", "Splash.", " Wait until another piece lands here and takes your place."),
        ("go = 1", "You trip, and roll back to square 1.", ""),
        ("go = 'start'", "Back to the start!", ""),
        ("move = -3", "Slide back three squares.", ""),
        ("miss = 1", "Sit out a round.", ""),
        ("throw_again = true", "Roll again!", ""),
    ] {
        let rules = printed(&format!("[[square]]\nat = 5\n{effect}\nrule = '{rule}'\ncaption = ''"), "en", "rules.md");
        assert!(rules.contains(&format!("| {rule}{added} |")), "{rules}");
    }
    for (language, added) in
        [("de", "Feld 1"), ("es", "casilla 1"), ("fr", "case 1"), ("it", "casella 1"), ("nl", "vakje 1")]
    {
        let rules = printed("[[square]]\nat = 5\ngo = 1\nrule = 'Plof!'", language, "rules.md");
        assert!(rules.lines().any(|line| line.contains("Plof!") && line.contains(added)), "{rules}");
    }
}

#[test]
fn an_opening_whose_rule_leaves_out_its_effect_is_stated_too() {
    let rules =
        |rule: &str| printed(&openings(&[&format!("total = 9\nsaying = 'Hop'\nrule = '{rule}'")]), "en", "rules.md");
    let story = rules("A bird carries you off.");
    assert!(story.contains("9 takes you straight to square 20") && story.matches("Hop").count() == 1, "{story}");
    assert!(!rules("With nine, fly to square 20.").contains("takes you straight"));
}
