//! What templates see of a maze. `docs/templates.md` promises these names.

use serde_json::{Value as Json, json};

use super::engine::markdown;
use super::view::{View, object, plain};
use crate::game::Maze;
use crate::game::maze::examples::{self, Walk};
use crate::game::maze::{Ghost, Piece};
use crate::maze::{Form, SIDE_NAMES};

fn picture(name: &str) -> Json {
    markdown(&format!("![]({name})"))
}

pub fn view(maze: &Maze) -> View {
    let grid = &maze.grid;
    let piece = |(seat, piece): (usize, &Piece)| {
        json!({
            "name": maze.printed_name(piece),
            "start": grid.id(piece.start),
            "goal": grid.id(piece.goal.value),
            "steps": maze.route(piece).map(|route| route.len() - 1),
            "picture": picture(&format!("piece:{}", seat + 1)),
            "goal_picture": picture(&format!("goal:{}", seat + 1)),
        })
    };
    let example = examples::ordinary_move(maze).map(
        |(throw, walk)| json!({ "throw": throw, "walk": self::walk(maze, &walk), "picture": picture("diagram:move") }),
    );
    object(json!({
        "players": maze.players,
        "dice": maze.dice,
        "maze": {
            "grid": grid.form,
            "columns": grid.columns,
            "rows": grid.rows,
            "cards": if maze.has_cards { grid.squares().filter(|&square| !maze.is_home(square)).count() } else { 0 },
            "blindfold": maze.has_blindfold,
            "pieces": maze.pieces.iter().enumerate().map(piece).collect::<Vec<_>>(),
            "ghost": maze.ghost.as_ref().map(|ghost| self::ghost(maze, ghost)),
            "has_colors": maze.has_colors,
            "has_one_goal": maze.shared_goal().is_some(),
            "is_castle": maze.is_castle,
            // Templates that know only squares describe `example` by its legs, which other grids do not have.
            "example": example.as_ref().filter(|_| grid.form == Form::Square),
            "any_example": example,
        },
    }))
}

fn walk(maze: &Maze, walk: &Walk) -> Json {
    let grid = &maze.grid;
    let legs = walk.steps.chunk_by(|a, b| a.0 == b.0).filter(|_| grid.form == Form::Square);
    let legs: Vec<_> = legs.map(|leg| json!({ "way": SIDE_NAMES[leg[0].0], "steps": leg.len() })).collect();
    let via: Vec<_> = walk.squares().take(walk.steps.len()).skip(1).map(|square| grid.id(square)).collect();
    json!({ "from": grid.id(walk.from), "to": grid.id(walk.end()), "steps": walk.steps.len(), "legs": legs, "via": via })
}

fn ghost(maze: &Maze, ghost: &Ghost) -> Json {
    let example = examples::meeting(maze, ghost).map(|meeting| {
        json!({
            "walk": walk(maze, &meeting.approach),
            "flight": walk(maze, &meeting.flight),
            "passes_wall": meeting.passes_wall,
            "picture": picture("diagram:ghost"),
        })
    });
    json!({
        "name": plain(ghost.name.as_ref()),
        "starts": ghost.starts.iter().map(|&square| maze.grid.id(square)).collect::<Vec<_>>(),
        "steps": ghost.steps,
        "push": ghost.push,
        "cry": plain(ghost.cry.as_ref()),
        "example": example,
    })
}
