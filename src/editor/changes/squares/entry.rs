//! One `[[square]]` entry: the squares that it names, and the lists that run beside them.

use serde_json::Value as Json;

use crate::edit::{Keys, is_written};
use crate::editor::changes::draft::{as_typed, is_false, items, number};
use crate::game::Address;
use crate::play::Rules;
use crate::spec::address::Stretch;

/// The keys that may be a list as long as `at`.
const LISTED: [&str; 5] = ["label", "picture", "text", "answer", "go"];
/// A square gets all of these from one entry.
pub const EFFECT: [&str; 10] =
    ["go", "move", "repeat", "miss", "wait", "throw_again", "card", "until", "freed", "draw"];
/// These go with any effect, also from another entry.
pub const EXTRAS: [&str; 3] = ["gain", "pay", "stop"];

/// Reads the name of a square, such as 7 or "10a".
pub fn address(value: &Json) -> Option<Address> {
    number(value).map(Address::main).or_else(|| Address::parse(value.as_str()?))
}

pub fn written(square: Address) -> Json {
    if square.is_on_branch() { square.to_string().into() } else { square.number.into() }
}

/// Writes a lone item without brackets.
pub fn list_or_lone(mut items: Vec<Json>) -> Json {
    if items.len() == 1 { items.remove(0) } else { items.into() }
}

/// Says whether the value of a key is as good as none.
pub fn is_nothing(key: &str, value: &Json) -> bool {
    match key {
        _ if value.is_null() => true,
        "wait" | "throw_again" | "stop" => is_false(value),
        "name" | "label" | "text" | "answer" | "saying" | "rule" => {
            value.as_str().is_some_and(|text| text.trim().is_empty())
        }
        _ => value.as_array().is_some_and(Vec::is_empty),
    }
}

/// One item of `at`.
#[derive(Clone)]
pub struct Run {
    typed: Json,
    pub squares: Vec<Address>,
}

impl Run {
    /// Writes squares that are evenly spaced along one way.
    pub fn of(squares: Vec<Address>) -> Option<Self> {
        let (first, last) = (*squares.first()?, *squares.last()?);
        let typed = match squares.get(1).map(|second| second.along() - first.along()) {
            None => written(first),
            Some(1) => format!("{first}-{last}").into(),
            Some(step) => format!("{first}-{last} by {step}").into(),
        };
        Some(Self { typed, squares })
    }

    /// Reads an item. One that makes no sense names no square, and is kept as it is.
    fn read(typed: Json) -> Self {
        let squares = Stretch::parse(&as_typed(&typed)).map(|all| all.squares_within(0, Rules::MOST_SQUARES).collect());
        Self { typed, squares: squares.unwrap_or_default() }
    }
}

#[derive(Clone)]
pub struct Entry {
    pub keys: Keys,
    runs: Vec<Run>,
}

/// Splits "5, 9", which the reader takes for a list.
pub fn words(value: &Json) -> Vec<Json> {
    match value.as_str().filter(|text| text.contains([',', ';'])) {
        Some(text) => {
            let words = text.split([',', ';']).map(str::trim).filter(|word| !word.is_empty());
            words.map(|word| word.parse::<i64>().map_or_else(|_| word.into(), Json::from)).collect()
        }
        None => items(value).to_vec(),
    }
}

impl Entry {
    pub fn new(keys: Keys) -> Self {
        Self { runs: words(keys.get("at").unwrap_or(&Json::Null)).into_iter().map(Run::read).collect(), keys }
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn set_runs(&mut self, runs: Vec<Run>) {
        if !runs.iter().map(|run| &run.squares).eq(self.runs.iter().map(|run| &run.squares)) {
            self.keys.insert("at".to_owned(), list_or_lone(runs.iter().map(|run| run.typed.clone()).collect()));
            self.runs = runs;
        }
    }

    pub fn squares(&self) -> impl Iterator<Item = Address> {
        self.runs.iter().flat_map(|run| run.squares.iter().copied())
    }

    pub fn position(&self, square: Address) -> Option<usize> {
        self.squares().position(|own| own == square)
    }

    /// Gives its square, if it names just one.
    pub fn only_square(&self) -> Option<Address> {
        if let [Run { squares, .. }] = &self.runs[..] {
            squares.first().copied().filter(|_| squares.len() == 1)
        } else {
            None
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.get(key).is_some_and(|value| !is_nothing(key, value))
    }

    /// Says whether it gives its squares anything.
    pub fn says_something(&self) -> bool {
        !self.runs.is_empty() && self.keys.keys().any(|key| is_written(key) && key != "at" && key != "allow")
    }

    /// Says whether it is a range that only lends its values to the squares that have none.
    pub fn is_decoration(&self) -> bool {
        let mut own_keys = EFFECT.iter().chain(&EXTRAS).chain(&["rule", "saying"]);
        self.runs.iter().any(|run| run.squares.len() > 1) && !own_keys.any(|key| self.has(key))
    }

    /// Gives a key's one value for all squares, or one for each.
    pub fn values(&self, key: &str) -> Vec<Json> {
        match self.keys.get(key) {
            Some(value) if key == "go" => words(value),
            Some(value) if LISTED.contains(&key) => items(value).to_vec(),
            value => value.cloned().into_iter().collect(),
        }
    }

    /// Says whether a key has a value for each square.
    pub fn lists(&self, key: &str) -> bool {
        self.values(key).len() > 1
    }

    pub fn has_lists(&self) -> bool {
        LISTED.iter().any(|key| self.lists(key))
    }

    /// Changes one item of a key's list.
    pub fn set_item(&mut self, key: &str, position: usize, value: Json) {
        let mut values = self.values(key);
        values.resize(values.len().max(position + 1), "".into());
        values[position] = value;
        self.set_values(key, values);
    }

    pub fn set_values(&mut self, key: &str, values: Vec<Json>) {
        if values.iter().all(|value| is_nothing(key, value)) {
            self.keys.shift_remove(key);
        } else if values != self.values(key) {
            self.keys.insert(key.to_owned(), list_or_lone(values));
        }
    }

    /// Takes a square out of `at`, and out of each list beside it.
    pub fn take_out(&mut self, square: Address) {
        let Some(position) = self.position(square) else { return };
        for key in LISTED {
            let mut values = self.values(key);
            if values.len() > position.max(1) {
                values.remove(position);
                self.set_values(key, values);
            }
        }
        self.rename(|own| (own != square).then_some(own));
    }

    /// Puts other squares in the place of some, or none. A range is split round those.
    pub fn rename(&mut self, new_name: impl Fn(Address) -> Option<Address>) {
        let was_in_order = self.squares().is_sorted();
        let mut runs = Vec::new();
        for run in &self.runs {
            if run.squares.iter().all(|&square| new_name(square) == Some(square)) {
                runs.push(run.clone());
                continue;
            }
            let stays = |square: &Address| new_name(*square) == Some(*square);
            for part in run.squares.chunk_by(|one, next| stays(one) && stays(next)) {
                runs.extend(Run::of(part.iter().filter_map(|&square| new_name(square)).collect()));
            }
        }
        if was_in_order && !self.has_lists() {
            runs.sort_by_key(|run| run.squares.first().copied());
        }
        self.set_runs(runs);
    }
}
