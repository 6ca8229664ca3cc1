//! How many turns games take.

/// Keeps a rounding error from pushing a percentile to the next turn.
const TOLERANCE: f64 = 1e-12;

/// The chance that a game is won on one turn.
struct Turn {
    /// The turn's number, counted from 1.
    number: f64,
    chance: f64,
    /// Whether the turn is part of the tail, and so stands for a turn in every later round too.
    repeats: bool,
}

/// The chance that a game is won on each turn.
///
/// A game can go on without limit, so the list of chances may end in a tail that repeats forever, shrinking each time.
#[derive(Clone, Debug, Default)]
pub struct Lengths {
    /// The chance of a win on each turn, from the first.
    chances: Vec<f64>,
    /// How many turns at the end of `chances` form the tail. It is 0 if there is no tail.
    round: usize,
    /// The share by which the tail's chances shrink with each repeat.
    decay: f64,
}

impl Lengths {
    /// Creates lengths in which no game is won after the listed turns.
    pub fn finite(chances: Vec<f64>) -> Self {
        Self { chances, round: 0, decay: 1.0 }
    }

    /// Creates lengths in which the last `round` turns repeat forever, shrinking by the share `decay` each time.
    pub fn with_tail(chances: Vec<f64>, round: usize, decay: f64) -> Self {
        Self { chances, round, decay }
    }

    /// Lists the turns in `chances`.
    fn turns(&self) -> impl Iterator<Item = Turn> {
        let first_repeated = self.chances.len() - self.round;
        self.chances.iter().enumerate().map(move |(index, &chance)| Turn {
            number: index as f64 + 1.0,
            chance,
            repeats: index >= first_repeated,
        })
    }

    /// Returns the chance that the game is won on turn `last` or before.
    fn won_by(&self, last: f64) -> f64 {
        let sum = |Turn { number, chance, repeats }| {
            if number > last {
                0.0
            } else if repeats {
                // This is the geometric series chance * (1 - (1 - decay)^times) / decay, kept precise for a tiny decay.
                let times = ((last - number) / self.round as f64).floor() + 1.0;
                -chance * libm::expm1(times * libm::log1p(-self.decay)) / self.decay
            } else {
                chance
            }
        };
        self.turns().map(sum).sum()
    }

    /// Returns the chance that the game is ever won.
    fn won(&self) -> f64 {
        self.won_by(f64::INFINITY)
    }

    /// Returns the mean number of turns, or `None` if no game is won.
    pub fn mean(&self) -> Option<f64> {
        let weighted = |Turn { number, chance, repeats }| {
            if repeats {
                // Multiply the chance of all the repeats together by the mean turn on which they fall.
                chance / self.decay * (number + self.round as f64 * (1.0 - self.decay) / self.decay)
            } else {
                chance * number
            }
        };
        self.shortest().map(|_| self.turns().map(weighted).sum::<f64>() / self.won())
    }

    /// Returns the fewest turns in which a game is won, or `None` if no game is won.
    pub fn shortest(&self) -> Option<u64> {
        self.chances.iter().position(|&chance| chance > 0.0).map(|index| index as u64 + 1)
    }

    /// Returns the fewest turns within which `share` of the games are over, or `None` if no game is won.
    pub fn percentile(&self, share: f64) -> Option<u64> {
        let wanted = (share - TOLERANCE) * self.won();
        let (mut too_few, mut enough) = (self.shortest()? - 1, u64::MAX);
        while enough - too_few > 1 {
            let turns = too_few.midpoint(enough);
            if self.won_by(turns as f64) >= wanted {
                enough = turns;
            } else {
                too_few = turns;
            }
        }
        Some(enough)
    }

    /// Returns the share of the games that take more than `after` turns, and at most `until`.
    pub fn share(&self, after: f64, until: f64) -> f64 {
        (self.won_by(until) - self.won_by(after)) / self.won()
    }
}

#[cfg(test)]
mod tests {
    use super::Lengths;

    #[test]
    fn waiting_for_a_six_has_the_geometric_distribution() {
        let lengths = Lengths::with_tail(vec![1.0 / 6.0], 1, 1.0 / 6.0);
        assert!((lengths.mean().unwrap() - 6.0).abs() < 1e-12);
        assert_eq!([lengths.shortest(), lengths.percentile(0.5), lengths.percentile(0.9)], [1, 4, 13].map(Some));
    }
}
