//! The effect keys of a `[[square]]`.

use super::Scope;
use super::action::{missed_turns, nonzero};
use super::joins::{self, if_true};
use super::placement::Placement;
use super::track::Track;
use crate::diagnostic::{Code, Diagnostic, Findings, Spanned};
use crate::play::{Effect, Hold, Jump, Square};
use crate::spec::race::{Freed, SquareSpec};

/// What one entry does on each of its squares, apart from `stop` and counters, which go with any effect.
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
    pub fn read(entry: &SquareSpec, placement: &Placement, scope: &Scope<'_>, findings: &mut Findings) -> Self {
        let go = entry
            .go
            .items()
            .iter()
            .map(|target| Some(Spanned::new(scope.track.target(target, "go", findings)?, &target.span)))
            .collect();
        if let Some(list) = entry.go.get() {
            placement.check_length("go", entry.go.items().len(), &list.span, findings);
        }
        let distance = nonzero(&entry.r#move, findings).cloned();
        let mut common = Effect {
            repeat: entry.repeat.value().copied(),
            throw_again: entry.throw_again.or(false),
            hold: missed_turns(&entry.miss, true, findings).map_or(Hold::Free, Hold::Miss),
            card: entry.card.get().and_then(|name| scope.decks.find(name, findings)),
            ..Effect::default()
        };
        if entry.wait.or(false) {
            common.hold = Hold::Wait;
            common.freed_when_replaced = true;
        }
        if entry.until.get().is_some() {
            common.hold = Hold::Until;
        }
        for freed in entry.freed.items() {
            match freed.value {
                Freed::Passed => common.freed_when_passed = true,
                Freed::Replaced => common.freed_when_replaced = true,
            }
        }
        findings.take(check_combination(entry)).map_or_else(Self::default, |()| Self { common, go, distance })
    }

    /// Returns whether the entry has any effect.
    pub fn is_some(&self) -> bool {
        self.common.is_some() || !self.go.is_empty() || self.distance.is_some()
    }

    /// Returns the effect on the square at `position` in the entry's `at`, or `None` if it has no valid one.
    pub fn on(&self, position: usize, from: Square, track: &Track, findings: &mut Findings) -> Option<Effect> {
        let jump = if let Some(distance) = &self.distance {
            let to = findings.about(track.addresses.id(from), |findings| track.moved(from, distance, findings))?;
            Some(Jump { to, by: Some(distance.value as i16) })
        } else if self.go.is_empty() {
            None
        } else {
            let to = Placement::item(&self.go, position)?.as_ref()?;
            if to.value == from {
                let message = format!("square {} sends a piece to itself", track.addresses.id(from));
                let finding =
                    Diagnostic::new(Code::InvalidValue, &to.span, message, "name another square, or remove `go`");
                findings.push(finding.about([track.addresses.id(from)]));
                return None;
            }
            Some(Jump { to: to.value, by: None })
        };
        Some(Effect { jump, ..self.common }).filter(Effect::is_some)
    }
}

/// Checks that an entry's effect keys can be used together.
fn check_combination(entry: &SquareSpec) -> Result<(), Diagnostic> {
    let given = joins::given(&[
        ("go", entry.go.span()),
        ("move", entry.r#move.span()),
        ("repeat", entry.repeat.span()),
        ("miss", entry.miss.span()),
        ("throw_again", if_true(&entry.throw_again)),
        ("wait", if_true(&entry.wait)),
        ("until", entry.until.span()),
        ("card", entry.card.span()),
    ]);
    joins::check(&given)?;
    let holds_here = matches!(given[..], [("miss" | "wait" | "until", _)])
        || entry.miss.is_faulty()
        || entry.wait.is_faulty()
        || entry.until.is_faulty();
    match entry.freed.get() {
        Some(freed) if !holds_here && !entry.freed.items().is_empty() => Err(Diagnostic::new(
            Code::ConflictingEffects,
            &freed.span,
            "`freed` needs a piece that is held on this square",
            "use it with `wait = true`, with `until`, or with a `miss` that has no `go` or `move`",
        )),
        _ => Ok(()),
    }
}
