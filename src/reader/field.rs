//! One key of a table, which may be absent, faulty or given.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{List, Read, Reader, Value};
use crate::diagnostic::{Code, Findings, Span, Spanned};

/// The value of a key. A faulty one is told from an absent one, so that it is reported only once.
#[derive(Clone, Debug, Default)]
pub enum Field<T> {
    #[default]
    Absent,
    Faulty,
    Given(Spanned<T>),
}

impl<T> Field<T> {
    pub fn get(&self) -> Option<&Spanned<T>> {
        if let Self::Given(given) = self { Some(given) } else { None }
    }

    pub fn value(&self) -> Option<&T> {
        self.get().map(|given| &given.value)
    }

    /// Reads the value of the flag `--name` if it is given, and otherwise gives the key's value.
    pub fn or_flag(&self, name: &str, given: Option<&String>, findings: &mut Findings) -> Option<Spanned<T>>
    where
        T: Read + Clone,
    {
        let Some(given) = given else { return self.get().cloned() };
        let typed = Spanned::flag(name, given);
        Some(Spanned::new(
            T::read(&Spanned::new(Value::String(typed.value), &typed.span), name, &mut Reader::new(findings))?,
            &typed.span,
        ))
    }

    pub fn span(&self) -> Option<&Span> {
        self.get().map(|given| &given.span)
    }

    /// Gives the value if it lies in the range, and reports it if not.
    pub fn within(&self, range: RangeInclusive<T>, findings: &mut Findings) -> Option<T>
    where
        T: Copy + PartialOrd + Display,
    {
        let given = self.get()?;
        if !range.contains(&given.value) {
            let help = format!("write a number from {} to {}", range.start(), range.end());
            findings.add(Code::InvalidValue, &given.span, format!("{} is out of range", given.value), help);
            return None;
        }
        Some(given.value)
    }

    pub fn or(&self, default: T) -> T
    where
        T: Clone,
    {
        self.value().cloned().unwrap_or(default)
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub fn is_faulty(&self) -> bool {
        matches!(self, Self::Faulty)
    }

    /// Gives the value of a key that must be there, or reports that it is missing. `example` is a line that gives it.
    pub fn required(&self, table: &Span, example: &str, findings: &mut Findings) -> Option<&Spanned<T>> {
        if self.is_absent() {
            let key = example.split(' ').next().unwrap_or(example);
            findings.add(
                Code::InvalidValue,
                table,
                format!("`{key}` is missing"),
                format!("add a line such as: {example}"),
            );
        }
        self.get()
    }
}

impl Field<i64> {
    /// Gives a number of `things` if it lies in the range. One above the range is reported as past a limit.
    pub fn up_to(&self, range: RangeInclusive<i64>, things: &str, findings: &mut Findings) -> Option<i64> {
        let given = self.get()?;
        if range.contains(given) {
            return Some(given.value);
        }
        let (code, message) = if given.value > *range.end() {
            (Code::Limit, format!("{} {things} are past the limit of {}", given.value, range.end()))
        } else {
            (Code::InvalidValue, format!("there cannot be {} {things} here", given.value))
        };
        findings.add(code, &given.span, message, format!("write a number from {} to {}", range.start(), range.end()));
        None
    }
}

impl<T> List<T> {
    /// Reports the first item past a limit.
    pub fn limit_to(&self, most: usize, things: &str, findings: &mut Findings) {
        if let Some(extra) = self.items.get(most) {
            let message = format!("this list has at most {most} {things}");
            findings.add(Code::Limit, &extra.span, message, "remove this one and those that follow it");
        }
    }
}

impl<T> Field<List<T>> {
    pub fn items(&self) -> &[Spanned<T>] {
        self.value().map_or(&[], |list| &list.items)
    }
}
