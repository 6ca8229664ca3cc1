//! Plans: mazes drawn in text, in the ways that other programs print them. A gap in the outer wall is a door.

mod blocks;
mod boxes;
mod posts;
mod underscores;

use std::ops::Range;

pub use self::posts::write;
use super::{DOWN, Grid, LEFT, RIGHT, UP};

/// No grid is made for a plan with more squares than this, which is far more than a maze may have.
const MOST_SQUARES: usize = 250_000;

/// What is wrong at a place in the plan's text.
#[derive(Debug, PartialEq)]
pub struct PlanError {
    pub range: Range<usize>,
    pub message: String,
    pub help: &'static str,
}

/// Reads a plan, in whichever way it is drawn.
pub fn read(plan: &str) -> Result<Grid, Vec<PlanError>> {
    // The commonest kind of character decides, so that a stray one is reported as such.
    let count = |is_of_kind: fn(char) -> bool| plan.chars().filter(|&c| is_of_kind(c)).count();
    let of_posts = count(|c| matches!(c, '+' | '-'));
    let (of_blocks, of_boxes, of_underscores) = (count(blocks::is_block), count(boxes::is_line), count(|c| c == '_'));
    match of_blocks.max(of_boxes).max(of_underscores) {
        most if most <= of_posts => posts::read(plan),
        most if most == of_blocks => blocks::read(&aligned_lines(plan)),
        most if most == of_boxes => boxes::read(&aligned_lines(plan)),
        _ => underscores::read(&aligned_lines(plan)),
    }
}

/// A line without its trailing spaces.
struct Line {
    /// Each character, with its byte offset in the plan.
    characters: Vec<(usize, char)>,
    /// The byte offset in the plan at which the line ends.
    end: usize,
}

impl Line {
    fn all(plan: &str) -> impl Iterator<Item = Self> {
        plan.split_inclusive('\n').scan(0, |next, text| {
            let (offset, trimmed) = (std::mem::replace(next, *next + text.len()), text.trim_end());
            let characters = trimmed.char_indices().map(|(at, c)| (offset + at, c)).collect();
            Some(Self { characters, end: offset + trimmed.len() })
        })
    }

    /// Counts the blanks that the line begins with. Gives `None` if it has nothing else.
    fn indent(&self) -> Option<usize> {
        self.characters.iter().position(|(_, c)| !c.is_whitespace())
    }

    /// Returns the character in a column. Past the end of the line, and for any blank but a tab, that is a space.
    fn at(&self, column: usize) -> char {
        self.characters.get(column).map_or(' ', |&(_, c)| if c.is_whitespace() && c != '\t' { ' ' } else { c })
    }

    fn error(&self, column: usize, message: impl Into<String>, help: &'static str) -> PlanError {
        let range = self.characters.get(column).map_or(self.end..self.end, |&(at, c)| at..at + c.len_utf8());
        PlanError { range, message: message.into(), help }
    }

    /// Describes a character that this kind of plan does not use.
    fn meaningless(&self, column: usize, help: &'static str) -> PlanError {
        match self.at(column) {
            '\t' => self.error(column, "a tab has no fixed width", "use spaces inside the plan"),
            other => self.error(column, format!("`{other}` has no meaning in a plan"), help),
        }
    }
}

/// Splits a plan into lines, without the indentation that all share and without blank lines at its ends.
fn aligned_lines(plan: &str) -> Vec<Line> {
    let mut lines: Vec<_> = Line::all(plan).skip_while(|line| line.indent().is_none()).collect();
    while lines.pop_if(|line| line.indent().is_none()).is_some() {}
    let indent = lines.iter().filter_map(Line::indent).min().unwrap_or(0);
    for line in &mut lines {
        line.characters.drain(..indent.min(line.characters.len()));
    }
    lines
}

/// Returns the length of the longest line.
fn width_of(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.characters.len()).max().unwrap_or(0)
}

/// Finds the first fault of each line. `fault` is given a line's number, the line and a column.
fn check_lines(lines: &[Line], fault: impl Fn(usize, &Line, usize) -> Option<PlanError>) -> Result<(), Vec<PlanError>> {
    let first_fault =
        |(number, line): (usize, &Line)| (0..line.characters.len()).find_map(|at| fault(number, line, at));
    let errors: Vec<_> = lines.iter().enumerate().filter_map(first_fault).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// Finds the size of a square from the places where walls stand: the one that divides `length` and that most of them
/// are a multiple of. A wall that is out of line is then reported, and does not make every square smaller.
fn period(length: usize, places: &[usize]) -> usize {
    const LARGEST: usize = 8;
    let suits = |size: &usize| {
        let in_line = places.iter().filter(|place| place.is_multiple_of(*size)).count();
        length.is_multiple_of(*size) && length >= 2 * size && 10 * in_line >= 9 * places.len()
    };
    (1..=LARGEST).rev().find(suits).unwrap_or(1)
}

fn blank_grid(columns: usize, rows: usize) -> Result<Grid, Vec<PlanError>> {
    let (message, help) = match columns * rows {
        0 => ("the plan has no squares".to_owned(), "draw a wall round at least two rows and two columns"),
        count if count > MOST_SQUARES || columns.max(rows) > u16::MAX.into() => {
            (format!("the plan has {columns} by {rows} squares"), "a maze has from 2 to 200 columns and rows")
        }
        _ => return Ok(Grid::rectangle(columns, rows)),
    };
    Err(vec![PlanError { range: 0..0, message, help }])
}

/// Opens or closes the wall above a square. The row after the last stands for the bottom of the maze.
fn set_above(grid: &mut Grid, column: usize, row: usize, is_open: bool) {
    let (row, side) = if row == grid.rows { (row - 1, DOWN) } else { (row, UP) };
    grid.set_open(row * grid.columns + column, side, is_open);
}

/// Opens or closes the wall left of a square. The column after the last stands for the right edge of the maze.
fn set_left_of(grid: &mut Grid, column: usize, row: usize, is_open: bool) {
    let (column, side) = if column == grid.columns { (column - 1, RIGHT) } else { (column, LEFT) };
    grid.set_open(row * grid.columns + column, side, is_open);
}

/// Makes a grid by asking, for each column and row, whether there is a wall above it and one left of it.
fn grid_with(
    (columns, rows): (usize, usize),
    has_wall_above: impl Fn(usize, usize) -> bool,
    has_wall_on_left: impl Fn(usize, usize) -> bool,
) -> Result<Grid, Vec<PlanError>> {
    let mut grid = blank_grid(columns, rows)?;
    for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
        if column < columns {
            set_above(&mut grid, column, row, !has_wall_above(column, row));
        }
        if row < rows {
            set_left_of(&mut grid, column, row, !has_wall_on_left(column, row));
        }
    }
    Ok(grid)
}
