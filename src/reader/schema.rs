//! Helps types describe themselves in JSON Schema, in a way that editors can use.
//!
//! Where a value can take two forms, `anyOf` makes an editor mark the whole value for one typo deep inside it.
//! `if`, `then` and `else` pick the form first, so the editor marks the typo.

use serde_json::{Map, Value as Json, json};

/// Keywords that say nothing about a value unless it is a table or a list.
const TABLE_KEYWORDS: [&str; 2] = ["properties", "additionalProperties"];
const LIST_KEYWORDS: [&str; 3] = ["items", "minItems", "maxItems"];

/// Describes a value that is either a list, or something else.
pub fn list_or(list: Json, other: Json) -> Json {
    let mut schema = json!({ "if": { "type": "array" }, "then": list, "else": other });
    lift(&mut schema, "then", &LIST_KEYWORDS);
    lift(&mut schema, "else", &TABLE_KEYWORDS);
    schema
}

/// Describes a value that is either a table, or something else.
pub fn table_or(table: Json, other: Json) -> Json {
    let mut schema = json!({ "if": { "type": "object" }, "then": table, "else": other });
    lift(&mut schema, "then", &TABLE_KEYWORDS);
    schema
}

/// Moves keywords out of a branch. They mean the same outside it, and taplo completes keys only from there.
fn lift(schema: &mut Json, branch: &str, keywords: &[&str]) {
    for &keyword in keywords {
        if let Some(value) = schema[branch].as_object_mut().and_then(|branch| branch.shift_remove(keyword)) {
            schema[keyword] = value;
        }
    }
}

/// Describes a table that has `key`, in any spelling.
pub fn has_key(key: &str) -> Json {
    json!({ "not": { "propertyNames": { "not": { "pattern": format!("^{}$", spellings(key, "[-_ ]+")) } } } })
}

/// Writes a pattern for a text that is one of these words.
pub fn any_spelling_of(words: &[&str]) -> String {
    let patterns: Vec<_> = words.iter().map(|word| spellings(word, "[-_ ]*")).collect();
    format!("^ *({}) *$", patterns.join("|"))
}

/// Writes a pattern for the spellings that [`normalized`](super::normalized) takes for `word`.
fn spellings(word: &str, between_words: &str) -> String {
    let either_case = |word: &str| -> String {
        let letter =
            |c: char| if c.is_ascii_lowercase() { format!("[{c}{}]", c.to_ascii_uppercase()) } else { c.into() };
        word.chars().map(letter).collect()
    };
    let words = word
        .split(['-', '_'])
        .map(|word| either_case(&word.replace("color", "colou?r").replace("center", "cent(er|re)")));
    words.collect::<Vec<_>>().join(between_words)
}

/// Makes a whole schema accept every spelling of its keys and choices. Editors still offer only the usual one.
///
/// `pointer` is where `schema` stands in the whole, which is `#` for the top.
pub fn accept_spellings(schema: &mut Json, pointer: &str) {
    let Json::Object(keywords) = schema else { return };
    let choices_in = |keyword: &str| keywords.get(keyword)?.get("enum");
    let choices = keywords.get("enum").or(choices_in("else")).or(choices_in("items")).cloned();
    for keyword in ["items", "additionalProperties", "then", "else"] {
        if let Some(inner) = keywords.get_mut(keyword) {
            accept_spellings(inner, &format!("{pointer}/{keyword}"));
        }
    }
    if let Some(Json::Object(properties)) = keywords.get_mut("properties") {
        let mut patterns = Map::new();
        for (key, inner) in properties {
            let place = format!("{pointer}/properties/{key}");
            accept_spellings(inner, &place);
            // The usual spelling is left out, or each of its errors would be reported twice.
            patterns.insert(format!("^(?!{key}$){}$", spellings(key, "[-_ ]+")), json!({ "$ref": place }));
        }
        keywords.insert("patternProperties".to_owned(), patterns.into());
    }
    if let Some(Json::Array(words)) = keywords.shift_remove("enum") {
        let pattern = any_spelling_of(&words.iter().filter_map(Json::as_str).collect::<Vec<_>>());
        keywords.insert("if".to_owned(), json!({ "pattern": pattern }));
        keywords.insert("else".to_owned(), json!({ "enum": words }));
    }
    if let Some(choices) = choices {
        // This accepts anything. It is there because taplo looks for completions in `anyOf`, but not in `else`.
        keywords.insert("anyOf".to_owned(), json!([{ "enum": choices }, true]));
    }
}
