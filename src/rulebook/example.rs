//! The worked example: a throw on this very board, played by the move function.

use serde_json::{Value as Json, json};

use super::view::plain;
use crate::game::Race;
use crate::game::race::{Hold, Leg, Piece, Square, Step};

/// It is taken from the first stretch of a long track.
const SQUARES_TRIED: usize = 100;

/// The throw that shows most in the fewest words.
pub fn of(race: &Race) -> Json {
    let throws = race.dice.throws();
    // One throw for each total, with faces as near to alike as they can be without being a double.
    let mut by_total = std::collections::BTreeMap::new();
    for throw in &throws {
        by_total
            .entry(throw.total())
            .and_modify(|best: &mut &crate::game::Throw| *best = if throw.ways > best.ways { throw } else { best })
            .or_insert(throw);
    }
    let mut best = None;
    let resting_places = race
        .squares()
        .skip(race.dice.count.into())
        .filter(|&square| square < race.goal && !race.effect(square).is_some());
    for (from, throw) in
        resting_places.take(SQUARES_TRIED).flat_map(|from| by_total.values().map(move |throw| (from, *throw)))
    {
        let mut steps = Vec::new();
        let Some(made) = race.travel(Piece::free_on(from), throw, |step| steps.push(step)) else {
            continue;
        };
        let is_ordinary = steps[0].leg == Leg::Forward
            && made.to != race.goal
            && steps.iter().all(|step| matches!(step.leg, Leg::Forward | Leg::Backward | Leg::Jump));
        // A square with the user's own wording may do more than the move function knows.
        let is_ours = steps.iter().all(|step| race.face(step.to).rule.is_none());
        let ends_plainly = steps.len() == 1 || !race.effect(made.to).is_some();
        let shows = (
            steps.len() == 2,
            race.effect(steps[0].to).is_some(),
            ends_plainly,
            steps.last().is_some_and(|step| step.leg == Leg::Forward),
        );
        let merit = (shows, throw.ways, throw.total().min(4));
        // A lone player would not be freed.
        let is_ours = is_ours && (made.hold != Hold::Wait || race.players.most > 1);
        if is_ordinary && is_ours && best.as_ref().is_none_or(|(most, _)| merit > *most) {
            best = Some((merit, (from, throw, steps, made)));
        }
    }
    let Some((_, (from, throw, steps, made))) = best else { return Json::Null };
    let before = std::iter::once(from).chain(steps.iter().map(|step| step.to));
    let step = |(step, before): (&Step, Square)| {
        let way = if step.to > before { "forward" } else { "backward" };
        json!({ "to": step.to, "name": plain(race.face(step.to).name.as_ref()), "way": way, "is_jump": step.leg == Leg::Jump })
    };
    json!({
        "from": from,
        "faces": throw.faces,
        "total": throw.total(),
        "steps": steps.iter().zip(before).map(step).collect::<Vec<_>>(),
        "miss": if let Hold::Miss(turns) = made.hold { turns } else { 0 },
        "wait": made.hold == Hold::Wait,
        "throw_again": made.throw_again,
    })
}
