//! Joins two texts that were both made from a third.
//!
//! Lines are joined first, since that keeps all comments and spacing. Keys are joined too, and judge the result.

mod keys;
mod lines;

use serde_json::Value as Json;

pub use self::lines::by_lines;
use super::data::{Outline, bare};
use super::lines::{comments, split_mark, with_ends_of};

impl Outline {
    /// Gives a text with the changes of both sides, or `None` if they collide.
    pub fn merge(self, base: &str, ours: &str, theirs: &str) -> Option<String> {
        if ours == base || ours == theirs {
            return Some(theirs.to_owned());
        }
        if theirs == base {
            return Some(ours.to_owned());
        }
        let form = |text: &str| (split_mark(text).0.is_empty(), text.contains("\r\n"));
        let (mark, model) = split_mark(if form(theirs) == form(base) { ours } else { theirs });
        let [base, ours, theirs] = [base, ours, theirs].map(|text| split_mark(text).1);
        Some(format!("{mark}{}", with_ends_of(model, &self.join(base, ours, theirs)?)))
    }

    fn join(self, base: &str, ours: &str, theirs: &str) -> Option<String> {
        let says = |text: &str| self.read(text).ok().map(Json::from);
        let joined = by_lines(base, ours, theirs);
        let (Some(our_keys), Some(their_keys)) = (says(ours), says(theirs)) else { return joined };
        let Some(base_keys) = says(base) else { return joined.filter(|text| says(text).is_some()) };
        let wanted = keys::join(&base_keys, &our_keys, &their_keys)?;
        let is_right = |text: &String| says(text).is_some_and(|keys| bare(&keys) == bare(&wanted));
        joined.filter(is_right).or_else(|| {
            // One side's keys can be written into the other's text, unless that side changed a comment too.
            if comments(theirs) == comments(base) {
                self.write(ours, wanted.as_object()?).ok().filter(is_right)
            } else if comments(ours) == comments(base) {
                self.write(theirs, keys::join(&base_keys, &their_keys, &our_keys)?.as_object()?).ok()
            } else {
                None
            }
        })
    }
}
