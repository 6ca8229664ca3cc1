//! The colours and names that a card's `next` or a face of a die can send a piece to.

use std::collections::{BTreeMap, BTreeSet};

use super::squares::Squares;
use super::track::Track;
use crate::diagnostic::{Code, Findings, Span, joined, nearest};
use crate::game::race::{Face, Mark};
use crate::reader::normalized;
use crate::spec::Spec;

/// So many colours and names are listed in a message.
const MOST_LISTED: usize = 12;

/// Writes a colour or a name in the one form that is compared.
pub fn comparable(typed: &str) -> String {
    normalized(typed).replace('_', " ")
}

pub struct Marks {
    /// What each one looks like, under its comparable form in the language of the sheets.
    looks: BTreeMap<String, Mark>,
    /// For each name in another language, the same in that of the sheets.
    translations: BTreeMap<String, String>,
    /// All names that entries give. One that `looks` lacks stands on no square ahead.
    unprinted: BTreeSet<String>,
}

impl Marks {
    pub fn of(spec: &Spec, squares: &Squares<'_>, track: &Track) -> Self {
        let mut looks: BTreeMap<String, Mark> = BTreeMap::new();
        // Only on a loop can a piece come to the start by going forward.
        let first = if track.is_loop() { 0 } else { usize::from(track.start()) + 1 };
        for face in &squares.faces[first..] {
            if let Some(color) = &face.color {
                looks.entry(comparable(color)).or_default().color.get_or_insert_with(|| color.clone());
            }
            if let Some(name) = &face.name {
                let look = looks.entry(comparable(name)).or_default();
                look.name.get_or_insert_with(|| name.clone());
                look.picture = look.picture.take().or_else(|| face.picture.clone());
            }
        }
        let mut translations = BTreeMap::new();
        for name in spec.square.items().iter().filter_map(|entry| entry.name.value()) {
            let forms: Vec<_> = name.0.iter().map(|(_, text)| comparable(text)).collect();
            if let Some(printed) = forms.iter().find(|form| looks.contains_key(*form)) {
                translations.extend(forms.iter().map(|form| (form.clone(), printed.clone())));
            }
        }
        Self { looks, translations, unprinted: squares.names.keys().map(|name| comparable(name)).collect() }
    }

    /// Lists the colour and the name of one square.
    pub fn on(face: &Face) -> Vec<String> {
        face.color.iter().chain(&face.name).map(|mark| comparable(mark)).collect()
    }

    /// Gives the form under which the rules know a colour or a name, whether or not a square has it.
    pub fn key(&self, typed: &str) -> String {
        let typed = comparable(typed);
        self.translations.get(&typed).filter(|_| !self.looks.contains_key(&typed)).cloned().unwrap_or(typed)
    }

    /// Does the same, but reports one that no square has.
    pub fn find(&self, typed: &str, span: &Span, findings: &mut Findings) -> Option<String> {
        let key = self.key(typed);
        if self.looks.contains_key(&key) {
            return Some(key);
        }
        let shown =
            |(key, look): (&String, &Mark)| look.name.as_ref().map_or_else(|| key.clone(), |name| name.value.clone());
        let known: Vec<_> = self.looks.iter().map(shown).collect();
        let help = match nearest(typed, &known) {
            _ if key == "start" => "to send a piece to the start, write: go = \"start\"".to_owned(),
            _ if key.parse::<i64>().is_ok() => format!("write go = {key} for that square, or move = {key} for so many"),
            _ if self.unprinted.contains(&key) => {
                "that name is the start's, or only decorates a range; list the squares, as in: at = [5, 9]".to_owned()
            }
            Some(near) => format!("did you mean \"{near}\"?"),
            None => {
                let give = if csscolorparser::parse(typed).is_ok() {
                    "list every colour under [track], as in colors = [\"red\", \"blue\"], or give a [[square]] this `color`"
                } else {
                    "give a [[square]] this `name`, or write a colour that some squares have"
                };
                let listed = joined(known.iter().take(MOST_LISTED).map(|mark| format!("\"{mark}\"")), "and");
                if known.is_empty() { give.to_owned() } else { format!("{give}; this board has {listed}") }
            }
        };
        findings.add(Code::UnknownName, span, format!("no square has the colour or the name \"{typed}\""), help);
        None
    }

    pub fn into_looks(self) -> BTreeMap<String, Mark> {
        self.looks
    }
}
