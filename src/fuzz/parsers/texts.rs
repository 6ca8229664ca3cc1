//! The parsers of specs, tables and the texts in them.

use std::sync::Arc;

use super::{Parser, assert_sound, bytes_of, findings_of};
use crate::diagnostic::{Findings, Spanned};
use crate::files::MemoryFiles;
use crate::game::{Addresses, Described, Directory, Numbering};
use crate::geometry::{Length, Paper};
use crate::language::Templates;
use crate::maze::plan;
use crate::play::{Dice, Effect, Hold, Jump};
use crate::reader::{Read, Reader, Value};
use crate::rulebook::prose::{Board, ProseChecker};
use crate::rulebook::{document, markdown, references};
use crate::spec::address::{Stretch, Target};

pub const PARSERS: [Parser; 8] = [
    Parser { name: "spec", samples: || bytes_of(&SPECS), run: spec, usual_count: 100 },
    Parser { name: "game", samples: || bytes_of(&SPECS), run: game, usual_count: 20 },
    Parser { name: "squares", samples: || bytes_of(&SQUARES), run: squares, usual_count: 3000 },
    Parser { name: "measures", samples: || bytes_of(&MEASURES), run: measures, usual_count: 5000 },
    Parser { name: "table", samples: || bytes_of(&TABLES), run: table, usual_count: 500 },
    Parser { name: "plan", samples: || bytes_of(&PLANS), run: plan, usual_count: 5000 },
    Parser { name: "prose", samples: || bytes_of(&PROSE), run: prose, usual_count: 2000 },
    Parser { name: "markdown", samples: || bytes_of(&MARKDOWN), run: markdown, usual_count: 500 },
];

pub const SPECS: [&str; 7] = [
    include_str!("../keys/games/spiral.toml"),
    include_str!("../keys/games/cards.toml"),
    include_str!("../keys/games/winding.toml"),
    include_str!("../keys/games/theme.toml"),
    include_str!("../keys/games/castle.toml"),
    include_str!("../keys/games/plan.toml"),
    "Title: “Slips”\r\n[Track\r\nsquares 30 // many\r\n[square]\r\nat = 3-5\r\n[square]\r\npicture = \"C:\\new\\a.jpg\"\r\nwait = Yes",
];
const SQUARES: [&str; 7] = ["6", "1-16", "3–60 by 6", "2 to 9 every 3", "10a-c", "4..7", "start"];
const MEASURES: [&str; 8] = ["0.125in", "1/8\"", "3 mm", "18x24in", "29,7cm × 210mm", "a4", "2d6", "D20"];
pub const TABLES: [&str; 5] = [
    "at,text,go\n2,\"a, \"\"b\"\"\nc\",6.0\n\n4,d,\n",
    "sep=;\nTitle\nAt;Throw again\n1-3;x",
    "#separator:tab\n#html:true\n#columns:A\tB\n#guid column:1\nx\t{{c1::é::b}}<sup>2</sup>&amp;\t[sound:a]<img a>\n",
    "Question\tRéponse\n\"a\" b\tc\nd\n",
    "Who?\nWhy, and how?\n\"It\" is\n",
];
const PLANS: [&str; 4] = [
    "+--+--+--+\n|     |  |\n+  +--+  +\n|        |\n+--+--+--+\n",
    "  ┌─┬─┐\n  │ │ │\n  │ ╵ │\n  │   │\n  └───┘",
    "#####\n#   #\n### #\n#   #\n#####",
    " _ _ _\n|  _  |\n|_|_ _|",
];
const PROSE: [&str; 4] = [
    "Go from the [[Well|old well]] (30) to square no. 70, or fields 5, 9 and 1,000.",
    "The Well, square #30; the 70th box [[64]] *squares* 60–70\n\n- square B7",
    "Go back to 37, move on three squares and miss a turn.",
    "If you land on the thirty-first tile, don't roll again: the first to reach a hundred and two wins the 63-square race.",
];
const MARKDOWN: [&str; 3] = [
    "See [[Well]], [[31|**that** one]], \\[[7]] and [[1963]].\n\n1. `a`\n   - b  \n     c",
    "# Head\n\n![Gran](gran.jpg \"40mm\") [a](http://b) <i>c</i> &amp;\n\n> ~~d~~",
    "| a | b |\n|--:|:-:|\n| ![](goose) | [[Well\\|it]] |",
];

fn spec(bytes: &[u8]) {
    findings_of(&MemoryFiles::new().with("game.toml", bytes), false);
}

fn game(bytes: &[u8]) {
    findings_of(&MemoryFiles::new().with("game.toml", bytes), true);
}

/// Reads a string as the value of a key. It gives a value or an error, and never both.
fn read<T: Read>(bytes: &[u8]) -> Option<T> {
    let (typed, mut findings) = (String::from_utf8_lossy(bytes), Findings::default());
    let node = Spanned::new(Value::String(typed.to_string()), &Spanned::flag("x", &typed).span);
    let value = T::read(&node, "x", &mut Reader::new(&mut findings));
    assert_eq!(findings.error_count(), usize::from(value.is_none()));
    assert_sound(&findings.finish(&[]));
    value
}

/// A range lists its squares in order, and knows the place of each.
fn squares(bytes: &[u8]) {
    read::<Target>(bytes);
    let Some(range) = read::<Stretch>(bytes) else { return };
    let squares: Vec<_> = range.squares_within(0, 100).collect();
    assert!(squares.iter().all(|square| (range.first..=range.last).contains(square)));
    assert!(squares.windows(2).all(|pair| range.position(pair[0]) + 1 == range.position(pair[1])));
}

/// Lengths, papers and dice are within their limits, or refused.
fn measures(bytes: &[u8]) {
    assert!(read::<Length>(bytes).is_none_or(|length| length.0.is_finite()));
    assert!(
        read::<Paper>(bytes).is_none_or(|Paper { short, long, .. }| 100.0 <= short && short <= long && long <= 2000.0)
    );
    assert!(read::<Dice>(bytes).is_none_or(|dice| (1..=4).contains(&dice.count) && (2..=20).contains(&dice.sides)));
}

/// A table gives squares and cards, or findings that lie in it.
fn table(bytes: &[u8]) {
    let spec = "track.table = 'words.txt'\ndeck.table = 'words.txt'";
    let findings = findings_of(&MemoryFiles::new().with("game.toml", spec).with("words.txt", bytes), false);
    for finding in findings.iter().filter(|finding| finding.span.is_in_table()) {
        assert!(finding.line().max(finding.column()) <= bytes.len() + 1, "{finding}");
    }
}

/// A plan is read as what would be written, or refused at a place in it.
fn plan(bytes: &[u8]) {
    let typed = String::from_utf8_lossy(bytes);
    match plan::read(&typed) {
        Ok(grid) => assert_eq!(plan::read(&plan::write(&grid)), Ok(grid)),
        Err(faults) => {
            assert!(!faults.is_empty() && faults.iter().all(|fault| typed.get(fault.range.clone()).is_some()))
        }
    }
}

fn directory() -> Directory {
    Directory {
        numbering: Numbering::Track(Addresses::line(0, 63)),
        names: [("Well".to_owned(), vec!["31".to_owned()])].into_iter().collect(),
        labels: Default::default(),
        lattice: None,
    }
}

/// A fault in prose lies in that prose. It is read as English, and as another language that its length chooses.
fn prose(bytes: &[u8]) {
    thread_local! {
        static LANGUAGES: [Arc<Templates>; 6] = ["en", "de", "fr", "es", "it", "nl"].map(|tag| Templates::built_in(tag).unwrap());
    }
    let (typed, directory) = (String::from_utf8_lossy(bytes), directory());
    let mut effects = [Effect::default(); 64];
    effects[6] = Effect { jump: Some(Jump { to: 12, by: None }), hold: Hold::Miss(2), ..Effect::default() };
    LANGUAGES.with(|languages| {
        for templates in [&languages[0], &languages[1 + bytes.len() % 5]] {
            let checker = ProseChecker {
                language: &templates.language,
                board: &Board::new(&directory, &effects, true),
                is_markdown: true,
                is_caption: false,
                described: &Described::Squares(vec![6]),
            };
            let faults = checker.faults(&typed);
            assert!(faults.iter().all(|fault| typed.get(fault.range.clone()).is_some_and(|part| !part.is_empty())));
        }
    });
}

/// References lie where they are said to, and any text can be written out again.
fn markdown(bytes: &[u8]) {
    let typed = String::from_utf8_lossy(bytes);
    for reference in references::find(&typed) {
        assert!(typed[reference.range.clone()].starts_with("[[") && typed[reference.range].ends_with("]]"));
    }
    let blocks = document::parse(&references::expand(&typed, &directory()));
    document::plain_text(&document::parse(&markdown::write(&blocks)));
}
