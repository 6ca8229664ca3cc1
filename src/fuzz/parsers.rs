//! The parsers that we wrote.

use super::{for_seeds, mangled};
use crate::diagnostic::{Findings, Location, Spanned};
use crate::game::{Addresses, Described, Directory, Numbering};
use crate::geometry::{Length, Paper};
use crate::language::Templates;
use crate::maze::plan;
use crate::play::{Dice, Effect, Hold, Jump};
use crate::reader::{Read, Reader, Value};
use crate::rulebook::prose::{Board, ProseChecker};
use crate::spec::rows;

#[test]
fn a_plan_is_read_as_what_would_be_written_or_refused_at_a_place_in_it() {
    let samples =
        ["+--+--+--+\n|     |  |\n+  +--+  +\n|        |\n+--+--+--+\n", "  +-+-+\n  | | |\n  + + +\n  |   |\n  +-+-+"];
    for_seeds(
        20_000,
        |random| mangled(&samples, random),
        |typed| match plan::read(typed) {
            Ok(grid) => assert_eq!(plan::read(&plan::write(&grid)), Ok(grid)),
            Err(faults) => {
                assert!(!faults.is_empty() && faults.iter().all(|fault| typed.get(fault.range.clone()).is_some()))
            }
        },
    );
}

#[test]
fn lengths_papers_and_dice_are_within_their_limits_or_refused() {
    let samples = ["0.125in", "1/8\"", "3 mm", "18x24in", "29,7cm × 210mm", "a4", "2d6", "D20"];
    for_seeds(
        20_000,
        |random| mangled(&samples, random),
        |typed| {
            let (node, findings) =
                (Spanned::new(Value::String(typed.clone()), &Spanned::flag("x", typed).span), &mut Findings::default());
            let read = [
                Length::read(&node, "x", &mut Reader::new(findings)).map(|length| length.0.is_finite()),
                Paper::read(&node, "x", &mut Reader::new(findings))
                    .map(|paper| 100.0 <= paper.short && paper.short <= paper.long && paper.long <= 2000.0),
                Dice::read(&node, "x", &mut Reader::new(findings))
                    .map(|dice| (1..=4).contains(&dice.count) && (2..=20).contains(&dice.sides)),
            ];
            assert!(
                !read.contains(&Some(false))
                    && read.iter().filter(|read| read.is_none()).count() == findings.error_count()
            );
        },
    );
}

#[test]
fn a_fault_in_prose_lies_in_that_prose() {
    let samples = [
        "Go from the [[Well|old well]] (30) to square no. 70, or fields 5, 9 and 1,000.",
        "The Well, square #30; the 70th box [[64]] *squares* 60–70\n\n- square B7",
        "Go back to 37, move on three squares and miss a turn.",
        "If you land on the thirty-first tile, don't roll again: the first to reach a hundred and two wins the 63-square race.",
    ];
    let directory = Directory {
        numbering: Numbering::Track(Addresses::line(0, 63)),
        names: [("Well".to_owned(), vec!["31".to_owned()])].into_iter().collect(),
        labels: Default::default(),
        lattice: None,
    };
    let mut effects = [Effect::default(); 64];
    effects[6] = Effect { jump: Some(Jump { to: 12, by: None }), hold: Hold::Miss(2), ..Effect::default() };
    let english = Templates::built_in("en").unwrap();
    let checker = ProseChecker {
        language: &english.language,
        board: &Board::new(&directory, &effects, true),
        is_markdown: true,
        is_caption: false,
        described: &Described::Squares(vec![6]),
    };
    for_seeds(
        10_000,
        |random| mangled(&samples, random),
        |typed| {
            assert!(
                checker
                    .faults(typed)
                    .iter()
                    .all(|fault| typed.get(fault.range.clone()).is_some_and(|part| !part.is_empty()))
            );
        },
    );
}

#[test]
fn a_table_gives_rows_or_a_finding() {
    let samples = [
        "at,text,go\n2,\"a, \"\"b\"\"\nc\",6.0\n\n4,d,\n",
        "sep=;\nTitle\nAt;Throw again\n1-3;x",
        "#separator:tab\n#html:true\n#columns:A\tB\n#guid column:1\nx\t{{c1::é::b}}<sup>2</sup>&amp;\t[sound:a]<img a>\n",
        "Question\tRéponse\n\"a\" b\tc\nd\n",
        "Who?\nWhy, and how?\n\"It\" is\n",
    ];
    let make = |random: &mut crate::random::Random| {
        let (text, encoding) =
            (mangled(&samples, random), [encoding_rs::UTF_8, encoding_rs::WINDOWS_1252][random.below(2)]);
        encoding.encode(&text).0.into_owned()
    };
    for_seeds(10_000, make, |bytes| {
        let named =
            rows::TableSpec::named(crate::diagnostic::Spanned::flag("table", "words.txt"), rows::Subject::Squares);
        let (Ok(table), mut findings) = (rows::delimited::read(bytes, &named), Findings::default()) else { return };
        let entries = rows::entries::read::<crate::spec::race::SquareSpec>(
            &Location::CommandLine,
            table,
            &named,
            Default::default(),
            &mut findings,
        );
        assert!(entries.is_some() || findings.error_count() > 0);
        assert!(
            findings
                .finish(&[])
                .iter()
                .filter(|finding| finding.span.is_in_table())
                .all(|finding| finding.line() <= bytes.len() + 1 && finding.column() <= bytes.len() + 1)
        );
    });
}
