//! Takes a piece along the squares: over forks, onto stops, round a loop, and up to the goal.

use super::{Question, Traveller};
use crate::play::{Finish, Incident, LegKind, Motion, Square, Take};

/// What moves the piece forward.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Impulse {
    /// A throw may take a branch, is ended by a `stop`, and comes under the game's `finish`.
    Thrown,
    /// A square, an event card or an answer takes no branch, passes every `stop`, and ends at the goal.
    Sent,
}

impl Traveller<'_> {
    /// Sends the piece to a square, which then sets off nothing.
    pub(super) fn send(&mut self, motion: &Motion) -> Result<(), Question> {
        match motion {
            Motion::By(0) => return Ok(()),
            Motion::By(distance @ 1..) => _ = self.forward(distance.unsigned_abs(), Impulse::Sent)?,
            Motion::By(distance) => self.back(distance.unsigned_abs()),
            Motion::Next(marks) => self.seek(marks, Impulse::Sent)?,
            Motion::To(square) => self.put_on(*square),
        }
        self.end_leg(LegKind::Jump);
        Ok(())
    }

    pub(super) fn put_on(&mut self, square: Square) {
        (self.made.to, self.made.wins) = (square, self.rules.is_goal(square));
    }

    /// Goes forward by a number, and says what kind of leg that made.
    pub(super) fn forward(&mut self, distance: u16, impulse: Impulse) -> Result<LegKind, Question> {
        let from = self.made.to;
        for taken in 0..distance {
            if self.rules.is_goal(self.made.to) && impulse == Impulse::Thrown {
                return Ok(self.past_the_goal(from, distance - taken));
            }
            if self.is_home() || (taken > 0 && self.is_stopped(impulse)) {
                break;
            }
            self.step_forward(impulse, taken == 0)?;
        }
        Ok(LegKind::Forward)
    }

    /// Goes forward to the next square with each of these colours or names in turn.
    pub(super) fn seek(&mut self, marks: &[String], impulse: Impulse) -> Result<(), Question> {
        let mut is_first = true;
        for mark in marks {
            loop {
                if self.is_home() || (!is_first && self.is_stopped(impulse)) {
                    return Ok(());
                }
                self.step_forward(impulse, std::mem::take(&mut is_first))?;
                // Going forward, a piece comes onto the start only on a loop.
                if self.made.to == self.rules.start || self.rules.traits(self.made.to).marks.contains(mark) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Steps back, but no further than the start.
    pub(super) fn back(&mut self, distance: u16) {
        let mut square = self.made.to;
        for _ in 0..distance {
            match self.rules.graph.previous(square) {
                Some(previous) if square != self.rules.start => square = previous,
                _ => break,
            }
        }
        self.put_on(square);
    }

    #[inline]
    fn is_home(&self) -> bool {
        self.made.wins || self.rules.is_goal(self.made.to)
    }

    /// Says whether the square that the piece has just come onto takes the rest of the leg away, and notes it if so.
    #[inline]
    fn is_stopped(&mut self, impulse: Impulse) -> bool {
        let is_stopped = impulse == Impulse::Thrown && self.rules.traits(self.made.to).is_stop;
        if is_stopped {
            self.note(Incident::Stopped);
        }
        is_stopped
    }

    /// Takes one step from a square that is not the goal. `is_first` says whether the leg begins with it.
    #[inline]
    fn step_forward(&mut self, impulse: Impulse, is_first: bool) -> Result<(), Question> {
        let rules = self.rules;
        let next = match *rules.graph.next(self.made.to) {
            [main, side] if self.takes_branch([main, side], impulse, is_first)? => side,
            [main, ..] => main,
            [] => unreachable!("only the goal leads nowhere"),
        };
        self.put_on(next);
        if next == rules.start && rules.laps.is_some() {
            self.made.lap += 1;
            self.made.wins = rules.laps == Some(self.made.lap);
            self.note(Incident::Lap);
        }
        Ok(())
    }

    fn takes_branch(&mut self, ways: [Square; 2], impulse: Impulse, is_first: bool) -> Result<bool, Question> {
        let branches = &self.rules.branches;
        let Some(branch) = branches.iter().position(|branch| branch.first == ways[1]) else { return Ok(false) };
        let is_chosen = impulse == Impulse::Thrown && branches[branch].take == Take::Choice;
        let is_taken =
            if is_chosen { self.ask(Question::Fork(ways))? == 1 } else { impulse == Impulse::Thrown && is_first };
        self.note(Incident::Fork { branch, is_taken, is_chosen });
        Ok(is_taken)
    }

    /// Ends a leg that began on `from`, and has `steps_left` when it reaches the goal.
    fn past_the_goal(&mut self, from: Square, steps_left: u16) -> LegKind {
        match self.rules.finish {
            Finish::Bounce => {
                self.back(steps_left);
                LegKind::Bounce
            }
            Finish::Exact => {
                self.put_on(from);
                LegKind::TooFar
            }
            Finish::Reach => LegKind::Forward,
        }
    }
}
