//! The message `draw`: the board, with all that the page knows of its squares, and the findings.

mod entries;
pub mod findings;
mod keys;
pub mod plain_spec;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

pub use entries::Entries;

use super::compiled::Compiled;
use super::kept::Extent;
use super::{Job, Refusal, Reply};
use crate::api::inspect::{hundredths, point};
use crate::compile::Product;
use crate::diagnostic::{Location, Span};
use crate::export::svg;
use crate::game::{Board, Maze, Race};
use crate::play::{Opening, Square};
use crate::scene::Page;
use crate::sheet::Placed;

#[derive(Deserialize)]
pub struct Ask {
    text: String,
}

pub fn draw(job: &Job<'_>, ask: Ask) -> Result<Reply, Refusal> {
    let compiled = job.compiled_anew(&ask.text, Extent::Board)?;
    let drawn = compiled.drawn.as_ref().and_then(|product| {
        let sheet = product.composition.sheets.first()?;
        let page = sheet.pages.first()?;
        Some((board(&compiled, product, page, &job.editor.spec), svg::for_screen(sheet, page)))
    });
    let (board, picture) = drawn.unwrap_or_default();
    let mut reply = json!({ "spec": compiled.spec, "findings": compiled.findings });
    reply["board"] = board;
    Ok(Reply::new(reply).attaching(picture))
}

fn board(compiled: &Compiled, product: &Product, page: &Page, spec: &Location) -> Json {
    let (kind, players, squares) = match &product.game.board {
        Board::Race(race) => ("race", race.players, race_squares(compiled, product, race, spec)),
        Board::Maze(maze) => ("maze", maze.players, maze_squares(product, maze, spec)),
    };
    let colors = product.design.theme.colors.for_squares();
    let colors: Map<_, _> = colors.map(|(name, color)| (name.to_owned(), color.to_string().into())).collect();
    let media = page.media();
    let view = [media.x0, media.y0, media.width(), media.height()].map(hundredths);
    let mut board = json!({
        "title": product.game.title.value,
        "kind": kind,
        "theme": compiled.theme,
        "view": view,
        "colors": colors,
        "players": [players.fewest, players.most],
    });
    board["squares"] = squares.into();
    board
}

/// Describes a square of which the spec says nothing.
fn bare_square(id: String, role: &str, placed: &Placed, rule: &[&str]) -> Json {
    let sentences: Vec<_> = rule.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).collect();
    json!({
        "id": id,
        "role": role,
        "center": point(&placed.center),
        "outline": placed.outline.0.iter().map(point).collect::<Vec<_>>(),
        "keys": {},
        "table_keys": [],
        "table": null,
        "jump": null,
        "rule": (!sentences.is_empty()).then(|| sentences.join(" ")),
        "line": null,
    })
}

fn line_in(spec: &Location, span: &Span) -> Option<usize> {
    (span.source.location == *spec && !span.range.is_empty()).then(|| span.line())
}

fn race_squares(compiled: &Compiled, product: &Product, race: &Race, spec: &Location) -> Vec<Json> {
    let start_rule = product.templates.language.label("start_of_all", &[]);
    let describe = |(square, placed): (Square, &Placed)| {
        let (role, mut rule) = match square {
            _ if square == race.start => ("start", vec![start_rule.as_str()]),
            _ if race.is_goal(square) => ("goal", Vec::new()),
            _ => ("plain", Vec::new()),
        };
        rule.extend(product.rulebook.square_rules.get(&square).map(String::as_str));
        rule.extend(product.rulebook.square_remarks.get(&square).into_iter().flatten().map(String::as_str));
        let mut json = bare_square(race.number(square), role, placed, &rule);
        json["jump"] = json!(race.effect(square).jump.map(|jump| race.number(jump.to)));

        let given = compiled.entries.given_to(square);
        json["keys"] = given.iter().map(|given| (given.key, given.value.clone())).collect();
        let from_table = || given.iter().filter(|given| given.span.is_in_table());
        json["table_keys"] = from_table().map(|given| given.key).collect();
        if from_table().next().is_some() {
            json["table"] = json!(plain_spec::table_file(&compiled.spec["track"]));
        }
        let is_opened_to = |(opening, _): &(&Opening, _)| opening.to == square;
        let opening = race.openings.iter().zip(&race.blame.openings).find(is_opened_to).map(|(_, span)| span);
        let places = race.blame.effect(square).into_iter().chain(given.iter().map(|given| &given.span)).chain(opening);
        json["line"] = json!(places.filter_map(|span| line_in(spec, span)).next());
        json
    };
    race.all_squares().zip(&product.composition.squares).map(describe).collect()
}

/// Describes the squares where a piece starts or ends. One square may be the goal of several, or serve as both.
fn maze_squares(product: &Product, maze: &Maze, spec: &Location) -> Vec<Json> {
    let label = |key: &str, piece: &str| product.templates.language.label(key, &[("piece", piece)]);
    let mut ends: BTreeMap<_, (_, Vec<String>, _)> = BTreeMap::new();
    for piece in &maze.pieces {
        let name = if maze.has_colors { &piece.name } else { &piece.plain_name };
        let line = line_in(spec, &piece.goal.span);
        for (square, role) in [(piece.start, "start"), (piece.goal.value, "goal")] {
            // A puzzle's piece only stands for the solver.
            let rule = label(&if maze.is_puzzle { role.to_owned() } else { format!("{role}_of_piece") }, name);
            ends.entry(square).or_insert((role, Vec::new(), line)).1.push(rule);
        }
    }
    let describe = |(square, (role, rule, line)): (usize, (&str, Vec<String>, Option<usize>))| {
        let rule: Vec<_> = rule.iter().map(String::as_str).collect();
        let mut json = bare_square(maze.grid.id(square), role, product.composition.squares.get(square)?, &rule);
        json["line"] = json!(line);
        Some(json)
    };
    ends.into_iter().filter_map(describe).collect()
}
