//! Which of the rarer cases can come up in a race, so that its rules settle those and no others.
//!
//! Where it is in doubt, a case is taken to be possible.

use serde_json::{Value as Json, json};

use super::subject::Subject;
use super::{cards, questions, throws};
use crate::game::Race;
use crate::play::{Finish, Hold, Motion, Occupied, Repeat, Square, Wanted, When};

/// Gives the `finish`, which is `reach` in effect where no throw can pass the goal.
pub fn finish(race: &Race) -> Finish {
    if race.laps.is_some() || throws::highest(race) == 0 { Finish::Reach } else { race.finish }
}

/// Says whether anything can keep a piece from moving.
pub fn has_holds(race: &Race) -> bool {
    race.effects.iter().any(|effect| effect.hold != Hold::Free)
        || cards::event_actions(race).into_iter().chain(&throws::actions(race)).any(|action| action.miss > 0)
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
        "steps_back": is_moved_back || counts_jumps || race.branches.iter().any(|branch| bounces_to(branch.to.saturating_sub(1))),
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
