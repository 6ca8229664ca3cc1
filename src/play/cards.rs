//! Cards, questions and counters, as far as they bear on play.

use serde::Serialize;

use super::Motion;

/// What a card or an answer does. The default does nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action {
    pub motion: Option<Motion>,
    /// The turns to miss where the piece ends up, or 0.
    pub miss: u8,
    pub throw_again: bool,
    /// Counters from the bank.
    pub gain: u16,
    /// Counters into the pot, or to the bank where there is none.
    pub pay: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub action: Action,
    /// How many of it the deck holds: at least one.
    pub count: u16,
    /// Whether it has an answer.
    pub is_question: bool,
}

/// The deck that moves the pieces, or one of event cards that squares draw from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    /// What findings and reports call it.
    pub name: String,
    pub cards: Vec<Card>,
    pub reshuffle: Reshuffle,
}

/// When drawn cards go back into their deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reshuffle {
    #[default]
    WhenEmpty,
    Always,
}

/// What answers do. Without it, a question changes nothing in play.
#[derive(Clone, Debug, PartialEq)]
pub struct Quiz {
    /// The probability of a right answer, from 0 to 1.
    pub chance: f64,
    pub right: Action,
    pub wrong: Wrong,
}

impl Quiz {
    /// Lists what right and wrong answers do.
    pub fn actions(&self) -> Vec<&Action> {
        match &self.wrong {
            Wrong::Back => vec![&self.right],
            Wrong::Does(wrong) => vec![&self.right, wrong],
        }
    }
}

/// What a wrong answer does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wrong {
    /// The whole throw is unmade.
    Back,
    Does(Action),
}

/// Coins, sweets or points. They never change how a piece moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// How many each player begins with.
    pub each: u16,
    /// How many of those each player puts into the pot before the game.
    pub ante: u16,
    pub has_pot: bool,
    /// How many a player gains for each lap.
    pub lap: u16,
    pub win: Win,
}

/// Who wins, once a piece is home and has taken the pot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Win {
    #[default]
    First,
    /// Whoever has the most counters. Of equals it is the one who is home, or else the next after that one in turn.
    Most,
}
