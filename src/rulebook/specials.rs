//! The special squares, in groups that one sentence describes.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::engine::markdown;
use super::omissions::Omissions;
use super::questions::{self, Case};
use super::subject::Subject;
use super::throws;
use super::view::{plain, rich};
use crate::game::{Race, Text};
use crate::play::{Effect, Hold, Jump, Square};

/// More idle squares than this are plainly decoration, and the rules pass over them.
const MOST_IDLE: usize = 4;

/// How a square's jump is put into words.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Told {
    /// As so many squares.
    Distance(u16),
    /// By where it leads. Only squares that lead to the same place go together, since they cannot be named themselves.
    Destination(Square),
    /// By both of its ends, so that any such squares go together.
    Ends,
    /// As a link to follow.
    Link,
}

fn told(subject: Subject<'_>, from: Square, jump: Jump) -> Told {
    let Subject { race, directory, .. } = subject;
    let is_blank = |square| directory.is_blank(square);
    match jump.by {
        Some(by) => Told::Distance(by.unsigned_abs()),
        None if !is_blank(from) && !is_blank(jump.to) => Told::Ends,
        None if subject.can_call(jump.to) && !(is_blank(from) && is_no_win(subject, jump.to)) => {
            Told::Destination(jump.to)
        }
        None if race.face(from).link.is_some() => Told::Link,
        None => {
            race.steps_between(from, jump.to).map_or(Told::Destination(jump.to), |by| Told::Distance(by.unsigned_abs()))
        }
    }
}

/// Says whether this is the last square, and yet does not win. Templates take a jump that has it as `to` for a win.
fn is_no_win(subject: Subject<'_>, square: Square) -> bool {
    square == subject.race.goal && (subject.race.laps.is_some() || subject.wins_by_counters())
}

/// Says whether a square bears on play by more than an answer.
pub fn acts(race: &Race, square: Square) -> bool {
    race.effect(square).is_some() || race.traits(square).is_stop
}

/// Lists the few squares that look special by their name or picture, and yet do nothing.
pub fn idle(subject: Subject<'_>) -> Vec<Square> {
    let race = subject.race;
    let is_idle = |&square: &Square| {
        let face = race.face(square);
        let stands_out = face.name.is_some() || (face.picture.is_some() && !face.picture_is_emblem);
        let has_words = [&face.text, &face.caption, &face.saying, &face.rule].iter().any(|words| words.is_some());
        stands_out && !has_words && !race.is_end(square) && !acts(race, square) && !race.traits(square).is_question
    };
    let idle: Vec<_> = race.all_squares().filter(is_idle).collect();
    let can_list = idle.len() <= MOST_IDLE && !idle.iter().any(|&square| subject.directory.is_blank(square));
    if can_list { idle } else { Vec::new() }
}

/// Groups the special squares, in the order of the track.
pub fn groups(subject: Subject<'_>) -> Vec<Vec<Square>> {
    let race = subject.race;
    let mut along_track: Vec<_> = race.all_squares().collect();
    along_track.sort_by_key(|&square| subject.position(square));
    let mut groups: BTreeMap<_, Vec<Square>> = BTreeMap::new();
    for square in along_track {
        let (effect, face, traits) = (race.effect(square), race.face(square), race.traits(square));
        if !acts(race, square) && face.rule.is_none() && face.saying.is_none() {
            continue;
        }
        let Effect { repeat, jump, hold, throw_again, freed_when_passed, freed_when_replaced, card, gain, pay } =
            *effect;
        let jump = jump.map(|jump| (race.leads_back(square, jump), told(subject, square, jump)));
        let texts = [&face.name, &face.saying, &face.rule].map(|text| text.as_ref().map(|text: &Text| text.as_str()));
        let picture = face.picture.as_ref().filter(|_| face.name.is_none()).map(|picture| picture.from.as_str());
        let caption = face.caption.as_ref().filter(|_| face.name.is_none() && subject.directory.is_blank(square));
        let key = (
            (texts, picture, caption.map(|caption| caption.as_str())),
            repeat.map(|repeat| repeat as u8),
            (jump, face.link),
            (hold, &traits.until),
            (card, gain, pay),
            [throw_again, freed_when_passed, freed_when_replaced, traits.is_stop, questions::is_quizzed(race, square)],
        );
        groups.entry(key).or_default().push(square);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    let position = |squares: &[Square]| subject.position(squares[0]);
    groups.sort_by_key(|squares| position(squares));
    // Squares of one name stay together.
    let name = |squares: &[Square]| race.face(squares[0]).name.as_ref().map(|name| name.as_str());
    let mut first_of_name = BTreeMap::new();
    groups.sort_by_cached_key(|squares| {
        name(squares).map_or(position(squares), |name| *first_of_name.entry(name).or_insert(position(squares)))
    });
    groups
}

/// Describes a group for the rules.
pub fn special(subject: Subject<'_>, squares: &[Square]) -> Json {
    let mut special = for_caption(subject, squares);
    if special["to"] == subject.race.goal && is_no_win(subject, subject.race.goal) {
        special["to"] = Json::Null;
    }
    special
}

/// Describes a group. A caption never speaks of winning, so it can always be told where a jump leads.
pub fn for_caption(subject: Subject<'_>, squares: &[Square]) -> Json {
    let Subject { race, directory, .. } = subject;
    let (first, effect, face) = (squares[0], race.effect(squares[0]), race.face(squares[0]));
    let jumps: Vec<(Square, Square)> =
        squares.iter().filter_map(|&from| Some((from, race.effect(from).jump?.to))).collect();
    let told = effect.jump.map(|jump| told(subject, first, jump));
    let has_one_end = |&to: &Square| jumps.iter().all(|jump| jump.1 == to);
    let to = effect.jump.map(|jump| jump.to).filter(has_one_end);
    let to = to
        .filter(|&to| subject.can_call(to) || told == Some(Told::Destination(to)))
        .filter(|_| told != Some(Told::Link));
    let is_chain = jumps.len() > 2 && jumps.windows(2).all(|pair| pair[0].1 == pair[1].0);
    let is_question = questions::is_quizzed(race, first);
    let needs_answer = match questions::case_of_square(race, first) {
        Case::Setback if is_question => Some("wrong"),
        Case::Reward if is_question => Some("right"),
        _ => None,
    };
    let picture = |square| race.face(square).picture.as_ref().map(|picture| picture.from.as_str());
    let omissions = Omissions::of_squares(subject, squares);
    json!({
        "name": plain(face.name.as_ref()),
        "squares": subject.squares(squares.iter().copied()),
        "marked": subject.squares(squares.iter().copied().filter(|&square| !directory.is_blank(square))),
        "caption": plain(face.caption.as_ref()),
        "picture": markdown(&format!("![](square:{})", race.number(first))),
        "looks_alike": squares.iter().all(|&square| picture(square) == picture(first)),
        "repeat": effect.repeat,
        "jumps": jumps.iter().map(|&(from, to)| json!({ "from": subject.square(from), "to": subject.square(to) })).collect::<Vec<_>>(),
        "marked_jumps": told == Some(Told::Ends),
        "way": effect.jump.map(|jump| if race.leads_back(first, jump) { "backward" } else { "forward" }),
        "to": to.map(|to| subject.square(to)),
        "destination": to.map(|to| subject.square(to)),
        "distance": if let Some(Told::Distance(distance)) = told { Some(distance) } else { None },
        "is_chain": is_chain && told != Some(Told::Link) && !jumps.iter().any(|jump| is_no_win(subject, jump.1)),
        "drawn": face.link,
        "miss": if let Hold::Miss(turns) = effect.hold { turns } else { 0 },
        "wait": effect.hold == Hold::Wait,
        "until": throws::wanted(subject, &race.traits(first).until),
        "stop": race.traits(first).is_stop,
        "card": effect.card.map(|deck| plain(Some(&race.deck_looks[deck].name))),
        "gain": effect.gain,
        "pay": effect.pay,
        "is_question": is_question,
        "needs_answer": needs_answer,
        "throw_again": effect.throw_again,
        "freed_by_passing": effect.freed_when_passed && subject.has_rivals(),
        "freed_by_replacing": effect.freed_when_replaced && subject.has_rivals(),
        "saying": plain(face.saying.as_ref()),
        "rule": rich(face.rule.as_ref(), directory),
        "rule_omits_effect": omissions.effect,
        "rule_omits_stop": omissions.stop,
        "rule_omits_counters": omissions.counters,
    })
}
