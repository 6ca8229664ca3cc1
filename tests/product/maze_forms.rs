//! Hexagonal, round and shaped mazes, puzzles, and doors.

use boardwright::{Compilation, Format, Options};
use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::project::{Project, draw_pdf, file, inspect, sound, text};

const MAZE: &str = "title = \"Test\"\ntheme = \"plain\"\n[maze]\n";
const PUZZLE: &str = "title = \"Test\"\ntheme = \"plain\"\n[maze]\npuzzle = true\n";
/// Five pixels to the millimetre.
const DPI: f32 = 127.0;
const PIXELS_PER_MM: f64 = 5.0;

fn analysis(project: &Project) -> Value {
    serde_json::from_str(&project.run("analyze game.toml --json").1).unwrap()
}

fn pixel(point: &Value) -> (i32, i32) {
    let at = |axis: usize| (point[axis].as_f64().unwrap() * PIXELS_PER_MM) as i32;
    (at(0), at(1))
}

/// Says whether a pixel lies in a square's outline.
fn lies_in((x, y): (i32, i32), outline: &[(i32, i32)]) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let passes_on_right = |(a, b): &(&(i32, i32), &(i32, i32))| {
        (a.1 > y) != (b.1 > y) && f64::from(x - a.0) < f64::from((b.0 - a.0) * (y - a.1)) / f64::from(b.1 - a.1)
    };
    edges.filter(passes_on_right).count() % 2 == 1
}

/// A printed maze, as a solver with a pencil sees it.
struct Printed {
    page: RgbImage,
    squares: Vec<Value>,
    /// The square that each pixel lies in, if any.
    owners: Vec<Option<usize>>,
}

impl Printed {
    fn new(game: &Compilation) -> Self {
        let page = draw_pdf(file(game, "board.pdf"), DPI);
        let squares = inspect(game)["squares"].as_array().unwrap().clone();
        let mut owners = vec![None; page.len() / 3];
        for (index, square) in squares.iter().enumerate() {
            let outline: Vec<_> = square["outline"].as_array().unwrap().iter().map(pixel).collect();
            let (xs, ys): (Vec<_>, Vec<_>) = outline.iter().copied().unzip();
            let range = |all: &[i32]| *all.iter().min().unwrap()..=*all.iter().max().unwrap();
            for (x, y) in range(&ys).flat_map(|y| range(&xs).map(move |x| (x, y))).filter(|&at| lies_in(at, &outline)) {
                owners[(y * page.width() as i32 + x) as usize] = Some(index);
            }
        }
        Self { page, squares, owners }
    }

    /// Floods the paper from a square's middle without crossing a wall or leaving the maze. Returns each pair of
    /// squares that it passes between, and the squares from which it could go outside.
    fn flood(&self, from: usize) -> (Vec<[usize; 2]>, Vec<usize>) {
        let width = self.page.width() as usize;
        let is_wall = |index: usize| self.page.as_raw()[3 * index..3 * index + 3].iter().all(|&channel| channel < 150);
        let (x, y) = pixel(&self.squares[from]["center"]);
        let (mut is_seen, mut pending) = (vec![false; self.owners.len()], vec![y as usize * width + x as usize]);
        let (mut passages, mut doors) = (Vec::new(), Vec::new());
        while let Some(index) = pending.pop() {
            let here = self.owners[index].unwrap();
            for next in [index + 1, index - 1, index + width, index - width].into_iter().filter(|&next| !is_wall(next))
            {
                let Some(there) = self.owners[next] else {
                    doors.push(here);
                    continue;
                };
                passages.extend((here < there).then_some([here, there]));
                pending.extend((!std::mem::replace(&mut is_seen[next], true)).then_some(next));
            }
        }
        // Outlines are rounded to pixels, so a few may be given to the wrong square. A real gap is many pixels wide.
        fn frequent<T: Copy + Ord>(mut all: Vec<T>) -> Vec<T> {
            all.sort_unstable();
            all.chunk_by(|a, b| a == b).filter(|same| same.len() > 4).map(|same| same[0]).collect()
        }
        (frequent(passages), frequent(doors))
    }
}

#[test]
fn solving_the_printed_picture_finds_the_passages_and_doors_that_inspect_lists() {
    for keys in [
        "columns = 12",
        "grid = \"hex\"\ncolumns = 11\nloops = 0.5",
        "grid = \"round\"\nrings = 7",
        "shape = \"heart\"\ncolumns = 15",
        "shape = \"star\"\ngrid = \"hex\"\ncolumns = 17",
        "shape = \"heart\"\ngrid = \"round\"\nrings = 9",
        "shape = \"goose\"\ncolumns = 24",
        "shape = { text = \"Bo\" }\ncolumns = 22",
    ] {
        let game = Project::new(&format!("{PUZZLE}{keys}")).compile();
        let (board, printed) = (inspect(&game), Printed::new(&game));
        let index = |id: &Value| printed.squares.iter().position(|square| square["id"] == *id).unwrap();
        let mut listed = Vec::new();
        for (here, square) in printed.squares.iter().enumerate() {
            let neighbors = square["neighbors"].as_array().unwrap().iter().map(index);
            listed.extend(neighbors.filter(|&there| here < there).map(|there| [here, there]));
        }
        listed.sort_unstable();
        let (passages, doors) = printed.flood(index(&board["pieces"][0]["start"]));
        assert_eq!(passages, listed, "{keys}");
        assert_eq!(doors, board["doors"].as_array().unwrap().iter().map(index).collect::<Vec<_>>(), "{keys}");
        let ends = ["start", "goal"].map(|end| index(&board["pieces"][0][end]));
        assert!(doors.len() == 2 && ends.iter().all(|end| doors.contains(end)), "{keys}");
    }
}

#[test]
fn the_solution_s_line_passes_through_the_squares_of_the_route_and_no_others() {
    for keys in ["shape = \"heart\"\ncolumns = 13", "grid = \"round\"\nrings = 6", "grid = \"hex\"\ncolumns = 9"] {
        let project = Project::new(&format!("{PUZZLE}{keys}"));
        let game = sound(project.path("game.toml"), &Options::new().solution(true));
        let (printed, solution) = (Printed::new(&game), draw_pdf(file(&game, "solution.pdf"), DPI));
        let mut red = vec![0; printed.squares.len()];
        for (pixel, owner) in solution.pixels().zip(&printed.owners) {
            if let (Rgb([150..=255, ..100, ..100]), Some(owner)) = (pixel, owner) {
                red[*owner] += 1;
            }
        }
        let route = analysis(&project)["routes"][0]["squares"].as_array().unwrap().clone();
        for (square, red) in printed.squares.iter().zip(red) {
            assert_eq!(red > 40, route.contains(&square["id"]), "{} with {keys}", square["id"]);
        }
    }
}

/// These must never change: users have saved their seeds.
#[test]
fn a_seed_gives_the_maze_that_it_always_has_on_every_grid() {
    let mut sums = String::new();
    for keys in [
        "grid = \"hex\"",
        "grid = \"round\"\nseed = 5\nalgorithm = \"prim\"",
        "shape = \"heart\"\nseed = 2",
        "puzzle = true\ndifficulty = \"easy\"",
        "puzzle = true\nshape = \"star\"\ngrid = \"hex\"\nalgorithm = \"wilson\"",
        "puzzle = true\nshape = \"circle\"\ndifficulty = \"hard\"",
    ] {
        let board = inspect(&Project::new(&format!("{MAZE}{keys}")).compile());
        let (squares, mut checksum) = (board["squares"].as_array().unwrap(), flate2::Crc::new());
        squares
            .iter()
            .for_each(|square| checksum.update(format!("{}{}", square["id"], square["neighbors"]).as_bytes()));
        sums += &format!("{}: {} squares, {:08x}\n", keys.replace('\n', ", "), squares.len(), checksum.sum());
    }
    insta::assert_snapshot!(sums);
}

#[test]
fn a_puzzle_measures_as_difficult_as_it_was_asked_to_be() {
    for keys in ["", "grid = \"hex\"", "grid = \"round\"", "shape = \"heart\"\nalgorithm = \"wilson\""] {
        for level in ["easy", "medium", "hard"] {
            let analysis = analysis(&Project::new(&format!("{PUZZLE}difficulty = \"{level}\"\n{keys}")));
            assert_eq!(analysis["difficulty"]["level"], level, "{keys}");
            assert_eq!(analysis["difficulty"]["steps"], analysis["routes"][0]["steps"]);
        }
    }
}

#[test]
fn a_puzzle_is_one_page_with_the_user_s_words_and_no_dice_pieces_or_coordinates() {
    let spec = format!("intro = \"Hurry home.\"\n{PUZZLE}[[piece]]\nname = \"Pip\"\n[[rule]]\ntext = \"No peeking.\"");
    let game = Project::new(&spec).compile();
    let files = game.export(&[Format::Pdf, Format::Markdown]).unwrap();
    assert_eq!(files.iter().map(|file| file.name()).collect::<Vec<_>>(), ["board.pdf"]);
    assert!(Project::empty().run("build heart-maze --only rules").2.contains("no rules or pieces"));
    let board = text(&game, "board.svg");
    assert!(
        ["Hurry home.", "No peeking.", "Pip"].iter().all(|words| board.contains(words))
            && !board.contains("coordinates")
    );
}

#[test]
fn a_round_maze_is_named_by_ring_and_clockwise_from_the_top_and_races_to_the_middle() {
    let project = Project::new(&format!("{MAZE}grid = \"round\"\nrings = 4"));
    let board = inspect(&project.compile());
    let center = |id: &str| {
        pixel(&board["squares"].as_array().unwrap().iter().find(|square| square["id"] == id).unwrap()["center"])
    };
    let [middle, first, fifth] = ["A1", "D1", "D5"].map(center);
    assert!(first.1 < middle.1 && first.0 > middle.0 && fifth.0 > first.0 && fifth.1 > middle.1);
    assert!(board["pieces"].as_array().unwrap().iter().all(|piece| piece["goal"] == "A1"));
    assert_eq!(project.codes(), [""; 0]);
}

#[test]
fn a_plan_s_doors_are_where_its_pieces_start_and_end() {
    let plan = "plan = '''\n# #####\n# #   #\n# # # #\n#   # #\n##### #\n'''";
    let (game, puzzle) = (Project::new(&format!("{MAZE}{plan}")), Project::new(&format!("{PUZZLE}{plan}")));
    let board = inspect(&game.compile());
    assert_eq!(board["doors"], json!(["A1", "C2"]));
    assert_eq!(board["plan"], "+  +--+--+\n|  |     |\n+  +  +  +\n|     |  |\n+--+--+  +\n");
    assert_eq!((game.codes(), board["pieces"].as_array().unwrap().len()), (vec![], 2));
    assert_eq!(analysis(&puzzle)["routes"][0]["squares"], json!(["A1", "A2", "B2", "B1", "C1", "C2"]));
}

#[test]
fn a_photo_on_a_plain_background_gives_its_figure_s_shape_and_any_other_is_refused() {
    let project = |color: fn(u32, u32) -> [u8; 3]| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        RgbImage::from_fn(200, 200, |x, y| Rgb(color(x, y))).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        Project::new(&format!("{PUZZLE}shape = \"figure.png\"\ncolumns = 12")).with("figure.png", bytes.into_inner())
    };
    let triangle = project(|x, y| if x > 20 && y < 180 && x < y { [20, 60, 160] } else { [250; 3] });
    let board = inspect(&triangle.compile());
    let has = |id: &str| board["squares"].as_array().unwrap().iter().any(|square| square["id"] == id);
    assert!(has("A3") && has("A12") && has("J12") && !has("J3"));
    assert!(project(|x, y| [x as u8, y as u8, 0]).said().contains("no outline"));
}

#[test]
fn a_shape_that_is_too_coarse_is_refused_with_a_range_of_sizes_that_work() {
    for (shape, size) in
        [("\"star\"", "columns"), ("{ text = \"MIA\" }", "columns"), ("\"heart\"\ngrid = \"round\"", "rings")]
    {
        let sized = |count: u32| {
            Project::new(&format!("allow = [\"small-square\"]\n{PUZZLE}shape = {shape}\n{size} = {count}"))
        };
        let said = sized(2).said();
        let least: u32 = said.split("from ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        assert_eq!([sized(least - 1).codes(), sized(least).codes()], [vec!["invalid-value"], vec![]], "{said}");
    }
}

#[test]
fn what_cannot_work_on_these_grids_is_named() {
    for (keys, code, said) in [
        ("grid = \"round\"\nrings = 126", "limit", "from 2 to 125 rings"),
        ("grid = \"round\"\ncolumns = 8", "unknown-key", "rings = 6"),
        ("rings = 8", "unknown-key", "grid = \"round\""),
        ("grid = \"hex\"\nwalls = \"cards\"", "invalid-value", "rectangle of squares"),
        ("grid = \"hex\"\nsetting = \"castle\"", "invalid-value", "a castle is a rectangle"),
        ("shape = \"haert\"", "unknown-name", "did you mean `heart`"),
        ("shape = \"gone.svg\"", "missing-file", "gone.svg"),
        ("shape = { text = \" \" }", "invalid-value", "no letters"),
        ("shape = { text = \"漢\" }", "missing-glyph", "漢"),
        ("shape = { text = \"Many happy returns of the day to you all\" }", "limit", "too thin"),
        ("difficulty = \"hard\"", "unknown-key", "puzzle = true"),
        ("puzzle = true\n[play]\ndice = \"2d6\"", "unknown-key", "a puzzle"),
        ("puzzle = true\n[[piece]]\n[[piece]]", "invalid-value", "one way in"),
        ("puzzle = true\ncolumns = 120", "small-square", "a pencil needs"),
        ("grid = \"round\"\nrings = 4\n[[piece]]\nstart = \"B9\"", "unknown-square", "A1, B8, C16, D16"),
        (
            "puzzle = true\nshape = \"circle\"\n[[rule]]\ntext = \"Rest on [[A1]].\"",
            "unknown-square",
            "inside the shape",
        ),
        ("grid = \"hex\"\nfair = false\n[[piece]]\ngoal = \"B1\"\n[[piece]]", "unfair", "fair = true"),
    ] {
        let project = Project::new(&format!("{MAZE}{keys}"));
        let [found] = &project.report()[..] else { panic!("{keys}: {:?}", project.findings()) };
        assert!(
            found["code"] == code && format!("{} {}", found["message"], found["help"].as_str().unwrap()).contains(said),
            "{found}"
        );
    }
}

#[test]
fn in_black_ink_the_rules_speak_of_no_colour() {
    let colors = [
        ("en", ["colour", "white", "red "]),
        ("de", ["farb", "weiß", "roter"]),
        ("es", ["color", "blanco", "rojo"]),
        ("fr", ["couleur", "blanc", "rouge"]),
        ("it", ["color", "bianco", "rosso"]),
        ("nl", ["kleur", " wit", "rode "]),
    ];
    for (language, words) in colors {
        for (ink, has_colors) in [("color", true), ("black", false)] {
            let spec = format!("language = \"{language}\"\n{MAZE}walls = \"cards\"\n[ghost]\n[print]\nink = \"{ink}\"");
            let rules = text(&Project::new(&spec).compile(), "rules.md").to_lowercase();
            assert_eq!(words.map(|word| rules.contains(word)), [has_colors; 3], "{rules}");
        }
    }
}

#[test]
fn the_released_templates_still_write_rules_for_the_new_grids() {
    let mut project = Project::empty();
    for name in ["rules.md", "maze-setup.md", "maze-turn.md", "maze-ghost.md"] {
        let saved = format!("{}/tests/released/format-1/templates/de/{name}", env!("CARGO_MANIFEST_DIR"));
        project = project.with(&format!("saved/{name}"), std::fs::read(saved).unwrap());
    }
    for keys in ["grid = \"hex\"\n[ghost]", "grid = \"round\"\nrings = 5", "puzzle = true"] {
        project = project.with("game.toml", format!("language = \"de\"\ntemplates = \"saved\"\n{MAZE}{keys}"));
        assert_eq!(project.codes(), [""; 0], "{keys}");
    }
}

#[test]
fn no_badge_lies_over_a_photo() {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbImage::from_pixel(600, 600, Rgb([255, 0, 255])).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    let spec = format!("{MAZE}columns = 4\nrows = 4\n[[piece]]\npicture = \"me.png\"\ngoal_picture = \"me.png\"");
    let game = Project::new(&spec).with("me.png", bytes.into_inner()).compile();
    let printed = Printed::new(&game);
    for square in [0, 15] {
        let pixels = printed.page.enumerate_pixels().zip(&printed.owners);
        let of_photo = pixels.filter(|((.., color), owner)| color.0 == [255, 0, 255] && **owner == Some(square));
        let (xs, ys): (Vec<_>, Vec<_>) = of_photo.map(|((x, y, _), _)| (x, y)).unzip();
        let span = |all: &[u32]| (all.iter().max().unwrap() - all.iter().min().unwrap() + 1) as usize;
        assert!(xs.len() > 2000 && 100 * xs.len() >= 99 * span(&xs) * span(&ys));
    }
}
