//! The user's own templates.

use crate::project::{Project, TRACK, text};

fn with(name: &str, template: &str) -> Project {
    Project::new(&format!("templates = \"mine\"\n{TRACK}")).with(&format!("mine/{name}"), template)
}

#[test]
fn one_template_is_replaced_and_the_rest_stay() {
    let project = with(
        "winning.md",
        "## Victory\n\nReach {{ goal | square }}\n{% if goal > 10 %}\n{% include \"cheer.md\" %}\n{% endif %}\n",
    )
    .with("mine/cheer.md", "at [[30]]!");
    let rules = text(&project.compile(), "rules.md");
    assert!(
        rules.contains("## Victory\n\nReach 30 at 30!")
            && rules.contains("## Your turn")
            && !rules.contains("## Winning"),
        "{rules}"
    );
    assert_eq!(project.run("build game.toml").0, 0);
}

#[test]
fn a_square_that_a_template_names_must_exist() {
    for (line, column) in [
        ("Go back to square 70.", 19),
        ("Stop on [[70]].", 9),
        ("On {{ 70 | square }}.", 12),
        ("On square {{ goal + 1 }}.", 11),
        ("Fields 5, {{ goal }} and 64.", 26),
    ] {
        let found = with("winning.md", &format!("## Winning\n\n{line}\n")).findings();
        assert_eq!(found, [format!("mine/winning.md:3:{column} unknown-square")], "{line}");
    }
    assert_eq!(with("winning.md", "{% if goal > 70 %}On square 70.{% endif %}").codes(), [""; 0]);
}

#[test]
fn a_fault_in_the_spec_s_text_is_not_blamed_on_the_template_that_prints_it() {
    let project = Project::new(&format!("templates = \"mine\"\nintro = \"On square 70\"\n{TRACK}"))
        .with("mine/winning.md", "70 {{ intro }}");
    assert_eq!(project.findings(), ["game.toml:2:20 unknown-square"]);
}

#[test]
fn a_template_s_fault_points_at_its_line() {
    for line in [
        "{{ goal",
        "{{ gaol }}",
        "{% if gaol %}x{% endif %}",
        "{% if dice.sidse %}x{% endif %}",
        "{{ goal | nofilter }}",
        "{% include \"none.md\" %}",
        "{{ goal / 0 }}",
    ] {
        let found = with("winning.md", &format!("{{% if goal %}}\n{{% endif %}}\n{line}")).findings();
        assert!(
            matches!(&found[..], [only] if only.starts_with("mine/winning.md:3:") && only.ends_with(" template")),
            "{line}: {found:?}"
        );
    }
}

#[test]
fn a_file_that_would_be_ignored_is_reported() {
    assert!(with("wining.md", "x").said().contains("did you mean `winning.md`"));
    assert_eq!(with("language.toml", "[labels]\nstrat = \"Go\"").findings(), ["mine/language.toml:2:1 unknown-key"]);
    assert_eq!(Project::new(&format!("templates = \"none\"\n{TRACK}")).findings(), ["game.toml:1:13 missing-file"]);
}

#[test]
fn a_folder_can_hold_a_new_language() {
    let project = Project::new(&format!("templates = \"mine\"\nlanguage = \"eo\"\n{TRACK}"))
        .with("mine/eo/language.toml", "[labels]\nstart = \"Komenco\"");
    assert!(text(&project.compile(), "board.svg").contains("Komenco"));
    assert_eq!(Project::new(&format!("language = \"eo\"\n{TRACK}")).findings(), ["game.toml:1:12 unknown-name"]);
}
