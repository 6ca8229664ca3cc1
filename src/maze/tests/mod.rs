mod forms;
mod plans;

use super::*;

const ALGORITHMS: [Algorithm; 3] = [Algorithm::Backtracker, Algorithm::Wilson, Algorithm::Prim];

fn corners(columns: usize, rows: usize) -> Vec<(Square, Square)> {
    vec![(0, columns * rows - 1), (columns - 1, columns * (rows - 1))]
}

fn passages(grid: &Grid) -> usize {
    grid.squares().map(|square| grid.exits(square) as usize).sum::<usize>() / 2
}

fn dead_ends(grid: &Grid) -> f64 {
    grid.squares().filter(|&square| grid.exits(square) == 1).count() as f64
}

fn recipes(sizes: &[(usize, usize)], seeds: u64) -> impl Iterator<Item = (Recipe, String)> {
    sizes.iter().flat_map(move |&(columns, rows)| {
        (0..seeds).flat_map(move |seed| ALGORITHMS.map(|algorithm| (seed, algorithm))).map(move |(seed, algorithm)| {
            let loops = [0.0, 0.3, 1.0][seed as usize % 3];
            let recipe = Recipe {
                blank: Grid::rectangle(columns, rows),
                seed,
                algorithm,
                loops,
                routes: corners(columns, rows),
            };
            (recipe, format!("{columns} by {rows}, {algorithm:?}, seed {seed}, loops {loops}"))
        })
    })
}

#[test]
fn every_maze_is_connected_and_fair_and_clearly_longer_than_with_no_walls() {
    let small = [(4, 4), (4, 5), (5, 5), (6, 6), (7, 4), (3, 12), (12, 12), (25, 9)];
    for (recipe, context) in recipes(&small, 12).chain(recipes(&[(60, 45), (2, 60)], 3)) {
        let (routes, is_tree) = (recipe.routes.clone(), recipe.loops == 0.0 && recipe.blank.columns > 4);
        let grid = recipe.generate();
        assert!(grid.distances(0).iter().all(|&distance| distance < Grid::FAR), "{context}");
        let [one, other] =
            [routes[0], routes[1]].map(|(start, goal)| grid.route(start, goal).unwrap().len() as u32 - 1);
        let unwalled = (grid.columns + grid.rows - 2) as u32;
        assert!(one == other && one >= unwalled + 2 && 4 * one >= 5 * unwalled, "{one} and {other} in {context}");
        assert!(!is_tree || passages(&grid) == grid.squares().len() - 1, "{context}");
    }
}

#[test]
fn eight_different_routes_across_a_large_maze_are_fair() {
    for (mut recipe, context) in recipes(&[(50, 50)], 1) {
        let across = |line: usize| [(line, 49 * 50 + 49 - line), (50 * line, 50 * (49 - line) + 49)];
        recipe.routes = [3, 11, 20, 37].into_iter().flat_map(across).collect();
        recipe.loops = 0.3;
        let (routes, grid) = (recipe.routes.clone(), recipe.generate());
        let lengths: Vec<_> = routes.iter().map(|&(start, goal)| grid.distances(start)[goal]).collect();
        assert!(lengths.iter().all(|&length| length == lengths[0] && length >= 115), "{lengths:?} in {context}");
    }
}

#[test]
fn even_the_smallest_mazes_are_connected_with_equal_routes() {
    for (recipe, context) in recipes(&[(2, 2), (2, 3), (3, 3), (4, 2)], 3) {
        let (routes, grid) = (recipe.routes.clone(), recipe.generate());
        assert!(grid.distances(0).iter().all(|&distance| distance < Grid::FAR), "{context}");
        assert_eq!(grid.distances(routes[0].0)[routes[0].1], grid.distances(routes[1].0)[routes[1].1], "{context}");
    }
}

#[test]
fn loops_opens_its_share_of_the_dead_ends() {
    for algorithm in ALGORITHMS {
        let grid =
            |loops| Recipe { blank: Grid::rectangle(40, 30), seed: 5, algorithm, loops, routes: Vec::new() }.generate();
        assert!((dead_ends(&grid(0.3)) / dead_ends(&grid(0.0)) - 0.7).abs() < 0.02, "{algorithm:?}");
        assert_eq!(dead_ends(&grid(1.0)), 0.0);
    }
}

#[test]
fn the_cards_put_together_are_the_maze_and_none_has_more_than_two_walls() {
    for (recipe, context) in recipes(&[(2, 2), (3, 3), (4, 7), (6, 6), (12, 12)], 9) {
        let (homes, grid) = (recipe.routes.clone(), recipe.generate());
        let is_home = |square: Square| homes.iter().any(|&(start, goal)| square == start || square == goal);
        let mut rebuilt = Grid::rectangle(grid.columns, grid.rows);
        for square in grid.squares() {
            for (side, _) in grid.around(square) {
                rebuilt.set_open(square, side, true);
            }
        }
        for (square, walls) in cards::deal(&grid, is_home).into_iter().enumerate() {
            assert!(walls.len() <= if is_home(square) && grid.columns > 3 { 0 } else { 2 }, "{context}");
            for side in walls {
                rebuilt.set_open(square, side, false);
            }
        }
        assert_eq!(rebuilt, grid, "{context}");
    }
}

#[test]
fn a_plan_reads_back_however_it_is_indented_and_however_wide_its_squares() {
    for (recipe, context) in recipes(&[(2, 2), (7, 5)], 2) {
        let grid = recipe.generate();
        let written = plan::write(&grid);
        let cells = |width: usize| {
            let line = |line: &str| {
                line.as_bytes()
                    .chunks(3)
                    .map(|cell| {
                        char::from(cell[0]).to_string()
                            + &cell.get(1).map_or(String::new(), |&fill| char::from(fill).to_string().repeat(width))
                    })
                    .collect::<String>()
            };
            written.lines().map(line).collect::<Vec<_>>().join("\n")
        };
        let uneven: String =
            written.lines().enumerate().map(|(index, line)| " ".repeat(index % 3) + line + " \t\r\n").collect();
        for typed in [cells(1), cells(2), cells(5), format!("\n\n\t{}", written.replace('\n', "\n\t")), uneven] {
            assert_eq!(plan::read(&typed).as_ref(), Ok(&grid), "{context}\n{typed}");
        }
    }
}
