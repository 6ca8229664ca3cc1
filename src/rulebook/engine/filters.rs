//! The filters that templates have beside Tera's own.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use super::Request;
use crate::diagnostic::joined;
use crate::game::{Address, Directory, Labels, Numbering};
use crate::language::Words;
use crate::play::Square;
use crate::rulebook::document::LINE_BREAK;

/// The errors of the filter `square` begin with this, which tells them apart from other errors.
pub const NO_SUCH_SQUARE: &str = "this board has no square";
/// So many squares in a row are written as a range. No throw has as many dice, so their faces never are.
const SHORTEST_RANGE: usize = 5;

/// What to call the squares that show neither a number nor a label.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StandIns {
    pub names: BTreeMap<Square, String>,
    /// The two ends of the track, where they are such squares.
    pub start: Option<Square>,
    pub goal: Option<Square>,
}

/// All that it takes to call a square by what the board shows.
struct Calling {
    directory: Directory,
    stand_ins: StandIns,
    words: Words,
}

pub fn register(tera: &mut Tera, request: &Request) {
    register_for(tera, &request.numbering, &request.labels, &request.stand_ins, &request.words);
}

/// Tera must know the filters' names when it parses a template. [`register`] replaces these before one is run.
pub fn register_without_game(tera: &mut Tera) {
    let nowhere = Numbering::Grid { columns: 0, rows: 0 };
    register_for(tera, &nowhere, &Labels::default(), &StandIns::default(), &Words::default());
}

fn register_for(tera: &mut Tera, numbering: &Numbering, labels: &Labels, stand_ins: &StandIns, words: &Words) {
    let directory =
        Directory { numbering: numbering.clone(), names: Default::default(), labels: labels.clone(), lattice: None };
    let calling = Arc::new(Calling { directory, stand_ins: stand_ins.clone(), words: words.clone() });
    let (for_square, for_start) = (Arc::clone(&calling), Arc::clone(&calling));
    tera.register_filter("square", move |value: Value, arguments: Kwargs, _: &State<'_>| {
        for_square.square(&value, &arguments)
    });
    tera.register_test("start_field", move |value: Value, _: Kwargs, _: &State<'_>| for_start.is_start_field(&value));
    let Words { and, or, numbers, joining } = words.clone();
    tera.register_filter("after", move |value: Value, arguments: Kwargs, _: &State<'_>| -> TeraResult<String> {
        Ok(joining.join(&arguments.must_get::<String>("word")?, &value.to_string()))
    });
    tera.register_filter("sentence", |value: Value, _: Kwargs, state: &State<'_>| -> TeraResult<Value> {
        let text = state.escape_if_needed(&value)?;
        let mut letters = text.trim().chars();
        let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        Ok(Value::safe_string(&(first + letters.as_str())))
    });
    tera.register_filter("list", move |value: Value, arguments: Kwargs, state: &State<'_>| -> TeraResult<Value> {
        let items = value.as_array().ok_or_else(|| Error::message("`list` takes a list"))?;
        let squares = (arguments.get::<bool>("squares")? == Some(true)).then_some(&*calling);
        let items = as_ranges(items, squares)
            .iter()
            .map(|item| state.escape_if_needed(item))
            .collect::<TeraResult<Vec<_>>>()?;
        let conjunction = if arguments.get::<bool>("any")? == Some(true) { &or } else { &and };
        Ok(Value::safe_string(&joined(items, conjunction)))
    });
    tera.register_filter("word", move |value: Value, _: Kwargs, _: &State<'_>| {
        value
            .as_u64()
            .and_then(|number| numbers.get(usize::try_from(number).ok()?).cloned())
            .unwrap_or_else(|| value.to_string())
    });
    tera.register_filter("oneline", |value: Value, _: Kwargs, state: &State<'_>| -> TeraResult<Value> {
        Ok(Value::safe_string(&one_line(&state.escape_if_needed(&value)?)))
    });
}

impl Calling {
    /// Gives a square's label, or what stands in for its number where it shows neither.
    fn label(&self, value: &Value) -> Option<&str> {
        let square = self.directory.index(&value.to_string())?;
        self.directory.labels.of(square).or_else(|| self.stand_ins.names.get(&square).map(String::as_str))
    }

    fn is_start_field(&self, value: &Value) -> bool {
        let is_start = |square: Square| value.as_u64() == Some(square.into());
        (is_start(0) && self.directory.labels.of(0).is_none()) || self.stand_ins.start.is_some_and(is_start)
    }

    /// Writes a square as the board shows it, after the words that the template gives for a number or for a label.
    fn square(&self, value: &Value, arguments: &Kwargs) -> TeraResult<String> {
        let missing = || Error::message(format!("{NO_SUCH_SQUARE} {value}"));
        let number = self.directory.square(&value.to_string()).ok_or_else(missing)?;
        let is_blank_goal = self.stand_ins.goal.is_some_and(|goal| value.as_u64() == Some(goal.into()));
        let words = |key| arguments.get::<String>(key);
        Ok(match (words("start")?, words("goal")?, self.label(value)) {
            (Some(start), _, _) if self.is_start_field(value) => start,
            (_, Some(goal), _) if is_blank_goal => goal,
            (_, _, Some(label)) => self.words.joining.join(&words("label")?.unwrap_or_default(), label),
            _ => words("number")?.unwrap_or_default() + &number,
        })
    }
}

/// Shortens each long run of numbers to a range, and writes a square that has a label as that label.
fn as_ranges(items: &[Value], squares: Option<&Calling>) -> Vec<Value> {
    let shown = |item: &Value| match squares.and_then(|squares| squares.label(item)) {
        Some(label) => Value::from(label.to_owned()),
        None => item.clone(),
    };
    let on_branch =
        |item: &Value| Address::parse(item.as_str()?).filter(|address| squares.is_some() && address.is_on_branch());
    let follows = |a: &Value, b: &Value| {
        a.as_u64().zip(b.as_u64()).is_some_and(|(a, b)| a.checked_add(1) == Some(b))
            || on_branch(a).zip(on_branch(b)).is_some_and(|(a, b)| a.number == b.number && a.letter + 1 == b.letter)
    };
    let shortened = |run: &[Value]| match run {
        [first, .., last] if run.len() >= SHORTEST_RANGE => vec![format!("{}–{}", shown(first), shown(last)).into()],
        _ => run.iter().map(shown).collect(),
    };
    items.chunk_by(follows).flat_map(shortened).collect()
}

/// Rewrites Markdown to fit in a table's cell. Each paragraph and list item begins a new line of the cell.
fn one_line(markdown: &str) -> String {
    let mut out = String::new();
    let mut is_new_block = false;
    for line in markdown.trim().lines().map(str::trim) {
        let bullet = line.strip_prefix("- ").or_else(|| line.strip_prefix("* "));
        let is_numbered = line
            .split_once(". ")
            .is_some_and(|(number, _)| number.len() == 1 && number.starts_with(|c: char| c.is_ascii_digit()));
        if !out.is_empty() && !line.is_empty() {
            out.push(if is_new_block || bullet.is_some() || is_numbered { LINE_BREAK } else { ' ' });
        }
        out += &bullet.map_or(line.to_owned(), |item| format!("• {item}"));
        is_new_block = line.is_empty();
    }
    out.replace("\\|", "|").replace('|', "\\|")
}
