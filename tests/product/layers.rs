//! The source keeps to the layers that `docs/architecture.md` draws.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// What a module must not use although it stands below it.
const KEPT_APART: [(&str, &[&str]); 3] = [
    ("sheet", &["spec", "reader", "resolve"]),
    ("export", &["game", "theme", "design", "spec"]),
    ("play", &["diagnostic", "picture", "files", "reader", "scene"]),
];

/// What the standard library offers that needs an operating system, and where it may be used.
const NEEDS_A_SYSTEM: [(&str, &[&str]); 6] = [
    ("fs", &["cli", "files/disk", "files/output"]),
    ("thread", &["cli", "files/output", "isolation"]),
    ("process", &["cli", "main"]),
    ("env", &["cli"]),
    ("net", &["cli"]),
    ("os", &["cli", "files/disk", "files/output"]),
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Reads each module's height from the diagram in the manual. The bottom line is 0.
fn heights() -> BTreeMap<String, usize> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let diagram = page.split_once("## Layers").unwrap().1.split("```").nth(1).unwrap();
    let mut heights = BTreeMap::new();
    for (height, line) in diagram.lines().rev().filter(|line| *line != "text").enumerate() {
        for module in line.split_whitespace() {
            assert!(heights.insert(module.to_owned(), height).is_none(), "`{module}` stands in two layers");
        }
    }
    heights
}

/// Gives the code of every source file by its path under `src/`, without comments and tests.
fn sources() -> BTreeMap<String, String> {
    let (mut sources, mut folders) = (BTreeMap::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root().join("src").join(&folder)).unwrap() {
            let entry = entry.unwrap();
            let path = folder.join(entry.file_name());
            let name = path.to_str().unwrap().replace('\\', "/");
            if entry.path().is_dir() && name != "fuzz" && !name.ends_with("/tests") {
                folders.push(path);
            } else if name.ends_with(".rs") && !name.ends_with("/tests.rs") {
                let text = fs::read_to_string(entry.path()).unwrap();
                let code = text
                    .lines()
                    .take_while(|line| *line != "mod tests {")
                    .filter(|line| !line.trim_start().starts_with("//"));
                sources.insert(name, code.collect::<Vec<_>>().join("\n"));
            }
        }
    }
    sources
}

/// Gives the first name of each path after `prefix`: `a` and `b` of `crate::{a::{x, y}, b}`.
fn names_after(prefix: &str, code: &str) -> BTreeSet<String> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '*';
    let first_name = |path: &str| path.trim_start().chars().take_while(|&c| is_in_name(c)).collect::<String>();
    let mut names = BTreeSet::new();
    for (at, _) in code.match_indices(prefix).filter(|&(at, _)| !code[..at].ends_with(is_in_name)) {
        let rest = &code[at + prefix.len()..];
        names.insert(first_name(rest));
        let mut depth = 0;
        for (offset, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            if depth == 0 {
                break;
            }
            if depth == 1 && matches!(c, '{' | ',') {
                names.insert(first_name(&rest[offset + 1..]));
            }
        }
    }
    names.remove("");
    names
}

/// Gives the top-level modules that a file uses, by way of `crate::`, of `super::`, or of what `lib.rs` exports.
fn modules_used(path: &str, code: &str, lib: &str) -> BTreeSet<String> {
    let depth = path.trim_end_matches("/mod.rs").split('/').count();
    let names = &names_after("crate::", code) | &names_after(&"super::".repeat(depth), code);
    let exporter = |name: &str| {
        let modules = names_after("pub use ", lib);
        modules.into_iter().find(|module| names_after(&format!("pub use {module}::"), lib).contains(name))
    };
    // `compile` is both a module and an exported function.
    names.into_iter().map(|name| exporter(&name).filter(|_| name != "compile").unwrap_or(name)).collect()
}

fn breaches(path: &str, code: &str, lib: &str, heights: &BTreeMap<String, usize>) -> Vec<String> {
    let module = path.split(['/', '.']).next().unwrap();
    let Some(own) = heights.get(module) else { return vec![format!("`{module}` is in no layer")] };
    let is_kept_apart = |used: &str| KEPT_APART.iter().any(|(one, others)| *one == module && others.contains(&used));
    let is_allowed =
        |used: &str| used == module || (heights.get(used).is_some_and(|height| height < own) && !is_kept_apart(used));
    modules_used(path, code, lib)
        .into_iter()
        .filter(|used| !is_allowed(used))
        .map(|used| format!("src/{path} uses `{used}`"))
        .collect()
}

#[test]
fn a_module_uses_only_those_below_it() {
    let (heights, mut sources) = (heights(), sources());
    let lib = sources.remove("lib.rs").unwrap();
    sources.remove("main.rs");
    let found: Vec<_> = sources.iter().flat_map(|(path, code)| breaches(path, code, &lib, &heights)).collect();
    assert!(found.is_empty(), "{found:#?}");
    let modules: BTreeSet<_> = sources.keys().map(|path| path.split(['/', '.']).next().unwrap()).collect();
    assert_eq!(modules, heights.keys().map(String::as_str).collect());
}

#[test]
fn a_use_of_a_higher_module_is_seen_however_it_is_written() {
    let (heights, lib) = (heights(), &sources()["lib.rs"]);
    for (path, code, used) in [
        ("spec/race.rs", "use crate::resolve::Texts;", "resolve"),
        ("spec/race.rs", "use crate::{scene::{Item, Page},\n sheet};", "sheet"),
        ("spec/race.rs", "fn f(options: &crate::Options) {}", "api"),
        ("spec/race.rs", "use super::super::cli;", "cli"),
        ("spec/mod.rs", "use super::cli;", "cli"),
        ("proof/race.rs", "use crate::odds::Odds;", "odds"),
        ("sheet/mod.rs", "use crate::spec::Spec;", "spec"),
    ] {
        assert_eq!(breaches(path, code, lib, &heights), [format!("src/{path} uses `{used}`")]);
    }
}

#[test]
fn only_a_few_files_need_an_operating_system() {
    for (path, code) in sources() {
        let used = names_after("std::", &code);
        for (part, places) in NEEDS_A_SYSTEM {
            assert!(
                !used.contains(part) || places.iter().any(|place| path.starts_with(place)),
                "src/{path} uses std::{part}"
            );
        }
    }
}
