//! Excel's format codes, such as `#,##0.00 "kg";[Red]-0.00`, taken apart.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::appearance::Look;

/// The formats that a file names only by number. Those that are missing here depend on the computer's region.
const BUILT_IN: [(usize, &str); 24] = [
    (1, "0"),
    (2, "0.00"),
    (3, "#,##0"),
    (4, "#,##0.00"),
    (9, "0%"),
    (10, "0.00%"),
    (11, "0.00E+00"),
    (12, "# ?/?"),
    (13, "# ??/??"),
    (15, "d-mmm-yy"),
    (16, "d-mmm"),
    (17, "mmm-yy"),
    (18, "h:mm AM/PM"),
    (19, "h:mm:ss AM/PM"),
    (20, "h:mm"),
    (21, "h:mm:ss"),
    (37, "#,##0 ;(#,##0)"),
    (38, "#,##0 ;[Red](#,##0)"),
    (39, "#,##0.00;(#,##0.00)"),
    (40, "#,##0.00;[Red](#,##0.00)"),
    (45, "mm:ss"),
    (46, "[h]:mm:ss"),
    (47, "mm:ss.0"),
    (48, "##0.0E+0"),
];
const GENERAL: usize = 0;
const TEXT: usize = 49;
/// Excel itself allows no longer code.
const LONGEST: usize = 255;

/// Looks up a format by its number, first among the file's `own`. Returns `None` if it shows values as they are.
pub fn look(id: usize, own: &BTreeMap<usize, Rc<str>>) -> Option<Look> {
    match (own.get(&id), BUILT_IN.iter().find(|(number, _)| *number == id)) {
        (Some(code), _) if code.eq_ignore_ascii_case("general") || matches!(&**code, "@" | "") => None,
        (Some(code), _) => Some(Look::Format(Rc::clone(code))),
        (None, Some(&(_, code))) => Some(Look::Format(code.into())),
        (None, None) => (id != GENERAL && id != TEXT).then_some(Look::UnknownFormat),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Literal(char),
    /// `0` shows a digit or a zero, `#` a digit or nothing, and `?` a digit or a space.
    Digit(char),
    Point,
    Comma,
    Percent,
    Slash,
    /// `E+` or `E-`; the first also shows a plus sign.
    Exponent {
        letter: char,
        shows_plus: bool,
    },
    General,
    /// `@`, the cell's text.
    Text,
    /// A run of one of the letters `y`, `m`, `d`, `h` and `s`, and its length.
    Date(char, usize),
    AmPm,
}

/// One of the parts between semicolons. By default they are for positive numbers, negative ones, zero and text.
#[derive(Default)]
pub struct Section {
    pub tokens: Vec<Token>,
    /// A comparison such as `<=`, and the number that it compares with.
    pub condition: Option<(String, f64)>,
    /// The hexadecimal number of a language, as in `[$-409]`.
    pub locale: Option<String>,
}

/// Takes a code apart. Returns `None` if it has something that is not understood here.
pub fn parse(code: &str) -> Option<Vec<Section>> {
    if code.chars().count() > LONGEST {
        return None;
    }
    let (mut sections, mut section) = (Vec::new(), Section::default());
    let mut rest = code.chars();
    loop {
        let ahead = rest.as_str().to_ascii_lowercase();
        let Some(c) = rest.next() else { break };
        let token = match c.to_ascii_lowercase() {
            ';' => {
                sections.push(std::mem::take(&mut section));
                continue;
            }
            '"' => {
                section.tokens.extend(rest.by_ref().take_while(|&c| c != '"').map(Token::Literal));
                continue;
            }
            '[' => {
                section.read_brackets(&rest.by_ref().take_while(|&c| c != ']').collect::<String>())?;
                continue;
            }
            '\\' => Token::Literal(rest.next()?),
            // These leave room as wide as the next character, or fill the cell with it.
            '_' | '*' => rest.next().map(|_| Token::Literal(' '))?,
            '0' | '#' | '?' => Token::Digit(c),
            '.' => Token::Point,
            ',' => Token::Comma,
            '%' => Token::Percent,
            '/' => Token::Slash,
            '@' => Token::Text,
            'e' if ahead[1..].starts_with(['+', '-']) => Token::Exponent { letter: c, shows_plus: rest.next()? == '+' },
            'g' if ahead.starts_with("general") => rest.nth(5).map(|_| Token::General)?,
            'a' if ahead.starts_with("am/pm") => rest.nth(3).map(|_| Token::AmPm)?,
            letter @ ('y' | 'm' | 'd' | 'h' | 's') => {
                let length = ahead.len() - ahead.trim_start_matches(letter).len();
                rest = rest.as_str()[length - 1..].chars();
                Token::Date(letter, length)
            }
            // These stand for eras and other calendars.
            'a' | 'b' | 'e' | 'g' => return None,
            _ => Token::Literal(c),
        };
        section.tokens.push(token);
    }
    sections.push(section);
    Some(sections)
}

impl Section {
    /// Reads a currency, a condition or a colour. Returns `None` for anything else, such as other numerals.
    fn read_brackets(&mut self, inside: &str) -> Option<()> {
        const COLORS: [&str; 9] = ["black", "blue", "cyan", "green", "magenta", "red", "white", "yellow", "color"];
        if let Some(currency) = inside.strip_prefix('$') {
            let (symbol, locale) = currency.split_once('-').unwrap_or((currency, ""));
            self.tokens.extend(symbol.chars().map(Token::Literal));
            self.locale = (!locale.is_empty()).then(|| locale.to_ascii_lowercase());
        } else if inside.starts_with(['<', '>', '=']) {
            let (comparison, number) = inside.split_at(inside.find(|c| !"<>=".contains(c))?);
            self.condition = Some((comparison.to_owned(), number.trim().parse().ok()?));
        } else if !COLORS.iter().any(|color| inside.to_ascii_lowercase().starts_with(color)) {
            return None;
        }
        Some(())
    }
}

/// Shows a text by a code such as `@" cm"`. Returns `None` if the code adds nothing to a text.
pub fn around_text(code: &str, text: &str) -> Option<String> {
    let sections = parse(code).filter(|_| !text.trim().is_empty())?;
    let tokens = &sections.last()?.tokens;
    let mut shown = String::new();
    for token in tokens {
        match token {
            Token::Literal(c) => shown.push(*c),
            Token::Point => shown.push('.'),
            Token::Text => shown += text,
            _ => return None,
        }
    }
    (tokens.contains(&Token::Text) && shown.trim() != text.trim()).then_some(shown)
}
