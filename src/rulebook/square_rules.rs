//! What the rules say of each square by itself, for the editor. It comes from the same templates as the sheets.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::engine::Job;
use super::questions::{self, Case};
use super::subject::Subject;
use super::view::View;
use super::{Purpose, race, specials};
use crate::play::{Square, When};

/// Lists the templates to run. They must follow a job that has the whole `view`.
pub fn jobs(subject: Subject<'_>, view: &View) -> Vec<(Purpose, Job)> {
    let mut jobs = Vec::new();
    for group in specials::groups(subject) {
        // The sentence for a group lists where each of its squares leads.
        let size = if subject.race.effect(group[0]).jump.is_some() { 1 } else { group.len() };
        for squares in group.chunks(size) {
            let special = json!({ "special": specials::special(subject, squares) });
            jobs.push((Purpose::SquareRule(squares.to_vec()), Job::aside("effect.md", special)));
        }
    }
    let remarks = [ends(subject, view), openings(subject, view), questions(subject, view), forks(subject, view)];
    jobs.extend(remarks.into_iter().flatten().map(|(squares, job)| (Purpose::SquareRemark(squares), job)));
    jobs
}

type Remarks = Vec<(Vec<Square>, Job)>;

/// Gives a copy of a variable that is a table, with one of its fields changed.
fn with(table: &Json, field: &str, value: Json) -> Json {
    let mut table = table.clone();
    if table.is_object() {
        table[field] = value;
    }
    table
}

/// Asks for one of the lines that the short rules have for house rules, forks and questions.
fn short_rule(view: &View, variable: &str, value: Json) -> Job {
    let mut variables = json!({
        "version": { "has_more": true },
        "start_on": [], "again_on": [], "quiz": null, "branches": [],
        "counters": with(&view["counters"], "lap", 0.into()),
    });
    variables[variable] = value;
    Job::aside("summary-more.md", variables)
}

fn ends(subject: Subject<'_>, view: &View) -> Remarks {
    let race = subject.race;
    let mut remarks = vec![(vec![race.start], short_rule(view, "start_on", view["start_on"].clone()))];
    if race.laps.is_some() {
        remarks.push((vec![race.start], Job::aside("summary-winning.md", json!({}))));
        remarks.push((vec![race.start], short_rule(view, "counters", view["counters"].clone())));
    } else {
        remarks.push((vec![race.goal], Job::aside("winning.md", json!({ "draw_possible": false }))));
    }
    remarks
}

/// Tells of each opening on the square that it leads to, and on the start if it is thrown there.
fn openings(subject: Subject<'_>, view: &View) -> Remarks {
    let race = subject.race;
    let remark = |square: Square| {
        let concerns = |&index: &usize| {
            let opening = &race.openings[index];
            opening.to == square || (square == race.start && opening.when != When::Always)
        };
        let openings: Json = (0..race.openings.len()).filter(concerns).map(|at| race::opening(subject, at)).collect();
        let variables = json!({
            "openings": openings, "opening_order": [], "start_on": [], "again_on": [], "has_stops": false,
            "cases": with(&view["cases"], "opening_is_spent", false.into()),
        });
        (vec![square], Job::aside("openings.md", variables))
    };
    let squares: BTreeSet<_> = race.openings.iter().flat_map(|opening| [race.start, opening.to]).collect();
    squares.into_iter().map(remark).collect()
}

/// Says what an answer does, on the squares that only ask. The rule of any other says what its answer changes.
fn questions(subject: Subject<'_>, view: &View) -> Remarks {
    let race = subject.race;
    let only_asks = |&square: &Square| {
        questions::is_quizzed(race, square) && questions::case_of_square(race, square) == Case::Plain
    };
    let quiz = with(&view["quiz"], "cases", json!([Case::Plain]));
    vec![(race.all_squares().filter(only_asks).collect(), short_rule(view, "quiz", quiz))]
}

fn forks(subject: Subject<'_>, view: &View) -> Remarks {
    let remark = |index: usize| {
        let branches = json!([race::branch(subject, index)]);
        (vec![subject.race.branches[index].from], short_rule(view, "branches", branches))
    };
    (0..subject.race.branches.len()).map(remark).collect()
}
