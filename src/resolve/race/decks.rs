//! `[[deck]]` and its cards.

use super::Scope;
use super::action::ActionKeys;
use super::joins;
use super::marks::{Marks, comparable};
use crate::diagnostic::{Code, Diagnostic, Findings, Spanned, nearest, suggest};
use crate::game::deck::{CardLook, CardSize, DeckLook};
use crate::game::{Described, Race, Text};
use crate::play::{Action, Card, Deck, Thrower};
use crate::resolve::texts::{ProseSettings, Texts, non_blank};
use crate::spec::Spec;
use crate::spec::cards::{CardSpec, DeckName, DeckSpec, MOST_CARDS, MOST_DECKS};

/// The names of the decks in all their languages, each with the index of its deck.
pub struct DeckNames {
    names: Vec<(Text, usize)>,
    /// Whether a deck's name could not be read. An unknown name may then be that one.
    is_partial: bool,
}

impl DeckNames {
    pub fn read(spec: &Spec, findings: &mut Findings) -> Self {
        let entries = spec.deck.items();
        let mut known = Self { names: Vec::new(), is_partial: spec.deck.is_faulty() || entries.len() > MOST_DECKS };
        if let Some(extra) = entries.get(MOST_DECKS) {
            findings.add(Code::Limit, &extra.span, format!("a game has at most {MOST_DECKS} decks"), "remove this one");
        }
        for (index, entry) in entries.iter().enumerate().take(MOST_DECKS) {
            let name = entry.name.required(&entry.span, "name = \"Surprise\"", findings);
            known.is_partial |= name.is_none();
            for (_, text) in name.iter().flat_map(|name| &name.0) {
                findings.take(known.add(text, index));
            }
        }
        known
    }

    fn add(&mut self, name: &Text, index: usize) -> Result<(), Diagnostic> {
        let fault = |message: String, help: &str| Diagnostic::new(Code::InvalidValue, &name.span, message, help);
        if name.trim().is_empty() {
            return Err(fault("the deck's name is empty".to_owned(), "write it as in: name = \"Surprise\""));
        }
        if let Some((first, _)) = self.entry(name).filter(|(_, other)| *other != index) {
            let help = "give each its own name; further cards of one deck go under [[deck.card]]";
            let twice = fault(format!("two decks are called `{}`", name.value), help);
            return Err(twice.with_related(&first.span, "the first is here"));
        }
        self.names.push((name.clone(), index));
        Ok(())
    }

    fn entry(&self, typed: &str) -> Option<&(Text, usize)> {
        let typed = comparable(typed);
        self.names.iter().find(|(name, _)| comparable(name) == typed)
    }

    /// Gives the index of the deck with this name, or reports that there is none.
    pub fn find(&self, given: &Spanned<DeckName>, findings: &mut Findings) -> Option<usize> {
        let DeckName(typed) = &given.value;
        let found = self.entry(typed).map(|&(_, index)| index);
        if found.is_none() && !self.is_partial {
            let names: Vec<_> = self.names.iter().map(|(name, _)| name.as_str()).collect();
            let add = format!("add the two lines [[deck]] and name = \"{typed}\", and a [[deck.card]] for each card");
            let help = match nearest(typed, &names) {
                Some(_) => suggest(typed, &names),
                None if names.is_empty() => add,
                None => format!("{}; or {add}", suggest(typed, &names)),
            };
            findings.add(Code::UnknownName, &given.span, format!("no deck is called `{typed}`"), help);
        }
        found
    }
}

/// Reads the decks: what their cards do, and what they show. `moving` is the deck that moves the pieces.
pub fn read(
    spec: &Spec,
    moving: Option<usize>,
    scope: &Scope<'_>,
    marks: &Marks,
    texts: &mut Texts,
    findings: &mut Findings,
) -> (Vec<Deck>, Vec<DeckLook>) {
    let mut reader = CardReader { scope, marks, texts, room: MOST_CARDS };
    let decks = spec.deck.items().iter().take(MOST_DECKS).enumerate();
    decks.map(|(index, entry)| reader.deck(entry, moving == Some(index), findings)).unzip()
}

struct CardReader<'a> {
    scope: &'a Scope<'a>,
    marks: &'a Marks,
    texts: &'a mut Texts,
    /// How many more cards the game may have. It is negative once that has been reported.
    room: i64,
}

impl CardReader<'_> {
    fn deck(&mut self, entry: &Spanned<DeckSpec>, is_moving: bool, findings: &mut Findings) -> (Deck, DeckLook) {
        let name =
            self.texts.label(entry.name.get(), findings).unwrap_or_else(|| Spanned::new(String::new(), &entry.span));
        if entry.card.items().is_empty() && entry.is_whole() {
            let help = "add a [[deck.card]] below it for each card, or name a file of cards: table = \"cards.csv\"";
            findings.add(Code::InvalidValue, &name.span, "this deck has no cards", help);
        }
        let (mut cards, mut looks): (Vec<_>, Vec<_>) =
            entry.card.items().iter().filter_map(|card| self.card(card, is_moving, findings)).unzip();
        // Checking goes on after a fault, and needs a card to draw.
        if cards.is_empty() {
            cards.push(Card { action: Action::default(), count: 1, is_question: false });
            looks.push(CardLook { text: None, answer: None, picture: None, rule: None, span: entry.span.clone() });
        } else if let Some(answers) =
            entry.answers.span().filter(|_| entry.is_whole() && !cards.iter().any(|card| card.is_question))
        {
            let message = "`answers` changes nothing, since no card of this deck has an answer";
            findings.add(Code::UnusedKey, answers, message, "remove it, or give the cards an `answer`");
        }
        let deck = Deck { name: name.value.clone(), cards, reshuffle: entry.reshuffle.or(Default::default()) };
        let look = DeckLook {
            picture: entry.picture.value().cloned(),
            color: entry.color.get().cloned(),
            size: entry.size.get().cloned().unwrap_or_else(|| Spanned::new(CardSize::MINI, &name.span)),
            answers: entry.answers.or(Default::default()),
            cards: looks,
            name,
        };
        (deck, look)
    }

    fn card(
        &mut self,
        entry: &Spanned<CardSpec>,
        is_moving: bool,
        findings: &mut Findings,
    ) -> Option<(Card, CardLook)> {
        let count = self.count(entry, findings)?;
        let errors = findings.error_count();
        let keys = ActionKeys::of_card(entry, self.marks);
        let mut action = keys.read(is_moving, self.scope, findings);
        let joined = if is_moving { check_moving_card(entry, &keys) } else { joins::check(&keys.given()) };
        if findings.take(joined).is_none() {
            action = Action::default();
        }
        let described = if findings.error_count() == errors {
            Described::Card { action: action.clone(), is_question: !entry.answer.is_absent() }
        } else {
            Described::Game
        };
        let settings = ProseSettings::allowing(&entry.allow, findings).describing(described);
        let look = CardLook {
            text: non_blank(self.texts.plain(entry.text.get(), &settings, findings)),
            answer: non_blank(entry.answer.get().and_then(|answer| self.texts.answer(answer, findings))),
            picture: entry.picture.value().cloned(),
            rule: non_blank(self.texts.markdown(entry.rule.get(), &settings, findings)),
            span: entry.span.clone(),
        };
        let asks_nothing = entry.text.is_absent() && entry.picture.is_absent() && entry.rule.is_absent();
        if let Some(answer) = look.answer.as_ref().filter(|_| asks_nothing) {
            let help = "give it a `text` or a `picture`";
            findings.add(Code::InvalidValue, &answer.span, "this card has an answer, but no question", help);
        }
        Some((Card { action, count, is_question: look.answer.is_some() && !is_moving }, look))
    }

    /// Reads how many copies a card has. Returns `None` if the game has no room for them.
    fn count(&mut self, entry: &Spanned<CardSpec>, findings: &mut Findings) -> Option<u16> {
        if self.room < 0 {
            return None;
        }
        let count = entry.count.up_to(1..=MOST_CARDS, "cards", findings).unwrap_or(1);
        self.room -= count;
        if self.room < 0 {
            let message = format!("a game has at most {MOST_CARDS} cards, and this one is past that");
            let span = entry.count.span().unwrap_or(&entry.span);
            findings.add(Code::Limit, span, message, "remove some cards, or lower their `count`");
            return None;
        }
        Some(count as u16)
    }
}

/// Checks that a card which stands for a throw does just one thing.
fn check_moving_card(entry: &CardSpec, keys: &ActionKeys<'_>) -> Result<(), Diagnostic> {
    let help = "a card of the deck that moves the pieces has just one of `move`, `next`, `go` and `miss`";
    let others = [
        ("answer", entry.answer.span(), "put questions on squares, or in a deck that squares draw from"),
        ("throw_again", joins::if_true(&entry.throw_again), "`again_on` under [play] gives another card"),
        ("gain", entry.gain.span(), "squares and their cards can give counters"),
        ("pay", entry.pay.span(), "squares and their cards can cost counters"),
    ];
    if let Some((key, span, instead)) = others.into_iter().find_map(|(key, span, instead)| Some((key, span?, instead)))
    {
        let message = format!("this card stands for a throw, so it cannot have `{key}`");
        return Err(Diagnostic::new(Code::ConflictingEffects, span, message, format!("{help}; {instead}")));
    }
    match &keys.given()[..] {
        [first, second, ..] => Err(joins::conflict(second, first, help)),
        _ => Ok(()),
    }
}

/// Warns of each deck that nothing draws from.
pub fn check_uses(race: &Race, findings: &mut Findings) {
    for (index, look) in race.deck_looks.iter().enumerate() {
        if race.thrower != Thrower::Deck(index) && !race.effects.iter().any(|effect| effect.card == Some(index)) {
            let name = &look.name.value;
            let help = format!(
                "give a [[square]] the line card = \"{name}\"; or, to draw on every turn in place of dice, write under [play]: deck = \"{name}\""
            );
            findings.add(Code::UnusedDeck, &look.name.span, format!("nothing draws a card from `{name}`"), help);
        }
    }
}
