//! How a spec or a theme names a picture.

use serde_json::{Value as Json, json};

use crate::diagnostic::Spanned;
use crate::reader::{Node, Read, Reader, Value, choices, table};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    #[default]
    Contain,
    Cover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Left,
    Right,
}

/// A picture as a spec or a theme names it.
#[derive(Clone, Debug)]
pub struct PictureRef {
    pub from: Spanned<String>,
    pub fit: Option<Fit>,
    pub faces: Option<Facing>,
    pub holding: Option<Spanned<String>>,
}

impl PictureRef {
    pub fn named(from: Spanned<String>) -> Self {
        Self { from, fit: None, faces: None, holding: None }
    }
}

choices!(Fit { "contain" => Contain, "cover" => Cover, });
choices!(Facing { "left" => Left, "right" => Right, });

table! {
    LongPicture {
        /// One of our own pictures by name, an emoji, "emoji:octopus", a file, or "icons.json#name".
        from: String,
        /// "contain" shows the whole picture; "cover" fills the whole shape and crops.
        fit: Fit,
        /// The way that the picture looks. Only a picture that has it is mirrored.
        faces: Facing,
        /// A second picture that stands inside this one, such as a cat in the pavilion.
        holding: String,
    }
}

impl Read for PictureRef {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if !matches!(node.value, Value::Table(_)) {
            return Some(Self::named(Spanned::new(String::read(node, key, reader)?, &node.span)));
        }
        let long = LongPicture::read(node, key, reader)?;
        let from = long.from.required(&node.span, "from = \"cat.jpg\"", reader.findings)?.clone();
        Some(Self {
            from,
            fit: long.fit.value().copied(),
            faces: long.faces.value().copied(),
            holding: long.holding.get().cloned(),
        })
    }

    fn schema() -> Json {
        crate::reader::schema::table_or(LongPicture::schema(), json!({ "type": "string" }))
    }
}
