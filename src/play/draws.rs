//! The throws and event cards that differ in play. Those that act alike are one outcome, with all their weight.

use std::collections::BTreeMap;

use super::{Action, Card, Deck, Rules, Throw, Wanted, When};

pub(super) struct Draws {
    /// Numbers come in rising order.
    pub throws: Vec<Throw>,
    /// For each deck, its kinds of card.
    pub kinds: Vec<Vec<Kind>>,
    /// Whether any rule tells a double from another throw with its total.
    doubles_matter: bool,
}

/// The cards of a deck that act alike.
pub(super) struct Kind {
    /// The index of the first of them.
    pub card: usize,
    pub count: u32,
}

/// What throws that play alike have in common: what they do, which openings they set off, and being a double.
type Class = (Action, [Option<usize>; 3], bool);

impl Draws {
    pub fn of(rules: &Rules) -> Self {
        let untils = rules.traits.iter().flat_map(|traits| &traits.until);
        let doubles_matter = untils.chain(&rules.again_on).chain(&rules.start_on).any(|one| *one == Wanted::Double);
        let kinds = rules.decks.iter().map(|deck| kinds(deck, rules.quiz.is_some())).collect();
        let mut draws = Self { throws: Vec::new(), kinds, doubles_matter };
        let mut classes = BTreeMap::new();
        for throw in rules.throws() {
            let class = draws.class(rules, &throw);
            classes.entry(class).and_modify(|first: &mut Throw| first.ways += throw.ways).or_insert(throw);
        }
        draws.throws = classes.into_values().collect();
        draws
    }

    /// Finds the outcome that stands for one of the game's throws.
    pub fn outcome_of(&self, rules: &Rules, throw: &Throw) -> Option<usize> {
        self.throws.binary_search_by_key(&self.class(rules, throw), |known| self.class(rules, known)).ok()
    }

    /// Finds the kind of a deck's card.
    pub fn kind_of(&self, rules: &Rules, deck: usize, card: usize) -> Option<usize> {
        let likeness = |card: usize| likeness(&rules.decks[deck].cards[card], rules.quiz.is_some());
        self.kinds[deck].iter().position(|kind| likeness(kind.card) == likeness(card))
    }

    fn class(&self, rules: &Rules, throw: &Throw) -> Class {
        let first_match =
            |when| rules.openings.iter().position(|opening| opening.when == when && opening.matches(throw));
        let openings = [When::AtStart, When::FirstThrow, When::Always].map(first_match);
        (throw.action.clone(), openings, self.doubles_matter && throw.is_double())
    }
}

/// Gives what cards that act alike have in common.
fn likeness(card: &Card, answers_matter: bool) -> (&Action, bool) {
    (&card.action, answers_matter && card.is_question)
}

fn kinds(deck: &Deck, answers_matter: bool) -> Vec<Kind> {
    let mut kinds = BTreeMap::new();
    for (index, card) in deck.cards.iter().enumerate() {
        let kind = kinds.entry(likeness(card, answers_matter));
        kind.or_insert(Kind { card: index, count: 0 }).count += u32::from(card.count);
    }
    kinds.into_values().collect()
}
