//! What the rules say of faces, cards, questions, counters, forks and laps.

use serde::Deserialize;

use super::*;

const LANGUAGES: [&str; 6] = ["en", "es", "fr", "de", "it", "nl"];

fn rulebook(spec: &str, language: &str) -> Rulebook {
    let (templates, findings) = (Templates::built_in(language).unwrap(), &mut Findings::default());
    let rulebook = write(
        &game(spec, language),
        false,
        &templates,
        crate::rulebook::Wanted { rules_sheet: true, square_rules: false },
        &Isolation::default(),
        findings,
    );
    assert_eq!(findings.error_count(), 0, "{findings:?}");
    rulebook
}

fn rules(keys: &str, language: &str) -> String {
    let spec = format!("title = 'T'\ntrack.squares = 30\n{keys}");
    markdown::write(&rulebook(&spec, language).rules).replace('\u{a0}', " ")
}

/// Writes out the rules, the longest short rules, the captions and the cards.
fn all_words(spec: &str, language: &str) -> String {
    let Rulebook { rules, summaries, captions, card_effects, .. } = rulebook(spec, language);
    let versions = |all: Vec<Vec<String>>| all.iter().map(|versions| versions.join(" / ") + "\n").collect::<String>();
    let (captions, cards) =
        (versions(captions.into_values().collect()), versions(card_effects.into_values().collect()));
    [markdown::write(&rules), markdown::write(&summaries[0]), captions, cards].join("\n---\n\n")
}

#[test]
fn each_rule_is_told_in_each_language_where_the_game_has_it_and_only_there() {
    #[derive(Deserialize)]
    struct Rule {
        #[serde(default)]
        given: String,
        keys: String,
        #[serde(default)]
        without: String,
        says: [String; 6],
    }
    let file: BTreeMap<String, Vec<Rule>> = toml::from_str(include_str!("rules.toml")).unwrap();
    for Rule { given, keys, without, says } in &file["rule"] {
        for (language, words) in LANGUAGES.into_iter().zip(says) {
            let [with, lacking] = [keys, without].map(|keys| rules(&format!("{given}\n{keys}"), language));
            assert!(with.contains(words), "{keys} lacks `{words}`:\n{with}");
            assert!(!lacking.contains(words), "{given} {without} has `{words}`:\n{lacking}");
        }
    }
}

#[test]
fn whole_games_read_as_they_did() {
    for language in LANGUAGES {
        insta::assert_snapshot!(language, GAMES.map(|spec| all_words(spec, language)).join("\n"));
    }
}

#[test]
fn a_board_without_numbers_has_rules_that_name_none() {
    let spec = "title = 'T'\nplay.occupied = 'stay'\nplay.start = 1\n\
        track = { squares = 90, layout = 'winding', numbers = 'none' }\n\
        branch = [{ from = 40, to = 50, squares = 3 }, { from = 60, to = 70, squares = 2, take = 'landing' }]\n\
        opening = [{ total = 3, to = 33 }]\n\
        square = [{ at = 33, name = 'Mill' }, { at = [21, 25], go = [33, 30] }, { at = 28, go = 90 }, { at = 55, wait = true },\n\
        { at = [72, 74], go = [80, 84], draw = 'ladder' }, { at = '40b', go = 'start' }, { at = 86, name = 'Inn', miss = 1 }]";
    for language in LANGUAGES {
        let words = all_words(spec, language);
        let mut numbers = words.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u16>().ok());
        assert_eq!(numbers.find(|&number| number > 12), None, "{words}");
        assert!(words.contains("Mill"), "{words}");
    }
}

#[test]
fn a_jump_to_the_last_square_promises_a_win_only_where_it_is_one() {
    let wins = |keys: &str| rules(&format!("square = [{{ at = 9, go = 30 }}]\n{keys}"), "en").contains("30 and win");
    assert_eq!(["", "track.layout = 'loop'", "counters.win = 'most'"].map(wins), [true, false, false]);
    assert!(rules("square = [{ at = 9, go = 30 }]\ntrack.layout = 'loop'", "en").contains("Go on to square 30."));
}

#[test]
fn the_short_rules_give_the_numbers_of_many_squares_unless_they_look_alike() {
    let has_numbers = |picture: &str| {
        let square = format!("{{ name = 'Inn', at = [3, 9, 14, 20], miss = 1, picture = {picture} }}");
        all_words(&format!("title = 'T'\ntrack.squares = 30\nsquare = [{square}]"), "en").contains("(3, 9, 14, 20)")
    };
    assert_eq!(["'inn'", "['inn', 'well', 'inn', 'inn']"].map(has_numbers), [false, true]);
}

#[test]
fn a_card_s_own_rule_is_followed_by_what_it_leaves_out() {
    let spec = "title = 'T'\ntrack.squares = 30\nsquare = [{ at = 9, card = 'D' }]\n\
        deck = [{ name = 'D', card = [{ move = 2, rule = 'Hop two.' }, { move = 2, rule = 'Hop!' }, { text = 'Rest' }] }]";
    let cards: Vec<_> = rulebook(spec, "en").card_effects.into_values().collect();
    assert_eq!(cards, [["Hop two."], ["Hop! Move forward two squares."]]);
}

#[test]
fn french_joins_its_small_words_to_labels() {
    let keys = "square = [{ at = [3, 9], go = [14, 20] }, { at = [3, 14], label = ['Avignon', 'Le Havre'] }]";
    let rules = rules(keys, "fr");
    assert!(rules.contains("d’Avignon au Havre"), "{rules}");
}
