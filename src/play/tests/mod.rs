mod cards;
mod throws;

use super::Motion::By;
use super::*;

/// A plain race to square 12 with one die of four sides, so that the pick 2 is a throw of 3.
fn line() -> Rules {
    Rules { players: Players { fewest: 2, most: 2 }, dice: Dice { count: 1, sides: 4 }, ..Rules::plain(12) }
}

/// The same race with a short cut: 2, 13, 14, 9.
fn forked() -> Rules {
    let branches = vec![Branch { name: None, from: 2, to: 9, first: 13, length: 2, take: Take::Choice }];
    let (effects, traits) = (vec![Effect::default(); 15], vec![Traits::default(); 15]);
    Rules { graph: SquareGraph::branched(12, &branches), branches, effects, traits, ..line() }
}

fn on(square: Square) -> Piece {
    Piece::free_on(square)
}

fn held(square: Square, hold: Hold) -> Piece {
    Piece { hold, ..Piece::free_on(square) }
}

/// Plays the picks, and gives the events in words and the pieces as they then stand.
fn play(rules: &Rules, pieces: &[Piece], picks: &[usize]) -> (String, Vec<Piece>) {
    let (engine, mut state, mut events) = (Engine::new(rules).unwrap(), State::of(pieces), Vec::new());
    for &pick in picks {
        engine.step(&mut state, pick, |event| {
            let squares = |made: &Move| made.legs.iter().map(|leg| leg.to).collect::<Vec<_>>();
            events.push(match event {
                Event::Moved(made) => format!("Moved {:?}", squares(made)),
                Event::Cancelled(made) => format!("Cancelled {:?}", squares(made)),
                Event::Displaced { seat } => format!("Displaced {seat}"),
                Event::Freed { seat } => format!("Freed {seat}"),
                other => format!("{other:?}"),
            });
        });
    }
    (events.join(", "), state.pieces().to_vec())
}

/// Does as [`play`], in a game whose only throw is `motion`. `picks` are those that follow the throw.
fn thrown(rules: &Rules, motion: Motion, pieces: &[Piece], picks: &[usize]) -> (String, Vec<Piece>) {
    play(&Rules { thrower: Thrower::Faces(vec![motion]), ..rules.clone() }, pieces, &[&[0], picks].concat())
}

fn said<const N: usize>(events: &str, pieces: [Piece; N]) -> (String, Vec<Piece>) {
    (events.to_owned(), pieces.to_vec())
}

#[test]
fn a_throw_is_a_weighted_chance_and_the_goal_an_end() {
    let rules = Rules { dice: Dice { count: 2, sides: 2 }, ..line() };
    let (engine, mut state) = (Engine::new(&rules).unwrap(), State::of(&[Piece::free_on(0), Piece::free_on(9)]));
    assert!(
        matches!(engine.step(&mut state, 0, |_| {}), Next::Chance(weights) if weights.shares() == [0.25, 0.5, 0.25])
    );
    assert!(matches!(engine.step(&mut state, 1, |_| {}), Next::End { home: 1 }));
    assert!(matches!(engine.step(&mut state, 0, |event| panic!("{event:?}")), Next::End { home: 1 }));
}

#[test]
fn a_held_piece_sits_its_turns_out() {
    let mut rules = line();
    rules.effects[1].hold = Hold::Miss(2);
    let (events, pieces) = play(&rules, &[Piece::free_on(0)], &[0, 0, 0, 3]);
    assert_eq!(events, "Moved [1], TurnEnded, SatOut, TurnEnded, SatOut, TurnEnded, Moved [5], TurnEnded");
    assert_eq!(pieces, [Piece::free_on(5)]);
}

#[test]
fn each_rule_for_a_taken_square_is_reported() {
    for (occupied, said, after) in [
        (Occupied::Share, "Moved [5], TurnEnded", [Piece::free_on(5), held(5, Hold::Miss(1))]),
        (Occupied::Stay, "Cancelled [5], TurnEnded", [Piece::free_on(2), held(5, Hold::Miss(1))]),
        (Occupied::Swap, "Moved [5], Displaced 1, TurnEnded", [5, 2].map(Piece::free_on)),
        (Occupied::SendHome, "Moved [5], Displaced 1, TurnEnded", [5, 0].map(Piece::free_on)),
    ] {
        let played = play(&Rules { occupied, ..line() }, &[Piece::free_on(2), held(5, Hold::Miss(1))], &[2]);
        assert_eq!(played, (said.to_owned(), after.to_vec()));
    }
}

#[test]
fn a_fork_is_a_choice_made_knowing_the_throw() {
    let rules = forked();
    let (engine, mut state) = (Engine::new(&rules).unwrap(), State::of(&[Piece::free_on(1)]));
    assert!(matches!(engine.step(&mut state, 3, |event| panic!("{event:?}")), Next::Choice([3, 13])));
    assert_eq!(play(&rules, &[Piece::free_on(1)], &[3, 0]).0, "Moved [5], TurnEnded");
    assert_eq!(play(&rules, &[Piece::free_on(1)], &[3, 1]).0, "Moved [9], TurnEnded");
    // A throw that ends on the fork asks nothing.
    assert_eq!(play(&rules, &[Piece::free_on(1)], &[0]).0, "Moved [2], TurnEnded");
}

#[test]
fn backward_a_piece_follows_its_branch_and_otherwise_the_main_track() {
    let mut rules = forked();
    rules.effects[14].repeat = Some(Repeat::Backward);
    rules.effects[10].repeat = Some(Repeat::Backward);
    assert_eq!(play(&rules, &[Piece::free_on(1)], &[2, 1]).0, "Moved [14, 1], TurnEnded");
    assert_eq!(play(&rules, &[Piece::free_on(13)], &[2]).0, "Moved [10, 7], TurnEnded");
}

#[test]
fn a_piece_is_passed_only_by_a_move_from_behind_it_to_ahead_of_it() {
    let mut rules = forked();
    rules.effects[4].freed_when_passed = true;
    let frees = |picks: &[usize]| play(&rules, &[Piece::free_on(1), held(4, Hold::Wait)], picks).0.contains("Freed 1");
    assert_eq!([frees(&[3, 0]), frees(&[3, 1]), frees(&[2, 1]), frees(&[2, 0])], [true, true, false, false]);
}

#[test]
fn the_proofs_see_every_choice_and_not_only_the_main_track() {
    let mut rules = forked();
    for square in 4..=7 {
        rules.effects[square].jump = Some(Jump { to: 0, by: None });
    }
    let engine = Engine::new(&rules).unwrap();
    let is_dead = |choices| Chain::explore(&engine, 1, choices, 100).unwrap().dead()[0];
    assert_eq!([is_dead(Choices::All), is_dead(Choices::MainTrack)], [false, true]);

    let graph = MoveGraph::of(&engine, false);
    assert!(graph.trapped().is_empty());
    let mut state = State::at_start(&rules, 1);
    for made in graph.way_to(Piece::free_on(11)) {
        engine.replay(&mut state, made, |_| {});
    }
    assert_eq!(state.pieces(), [Piece::free_on(11)]);
}

#[test]
fn a_position_unpacks_to_its_pieces_with_the_mover_first() {
    let first = Piece { has_first_throw: true, ..Piece::free_on(0) };
    let far = Piece { lap: Rules::MOST_LAPS, ..held(1156, Hold::Miss(60)) };
    let mut pieces = [far, first, held(7, Hold::Wait), on(3), held(9, Hold::Until), on(0), far, on(1)];
    let state = State { mover: 1, ..State::of(&pieces) };
    pieces.rotate_left(1);
    assert_eq!(Position::of(&state).state(8).pieces(), pieces);
}
