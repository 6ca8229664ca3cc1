//! `play`, watched as a player would: the events must add up to where the pieces stand, and keep to the printed rules.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::{built_in, race};
use crate::editor::{Editor, frame};
use crate::files::MemoryFiles;

/// No game here takes more answers than this.
const LONGEST: usize = 150;

struct Match {
    editor: Editor,
    text: String,
    players: usize,
}

impl Match {
    fn of(text: &str, players: usize) -> Self {
        Self { editor: Editor::default(), text: text.to_owned(), players }
    }

    fn after(&self, seed: u64, answers: &[usize]) -> Json {
        let message =
            json!({ "do": "play", "text": self.text, "players": self.players, "seed": seed, "answers": answers });
        frame::split(&self.editor.answer(&MemoryFiles::new(), &frame::join(&message, &[]))).unwrap().0
    }

    /// Plays on, taking the two options of forks and questions in turn, and gives every reply.
    fn played(&self, seed: u64, most: usize) -> Vec<Json> {
        let (mut replies, mut answers, mut choices) = (vec![self.after(seed, &[])], Vec::new(), (0..2).cycle());
        loop {
            let before = &replies[answers.len()];
            match before["waits_for"]["kind"].as_str().unwrap_or_else(|| panic!("{before}")) {
                _ if answers.len() == most => return replies,
                "end" => {
                    answers.push(0);
                    assert!(self.after(seed, &answers)["error"].is_object());
                    return replies;
                }
                "throw" => answers.push(0),
                _ => answers.extend(choices.next()),
            }
            let reply = self.after(seed, &answers);
            assert_events_add_up(before, &reply);
            replies.push(reply);
        }
    }
}

fn events(reply: &Json) -> &[Json] {
    reply["events"].as_array().unwrap_or_else(|| panic!("{reply}"))
}

fn assert_events_add_up(before: &Json, after: &Json) {
    let mut seats = before["seats"].clone();
    for event in events(after) {
        let seat = &mut seats[event["seat"].as_u64().unwrap() as usize];
        let add = |to: &mut Json, count: i64| *to = (to.as_i64().unwrap() + count).into();
        match event["kind"].as_str().unwrap() {
            "walked" | "jumped" => seat["square"] = event["path"].as_array().unwrap().last().unwrap().clone(),
            "displaced" => seat["square"] = event["square"].clone(),
            "gained" => add(&mut seat["counters"], event["count"].as_i64().unwrap()),
            "paid" => add(&mut seat["counters"], -event["count"].as_i64().unwrap()),
            "lap" => add(&mut seat["lap"], 1),
            _ => {}
        }
    }
    for (told, seat) in seats.as_array().unwrap().iter().zip(after["seats"].as_array().unwrap()) {
        assert!(["square", "counters", "lap"].iter().all(|field| told[field] == seat[field]), "{before}\n{after}");
    }
}

/// Writes replies as a few lines: what happened, and then what is waited for.
fn transcript(replies: &[Json]) -> String {
    let short = |json: &Json| {
        let fields = json.as_object().unwrap().iter().filter(|(key, _)| !matches!(key.as_str(), "seat" | "kind"));
        let values: String = fields.map(|(_, value)| format!(" {value}").replace('"', "")).collect();
        format!("{}{values}", json["kind"].as_str().unwrap())
    };
    let line = |reply: &Json| {
        let told: String = events(reply).iter().map(|event| format!("{} {}; ", event["seat"], short(event))).collect();
        format!("{told}=> {} {}\n", reply["seat"], short(&reply["waits_for"]))
    };
    replies.iter().map(line).collect()
}

#[test]
fn forks_questions_cards_and_holds_are_told_in_order() {
    let text = race(
        r#"occupied = "send-home"
        [quiz]
        chance = 1.0
        right = { move = 1 }
        wrong = "back"
        [[branch]]
        name = "Wood"
        from = 4
        to = 9
        squares = 2
        [[square]]
        at = [2, 5, 6, "4a", 13]
        text = "Two and two?"
        answer = "Four"
        [[square]]
        at = [3, 9, 11, 16]
        card = "Luck"
        [[square]]
        at = [7, 12]
        miss = 1
        [[square]]
        at = [10, 15]
        until = [4, 5, 6]
        [[deck]]
        name = "Luck"
        card = [{ text = "Wind", move = 2 }, { text = "Sun", throw_again = true }, { text = "A fish?", answer = "Cod" }]"#,
    );
    let game = Match::of(&text, 2);
    insta::assert_snapshot!([1, 2, 3].map(|seed| transcript(&game.played(seed, 24))).join("\n"));
    for answers in [&[1][..], &[0, 2], &[usize::MAX]] {
        assert_eq!(game.after(1, answers)["error"]["kind"], "other");
    }
    assert_eq!(Match::of(&text, 5).after(1, &[])["error"]["kind"], "limit");
}

#[test]
fn a_piece_walks_as_many_squares_as_it_threw_also_round_a_loop_and_back_from_the_goal() {
    let ring = race("laps = 5").replace("serpentine", "loop").replace("20", "10").replace("1d6", "2d12");
    for text in [race(""), ring] {
        let replies = Match::of(&text, 2).played(4, LONGEST);
        let (last, others) = replies.split_last().unwrap();
        assert_eq!(last["waits_for"]["winners"], json!([last["seat"]]));
        for reply in &others[1..] {
            let [threw, walked, ..] = events(reply) else { panic!("{reply}") };
            let faces = threw["faces"].as_array().unwrap().iter().map(|face| face.as_str().unwrap().parse::<usize>());
            assert_eq!(faces.sum::<Result<usize, _>>(), Ok(walked["path"].as_array().unwrap().len()));
        }
    }
}

#[test]
fn a_deck_runs_down_before_any_card_comes_again() {
    let text = race(
        "[[square]]\nat = '1-19'\ncard = 'Tasks'\n[[deck]]\nname = 'Tasks'\n\
        card = [{ text = 'Sing' }, { text = 'Hop' }, { text = 'Clap' }, { text = 'Rest', miss = 1 }]",
    );
    let replies = Match::of(&text, 4).played(7, 12);
    let drawn: Vec<_> = replies.iter().flat_map(events).filter_map(|event| event["text"].as_str()).collect();
    assert!(drawn.len() >= 8);
    assert!(drawn.chunks(4).all(|round| BTreeSet::from_iter(round).len() == round.len()), "{drawn:?}");
}

#[test]
fn a_game_in_which_all_wait_for_ever_is_a_draw() {
    let text = race("[[square]]\nat = [2, 3, 4, 5, 6]\nwait = true");
    let game = Match::of(&text, 2);
    let mut ends = (0..9).map(|seed| game.played(seed, 4).pop().unwrap());
    let draw = ends.find(|end| end["waits_for"]["kind"] == "end").unwrap();
    assert_eq!(draw["waits_for"]["winners"], json!([]));
    assert!(draw["seats"].as_array().unwrap().iter().all(|seat| seat["is_held"] == true));
}

#[test]
fn the_fullest_purse_wins_whoever_is_home() {
    let text = race(
        "finish = 'reach'\n[counters]\neach = 3\nwin = 'most'\n[[square]]\nat = '2-19'\ngain = 3\n\
        [[square]]\nat = 1\npay = 5",
    );
    let game = Match::of(&text, 3);
    let ends: Vec<_> = (0..8).map(|seed| game.played(seed, LONGEST).pop().unwrap()).collect();
    for end in &ends {
        let purses: Vec<_> = end["seats"].as_array().unwrap().iter().map(|seat| seat["counters"].as_u64()).collect();
        assert_eq!(purses.get(end["waits_for"]["winners"][0].as_u64().unwrap() as usize), purses.iter().max());
    }
    assert!(ends.iter().any(|end| end["waits_for"]["winners"][0] != end["seat"]));
}

#[test]
fn the_events_of_built_in_games_add_up() {
    let mut kinds = BTreeSet::new();
    for name in ["goose-stakes", "market-day", "over-the-hills", "rainbow-road"] {
        let replies = Match::of(&built_in(name), 4).played(1, 50);
        kinds.extend(replies.iter().flat_map(events).map(|event| event["kind"].as_str().unwrap().to_owned()));
    }
    for kind in ["threw", "walked", "jumped", "rule", "drew", "gained", "paid", "displaced", "sat-out", "lap"] {
        assert!(kinds.contains(kind), "{kind}");
    }
}
