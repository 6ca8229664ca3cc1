//! Reads the `[[square]]` entries, and gives each square its effect and its face.

use std::collections::BTreeMap;

use super::Scope;
use super::action::counters;
use super::drawn;
use super::effect::EntryEffect;
use super::faces::Faces;
use super::joins::{self, if_true};
use super::marks::Marks;
use super::placement::Placement;
use super::track::Track;
use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned};
use crate::game::race::{Blame, Face};
use crate::play::{Effect, Hold, Rules, Square, Traits};
use crate::reader::{Field, Words};
use crate::resolve::texts::Texts;
use crate::spec::Spec;
use crate::spec::race::SquareSpec;
use crate::spec::throws::WantedSpec;

/// An entry's `until`, and the squares that it holds pieces on.
pub type Until<'a> = (&'a Field<Words<WantedSpec>>, Vec<Square>);

/// What the `[[square]]` entries say, taken together. The lists are indexed by square.
pub struct Squares<'a> {
    pub effects: Vec<Effect>,
    pub faces: Vec<Face>,
    is_stop: Vec<bool>,
    /// The squares that have each name, in rising order.
    pub names: BTreeMap<String, Vec<Square>>,
    /// These are read later, when it is known what can be thrown.
    pub untils: Vec<Until<'a>>,
}

impl Squares<'_> {
    /// Gives what else bears on play about each square, but for its `until`.
    pub fn traits(&self, track: &Track) -> Vec<Traits> {
        let traits = |(square, face): (Square, &Face)| Traits {
            marks: Marks::on(face),
            until: Vec::new(),
            is_stop: self.is_stop[usize::from(square)],
            is_question: face.answer.is_some() && track.role(square).is_none(),
        };
        (0..).zip(&self.faces).map(traits).collect()
    }
}

/// Reads every `[[square]]` entry, and notes in `blame` where each effect and each list of squares was typed.
pub fn read<'a>(
    spec: &'a Spec,
    scope: &Scope<'_>,
    blame: &mut Blame,
    texts: &mut Texts,
    findings: &mut Findings,
) -> Squares<'a> {
    let (track, count) = (scope.track, scope.track.addresses.count());
    let mut effects = vec![Effect::default(); count];
    let mut extras = Extras { gains: vec![None; count], pays: vec![None; count], stops: vec![None; count] };
    let mut faces = Faces::new(&track.addresses);
    let mut links = vec![(None, None); count];
    let mut names: BTreeMap<String, Vec<Square>> = BTreeMap::new();
    let mut untils = Vec::new();
    for entry in spec.square.items() {
        let mut placement = Placement::of(entry, track, findings);
        blame.entries.push(placement.squares.clone());
        let given = EntryEffect::read(entry, &placement, scope, findings);
        for (_, name) in entry.name.value().iter().flat_map(|name| &name.0) {
            let named = names.entry(name.trim().to_owned()).or_default();
            named.extend(placement.squares.iter().map(|(_, square)| square.value));
        }
        // Give each square its effect, and drop the squares that cannot take it.
        placement.squares.retain(|(position, square)| {
            let Some(effect) = given.on(*position, square.value, track, findings) else { return true };
            let is_free = findings.take(claim_for_effect(square, track, blame)).is_some();
            if is_free {
                let index = usize::from(square.value);
                effects[index] = effect;
                links[index] = effect.jump.map_or((None, None), |jump| drawn::jump(entry, square.value, jump, track));
            }
            is_free
        });
        let has_extras = extras.add(entry, &placement, scope, findings);
        if entry.until.get().is_some() {
            let squares = placement.squares.iter().map(|(_, square)| square.value);
            untils.push((
                &entry.until,
                squares.filter(|&square| effects[usize::from(square)].hold == Hold::Until).collect(),
            ));
        }
        drawn::check(entry, track, findings);
        let is_on_main_track = placement.squares.iter().all(|(_, square)| square.value <= track.last());
        if !placement.has_range && placement.count == Some(placement.squares.len()) && is_on_main_track {
            blame.lists.push(placement.squares.iter().map(|(_, square)| square.clone()).collect());
        }
        faces.add(entry, &placement, given.is_some() || has_extras, texts, findings);
    }
    extras.finish(&mut effects, blame, findings);
    let mut faces = faces.finish(&effects);
    deal_colors(spec, track, &mut faces, findings);
    let faces = faces.into_iter().zip(links).map(|(face, (link, shortcut))| Face { link, shortcut, ..face }).collect();
    for squares in names.values_mut() {
        squares.sort_unstable();
        squares.dedup();
    }
    Squares { effects, faces, is_stop: blame.stops.iter().map(Option::is_some).collect(), names, untils }
}

/// `gain`, `pay` and `stop` for each square. They go with any effect, also with one from another entry.
struct Extras {
    gains: Vec<Option<Spanned<u16>>>,
    pays: Vec<Option<Spanned<u16>>>,
    stops: Vec<Option<Span>>,
}

impl Extras {
    /// Gives an entry's squares what it has of these keys, and returns whether it has any.
    fn add(&mut self, entry: &SquareSpec, placement: &Placement, scope: &Scope<'_>, findings: &mut Findings) -> bool {
        let gain = counters(&entry.gain, "gain", scope, findings);
        let pay = counters(&entry.pay, "pay", scope, findings);
        let stop = if_true(&entry.stop);
        if gain == 0 && pay == 0 && stop.is_none() {
            return false;
        }
        for (_, square) in &placement.squares {
            if findings.take(check_role(square, scope.track)).is_none() {
                continue;
            }
            let index = usize::from(square.value);
            self.stops[index] = self.stops[index].take().or(stop.cloned());
            for (key, amount, slot) in [("gain", gain, &mut self.gains[index]), ("pay", pay, &mut self.pays[index])] {
                match slot {
                    _ if amount == 0 => {}
                    None => *slot = Some(Spanned::new(amount, &square.span)),
                    Some(first) => {
                        let id = scope.track.addresses.id(square.value);
                        let message = format!("square {id} is given `{key}` twice");
                        let twice =
                            Diagnostic::new(Code::ConflictingEffects, &square.span, message, "keep one of them");
                        findings.push(twice.with_related(&first.span, "the first is here").about([id]));
                    }
                }
            }
        }
        true
    }

    /// Joins them with the squares' effects.
    fn finish(self, effects: &mut [Effect], blame: &mut Blame, findings: &mut Findings) {
        for (index, (effect, stop)) in effects.iter_mut().zip(self.stops).enumerate() {
            match (&stop, &blame.effects[index]) {
                (Some(stop), Some(repeat)) if effect.repeat.is_some() => {
                    let help = "keep one of them: a piece cannot both stop on a square and move on from it";
                    findings.push(joins::conflict(&("stop", stop), &("repeat", repeat), help));
                }
                _ => blame.stops[index] = stop,
            }
            for (given, amount) in [(&self.gains[index], &mut effect.gain), (&self.pays[index], &mut effect.pay)] {
                let Some(given) = given else { continue };
                *amount = given.value;
                blame.effects[index].get_or_insert_with(|| given.span.clone());
            }
        }
    }
}

/// Deals the track's `colors` in turn to the squares that have no colour of their own. Each branch begins anew.
fn deal_colors(spec: &Spec, track: &Track, faces: &mut [Face], findings: &mut Findings) {
    let Some(colors) = spec.track.value().map(|track| &track.colors) else { return };
    colors.value().iter().for_each(|colors| colors.0.limit_to(Rules::MOST_SQUARES as usize, "colours", findings));
    if let Some(span) = colors.span().filter(|_| colors.items().is_empty()) {
        let help = "remove it, or write it as in: colors = [\"red\", \"yellow\", \"blue\"]";
        findings.add(Code::InvalidValue, span, "`colors` lists no colour", help);
    }
    let main_track = 1..track.last() + 1;
    for way in std::iter::once(main_track).chain(track.branches.iter().map(|branch| branch.squares())) {
        let uncolored = faces[way.start.into()..way.end.into()].iter_mut().filter(|face| face.color.is_none());
        for (face, color) in uncolored.zip(colors.items().iter().cycle()) {
            face.color = Some(color.clone());
        }
    }
}

/// Fails for the start and the goal, on which nothing can happen.
fn check_role(square: &Spanned<Square>, track: &Track) -> Result<(), Diagnostic> {
    let Some(role) = track.role(square.value) else { return Ok(()) };
    let message = format!("square {} is the {role}, which cannot have an effect", square.value);
    let lap = if track.is_loop() { "; counters for each lap are given by `lap` under [counters]" } else { "" };
    Err(Diagnostic::new(
        Code::ConflictingEffects,
        &square.span,
        message,
        format!("move the effect to another square{lap}"),
    )
    .about([square.value]))
}

/// Records where a square gets its effect. Fails for the start, the goal, and a square that already has one.
fn claim_for_effect(square: &Spanned<Square>, track: &Track, blame: &mut Blame) -> Result<(), Diagnostic> {
    check_role(square, track)?;
    match &mut blame.effects[usize::from(square.value)] {
        Some(first) => {
            let id = track.addresses.id(square.value);
            let message = format!("square {id} has two effects");
            let help = "move one of them to another square; to join `go` or `move` with `miss` or `throw_again`, write both in one entry";
            Err(Diagnostic::new(Code::ConflictingEffects, &square.span, message, help)
                .with_related(first, "it gets its first effect here")
                .about([id]))
        }
        free => {
            *free = Some(square.span.clone());
            Ok(())
        }
    }
}
