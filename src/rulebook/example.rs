//! The worked example: a throw on this very board, played by the step function.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::subject::Subject;
use super::view::{View, name_beside_label, object};
use super::{examples, specials};
use crate::game::Race;
use crate::play::{Choices, Engine, Hold, Leg, LegKind, Move, MoveKind, Piece, Square, Throw, Thrower};

/// On a long track, only so many squares are tried as the example's starting point.
const SQUARES_TRIED: usize = 100;
/// A throw of this many steps shows counting well enough, and a longer one is no better.
const LONG_ENOUGH: u16 = 4;

/// Gives the variables `example`, which is a plain throw of dice, and `examples`, which show all else.
pub fn view(subject: Subject<'_>) -> View {
    let (mut example, mut others) = (Json::Null, Vec::new());
    if let Some(engine) = Engine::new(&subject.race.rules) {
        let has_dice = subject.race.thrower == Thrower::Dice;
        let throws = if has_dice { typical_throws(subject.race) } else { engine.throws().to_vec() };
        others = examples::of(subject, &engine, &throws);
        // Beside another example, a plain throw is worth its room only if it sets something off.
        if has_dice && others.len() < 2 {
            example = of_dice(subject, &engine, &throws, !others.is_empty());
        }
    }
    object(json!({ "example": example, "examples": others }))
}

/// Picks the throw that shows the most in the fewest words, and describes it for the templates.
fn of_dice(subject: Subject<'_>, engine: &Engine<'_>, throws: &[Throw], needs_effect: bool) -> Json {
    let Subject { race, directory, .. } = subject;
    let is_plain = |&square: &Square| square < race.goal && !specials::acts(race, square);
    let is_clear = |square: Square| !directory.is_blank(square) && directory.doubt_about(square).is_none();
    let mut best: Option<(&Throw, &Move)> = None;
    // No throw leads to the first few squares.
    for from in race.squares().skip(race.dice.count.into()).filter(is_plain).take(SQUARES_TRIED) {
        let moves = engine.moves_alone(Piece::free_on(from), Choices::MainTrack);
        for throw in throws {
            let outcome = engine.outcome_of(throw);
            let Some(made) = moves.iter().find(|made| Some(made.throw()) == outcome) else { continue };
            let is_better = |(best_throw, best_move)| merit(race, throw, made) > merit(race, best_throw, best_move);
            let can_be_followed = || is_clear(from) && made.legs.iter().all(|leg| is_clear(leg.to));
            if is_suitable(race, made) && best.is_none_or(is_better) && can_be_followed() {
                best = Some((throw, made));
            }
        }
    }
    best.filter(|(_, made)| !needs_effect || race.effect(made.legs[0].to).is_some())
        .map_or(Json::Null, |(throw, made)| describe(subject, throw, made))
}

/// Gives one throw for each total: the likeliest, which is no double where there is another.
fn typical_throws(race: &Race) -> Vec<Throw> {
    let mut by_total: BTreeMap<u16, Throw> = BTreeMap::new();
    for throw in race.dice.throws() {
        if by_total.get(&throw.total()).is_none_or(|known| throw.ways > known.ways) {
            by_total.insert(throw.total(), throw);
        }
    }
    by_total.into_values().collect()
}

fn is_suitable(race: &Race, made: &Move) -> bool {
    let is_ordinary = made.kind == MoveKind::Ordinary
        && !made.wins
        && made.notes.is_empty()
        && made.hold != Hold::Until
        && made.legs[0].kind == LegKind::Forward
        && made.legs.iter().all(|leg| matches!(leg.kind, LegKind::Forward | LegKind::Backward | LegKind::Jump));
    // A square with the user's own wording may do more than the step function knows.
    let has_own_wording = made.legs.iter().any(|leg| race.face(leg.to).rule.is_some());
    let waits_for_ever = made.hold == Hold::Wait && race.players.most == 1;
    is_ordinary && !has_own_wording && !waits_for_ever
}

/// Ranks a move as an example. An earlier part of the result counts before a later one.
fn merit(race: &Race, throw: &Throw, made: &Move) -> impl Ord + use<> {
    let has_two_legs = made.legs.len() == 2;
    let shows_an_effect = race.effect(made.legs[0].to).is_some();
    let ends_plainly = made.legs.len() == 1 || !race.effect(made.to).is_some();
    let ends_forward = made.legs.last().is_some_and(|leg| leg.kind == LegKind::Forward);
    (has_two_legs, shows_an_effect, ends_plainly, ends_forward, throw.ways, throw.total().min(LONG_ENOUGH))
}

fn describe(subject: Subject<'_>, throw: &Throw, made: &Move) -> Json {
    let race = subject.race;
    let starts = std::iter::once(made.from.square).chain(made.legs.iter().map(|leg| leg.to));
    let step = |(leg, from): (&Leg, Square)| {
        let way = if race.is_behind(leg.to, from) { "backward" } else { "forward" };
        json!({ "to": subject.square(leg.to), "name": name_beside_label(race.face(leg.to)), "way": way, "is_jump": leg.kind == LegKind::Jump })
    };
    json!({
        "from": made.from.square,
        "faces": throw.faces,
        "total": throw.total(),
        "steps": made.legs.iter().zip(starts).map(step).collect::<Vec<_>>(),
        "miss": if let Hold::Miss(turns) = made.hold { turns } else { 0 },
        "wait": made.hold == Hold::Wait,
        "throw_again": made.throw_again,
    })
}
