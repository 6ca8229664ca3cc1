//! Searches for versions of a game that differ from each other, and that are as sound as the game itself.

#[cfg(test)]
mod tests;

use super::{Compilation, Format, Options, check};
use crate::compile::{Compiled, Product};
use crate::design::Version;
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Error;
use crate::export::svg;
use crate::files::FileSystem;
use crate::game::Board;
use crate::scene::{Sheet, SheetKind};
use crate::sheet::{Book, Composition};
use crate::vary::Variant;

/// The search for one version ends after so many seeds that repeat an earlier version, or that gain a finding.
const MOST_REPEATS: usize = 60;
const MOST_FAULTY: usize = 20;

const WHAT_VARIES: &str = "versions differ in the texts of like squares that have no effect, name or year, in the \
    order of a deck's cards, in the path of layout = \"winding\", and in a maze that has no `plan`";

/// Compiles the game as it is written. If that has no errors, it finds the other versions and binds them all.
pub fn compile(files: &dyn FileSystem, spec: &Location, options: &Options, count: usize) -> Result<Compilation, Error> {
    let options = with_version(options, Version::FIRST);
    let (pipeline, mut checked) = check(files, spec, &options)?;
    let variant = checked.as_mut().and_then(|checked| checked.vary(Version::FIRST)).unwrap_or_default();
    let mut game = Compilation::draw(pipeline, checked, &options)?;
    if game.has_errors() {
        return Ok(game);
    }
    let refusal = |reason: String| Error::new(format!("--versions {count}: `{spec}` {reason}"));
    if !variant.can_vary {
        return Err(refusal(too_few(1)));
    }
    let mut search = Search { files, spec, options: &options, found: vec![variant], attempt: 0 };
    let mut others = Vec::new();
    while search.found.len() < count {
        let (version, mut other) = search.next(game.diagnostics()).map_err(refusal)?;
        // Another sample of a table may show other pictures.
        let first = &mut game.compiled;
        other.real_paths.retain(|path| !first.real_paths.contains(path));
        if !other.real_paths.is_empty() {
            first.real_paths.append(&mut other.real_paths);
            first.inputs = first.inputs.and(&other.inputs.0.to_le_bytes());
        }
        others.extend(other.product.map(|product| (version, product.composition)));
    }
    game.versions = Some(bind(game.product()?, &others, &options).map_err(refusal)?);
    Ok(game)
}

fn with_version(options: &Options, version: Version) -> Options {
    let mut options = options.clone();
    options.settings.version = Some(version);
    options
}

struct Search<'a> {
    files: &'a dyn FileSystem,
    spec: &'a Location,
    options: &'a Options,
    /// One for each version so far, the first included.
    found: Vec<Variant>,
    attempt: u32,
}

impl Search<'_> {
    /// Tries seed after seed for a new version that has no findings beyond the game's own, or says why there is none.
    fn next(&mut self, own: &[Diagnostic]) -> Result<(Version, Compiled), String> {
        let (mut repeats, mut faults) = (0, Vec::new());
        while repeats < MOST_REPEATS && faults.len() < MOST_FAULTY {
            self.attempt += 1;
            let version = Version { index: self.found.len() as u8, attempt: self.attempt };
            let options = with_version(self.options, version);
            let (mut pipeline, mut checked) =
                check(self.files, self.spec, &options).map_err(|error| format!("has changed: {error}"))?;
            let variant = checked.as_mut().and_then(|checked| checked.vary(version)).unwrap_or_default();
            if self.found.contains(&variant) {
                repeats += 1;
                continue;
            }
            let product = checked.and_then(|checked| pipeline.draw(checked));
            let compiled = pipeline.finish(product);
            match gained(&compiled.diagnostics, own) {
                None if compiled.product.is_some() => {
                    self.found.push(variant);
                    return Ok((version, compiled));
                }
                None => repeats += 1,
                Some(finding) => faults.push(finding.clone()),
            }
        }
        let Some(fault) = faults.first() else { return Err(too_few(self.found.len())) };
        let letter = Version { index: self.found.len() as u8, attempt: self.attempt }.letter();
        Err(format!("has no version {letter} without a new finding, such as {fault}; {}", fault.help()))
    }
}

/// Says that a game has only so many versions, and what would give it more.
fn too_few(found: usize) -> String {
    match found {
        1 => format!("has nothing that can vary; {WHAT_VARIES}"),
        _ => {
            format!("gave only {found} versions that differ, so ask for {found} or give it more to vary; {WHAT_VARIES}")
        }
    }
}

/// Finds a finding of a kind that a version has more of than the game itself.
fn gained<'a>(of_version: &'a [Diagnostic], own: &[Diagnostic]) -> Option<&'a Diagnostic> {
    of_version.iter().find(|finding| {
        let count = |all: &[Diagnostic]| all.iter().filter(|other| other.kind == finding.kind).count();
        count(of_version) > count(own)
    })
}

fn bind(first: &Product, others: &[(Version, Composition)], options: &Options) -> Result<Sheet, String> {
    let is_shared = |&kind: &SheetKind| {
        let of_first = drawn(&first.composition, kind);
        others.iter().all(|(_, other)| drawn(other, kind) == of_first)
    };
    let is_wanted = |kind| {
        options.export.includes(if kind == SheetKind::Solution { SheetKind::Answers } else { kind }, Format::Pdf)
    };
    let mut versions = vec![(Version::FIRST, &first.composition)];
    versions.extend(others.iter().map(|(version, other)| (*version, other)));
    // Each group of players needs a board and cards, so those are printed for every version even if they are alike.
    let mut shared: Vec<_> =
        [SheetKind::Rules, SheetKind::Pieces, SheetKind::Answers].into_iter().filter(is_shared).collect();
    // Races with the same rules need the same pieces, though another path makes the pawns a little wider or narrower.
    if matches!(first.game.board, Board::Race(_)) && shared.contains(&SheetKind::Rules) {
        shared.push(SheetKind::Pieces);
    }
    match first.bind(&Book { versions, is_wanted: &is_wanted, shared }) {
        Ok(sheet) if sheet.pages.is_empty() => Err("has none of the sheets that --only names".to_owned()),
        Ok(sheet) => Ok(sheet),
        Err(missing) => {
            Err(format!("has no font with `{missing}` for its labels; put one in a folder `fonts` beside it"))
        }
    }
}

/// Writes out the pages of a sheet, to compare them with another version's.
fn drawn(composition: &Composition, kind: SheetKind) -> Vec<String> {
    let sheets = composition.sheets.iter().filter(|sheet| sheet.kind == kind);
    sheets.flat_map(|sheet| sheet.pages.iter().map(move |page| svg::page(sheet, page))).collect()
}
