//! A scene as PDF, SVG or PNG. It knows nothing of games or themes.

pub mod pdf;
pub mod png;
pub mod svg;

use std::sync::Arc;

/// Appends a number with at most `decimals` places. Formatting floats is otherwise most of an export's time.
fn push_number(out: &mut String, number: f64, decimals: u32) {
    const POWERS: [f64; 7] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6];
    let (mut digits, mut decimals) = ((number.abs() * POWERS[decimals as usize] + 0.5) as u64, decimals as usize);
    if digits == 0 {
        return out.push('0');
    }
    while decimals > 0 && digits.is_multiple_of(10) {
        (digits, decimals) = (digits / 10, decimals - 1);
    }
    let mut buffer = [b'.'; 24];
    let mut at = buffer.len();
    while digits > 0 || decimals > 0 {
        at -= 1;
        buffer[at] = b'0' + (digits % 10) as u8;
        at -= usize::from(decimals == 1);
        (digits, decimals) = (digits / 10, decimals.saturating_sub(1));
    }
    if number < 0.0 {
        out.push('-');
    }
    buffer[at..].iter().for_each(|&byte| out.push(char::from(byte & 0x7f)));
}

/// Writes numbers with a space between each two.
fn numbers(values: &[f64], decimals: u32) -> String {
    let mut out = String::new();
    for &value in values {
        if !out.is_empty() {
            out.push(' ');
        }
        push_number(&mut out, value, decimals);
    }
    out
}

/// Numbers shared things in the order that they are first met, so that each is written once.
struct Numbered<T> {
    met: Vec<Arc<T>>,
    by_address: std::collections::HashMap<*const T, usize>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { met: Vec::new(), by_address: Default::default() }
    }
}

impl<T> Numbered<T> {
    /// Gives the number of a thing, and reports whether it is new.
    fn number(&mut self, thing: &Arc<T>) -> (usize, bool) {
        let number = *self.by_address.entry(Arc::as_ptr(thing)).or_insert(self.met.len());
        let is_new = number == self.met.len();
        if is_new {
            self.met.push(Arc::clone(thing));
        }
        (number, is_new)
    }

    /// Does the same, and gives a copy the number of its original. Each version of a game has its own copies.
    fn number_alike(&mut self, thing: &Arc<T>, is_copy: impl Fn(&T) -> bool) -> (usize, bool) {
        if !self.by_address.contains_key(&Arc::as_ptr(thing))
            && let Some(number) = self.met.iter().position(|other| is_copy(other))
        {
            self.by_address.insert(Arc::as_ptr(thing), number);
        }
        self.number(thing)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_short_and_never_in_exponent_form() {
        assert_eq!(
            super::numbers(&[0.0, -0.001, 0.05, -1.5, 120.0, 3.14959, 1e9], 2),
            "0 0 .05 -1.5 120 3.15 1000000000"
        );
    }
}
