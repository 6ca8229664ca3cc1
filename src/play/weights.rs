//! How likely each outcome of a throw is.

/// Each outcome's weight: in how many of some equally likely ways it comes about.
#[derive(Clone, Debug)]
pub struct Weights {
    /// For each outcome, its probability.
    shares: Vec<f64>,
    /// For each of the equally likely ways, its outcome. It makes a draw one look-up.
    outcomes: Vec<u16>,
}

impl Weights {
    pub fn new(weights: &[u32]) -> Self {
        let mut outcomes = Vec::new();
        for (outcome, &weight) in (0..).zip(weights) {
            outcomes.extend(std::iter::repeat_n(outcome, weight as usize));
        }
        let shares = weights.iter().map(|&weight| f64::from(weight) / outcomes.len() as f64).collect();
        Self { shares, outcomes }
    }

    /// Gives each outcome's probability. They add up to 1.
    #[inline]
    pub fn shares(&self) -> &[f64] {
        &self.shares
    }

    /// Draws an outcome. `below(n)` must give a random number below `n`; it is not called where the outcome is certain.
    #[inline]
    pub fn draw(&self, below: impl FnOnce(usize) -> usize) -> usize {
        match self.outcomes.len() {
            1 => 0,
            ways => self.outcomes[below(ways)].into(),
        }
    }
}
