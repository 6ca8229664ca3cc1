//! The rules of a race, and the one function that plays them. `docs/play.md` says the same in words.
//!
//! [`Rules`] is plain data: a graph of squares and what each square does. [`Engine::step`] moves a [`State`] on by
//! one throw, card, answer or choice, and reports what happened. Proofs, odds and the worked example know the rules only
//! through that function, so they cannot disagree.
//!
//! What runs in the innermost loops of the odds is marked `#[inline]`, since the usual release build has no LTO.

mod best_play;
mod cards;
mod chain;
mod dice;
mod draws;
mod move_graph;
mod move_table;
mod moves;
mod outcomes;
mod position;
mod purses;
mod rules;
mod squares;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod throw;
mod travel;
mod weights;

pub use cards::{Action, Card, Counters, Deck, Quiz, Reshuffle, Win, Wrong};
pub use chain::{Chain, Link};
pub use dice::Dice;
pub use move_graph::{Distances, MoveGraph};
pub use moves::{Incident, Leg, LegKind, Move, MoveKind, Note};
pub use outcomes::Choices;
pub use position::Position;
pub use purses::Purses;
pub use rules::{Effect, Finish, Hold, Jump, Occupied, Opening, Players, Repeat, Rules, Traits, When};
pub use squares::{Branch, Square, SquareGraph, Take};
pub use state::{Piece, State};
pub use step::{Engine, Event, Next};
pub use throw::{Motion, Throw, Thrower, Wanted};
pub use weights::Weights;
