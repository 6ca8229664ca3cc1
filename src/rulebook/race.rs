//! What templates see of a race. `docs/templates.md` promises these names.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::engine::markdown;
use super::example;
use super::omissions::{opening_rule_omits_effect, square_rule_omits_effect};
use super::view::{View, name_beside_label, object, plain, rich};
use crate::game::{Directory, Race, Text};
use crate::language::Language;
use crate::play::{Effect, Finish, Hold, Opening, Repeat, Square, Throw};

pub fn view(race: &Race, directory: &Directory, language: &Language, draw_possible: bool) -> View {
    let effects = || race.squares().map(|square| (square, race.effect(square)));
    let mut destinations =
        effects().filter_map(|(_, effect)| Some(effect.jump?.to)).chain(race.openings.iter().map(|opening| opening.to));
    let highest_throw = u16::from(race.dice.count) * u16::from(race.dice.sides);
    let bounces_to_start = race.finish == Finish::Bounce && race.start + highest_throw > race.goal + 1;
    object(json!({
        "players": race.players,
        "dice": race.dice,
        "start": race.start,
        "goal": race.goal,
        "goal_name": name_beside_label(race.face(race.goal)),
        "start_shared": race.start_shared,
        "finish": race.finish,
        "occupied": race.occupied,
        "openings": (0..race.openings.len()).map(|index| opening(race, index, directory, language)).collect::<Vec<_>>(),
        "opening_order": rival_openings(race).map(|index| opening(race, index, directory, language)).collect::<Vec<_>>(),
        "specials": groups_of_specials(race).iter().map(|squares| special(race, squares, directory, language)).collect::<Vec<_>>(),
        "freeing_squares": effects().filter(|(_, effect)| effect.freed_when_replaced).map(|(square, _)| square).collect::<Vec<_>>(),
        "has_holds": effects().any(|(_, effect)| effect.hold != Hold::Free),
        "has_labels": !directory.labels.is_empty(),
        "has_texts": race.faces.iter().any(|face| face.text.is_some()),
        "has_own_captions": effects().any(|(square, effect)| effect.is_some() && race.face(square).caption.is_some()),
        "jumps_onto_special": destinations.any(|to| race.effect(to).is_some()),
        "backs_into_start": bounces_to_start || effects().any(|(square, effect)| effect.repeat == Some(Repeat::Backward) && square < race.start + highest_throw),
        "draw_possible": draw_possible,
        "example": example::of(race, directory),
    }))
}

/// Gives the variables of `caption.txt` for each square that may want a caption.
pub fn captions(race: &Race, directory: &Directory, language: &Language) -> Vec<(String, Json)> {
    let context = |square: Square| {
        let (face, is_end) = (race.face(square), square == race.start || square == race.goal);
        let openings: Vec<_> = (0..race.openings.len())
            .filter(|&index| race.openings[index].to == square && !is_end)
            .map(|index| opening(race, index, directory, language))
            .collect();
        let has_something = race.effect(square).is_some() || face.name.is_some() || !openings.is_empty();
        (has_something && face.caption.is_none()).then(|| json!({ "special": special(race, &[square], directory, language), "openings": openings, "start": race.start, "goal": race.goal }))
    };
    race.squares().filter_map(|square| Some((square.to_string(), context(square)?))).collect()
}

/// Lists the openings whose order matters: those that share a throw with one that leads elsewhere.
///
/// Their `when` makes no difference, since every opening holds for a first throw from the start.
fn rival_openings(race: &Race) -> impl Iterator<Item = usize> {
    let share_a_throw = |a: &Opening, b: &Opening| match &a.faces {
        Some(faces) => b.matches(&Throw::of_dice(faces.clone())),
        None => a.total == b.total,
    };
    (0..race.openings.len()).filter(move |&index| {
        let opening = &race.openings[index];
        race.openings.iter().any(|other| other.to != opening.to && share_a_throw(opening, other))
    })
}

fn opening(race: &Race, index: usize, directory: &Directory, language: &Language) -> Json {
    let (opening, texts) = (&race.openings[index], &race.opening_texts[index]);
    json!({
        "faces": opening.faces,
        "total": opening.total,
        "to": opening.to,
        "when": opening.when,
        "saying": plain(texts.saying.as_ref()),
        "rule": rich(texts.rule.as_ref(), directory),
        "rule_omits_effect": opening_rule_omits_effect(race, index, directory, language),
    })
}

/// Groups the special squares that one sentence can describe together, in the order of the track.
pub fn groups_of_specials(race: &Race) -> Vec<Vec<Square>> {
    let mut groups: BTreeMap<_, Vec<Square>> = BTreeMap::new();
    for square in race.squares() {
        let (effect, face) = (race.effect(square), race.face(square));
        if !effect.is_some() && face.rule.is_none() && face.saying.is_none() {
            continue;
        }
        let Effect { repeat, jump, hold, throw_again, freed_when_passed, freed_when_replaced, .. } = *effect;
        let jump = jump.map(|jump| (jump.to > square, jump.by.is_some().then(|| jump.to.abs_diff(square))));
        let texts = [&face.name, &face.saying, &face.rule].map(|text| text.as_ref().map(|text: &Text| text.as_str()));
        let picture = face.picture.as_ref().filter(|_| face.name.is_none()).map(|picture| picture.from.as_str());
        let key = (
            texts,
            picture,
            repeat.map(|repeat| repeat as u8),
            (jump, face.link),
            hold,
            [throw_again, freed_when_passed, freed_when_replaced],
        );
        groups.entry(key).or_default().push(square);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort();
    // Squares of one name stay together.
    let name = |squares: &[Square]| race.face(squares[0]).name.as_ref().map(|name| name.as_str());
    let mut first_of_name = BTreeMap::new();
    groups.sort_by_cached_key(|squares| {
        name(squares).map_or(squares[0], |name| *first_of_name.entry(name).or_insert(squares[0]))
    });
    groups
}

pub fn special(race: &Race, squares: &[Square], directory: &Directory, language: &Language) -> Json {
    let (first, effect, face) = (squares[0], race.effect(squares[0]), race.face(squares[0]));
    let jumps: Vec<(Square, Square)> =
        squares.iter().filter_map(|&from| Some((from, race.effect(from).jump?.to))).collect();
    let to = effect.jump.map(|jump| jump.to).filter(|&to| jumps.iter().all(|jump| jump.1 == to));
    json!({
        "name": plain(face.name.as_ref()),
        "squares": squares,
        "picture": markdown(&format!("![](square:{first})")),
        "repeat": effect.repeat,
        "jumps": jumps.iter().map(|(from, to)| json!({ "from": from, "to": to })).collect::<Vec<_>>(),
        "way": effect.jump.map(|jump| if jump.to > first { "forward" } else { "backward" }),
        "to": to,
        "distance": effect.jump.filter(|jump| jump.by.is_some()).map(|jump| jump.to.abs_diff(first)),
        "is_chain": jumps.len() > 2 && jumps.windows(2).all(|pair| pair[0].1 == pair[1].0),
        "drawn": face.link,
        "miss": if let Hold::Miss(turns) = effect.hold { turns } else { 0 },
        "wait": effect.hold == Hold::Wait,
        "throw_again": effect.throw_again,
        "freed_by_passing": effect.freed_when_passed && race.players.most > 1,
        "freed_by_replacing": effect.freed_when_replaced && race.players.most > 1,
        "saying": plain(face.saying.as_ref()),
        "rule": rich(face.rule.as_ref(), directory),
        "rule_omits_effect": square_rule_omits_effect(race, squares, directory, language),
    })
}
