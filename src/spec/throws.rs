//! How keys name throws: the items of `faces`, and those of `again_on`, `start_on` and `until`.

use serde_json::{Value as Json, json};

use crate::reader::{Node, Read, Reader, Value, mistyped, squeezed, whole_number};

/// One face of a die, or one field of a spinner.
#[derive(Clone, Debug)]
pub enum FaceSpec {
    Number(i64),
    Color(String),
    Start,
}

/// A throw that a rule asks for.
#[derive(Clone, Debug)]
pub enum WantedSpec {
    Number(i64),
    Color(String),
    Double,
}

/// Gives the word that a value is, if it is one. "5 or 6" is none.
fn word(value: &Value) -> Option<&str> {
    let Value::String(typed) = value else { return None };
    Some(typed.trim()).filter(|word| !word.is_empty() && !word.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
}

impl Read for FaceSpec {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        match (whole_number(&node.value), word(&node.value)) {
            (Some(number), _) => Some(Self::Number(number)),
            (_, Some(word)) if squeezed(word) == "start" => Some(Self::Start),
            (_, Some(word)) => Some(Self::Color(word.to_owned())),
            _ => {
                let help = format!("list every face, as in: {key} = [1, 2, 3, -1, \"red\", \"start\"]");
                mistyped(node, key, "whole numbers, colours or \"start\"", help, reader)
            }
        }
    }

    fn schema() -> Json {
        json!({ "type": ["integer", "string"], "examples": [1, -2, "red", "start"] })
    }
}

impl Read for WantedSpec {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        match (whole_number(&node.value), word(&node.value)) {
            (Some(number), _) => Some(Self::Number(number)),
            (_, Some(word)) if matches!(squeezed(word).as_str(), "double" | "doubles") => Some(Self::Double),
            (_, Some(word)) => Some(Self::Color(word.to_owned())),
            _ => {
                let help = format!("write it as in: {key} = 6, or {key} = [5, 6]");
                mistyped(node, key, "a number, a colour or \"double\"", help, reader)
            }
        }
    }

    fn schema() -> Json {
        json!({ "type": ["integer", "string"], "examples": [6, "double", "red"] })
    }
}
