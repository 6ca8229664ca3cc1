//! Reads plans that are drawn with box-drawing characters, such as `┌─┐`.

use super::{Line, PlanError, check_lines, grid_with, period, width_of};
use crate::maze::Grid;

/// The characters that have an arm to each side: thin, rounded, heavy and double.
const UP: &str = "│└┘├┤┴┼╵╰╯┃┗┛┣┫┻╋╹║╚╝╠╣╩╬";
const RIGHT: &str = "─┌└├┬┴┼╶╭╰━┏┗┣┳┻╋╺═╔╚╠╦╩╬";
const DOWN: &str = "│┌┐├┤┬┼╷╭╮┃┏┓┣┫┳╋╻║╔╗╠╣╦╬";
const LEFT: &str = "─┐┘┤┬┴┼╴╮╯━┓┛┫┳┻╋╸═╗╝╣╦╩╬";

const RAGGED_HELP: &str = "make all squares equally wide and equally high, with their corners under each other";

fn is_upright(character: char) -> bool {
    UP.contains(character) || DOWN.contains(character)
}

fn is_level(character: char) -> bool {
    LEFT.contains(character) || RIGHT.contains(character)
}

pub fn is_line(character: char) -> bool {
    !character.is_ascii() && (is_upright(character) || is_level(character))
}

pub fn read(lines: &[Line]) -> Result<Grid, Vec<PlanError>> {
    let (mut uprights, mut levels) = (Vec::new(), Vec::new());
    for (y, line) in lines.iter().enumerate() {
        for (x, &(_, character)) in line.characters.iter().enumerate() {
            uprights.extend(is_upright(character).then_some(x));
            levels.extend(is_level(character).then_some(y));
        }
    }
    let (width, height) = (width_of(lines) - 1, lines.len() - 1);
    // The outer wall is in line with squares of any size.
    uprights.retain(|&x| x != 0 && x != width);
    levels.retain(|&y| y != 0 && y != height);
    let (across, down) = (period(width, &uprights), period(height, &levels));
    check_lines(lines, |y, line, x| match line.at(x) {
        ' ' | '·' => None,
        other if !is_line(other) => {
            Some(line.meaningless(x, "draw with lines such as ┌─┐ and spaces; starts and goals are given by [[piece]]"))
        }
        other => {
            let is_astray = (is_upright(other) && x % across != 0) || (is_level(other) && y % down != 0);
            is_astray
                .then(|| line.error(x, "the plan is ragged: this does not line up with the other walls", RAGGED_HELP))
        }
    })?;
    if across == 1 {
        check_arms(lines)?;
    }
    // Between two corners, the character in the middle decides. If there is none, the arms of both corners do.
    grid_with(
        (width / across, height / down),
        |column, row| {
            let at = |offset: usize| lines[row * down].at(column * across + offset);
            RIGHT.contains(at(across / 2)) && LEFT.contains(at(across.div_ceil(2)))
        },
        |column, row| {
            let at = |offset: usize| lines[row * down + offset].at(column * across);
            DOWN.contains(at(down / 2)) && UP.contains(at(down.div_ceil(2)))
        },
    )
}

/// Reports arms that meet nothing. A wide plan with a ragged line would otherwise pass for one with narrow squares.
fn check_arms(lines: &[Line]) -> Result<(), Vec<PlanError>> {
    check_lines(lines, |y, line, x| {
        let is_loose =
            UP.contains(line.at(x)) && y.checked_sub(1).is_some_and(|above| !DOWN.contains(lines[above].at(x)));
        is_loose.then(|| line.error(x, "the plan is ragged: this does not meet the line above", RAGGED_HELP))
    })
}
