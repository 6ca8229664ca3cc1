//! Builds a maze from the spec, with its pieces and its ghost.

mod grid;
mod pieces;
mod shape;

use std::sync::Arc;

use self::pieces::Placer;
use super::out_of_place;
use super::texts::Texts;
use crate::diagnostic::{Code, Findings, counted};
use crate::files::Files;
use crate::game::maze::Piece;
use crate::game::{Board, Directory, Maze, Numbering};
use crate::language::Language;
use crate::maze::ends::{self, End};
use crate::maze::{Grid, Recipe, puzzle};
use crate::play::{Dice, Players};
use crate::spec::Spec;
use crate::spec::maze::{MazeSpec, Setting};

const DEFAULT_LOOPS: f64 = 0.3;

/// Builds the maze. Returns `None` if its size, its shape or its plan is invalid.
pub fn resolve(
    spec: &Spec,
    language: &Language,
    texts: &mut Texts,
    files: &Files,
    findings: &mut Findings,
) -> Option<(Board, Directory)> {
    let (keys, play) = (spec.maze.get()?, spec.play.or(Default::default()));
    let is_puzzle = keys.puzzle.or(false);
    check_keys(spec, keys, findings);
    let (grid, span) = grid::initial(keys, texts, files, findings)?;
    let has_cards = grid::has_cards(keys) && !is_puzzle && suits_cards(keys, &grid, findings);
    let directory = Directory {
        numbering: Numbering::Grid { columns: grid.columns as u16, rows: grid.rows as u16 },
        names: Default::default(),
        labels: Default::default(),
        lattice: Some(Arc::clone(&grid.lattice)),
    };
    let mut placer = Placer { grid: &grid, is_puzzle, findings };
    let count = placer.count(spec) as u8;
    let pieces = placer.pieces(spec, &span, language, texts);
    let ghost = spec.ghost.get().filter(|_| !is_puzzle).map(|ghost| placer.ghost(ghost, &pieces, texts));
    let has_too_few = |players: &Players| players.most > count && !spec.piece.is_faulty() && !is_puzzle;
    if let Some(players) = play.players.get().filter(|players| has_too_few(players)) {
        let message = format!("the maze has {} for up to {} players", counted(count.into(), "piece"), players.most);
        findings.add(Code::InvalidValue, &players.span, message, "allow fewer players, or give a [[piece]] for each");
    }
    let is_drawn = !keys.plan.is_absent();
    let is_meant_to_be_fair = !is_drawn && !is_puzzle && keys.fair.or(true);
    let is_castle = is_castle(keys, &grid, has_cards && spec.piece.items().is_empty(), findings);
    let mut grid = if is_drawn { grid } else { generate(keys, grid, &pieces, is_meant_to_be_fair, findings) };
    if is_puzzle {
        open_doorways(&mut grid, &pieces);
    }
    let maze = Maze {
        grid,
        players: play.players.or(Players { fewest: count.min(2), most: count }),
        dice: play.dice.or(Dice { count: 1, sides: 6 }),
        has_cards,
        has_blindfold: play.blindfold.or(false),
        has_colors: true,
        pieces,
        ghost,
        is_puzzle,
        is_castle,
        is_meant_to_be_fair,
        is_drawn,
        span,
    };
    Some((Board::Maze(Box::new(maze)), directory))
}

/// Reports the keys that belong to a race, and those that belong to the other kind of maze.
fn check_keys(spec: &Spec, keys: &MazeSpec, findings: &mut Findings) {
    let play = spec.play.or(Default::default());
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
        ("[[deck]]", spec.deck.span()),
        ("[quiz]", spec.quiz.span()),
        ("[[landmark]]", spec.landmark.span()),
        ("[counters]", spec.counters.span()),
    ];
    out_of_place(&race_keys, "a maze", "remove it; it belongs to a race, which has a [track]", findings);
    if !keys.puzzle.or(false) {
        let difficulty = keys.difficulty.span().filter(|_| !keys.puzzle.is_faulty() && keys.plan.is_absent());
        let help = "add puzzle = true for a maze that is solved with a pencil, or remove it";
        return out_of_place(&[("difficulty", difficulty)], "a maze for dice", help, findings);
    }
    let game_keys = [
        ("fair", keys.fair.span().filter(|_| keys.plan.is_absent())),
        ("walls = \"cards\"", keys.walls.span().filter(|_| grid::has_cards(keys))),
        ("setting", keys.setting.span()),
        ("[ghost]", spec.ghost.span()),
        ("players", play.players.span()),
        ("dice", play.dice.span()),
        ("first", play.first.span()),
        ("blindfold", play.blindfold.span()),
        ("needs", play.needs.span()),
    ];
    out_of_place(&game_keys, "a puzzle", "remove it, or remove puzzle = true to have a game with dice", findings);
    if let Some(second) = spec.piece.items().get(1) {
        let help = "keep one [[piece]]: its `picture` stands at the entrance, and its `goal_picture` at the exit";
        findings.add(Code::InvalidValue, &second.span, "a puzzle has one way in and one way out", help);
    }
}

/// Says whether the walls can be on cards, and reports it if not.
fn suits_cards(keys: &MazeSpec, grid: &Grid, findings: &mut Findings) -> bool {
    if let Some(span) = keys.walls.span().filter(|_| !grid.is_rectangle()) {
        let help = "remove `walls` to have them printed, or remove `grid` and `shape`";
        findings.add(Code::InvalidValue, span, "walls can be on cards only in a rectangle of squares", help);
    }
    grid.is_rectangle()
}

/// Says whether the maze is drawn as a castle. It is by default where the usual knights play with cards.
fn is_castle(keys: &MazeSpec, grid: &Grid, is_for_knights: bool, findings: &mut Findings) -> bool {
    let longest = Maze::LONGEST_SIDE_WITH_CARDS;
    let can_be = grid.is_rectangle() && grid.doors.is_empty() && grid.columns.max(grid.rows) as i64 <= longest;
    let Some(setting) = keys.setting.get().filter(|_| !keys.puzzle.or(false)) else { return can_be && is_for_knights };
    if setting.value == Setting::Castle && !can_be {
        let message = format!("a castle is a rectangle of up to {longest} by {longest} squares, with no doors");
        findings.add(Code::InvalidValue, &setting.span, message, "remove `setting`, or make the maze such a rectangle");
    }
    can_be && setting.value == Setting::Castle
}

/// Opens walls of `blank` to make a puzzle, or a maze in which the routes are equally long if they are meant to be.
fn generate(
    keys: &MazeSpec,
    blank: Grid,
    pieces: &[Piece],
    is_meant_to_be_fair: bool,
    findings: &mut Findings,
) -> Grid {
    let is_puzzle = keys.puzzle.or(false);
    let loops = keys.loops.within(0.0..=1.0, findings).unwrap_or(if is_puzzle { 0.0 } else { DEFAULT_LOOPS });
    let (seed, algorithm) = (keys.seed.or(1) as u64, keys.algorithm.or(Default::default()));
    let routes = pieces.iter().filter(|_| is_meant_to_be_fair).map(|piece| (piece.start, piece.goal.value)).collect();
    let recipe = Recipe { blank, seed, algorithm, loops, routes };
    match pieces.first().filter(|_| is_puzzle) {
        Some(piece) => puzzle::generate(recipe, piece.start, piece.goal.value, keys.difficulty.or(Default::default())),
        None => recipe.generate(),
    }
}

/// Opens the outer wall at each end of a puzzle that lies against it and has no door yet.
fn open_doorways(grid: &mut Grid, pieces: &[Piece]) {
    for (end, square) in pieces.iter().flat_map(|piece| [(End::Entrance, piece.start), (End::Exit, piece.goal.value)]) {
        if !grid.door_squares().contains(&square)
            && let Some((square, side)) = ends::doorway(grid, end, |other| other == square)
        {
            grid.set_open(square, side, true);
        }
    }
}
