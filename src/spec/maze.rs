//! The keys of a maze: `[maze]`, `[[piece]]` and `[ghost]`.

use serde_json::Value as Json;

use crate::diagnostic::{Code, Spanned};
use crate::maze::puzzle::Difficulty;
use crate::maze::{Algorithm, Form};
use crate::picture::PictureRef;
use crate::reader::{Node, Read, Reader, Translations, Value, Words, choices, normalized, table};

table! {
    MazeSpec {
        /// Squares, hexagons, or rings round a middle.
        grid: Form,
        /// The outline that the squares fill: "circle", "heart", "star", any picture, or { text = "MIA" }.
        shape: ShapeSpec,
        /// How many squares across, from 2 to 200.
        columns: i64,
        /// How many squares down, from 2 to 200.
        rows: i64,
        /// The size of a round maze, from 2 to 125. The middle is the first ring.
        rings: i64,
        /// Whether it is for a pencil: one entrance, one exit, and no dice or pieces.
        puzzle: bool,
        /// For a puzzle: its size unless that is given, and how misleading its side ways are.
        difficulty: Difficulty,
        /// The same seed gives the same maze in every release.
        seed: i64,
        /// How the passages are carved.
        algorithm: Algorithm,
        /// The share of dead ends that are opened, from 0 to 1.
        loops: f64,
        /// Whether every piece's shortest route is made equally long.
        fair: bool,
        /// "cards" puts the walls on cards, which change places during the game.
        walls: Walls,
        /// "castle" puts towers and a moat round the maze, in place of the theme's backdrop.
        setting: Setting,
        /// A maze drawn with + - |, with #, with _ and |, or with box-drawing characters. Gaps in its outer wall are doors.
        plan: String,
    }
}

/// What `shape` holds. The plain shapes are named as pictures are.
#[derive(Clone, Debug)]
pub enum ShapeSpec {
    Picture(PictureRef),
    Letters(Spanned<Translations>),
}

table! {
    LettersSpec {
        /// The letters that the maze fills, up to 40.
        text: Translations,
    }
}

impl Read for ShapeSpec {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if !matches!(&node.value, Value::Table(entries) if !entries.iter().any(|(key, _)| normalized(key) == "from")) {
            return PictureRef::read(node, key, reader).map(Self::Picture);
        }
        let letters = LettersSpec::read(node, key, reader)?;
        letters.text.required(&node.span, "text = \"MIA\"", reader.findings).cloned().map(Self::Letters)
    }

    fn schema() -> Json {
        // A table has the keys of a picture, or `text`.
        let mut schema = PictureRef::schema();
        schema["properties"]["text"] = LettersSpec::schema()["properties"]["text"].clone();
        schema
    }
}

table! {
    PieceSpec {
        /// What the rules call it.
        name: Translations,
        /// A colour of the theme, or any CSS colour.
        color: String,
        /// What stands on it.
        picture: PictureRef,
        /// In a maze, its first square, such as "A1".
        start: String,
        /// In a maze, the square that it must reach. By default the one opposite its start, or a round maze's middle.
        goal: String,
        /// In a maze, what waits on its goal.
        goal_picture: PictureRef,
    }
}

table! {
    GhostSpec {
        /// What the rules call it.
        name: Translations,
        /// What stands on it.
        picture: PictureRef,
        /// The squares that it may begin on. By default, those in the middle.
        start: Words<String>,
        /// How many squares it flies.
        steps: i64,
        /// How many squares a piece that it catches is moved.
        push: i64,
        /// What is called out when it catches a piece.
        cry: Translations,
        /// "unknown-square" or "text-mismatch" excuses this entry's prose.
        allow: Words<Code>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walls {
    Printed,
    Cards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Theme,
    Castle,
}

choices!(Setting { "theme" => Theme, "castle" => Castle, });
choices!(Form {
    "square" | "squares" => Square, "hex" | "hexagon" | "hexagons" | "hexagonal" => Hex, "round" | "circular" => Round,
});
choices!(Difficulty { "easy" => Easy, "medium" => Medium, "hard" | "difficult" => Hard, });
choices!(Walls { "printed" => Printed, "cards" => Cards, });
choices!(Algorithm { "backtracker" => Backtracker, "wilson" => Wilson, "prim" => Prim, });
