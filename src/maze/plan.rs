//! A maze drawn in text.

use std::ops::Range;

use super::{Grid, Side};

/// What is wrong at a place in the plan's text.
#[derive(Debug, PartialEq)]
pub struct PlanError {
    pub range: Range<usize>,
    pub message: String,
    pub help: &'static str,
}

const RAGGED: &str = "make every line as long as the first, with each + and | under a + of the first line";
const GAP: &str = "close it; starts and goals are given by [[piece]], and need no door";
const SHAPE: &str = "lines of +--+ and lines of |  | take turns, and the first and the last are the outer wall";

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
    /// Each with its offset in the plan.
    characters: Vec<(usize, char)>,
    end: usize,
}

impl Line {
    fn at(&self, column: usize) -> char {
        self.characters.get(column).map_or(' ', |&(_, c)| if c.is_whitespace() && c != '\t' { ' ' } else { c })
    }

    fn fault(&self, column: usize, message: impl Into<String>, help: &'static str) -> PlanError {
        let range = self.characters.get(column).map_or(self.end..self.end, |&(at, c)| at..at + c.len_utf8());
        PlanError { range, message: message.into(), help }
    }

    fn stray(&self, column: usize) -> PlanError {
        match self.at(column) {
            '+' | '|' | '-' | ' ' => {
                self.fault(column, "the plan is ragged: this does not line up with the first line", RAGGED)
            }
            '\t' => self.fault(column, "a tab has no fixed width", "use spaces inside the plan"),
            other => self.fault(
                column,
                format!("`{other}` has no meaning in a plan"),
                "draw with +, -, | and spaces; starts and goals are given by [[piece]]",
            ),
        }
    }
}

/// Each line is read from its own first mark, unless it is then too short: that is a gap in the left wall.
fn lines(plan: &str) -> Vec<Line> {
    let (mut lines, mut offset, mut first) = (Vec::new(), 0, None);
    for text in plan.split_inclusive('\n') {
        let mut characters: Vec<_> = text.trim_end().char_indices().map(|(at, c)| (offset + at, c)).collect();
        if let Some(indent) = characters.iter().position(|(_, c)| !c.is_whitespace()) {
            let (usual, width) = *first.get_or_insert((indent, characters.len() - indent));
            characters.drain(..if indent > usual && characters.len() == usual + width { usual } else { indent });
            lines.push(Line { characters, end: offset + text.trim_end().len() });
        }
        offset += text.len();
    }
    lines
}

/// Gives one fault for each line that has any.
pub fn read(plan: &str) -> Result<Grid, Vec<PlanError>> {
    let lines = lines(plan);
    let (Some(top), Some(bottom)) = (lines.first(), lines.last()) else {
        return Err(vec![PlanError { range: 0..0, message: "the plan is empty".to_owned(), help: SHAPE }]);
    };
    let posts: Vec<_> = (0..top.characters.len()).filter(|&column| top.at(column) == '+').collect();
    let last = top.characters.len() - 1;
    if let Some(column) = [0, last].into_iter().find(|&column| top.at(column) != '+').or((last == 0).then_some(0)) {
        return Err(vec![top.fault(column, "the first line must begin and end with +", SHAPE)]);
    }
    if let Some(pair) = posts.windows(2).find(|pair| pair[1] == pair[0] + 1) {
        return Err(vec![top.fault(pair[1], "this square has no width", "put at least one - between two +")]);
    }
    // Lines that are too short cannot be right, and a grid for them could be enormous.
    if let Some(short) =
        lines.iter().find(|line| line.characters.len() < posts.len()).filter(|_| lines.len() * posts.len() > plan.len())
    {
        return Err(vec![short.fault(last, "the plan is ragged: this line is too short", RAGGED)]);
    }
    let mut grid = Grid::walled(posts.len() - 1, lines.len() / 2);
    let mut faults = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let is_rail = index % 2 == 0;
        if line.at(0) == if is_rail { '|' } else { '+' } {
            // Every later line would be out of step too.
            faults.push(line.fault(0, "a line is missing before this one", SHAPE));
            return Err(faults);
        }
        let read =
            if is_rail { rail(line, &posts, index / 2, &mut grid) } else { row(line, &posts, index / 2, &mut grid) };
        let overhang = || Some(line.fault(last + 1, "the plan is ragged: this line is longer than the first", RAGGED));
        faults.extend(read.err().or_else(|| overhang().filter(|_| line.characters.len() > last + 1)));
    }
    if lines.len().is_multiple_of(2) || lines.len() == 1 {
        faults.push(bottom.fault(0, "the plan has no outer wall below this line", SHAPE));
    }
    if faults.is_empty() { Ok(grid) } else { Err(faults) }
}

/// The walls above a row.
fn rail(line: &Line, posts: &[usize], row: usize, grid: &mut Grid) -> Result<(), PlanError> {
    let is_outer = row == 0 || row == grid.rows;
    for (index, &post) in posts.iter().enumerate() {
        let is_end = index == 0 || index + 1 == posts.len();
        match line.at(post) {
            _ if post >= line.characters.len() => {
                return Err(line.fault(post, "the plan is ragged: this line is too short", RAGGED));
            }
            ' ' if is_outer || is_end => return Err(line.fault(post, "the outer wall has a gap", GAP)),
            '+' | ' ' => {}
            '-' | '|' if !is_end => {}
            _ => return Err(line.stray(post)),
        }
        let Some(&next) = posts.get(index + 1) else { break };
        let is_open = line.at(post + 1) == ' ';
        for column in post + 1..next.min(line.characters.len()) {
            match line.at(column) {
                ' ' if is_outer => return Err(line.fault(column, "the outer wall has a gap", GAP)),
                ' ' | '-' if (line.at(column) == ' ') == is_open => {}
                ' ' | '-' => {
                    return Err(line.fault(
                        column,
                        "this wall is only partly drawn",
                        "draw it from + to +, or leave it out",
                    ));
                }
                _ => return Err(line.stray(column)),
            }
        }
        if !is_outer {
            grid.set_open(row * grid.columns + index, Side::Up, is_open);
        }
    }
    Ok(())
}

/// The walls between a row's squares.
fn row(line: &Line, posts: &[usize], row: usize, grid: &mut Grid) -> Result<(), PlanError> {
    for (index, &post) in posts.iter().enumerate() {
        match line.at(post) {
            '|' => {}
            ' ' if index + 1 == posts.len() && line.characters.len() > post => {
                return Err(line.stray(line.characters.len() - 1));
            }
            ' ' if index == 0 || index + 1 == posts.len() => {
                return Err(line.fault(post, "the outer wall has a gap", GAP));
            }
            ' ' => grid.set_open(row * grid.columns + index, Side::Left, true),
            _ => return Err(line.stray(post)),
        }
        if let Some(column) =
            (post + 1..posts.get(index + 1).copied().unwrap_or(0)).find(|&column| line.at(column) != ' ')
        {
            return Err(line.stray(column));
        }
    }
    Ok(())
}
