//! Changes to the text of a spec.

use serde_json::Value as Json;

use crate::edit::{self, Edit};
use crate::error::Error;

/// Changes the text of a spec, and keeps its comments, its order and its line ends.
///
/// `edits` is a JSON list. Each item has `set` or `append` with a `value`, or else `remove`. These name a place as
/// [`Diagnostic::key`](crate::Diagnostic::key) does. The edits are made in order, and the result is not checked.
///
/// ```
/// let edits = r#"[
///     { "set": "track.squares", "value": 40 },
///     { "remove": "subtitle" },
///     { "append": "square", "value": { "at": 7 } }
/// ]"#;
/// let spec = boardwright::edit_spec("subtitle = 'Old'\n[track]\nsquares = 30 # for now\n", edits)?;
/// assert_eq!(spec, "[track]\nsquares = 40 # for now\n\n[[square]]\nat = 7\n");
/// # Ok::<(), boardwright::Error>(())
/// ```
///
/// # Errors
///
/// Where `spec` is not TOML, `edits` is no such list, or an edit cannot be made.
pub fn edit_spec(spec: &str, edits: &str) -> Result<String, Error> {
    let items: Vec<Json> =
        serde_json::from_str(edits).map_err(|error| Error::new(format!("the edits are no JSON list: {error}")))?;
    edit::apply(spec, &items.iter().map(read).collect::<Result<Vec<_>, _>>()?)
}

fn read(item: &Json) -> Result<Edit, Error> {
    let path = |key: &str| item[key].as_str().map(str::to_owned);
    let key_count = item.as_object().map_or(0, serde_json::Map::len);
    match (path("set"), path("append"), path("remove"), item.get("value").cloned(), key_count) {
        (Some(path), .., Some(value), 2) => Ok(Edit::Set { path, value }),
        (_, Some(path), _, Some(value), 2) => Ok(Edit::Append { path, value }),
        (.., Some(path), None, 1) => Ok(Edit::Remove { path }),
        _ => Err(Error::new(format!("{item} is no edit; give `set` or `append` with a `value`, or else `remove`"))),
    }
}
