//! Where one throw takes a piece that is alone on the board. `step.rs` adds what the other pieces make of that.

use foldhash::HashSet;

use super::{Finish, Hold, Piece, Repeat, Rules, Square, Throw, When};

/// All that one throw does to the piece, from leaving its square to coming to rest.
#[derive(Clone, Debug)]
pub struct Move {
    /// A small number that no other move of the same engine has.
    pub id: u32,
    pub kind: MoveKind,
    pub from: Piece,
    pub to: Square,
    /// How the piece is held afterwards.
    pub hold: Hold,
    pub throw_again: bool,
    /// Whether it lands on a square that frees whoever is held there.
    pub frees_occupant: bool,
    /// What to pass to [`Engine::step`](super::Engine::step) to make it: the throw, and then each choice.
    pub picks: Box<[usize]>,
    pub legs: Box<[Leg]>,
}

impl Move {
    /// Gives the index of its throw among the engine's throws.
    pub fn throw(&self) -> usize {
        self.picks[0]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Ordinary,
    /// An exact finish leaves the piece where it was.
    Unmade,
    /// The piece would go round in a circle for ever. Its legs end where the circle closes.
    Endless,
}

/// One stretch of a move, and the square on which that stretch ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub kind: LegKind,
    pub to: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LegKind {
    /// Straight there, by the opening with this index.
    Opening(u16),
    Forward,
    Backward,
    /// Forward to the goal, and back by what is left of the throw.
    Bounce,
    /// The throw would pass the goal, so the piece stays.
    TooFar,
    /// Straight there, by a square's `go` or `move`.
    Jump,
}

/// What has to be settled before a move can go on.
#[derive(Clone, Debug)]
pub(super) enum Question {
    /// Which of these squares the player steps onto.
    Fork(Vec<Square>),
}

/// Follows one throw of a free piece.
///
/// `picks` holds an index into `throws`, and then the answers to the questions that come up on the way. Where they run
/// out, the open question is returned; the caller can then try again with each answer.
pub(super) fn travel(
    rules: &Rules,
    piece: Piece,
    throws: &[Throw],
    picks: &[usize],
    id: u32,
) -> Result<Move, Question> {
    let throw = &throws[picks[0]];
    let mut traveller = Traveller { rules, answers: picks[1..].iter(), legs: Vec::new() };
    let mut made = Move {
        id,
        kind: MoveKind::Ordinary,
        from: piece,
        to: piece.square,
        hold: Hold::Free,
        throw_again: false,
        frees_occupant: false,
        picks: picks.into(),
        legs: Box::default(),
    };
    match opening_for(rules, piece, throw) {
        Some(leg) => made.to = traveller.add(leg),
        None => traveller.move_by(throw.total(), &mut made)?,
    }
    made.legs = traveller.legs.into();
    Ok(made)
}

fn opening_for(rules: &Rules, piece: Piece, throw: &Throw) -> Option<Leg> {
    let applies = |when| match when {
        When::AtStart => piece.square == rules.start,
        When::FirstThrow => piece.has_first_throw,
        When::Always => true,
    };
    let (index, opening) =
        (0..).zip(&rules.openings).find(|(_, opening)| applies(opening.when) && opening.matches(throw))?;
    Some(Leg { kind: LegKind::Opening(index), to: opening.to })
}

struct Traveller<'a> {
    rules: &'a Rules,
    answers: std::slice::Iter<'a, usize>,
    legs: Vec<Leg>,
}

impl Traveller<'_> {
    /// Notes a leg, and gives the square that it ends on.
    fn add(&mut self, leg: Leg) -> Square {
        self.legs.push(leg);
        leg.to
    }

    /// Moves leg by leg, until the piece lands on a square that does not repeat the throw.
    fn move_by(&mut self, distance: u16, made: &mut Move) -> Result<(), Question> {
        let mut is_forward = true;
        let mut repeated = HashSet::default();
        loop {
            let leg = if is_forward {
                self.forward(made.to, distance)?
            } else {
                Leg { kind: LegKind::Backward, to: self.back(made.to, distance) }
            };
            made.to = self.add(leg);
            if leg.kind == LegKind::TooFar {
                if made.to == made.from.square {
                    made.kind = MoveKind::Unmade;
                }
                return Ok(());
            }
            let Some(repeat) = self.rules.effect(leg.to).repeat else {
                self.land(made);
                return Ok(());
            };
            let came_forward = leg.kind == LegKind::Forward;
            if !repeated.insert((leg.to, came_forward)) {
                made.kind = MoveKind::Endless;
                return Ok(());
            }
            is_forward = match repeat {
                Repeat::Onward => came_forward,
                Repeat::Forward => true,
                Repeat::Backward => false,
            };
        }
    }

    /// Applies the effect of the square that the piece has landed on. A square that it is sent to does nothing.
    fn land(&mut self, made: &mut Move) {
        let effect = *self.rules.effect(made.to);
        if let Some(jump) = effect.jump {
            made.to = self.add(Leg { kind: LegKind::Jump, to: jump.to });
        }
        made.hold = effect.hold;
        made.throw_again = effect.throw_again;
        made.frees_occupant = effect.freed_when_replaced;
    }

    fn forward(&mut self, from: Square, distance: u16) -> Result<Leg, Question> {
        let mut square = from;
        for taken in 0..distance {
            square = match self.rules.graph.next(square) {
                [] => return Ok(self.past_the_goal(from, distance - taken)),
                [only] => *only,
                fork => fork[*self.answers.next().ok_or_else(|| Question::Fork(fork.to_vec()))?],
            };
        }
        Ok(Leg { kind: LegKind::Forward, to: square })
    }

    /// Ends a leg that began on `from`, and has `steps_left` when it reaches the goal.
    fn past_the_goal(&self, from: Square, steps_left: u16) -> Leg {
        match self.rules.finish {
            Finish::Bounce => Leg { kind: LegKind::Bounce, to: self.back(self.rules.goal, steps_left) },
            Finish::Exact => Leg { kind: LegKind::TooFar, to: from },
            Finish::Reach => Leg { kind: LegKind::Forward, to: self.rules.goal },
        }
    }

    /// Steps back, but no further than the start.
    fn back(&self, from: Square, distance: u16) -> Square {
        let mut square = from;
        for _ in 0..distance {
            match self.rules.graph.previous(square) {
                Some(previous) if square != self.rules.start => square = previous,
                _ => break,
            }
        }
        square
    }
}
