//! Puts rows that name no square on the track, as `track.fill` says.

use super::entries::{Entries, Entry};
use crate::diagnostic::{Code, Findings, Span, Spanned};
use crate::game::Address;
use crate::play::Rules;
use crate::random::Random;
use crate::reader::{Field, List, Words};
use crate::spec::address::Stretch;
use crate::spec::race::{Fill, SquareSpec, TrackSpec};

/// Reports a `fill` or a `seed` that has nothing to act on.
pub fn check_keys(track: &TrackSpec, findings: &mut Findings) {
    // On a winding track, the seed also draws the path.
    let seed = track.seed.span().filter(|_| !track.is_winding() && !track.layout.is_faulty());
    if track.table.is_absent() {
        for (key, span) in [("fill", track.fill.span()), ("seed", seed)] {
            if let Some(span) = span {
                let message = format!("`{key}` deals the rows of a table, and this track has none");
                findings.add(Code::InvalidValue, span, message, "remove it, or add: table = \"words.csv\"");
            }
        }
    } else if let Some(seed) = seed
        && !track.fill.is_faulty()
        && track.fill.or(Fill::Once) == Fill::Once
    {
        let help = "remove it, or add fill = \"sample\" or fill = \"repeat\"";
        findings.add(Code::UnclearTable, seed, "`seed` changes nothing while the rows fill the track once", help);
    }
}

/// Gives each row its square, and the track its length if the spec does not. `own` are the spec's own entries.
pub fn place(
    entries: Entries,
    track: &mut TrackSpec,
    table: &Span,
    own: &[Spanned<SquareSpec>],
    findings: &mut Findings,
) -> Vec<Spanned<SquareSpec>> {
    let Entries { mut rows, has_at, has_errors } = entries;
    let dealing = track.fill.get().filter(|fill| fill.value != Fill::Once).cloned();
    if has_at {
        if let Some(fill) = dealing {
            let message = "`fill` has nothing to deal, since each row names its square";
            findings.add(Code::InvalidValue, &fill.span, message, "remove `fill`, or the table's column `at`");
        }
        return rows.into_iter().map(|row| row.square).collect();
    }
    // The last square is the goal, which takes no row, except on a loop.
    let goals = i64::from(!track.is_loop());
    if track.squares.is_absent() {
        drop_unused_numbered_rows(&mut rows);
        track.squares = Field::Given(Spanned::new(rows.len() as i64 + goals, table));
        if let Some(fill) = &dealing {
            let message = "`fill` needs to know how long the track is";
            findings.add(Code::InvalidValue, &fill.span, message, "add a line such as: squares = 40");
            track.squares = Field::Faulty;
        } else if has_errors && (rows.len() as i64) < Rules::FEWEST_SQUARES {
            // A faulty cell may have swallowed the rows below it.
            track.squares = Field::Faulty;
        }
    }
    // A length that is out of range is reported when the track is resolved.
    let lengths = Rules::FEWEST_SQUARES..=Rules::MOST_SQUARES;
    let Some(length) = track.squares.get().filter(|length| lengths.contains(length)) else { return Vec::new() };

    let squares = if dealing.is_some() {
        rows.retain(|row| !row.is_blank);
        free_squares(length.value + 1 - goals, &rows, own)
    } else {
        rows.truncate(rows.len() - blank_rows_at_end(&rows));
        (1..=length.value).collect()
    };
    let seed = track.seed.value().map(|&seed| seed as u64);
    let order = match dealing.map(|fill| fill.value) {
        Some(Fill::Sample) => sampled(rows.len(), squares.len(), seed.unwrap_or(1)),
        Some(Fill::Repeat) if rows.len() <= squares.len() => repeated(rows.len(), squares.len(), seed),
        _ => (0..rows.len()).collect(),
    };
    if order.len() > squares.len() && !track.fill.is_faulty() {
        report_too_many(rows.len(), squares.len(), goals, length, findings);
    }
    order.into_iter().zip(squares).map(|(index, square)| on_square(&rows[index], square)).collect()
}

fn report_too_many(rows: usize, room: usize, goals: i64, length: &Spanned<i64>, findings: &mut Findings) {
    let message = format!("the table has {rows} rows, and the track has room for {room}");
    let mut help = "write fill = \"sample\" under [track] to draw as many rows as fit, or delete some rows".to_owned();
    if (rows as i64) < Rules::MOST_SQUARES {
        help += &format!("; or lengthen the track: squares = {}", rows as i64 + goals);
    }
    findings.add(Code::UnknownSquare, &length.span, message, help);
}

fn blank_rows_at_end(rows: &[Entry]) -> usize {
    rows.iter().rev().take_while(|row| row.is_blank).count()
}

/// Drops the rows at the end that were numbered in advance and never filled in.
///
/// A table that lists every square has blank rows for its plain ones. So the last ones stay if there are runs of about
/// their length further up.
fn drop_unused_numbered_rows(rows: &mut Vec<Entry>) {
    let at_end = blank_rows_at_end(rows);
    let used = rows.len() - at_end;
    let longest_run = rows[..used].split(|row| !row.is_blank).map(<[Entry]>::len).max().unwrap_or(0);
    if at_end > 2 * longest_run {
        rows.truncate(used);
    }
}

/// Lists the squares before the goal, except those where an entry of the spec gives what the rows would.
fn free_squares(goal: i64, rows: &[Entry], own: &[Spanned<SquareSpec>]) -> Vec<i64> {
    let keys_given = |entry: &SquareSpec| {
        [
            entry.text.span(),
            entry.answer.span(),
            entry.picture.span(),
            entry.name.span(),
            entry.label.span(),
            entry.caption.span(),
            entry.color.span(),
        ]
        .map(|span| span.is_some())
    };
    let mut is_free = vec![true; goal as usize];
    let in_rows: std::collections::BTreeSet<_> = rows.iter().map(|row| keys_given(&row.square)).collect();
    for entry in own {
        let in_entry = keys_given(entry);
        let clashes = in_rows.iter().any(|in_row| in_row.iter().zip(in_entry).any(|(&row, entry)| row && entry));
        let has_list = [&entry.text, &entry.answer, &entry.label].iter().any(|list| list.items().len() > 1)
            || entry.picture.items().len() > 1;
        // A range with one value for all its squares only decorates them, and gives way to a row.
        for stretch in entry.at.items().iter().filter(|stretch| clashes && (has_list || stretch.first == stretch.last))
        {
            for square in stretch.squares_within(1, goal - 1).filter(|square| !square.is_on_branch()) {
                is_free[square.number as usize] = false;
            }
        }
    }
    (1..goal).filter(|&square| is_free[square as usize]).collect()
}

/// Draws as many rows as there is room for, and keeps them in the table's order.
fn sampled(rows: usize, room: usize, seed: u64) -> Vec<usize> {
    let mut order: Vec<_> = (0..rows).collect();
    Random::new(seed).shuffle(&mut order);
    order.truncate(room);
    order.sort_unstable();
    order
}

/// Deals all rows round after round. A seed shuffles each round.
fn repeated(rows: usize, room: usize, seed: Option<u64>) -> Vec<usize> {
    let mut random = seed.map(Random::new);
    let mut order = Vec::new();
    while rows > 0 && order.len() < room {
        let mut round: Vec<_> = (0..rows).collect();
        if let Some(random) = &mut random {
            random.shuffle(&mut round);
        }
        // Keep a row from standing next to itself where two rounds meet.
        if round.first() == order.last() {
            round.rotate_left(1);
        }
        order.extend(round);
    }
    order.truncate(room);
    order
}

fn on_square(row: &Entry, square: i64) -> Spanned<SquareSpec> {
    let mut entry = row.square.clone();
    let items = vec![Spanned::new(Stretch::single(Address::main(square)), &entry.span)];
    entry.value.at = Field::Given(Spanned::new(Words(List { items }), &entry.span));
    entry
}
