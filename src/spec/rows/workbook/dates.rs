//! Dates and times, shown by a format code.

use calamine::ExcelDateTime;

use super::format_code::{self, Token};

const MONTHS: &str = "January February March April May June July August September October November December";

/// Says whether a code shows a day and a month without a year, or a month and a year without a day.
pub fn is_part_of_a_date(code: &str) -> bool {
    let Some(sections) = format_code::parse(code) else { return false };
    let has =
        |wanted| sections[0].tokens.iter().any(|token| matches!(token, Token::Date(letter, _) if *letter == wanted));
    has('m') && has('d') != has('y')
}

/// Writes a moment as 2026-01-16, 14:30 or both.
pub fn international(moment: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    let hour = if moment.is_duration() { (moment.as_f64() * 24.0 + 1e-6) as u64 } else { hour.into() };
    let time = if second == 0 { format!("{hour}:{minute:02}") } else { format!("{hour}:{minute:02}:{second:02}") };
    if moment.is_duration() || moment.as_f64() < 1.0 {
        time
    } else if moment.as_f64().fract() == 0.0 {
        date
    } else {
        format!("{date} {time}")
    }
}

/// Shows a moment by a code such as `dd/mm/yyyy`. Months have names only in English, and weekdays have none.
pub fn format(moment: &ExcelDateTime, code: &str, language: &str) -> Option<String> {
    let section = format_code::parse(code)?.swap_remove(0);
    let is_english = match section.locale.as_deref() {
        // These two stand for the long date and the time of the computer's region, whatever the rest of the code says.
        Some("f800" | "f400" | "x-sysdate" | "x-systime") => return None,
        Some(locale) => locale.ends_with("09") || locale.starts_with("en"),
        None => language.starts_with("en"),
    };
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let month_name = MONTHS.split(' ').nth(usize::from(month).checked_sub(1)?).filter(|_| is_english);
    let shown_hour = if section.tokens.contains(&Token::AmPm) { (hour + 11) % 12 + 1 } else { hour };
    let letter = |token: &Token| if let Token::Date(letter, _) = token { Some(*letter) } else { None };
    let mut shown = String::new();
    for (index, token) in section.tokens.iter().enumerate() {
        // `m` means minutes after hours or before seconds, and otherwise the month.
        let is_minutes = section.tokens[..index].iter().rev().find_map(letter) == Some('h')
            || section.tokens[index + 1..].iter().find_map(letter) == Some('s');
        shown += &match *token {
            Token::Date('y', ..=2) => format!("{:02}", year % 100),
            Token::Date('y', _) => year.to_string(),
            Token::Date('m', width @ ..=2) => format!("{:0width$}", if is_minutes { minute } else { month }),
            Token::Date('m', 3) => month_name?[..3].to_owned(),
            Token::Date('m', 4) => month_name?.to_owned(),
            Token::Date('d', width @ ..=2) => format!("{day:0width$}"),
            Token::Date('h', width) => format!("{shown_hour:0width$}"),
            Token::Date('s', width) => format!("{second:0width$}"),
            Token::AmPm => if hour < 12 { "AM" } else { "PM" }.to_owned(),
            Token::Literal(c) => c.to_string(),
            Token::Point => ".".to_owned(),
            Token::Comma => ",".to_owned(),
            Token::Slash => "/".to_owned(),
            _ => return None,
        };
    }
    Some(shown)
}
