//! The message `unpack`: a game from a zip, or from a bare spec.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use serde::de::IgnoredAny;
use serde_json::json;
use zip::ZipArchive;

use super::{Job, Reason, Refusal, Reply};
use crate::files::find::SPEC_IN_FOLDER;
use crate::files::{SizeLimit, decode, is_hidden};
use crate::reader::normalized;

pub const MOST_FILES: usize = 1000;
pub const MOST_BYTES: u64 = 500 << 20;
/// macOS adds a hidden file for each real one, and folders have entries too.
const MOST_ENTRIES: usize = 5 * MOST_FILES;

/// Makes the reply that hands a game to the page.
pub fn unpacked(text: &str, files: Vec<(String, Vec<u8>)>) -> Reply {
    let list: Vec<_> = files.iter().map(|(name, bytes)| json!({ "name": name, "size": bytes.len() })).collect();
    let mut attachment = Vec::with_capacity(files.iter().map(|(_, bytes)| bytes.len()).sum());
    files.into_iter().for_each(|(_, bytes)| attachment.extend(bytes));
    Reply::new(json!({ "text": text, "files": list })).attaching(attachment)
}

pub fn too_much() -> Refusal {
    let (each, all) = (SizeLimit::ART.bytes >> 20, MOST_BYTES >> 20);
    Refusal::new(
        Reason::Limit,
        format!("a game's zip has at most {MOST_FILES} files, of {each} MiB each and {all} MiB in all"),
    )
}

/// Writes a path in a zip with forward slashes, and without `.` or `..`. It is `None` if it leaves the folder.
pub fn inside_folder(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    (!path.starts_with(['/', '\\']) && !has_drive && !path.contains(char::is_control)).then(|| parts.join("/"))
}

pub fn unpack(job: &Job<'_>, _: IgnoredAny) -> Result<Reply, Refusal> {
    if !job.attachment.starts_with(b"PK") {
        let text = spec_text(job.attachment)?.filter(|text| is_a_game(text));
        let text = text.ok_or_else(|| Refusal::new(Reason::NotAGame, "this is neither a zip nor a game's spec"))?;
        return Ok(unpacked(&text, Vec::new()));
    }
    let mut files = files_in(job.attachment)?;
    let spec = find_spec(&files)?;
    let text = spec_text(&files.remove(&spec).unwrap_or_default())?;
    let text = text.ok_or_else(|| Refusal::new(Reason::BadFile, format!("`{spec}` is not UTF-8 text")))?;
    let folder = &spec[..spec.rfind('/').map_or(0, |slash| slash + 1)];
    let beside = |(name, bytes): (String, Vec<u8>)| Some((name.strip_prefix(folder)?.to_owned(), bytes));
    Ok(unpacked(&text, files.into_iter().filter_map(beside).collect()))
}

/// Refuses a spec that is too large to be read.
pub fn check_size(spec: &[u8]) -> Result<(), Refusal> {
    if spec.len() as u64 > SizeLimit::TEXT.bytes {
        return Err(Refusal::new(Reason::Limit, format!("a spec has at most {} MiB", SizeLimit::TEXT.bytes >> 20)));
    }
    Ok(())
}

/// Decodes a spec. It is `None` if the bytes are no text.
fn spec_text(bytes: &[u8]) -> Result<Option<String>, Refusal> {
    let Ok(text) = decode::text(bytes) else { return Ok(None) };
    check_size(bytes)?;
    Ok(Some(if text.contains('\n') { text } else { text.replace('\r', "\n") }))
}

/// Says whether a text has a track or a maze. It may have faults, since the editor is a place to mend them.
fn is_a_game(text: &str) -> bool {
    let first_word =
        |line: &str| line.trim_start_matches(['[', ' ', '\t']).split([']', '.', '=']).next().map(normalized);
    text.lines()
        .filter(|line| line.contains([']', '=']))
        .filter_map(first_word)
        .any(|word| word == "track" || word == "maze")
}

/// Finds the spec that is nearest to the top.
fn find_spec(files: &BTreeMap<String, Vec<u8>>) -> Result<String, Refusal> {
    let is_usual = |name: &str| name.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(SPEC_IN_FOLDER));
    let is_spec = |(name, bytes): &(&String, &Vec<u8>)| {
        let is_other =
            || name.to_lowercase().ends_with(".toml") && decode::text(bytes).is_ok_and(|text| is_a_game(&text));
        is_usual(name) || is_other()
    };
    let rank = |name: &str| (!is_usual(name), name.matches('/').count());
    let mut specs: Vec<_> = files.iter().filter(is_spec).map(|(name, _)| name).collect();
    specs.sort_by_key(|name| rank(name));
    match specs[..] {
        [] => Err(Refusal::new(Reason::NotAGame, format!("the zip holds no {SPEC_IN_FOLDER}"))),
        [one, other, ..] if rank(one) == rank(other) => {
            Err(Refusal::new(Reason::NotAGame, format!("the zip holds several games, such as `{one}` and `{other}`")))
        }
        [first, ..] => Ok(first.clone()),
    }
}

fn files_in(zip: &[u8]) -> Result<BTreeMap<String, Vec<u8>>, Refusal> {
    let bad = |why: &dyn std::fmt::Display| Refusal::new(Reason::BadFile, format!("the zip cannot be read: {why}"));
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|error| bad(&error))?;
    if archive.len() > MOST_ENTRIES {
        return Err(too_much());
    }
    // All names and sizes are looked at before anything is unpacked.
    let mut wanted = BTreeMap::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(|error| bad(&error))?;
        // macOS writes UTF-8 without saying so.
        let typed = match str::from_utf8(file.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => file.name().map_err(|error| bad(&error))?.into_owned(),
        };
        let name = inside_folder(&typed).ok_or_else(|| bad(&format!("{typed:?} leads out of its folder")))?;
        if typed.ends_with(['/', '\\']) || name.split('/').any(|part| part == "__MACOSX" || is_hidden(part)) {
            continue;
        }
        if file.is_symlink() {
            return Err(bad(&format!("`{name}` is a link, and not a file")));
        }
        if wanted.insert(name, (index, file.size())).is_some() {
            return Err(bad(&format!("it holds `{typed}` twice")));
        }
    }
    let sizes = || wanted.values().map(|(_, size)| *size);
    if wanted.len() > MOST_FILES || sizes().any(|size| size > SizeLimit::ART.bytes) || sizes().sum::<u64>() > MOST_BYTES
    {
        return Err(too_much());
    }
    let mut files = BTreeMap::new();
    for (name, (index, size)) in wanted {
        let (file, mut bytes) = (archive.by_index(index).map_err(|error| bad(&error))?, Vec::new());
        if file.take(size + 1).read_to_end(&mut bytes).map_err(|error| bad(&error))? as u64 != size {
            return Err(bad(&format!("`{name}` is not as large as the zip says")));
        }
        files.insert(name, bytes);
    }
    Ok(files)
}
