//! `analyze`.

use serde_json::{Value, json};

use crate::project::{Project, TRACK};

fn analyzed(project: &Project, arguments: &str) -> Value {
    serde_json::from_str(&project.run(&format!("analyze {arguments} --json")).1).unwrap()
}

fn is_near(found: &Value, expected: f64, within: f64) -> bool {
    (found.as_f64().unwrap() - expected).abs() < within
}

/// M. Hochman, "Chutes and Ladders": the mean length for one player, with dice of 2 to 15 sides.
#[test]
fn snakes_and_ladders_has_its_published_lengths() {
    let means = [
        60.7625788, 65.9007753, 54.4937116, 45.5619456, 39.2251223, 34.6965984, 31.8532909, 30.2952849, 28.768692,
        27.427206, 27.017742, 26.221553, 25.980534, 25.805895,
    ];
    for (sides, mean) in (2..).zip(means) {
        let project =
            Project::new(&include_str!("../../games/snakes-and-ladders.toml").replace("1d6", &format!("1d{sides}")));
        let turns = &analyzed(&project, "game.toml --players 1")["turns"];
        assert!(is_near(&turns["mean"], mean, 2e-6), "{sides}: {turns}");
        assert!(sides != 6 || [&turns["min"], &turns["median"]] == [7, 32], "{turns}");
    }
}

/// These come from a separate solver.
#[test]
fn the_built_in_races_have_their_known_odds() {
    for (game, first, draw, mean) in [
        ("goose", 0.3928099728, 0.2280248376, 39.42891447),
        ("goose-family", 0.5091607847, 0.0, 30.43802902),
        ("goose-italian", 0.4198389303, 0.1812690805, 30.6724756),
        ("goose-rhyming", 0.5040697617, 0.0, 57.42001163),
        ("gato", 0.5046346407, 0.0, 50.34509157),
        ("oca", 0.5171478758, 0.0, 23.6664332),
    ] {
        let odds = analyzed(&Project::empty(), game);
        assert_eq!([&odds["method"], &odds["players"]], [&json!("exact"), &json!(2)]);
        assert!(
            is_near(&odds["win"][0], first, 1e-8)
                && is_near(&odds["draw"], draw, 1e-8)
                && is_near(&odds["turns"]["mean"], mean, 2e-6),
            "{game}: {odds}"
        );
    }
}

fn sample(name: &str) -> Project {
    Project::new(&std::fs::read_to_string(format!("{}/tests/product/play/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

/// L. Scheffer's and D. Rusin's analyses of Candy Land, and the usual Markov analysis of Hi Ho! Cherry-O.
#[test]
fn a_game_of_colour_cards_and_one_with_a_spinner_have_their_published_lengths() {
    for (game, mean, shortest, median) in [("colour-cards.toml", 39.2, 4, 32), ("orchard-spinner.toml", 15.8, 3, 12)] {
        let turns = &analyzed(&sample(game), "game.toml --players 1")["turns"];
        assert!(is_near(&turns["mean"], mean, 0.05), "{game}: {turns}");
        assert_eq!([&turns["min"], &turns["median"]], [shortest, median], "{game}");
    }
}

/// These come from a separate solver.
#[test]
fn games_with_cards_house_rules_branches_and_loops_have_their_known_odds() {
    for known in serde_json::from_str::<Vec<Value>>(include_str!("play/odds.json")).unwrap() {
        let odds =
            analyzed(&sample(known["game"].as_str().unwrap()), &format!("game.toml --players {}", known["players"]));
        let agrees = |found: &Value, key: &str| is_near(found, known[key].as_f64().unwrap(), 2e-6);
        assert!(
            odds["method"] == "exact" && agrees(&odds["win"][0], "first") && agrees(&odds["turns"]["mean"], "mean"),
            "{known}: {odds}"
        );
    }
}

#[test]
fn branches_counters_and_the_rules_of_cards_are_reported() {
    let project = Project::new(
        r#"title = "Test"
        track = { squares = 10, layout = "winding" }
        play = { dice = "1d6", finish = "reach", players = 1, seconds_per_turn = 60 }
        counters = { each = 4, ante = 1 }
        branch = [{ name = "The ford", from = 1, to = 9, squares = 1, take = "landing" }]
        square = [{ at = "1a", gain = 36 }, { at = 9, card = "Luck" }]
        deck = [{ name = "Luck", card = [{ rule = "Sing a song." }] }]"#,
    );
    let odds = analyzed(&project, "game.toml");
    assert_eq!(
        [&odds["method"], &odds["branches"][0]["name"], &odds["ignored"][0]],
        ["exact", "The ford", "Sing a song."]
    );
    assert!(
        is_near(&odds["branches"][0]["share"], 1.0 / 6.0, 1e-9) && is_near(&odds["landings"]["1a"], 1.0 / 36.0, 1e-9)
    );
    assert!(is_near(&odds["counters"]["mean"][0], 5.0, 0.06) && odds["counters"]["pot"] == 1.0, "{odds}");
    assert_eq!(odds["minutes"], 3.0);
}

#[test]
fn landings_count_each_leg_of_a_move() {
    let project = Project::new(&format!("{TRACK}[play]\ndice = \"1d2\"\n[[square]]\nat = 2\ngo = 20"));
    let landings = &analyzed(&project, "game.toml --players 1")["landings"];
    // Only a 1 and then a 2 gets past square 2.
    for (square, times) in [("1", 0.5), ("2", 0.75), ("3", 0.25), ("30", 1.0)] {
        assert!(is_near(&landings[square], times, 1e-9), "{square}: {landings}");
    }
    assert!(landings["20"].as_f64().unwrap() > 0.75);
}

#[test]
fn many_players_are_simulated_alike_on_any_number_of_cores() {
    let project = Project::new(
        "title = \"Test\"\n[track]\nsquares = 40\n[play]\ndice = \"4d20\"\nfinish = \"reach\"\noccupied = \"swap\"",
    );
    let run = |threads: &str| {
        project
            .command("analyze game.toml --players 8 --json")
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap()
            .stdout
    };
    let (one, three) = (run("1"), run("3"));
    let odds: Value = serde_json::from_slice(&one).unwrap();
    assert!(
        one == three
            && odds["method"] == "simulated"
            && odds["games"] == 1_000_000
            && is_near(&odds["margin"], 0.001, 0.0001),
        "{odds}"
    );
}

#[test]
fn a_range_of_players_gives_a_column_or_an_object_for_each() {
    let project = Project::empty();
    let all = analyzed(&project, "snakes-and-ladders --players 2-4");
    assert_eq!(all[1], analyzed(&project, "snakes-and-ladders --players 3"));
    assert!(all[2]["method"] == "exact" && is_near(&all[2]["turns"]["mean"], 75.5346, 5e-5), "{all}");
    insta::assert_snapshot!(project.run("analyze snakes-and-ladders --players 1-4").1);
}

#[test]
fn the_words_say_what_the_figures_do() {
    insta::assert_snapshot!(Project::empty().run("analyze goose").1);
}

#[test]
fn a_plot_is_written_in_the_format_that_its_name_asks_for() {
    let project = Project::empty();
    for (name, magic) in [("a.pdf", &b"%PDF"[..]), ("b/a.SVG", b"<?xml"), ("a.png", b"\x89PNG")] {
        assert_eq!(project.run(&format!("analyze goose --plot {name} --dpi 30")).0, 0);
        assert!(std::fs::read(project.path(name)).unwrap().starts_with(magic));
    }
    let chart = std::fs::read_to_string(project.path("b/a.SVG")).unwrap();
    assert!(chart.contains("half end by turn 28") && chart.contains("Minutes, at 15 s a turn"));
    assert_eq!(["analyze goose --plot a.gif", "analyze goose --players 9"].map(|call| project.run(call).0), [2, 2]);
}

#[test]
fn the_rules_speak_of_a_draw_only_where_one_is_possible() {
    let rules = |players: &str| {
        crate::project::text(
            &Project::new(&format!("{TRACK}[play]\nplayers = {players}\n[[square]]\nat = [9, 20]\nwait = true"))
                .compile(),
            "rules.md",
        )
    };
    assert!(rules("[2, 4]").contains("draw") && !rules("[3, 4]").contains("draw"));
}
