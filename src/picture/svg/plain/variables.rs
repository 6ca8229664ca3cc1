//! The custom properties of CSS, which `var()` refers to.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::syntax::replace_calls;

/// A value may refer to variables, or nest functions, this deep. Anything deeper is taken for a loop.
const DEEPEST: usize = 16;
/// One value may look up this many variables in all.
const MOST_LOOKUPS: usize = 64;

/// The variables that one element defines, in front of those that it inherits.
#[derive(Default)]
pub struct Variables {
    pub own: BTreeMap<String, String>,
    pub inherited: Option<Rc<Variables>>,
}

impl Variables {
    /// Replaces each `var()` in a value. Gives `None` if one has neither a definition nor a fallback.
    pub fn substitute(&self, value: &str) -> Option<String> {
        self.substitute_nested(value, 0, &mut 0)
    }

    fn substitute_nested(&self, value: &str, depth: usize, lookups: &mut usize) -> Option<String> {
        if !value.contains("var(") {
            return Some(value.to_owned());
        }
        if depth > DEEPEST || *lookups > MOST_LOOKUPS {
            return None;
        }
        replace_calls(value, |call| {
            if call.name != "var" {
                return Some(format!("{}({})", call.name, self.substitute_nested(call.arguments, depth + 1, lookups)?));
            }
            *lookups += 1;
            let (name, fallback) = match call.arguments.split_once(',') {
                Some((name, fallback)) => (name.trim(), Some(fallback.trim())),
                None => (call.arguments.trim(), None),
            };
            // A definition is read where it was made, and not where it is used.
            let mut scopes = std::iter::successors(Some(self), |scope| scope.inherited.as_deref());
            let definition = scopes.find_map(|scope| Some((scope, scope.own.get(name)?)));
            definition
                .filter(|_| *lookups <= MOST_LOOKUPS)
                .and_then(|(scope, value)| scope.substitute_nested(value, depth + 1, lookups))
                .or_else(|| self.substitute_nested(fallback?, depth + 1, lookups))
        })
    }
}
