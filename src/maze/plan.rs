//! Reads and writes a plan: a maze drawn in text with `+`, `-` and `|`.

use std::ops::Range;

use super::{Grid, Side};

/// What is wrong at a place in the plan's text.
#[derive(Debug, PartialEq)]
pub struct PlanError {
    pub range: Range<usize>,
    pub message: String,
    pub help: &'static str,
}

const RAGGED_HELP: &str = "make every line as long as the first, with each + and | under a + of the first line";
const GAP_HELP: &str = "close it; starts and goals are given by [[piece]], and need no door";
const SHAPE_HELP: &str = "lines of +--+ and lines of |  | take turns, and the first and the last are the outer wall";

/// Draws a grid as a plan that [`read`] accepts.
pub fn write(grid: &Grid) -> String {
    let mut plan = "+--".repeat(grid.columns) + "+\n";
    for row in 0..grid.rows {
        for (side, first, open, closed) in [(Side::Right, "|", "   ", "  |"), (Side::Down, "+", "  +", "--+")] {
            let squares = row * grid.columns..(row + 1) * grid.columns;
            plan += first;
            plan.extend(squares.map(|square| if grid.is_open(square, side) { open } else { closed }));
            plan += "\n";
        }
    }
    plan
}

/// A line without its indentation and trailing spaces.
struct Line {
    /// Each character, with its byte offset in the plan.
    characters: Vec<(usize, char)>,
    /// The byte offset in the plan at which the line ends.
    end: usize,
}

impl Line {
    /// Returns the character in a column. Past the end of the line, and for any blank but a tab, that is a space.
    fn at(&self, column: usize) -> char {
        self.characters.get(column).map_or(' ', |&(_, c)| if c.is_whitespace() && c != '\t' { ' ' } else { c })
    }

    fn error(&self, column: usize, message: impl Into<String>, help: &'static str) -> PlanError {
        let range = self.characters.get(column).map_or(self.end..self.end, |&(at, c)| at..at + c.len_utf8());
        PlanError { range, message: message.into(), help }
    }

    /// Describes a character that does not belong in this column.
    fn unexpected(&self, column: usize) -> PlanError {
        match self.at(column) {
            '+' | '|' | '-' | ' ' => {
                self.error(column, "the plan is ragged: this does not line up with the first line", RAGGED_HELP)
            }
            '\t' => self.error(column, "a tab has no fixed width", "use spaces inside the plan"),
            other => self.error(
                column,
                format!("`{other}` has no meaning in a plan"),
                "draw with +, -, | and spaces; starts and goals are given by [[piece]]",
            ),
        }
    }
}

/// Splits the plan into lines, and drops blank lines and indentation.
///
/// Lines may be indented differently. But if a line starts later than the first and ends in the same column, its extra
/// spaces are kept: they are a gap in the left wall.
fn lines(plan: &str) -> Vec<Line> {
    let (mut lines, mut offset, mut first) = (Vec::new(), 0, None);
    for text in plan.split_inclusive('\n') {
        let mut characters: Vec<_> = text.trim_end().char_indices().map(|(at, c)| (offset + at, c)).collect();
        if let Some(indent) = characters.iter().position(|(_, c)| !c.is_whitespace()) {
            let (first_indent, width) = *first.get_or_insert((indent, characters.len() - indent));
            let has_gap_on_left = indent > first_indent && characters.len() == first_indent + width;
            characters.drain(..if has_gap_on_left { first_indent } else { indent });
            lines.push(Line { characters, end: offset + text.trim_end().len() });
        }
        offset += text.len();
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
    // Stop before making a grid with more squares than the plan has characters: it could be enormous.
    if lines.len() * posts.len() > plan.len()
        && let Some(short) = lines.iter().find(|line| line.characters.len() < posts.len())
    {
        return Err(vec![short.error(last, "the plan is ragged: this line is too short", RAGGED_HELP)]);
    }
    let mut grid = Grid::walled(posts.len() - 1, lines.len() / 2);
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
    let is_outer = row == 0 || row == grid.rows;
    for (index, &post) in posts.iter().enumerate() {
        let is_end = index == 0 || index + 1 == posts.len();
        match line.at(post) {
            _ if post >= line.characters.len() => {
                return Err(line.error(post, "the plan is ragged: this line is too short", RAGGED_HELP));
            }
            ' ' if is_outer || is_end => return Err(line.error(post, "the outer wall has a gap", GAP_HELP)),
            '+' | ' ' => {}
            '-' | '|' if !is_end => {}
            _ => return Err(line.unexpected(post)),
        }
        let Some(&next) = posts.get(index + 1) else { break };
        let is_open = line.at(post + 1) == ' ';
        for column in post + 1..next.min(line.characters.len()) {
            match line.at(column) {
                ' ' if is_outer => return Err(line.error(column, "the outer wall has a gap", GAP_HELP)),
                ' ' | '-' if (line.at(column) == ' ') == is_open => {}
                ' ' | '-' => {
                    return Err(line.error(
                        column,
                        "this wall is only partly drawn",
                        "draw it from + to +, or leave it out",
                    ));
                }
                _ => return Err(line.unexpected(column)),
            }
        }
        if !is_outer {
            grid.set_open(row * grid.columns + index, Side::Up, is_open);
        }
    }
    Ok(())
}

/// Reads a line such as `|  |  |`, which holds the walls between the squares of a row.
fn read_vertical_walls(line: &Line, posts: &[usize], row: usize, grid: &mut Grid) -> Result<(), PlanError> {
    for (index, &post) in posts.iter().enumerate() {
        match line.at(post) {
            '|' => {}
            ' ' if index + 1 == posts.len() && line.characters.len() > post => {
                return Err(line.unexpected(line.characters.len() - 1));
            }
            ' ' if index == 0 || index + 1 == posts.len() => {
                return Err(line.error(post, "the outer wall has a gap", GAP_HELP));
            }
            ' ' => grid.set_open(row * grid.columns + index, Side::Left, true),
            _ => return Err(line.unexpected(post)),
        }
        if let Some(column) =
            (post + 1..posts.get(index + 1).copied().unwrap_or(0)).find(|&column| line.at(column) != ' ')
        {
            return Err(line.unexpected(column));
        }
    }
    Ok(())
}
