//! Which of the rarer cases can come up in a race, so that its rules settle those and no others.
//!
//! Where it is in doubt, a case is taken to be possible.

use std::iter::successors;

use serde_json::{Value as Json, json};

use super::subject::Subject;
use super::{cards, questions, throws};
use crate::game::Race;
use crate::play::{Action, Finish, Hold, Motion, Occupied, Quiz, Repeat, Square, Wanted, When};

/// Gives the `finish`, which is `reach` in effect where no throw can pass the goal.
pub fn finish(race: &Race) -> Finish {
    if race.laps.is_some() || throws::highest(race) == 0 { Finish::Reach } else { race.finish }
}

/// Says whether anything can keep a piece from moving.
pub fn has_holds(race: &Race) -> bool {
    race.effects.iter().any(|effect| effect.hold != Hold::Free)
        || cards::event_actions(race).into_iter().chain(&throws::actions(race)).any(|action| action.miss > 0)
}

/// Gives the most steps back that the square itself, its card or an answer there can ask for.
fn longest_way_back(race: &Race, square: Square) -> u16 {
    let effect = race.effect(square);
    let cards = effect.card.into_iter().flat_map(|deck| &race.decks[deck].cards);
    let asks = race.traits(square).is_question || cards.clone().any(|card| card.is_question);
    let answers = race.quiz.iter().filter(|_| asks).flat_map(Quiz::actions);
    let steps = |action: &Action| if let Some(Motion::By(steps)) = action.motion { Some(steps) } else { None };
    let drawn = cards.map(|card| &card.action).chain(answers).filter_map(steps);
    drawn.chain(effect.jump.and_then(|jump| jump.by)).min().map_or(0, |steps| steps.min(0).unsigned_abs())
}

/// Says whether a square, a card or an answer can ask a piece to step back from a square that passes this test.
fn is_moved_back_from(race: &Race, test: impl Fn(Square) -> bool) -> bool {
    race.all_squares().any(|from| {
        let way = successors(Some(from), |&square| race.graph.previous(square).filter(|_| square != race.start));
        way.take(longest_way_back(race, from).into()).any(&test)
    })
}

pub fn of(subject: Subject<'_>) -> Json {
    let race = subject.race;
    let (events, thrown) = (cards::event_actions(race), throws::actions(race));
    let sent: Vec<_> = events.iter().flat_map(|action| &action.motion).collect();
    let motions = || thrown.iter().flat_map(|action| &action.motion).chain(sent.iter().copied());
    let jumps = || race.effects.iter().filter_map(|effect| effect.jump);
    let sought = || motions().flat_map(|motion| if let Motion::Next(marks) = motion { &marks[..] } else { &[] });
    let untils = || race.all_squares().filter(|&square| race.effect(square).hold == Hold::Until);

    let highest = throws::highest(race);
    // Whether a bounce, or a throw that is too high, can concern this square.
    let is_near_goal = |square: Square| square + highest > race.goal;
    let bounces_to = |square| finish(race) == Finish::Bounce && is_near_goal(square);
    let is_exact = finish(race) == Finish::Exact;
    let meets = subject.has_rivals() && race.occupied != Occupied::Share;
    let is_blocked = meets && race.occupied == Occupied::Stay;
    let is_undone = questions::undoes_moves(race);

    let is_sent = !race.openings.is_empty()
        || jumps().any(|jump| jump.by.is_none())
        || motions().any(|motion| matches!(motion, Motion::To(_)));
    // On a board without numbers, a square's `go` may be told as so many steps.
    let counts_jumps = subject.directory.labels.hides_numbers && jumps().next().is_some();
    let is_moved_on = counts_jumps
        || jumps().any(|jump| jump.by > Some(0))
        || sent.iter().any(|motion| matches!(motion, Motion::By(1..) | Motion::Next(_)));
    let is_moved_back = motions().any(|motion| matches!(motion, Motion::By(..0)))
        || jumps().any(|jump| jump.by.is_some_and(|by| by < 0))
        || race.effects.iter().any(|effect| effect.repeat == Some(Repeat::Backward));
    let backs_anywhere = counts_jumps
        || thrown.iter().any(|action| matches!(action.motion, Some(Motion::By(..0))))
        || race.effects.iter().any(|effect| effect.repeat == Some(Repeat::Backward));
    let bounces_to_fork = race.branches.iter().any(|branch| bounces_to(branch.to.saturating_sub(1)));
    let is_in_fork =
        |square| race.branches.iter().any(|branch| branch.to == square || branch.squares().contains(&square));
    let ends_on_start = jumps().any(|jump| jump.to == race.start)
        || race.openings.iter().any(|opening| opening.to == race.start)
        || motions().any(|motion| *motion == Motion::To(race.start));

    let spends_again_throw =
        |wanted: &[Wanted]| !wanted.is_empty() && race.again_on.iter().any(|one| !wanted.contains(one));
    let can_spend_again_throw =
        spends_again_throw(&race.start_on) || untils().any(|square| spends_again_throw(&race.traits(square).until));
    let can_spend_opening = |when| !race.start_on.is_empty() || (when == When::Always && untils().next().is_some());
    let mut stops = race.all_squares().filter(|&square| race.traits(square).is_stop);
    json!({
        "meets": meets,
        "steps_back": is_moved_back || counts_jumps || bounces_to_fork,
        "backs_past_start": backs_anywhere || is_moved_back_from(race, |square| square == race.start),
        "backs_at_fork": backs_anywhere || bounces_to_fork || is_moved_back_from(race, is_in_fork),
        "is_sent": is_sent,
        "is_moved_on": is_moved_on,
        "returns_to_start": is_moved_back || ends_on_start || is_undone || (meets && !is_blocked) || race.laps > Some(1) || bounces_to(race.start),
        "passes_stops": is_moved_back || is_moved_on || is_sent || stops.any(bounces_to),
        "move_fails": is_exact || is_blocked || can_spend_again_throw,
        "move_fails_when_free": is_blocked || (is_exact && untils().any(is_near_goal)),
        "move_is_cancelled": is_blocked || is_undone,
        "opening_is_spent": race.openings.iter().any(|opening| can_spend_opening(opening.when)),
        "plays_again": race.effects.iter().any(|effect| effect.throw_again) || events.iter().any(|action| action.throw_again),
        "frees_by_passing": subject.has_rivals() && race.effects.iter().any(|effect| effect.freed_when_passed),
        "seeks": sought().next().is_some(),
        "seeks_names": sought().any(|mark| subject.is_name(mark)),
    })
}
