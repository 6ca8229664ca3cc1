//! Turns JSON into TOML values, and keeps the layout of a list when it changes.

use serde_json::Value as Json;
use toml_edit::{Array, InlineTable, Key, RawString, Table, Value};

pub fn from_json(json: &Json) -> Result<Value, String> {
    Ok(match json {
        Json::Null => return Err("TOML has no empty value; remove the key".to_owned()),
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Value::from),
        // The reader takes either line end as a line break, and the file's own are put back later.
        Json::String(text) => text.replace("\r\n", "\n").into(),
        Json::Array(items) => items.iter().map(from_json).collect::<Result<Array, _>>()?.into(),
        Json::Object(entries) => {
            let entry = |(key, value): (&String, &Json)| Ok((key.clone(), from_json(value)?));
            entries.iter().map(entry).collect::<Result<InlineTable, String>>()?.into()
        }
    })
}

pub fn to_json(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().replace("\r\n", "\n").into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        Value::Boolean(truth) => (*truth.value()).into(),
        Value::Datetime(date) => date.value().to_string().into(),
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::InlineTable(entries) => entries.iter().map(|(key, value)| (key, to_json(value))).collect(),
    }
}

/// Makes a table with a heading, and a line for each key.
pub fn table(json: &Json) -> Result<Table, String> {
    match from_json(json)? {
        Value::InlineTable(table) => Ok(table.into_table()),
        _ => Err("each entry there is a table of keys".to_owned()),
    }
}

/// Puts a value into a list of its own, which takes over the comment beside it.
pub fn in_list(lone: Value) -> Value {
    let decor = lone.decor().clone();
    let mut list = Value::from(Array::from_iter([lone.decorated("", "")]));
    *list.decor_mut() = decor;
    list
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

pub fn has_comment(value: &Value) -> bool {
    [value.decor().prefix(), value.decor().suffix()].into_iter().any(|text| raw(text).contains('#'))
}

/// Says whether a comment stands among the items of a list.
pub fn holds_comment(items: &Array) -> bool {
    items.iter().any(has_comment) || raw(Some(items.trailing())).contains('#')
}

/// Says whether the keys between a pair of braces stand on several lines.
pub fn spans_lines(table: &InlineTable) -> bool {
    let breaks = |(keys, value): &(Vec<&Key>, &Value)| {
        keys.iter().any(|key| raw(key.leaf_decor().prefix()).contains('\n')) || has_comment(value)
    };
    table.get_values().iter().any(breaks)
}

/// Adds an item before the one at `index`, and sets it as that one is set.
pub fn insert(items: &mut Array, index: usize, value: Value) {
    let Some(next) = items.get_mut(index) else { return push(items, value) };
    // What stands before an item includes the comment on the one before it.
    let prefix = raw(next.decor().prefix()).to_owned();
    next.decor_mut().set_prefix(prefix.rfind('\n').map_or(" ", |start| &prefix[start..]));
    items.insert_formatted(index, value.decorated(prefix, ""));
}

/// Adds an item, on a line of its own if the last one has that.
pub fn push(items: &mut Array, value: Value) {
    let has_comma = items.trailing_comma();
    let mut ending = items.trailing().as_str().unwrap_or_default().to_owned();
    let Some(last) = items.iter_mut().last() else { return items.push_formatted(value.decorated("", "")) };
    if !has_comma {
        ending.insert_str(0, raw(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let indent = raw(last.decor().prefix()).rsplit_once('\n').map(|(_, indent)| indent);
    // A comment after the last item stays with that item.
    let (prefix, ending) = match (indent, ending.rsplit_once('\n')) {
        (Some(indent), Some((comments, closing))) => (format!("{comments}\n{indent}"), format!("\n{closing}")),
        (Some(indent), None) => (format!("\n{indent}"), ending),
        (None, _) => (" ".to_owned(), ending),
    };
    items.push_formatted(value.decorated(prefix, ""));
    items.set_trailing(ending);
}

/// Removes an item. The comments round it pass to what follows.
pub fn remove(items: &mut Array, index: usize) {
    let removed = items.remove(index);
    let (before, after) = (raw(removed.decor().prefix()), raw(removed.decor().suffix()));
    let comments = |text: &str| match text.rsplit_once('\n') {
        Some((lines, _)) if lines.contains('#') => format!("{}\n", lines.trim_end()),
        _ => String::new(),
    };
    let kept = comments(before) + &comments(after);
    let joined =
        |text: &str| if kept.is_empty() { text.to_owned() } else { kept.clone() + text.trim_start_matches('\n') };
    match items.get_mut(index) {
        Some(next) => {
            let own = raw(next.decor().prefix());
            let prefix =
                if index == 0 && kept.is_empty() && !own.contains('\n') { before.to_owned() } else { joined(own) };
            next.decor_mut().set_prefix(prefix);
        }
        None => {
            let closing = if after.contains('#') { "" } else { after };
            items.set_trailing(joined(&format!("{closing}{}", items.trailing().as_str().unwrap_or_default())));
        }
    }
}
