//! What templates see of a race. `docs/templates.md` promises these names.

use serde_json::{Value as Json, json};

use super::omissions::opening_rule_omits_effect;
use super::subject::Subject;
use super::view::{View, name_beside_label, object, plain, rich};
use super::{cards, cases, example, questions, specials, throws};
use crate::game::Race;
use crate::play::{Finish, Hold, Opening, Repeat, Square, Throw};

pub fn view(subject: Subject<'_>, draw_possible: bool) -> View {
    let Subject { race, directory, .. } = subject;
    let effects = || race.all_squares().map(|square| (square, race.effect(square)));
    let mut destinations =
        effects().filter_map(|(_, effect)| Some(effect.jump?.to)).chain(race.openings.iter().map(|opening| opening.to));
    let (finish, highest_throw) = (cases::finish(race), throws::highest(race));
    let bounces_to_start = finish == Finish::Bounce && race.start + highest_throw > race.goal + 1;
    let repeats_to_start = effects().any(|(square, effect)| {
        effect.repeat == Some(Repeat::Backward) && subject.position(square).0 < race.start + highest_throw
    });
    let mut view = object(json!({
        "players": race.players,
        "dice": race.dice,
        "goal_name": name_beside_label(race.face(race.goal)),
        "start_shared": race.start_shared,
        "finish": finish,
        "occupied": race.occupied,
        "openings": (0..race.openings.len()).map(|index| opening(subject, index)).collect::<Vec<_>>(),
        "opening_order": rival_openings(race).map(|index| opening(subject, index)).collect::<Vec<_>>(),
        "specials": specials::groups(subject).iter().map(|squares| specials::special(subject, squares)).collect::<Vec<_>>(),
        "idle_squares": subject.squares(specials::idle(subject)),
        "freeing_squares": subject.squares(effects().filter(|(_, effect)| effect.freed_when_replaced).map(|(square, _)| square)),
        "has_holds": cases::has_holds(race),
        "has_labels": !directory.labels.is_empty(),
        "has_texts": race.faces.iter().any(|face| face.text.is_some()),
        "has_own_captions": race.all_squares().any(|square| specials::acts(race, square) && race.face(square).caption.is_some()),
        "jumps_onto_special": destinations.any(|to| cards::does_something(race, to)),
        "backs_into_start": race.laps.is_none() && (bounces_to_start || repeats_to_start),
        "draw_possible": draw_possible,
    }));
    view.extend(basics(subject));
    view.extend(object(json!({
        "hides_numbers": directory.labels.hides_numbers,
        "start_on": throws::wanted(subject, &race.start_on),
        "again_on": throws::wanted(subject, &race.again_on),
        "has_stops": race.traits.iter().any(|traits| traits.is_stop),
        "has_untils": effects().any(|(_, effect)| effect.hold == Hold::Until),
        "decks": (0..race.decks.len()).map(|deck| cards::deck(race, deck)).collect::<Vec<_>>(),
        "questions": questions::questions(race),
        "quiz": questions::quiz(subject),
        "sending": cards::sending(race),
        "wins_by_counters": subject.wins_by_counters(),
        "branches": branches(subject),
        "cases": cases::of(subject),
    })));
    view.extend(example::view(subject));
    view
}

/// Gives the few variables that captions and cards see as well.
pub fn basics(subject: Subject<'_>) -> View {
    let race = subject.race;
    object(json!({
        "start": race.start,
        "goal": race.goal,
        "laps": race.laps,
        "thrower": throws::thrower(subject),
        "counters": cards::counters(subject),
    }))
}

/// Gives the further variables of `caption.txt` for each square that may want a caption.
pub fn captions(subject: Subject<'_>) -> Vec<(Square, View)> {
    let race = subject.race;
    let context = |square: Square| {
        let (face, is_end) = (race.face(square), race.is_end(square));
        let openings: Vec<_> = (0..race.openings.len())
            .filter(|&index| race.openings[index].to == square && !is_end)
            .map(|index| opening(subject, index))
            .collect();
        let has_something = specials::acts(race, square) || face.name.is_some() || !openings.is_empty();
        (has_something && face.caption.is_none())
            .then(|| object(json!({ "special": specials::for_caption(subject, &[square]), "openings": openings })))
    };
    race.all_squares().filter_map(|square| Some((square, context(square)?))).collect()
}

/// Lists the branches in the order of the track.
fn branches(subject: Subject<'_>) -> Json {
    let mut indices: Vec<_> = (0..subject.race.branches.len()).collect();
    indices.sort_by_key(|&index| subject.race.branches[index].from);
    indices.into_iter().map(|index| branch(subject, index)).collect()
}

pub fn branch(subject: Subject<'_>, index: usize) -> Json {
    let branch = &subject.race.branches[index];
    let last = branch.first + branch.length - 1;
    let ends = [branch.from, branch.to, branch.first, last];
    json!({
        "name": plain(subject.race.branch_names[index].as_ref()),
        "from": branch.from,
        "to": branch.to,
        "first": subject.square(branch.first),
        "last": subject.square(last),
        "take": branch.take,
        "is_unnumbered": ends.into_iter().any(|square| subject.directory.is_blank(square)),
    })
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

pub fn opening(subject: Subject<'_>, index: usize) -> Json {
    let Subject { race, directory, language } = subject;
    let (opening, texts) = (&race.openings[index], &race.opening_texts[index]);
    json!({
        "faces": opening.faces,
        "total": opening.total,
        "to": subject.square(opening.to),
        "when": opening.when,
        "saying": plain(texts.saying.as_ref()),
        "rule": rich(texts.rule.as_ref(), directory),
        "rule_omits_effect": opening_rule_omits_effect(race, index, directory, language),
    })
}
