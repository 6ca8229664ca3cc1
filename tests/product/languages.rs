//! The six languages.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use boardwright::{Format, Options};

use crate::project::{Project, TRACK, built_in_games, sound, text};

const LANGUAGES: [&str; 6] = ["en", "es", "fr", "de", "it", "nl"];

#[test]
fn every_effect_and_a_maze_read_as_they_did_in_each_language() {
    let maze = Project::new(
        "title = \"Zo\"\n[maze]\nwalls = \"cards\"\n[play]\nblindfold = true\n[ghost]\nsteps = 2\npush = 1",
    );
    for language in LANGUAGES {
        let rules = |game: &Path| text(&sound(game, &Options::new().language(language)), "rules.md");
        insta::assert_snapshot!(
            language,
            rules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/product/every-effect.toml"))
                + "\n"
                + &rules(&maze.path("game.toml"))
        );
    }
}

#[test]
fn a_translation_that_no_sheet_can_print_is_reported_once() {
    let spec = |tag: &str| {
        let title = format!("title = {{ en = \"Song\", {tag} = \"Canto\" }}");
        format!("templates = \"mine\"\n{TRACK}[[rule]]\n{title}\ntext = {{ en = \"Sing.\", {tag} = \"Canta.\" }}")
    };
    let codes = |tag: &str| Project::new(&spec(tag)).with("mine/pt/language.toml", "").codes();
    for tag in ["sp", "eng", "eo-XX"] {
        assert_eq!(codes(tag), ["unused-translation"], "{tag}");
    }
    for tag in ["es", "ES", "de-AT", "pt", "pt_BR"] {
        assert!(codes(tag).is_empty(), "{tag}");
    }
}

#[test]
fn two_spellings_of_one_name_are_refused_so_that_neither_is_lost() {
    for twice in [
        "[[rule]]\ntext = { en = \"Sing.\", de-AT = \"Sing.\", de_at = \"Jodle.\" }",
        "[theme.pictures]\ngoose = \"cat\"\nGoose = \"snail\"",
    ] {
        assert_eq!(Project::new(&format!("{TRACK}{twice}")).codes(), ["invalid-value"], "{twice}");
    }
}

#[test]
fn every_game_is_sound_in_every_language() {
    for (game, language) in built_in_games().iter().flat_map(|game| LANGUAGES.map(|language| (game, language))) {
        let compiled = sound(game, &Options::new().language(language).tile("a4").solution(true));
        assert!(compiled.diagnostics().is_empty(), "{game} in {language}: {compiled:#?}");
    }
}

#[test]
fn no_language_leaves_a_template_or_a_label_to_english() {
    let parts = |language: &str| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates").join(language);
        let words: toml::Table = fs::read_to_string(folder.join("language.toml")).unwrap().parse().unwrap();
        let keys = words.values().filter_map(|table| table.as_table()).flat_map(|table| table.keys().cloned());
        // The templates for the spec's own rules have no words of their own.
        keys.chain(fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()))
            .chain(["own.md", "own-short.md"].map(str::to_owned))
            .collect::<BTreeSet<_>>()
    };
    LANGUAGES.iter().for_each(|language| assert_eq!(parts(language), parts("en"), "{language}"));
}

#[test]
fn the_dutch_goose_shares_no_word_with_the_english_but_those_that_are_dutch_too() {
    let words = |language: &str| {
        let pages = sound("goose", &Options::new().language(language)).export(&[Format::Svg]).unwrap();
        let svg: String = pages.iter().map(|page| String::from_utf8_lossy(page.bytes())).collect();
        let spoken = svg
            .split("aria-label=\"")
            .skip(1)
            .chain(svg.split("<title>").skip(1))
            .map(|rest| rest.split(['"', '<']).next().unwrap());
        spoken
            .flat_map(|text| text.split(|c: char| !c.is_alphabetic()))
            .filter(|word| word.len() > 2)
            .map(str::to_lowercase)
            .collect::<BTreeSet<_>>()
    };
    let shared: Vec<_> = words("nl")
        .intersection(&words("en"))
        .filter(|word| !["start", "medici", "print", "tent", "over", "put", "rest"].contains(&word.as_str()))
        .cloned()
        .collect();
    assert_eq!(shared, [""; 0]);
}

#[test]
fn prose_is_checked_in_the_language_that_it_is_written_in() {
    for (language, faulty, innocent) in [
        ("es", "Paga en las casillas 5, 9 y 70.", "Avanza 3 casillas y paga 70 fichas."),
        ("es", "En la 70.ª casilla.", "Es el cuadro del 1580."),
        ("es", "Las casillas de la 20 a la 70.", "En esta casilla 70 ocas descansan."),
        ("de", "Auf dem 70. Feld ist Ruhe.", "Zahle auf diesem Feld 100 Taler. Er ist 70. Feld 5 ist frei."),
        ("de", "Feld-Nr. 5 bzw. 70", "Das Feld mit 70 Gänsen."),
        ("nl", "De vakjes 20 tot en met 70.", "Betaal op dit vakje 100 fiches. Bel nummer 112."),
        ("fr", "Retourne à la case n° 70.", "Recule de 3 cases et paie 70 jetons."),
        ("de", "Gehe auf Feld Nr. 70.", "Gehe 3 Felder vor und zahle 70 Münzen."),
        ("it", "Torna alla casella 70.", "Avanza di 3 caselle e paga 70 gettoni."),
        ("nl", "Ga naar vakje 70.", "Ga 3 vakjes terug en betaal 70 fiches."),
    ] {
        let codes = |text: &str| {
            Project::new(&format!("{TRACK}[[rule]]\ntext = {{ en = \"Sing.\", {language} = \"{text}\" }}")).codes()
        };
        assert_eq!((codes(faulty), codes(innocent)), (vec!["unknown-square".to_owned()], Vec::new()), "{language}");
    }
}

#[test]
fn wording_that_disagrees_with_its_effect_is_found_in_each_language() {
    for (language, right) in [
        ("en", "Go back to 8. Move back four squares, and miss two turns."),
        ("es", "Vuelve a la 8. Retrocede cuatro casillas y pierde dos turnos."),
        ("fr", "Retourne au 8. Recule de quatre cases et passe deux tours."),
        ("de", "Gehe zurück auf 8. Rücke vier Felder zurück und setze zwei Runden aus."),
        ("it", "Torna all’8. Torna indietro di quattro caselle e salta due turni."),
        ("nl", "Ga terug naar nummer 8. Ga vier vakjes terug en sla twee beurten over."),
    ] {
        let codes = |effect: &str| {
            Project::new(&format!("language = \"{language}\"\n{TRACK}[[square]]\n{effect}\nrule = \"{right}\"")).codes()
        };
        assert_eq!(codes("at = 12\ngo = 8\nmiss = 2"), [""; 0], "{language}");
        for wrong in ["at = 13\ngo = 9\nmiss = 2", "at = 13\ngo = 8\nmiss = 2", "at = 12\ngo = 8\nmiss = 3"] {
            assert_eq!(codes(wrong), ["text-mismatch"], "{language}: {wrong}");
        }
    }
}
