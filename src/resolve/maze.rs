//! Builds a maze from the spec, with its pieces and its ghost.

use std::ops::RangeInclusive;

use super::texts::{ProseSettings, Texts, non_blank};
use super::{out_of_place, pawns};
use crate::diagnostic::{Code, Findings, Span, Spanned, counted};
use crate::game::maze::{Ghost, Piece};
use crate::game::{Board, Directory, Maze, Numbering, Pawn};
use crate::language::Language;
use crate::maze::{Grid, Recipe, Square, parse_grid_id, plan};
use crate::picture::PictureRef;
use crate::play::{Dice, Players};
use crate::reader::Field;
use crate::spec::Spec;
use crate::spec::maze::{GhostSpec, MazeSpec, PieceSpec, Walls};

const DEFAULT_SIDE: usize = 6;
const DEFAULT_LOOPS: f64 = 0.3;
const DEFAULT_PIECES: usize = 4;
const DEFAULT_GHOST_STEPS: u8 = 3;
const MOST_GHOST_STEPS: i64 = 12;
/// Errors in a plan beyond this many are not reported.
const MOST_PLAN_ERRORS: usize = 100;

/// Builds the maze. Returns `None` if its size or its plan is invalid.
pub fn resolve(
    spec: &Spec,
    language: &Language,
    texts: &mut Texts,
    findings: &mut Findings,
) -> Option<(Board, Directory)> {
    let (keys, play) = (spec.maze.get()?, spec.play.or(Default::default()));
    let race_keys = [
        ("[[square]]", spec.square.span()),
        ("[[opening]]", spec.opening.span()),
        ("start", play.start.span()),
        ("start_shared", play.start_shared.span()),
        ("finish", play.finish.span()),
        ("occupied", play.occupied.span()),
        ("faces", play.faces.span()),
        ("deck", play.deck.span()),
        ("again_on", play.again_on.span()),
        ("start_on", play.start_on.span()),
        ("laps", play.laps.span()),
        ("seconds_per_turn", play.seconds_per_turn.span()),
        ("[[branch]]", spec.branch.span()),
        ("[[landmark]]", spec.landmark.span()),
        ("[[deck]]", spec.deck.span()),
        ("[quiz]", spec.quiz.span()),
        ("[counters]", spec.counters.span()),
    ];
    out_of_place(&race_keys, "a maze", "remove it; it belongs to a race, which has a [track]", findings);
    let has_cards = keys.walls.or(Walls::Printed) == Walls::Cards;
    let (grid, span) = initial_grid(keys, has_cards, findings)?;
    let directory = Directory {
        numbering: Numbering::Grid { columns: grid.columns as u16, rows: grid.rows as u16 },
        names: Default::default(),
        labels: Default::default(),
    };
    let mut placer = Placer { grid: &grid, directory: &directory, findings };
    let pieces = placer.pieces(spec, &span, language, texts);
    let ghost = spec.ghost.get().map(|ghost| placer.ghost(ghost, &pieces, texts));
    let count =
        if spec.piece.items().is_empty() { DEFAULT_PIECES } else { spec.piece.items().len().min(Players::MOST.into()) }
            as u8;
    if let Some(players) = play.players.get().filter(|players| players.most > count && !spec.piece.is_faulty()) {
        let message = format!("the maze has {} for up to {} players", counted(count.into(), "piece"), players.most);
        findings.add(Code::InvalidValue, &players.span, message, "allow fewer players, or give a [[piece]] for each");
    }
    let is_drawn = !keys.plan.is_absent();
    let is_meant_to_be_fair = !is_drawn && keys.fair.or(true);
    let routes = if is_meant_to_be_fair {
        pieces.iter().map(|piece| (piece.start, piece.goal.value)).collect()
    } else {
        Vec::new()
    };
    let maze = Maze {
        grid: if is_drawn { grid } else { generate(keys, &grid, routes, findings) },
        players: play.players.or(Players { fewest: count.min(2), most: count }),
        dice: play.dice.or(Dice { count: 1, sides: 6 }),
        has_cards,
        has_blindfold: play.blindfold.or(false),
        pieces,
        ghost,
        is_meant_to_be_fair,
        is_drawn,
        span,
    };
    Some((Board::Maze(Box::new(maze)), directory))
}

/// Returns the maze in the `plan`, or else a grid of the right size with every wall standing. The span is where the
/// plan or the size is given.
fn initial_grid(keys: &Spanned<MazeSpec>, has_cards: bool, findings: &mut Findings) -> Option<(Grid, Span)> {
    if !keys.plan.is_absent() {
        return drawn_grid(keys, has_cards, findings);
    }
    let mut side = |given: &Field<i64>, noun: &str| match given {
        Field::Absent => Some(DEFAULT_SIDE),
        Field::Faulty => None,
        Field::Given(given) => check_side(given.value, noun, &given.span, has_cards, findings),
    };
    let (columns, rows) = (side(&keys.columns, "column"), side(&keys.rows, "row"));
    Some((Grid::walled(columns?, rows?), keys.columns.span().unwrap_or(&keys.span).clone()))
}

/// Returns the number of columns or rows if a maze can have that many, and reports it otherwise.
fn check_side(length: i64, noun: &str, span: &Span, has_cards: bool, findings: &mut Findings) -> Option<usize> {
    let longest = if has_cards { Maze::LONGEST_SIDE_WITH_CARDS } else { Maze::LONGEST_SIDE };
    if (Maze::SHORTEST_SIDE..=longest).contains(&length) {
        return Some(length as usize);
    }
    let code = if length > longest { Code::Limit } else { Code::InvalidValue };
    let kind = if has_cards { "a maze of cards" } else { "a maze" };
    let message = format!("{kind} cannot have {length} {noun}{}", if length == 1 { "" } else { "s" });
    let help = format!("{kind} has from {} to {longest} columns and rows", Maze::SHORTEST_SIDE);
    findings.add(code, span, message, help);
    None
}

/// Reads the maze from its `plan`, and reports any keys that only a generated maze can have.
fn drawn_grid(keys: &MazeSpec, has_cards: bool, findings: &mut Findings) -> Option<(Grid, Span)> {
    let drawn = keys.plan.get()?;
    let generating = [
        ("columns", keys.columns.span()),
        ("rows", keys.rows.span()),
        ("seed", keys.seed.span()),
        ("algorithm", keys.algorithm.span()),
        ("loops", keys.loops.span()),
        ("fair", keys.fair.span()),
    ];
    out_of_place(
        &generating,
        "a maze that has a `plan`",
        "remove it, or remove the plan to have a maze generated",
        findings,
    );
    match plan::read(drawn) {
        Ok(grid) => {
            check_side(grid.columns as i64, "column", &drawn.span, has_cards, findings)?;
            check_side(grid.rows as i64, "row", &drawn.span, has_cards, findings)?;
            Some((grid, drawn.span.clone()))
        }
        Err(errors) => {
            for error in errors.into_iter().take(MOST_PLAN_ERRORS) {
                findings.add(Code::InvalidValue, &drawn.span.within_string(error.range), error.message, error.help);
            }
            None
        }
    }
}

/// Generates a maze of the same size as `blank`, in which `routes` are equally long if possible.
fn generate(keys: &MazeSpec, blank: &Grid, routes: Vec<(Square, Square)>, findings: &mut Findings) -> Grid {
    let loops = keys.loops.within(0.0..=1.0, findings).unwrap_or(DEFAULT_LOOPS);
    let (seed, algorithm) = (keys.seed.or(1) as u64, keys.algorithm.or(Default::default()));
    Recipe { columns: blank.columns, rows: blank.rows, seed, algorithm, loops, routes }.generate()
}

/// Puts the pieces and the ghost on the grid, and reports squares that they cannot have.
struct Placer<'a> {
    grid: &'a Grid,
    directory: &'a Directory,
    findings: &'a mut Findings,
}

fn picture_or(given: &Field<PictureRef>, usual: &str, span: &Span) -> PictureRef {
    given.or(PictureRef::named(Spanned::new(usual.to_owned(), span)))
}

impl Placer<'_> {
    /// Reads a square's name such as `B7`, or reports that the maze has no such square.
    fn square(&mut self, typed: &Spanned<String>, key: &str) -> Option<Square> {
        let found = self.directory.square(typed.trim()).and_then(|id| parse_grid_id(&id));
        if found.is_none() {
            let message = format!("`{key}` names square {}, which this maze does not have", typed.trim());
            let help = format!("{}: the column's letter, and then the row's number", self.directory.extent());
            self.findings.add(Code::UnknownSquare, &typed.span, message, help);
        }
        found.map(|(column, row)| usize::from(row) * self.grid.columns + usize::from(column))
    }

    /// Reads the `[[piece]]` entries. If there are none, returns the default knights.
    fn pieces(&mut self, spec: &Spec, span: &Span, language: &Language, texts: &mut Texts) -> Vec<Piece> {
        let own = pawns(spec, texts, self.findings);
        if own.is_empty() {
            let default_entry = Spanned::new(PieceSpec::default(), span);
            let name = |index: usize| language.label(&format!("knight_{}", index + 1), &[]);
            return (0..DEFAULT_PIECES)
                .filter_map(|index| self.piece(index, &default_entry, Pawn::default(), name(index)))
                .collect();
        }
        let piece = |(index, (entry, pawn)): (usize, (_, Pawn))| {
            let name = pawn.name.as_ref().map(|name| name.trim().to_owned());
            self.piece(
                index,
                entry,
                pawn,
                name.unwrap_or_else(|| language.label("piece", &[("number", &(index + 1).to_string())])),
            )
        };
        spec.piece.items().iter().zip(own).enumerate().filter_map(piece).collect()
    }

    /// Places one piece. By default the first four start in the corners, and each goal is opposite its start.
    fn piece(&mut self, index: usize, entry: &Spanned<PieceSpec>, pawn: Pawn, name: String) -> Option<Piece> {
        let (columns, last) = (self.grid.columns, self.grid.squares().len() - 1);
        let corner = [0, columns - 1, last, last + 1 - columns].get(index).copied().filter(|_| entry.start.is_absent());
        let start = corner.or_else(|| {
            let typed = entry.start.required(&entry.span, "start = \"A3\"", self.findings)?;
            self.square(typed, "start")
        });
        let goal = match &entry.goal {
            Field::Absent => Spanned::new(last - start?, &entry.span),
            Field::Faulty => return None,
            Field::Given(typed) => Spanned::new(self.square(typed, "goal")?, &typed.span),
        };
        if goal.value == start? {
            let message = format!("`{name}` starts on its goal, {}", self.grid.id(goal.value));
            self.findings.add(Code::InvalidValue, &goal.span, message, "give it another square as its `goal`");
            return None;
        }
        Some(Piece {
            name,
            pawn: Pawn { picture: Some(picture_or(&entry.picture, "knight", &entry.span)), ..pawn },
            start: start?,
            goal,
            goal_picture: picture_or(&entry.goal_picture, "princess", &entry.span),
        })
    }

    /// Reads the `[ghost]` table. By default the ghost starts on one of the free squares in the middle.
    fn ghost(&mut self, entry: &Spanned<GhostSpec>, pieces: &[Piece], texts: &mut Texts) -> Ghost {
        let is_taken = |square: Square| pieces.iter().any(|piece| piece.start == square);
        let mut starts = Vec::new();
        for typed in entry.start.items() {
            match self.square(typed, "start") {
                Some(square) if is_taken(square) => {
                    let message = format!("a piece starts on {}, so the ghost cannot", self.grid.id(square));
                    self.findings.add(Code::InvalidValue, &typed.span, message, "choose another square");
                }
                Some(square) => starts.push(square),
                None => {}
            }
        }
        if entry.start.items().is_empty() {
            let middle = |length: usize| -> RangeInclusive<usize> { (length - 1) / 2..=length / 2 };
            let (columns, rows) = (self.grid.columns, self.grid.rows);
            starts.extend(middle(rows).flat_map(|row| middle(columns).map(move |column| row * columns + column)));
            starts.retain(|&square| !is_taken(square));
            if starts.is_empty() && !entry.start.is_faulty() {
                let help = "name a free square for it, as in: start = \"B1\"";
                self.findings.add(
                    Code::InvalidValue,
                    &entry.span,
                    "pieces start on all the middle squares, so the ghost has none",
                    help,
                );
            }
        }
        starts.sort_unstable();
        starts.dedup();
        let settings = ProseSettings::allowing(&entry.allow, self.findings);
        let mut count = |given: &Field<i64>| {
            given.within(1..=MOST_GHOST_STEPS, self.findings).map_or(DEFAULT_GHOST_STEPS, |count| count as u8)
        };
        Ghost {
            steps: count(&entry.steps),
            push: count(&entry.push),
            name: non_blank(texts.label(entry.name.get(), self.findings)),
            picture: picture_or(&entry.picture, "ghost", &entry.span),
            starts,
            cry: non_blank(texts.plain(entry.cry.get(), &settings, self.findings)),
        }
    }
}
