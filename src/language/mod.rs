//! A language: the templates of its rules, and the words in the `.toml` files beside them.

pub mod templates;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use templates::Templates;

use crate::diagnostic::{Code, Findings, suggest};
use crate::reader::{Field, List, Named, Read, Reader, node, table};

table! {
    /// Each file gives some of these, over what is already there.
    LanguageFile {
        /// What its speakers call it.
        name: String,
        /// For the filters `list` and `word`.
        words: WordsFile,
        /// For telling whether a square's own rule says what the square does.
        effect_words: EffectWordsFile,
        /// For finding squares in prose.
        prose: ProseFile,
        /// Short texts that are printed outside the templates.
        labels: Named<String>,
    }
}

table! {
    EffectWordsFile {
        /// Words that speak of the start.
        start: List<String>,
        /// Words that speak of missing turns.
        miss: List<String>,
        /// Words that speak of waiting to be freed.
        wait: List<String>,
        /// Words that speak of throwing or moving again.
        again: List<String>,
    }
}

/// Words and phrases by which a rule shows that it mentions an effect.
#[derive(Clone, Debug, Default)]
pub struct EffectWords {
    pub start: Vec<String>,
    pub miss: Vec<String>,
    pub wait: Vec<String>,
    pub again: Vec<String>,
}

table! {
    WordsFile {
        /// Before the last item of a list.
        and: String,
        /// Before the last of several choices.
        or: String,
        /// From zero upward.
        numbers: List<String>,
    }
}

table! {
    ProseFile {
        /// Words for one square.
        square: List<String>,
        /// Words for several.
        squares: List<String>,
        /// What may stand between such a word and its number.
        number: List<String>,
        /// What joins the squares of a list or a range.
        joins: List<String>,
        /// Things that are counted, so that a number before one is no square.
        counted: List<String>,
        /// What leads to a destination.
        toward: List<String>,
        /// What leads away from a square, or begins a range.
        from: List<String>,
        /// What already says which square is meant, so that a number after "this square" counts something else.
        pointing: List<String>,
        /// What may stand between a name and its square, articles too.
        links: List<String>,
        /// Endings of ordinal numbers.
        ordinals: List<String>,
        /// Verbs that move a piece, so that the number in "go to 30" is a square.
        moves: List<String>,
        /// Verbs for losing turns.
        waits: List<String>,
        /// Words for a turn, and for several.
        turns: List<String>,
        /// Further words for one, such as "a".
        one: List<String>,
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Words {
    pub and: String,
    pub or: String,
    pub numbers: Vec<String>,
}

/// All in lower case.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub square: Vec<String>,
    pub squares: Vec<String>,
    pub number: Vec<String>,
    pub joins: Vec<String>,
    pub counted: Vec<String>,
    pub toward: Vec<String>,
    pub from: Vec<String>,
    pub pointing: Vec<String>,
    pub links: Vec<String>,
    pub ordinals: Vec<String>,
    pub moves: Vec<String>,
    pub waits: Vec<String>,
    pub turns: Vec<String>,
    pub one: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Language {
    pub tag: String,
    pub name: String,
    pub words: Words,
    pub effect_words: EffectWords,
    pub vocabulary: Vocabulary,
    pub labels: BTreeMap<String, String>,
}

impl Language {
    /// Only the base language may bring new labels: in any other file, one is a slip.
    pub fn add(&mut self, source: &std::sync::Arc<crate::diagnostic::Source>, is_base: bool, findings: &mut Findings) {
        let Some(file) =
            node::parse(source, findings).and_then(|root| LanguageFile::read(&root, "", &mut Reader::new(findings)))
        else {
            return;
        };
        let (words, prose) = (file.words.or(Default::default()), file.prose.or(Default::default()));
        for (text, given) in
            [(&mut self.name, &file.name), (&mut self.words.and, &words.and), (&mut self.words.or, &words.or)]
        {
            *text = given.or(std::mem::take(text));
        }
        let replace = |list: &mut Vec<String>, given: &Field<List<String>>, form: fn(&str) -> String| {
            if !given.is_absent() {
                *list = given.items().iter().map(|word| form(word)).collect();
            }
        };
        replace(&mut self.words.numbers, &words.numbers, str::to_owned);
        let effect_words = file.effect_words.or(Default::default());
        replace(&mut self.effect_words.start, &effect_words.start, str::to_owned);
        replace(&mut self.effect_words.miss, &effect_words.miss, str::to_owned);
        replace(&mut self.effect_words.wait, &effect_words.wait, str::to_owned);
        replace(&mut self.effect_words.again, &effect_words.again, str::to_owned);
        let known = &mut self.vocabulary;
        for (list, given) in [
            (&mut known.square, &prose.square),
            (&mut known.squares, &prose.squares),
            (&mut known.number, &prose.number),
            (&mut known.joins, &prose.joins),
            (&mut known.counted, &prose.counted),
            (&mut known.toward, &prose.toward),
            (&mut known.from, &prose.from),
            (&mut known.pointing, &prose.pointing),
            (&mut known.links, &prose.links),
            (&mut known.ordinals, &prose.ordinals),
            (&mut known.moves, &prose.moves),
            (&mut known.waits, &prose.waits),
            (&mut known.turns, &prose.turns),
            (&mut known.one, &prose.one),
        ] {
            replace(list, given, str::to_lowercase);
        }
        for (key, text) in file.labels.value().iter().flat_map(|labels| &labels.0) {
            if is_base || self.labels.contains_key(&key.value) {
                self.labels.insert(key.value.clone(), text.value.clone());
            } else {
                let help = suggest(key, &self.labels.keys().collect::<Vec<_>>());
                findings.add(Code::UnknownKey, &key.span, format!("there is no label `{}`", key.value), help);
            }
        }
    }

    /// The label `key`, with each `{name}` in it replaced by its value.
    pub fn label(&self, key: &str, values: &[(&str, &str)]) -> String {
        debug_assert!(self.labels.contains_key(key), "no label `{key}`");
        let mut parts = self.labels.get(key).map_or(key, String::as_str).split('{');
        let mut label = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let filled = part
                .split_once('}')
                .and_then(|(name, rest)| Some([values.iter().find(|(known, _)| *known == name)?.1, rest]));
            label.extend(filled.unwrap_or(["{", part]));
        }
        label
    }
}
