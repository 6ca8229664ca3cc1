//! Which column gives which key, and the key `answer`.

use boardwright::Format;

use super::{SPEC, all, proposed_value, sides, with, with_key};
use crate::project::{Project, TRACK, inspect};

#[test]
fn a_lone_column_fills_the_squares_in_order() {
    let texts = ["Who?", "Red, or blue?", "\"Cat\" in French?", "go", "name", "6", "7", "8", "9", "Last"];
    for head in ["", "text\n", "Questions\n", "Week 3\n\nText\n"] {
        let project =
            Project::new(&SPEC.replace("squares = 12\n", "")).with("table", head.to_owned() + &texts.join("\n"));
        let board = inspect(&project.compile());
        let printed: Vec<_> =
            board["squares"].as_array().unwrap().iter().filter_map(|square| square["text"].as_str()).collect();
        assert_eq!((printed.as_slice(), board["goal"].as_str()), (&texts[..], Some("11")), "{head}");
    }
}

#[test]
fn everyday_headings_are_known_in_six_languages() {
    let headers = [
        "Question,Answer",
        "Term,Definition",
        "FRONT,BACK",
        "Pregunta,Respuesta",
        "Término,Definición",
        "Mot,Réponse :",
        "Vorderseite,Rückseite",
        "Domanda,Risposta",
        "Woord,Antwoord",
        "Week 3,\n\nFrage,Antwort",
        "Name:,\nQuestion,Answer",
        "# Exported: today\n# By: me\nQuestion,Answer",
    ];
    for (header, delimiter) in headers.into_iter().zip([",", ", ", ";", "\t"].into_iter().cycle()) {
        let table = format!("{header}\nname,nom\ngo,aller\ntext,texte\n").replace(',', delimiter);
        assert_eq!(sides(&with(&table)), "name|go|text = nom|aller|texte", "{table}");
    }
}

#[test]
fn a_key_wins_over_an_everyday_heading() {
    let project = with("Question,text,Back,answer\na,b,c,d\nword,definition,front,back\n");
    assert_eq!(project.findings(), ["table:1:1 unused-column", "table:1:3 unused-column"]);
    assert_eq!([all(&project, "text"), all(&project, "answer")], [["b", "definition"], ["d", "back"]]);
}

#[test]
fn no_new_heading_takes_the_first_word_of_a_list() {
    for first in ["answer", "label", "front", "back", "term", "Frage", "front, back"] {
        assert_eq!(sides(&with(format!("{first}\nup\ndown"))), format!("{first}|up|down = "));
    }
}

#[test]
fn an_unknown_header_gets_one_error_with_a_line_that_works() {
    for table in [
        "French,English\nchien,dog\nchat,cat",
        "French\tEnglish\nchien\tdog\nchat\tcat",
        "No.;Le \"mot\";Gloss\n1;chien;dog\n2;chat;cat",
        "Answer,Riddle\ndog,chien\ncat,chat",
    ] {
        assert_eq!(with(table).findings(), ["table:1:1 invalid-value"], "{table}");
        assert_eq!(sides(&with_key(&proposed_value(&with(table)), "table", table)), "chien|chat = dog|cat");
    }
}

#[test]
fn the_spec_says_which_column_gives_which_key() {
    let table = "Week 3\nFrançais,English,text,Ladder,Case\nchien,dog,x,6,2\nchat,cat,y,,4\n";
    let mapped = |keys: &str| with_key(&format!("{{ from = 'table', {keys} }}"), "table", table);
    assert_eq!(sides(&mapped("Text = 'francais', answer = 'ENGLISH'")), "chien|chat = dog|cat");
    assert_eq!(sides(&mapped("text = 2, answer = 1")), "dog|cat = chien|chat");
    let board = inspect(&mapped("at = 'Case', go = 'Ladder', text = 'English'").compile());
    assert_eq!([&board["squares"][2]["effect"]["go"], &board["squares"][4]["text"]], ["6", "cat"]);

    let by_language = mapped("text = { en = 'English', fr = 'Français' }");
    assert_eq!(all(&by_language, "text"), ["dog", "cat"]);
    assert!(by_language.run("inspect game.toml --language fr").1.contains("\"text\":\"chien\""));

    assert!(mapped("text = 'Englsh'").said().ends_with("did you mean `English`?"));
    for (keys, code) in [
        ("txet = 'English'", "unknown-key"),
        ("text = 9", "invalid-value"),
        ("text = 0", "invalid-value"),
        ("go = { en = 'Ladder' }", "invalid-value"),
        ("text = 'English', header = false", "invalid-value"),
    ] {
        assert_eq!(mapped(keys).codes(), [code], "{keys}");
    }
}

#[test]
fn a_comma_in_a_named_column_does_not_cut_a_text_short_unnoticed() {
    let mapped = |table| with_key("{ from = 'table', text = 'French' }", "table", table);
    assert_eq!(sides(&mapped("French\nun,deux\noui,non\nici,là")), "un,deux|oui,non|ici,là = ");
    assert_eq!(mapped("French,English\noui, merci,yes\nnon,no").findings(), ["table:2:3 unused-column"]);
}

#[test]
fn a_list_of_pairs_stays_a_lone_column() {
    assert_eq!(sides(&with("up, down\nfront, back\nin, out")), "up, down|front, back|in, out = ");
}

#[test]
fn header_settles_whether_the_first_row_is_one() {
    let table = "Quiz\nWhy?\nHow?\nWho?";
    assert_eq!(sides(&with_key(&proposed_value(&with(table)), "table", table)), "Why?|How?|Who? = ");
    assert_eq!(sides(&with_key("{ from = 'table', header = false }", "table", "go\nstop")), "go|stop = ");
    assert_eq!(
        sides(&with_key("{ from = 'table', header = false }", "table", "go,aller\nbe,être")),
        "go|be = aller|être"
    );
}

#[test]
fn an_answer_is_in_inspect_and_on_no_sheet_but_the_key() {
    let spec = |answers: &str| format!("{TRACK}[[square]]\nat = [3, 5]\ntext = ['Why?', 'How?']\n{answers}");
    let project = Project::new(&spec("answer = [{ en = 'Square 144', nl = 'Daarom' }, 'So']"));
    assert_eq!(sides(&project), "Why?|How? = Square 144|So");
    assert!(project.run("inspect game.toml --language nl").1.contains("\"answer\":\"Daarom\""));

    let formats = [Format::Pdf, Format::Svg, Format::Markdown, Format::Html];
    let [mut with_answers, without] =
        [project, Project::new(&spec(""))].map(|game| game.compile().export(&formats).unwrap());
    with_answers.retain(|file| !file.name().starts_with("answers."));
    assert_eq!(with_answers.len(), without.len());
    for (file, other) in with_answers.iter().zip(&without) {
        assert!(file.bytes() == other.bytes(), "{}", file.name());
    }
    assert_eq!(Project::new(&spec("answer = ['a', 'b', 'c']")).codes(), ["invalid-value"]);
}

#[test]
fn a_faulty_column_of_answers_does_not_stop_a_build() {
    for (table, expected) in [
        ("text,answer,answer\na,b,c", "table:1:3 unused-column"),
        ("text,answer\na,\"b\" c", "table:2:2 unclear-table"),
        ("at,text,go,answer\n2,a,,b\n2,,6,c", "table:3:4 unclear-table"),
    ] {
        assert_eq!(with(table).findings(), [expected]);
    }
}
