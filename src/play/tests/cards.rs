//! Event cards, questions and counters.

use super::*;

const RIGHT: usize = 0;
const WRONG: usize = 1;

fn moving(motion: Motion) -> Action {
    Action { motion: Some(motion), ..Action::default() }
}

/// Square 5 draws from a deck of this one card.
fn with_card(mut rules: Rules, action: Action, is_question: bool) -> Rules {
    rules.decks = vec![Deck { cards: vec![Card { action, count: 1, is_question }], ..Deck::default() }];
    rules.effects[5].card = Some(0);
    rules
}

/// Square 5 is a question with this effect. A right answer moves on by 1.
fn with_question(effect: Effect, wrong: Wrong) -> Rules {
    let mut rules = Rules { quiz: Some(Quiz { chance: 0.5, right: moving(By(1)), wrong }), ..line() };
    (rules.effects[5], rules.traits[5].is_question) = (effect, true);
    rules
}

/// Gives the piece after a throw from 3 to 5, with a right answer and with a wrong one.
fn answered(rules: &Rules) -> [Piece; 2] {
    [RIGHT, WRONG].map(|answer| thrown(rules, By(2), &[on(3)], &[answer]).1[0])
}

#[test]
fn an_event_card_ends_the_move_passes_stops_and_wins_under_any_finish() {
    let mut rules = Rules { finish: Finish::Exact, occupied: Occupied::Stay, ..line() };
    rules.traits[6].is_stop = true;
    rules.effects[8].hold = Hold::Wait;
    let drawn = |by, rival| thrown(&with_card(rules.clone(), moving(By(by)), false), By(2), &[on(3), on(rival)], &[]);
    assert_eq!(drawn(3, 5), said("Moved [5, 8], TurnEnded", [on(8), on(5)]));
    assert_eq!(drawn(3, 8), said("Cancelled [5, 8], TurnEnded", [on(3), on(8)]));
    assert_eq!([drawn(20, 1).0, drawn(-20, 0).0], ["Moved [5, 12]", "Moved [5, 0], TurnEnded"]);
}

#[test]
fn an_answer_decides_between_the_squares_own_effect_and_the_quizs() {
    let jump = |to| Effect { jump: Some(Jump { to, by: None }), ..Effect::default() };
    for (effect, after) in [
        (Effect::default(), [on(6), on(4)]),
        (Effect { gain: 2, ..Effect::default() }, [on(6), on(4)]),
        (jump(1), [on(6), on(1)]),
        (jump(9), [on(9), on(4)]),
        (Effect { hold: Hold::Miss(1), ..jump(9) }, [on(6), held(9, Hold::Miss(1))]),
    ] {
        assert_eq!(answered(&with_question(effect, Wrong::Does(moving(By(-1))))), after, "{effect:?}");
    }
    let without_quiz = Rules { quiz: None, ..with_question(jump(1), Wrong::Back) };
    assert_eq!(thrown(&without_quiz, By(2), &[on(3)], &[]).1, [on(1)]);
}

#[test]
fn a_card_that_names_a_square_is_a_setback_or_a_reward_by_where_it_is_drawn() {
    let quiz = Rules { quiz: with_question(Effect::default(), Wrong::Back).quiz, ..line() };
    assert_eq!(answered(&with_card(quiz.clone(), moving(Motion::To(1)), true)), [on(6), on(1)]);
    assert_eq!(answered(&with_card(quiz, moving(Motion::To(9)), true)), [on(9), on(3)]);
}

#[test]
fn a_throw_that_is_taken_back_still_frees_and_earns_no_other() {
    let mut rules = Rules { again_on: vec![Wanted::Number(2)], ..with_question(Effect::default(), Wrong::Back) };
    rules.effects[3].hold = Hold::Until;
    rules.traits[3].until = vec![Wanted::Number(2)];
    assert_eq!(thrown(&rules, By(2), &[held(3, Hold::Until)], &[WRONG]), said("Cancelled [5], TurnEnded", [on(3)]));
}

#[test]
fn a_question_replaces_its_occupant_only_when_its_own_effect_applies() {
    let well = Effect { hold: Hold::Wait, freed_when_replaced: true, ..Effect::default() };
    let mut rules = Rules { occupied: Occupied::Stay, ..with_question(well, Wrong::Back) };
    rules.quiz.as_mut().unwrap().right = Action::default();
    let after = |answer| thrown(&rules, By(2), &[on(3), held(5, Hold::Wait)], &[answer]).1;
    assert_eq!([after(RIGHT), after(WRONG)], [[on(3), held(5, Hold::Wait)], [held(5, Hold::Wait), on(5)]]);
}

/// Plays the picks with two players, and gives the counters and the seat that is to move or is home.
fn counted(rules: &Rules, counters: Counters, pieces: [Piece; 2], picks: &[usize]) -> (Purses, usize) {
    let (engine, mut state) = (Engine::new(rules).unwrap(), State::of(&pieces));
    let mut purses = Purses::at_start(counters, 2);
    for &pick in picks {
        let seat = state.mover();
        engine.step(&mut state, pick, |event| {
            if let Event::Moved(made) = event {
                purses.settle(seat, made);
            }
        });
    }
    (purses, state.mover())
}

#[test]
fn a_player_pays_what_they_have_and_the_first_home_takes_the_pot() {
    let mut rules = Rules { occupied: Occupied::Stay, ..line() };
    rules.effects[5].pay = 7;
    let counters = Counters { each: 5, ante: 1, has_pot: true, ..Counters::default() };
    let held = |counters, rival, picks| counted(&rules, counters, [on(4), on(rival)], picks).0.held().to_vec();
    assert_eq!(held(counters, 11, &[0, 0]), [0, 10]);
    assert_eq!(held(Counters { ante: 0, has_pot: false, ..counters }, 11, &[0, 0]), [0, 5]);
    // A move that is cancelled costs nothing.
    assert_eq!(held(counters, 5, &[0]), [4, 4]);
}

#[test]
fn on_a_question_gain_needs_a_right_answer_and_pay_a_wrong_one() {
    let rules = with_question(Effect { gain: 2, pay: 3, ..Effect::default() }, Wrong::Does(Action::default()));
    let counters = Counters { each: 10, ..Counters::default() };
    assert_eq!(
        [RIGHT, WRONG].map(|answer| counted(&rules, counters, [on(4), on(0)], &[0, answer]).0.held()[0]),
        [12, 7]
    );
}

#[test]
fn the_most_counters_win_and_of_equals_the_one_who_is_home() {
    let winner = |gain| {
        let mut rules = Rules { graph: SquareGraph::ring(12), laps: Some(1), ..line() };
        rules.effects[5].gain = gain;
        let counters = Counters { lap: 2, win: Win::Most, ..Counters::default() };
        let (purses, home) = counted(&rules, counters, [on(4), on(12)], &[0, 0]);
        purses.winner(home)
    };
    assert_eq!([1, 2, 3].map(winner), [1, 1, 0]);
}
