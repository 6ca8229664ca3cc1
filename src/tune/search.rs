//! Combines changes: first one, then two, and so on, until the time is reached.
//!
//! Lengths here are logarithms of the mean number of turns, since the effects of changes then roughly add up. That
//! sum picks the plans that are worth an estimate.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::change::{Change, applied};
use crate::odds::{estimated_turns, measured_turns};
use crate::play::Rules;

/// The indices of some changes, in rising order.
pub type Plan = Vec<usize>;

const MOST_CHANGES: usize = 8;
/// A change that is larger than this counts as several, so that a few small ones are taken before it.
const SIZE_OF_ONE_CHANGE: f64 = 2.0;
/// So many plans of each size are estimated, of which so many may change the same values while there are others.
const PLANS_OF_A_SIZE: usize = 100;
const PLANS_ALIKE: usize = 3;
/// So many plans are measured before one of them has to be taken.
const MOST_MEASUREMENTS: usize = 10;
/// A plan this near reaches the time. It is less than the tolerance, since a measurement may be a little off.
const NEAR: f64 = 0.085;
/// A plan this near is as good as exact.
const EXACT: f64 = 0.02;
/// What it costs to miss the time by a factor of e, and to make any change at all, in the unit of [`Change::size`].
const COST_OF_MISSING: f64 = 20.0;
const COST_OF_A_CHANGE: f64 = 0.3;
/// What is added for the part of a miss that is not near. It is high, so that the nearest plan is found.
const COST_OF_FAILING: f64 = 100.0;

pub struct Search<'a> {
    rules: &'a Rules,
    changes: &'a [Change],
    /// For each change, the first one that changes the same value.
    knobs: Vec<usize>,
    players: usize,
    /// Whether a piece can be trapped already. If not, no plan may bring that about.
    has_traps: bool,
    wanted: f64,
    /// `None` stands for a plan that gives no game.
    estimated: BTreeMap<Plan, Option<f64>>,
    measured: BTreeMap<Plan, f64>,
    /// What the last measurement added to its estimate.
    correction: f64,
    /// The plans that bring a finding. A change that does so alone is in no other plan either.
    struck_off: BTreeSet<Plan>,
}

impl<'a> Search<'a> {
    /// Begins with a game that takes so many `turns`.
    pub fn new(rules: &'a Rules, changes: &'a [Change], players: usize, turns: f64, wanted_turns: f64) -> Self {
        let first_alike = |change: &Change| changes.iter().position(|other| other.edit.path() == change.edit.path());
        let mut search = Self {
            rules,
            changes,
            knobs: changes.iter().filter_map(first_alike).collect(),
            players,
            has_traps: estimated_turns(rules, players, false).is_none(),
            wanted: libm::log(wanted_turns),
            estimated: BTreeMap::new(),
            measured: BTreeMap::new(),
            correction: 0.0,
            struck_off: BTreeSet::new(),
        };
        search.estimate(&[Plan::new()]);
        search.note_measurement(Plan::new(), turns);
        search
    }

    pub fn strike_off_plan(&mut self, plan: &Plan) {
        self.struck_off.insert(plan.clone());
    }

    pub fn strike_off_change(&mut self, change: usize) {
        self.struck_off.insert(vec![change]);
    }

    /// Gives the best plan, which has been measured. It is empty if no change helps.
    pub fn best(&mut self) -> Plan {
        for _ in 0..MOST_MEASUREMENTS {
            let plan = self.most_promising();
            if self.measured.contains_key(&plan) {
                return plan;
            }
            match self.rules_of(&plan).and_then(|rules| measured_turns(&rules, self.players)) {
                Some(turns) => self.note_measurement(plan, turns),
                None => self.strike_off_plan(&plan),
            }
        }
        self.best_of(self.measured.keys())
    }

    fn note_measurement(&mut self, plan: Plan, turns: f64) {
        let length = libm::log(turns);
        self.correction = self.estimate_of(&plan).map_or(0.0, |estimate| length - estimate);
        self.measured.insert(plan, length);
    }

    fn most_promising(&mut self) -> Plan {
        let mut plans: Vec<Plan> = (0..self.changes.len()).map(|change| vec![change]).collect();
        for size in 1..=MOST_CHANGES {
            if size > 1 {
                plans = self.extended(&plans);
            }
            self.estimate(&plans);
            plans.retain(|plan| self.length(plan).is_some());
            let small_enough = self.estimated.keys().filter(|plan| self.count(plan) <= size);
            if small_enough.filter_map(|plan| self.length(plan)).any(|length| self.is_near(length)) {
                break;
            }
        }
        self.best_of(self.estimated.keys())
    }

    /// Of plans that reach the time, the best has the fewest changes. Otherwise it is the cheapest.
    fn best_of<'p>(&self, plans: impl Iterator<Item = &'p Plan>) -> Plan {
        let rated = plans.filter_map(|plan| {
            let length = self.length(plan)?;
            Some((if self.is_near(length) { self.count(plan) } else { usize::MAX }, self.cost(plan, length), plan))
        });
        let best = rated.min_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        best.map(|(.., plan)| plan.clone()).unwrap_or_default()
    }

    /// Gives the most promising plans that have one change more than these.
    fn extended(&self, plans: &[Plan]) -> Vec<Plan> {
        let Some(unchanged) = self.estimate_of(&[]) else { return Vec::new() };
        let usable = (0..self.changes.len()).filter(|&change| !self.struck_off.contains(&[change][..]));
        let effects: Vec<_> =
            usable.filter_map(|change| Some((change, self.estimate_of(&[change])? - unchanged))).collect();
        let mut rated = Vec::new();
        for (plan, length) in plans.iter().filter_map(|plan| Some((plan, self.length(plan)?))) {
            let is_new = |change: usize| plan.iter().all(|&other| self.knobs[other] != self.knobs[change]);
            for &(change, effect) in effects.iter().filter(|(change, _)| is_new(*change)) {
                rated.push((self.cost(plan, length + effect) + self.changes[change].size, plan, change));
            }
        }
        rated.sort_by(|one, other| one.0.total_cmp(&other.0));

        let (mut seen, mut alike) = (BTreeSet::new(), BTreeMap::<Vec<usize>, usize>::new());
        let (mut chosen, mut spare) = (Vec::new(), Vec::new());
        for (_, plan, change) in rated {
            let mut plan = [plan.as_slice(), &[change]].concat();
            plan.sort_unstable();
            if self.struck_off.contains(&plan) || !seen.insert(plan.clone()) {
                continue;
            }
            let count = alike.entry(plan.iter().map(|&change| self.knobs[change]).collect()).or_default();
            *count += 1;
            if *count <= PLANS_ALIKE {
                chosen.push(plan)
            } else {
                spare.push(plan)
            }
            if chosen.len() == PLANS_OF_A_SIZE {
                break;
            }
        }
        chosen.into_iter().chain(spare).take(PLANS_OF_A_SIZE).collect()
    }

    fn estimate(&mut self, plans: &[Plan]) {
        let length =
            |plan: &Plan| Some(libm::log(estimated_turns(&self.rules_of(plan)?, self.players, self.has_traps)?));
        let new = plans.par_iter().filter(|&plan| !self.estimated.contains_key(plan));
        let lengths: Vec<_> = new.map(|plan| (plan.clone(), length(plan))).collect();
        self.estimated.extend(lengths);
    }

    fn rules_of(&self, plan: &[usize]) -> Option<Rules> {
        applied(self.rules, &plan.iter().map(|&change| &self.changes[change]).collect::<Vec<_>>())
    }

    fn estimate_of(&self, plan: &[usize]) -> Option<f64> {
        *self.estimated.get(plan)?
    }

    /// Gives all that is known of a plan's length, or `None` if the plan cannot be used.
    fn length(&self, plan: &[usize]) -> Option<f64> {
        if self.struck_off.contains(plan) || plan.iter().any(|&change| self.struck_off.contains(&[change][..])) {
            return None;
        }
        self.measured.get(plan).copied().or_else(|| Some(self.estimate_of(plan)? + self.correction))
    }

    fn count(&self, plan: &[usize]) -> usize {
        plan.iter().map(|&change| (self.changes[change].size / SIZE_OF_ONE_CHANGE).ceil() as usize).sum()
    }

    fn is_near(&self, length: f64) -> bool {
        (length - self.wanted).abs() <= NEAR
    }

    fn cost(&self, plan: &[usize], length: f64) -> f64 {
        let sizes: f64 = plan.iter().map(|&change| COST_OF_A_CHANGE + self.changes[change].size).sum();
        let beyond = |limit: f64| ((length - self.wanted).abs() - limit).max(0.0);
        sizes + COST_OF_MISSING * beyond(EXACT) + COST_OF_FAILING * beyond(NEAR)
    }
}
