//! Looks a key up in a chain of themes. Each theme in the chain is called a layer, and the base comes first.

use std::ops::RangeInclusive;

use crate::diagnostic::{Findings, Spanned};
use crate::reader::Field;

/// Returns a field's value from the last layer that gives it.
pub fn topmost<'a, Layer, T>(
    layers: &[&'a Layer],
    field: impl Fn(&'a Layer) -> &'a Field<T>,
) -> Option<&'a Spanned<T>> {
    layers.iter().rev().find_map(|layer| field(layer).get())
}

/// Returns a number from the last layer that gives a valid one, and reports each layer's that is out of range.
pub fn topmost_in_range<Layer>(
    layers: &[&Layer],
    field: fn(&Layer) -> &Field<f64>,
    range: RangeInclusive<f64>,
    findings: &mut Findings,
) -> Option<f64> {
    let mut value = None;
    for layer in layers {
        value = field(layer).within(range.clone(), findings).or(value);
    }
    value
}

pub fn or_default<T: Copy + Default>(given: Option<&Spanned<T>>) -> T {
    given.map(|given| given.value).unwrap_or_default()
}
