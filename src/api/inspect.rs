//! The resolved board as JSON.

use kurbo::Point;
use serde_json::{Value as Json, json};

use crate::compile::Product;
use crate::game::Board;
use crate::game::maze::Piece;
use crate::maze::{cards, plan};
use crate::play::{Effect, Hold};
use crate::sheet::Placed;

pub fn hundredths(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

fn point(point: &Point) -> [f64; 2] {
    [point.x, point.y].map(hundredths)
}

pub fn json(product: &Product) -> Json {
    let size = product
        .composition
        .sheets
        .first()
        .and_then(|board| board.pages.first())
        .map(|page| page.size)
        .unwrap_or_default();
    let square = |id: String, name: Option<&String>, placed: &Placed, neighbors: Vec<String>| {
        let outline: Vec<_> = placed.outline.0.iter().map(point).collect();
        json!({ "id": id, "name": name, "center": point(&placed.center), "outline": outline, "neighbors": neighbors })
    };
    let mut board = json!({ "title": product.game.title.value, "page": { "width": hundredths(size.width), "height": hundredths(size.height) } });
    let mut squares = Vec::new();
    match &product.game.board {
        Board::Race(race) => {
            (board["start"], board["goal"]) = (race.start.to_string().into(), race.goal.to_string().into());
            for (number, placed) in race.squares().zip(&product.composition.squares) {
                let (face, beside) = (race.face(number), [number.wrapping_sub(1), number + 1]);
                let neighbors =
                    beside.iter().filter(|other| race.squares().contains(*other)).map(u16::to_string).collect();
                let mut entry = square(number.to_string(), face.name.as_deref(), placed, neighbors);
                (entry["text"], entry["effect"]) = (json!(face.text.as_deref()), effect(race.effect(number)));
                squares.push(entry);
            }
        }
        Board::Maze(maze) => {
            let grid = &maze.grid;
            let piece = |piece: &Piece| json!({ "name": piece.name, "start": grid.id(piece.start), "goal": grid.id(piece.goal.value) });
            (board["plan"], board["pieces"]) = (plan::write(grid).into(), maze.pieces.iter().map(piece).collect());
            let hands = maze.has_cards.then(|| cards::deal(grid, |square| maze.is_home(square)));
            for (index, placed) in product.composition.squares.iter().enumerate() {
                let mut entry = square(
                    grid.id(index),
                    None,
                    placed,
                    grid.neighbors(index).map(|(_, next)| grid.id(next)).collect(),
                );
                if let Some(hands) = hands.as_ref().filter(|_| !maze.is_home(index)) {
                    entry["card"] = json!(hands[index]);
                }
                squares.push(entry);
            }
        }
    }
    board["squares"] = squares.into();
    board
}

/// With the keys of a `[[square]]`, but a `move` as the `go` that it comes to.
fn effect(effect: &Effect) -> Json {
    let freed: Vec<_> = [(effect.freed_when_passed, "passed"), (effect.freed_when_replaced, "replaced")]
        .into_iter()
        .filter_map(|(holds, name)| holds.then_some(name))
        .collect();
    let keys = [
        ("go", effect.jump.map(|jump| json!(jump.to.to_string()))),
        ("repeat", effect.repeat.map(|repeat| json!(repeat))),
        ("miss", if let Hold::Miss(turns) = effect.hold { Some(json!(turns)) } else { None }),
        ("wait", (effect.hold == Hold::Wait).then_some(json!(true))),
        ("throw_again", effect.throw_again.then_some(json!(true))),
        ("freed", (!freed.is_empty()).then(|| json!(freed))),
    ];
    if effect.is_some() {
        keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    } else {
        Json::Null
    }
}
