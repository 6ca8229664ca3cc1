//! Markdown as a small tree. HTML in it is text like any other.

use std::ops::RangeInclusive;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::geometry::Length;

/// Lists and quotations nested deeper than this are kept at this level.
const DEEPEST: usize = 4;
/// A break inside a paragraph or a table's cell.
pub const LINE_BREAK: char = '\u{2028}';

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(u8, Vec<Inline>),
    Paragraph(Vec<Inline>),
    /// A numbered list has the number of its first item.
    List(Option<u64>, Vec<Vec<Block>>),
    Quote(Vec<Block>),
    /// The first row is the head.
    Table(Vec<Vec<Vec<Inline>>>),
    Rule,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Text(String, Marks),
    Picture(Illustration),
}

impl Inline {
    /// Returns the picture, if this is one.
    pub fn illustration(&self) -> Option<&Illustration> {
        match self {
            Self::Picture(picture) => Some(picture),
            Self::Text(..) => None,
        }
    }
}

/// A picture in Markdown, typed as `![caption](name "size")`.
#[derive(Clone, Debug, PartialEq)]
pub struct Illustration {
    /// The name of a file or a picture, or one such as `square:31`.
    pub name: String,
    pub caption: String,
    /// The width as it was typed. It may be empty.
    pub size: String,
}

impl Illustration {
    /// The widths that a picture can be given, in millimetres.
    pub const WIDTHS: RangeInclusive<f64> = 5.0..=200.0;

    /// Reads the size as a width in millimetres, if it is one that a picture can have.
    pub fn width(&self) -> Option<f64> {
        Length::parse(&self.size).map(|length| length.0).filter(|width| Self::WIDTHS.contains(width))
    }

    /// Returns the name under which the picture is kept at its width.
    pub fn sized_name(&self) -> String {
        self.width().map_or(self.name.clone(), |width| format!("{} \"{width}mm\"", self.name))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub is_bold: bool,
    pub is_italic: bool,
    /// The text is code, whose quotation marks must stay straight.
    pub is_code: bool,
    pub link: Option<String>,
}

pub fn parse(markdown: &str) -> Vec<Block> {
    let reader =
        &mut Reader { events: Parser::new_ext(markdown, Options::ENABLE_TABLES), bold: 0, italic: 0, link: None };
    reader.blocks(0)
}

pub fn text_of(inlines: &[Inline]) -> String {
    inlines.iter().map(|inline| if let Inline::Text(text, _) = inline { text.as_str() } else { "" }).collect()
}

/// Joins all the words of some blocks into one plain text.
pub fn plain_text(blocks: &[Block]) -> String {
    let text = |block: &Block| match block {
        Block::Heading(_, inlines) | Block::Paragraph(inlines) => text_of(inlines),
        Block::List(_, items) => plain_text(&items.concat()),
        Block::Quote(blocks) => plain_text(blocks),
        Block::Table(rows) => rows.iter().flatten().map(|cell| text_of(cell)).collect::<Vec<_>>().join(" "),
        Block::Rule => String::new(),
    };
    blocks.iter().map(text).collect::<Vec<_>>().join(" ")
}

struct Reader<'a> {
    events: Parser<'a>,
    bold: usize,
    italic: usize,
    link: Option<String>,
}

impl Reader<'_> {
    /// Reads blocks up to the end of the block that holds them.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let (mut blocks, mut inlines, mut flattened) = (Vec::new(), Vec::new(), 0);
        while let Some(event) = self.events.next() {
            let Some(event) = self.inline(event, &mut inlines) else { continue };
            let gathered = trimmed(std::mem::take(&mut inlines));
            if let Event::End(TagEnd::Heading(level)) = event {
                blocks.push(Block::Heading(level as u8, gathered));
                continue;
            }
            if !gathered.is_empty() {
                blocks.push(Block::Paragraph(gathered));
            }
            match event {
                Event::Start(Tag::List(_) | Tag::BlockQuote(_) | Tag::Item) if depth == DEEPEST => flattened += 1,
                Event::End(TagEnd::List(_) | TagEnd::BlockQuote(_) | TagEnd::Item) if flattened > 0 => flattened -= 1,
                Event::Start(Tag::List(first)) => {
                    let mut items = Vec::new();
                    while let Some(Event::Start(Tag::Item)) = self.events.next() {
                        items.push(self.blocks(depth + 1));
                    }
                    blocks.push(Block::List(first, items));
                }
                Event::Start(Tag::BlockQuote(_)) => blocks.push(Block::Quote(self.blocks(depth + 1))),
                Event::Start(Tag::Table(_)) => blocks.push(self.table()),
                Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => break,
                Event::Rule => blocks.push(Block::Rule),
                _ => {}
            }
        }
        blocks
    }

    fn table(&mut self) -> Block {
        let (mut rows, mut row, mut cell) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(event) = self.events.next() {
            match self.inline(event, &mut cell) {
                Some(Event::End(TagEnd::TableCell)) => row.push(trimmed(std::mem::take(&mut cell))),
                Some(Event::End(TagEnd::TableHead | TagEnd::TableRow)) => rows.push(std::mem::take(&mut row)),
                Some(Event::End(TagEnd::Table)) => break,
                _ => {}
            }
        }
        Block::Table(rows)
    }

    /// Takes an event that belongs inside a paragraph, and gives any other back.
    fn inline<'e>(&mut self, event: Event<'e>, inlines: &mut Vec<Inline>) -> Option<Event<'e>> {
        match event {
            // Only code that needs it gets a run of its own, and never inside emphasis, which it would cut in two.
            Event::Code(code) if code.contains(['"', '\'']) && self.bold + self.italic == 0 && self.link.is_none() => {
                inlines.push(Inline::Text(code.into_string(), Marks { is_code: true, ..Marks::default() }));
            }
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.text(&text.replace('\n', " "), inlines)
            }
            Event::SoftBreak => self.text(" ", inlines),
            Event::HardBreak => self.text(&LINE_BREAK.to_string(), inlines),
            Event::Start(Tag::Strong) => self.bold += 1,
            Event::End(TagEnd::Strong) => self.bold -= 1,
            Event::Start(Tag::Emphasis) => self.italic += 1,
            Event::End(TagEnd::Emphasis) => self.italic -= 1,
            Event::Start(Tag::Link { dest_url, .. }) => self.link = Some(dest_url.into_string()),
            Event::End(TagEnd::Link) => self.link = None,
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let inside = self.events.by_ref().take_while(|event| *event != Event::End(TagEnd::Image));
                let mut caption = String::new();
                for event in inside {
                    match event {
                        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => caption.push_str(&text),
                        Event::SoftBreak | Event::HardBreak => caption.push(' '),
                        _ => {}
                    }
                }
                inlines.push(Inline::Picture(Illustration {
                    name: dest_url.into_string(),
                    caption: caption.trim().to_owned(),
                    size: title.trim().to_owned(),
                }));
            }
            other => return Some(other),
        }
        None
    }

    fn text(&self, text: &str, inlines: &mut Vec<Inline>) {
        let marks =
            Marks { is_bold: self.bold > 0, is_italic: self.italic > 0, is_code: false, link: self.link.clone() };
        match inlines.last_mut() {
            Some(Inline::Text(before, same)) if *same == marks => before.push_str(text),
            _ => inlines.push(Inline::Text(text.to_owned(), marks)),
        }
    }
}

/// Reduces each run of spaces to one, and removes the spaces at both ends.
fn trimmed(mut inlines: Vec<Inline>) -> Vec<Inline> {
    let mut follows_space = true;
    for inline in &mut inlines {
        if let Inline::Text(text, _) = inline {
            text.retain(|c| !(std::mem::replace(&mut follows_space, c == ' ') && c == ' '));
        }
    }
    if let Some(Inline::Text(text, _)) = inlines.last_mut() {
        text.truncate(text.trim_end_matches(' ').len());
    }
    inlines.retain(|inline| !matches!(inline, Inline::Text(text, _) if text.is_empty()));
    inlines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn html_is_text() {
        let text = |text: &str| Block::Paragraph(vec![Inline::Text(text.into(), Marks::default())]);
        assert_eq!(parse("<script>\nx</script>\n\na <b>c</b>"), [text("<script> x</script>"), text("a <b>c</b>")]);
    }

    #[test]
    fn nothing_is_lost_however_deep_it_lies() {
        let blocks = parse(&format!("{}deep\n\nafter", "> - ".repeat(5000)));
        assert!(format!("{:?}", blocks[0]).contains("deep"));
        assert_eq!(blocks[1], Block::Paragraph(vec![Inline::Text("after".into(), Marks::default())]));
    }
}
