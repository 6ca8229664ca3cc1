//! The resolved board as JSON.

mod race;

use kurbo::Point;
use serde_json::{Value as Json, json};

use crate::compile::Product;
use crate::game::maze::Piece;
use crate::game::{Board, Maze};
use crate::maze::{SIDE_NAMES, cards, plan};
use crate::sheet::Placed;

/// Rounds a length to two decimal places.
pub fn hundredths(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

pub fn point(point: &Point) -> [f64; 2] {
    [point.x, point.y].map(hundredths)
}

/// Describes the board and each of its squares, with their places on the page in millimetres.
pub fn json(product: &Product) -> Json {
    let size = product
        .composition
        .sheets
        .first()
        .and_then(|board| board.pages.first())
        .map(|page| page.size)
        .unwrap_or_default();
    let mut board = json!({
        "title": product.game.title.value,
        "page": { "width": hundredths(size.width), "height": hundredths(size.height) },
    });
    let squares = match &product.game.board {
        Board::Race(race) => {
            race::describe(race, &mut board);
            race::squares(race, &product.composition.squares)
        }
        Board::Maze(maze) => {
            board["grid"] = json!(maze.grid.form);
            board["plan"] = json!(maze.grid.is_rectangle().then(|| plan::write(&maze.grid)));
            board["doors"] = maze.grid.door_squares().into_iter().map(|square| maze.grid.id(square)).collect();
            board["pieces"] = maze.pieces.iter().map(|each| piece(maze, each)).collect();
            maze_squares(maze, &product.composition.squares)
        }
    };
    board["squares"] = squares.into();
    board
}

/// Returns the fields that the squares of both races and mazes have.
fn square(id: String, name: Option<&String>, placed: &Placed, neighbors: Vec<String>) -> Json {
    let outline: Vec<_> = placed.outline.0.iter().map(point).collect();
    json!({ "id": id, "name": name, "center": point(&placed.center), "outline": outline, "neighbors": neighbors })
}

fn maze_squares(maze: &Maze, places: &[Placed]) -> Vec<Json> {
    let grid = &maze.grid;
    let card_walls = maze.has_cards.then(|| cards::deal(grid, |square| maze.is_home(square)));
    let mut squares = Vec::new();
    for (index, placed) in places.iter().enumerate() {
        let neighbors = grid.neighbors(index).map(|(_, next)| grid.id(next)).collect();
        let mut entry = square(grid.id(index), None, placed, neighbors);
        if let Some(card_walls) = &card_walls
            && !maze.is_home(index)
        {
            entry["card"] = card_walls[index].iter().map(|&side| SIDE_NAMES[side]).collect();
        }
        squares.push(entry);
    }
    squares
}

fn piece(maze: &Maze, piece: &Piece) -> Json {
    json!({ "name": piece.name, "start": maze.grid.id(piece.start), "goal": maze.grid.id(piece.goal.value) })
}
