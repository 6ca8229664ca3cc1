//! The parts of an edit that concern whole lines.

use std::ops::Range;

use toml_edit::{Item, Table};

/// Cuts out the lines that an item is written on. Comments on lines of their own stay.
pub fn without(text: &str, item: &Item) -> String {
    let mut spans = Vec::new();
    collect_spans(item, &mut spans);
    let (mut kept, mut start, mut follows_cut) = (Vec::<&str>::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        let is_cut = spans.iter().any(|span| span.start < end && start < span.end);
        // An entry takes one of the blank lines round it along.
        let is_second_blank = follows_cut && is_blank(line) && kept.last().is_none_or(|last| is_blank(last));
        if !is_cut && !is_second_blank {
            kept.push(line);
        }
        (start, follows_cut) = (end, is_cut);
    }
    if follows_cut {
        kept.pop_if(|last| is_blank(last));
    }
    kept.concat()
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Lists where the headings and the values of an item stand in the text.
fn collect_spans(item: &Item, spans: &mut Vec<Range<usize>>) {
    let mut of_table = |table: &Table| {
        if !table.is_implicit() && !table.is_dotted() {
            spans.extend(table.span().map(|span| span.start..span.start + 1));
        }
        table.iter().for_each(|(_, item)| collect_spans(item, spans));
    };
    match item {
        Item::None => {}
        Item::Value(value) => spans.extend(value.span()),
        Item::Table(table) => of_table(table),
        Item::ArrayOfTables(entries) => entries.iter().for_each(of_table),
    }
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
    for line in changed {
        text += line;
        text += usual;
    }
    text + &old[old.len() - same_below..].concat()
}
