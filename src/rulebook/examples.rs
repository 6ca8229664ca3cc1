//! Worked moves that show a game's own way of moving, a card, a question and a fork, played by the step function.

use serde_json::{Value as Json, json};

use super::subject::Subject;
use super::view::{name_beside_label, plain};
use super::{cards, race, specials, throws};
use crate::play::{
    Choices, Engine, Hold, Incident, LegKind, Motion, Move, MoveKind, Piece, Square, Throw, Thrower, Wanted,
};

/// On a long track, only so many squares are tried as a starting point, and those before each fork.
const SQUARES_TRIED: usize = 60;
/// A move of this many steps shows counting well enough, and a longer one is no better.
const LONG_ENOUGH: u16 = 3;

/// What an example shows. They are printed in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Moving,
    Card,
    Question,
    Fork,
}

/// One throw from one square, with the move that is shown and the one that it is held against.
struct Example<'a> {
    topic: Topic,
    throw: &'a Throw,
    made: &'a Move,
    /// The same move after a wrong answer, or along the main track.
    other: Option<&'a Move>,
}

/// Picks the best example of each topic that the game has, from these throws.
pub fn of(subject: Subject<'_>, engine: &Engine<'_>, throws: &[Throw]) -> Vec<Json> {
    let race = subject.race;
    if race.thrower == Thrower::Dice && race.decks.is_empty() && race.quiz.is_none() && race.branches.is_empty() {
        return Vec::new();
    }
    let before_forks =
        race.branches.iter().flat_map(|branch| branch.from.saturating_sub(1).max(race.start)..=branch.from);
    let starts = race.squares().take(SQUARES_TRIED).chain(before_forks);
    let mut best: [Option<Example<'_>>; 4] = Default::default();
    for from in
        starts.filter(|&square| is_clear(subject, square) && !race.is_goal(square) && !specials::acts(race, square))
    {
        let moves = engine.moves_alone(Piece::free_on(from), Choices::All);
        for throw in throws.iter().filter(|throw| !throw.is_among(&race.again_on) && as_wanted(throw).is_some()) {
            let outcome = engine.outcome_of(throw);
            let moves: Vec<_> = moves
                .iter()
                .copied()
                .filter(|made| Some(made.throw()) == outcome && is_simple(subject, made))
                .collect();
            for example in moves.iter().filter_map(|made| Example::of(subject, throw, made, &moves)) {
                let known = &mut best[example.topic as usize];
                if known.as_ref().is_none_or(|known| example.merit(subject) > known.merit(subject)) {
                    *known = Some(example);
                }
            }
        }
    }
    let mut examples: Vec<_> = best.into_iter().flatten().collect();
    // Each of the others shows moving as well.
    if examples.len() > 2 {
        examples.retain(|example| example.topic != Topic::Moving);
    }
    examples.iter().map(|example| example.describe(subject)).collect()
}

fn is_clear(subject: Subject<'_>, square: Square) -> bool {
    let directory = subject.directory;
    if directory.is_blank(square) { subject.can_call(square) } else { directory.doubt_about(square).is_none() }
}

/// Gives a throw as one word or number, if it is so simple.
fn as_wanted(throw: &Throw) -> Option<Wanted> {
    match throw.action.motion.as_ref().filter(|_| throw.action.gain == 0 && throw.action.pay == 0)? {
        Motion::By(number) => Some(Wanted::Number(*number)),
        Motion::Next(marks) if marks.len() == 1 => Some(Wanted::Color(marks[0].clone())),
        _ => None,
    }
}

/// Says whether a move is one counted leg and what follows from it, with nothing else that would need explaining.
fn is_simple(subject: Subject<'_>, made: &Move) -> bool {
    let Some((first, later)) = made.legs.split_first() else { return false };
    matches!(made.kind, MoveKind::Ordinary | MoveKind::TakenBack)
        && !made.wins
        && matches!(made.hold, Hold::Free | Hold::Miss(_))
        && matches!(first.kind, LegKind::Forward | LegKind::Backward)
        && first.to != subject.race.start
        && subject.race.face(first.to).rule.is_none()
        && later.iter().all(|leg| leg.kind == LegKind::Jump && leg.to != subject.race.goal)
        && !incidents(made).any(|what| matches!(what, Incident::Stopped | Incident::Lap))
}

fn incidents(made: &Move) -> impl Iterator<Item = Incident> {
    made.notes.iter().map(|note| note.what)
}

fn answer(made: &Move) -> Option<bool> {
    incidents(made).find_map(|what| if let Incident::Answered { is_right } = what { Some(is_right) } else { None })
}

fn drawn(made: &Move) -> Option<(usize, usize)> {
    incidents(made).find_map(|what| if let Incident::Drew { deck, card } = what { Some((deck, card)) } else { None })
}

/// Says whether anything follows from where a move first lands.
fn has_sequel(made: &Move) -> bool {
    made.legs.len() > 1
        || made.hold != Hold::Free
        || made.throw_again
        || incidents(made).any(|what| !matches!(what, Incident::Fork { .. }))
}

impl<'a> Example<'a> {
    /// Finds out what a move can show, given the other `moves` of the same throw.
    fn of(subject: Subject<'_>, throw: &'a Throw, made: &'a Move, moves: &[&'a Move]) -> Option<Self> {
        let race = subject.race;
        let find = |is_it: &dyn Fn(&Move) -> bool| moves.iter().copied().find(|other| is_it(other));
        let forks: Vec<_> = incidents(made).filter(|what| matches!(what, Incident::Fork { .. })).collect();
        let (topic, other) = match (&forks[..], answer(made), drawn(made)) {
            ([Incident::Fork { is_taken: true, is_chosen, branch }], ..) => {
                let is_on_main_track = |other: &Move| race.branch_of(other.to).is_none() && !has_sequel(other);
                let other = if *is_chosen { Some(find(&is_on_main_track)?) } else { None };
                (race.branches[*branch].squares().contains(&made.to) && !has_sequel(made))
                    .then_some((Topic::Fork, other))?
            }
            ([], Some(true), card) => {
                (Topic::Question, Some(find(&|other| answer(other) == Some(false) && drawn(other) == card)?))
            }
            ([], None, Some((deck, card))) => {
                let look = &race.deck_looks[deck].cards[card];
                let has_words = !cards::action(subject, &race.decks[deck].cards[card].action, None).is_null();
                (has_words && look.rule.is_none() && look.answer.is_none()).then_some((Topic::Card, None))?
            }
            ([], None, None) if race.thrower != Thrower::Dice => (Topic::Moving, None),
            _ => return None,
        };
        let example = Self { topic, throw, made, other };
        let mut ends = [Some(made), other].into_iter().flatten().flat_map(|made| &made.legs);
        (ends.all(|leg| is_clear(subject, leg.to)) || example.counted_distance(subject).is_some()).then_some(example)
    }

    /// Gives how far a colour takes the piece, where that is the only way to say where it lands.
    fn counted_distance(&self, subject: Subject<'_>) -> Option<i16> {
        let is_plain_color = self.topic == Topic::Moving && self.throw.number().is_none() && !has_sequel(self.made);
        let is_counted = is_plain_color && !is_clear(subject, self.made.to);
        is_counted.then(|| subject.race.steps_between(self.made.from.square, self.made.to))?
    }

    /// Ranks an example among those of its topic. An earlier part of the result counts before a later one.
    fn merit(&self, subject: Subject<'_>) -> impl Ord + use<> {
        let (race, made) = (subject.race, self.made);
        let length =
            race.steps_between(made.from.square, made.legs[0].to).map_or(self.throw.total(), i16::unsigned_abs);
        let shows_its_point = match self.topic {
            Topic::Moving => self.throw.number().is_none_or(|number| number < 0),
            Topic::Card => made.legs.len() > 1,
            Topic::Question => !specials::acts(race, made.legs[0].to),
            Topic::Fork => race.branches.iter().all(|branch| branch.from != made.from.square),
        };
        let ends_plainly = |made: &Move| made.legs.len() == 1 || !cards::does_something(race, made.to);
        let is_forward = made.legs[0].kind == LegKind::Forward;
        (
            shows_its_point,
            !subject.directory.is_blank(made.from.square),
            ends_plainly(made) && self.other.is_none_or(ends_plainly),
            is_forward,
            length.min(LONG_ENOUGH),
            // A colour needs no more to show, and a mere number does.
            has_sequel(made) == self.throw.number().is_some(),
            // No throw leads to the first few squares.
            made.from.square >= if race.start_on.is_empty() { race.dice.count.into() } else { throws::highest(race) },
        )
    }

    fn describe(&self, subject: Subject<'_>) -> Json {
        let (race, made) = (subject.race, self.made);
        let (landing, card) = (made.legs[0].to, drawn(made));
        let outcomes = match self.topic {
            Topic::Question => [Some(made), self.other],
            _ => [Some(made).filter(|made| has_sequel(made)), None],
        };
        let branch =
            incidents(made).find_map(|what| if let Incident::Fork { branch, .. } = what { Some(branch) } else { None });
        let has_own_name = !subject.directory.is_blank(landing);
        json!({
            "from": made.from.square,
            "faces": self.throw.faces,
            "throw": as_wanted(self.throw).map(|wanted| throws::throw(subject, &wanted)),
            "to": subject.square(landing),
            "name": if has_own_name { name_beside_label(race.face(landing)) } else { Json::Null },
            "distance": self.counted_distance(subject),
            "branch": branch.map(|branch| race::branch(subject, branch)),
            "other": self.other.filter(|_| self.topic == Topic::Fork).map(|other| subject.square(other.to)),
            "deck": card.map(|(deck, _)| plain(Some(&race.deck_looks[deck].name))),
            "card": card.filter(|_| self.topic == Topic::Card).map(|(deck, card)| cards::action(subject, &race.decks[deck].cards[card].action, None)),
            "outcomes": outcomes.into_iter().flatten().map(|made| outcome(subject, made)).collect::<Vec<_>>(),
        })
    }
}

/// Describes what becomes of a piece after its first landing.
fn outcome(subject: Subject<'_>, made: &Move) -> Json {
    let landing = made.legs[0].to;
    let is_back = made.kind == MoveKind::TakenBack || subject.race.is_behind(made.to, landing);
    let (mut gain, mut pay) = (0, 0);
    for what in incidents(made).filter(|_| made.kind.is_made()) {
        match what {
            Incident::Gain(count) => gain += u32::from(count),
            Incident::Pay(count) => pay += u32::from(count),
            _ => {}
        }
    }
    json!({
        "is_right": answer(made),
        "to": subject.square(made.to),
        "way": (made.to != landing).then_some(if is_back { "backward" } else { "forward" }),
        "miss": if let Hold::Miss(turns) = made.hold { turns } else { 0 },
        "throw_again": made.throw_again,
        "gain": gain,
        "pay": pay,
    })
}
