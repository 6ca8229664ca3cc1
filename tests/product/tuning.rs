//! `tune`.

use std::fs;

use serde_json::Value;

use crate::project::Project;

fn json(project: &Project, arguments: &str) -> Value {
    serde_json::from_str(&project.run(&format!("{arguments} --json")).1).unwrap()
}

#[test]
fn a_new_game_is_brought_to_a_quarter_of_an_hour_and_keeps_its_comments_and_line_ends() {
    let project = Project::empty();
    project.run("new party");
    let read = |project: &Project| fs::read_to_string(project.path("party/game.toml")).unwrap();
    let old = format!("\u{feff}{}", read(&project).replace("\r\n", "\n").replace('\n', "\r\n"));
    let project = project.with("party/game.toml", &old);

    let tuning = json(&project, "tune party --minutes 15 --players 4 --write");
    let new = read(&project);
    let lines = old.split_inclusive('\n').zip(new.split_inclusive('\n'));
    let changed: Vec<_> = lines.filter(|(old, new)| old != new).map(|(_, new)| new).collect();
    assert!(changed.len() == 1 && changed[0].ends_with("the last one is the goal\r\n"), "{new}");
    assert_eq!((old.len(), tuning["changes"].as_array().unwrap().len()), (new.len(), 1));
    assert_eq!(tuning["after"], json(&project, "analyze party --players 4"));
    assert_eq!(tuning["after"]["minutes"], 15.0);
    assert_eq!(project.run("check party --deny-warnings").0, 0);

    let (status, words, _) = project.run("tune party --minutes 15 --players 4 --write");
    assert!(status == 0 && words.contains("needs no change") && read(&project) == new, "{words}");
}

const SMALL: &str = "title = 'Test'\ntheme = 'plain'\nintro = 'A walk of 20 squares.'\n[track]\nsquares = 20
[play]\ndice = '1d6'\n[[square]]\nname = 'Pond'\nat = 15\ngo = 12\n[[square]]\nat = 8\nmiss = 1\n";

#[test]
fn nothing_is_written_unless_it_is_asked_for_and_the_time_is_reached() {
    let project = Project::new(SMALL);
    let (proposed, too_far) =
        (project.run("tune game.toml --minutes 2.5"), project.run("tune game.toml --minutes 60 --write"));
    assert_eq!((proposed.0, too_far.0), (0, 1));
    assert_eq!(fs::read_to_string(project.path("game.toml")).unwrap(), SMALL);
    assert!(too_far.1.contains("The nearest is") && too_far.1.contains("the number of squares"), "{}", too_far.1);
    insta::assert_snapshot!(proposed.1 + "\n" + &proposed.2);
}

#[test]
fn a_wrong_call_says_what_to_do() {
    for (call, words) in [
        ("tune goose --minutes 5 --write", "boardwright new mine --from goose"),
        ("tune hedge-maze --minutes 5 --theme plain", "only a race"),
        ("tune goose --minutes nan", "such as 15"),
        ("tune goose --minutes -3", "above 0"),
        ("analyze goose --players 4-2", "rising range"),
        ("analyze goose --players 2-3 --plot a.pdf", "--players 3"),
    ] {
        let (status, _, said) = Project::empty().run(call);
        assert!(status == 2 && said.contains(words), "{call}: {said}");
    }
    assert_eq!(Project::new(&SMALL.replace("go = 12", "go = 99")).run("tune game.toml --minutes 5").0, 1);
}
