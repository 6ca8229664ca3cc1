//! Puts rows that name no square on the track, as `track.fill` says.

use std::collections::BTreeSet;

use super::entries::{self, Entries};
use crate::diagnostic::{Code, Findings, Span, Spanned};
use crate::game::Address;
use crate::play::Rules;
use crate::random::Random;
use crate::reader::{Field, List, Words};
use crate::spec::Spec;
use crate::spec::address::{Stretch, Target};
use crate::spec::race::{Fill, MOST_BRANCH_SQUARES, MOST_BRANCHES, SquareSpec, TrackSpec};

type Entry = entries::Entry<SquareSpec>;

/// What the rest of the spec says about where rows can go.
pub struct Board {
    /// The squares of the branches. Those of a faulty branch are dropped when the race is resolved.
    on_branches: Vec<Address>,
    has_quiz: bool,
}

impl Board {
    pub fn of(spec: &Spec) -> Self {
        let start = spec.play.value().and_then(|play| play.start.value().copied()).unwrap_or(0);
        let mut on_branches = Vec::new();
        for branch in spec.branch.items().iter().take(MOST_BRANCHES) {
            let number = match branch.from.value() {
                Some(Target::Start) => start,
                Some(Target::Square(fork)) => fork.number,
                None => continue,
            };
            let letters = 1..=branch.squares.or(0).clamp(0, MOST_BRANCH_SQUARES) as u8;
            on_branches.extend(letters.map(|letter| Address { number, letter }));
        }
        Self { on_branches, has_quiz: !spec.quiz.is_absent() }
    }
}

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
    entries: Entries<SquareSpec>,
    track: &mut TrackSpec,
    table: &Span,
    own: &[Spanned<SquareSpec>],
    board: &Board,
    findings: &mut Findings,
) -> Vec<Spanned<SquareSpec>> {
    let Entries { mut rows, has_at, has_errors } = entries;
    let dealing = track.fill.get().filter(|fill| fill.value != Fill::Once).cloned();
    if has_at {
        if let Some(fill) = dealing {
            let message = "`fill` has nothing to deal, since each row names its square";
            findings.add(Code::InvalidValue, &fill.span, message, "remove `fill`, or the table's column `at`");
        }
        return rows.into_iter().map(|row| row.keys).collect();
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

    let last = length.value - goals;
    let mut squares: Vec<_> = (1..=last).map(Address::main).chain(board.on_branches.iter().copied()).collect();
    if dealing.is_some() {
        rows.retain(|row| !row.is_blank);
        let taken = taken_squares(last, &rows, own, board);
        squares.retain(|square| !taken.contains(square));
    } else {
        rows.truncate(rows.len() - blank_rows_at_end(&rows));
        squares.extend((last + 1..=length.value).map(Address::main));
    }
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

/// Lists the squares where an entry of the spec gives what the rows would, or an effect that no question can have.
fn taken_squares(last: i64, rows: &[Entry], own: &[Spanned<SquareSpec>], board: &Board) -> BTreeSet<Address> {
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
    let mut taken = BTreeSet::new();
    let has_questions = rows.iter().any(|row| !row.keys.answer.is_absent());
    let in_rows: BTreeSet<_> = rows.iter().map(|row| keys_given(&row.keys)).collect();
    for entry in own {
        let in_entry = keys_given(entry);
        let clashes = in_rows.iter().any(|in_row| in_row.iter().zip(in_entry).any(|(&row, entry)| row && entry));
        let has_list = [&entry.text, &entry.answer, &entry.label].iter().any(|list| list.items().len() > 1)
            || entry.picture.items().len() > 1;
        let bars_questions = !entry.card.is_absent() || (board.has_quiz && !entry.repeat.is_absent());
        for stretch in entry.at.items() {
            // A range with one value for all its squares only decorates them, and gives way to a row.
            if (clashes && (has_list || stretch.first == stretch.last)) || (has_questions && bars_questions) {
                taken.extend(stretch.squares_within(1, last));
            }
        }
    }
    taken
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

fn on_square(row: &Entry, square: Address) -> Spanned<SquareSpec> {
    let mut entry = row.keys.clone();
    let items = vec![Spanned::new(Stretch::single(square), &entry.span)];
    entry.value.at = Field::Given(Spanned::new(Words(List { items }), &entry.span));
    entry
}
