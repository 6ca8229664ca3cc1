//! The effect keys of a `[[square]]`, and which of them go together.

use super::race::{Placement, TrackBounds};
use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned};
use crate::play::{Effect, Hold, Jump, Square};
use crate::spec::race::{Freed, SquareSpec};

const MOST_MISSED_TURNS: i64 = crate::play::Rules::MOST_MISSED_TURNS;

/// What one entry does on each of its squares.
#[derive(Default)]
pub struct EntryEffect {
    /// The part of the effect that is the same on every square, which is everything but the jump.
    common: Effect,
    /// One destination, or one for each square. A destination that does not exist is `None`.
    go: Vec<Option<Spanned<Square>>>,
    /// The value of `move`.
    distance: Option<Spanned<i64>>,
}

impl EntryEffect {
    /// Reads an entry's effect keys. If they conflict, reports that and returns no effect.
    pub fn read(entry: &SquareSpec, placement: &Placement, bounds: TrackBounds, findings: &mut Findings) -> Self {
        let go = entry
            .go
            .items()
            .iter()
            .map(|target| Some(Spanned::new(bounds.target(target, "go", findings)?, &target.span)))
            .collect();
        if let Some(list) = entry.go.get() {
            placement.check_length("go", entry.go.items().len(), &list.span, findings);
        }
        if let Some(distance) = entry.r#move.get().filter(|distance| distance.value == 0) {
            findings.add(
                Code::InvalidValue,
                &distance.span,
                "a `move` of 0 does nothing",
                "write 3 to move on three squares, or -3 to move back",
            );
        }
        let mut common = Effect {
            repeat: entry.repeat.value().copied(),
            throw_again: entry.throw_again.or(false),
            ..Effect::default()
        };
        match entry.miss.get() {
            Some(turns) if (1..=MOST_MISSED_TURNS).contains(turns) => common.hold = Hold::Miss(turns.value as u8),
            Some(turns) => findings.add(
                Code::InvalidValue,
                &turns.span,
                format!("a player cannot miss {} turns", turns.value),
                format!(
                    "write a number from 1 to {MOST_MISSED_TURNS}, or `wait = true` to hold the piece until it is freed"
                ),
            ),
            None => {}
        }
        if entry.wait.or(false) {
            common.hold = Hold::Wait;
            common.freed_when_replaced = true;
        }
        for freed in entry.freed.items() {
            match freed.value {
                Freed::Passed => common.freed_when_passed = true,
                Freed::Replaced => common.freed_when_replaced = true,
            }
        }
        match findings.take(check_combination(entry)) {
            Some(()) => {
                Self { common, go, distance: entry.r#move.get().filter(|distance| distance.value != 0).cloned() }
            }
            None => Self::default(),
        }
    }

    /// Returns whether the entry has any effect.
    pub fn is_some(&self) -> bool {
        self.common.is_some() || !self.go.is_empty() || self.distance.is_some()
    }

    /// Returns the effect on the square at `position` in the entry's `at`, or `None` if it has no valid one.
    pub fn on(
        &self,
        position: usize,
        square: &Spanned<Square>,
        bounds: TrackBounds,
        findings: &mut Findings,
    ) -> Option<Effect> {
        let from = square.value;
        let jump = if let Some(distance) = &self.distance {
            let subject = format!("a move of {} from square {from} ends on", distance.value);
            Some(Jump {
                to: bounds.square(distance.saturating_add(from.into()), &subject, &distance.span, findings)?,
                by: i16::try_from(distance.value).ok(),
            })
        } else if self.go.is_empty() {
            None
        } else {
            let to = Placement::item(&self.go, position)?.as_ref()?;
            if to.value == from {
                findings.add(
                    Code::InvalidValue,
                    &to.span,
                    format!("square {from} sends a piece to itself"),
                    "name another square, or remove `go`",
                );
                return None;
            }
            Some(Jump { to: to.value, by: None })
        };
        Some(Effect { jump, ..self.common }).filter(Effect::is_some)
    }
}

/// Checks that an entry's effect keys can be used together.
fn check_combination(entry: &SquareSpec) -> Result<(), Diagnostic> {
    let if_true = |flag: &Spanned<bool>| flag.value.then(|| flag.span.clone());
    let keys: [(&str, Option<Span>); 6] = [
        ("go", entry.go.get().map(|given| given.span.clone())),
        ("move", entry.r#move.get().map(|given| given.span.clone())),
        ("repeat", entry.repeat.get().map(|given| given.span.clone())),
        ("miss", entry.miss.get().map(|given| given.span.clone())),
        ("throw_again", entry.throw_again.get().and_then(if_true)),
        ("wait", entry.wait.get().and_then(if_true)),
    ];
    let mut given: Vec<(&str, Span)> = keys.into_iter().filter_map(|(key, span)| Some((key, span?))).collect();
    given.sort_by_key(|(_, span)| span.range.start);
    let joins = |one: &str, other: &str| matches!(one, "go" | "move") && matches!(other, "miss" | "throw_again");
    for (index, (key, span)) in given.iter().enumerate() {
        if let Some((earlier, earlier_span)) =
            given[..index].iter().find(|(earlier, _)| !joins(earlier, key) && !joins(key, earlier))
        {
            let help = "keep one of them; only `go` or `move` can be joined, with one of `miss` and `throw_again`";
            let conflict = Diagnostic::new(
                Code::ConflictingEffects,
                span,
                format!("`{key}` cannot be joined with `{earlier}`"),
                help,
            );
            return Err(conflict.with_related(earlier_span, format!("`{earlier}` is given here")));
        }
    }
    let holds_here = matches!(given[..], [("miss" | "wait", _)]) || entry.miss.is_faulty() || entry.wait.is_faulty();
    match entry.freed.get() {
        Some(freed) if !holds_here && !entry.freed.items().is_empty() => Err(Diagnostic::new(
            Code::ConflictingEffects,
            &freed.span,
            "`freed` needs a piece that is held on this square",
            "use it with `wait = true`, or with a `miss` that has no `go` or `move`",
        )),
        _ => Ok(()),
    }
}
