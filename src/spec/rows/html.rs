//! The HTML in a flash card's fields, as plain text.

use pulldown_cmark::{Event, Parser};

use super::cells::{Cell, Note};
use super::scripts::{Position, Runs};

/// The tags that begin or end a line.
const BLOCKS: [&str; 13] = ["br", "div", "p", "li", "ul", "ol", "tr", "hr", "h1", "h2", "h3", "h4", "blockquote"];

/// Says whether a text has markup that a card editor writes. A lone `<b>` may be what a card asks about.
pub fn has_markup(text: &str) -> bool {
    [
        "<br>", "<br/>", "<br />", "</div>", "</span>", "</b>", "</i>", "</u>", "</sup>", "</sub>", "<img ", "&nbsp;",
        "&amp;",
    ]
    .iter()
    .any(|markup| text.contains(markup))
}

/// Removes tags and decodes entities. Line breaks, superscripts and subscripts are kept.
pub fn to_plain(mut html: &str) -> Cell {
    let mut runs = Runs::default();
    let (mut position, mut is_hidden, mut has_picture) = (Position::Normal, false, false);
    while !html.is_empty() {
        let Some((tag, after)) = split_tag(html) else {
            let length = html.char_indices().skip(1).find(|&(_, c)| c == '<').map_or(html.len(), |(at, _)| at);
            if !is_hidden {
                runs.push(&decode_entities(&html[..length]), position);
            }
            html = &html[length..];
            continue;
        };
        html = after;
        let is_closing = tag.starts_with('/');
        let name = tag.trim_start_matches('/').split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        match name.to_ascii_lowercase().as_str() {
            "sup" | "sub" if is_closing => position = Position::Normal,
            "sup" => position = Position::Raised,
            "sub" => position = Position::Lowered,
            "style" | "script" | "rp" => is_hidden = !is_closing,
            // The reading above a Japanese word follows it in brackets.
            "rt" => runs.push(if is_closing { ")" } else { "(" }, Position::Normal),
            "td" | "th" => runs.push(" ", Position::Normal),
            "img" => has_picture = true,
            name if BLOCKS.contains(&name) => runs.push("\n", Position::Normal),
            _ => {}
        }
    }
    let mut cell = runs.into_cell();
    let lines = cell.text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    cell.text = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    if has_picture {
        let help = "an export holds only the names of pictures; give the square a `picture` of its own";
        cell.doubt = Some(Note::new("this card's picture is left out", help));
    }
    cell
}

/// Splits a text that begins with a tag into the inside of the tag and what follows. In `3 < 5` there is no tag.
fn split_tag(html: &str) -> Option<(&str, &str)> {
    let inside = html
        .strip_prefix('<')
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || "/!".contains(c)))?;
    let mut is_quoted = false;
    for (at, c) in inside.char_indices() {
        match c {
            '"' => is_quoted = !is_quoted,
            '>' if !is_quoted => return Some((&inside[..at], &inside[at + 1..])),
            '<' => return None,
            _ => {}
        }
    }
    None
}

fn decode_entities(text: &str) -> String {
    let mut parts = text.split('&');
    let mut decoded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_name = |name: &str| name.len() < 32 && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '#');
        match part.split_once(';').filter(|(name, _)| is_name(name)) {
            Some((name, after)) => {
                // Markdown has HTML's entities, so its parser knows all their names.
                for event in Parser::new(&format!("&{name};")) {
                    if let Event::Text(text) = event {
                        decoded += &text;
                    }
                }
                decoded += after;
            }
            None => {
                decoded.push('&');
                decoded += part;
            }
        }
    }
    decoded
}

#[cfg(test)]
mod tests {
    use super::to_plain;

    #[test]
    fn markup_becomes_what_a_browser_shows() {
        for (html, plain) in [
            ("<b>pear</b>&nbsp;&amp; s&eacute;l &#233;&#xE9;", "pear & sél éé"),
            ("<div>one</div><div><br></div><div>two<br />three</div>", "one\ntwo\nthree"),
            ("H<sub>2</sub>O, x<SUP>-1</SUP>", "H₂O, x⁻¹"),
            ("3 < 5 > 4, a<b, R&D; &lt;b&gt; &amp;lt;", "3 < 5 > 4, a<b, R&D; <b> &lt;"),
            ("<span title=\"a > b\">c</span><style>p { }</style><!-- note -->", "c"),
        ] {
            assert_eq!(to_plain(html).text, plain);
        }
    }
}
