//! A language: the templates of its rules, and the words in the `.toml` files beside them.

mod colors;
mod joining;
mod lexicon;
pub mod templates;
mod vocabulary;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use colors::ColorNames;
pub use colors::ColorWords;
use joining::Joining;
pub use lexicon::{Lexicon, Numeral, NumeralKind, Phrases, Roles, is_in_word};
pub use templates::Templates;
pub use vocabulary::Role;
use vocabulary::{ProseFile, Vocabulary};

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
        /// Each colour's name, and then its form beside the word for a square.
        colors: Named<List<String>>,
        /// The words by which prose is read.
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
        /// Words that speak of drawing a card.
        card: List<String>,
        /// Words that speak of having to stop.
        stop: List<String>,
        /// Words for a throw in which all dice are alike.
        double: List<String>,
    }
}

/// Words and phrases by which a rule shows that it mentions an effect.
#[derive(Clone, Debug, Default)]
pub struct EffectWords {
    pub start: Vec<String>,
    pub miss: Vec<String>,
    pub wait: Vec<String>,
    pub again: Vec<String>,
    pub card: Vec<String>,
    pub stop: Vec<String>,
    pub double: Vec<String>,
}

table! {
    WordsFile {
        /// Before the last item of a list.
        and: String,
        /// Before the last of several choices.
        or: String,
        /// From zero upward.
        numbers: List<String>,
        /// Words with the short forms that they have before some names.
        elisions: Named<String>,
        /// How those names begin.
        elide_before: List<String>,
        /// A word and an article, with the one word that they become.
        contractions: Named<String>,
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Words {
    pub and: String,
    pub or: String,
    pub numbers: Vec<String>,
    pub joining: Joining,
}

#[derive(Clone, Debug, Default)]
pub struct Language {
    pub tag: String,
    pub name: String,
    pub words: Words,
    pub effect_words: EffectWords,
    pub colors: ColorNames,
    vocabulary: Vocabulary,
    pub labels: BTreeMap<String, String>,
}

impl Language {
    /// Reads a `.toml` file over what is already there. Only the base language may bring new labels.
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
        let replace = |list: &mut Vec<String>, given: &Field<List<String>>| {
            if !given.is_absent() {
                *list = given.items().iter().map(|word| word.value.clone()).collect();
            }
        };
        replace(&mut self.words.numbers, &words.numbers);
        let joining = &mut self.words.joining;
        replace(&mut joining.elide_before, &words.elide_before);
        for (pairs, given) in
            [(&mut joining.elisions, &words.elisions), (&mut joining.contractions, &words.contractions)]
        {
            if let Some(given) = given.value() {
                *pairs = given.0.iter().map(|(words, joined)| (words.value.clone(), joined.value.clone())).collect();
            }
        }
        file.colors.value().into_iter().for_each(|colors| self.colors.add(colors));
        let effect_words = file.effect_words.or(Default::default());
        replace(&mut self.effect_words.start, &effect_words.start);
        replace(&mut self.effect_words.miss, &effect_words.miss);
        replace(&mut self.effect_words.wait, &effect_words.wait);
        replace(&mut self.effect_words.again, &effect_words.again);
        replace(&mut self.effect_words.card, &effect_words.card);
        replace(&mut self.effect_words.stop, &effect_words.stop);
        replace(&mut self.effect_words.double, &effect_words.double);
        self.vocabulary.add(&prose, findings);
        for (key, text) in file.labels.value().iter().flat_map(|labels| &labels.0) {
            if is_base || self.labels.contains_key(&key.value) {
                self.labels.insert(key.value.clone(), text.value.clone());
            } else {
                let help = suggest(key, &self.labels.keys().collect::<Vec<_>>());
                findings.add(Code::UnknownKey, &key.span, format!("there is no label `{}`", key.value), help);
            }
        }
    }

    /// Gives the words by which prose is read.
    pub fn lexicon(&self) -> &Lexicon {
        self.vocabulary.lexicon(&self.words)
    }

    /// Lists the words for one square, in lower case.
    pub fn words_for_square(&self) -> &[String] {
        &self.vocabulary.words_for_square
    }

    /// Gives the label `key`, with each `{name}` in it replaced by its value.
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
