//! Builds a race from the spec. The track comes first, then its squares, and then all that may name those.

mod action;
mod branches;
mod counters;
mod decks;
mod drawn;
mod effect;
mod faces;
mod joins;
mod labels;
mod landmarks;
mod marks;
mod misplaced;
mod opening;
mod placement;
mod quiz;
mod squares;
mod thrower;
mod track;
mod wanted;

use super::pawns;
use super::texts::Texts;
use crate::diagnostic::{Code, Findings, Span, Spanned};
use crate::game::race::Blame;
use crate::game::{Board, Directory, Numbering, Pawn, Race};
use crate::play::{Dice, Players, Rules, Square};
use crate::spec::{PlaySpec, Spec};
use decks::DeckNames;
use marks::Marks;
use track::Track;

/// The least and the most that `seconds_per_turn` may be.
const SHORTEST_TURN: f64 = 1.0;
const LONGEST_TURN: f64 = 3600.0;

/// What the keys of a race may name.
struct Scope<'a> {
    track: &'a Track,
    decks: DeckNames,
    has_counters: bool,
}

/// Builds the race. Returns `None` if the spec has no track of a valid length.
pub fn resolve(spec: &Spanned<Spec>, texts: &mut Texts, findings: &mut Findings) -> Option<(Board, Directory)> {
    if spec.track.is_absent() {
        let help = "add the two lines [track] and squares = 63, or the line [maze]";
        findings.add(Code::InvalidValue, &spec.span, "the game has no board", help);
    }
    let play = spec.play.or(PlaySpec::default());
    misplaced::check(spec, &play, findings);
    let mut track = Track::read(spec, &play, findings)?;
    let branch_names = branches::add(spec, &mut track, texts, findings);
    let scope =
        Scope { track: &track, decks: DeckNames::read(spec, findings), has_counters: !spec.counters.is_absent() };

    let mut blame = blame(spec, &play, &track);
    let squares = squares::read(spec, &scope, &mut blame, texts, findings);
    let marks = Marks::of(spec, &squares, &track);
    let moving_deck = play.deck.get().and_then(|name| scope.decks.find(name, findings));
    let errors = findings.error_count();
    let (decks, deck_looks) = decks::read(spec, moving_deck, &scope, &marks, texts, findings);
    let are_cards_known =
        moving_deck.is_none_or(|deck| spec.deck.items()[deck].is_whole() && findings.error_count() == errors);
    let mut pawns = pawns(spec, texts, findings);
    let players = play.players.or(Players { fewest: 2, most: (pawns.len() as u8).max(4) });
    pawns.resize(pawns.len().max(players.most.into()), Pawn::default());
    let thrower = thrower::read(&play, moving_deck, &track, &marks, findings);

    let mut rules = Rules {
        players,
        thrower: thrower.clone().unwrap_or_default(),
        dice: play.dice.or(Dice { count: 2, sides: 6 }),
        graph: track.graph.clone(),
        branches: track.branches.iter().map(|branch| branch.value.clone()).collect(),
        laps: track.laps,
        start: track.start(),
        goal: track.last(),
        start_shared: play.start_shared.or(true),
        finish: play.finish.or(Default::default()),
        occupied: play.occupied.or(Default::default()),
        openings: Vec::new(),
        traits: squares.traits(&track),
        effects: squares.effects,
        again_on: Vec::new(),
        start_on: Vec::new(),
        decks,
        quiz: quiz::read(spec, &scope, findings),
        counters: counters::read(spec, &track, findings),
        seconds_per_turn: (play.seconds_per_turn.within(SHORTEST_TURN..=LONGEST_TURN, findings))
            .unwrap_or(Rules::USUAL_SECONDS_PER_TURN),
    };
    // What is thrown must be known before anything can be said to be impossible.
    let throws = (thrower.is_some() && are_cards_known).then(|| wanted::Throws::of(&rules));
    wanted::read_all(&play, &squares.untils, throws.as_ref(), &marks, &mut rules, findings);
    let opening_texts = opening::read_all(spec, &track, throws.as_ref(), &mut rules, &mut blame, texts, findings);

    let counter_look = counters::look(spec, texts, findings);
    let landmarks = landmarks::read(spec, &track, texts, findings);
    let faces = squares.faces;
    let marks = marks.into_looks();
    let mut race =
        Race { rules, faces, opening_texts, deck_looks, counter_look, branch_names, marks, pawns, landmarks, blame };
    let ids =
        |(name, squares): (String, Vec<Square>)| (name, squares.iter().map(|&square| race.number(square)).collect());
    let directory = Directory {
        numbering: Numbering::Track(track.addresses.clone()),
        names: squares.names.into_iter().map(ids).collect(),
        labels: labels::collect(spec, &race.faces),
        lattice: None,
    };
    if let Some(throws) = &throws {
        thrower::check_uses(&play, throws, &race, findings);
    }
    quiz::check_questions(&mut race, findings);
    // A faulty entry may be the one that was to use them.
    if findings.error_count() == 0 {
        decks::check_uses(&race, findings);
        quiz::check_uses(spec, &race, findings);
        counters::check_uses(spec, &race, findings);
    }
    labels::check(spec, &race, &directory, findings);
    Some((Board::Race(Box::new(race)), directory))
}

/// Notes where the keys that hold everywhere were typed. The squares and the openings add their places later.
fn blame(spec: &Spec, play: &PlaySpec, track: &Track) -> Blame {
    let or_track = |span: Option<&Span>| span.unwrap_or(&track.span).clone();
    Blame {
        track: track.span.clone(),
        players: or_track(play.players.span()),
        dice: or_track(play.faces.span().or(play.deck.span()).or(play.dice.span())),
        finish: or_track(play.finish.span()),
        occupied: or_track(play.occupied.span()),
        quiz: or_track(spec.quiz.span()),
        effects: vec![None; track.addresses.count()],
        stops: vec![None; track.addresses.count()],
        branches: track.branches.iter().map(|branch| branch.span.clone()).collect(),
        openings: Vec::new(),
        lists: Vec::new(),
        entries: Vec::new(),
    }
}
