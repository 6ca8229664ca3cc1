//! The gist of a rule: its first sentences, each of them whole.

use unicode_segmentation::UnicodeSegmentation;

use super::document::{self, Block, Inline, LINE_BREAK};

/// Abbreviations in the built-in languages that a capital or a number may follow.
const ABBREVIATIONS: [&str; 28] = [
    "approx", "bijv", "blz", "bzw", "ca", "cf", "dhr", "dott", "dr", "evtl", "ggf", "incl", "inkl", "max", "mevr",
    "min", "mlle", "mme", "mr", "mrs", "ms", "nr", "núm", "prof", "sig", "sr", "sra", "st",
];
const GERMAN_ARTICLES: [&str; 12] =
    ["am", "aufs", "beim", "das", "dem", "den", "der", "im", "ins", "vom", "zum", "zur"];
/// No abbreviation or open quote is looked for in a longer text, in bytes.
const LONGEST_SEARCHED: usize = 2000;
const SENTENCE_ENDS: [char; 8] = ['.', '!', '?', '…', '。', '！', '？', '؟'];
const CLOSING_MARKS: [char; 9] = ['"', '\'', '”', '“', '’', '»', '«', ')', ' '];

/// A rule as plain sentences.
pub struct Sentences {
    all: Vec<String>,
    /// Whether the rule also has a table or a picture.
    has_more: bool,
}

/// The beginning of a rule.
#[derive(Debug, PartialEq)]
pub struct Gist {
    pub text: String,
    /// Whether it says all that the rule does.
    pub is_whole: bool,
}

impl Sentences {
    pub fn of(blocks: &[Block]) -> Self {
        let mut sentences = Self { all: Vec::new(), has_more: false };
        sentences.read(blocks);
        sentences
    }

    fn read(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Paragraph(inlines) => {
                    self.has_more |= inlines.iter().any(|inline| matches!(inline, Inline::Picture(..)));
                    self.add_paragraph(&document::text_of(inlines).replace(LINE_BREAK, " "));
                }
                // The items of a list belong to the words that announce them.
                Block::List(_, items) if self.announces() => {
                    let items: Vec<_> = items.iter().map(|item| document::plain_text(item)).collect();
                    let items: Vec<_> = items.iter().map(|item| item.trim_end_matches([',', ';', '.'])).collect();
                    self.add(&punctuated(&items.join("; ")), true);
                }
                Block::List(_, items) => self.read(&items.concat()),
                Block::Quote(blocks) => self.read(blocks),
                Block::Table(_) => {
                    self.has_more = true;
                    if self.announces() {
                        self.all.pop();
                    }
                }
                Block::Heading(..) | Block::Rule => {}
            }
        }
    }

    /// Reports whether the text so far ends in a colon.
    fn announces(&self) -> bool {
        self.all.last().is_some_and(|last| last.ends_with(':'))
    }

    fn add_paragraph(&mut self, paragraph: &str) {
        let paragraph = punctuated(paragraph);
        let (mut start, mut continues) = (0, self.announces());
        for (at, piece) in paragraph.split_sentence_bound_indices() {
            let end = at + piece.len();
            let sentence = paragraph[start..end].trim();
            let runs_on = paragraph[end..].starts_with(char::is_lowercase);
            if end == paragraph.len() || (!runs_on && is_complete(sentence)) {
                self.add(sentence, continues);
                (start, continues) = (end, false);
            }
        }
    }

    fn add(&mut self, words: &str, continues: bool) {
        match self.all.last_mut() {
            Some(last) if continues => *last = format!("{last} {words}"),
            _ => self.all.push(words.to_owned()),
        }
    }

    /// Takes the first sentence, and as many more as keep the whole within `length` characters.
    pub fn gist(&self, length: usize) -> Gist {
        let mut used = 0;
        let fitting = self.all.iter().take_while(|sentence| {
            used += sentence.chars().count();
            used <= length
        });
        let count = fitting.count().max(1).min(self.all.len());
        Gist { text: self.all[..count].join(" "), is_whole: count == self.all.len() && !self.has_more }
    }
}

/// Ends a text with a full stop, unless it is empty or has a mark of its own there.
pub fn punctuated(text: &str) -> String {
    let (text, words) = (text.trim(), text.trim().trim_end_matches(CLOSING_MARKS));
    if text.is_empty() || words.ends_with(SENTENCE_ENDS) || words.ends_with([':', ';', ',']) {
        text.to_owned()
    } else {
        format!("{text}.")
    }
}

/// Reports whether a text that looks like a sentence surely ends here, and not at an abbreviation or inside a quote.
fn is_complete(sentence: &str) -> bool {
    if sentence.len() > LONGEST_SEARCHED {
        return true;
    }
    let count = |marks: &[char]| sentence.matches(marks).count();
    let is_open = count(&['(']) > count(&[')']) || count(&['"', '„', '“', '”', '«', '»']) % 2 == 1;
    let mut words = sentence.rsplit(' ');
    let is_abbreviated = words.next().and_then(|word| word.strip_suffix('.')).is_some_and(|word| {
        let word = word.trim_start_matches('(').to_lowercase();
        // German writes an ordinal with a full stop, as in "das 3. Feld".
        let follows_article =
            words.next().is_some_and(|before| GERMAN_ARTICLES.contains(&before.to_lowercase().as_str()));
        if word.parse::<u32>().is_ok() {
            return follows_article;
        }
        word.chars().count() == 1 || word.contains('.') || ABBREVIATIONS.contains(&word.as_str())
    });
    !is_open && !is_abbreviated
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gist(markdown: &str, length: usize) -> Gist {
        Sentences::of(&document::parse(markdown)).gist(length)
    }

    #[test]
    fn a_gist_never_ends_inside_a_sentence() {
        for (rule, first) in [
            ("Go to 12. Then wait.", "Go to 12."),
            ("Ask Mr. Fox, e.g. Tom. Then wait.", "Ask Mr. Fox, e.g. Tom."),
            ("Gehe zum 3. Feld, z. B. Rot. Warte.", "Gehe zum 3. Feld, z. B. Rot."),
            ("Shout \"Stop! Thief!\" and run. Then wait.", "Shout \"Stop! Thief!\" and run."),
            ("Throw (twice. Or once) and go. Wait.", "Throw (twice. Or once) and go."),
            ("Choose:\n\n- sing,\n- dance\n\nThen wait.", "Choose: sing; dance."),
            ("1. Draw a **card**\n2. Move", "Draw a card."),
            ("Throw. Look it up:\n\n| a |\n|---|\n| b |", "Throw."),
        ] {
            assert_eq!(gist(rule, 0), Gist { text: first.to_owned(), is_whole: false });
        }
    }

    #[test]
    fn a_short_rule_is_its_own_gist() {
        assert_eq!(gist("Hop.\n\nSkip! Jump", 20), Gist { text: "Hop. Skip! Jump.".to_owned(), is_whole: true });
        assert_eq!(gist("Hop.\n\nSkip! Jump", 10), Gist { text: "Hop. Skip!".to_owned(), is_whole: false });
    }
}
