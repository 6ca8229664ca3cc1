//! The parts of an edit that concern whole lines.

use std::collections::BTreeSet;
use std::ops::Range;

use toml_edit::{Document, Item, Table, Value};

/// Splits off the byte order mark, which toml_edit would drop.
pub fn split_mark(text: &str) -> (&str, &str) {
    text.split_at(text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len())
}

/// Something that has its lines to itself.
pub enum Cut<'a> {
    Item(&'a Item),
    Table(&'a Table),
}

/// Where some items stand in a text.
#[derive(Default)]
struct Spans {
    /// Their headings and values.
    written: Vec<Range<usize>>,
    /// The strings among those, in which a `#` begins no comment.
    strings: Vec<Range<usize>>,
}

impl Spans {
    fn of(cuts: &[Cut<'_>]) -> Self {
        let mut spans = Self::default();
        for cut in cuts {
            match cut {
                Cut::Item(item) => spans.add(item),
                Cut::Table(table) => spans.add_table(table),
            }
        }
        spans.written.sort_by_key(|span| span.start);
        spans.strings.sort_by_key(|span| span.start);
        spans
    }

    fn add(&mut self, item: &Item) {
        match item {
            Item::None => {}
            Item::Value(value) => {
                self.written.extend(value.span());
                self.add_strings(value);
            }
            Item::Table(table) => self.add_table(table),
            Item::ArrayOfTables(entries) => entries.iter().for_each(|table| self.add_table(table)),
        }
    }

    fn add_table(&mut self, table: &Table) {
        if !table.is_implicit() && !table.is_dotted() {
            self.written.extend(table.span().map(|span| span.start..span.start + 1));
        }
        table.iter().for_each(|(_, item)| self.add(item));
    }

    fn add_strings(&mut self, value: &Value) {
        match value {
            Value::String(_) => self.strings.extend(value.span()),
            Value::Array(items) => items.iter().for_each(|item| self.add_strings(item)),
            Value::InlineTable(table) => table.iter().for_each(|(_, item)| self.add_strings(item)),
            _ => {}
        }
    }

    /// Gives the comment in a line that begins at `start`, with the line's end.
    fn comment_in<'a>(&self, line: &'a str, start: usize) -> Option<&'a str> {
        let mut signs = line.match_indices('#').map(|(offset, _)| offset);
        signs.find(|offset| !touches(&self.strings, start + offset..start + offset + 1)).map(|offset| &line[offset..])
    }
}

/// Says whether a range overlaps one of these, which are sorted and apart.
fn touches(spans: &[Range<usize>], range: Range<usize>) -> bool {
    spans.get(spans.partition_point(|span| span.end <= range.start)).is_some_and(|span| span.start < range.end)
}

/// Cuts out the lines that an item is written on. Comments on lines of their own stay.
pub fn without(text: &str, item: &Item) -> String {
    let spans = Spans::of(&[Cut::Item(item)]);
    replace_lines(text, |line, start| touches(&spans.written, start..start + line.len()).then_some(""))
}

/// Does the same for several items, and also keeps the comments that stood beside them.
pub fn without_all(text: &str, cuts: &[Cut<'_>]) -> String {
    let spans = Spans::of(cuts);
    replace_lines(text, |line, start| {
        touches(&spans.written, start..start + line.len()).then(|| spans.comment_in(line, start).unwrap_or(""))
    })
}

fn spans_in(text: &str) -> Spans {
    Document::parse(text).map(|parsed| Spans::of(&[Cut::Item(parsed.as_item())])).unwrap_or_default()
}

/// Lists the comments of a text that is TOML.
pub fn comments(text: &str) -> Vec<&str> {
    let spans = spans_in(text);
    with_starts(text).filter_map(|(line, start)| Some(spans.comment_in(line, start)?.trim_end())).collect()
}

/// Removes every comment from a text that is TOML.
pub fn without_comments(text: &str) -> String {
    let spans = spans_in(text);
    let bare = replace_lines(text, |line, start| (spans.comment_in(line, start)? == line.trim_start()).then_some(""));
    let spans = spans_in(&bare);
    let shortened = |(line, start): (&str, usize)| match spans.comment_in(line, start) {
        Some(comment) => format!("{}\n", line[..line.len() - comment.len()].trim_end()),
        None => line.to_owned(),
    };
    with_starts(&bare).map(shortened).collect()
}

fn with_starts(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.split_inclusive('\n').scan(0, |end, line| Some((line, std::mem::replace(end, *end + line.len()))))
}

/// Replaces the lines for which `rest_of` says what is left of them.
fn replace_lines<'a>(text: &'a str, rest_of: impl Fn(&'a str, usize) -> Option<&'a str>) -> String {
    let (mut kept, mut follows_cut) = (Vec::<&str>::new(), false);
    for (line, start) in with_starts(text) {
        let line = rest_of(line, start).unwrap_or(line);
        // An entry takes one of the blank lines round it along.
        let is_second_blank = follows_cut && is_blank(line) && kept.last().is_none_or(|last| is_blank(last));
        follows_cut = line.is_empty();
        if !follows_cut && !is_second_blank {
            kept.push(line);
        }
    }
    if follows_cut {
        kept.pop_if(|last| is_blank(last));
    }
    kept.concat()
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Gives the lines of `edited` the ends that they had in `original`. New lines get the end that most have.
pub fn with_ends_of(original: &str, edited: &str) -> String {
    let (old, new): (Vec<_>, Vec<_>) = (original.split_inclusive('\n').collect(), edited.lines().collect());
    let is_same = |(old, new): &(&&str, &&str)| old.lines().next().unwrap_or_default() == **new;
    let same_above = old.iter().zip(&new).take_while(is_same).count();
    let same_below = old[same_above..].iter().rev().zip(new[same_above..].iter().rev()).take_while(is_same).count();
    let usual = if 2 * original.matches("\r\n").count() > original.matches('\n').count() { "\r\n" } else { "\n" };
    let changed = &new[same_above..new.len() - same_below];

    let mut text = old[..same_above].concat();
    if !changed.is_empty() && !text.is_empty() && !text.ends_with('\n') {
        text += usual;
    }
    let unusual = if usual == "\n" { "\r\n" } else { "\n" };
    let ends_unusually = |line: &&&str| line.ends_with('\n') && line.ends_with("\r\n") != (usual == "\r\n");
    let odd_lines: BTreeSet<_> = old.iter().filter(ends_unusually).filter_map(|line| line.lines().next()).collect();
    for line in changed {
        text += line;
        text += if odd_lines.contains(line) && !is_blank(line) { unusual } else { usual };
    }
    text + &old[old.len() - same_below..].concat()
}
