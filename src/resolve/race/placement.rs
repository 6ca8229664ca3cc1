//! Expands the `at` of a `[[square]]` into squares.

use super::track::Track;
use crate::diagnostic::{Code, Findings, Span, Spanned, counted};
use crate::play::Square;
use crate::spec::race::SquareSpec;

/// The squares of one `[[square]]` entry.
pub struct Placement {
    /// The squares that exist, each with its position among those that `at` names.
    pub squares: Vec<(usize, Spanned<Square>)>,
    /// How many squares `at` names, including any that do not exist. It is `None` if it names none.
    pub count: Option<usize>,
    /// Whether `at` includes a range of squares.
    pub has_range: bool,
}

impl Placement {
    /// Reads an entry's `at`, and reports the squares that do not exist or are named twice.
    pub fn of(entry: &Spanned<SquareSpec>, track: &Track, findings: &mut Findings) -> Self {
        let at = entry.at.required(&entry.span, "at = 6", findings);
        if let Some(at) = at.filter(|_| entry.at.items().is_empty()) {
            findings.add(Code::InvalidValue, &at.span, "`at` names no square", "write it as in: at = [5, 9]");
        }
        let mut placement = Self { squares: Vec::new(), count: None, has_range: false };
        let mut seen = vec![false; track.addresses.count()];
        let mut position = 0usize;
        for range in entry.at.items() {
            placement.has_range |= range.first != range.last;
            if let Some(outside) =
                [range.last, range.first].into_iter().find(|&end| track.addresses.square(end).is_none())
            {
                track.square(outside, "`at` names", &range.span, findings);
            }
            for address in range.squares_within(track.start().into(), track.last().into()) {
                let Some(square) = track.addresses.square(address) else { break };
                if std::mem::replace(&mut seen[usize::from(square)], true) {
                    let message = format!("`at` names square {address} twice");
                    findings.add(Code::InvalidValue, &range.span, message, "name each square once");
                    break;
                }
                placement
                    .squares
                    .push((position.saturating_add(range.position(address)), Spanned::new(square, &range.span)));
            }
            position = position.saturating_add(range.position(range.last)).saturating_add(1);
        }
        placement.count = (position > 0).then_some(position);
        placement
    }

    /// Picks the item for the square at `position`. A single item applies to every square.
    pub fn item<T>(items: &[T], position: usize) -> Option<&T> {
        if items.len() == 1 { items.first() } else { items.get(position) }
    }

    /// Reports a list that has neither one item nor one for each square.
    pub fn check_length(&self, key: &str, length: usize, span: &Span, findings: &mut Findings) {
        if let Some(count) = self.count.filter(|&count| length != 1 && length != count) {
            let message =
                format!("`{key}` lists {}, but `at` names {}", counted(length, "value"), counted(count, "square"));
            findings.add(Code::InvalidValue, span, message, "give one value for all of them, or one for each");
        }
    }
}
