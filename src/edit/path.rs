//! Reads a path such as `square[2].go`, and follows it through a document.

use toml_edit::{Item, Value};

use crate::reader::normalized;

/// No key of a spec lies half as deep. Far deeper tables would overflow the stack.
const MOST_STEPS: usize = 16;

pub enum Step {
    Key(String),
    /// An item of a list, or one of several `[[entries]]`, counted from 0.
    Index(usize),
}

/// Reads a path. It has at least one step.
pub fn parse(path: &str) -> Result<Vec<Step>, String> {
    let fault = || "that is no path; write it like `square[2].go`".to_owned();
    let mut steps = Vec::new();
    for part in path.split('.') {
        let mut pieces = part.split('[');
        let key = pieces.next().filter(|key| !key.is_empty() && !key.contains(']')).ok_or_else(fault)?;
        steps.push(Step::Key(key.to_owned()));
        for piece in pieces {
            steps.push(Step::Index(piece.strip_suffix(']').and_then(|index| index.parse().ok()).ok_or_else(fault)?));
        }
    }
    if steps.len() > MOST_STEPS { Err(format!("a path has at most {MOST_STEPS} steps")) } else { Ok(steps) }
}

pub fn is_same_key(typed: &str, wanted: &str) -> bool {
    normalized(typed) == normalized(wanted)
}

/// What a path leads to.
pub struct Found<'a> {
    pub item: &'a Item,
    /// Whether it has its lines to itself. If not, it stands between brackets or braces.
    pub has_own_lines: bool,
}

pub fn find<'a>(top: &'a Item, steps: &[Step]) -> Option<Found<'a>> {
    let mut found = Found { item: top, has_own_lines: true };
    for step in steps {
        let item = match step {
            Step::Key(key) => found.item.as_table_like()?.iter().find(|(typed, _)| is_same_key(typed, key))?.1,
            Step::Index(0) if !is_list(found.item) => continue,
            Step::Index(index) => found.item.get(*index)?,
        };
        found = Found { item, has_own_lines: !found.item.is_value() };
    }
    Some(found)
}

/// Tells whether a new list of tables at this place can be written as `[[entries]]`.
pub fn holds_headings(top: &Item, steps: &[Step]) -> bool {
    find(top, steps).is_some_and(|found| found.item.as_table().is_some_and(|table| !table.is_dotted()))
}

/// Follows a path, and adds the tables that are missing on the way. Where it ends on a new key, that is [`Item::None`].
pub fn make<'a>(mut item: &'a mut Item, steps: &[Step]) -> Result<&'a mut Item, String> {
    for (depth, step) in steps.iter().enumerate() {
        item = match step {
            Step::Key(key) => {
                if item.is_none() {
                    *item = super::new_table(depth == 1);
                }
                let table = item.as_table_like().ok_or_else(|| format!("what should hold `{key}` is not a table"))?;
                let typed = table.iter().map(|(typed, _)| typed).find(|typed| is_same_key(typed, key));
                let typed = typed.unwrap_or(key).to_owned();
                item.get_mut(typed.as_str()).ok_or_else(|| format!("there is no `{key}`"))?
            }
            Step::Index(0) if !is_list(item) && !item.is_none() => item,
            Step::Index(index) => item.get_mut(*index).ok_or_else(|| format!("there is no item {index}"))?,
        };
    }
    Ok(item)
}

fn is_list(item: &Item) -> bool {
    matches!(item, Item::ArrayOfTables(_) | Item::Value(Value::Array(_)))
}
