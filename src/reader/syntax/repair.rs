//! Guesses what was meant by a line that is not TOML. The caller checks each guess with the parser.

use toml::de::{DeTable, DeValue};

const OPENING_QUOTES: [char; 8] = ['"', '\'', '“', '”', '„', '‘', '’', '«'];
const CLOSING_QUOTES: [char; 7] = ['"', '\'', '“', '”', '‘', '’', '»'];
/// No key needs lists or tables that are nested more deeply.
const DEEPEST: usize = 4;

const BACKSLASH: &str = "between double quotes a backslash begins an escape; write";

/// A corrected line, and what was wrong with it.
pub struct Repair {
    pub reason: &'static str,
    pub line: String,
}

/// Lists corrections for the line that has the error, the likeliest first.
pub fn candidates(line: &str, message: &str) -> Vec<Repair> {
    let mut repairs = Vec::new();
    let spaced = line.replace(['\u{200b}', '\u{feff}'], "").replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
    let mut fixer = Fixer::default();
    if spaced != line && !is_line(line) && is_line(&spaced) {
        fixer.note("text copied from a web page often has a no-break or invisible space; type this line again");
        repairs.push(fixer.finish(spaced));
    } else if let Some(note) = line.strip_prefix("//").or(line.strip_prefix(';')) {
        repairs.push(Repair { reason: "a comment begins with #", line: format!("#{note}") });
    } else if let Some(fixed) = fixer.heading(line).or_else(|| fixer.key_and_value(line, 0)) {
        repairs.push(fixer.finish(fixed));
    }
    // The line may be one of several in a long text or a long list.
    if message.contains("escape") || message.contains("unicode") {
        repairs.push(Repair { reason: BACKSLASH, line: with_backslashes_doubled(line) });
    }
    if line.ends_with(',') || line.starts_with(OPENING_QUOTES) || line.starts_with('{') {
        let mut fixer = Fixer::default();
        let items = fixer.items(line, 0);
        repairs.push(fixer.finish(format!("{items},")));
    }
    if message.contains("unclosed array") {
        let (code, comment) = split_comment(line);
        repairs.push(Repair { reason: "close the list", line: format!("{code}]{comment}") });
    }
    repairs.retain(|repair| repair.line != line);
    repairs
}

/// Lists corrections for the line before the error, which may lack a closing bracket or a comma.
pub fn as_unfinished_line(line: &str) -> Vec<Repair> {
    let (code, comment) = split_comment(line);
    if is_line(line) || code.ends_with(['[', '{']) {
        return Vec::new();
    }
    let mut repairs = Vec::new();
    let mut fixer = Fixer::default();
    let is_open = code.split_once('=').is_some_and(|(_, value)| value.trim_start().starts_with(['[', '{']));
    if is_open && let Some(fixed) = fixer.key_and_value(line, 0) {
        repairs.push(fixer.finish(fixed));
    }
    if !code.ends_with(',') {
        repairs.push(Repair { reason: "a comma follows each item of a list", line: format!("{code},{comment}") });
    }
    if !is_open {
        repairs.push(Repair { reason: "close the list", line: format!("{code}]{comment}") });
    }
    repairs
}

fn is_line(line: &str) -> bool {
    DeTable::parse(line).is_ok()
}

fn is_value(typed: &str) -> bool {
    DeValue::parse(typed).is_ok()
}

/// Says whether this could be meant as a key. More than three words are a sentence.
fn is_key(typed: &str) -> bool {
    typed.split_whitespace().count() <= 3
        && typed.starts_with(char::is_alphabetic)
        && typed.chars().all(|c| c.is_ascii_alphanumeric() || "_-. ".contains(c))
}

/// Corrects the parts of one line, and remembers the first thing that was wrong.
#[derive(Default)]
struct Fixer {
    reason: Option<&'static str>,
}

impl Fixer {
    fn note(&mut self, reason: &'static str) {
        self.reason.get_or_insert(reason);
    }

    fn finish(self, line: String) -> Repair {
        Repair { reason: self.reason.unwrap_or("write"), line }
    }

    fn heading(&mut self, line: &str) -> Option<String> {
        let (code, comment) = split_comment(line);
        let name = code.trim_matches(['[', ']', ' ']);
        if name == code || !is_key(name) {
            return None;
        }
        self.note("a heading has as many brackets after its name as before it");
        let is_double = code.starts_with("[[") || code.ends_with("]]");
        Some(if is_double { format!("[[{name}]]{comment}") } else { format!("[{name}]{comment}") })
    }

    fn key_and_value(&mut self, typed: &str, depth: usize) -> Option<String> {
        let has_sign = |(key, _): &(&str, &str)| is_key(key.trim());
        let (key, rest) = match typed.split_once(['=', ':']).filter(has_sign) {
            Some(parts) => parts,
            None => {
                typed.split_once(' ').filter(|(key, rest)| is_key(key) && is_value(split_comment(rest.trim()).0))?
            }
        };
        if !typed[key.len()..].starts_with('=') || rest.starts_with('=') {
            self.note("one = stands between a key and its value");
        }
        let key = key.trim();
        if key.contains(' ') {
            self.note("a key has no spaces");
        }
        let (value, comment) = split_comment(rest.trim_start_matches('=').trim());
        // Quoting two keys on one line would silently make the second a part of the first one's text.
        let holds_another_key = value.contains('=') && !value.starts_with(['[', '{']) && is_value(first_word(value));
        if value.is_empty() || holds_another_key {
            return None;
        }
        Some(format!("{} = {}{comment}", key.replace(' ', "_"), self.value(value, depth)))
    }

    fn value(&mut self, typed: &str, depth: usize) -> String {
        if is_value(typed) || depth > DEEPEST || typed.starts_with("\"\"\"") {
            return typed.to_owned();
        }
        let shortened = typed.trim_end_matches([',', ';', '.', ' ']);
        if is_value(shortened) {
            self.note("nothing follows a value");
            return shortened.to_owned();
        }
        if let Some(inner) = typed.strip_prefix(['[', '(']) {
            let items = self.items(inner.trim_end_matches([']', ')']), depth);
            self.note("a list stands between [ and ], with commas between its items");
            return format!("[{items}]");
        }
        if let Some(inner) = typed.strip_prefix('{') {
            let entries: Vec<_> = split_items(inner.trim_end_matches('}'))
                .into_iter()
                .map(|entry| self.key_and_value(entry, depth + 1).unwrap_or_else(|| entry.to_owned()))
                .collect();
            self.note("a table stands between { and }, with commas between its keys");
            return format!("{{ {} }}", entries.join(", "));
        }
        if let Some(number) = self.number(typed) {
            return number;
        }
        let items = split_items(typed);
        if items.len() > 1 && items.iter().all(|item| is_value(item)) {
            self.note("several values stand in brackets");
            return format!("[{}]", items.join(", "));
        }
        if ["true", "false"].contains(&typed.to_lowercase().as_str()) {
            self.note("write it in small letters");
            return typed.to_lowercase();
        }
        self.text(typed)
    }

    fn items(&mut self, typed: &str, depth: usize) -> String {
        let items: Vec<_> = split_items(typed).into_iter().map(|item| self.value(item, depth + 1)).collect();
        items.join(", ")
    }

    /// Corrects `4O`, `l2`, `040`, `.5`, `0,5` and `1,000`.
    fn number(&mut self, typed: &str) -> Option<String> {
        let (sign, rest) = typed.strip_prefix(['-', '−', '–']).map_or(("", typed), |rest| ("-", rest));
        let digits = rest.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let (reason, number) = match digits.split_once([',', '.']) {
            _ if !rest.contains(|c: char| c.is_ascii_digit()) => return None,
            Some(("" | "0", fraction)) if is_digits(fraction) => {
                ("write a fraction with a point", format!("0.{fraction}"))
            }
            Some((thousands, "000")) if is_digits(thousands) => ("write the digits alone", format!("{thousands}000")),
            None if is_digits(&digits) => {
                let reason =
                    if digits == rest { "write the number plainly" } else { "a letter stands for a digit here" };
                (reason, digits.parse::<u64>().ok()?.to_string())
            }
            _ => return None,
        };
        self.note(reason);
        Some(format!("{sign}{number}"))
    }

    fn text(&mut self, typed: &str) -> String {
        let opened = typed.strip_prefix(OPENING_QUOTES);
        let rest = opened.unwrap_or(typed);
        // Without an opening quote, an apostrophe at the end belongs to the text.
        let closed = if opened.is_some() { rest.strip_suffix(CLOSING_QUOTES) } else { rest.strip_suffix(['"', '”']) };
        let inner = closed.unwrap_or(rest);
        let is_curly = |quote: Option<char>| quote.is_some_and(|quote| !quote.is_ascii());
        self.note(match (opened, closed) {
            (None, _) => "text needs quotes",
            (_, None) => "close the quotes",
            _ if is_curly(typed.chars().next()) || is_curly(typed.chars().last()) => {
                "a word processor has curled the quotes; type straight ones"
            }
            _ if typed.starts_with('"') && inner.contains('\\') => BACKSLASH,
            _ => "a text ends at the next quote of the kind that it begins with; write",
        });
        // In a sentence `\n` is a line break, but in a path every backslash parts two names.
        let is_path = !inner.contains(' ') || inner.contains(":\\") || has_file_ending(inner);
        if inner.contains('\\') && typed.starts_with('"') && !is_path {
            return format!("\"{}\"", with_backslashes_doubled(inner));
        }
        if inner.contains(['"', '\\']) && !inner.contains('\'') {
            return format!("'{inner}'");
        }
        format!("\"{}\"", inner.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

fn has_file_ending(text: &str) -> bool {
    let is_ending = |ending: &str| (3..=4).contains(&ending.len()) && ending.chars().all(char::is_alphanumeric);
    text.rsplit_once('.').is_some_and(|(_, ending)| is_ending(ending))
}

/// Doubles each backslash that does not begin `\n`, `\"` or `\\`.
fn with_backslashes_doubled(text: &str) -> String {
    let mut doubled = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        doubled.push(letter);
        if letter == '\\' {
            doubled.push(letters.next_if(|next| matches!(next, 'n' | '"' | '\\')).unwrap_or('\\'));
        }
    }
    doubled
}

/// Gives a value up to its closing quote, or else up to its first space or comma.
fn first_word(value: &str) -> &str {
    match value.strip_prefix('"').and_then(|rest| rest.find('"')) {
        Some(end) => &value[..end + 2],
        None => value.split([' ', ',']).next().unwrap_or(value),
    }
}

/// Splits off a comment, and gives it with ` #` before it. A `#` inside closed quotes, or in `#ff0000`, begins none.
fn split_comment(typed: &str) -> (&str, String) {
    let is_color = |rest: &str| {
        let digits = rest.split([' ', ',', ']', '"']).next().unwrap_or_default();
        [3, 6, 8].contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    for (at, _) in typed.match_indices(['#', '/']) {
        let (before, rest) = typed.split_at(at);
        let Some(comment) = rest.strip_prefix('#').or(rest.strip_prefix("//")) else { continue };
        let is_in_quotes = before.matches(['"', '“', '”']).count() % 2 == 1;
        // In quotes that are never closed, "Room #5" is text and "Race # a note" is not.
        let is_text = is_in_quotes && (comment.matches(['"', '”']).count() % 2 == 1 || !comment.starts_with(' '));
        let stands_apart = before.is_empty() || before.ends_with([' ', '\t']);
        if is_value(before.trim_end()) || (stands_apart && !is_text && !is_color(comment)) {
            return (before.trim_end(), format!(" #{comment}"));
        }
    }
    (typed, String::new())
}

/// Splits at the commas and semicolons outside quotes and brackets, and at the spaces between two whole values.
fn split_items(typed: &str) -> Vec<&str> {
    let (mut items, mut start) = (Vec::new(), 0);
    let (mut depth, mut is_in_quotes) = (0_i32, false);
    for (at, letter) in typed.char_indices() {
        let is_outside = depth == 0 && !is_in_quotes;
        let is_between_values = || is_value(typed[start..at].trim()) && is_value(first_word(typed[at..].trim_start()));
        match letter {
            '"' | '“' | '”' => is_in_quotes = !is_in_quotes,
            '[' | '{' if !is_in_quotes => depth += 1,
            ']' | '}' if !is_in_quotes => depth -= 1,
            ',' | ';' | ' ' if is_outside && (letter != ' ' || is_between_values()) => {
                items.push(typed[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    items.push(typed[start..].trim());
    items.retain(|item| !item.is_empty());
    items
}
