//! Seeded, mangled and random input. `FUZZ=1000 cargo test --lib fuzz` tries a thousand times as much, and
//! `SEED=109` only that seed.

mod boards;
mod games;
mod keys;
mod parsers;
mod races;
mod scenery;
mod tracks;

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::random::Random;

/// What parsers trip over.
const AWKWARD: [&str; 44] = [
    "",
    " ",
    "\n",
    "\r\n",
    "\t",
    "\0",
    "\"",
    "'",
    "\\",
    ",",
    ";",
    "|",
    "+",
    "-",
    ".",
    "/",
    "#",
    "*",
    "[[",
    "]]",
    "{{",
    "{%",
    "=",
    "0",
    "-1",
    "1",
    "63",
    "255",
    "65536",
    "1e308",
    "nan",
    "9223372036854775807",
    "-9223372036854775808",
    "99999999999999999999",
    "é",
    "ß",
    "İ",
    "│",
    "שלום",
    "👍🏽",
    "\u{ad}",
    "\u{202e}",
    "\u{feff}",
    "\u{2028}",
];

/// Runs `check` on what `make` gives for each seed, and names the input that fails it.
fn for_seeds<T: std::fmt::Debug>(usual: u64, make: impl Fn(&mut Random) -> T, mut check: impl FnMut(&T)) {
    let times: u64 = std::env::var("FUZZ").map_or(1, |times| times.parse().unwrap());
    let mut failed = Vec::new();
    let only: Option<u64> = std::env::var("SEED").ok().map(|seed| seed.parse().unwrap());
    for seed in only.map_or(0..usual * times, |seed| seed..seed + 1) {
        let input = make(&mut Random::new(seed));
        if catch_unwind(AssertUnwindSafe(|| check(&input))).is_err() {
            failed.push(format!("seed {seed}: {input:?}"));
            assert!(failed.len() < 5, "{}", failed.join("\n"));
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

/// One of the samples, with a few stretches cut, copied, or replaced.
fn mangled(samples: &[&str], random: &mut Random) -> String {
    let mut text = samples[random.below(samples.len())].to_owned();
    for _ in 0..=random.below(4) {
        let stretch = |text: &str, random: &mut Random| {
            let (start, longest) =
                (text.floor_char_boundary(random.below(text.len() + 1)), [1, 3, 30][random.below(3)]);
            start..text.floor_char_boundary(start + random.below(longest + 1))
        };
        let donor = samples[random.below(samples.len())];
        let patch = match random.below(3) {
            0 => &donor[stretch(donor, random)],
            _ => AWKWARD[random.below(AWKWARD.len())],
        };
        text.replace_range(stretch(&text, random), patch);
    }
    text
}

/// Mangles a sample as text if it is one, and else changes and cuts out bytes.
fn mangled_bytes(samples: &[Vec<u8>], random: &mut Random) -> Vec<u8> {
    if let Ok(texts) = samples.iter().map(|sample| str::from_utf8(sample)).collect::<Result<Vec<_>, _>>() {
        let encoding = if random.below(4) == 0 { encoding_rs::WINDOWS_1252 } else { encoding_rs::UTF_8 };
        return encoding.encode(&mangled(&texts, random)).0.into_owned();
    }
    let mut bytes = samples[random.below(samples.len())].clone();
    for _ in 0..=random.below(4) {
        let at = random.below(bytes.len());
        match random.below(4) {
            0 => _ = bytes.remove(at),
            1 => bytes[at] = [0, 0xff][random.below(2)],
            _ => bytes[at] = random.below(256) as u8,
        }
    }
    bytes
}

#[test]
fn every_parser_takes_mangled_samples() {
    for parser in parsers::all() {
        let samples = (parser.samples)();
        let make = |random: &mut Random| {
            let bytes = mangled_bytes(&samples, random);
            (parser.name, String::from_utf8(bytes).map_err(std::string::FromUtf8Error::into_bytes))
        };
        for_seeds(parser.usual_count, make, |(_, input)| {
            (parser.run)(input.as_ref().map_or_else(Vec::as_slice, String::as_bytes));
        });
    }
}
