//! Which key of which entry a value was given under.

use std::fmt;
use std::sync::Arc;

/// The way from the top of a file to a value, such as `square[2].go`. It is cheap to clone and to extend.
#[derive(Clone, Debug, Default)]
pub struct KeyPath(Option<Arc<(KeyPath, Segment)>>);

#[derive(Debug)]
enum Segment {
    /// A key, in its usual spelling.
    Key(String),
    /// An item of a list, or one of several `[[entries]]`, counted from 0.
    Index(usize),
}

impl KeyPath {
    /// Gives the path of a whole file, or of one row of a table.
    pub fn top() -> Self {
        Self(None)
    }

    /// Returns whether the path is empty.
    pub fn is_top(&self) -> bool {
        self.0.is_none()
    }

    /// Returns the path to a key of the table at this path.
    #[must_use]
    pub fn key(&self, key: &str) -> Self {
        Self(Some(Arc::new((self.clone(), Segment::Key(key.to_owned())))))
    }

    /// Writes the TOML heading of a table at this path, such as `[play]` or `[[deck.card]]`.
    pub fn heading(&self) -> String {
        let path = self.to_string();
        let keys: Vec<_> = path.split('.').filter_map(|part| part.split('[').next()).collect();
        if path.ends_with(']') { format!("[[{}]]", keys.join(".")) } else { format!("[{}]", keys.join(".")) }
    }

    /// Returns the path to an item of the list at this path.
    #[must_use]
    pub fn index(&self, index: usize) -> Self {
        Self(Some(Arc::new((self.clone(), Segment::Index(index)))))
    }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_deref() {
            None => Ok(()),
            Some((parent, Segment::Key(key))) if parent.is_top() => f.write_str(key),
            Some((parent, Segment::Key(key))) => write!(f, "{parent}.{key}"),
            Some((parent, Segment::Index(index))) => write!(f, "{parent}[{index}]"),
        }
    }
}
