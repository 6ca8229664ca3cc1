//! The command `new`, which starts a game or copies built-in files to edit.

use super::Status;
use super::arguments::New;
use super::terminal;
use crate::diagnostic::suggest;
use crate::edit::{self, Edit};
use crate::files::find::SPEC_IN_FOLDER;
use crate::files::{builtin, output};
use crate::language::templates::{BASE, languages};
use crate::{Error, theme};

const STARTER: &str = include_str!("game.toml");
const THEME_FILE: &str = "theme.toml";
const TEMPLATES_FOLDER: &str = "templates";

type Copies = Vec<(String, Vec<u8>)>;

fn known(kind: &str, typed: &str, names: &[&'static str]) -> Result<&'static str, Error> {
    let is_meant = |name: &&str| {
        name.eq_ignore_ascii_case(typed) || name.split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case(typed))
    };
    names
        .iter()
        .copied()
        .find(is_meant)
        .ok_or_else(|| Error::new(format!("there is no built-in {kind} `{typed}`; {}", suggest(typed, names))))
}

fn text(path: &str) -> String {
    builtin::text(path).unwrap_or_default().to_owned()
}

pub fn run(arguments: &New) -> Result<Status, Error> {
    let is_theme = |name: &&String| theme::names().iter().any(|theme| theme.eq_ignore_ascii_case(name));
    let (from, theme) = (
        arguments.from.as_ref().filter(|name| !is_theme(name)),
        arguments.theme.as_ref().or(arguments.from.as_ref().filter(is_theme)),
    );
    let (spec, mut copies) = from.map_or(Ok((STARTER.to_owned(), Vec::new())), |name| game(name))?;
    let mut keys = Vec::new();
    if let Some(name) = theme {
        let copy = theme_copy(known("theme", name, &theme::names())?);
        let art = builtin::named_in(&copy, "themes");
        copies.push((THEME_FILE.to_owned(), copy.into()));
        copies.extend(art);
        keys.push(("theme", THEME_FILE));
    }
    if !arguments.template.is_empty() {
        let own = spec.parse::<toml::Table>().ok().and_then(|spec| Some(spec.get("language")?.as_str()?.to_owned()));
        let language =
            known("language", arguments.language.as_deref().or(own.as_deref()).unwrap_or(BASE), &languages())?;
        copies.extend(templates(&arguments.template, language)?);
        keys.push(("templates", TEMPLATES_FOLDER));
    }
    let folder = &arguments.folder;
    let adds_to_a_game = from.is_none() && !keys.is_empty() && folder.join(SPEC_IN_FOLDER).exists();
    if !adds_to_a_game {
        let edits: Vec<_> = keys.iter().map(|&(key, value)| Edit::set(key, value)).collect();
        let spec = edit::apply(&spec, &edits)?;
        copies.insert(0, (SPEC_IN_FOLDER.to_owned(), spec.into()));
    }
    output::create_all(folder, &copies)?;

    let shown = terminal::shown(folder);
    let typed = if shown.contains(' ') { format!("\"{shown}\"") } else { shown.clone() };
    let next = if adds_to_a_game {
        keys.iter()
            .map(|(key, value)| {
                format!("to use it, put this line at the top of {SPEC_IN_FOLDER}: {key} = \"{value}\"\n")
            })
            .collect::<Vec<_>>()
            .concat()
    } else {
        format!(
            "edit {SPEC_IN_FOLDER} while you watch:  boardwright preview {typed}\nthen make the sheets:             boardwright build {typed}\n"
        )
    };
    // A theme's many pictures are named by their folder.
    let is_art = |name: &str| theme.is_some() && name.ends_with(".svg");
    let mut names: Vec<_> = copies
        .iter()
        .map(|(name, _)| name.split_inclusive('/').next().filter(|_| is_art(name)).unwrap_or(name))
        .collect();
    names.dedup();
    terminal::note(&format!("wrote {shown}: {}\n{next}", names.join(", ")));
    Ok(Status::Fine)
}

/// Copies a built-in game's spec, and the tables and pictures that the spec names.
pub fn game(typed: &str) -> Result<(String, Copies), Error> {
    let spec = text(&format!("games/{}.toml", known("game", typed, &builtin::stems("games", ".toml"))?));
    let copies = builtin::named_in(&spec, "games");
    Ok((spec, copies))
}

/// Copies a built-in theme. The copy names what it extends, or it would extend the default theme and look different.
fn theme_copy(name: &str) -> String {
    let theme = text(&format!("themes/{name}.toml"));
    if theme.lines().any(|line| line.starts_with("extends")) { theme } else { format!("extends = \"{name}\"\n{theme}") }
}

/// Copies templates into the folder of their language, so that other languages stay as they are.
fn templates(wanted: &[String], language: &str) -> Result<Copies, Error> {
    let all = builtin::entries(&format!("templates/{BASE}"));
    let mut names = match wanted.iter().any(|name| name.eq_ignore_ascii_case("all")) {
        true => all,
        false => wanted.iter().map(|name| known("template", name, &all)).collect::<Result<_, _>>()?,
    };
    names.sort_unstable();
    names.dedup();
    let copy = |name: &str| {
        let original = [language, BASE].iter().find_map(|folder| builtin::bytes(&format!("templates/{folder}/{name}")));
        (format!("{TEMPLATES_FOLDER}/{language}/{name}"), original.unwrap_or_default().to_vec())
    };
    Ok(names.into_iter().map(copy).collect())
}
