//! The keys of a race: `[track]`, `[[square]]`, `[[opening]]` and `[[branch]]`.

use serde_json::{Value as Json, json};

use super::address::{Stretch, Target};
use super::cards::DeckName;
use super::rows::TableSpec;
use super::throws::WantedSpec;
use crate::diagnostic::Code;
use crate::geometry::{Direction, Length, Shape, TrackForm};
use crate::picture::PictureRef;
use crate::play::{Finish, Occupied, Repeat, Take, When};
use crate::reader::{List, Node, Read, Reader, Translations, Value, Words, choices, mistyped, table, whole_number};

table! {
    TrackSpec {
        /// How many squares, from 10 to 1000. The last one is the goal, except on a loop.
        squares: i64,
        /// How the squares lie on the sheet.
        layout: TrackForm,
        /// A line in your own drawing that the squares follow, such as "map.svg#road". The drawing is the background.
        path: String,
        /// The outline of a spiral or a loop.
        shape: Shape,
        /// The way that a spiral winds inward, or that a loop runs.
        direction: Direction,
        /// How many squares a row of a serpentine has. By default, what fills the sheet best.
        columns: i64,
        /// How the squares' numbers are printed. "auto" makes one a small tag where the square has more to show.
        numbers: NumberStyle,
        /// "track" turns the contents of a spiral's or a loop's squares with the track, with their feet to the outside.
        orient: Orient,
        /// false leaves out the arrows and hourglasses that show what a square does.
        marks: bool,
        /// The size of the squares' texts, such as "24pt". "auto" makes them as large as they can be.
        text_size: TextSize,
        /// Colours that are dealt in turn, from square 1 upward, to the squares that have no `color`.
        colors: Words<String>,
        /// A spreadsheet or an export of flash cards, with a further [[square]] in each row. The long form says which
        /// column gives which key: { from = "words.csv", text = "French", answer = "English" }.
        table: TableSpec,
        /// How rows that name no square fill the track: each once, round after round, or a sample of them.
        fill: Fill,
        /// Another number draws another winding path, other rows for "sample", and shuffles the rounds of "repeat".
        seed: i64,
    }
}

table! {
    SquareSpec {
        /// What the rules call it.
        name: Translations,
        /// A square, a list of them, or a range such as "1-16", "3-60 by 6" or, on a branch, "10a-10c".
        at: Words<Stretch>,
        /// Printed in place of the number, on the board and in the rules; or a list as long as `at`.
        label: List<Translations>,
        /// Its picture, or a list as long as `at`.
        picture: List<PictureRef>,
        /// Printed in the square; or a list as long as `at`.
        text: List<Translations>,
        /// The answer to its text, which is never printed on the board or in the rules; or a list as long as `at`.
        answer: List<Translations>,
        /// Replaces the generated caption. An empty one prints nothing.
        caption: Translations,
        /// A colour of the theme, or any CSS colour.
        color: String,
        /// The square that it sends a piece to, or "start"; or a list as long as `at`.
        go: Words<Target>,
        /// Moves the piece on by this many squares, or back if it is negative.
        r#move: i64,
        /// Moves the piece by the same throw again.
        repeat: Repeat,
        /// How many turns the player misses.
        miss: i64,
        /// Holds the piece until another takes its place.
        wait: bool,
        /// The player throws again in the same turn.
        throw_again: bool,
        /// The name of the deck that the player draws a card from.
        card: DeckName,
        /// Holds the piece until the player throws one of these: numbers, colours or "double".
        until: Words<WantedSpec>,
        /// What else ends a `miss`, a `wait` or an `until`.
        freed: Words<Freed>,
        /// A piece that would pass this square stops on it.
        stop: bool,
        /// How many counters the player takes from the bank.
        gain: i64,
        /// How many counters the player pays.
        pay: i64,
        /// On a serpentine, a winding track or a loop, how its `go` or `move` is drawn across the board.
        draw: Drawing,
        /// What the player calls out.
        saying: Translations,
        /// Markdown that replaces the generated sentence.
        rule: Translations,
        /// "unknown-square" or "text-mismatch" excuses this entry's prose, as in "Market Square 112".
        allow: Words<Code>,
    }
}

table! {
    OpeningSpec {
        /// The number on each die, in any order.
        dice: Words<i64>,
        /// The sum of the dice, in place of `dice`.
        total: i64,
        /// The square that the piece goes straight to.
        to: Target,
        /// When this throw counts.
        when: When,
        /// What the player calls out.
        saying: Translations,
        /// Markdown that replaces the generated sentence.
        rule: Translations,
        /// "unknown-square" or "text-mismatch" excuses this entry's prose.
        allow: Words<Code>,
    }
}

pub const MOST_BRANCHES: usize = 6;
/// One for each letter.
pub const MOST_BRANCH_SQUARES: i64 = 26;

table! {
    BranchSpec {
        /// What the rules and the signpost call it.
        name: Translations,
        /// The square of the main track after which it turns off. Its own squares are named for it: 10a, 10b and so on.
        from: Target,
        /// The square of the main track that its last square leads to.
        to: Target,
        /// How many squares of its own it has, from 1 to 26.
        squares: i64,
        /// Whether a player may choose it, or takes it by beginning a move on `from`.
        take: Take,
    }
}

choices!(Take { "choice" => Choice, "landing" => Landing, });
choices!(TrackForm { "spiral" => Spiral, "serpentine" => Serpentine, "winding" => Winding, "loop" => Loop, });
choices!(NumberStyle { "auto" => Auto, "large" | "big" => Large, "small" => Small, "none" => None, });
choices!(Orient { "upright" => Upright, "track" => Track, });
choices!(Fill { "once" => Once, "repeat" => Repeat, "sample" => Sample, });
choices!(Drawing { "snake" => Snake, "ladder" => Ladder, "arrow" => Arrow, "trail" | "path" => Trail, "bridge" => Bridge, "slide" | "chute" => Slide, "none" => None, });
choices!(Shape { "oval" => Oval, "round" => Round, "rounded" => Rounded, "square" => Square, });
choices!(Direction { "counterclockwise" | "anticlockwise" => Counterclockwise, "clockwise" => Clockwise, });
choices!(Finish { "bounce" => Bounce, "exact" => Exact, "reach" => Reach, });
choices!(Occupied { "share" => Share, "stay" => Stay, "swap" => Swap, "send-home" => SendHome, });
choices!(Repeat { "onward" => Onward, "backward" => Backward, "forward" => Forward, });
choices!(Freed { "passed" => Passed, "replaced" => Replaced, });
choices!(When { "at-start" => AtStart, "first-throw" => FirstThrow, "always" => Always, });

impl TrackSpec {
    /// Gives the layout. A track along a drawn path winds, unless it is a loop.
    pub fn form(&self) -> TrackForm {
        self.layout.or(if self.path.is_absent() { TrackForm::default() } else { TrackForm::Winding })
    }

    pub fn is_loop(&self) -> bool {
        self.layout.value() == Some(&TrackForm::Loop)
    }

    /// Tells whether the track finds its own winding way.
    pub fn is_winding(&self) -> bool {
        self.form() == TrackForm::Winding && self.path.is_absent()
    }
}

/// How the squares' numbers are printed.
#[derive(Clone, Copy, Debug)]
pub enum NumberStyle {
    Auto,
    Large,
    Small,
    None,
}

/// Which way up the squares' contents stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orient {
    Upright,
    Track,
}

/// The size of the squares' texts.
#[derive(Clone, Copy, Debug)]
pub enum TextSize {
    Auto,
    Fixed(Length),
}

impl Read for TextSize {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let size = match &node.value {
            Value::String(word) if word.trim().eq_ignore_ascii_case("auto") => Some(Self::Auto),
            Value::String(typed) => Length::parse(typed).map(Self::Fixed),
            _ => None,
        };
        size.or_else(|| {
            let help = format!("write it as in: {key} = \"{}pt\"", whole_number(&node.value).unwrap_or(24));
            mistyped(node, key, "a length with its unit, or \"auto\"", help, reader)
        })
    }

    fn schema() -> Json {
        json!({ "type": "string", "examples": ["auto", "24pt"] })
    }
}

/// How the rows of a table fill the track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Once,
    Repeat,
    Sample,
}

/// What ends a hold early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freed {
    Passed,
    Replaced,
}

#[derive(Clone, Copy, Debug)]
pub enum Drawing {
    Snake,
    Ladder,
    Arrow,
    Trail,
    Bridge,
    Slide,
    None,
}
