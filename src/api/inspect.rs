//! The resolved board as JSON.

use kurbo::Point;
use serde_json::{Value as Json, json};

use crate::compile::Product;
use crate::game::Kind;
use crate::game::race::{Effect, Hold};
use crate::sheet::Placed;

fn hundredths(length: f64) -> f64 {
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
    let square = |square: &Placed| {
        json!({
            "id": square.id,
            "name": square.name,
            "center": point(&square.center),
            "outline": square.outline.0.iter().map(point).collect::<Vec<_>>(),
            "neighbors": square.neighbors,
        })
    };
    let mut squares: Vec<Json> = product.composition.squares.iter().map(square).collect();
    let mut board = json!({ "title": product.game.title.value, "page": { "width": hundredths(size.width), "height": hundredths(size.height) } });
    match &product.game.kind {
        Kind::Race(race) => {
            (board["start"], board["goal"]) = (race.start.to_string().into(), race.goal.to_string().into());
            for (number, square) in race.squares().zip(&mut squares) {
                square["text"] = json!(race.face(number).text.as_ref().map(|text| &text.value));
                square["effect"] = effect(race.effect(number));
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
