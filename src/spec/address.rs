//! How a key names squares of a race: `6`, `"10a"`, `"start"`, and ranges such as `"3-60 by 6"` or `"10a-10c"`.

use serde_json::{Value as Json, json};

use crate::diagnostic::{Findings, Spanned};
use crate::game::Address;
use crate::reader::{Node, Read, Reader, Value, mistyped, whole_number};

/// What may stand between the two ends of a range.
const DASHES: [&str; 4] = ["-", "–", "..", "to"];

fn address(value: &Value) -> Option<Address> {
    match (whole_number(value), value) {
        (Some(number), _) => Some(Address::main(number)),
        (None, Value::String(typed)) => Address::parse(typed),
        _ => None,
    }
}

/// One square, or every `step`th square from `first` to `last`. Both of those are among its squares, and lie on the
/// same way: the main track, or one branch.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub first: Address,
    pub last: Address,
    step: u64,
}

impl Stretch {
    pub fn single(square: Address) -> Self {
        Self { first: square, last: square, step: 1 }
    }

    /// Reads a square or a range, without saying what is wrong with one that is neither.
    pub fn parse(typed: &str) -> Option<Self> {
        let Spanned { value, span } = Spanned::flag("at", typed);
        Self::read(&Spanned::new(Value::String(value), &span), "at", &mut Reader::new(&mut Findings::default()))
    }

    /// Lists those of its squares that lie on a branch, or on the main track from `lowest` to `highest`.
    pub fn squares_within(self, lowest: i64, highest: i64) -> impl Iterator<Item = Address> {
        let (first, last) = (self.first.along(), self.last.along());
        let places = if self.first.is_on_branch() { first..=last } else { first.max(lowest)..=last.min(highest) };
        places
            .filter(move |place| place.abs_diff(first).is_multiple_of(self.step))
            .map(move |place| self.first.at(place))
    }

    /// Counts its squares before this one.
    pub fn position(self, square: Address) -> usize {
        (square.along().abs_diff(self.first.along()) / self.step) as usize
    }
}

impl Read for Stretch {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if let Some(square) = address(&node.value) {
            return Some(Self::single(square));
        }
        let Some((ends, step)) = split_step(&node.value) else {
            return mistyped(node, key, "a range with a step of 1 or more", "write it as in: \"3-60 by 6\"", reader);
        };
        match ends_of(&ends) {
            Some((first, last)) if !first.shares_way_with(last) => {
                let help = "list each way by itself, as in: [\"8-10\", \"10a-10c\"]";
                mistyped(node, key, "a range along the main track or along one branch", help, reader)
            }
            Some((first, end)) if first <= end => {
                let last = end.along().saturating_sub_unsigned(end.along().abs_diff(first.along()) % step);
                Some(Self { first, last: first.at(last), step })
            }
            Some((first, last)) => {
                let by = if step > 1 { format!(" by {step}") } else { String::new() };
                mistyped(node, key, "a rising range", format!("write \"{last}-{first}{by}\""), reader)
            }
            None => mistyped(
                node,
                key,
                "a square's number",
                "write 6, a list such as [5, 9], or a range such as \"1-16\" or \"3-60 by 6\"",
                reader,
            ),
        }
    }

    fn schema() -> Json {
        json!({ "type": ["integer", "string"], "examples": [6, "1-16", "3-60 by 6", "10a"] })
    }
}

/// Splits "3-60 by 6" into its range and its step, which is 1 unless it is given. Fails if the step is not positive.
fn split_step(value: &Value) -> Option<(Value, u64)> {
    let Value::String(text) = value else { return Some((value.clone(), 1)) };
    let text = text.to_lowercase();
    let Some((ends, step)) = ["by", "step", "every"].iter().find_map(|word| text.split_once(word)) else {
        return Some((value.clone(), 1));
    };
    let step = step.trim().parse().ok().filter(|&step| step > 0)?;
    Some((Value::String(ends.to_owned()), step))
}

/// Reads the two ends of a range of squares. On a branch, "10a-c" is short for "10a-10c".
fn ends_of(value: &Value) -> Option<(Address, Address)> {
    let Value::String(text) = value else { return None };
    let (first, last) = DASHES.iter().find_map(|dash| text.split_once(dash))?;
    let first = Address::parse(first)?;
    let lone_letter = || Address::parse(&format!("{}{}", first.number, last.trim())).filter(|end| end.is_on_branch());
    Some((first, Address::parse(last).or_else(lone_letter)?))
}

/// Reads a range of numbers such as "1-16", "1–16", "1..16" or "1 to 16".
pub fn range(value: &Value) -> Option<(i64, i64)> {
    let (first, last) = ends_of(value).filter(|(first, last)| !first.is_on_branch() && !last.is_on_branch())?;
    Some((first.number, last.number))
}

/// The square that a key leads to.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    Start,
    Square(Address),
}

impl Read for Target {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        match (&node.value, address(&node.value)) {
            (_, Some(square)) => Some(Self::Square(square)),
            (Value::String(word), _) if word.trim().eq_ignore_ascii_case("start") => Some(Self::Start),
            _ => mistyped(node, key, "a square's number or \"start\"", format!("write it as in: {key} = 12"), reader),
        }
    }

    fn schema() -> Json {
        json!({ "type": ["integer", "string"], "examples": [12, "start", "10a"] })
    }
}
