//! Decides what each square shows when several entries name it.
//!
//! The entry that names fewer squares wins. A range without an effect is only *decoration*: it
//! applies to the squares that have nothing of their own.

use super::placement::Placement;
use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned};
use crate::game::race::Face;
use crate::game::{Address, Addresses, Described, Text};
use crate::picture::PictureRef;
use crate::play::Effect;
use crate::resolve::texts::{ProseSettings, Texts, non_blank};
use crate::spec::race::SquareSpec;

/// The priority of an entry's value. The lower rank wins, comparing the fields in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_decoration: bool,
    squares: usize,
}

/// The best value offered so far for one key of one square.
#[derive(Clone)]
struct Slot<T>(Option<(Rank, T)>);

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// A value that remembers the text it was read from.
trait Written: Clone {
    fn as_written(&self) -> &Spanned<String>;
}

impl Written for Spanned<String> {
    fn as_written(&self) -> &Spanned<String> {
        self
    }
}

impl Written for PictureRef {
    fn as_written(&self) -> &Spanned<String> {
        &self.from
    }
}

impl<T: Written> Slot<T> {
    /// Keeps `value` unless the slot holds one of a better rank. Reports two values that clash.
    fn offer(&mut self, value: Option<&T>, rank: Rank, key: &str, square: Address, findings: &mut Findings) {
        let Some(value) = value else { return };
        if let Some((held_rank, held)) = &self.0 {
            let (held, new) = (held.as_written(), value.as_written());
            let is_tie = *held_rank == rank && !rank.is_decoration && held.value != new.value;
            // A row of a spreadsheet names one square, so it would otherwise silently win over the spec.
            let is_repeated_by_row = new.span.is_in_table() && !held_rank.is_decoration && !rank.is_decoration;
            if is_tie || is_repeated_by_row {
                findings.push(given_twice(key, square, &held.span, &new.span));
            }
            if *held_rank < rank {
                return;
            }
        }
        self.0 = Some((rank, value.clone()));
    }

    fn is_decoration(&self) -> bool {
        self.0.as_ref().is_some_and(|(rank, _)| rank.is_decoration)
    }

    /// Returns the winning value. One that is only decoration is dropped, unless `keep_decoration` is set.
    fn take(self, keep_decoration: bool) -> Option<T> {
        self.0.filter(|(rank, _)| keep_decoration || !rank.is_decoration).map(|(_, value)| value)
    }
}

fn given_twice(key: &str, square: Address, first: &Span, second: &Span) -> Diagnostic {
    // A table's answers do not change the board, so they never stop a build.
    let code = if key == "answer" && second.is_in_table() { Code::UnclearTable } else { Code::InvalidValue };
    let article = if key == "answer" { "an" } else { "a" };
    Diagnostic::new(code, second, format!("square {square} is given {article} `{key}` twice"), "keep one of them")
        .with_related(first, "the first is here")
        .about([square])
}

#[derive(Clone, Default)]
struct Slots {
    name: Slot<Text>,
    label: Slot<Text>,
    picture: Slot<PictureRef>,
    text: Slot<Text>,
    answer: Slot<Text>,
    caption: Slot<Text>,
    color: Slot<Spanned<String>>,
    saying: Slot<Text>,
    rule: Slot<Text>,
}

/// Collects what the entries give each square.
pub struct Faces<'a> {
    slots: Vec<Slots>,
    addresses: &'a Addresses,
}

impl<'a> Faces<'a> {
    pub fn new(addresses: &'a Addresses) -> Self {
        Self { slots: vec![Slots::default(); addresses.count()], addresses }
    }

    /// Offers an entry's name, picture, colour and texts to each of its squares.
    pub fn add(
        &mut self,
        entry: &SquareSpec,
        placement: &Placement,
        has_effect: bool,
        texts: &mut Texts,
        findings: &mut Findings,
    ) {
        let squares = placement.squares.iter().map(|(_, square)| square.value).collect();
        let settings = ProseSettings::allowing(&entry.allow, findings).describing(Described::Squares(squares));
        let name = non_blank(texts.label(entry.name.get(), findings));
        let caption = texts.plain(entry.caption.get(), &settings.for_caption(), findings);
        let saying = non_blank(texts.plain(entry.saying.get(), &settings, findings));
        let rule = non_blank(texts.markdown(entry.rule.get(), &settings, findings));
        let mut printed = Vec::new();
        for (position, text) in entry.text.items().iter().enumerate() {
            // Each text of a list is about its own square.
            let own = placement.squares.binary_search_by_key(&position, |(position, _)| *position).ok();
            let settings = match own.filter(|_| entry.text.items().len() > 1) {
                Some(index) => settings.clone().describing(Described::Squares(vec![placement.squares[index].1.value])),
                None => settings.clone(),
            };
            printed.push(non_blank(texts.plain(Some(text), &settings, findings)));
        }
        if let Some(list) = entry.text.get() {
            placement.check_length("text", printed.len(), &list.span, findings);
        }
        let labels: Vec<_> =
            entry.label.items().iter().map(|label| non_blank(texts.label(Some(label), findings))).collect();
        if let Some(list) = entry.label.get() {
            placement.check_length("label", labels.len(), &list.span, findings);
        }
        let answers: Vec<_> =
            entry.answer.items().iter().map(|answer| non_blank(texts.answer(answer, findings))).collect();
        if let Some(list) = entry.answer.get() {
            placement.check_length("answer", answers.len(), &list.span, findings);
        }
        if let Some(list) = entry.picture.get() {
            placement.check_length("picture", list.items.len(), &list.span, findings);
        }

        let rank = Rank {
            is_decoration: placement.has_range && !has_effect && rule.is_none() && saying.is_none(),
            squares: placement.squares.len(),
        };
        // A list gives each square a value of its own.
        let rank_in = |length: usize| if length > 1 { Rank { is_decoration: false, squares: 1 } } else { rank };
        for (position, square) in &placement.squares {
            let (slots, square) = (&mut self.slots[usize::from(square.value)], self.addresses.address(square.value));
            let picture = Placement::item(entry.picture.items(), *position).map(|picture| &picture.value);
            let text = Placement::item(&printed, *position).and_then(Option::as_ref);
            slots.name.offer(name.as_ref(), rank, "name", square, findings);
            let label = Placement::item(&labels, *position).and_then(Option::as_ref);
            slots.label.offer(label, rank_in(labels.len()), "label", square, findings);
            slots.picture.offer(picture, rank_in(entry.picture.items().len()), "picture", square, findings);
            slots.text.offer(text, rank_in(printed.len()), "text", square, findings);
            let answer = Placement::item(&answers, *position).and_then(Option::as_ref);
            slots.answer.offer(answer, rank_in(answers.len()), "answer", square, findings);
            slots.caption.offer(caption.as_ref(), rank, "caption", square, findings);
            slots.color.offer(entry.color.get(), rank, "color", square, findings);
            slots.saying.offer(saying.as_ref(), rank, "saying", square, findings);
            slots.rule.offer(rule.as_ref(), rank, "rule", square, findings);
        }
    }

    /// Returns what each square shows. A square with an effect takes no picture, caption or colour from decoration.
    pub fn finish(self, effects: &[Effect]) -> Vec<Face> {
        let face = |(slots, effect): (Slots, &Effect)| {
            let is_plain = !effect.is_some();
            Face {
                // Decoration never names a square.
                name: slots.name.take(false),
                label: slots.label.take(true),
                picture_is_emblem: is_plain && slots.picture.is_decoration(),
                picture: slots.picture.take(is_plain),
                text: slots.text.take(true),
                answer: slots.answer.take(true),
                caption: slots.caption.take(is_plain),
                color: slots.color.take(is_plain),
                saying: slots.saying.take(true),
                rule: slots.rule.take(true),
                link: None,
                shortcut: None,
            }
        };
        self.slots.into_iter().zip(effects).map(face).collect()
    }
}
