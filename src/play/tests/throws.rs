//! Faces, colours, house rules, branches and loops.

use super::*;

fn colored(mut rules: Rules, color: &str, squares: &[usize]) -> Rules {
    for &square in squares {
        rules.traits[square].marks.push(color.to_owned());
    }
    rules
}

fn to_red(times: usize) -> Motion {
    Motion::Next(vec!["red".to_owned(); times])
}

fn ring(laps: u8) -> Rules {
    Rules { graph: SquareGraph::ring(12), laps: Some(laps), ..line() }
}

fn in_lap(lap: u8, square: Square) -> Piece {
    Piece { lap, ..Piece::free_on(square) }
}

#[test]
fn a_negative_throw_sets_off_its_square_and_repeats_backward() {
    let mut rules = line();
    rules.effects[5].repeat = Some(Repeat::Onward);
    rules.effects[3].hold = Hold::Miss(1);
    assert_eq!(thrown(&rules, By(-2), &[on(7)], &[]), said("Moved [5, 3], TurnEnded", [held(3, Hold::Miss(1))]));
    assert_eq!(thrown(&rules, By(-4), &[on(1)], &[]).1, [on(0)]);
}

#[test]
fn a_zero_sets_nothing_off_and_disturbs_nobody() {
    let mut rules = Rules { occupied: Occupied::SendHome, ..line() };
    rules.effects[5].throw_again = true;
    assert_eq!(thrown(&rules, By(0), &[on(5), on(5)], &[]), said("Moved [], TurnEnded", [on(5), on(5)]));
}

#[test]
fn colours_are_one_leg_that_ends_on_the_goal_under_any_finish() {
    let mut rules = colored(Rules { finish: Finish::Exact, ..line() }, "red", &[3, 6]);
    rules.effects[3].hold = Hold::Wait;
    assert_eq!(thrown(&rules, to_red(2), &[on(0)], &[]), said("Moved [6], TurnEnded", [on(6)]));
    assert_eq!(thrown(&rules, to_red(2), &[on(6)], &[]).0, "Moved [12]");
    assert_eq!(thrown(&rules, Motion::To(3), &[on(6)], &[]).1, [on(3)]);
}

#[test]
fn until_is_ended_by_its_throw_even_if_the_move_cannot_be_made() {
    let mut rules = Rules { occupied: Occupied::Stay, finish: Finish::Exact, ..line() };
    rules.effects[9].hold = Hold::Until;
    rules.traits[9].until = vec![Wanted::Number(2), Wanted::Number(4)];
    let after = |number| thrown(&rules, By(number), &[held(9, Hold::Until), on(11)], &[]).1[0];
    // The wrong number, the wrong sign, a taken square, and too far.
    assert_eq!([1, -2, 2, 4].map(after), [held(9, Hold::Until), held(9, Hold::Until), on(9), on(9)]);
    // A piece that was sent there is not held.
    assert_eq!(thrown(&rules, By(1), &[on(9)], &[]).1, [on(10)]);
}

#[test]
fn a_double_is_told_from_other_throws_of_its_total() {
    let rules = Rules { dice: Dice { count: 2, sides: 3 }, again_on: vec![Wanted::Double], ..line() };
    let engine = Engine::new(&rules).unwrap();
    let ways = |made: &&Move| engine.throws()[made.throw()].ways * u32::from(made.throw_again);
    assert_eq!(engine.moves_alone(on(0), Choices::All).iter().map(ways).collect::<Vec<_>>(), [1, 0, 0, 1, 0, 1]);
}

#[test]
fn start_on_comes_before_an_opening_and_a_spent_throw_is_the_first() {
    let opening = Opening { faces: None, total: 2, to: 8, when: When::FirstThrow };
    let rules = Rules { start_on: vec![Wanted::Number(3)], openings: vec![opening], ..line() };
    assert_eq!(thrown(&rules, By(2), &[Piece::at_start(&rules)], &[]), said("Cancelled [], TurnEnded", [on(0)]));
    assert_eq!(thrown(&rules, By(3), &[on(0)], &[]).1, [on(3)]);
}

#[test]
fn again_on_gives_one_more_throw_after_a_move_that_is_made_and_leaves_the_piece_free() {
    let mut rules =
        Rules { again_on: vec![Wanted::Number(3)], occupied: Occupied::Stay, finish: Finish::Exact, ..line() };
    rules.start_on = vec![Wanted::Number(1)];
    rules.effects[5].hold = Hold::Miss(1);
    rules.effects[6].throw_again = true;
    let goes_on = |from| !thrown(&rules, By(3), &[on(from), on(7)], &[]).0.contains("TurnEnded");
    // Plain, with `throw_again`; then spent, held, blocked and too far.
    assert_eq!([1, 3, 0, 2, 4, 10].map(goes_on), [true, true, false, false, false, false]);
    assert!(play(&rules, &[on(3)], &[2, 0]).0.ends_with("Moved [7], TurnEnded"));
}

#[test]
fn a_stop_ends_only_forward_legs_of_a_throw_and_has_room_for_all() {
    let mut rules = colored(Rules { occupied: Occupied::Swap, ..line() }, "red", &[11]);
    rules.traits[10].is_stop = true;
    rules.effects[7].jump = Some(Jump { to: 11, by: Some(4) });
    let ends = |motion, from| thrown(&rules, motion, &[on(from)], &[]).1[0].square;
    assert_eq!([ends(By(5), 9), ends(to_red(1), 2), ends(By(1), 10)], [10, 10, 11]);
    assert_eq!([ends(By(-2), 11), ends(By(4), 11), ends(By(1), 6)], [9, 9, 11]);
    assert_eq!(thrown(&rules, By(3), &[on(8), on(10)], &[]).1, [on(10), on(10)]);
}

#[test]
fn a_landing_branch_is_taken_by_a_leg_that_begins_on_its_fork_and_never_by_a_move() {
    let mut rules = forked();
    rules.branches[0].take = Take::Landing;
    let ends = |rules: &Rules, number, from| thrown(rules, By(number), &[on(from)], &[]).1[0].square;
    assert_eq!([ends(&rules, 2, 2), ends(&rules, 3, 1)], [14, 4]);
    rules.effects[2].repeat = Some(Repeat::Onward);
    assert_eq!(ends(&rules, 2, 0), 14);
    rules.effects[2] = Effect { jump: Some(Jump { to: 4, by: Some(2) }), ..Effect::default() };
    assert_eq!(ends(&rules, 2, 0), 4);
}

#[test]
fn best_play_takes_the_quicker_way_and_the_main_track_on_a_tie() {
    // Every throw is a 1. The branch has two squares, where the main track has six.
    let takes_branch = |hold| {
        let mut rules = Rules { thrower: Thrower::Faces(vec![By(1)]), ..forked() };
        rules.effects[13].hold = hold;
        rules.effects[14].hold = Hold::Miss(1);
        let mut engine = Engine::new(&rules).unwrap();
        engine.prefer_best_ways();
        engine.moves_alone(on(2), Choices::Preferred)[0].to == 13
    };
    assert_eq!(
        [Hold::Miss(2), Hold::Miss(3), Hold::Wait, Hold::Miss(4)].map(takes_branch),
        [true, false, false, false]
    );
}

#[test]
fn best_play_shuns_a_trap_even_where_no_way_is_free_of_traps() {
    // Without a 1, a piece on 11 can never finish.
    let faces = Thrower::Faces(vec![By(2), By(3)]);
    let mut rules = Rules { thrower: faces, finish: Finish::Exact, ..forked() };
    rules.effects[4].jump = Some(Jump { to: 11, by: None });
    let mut engine = Engine::new(&rules).unwrap();
    engine.prefer_best_ways();
    assert_eq!(engine.moves_alone(on(2), Choices::Preferred)[0].to, 14);
}

#[test]
fn a_lap_ends_on_the_start_is_never_lost_and_the_last_wins_at_once() {
    let mut rules = Rules { occupied: Occupied::SendHome, ..ring(2) };
    rules.effects[12].jump = Some(Jump { to: 1, by: Some(2) });
    rules.effects[10].jump = Some(Jump { to: 2, by: None });
    let after = |motion, piece| thrown(&rules, motion, &[piece], &[]).1[0];
    assert_eq!([after(By(4), on(11)), after(By(1), on(11)), after(By(1), on(9))], [in_lap(1, 2), in_lap(1, 1), on(2)]);
    assert_eq!([after(By(-4), in_lap(1, 2)), after(to_red(1), on(3))], [in_lap(1, 0); 2]);
    assert_eq!(thrown(&rules, By(4), &[in_lap(1, 11), on(2)], &[]), said("Moved [0]", [in_lap(2, 0), on(2)]));
    assert_eq!(thrown(&rules, By(2), &[on(1), in_lap(1, 3)], &[]).1, [on(3), in_lap(1, 0)]);
}

#[test]
fn on_a_loop_a_piece_is_passed_by_a_throw_that_goes_over_it() {
    let mut rules = ring(3);
    for square in [1, 5, 12] {
        rules.effects[square].freed_when_passed = true;
    }
    let frees = |square| thrown(&rules, By(4), &[on(11), held(square, Hold::Miss(2))], &[]).0.contains("Freed");
    assert_eq!([12, 1, 5].map(frees), [true, true, false]);
}
