//! A race's squares, branches and decks as JSON. Effects are described with the keys that a spec gives them.

use serde_json::{Value as Json, json};

use crate::game::Race;
use crate::game::deck::{CardLook, DeckLook};
use crate::play::{Action, Branch, Card, Deck, Hold, Motion, Square, Wanted};
use crate::sheet::Placed;

/// Adds the fields that only a race has.
pub fn describe(race: &Race, board: &mut Json) {
    board["start"] = json!(race.number(race.start));
    board["goal"] = json!(race.is_goal(race.goal).then(|| race.number(race.goal)));
    board["laps"] = json!(race.laps);
    board["branches"] =
        race.branches.iter().zip(&race.branch_names).map(|(each, name)| branch(race, each, name.as_deref())).collect();
    board["decks"] = race.decks.iter().zip(&race.deck_looks).map(|(each, look)| deck(race, each, look)).collect();
}

pub fn squares(race: &Race, places: &[Placed]) -> Vec<Json> {
    let behind = race.graph.reversed();
    let ids = |squares: &[Square]| -> Vec<String> {
        squares.iter().filter(|&&square| square >= race.start).map(|&square| race.number(square)).collect()
    };
    let mut squares = Vec::new();
    for (square, placed) in race.all_squares().zip(places) {
        let (face, next) = (race.face(square), race.graph.next(square));
        let neighbors = ids(&[behind.next(square), next].concat());
        let mut entry = super::square(race.number(square), face.name.as_deref(), placed, neighbors);
        entry["next"] = json!(ids(next));
        entry["label"] = json!(face.label.as_deref());
        entry["text"] = json!(face.text.as_deref());
        entry["answer"] = json!(face.answer.as_deref());
        entry["color"] = json!(face.color.as_deref());
        entry["stop"] = json!(race.traits(square).is_stop);
        entry["effect"] = effect(race, square);
        squares.push(entry);
    }
    squares
}

fn branch(race: &Race, branch: &Branch, name: Option<&String>) -> Json {
    let squares: Vec<_> = branch.squares().map(|square| race.number(square)).collect();
    let (from, to) = (race.number(branch.from), race.number(branch.to));
    json!({ "name": name, "from": from, "to": to, "take": branch.take, "squares": squares })
}

fn deck(race: &Race, deck: &Deck, look: &DeckLook) -> Json {
    let card = |(card, look): (&Card, &CardLook)| {
        let (text, answer) = (look.text.as_deref(), look.answer.as_deref());
        json!({ "text": text, "answer": answer, "count": card.count, "effect": action(race, &card.action) })
    };
    json!({ "name": deck.name, "cards": deck.cards.iter().zip(&look.cards).map(card).collect::<Vec<_>>() })
}

/// Makes an object of those keys that have a value. It is `null` if none has.
fn given(keys: impl IntoIterator<Item = (&'static str, Option<Json>)>) -> Json {
    let keys: serde_json::Map<_, _> =
        keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
    if keys.is_empty() { Json::Null } else { keys.into() }
}

fn if_any(count: impl Into<u16>) -> Option<Json> {
    Some(count.into()).filter(|&count| count > 0).map(Json::from)
}

/// A square's `move` is shown as a `go` to the square where it ends.
fn effect(race: &Race, square: Square) -> Json {
    let effect = race.effect(square);
    let freed = [("passed", effect.freed_when_passed), ("replaced", effect.freed_when_replaced)];
    let freed: Vec<_> = freed.into_iter().filter_map(|(word, applies)| applies.then_some(word)).collect();
    let until = || race.traits(square).until.iter().map(wanted).collect();
    given([
        ("go", effect.jump.map(|jump| json!(race.number(jump.to)))),
        ("repeat", effect.repeat.map(|repeat| json!(repeat))),
        ("miss", if let Hold::Miss(turns) = effect.hold { if_any(turns) } else { None }),
        ("wait", (effect.hold == Hold::Wait).then_some(Json::Bool(true))),
        ("until", (effect.hold == Hold::Until).then(until)),
        ("throw_again", effect.throw_again.then_some(Json::Bool(true))),
        ("freed", (!freed.is_empty()).then(|| json!(freed))),
        ("card", effect.card.map(|deck| json!(race.decks[deck].name))),
        ("gain", if_any(effect.gain)),
        ("pay", if_any(effect.pay)),
    ])
}

fn wanted(throw: &Wanted) -> Json {
    match throw {
        Wanted::Number(number) => json!(number),
        Wanted::Double => json!("double"),
        Wanted::Color(color) => json!(color),
    }
}

fn action(race: &Race, action: &Action) -> Json {
    let motion = action.motion.as_ref().map(|motion| match motion {
        Motion::By(distance) => ("move", Some(json!(distance))),
        Motion::Next(marks) => ("next", Some(json!(marks))),
        Motion::To(square) => ("go", Some(json!(race.number(*square)))),
    });
    given(motion.into_iter().chain([
        ("miss", if_any(action.miss)),
        ("throw_again", action.throw_again.then_some(Json::Bool(true))),
        ("gain", if_any(action.gain)),
        ("pay", if_any(action.pay)),
    ]))
}
