//! The rules of a race as plain data, with no pictures or places in a file.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Branch, Counters, Deck, Dice, Piece, Quiz, Square, SquareGraph, Throw, Thrower, Wanted};

/// All that decides what can happen in a race.
#[derive(Clone, Debug)]
pub struct Rules {
    pub players: Players,
    pub thrower: Thrower,
    /// They count only where the thrower is [`Thrower::Dice`].
    pub dice: Dice,
    /// It must agree with `goal`, `branches` and `laps`: see [`SquareGraph::branched`] and [`SquareGraph::ring`].
    pub graph: SquareGraph,
    /// In the order of their squares' indices.
    pub branches: Vec<Branch>,
    /// On a loop, how many laps win.
    pub laps: Option<u8>,
    /// This is 0 where there is a start field before square 1, and otherwise 1.
    pub start: Square,
    /// The last square of the main track. On a loop it is a square like any other: see [`Rules::is_goal`].
    pub goal: Square,
    /// Whether the start has room for everyone, whatever `occupied` says.
    pub start_shared: bool,
    pub finish: Finish,
    pub occupied: Occupied,
    /// The first one that matches a throw applies.
    pub openings: Vec<Opening>,
    /// One for each square of the graph.
    pub effects: Vec<Effect>,
    /// One for each square of the graph.
    pub traits: Vec<Traits>,
    /// The throws that give another throw.
    pub again_on: Vec<Wanted>,
    /// The throws that let a piece leave the start. If there are none, any does.
    pub start_on: Vec<Wanted>,
    /// All decks, also the one that moves the pieces.
    pub decks: Vec<Deck>,
    pub quiz: Option<Quiz>,
    pub counters: Option<Counters>,
    /// Only the estimate of minutes uses it.
    pub seconds_per_turn: f64,
}

impl Rules {
    pub const FEWEST_SQUARES: i64 = 10;
    pub const MOST_SQUARES: i64 = 1000;
    /// More turns than anyone would sit out, and few enough to keep the positions of a game countable.
    pub const MOST_MISSED_TURNS: i64 = 60;
    /// Each opening sets further throws apart, and every proof has to try them all.
    pub const MOST_OPENINGS: usize = 100;
    pub const MOST_LAPS: u8 = 10;
    pub const USUAL_SECONDS_PER_TURN: f64 = 15.0;

    /// Makes a race from a start field to `goal` with two dice, on which no square does anything.
    #[cfg(test)]
    pub fn plain(goal: Square) -> Self {
        let count = usize::from(goal) + 1;
        Self {
            players: Players { fewest: 2, most: 4 },
            thrower: Thrower::Dice,
            dice: Dice { count: 2, sides: 6 },
            graph: SquareGraph::line(goal),
            branches: Vec::new(),
            laps: None,
            start: 0,
            goal,
            start_shared: true,
            finish: Finish::default(),
            occupied: Occupied::default(),
            openings: Vec::new(),
            effects: vec![Effect::default(); count],
            traits: vec![Traits::default(); count],
            again_on: Vec::new(),
            start_on: Vec::new(),
            decks: Vec::new(),
            quiz: None,
            counters: None,
            seconds_per_turn: Self::USUAL_SECONDS_PER_TURN,
        }
    }

    pub fn traits(&self, square: Square) -> &Traits {
        &self.traits[usize::from(square)]
    }

    /// Says whether a piece wins by reaching this square. On a loop none does.
    pub fn is_goal(&self, square: Square) -> bool {
        square == self.goal && self.laps.is_none()
    }

    /// Says whether pieces on a square never get in each other's way, whatever `occupied` says.
    pub fn has_room_for_all(&self, square: Square) -> bool {
        (square == self.start && self.start_shared) || self.traits(square).is_stop
    }

    /// Says whether a jump from a square leads toward the start.
    pub fn leads_back(&self, from: Square, jump: Jump) -> bool {
        jump.by.map_or_else(|| self.is_behind(jump.to, from), |by| by < 0)
    }

    /// Says whether going forward from `square` can lead to `other`, within one lap.
    pub fn is_behind(&self, square: Square, other: Square) -> bool {
        match (self.branch_of(square), self.branch_of(other)) {
            (Some(one), Some(two)) if one.first == two.first => square < other,
            (one, two) => square != other && one.map_or(square, |one| one.to) <= two.map_or(other, |two| two.from),
        }
    }

    /// Gives a key that is higher for a piece that has come further. A branch counts as just after its fork.
    pub fn progress(&self, piece: Piece) -> impl Ord + use<> {
        (piece.lap, self.branch_of(piece.square).map_or(piece.square, |branch| branch.from), piece.square)
    }

    /// Gives the branch that a square lies on, unless it is on the main track.
    pub fn branch_of(&self, square: Square) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.squares().contains(&square))
    }

    /// Gives a square's number as it is typed and printed: "10", or "10a" on a branch.
    pub fn number(&self, square: Square) -> String {
        match self.branch_of(square) {
            Some(branch) => format!("{}{}", branch.from, char::from(b'a' + (square - branch.first) as u8)),
            None => square.to_string(),
        }
    }

    /// Gives the squares of the main track, and then those of the branches.
    pub fn all_squares(&self) -> RangeInclusive<Square> {
        self.start..=self.graph.count() as Square - 1
    }

    pub fn effect(&self, square: Square) -> &Effect {
        &self.effects[usize::from(square)]
    }

    /// Gives the squares of the main track, from the start to the goal.
    pub fn squares(&self) -> RangeInclusive<Square> {
        self.start..=self.goal
    }

    /// Says whether a player's first throw is treated differently from later ones.
    pub fn first_throw_matters(&self) -> bool {
        self.openings.iter().any(|opening| opening.when == When::FirstThrow)
    }
}

/// How many may play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Players {
    pub fewest: u8,
    pub most: u8,
}

impl Players {
    pub const MOST: u8 = 8;
}

/// What a throw that goes past the goal does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finish {
    #[default]
    Bounce,
    Exact,
    Reach,
}

/// What happens when a move ends on another piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occupied {
    #[default]
    Share,
    Stay,
    Swap,
    SendHome,
}

/// The direction in which a square has a piece move by the same throw again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repeat {
    /// Keeps the direction of travel, which is backward after a bounce.
    Onward,
    Backward,
    Forward,
}

/// When an opening applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    #[default]
    AtStart,
    FirstThrow,
    Always,
}

/// What landing on a square does. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub repeat: Option<Repeat>,
    pub jump: Option<Jump>,
    pub hold: Hold,
    pub throw_again: bool,
    pub freed_when_passed: bool,
    pub freed_when_replaced: bool,
    /// The index of the deck that it draws a card from.
    pub card: Option<usize>,
    /// Counters from the bank.
    pub gain: u16,
    /// Counters into the pot, or to the bank where there is none.
    pub pay: u16,
}

impl Effect {
    /// Says whether it does anything at all.
    pub fn is_some(&self) -> bool {
        *self != Self::default()
    }
}

/// What bears on play about a square, beside its [`Effect`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// Its colour and its names, which a [`Motion::Next`](super::Motion::Next) looks for.
    pub marks: Vec<String>,
    /// Where its effect holds by [`Hold::Until`], the throws that free the piece.
    pub until: Vec<Wanted>,
    /// Whether it ends a forward leg of a throw.
    pub is_stop: bool,
    /// Whether it has an answer.
    pub is_question: bool,
}

/// A square's `go` or `move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub to: Square,
    /// The distance, if it was given as a `move`: negative for backward. The printed rules then name it and not a square.
    /// [`SquareGraph::moved`] says where it leads.
    pub by: Option<i16>,
}

/// What keeps a piece from moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hold {
    #[default]
    Free,
    /// It still has this many turns to miss, at least one.
    Miss(u8),
    /// It stays until another piece frees it.
    Wait,
    /// It stays until it throws one of its square's [`Traits::until`].
    Until,
}

impl Hold {
    /// Nobody frees a piece that is alone, so for such a piece a `wait` counts as so many missed turns.
    pub const TURNS_OF_A_WAIT: u8 = 3;

    /// Holds for so many turns, which may be none.
    pub fn missing(turns: u8) -> Self {
        if turns == 0 { Self::Free } else { Self::Miss(turns) }
    }

    /// Says whether the player throws in their turn, and does not sit it out.
    #[inline]
    pub fn lets_throw(self) -> bool {
        matches!(self, Self::Free | Self::Until)
    }
}

/// A throw that sends the piece straight to a square, in place of the ordinary move.
#[derive(Clone, Debug)]
pub struct Opening {
    /// What each die must show, or `None` where only the total counts.
    pub faces: Option<Vec<u8>>,
    pub total: u16,
    pub to: Square,
    pub when: When,
}

impl Opening {
    pub fn matches(&self, throw: &Throw) -> bool {
        let count = |faces: &[u8], face: u8| faces.iter().filter(|&&other| other == face).count();
        let same_faces = |faces: &Vec<u8>| faces.iter().all(|&face| count(faces, face) == count(&throw.faces, face));
        throw.number().is_some_and(|number| i32::from(number) == i32::from(self.total))
            && self.faces.as_ref().is_none_or(same_faces)
    }
}
