//! What headings mean, and which row holds them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::cells::Row;
use super::subject::{LONGEST_HEADING, Subject};
use crate::reader::squeezed;

/// This many rows are searched for the header, since titles and notes may stand above it.
pub const ROWS_SEARCHED: usize = 12;

/// Everyday headings in English, Spanish, French, German, Italian and Dutch, without their accents. Where two columns
/// could give one key, the heading that comes first here wins.
const EVERYDAY_HEADINGS: [(&str, &str); 3] = [
    (
        "text",
        "texts texto textos texte textes testo testi tekst teksten \
         question questions pregunta preguntas frage fragen domanda domande vraag vragen \
         front anverso frente recto vorderseite fronte voorkant voorzijde \
         term terms termino terminos terme termes begriff begriffe termine termini termen begrip begrippen \
         word words palabra palabras mot mots wort worter woerter parola parole woord woorden \
         vocabulary vocabulario vocabulaire vokabel vokabeln vocabolo vocaboli",
    ),
    (
        "answer",
        "answers respuesta respuestas reponse reponses antwort antworten risposta risposte antwoord antwoorden \
         solution solutions solucion losung loesung soluzione oplossing \
         back reverso dorso verso ruckseite rueckseite retro achterkant achterzijde \
         definition definitions definicion definiciones definitionen definizione definizioni definitie definities \
         translation traduccion traduction ubersetzung uebersetzung traduzione vertaling \
         meaning significado signification bedeutung significato betekenis",
    ),
    ("count", "copies quantity qty copias cantidad exemplaires quantite anzahl copie quantita aantal"),
];

/// The names of those six languages in each of them. They head many lists of words, but do not say which side to print.
const LANGUAGES: &str = "english spanish french german italian dutch ingles espanol frances aleman italiano \
    neerlandes anglais espagnol francais allemand italien neerlandais englisch spanisch franzosisch deutsch \
    italienisch niederlandisch inglese spagnolo francese tedesco olandese engels spaans frans duits italiaans nederlands";

/// Reduces a heading to what is compared: no capitals, spaces, accents, or colon at the end.
pub fn simplified(heading: &str) -> String {
    const ACCENTED: [(&str, char); 7] =
        [("áàâä", 'a'), ("éèêë", 'e'), ("íìîï", 'i'), ("óòôö", 'o'), ("úùûü", 'u'), ("ñ", 'n'), ("ç", 'c')];
    let plain = |c: char| ACCENTED.iter().find(|(accented, _)| accented.contains(c)).map_or(c, |&(_, plain)| plain);
    let letters = squeezed(heading.trim_end_matches([':', '*', ' ']));
    letters.chars().filter(|c| !matches!(c, '\u{300}'..='\u{36f}')).map(plain).collect()
}

/// What an everyday heading stands for.
pub struct Meaning {
    pub key: &'static str,
    /// Of two columns with the same meaning, the one with the lower rank is read.
    pub rank: usize,
}

pub fn everyday_meaning(heading: &str, subject: Subject) -> Option<Meaning> {
    if heading.len() > LONGEST_HEADING {
        return None;
    }
    let typed = simplified(heading);
    EVERYDAY_HEADINGS
        .iter()
        .filter(|(key, _)| *key != "count" || subject == Subject::Cards)
        .find_map(|&(key, words)| Some(Meaning { key, rank: words.split(' ').position(|word| word == typed)? }))
}

fn any_key(heading: &str, subject: Subject) -> Option<&'static str> {
    subject.heading_key(heading).or_else(|| Some(everyday_meaning(heading, subject)?.key))
}

fn keys_in(row: &Row, key_of: impl Fn(&str) -> Option<&'static str>) -> BTreeSet<&'static str> {
    row.filled().filter_map(|(_, cell)| key_of(&cell.text)).collect()
}

/// A row that may be the header.
#[derive(Clone, Copy)]
pub struct Candidate {
    /// Its position among the rows that are not empty.
    pub index: usize,
    /// How many of its headings are known.
    pub known: usize,
}

/// Finds the first row with the highest count, unless every count is 0.
fn best_row(rows: &[Row], count: impl Fn(usize) -> usize) -> Option<Candidate> {
    let candidates = (0..rows.len().min(ROWS_SEARCHED)).map(|index| Candidate { index, known: count(index) });
    candidates.filter(|candidate| candidate.known > 0).min_by_key(|candidate| Reverse(candidate.known))
}

/// Finds the row with the most keys in it, of those that make a header on their own.
pub fn find_keys(rows: &[Row], subject: Subject) -> Option<Candidate> {
    best_row(rows, |index| keys_in(&rows[index], |heading| subject.sure_key(heading)).len())
}

/// Finds the row with the most of these headings in it.
pub fn find_named(rows: &[Row], headings: &[&str]) -> Option<Candidate> {
    best_row(rows, |index| headings.iter().filter(|heading| !columns_headed(&rows[index], heading).is_empty()).count())
}

/// Lists the columns with this heading: those that have it exactly, or else those that have it but for its spelling.
pub fn columns_headed(row: &Row, heading: &str) -> Vec<usize> {
    let columns_where = |is_match: &dyn Fn(&str) -> bool| -> Vec<usize> {
        row.filled().filter(|(_, cell)| is_match(&cell.text)).map(|(column, _)| column).collect()
    };
    let (exact, wanted) = (columns_where(&|text| text == heading.trim()), simplified(heading));
    if exact.is_empty() { columns_where(&|text| simplified(text) == wanted) } else { exact }
}

/// Finds the header of a table of several columns, by keys and by everyday headings.
///
/// A list of words may well have "name" or "word" among them, so a row that stands among the data is no header.
pub fn find(rows: &[Row], subject: Subject) -> Option<Candidate> {
    let width = |index: usize| rows[index].filled().count();
    let follows_titles = |index: usize| rows[index].follows_gap || (0..index).all(|above| width(above) < width(index));
    let known = |index: usize| keys_in(&rows[index], |heading| any_key(heading, subject)).len();
    let has_key = |index: usize, key: &str| keys_in(&rows[index], |heading| subject.key_named(heading)).contains(key);
    let has_main_key = |index: usize| has_key(index, "text") || has_key(index, "at");

    let by_keys = find_keys(rows, subject)
        .filter(|found| found.known > 1 || found.index < 2 || has_main_key(found.index) || follows_titles(found.index));
    let by_words = best_row(rows, |index| {
        let is_at_top = follows_titles(index) || (index < 3 && known(index) > 1);
        if width(index) > 1 && is_at_top { known(index) } else { 0 }
    });
    let (Some(keys), Some(words)) = (by_keys, by_words) else { return by_keys.or(by_words) };
    let words_win = if words.index <= keys.index {
        words.known > known(keys.index) || (words.known == known(keys.index) && !has_main_key(keys.index))
    } else {
        // A worksheet may begin with a line such as "Name:".
        width(keys.index) == 1 && words.known > 1 && !has_main_key(keys.index)
    };
    Some(if words_win { words } else { keys })
}

pub fn is_language(heading: &str) -> bool {
    LANGUAGES.split(' ').any(|language| language == simplified(heading))
}

/// Says whether the first row looks like headings, although none of them is known.
pub fn first_row_stands_out(rows: &[Row]) -> bool {
    let Some((first, rest)) = rows.split_first() else { return false };
    if first.filled().all(|(_, cell)| is_language(&cell.text)) {
        return true;
    }
    let is_short_title = |text: &str| {
        text.starts_with(char::is_uppercase) && text.split(' ').count() <= 2 && !text.ends_with(['?', '.', '!'])
    };
    let differs_from_column = |column: usize| rest.iter().all(|row| !is_short_title(row.text(column)));
    rest.len() > 2
        && first.filled().all(|(_, cell)| is_short_title(&cell.text))
        && first.filled().any(|(column, _)| differs_from_column(column))
}
