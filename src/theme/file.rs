//! A theme as it was typed.

use serde_json::{Value as Json, json};

use super::{BackdropStyle, Corner, FrameStyle, Habitat, SquareStyle, TitleStyle, WallStyle};
use crate::diagnostic::{Findings, Spanned};
use crate::picture::PictureRef;
use crate::reader::{Field, List, Named, Node, Read, Reader, Value, choices, normalized, table};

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
        /// Whether the SVG files that this theme names are drawn in our inks, and are to be recoloured and hatched.
        recolor: bool,
        /// Colours by role, and further ones that squares can name.
        colors: Named<String>,
        /// Fonts by role.
        fonts: FontsFile,
        /// Stand-ins for our own pictures by name, pictures for the `start` and the `goal`, and emblems for `player_1` to `player_8`. A list gives variants.
        pictures: Named<List<PictureRef>>,
        /// The colours that our own pictures are drawn in.
        inks: Named<String>,
        /// How each part is drawn.
        style: StyleFile,
        /// How cards look.
        cards: CardsFile,
        /// A picture in a corner, where the board leaves room for one.
        ornament: List<Ornament>,
        /// Pictures for squares, the title and the pawns.
        art: ArtFile,
        /// A kind of thing that stands in the room round the board.
        scenery: List<SceneryFile>,
        /// A sky and a strip of land, which the plain squares of a range share.
        scene: List<SceneFile>,
    }
}

table! {
    SceneFile {
        /// The picture that the range has. Without it, the scene is for every other picture that has variants.
        behind: String,
        /// The colour at the top of the sky, which fades into the square's own.
        sky: String,
        /// The colour of the middle distance.
        hills: String,
        /// The colour of the foreground.
        land: String,
        /// Small pictures that stand on the hills, by turns.
        far: List<PictureRef>,
        /// Smaller ones that grow in the foreground.
        near: List<PictureRef>,
        /// Pictures that lie along a wall here and there, about twice as wide as they are high.
        sprig: List<PictureRef>,
    }
}

table! {
    ArtFile {
        /// What lies on each square of a race, under its contents. Those of a list take turns.
        square: List<PictureRef>,
        /// The same, for the squares of a maze.
        floor: List<PictureRef>,
        /// The border of the title's plaque.
        plaque: EdgingFile,
        /// The frame of a portrait, and of a landmark's photo.
        portrait: EdgingFile,
        /// The divider under a title.
        flourish: PictureRef,
        /// What stands on both sides of the title of the rules sheet.
        header: PictureRef,
        /// What a pawn stands on.
        pawn: PictureRef,
    }
}

table! {
    EdgingFile {
        /// What repeats along each side, drawn as for the top.
        tile: List<PictureRef>,
        /// What stands in each corner, drawn as for the top left.
        corner: PictureRef,
    }
}

table! {
    SceneryFile {
        /// A picture, or a list of drawings of one kind of thing.
        picture: List<PictureRef>,
        /// Where it belongs. By default, on the ground.
        place: Habitat,
        /// How common it is, from 0.1 to 10; 1 is usual.
        frequency: f64,
        /// How many different ones may stand together, from 1 to 12.
        group: i64,
        /// The most that one board shows, from 1 to 100.
        most: i64,
        /// In millimetres on Tabloid, from 1 to 200. By default an SVG has 4 units to the millimetre.
        height: f64,
        /// How far it may be turned either way, from 0 to 180 degrees.
        tilt: f64,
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
        /// The colour of land.
        land: String,
        /// The colour of a river, a lake, and the sea round an island.
        water: String,
        /// Whether a river crosses a winding track.
        river: bool,
        /// A picture that covers the backdrop, under the scenery.
        picture: PictureRef,
        /// A tile that is repeated over the backdrop, under the scenery.
        pattern: PictureRef,
    }
}

table! {
    FrameFile {
        /// The style.
        name: FrameStyle,
        /// In place of a style: what repeats along each side, drawn as for the top.
        tile: List<PictureRef>,
        /// What stands in each corner between tiles, drawn as for the top left.
        corner: PictureRef,
        /// Against the style's usual width, from 0.25 to 3.
        weight: f64,
    }
}

table! {
    WallFile {
        /// The style.
        name: WallStyle,
        /// In place of a style: what repeats along the wall, drawn from left to right.
        tile: List<PictureRef>,
        /// What stands where a wall of tiles ends or turns sharply.
        post: PictureRef,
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

choices!(BackdropStyle { "night-sky" => NightSky, "meadow" => Meadow, "engraved" => Engraved, "island" => Island, "gradient" => Gradient, "flat" => Flat, "none" => None, });
choices!(FrameStyle { "vine" => Vine, "guilloche" => Guilloche, "bunting" => Bunting, "line" => Line, "none" => None, });
choices!(WallStyle { "beaded" => Beaded, "hatched" => Hatched, "hedge" => Hedge, "stone" => Stone, "line" => Line, });
choices!(SquareStyle { "gilded" => Gilded, "arcade" => Arcade, "tiles" => Tiles, "stones" => Stones, "plain" => Plain, });
choices!(TitleStyle { "initials" => Initials, "engraved" => Engraved, "playful" => Playful, "plain" => Plain, });
choices!(PictureStyle { "color" => Color, "one-ink" => OneInk, });
choices!(Habitat {
    "ground" | "land" => Ground,
    "shore" => Shore,
    "water" | "sea" => Water,
    "sky" => Sky,
    "horizon" | "far" => Horizon,
    "skyline" => Skyline,
    "margin" | "margins" => Margin,
});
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

impl ThemeFile {
    /// Reads a theme. Its key `recolor` holds for every picture in it, wherever that key stands.
    pub fn read_whole(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let entries = if let Value::Table(entries) = &node.value { entries.as_slice() } else { &[] };
        let recolor = entries.iter().find(|(key, _)| normalized(key) == "recolor");
        // A faulty value is reported when the table is read.
        let is_art_inked =
            recolor.and_then(|(key, node)| bool::read(node, key, &mut Reader::new(&mut Findings::default())));
        let is_art_inked = is_art_inked.unwrap_or(false);
        Self::read(node, key, &mut Reader { findings: reader.findings, advise: reader.advise, is_art_inked })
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
                ThemeFile::read_whole(node, key, reader).map(|theme| Self::Inline(Box::new(theme)))
            }
            _ => String::read(node, key, reader).map(Self::Named),
        }
    }

    fn schema() -> Json {
        crate::reader::schema::table_or(ThemeFile::schema(), json!({ "type": "string", "examples": super::names() }))
    }
}
