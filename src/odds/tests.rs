use super::*;
use crate::proof::tests::{proved, random_spec};

#[test]
fn simulation_agrees_with_the_exact_solver_on_random_games() {
    const GAMES: u64 = 3000;
    let mut compared = 0;
    for seed in 0..150 {
        let spec = random_spec(seed);
        let (race, findings, draw_possible) = proved(&spec);
        if findings.iter().any(|finding| finding.severity() == crate::Severity::Error) {
            continue;
        }
        let players = race.players.fewest.into();
        let exact = of(&race, players, &|_| true).unwrap();
        assert!(exact.margin().is_none() && (exact.win.iter().sum::<f64>() + exact.draw - 1.0).abs() < 1e-8, "{spec}");
        assert_eq!(exact.draw > 0.0, draw_possible, "{spec}");
        assert!((exact.landings[usize::from(race.goal)] + exact.draw - 1.0).abs() < 1e-8, "{spec}");
        let Some(mean) = exact.lengths.mean().filter(|&mean| mean < 60.0 && exact.draw < 0.5) else { continue };
        let simulated = simulation::run(&Engine::new(&race).unwrap(), players, GAMES, Reason::Size, &|_| true).unwrap();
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
        compared += 1;
    }
    assert!(compared > 60, "{compared}");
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
