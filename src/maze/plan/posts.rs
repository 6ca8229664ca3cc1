//! Reads and writes plans that are drawn with `+`, `-` and `|`.

use super::{Line, PlanError, blank_grid};
use crate::maze::{DOWN, Grid, LEFT, RIGHT, UP};

const RAGGED_HELP: &str = "make every line as long as the first, with each + and | under a + of the first line";
const SHAPE_HELP: &str = "lines of +--+ and lines of |  | take turns, and the first and the last are the outer wall";

/// Draws a rectangle of squares as a plan that [`read`] accepts.
pub fn write(grid: &Grid) -> String {
    let line = |row: usize, side, first: &str, [open, closed]: [&str; 2]| {
        let squares = row * grid.columns..(row + 1) * grid.columns;
        let walls: String = squares.map(|square| if grid.has_wall(square, side) { closed } else { open }).collect();
        format!("{first}{walls}\n")
    };
    let mut plan = line(0, UP, "+", ["  +", "--+"]);
    for row in 0..grid.rows {
        plan += &line(row, RIGHT, if grid.has_wall(row * grid.columns, LEFT) { "|" } else { " " }, ["   ", "  |"]);
        plan += &line(row, DOWN, "+", ["  +", "--+"]);
    }
    plan
}

/// Describes a character that does not belong in this column.
fn unexpected(line: &Line, column: usize) -> PlanError {
    match line.at(column) {
        '+' | '|' | '-' | ' ' => {
            line.error(column, "the plan is ragged: this does not line up with the first line", RAGGED_HELP)
        }
        _ => line.meaningless(column, "draw with +, -, | and spaces; starts and goals are given by [[piece]]"),
    }
}

/// Splits the plan into lines, and drops blank lines and indentation.
///
/// Lines may be indented differently. But a line of upright walls that starts later than the first and ends no later
/// keeps its extra spaces: they are a door in the left wall.
fn lines(plan: &str) -> Vec<Line> {
    let (mut lines, mut first, mut blank) = (Vec::new(), None, None);
    for mut line in Line::all(plan) {
        let Some(indent) = line.indent() else {
            blank = Some(line);
            continue;
        };
        let (first_indent, width) = *first.get_or_insert((indent, line.characters.len() - indent));
        let has_posts = line.at(indent) == '+';
        // A row with a door at each end and no wall between them is blank.
        lines.extend(blank.take().filter(|_| has_posts && lines.len() % 2 == 1));
        let has_door_on_left = !has_posts && indent > first_indent && line.characters.len() <= first_indent + width;
        line.characters.drain(..if has_door_on_left { first_indent } else { indent });
        lines.push(line);
    }
    lines
}

/// Reads a plan. On failure, returns the first error of each line that has one.
pub fn read(plan: &str) -> Result<Grid, Vec<PlanError>> {
    let lines = lines(plan);
    let (Some(top), Some(bottom)) = (lines.first(), lines.last()) else {
        return Err(vec![PlanError { range: 0..0, message: "the plan is empty".to_owned(), help: SHAPE_HELP }]);
    };
    let posts = find_posts(top).map_err(|error| vec![error])?;
    let last = top.characters.len() - 1;
    let mut grid = blank_grid(posts.len() - 1, (lines.len() / 2).max(1))?;
    let mut errors = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let is_horizontal = index % 2 == 0;
        if line.at(0) == if is_horizontal { '|' } else { '+' } {
            // Every later line would be out of step too.
            errors.push(line.error(0, "a line is missing before this one", SHAPE_HELP));
            return Err(errors);
        }
        let result = if is_horizontal {
            read_horizontal_walls(line, &posts, index / 2, &mut grid)
        } else {
            read_vertical_walls(line, &posts, index / 2, &mut grid)
        };
        if let Err(error) = result {
            errors.push(error);
        } else if line.characters.len() > last + 1 {
            errors.push(line.error(last + 1, "the plan is ragged: this line is longer than the first", RAGGED_HELP));
        }
    }
    if lines.len().is_multiple_of(2) || lines.len() == 1 {
        errors.push(bottom.error(0, "the plan has no outer wall below this line", SHAPE_HELP));
    }
    if errors.is_empty() { Ok(grid) } else { Err(errors) }
}

/// Returns the columns of the posts, which are the `+` marks of the first line.
fn find_posts(top: &Line) -> Result<Vec<usize>, PlanError> {
    let last = top.characters.len() - 1;
    let bad_end = |column| top.error(column, "the first line must begin and end with +", SHAPE_HELP);
    if last == 0 || top.at(0) != '+' {
        return Err(bad_end(0));
    }
    if top.at(last) != '+' {
        return Err(bad_end(last));
    }
    let posts: Vec<_> = (0..=last).filter(|&column| top.at(column) == '+').collect();
    if let Some(pair) = posts.windows(2).find(|pair| pair[1] == pair[0] + 1) {
        return Err(top.error(pair[1], "this square has no width", "put at least one - between two +"));
    }
    Ok(posts)
}

/// Reads a line such as `+--+  +`, which holds the walls above a row.
fn read_horizontal_walls(line: &Line, posts: &[usize], row: usize, grid: &mut Grid) -> Result<(), PlanError> {
    for (index, &post) in posts.iter().enumerate() {
        let is_end = index == 0 || index + 1 == posts.len();
        match line.at(post) {
            _ if post >= line.characters.len() => {
                return Err(line.error(post, "the plan is ragged: this line is too short", RAGGED_HELP));
            }
            '+' | ' ' => {}
            '-' | '|' if !is_end => {}
            _ => return Err(unexpected(line, post)),
        }
        let Some(&next) = posts.get(index + 1) else { break };
        let is_open = line.at(post + 1) == ' ';
        for column in post + 1..next.min(line.characters.len()) {
            match line.at(column) {
                ' ' | '-' if (line.at(column) == ' ') == is_open => {}
                ' ' | '-' => {
                    return Err(line.error(
                        column,
                        "this wall is only partly drawn",
                        "draw it from + to +, or leave it out",
                    ));
                }
                _ => return Err(unexpected(line, column)),
            }
        }
        super::set_above(grid, index, row, is_open);
    }
    Ok(())
}

/// Reads a line such as `|  |  |`, which holds the walls between the squares of a row.
fn read_vertical_walls(line: &Line, posts: &[usize], row: usize, grid: &mut Grid) -> Result<(), PlanError> {
    for (index, &post) in posts.iter().enumerate() {
        match line.at(post) {
            '|' => {}
            ' ' if index + 1 == posts.len() && line.characters.len() > post => {
                return Err(unexpected(line, line.characters.len() - 1));
            }
            ' ' => super::set_left_of(grid, index, row, true),
            _ => return Err(unexpected(line, post)),
        }
        if let Some(column) =
            (post + 1..posts.get(index + 1).copied().unwrap_or(0)).find(|&column| line.at(column) != ' ')
        {
            return Err(unexpected(line, column));
        }
    }
    Ok(())
}
