//! Makes up games as teachers and families write them.

use crate::random::Random;
use crate::theme;

const TITLES: [&str; 6] = [
    "Sums",
    "Times Table Trail",
    "Grandma Rose Turns Eighty",
    "The Great Year 4 Rivers and Mountains Revision Race",
    "Zoë & Jürgen",
    "Happy Birthday, Sam 🎂",
];
const SUBTITLES: [&str; 3] =
    ["Class 2B", "A life in fifty squares", "A game for everyone who was there, and a few who weren't"];
const DEDICATIONS: [&str; 2] = ["For Mum", "With love from all your children and grandchildren, Christmas 2026"];
const MOTTOS: [&str; 3] = ["Onward", "Never knowingly early", "There is always room for pudding"];
const CENTER_TEXTS: [&str; 2] = [
    "Answer right to stay where you are.",
    "Throw the die and read your square aloud. If you were there, tell the story. The first one home cuts the cake.",
];
const QUESTIONS: [&str; 7] = [
    "Spell necessary",
    "What is the capital of Peru?",
    "Name three animals that live in the sea",
    "What does photosynthesis need?",
    "Hop like a 🐸",
    "Tell us about your favourite holiday",
    "A train leaves at 9:40 and arrives at 11:15. How many minutes does the journey take?",
];
const STORIES: [&str; 5] = [
    "Born in Leeds",
    "First day at school",
    "Meets Arthur at the Saturday dance",
    "The caravan rolls into the sea at Whitby",
    "Moves to Wolverhampton with two children, a piano and a very cross cat",
];
const WORDS: [&str; 6] = ["cat", "ship", "the apple", "butterfly", "umbrella", "hippopotamus"];
const PICTURES: [&str; 8] = ["🐙", "🍎", "🚂", "🦋", "🎂", "ship", "goose", "inn"];
const PLACES: [&str; 6] =
    ["Pond", "Library", "Traffic jam", "Wedding in", "Headteacher's office", "Lost on the way to"];
const TOWNS: [&str; 7] = ["York", "Bath", "Ely", "Hull", "Derby", "Oban", "Aberystwyth"];
const CAPTIONS: [&str; 3] = ["Oh dear!", "Sing a song", "Everybody gives you a round of applause"];
const PLAYERS: [&str; 6] = [
    "Jo",
    "Grandpa",
    "Anne-Marie",
    "Great-aunt Wilhelmina",
    "The Red Table",
    "Mrs Featherstonehaugh and all the children who sit at the big table by the window on Wednesdays",
];
const PHOTOS: [&str; 4] = [
    "{ from = 'photo.png', fit = 'cover' }",
    "{ from = 'photo.png', focus = [0.5, 0.35] }",
    "{ from = 'photo.png', focus = [0.3, 0.7] }",
    "'photo.png'",
];

/// Each paper, with the most squares that someone would try on it.
const PAPERS: [(&str, usize); 6] = [("a4", 30), ("letter", 30), ("a4", 42), ("a3", 50), ("tabloid", 63), ("a2", 70)];

/// What most squares of a game show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Sums,
    Questions,
    Vocabulary,
    Life,
    Classic,
}

/// One value in a spec.
pub struct Typed {
    /// The square, or `None` for a value that belongs to the whole game.
    pub square: Option<usize>,
    pub key: &'static str,
    pub value: String,
    pub line: usize,
}

/// A spec, with a list of what was typed into it.
#[derive(Default)]
pub struct Sample {
    pub spec: String,
    pub typed: Vec<Typed>,
    /// The squares that have an effect.
    pub special: Vec<usize>,
}

impl std::fmt::Debug for Sample {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a game of {} lines", self.spec.lines().count())
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut Random) -> T {
    choices[random.below(choices.len())]
}

fn one_in(count: usize, random: &mut Random) -> bool {
    random.below(count) == 0
}

impl Sample {
    pub fn new(random: &mut Random) -> Self {
        use Subject::{Classic, Life, Questions, Sums, Vocabulary};
        let mut sample = Self::default();
        let subject = pick(&[Sums, Questions, Vocabulary, Life, Life, Classic], random);
        let (paper, most) = pick(&PAPERS, random);
        let squares = most / 2 + random.below(most / 2 + 1);
        sample.add_headings(random);
        sample.add(&format!("[print]\npaper = '{paper}'"));
        sample.add(pick(&["", "", "orientation = 'portrait'"], random));
        sample.add_track(squares, random);
        for square in 1..squares {
            sample.add_square(square, squares, subject, random);
        }
        for seat in 0..pick(&[0, 2, 4], random) {
            sample.add_piece(seat, random);
        }
        sample
    }

    /// Makes up a maze for two or four.
    pub fn maze(random: &mut Random) -> Self {
        let mut sample = Self::default();
        sample.add_headings(random);
        sample.add(&format!("[print]\npaper = '{}'", pick(&PAPERS, random).0));
        sample.add(pick(&["", "", "orientation = 'portrait'"], random));
        sample.add(&format!("[maze]\nseed = {}\ncolumns = {}\nrows = 5", random.below(100), 5 + random.below(3)));
        sample.add(pick(&["", "grid = 'hex'"], random));
        let routes = [("A1", "E5"), ("E5", "A1"), ("E1", "A5"), ("A5", "E1")];
        for (seat, (start, goal)) in routes.into_iter().enumerate().take(pick(&[2, 4], random)) {
            sample.add_piece(seat, random);
            sample.add(&format!("start = '{start}'\ngoal = '{goal}'"));
        }
        sample
    }

    fn add_piece(&mut self, seat: usize, random: &mut Random) {
        self.add("[[piece]]");
        self.add_text(None, "name", &format!("{} {}", pick(&PLAYERS, random), ["A", "B", "C", "D"][seat]));
        self.add(pick(&["", "picture = '🦊'", "picture = 'photo.png'"], random));
    }

    /// Adds lines that type no text.
    pub fn add(&mut self, lines: &str) {
        self.spec += lines;
        self.spec.push('\n');
    }

    /// Adds a key with a text, and notes it.
    pub fn add_text(&mut self, square: Option<usize>, key: &'static str, value: &str) {
        self.add_value(square, key, value, &format!("\"{value}\""));
    }

    /// Adds a key with a value that is `written` in TOML, and notes it.
    pub fn add_value(&mut self, square: Option<usize>, key: &'static str, value: &str, written: &str) {
        self.add(&format!("{key} = {written}"));
        self.typed.push(Typed { square, key, value: value.to_owned(), line: self.spec.lines().count() });
    }

    /// Begins a square's entry.
    pub fn begin_square(&mut self, square: usize) {
        self.add("[[square]]");
        self.add_value(Some(square), "at", "", &square.to_string());
    }

    fn add_headings(&mut self, random: &mut Random) {
        self.add_text(None, "title", pick(&TITLES, random));
        if one_in(2, random) {
            self.add_text(None, "subtitle", pick(&SUBTITLES, random));
        }
        if one_in(3, random) {
            self.add_text(None, "dedication", pick(&DEDICATIONS, random));
        }
        self.add(&format!("theme = '{}'", pick(&theme::names(), random)));
        self.add(&format!("language = '{}'", pick(&["en", "en", "en", "de", "fr", "nl"], random)));
        self.add("[play]\ndice = '1d6'\n[center]");
        self.add(pick(&["", "", "portrait = 'photo.png'", "picture = '🏆'"], random));
        if one_in(4, random) {
            self.add_text(None, "text", pick(&CENTER_TEXTS, random));
        }
        if one_in(5, random) {
            self.add("[center.arms]\nfield = 'azure'\ncharge = 'goose'\ncount = 3");
            self.add_text(None, "motto", pick(&MOTTOS, random));
        }
    }

    fn add_track(&mut self, squares: usize, random: &mut Random) {
        self.add(&format!("[track]\nsquares = {squares}"));
        let layout = pick(&["serpentine", "serpentine", "winding", "loop", "spiral", "spiral"], random);
        self.add(&format!("layout = '{layout}'"));
        if layout == "winding" {
            self.add(&format!("seed = {}", random.below(100)));
        } else if layout != "serpentine" {
            self.add(&format!("shape = '{}'", pick(&["oval", "oval", "rounded", "square", "round"], random)));
            self.add(pick(&["", "", "", "orient = 'track'"], random));
        }
        self.add(&format!("numbers = '{}'", pick(&["auto", "auto", "auto", "large", "small", "none"], random)));
        self.add(pick(&["", "", "", "marks = false", "colors = ['#fde2c8', '#d7ecd1', '#d5e5f7']"], random));
    }

    fn add_square(&mut self, square: usize, squares: usize, subject: Subject, random: &mut Random) {
        let at = Some(square);
        self.begin_square(square);
        let is_special = square % 4 == 3 && square + 3 < squares && !one_in(3, random);
        if is_special {
            self.add_effect(square, squares, random);
        }
        let picture = format!("'{}'", pick(&PICTURES, random));
        match subject {
            Subject::Sums => self.add_text(at, "text", &format!("{} × {}", 2 + random.below(11), 2 + random.below(11))),
            Subject::Questions => self.add_text(at, "text", pick(&QUESTIONS, random)),
            Subject::Vocabulary => {
                self.add_value(at, "picture", "", &picture);
                self.add_text(at, "text", pick(&WORDS, random));
            }
            Subject::Life => {
                self.add_text(at, "label", &(1945 + square).to_string());
                if one_in(4, random) {
                    self.add_value(at, "picture", "", pick(&PHOTOS, random));
                }
                if !one_in(4, random) {
                    self.add_text(at, "text", pick(&STORIES, random));
                }
            }
            Subject::Classic if is_special || one_in(8, random) => self.add_value(at, "picture", "", &picture),
            Subject::Classic => {}
        }
        if is_special && (subject == Subject::Classic || one_in(3, random)) {
            self.add_text(at, "name", &format!("{} {}", pick(&PLACES, random), TOWNS[square / 4 % TOWNS.len()]));
        }
        if is_special && one_in(6, random) {
            self.add_text(at, "caption", pick(&CAPTIONS, random));
        }
    }

    /// Gives a square an effect. Every jump ends on an even square, which has none.
    fn add_effect(&mut self, square: usize, squares: usize, random: &mut Random) {
        self.special.push(square);
        match random.below(6) {
            0 => self.add("miss = 1"),
            1 => self.add("throw_again = true"),
            2 => self.add("move = 3"),
            _ => self.add(&format!("go = {}", 2 + 2 * random.below(squares / 2 - 1))),
        }
    }
}
