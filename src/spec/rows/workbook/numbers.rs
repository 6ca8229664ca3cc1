//! Numbers, shown by a format code.

use super::format_code::{self, Section, Token};

/// The characters that a language writes numbers with.
#[derive(Clone, Copy)]
pub struct Marks {
    pub decimal: char,
    thousands: char,
}

impl Marks {
    pub fn of(language: &str) -> Self {
        let (decimal, thousands) = match (language, language.split('-').next().unwrap_or_default()) {
            ("es-mx" | "es-us", _) => ('.', ','),
            ("de-ch" | "it-ch", _) => ('.', '’'),
            (_, "de" | "es" | "it" | "nl" | "pt" | "da" | "tr") => (',', '.'),
            (_, "fr" | "pl" | "cs" | "sv" | "nb" | "fi" | "ru" | "uk") => (',', '\u{a0}'),
            _ => ('.', ','),
        };
        Self { decimal, thousands }
    }
}

/// Shows a number that has no format. A spreadsheet keeps fifteen digits, which hides what binary fractions leave over.
pub fn general(value: f64) -> String {
    format!("{value:.14e}").parse().unwrap_or(value).to_string()
}

/// Shows a number by a code. Returns `None` if the code cannot be followed.
pub fn format(value: f64, code: &str, marks: Marks) -> Option<String> {
    let sections = format_code::parse(code).filter(|_| value.is_finite())?;
    let index = section_for(value, &sections)?;
    let (tokens, size) = (&sections[index].tokens[..], value.abs());
    let is_digit = |token: &Token| matches!(token, Token::Digit(_));
    let slash = (1..tokens.len()).find(|&at| tokens[at] == Token::Slash && is_digit(&tokens[at - 1]));
    let exponent = tokens.iter().position(|token| matches!(token, Token::Exponent { .. }));
    let shown = if let Some(at) = tokens.iter().position(|token| matches!(token, Token::General | Token::Text)) {
        literals(&tokens[..at])?
            + &general(size).replace('.', &marks.decimal.to_string())
            + &literals(&tokens[at + 1..])?
    } else if let Some(at) = exponent {
        scientific(size, tokens, at, marks)?
    } else if let Some(at) = slash {
        fraction(size, tokens, at, marks)?
    } else {
        decimal(size, 0, tokens, marks)?
    };
    // The section for negative numbers has its own way to show the sign, and a number that rounds to zero has none.
    let has_own_sign = match &sections[index].condition {
        Some((comparison, limit)) => comparison.starts_with('<') && *limit <= 0.0,
        None => index == 1 && sections[0].condition.is_none(),
    };
    let needs_sign = value < 0.0 && !has_own_sign && shown.contains(|c| matches!(c, '1'..='9'));
    // Spaces only line numbers up in their column.
    let words: Vec<_> = shown.split(' ').filter(|word| !word.is_empty()).collect();
    Some(format!("{}{}", if needs_sign { "-" } else { "" }, words.join(" ")))
}

fn section_for(value: f64, sections: &[Section]) -> Option<usize> {
    let is_for_text = |section: &Section| section.tokens.contains(&Token::Text);
    let count = sections.iter().take(3).take_while(|section| !is_for_text(section)).count();
    if sections.iter().all(|section| section.condition.is_none()) {
        return Some(if value < 0.0 && count > 1 {
            1
        } else if value == 0.0 && count > 2 {
            2
        } else {
            0
        });
    }
    sections[..count].iter().position(|section| {
        section.condition.as_ref().is_none_or(|(comparison, limit)| {
            comparison.contains(if value < *limit {
                '<'
            } else if value > *limit {
                '>'
            } else {
                '='
            })
        })
    })
}

/// Writes tokens that hold no digits. Returns `None` if one of them does not belong in a number.
fn literals(tokens: &[Token]) -> Option<String> {
    let character = |token: &Token| match token {
        Token::Literal(c) => Some(*c),
        Token::Percent => Some('%'),
        Token::Slash => Some('/'),
        Token::Point => Some('.'),
        Token::Comma => Some(','),
        _ => None,
    };
    tokens.iter().map(character).collect()
}

fn count_digits(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| matches!(token, Token::Digit(_))).count()
}

/// Gives a number's fifteen digits, and the power of ten of the first.
fn significant_digits(size: f64) -> Option<(u64, i32)> {
    let written = format!("{size:.14e}").replace('.', "");
    let (digits, power) = written.split_once('e')?;
    Some((digits.parse().ok()?, power.parse().ok()?))
}

/// Writes `size` times ten to the `power` as a whole number; zero has no digits. It rounds the decimal digits, as a
/// spreadsheet does: in binary, 1.005 is less than that and would round down.
fn rounded(size: f64, power: i32) -> Option<String> {
    let (digits, first_power) = significant_digits(size)?;
    let written = match first_power - 14 + power {
        zeros @ 0.. => format!("{digits}{}", "0".repeat(zeros as usize)),
        ..-15 => String::new(),
        negative => {
            let divisor = 10u64.pow(negative.unsigned_abs());
            ((digits + divisor / 2) / divisor).to_string()
        }
    };
    Some(written.trim_start_matches('0').to_owned())
}

/// Shows `size` times ten to the `power` by a code such as `#,##0.00%`.
fn decimal(size: f64, mut power: i32, tokens: &[Token], marks: Marks) -> Option<String> {
    // A comma between digits groups thousands. Each one after the last digit divides by a thousand.
    let (mut kept, mut is_grouped) = (Vec::new(), false);
    for (at, &token) in tokens.iter().enumerate() {
        match (token, kept.last()) {
            (Token::Comma, Some(Token::Digit(_))) if matches!(tokens.get(at + 1), Some(Token::Digit(_))) => {
                is_grouped = true
            }
            (Token::Comma, Some(Token::Digit(_))) => power -= 3,
            _ => kept.push(token),
        }
        if token == Token::Percent {
            power += 2;
        }
    }
    if count_digits(&kept) == 0 {
        return literals(&kept);
    }
    let (whole_tokens, decimal_tokens) =
        kept.split_at(kept.iter().position(|token| *token == Token::Point).unwrap_or(kept.len()));
    let places = count_digits(decimal_tokens);
    let digits = format!("{:0>places$}", rounded(size, power + places as i32)?);
    let (whole, decimals) = digits.split_at(digits.len() - places);

    let mut shown = whole_part(whole, whole_tokens, is_grouped.then_some(marks.thousands))?;
    let mut needed = decimals.trim_end_matches('0').chars();
    for (at, token) in decimal_tokens.iter().enumerate() {
        match token {
            Token::Point if at == 0 => shown.push(marks.decimal),
            Token::Digit(kind) => shown.extend(needed.next().or((*kind == '0').then_some('0'))),
            other => shown += &literals(&[*other])?,
        }
    }
    Some(shown)
}

/// Fills the places for digits from the right. The first place takes all digits that are left over.
fn whole_part(digits: &str, tokens: &[Token], thousands: Option<char>) -> Option<String> {
    let Some(first_place) = tokens.iter().position(|token| matches!(token, Token::Digit(_))) else {
        return Some(literals(tokens)? + digits);
    };
    let (mut left, mut reversed, mut written) = (digits.chars().rev(), String::new(), 0);
    for (at, token) in tokens.iter().enumerate().rev() {
        let Token::Digit(kind) = token else {
            reversed += &literals(&[*token])?;
            continue;
        };
        let mut here: Vec<char> = left.by_ref().take(if at == first_place { usize::MAX } else { 1 }).collect();
        if here.is_empty() && *kind == '0' {
            here.push('0');
        }
        for digit in here {
            if let Some(mark) = thousands.filter(|_| written > 0 && written % 3 == 0) {
                reversed.push(mark);
            }
            reversed.push(digit);
            written += 1;
        }
    }
    Some(reversed.chars().rev().collect())
}

/// Shows a number by a code such as `0.00E+00`, whose `E` is the token `at`.
fn scientific(size: f64, tokens: &[Token], at: usize, marks: Marks) -> Option<String> {
    let (front, back) = (&tokens[..at], &tokens[at + 1..]);
    let Token::Exponent { letter, shows_plus } = tokens[at] else { return None };
    let whole_places = count_digits(front.split(|token| *token == Token::Point).next()?);
    let places = count_digits(front) - whole_places;
    // With `##0.0E+0` the power is a multiple of three.
    let step = whole_places.max(1) as i32;
    let mut power = significant_digits(size)?.1.div_euclid(step) * step;
    if rounded(size, places as i32 - power)?.len() > step as usize + places {
        power += step;
    }
    let sign = if power < 0 {
        "-"
    } else if shows_plus {
        "+"
    } else {
        ""
    };
    let exponent = whole_part(&power.abs().to_string(), back, None)?;
    Some(format!("{}{letter}{sign}{exponent}", decimal(size, -power, front, marks)?))
}

/// Shows a number by a code such as `# ?/?`, `?/??` or `# ?/8`, whose slash is the token `slash`.
fn fraction(size: f64, tokens: &[Token], slash: usize, marks: Marks) -> Option<String> {
    let numerator_places = tokens[..slash].iter().rev().take_while(|token| matches!(token, Token::Digit(_))).count();
    let front = &tokens[..slash - numerator_places];
    let character = |token: &Token| match *token {
        Token::Digit(c) | Token::Literal(c @ '1'..='9') => Some(c),
        _ => None,
    };
    let typed: String = tokens[slash + 1..].iter().map_while(character).collect();
    let back = literals(&tokens[slash + 1 + typed.len()..])?;
    if size >= 1e9 || !(1..=4).contains(&typed.len()) {
        return None;
    }
    let error = |denominator: u64| (size - (size * denominator as f64).round() / denominator as f64).abs();
    let denominator = match typed.parse::<u64>() {
        Ok(fixed @ 1..) => fixed,
        _ => (1..10u64.pow(typed.len() as u32))
            .fold(1, |best, next| if error(next) < error(best) - 1e-12 { next } else { best }),
    };
    let numerator = (size * denominator as f64).round() as u64;
    if count_digits(front) == 0 {
        return Some(format!("{}{numerator}/{denominator}{back}", literals(front)?));
    }
    let whole = decimal((numerator / denominator) as f64, 0, front, marks)?;
    Some(match numerator % denominator {
        0 if !whole.contains(|c: char| c.is_ascii_digit()) => format!("{}0{back}", whole.trim_end()),
        0 => format!("{}{back}", whole.trim_end()),
        rest => format!("{whole}{rest}/{denominator}{back}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_shown_as_their_codes_say() {
        for (value, code, shown) in [
            (0.4, "0%", "40%"),
            (0.12345, "0.00%", "12.35%"),
            (1.005, "0.00", "1.01"),
            (2.5, "0", "3"),
            (0.5, "#.##", ".5"),
            (3.1, "0.0##", "3.1"),
            (-0.001, "0.00", "0.00"),
            (999.996, "#,##0.00", "1,000.00"),
            (-1234567.0, "#,##0", "-1,234,567"),
            (12_200_000.0, "0.0,,\" M\"", "12.2 M"),
            (7.0, "000", "007"),
            (5551234.0, "[<=9999999]###-####;(###) ###-####", "555-1234"),
            (2125551234.0, "[<=9999999]###-####;(###) ###-####", "(212) 555-1234"),
            (-3.5, "\"£\"0.00", "-£3.50"),
            (3.5, "#,##0.00\\ [$€-407]", "3.50 €"),
            (-3.5, "$#,##0.00_);[Red]($#,##0.00)", "($3.50)"),
            (0.0, "_(\"$\"* #,##0.00_);_(\"$\"* \\(#,##0.00\\);_(\"$\"* \"-\"??_);_(@_)", "$ -"),
            (4.0, "+0;-0;0", "+4"),
            (8.25, "General\" kg\"", "8.25 kg"),
            (12345.0, "0.00E+00", "1.23E+04"),
            (0.00099999, "0.0E+0", "1.0E-3"),
            (12345.0, "##0.0E+0", "12.3E+3"),
            (0.0, "0.00E+00", "0.00E+00"),
            (2.0 / 3.0, "# ?/?", "2/3"),
            (-1.75, "# ?/?", "-1 3/4"),
            (1.75, "?/?", "7/4"),
            (2.99, "# ?/?", "3"),
            (0.0, "# ?/?", "0"),
            (0.5, "# ?/8", "4/8"),
            (0.3, "# ??/100", "30/100"),
            (std::f64::consts::PI, "# ???/???", "3 16/113"),
        ] {
            assert_eq!(format(value, code, Marks::of("en")).as_deref(), Some(shown), "{code}");
        }
    }

    #[test]
    fn the_language_gives_the_marks() {
        assert_eq!(format(1234.5, "#,##0.00", Marks::of("de")).unwrap(), "1.234,50");
        assert_eq!(format(1234.5, "#,##0.00", Marks::of("fr-ca")).unwrap(), "1\u{a0}234,50");
    }

    #[test]
    fn a_code_that_is_not_understood_is_not_guessed_at() {
        for code in ["[DBNum1]0", "0 m", "0\\", "[>5]0"] {
            assert_eq!(format(1.0, code, Marks::of("en")), None, "{code}");
        }
    }
}
