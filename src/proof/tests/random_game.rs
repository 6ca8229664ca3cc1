//! Makes small games that mix faces, cards, house rules, questions, branches and loops.

use crate::random::Random;

/// What may be thrown, and two throws that house rules can ask for.
const THROWERS: [(&str, [&str; 2]); 8] = [
    ("dice = '1d2'", ["1", "2"]),
    ("dice = '1d2'", ["2", "1"]),
    ("dice = '1d3'", ["3", "1"]),
    ("dice = '2d2'", ["'double'", "3"]),
    ("faces = [2, 3, -1, 0]", ["-1", "2"]),
    ("faces = [1, 2, 'start']", ["1", "2"]),
    ("faces = ['red', 'blue']", ["'red'", "'blue'"]),
    ("deck = 'Moves'", ["'red'", "2"]),
];
const MOVES: &str = "[[deck]]\nname = 'Moves'\nreshuffle = 'always'\ncard = [{ next = 'red', count = 2 }, { move = 2 }, \
    { next = ['blue', 'red'] }, { miss = 1 }, { go = 4 }]\n";

struct Maker {
    random: Random,
    squares: usize,
    /// Many jumps lead here, so that pieces get in each other's way.
    favorite: usize,
    /// Whether most special squares repeat the throw, so that moves may never end.
    loves_repeats: bool,
}

/// Crowded with effects, so that many have faults. A few are not valid.
pub fn with_every_rule(seed: u64) -> String {
    let mut random = Random::new(seed);
    let (squares, favorite) = (10 + random.below(3), 1 + random.below(9));
    Maker { random, squares, favorite, loves_repeats: seed.is_multiple_of(8) }.spec()
}

impl Maker {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.below(choices.len())]
    }

    /// Gives the text once in so many times, and else none.
    fn rarely(&mut self, times: usize, text: &str) -> String {
        if self.random.below(times) == 0 { format!("{text}\n") } else { String::new() }
    }

    fn spec(mut self) -> String {
        let (thrower, wanted) = self.pick(&THROWERS);
        let layout = self.pick(&["spiral", "winding", "loop"]);
        let players = self.pick(&[1, 2, 2, 2, 2, 3]);
        let has_colors = wanted[0] == "'red'";
        let mut spec = format!("title = 'x'\n[track]\nsquares = {}\nlayout = '{layout}'\n", self.squares);
        spec += if has_colors { "colors = ['red', 'blue', 'blue']\n" } else { "" };
        spec += &format!("[play]\nplayers = {players}\n{thrower}\nstart_shared = {}\n", self.pick(&[true, false]));
        spec += &if layout == "loop" {
            let laps = if players == 3 { 1 } else { self.pick(&[1, 2, 2]) };
            format!("laps = {laps}\noccupied = '{}'\n", self.pick(&["share", "stay", "stay", "send-home"]))
        } else {
            let occupied = self.pick(&["share", "stay", "stay", "swap", "send-home"]);
            format!("occupied = '{occupied}'\nfinish = '{}'\n", self.pick(&["bounce", "exact", "reach"]))
        };
        spec += &self.rarely(4, &format!("again_on = {}", wanted[0]));
        spec += &self.rarely(4, &format!("start_on = {}", wanted[1]));
        let is_numeric = !has_colors && !thrower.contains("start");
        if is_numeric {
            spec += &self.rarely(5, "[[opening]]\ntotal = 2\nto = 6\nwhen = 'first-throw'");
        }
        let mut numbers: Vec<_> = (1..self.squares).map(|number| number.to_string()).collect();
        if layout == "winding" {
            let (from, length, take) = (self.pick(&[1, 3, 5]), self.pick(&[1, 3]), self.pick(&["choice", "landing"]));
            spec += &format!("[[branch]]\nfrom = {from}\nto = {}\nsquares = {length}\ntake = '{take}'\n", from + 4);
            numbers.extend(['a', 'b', 'c'].iter().take(length).map(|letter| format!("'{from}{letter}'")));
        }
        let crowding = 2 + self.random.below(6);
        for number in numbers {
            if self.random.below(10) < crowding {
                spec += &format!("[[square]]\nat = {number}\n{}", self.square(&number, wanted, is_numeric));
            }
        }
        if spec.contains("card =") {
            spec += "[[deck]]\nname = 'Luck'\nreshuffle = 'always'\n";
            for _ in 0..2 {
                let answer = self.rarely(4, "answer = 'b'");
                spec += &format!("[[deck.card]]\ntext = 'a'\n{}\n{answer}", self.action());
            }
        }
        if spec.contains("answer =") {
            let [right, wrong] = [(); 2].map(|()| format!("{{ {} }}", self.action().replace('\n', ", ")));
            let wrong = self.pick(&["'back'", &wrong]);
            spec += &format!("[quiz]\nright = {right}\nwrong = {wrong}\nchance = 0.6\n");
        }
        spec + if thrower.contains("Moves") { MOVES } else { "" }
    }

    fn destination(&mut self) -> usize {
        let any = self.random.below(self.squares);
        self.pick(&[self.favorite, self.favorite, self.favorite, any, any, any, self.squares])
    }

    fn action(&mut self) -> String {
        let go = format!("go = {}", self.destination());
        self.pick(&[&go, &go, "move = -2", "move = 3", "move = 1\nmiss = 1", "throw_again = true"]).to_owned()
    }

    fn square(&mut self, number: &str, wanted: [&str; 2], is_numeric: bool) -> String {
        let to = self.destination().to_string();
        let go = if to == number { "miss = 1".to_owned() } else { format!("go = {to}") };
        let freed = self.pick(&["", "", "\nfreed = 'replaced'", "\nfreed = 'passed'"]);
        let (until, wait) = (format!("until = {}{freed}", self.pick(&wanted)), format!("wait = true{freed}"));
        let repeat = format!("repeat = '{}'", self.pick(&["onward", "backward", "forward"]));
        let repeat = if is_numeric { &repeat } else { &go };
        if self.loves_repeats && self.random.below(4) > 0 {
            return format!("{repeat}\n");
        }
        let plain = ["card = 'Luck'", "card = 'Luck'", "throw_again = true", "text = 'c'"];
        let effect =
            self.pick(&[&[&go, &go, &go, &go, &until, &until, &wait, repeat].map(String::as_str), &plain[..]].concat());
        let mut keys = format!("{effect}\n");
        if !effect.starts_with("repeat") {
            keys += &self.rarely(7, "stop = true");
            if !effect.starts_with("card") {
                keys += &self
                    .rarely(7, if effect.starts_with("text") { "answer = 'd'" } else { "text = 'c'\nanswer = 'd'" });
            }
        }
        keys
    }
}
