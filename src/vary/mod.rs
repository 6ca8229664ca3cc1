//! Makes another version of a game: other seeds, and texts and cards in another order. What a square does never changes.

mod like_squares;

use std::collections::BTreeMap;

use crate::design::Version;
use crate::diagnostic::{Span, Spanned};
use crate::game::race::Face;
use crate::game::{Board, Game, Race, Text, Ties};
use crate::maze::Grid;
use crate::play::Square;
use crate::random::Random;
use crate::reader::Field;
use crate::spec::Spec;
use crate::spec::race::Fill;

/// The seeds of two versions lie this far apart, so that a spec with `seed = 2` shares no maze with one with `seed = 1`.
const SEED_STEP: i64 = 1_000_003;
/// Of so many shuffles of the texts, the one that mixes them best is taken.
const SHUFFLES: usize = 3;

/// All in which the versions of one game can differ.
#[derive(Default, PartialEq)]
pub struct Variant {
    /// Whether another seed might give another variant.
    pub can_vary: bool,
    maze: Option<Grid>,
    path_seed: Option<i64>,
    /// What each square shows, and then each card.
    contents: Vec<String>,
}

/// Changes the seed of a generated maze, or of a table's sample. Call it before the rows of tables are dealt.
pub fn seeds(spec: &mut Spec, version: Version) {
    if let Field::Given(maze) = &mut spec.maze
        && maze.plan.is_absent()
    {
        advance(&mut maze.value.seed, &maze.span, version);
    }
    if let Field::Given(track) = &mut spec.track
        && track.fill.value() == Some(&Fill::Sample)
    {
        advance(&mut track.value.seed, &track.span, version);
    }
}

/// Shuffles the texts and cards of a checked game, and changes the seed of its winding path.
pub fn game(game: &mut Game, spec: &mut Spec, ties: &Ties, version: Version) -> Variant {
    let race = match &mut game.board {
        Board::Race(race) => race,
        Board::Maze(maze) => {
            return Variant { can_vary: !maze.is_drawn, maze: Some(maze.grid.clone()), ..Variant::default() };
        }
    };
    let Field::Given(track) = &mut spec.track else { return Variant::default() };
    if track.is_winding() {
        advance(&mut track.value.seed, &track.span, version);
    }
    let groups = like_squares::groups(race, ties, !track.path.is_absent());
    if !version.is_as_written() {
        let mut random = Random::new(version.attempt.into());
        let mut moves = BTreeMap::new();
        for group in &groups {
            moves.extend(shuffle_squares(race, group, &mut random));
        }
        game.directory.labels.follow(&moves);
        shuffle_cards(race, &mut random);
    }
    let is_sample = track.fill.value() == Some(&Fill::Sample);
    let has_cards = race.decks.iter().any(|deck| deck.cards.len() > 1);
    Variant {
        can_vary: track.is_winding() || is_sample || has_cards || !groups.is_empty(),
        maze: None,
        path_seed: track.is_winding().then(|| track.seed.or(1)),
        contents: race.faces.iter().map(shown).chain(cards(race)).collect(),
    }
}

fn advance(seed: &mut Field<i64>, table: &Span, version: Version) {
    if !version.is_as_written() {
        let value = seed.or(1).wrapping_add(SEED_STEP * i64::from(version.attempt));
        *seed = Field::Given(Spanned::new(value, seed.span().unwrap_or(table)));
    }
}

/// Deals out anew what some like squares show. Returns the square that each one's contents came from, and went to.
fn shuffle_squares(race: &mut Race, squares: &[Square], random: &mut Random) -> Vec<(Square, Square)> {
    let faces: Vec<_> = squares.iter().map(|&square| race.face(square).clone()).collect();
    let contents: Vec<_> = faces.iter().map(shown).collect();
    let flaws = |order: &Vec<usize>| {
        let unmoved = order.iter().enumerate().filter(|&(to, &from)| contents[to] == contents[from]).count();
        unmoved + order.windows(2).filter(|pair| contents[pair[0]] == contents[pair[1]]).count()
    };
    let order = (0..SHUFFLES).map(|_| shuffled(squares.len(), random)).min_by_key(flaws).unwrap_or_default();
    for (&square, &from) in squares.iter().zip(&order) {
        race.faces[usize::from(square)] = faces[from].clone();
    }
    order.iter().map(|&from| squares[from]).zip(squares.iter().copied()).collect()
}

fn shuffle_cards(race: &mut Race, random: &mut Random) {
    for (deck, look) in race.rules.decks.iter_mut().zip(&mut race.deck_looks) {
        let order = shuffled(deck.cards.len(), random);
        deck.cards = order.iter().map(|&card| deck.cards[card].clone()).collect();
        look.cards = order.iter().map(|&card| look.cards[card].clone()).collect();
    }
}

fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    random.shuffle(&mut order);
    order
}

fn words(text: Option<&Text>) -> Option<&str> {
    text.map(|text| text.trim())
}

/// Describes what a player sees on a square, to compare it with another.
fn shown(face: &Face) -> String {
    let picture = face.picture.as_ref().map(|picture| &picture.from);
    format!("{:?}", [face.text.as_ref(), face.label.as_ref(), face.name.as_ref(), picture].map(words))
}

/// Does the same for each card.
fn cards(race: &Race) -> impl Iterator<Item = String> {
    let cards = race.decks.iter().zip(&race.deck_looks).flat_map(|(deck, look)| deck.cards.iter().zip(&look.cards));
    cards.map(|(card, look)| {
        let picture = look.picture.as_ref().map(|picture| &picture.from);
        format!("{:?} {:?}", card.action, [look.text.as_ref(), look.rule.as_ref(), picture].map(words))
    })
}
