//! A spec as it was typed: typed values with their places, and nothing worked out yet.

pub mod address;
mod advice;
pub mod arms;
pub mod cards;
pub mod maze;
pub mod print;
pub mod race;
pub mod rows;
pub mod throws;

use std::sync::Arc;

use serde_json::{Value as Json, json};

use crate::diagnostic::{Code, Findings, Rejection, Source, Spanned};
use crate::game::{First, RulesSection};
use crate::picture::PictureRef;
use crate::play::{Dice, Finish, Occupied, Players};
use crate::reader::{
    List, Node, Read, Reader, Translations, Value, Words, check_format, choices, mistyped, node, read_parsed, table,
};
use crate::theme::{Ornament, ThemeChoice};
use arms::ArmsSpec;
use cards::{CountersSpec, DeckName, DeckSpec, QuizSpec};
use maze::{GhostSpec, MazeSpec, PieceSpec};
use print::PrintSpec;
use race::{BranchSpec, OpeningSpec, SquareSpec, TrackSpec};
use throws::{FaceSpec, WantedSpec};

table! {
    /// A game.
    Spec {
        /// The version of the spec format. Absent means 1.
        format: i64,
        /// The name of the game.
        title: Translations,
        /// A line under the title.
        subtitle: Translations,
        /// Whom the game is for.
        dedication: Translations,
        /// A paragraph of story or history for the rules sheet, in Markdown.
        intro: Translations,
        /// The language of the spec's texts and, unless overridden, of the sheets.
        language: String,
        /// A built-in theme's name, the path of a theme file, or a theme written here.
        theme: ThemeChoice,
        /// A picture that replaces the theme's backdrop and shows through plain squares.
        background: PictureRef,
        /// A folder whose files replace the built-in templates of the same name.
        templates: String,
        /// Warnings that are accepted on purpose.
        allow: Words<Code>,
        /// The track of a race.
        track: TrackSpec,
        /// A maze, in place of a track.
        maze: MazeSpec,
        /// Players, dice, and the rules that hold everywhere.
        play: PlaySpec,
        /// A throw that replaces the ordinary move.
        opening: List<OpeningSpec>,
        /// A special or decorated square.
        square: List<SquareSpec>,
        /// A second way between two squares of a winding track.
        branch: List<BranchSpec>,
        /// A deck of cards.
        deck: List<DeckSpec>,
        /// What right and wrong answers do.
        quiz: QuizSpec,
        /// Coins, sweets or points that players gain and pay.
        counters: CountersSpec,
        /// A player's piece.
        piece: List<PieceSpec>,
        /// A ghost that haunts the maze.
        ghost: GhostSpec,
        /// A further paragraph on the rules sheet.
        rule: List<RuleSpec>,
        /// What stands in the middle of the board.
        center: CenterSpec,
        /// A picture in the room around the track.
        ornament: List<Ornament>,
        /// A large picture in the scenery of a race.
        landmark: List<LandmarkSpec>,
        /// The paper.
        print: PrintSpec,
    }
}

table! {
    PlaySpec {
        /// The fewest and the most, as in [2, 4], or one number.
        players: Players,
        /// As in "2d6": up to 4 dice of 2 to 20 sides.
        dice: Dice,
        /// In place of dice: 2 to 20 numbers, colours or "start". Six print as a die, and others as a spinner.
        faces: Words<FaceSpec>,
        /// In place of dice: the name of the deck that each turn draws a card from.
        deck: DeckName,
        /// The throws that give another throw: numbers, colours or "double".
        again_on: Words<WantedSpec>,
        /// The throws that let a piece leave the start: numbers, colours or "double".
        start_on: Words<WantedSpec>,
        /// On a loop, how many times a piece must go round, from 1 to 10.
        laps: i64,
        /// How long a turn takes, for the estimate of minutes.
        seconds_per_turn: f64,
        /// 0 for a start field before square 1, or 1 to start on square 1.
        start: i64,
        /// Whether a piece may come back to the start while another stands there.
        start_shared: bool,
        /// What a throw that goes past the goal does.
        finish: Finish,
        /// What happens when a piece ends its move on another.
        occupied: Occupied,
        /// Who begins.
        first: First,
        /// In a maze, whether players move with their eyes covered.
        blindfold: bool,
        /// Further things to have at hand.
        needs: List<Translations>,
    }
}

table! {
    RuleSpec {
        /// Its heading.
        title: Translations,
        /// Markdown, in which [[31]] and [[Bridge]] are checked references.
        text: Translations,
        /// The generated part that it stands in place of.
        replaces: RulesSection,
        /// "unknown-square" or "text-mismatch" excuses this entry's prose.
        allow: Words<Code>,
    }
}

table! {
    LandmarkSpec {
        /// Any picture. A photo gets a frame.
        picture: PictureRef,
        /// The square that it stands beside. By default, it takes the largest room.
        near: address::Target,
        /// A few words under it.
        caption: Translations,
        /// "unknown-square" or "text-mismatch" excuses this entry's prose.
        allow: Words<Code>,
    }
}

table! {
    CenterSpec {
        /// The centrepiece, which stands on the goal of a spiral.
        picture: PictureRef,
        /// A photo or any other picture, which stands in a frame beside the title.
        portrait: PictureRef,
        /// Markdown that replaces the generated short rules.
        text: Translations,
        /// A coat of arms: a picture, or a table that composes one.
        arms: ArmsSpec,
        /// "unknown-square" or "text-mismatch" excuses this entry's prose.
        allow: Words<Code>,
    }
}

choices!(First { "youngest" => Youngest, "highest-throw" => HighestThrow, });
choices!(RulesSection { "setup" => Setup, "turn" => Turn, "winning" => Winning, "all" => All, });

/// `None` where the file is not TOML, or is of a newer format.
pub fn parse(source: &Arc<Source>, findings: &mut Findings) -> Option<Spanned<Spec>> {
    let root = node::parse(source, findings)?;
    check_format(&root, findings)?;
    Some(Spanned::new(
        Spec::read(&root, "", &mut Reader { advise: advice::advise, ..Reader::new(findings) })?,
        &root.span,
    ))
}

impl Read for Players {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let counts = match address::range(&node.value) {
            Some((fewest, most)) => vec![fewest, most],
            None => Words::<i64>::read(node, key, reader)?.0.items.iter().map(|count| count.value).collect(),
        };
        let (code, message) = match (counts.first(), counts.last()) {
            (_, Some(&most)) if most > i64::from(Players::MOST) => {
                (Code::Limit, format!("a game has at most {} players", Players::MOST))
            }
            (Some(&fewest), Some(&most)) if counts.len() <= 2 && (1..=most).contains(&fewest) => {
                return Some(Self { fewest: fewest as u8, most: most as u8 });
            }
            _ => {
                (Code::InvalidValue, format!("`{key}` takes the fewest and then the most, from 1 to {}", Players::MOST))
            }
        };
        reader.findings.add(code, &node.span, message, "write it as in: players = [2, 4]");
        None
    }

    fn schema() -> Json {
        let count = json!({ "type": ["integer", "string"], "minimum": 1, "maximum": Players::MOST });
        crate::reader::schema::list_or(json!({ "items": count, "minItems": 1, "maxItems": 2 }), count)
    }
}

impl Read for Dice {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if matches!(node.value, Value::List(_)) {
            let help =
                "write dice = \"2d6\"; or, for one die or spinner with faces of your own: faces = [1, 2, 3, \"red\"]";
            return mistyped(node, key, "how many dice and how many sides", help, reader);
        }
        read_parsed(node, key, dice, reader)
    }

    fn schema() -> Json {
        json!({ "type": "string", "pattern": r"^\s*[1-4]?\s*[dD]\s*\d+\s*$", "examples": ["2d6", "1d6"] })
    }
}

fn dice(typed: &str) -> Result<Dice, Rejection> {
    let help = format!(
        "write how many dice and how many sides, as in \"2d6\": up to {} dice of 2 to {} sides",
        Dice::MOST,
        Dice::MOST_SIDES
    );
    let number = |digits: &str| {
        (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(u8::MAX))
    };
    let parts = typed.split_once(['d', 'D']).map(|(count, sides)| (count.trim(), sides.trim()));
    match parts.and_then(|(count, sides)| Some((if count.is_empty() { 1 } else { number(count)? }, number(sides)?))) {
        Some((count, sides)) if count > Dice::MOST || sides > Dice::MOST_SIDES => {
            Err(Rejection::new(Code::Limit, format!("{typed} is past the limit for dice"), help))
        }
        Some((count @ 1.., sides @ 2..)) => Ok(Dice { count, sides }),
        _ => Err(Rejection::new(Code::InvalidValue, format!("`{typed}` does not name dice"), help)),
    }
}
