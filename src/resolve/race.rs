//! Builds a race from the spec: its track, its `[[square]]` entries and its openings.

use std::collections::BTreeMap;

use super::effect::EntryEffect;
use super::faces::Faces;
use super::opening::{check_shadows, opening};
use super::texts::Texts;
use super::{labels, out_of_place, pawns};
use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned, counted};
use crate::game::race::{Blame, Face, Link};
use crate::game::{Board, Directory, Numbering, Pawn, Race};
use crate::geometry::{Shape, TrackForm};
use crate::play::{Dice, Effect, Jump, Players, Rules, Square, SquareGraph};
use crate::spec::race::{Drawing, Orient, SquareSpec, Target, TrackSpec};
use crate::spec::{PlaySpec, Spec};

/// The first and the last square of the track.
#[derive(Clone, Copy)]
pub struct TrackBounds {
    pub start: Square,
    pub goal: Square,
}

impl TrackBounds {
    fn contains(self, square: i64) -> bool {
        (i64::from(self.start)..=i64::from(self.goal)).contains(&square)
    }

    /// Checks that a square exists. If not, adds a finding whose message begins with `subject`.
    pub fn square(self, square: i64, subject: &str, span: &Span, findings: &mut Findings) -> Option<Square> {
        if self.contains(square) {
            return Some(square as Square);
        }
        let remedy = match square {
            ..=0 => "to send a piece back to the beginning, write: go = \"start\"".to_owned(),
            1..=Rules::MOST_SQUARES => {
                format!(
                    "choose one of them, or lengthen the track: squares = {}",
                    (square + 1).min(Rules::MOST_SQUARES)
                )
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

    /// Returns the square that the value of `key` leads to, or reports that it does not exist.
    pub fn target(self, target: &Spanned<Target>, key: &str, findings: &mut Findings) -> Option<Square> {
        match target.value {
            Target::Start => Some(self.start),
            Target::Square(square) => self.square(square, &format!("`{key}` leads to"), &target.span, findings),
        }
    }
}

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

/// Builds the race. Returns `None` if the spec has no track of a valid length.
pub fn resolve(spec: &Spanned<Spec>, texts: &mut Texts, findings: &mut Findings) -> Option<(Board, Directory)> {
    if spec.track.is_absent() {
        findings.add(
            Code::InvalidValue,
            &spec.span,
            "the game has no board",
            "add the two lines [track] and squares = 63, or the line [maze]",
        );
    }
    let play = spec.play.or(PlaySpec::default());
    let start = start(&play, findings);
    check_misplaced_keys(spec, &play, findings);
    let goal = goal(spec.track.get()?, findings)?;
    let bounds = TrackBounds { start, goal: goal.value };
    let dice = play.dice.or(Dice { count: 2, sides: 6 });

    let or_track = |span: Option<&Span>| span.unwrap_or(&goal.span).clone();
    let draws_jumps = spec.track.get()?.layout.or(TrackForm::default()) == TrackForm::Serpentine;
    let mut blame = Blame {
        track: goal.span.clone(),
        players: or_track(play.players.span()),
        dice: or_track(play.dice.span()),
        finish: or_track(play.finish.span()),
        occupied: or_track(play.occupied.span()),
        effects: vec![None; usize::from(bounds.goal) + 1],
        openings: Vec::new(),
        lists: Vec::new(),
    };
    let SquareEntries { effects, faces, names } = read_squares(spec, bounds, draws_jumps, &mut blame, texts, findings);
    let known_dice = (!play.dice.is_faulty()).then_some(dice);
    if let Some(extra) = spec.opening.items().get(Rules::MOST_OPENINGS) {
        findings.add(
            Code::Limit,
            &extra.span,
            format!("a game has at most {} openings", Rules::MOST_OPENINGS),
            "one with `total` can stand for several",
        );
    }
    let (openings, opening_texts): (Vec<_>, Vec<_>) = spec
        .opening
        .items()
        .iter()
        .take(Rules::MOST_OPENINGS)
        .filter_map(|entry| opening(entry, bounds, known_dice, texts, findings))
        .collect();
    let mut pawns = pawns(spec, texts, findings);
    let players = play.players.or(Players { fewest: 2, most: (pawns.len() as u8).max(4) });
    pawns.resize(pawns.len().max(players.most.into()), Pawn::default());
    blame.openings = openings.iter().map(|opening| opening.span.clone()).collect();
    let rules = Rules {
        players,
        graph: SquareGraph::line(bounds.goal),
        dice,
        start,
        goal: bounds.goal,
        start_shared: play.start_shared.or(true),
        finish: play.finish.or(Default::default()),
        occupied: play.occupied.or(Default::default()),
        openings: openings.into_iter().map(|opening| opening.value).collect(),
        effects,
        ..Rules::plain(bounds.goal)
    };
    check_shadows(&rules, &blame.openings, findings);
    let race = Race { rules, faces, opening_texts, pawns, blame };
    let listed = |(name, mut squares): (String, Vec<Square>)| {
        squares.sort_unstable();
        squares.dedup();
        (name, squares.iter().map(Square::to_string).collect())
    };
    let directory = Directory {
        numbering: Numbering::Track { first: start, last: bounds.goal },
        names: names.into_iter().map(listed).collect(),
        labels: labels::collect(spec, &race.faces),
    };
    labels::check(spec, &race, &directory, findings);
    Some((Board::Race(Box::new(race)), directory))
}

/// What the `[[square]]` entries say, taken together.
struct SquareEntries {
    /// The effect of each square.
    effects: Vec<Effect>,
    /// What each square shows.
    faces: Vec<Face>,
    /// The squares that have each name.
    names: BTreeMap<String, Vec<Square>>,
}

/// Reads every `[[square]]` entry, and notes in `blame` where each effect and each list of squares was typed.
fn read_squares(
    spec: &Spec,
    bounds: TrackBounds,
    draws_jumps: bool,
    blame: &mut Blame,
    texts: &mut Texts,
    findings: &mut Findings,
) -> SquareEntries {
    let mut effects = vec![Effect::default(); blame.effects.len()];
    let mut faces = Faces::new(bounds);
    let mut links = vec![None; effects.len()];
    let mut names: BTreeMap<String, Vec<Square>> = BTreeMap::new();
    for entry in spec.square.items() {
        let mut placement = place(entry, bounds, findings);
        let given = EntryEffect::read(entry, &placement, bounds, findings);
        for (_, name) in entry.name.value().iter().flat_map(|name| &name.0) {
            names
                .entry(name.trim().to_owned())
                .or_default()
                .extend(placement.squares.iter().map(|(_, square)| square.value));
        }
        // Give each square its effect, and drop the squares that cannot take it.
        placement.squares.retain(|(position, square)| {
            let Some(effect) = given.on(*position, square, bounds, findings) else { return true };
            let is_free = findings.take(claim_for_effect(square, bounds, blame)).is_some();
            if is_free {
                effects[usize::from(square.value)] = effect;
            }
            is_free
        });
        let has_jump = !entry.go.is_absent() || !entry.r#move.is_absent();
        if let Some(span) = entry.draw.span()
            && !(draws_jumps && has_jump)
        {
            let help = "it needs a `go` or a `move`, and layout = \"serpentine\" under [track]";
            findings.add(Code::InvalidValue, span, "there is no jump to draw here", help);
        }
        if draws_jumps && given.is_some() {
            for (_, square) in &placement.squares {
                let index = usize::from(square.value);
                links[index] = effects[index].jump.and_then(|jump| link(entry.draw.value(), square.value, jump));
            }
        }
        if !placement.has_range && placement.count == Some(placement.squares.len()) {
            blame.lists.push(placement.squares.iter().map(|(_, square)| square.clone()).collect());
        }
        faces.add(entry, &placement, given.is_some(), texts, findings);
    }
    let mut faces = faces.finish(&effects);
    deal_colors(spec, &mut faces, findings);
    let faces = faces.into_iter().zip(links).map(|(face, link)| Face { link, ..face }).collect();
    SquareEntries { effects, faces, names }
}

/// Deals the track's `colors` in turn, from square 1 upward, to the squares that have no colour of their own.
fn deal_colors(spec: &Spec, faces: &mut [Face], findings: &mut Findings) {
    let Some(colors) = spec.track.value().map(|track| &track.colors) else { return };
    if let Some(span) = colors.span().filter(|_| colors.items().is_empty()) {
        let help = "remove it, or write it as in: colors = [\"red\", \"yellow\", \"blue\"]";
        findings.add(Code::InvalidValue, span, "`colors` lists no colour", help);
    }
    let uncolored = faces.iter_mut().skip(1).filter(|face| face.color.is_none());
    for (face, color) in uncolored.zip(colors.items().iter().cycle()) {
        face.color = Some(color.clone());
    }
}

/// Reports keys that belong to a maze, or to a track layout other than the chosen one.
fn check_misplaced_keys(spec: &Spec, play: &PlaySpec, findings: &mut Findings) {
    let mut maze_keys = vec![("[ghost]", spec.ghost.span()), ("blindfold", play.blindfold.span())];
    for piece in spec.piece.items() {
        maze_keys.extend([
            ("start", piece.start.span()),
            ("goal", piece.goal.span()),
            ("goal_picture", piece.goal_picture.span()),
        ]);
    }
    let Some(track) = spec.track.get() else { return };
    out_of_place(&maze_keys, "a race", "remove it; it belongs to a [maze]", findings);
    match track.layout.or(TrackForm::default()) {
        _ if track.layout.is_faulty() => {}
        TrackForm::Spiral => out_of_place(
            &[("columns", track.columns.span())],
            "a spiral",
            "remove it, or add: layout = \"serpentine\"",
            findings,
        ),
        TrackForm::Serpentine => {
            let shape = track.shape.span().filter(|_| track.shape.or(Shape::default()) != Shape::default());
            out_of_place(
                &[("shape", shape)],
                "a serpentine",
                "remove it; `columns` gives a serpentine its shape",
                findings,
            );
            if let Some(orient) = track.orient.get().filter(|orient| orient.value == Orient::Track) {
                let message = "a serpentine has no outside for its squares to turn to";
                findings.add(
                    Code::InvalidValue,
                    &orient.span,
                    message,
                    "remove `orient`, or write: layout = \"spiral\"",
                );
            }
        }
    }
}

/// Decides how a jump is drawn. By default a `move` is an arrow, and a `go` is a ladder or a snake.
fn link(chosen: Option<&Drawing>, from: Square, jump: Jump) -> Option<Link> {
    match chosen {
        Some(Drawing::None) => None,
        Some(Drawing::Snake) => Some(Link::Snake),
        Some(Drawing::Ladder) => Some(Link::Ladder),
        Some(Drawing::Arrow) => Some(Link::Arrow),
        None if jump.by.is_some() => Some(Link::Arrow),
        None => Some(if jump.to > from { Link::Ladder } else { Link::Snake }),
    }
}

/// Returns the square on which pieces start, which is 0 or 1.
fn start(play: &PlaySpec, findings: &mut Findings) -> Square {
    match play.start.get() {
        None => 0,
        Some(start) if matches!(start.value, 0 | 1) => start.value as Square,
        Some(start) => {
            let code =
                if (0..=Rules::MOST_SQUARES).contains(&start.value) { Code::InvalidValue } else { Code::UnknownSquare };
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

/// Returns the last square, or reports that the track cannot have that length.
fn goal(track: &Spanned<TrackSpec>, findings: &mut Findings) -> Option<Spanned<Square>> {
    let squares = track.squares.required(&track.span, "squares = 63", findings)?;
    if (Rules::FEWEST_SQUARES..=Rules::MOST_SQUARES).contains(squares) {
        return Some(Spanned::new(squares.value as Square, &squares.span));
    }
    let (code, fault) = match squares.value {
        ..=0 => (Code::InvalidValue, "no track"),
        1..Rules::FEWEST_SQUARES => (Code::Limit, "too short"),
        _ => (Code::Limit, "too long"),
    };
    let mut help = format!("a track has from {} to {} squares", Rules::FEWEST_SQUARES, Rules::MOST_SQUARES);
    if track.table.span() == Some(&squares.span) {
        help += ": one for each row of the table and one for the goal, unless `squares` is given";
        help += if squares.value < Rules::FEWEST_SQUARES {
            "; to use each row several times, add: squares = 30 and fill = \"repeat\""
        } else {
            "; to draw some of the rows, add: squares = 60 and fill = \"sample\""
        };
    }
    findings.add(code, &squares.span, format!("a track of {} squares is {fault}", squares.value), help);
    None
}

/// Expands an entry's `at` into squares, and reports those that do not exist or are named twice.
fn place(entry: &Spanned<SquareSpec>, bounds: TrackBounds, findings: &mut Findings) -> Placement {
    let at = entry.at.required(&entry.span, "at = 6", findings);
    if let Some(at) = at.filter(|_| entry.at.items().is_empty()) {
        findings.add(Code::InvalidValue, &at.span, "`at` names no square", "write it as in: at = [5, 9]");
    }
    let mut placement = Placement { squares: Vec::new(), count: None, has_range: false };
    let mut seen = vec![false; usize::from(bounds.goal) + 1];
    let mut position = 0usize;
    for range in entry.at.items() {
        placement.has_range |= range.first != range.last;
        if let Some(outside) = [range.last, range.first].into_iter().find(|&end| !bounds.contains(end)) {
            bounds.square(outside, "`at` names", &range.span, findings);
        }
        for square in range.squares_within(bounds.start.into(), bounds.goal.into()) {
            if std::mem::replace(&mut seen[square as usize], true) {
                findings.add(
                    Code::InvalidValue,
                    &range.span,
                    format!("`at` names square {square} twice"),
                    "name each square once",
                );
                break;
            }
            let offset = range.position(square);
            placement.squares.push((position.saturating_add(offset), Spanned::new(square as Square, &range.span)));
        }
        position = position.saturating_add(range.position(range.last)).saturating_add(1);
    }
    placement.count = (position > 0).then_some(position);
    placement
}

/// Records where a square gets its effect. Fails for the start, the goal, and a square that already has one.
fn claim_for_effect(square: &Spanned<Square>, bounds: TrackBounds, blame: &mut Blame) -> Result<(), Diagnostic> {
    let conflict = |message: String, help: &str| Diagnostic::new(Code::ConflictingEffects, &square.span, message, help);
    let number = square.value;
    if number == bounds.start || number == bounds.goal {
        let role = if number == bounds.start { "start" } else { "goal" };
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
