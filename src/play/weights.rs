//! How likely each outcome of a throw, a card or an answer is.

/// A probability that is no simple fraction is drawn in so many steps.
const FINE_STEPS: usize = 1 << 30;

/// Each outcome's weight: in how many of some equally likely ways it comes about.
#[derive(Clone, Debug)]
pub struct Weights {
    /// For each outcome, its probability.
    shares: Vec<f64>,
    /// For each of the equally likely ways, its outcome. It makes a draw one look-up. An answer has none.
    outcomes: Vec<u16>,
    /// The index of the deck, if the outcomes are cards that differ and stay out until their pile is empty.
    pub pile: Option<usize>,
}

impl Weights {
    pub fn new(weights: &[u32]) -> Self {
        let mut outcomes = Vec::new();
        for (outcome, &weight) in (0..).zip(weights) {
            outcomes.extend(std::iter::repeat_n(outcome, weight as usize));
        }
        let shares = weights.iter().map(|&weight| f64::from(weight) / outcomes.len() as f64).collect();
        Self { shares, outcomes, pile: None }
    }

    /// Makes two outcomes, of which the first has this probability.
    pub fn either(first: f64) -> Self {
        Self { shares: vec![first, 1.0 - first], outcomes: Vec::new(), pile: None }
    }

    /// Gives each outcome's probability. They add up to 1.
    #[inline]
    pub fn shares(&self) -> &[f64] {
        &self.shares
    }

    /// Gives the outcome of each card in a full pile.
    pub fn cards(&self) -> &[u16] {
        &self.outcomes
    }

    /// Draws an outcome. `below(n)` must give a random number below `n`; it is not called where the outcome is certain.
    #[inline]
    pub fn draw(&self, mut below: impl FnMut(usize) -> usize) -> usize {
        match self.outcomes.len() {
            ways @ 2.. => self.outcomes[below(ways)].into(),
            1 => 0,
            0 => usize::from(below(FINE_STEPS) as f64 >= self.shares[0] * FINE_STEPS as f64),
        }
    }
}
