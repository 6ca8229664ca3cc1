//! Writes Markdown, escaping whatever would otherwise be taken for markup.

use super::document::{Block, Inline, LINE_BREAK};

/// Escapes a plain text, so that it prints as it is when read as Markdown.
pub fn escaped(text: &str) -> String {
    let digits = text.trim_start().bytes().take_while(u8::is_ascii_digit).count();
    let lead = text.len() - text.trim_start().len();
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        // These mean something only where a line begins, which any text may turn out to do.
        let begins_block = (at == lead && matches!(c, '-' | '+' | '=' | ':'))
            || (digits > 0 && at == lead + digits && matches!(c, '.' | ')'));
        if begins_block || "\\`*_[]<>&|~#".contains(c) {
            out.push('\\');
        }
        out.push(if c == '\n' || c == '\r' { LINE_BREAK } else { c });
    }
    out
}

/// Writes blocks as Markdown. Pictures are left out, since a text file cannot hold them.
pub fn write(blocks: &[Block]) -> String {
    let written: Vec<_> = blocks.iter().map(block).filter(|block| !block.is_empty()).collect();
    written.join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    let indented = |blocks: &[Block], first: &str, rest: &str| {
        let line = |(index, line): (usize, &str)| {
            format!("{}{line}", if index == 0 { first } else { rest }).trim_end().to_owned()
        };
        write(blocks).lines().enumerate().map(line).collect::<Vec<_>>().join("\n")
    };
    match block {
        Block::Heading(level, text) => format!("{} {}", "#".repeat(usize::from(*level)), inlines(text, " ")),
        Block::Paragraph(text) => inlines(text, "\\\n"),
        Block::Quote(blocks) => indented(blocks, "> ", "> "),
        Block::Rule => "---".to_owned(),
        Block::List(first, items) => {
            let item = |(index, blocks): (usize, &Vec<Block>)| {
                let marker = first.map_or("- ".to_owned(), |first| format!("{}. ", first + index as u64));
                indented(blocks, &marker, &" ".repeat(marker.len()))
            };
            items.iter().enumerate().map(item).collect::<Vec<_>>().join("\n")
        }
        Block::Table(rows) => {
            let row = |cells: &Vec<Vec<Inline>>| {
                format!("| {} |", cells.iter().map(|cell| inlines(cell, "<br>")).collect::<Vec<_>>().join(" | "))
            };
            let mut lines: Vec<_> = rows.iter().map(row).collect();
            lines.insert(lines.len().min(1), "|---".repeat(rows.first().map_or(0, Vec::len)) + "|");
            lines.join("\n")
        }
    }
}

/// Says whether an address may be linked to. Other kinds of address could run a script.
pub fn is_safe_link(address: &str) -> bool {
    ["http://", "https://", "mailto:"].iter().any(|scheme| address.to_ascii_lowercase().starts_with(scheme))
}

fn inlines(inlines: &[Inline], line_break: &str) -> String {
    let mut out = String::new();
    for inline in inlines {
        let Inline::Text(text, marks) = inline else { continue };
        let core = text.trim();
        let stars =
            "*".repeat(if core.is_empty() { 0 } else { 2 * usize::from(marks.is_bold) + usize::from(marks.is_italic) });
        let lines: Vec<_> = core.split(LINE_BREAK).map(escaped).collect();
        let mut written = format!("{stars}{}{stars}", lines.join(line_break));
        if let Some(address) = marks.link.as_ref().filter(|address| is_safe_link(address)) {
            written = format!("[{written}](<{}>)", escaped(address));
        }
        let (before, after) = text.split_at(text.len() - text.trim_start().len());
        out +=
            &(before.replace(LINE_BREAK, line_break) + &written + &after[core.len()..].replace(LINE_BREAK, line_break));
    }
    out.trim().to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::document::{parse, text_of};
    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn escaped_text_reads_back_as_it_was(text in "[!-/:-@\\[-`{-~a1]{1,6}( [!-/:-@\\[-`{-~a1]{1,4}){0,2}") {
            let [Block::Paragraph(read)] = &parse(&escaped(&text))[..] else { panic!("not one paragraph") };
            prop_assert_eq!(text_of(read), text);
        }
    }

    #[test]
    fn a_document_is_written_as_it_was_read() {
        let text =
            "# T\n\n**Bold** and *not* \\<b\\>\n\n1. one\n2. two\n\n> said\n\n| a | b |\n|---|---|\n| 1 | x\\|y |\n";
        assert_eq!(write(&parse(text)), text);
    }
}
