//! How a spec or a theme names a picture.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use kurbo::Point;
use serde_json::{Value as Json, json};

use super::emoji::Emoji;
use super::variants::{self, own_name};
use crate::diagnostic::{Code, Spanned};
use crate::files::builtin;
use crate::reader::{Node, Read, Reader, Value, Words, choices, mistyped, table};

/// The heights of the pictures that show a place, by name.
static SIGHTS: LazyLock<BTreeMap<String, f64>> = LazyLock::new(|| {
    builtin::text("pictures/sights.toml").and_then(|text| toml::from_str(text).ok()).unwrap_or_default()
});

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

    /// Tells whether this names a picture or one of its variants, in any spelling.
    pub fn is_called(&self, name: &str) -> bool {
        variants::split(&own_name(&self.from)).0 == variants::split(&own_name(name)).0
    }

    /// Gives the height in millimetres at which the picture stands in a landscape, if it shows a place.
    pub fn height_in_landscape(&self) -> Option<f64> {
        let typed = self.from.trim();
        let emoji = Emoji::typed(typed).or_else(|| Emoji::named(typed.split_once(':')?.1));
        let name = own_name(emoji.as_ref().map_or(typed, |emoji| emoji.name()));
        SIGHTS.get(variants::split(&name).0).copied()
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
