//! Where one throw takes a piece that is alone on the board. `step.rs` adds what the other pieces make of that.
//!
//! `walk.rs` follows each leg along the squares, and `landing.rs` applies squares' effects, cards and answers.

mod landing;
mod walk;

use foldhash::HashSet;

use super::draws::Draws;
use super::{Hold, Incident, Leg, LegKind, Motion, Move, MoveKind, Note, Occupied, Piece};
use super::{Repeat, Rules, Square, Throw, When};
use walk::Impulse;

/// What has to be settled before a move can go on.
#[derive(Clone, Debug)]
pub(super) enum Question {
    /// Which of these squares the player steps onto: the one on the main track, or the first of a branch.
    Fork([Square; 2]),
    /// Which kind of card comes from the deck with this index.
    Card(usize),
    /// Whether the player's answer is right, which is the first outcome, or wrong.
    Answer,
}

/// Follows one throw of a piece that may throw.
///
/// `picks` holds an index into the throws, and then the answers to the questions that come up on the way. Where they run
/// out, the open question is returned; the caller can then try again with each answer.
pub(super) fn travel(rules: &Rules, draws: &Draws, piece: Piece, picks: &[usize], id: u32) -> Result<Move, Question> {
    let made = Move {
        id,
        kind: MoveKind::Ordinary,
        from: piece,
        to: piece.square,
        lap: piece.lap,
        wins: false,
        hold: Hold::Free,
        throw_again: false,
        frees_occupant: false,
        occupied: Occupied::Share,
        picks: picks.into(),
        legs: Box::default(),
        notes: Box::default(),
    };
    let throw = &draws.throws[picks[0]];
    let mut traveller =
        Traveller { rules, draws, answers: picks[1..].iter(), made, legs: Vec::new(), notes: Vec::new() };
    traveller.follow(throw)?;
    Ok(traveller.finish(throw))
}

struct Traveller<'a> {
    rules: &'a Rules,
    draws: &'a Draws,
    answers: std::slice::Iter<'a, usize>,
    /// The move so far. Its `to` is where the piece is now.
    made: Move,
    legs: Vec<Leg>,
    notes: Vec<Note>,
}

impl Traveller<'_> {
    fn follow(&mut self, throw: &Throw) -> Result<(), Question> {
        if self.is_spent(throw) {
            (self.made.kind, self.made.hold) = (MoveKind::Spent, self.made.from.hold);
            return Ok(());
        }
        self.move_counters(throw.action.gain, throw.action.pay);
        if let Some((index, to)) = self.opening_for(throw) {
            self.put_on(to);
            self.end_leg(LegKind::Opening(index));
            return Ok(());
        }
        match &throw.action.motion {
            None | Some(Motion::By(0)) => {
                (self.made.kind, self.made.hold) = (MoveKind::Still, Hold::missing(throw.action.miss));
                Ok(())
            }
            Some(Motion::By(number)) => self.move_by(number.unsigned_abs(), *number > 0),
            Some(Motion::Next(marks)) => {
                self.seek(marks, Impulse::Thrown)?;
                self.end_leg(LegKind::Forward);
                self.land()
            }
            Some(motion @ Motion::To(_)) => self.send(motion),
        }
    }

    /// Says whether `until` or `start_on` asks for another throw.
    fn is_spent(&self, throw: &Throw) -> bool {
        let (rules, piece) = (self.rules, self.made.from);
        let is_kept_on_start = piece.square == rules.start && !rules.start_on.is_empty();
        (piece.hold == Hold::Until && !throw.is_among(&rules.traits(piece.square).until))
            || (is_kept_on_start && !throw.is_among(&rules.start_on))
    }

    /// Finds the opening that replaces the move, and gives its index and its square.
    fn opening_for(&self, throw: &Throw) -> Option<(u16, Square)> {
        let applies = |when| match when {
            When::AtStart => self.made.from.square == self.rules.start,
            When::FirstThrow => self.made.from.has_first_throw,
            When::Always => true,
        };
        let mut openings = (0..).zip(&self.rules.openings);
        let (index, opening) = openings.find(|(_, opening)| applies(opening.when) && opening.matches(throw))?;
        Some((index, opening.to))
    }

    /// Moves leg by leg, until the piece lands on a square that does not repeat the throw.
    fn move_by(&mut self, distance: u16, mut is_forward: bool) -> Result<(), Question> {
        let mut repeated = HashSet::default();
        loop {
            let kind = if is_forward {
                self.forward(distance, Impulse::Thrown)?
            } else {
                self.back(distance);
                LegKind::Backward
            };
            self.end_leg(kind);
            if kind == LegKind::TooFar {
                if self.made.to == self.made.from.square {
                    self.made.kind = MoveKind::Unmade;
                }
                return Ok(());
            }
            let effect = self.rules.effect(self.made.to);
            let Some(repeat) = effect.repeat.filter(|_| !self.made.wins) else { return self.land() };
            self.move_counters(effect.gain, effect.pay);
            let came_forward = kind == LegKind::Forward;
            if !repeated.insert((self.made.to, self.made.lap, came_forward)) {
                self.made.kind = MoveKind::Endless;
                return Ok(());
            }
            is_forward = match repeat {
                Repeat::Onward => came_forward,
                Repeat::Forward => true,
                Repeat::Backward => false,
            };
        }
    }

    /// Settles what depends on how the whole move has ended.
    fn finish(self, throw: &Throw) -> Move {
        let Self { rules, mut made, legs, notes, .. } = self;
        let may_go_on = made.kind.is_made() && made.hold == Hold::Free && !made.wins;
        made.throw_again = may_go_on && (made.throw_again || throw.is_among(&rules.again_on));
        if made.kind == MoveKind::Ordinary && !made.wins && !rules.has_room_for_all(made.to) {
            made.occupied = rules.occupied;
        }
        Move { legs: legs.into(), notes: notes.into(), ..made }
    }

    /// Gives the next answer, or else the question.
    fn ask(&mut self, question: Question) -> Result<usize, Question> {
        self.answers.next().copied().ok_or(question)
    }

    /// Ends a leg where the piece is now.
    fn end_leg(&mut self, kind: LegKind) {
        self.legs.push(Leg { kind, to: self.made.to });
    }

    fn note(&mut self, what: Incident) {
        self.notes.push(Note { leg: self.legs.len(), what });
    }

    fn move_counters(&mut self, gain: u16, pay: u16) {
        if gain > 0 {
            self.note(Incident::Gain(gain));
        }
        if pay > 0 {
            self.note(Incident::Pay(pay));
        }
    }
}
