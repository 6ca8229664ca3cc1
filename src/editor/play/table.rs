//! A game at the table. Every move is made by [`Engine::step`]; this only throws, draws, and notes what happens.

use super::beats::{self, Beat};
use super::equipment::Equipment;
use crate::odds::LOOK_AHEAD;
use crate::play::{Choices, Engine, Event, Hold, Move, MoveKind, Next, Purses, Square, State, Throw};

/// What a player is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Throw,
    /// Option 1 takes the branch with this index.
    Fork(usize),
    /// The question is on this card of this deck, or else on the square where the piece is.
    Answer(Option<(usize, usize)>),
    /// This seat has won, or nobody can.
    End(Option<usize>),
}

/// Something that happens to a player.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// The throw, and what each die shows.
    Threw(Throw, Vec<u8>),
    Walked(Vec<Square>),
    Jumped(Square),
    Landed(Square),
    /// This card of this deck.
    Drew(usize, usize),
    Gained(u64),
    Paid(u64),
    Displaced(Square),
    Stayed,
    SatOut,
    Freed,
    Again,
    Lap,
}

pub struct Table<'a> {
    engine: &'a Engine<'a>,
    equipment: Equipment<'a>,
    pub state: State,
    pub purses: Option<Purses>,
    pub waits_for: Wait,
    /// What the last answer set off, each with its seat.
    pub happenings: Vec<(usize, Happening)>,
    /// The move that is under way.
    pub turn: Option<Turn<'a>>,
}

/// One throw's move, as far as it has been shown.
pub struct Turn<'a> {
    pub seat: usize,
    /// Where the piece is shown. The state has it where the move began until the move is over.
    pub square: Square,
    beats_shown: usize,
    card: Option<(usize, usize)>,
    /// What the engine has reported. It reports all at once, when nothing is left to decide.
    events: Vec<Event<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(engine: &'a Engine<'a>, players: usize, seed: u64) -> Self {
        let rules = engine.rules;
        Self {
            engine,
            equipment: Equipment::new(rules, seed),
            state: State::at_start(rules, players),
            purses: rules.counters.map(|counters| Purses::at_start(counters, players)),
            waits_for: Wait::Throw,
            happenings: Vec::new(),
            turn: None,
        }
    }

    /// Takes an option, and plays on until a player is asked again. Gives `None` if there is no such option.
    pub fn answer(&mut self, option: usize) -> Option<()> {
        self.happenings.clear();
        let mut turn = match (self.waits_for, option) {
            (Wait::Throw, 0) => self.throw()?,
            (Wait::Fork(_) | Wait::Answer(_), 0 | 1) => {
                let mut turn = self.turn.take()?;
                self.step(&mut turn, option);
                turn
            }
            _ => return None,
        };
        match self.show(&mut turn)? {
            Some(wait) => (self.waits_for, self.turn) = (wait, Some(turn)),
            None => {
                self.conclude(&mut turn);
                self.waits_for = self.pass_on();
            }
        }
        Some(())
    }

    /// Ends the game as a draw if nobody can win it any more. That takes a search, so it is not done at every turn.
    pub fn end_if_dead(&mut self) {
        if self.waits_for == Wait::Throw && self.engine.is_surely_dead(&self.state, Choices::All, LOOK_AHEAD) {
            self.waits_for = Wait::End(None);
        }
    }

    fn throw(&mut self) -> Option<Turn<'a>> {
        let (seat, piece) = (self.state.mover(), self.state.moving_piece());
        let (throw, dice) = self.equipment.throw();
        let mut turn = Turn { seat, square: piece.square, beats_shown: 0, card: None, events: Vec::new() };
        self.step(&mut turn, self.engine.outcome_of(&throw)?);
        self.happenings.push((seat, Happening::Threw(throw, dice)));
        if piece.hold == Hold::Until && self.likely_move(&turn)?.kind != MoveKind::Spent {
            self.happenings.push((seat, Happening::Freed));
        }
        Some(turn)
    }

    fn step(&mut self, turn: &mut Turn<'a>, pick: usize) {
        self.engine.step(&mut self.state, pick, |event| turn.events.push(event));
    }

    /// Gives the move. While something is left to decide, it gives one that is the same up to there.
    fn likely_move(&self, turn: &Turn<'a>) -> Option<&'a Move> {
        let (mut state, mut events) = (self.state, turn.events.clone());
        while state.is_in_move() {
            self.engine.step(&mut state, 0, |event| events.push(event));
        }
        events.into_iter().find_map(|event| match event {
            Event::Moved(made) | Event::Cancelled(made) => Some(made),
            _ => None,
        })
    }

    /// Shows the move up to the next thing that the player must decide, and gives that.
    fn show(&mut self, turn: &mut Turn<'a>) -> Option<Option<Wait>> {
        let mut beats = beats::of(self.engine.rules, self.likely_move(turn)?);
        while let Some(&beat) = beats.get(turn.beats_shown) {
            turn.beats_shown += 1;
            match beat {
                Beat::Fork(branch) => return Some(Some(Wait::Fork(branch))),
                Beat::Question => return Some(Some(Wait::Answer(turn.card))),
                Beat::Step(square) => {
                    turn.square = square;
                    match self.happenings.last_mut() {
                        Some((_, Happening::Walked(path))) => path.push(square),
                        _ => self.happenings.push((turn.seat, Happening::Walked(vec![square]))),
                    }
                }
                Beat::Jump(square) => self.put_on(turn, square),
                Beat::Landing(square) => self.happenings.push((turn.seat, Happening::Landed(square))),
                Beat::Return(square) => self.take_back(turn, square),
                Beat::Card(deck) => {
                    let card = self.equipment.draw(deck);
                    turn.card = Some((deck, card));
                    self.happenings.push((turn.seat, Happening::Drew(deck, card)));
                    if let Some(outcome) = self.engine.outcome_of_card(deck, card) {
                        self.step(turn, outcome);
                        beats = beats::of(self.engine.rules, self.likely_move(turn)?);
                    }
                }
            }
        }
        Some(None)
    }

    fn put_on(&mut self, turn: &mut Turn<'a>, square: Square) {
        if std::mem::replace(&mut turn.square, square) != square {
            self.happenings.push((turn.seat, Happening::Jumped(square)));
        }
    }

    fn take_back(&mut self, turn: &mut Turn<'a>, square: Square) {
        self.put_on(turn, square);
        if self.happenings.last() != Some(&(turn.seat, Happening::Stayed)) {
            self.happenings.push((turn.seat, Happening::Stayed));
        }
    }

    /// Tells what only counts once the move is made: laps, counters, and what becomes of the other pieces.
    fn conclude(&mut self, turn: &mut Turn<'a>) {
        let (mover, mut goes_again) = (turn.seat, false);
        for event in std::mem::take(&mut turn.events) {
            match event {
                Event::Cancelled(made) => self.take_back(turn, made.from.square),
                Event::Moved(made) => {
                    goes_again = made.throw_again;
                    if made.kind == MoveKind::Still {
                        self.take_back(turn, made.to);
                    }
                    self.happenings.extend((made.from.lap..made.lap).map(|_| (mover, Happening::Lap)));
                    self.settle(mover, made);
                }
                Event::Displaced { seat } => {
                    self.happenings.push((seat, Happening::Displaced(self.state.pieces()[seat].square)));
                }
                Event::Freed { seat } => self.happenings.push((seat, Happening::Freed)),
                Event::SatOut | Event::TurnEnded => {}
            }
        }
        self.happenings.extend(goes_again.then_some((mover, Happening::Again)));
    }

    fn settle(&mut self, seat: usize, made: &Move) {
        let Some(purses) = &mut self.purses else { return };
        purses.settle_telling(seat, made, |before, after| {
            let change = if after > before { Happening::Gained } else { Happening::Paid };
            self.happenings.extend((after != before).then(|| (seat, change(after.abs_diff(before)))));
        });
    }

    /// Sits out the turns of players who are held, up to one who may throw.
    fn pass_on(&mut self) -> Wait {
        loop {
            if let Next::End { home } = self.engine.next(&self.state) {
                return Wait::End(Some(self.purses.map_or(home, |purses| purses.winner(home))));
            } else if self.state.moving_piece().hold.lets_throw() {
                return Wait::Throw;
            } else if self.state.pieces().iter().all(|piece| piece.hold == Hold::Wait) {
                return Wait::End(None);
            }
            self.happenings.push((self.state.mover(), Happening::SatOut));
            self.engine.step(&mut self.state, 0, |_| {});
        }
    }
}
