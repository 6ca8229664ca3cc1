//! The filters that templates have beside Tera's own.

use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use crate::diagnostic::joined;
use crate::game::{Directory, Labels, Numbering};
use crate::language::Words;
use crate::rulebook::document::LINE_BREAK;

/// The errors of the filter `square` begin with this, which tells them apart from other errors.
pub const NO_SUCH_SQUARE: &str = "this board has no square";
/// So many squares in a row are written as a range. No throw has as many dice, so their faces never are.
const SHORTEST_RANGE: usize = 5;

pub fn register(tera: &mut Tera, numbering: Numbering, labels: &Labels, words: &Words) {
    let directory = Directory { numbering, names: Default::default(), labels: labels.clone(), lattice: None };
    let for_square = directory.clone();
    tera.register_filter("square", move |value: Value, arguments: Kwargs, _: &State<'_>| {
        square(&value, &arguments, &for_square)
    });
    let is_start_labelled = labels.of(0).is_some();
    tera.register_test("start_field", move |value: Value, _: Kwargs, _: &State<'_>| {
        value.as_u64() == Some(0) && !is_start_labelled
    });
    let Words { and, or, numbers } = words.clone();
    tera.register_filter("list", move |value: Value, arguments: Kwargs, state: &State<'_>| -> TeraResult<Value> {
        let items = value.as_array().ok_or_else(|| Error::message("`list` takes a list"))?;
        let squares = (arguments.get::<bool>("squares")? == Some(true)).then_some(&directory);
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

/// Writes a square as the board shows it, after the words that the template gives for a number or for a label.
fn square(value: &Value, arguments: &Kwargs, directory: &Directory) -> TeraResult<String> {
    let number =
        directory.square(&value.to_string()).ok_or_else(|| Error::message(format!("{NO_SUCH_SQUARE} {value}")))?;
    if let Some(label) = directory.index(&number).and_then(|square| directory.labels.of(square)) {
        return Ok(arguments.get::<String>("label")?.unwrap_or_default() + label);
    }
    match arguments.get::<String>("start")? {
        Some(start) if number == "0" => Ok(start),
        _ => Ok(arguments.get::<String>("number")?.unwrap_or_default() + &number),
    }
}

/// Shortens each long run of numbers to a range, and writes a square that has a label as that label.
fn as_ranges(items: &[Value], squares: Option<&Directory>) -> Vec<Value> {
    let shown = |item: &Value| match squares.and_then(|squares| squares.labels.of(squares.index(&item.to_string())?)) {
        Some(label) => Value::from(label.to_owned()),
        None => item.clone(),
    };
    let follows = |a: &Value, b: &Value| a.as_u64().zip(b.as_u64()).is_some_and(|(a, b)| a.checked_add(1) == Some(b));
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
