//! A newcomer's first game: `new`, the schema, and a spec that forgives.

use std::fs;

use serde_json::Value;

use crate::project::{Project, TRACK, built_in_games, inspect};

#[test]
fn a_new_game_is_sound_at_once_and_is_never_overwritten() {
    let project = Project::empty();
    assert_eq!(["new party", "check party --deny-warnings"].map(|call| project.run(call).0), [0, 0]);
    let project = project.with("party/game.toml", "mine");
    let (status, _, error) = project.run("new party --from goose --theme plain");
    assert!(status == 2 && error.contains("exists already") && !project.path("party/theme.toml").exists(), "{error}");
    assert_eq!(fs::read_to_string(project.path("party/game.toml")).unwrap(), "mine");
}

/// Takes the names out of an SVG's ids, such as `art-3-oak`. A built-in file gives its name, and a user's copy does not.
fn unnamed(svg: String) -> String {
    let without_name = |part: &str| {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &part[..part.len() - rest.len()];
        number.to_owned() + rest.trim_start_matches(|c: char| c == '-' || c.is_ascii_alphanumeric())
    };
    svg.split("art-").map(without_name).collect()
}

#[test]
fn a_copy_of_a_game_a_theme_or_the_templates_prints_like_its_original() {
    let project = Project::empty();
    let games = built_in_games().into_iter().map(|game| (format!("--from {game}"), game));
    let themes = ["illuminated", "woodcut", "storybook", "plain", "treasure", "space", "celebration"]
        .map(|theme| (format!("--from goose --theme {theme}"), format!("goose --theme {theme}")));
    let templates =
        ["goose", "oca", "ghost-maze"].map(|game| (format!("--from {game} --template all"), game.to_owned()));
    for (index, (copy, original)) in games.chain(themes).chain(templates).enumerate() {
        project.run(&format!("new {index} {copy}"));
        let (status, _, said) = project.run(&format!("build {index} --format svg"));
        assert!(status == 0 && !said.contains("warning"), "{copy}: {said}");
        project.run(&format!("build {original} --format svg"));
        for sheet in ["board", "rules"] {
            let read =
                |folder: &str| fs::read_to_string(project.path(&format!("out/{folder}/{sheet}.svg"))).ok().map(unnamed);
            let wanted = read(original.split(' ').next().unwrap());
            // A puzzle has no rules, and rules of two pages have other names.
            assert!(wanted.is_some() || sheet == "rules", "{copy}");
            assert!(read(&index.to_string()) == wanted, "{copy}");
        }
    }
}

#[test]
fn a_template_can_be_added_to_a_game_that_is_there() {
    let project = Project::new(TRACK);
    let (status, _, said) = project.run("new . --template winning");
    assert!(
        status == 0 && said.contains("templates = \"templates\"") && project.path("templates/en/winning.md").is_file(),
        "{said}"
    );
}

#[test]
fn a_spec_is_read_as_people_type_and_save_it() {
    let clean = "title = \"Café\"\ntheme = \"plain\"\n[track]\nsquares = 30\nshape = \"rounded\"\n[play]\nplayers = [4, 4]\ndice = \"1d6\"\n[[square]]\nat = 6\ngo = 12\npicture = \"art/dot.svg\"\n";
    let board = |spec: Vec<u8>| {
        let game = Project::empty()
            .with("game.toml", spec)
            .with("art/dot.svg", "<svg xmlns='http://www.w3.org/2000/svg'><circle cx='9' cy='9' r='9'/></svg>")
            .compile();
        (inspect(&game), crate::project::text(&game, "rules.md"))
    };
    let loose = clean
        .replace("plain", "Plain")
        .replace("rounded", "ROUNDED")
        .replace("[4, 4]", "4")
        .replace("1d6", "D6")
        .replace("at = 6", "at = \"6\"")
        .replace("\"art/dot.svg\"", "'art\\dot.svg'");
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    for spec in [
        loose.into(),
        clean.replace('\n', "\r").into(),
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert!(board(spec) == board(clean.into()));
    }
}

#[test]
fn curly_quotes_and_a_windows_path_get_a_hint_of_what_to_type() {
    assert!(Project::new("title\u{a0}= \"Mine\"").said().contains("no-break"));
    assert!(Project::new("title = “My game”").said().ends_with("title = \"My game\""));
    assert!(
        Project::new("background = \"C:\\Users\\me\\cat.png\"")
            .said()
            .ends_with("background = 'C:\\Users\\me\\cat.png'")
    );
}

/// Each key of a schema, with its description.
pub fn keys(schema: &Value) -> Vec<(&String, &Value)> {
    let own = schema["properties"].as_object().into_iter().flatten().map(|(key, value)| (key, &value["description"]));
    let inner = schema
        .as_object()
        .into_iter()
        .flat_map(|object| object.values())
        .chain(schema.as_array().into_iter().flatten());
    own.chain(inner.flat_map(keys)).collect()
}

#[test]
fn the_schemas_describe_every_key() {
    for (subject, key) in [("spec", "goal_picture"), ("theme", "constellations")] {
        let schema: Value = serde_json::from_str(&Project::empty().run(&format!("schema {subject}")).1).unwrap();
        let keys = keys(&schema);
        assert!(
            keys.iter().any(|(name, _)| *name == key)
                && keys.iter().all(|(_, description)| description.as_str().is_some_and(|text| text.len() > 5))
        );
    }
}

#[test]
fn completions_know_the_flags() {
    assert!(
        ["bash", "zsh", "fish", "powershell"]
            .iter()
            .all(|shell| Project::empty().run(&format!("completions {shell}")).1.contains("deny-warnings"))
    );
}

#[test]
fn the_hint_for_a_path_that_toml_reads_as_escapes_leads_to_a_sound_game() {
    let dot = "<svg xmlns='http://www.w3.org/2000/svg'><circle cx='9' cy='9' r='9'/></svg>";
    for (line, file, contents) in [
        (r#"theme = "looks\bright.toml""#, "looks/bright.toml", "extends = 'plain'"),
        (r#"templates = "my\texts" # mine"#, "my/texts/winning.md", "Win."),
        (r#"background = "art\\old\tree.svg""#, "art/old/tree.svg", dot),
        (r#"center.picture = { from = "pics\nest.svg" }"#, "pics/nest.svg", dot),
    ] {
        let project = Project::new(&format!("{line}\n{TRACK}")).with(file, contents);
        let said = project.said();
        let fixed = said.split_once("system: ").unwrap_or_else(|| panic!("{said}")).1;
        assert_eq!(project.with("game.toml", format!("{fixed}\n{TRACK}")).codes(), [""; 0], "{fixed}");
    }
}

#[test]
fn no_schema_makes_an_editor_choose_between_two_forms_of_a_value() {
    fn check(schema: &Value) {
        // An `anyOf` that ends with `true` accepts anything, and only offers completions.
        let is_harmless = schema["anyOf"].as_array().is_none_or(|forms| forms.last() == Some(&Value::Bool(true)));
        assert!(is_harmless, "use `list_or` or `table_or` in place of: {schema}");
        match schema {
            Value::Object(keywords) => keywords.values().for_each(check),
            Value::Array(items) => items.iter().for_each(check),
            _ => {}
        }
    }
    check(&serde_json::from_str(&Project::empty().run("schema").1).unwrap());
}
