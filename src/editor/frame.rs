//! How a message and its reply travel: the length of a JSON text, that text, and an attachment.

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::error::Error;

/// What a message is answered with.
#[derive(Debug)]
pub struct Reply {
    json: Json,
    attachment: Vec<u8>,
}

impl Reply {
    pub fn new(json: Json) -> Self {
        Self { json, attachment: Vec::new() }
    }

    #[must_use]
    pub fn attaching(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { attachment: bytes.into(), ..self }
    }

    pub fn into_frame(self) -> Vec<u8> {
        join(&self.json, &self.attachment)
    }
}

/// Why a message cannot be answered.
#[derive(Debug, Serialize)]
pub struct Refusal {
    kind: Reason,
    /// The details, in English.
    message: String,
}

/// The page has a sentence for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    HasErrors,
    NotToml,
    InTable,
    Taken,
    NotAGame,
    BadFile,
    Limit,
    Other,
}

impl Refusal {
    pub fn new(kind: Reason, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub fn other(message: impl Into<String>) -> Self {
        Self::new(Reason::Other, message)
    }

    pub fn into_frame(self) -> Vec<u8> {
        join(&json!({ "error": self }), &[])
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::other(error.to_string())
    }
}

/// Makes a frame.
pub fn join(json: &Json, attachment: &[u8]) -> Vec<u8> {
    let text = json.to_string();
    [&(text.len() as u32).to_le_bytes(), text.as_bytes(), attachment].concat()
}

/// Takes a frame apart into its JSON and its attachment.
pub fn split(frame: &[u8]) -> Result<(Json, &[u8]), Refusal> {
    let (text, attachment) = frame
        .split_first_chunk()
        .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize))
        .ok_or_else(|| Refusal::other("the frame is shorter than it says"))?;
    let json =
        serde_json::from_slice(text).map_err(|error| Refusal::other(format!("the message is no JSON: {error}")))?;
    Ok((json, attachment))
}
