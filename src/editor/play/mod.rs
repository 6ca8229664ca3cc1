//! The message `play`, which plays a race from its start, and puts what happened last into the game's words.

mod beats;
mod equipment;
mod table;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use self::table::{Happening, Table, Wait};
use super::kept::Extent;
use super::{Job, Reason, Refusal, Reply};
use crate::compile::Product;
use crate::diagnostic::Findings;
use crate::game::{Race, Text};
use crate::play::{Engine, Hold, Motion, Square, Throw, Thrower};
use crate::{rulebook, sheet, tune};

/// At one a second, these would take more than a day.
const MOST_ANSWERS: usize = 100_000;

#[derive(Deserialize)]
pub struct Ask {
    text: String,
    players: usize,
    seed: u64,
    answers: Vec<usize>,
}

pub fn play(job: &Job<'_>, ask: Ask) -> Result<Reply, Refusal> {
    let compiled = job.compiled(&ask.text, Extent::Board)?;
    let product = compiled.product()?;
    let race = tune::race_of(&product.game).map_err(|_| Refusal::other("only a race can be played"))?;
    let (fewest, most) = (race.players.fewest, race.players.most);
    if !(fewest.into()..=most.into()).contains(&ask.players) {
        return Err(Refusal::new(Reason::Limit, format!("this game is for {fewest} to {most} players")));
    }
    if ask.answers.len() > MOST_ANSWERS {
        return Err(Refusal::new(Reason::Limit, format!("a game has at most {MOST_ANSWERS} throws and answers")));
    }
    // Here a person answers, so either answer can come, whatever chance the odds reckon with.
    let mut rules = race.rules.clone();
    rules.quiz.iter_mut().for_each(|quiz| quiz.chance = 0.5);
    let engine = Engine::new(&rules).ok_or_else(|| Refusal::new(Reason::Limit, "this game is too large to play"))?;

    let mut table = Table::new(&engine, ask.players, ask.seed);
    for (index, &option) in ask.answers.iter().enumerate() {
        // A game that is dead stays so. It is enough to look before the last answer and after it.
        if index + 1 == ask.answers.len() {
            table.end_if_dead();
        }
        let fault = || Refusal::other(format!("answer {index} is {option}, and the game has no such option then"));
        table.answer(option).ok_or_else(fault)?;
    }
    table.end_if_dead();
    Ok(Reply::new(Teller { product, race }.play(&table)))
}

struct Teller<'a> {
    product: &'a Product,
    race: &'a Race,
}

fn plain(text: Option<&Text>) -> &str {
    text.map_or("", |text| text.trim())
}

impl Teller<'_> {
    fn play(&self, table: &Table<'_>) -> Json {
        let mover = table.turn.as_ref().map_or(table.state.mover(), |turn| turn.seat);
        let mut squares: Vec<_> = table.state.pieces().iter().map(|piece| piece.square).collect();
        table.turn.iter().for_each(|turn| squares[turn.seat] = turn.square);
        json!({
            "seats": self.seats(table, &squares),
            "seat": mover,
            "waits_for": self.wait(table.waits_for, squares[mover]),
            "events": table.happenings.iter().flat_map(|(seat, what)| self.events(*seat, what)).collect::<Vec<_>>(),
        })
    }

    fn label(&self, key: &str, values: &[(&str, &str)]) -> String {
        self.product.templates.language.label(key, values)
    }

    fn seats(&self, table: &Table<'_>, squares: &[Square]) -> Vec<Json> {
        let pawns: Vec<_> = self.race.pawns.iter().collect();
        let colors = sheet::seat_colors(&pawns, &self.product.design.theme.colors, &mut Findings::default());
        let describe = |(seat, &square): (usize, &Square)| {
            let (piece, is_moving) =
                (table.state.pieces()[seat], table.turn.as_ref().is_some_and(|turn| turn.seat == seat));
            let numbered = || self.label("piece", &[("number", &(seat + 1).to_string())]);
            json!({
                "name": pawns[seat].name.as_ref().map_or_else(numbered, |name| name.trim().to_owned()),
                "color": colors[seat].to_string(),
                "square": self.race.number(square),
                "lap": piece.lap,
                "counters": table.purses.map(|purses| purses.held()[seat]),
                "is_held": piece.hold != Hold::Free && !is_moving,
            })
        };
        squares.iter().enumerate().map(describe).collect()
    }

    /// `square` is where the mover's piece is.
    fn wait(&self, wait: Wait, square: Square) -> Json {
        let race = self.race;
        match wait {
            Wait::Throw => json!({ "kind": "throw" }),
            Wait::End(winner) => json!({ "kind": "end", "winners": Vec::from_iter(winner) }),
            Wait::Fork(index) => {
                let first = race.number(race.branches[index].first);
                let name = race.branch_names[index].as_ref().map_or(first.as_str(), |name| name.trim());
                let main = race.number(race.graph.next(square)[0]);
                json!({ "kind": "fork", "options": [{ "branch": null, "square": main }, { "branch": name, "square": first }] })
            }
            Wait::Answer(card) => {
                let (face, card) = (race.face(square), card.map(|(deck, card)| &race.deck_looks[deck].cards[card]));
                let (text, answer) = card.map_or((&face.text, &face.answer), |card| (&card.text, &card.answer));
                json!({ "kind": "answer", "question": plain(text.as_ref()), "answer": plain(answer.as_ref()) })
            }
        }
    }

    fn events(&self, seat: usize, happening: &Happening) -> Vec<Json> {
        let event = |kind: &str, mut fields: Json| {
            (fields["seat"], fields["kind"]) = (seat.into(), kind.into());
            fields
        };
        let number = |square: &Square| self.race.number(*square);
        let (kind, fields) = match happening {
            Happening::Threw(throw, dice) if dice.is_empty() => {
                let mut events = vec![event("threw", json!({ "faces": [self.face(throw)] }))];
                if let Thrower::Deck(deck) = self.race.thrower
                    && self.race.deck_looks[deck].cards[throw.index].text.is_some()
                {
                    events.push(event("drew", self.card(deck, throw.index)));
                }
                return events;
            }
            Happening::Threw(_, dice) => {
                ("threw", json!({ "faces": dice.iter().map(u8::to_string).collect::<Vec<_>>() }))
            }
            Happening::Walked(path) => ("walked", json!({ "path": path.iter().map(number).collect::<Vec<_>>() })),
            Happening::Jumped(square) => ("jumped", json!({ "path": [number(square)] })),
            Happening::Landed(square) => match self.product.rulebook.square_rules.get(square) {
                Some(rule) if !rule.is_empty() => ("rule", json!({ "square": number(square), "rule": rule })),
                _ => return Vec::new(),
            },
            Happening::Drew(deck, card) => ("drew", self.card(*deck, *card)),
            Happening::Gained(count) => ("gained", json!({ "count": count })),
            Happening::Paid(count) => ("paid", json!({ "count": count })),
            Happening::Displaced(square) => ("displaced", json!({ "square": number(square) })),
            Happening::Stayed => ("stayed", json!({})),
            Happening::SatOut => ("sat-out", json!({})),
            Happening::Freed => ("freed", json!({})),
            Happening::Again => ("again", json!({})),
            Happening::Lap => ("lap", json!({})),
        };
        vec![event(kind, fields)]
    }

    /// Gives what a card does in several versions, the longest first.
    fn effects(&self, deck: usize, card: usize) -> &[String] {
        self.product.rulebook.card_effects.get(&(deck, card)).map_or(&[], Vec::as_slice)
    }

    fn card(&self, deck: usize, card: usize) -> Json {
        let look = &self.race.deck_looks[deck];
        let text = plain(look.cards[card].text.as_ref());
        json!({ "deck": look.name.trim(), "text": text, "rule": self.effects(deck, card).first() })
    }

    /// Says what a face of the game's own shows, or a card that moves the pieces.
    fn face(&self, throw: &Throw) -> String {
        let Product { game, templates, .. } = self.product;
        let in_words = |mark: &String| rulebook::mark_in_words(self.race, game, &templates.language, mark);
        match (&throw.action.motion, &self.race.thrower) {
            (Some(Motion::By(number)), _) => number.to_string(),
            (Some(Motion::Next(marks)), _) => marks.iter().map(in_words).collect::<Vec<_>>().join(", "),
            (_, Thrower::Deck(deck)) => {
                self.effects(*deck, throw.index).last().cloned().unwrap_or_else(|| 0.to_string())
            }
            _ => self.label("start", &[]),
        }
    }
}
