//! `check` in CI, and `explain`.

use serde_json::{Value, json};

use crate::project::{Project, TRACK, built_in_games};

fn faulty() -> Project {
    let spec =
        format!("{TRACK}[[square]]\nat = 6\ngo = 70\n[[square]]\nat = 7\npicture = \"100%\\n::error::{{0}}##[x]\"");
    Project::empty()
        .with("my games/a,b.toml", spec)
        .with("my games/z.toml", format!("{TRACK}[play]\nfinish = \"exact\""))
}

#[test]
fn github_gets_one_annotation_for_each_finding() {
    let (status, report, summary) = faulty().run("check . --report github");
    let lines: Vec<_> = report.lines().collect();
    assert!(
        lines[0]
            .starts_with("::error file=my games/a%2Cb.toml,line=6,endLine=6,col=6,endColumn=7,title=unknown-square::"),
        "{report}"
    );
    assert!(
        lines[1].contains("100%25")
            && !report.contains("##[")
            && lines[2].starts_with("::warning file=my games/z.toml"),
        "{report}"
    );
    assert_eq!((status, lines.len(), summary.as_str()), (1, 3, "checked 2 games: 2 errors, 1 warning\n"));
}

#[test]
fn sarif_has_a_rule_and_a_place_for_each_finding() {
    let sarif: Value = serde_json::from_str(&faulty().run("check . --report sarif").1).unwrap();
    let (run, first) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]);
    assert_eq!(run["tool"]["driver"]["rules"][first["ruleIndex"].as_u64().unwrap() as usize]["id"], "unknown-square");
    let place = json!({ "artifactLocation": { "uri": "my%20games/a%2Cb.toml" }, "region": { "startLine": 6, "startColumn": 6, "endColumn": 8 } });
    assert_eq!(
        [&sarif["version"], &first["level"], &first["locations"][0]["physicalLocation"]],
        [&json!("2.1.0"), &json!("error"), &place]
    );
    assert!(run["results"][1]["message"]["text"].as_str().unwrap().contains("{{0}}"));
}

#[test]
fn warnings_fail_only_when_denied_and_no_built_in_game_has_any() {
    let project = Project::new(&format!("{TRACK}[play]\nfinish = \"exact\""));
    assert_eq!(["check .", "check . --deny-warnings"].map(|call| project.run(call).0), [0, 1]);
    assert_eq!(project.run(&format!("check --deny-warnings {}", built_in_games().join(" "))).0, 0);
}

#[test]
fn a_fault_in_a_shared_theme_is_reported_once() {
    let spec = format!("theme = \"theme.toml\"\n{TRACK}");
    let project =
        Project::empty().with("a.toml", &spec).with("b.toml", &spec).with("theme.toml", "[colors]\nink = \"blak\"");
    assert!(project.run("check .").1.ends_with("checked 2 games: 1 error\n"));
}

#[test]
fn every_code_is_explained_and_each_example_raises_just_that_code() {
    let (_, list, _) = Project::empty().run("explain");
    let page = include_str!("../../docs/codes.md").replace('\r', "");
    assert_eq!(list.lines().count(), page.matches("\n### ").count());
    for code in list.lines().map(|line| line.split(' ').next().unwrap()) {
        let section = page.split(&format!("\n### {code}\n")).nth(1).unwrap().split("\n##").next().unwrap();
        assert!(
            Project::empty().run(&format!("explain {code}")).1.contains(section.trim().lines().next().unwrap()),
            "{code}"
        );
        if let Some(example) = section.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next()) {
            assert_eq!(Project::new(&(TRACK.replace("30", "63") + example)).codes(), [code]);
        }
    }
    let (status, _, error) = Project::empty().run("explain dedlock");
    assert!(status == 2 && error.contains("did you mean `deadlock`?"));
}

#[test]
fn check_finds_the_games_below_a_game_and_build_says_that_it_passes_them_over() {
    let project = Project::new(TRACK).with("more/b.toml", format!("{TRACK}[[square]]\nat = 99"));
    assert!(project.run("check .").1.ends_with("checked 2 games: 1 error\n"));
    let (status, _, said) = project.run("build . --format md");
    assert!(status == 0 && said.contains("passed over 1 other game") && said.contains("b.toml"), "{said}");
}

#[test]
fn a_search_takes_faulty_games_and_leaves_other_tools_files_alone() {
    let project = Project::empty()
        .with("hugo.toml", "baseURL = '/'\ntitle = 'My site'\ntheme = 'ananke'")
        .with("gitleaks.toml", "title = 'Rules'\n[allowlist]\npaths = []")
        .with("song.toml", "title = 'Song'\ntrack = 3\nalbum = 'Songs'")
        .with("gps.toml", "[track]\nlatitude = 52")
        .with("template/Cargo.toml", "[package]\nname = {{ name }}")
        .with("latin.toml", b"name = 'caf\xe9'")
        .with("games/untitled.toml", "[Track]\nsquares = 30")
        .with("games/misspelt.toml", "title = 'A'\n[trak]\nsquares = 30")
        .with("games/unclosed.toml", "title = \"\"\"A\n[track]\nsquares = 30")
        .with("games/latin.toml", b"title = 'caf\xe9'\n[maze]")
        .with("games/one/game.toml", "what?");
    let (_, report, summary) = project.run("check . --report github");
    assert!(
        summary.starts_with("checked 5 games") && report.lines().all(|line| line.contains("file=games/")),
        "{report}"
    );
}
