//! Checks that every piece can reach its goal, and in as many steps as the others.

use crate::diagnostic::{Code, Findings, counted, joined};
use crate::game::Maze;
use crate::game::maze::Piece;
use crate::maze::{Form, Grid, least_fair_length};

/// A message lists at most this many squares.
const MOST_NAMED: usize = 30;

/// Lists the names of squares for a message.
fn named(grid: &Grid, squares: &[usize]) -> String {
    let ids: Vec<_> = squares.iter().take(MOST_NAMED).map(|&square| grid.id(square)).collect();
    ids.join(", ") + if squares.len() > MOST_NAMED { ", ..." } else { "" }
}

/// Reports each piece that cannot reach its goal. If all can, checks that the maze is fair.
pub fn check(maze: &Maze, findings: &mut Findings) {
    let mut routes = Vec::new();
    for piece in &maze.pieces {
        match maze.route(piece) {
            Some(route) => routes.push(route),
            None => report_walled_off(maze, piece, findings),
        }
    }
    if routes.len() == maze.pieces.len() {
        check_fairness(maze, &routes, findings);
    }
}

/// Reports routes that differ in length, or that the walls hardly lengthen. `routes` has one for each piece.
fn check_fairness(maze: &Maze, routes: &[Vec<usize>], findings: &mut Findings) {
    let with_steps = || maze.pieces.iter().zip(routes).map(|(piece, route)| (route.len() - 1, piece, route));
    let (Some((fewest, quick, route)), Some((most, slow, _))) =
        (with_steps().min_by_key(|entry| entry.0), with_steps().max_by_key(|entry| entry.0))
    else {
        return;
    };
    let unwalled =
        maze.pieces.iter().map(|piece| maze.grid.unwalled_distance(piece.start, piece.goal.value)).max().unwrap_or(0);
    let (message, remedy) = if fewest < most {
        let remedy = if maze.grid.form == Form::Square && with_steps().any(|(steps, ..)| steps % 2 != fewest % 2) {
            "whatever the walls, one route has an odd number of steps and another an even one: move a start or a goal by one square"
        } else if maze.is_drawn {
            "move a wall, a start or a goal; `boardwright analyze` shows every route"
        } else if maze.is_meant_to_be_fair {
            "no fair maze was found: try another `seed`, a larger maze, or other starts and goals"
        } else {
            "set fair = true"
        };
        let (steps, route) = (counted(fewest, "step"), named(&maze.grid, route));
        (format!("`{}` needs {steps} ({route}), but `{}` needs {most}", quick.name, slow.name), remedy)
    } else if maze.is_meant_to_be_fair && (fewest as u32) < least_fair_length(unwalled) {
        (
            format!(
                "the routes are equally long, but at {} they are not clearly longer than the {unwalled} with no walls",
                counted(fewest, "step")
            ),
            "use a larger maze",
        )
    } else {
        return;
    };
    findings.add(Code::Unfair, &quick.goal.span, message, format!("{remedy}; to accept it, add allow = [\"unfair\"]"));
}

/// Reports a piece that cannot reach its goal, and suggests a wall to open if one is enough.
fn report_walled_off(maze: &Maze, piece: &Piece, findings: &mut Findings) {
    let grid = &maze.grid;
    let [from_start, from_goal] = [piece.start, piece.goal.value].map(|end| grid.distances(end));
    let part = |distances: &[u32]| grid.squares().filter(|&square| distances[square] < Grid::FAR).collect::<Vec<_>>();
    let (around_start, around_goal) = (part(&from_start), part(&from_goal));
    let joins = |&(one, _, other): &(usize, _, usize)| {
        (from_start[one] + from_goal[other]).min(from_start[other] + from_goal[one]) < Grid::FAR
    };
    let help =
        grid.walls().find(joins).map_or("open walls in the plan until there is a way".to_owned(), |(one, _, other)| {
            format!(
                "open a wall in the plan, such as the one between {}",
                joined([grid.id(one), grid.id(other)], "and")
            )
        });
    let message = format!(
        "`{}` cannot get from {} to {}: walls shut off {}",
        piece.name,
        grid.id(piece.start),
        grid.id(piece.goal.value),
        named(grid, if around_start.len() < around_goal.len() { &around_start } else { &around_goal })
    );
    findings.add(Code::Unwinnable, &piece.goal.span, message, help);
}
