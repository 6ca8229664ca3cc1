//! Which way a player takes at a fork: the one that leaves a piece alone on the board the fewest turns on average.
//!
//! The turns that are left from each square are first put far too high, and then lowered again and again by looking one
//! throw ahead, until they no longer change. A piece that can never finish keeps the high figure, so traps are shunned.

use super::move_table::Node;
use super::travel::Question;
use super::{Engine, Hold, Move};

/// The turns that are counted for a piece that never finishes.
const NEVER: f64 = 1e6;
/// The figures have settled when none falls by this share any more.
const SETTLED: f64 = 1e-13;
/// Two ways tie if they differ by less than this share.
const TIE: f64 = 1e-10;
/// How many nodes are looked at before the figures are taken as they are. That takes a few seconds.
const MOST_WORK: usize = 500_000_000;

impl Engine<'_> {
    /// Sets [`Engine::preferred`] to the best way at every fork. Until then it is the main track.
    pub fn prefer_best_ways(&mut self) {
        let is_fork = |node: &Node| matches!(node, Node::Open(open) if matches!(open.question, Question::Fork(_)));
        let forks: Vec<_> = (0..self.table.nodes.len()).filter(|&node| is_fork(&self.table.nodes[node])).collect();
        if forks.is_empty() {
            return;
        }
        let turns = self.turns_left();
        for node in forks {
            let first_answer = self.open_question(node as u32).first_answer;
            let [main, side] = [0, 1].map(|way| self.turns_after(first_answer + way, &turns));
            if let Node::Open(open) = &mut self.table.nodes[node] {
                open.preferred = usize::from(side < main - TIE * (1.0 + main));
            }
        }
    }

    /// Gives, for each row of the table, the mean turns that a piece needs with best play, the present one included.
    fn turns_left(&self) -> Vec<f64> {
        // Beginning at the goal settles most squares in the first pass.
        let mut pieces = self.table.pieces.clone();
        pieces.sort_by_key(|&piece| std::cmp::Reverse(self.rules.progress(piece)));
        let mut turns = vec![NEVER; pieces.len()];
        for _ in 0..MOST_WORK / self.table.nodes.len() {
            let mut is_settled = true;
            for &piece in &pieces {
                let ahead = 1.0 + self.mean(self.table.root(piece, 0), self.throw_weights.shares(), &turns);
                let known = &mut turns[self.table.row(piece)];
                is_settled &= ahead > *known * (1.0 - SETTLED);
                *known = known.min(ahead);
            }
            if is_settled {
                break;
            }
        }
        turns
    }

    /// Gives the mean turns that follow the present one, from a node of the table on.
    fn turns_after(&self, node: usize, turns: &[f64]) -> f64 {
        let open = match &self.table.nodes[node] {
            Node::Move(made) => return self.turns_after_move(made, turns),
            Node::Open(open) => open,
        };
        let first = open.first_answer;
        match open.question {
            Question::Fork(_) => self.turns_after(first, turns).min(self.turns_after(first + 1, turns)),
            Question::Card(deck) => self.mean(first, self.card_weights[deck].shares(), turns),
            Question::Answer => self.mean(first, self.answer_weights.shares(), turns),
        }
    }

    /// Weighs the nodes from `first` on by their probabilities.
    fn mean(&self, first: usize, shares: &[f64], turns: &[f64]) -> f64 {
        (first..).zip(shares).map(|(node, share)| share * self.turns_after(node, turns)).sum()
    }

    fn turns_after_move(&self, made: &Move, turns: &[f64]) -> f64 {
        if made.wins {
            return 0.0;
        }
        let missed = match made.hold {
            Hold::Miss(turns) => turns.into(),
            Hold::Wait => Hold::TURNS_OF_A_WAIT.into(),
            Hold::Free | Hold::Until => 0.0,
        };
        missed + turns[self.table.row(made.after())] - f64::from(made.throw_again)
    }
}
