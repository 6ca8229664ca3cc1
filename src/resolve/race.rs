//! The track, its openings, and the squares that each entry is about.

use std::collections::BTreeMap;

use super::effect::EntryEffect;
use super::faces::Faces;
use super::texts::{Scrutiny, Texts, filled};
use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned, counted};
use crate::game::race::{Blame, Effect, Opening, Square};
use crate::game::{Dice, Directory, Kind, Numbering, Players, Race};
use crate::spec::race::{OpeningSpec, SquareSpec, Target, TrackSpec};
use crate::spec::{PlaySpec, Spec};

/// Which squares there are.
#[derive(Clone, Copy)]
pub struct Extent {
    pub start: Square,
    pub goal: Square,
}

impl Extent {
    fn contains(self, square: i64) -> bool {
        (i64::from(self.start)..=i64::from(self.goal)).contains(&square)
    }

    /// The square, or `None` with a finding that begins with `subject`.
    pub fn square(self, square: i64, subject: &str, span: &Span, findings: &mut Findings) -> Option<Square> {
        if self.contains(square) {
            return Some(square as Square);
        }
        let remedy = match square {
            ..=0 => "to send a piece back to the beginning, write: go = \"start\"".to_owned(),
            1..=Race::MOST_SQUARES => {
                format!("choose one of them, or lengthen the track: squares = {}", (square + 1).min(Race::MOST_SQUARES))
            }
            _ => "choose one of them".to_owned(),
        };
        findings.add(
            Code::UnknownSquare,
            span,
            format!("{subject} square {square}, which this board does not have"),
            format!("the squares run from 1 to {}; {remedy}", self.goal),
        );
        None
    }

    pub fn target(self, target: &Spanned<Target>, key: &str, findings: &mut Findings) -> Option<Square> {
        match target.value {
            Target::Start => Some(self.start),
            Target::Square(square) => self.square(square, &format!("`{key}` leads to"), &target.span, findings),
        }
    }
}

/// The squares of one `[[square]]` entry.
pub struct Placement {
    /// Those that exist, each with its position in `at`.
    pub squares: Vec<(usize, Spanned<Square>)>,
    /// How many `at` names, where that is known.
    pub count: Option<usize>,
    pub has_range: bool,
}

impl Placement {
    /// The item for the square at `position`: the only one, or the one at that position.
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

pub fn resolve(spec: &Spanned<Spec>, texts: &mut Texts, findings: &mut Findings) -> Option<(Kind, Directory)> {
    if spec.track.is_absent() {
        findings.add(
            Code::InvalidValue,
            &spec.span,
            "the game has no board",
            "add the two lines [track] and squares = 63",
        );
    }
    let play = spec.play.or(PlaySpec::default());
    let start = start(&play, findings);
    let goal = goal(spec.track.get()?, findings)?;
    let extent = Extent { start, goal: goal.value };
    let dice = play.dice.or(Dice { count: 2, sides: 6 });

    let or_track = |span: Option<&Span>| span.unwrap_or(&goal.span).clone();
    let mut blame = Blame {
        track: goal.span.clone(),
        players: or_track(play.players.get().map(|given| &given.span)),
        dice: or_track(play.dice.get().map(|given| &given.span)),
        finish: or_track(play.finish.get().map(|given| &given.span)),
        effects: vec![None; usize::from(extent.goal) + 1],
        lists: Vec::new(),
    };
    let mut effects = vec![Effect::default(); blame.effects.len()];
    let mut faces = Faces::new(extent);
    let mut names: BTreeMap<String, Vec<Square>> = BTreeMap::new();
    for entry in spec.square.items() {
        let mut placement = place(entry, extent, findings);
        let given = EntryEffect::read(entry, &placement, extent, findings);
        for (_, name) in entry.name.value().iter().flat_map(|name| &name.0) {
            names
                .entry(name.trim().to_owned())
                .or_default()
                .extend(placement.squares.iter().map(|(_, square)| square.value));
        }
        let mut destinations = Vec::new();
        placement.squares.retain(|(position, square)| {
            let Some(effect) = given.on(*position, square, extent, findings) else { return true };
            destinations.extend(effect.jump.map(|jump| jump.to));
            let claimed = claim(square, extent, &mut blame).map(|()| effects[usize::from(square.value)] = effect);
            findings.take(claimed).is_some()
        });
        if !placement.has_range && placement.count == Some(placement.squares.len()) {
            blame.lists.push(placement.squares.iter().map(|(_, square)| square.clone()).collect());
        }
        faces.add(entry, &placement, given.is_some(), destinations, texts, findings);
    }

    let known_dice = (!play.dice.is_faulty()).then_some(dice);
    let openings =
        spec.opening.items().iter().filter_map(|entry| opening(entry, extent, known_dice, texts, findings)).collect();
    let race = Race {
        players: play.players.or(Players { fewest: 2, most: 4 }),
        dice,
        start,
        goal: extent.goal,
        start_shared: play.start_shared.or(true),
        finish: play.finish.or(Default::default()),
        occupied: play.occupied.or(Default::default()),
        openings,
        faces: faces.finish(&effects),
        effects,
        blame,
    };
    let listed = |(name, mut squares): (String, Vec<Square>)| {
        squares.sort_unstable();
        squares.dedup();
        (name, squares.iter().map(Square::to_string).collect())
    };
    let directory = Directory {
        numbering: Numbering::Track { first: start, last: extent.goal },
        names: names.into_iter().map(listed).collect(),
    };
    Some((Kind::Race(race), directory))
}

fn start(play: &PlaySpec, findings: &mut Findings) -> Square {
    match play.start.get() {
        None => 0,
        Some(start) if matches!(start.value, 0 | 1) => start.value as Square,
        Some(start) => {
            let code =
                if (0..=Race::MOST_SQUARES).contains(&start.value) { Code::InvalidValue } else { Code::UnknownSquare };
            findings.add(
                code,
                &start.span,
                format!("a race cannot start on square {}", start.value),
                "write 0 for a start field before square 1, or 1 to start on square 1",
            );
            0
        }
    }
}

fn goal(track: &Spanned<TrackSpec>, findings: &mut Findings) -> Option<Spanned<Square>> {
    let squares = track.squares.required(&track.span, "squares = 63", findings)?;
    if (Race::FEWEST_SQUARES..=Race::MOST_SQUARES).contains(squares) {
        return Some(Spanned::new(squares.value as Square, &squares.span));
    }
    let (code, fault) = match squares.value {
        ..=0 => (Code::InvalidValue, "no track"),
        1..Race::FEWEST_SQUARES => (Code::Limit, "too short"),
        _ => (Code::Limit, "too long"),
    };
    let help = format!("a track has from {} to {} squares", Race::FEWEST_SQUARES, Race::MOST_SQUARES);
    findings.add(
        code,
        &squares.span,
        format!("a track of {} squares is {fault}", squares.span.text().trim_matches('"')),
        help,
    );
    None
}

fn place(entry: &Spanned<SquareSpec>, extent: Extent, findings: &mut Findings) -> Placement {
    let at = entry.at.required(&entry.span, "at = 6", findings);
    if let Some(at) = at.filter(|_| entry.at.items().is_empty()) {
        findings.add(Code::InvalidValue, &at.span, "`at` names no square", "write it as in: at = [5, 9]");
    }
    let mut placement = Placement { squares: Vec::new(), count: None, has_range: false };
    let mut seen = vec![false; usize::from(extent.goal) + 1];
    let mut position = 0usize;
    for stretch in entry.at.items() {
        placement.has_range |= stretch.first != stretch.last;
        if let Some(outside) = [stretch.last, stretch.first].into_iter().find(|&end| !extent.contains(end)) {
            extent.square(outside, "`at` names", &stretch.span, findings);
        }
        for square in stretch.first.max(extent.start.into())..=stretch.last.min(extent.goal.into()) {
            if std::mem::replace(&mut seen[square as usize], true) {
                findings.add(
                    Code::InvalidValue,
                    &stretch.span,
                    format!("`at` names square {square} twice"),
                    "name each square once",
                );
                break;
            }
            let offset = square.abs_diff(stretch.first) as usize;
            placement.squares.push((position.saturating_add(offset), Spanned::new(square as Square, &stretch.span)));
        }
        position = position.saturating_add(stretch.last.abs_diff(stretch.first) as usize).saturating_add(1);
    }
    placement.count = (position > 0).then_some(position);
    placement
}

/// Notes that a square has an effect, unless it cannot have one.
fn claim(square: &Spanned<Square>, extent: Extent, blame: &mut Blame) -> Result<(), Diagnostic> {
    let conflict = |message: String, help: &str| Diagnostic::new(Code::ConflictingEffects, &square.span, message, help);
    let number = square.value;
    if number == extent.start || number == extent.goal {
        let role = if number == extent.start { "start" } else { "goal" };
        return Err(conflict(
            format!("square {number} is the {role}, which cannot have an effect"),
            "move the effect to another square",
        ));
    }
    match &mut blame.effects[usize::from(number)] {
        Some(first) => {
            let help = "move one of them to another square; to join `go` or `move` with `miss` or `throw_again`, write both in one entry";
            Err(conflict(format!("square {number} has two effects"), help)
                .with_related(first, "it gets its first effect here"))
        }
        free => {
            *free = Some(square.span.clone());
            Ok(())
        }
    }
}

fn opening(
    entry: &Spanned<OpeningSpec>,
    extent: Extent,
    dice: Option<Dice>,
    texts: &mut Texts,
    findings: &mut Findings,
) -> Option<Opening> {
    let to = entry.to.required(&entry.span, "to = 26", findings).and_then(|to| extent.target(to, "to", findings));
    let scrutiny = Scrutiny::allowing(&entry.allow, findings);
    let saying = filled(texts.plain(entry.saying.get(), &scrutiny, findings));
    let rule = filled(texts.markdown(entry.rule.get(), &scrutiny.leading_to(to.into_iter().collect()), findings));
    let (faces, total, span) = opening_throw(entry, dice?, findings)?;
    Some(Opening { faces, total, to: to?, when: entry.when.or(Default::default()), saying, rule, span })
}

fn opening_throw(
    entry: &Spanned<OpeningSpec>,
    dice: Dice,
    findings: &mut Findings,
) -> Option<(Option<Vec<u8>>, u16, Span)> {
    let (count, sides) = (i64::from(dice.count), i64::from(dice.sides));
    let (span, message, help) = match (entry.dice.get(), entry.total.get()) {
        (Some(_), Some(total)) => {
            findings.add(
                Code::InvalidValue,
                &total.span,
                "an opening has `dice` or `total`, not both",
                "remove one of them",
            );
            return None;
        }
        (None, None) => {
            if !entry.total.is_faulty() {
                entry.dice.required(&entry.span, "dice = [6, 3]", findings);
            }
            return None;
        }
        (None, Some(total)) if (count..=count * sides).contains(total) => {
            return Some((None, total.value as u16, total.span.clone()));
        }
        (None, Some(total)) => (
            &total.span,
            format!("{dice} never give a total of {}", total.value),
            format!("their totals run from {count} to {}", count * sides),
        ),
        (Some(list), None) => match entry.dice.items().iter().find(|face| !(1..=sides).contains(&face.value)) {
            Some(face) => (
                &face.span,
                format!("{dice} never show a {}", face.value),
                format!("their faces run from 1 to {sides}"),
            ),
            None if entry.dice.items().len() as i64 != count => (
                &list.span,
                format!(
                    "this lists {}, but the game is played with {dice}",
                    counted(entry.dice.items().len(), "number")
                ),
                "list one number for each die, or give their sum as `total`".to_owned(),
            ),
            None => {
                let faces: Vec<u8> = entry.dice.items().iter().map(|face| face.value as u8).collect();
                let total = faces.iter().copied().map(u16::from).sum();
                return Some((Some(faces), total, list.span.clone()));
            }
        },
    };
    findings.add(Code::ImpossibleThrow, span, message, help);
    None
}
