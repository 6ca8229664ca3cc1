//! Rewrites the `[[square]]` entries until each square gets just what is wanted of it.
//!
//! Taking a square out of an entry changes that entry's rank, and so perhaps what other squares show. So all squares
//! are compared with what is wanted, and mended, until none differs.

mod colors;
pub mod entry;
pub mod shown;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use self::entry::{EFFECT, Entry, address, written};
use self::shown::{FACE, Shown, all_keys};
use super::draft::{Draft, choice, items, number};
use crate::edit::Keys;
use crate::editor::{Reason, Refusal};
use crate::game::Address;
use crate::spec::race::MOST_BRANCH_SQUARES;

/// Each round leaves fewer squares in shared entries, and a few are enough.
const MOST_ROUNDS: usize = 50;
/// Entries count as in track order if at most one in so many is out of it.
const ORDERLY: usize = 4;

/// What each square is to show and do. One that is not in it has nothing.
pub type Wanted = BTreeMap<Address, Keys>;

pub struct Squares {
    pub entries: Vec<Entry>,
    /// What the entries gave each square before any change.
    pub before: BTreeMap<Address, Shown>,
    /// What the track's table gives.
    pub rows: Wanted,
    pub start: i64,
    pub last: i64,
    pub is_loop: bool,
    /// The squares of each branch.
    pub branches: Vec<Vec<Address>>,
}

impl Squares {
    pub fn of(draft: &Draft<'_>) -> Result<Self, Refusal> {
        let typed = items(draft.spec.get("square").unwrap_or(&Json::Null));
        let entries: Option<Vec<_>> = typed.iter().map(|entry| Some(Entry::new(entry.as_object()?.clone()))).collect();
        let (rows, length) = super::tables::rows_on_track(draft);
        let (Some(entries), Some(last)) = (entries, number(draft.get("track", "squares")).or(length)) else {
            return Err(Refusal::new(Reason::HasErrors, "the game has no track whose squares can be read"));
        };
        let is_loop = choice(draft.get("track", "layout")) == "loop";
        let start = i64::from(!is_loop && number(draft.get("play", "start")) == Some(1));
        let branch = |branch: &Json| {
            let fork = address(&branch["from"]).map_or(start, |fork| fork.number);
            let length = number(&branch["squares"]).unwrap_or(0).clamp(0, MOST_BRANCH_SQUARES) as u8;
            (1..=length).map(|letter| Address { number: fork, letter }).collect()
        };
        let branches = items(draft.spec.get("branch").unwrap_or(&Json::Null)).iter().map(branch).collect();
        let last = last.clamp(0, crate::play::Rules::MOST_SQUARES);
        Ok(Self { before: shown::of(&entries), entries, rows, start, last, is_loop, branches })
    }

    /// Lists the squares of the main track, and then those of the branches.
    pub fn all(&self) -> impl Iterator<Item = Address> {
        (self.start..=self.last).map(Address::main).chain(self.branches.iter().flatten().copied())
    }

    pub fn find(&self, typed: &str) -> Result<Address, Refusal> {
        let square = Address::parse(typed).filter(|&square| self.all().any(|own| own == square));
        square.ok_or_else(|| Refusal::other(format!("there is no square `{typed}`")))
    }

    /// Says whether a square is the start or the goal, on which nothing can happen.
    pub fn is_an_end(&self, square: Address) -> bool {
        square == Address::main(self.start) || (square == Address::main(self.last) && !self.is_loop)
    }

    /// Gives what each square gets from the entries now.
    pub fn now(&self) -> Wanted {
        shown::of(&self.entries).iter().map(|(square, shown)| (*square, shown.keys())).collect()
    }

    /// Refuses to change these keys of a square if its row in the table gives one of them.
    pub fn check_row<'a>(&self, square: Address, mut keys: impl Iterator<Item = &'a str>) -> Result<(), Refusal> {
        let Some(row) = self.rows.get(&square) else { return Ok(()) };
        let has_effect = EFFECT.iter().any(|key| row.contains_key(*key));
        match keys.find(|key| row.contains_key(*key) || (has_effect && EFFECT.contains(key))) {
            Some(key) => Err(Refusal::new(Reason::InTable, format!("`{key}` of square {square} comes from a table"))),
            None => Ok(()),
        }
    }

    /// Changes the entries so that they give what is wanted.
    pub fn settle(&mut self, wanted: &Wanted) -> Result<(), Refusal> {
        let (no_keys, nothing) = (Keys::new(), Shown::default());
        for _ in 0..MOST_ROUNDS {
            let (now, mut is_settled) = (shown::of(&self.entries), true);
            for square in wanted.keys().chain(now.keys()).copied().collect::<BTreeSet<_>>() {
                let keys = wanted.get(&square).unwrap_or(&no_keys);
                let [shown, before] = [&now, &self.before].map(|all| all.get(&square).unwrap_or(&nothing));
                let differs = |key: &&str| {
                    shown.0.get(key).map(|offer| &offer.value) != keys.get(*key)
                        || (shown.clashes_in(key) && !before.clashes_in(key))
                };
                let differing: Vec<_> = all_keys().filter(differs).collect();
                if !differing.is_empty() {
                    self.mend(square, keys, differing);
                    is_settled = false;
                }
            }
            if is_settled {
                return Ok(());
            }
        }
        Err(Refusal::new(Reason::HasErrors, "the [[square]] entries contradict each other"))
    }

    /// Brings the keys of one square nearer to what is wanted.
    fn mend(&mut self, square: Address, wanted: &Keys, mut keys: Vec<&'static str>) {
        let (mut in_lists, mut left) = (Vec::new(), Vec::new());
        for entry in self.entries.iter_mut().filter(|entry| entry.only_square().is_none()) {
            let Some(position) = entry.position(square) else { continue };
            // An item of a list can be blank, unless it is a picture or a destination.
            let suits_list = |key: &str| {
                entry.lists(key)
                    && !in_lists.contains(&key)
                    && (wanted.contains_key(key) || !matches!(key, "picture" | "go"))
            };
            // An entry for the one square overrides what this one shows, but not what it does.
            let is_overridden = |key: &str| FACE.contains(&key) && wanted.contains_key(key) && !entry.lists(key);
            let is_given = |key: &str| match key {
                _ if EFFECT.contains(&key) => EFFECT.iter().any(|key| entry.has(key)),
                "name" => entry.has(key) && !entry.is_decoration(),
                _ => entry.has(key),
            };
            if keys.iter().any(|key| is_given(key) && !suits_list(key) && !is_overridden(key)) {
                left.push(entry.clone());
                entry.take_out(square);
                continue;
            }
            for key in keys.iter().copied().filter(|key| suits_list(key)).collect::<Vec<_>>() {
                entry.set_item(key, position, wanted.get(key).cloned().unwrap_or("".into()));
                in_lists.push(key);
            }
        }
        // The square keeps what it had from the entries that it left.
        keys.extend(all_keys().filter(|key| left.iter().any(|entry| entry.has(key))));
        let own = |entry: &Entry| entry.only_square() == Some(square);
        for key in keys {
            let value = wanted.get(key).filter(|_| !in_lists.contains(&key));
            let holds = |entry: &Entry| match key {
                _ if EFFECT.contains(&key) => EFFECT.iter().any(|key| entry.has(key)),
                _ => entry.has(key),
            };
            let home = value.map(|_| {
                let best = self.entries.iter().position(|entry| own(entry) && holds(entry));
                best.or_else(|| self.entries.iter().position(own)).unwrap_or_else(|| self.add_entry(square))
            });
            for (index, entry) in self.entries.iter_mut().enumerate().filter(|(_, entry)| own(entry)) {
                let Some(value) = value.filter(|_| home == Some(index)) else {
                    entry.keys.shift_remove(key);
                    continue;
                };
                entry.keys.insert(key.to_owned(), value.clone());
                if let Some(allow) = left.iter().find_map(|entry| entry.keys.get("allow")) {
                    entry.keys.entry("allow").or_insert(allow.clone());
                }
            }
        }
    }

    /// Adds an entry for one square, in track order if the others are in it, and gives its index.
    fn add_entry(&mut self, square: Address) -> usize {
        let others: Vec<_> = self.entries.iter().map(Entry::only_square).collect();
        let mut misplaced = others.iter().flatten().filter(|other| **other < square).count();
        let mut best = (misplaced, 0);
        for (index, other) in others.iter().enumerate() {
            match other {
                Some(other) if *other < square => misplaced -= 1,
                Some(_) => misplaced += 1,
                None => {}
            }
            if misplaced <= best.0 {
                best = (misplaced, index + 1);
            }
        }
        let index = if best.0 * ORDERLY <= others.iter().flatten().count() { best.1 } else { others.len() };
        self.entries.insert(index, Entry::new(Keys::from_iter([("at".to_owned(), written(square))])));
        index
    }

    /// Puts the entries back into the spec, but for those that were emptied.
    pub fn store(&self, draft: &mut Draft<'_>) {
        let typed = items(draft.spec.get("square").unwrap_or(&Json::Null));
        let is_untouched = |entry: &Entry| typed.iter().any(|old| old.as_object() == Some(&entry.keys));
        let kept = self.entries.iter().filter(|entry| entry.says_something() || is_untouched(entry));
        let kept = kept.map(|entry| Json::from(entry.keys.clone())).collect();
        draft.spec.insert("square".to_owned(), kept);
    }

    /// Makes the squares as wanted and saves them. It keeps the colours and the rows that are dealt where they were.
    pub fn save_as(mut self, mut wanted: Wanted, draft: &mut Draft<'_>) -> Result<(), Refusal> {
        self.keep_dealt_colors(&mut wanted, draft);
        self.settle(&wanted)?;
        self.store(draft);
        draft.save()?;
        if !self.rows.is_empty() && super::tables::rows_on_track(draft).0 != self.rows {
            return Err(Refusal::new(Reason::InTable, "this would move the rows of the table to other squares"));
        }
        Ok(())
    }
}
