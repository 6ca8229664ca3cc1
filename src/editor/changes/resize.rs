//! The change `resize`, which sets the length of the track.
//!
//! A range that gives all its squares the same is a *pattern*, and is cut off or carried on. Every other square that the
//! spec names is kept. If one of those no longer fits, all move closer together, so that their order and the direction
//! of each jump stay the same. On a track that grows much, they move apart likewise, so that its end is not bare.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::draft::{Draft, entries_mut, number};
use super::follow::{self, Moves};
use super::squares::Squares;
use super::squares::entry::{Entry, Run};
use super::swap::shorten_move;
use crate::diagnostic::{Diagnostic, Severity};
use crate::editor::{Reason, Refusal};
use crate::game::Address;
use crate::play::Rules;

/// A track that grows by more than this share has its squares spread.
const GROWTH_THAT_SPREADS: f64 = 0.25;

/// What may change, beside what must.
#[derive(Clone, Copy)]
pub struct Manner {
    pub spreads: bool,
    pub keeps_distances: bool,
}

pub fn resize(draft: &mut Draft<'_>, length: i64) -> Result<(), Refusal> {
    let (fewest, most) = (Rules::FEWEST_SQUARES, Rules::MOST_SQUARES);
    if !(fewest..=most).contains(&length) {
        return Err(Refusal::new(Reason::Limit, format!("a track has from {fewest} to {most} squares")));
    }
    let before = draft.findings();
    let errors = |findings: &[Diagnostic]| -> Vec<String> {
        let errors = findings.iter().filter(|found| found.severity() == Severity::Error);
        errors.map(|found| found.message().to_owned()).collect()
    };
    let mut fault = String::new();
    // A `move` keeps its distance, unless that leads to an error such as a circle of jumps.
    for (spreads, keeps_distances) in [(true, true), (false, true), (false, false)] {
        let mut trial = draft.clone();
        let moves = set_length(&mut trial, length, Manner { spreads, keeps_distances })?;
        follow::renumber_prose(&mut trial, &before, &moves)?;
        let (old, new) = (errors(&before), errors(&trial.findings()));
        if new.len() <= old.len() {
            *draft = trial;
            return Ok(());
        }
        fault = new.into_iter().find(|message| !old.contains(message)).unwrap_or_default();
    }
    let reason = if draft.get("track", "table").is_null() { Reason::Limit } else { Reason::InTable };
    Err(Refusal::new(reason, format!("with {length} squares, {fault}")))
}

/// Changes the length without checking the result, and gives the squares that moved.
pub fn set_length(draft: &mut Draft<'_>, length: i64, manner: Manner) -> Result<Moves, Refusal> {
    let squares = Squares::of(draft)?;
    if length == squares.last {
        return Ok(Moves::new());
    }
    if !squares.is_loop && squares.rows.contains_key(&Address::main(squares.last)) {
        return Err(Refusal::new(Reason::InTable, "what stands on the goal comes from a table"));
    }
    let plan = Plan::new(draft, &squares, length, manner)?;
    follow::rename_targets(&mut draft.spec, &|square| Some(plan.moved(square)));
    rename_branch_ends(draft, &|square| Some(plan.moved(square)));
    draft.set("track", "squares", length);
    // A serpentine has at least two rows.
    if number(draft.get("track", "columns")).is_some_and(|columns| columns > length / 2) {
        draft.set("track", "columns", length / 2);
    }

    let mut resized = Squares::of(draft)?;
    let had = resized.now();
    resized.entries.iter_mut().for_each(|entry| plan.move_entry(entry));
    // The ranges decide what a square gets, unless it has something of its own.
    let mut wanted = resized.now();
    for (&square, shown) in squares.before.iter().filter(|(square, _)| plan.is_kept(**square)) {
        let keys = wanted.entry(plan.moved(square)).or_default();
        let own = shown.0.iter().filter(|(_, offer)| !offer.is_lent);
        keys.extend(own.filter_map(|(key, _)| Some(((*key).to_owned(), had.get(&square)?.get(*key)?.clone()))));
        if let Some(end) =
            keys.get("move").and_then(|by| end_of_move(&squares, square, by)).filter(|_| !manner.keeps_distances)
        {
            keys.insert("move".to_owned(), (plan.moved(end).number - plan.moved(square).number).into());
        }
    }
    wanted.iter_mut().for_each(|(square, keys)| shorten_move(keys, *square, &resized));
    resized.settle(&wanted)?;
    resized.store(draft);
    draft.save()?;
    Ok(squares.all().map(|square| (square, plan.moved(square))).filter(|(from, to)| from != to).collect())
}

fn rename_branch_ends(draft: &mut Draft<'_>, rename: &dyn Fn(Address) -> Option<Address>) {
    let keys = entries_mut(&mut draft.spec, "branch").flatten();
    keys.filter(|(key, _)| matches!(key.as_str(), "from" | "to"))
        .for_each(|(_, end)| follow::rename_squares(end, rename));
}

fn end_of_move(squares: &Squares, square: Address, distance: &serde_json::Value) -> Option<Address> {
    let end = square.number.checked_add(number(distance)?)?;
    (!square.is_on_branch() && (squares.start..=squares.last).contains(&end)).then_some(Address::main(end))
}

/// Where the squares of the main track go.
struct Plan {
    /// The last square that is no goal, before and after.
    old_end: i64,
    new_end: i64,
    has_goal: bool,
    /// The squares that are kept, each with its new number.
    kept: Vec<(i64, i64)>,
}

impl Plan {
    fn new(draft: &Draft<'_>, squares: &Squares, length: i64, manner: Manner) -> Result<Self, Refusal> {
        let goals = i64::from(!squares.is_loop);
        let mut plan =
            Self { old_end: squares.last - goals, new_end: length - goals, has_goal: goals > 0, kept: Vec::new() };
        let (named, mut in_patterns) = (RefCell::new(BTreeSet::new()), BTreeSet::new());
        let note = |square: Address| {
            named.borrow_mut().insert(square.number);
            None
        };
        let mut copy = draft.clone();
        follow::rename_targets(&mut copy.spec, &note);
        rename_branch_ends(&mut copy, &note);
        for entry in &squares.entries {
            for run in entry.runs() {
                if !plan.is_pattern(entry, run) {
                    run.squares.iter().for_each(|&square| _ = note(square));
                } else if !entry.is_decoration() {
                    in_patterns.extend(run.squares.iter().map(|square| square.number));
                }
            }
        }
        for (&square, shown) in squares.before.iter().filter(|_| !manner.keeps_distances) {
            if let Some(end) = shown.0.get("move").and_then(|by| end_of_move(squares, square, &by.value)) {
                note(square);
                note(end);
            }
        }
        let mut named = named.into_inner();
        named.retain(|number| (squares.start + 1..=plan.old_end).contains(number));
        let free: Vec<_> = (squares.start + 1..=plan.new_end).filter(|number| !in_patterns.contains(number)).collect();
        let spreads = manner.spreads && plan.gains_by_spreading(squares, named.len()) && named.len() <= free.len();
        if !spreads && named.last().is_none_or(|&last| last <= plan.new_end) {
            plan.kept = named.into_iter().map(|number| (number, number)).collect();
            return Ok(plan);
        }
        let Some(spare) = free.len().checked_sub(named.len()) else {
            let message = format!("{} squares are in use, and there would be room for {}", named.len(), free.len());
            return Err(Refusal::new(Reason::Limit, message));
        };
        let mut next = 0;
        for (index, number) in named.into_iter().enumerate() {
            let ideal = free.partition_point(|&square| square < plan.in_proportion(number));
            let place = ideal.clamp(next, index + spare);
            plan.kept.push((number, free[place]));
            next = place + 1;
        }
        Ok(plan)
    }

    /// A track with labels such as years, or with every square in use, is lengthened to add more of the same.
    fn gains_by_spreading(&self, squares: &Squares, used: usize) -> bool {
        let has_labels = squares.before.values().any(|shown| shown.0.contains_key("label"));
        let is_full = used as i64 >= self.old_end - squares.start;
        self.new_end as f64 > self.old_end as f64 * (1.0 + GROWTH_THAT_SPREADS) && !has_labels && !is_full
    }

    fn in_proportion(&self, number: i64) -> i64 {
        let (old, new) = (self.old_end.max(1), self.new_end);
        ((2 * number * new + old) / (2 * old)).max(number.min(1))
    }

    fn is_pattern(&self, entry: &Entry, run: &Run) -> bool {
        let [first, _, ..] = run.squares[..] else { return false };
        !first.is_on_branch() && !entry.has_lists() && (entry.is_decoration() || first.number <= self.new_end)
    }

    fn is_kept(&self, square: Address) -> bool {
        square.is_on_branch() || square.number > self.old_end || self.kept.iter().any(|(old, _)| *old == square.number)
    }

    fn moved(&self, square: Address) -> Address {
        let number = match self.kept.iter().find(|(old, _)| *old == square.number) {
            Some((_, new)) => *new,
            None if self.has_goal && square.number == self.old_end + 1 => self.new_end + 1,
            None => square.number,
        };
        Address { number, ..square }
    }

    fn move_entry(&self, entry: &mut Entry) {
        let mut runs = Vec::new();
        for run in entry.runs() {
            let squares = match run.squares.is_empty() {
                true => Vec::new(),
                false if self.is_pattern(entry, run) => self.pattern(&run.squares, entry.is_decoration()),
                false => run.squares.iter().map(|&square| self.moved(square)).collect(),
            };
            if squares == run.squares {
                runs.push(run.clone());
            } else if self.is_pattern(entry, run) {
                runs.extend(Run::of(squares));
            } else {
                let follows =
                    |one: &Address, next: &Address| one.shares_way_with(*next) && next.along() == one.along() + 1;
                runs.extend(squares.chunk_by(follows).filter_map(|part| Run::of(part.to_vec())));
            }
        }
        // Two ranges of one entry may have come to meet.
        let mut seen = BTreeSet::new();
        let apart =
            |run: Run| match run.squares.iter().filter(|square| seen.insert(**square)).copied().collect::<Vec<_>>() {
                new if new == run.squares => vec![run],
                new => new.into_iter().filter_map(|square| Run::of(vec![square])).collect(),
            };
        entry.set_runs(runs.into_iter().flat_map(apart).collect());
    }

    /// Cuts a pattern off at the new end, or carries it on if it ran to the old one. Stretches of decoration shrink alike.
    fn pattern(&self, squares: &[Address], is_decoration: bool) -> Vec<Address> {
        let (mut first, mut last) = (squares[0].number, squares[squares.len() - 1].number);
        let step = squares[1].number - first;
        let (has_goal, runs_to_end) = (last > self.old_end, last + step > self.old_end);
        if is_decoration && self.new_end < self.old_end && (step == 1 || first > self.new_end) {
            if first > 1 {
                first = (self.in_proportion(first - 1) + 1).min(self.new_end);
            }
            last = self.in_proportion(last).max(first);
        }
        let last =
            if runs_to_end { self.new_end + i64::from(has_goal && is_decoration) } else { last.min(self.new_end) };
        (first..=last).step_by(step as usize).map(Address::main).collect()
    }
}
