//! Puts a maze's pieces and its ghost on their squares.

use std::ops::RangeInclusive;

use crate::diagnostic::{Code, Findings, Span, Spanned};
use crate::game::Pawn;
use crate::game::maze::{Ghost, Piece};
use crate::language::Language;
use crate::maze::ends::{self, End};
use crate::maze::{Form, Grid, Square, parse_grid_id};
use crate::picture::PictureRef;
use crate::play::Players;
use crate::reader::Field;
use crate::resolve::pawns;
use crate::resolve::texts::{ProseSettings, Texts, non_blank};
use crate::spec::Spec;
use crate::spec::maze::{GhostSpec, PieceSpec};

const DEFAULT_PIECES: usize = 4;
const DEFAULT_GHOST_STEPS: u8 = 3;
const MOST_GHOST_STEPS: i64 = 12;
/// In a maze with no middle column and row, the ghost may start on this many of the squares nearest the middle.
const GHOST_STARTS: usize = 3;

/// Puts the pieces and the ghost on the grid, and reports squares that they cannot have.
pub struct Placer<'a> {
    pub grid: &'a Grid,
    pub is_puzzle: bool,
    pub findings: &'a mut Findings,
}

fn picture_or(given: &Field<PictureRef>, usual: &str, span: &Span) -> PictureRef {
    given.or(PictureRef::named(Spanned::new(usual.to_owned(), span)))
}

impl Placer<'_> {
    /// Reads a square's name such as `B7`, or reports that the maze has no such square.
    fn square(&mut self, typed: &Spanned<String>, key: &str) -> Option<Square> {
        let found = parse_grid_id(typed.trim()).and_then(|place| self.grid.at(place));
        if found.is_none() {
            let message = format!("`{key}` names square {}, which this maze does not have", typed.trim());
            let naming = match self.grid.form {
                Form::Round => "the ring's letter, and then the number, which counts clockwise from the top",
                Form::Square | Form::Hex => "the column's letter, and then the row's number",
            };
            self.findings.add(Code::UnknownSquare, &typed.span, message, format!("{}: {naming}", self.grid.extent()));
        }
        found
    }

    /// Lists where the pieces start by default: at a puzzle's entrance, at a plan's doors, or in the corners.
    fn usual_starts(&self) -> Vec<Square> {
        match self.grid.door_squares() {
            doors if self.is_puzzle => {
                let entrance = || ends::doorway(self.grid, End::Entrance, |_| true).map(|(square, _)| square);
                Vec::from_iter(doors.first().copied().or_else(entrance))
            }
            doors if doors.len() >= 2 => doors,
            _ => ends::corners(self.grid).to_vec(),
        }
    }

    /// Returns the goal of a piece that names none: the furthest door or a puzzle's exit, or else the usual square.
    fn usual_goal(&self, start: Square) -> Square {
        let doors = self.grid.door_squares().into_iter().filter(|&door| door != start);
        let distance = |door: Square| self.grid.center(door).distance(self.grid.center(start));
        let exit = || ends::doorway(self.grid, End::Exit, |square| square != start).map(|(square, _)| square);
        let furthest_door = doors.max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        furthest_door.or_else(|| self.is_puzzle.then(exit)?).unwrap_or_else(|| ends::goal_for(self.grid, start))
    }

    /// Counts the pieces, including any that are faulty.
    pub fn count(&self, spec: &Spec) -> usize {
        match spec.piece.items().len() {
            _ if self.is_puzzle => 1,
            0 => self.usual_starts().len().min(DEFAULT_PIECES),
            given => given.min(Players::MOST.into()),
        }
    }

    /// Reads the `[[piece]]` entries. If there are none, returns the default knights.
    pub fn pieces(&mut self, spec: &Spec, span: &Span, language: &Language, texts: &mut Texts) -> Vec<Piece> {
        let (own, starts) = (pawns(spec, texts, self.findings), self.usual_starts());
        let (count, default_entry) = (self.count(spec), Spanned::new(PieceSpec::default(), span));
        let piece = |index: usize| {
            let entry = spec.piece.items().get(index).unwrap_or(&default_entry);
            let pawn = own.get(index).cloned().unwrap_or_default();
            let number = language.label("piece", &[("number", &(index + 1).to_string())]);
            let plain_name = pawn.name.as_ref().map_or(number, |name| name.trim().to_owned());
            let is_knight = own.is_empty() && !self.is_puzzle;
            let name =
                if is_knight { language.label(&format!("knight_{}", index + 1), &[]) } else { plain_name.clone() };
            let (start, goal) = self.start_and_goal(entry, starts.get(index).copied(), &name)?;
            let pawn = Pawn { picture: Some(picture_or(&entry.picture, "knight", &entry.span)), ..pawn };
            let goal_picture = picture_or(&entry.goal_picture, "princess", &entry.span);
            Some(Piece { name, plain_name, pawn, start, goal, goal_picture })
        };
        (0..count).filter_map(piece).collect()
    }

    fn start_and_goal(
        &mut self,
        entry: &Spanned<PieceSpec>,
        usual_start: Option<Square>,
        name: &str,
    ) -> Option<(Square, Spanned<Square>)> {
        let start = usual_start.filter(|_| entry.start.is_absent()).or_else(|| {
            let typed = entry.start.required(&entry.span, "start = \"A3\"", self.findings)?;
            self.square(typed, "start")
        });
        let goal = match &entry.goal {
            Field::Absent => Spanned::new(self.usual_goal(start?), &entry.span),
            Field::Faulty => return None,
            Field::Given(typed) => Spanned::new(self.square(typed, "goal")?, &typed.span),
        };
        if goal.value == start? {
            let message = format!("`{name}` starts on its goal, {}", self.grid.id(goal.value));
            self.findings.add(Code::InvalidValue, &goal.span, message, "give it another square as its `goal`");
            return None;
        }
        Some((start?, goal))
    }

    /// Lists the squares in the middle of the maze.
    fn middle(&self, pieces: &[Piece]) -> Vec<Square> {
        if !self.grid.is_rectangle() {
            let is_home = |square: Square| pieces.iter().any(|piece| [piece.start, piece.goal.value].contains(&square));
            let nearest = self.grid.nearest_to(self.grid.bounds().center()).into_iter();
            return nearest.filter(|&square| !is_home(square)).take(GHOST_STARTS).collect();
        }
        let middle = |length: usize| -> RangeInclusive<usize> { (length - 1) / 2..=length / 2 };
        let (columns, rows) = (self.grid.columns, self.grid.rows);
        middle(rows).flat_map(|row| middle(columns).map(move |column| row * columns + column)).collect()
    }

    /// Reads the `[ghost]` table. By default the ghost starts on one of the free squares in the middle.
    pub fn ghost(&mut self, entry: &Spanned<GhostSpec>, pieces: &[Piece], texts: &mut Texts) -> Ghost {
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
            starts = self.middle(pieces);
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
