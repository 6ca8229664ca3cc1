//! The proofs on games with cards, house rules, branches and loops.

use std::collections::BTreeMap;

use super::{after, proved, proved_if_valid, times, with_every_rule};
use crate::Severity;
use crate::play::{Chain, Choices, Engine, Hold, Move, MoveKind, Piece, State};
use crate::proof::witness;

/// Finds the piece's move that `words` begin with. They must not stand for moves that end differently.
fn told<'a>(engine: &'a Engine<'_>, piece: Piece, words: &str) -> Option<(&'a Move, usize)> {
    let is_told = |made: &&Move| {
        let rest = words.strip_prefix(&witness::picks(engine, made));
        rest.is_some_and(|rest| [",", ":", ")", " and ", " (to", " before"].iter().any(|end| rest.starts_with(end)))
    };
    let moves: Vec<_> = engine.moves_alone(piece, Choices::All).into_iter().filter(is_told).collect();
    assert!(moves.iter().all(|made| made.after() == moves[0].after()), "{words}");
    moves.first().map(|made| (*made, witness::picks(engine, made).len()))
}

/// Gives the lone piece after the moves that are said to get it there.
fn arrived(engine: &Engine<'_>, message: &str) -> Option<Piece> {
    let mut words = after(message, "to get there, ").split_once(' ').map_or(")", |(_, words)| words);
    let mut piece = Piece::at_start(engine.rules);
    while !words.starts_with(')') {
        let (made, length) = told(engine, piece, words)?;
        (piece, words) = (made.after().about_to_throw(), &words[length..]);
        if let Some(rest) = words.strip_prefix(" before a rival ends the hold") {
            (piece, words) = (piece.freed(), rest);
        }
        words = words.trim_start_matches(", ").trim_start_matches(" and ");
    }
    Some(piece)
}

fn replay_deadlock(engine: &Engine<'_>, message: &str) -> State {
    let mut state = State::at_start(engine.rules, engine.rules.players.fewest.into());
    let throws = after(message, "can win: ").split("; then").next().unwrap();
    for said in throws.split("), ").filter(|said| said.contains("(to ")) {
        engine.skip_held_turns(&mut state);
        assert_eq!(said.as_bytes()[0], b'A' + state.mover() as u8, "{message}");
        let (made, _) = told(engine, state.moving_piece(), said.splitn(3, ' ').nth(2).unwrap()).expect(message);
        engine.replay(&mut state, made, |_| {});
    }
    state
}

#[test]
fn every_witness_can_be_replayed_and_every_verdict_agrees_with_all_positions() {
    let mut seen: BTreeMap<String, u64> = BTreeMap::new();
    for seed in 0..times(500) {
        let spec = with_every_rule(seed);
        let Some((race, findings, draw_possible)) = proved_if_valid(&spec) else { continue };
        let engine = Engine::new(&race).unwrap();
        let dead = || Chain::explore(&engine, race.players.fewest.into(), Choices::All, 1 << 24).unwrap().dead();
        // Only a rival can use a first throw up, or leave a piece on the start in a later lap.
        let needs_no_rival = race.players.most == 1 || (!race.first_throw_matters() && race.laps.unwrap_or(1) == 1);
        for finding in &findings {
            let (message, piece) = (finding.message(), arrived(&engine, finding.message()));
            let last_move = || told(&engine, piece?, after(message, " of ")).map(|(made, _)| made);
            let holds = match finding.code() {
                "endless-move" if needs_no_rival => last_move().is_some_and(|made| made.kind == MoveKind::Endless),
                // Its witness does not say whether the piece has thrown before, and has come back to the start.
                "instant-win" if !race.first_throw_matters() => last_move().is_some_and(|made| made.wins),
                "trap" if needs_no_rival => piece.is_some_and(|piece| {
                    message.starts_with(&format!("a piece on {} ", witness::place(&race, piece)))
                        && engine.is_surely_dead(&State::of(&[piece]), Choices::All, usize::MAX)
                }),
                "unwinnable" => dead()[0],
                "deadlock" => engine.is_surely_dead(&replay_deadlock(&engine, message), Choices::All, usize::MAX),
                other => other != "unproven",
            };
            assert!(holds, "{message}\n{spec}");
            *seen.entry(finding.code().to_owned()).or_default() += 1;
        }
        if findings.iter().all(|finding| finding.severity() != Severity::Error) {
            let dead = dead();
            assert!(draw_possible == dead.contains(&true) && !dead[0], "{spec}");
            let is_reported = findings.iter().any(|finding| ["deadlock", "trap"].contains(&finding.code()));
            assert!(is_reported || !draw_possible, "{spec}");
            *seen.entry(format!("draw {draw_possible}")).or_default() += 1;
        }
    }
    for kind in ["endless-move", "instant-win", "unwinnable", "trap", "deadlock"] {
        assert!(seen.get(kind) >= Some(&3), "{seen:?}");
    }
    assert!(seen["draw false"] > times(250), "{seen:?}");
}

fn messages(track: &str, rest: &str) -> Vec<String> {
    let (_, findings, _) = proved(&format!("title = 'x'\n[track]\n{track}\n[play]\n{rest}"));
    findings.iter().map(|finding| format!("{}: {}", finding.code(), finding.message())).collect()
}

#[test]
fn a_witness_names_choices_cards_and_colours() {
    let branch = "dice = '1d2'\n[[branch]]\nfrom = 1\nto = 9\nsquares = 5\n[[square]]\nat = ['1c', '1d']\ncard = 'Luck'\n\
        [[deck]]\nname = 'Luck'\ncard = [{ go = '1b' }]";
    assert_eq!(
        messages("squares = 12\nlayout = 'winding'", branch).iter().find(|found| found.starts_with("trap")).unwrap(),
        "trap: a piece on 1b (to get there, throw 1 and 2 by way of 1a) can never finish: every throw fails (from 1b, a throw \
         of 1 with the Luck card \"go to 1b\": 1c, sent to 1b; from 1b, a throw of 2 with the Luck card \"go to 1b\": 1d, sent \
         to 1b); the same holds on 2 squares in all"
    );
    let colors = "faces = ['red', 'blue']\n[[square]]\nat = 3\nstop = true\ngo = 2";
    assert_eq!(
        messages("squares = 12\ncolors = ['red', 'blue']", colors),
        [
            "unwinnable: nobody can reach square 12: no piece gets further than 2 (to get there, throw blue), and every throw \
          fails (from 2, a throw of blue: stops on 3, sent to 2; from 2, a throw of red: 3, sent to 2)"
        ]
    );
}

#[test]
fn an_until_whose_throw_only_leads_back_to_it_is_a_trap() {
    let spec = "players = 1\ndice = '1d3'\n[[square]]\nat = 4\nuntil = 2\n[[square]]\nat = 6\nrepeat = 'backward'";
    let (race, findings, _) = proved(&format!("title = 'x'\n[track]\nsquares = 12\n[play]\n{spec}"));
    assert_eq!(arrived(&Engine::new(&race).unwrap(), findings[0].message()).map(|piece| piece.hold), Some(Hold::Until));
    assert_eq!(findings[0].code(), "trap");
}

#[test]
fn a_crowded_loop_is_settled_without_listing_positions() {
    for play in ["occupied = 'stay'", "occupied = 'stay'\nstart_shared = false", "occupied = 'send-home'"] {
        let squares = "[[square]]\nat = [7, 30]\nuntil = 'double'\n[[square]]\nat = 20\nwait = true";
        let rest = format!("players = [2, 8]\nlaps = 10\nstart_on = 'double'\n{play}\n{squares}");
        assert_eq!(messages("squares = 60\nlayout = 'loop'", &rest), [""; 0], "{play}");
    }
}

#[test]
fn a_game_with_too_many_moves_is_past_a_limit() {
    let found = messages("squares = 900\nlayout = 'loop'", "dice = '4d20'\nlaps = 10");
    assert!(found.len() == 1 && found[0].starts_with("limit: this game is too large to check"), "{found:?}");
}
