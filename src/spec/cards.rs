//! The keys of `[[deck]]`, `[[deck.card]]`, `[quiz]` and `[counters]`.

use kurbo::Size;
use serde_json::{Value as Json, json};

use super::address::Target;
use super::rows::CardTable;
use crate::diagnostic::{Code, Rejection, suggest};
use crate::game::deck::{AnswerPlace, CardSize};
use crate::geometry::Paper;
use crate::picture::PictureRef;
use crate::play::{Reshuffle, Win};
use crate::reader::schema::table_or;
use crate::reader::{
    List, Node, Read, Reader, Translations, Value, Words, choices, mistyped, read_parsed, squeezed, table,
};

pub const MOST_DECKS: usize = 8;
/// In all decks together, with every copy counted.
pub const MOST_CARDS: i64 = 1000;

table! {
    DeckSpec {
        /// What the rules and the backs of its cards call it. `card` on a square, and `deck` under [play], name it.
        name: Translations,
        /// Stands on the backs of its cards, and on the squares that draw from it.
        picture: PictureRef,
        /// A colour of the theme, or any CSS colour.
        color: String,
        /// "mini", "bridge", "poker", "tarot", or a width and a height such as "50x50mm".
        size: CardSize,
        /// Whether a drawn card is put aside until the pile is empty, or shuffled back in at once.
        reshuffle: Reshuffle,
        /// Where answers are printed: on a card's back, upside down on its front, or only on the answer key.
        answers: AnswerPlace,
        /// A spreadsheet or an export of flash cards, with a further card in each row. The long form says which column
        /// gives which key: { from = "quiz.csv", text = "Question", answer = "Solution" }.
        table: CardTable,
        /// A card, or several that are alike.
        card: List<CardSpec>,
    }
}

impl DeckSpec {
    /// Says whether no card was lost to a fault in reading.
    pub fn is_whole(&self) -> bool {
        !self.card.is_faulty() && !self.table.is_faulty()
    }
}

table! {
    CardSpec {
        /// Printed on the card. What the card does is added in generated words.
        text: Translations,
        /// The answer to its text, which makes the card a question.
        answer: Translations,
        /// Its picture.
        picture: PictureRef,
        /// How many such cards the deck has.
        count: i64,
        /// The square that it sends the piece to, or "start".
        go: Target,
        /// Moves the piece on by this many squares, or back if it is negative.
        r#move: i64,
        /// Moves the piece on to the next square of this colour or name; once for each item of a list.
        next: Words<String>,
        /// How many turns the player misses.
        miss: i64,
        /// The player throws again in the same turn.
        throw_again: bool,
        /// How many counters the player takes from the bank.
        gain: i64,
        /// How many counters the player pays.
        pay: i64,
        /// Markdown that replaces the generated words.
        rule: Translations,
        /// "unknown-square" or "text-mismatch" excuses this card's prose.
        allow: Words<Code>,
    }
}

table! {
    QuizSpec {
        /// What a right answer does, as in { move = 1 }.
        right: OutcomeSpec,
        /// What a wrong answer does, as in { miss = 1 }. "back" leaves the whole throw unmade.
        wrong: WrongSpec,
        /// How likely a right answer is, from 0 to 1, for the odds.
        chance: Chance,
    }
}

table! {
    OutcomeKeys {
        /// The square that it sends the piece to, or "start".
        go: Target,
        /// Moves the piece on by this many squares, or back if it is negative.
        r#move: i64,
        /// How many turns the player misses.
        miss: i64,
        /// The player throws again in the same turn.
        throw_again: bool,
        /// How many counters the player takes from the bank.
        gain: i64,
        /// How many counters the player pays.
        pay: i64,
    }
}

table! {
    CountersSpec {
        /// What they are called, in the plural: "coins".
        name: Translations,
        /// What one of them is called: "coin". Without it, the rules say "pay 1".
        singular: Translations,
        /// Stands on each counter.
        picture: PictureRef,
        /// How many each player begins with.
        each: i64,
        /// How many each player puts into the pot before the game.
        ante: i64,
        /// Whether payments go into a pot, which the first piece home takes. True by default where there is an ante.
        pot: bool,
        /// On a loop, how many a player gains for each lap.
        lap: i64,
        /// Who wins: the first piece home, or the player who then has the most counters.
        win: Win,
    }
}

choices!(Reshuffle { "when-empty" => WhenEmpty, "always" => Always, });
choices!(AnswerPlace { "back" => Back, "front" => Front, "key" => Key, });
choices!(Win { "first" => First, "most" => Most, });

/// The value of a key that names a deck.
#[derive(Clone, Debug)]
pub struct DeckName(pub String);

impl Read for DeckName {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if matches!(node.value, Value::Boolean(_) | Value::List(_) | Value::Table(_)) {
            let help = format!("write the `name` of one [[deck]], as in: {key} = \"Surprise\"");
            return mistyped(node, key, "the name of a deck", help, reader);
        }
        String::read(node, key, reader).map(Self)
    }

    fn schema() -> Json {
        String::schema()
    }
}

/// What an answer does.
#[derive(Clone, Debug)]
pub struct OutcomeSpec(pub OutcomeKeys);

impl Read for OutcomeSpec {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        if !matches!(node.value, Value::Table(_)) {
            let help = format!("write it as in: {key} = {{ move = 1 }}, or {key} = {{ throw_again = true }}");
            return mistyped(node, key, "an effect in braces", help, reader);
        }
        OutcomeKeys::read(node, key, reader).map(Self)
    }

    fn schema() -> Json {
        OutcomeKeys::schema()
    }
}

/// What a wrong answer does.
#[derive(Clone, Debug)]
pub enum WrongSpec {
    Back,
    Outcome(Box<OutcomeKeys>),
}

impl Read for WrongSpec {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        match &node.value {
            Value::Table(_) => OutcomeKeys::read(node, key, reader).map(Box::new).map(Self::Outcome),
            Value::String(word) if squeezed(word) == "back" => Some(Self::Back),
            _ => {
                let help = format!("write {key} = \"back\" to undo the throw, or as in: {key} = {{ miss = 1 }}");
                mistyped(node, key, "\"back\" or an effect in braces", help, reader)
            }
        }
    }

    fn schema() -> Json {
        table_or(OutcomeKeys::schema(), json!({ "type": "string", "enum": ["back"] }))
    }
}

/// A probability, typed as 0.75 or "75%".
#[derive(Clone, Copy, Debug)]
pub struct Chance(pub f64);

impl Read for Chance {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        let percent = match &node.value {
            Value::String(typed) => typed.trim().strip_suffix('%').and_then(|digits| digits.trim().parse::<f64>().ok()),
            _ => None,
        };
        let chance = percent.map(|percent| percent / 100.0).or_else(|| f64::read(node, key, reader))?;
        if (0.0..=1.0).contains(&chance) {
            return Some(Self(chance));
        }
        let meant = if (2.0..=100.0).contains(&chance) { chance } else { 75.0 };
        let help = format!("for {meant} right answers in 100, write: {key} = {}", meant / 100.0);
        mistyped(node, key, "a number from 0 to 1", help, reader)
    }

    fn schema() -> Json {
        json!({ "type": ["number", "string"], "minimum": 0, "maximum": 1, "examples": [0.75] })
    }
}

impl Read for CardSize {
    fn read(node: &Node, key: &str, reader: &mut Reader<'_>) -> Option<Self> {
        read_parsed(node, key, card_size, reader)
    }

    fn schema() -> Json {
        let examples: Vec<_> = Self::NAMED.iter().map(|(name, _)| *name).chain(["50x50mm"]).collect();
        json!({ "type": "string", "examples": examples })
    }
}

fn card_size(typed: &str) -> Result<CardSize, Rejection> {
    if let Some((_, size)) = CardSize::NAMED.iter().find(|(name, _)| *name == squeezed(typed)) {
        return Ok(*size);
    }
    let Some(Size { width, height }) = Paper::parse_sides(typed) else {
        let names = suggest(typed, &CardSize::NAMED.map(|(name, _)| name));
        let help = format!("{}; a width and a height are written as in \"50x50mm\"", names.trim_end_matches('?'));
        return Err(Rejection::new(Code::InvalidValue, format!("`{typed}` is not a size of card"), help));
    };
    let (least, most) = (CardSize::SHORTEST_SIDE, CardSize::LONGEST_SIDE);
    if [width, height].iter().all(|side| (least..=most).contains(side)) {
        return Ok(CardSize { width, height });
    }
    let (code, fault) = if width.min(height) < least { (Code::InvalidValue, "small") } else { (Code::Limit, "large") };
    let help = format!("each side may be from {least} to {most} mm");
    Err(Rejection::new(code, format!("a card of {typed} is too {fault}"), help))
}
