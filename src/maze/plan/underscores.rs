//! Reads plans that are drawn with `_` and `|`. Each line is a row with the walls below it, after one for the top.

use super::{Line, PlanError, check_lines, grid_with, period};
use crate::maze::Grid;

const SHAPE_HELP: &str =
    "begin with a line of _ for the top; then each square is a _ or a space, with a | or a space after it";

pub fn read(lines: &[Line]) -> Result<Grid, Vec<PlanError>> {
    let characters = lines.iter().flat_map(|line| line.characters.iter().enumerate());
    let mut bars: Vec<_> = characters.filter(|(_, (_, character))| *character == '|').map(|(x, _)| x).collect();
    // The right wall is where most lines end, so that one which is too long is the one that is reported.
    let mut ends: Vec<_> =
        lines.iter().filter_map(|line| line.characters.iter().rposition(|&(_, c)| c == '|')).collect();
    ends.sort_unstable();
    let width = ends.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(0, |same| same[0]);
    bars.retain(|&x| x != 0 && x < width);
    let across = period(width, &bars).max(2);
    check_lines(lines, |y, line, x| match line.at(x) {
        '|' if y == 0 => Some(line.error(x, "the plan has no outer wall above this line", SHAPE_HELP)),
        '|' if x % across != 0 || x > width => {
            Some(line.error(x, "the plan is ragged: this does not line up with the other walls", SHAPE_HELP))
        }
        '_' if x > width => Some(line.error(x, "the plan is ragged: this lies outside the right wall", SHAPE_HELP)),
        '_' | ' ' if x % across > 1 && line.at(x) != line.at(x - 1) => {
            Some(line.error(x, "this wall is only partly drawn", "draw all of it, or leave it out"))
        }
        '|' | '_' | ' ' => None,
        '.' | ',' if x % across == 0 => None,
        _ => Some(line.meaningless(x, "draw with _, | and spaces; starts and goals are given by [[piece]]")),
    })?;
    grid_with(
        (width / across, lines.len() - 1),
        |column, row| lines[row].at(column * across + 1) == '_',
        |column, row| lines[row + 1].at(column * across) == '|',
    )
}
