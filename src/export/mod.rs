//! A scene as PDF, SVG or PNG. It knows nothing of games or themes.

mod number;
pub mod pdf;
pub mod png;
pub mod svg;

use std::sync::Arc;

use self::number::{ascii, numbers, push_number};

/// Numbers shared things in the order that they are first met, so that each is written once.
struct Numbered<T> {
    met: Vec<Arc<T>>,
    by_address: foldhash::HashMap<usize, usize>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { met: Vec::new(), by_address: Default::default() }
    }
}

impl<T> Numbered<T> {
    /// Gives the number of a thing, and reports whether it is new.
    fn number(&mut self, thing: &Arc<T>) -> (usize, bool) {
        let number = *self.by_address.entry(Arc::as_ptr(thing).addr()).or_insert(self.met.len());
        let is_new = number == self.met.len();
        if is_new {
            self.met.push(Arc::clone(thing));
        }
        (number, is_new)
    }

    /// Does the same, and gives a copy the number of its original. Each version of a game has its own copies.
    fn number_alike(&mut self, thing: &Arc<T>, is_copy: impl Fn(&T) -> bool) -> (usize, bool) {
        if !self.by_address.contains_key(&Arc::as_ptr(thing).addr())
            && let Some(number) = self.met.iter().position(|other| is_copy(other))
        {
            self.by_address.insert(Arc::as_ptr(thing).addr(), number);
        }
        self.number(thing)
    }
}
