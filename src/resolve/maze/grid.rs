//! A maze's squares: its form, its size and its shape, or else its plan.

use std::f64::consts::PI;

use kurbo::Size;

use super::shape;
use crate::diagnostic::{Code, Findings, Span, Spanned};
use crate::files::Files;
use crate::game::Maze;
use crate::maze::{Form, Grid, Lattice, Silhouette, plan};
use crate::reader::Field;
use crate::resolve::{Texts, out_of_place};
use crate::spec::maze::{MazeSpec, Walls};

/// The size of a maze for dice, in columns and rows or in rings, and in squares if it has a shape.
const DEFAULT_SIDE: usize = 6;
const DEFAULT_SHAPED_SQUARES: usize = 40;
/// A puzzle without a shape is this many times as wide as high, so that it fills a page between its two pictures.
const PUZZLE_ASPECT: f64 = 1.15;
/// The mean area of a square on a round grid, in pitches.
const ROUND_SQUARE_AREA: f64 = 1.3;
/// A shape needs this many squares, and its parts must be this many squares thick. By default a puzzle's are thicker.
const FEWEST_SHAPED_SQUARES: f64 = 20.0;
const LEAST_THICKNESS: f64 = 1.7;
const PUZZLE_THICKNESS: f64 = 2.8;
/// Errors in a plan beyond this many are not reported.
const MOST_PLAN_ERRORS: usize = 100;

/// Returns the maze in the `plan`, or else a grid with every wall standing. The span is where its size is given.
pub fn initial(
    keys: &Spanned<MazeSpec>,
    texts: &mut Texts,
    files: &Files,
    findings: &mut Findings,
) -> Option<(Grid, Span)> {
    if !keys.plan.is_absent() {
        return drawn(keys, findings);
    }
    let form = keys.grid.or(Form::Square);
    let has_cards = has_cards(keys);
    let mut side = |given: &Field<i64>, noun: &str| match given {
        Field::Absent => Some(None),
        Field::Faulty => None,
        Field::Given(given) => check_side(given.value, noun, &given.span, has_cards, findings).map(Some),
    };
    let sides = match form {
        Form::Round => side(&keys.rings, "ring").map(|rings| (rings, rings)),
        Form::Square | Form::Hex => side(&keys.columns, "column").zip(side(&keys.rows, "row")),
    };
    if keys.grid.is_faulty() || keys.shape.is_faulty() || !are_keys_of(form, keys, findings) {
        return None;
    }
    let span = [keys.columns.span(), keys.rings.span(), keys.rows.span().filter(|_| !keys.shape.is_absent())];
    let span = span.into_iter().flatten().next().unwrap_or(&keys.span).clone();
    let puzzle_squares = keys.puzzle.or(false).then(|| keys.difficulty.or(Default::default()).squares());
    let lattice = match keys.shape.get() {
        Some(given) => {
            let shape = shape::silhouette(given, texts, files, findings)?;
            let blame = if sides? == (None, None) { &given.span } else { &span };
            shaped(form, &shape, sides?, puzzle_squares, blame, findings)?
        }
        None => whole(form, sides?, puzzle_squares),
    };
    Some((Grid::walled(lattice), span))
}

pub fn has_cards(keys: &MazeSpec) -> bool {
    keys.walls.or(Walls::Printed) == Walls::Cards
}

/// Reports sizes that another form of grid takes, and says whether there were none.
fn are_keys_of(form: Form, keys: &MazeSpec, findings: &mut Findings) -> bool {
    let errors = findings.error_count();
    if form == Form::Round {
        let sizes = [("columns", keys.columns.span()), ("rows", keys.rows.span())];
        out_of_place(&sizes, "a round maze", "give its size as in: rings = 6", findings);
    } else {
        let help = "add grid = \"round\", or give `columns` and `rows`";
        out_of_place(&[("rings", keys.rings.span())], "a maze that is not round", help, findings);
    }
    findings.error_count() == errors
}

/// Returns the number of columns, rows or rings if a maze can have that many, and reports it otherwise.
fn check_side(length: i64, noun: &str, span: &Span, has_cards: bool, findings: &mut Findings) -> Option<usize> {
    let (kind, longest, nouns) = match noun {
        "ring" => ("a round maze", Maze::MOST_RINGS, "rings, of which the middle is the first"),
        _ if has_cards => ("a maze of cards", Maze::LONGEST_SIDE_WITH_CARDS, "columns and rows"),
        _ => ("a maze", Maze::LONGEST_SIDE, "columns and rows"),
    };
    if (Maze::SHORTEST_SIDE..=longest).contains(&length) {
        return Some(length as usize);
    }
    let code = if length > longest { Code::Limit } else { Code::InvalidValue };
    let message = format!("{kind} cannot have {length} {noun}{}", if length == 1 { "" } else { "s" });
    findings.add(code, span, message, format!("{kind} has from {} to {longest} {nouns}", Maze::SHORTEST_SIDE));
    None
}

/// The columns and the rows that the spec gives. On a round grid, both are its rings.
type Sides = (Option<usize>, Option<usize>);

/// Makes a grid without a shape. A puzzle keeps its usual proportions where only one side is given.
fn whole(form: Form, (columns, rows): Sides, puzzle_squares: Option<usize>) -> Lattice {
    let Some(squares) = puzzle_squares else {
        return Lattice::new(form, columns.unwrap_or(DEFAULT_SIDE), rows.unwrap_or(DEFAULT_SIDE));
    };
    let side = |length: f64| (length.round() as i64).clamp(Maze::SHORTEST_SIDE, Maze::LONGEST_SIDE) as usize;
    // Rows of hexagons lie closer together, which makes up for the aspect.
    let aspect = if form == Form::Hex { 1.0 } else { PUZZLE_ASPECT };
    let usual = if form == Form::Round { squares as f64 * ROUND_SQUARE_AREA / PI } else { squares as f64 * aspect };
    let columns = columns.unwrap_or_else(|| side(rows.map_or(usual.sqrt(), |rows| rows as f64 * aspect)));
    Lattice::new(form, columns, rows.unwrap_or_else(|| side(columns as f64 / aspect)))
}

/// Makes a grid in a shape, as large as the given sides allow, or reports the sizes that would show the shape.
fn shaped(
    form: Form,
    shape: &Silhouette,
    (columns, rows): Sides,
    puzzle_squares: Option<usize>,
    blame: &Span,
    findings: &mut Findings,
) -> Option<Lattice> {
    // A scale is the number of squares to one unit of the silhouette.
    let span = form.span(shape);
    let longest = if form == Form::Round { Maze::MOST_RINGS } else { Maze::LONGEST_SIDE } as f64;
    let scale_for = |squares: f64, thickness: f64| (squares / shape.area()).sqrt().max(thickness / shape.thickness());
    let (least, most) = (scale_for(FEWEST_SHAPED_SQUARES, LEAST_THICKNESS), longest / span.max_side());
    let [fewest_columns, fewest_rows] = [span.width, span.height].map(|length| (least * length).ceil());
    let [most_columns, most_rows] = [span.width, span.height].map(|length| (most * length + 1e-9).floor());
    if fewest_columns > most_columns || fewest_rows > most_rows {
        let help = "use a bolder picture, or fewer letters; a new line, typed as \\n, makes a long text less wide";
        findings.add(Code::Limit, blame, "this shape's parts are too thin for even the largest maze", help);
        return None;
    }
    let usual = match puzzle_squares {
        Some(squares) => scale_for(squares as f64, PUZZLE_THICKNESS),
        None => scale_for(DEFAULT_SHAPED_SQUARES as f64, LEAST_THICKNESS),
    };
    let given = [(columns, span.width), (rows, span.height)].map(|(side, length)| Some(side? as f64 / length));
    let by_default = (usual * span.width).ceil().min(most_columns) / span.width;
    let scale = given.into_iter().flatten().reduce(f64::min).unwrap_or(by_default);
    let is_in_range = (least - 1e-9..=most + 1e-9).contains(&scale);
    let Size { width, height } = span * scale;
    let side = |length: f64| if form == Form::Square { length.round() } else { (length - 1e-6).ceil() } as usize;
    let lattice = is_in_range.then(|| Lattice::new(form, side(width), side(height)).cut(shape)).flatten();
    if lattice.as_ref().is_none_or(|lattice| lattice.squares().len() < Maze::FEWEST_SQUARES) {
        let help = if form == Form::Round {
            format!("this shape takes from {fewest_columns} to {most_columns} rings")
        } else {
            format!(
                "this shape takes from {fewest_columns} to {most_columns} columns, or from {fewest_rows} to {most_rows} rows"
            )
        };
        let (code, message) = match scale > most {
            true => (Code::Limit, "at this size the shape's other side would be too long"),
            false => (Code::InvalidValue, "so few squares cannot show this shape"),
        };
        findings.add(code, blame, message, help);
        return None;
    }
    lattice
}

/// Reads the maze from its `plan`, and reports any keys that only a generated maze can have.
fn drawn(keys: &MazeSpec, findings: &mut Findings) -> Option<(Grid, Span)> {
    let drawn = keys.plan.get()?;
    let generating = [
        ("grid", keys.grid.span().filter(|_| keys.grid.or(Form::Square) != Form::Square)),
        ("shape", keys.shape.span()),
        ("columns", keys.columns.span()),
        ("rows", keys.rows.span()),
        ("rings", keys.rings.span()),
        ("seed", keys.seed.span()),
        ("algorithm", keys.algorithm.span()),
        ("loops", keys.loops.span()),
        ("fair", keys.fair.span()),
        ("difficulty", keys.difficulty.span()),
    ];
    let help = "remove it, or remove the plan to have a maze generated";
    out_of_place(&generating, "a maze that has a `plan`", help, findings);
    match plan::read(drawn) {
        Ok(grid) => {
            check_side(grid.columns as i64, "column", &drawn.span, has_cards(keys), findings)?;
            check_side(grid.rows as i64, "row", &drawn.span, has_cards(keys), findings)?;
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
