//! Plans as other programs print them.

use super::recipes;
use crate::maze::{DOWN, Grid, LEFT, RIGHT, UP, plan};

/// Draws a grid as blocks: `true` for each post and each wall, with the squares between them.
fn blocks(grid: &Grid) -> Vec<Vec<bool>> {
    let is_solid = |line: &str, index: usize| line.as_bytes()[3 * (index / 2) + index % 2] != b' ';
    plan::write(grid).lines().map(|line| (0..=2 * grid.columns).map(|index| is_solid(line, index)).collect()).collect()
}

/// Writes each block with `draw`, which is given its column and row.
fn written(grid: &Grid, rows: impl Iterator<Item = usize>, draw: impl Fn(usize, usize) -> String) -> String {
    rows.map(|y| format!("  {}\n", (0..=2 * grid.columns).map(|x| draw(x, y)).collect::<String>().trim_end())).collect()
}

fn in_every_style(grid: &Grid) -> Vec<String> {
    let (solid, height) = (blocks(grid), 2 * grid.rows + 1);
    let at = |x: usize, y: usize| solid.get(y).and_then(|row| row.get(x)) == Some(&true);
    let hashes = |block: &str, [wall, square]: [usize; 2]| {
        written(grid, 0..height, |x, y| {
            if at(x, y) { block } else { " " }.repeat(if x % 2 == 0 { wall } else { square })
        })
    };
    let underscores = |width: usize| {
        written(grid, (0..height).step_by(2), |x, y| match x % 2 {
            0 => if at(x, y.wrapping_sub(1)) { "|" } else { " " }.to_owned(),
            _ => if at(x, y) { "_" } else { " " }.repeat(width),
        })
    };
    let boxes = |width: usize, step: usize| {
        written(grid, (0..height).step_by(step), |x, y| match (x % 2, y % 2) {
            (0, 0) => {
                let arms = [at(x, y.wrapping_sub(1)), at(x + 1, y), at(x, y + 1), at(x.wrapping_sub(1), y)];
                let index = arms.iter().rev().fold(0, |index, &arm| 2 * index + usize::from(arm));
                " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(index).unwrap().to_string()
            }
            (0, _) => if at(x, y) { "│" } else { " " }.to_owned(),
            _ => if at(x, y) { "─" } else { " " }.repeat(width),
        })
    };
    let trimmed = plan::write(grid).lines().map(|line| format!("   {}\n", line.trim_end())).collect();
    let blocks = [hashes("#", [1, 1]), hashes("█", [2, 2]), hashes("#", [1, 2]), hashes("#", [1, 3])];
    [&[trimmed, underscores(1), underscores(2), boxes(3, 1), boxes(1, 1), boxes(1, 2), boxes(0, 2)][..], &blocks]
        .concat()
}

#[test]
fn a_maze_reads_back_from_every_style_with_its_doors() {
    for (index, (recipe, context)) in recipes(&[(5, 4), (7, 7), (12, 6)], 4).enumerate() {
        let mut grid = recipe.generate();
        let (columns, last) = (grid.columns, grid.squares().len() - 1);
        let doors = [
            vec![],
            vec![(0, UP), (last, DOWN)],
            vec![(0, LEFT), (last, RIGHT)],
            vec![(columns, LEFT), (2 * columns - 1, RIGHT)],
        ];
        for &(square, side) in &doors[index % 4] {
            grid.set_open(square, side, true);
        }
        for typed in in_every_style(&grid) {
            assert_eq!(plan::read(&typed).as_ref().map(plan::write), Ok(plan::write(&grid)), "{context}\n{typed}");
        }
    }
}

#[test]
fn a_fault_in_any_style_is_reported_at_its_character() {
    for (typed, before, said) in [
        ("#####\n#S  #\n# # #\n#   #\n#####", "#####\n#", "`S` has no meaning"),
        ("#####\n##  #\n# # #\n#   #\n#####", "#####\n#", "stands on a square"),
        ("#####\n#   #", "####", "no whole squares"),
        ("#####\n#    #\n#####", "#####\n#    ", "ragged"),
        (" _ _ _\n|  _  |\n|_ |_ |\n|_|_ _|", " _ _ _\n|  _  |\n|_ ", "ragged"),
        ("|_ _ _|\n|_ _ _|\n|_|_ _|", "", "no outer wall above"),
        ("┌───┬───┐\n│ x │   │\n│   ╵   │\n│       │\n└───────┘", "┌───┬───┐\n│ ", "`x` has no meaning"),
        ("┌───┬───┐\n│  │    │\n│   ╵   │\n│       │\n└───────┘", "┌───┬───┐\n│  ", "ragged"),
    ] {
        let fault = &plan::read(typed).unwrap_err()[0];
        assert!(typed[..fault.range.start] == *before && fault.message.contains(said), "{fault:?} in\n{typed}");
    }
}
