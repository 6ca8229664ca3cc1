//! Random small races, on which the proofs are held against a list of all positions, and each witness is replayed from its words.

mod every_rule;
mod random_game;

use std::collections::BTreeMap;

pub use random_game::with_every_rule;

use crate::diagnostic::{Diagnostic, Findings, Location, Source};
use crate::game::{Board, Race};
use crate::play::{Chain, Choices, Engine, Hold, Move, MoveKind, Occupied, Piece, State, Throw};
use crate::random::Random;
use crate::resolve::{self, Texts};

/// Gives how many random games to try: `usual`, times the variable `FUZZ` if that is set.
pub fn times(usual: u64) -> u64 {
    usual * std::env::var("FUZZ").map_or(1, |times| times.parse().unwrap())
}

/// Crowded with effects, so that many have faults.
pub fn random_spec(seed: u64) -> String {
    let random = &mut Random::new(seed);
    let (squares, players, start) = (10 + random.below(9), 1 + random.below(3), random.below(2));
    let mut pick = |choices: &[&'static str]| choices[random.below(choices.len())];
    let mut spec = format!(
        "title = 'x'\n[track]\nsquares = {squares}\n[play]\nplayers = {players}\nstart = {start}\ndice = '{}'\nfinish = '{}'\noccupied = '{}'\nstart_shared = {}\n",
        pick(&["1d2", "1d2", "1d3", "2d2", "1d6", "2d3"]),
        pick(&["bounce", "exact", "reach"]),
        pick(&["share", "stay", "swap", "send-home"]),
        pick(&["true", "false"]),
    );
    let when = pick(&["", "", "at-start", "first-throw", "always"]);
    if !when.is_empty() {
        spec += &format!("[[opening]]\ntotal = 2\nto = {}\nwhen = '{when}'\n", 1 + random.below(squares));
    }
    let (crowding, favorite) = (2 + random.below(5), 1 + random.below(squares - 1));
    for square in start + 1..squares {
        let to = if random.below(2) == 0 { favorite } else { start + random.below(squares + 1 - start) };
        let go = if to == square { "miss = 1".to_owned() } else { format!("go = {to}") };
        let effects = [
            "wait = true",
            "wait = true\nfreed = 'passed'",
            "miss = 2\nfreed = 'replaced'",
            "throw_again = true",
            "repeat = 'onward'",
            "repeat = 'backward'",
            "repeat = 'forward'",
            &go,
            &go,
            &go,
            &go,
            &go,
        ];
        if random.below(10) < crowding {
            let effect = effects[random.below(effects.len())];
            let joined = if effect.starts_with("go") && random.below(4) == 0 { "\nthrow_again = true" } else { "" };
            spec += &format!("[[square]]\nat = {square}\n{effect}{joined}\n");
        }
    }
    spec
}

/// Gives the race, its findings, and whether a draw is held possible.
pub fn proved(spec: &str) -> (Race, Vec<Diagnostic>, bool) {
    try_to_prove(spec).unwrap_or_else(|faults| panic!("{faults:?}"))
}

pub fn proved_if_valid(spec: &str) -> Option<(Race, Vec<Diagnostic>, bool)> {
    try_to_prove(spec).ok()
}

fn try_to_prove(spec: &str) -> Result<(Race, Vec<Diagnostic>, bool), Vec<Diagnostic>> {
    let findings = &mut Findings::default();
    let spec = crate::spec::parse(&Source::new(Location::CommandLine, spec.to_owned()), findings).unwrap();
    let system = crate::MemoryFiles::new();
    let files = crate::files::Files::new(&system, &crate::diagnostic::Location::File("game.toml".into()));
    let game = resolve::game(&spec, true, &Default::default(), &mut Texts::new("en", "en"), &files, findings).unwrap();
    if findings.error_count() > 0 {
        return Err(std::mem::take(findings).finish(&[]));
    }
    let verdict = super::game(&game, findings);
    let Board::Race(race) = game.board else { panic!("not a race") };
    Ok((*race, std::mem::take(findings).finish(&[]), verdict.draw_possible))
}

fn square(said: &str) -> u16 {
    if said.starts_with("the start") {
        0
    } else {
        said.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
    }
}

fn throw(race: &Race, said: &str) -> Throw {
    let is_meant = |throw: &Throw| {
        said == throw.total().to_string() || said == throw.faces.iter().map(u8::to_string).collect::<Vec<_>>().join("+")
    };
    race.dice.throws().into_iter().find(is_meant).unwrap()
}

fn after<'a>(text: &'a str, lead: &str) -> &'a str {
    text.split_once(lead).map_or("", |(_, rest)| rest)
}

/// Plays one throw of a lone piece. `None` is a move that never ends.
fn travel<'a>(engine: &'a Engine<'_>, piece: Piece, throw: &Throw) -> Option<&'a Move> {
    let made = engine.moves_alone(piece, Choices::All)[engine.outcome_of(throw).unwrap()];
    (made.kind != MoveKind::Endless).then_some(made)
}

/// Gives the lone piece after the throws that are said to get it there.
fn arrived(race: &Race, engine: &Engine<'_>, message: &str) -> Piece {
    let throws = after(message, "to get there, throw ").split(')').next().unwrap().replace(" and ", ", ");
    throws.split(", ").filter(|said| !said.is_empty()).fold(Piece::at_start(race), |piece, said| {
        Piece::free_on(travel(engine, piece, &throw(race, said)).unwrap().to)
    })
}

fn replay_deadlock(race: &Race, engine: &Engine<'_>, message: &str) {
    let mut state = State::at_start(race, race.players.fewest.into());
    for said in
        after(message, "can win: ").split("; then").next().unwrap().split(", ").filter(|said| said.contains("throws"))
    {
        engine.skip_held_turns(&mut state);
        let seat = state.mover();
        assert_eq!(said.as_bytes()[0], b'A' + seat as u8, "{message}");
        let thrown = throw(race, after(said, "throws ").split(' ').next().unwrap());
        engine.step(&mut state, engine.outcome_of(&thrown).unwrap(), |_| {});
        assert!(!state.is_won() && state.pieces()[seat].square == square(after(said, "(to ")), "{message}");
    }
    assert!(engine.is_surely_dead(&state, Choices::All, usize::MAX), "{message}");
}

/// Tries every throw from a square, again and again.
fn can_finish(race: &Race, engine: &Engine<'_>, piece: Piece) -> bool {
    let mut reached = vec![piece];
    let mut next = 0;
    while let Some(&piece) = reached.get(next) {
        next += 1;
        for made in race.dice.throws().iter().filter_map(|throw| travel(engine, piece, throw)) {
            let is_displaced =
                matches!(race.occupied, Occupied::Swap | Occupied::SendHome) && !race.effect(made.to).freed_when_passed;
            let goes_on = made.hold != Hold::Wait || (race.players.most > 1 && !is_displaced);
            if goes_on && !reached.contains(&Piece::free_on(made.to)) {
                reached.push(Piece::free_on(made.to));
            }
        }
    }
    reached.iter().any(|piece| piece.square == race.goal)
}

#[test]
fn every_witness_can_be_replayed_and_every_verdict_agrees_with_all_positions() {
    let mut seen: BTreeMap<String, usize> = BTreeMap::new();
    for seed in 0..times(2500) {
        let spec = random_spec(seed);
        let (race, findings, draw_possible) = proved(&spec);
        let engine = Engine::new(&race).unwrap();
        for finding in &findings {
            let (message, piece) = (finding.message(), arrived(&race, &engine, finding.message()));
            let told = || throw(&race, after(message, "a throw of ").split(':').next().unwrap());
            // A rival may have spent the first throw.
            let either = || {
                [piece, Piece::free_on(piece.square)].map(|piece| travel(&engine, piece, &told()).map(|made| made.to))
            };
            let is_told_from_here = || piece.square == square(after(message, ": from ")) || race.first_throw_matters();
            match finding.code() {
                "endless-move" if race.first_throw_matters() => {
                    assert!(
                        travel(&engine, Piece::free_on(square(after(message, ": from "))), &told()).is_none(),
                        "{message}\n{spec}"
                    );
                }
                "endless-move" => assert!(is_told_from_here() && either().contains(&None), "{message}\n{spec}"),
                "instant-win" => assert!(either().contains(&Some(race.goal)), "{message}\n{spec}"),
                "unwinnable" => assert!(
                    Chain::explore(&engine, race.players.fewest.into(), Choices::All, 1 << 24).unwrap().dead()[0],
                    "{message}\n{spec}"
                ),
                "trap" => assert!(
                    !can_finish(&race, &engine, Piece::free_on(square(after(message, "a piece on ")))),
                    "{message}\n{spec}"
                ),
                "deadlock" => replay_deadlock(&race, &engine, message),
                other => assert!(["unreachable-square", "pattern-break"].contains(&other), "{message}\n{spec}"),
            }
            *seen.entry(finding.code().to_owned()).or_default() += 1;
        }
        if findings.iter().all(|finding| finding.severity() != crate::Severity::Error) {
            let dead =
                Chain::explore(&engine, race.players.fewest.into(), Choices::All, usize::MAX / 100).unwrap().dead();
            assert!(draw_possible == dead.contains(&true) && !dead[0], "{spec}");
            assert!(
                !draw_possible || findings.iter().any(|finding| ["deadlock", "trap"].contains(&finding.code())),
                "{spec}"
            );
            *seen.entry(format!("draw {draw_possible}")).or_default() += 1;
        }
    }
    for kind in ["endless-move", "instant-win", "unwinnable", "trap", "deadlock", "draw false"] {
        assert!(seen[kind] >= 20, "{seen:?}");
    }
}

fn codes(play: &str, squares: &str) -> Vec<String> {
    let (_, findings, _) =
        proved(&format!("title = 'x'\n[track]\nsquares = 1000\n[play]\n{play}\n[[square]]\n{squares}"));
    findings.iter().map(|finding| finding.code().to_owned()).collect()
}

#[test]
fn eight_players_on_a_thousand_squares_are_settled_without_listing_positions() {
    for occupied in ["share", "stay", "swap", "send-home"] {
        let play = format!("players = 8\noccupied = '{occupied}'");
        assert_eq!(codes(&play, "at = [101, 230, 377, 451, 590, 733, 871]\nwait = true"), [""; 0], "{occupied}");
        for freed in ["replaced", "passed"] {
            let eight = format!("at = [101, 230, 377, 451, 590, 733, 871, 950]\nwait = true\nfreed = '{freed}'");
            assert_eq!(codes(&play, &eight), ["deadlock"], "{occupied}, {freed}");
        }
    }
}

#[test]
fn a_search_that_runs_out_says_so() {
    // Everyone must wait at 500 or 501, but of eight players, one is always free.
    assert_eq!(codes("players = 8\ndice = '1d2'", "at = [500, 501]\nwait = true"), ["unproven"]);
}

#[test]
fn pieces_that_can_only_send_each_other_home_cannot_win() {
    assert_eq!(codes("players = 2\ndice = '1d2'\noccupied = 'send-home'", "at = [1, 2]\ngo = 5"), ["unwinnable"]);
    assert_eq!(
        codes("players = 2\ndice = '1d2'\noccupied = 'send-home'", "at = [10, 11]\nwait = true"),
        ["unwinnable"]
    );
}
