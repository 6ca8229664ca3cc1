//! Makes specs with faces, decks, questions, counters, branches and laps. Most are valid.

use crate::random::Random;

fn pick<'a>(choices: &[&'a str], random: &mut Random) -> &'a str {
    choices[random.below(choices.len())]
}

pub fn random_race(random: &mut Random) -> String {
    let last = 16 + random.below(20);
    let layout = pick(&["spiral", "serpentine", "winding", "winding", "loop"], random);
    let mut spec = format!(
        "title = 'Race'\nlanguage = '{}'\n[track]\nsquares = {last}\nlayout = '{layout}'\ncolors = ['red', 'blue', 'gold']\n",
        pick(&crate::language::templates::languages(), random)
    );
    let (thrower, wanted) = [
        ("dice = '1d6'", "6"),
        ("dice = '2d3'", "'double'"),
        ("faces = [1, 2, 3, -1, 0, 'start']", "[2, -1]"),
        ("faces = ['red', 'blue', 'gold', 1]", "'red'"),
        ("deck = 'Moves'", "'blue'"),
    ][random.below(5)];
    spec +=
        &format!("[play]\nplayers = 2\n{thrower}\noccupied = '{}'\n", pick(&["share", "stay", "send-home"], random));
    if let Some(key) = ["again_on", "start_on"].get(random.below(4)) {
        spec += &format!("{key} = {wanted}\n");
    }
    spec +=
        &if layout == "loop" { format!("laps = {}\n", 1 + random.below(3)) } else { "finish = 'reach'\n".to_owned() };

    let mut squares: Vec<_> = (1..last).map(|square| square.to_string()).collect();
    if layout == "winding" {
        let (from, length, take) = (2 + random.below(5), 2 + random.below(4), pick(&["choice", "landing"], random));
        spec += &format!(
            "[[branch]]\nfrom = {from}\nto = {}\nsquares = {length}\ntake = '{take}'\n",
            from + 4 + random.below(4)
        );
        squares.extend(('a'..='z').take(length).map(|letter| format!("{from}{letter}")));
    }
    random.shuffle(&mut squares);
    let (go, until) = (format!("go = '{}'", squares[6]), format!("until = {wanted}"));
    let question = "text = '2 + 2'\nanswer = 4";
    for square in &squares[..6] {
        let effects =
            [&go, &until, question, "card = 'Luck'", "stop = true", "move = 1\npay = 1", "gain = 2", "miss = 1"];
        spec += &format!("[[square]]\nat = '{square}'\n{}\n", pick(&effects, random));
    }

    spec += &format!("[[deck]]\nname = 'Luck'\nsize = '{}'\n", pick(&["mini", "poker", "50x50mm"], random));
    spec += &format!("reshuffle = '{}'\n", pick(&["always", "when-empty"], random));
    for _ in 0..=random.below(4) {
        let cards = [
            &go,
            question,
            "move = -3\nmiss = 1",
            "next = 'gold'\ngain = 1",
            "throw_again = true",
            "picture = 'goose'",
        ];
        spec += &format!("[[deck.card]]\n{}\ncount = {}\n", pick(&cards, random), 1 + random.below(2));
    }
    if thrower.starts_with("deck") {
        spec += "[[deck]]\nname = 'Moves'\n";
        for card in ["next = 'blue'", "next = ['red', 'red']", "move = 1", "miss = 1", &go] {
            spec += &format!("[[deck.card]]\n{card}\n");
        }
    }
    let wrong = pick(&["'back'", "{ miss = 1 }", "{ move = -2, pay = 1 }"], random);
    spec += &format!("[quiz]\nright = {{ move = 1 }}\nwrong = {wrong}\nchance = 0.6\n");
    spec + &format!(
        "[counters]\nname = 'coins'\nante = {}\nwin = '{}'\n",
        random.below(2),
        pick(&["first", "most"], random)
    )
}
