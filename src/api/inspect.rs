//! The resolved board as JSON.

use kurbo::Point;
use serde_json::{Value as Json, json};

use crate::compile::Product;
use crate::game::maze::Piece;
use crate::game::{Board, Maze, Race};
use crate::maze::{cards, plan};
use crate::play::{Effect, Hold};
use crate::sheet::Placed;

/// Rounds a length to two decimal places.
pub fn hundredths(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

fn point(point: &Point) -> [f64; 2] {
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
            board["start"] = race.start.to_string().into();
            board["goal"] = race.goal.to_string().into();
            race_squares(race, &product.composition.squares)
        }
        Board::Maze(maze) => {
            board["plan"] = plan::write(&maze.grid).into();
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

fn race_squares(race: &Race, places: &[Placed]) -> Vec<Json> {
    let mut squares = Vec::new();
    for (number, placed) in race.squares().zip(places) {
        let face = race.face(number);
        let beside = [number.wrapping_sub(1), number + 1];
        let neighbors = beside.iter().filter(|other| race.squares().contains(*other)).map(u16::to_string).collect();
        let mut entry = square(number.to_string(), face.name.as_deref(), placed, neighbors);
        entry["label"] = json!(face.label.as_deref());
        entry["text"] = json!(face.text.as_deref());
        entry["answer"] = json!(face.answer.as_deref());
        entry["effect"] = effect(race.effect(number));
        squares.push(entry);
    }
    squares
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
            entry["card"] = json!(card_walls[index]);
        }
        squares.push(entry);
    }
    squares
}

fn piece(maze: &Maze, piece: &Piece) -> Json {
    json!({ "name": piece.name, "start": maze.grid.id(piece.start), "goal": maze.grid.id(piece.goal.value) })
}

/// Describes an effect with the keys of a `[[square]]`. A `move` is shown as a `go` to the square where it ends.
fn effect(effect: &Effect) -> Json {
    if !effect.is_some() {
        return Json::Null;
    }
    let mut keys = json!({});
    if let Some(jump) = effect.jump {
        keys["go"] = json!(jump.to.to_string());
    }
    if let Some(repeat) = effect.repeat {
        keys["repeat"] = json!(repeat);
    }
    if let Hold::Miss(turns) = effect.hold {
        keys["miss"] = json!(turns);
    }
    if effect.hold == Hold::Wait {
        keys["wait"] = json!(true);
    }
    if effect.throw_again {
        keys["throw_again"] = json!(true);
    }
    let mut freed = Vec::new();
    if effect.freed_when_passed {
        freed.push("passed");
    }
    if effect.freed_when_replaced {
        freed.push("replaced");
    }
    if !freed.is_empty() {
        keys["freed"] = json!(freed);
    }
    keys
}
