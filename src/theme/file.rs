//! A theme as it was typed.

use serde_json::{Value as Json, json};

use super::{BackdropStyle, Corner, FrameStyle, SquareStyle, TitleStyle, WallStyle};
use crate::diagnostic::Spanned;
use crate::picture::PictureRef;
use crate::reader::{Field, List, Named, Node, Read, Reader, Value, choices, table};

table! {
    /// A theme.
    ThemeFile {
        /// The version of the theme format. Absent means 1.
        format: i64,
        /// What `list themes` says of it.
        description: String,
        /// A built-in theme's name or a path. The rest overrides it key by key.
        extends: String,
        /// Printed small at the foot of each sheet.
        credit: String,
        /// Colours by role, and further ones that squares can name.
        colors: Named<String>,
        /// Fonts by role.
        fonts: FontsFile,
        /// Stand-ins for our own pictures by name, pictures for the `start` and the `goal`, and emblems for `player_1` to `player_8`.
        pictures: Named<PictureRef>,
        /// The colours that our own pictures are drawn in.
        inks: Named<String>,
        /// How each part is drawn.
        style: StyleFile,
        /// How cards look.
        cards: CardsFile,
        /// A picture in a corner, where the board leaves room for one.
        ornament: List<Ornament>,
    }
}

table! {
    FontsFile {
        /// For the title: a family's name, or a file.
        title: String,
        /// For headings. By default it is the title's font.
        heading: String,
        /// For rules, captions and text in squares.
        body: String,
        /// For the squares' numbers.
        number: String,
        /// For characters that those lack.
        fallback: List<String>,
    }
}

table! {
    StyleFile {
        /// What lies behind the board.
        backdrop: Styled<BackdropFile>,
        /// The border of each sheet.
        frame: Styled<FrameFile>,
        /// The walls of a track or a maze.
        wall: Styled<WallFile>,
        /// The walls of a maze, where they differ from a track's.
        maze_wall: Styled<WallFile>,
        /// How squares are filled and parted.
        squares: SquareStyle,
        /// How the title and headings are set.
        title: TitleStyle,
        /// Whether our own pictures and emoji are in colour, or in the theme's ink alone.
        pictures: PictureStyle,
    }
}

table! {
    CardsFile {
        /// How cards are painted. By default it is the title's style.
        style: TitleStyle,
        /// The colours of decks that name none, in turn.
        colors: List<String>,
        /// The pictures of decks that name none, in turn.
        emblems: List<PictureRef>,
        /// The picture of a deck of questions that names none.
        question: PictureRef,
        /// A picture that is repeated over each back, in place of the style's pattern.
        back: PictureRef,
        /// A picture for the top left corner of each front. It is mirrored into the other three.
        ornament: PictureRef,
    }
}

table! {
    BackdropFile {
        /// The style.
        name: BackdropStyle,
        /// How thickly stars, flowers or clouds are strewn, from 0 to 5; 1 is usual.
        density: f64,
        /// The share of the height that sea or meadow takes, from 0 to 1.
        horizon: f64,
        /// Whether a night sky shows the two Bears and Cassiopeia.
        constellations: bool,
        /// Another number strews things otherwise.
        seed: i64,
    }
}

table! {
    FrameFile {
        /// The style.
        name: FrameStyle,
        /// Against the style's usual width, from 0.25 to 3.
        weight: f64,
    }
}

table! {
    WallFile {
        /// The style.
        name: WallStyle,
        /// Against the style's usual width, from 0.25 to 3.
        weight: f64,
    }
}

table! {
    Ornament {
        /// Any picture. "none" leaves the corner empty.
        picture: PictureRef,
        /// Its corner. By default, the first that is free.
        place: Corner,
    }
}

/// Whether built-in pictures are drawn in colour, or only in the theme's ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureStyle {
    Color,
    OneInk,
}

choices!(BackdropStyle { "night-sky" => NightSky, "meadow" => Meadow, "engraved" => Engraved, "flat" => Flat, "none" => None, });
choices!(FrameStyle { "vine" => Vine, "guilloche" => Guilloche, "bunting" => Bunting, "line" => Line, "none" => None, });
choices!(WallStyle { "beaded" => Beaded, "hatched" => Hatched, "hedge" => Hedge, "stone" => Stone, "line" => Line, });
choices!(SquareStyle { "gilded" => Gilded, "arcade" => Arcade, "tiles" => Tiles, "plain" => Plain, });
choices!(TitleStyle { "initials" => Initials, "engraved" => Engraved, "playful" => Playful, "plain" => Plain, });
choices!(PictureStyle { "color" => Color, "one-ink" => OneInk, });
choices!(Corner { "top-left" => TopLeft, "top-right" => TopRight, "bottom-left" => BottomLeft, "bottom-right" => BottomRight, });

/// A table with a `name` and settings, or just the name.
#[derive(Clone, Debug)]
pub struct Styled<T>(pub T);

impl<T: Read> Read for Styled<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if matches!(node.value, Value::Table(_)) {
            return T::read(node, key, reader).map(Self);
        }
        let table = Value::Table(vec![(Spanned::new("name".to_owned(), &node.span), node.clone())]);
        T::read(&Spanned::new(table, &node.span), key, reader).map(Self)
    }

    fn schema() -> Json {
        let table = T::schema();
        let name = table["properties"]["name"].clone();
        crate::reader::schema::table_or(table, name)
    }
}

impl<T> Field<Styled<T>> {
    /// Returns the style's table. A style given by name alone is a table that has only `name`.
    pub fn settings(&self) -> Option<&T> {
        self.value().map(|styled| &styled.0)
    }
}

/// What a spec's `theme` holds.
#[derive(Clone, Debug)]
pub enum ThemeChoice {
    /// A built-in's name, or a path.
    Named(String),
    Inline(Box<ThemeFile>),
}

impl Read for ThemeChoice {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        match node.value {
            Value::Table(_) => {
                crate::reader::check_format(node, reader.findings)?;
                ThemeFile::read(node, key, reader).map(|theme| Self::Inline(Box::new(theme)))
            }
            _ => String::read(node, key, reader).map(Self::Named),
        }
    }

    fn schema() -> Json {
        crate::reader::schema::table_or(ThemeFile::schema(), json!({ "type": "string", "examples": super::names() }))
    }
}
