//! The keys of a maze: `[maze]`, `[[piece]]` and `[ghost]`.

use crate::diagnostic::Code;
use crate::maze::Algorithm;
use crate::picture::PictureRef;
use crate::reader::{Translations, Words, choices, table};

table! {
    MazeSpec {
        /// How many squares across, from 2 to 200.
        columns: i64,
        /// How many squares down, from 2 to 200.
        rows: i64,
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
        /// A maze drawn with +, - and |, in place of the six keys before `walls`.
        plan: String,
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
        /// In a maze, the square that it must reach. By default, the one opposite its start.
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
        /// What is called out when a piece meets it.
        cry: Translations,
        /// ["unknown-square"] excuses this entry's prose.
        allow: Words<Code>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walls {
    Printed,
    Cards,
}

choices!(Walls { "printed" => Printed, "cards" => Cards, });
choices!(Algorithm { "backtracker" => Backtracker, "wilson" => Wilson, "prim" => Prim, });
