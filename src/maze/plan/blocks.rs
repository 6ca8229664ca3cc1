//! Reads plans whose walls are blocks, such as `#`.

use super::{Line, PlanError, check_lines, grid_with, width_of};
use crate::maze::Grid;

const SHAPE_HELP: &str =
    "walls and squares take turns across and down, so three squares in a row are `# # # #` between lines of `#######`";

/// How many characters a wall and a square may take across, and how many lines down. The likeliest come first.
const WIDTHS: [Rhythm; 6] = [Rhythm(1, 1), Rhythm(2, 2), Rhythm(1, 2), Rhythm(1, 3), Rhythm(3, 3), Rhythm(2, 4)];
const HEIGHTS: [Rhythm; 3] = [Rhythm(1, 1), Rhythm(1, 2), Rhythm(2, 2)];

pub fn is_block(character: char) -> bool {
    matches!(character, '#' | '█' | '▓' | '■' | '⬛')
}

/// The thickness of a wall and the size of a square.
#[derive(Clone, Copy)]
struct Rhythm(usize, usize);

impl Rhythm {
    fn period(self) -> usize {
        self.0 + self.1
    }

    fn fits(self, length: usize) -> bool {
        length > self.0 && length % self.period() == self.0
    }

    fn is_wall(self, place: usize) -> bool {
        place % self.period() < self.0
    }

    /// Returns where the wall or the square begins that a place lies in.
    fn start(self, place: usize) -> usize {
        place - place % self.period() + if self.is_wall(place) { 0 } else { self.0 }
    }
}

pub fn read(lines: &[Line]) -> Result<Grid, Vec<PlanError>> {
    check_lines(lines, |_, line, column| {
        let is_known = is_block(line.at(column)) || matches!(line.at(column), ' ' | '.' | '·' | '░' | '⬜');
        (!is_known).then(|| line.meaningless(column, "draw with # and spaces; starts and goals are given by [[piece]]"))
    })?;
    let width = lines[0].characters.len().max(lines[lines.len() - 1].characters.len());
    check_lines(lines, |_, line, column| {
        (column >= width)
            .then(|| line.error(column, "the plan is ragged: this lies outside the right wall", SHAPE_HELP))
    })?;
    let rhythms = HEIGHTS.into_iter().flat_map(|down| WIDTHS.map(|across| (across, down)));
    let fitting: Vec<_> = rhythms.filter(|(across, down)| across.fits(width) && down.fits(lines.len())).collect();
    let Some(&likeliest) = fitting.first() else {
        let longest = lines.iter().find(|line| line.characters.len() == width).unwrap_or(&lines[0]);
        let message = format!("a plan of {width} by {} characters has no whole squares", lines.len());
        return Err(vec![longest.error(width - 1, message, SHAPE_HELP)]);
    };
    // Wide squares can also be read as several narrow ones, but then some of the posts between them are missing.
    let sound: Vec<_> = fitting.into_iter().filter(|&rhythm| check(lines, rhythm).is_ok()).collect();
    let (across, down) =
        *sound.iter().find(|&&rhythm| has_every_post(lines, rhythm)).or(sound.first()).unwrap_or(&likeliest);
    check(lines, (across, down))?;
    let is_solid = |x: usize, y: usize| is_block(lines[y].at(x));
    grid_with(
        (width / across.period(), lines.len() / down.period()),
        |column, row| is_solid(column * across.period() + across.0, row * down.period()),
        |column, row| is_solid(column * across.period(), row * down.period() + down.0),
    )
}

fn has_every_post(lines: &[Line], (across, down): (Rhythm, Rhythm)) -> bool {
    let width = width_of(lines);
    lines.iter().step_by(down.period()).all(|line| (0..width).step_by(across.period()).all(|x| is_block(line.at(x))))
}

/// Reports blocks that stand on a square, and walls that are only partly there.
fn check(lines: &[Line], (across, down): (Rhythm, Rhythm)) -> Result<(), Vec<PlanError>> {
    check_lines(lines, |y, line, x| {
        if is_block(line.at(x)) && !across.is_wall(x) && !down.is_wall(y) {
            return Some(line.error(x, "this block stands on a square, and not between two", SHAPE_HELP));
        }
        let is_partial = is_block(line.at(x)) != is_block(lines[down.start(y)].at(across.start(x)));
        is_partial.then(|| line.error(x, "this wall is only partly drawn", "draw all of it, or leave it out"))
    })
}
