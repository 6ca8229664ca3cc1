//! Measures the check on files of model-labelled sentences. `cargo test --lib rates -- --nocapture` prints the figures.
//!
//! Each line after the first has a language, `faulty` or `sound`, where the text stands, and the text, parted by tabs.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::tests::faults_at;

#[derive(Clone, Copy, Default)]
struct Tally {
    faulty: u32,
    caught: u32,
    sound: u32,
    false_alarms: u32,
}

/// Prints the rates for a file of `tests/prose`, with every wrong verdict, and checks them against limits in percent.
#[expect(clippy::print_stdout, reason = "the figures are what this test is run for")]
fn assert_rates(file: &str, lines: &str, least_caught: u32, most_false_alarms: u32) {
    let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
    let mut report = format!("{file}\n");
    for line in lines.lines().skip(1).filter(|line| !line.is_empty()) {
        let [language, verdict @ ("faulty" | "sound"), place, text] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{file} has a line that is no labelled sentence: {line}");
        };
        let (is_faulty, faults) = (verdict == "faulty", faults_at(language, place, text));
        match faults.first() {
            None if is_faulty => writeln!(report, "missed: {language} {place}: {text}").unwrap(),
            Some(fault) if !is_faulty => {
                writeln!(report, "false alarm: {language} {place}: {text} ({})", fault.message).unwrap();
            }
            _ => {}
        }
        for group in [language, "total"] {
            let tally = tallies.entry(group).or_default();
            let (all, flagged) = if is_faulty {
                (&mut tally.faulty, &mut tally.caught)
            } else {
                (&mut tally.sound, &mut tally.false_alarms)
            };
            *all += 1;
            *flagged += u32::from(!faults.is_empty());
        }
    }
    for (group, Tally { faulty, caught, sound, false_alarms }) in &tallies {
        writeln!(report, "{group}: caught {caught} of {faulty}, false alarms {false_alarms} of {sound}").unwrap();
    }
    println!("{report}");
    let total = tallies["total"];
    assert!(100 * total.caught >= least_caught * total.faulty, "fewer than {least_caught}% were caught");
    assert!(100 * total.false_alarms <= most_false_alarms * total.sound, "over {most_false_alarms}% were false alarms");
}

/// Declares one test for each file: its name, the least share caught, and the largest share of false alarms.
macro_rules! rates {
    ($($test:ident: $file:literal, $caught:literal, $false_alarms:literal;)*) => {
        $(#[test]
        fn $test() {
            assert_rates($file, include_str!(concat!("../../../tests/prose/", $file)), $caught, $false_alarms);
        })*
    };
}

rates! {
    examples: "examples.tsv", 100, 0;
    hard: "hard.tsv", 95, 1;
    tuning: "tuning.tsv", 99, 1;
    held_out: "held-out.tsv", 95, 2;
}
