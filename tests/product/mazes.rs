//! Mazes, from their keys to their sheets.

use boardwright::Options;
use serde_json::Value;

use crate::project::{Project, draw_pdf, file, inspect, sound, text};

const MAZE: &str = "title = \"Test\"\n[maze]\n";
const PLAN: &str = "+--+--+--+\n|        |\n+  +--+  +\n|        |\n+--+--+--+\n";

fn drawn(plan: &str) -> Project {
    Project::new(&format!("{MAZE}plan = '''\n{plan}'''\n"))
}

/// These must never change: users have saved their seeds.
#[test]
fn a_seed_gives_the_maze_that_it_always_has() {
    let mut plans = String::new();
    for keys in [
        "seed = 1",
        "seed = 2\nalgorithm = \"wilson\"\ncolumns = 9\nrows = 5",
        "seed = -3\nalgorithm = \"prim\"\ncolumns = 5\nrows = 7\nloops = 0",
        "seed = 4\ncolumns = 14\nrows = 4\nloops = 1\nfair = false",
    ] {
        let board = inspect(&Project::new(&format!("{MAZE}{keys}")).compile());
        plans += &format!("{}\n{}\n", keys.replace('\n', ", "), board["plan"].as_str().unwrap());
    }
    insta::assert_snapshot!(plans);
}

/// These must never change either. A fair maze depends on its pieces' routes, and a card on where the pieces start.
#[test]
fn a_seed_gives_the_same_maze_for_pieces_of_the_user_s_own() {
    const ROUTES: [(&str, &str); 8] = [
        ("A1", "G6"),
        ("G1", "A6"),
        ("G6", "A1"),
        ("A6", "G1"),
        ("C1", "E6"),
        ("E6", "B1"),
        ("A3", "G4"),
        ("G2", "B5"),
    ];
    const SEEDS: [i64; 8] = [0, -1, 12345, i64::MAX, i64::MIN, 1 << 32, -987_654_321, (1 << 32) + 1];
    let mut plans = String::new();
    for pieces in 1..=ROUTES.len() {
        for (index, algorithm) in ["backtracker", "wilson", "prim"].into_iter().enumerate() {
            // The other keys take turns, so that each algorithm meets each of their values.
            let seed = SEEDS[(pieces + 3 * index) % 8];
            let loops = ["0", "0.3", "1"][(pieces + index) % 3];
            let fair = (pieces + index) % 4 != 0;
            let walls = ["cards", "printed", "printed"][(pieces / 2 + index) % 3];
            let keys = format!(
                "algorithm = \"{algorithm}\"\nseed = {seed}\nloops = {loops}\nfair = {fair}\nwalls = \"{walls}\"\n"
            );
            let mut spec = format!("theme = \"plain\"\n{MAZE}columns = 7\nrows = 6\n{keys}");
            for (start, goal) in &ROUTES[..pieces] {
                spec += &format!("[[piece]]\nstart = \"{start}\"\ngoal = \"{goal}\"\n");
            }
            let board = inspect(&Project::new(&spec).compile());
            plans += &format!("{}pieces: {pieces}\n{}", keys.replace('\n', ", "), board["plan"].as_str().unwrap());
            if walls == "cards" {
                plans += &format!("{}\n", cards_of(&board));
            }
            plans.push('\n');
        }
    }
    insta::assert_snapshot!(plans);
}

/// Lists each card as its square and the initials of its walls, such as `B1:ud`.
fn cards_of(board: &Value) -> String {
    let mut cards = Vec::new();
    for square in board["squares"].as_array().unwrap() {
        if let Some(walls) = square["card"].as_array() {
            let initials: String = walls.iter().map(|wall| &wall.as_str().unwrap()[..1]).collect();
            cards.push(format!("{}:{initials}", square["id"].as_str().unwrap()));
        }
    }
    cards.join(" ")
}

#[test]
fn a_generated_maze_can_be_pasted_in_as_a_plan() {
    let generated = inspect(&Project::new(&format!("{MAZE}columns = 28\nrows = 3")).compile());
    assert_eq!(inspect(&drawn(generated["plan"].as_str().unwrap()).compile()), generated);
    assert_eq!(generated["squares"][27]["id"], "AB1");
}

#[test]
fn a_faulty_plan_is_reported_at_its_line_and_column() {
    for (line, replacement, place, said) in [
        (1, "|       |", "5:9", "ragged"),
        (1, "|         |", "5:11", "ragged"),
        (2, "+  +--+", "6:8", "ragged"),
        (2, "+  +- +  +", "6:6", "partly drawn"),
        (3, "| S      |", "7:3", "`S` has no meaning"),
        (2, "|  |  |  |", "6:1", "a line is missing"),
    ] {
        let mut lines: Vec<_> = PLAN.lines().collect();
        lines[line] = replacement;
        let project = drawn(&(lines.join("\n") + "\n"));
        assert_eq!(project.findings(), [format!("game.toml:{place} invalid-value")], "{replacement}");
        assert!(project.said().contains(said), "{replacement}: {}", project.said());
    }
}

#[test]
fn what_cannot_work_in_a_maze_is_named() {
    let plan = format!("plan = '''\n{PLAN}'''\n");
    for (keys, code) in [
        ("columns = 201", "limit"),
        ("columns = 13\nwalls = \"cards\"", "limit"),
        ("rows = 1", "invalid-value"),
        ("loops = 1.5", "invalid-value"),
        ("columns = 2\nrows = 2", "unfair"),
        ("[[piece]]\ngoal = \"F6\"\n[[piece]]\nstart = \"A2\"\ngoal = \"F6\"", "unfair"),
        ("[[piece]]\ngoal = \"G1\"", "unknown-square"),
        ("[[piece]]\ngoal = \"a1\"", "invalid-value"),
        ("[ghost]\nstart = [\"C3\", \"C7\"]", "unknown-square"),
        ("[ghost]\ncry = \"Off to square B7!\"", "unknown-square"),
        ("[[rule]]\ntext = \"Rest on [[Z9]].\"", "unknown-square"),
        ("[play]\nplayers = [2, 5]", "invalid-value"),
        ("[play]\nfinish = \"exact\"", "unknown-key"),
        ("[track]\nsquares = 30", "invalid-value"),
        (&format!("seed = 3\n{plan}"), "unknown-key"),
        (&plan.replace("|        |", "|     |  |"), "unwinnable"),
    ] {
        let mut codes = Project::new(&format!("{MAZE}{keys}")).codes();
        codes.dedup();
        assert_eq!(codes, [code], "{keys}");
    }
}

#[test]
fn analyze_gives_routes_that_can_be_walked_and_the_dead_ends() {
    let (board, (_, json, _)) =
        (inspect(&sound("hedge-maze", &Options::new())), Project::empty().run("analyze hedge-maze --json"));
    let analysis: Value = serde_json::from_str(&json).unwrap();
    let neighbors = |id: &Value| {
        board["squares"].as_array().unwrap().iter().find(|square| square["id"] == *id).unwrap()["neighbors"]
            .as_array()
            .unwrap()
    };
    for (route, piece) in analysis["routes"].as_array().unwrap().iter().zip(board["pieces"].as_array().unwrap()) {
        let squares = route["squares"].as_array().unwrap();
        assert_eq!(
            [&squares[0], &squares[squares.len() - 1], &route["steps"]],
            [&piece["start"], &piece["goal"], &analysis["routes"][0]["steps"]]
        );
        assert!(
            route["steps"] == squares.len() - 1
                && squares.windows(2).all(|pair| neighbors(&pair[0]).contains(&pair[1]))
        );
    }
    let dead_ends = analysis["dead_ends"].as_array().unwrap();
    assert!(!dead_ends.is_empty() && dead_ends.iter().all(|id| neighbors(id).len() == 1));
}

#[test]
fn the_rules_cover_what_the_spec_has_and_no_more() {
    insta::assert_snapshot!("ghost-maze", text(&sound("ghost-maze", &Options::new()), "rules.md"));
    let plain = text(&Project::new(MAZE).compile(), "rules.md");
    assert!(["mask", "ghost", "card", "squire"].iter().all(|word| !plain.contains(word)), "{plain}");
    let own = text(&Project::new(&format!("{MAZE}[ghost]\nname = \"Boo\"\nsteps = 5\npush = 1")).compile(), "rules.md");
    assert!(own.contains("Boo") && own.contains("ghost** five squares") && own.contains("moved one square,"), "{own}");
}

#[test]
fn the_answer_sheet_is_written_only_when_asked_for() {
    let project = Project::empty();
    project.run("build hedge-maze --format svg --solution");
    assert!(std::fs::read_to_string(project.path("out/hedge-maze/solution.svg")).unwrap().contains("id=\"route-4\""));
    assert!(!std::fs::read_to_string(project.path("out/hedge-maze/board.svg")).unwrap().contains("route-"));
    project.run("build hedge-maze --format svg");
    assert!(!project.path("out/hedge-maze/solution.svg").exists());
}

#[test]
fn each_card_looks_like_the_square_that_it_lies_on() {
    const DPI: f64 = 101.6;
    let game = sound("ghost-maze", &Options::new());
    let (squares, board) =
        (inspect(&game)["squares"].as_array().unwrap().clone(), draw_pdf(file(&game, "board.pdf"), DPI as f32));
    let pages = game.export(&[boardwright::Format::Svg]).unwrap();
    let trees: Vec<_> = pages
        .iter()
        .filter(|page| page.name().starts_with("pieces"))
        .map(|page| resvg::usvg::Tree::from_data(page.bytes(), &Default::default()).unwrap())
        .collect();
    let mut cards = 0;
    for square in squares.iter().filter(|square| square["card"].is_array()) {
        let corner = |index: usize, axis: usize| square["outline"][index][axis].as_f64().unwrap();
        let side = corner(2, 0) - corner(0, 0);
        let card =
            trees.iter().find_map(|tree| tree.node_by_id(&format!("card-{}", square["id"].as_str().unwrap()))).unwrap();
        assert!(
            side > 33.0
                && (f64::from(card.abs_bounding_box().unwrap().width()) * 25.4 / 96.0 - side).abs() < 0.15 * side
        );

        let svg = pages
            .iter()
            .map(|page| String::from_utf8_lossy(page.bytes()))
            .filter(|svg| svg.contains("id=\"card-"))
            .find_map(|svg| {
                let (_, rest) = svg.split_once(&format!("id=\"card-{}\"", square["id"].as_str().unwrap()))?;
                Some(rest.split("id=\"").next()?.matches("-masonry\"").count())
            });
        assert_eq!(svg, Some(square["card"].as_array().unwrap().len()));
        for (name, (x, y)) in
            [("up", (0.5, 0.04)), ("right", (0.96, 0.5)), ("down", (0.5, 0.96)), ("left", (0.04, 0.5))]
        {
            let pixel = board.get_pixel(
                ((corner(0, 0) + x * side) * DPI / 25.4) as u32,
                ((corner(0, 1) + y * side) * DPI / 25.4) as u32,
            );
            assert_eq!(
                pixel[0] < 200,
                square["card"].as_array().unwrap().contains(&name.into()),
                "{name} of {}",
                square["id"]
            );
        }
        cards += 1;
    }
    assert_eq!(cards, 32);
}

#[test]
fn a_piece_without_a_color_does_not_take_one_that_is_chosen() {
    let pieces = text(&Project::new(&format!("{MAZE}[[piece]]\ncolor = \"blue\"\n[[piece]]")).compile(), "pieces.svg");
    let [blue, green] = ["#2c64c4", "#237a3b"];
    let second = pieces.split("id=\"pawn-2\"").nth(1).unwrap().split("id=\"").next().unwrap();
    assert!(pieces.contains(blue) && second.contains(green) && !second.contains(blue));
}
