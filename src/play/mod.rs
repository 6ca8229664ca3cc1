//! The rules of a race, and how they are played.

mod dice;

pub use dice::{Dice, Throw};
