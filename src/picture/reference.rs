//! How a spec or a theme names a picture.

use kurbo::Point;
use serde_json::{Value as Json, json};

use crate::diagnostic::{Code, Spanned};
use crate::reader::{Node, Read, Reader, Value, Words, choices, mistyped, table};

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
    /// The point that a crop keeps, in shares of the width and the height from the top left.
    pub focus: Option<Point>,
    pub faces: Option<Facing>,
    pub holding: Option<Spanned<String>>,
    /// Whether a file is drawn in our inks, and is to be recoloured as our own pictures are.
    pub is_inked: bool,
}

impl PictureRef {
    pub fn named(from: Spanned<String>) -> Self {
        Self { from, fit: None, focus: None, faces: None, holding: None, is_inked: false }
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
        /// The point that a crop keeps, from [0, 0] at the top left to [1, 1]. It implies fit = "cover".
        focus: Focus,
        /// The way that the picture looks. Only a picture that has it is mirrored.
        faces: Facing,
        /// A second picture that stands inside this one, such as a cat in the pavilion.
        holding: String,
        /// Whether this SVG is drawn in our inks, and is to be recoloured and hatched as our own pictures are.
        recolor: bool,
    }
}

/// A point of a picture, in shares of its width and its height.
#[derive(Clone, Copy, Debug)]
pub struct Focus(Point);

impl Read for Focus {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let Words(shares) = Words::<f64>::read(node, key, reader)?;
        match &shares.items[..] {
            [x, y] if [x, y].iter().all(|share| (0.0..=1.0).contains(&share.value)) => {
                Some(Self(Point::new(x.value, y.value)))
            }
            _ => {
                let help = format!("say how far across and how far down the point is, as in: {key} = [0.5, 0.3]");
                mistyped(node, key, "two numbers from 0 to 1", help, reader)
            }
        }
    }

    fn schema() -> Json {
        json!({ "type": "array", "items": { "type": "number", "minimum": 0, "maximum": 1 }, "minItems": 2, "maxItems": 2 })
    }
}

impl Read for PictureRef {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if !matches!(node.value, Value::Table(_)) {
            let named = Self::named(Spanned::new(String::read(node, key, reader)?, &node.span));
            return Some(Self { is_inked: reader.is_art_inked, ..named });
        }
        let long = LongPicture::read(node, key, reader)?;
        let from = long.from.required(&node.span, "from = \"cat.jpg\"", reader.findings)?.clone();
        let (fit, focus) = (long.fit.value().copied(), long.focus.get());
        if let (Some(Fit::Contain), Some(focus)) = (fit, focus) {
            let message = "a picture that is shown whole is not cropped, so it has no `focus`";
            reader.findings.add(Code::InvalidValue, &focus.span, message, "remove it, or write: fit = \"cover\"");
        }
        Some(Self {
            from,
            fit: fit.or(focus.map(|_| Fit::Cover)),
            focus: focus.map(|focus| focus.value.0),
            faces: long.faces.value().copied(),
            holding: long.holding.get().cloned(),
            is_inked: long.recolor.or(reader.is_art_inked),
        })
    }

    fn schema() -> Json {
        crate::reader::schema::table_or(LongPicture::schema(), json!({ "type": "string" }))
    }
}
