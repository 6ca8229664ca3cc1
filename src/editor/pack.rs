//! The message `pack`: the game as a zip, which is the same for the same files.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value as Json, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::changes::{OUTLINE, keep_one_language};
use super::kept::Extent;
use super::sheets::file_stem;
use super::unpack::{MOST_BYTES, MOST_FILES, inside_folder, too_much};
use super::{Job, Reason, Refusal, Reply};
use crate::diagnostic::Location;
use crate::files::find::SPEC_IN_FOLDER;
use crate::files::{SizeLimit, is_hidden, looks_like_path, parent};
use crate::language::templates::BASE;

/// The keys that may name a file.
const NAMING: &str =
    "picture goal_picture portrait background from holding charge arms shape table theme templates path";
/// These files are compressed already.
const STORED: [&str; 6] = [".jpg", ".jpeg", ".png", ".webp", ".xlsx", ".ods"];

#[derive(Deserialize)]
pub struct Ask {
    text: String,
    also: Vec<String>,
}

pub fn pack(job: &Job<'_>, ask: Ask) -> Result<Reply, Refusal> {
    let folder = match parent(&job.editor.spec) {
        Location::File(folder) => folder,
        _ => PathBuf::new(),
    };
    let spec = Json::from(OUTLINE.read(&ask.text).unwrap_or_default());
    let mut title = spec["title"].clone();
    keep_one_language(&mut title, "title", &[spec["language"].as_str().unwrap_or(BASE)]);
    let top = file_stem(title.as_str().unwrap_or_default());

    let failed = |error: &dyn std::fmt::Display| Refusal::other(format!("the zip cannot be written: {error}"));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8]| {
        let is_stored = STORED.iter().any(|ending| name.to_lowercase().ends_with(ending));
        let options = SimpleFileOptions::default()
            .compression_method(if is_stored { CompressionMethod::Stored } else { CompressionMethod::Deflated })
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        zip.start_file(format!("{top}/{name}"), options).map_err(|error| failed(&error))?;
        zip.write_all(bytes).map_err(|error| failed(&error))
    };
    add(SPEC_IN_FOLDER, ask.text.as_bytes())?;
    let mut total = ask.text.len() as u64;
    for name in names(job, &folder, &spec, &ask)? {
        let bytes = job.files.read(&folder.join(&name), SizeLimit::ART.bytes + 1);
        let bytes =
            bytes.map_err(|error| Refusal::new(Reason::BadFile, format!("`{name}` cannot be read: {error}")))?;
        total += bytes.len() as u64;
        if bytes.len() as u64 > SizeLimit::ART.bytes || total > MOST_BYTES {
            return Err(too_much());
        }
        add(&name, &bytes)?;
    }
    let bytes = zip.finish().map_err(|error| failed(&error))?.into_inner();
    Ok(Reply::new(json!({ "name": format!("{top}.zip") })).attaching(bytes))
}

/// Lists the files to pack, each by its path from the game's folder.
fn names(job: &Job<'_>, folder: &Path, spec: &Json, ask: &Ask) -> Result<BTreeSet<String>, Refusal> {
    // A game with errors is packed too. It may not get to read all that it names.
    let mut typed = Vec::new();
    collect_names(spec, "", &mut typed);
    let compiled = job.compiled(&ask.text, Extent::Sheets)?;
    let read = compiled.touched.iter().filter(|path| job.editor.spec != Location::File((*path).clone()));
    typed.extend(read.map(|path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned()));

    let (mut waiting, mut names) = (Vec::new(), BTreeSet::new());
    let exists = |name: &str| job.files.real_path(&folder.join(name.replace('\\', "/"))).is_some();
    for name in typed.iter().filter(|name| exists(name)).chain(&ask.also) {
        let outside = || {
            Refusal::new(
                Reason::BadFile,
                format!("`{name}` lies outside the game's folder; copy it in, and name the copy"),
            )
        };
        waiting.extend(Some(inside_folder(name).ok_or_else(outside)?).filter(|name| !name.is_empty() && exists(name)));
    }
    let mut looked_at = 0;
    while let Some(name) = waiting.pop() {
        let path = folder.join(&name);
        if job.files.is_folder(&path) {
            let inside = job.files.list(&path).unwrap_or_default().into_iter().filter(|inner| !is_hidden(inner));
            waiting.extend(inside.map(|inner| format!("{name}/{inner}")));
            looked_at += 1;
        } else if !name.eq_ignore_ascii_case(SPEC_IN_FOLDER) {
            names.insert(name);
        } else if typed.contains(&name) && job.editor.spec != Location::File(path) {
            return Err(Refusal::new(
                Reason::BadFile,
                format!("the game uses `{name}`, which is the spec's name in a zip"),
            ));
        }
        if names.len() >= MOST_FILES || looked_at > MOST_FILES {
            return Err(too_much());
        }
    }
    Ok(names)
}

/// Collects the values that look like the name of a file.
fn collect_names(value: &Json, key: &str, names: &mut Vec<String>) {
    match value {
        Json::Object(keys) => keys.iter().for_each(|(key, value)| collect_names(value, key, names)),
        Json::Array(items) => items.iter().for_each(|item| collect_names(item, key, names)),
        Json::String(name) if NAMING.split(' ').any(|naming| naming == key) && looks_like_path(name) => {
            names.push(name.trim().to_owned());
            names.extend(name.rsplit_once('#').map(|(file, _)| file.trim().to_owned()));
        }
        _ => {}
    }
}
