use super::*;
use crate::proof::tests::{proved, proved_if_valid, random_spec, times, with_every_rule};

#[test]
fn simulation_agrees_with_the_exact_solver_on_random_games() {
    let compared = compare_methods((0..times(150)).map(random_spec));
    assert!(compared > 60, "{compared}");
}

#[test]
fn simulation_agrees_with_the_exact_solver_on_random_games_with_every_rule() {
    let compared = compare_methods((0..times(70)).map(with_every_rule));
    assert!(compared > 30, "{compared}");
}

/// Returns how many of the games were valid, and short enough to simulate.
fn compare_methods(specs: impl Iterator<Item = String>) -> usize {
    const GAMES: u64 = 3000;
    let mut compared = 0;
    for spec in specs {
        let Some((race, findings, draw_possible)) = proved_if_valid(&spec) else { continue };
        if findings.iter().any(|finding| finding.severity() == crate::Severity::Error) {
            continue;
        }
        let players = race.players.fewest.into();
        let exact = of(&race, players, &|_| true).unwrap();
        assert!(exact.margin().is_none() && (exact.win.iter().sum::<f64>() + exact.draw - 1.0).abs() < 1e-8, "{spec}");
        // Best play may avoid a draw, and may also bring one about that other choices would get out of.
        let has_choices = race.branches.iter().any(|branch| branch.take == crate::play::Take::Choice);
        assert!((exact.draw > 0.0) == draw_possible || has_choices, "{spec}");
        let times_home = exact.landings[usize::from(race.goal)];
        assert!((times_home + exact.draw - 1.0).abs() < 1e-8 || race.laps.is_some(), "{spec}");
        let Some(mean) = exact.lengths.mean().filter(|&mean| mean < 60.0 && exact.draw < 0.5) else { continue };
        let mut engine = Engine::new(&race).unwrap();
        engine.prefer_best_ways();
        let simulated = simulation::run(&engine, players, GAMES, Reason::Size, &|_| true).unwrap();
        let chances = |odds: &Odds| [&odds.win[..], &[odds.draw]].concat();
        for (exact, simulated) in chances(&exact).into_iter().zip(chances(&simulated)) {
            assert!(
                (exact - simulated).abs() < 4.5 * (exact * (1.0 - exact) / GAMES as f64).abs().sqrt() + 1e-3,
                "{exact} and {simulated}\n{spec}"
            );
        }
        assert!((simulated.lengths.mean().unwrap() / mean - 1.0).abs() < 0.1, "{spec}");
        assert!(simulated.lengths.shortest() >= exact.lengths.shortest(), "{spec}");
        for (exact, simulated) in exact.landings.iter().zip(&simulated.landings).filter(|_| !draw_possible) {
            assert!((exact - simulated).abs() < 0.05 + 0.12 * exact, "{exact} and {simulated}\n{spec}");
        }
        for shares in exact.branches.iter().zip(&simulated.branches).filter(|_| !draw_possible) {
            assert!((shares.0.unwrap_or(0.0) - shares.1.unwrap_or(0.0)).abs() < 0.07, "{shares:?}\n{spec}");
        }
        compared += 1;
    }
    compared
}

/// Simulates a lone piece on ten squares. `rest` follows the line `[play]`.
fn simulated(rest: &str) -> Odds {
    let (race, ..) = proved(&format!("title = 'x'\n[track]\nsquares = 10\n[play]\nplayers = 1\n{rest}"));
    let engine = Engine::new(&race).unwrap();
    simulation::run(&engine, 1, 4000, solve(&engine, 1, &|_| true).unwrap_err(), &|_| true).unwrap()
}

#[test]
fn a_pile_runs_down_and_is_then_shuffled_again() {
    // The one card that moves comes once in each pile of four, and is needed twice.
    let odds = simulated("deck = 'D'\n[[deck]]\nname = 'D'\ncard = [{ move = 5 }, { text = 'Rest', count = 3 }]");
    assert!(matches!(odds.method, Method::Simulated { reason: Reason::Pile(0), .. }));
    assert_eq!([odds.lengths.shortest(), odds.lengths.percentile(1.0)], [Some(5), Some(8)]);
    assert!((odds.lengths.mean().unwrap() - 6.5).abs() < 0.08);
}

#[test]
fn counters_are_the_means_of_the_games_that_are_won() {
    // The piece stops on 5 in every game, and is right in one of four.
    let square = "[[square]]\nat = 5\nstop = true\ngain = 8\npay = 2\ntext = 'a'\nanswer = 'b'";
    let rest = format!("finish = 'reach'\n{square}\n[quiz]\nchance = 0.25\n[counters]\nante = 1\nwin = 'most'");
    let MeanCounters { held, pot, .. } = simulated(&rest).counters.unwrap();
    assert!((held[0] - 12.0).abs() < 0.25 && (pot - 2.5).abs() < 0.06, "{held:?}, {pot}");
}

#[test]
fn a_game_of_billions_of_turns_is_solved_exactly() {
    // Only forty 2s in a row win, and the wait for those is 2^41 - 2 throws.
    let odd: Vec<_> = (1..80).step_by(2).collect();
    let (race, ..) = proved(&format!(
        "title = 'x'\n[track]\nsquares = 80\n[play]\ndice = '1d2'\n[[square]]\nat = {odd:?}\ngo = 'start'"
    ));
    let odds = of(&race, 1, &|_| true).unwrap();
    assert!((odds.lengths.mean().unwrap() / ((1u64 << 41) - 2) as f64 - 1.0).abs() < 1e-6, "{:?}", odds.lengths.mean());
    assert_eq!(odds.lengths.shortest(), Some(40));
}

#[test]
fn one_piece_gives_the_same_odds_as_all_pieces_where_they_cannot_affect_each_other() {
    let mut compared = 0;
    for (spec, players) in (0..times(120)).flat_map(|seed| [(random_spec(seed), 3), (with_every_rule(seed), 2)]) {
        let Some((race, findings, _)) = proved_if_valid(&spec) else { continue };
        if findings.iter().any(|finding| finding.severity() == crate::Severity::Error) {
            continue;
        }
        let mut engine = Engine::new(&race).unwrap();
        engine.prefer_best_ways();
        let Some(Ok(one)) = solve_from_one_piece(&engine, players, &|_| true) else { continue };
        let all = solve_all_pieces(&engine, players, &|_| true).unwrap();
        let figures = |odds: &Odds| {
            let lengths = [odds.draw, odds.lengths.mean().unwrap(), odds.lengths.share(5.0, 20.0)];
            [&odds.win[..], &odds.landings, &odds.hits, &lengths].concat()
        };
        for (one, all) in figures(&one).into_iter().zip(figures(&all)) {
            assert!((one - all).abs() < 1e-7 * (1.0 + all), "{one} and {all}\n{spec}");
        }
        assert_eq!(one.lengths.shortest(), all.lengths.shortest(), "{spec}");
        compared += 1;
    }
    assert!(compared > 8, "{compared}");
}

#[test]
fn a_long_tail_an_unfair_seat_and_an_idle_square_are_pointed_out() {
    let spoilers = |squares: u16, rest: &str| {
        let (race, ..) = proved(&format!("title = 'x'\n[track]\nsquares = {squares}\n[play]\ndice = '1d6'\n{rest}"));
        of(&race, 2, &|_| true).unwrap().spoilers(&race)
    };
    assert_eq!(spoilers(40, "[[square]]\nat = 9\nmiss = 1"), []);
    assert_eq!(spoilers(10, "finish = 'reach'"), [Spoiler::Advantage { best: 0, worst: 1 }]);
    assert!(matches!(spoilers(20, "[[square]]\nat = '16-19'\ngo = 'start'")[..], [Spoiler::LongTail(_)]));
    // Many pieces are sent to 20, but no throw ends there.
    let passed_over = "[[square]]\nat = '10-15'\ngo = 20\n[[square]]\nat = 20\nmiss = 1";
    assert_eq!(spoilers(60, passed_over), [Spoiler::IdleSquares(vec![20])]);
}
