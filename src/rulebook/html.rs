//! The rules as one web page that needs no other file.

use super::document::{Block, Illustration, Inline, LINE_BREAK};
use super::markdown::is_safe_link;

const STYLE: &str = include_str!("page.css");

pub struct Page<'a> {
    pub title: &'a str,
    pub language: &'a str,
    pub credit: &'a str,
    /// CSS custom properties, such as `--ink: #000;`.
    pub palette: String,
    /// The `data:` address of a picture.
    pub picture: &'a dyn Fn(&str) -> Option<String>,
}

pub fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(|c: char| c.is_control(), " ")
}

impl Page<'_> {
    pub fn write(&self, blocks: &[Block]) -> String {
        let (title, language, palette) = (escaped(self.title), escaped(self.language), &self.palette);
        let footer =
            if self.credit.is_empty() { String::new() } else { format!("<footer>{}</footer>\n", escaped(self.credit)) };
        let head = format!(
            "<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>\n:root {{ {palette} }}\n{STYLE}</style>"
        );
        format!(
            "<!DOCTYPE html>\n<html lang=\"{language}\">\n<head>\n{head}\n</head>\n<body>\n<main>\n{}{footer}</main>\n</body>\n</html>\n",
            self.blocks(blocks)
        )
    }

    fn blocks(&self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block) + "\n").collect()
    }

    fn block(&self, block: &Block) -> String {
        let items = |items: &[Vec<Block>]| {
            items.iter().map(|item| format!("<li>{}</li>\n", self.blocks(item).trim_end())).collect::<Vec<_>>().concat()
        };
        match block {
            Block::Heading(level, text) => format!("<h{level} dir=\"auto\">{}</h{level}>", self.inlines(text)),
            Block::Paragraph(text) => format!("<p dir=\"auto\">{}</p>", self.inlines(text)),
            Block::Quote(blocks) => format!("<blockquote>\n{}</blockquote>", self.blocks(blocks)),
            Block::List(Some(first), list) => format!("<ol start=\"{first}\">\n{}</ol>", items(list)),
            Block::List(None, list) => format!("<ul>\n{}</ul>", items(list)),
            Block::Rule => "<hr>".to_owned(),
            Block::Table(rows) => {
                let row = |(index, cells): (usize, &Vec<Vec<Inline>>)| {
                    let tag = if index == 0 { "th" } else { "td" };
                    format!(
                        "<tr>{}</tr>\n",
                        cells
                            .iter()
                            .map(|cell| format!("<{tag}>{}</{tag}>", self.inlines(cell)))
                            .collect::<Vec<_>>()
                            .concat()
                    )
                };
                format!("<table>\n{}</table>", rows.iter().enumerate().map(row).collect::<String>())
            }
        }
    }

    fn illustration(&self, picture: &Illustration) -> String {
        let data = (self.picture)(&picture.sized_name()).or_else(|| (self.picture)(&picture.name));
        let Some(data) = data else { return String::new() };
        let caption = escaped(&picture.caption);
        let style = picture.width().map_or(String::new(), |width| format!(" style=\"width: {width:.1}mm\""));
        let image = format!("<img alt=\"{caption}\"{style} src=\"{data}\">");
        if caption.is_empty() { image } else { format!("{image}<em class=\"caption\">{caption}</em> ") }
    }

    fn inlines(&self, inlines: &[Inline]) -> String {
        let inline = |inline: &Inline| match inline {
            Inline::Picture(picture) => self.illustration(picture),
            Inline::Text(text, marks) => {
                let within =
                    |tag: &str, is_on: bool, text: String| if is_on { format!("<{tag}>{text}</{tag}>") } else { text };
                let text = within(
                    "strong",
                    marks.is_bold,
                    within("em", marks.is_italic, escaped(text).replace(LINE_BREAK, "<br>")),
                );
                match marks.link.as_ref().filter(|address| is_safe_link(address)) {
                    Some(address) => format!("<a href=\"{}\">{text}</a>", escaped(address)),
                    None => text,
                }
            }
        };
        inlines.iter().map(inline).collect()
    }
}
