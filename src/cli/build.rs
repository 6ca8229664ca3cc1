//! The command `build`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::arguments::Build;
use super::report::{human, written};
use super::terminal::{self, harmless};
use super::{Status, search};
use crate::api::write::Export;
use crate::files::Disk;
use crate::files::find::GameFile;
use crate::files::output::{InputFiles, is_unfinished};
use crate::game::Board;
use crate::scene::SheetKind;
use crate::{Compilation, Error, Format, Options};

/// Games are checked this many at a time, so that their findings come in order and without a long wait.
const BATCH: usize = 16;
/// So many bytes of output may wait in memory to be written. Further games are drawn again when their turn comes.
const MOST_WAITING: usize = 256 << 20;

pub fn run(arguments: &Build) -> Result<Status, Error> {
    // This thread works too, rather than waits, and so the memory that it has freed is used again.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    let found = search::games(&arguments.games)?;
    refuse_shared_folders(&found.games, &arguments.out)?;
    let options = arguments.output.options(&arguments.layout)?;
    let status = Builder { games: &found.games, arguments, options }.build_all(MOST_WAITING);
    if !found.nested.is_empty() {
        terminal::note(&written::not_built(&found.nested));
    }
    Ok(status)
}

fn refuse_shared_folders(games: &[GameFile], out: &Path) -> Result<(), Error> {
    let mut owners = BTreeMap::new();
    for game in games {
        // Some file systems take two names that differ only in case for one.
        if let Some(first) = owners.insert(game.name.to_string_lossy().to_lowercase(), &game.spec) {
            return Err(Error::new(format!(
                "`{first}` and `{}` would both be written to `{}`; rename one, or build them apart with --out",
                game.spec,
                out.join(&game.name).display()
            )));
        }
    }
    Ok(())
}

struct Builder<'a> {
    games: &'a [GameFile],
    arguments: &'a Build,
    options: Options,
}

/// A game that has been checked and exported, but not written.
struct Prepared {
    /// What there is to say about it.
    report: String,
    files_read: Vec<PathBuf>,
    /// It is `None` if the game has errors.
    export: Result<Option<Export>, Error>,
}

impl Builder<'_> {
    /// Reads every game before it writes any, since one game may read a file in another's output folder.
    fn build_all(&self, most_waiting: usize) -> Status {
        let mut status = Status::Fine;
        let mut inputs = InputFiles::default();
        let (mut sound_games, mut waiting) = (Vec::new(), 0);
        for batch in self.games.chunks(BATCH) {
            let all_prepared: Vec<_> = match batch {
                [only] => vec![self.prepare(only)],
                _ => batch.par_iter().map(|game| self.prepare(game)).collect(),
            };
            for (game, prepared) in batch.iter().zip(all_prepared) {
                terminal::note(&prepared.report);
                inputs.add(&game.spec, &prepared.files_read);
                match prepared.export {
                    Ok(Some(export)) => {
                        waiting += export.files.iter().map(|file| file.bytes().len()).sum::<usize>();
                        sound_games.push((game, if waiting <= most_waiting { Some(export) } else { None }));
                    }
                    Ok(None) => status = status.max(self.not_written(game, Status::Faulty)),
                    Err(error) => status = status.max(self.not_written(game, terminal::failure(&error))),
                }
            }
        }
        for (game, export) in sound_games {
            if let Err(error) = self.write(game, export, &inputs) {
                status = self.not_written(game, terminal::failure(&error));
            }
        }
        status
    }

    fn prepare(&self, game: &GameFile) -> Prepared {
        let compilation = match Compilation::of(&Disk, &game.spec, &self.options) {
            Ok(compilation) => compilation,
            Err(error) => return Prepared { report: String::new(), files_read: Vec::new(), export: Err(error) },
        };
        let mut report = human::findings(compilation.diagnostics());
        let export = if let Ok(product) = compilation.product() {
            if self.arguments.output.solution && matches!(product.game.board, Board::Race(_)) {
                report += "a race has no answer sheet; `boardwright analyze` gives its odds\n";
            }
            report += &self.lacking(&compilation);
            Export::of(&compilation, &self.arguments.output.formats()).map(Some)
        } else {
            let tally = human::tally(compilation.diagnostics());
            report += &format!("{}: {tally}; nothing was written\n", harmless(&game.spec.to_string()));
            Ok(None)
        };
        let files_read = compilation.compiled.real_paths.clone();
        // Freeing a scene takes a while, and after a lone game the program ends anyway.
        if self.games.len() == 1 {
            std::mem::forget(compilation);
        }
        Prepared { report, files_read, export }
    }

    /// Says which of the sheets that flags ask for a game does not have.
    fn lacking(&self, game: &Compilation) -> String {
        let lacks = |wanted: SheetKind| game.sheet(|kind| kind == wanted).is_none();
        let is_named = |kind: SheetKind| self.options.export.only.contains(&kind);
        let mut report = String::new();
        if (is_named(SheetKind::Cards) || self.arguments.output.singles) && lacks(SheetKind::Cards) {
            report += "this game has no [[deck]], and so no cards to write\n";
        }
        if is_named(SheetKind::Answers) && lacks(SheetKind::Answers) && lacks(SheetKind::Solution) {
            report += "no square or card of this game has an `answer`, so there is no answer key\n";
        }
        let formats = self.arguments.output.formats();
        let wants_rules =
            is_named(SheetKind::Rules) || formats.contains(&Format::Markdown) || formats.contains(&Format::Html);
        if (wants_rules || is_named(SheetKind::Pieces)) && lacks(SheetKind::Rules) {
            report += "a puzzle is one page, its board; it has no rules or pieces to write\n";
        }
        report
    }

    /// Writes a game's files. If they were not kept in memory, it makes them again.
    fn write(&self, game: &GameFile, export: Option<Export>, inputs: &InputFiles) -> Result<(), Error> {
        let export = match export {
            Some(export) => export,
            None => Export::of(&Compilation::of(&Disk, &game.spec, &self.options)?, &self.arguments.output.formats())?,
        };
        let folder = self.arguments.out.join(&game.name);
        let changes = export.write(&folder, inputs)?;
        terminal::note(&written::files(&folder, &export.files, &changes));
        Ok(())
    }

    /// Warns if a game that was not written is left with an unfinished folder, and passes the status on.
    fn not_written(&self, game: &GameFile, status: Status) -> Status {
        let folder = self.arguments.out.join(&game.name);
        if is_unfinished(&folder) {
            terminal::note(&written::unfinished(&folder));
        }
        status
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::arguments::{Arguments, Command};

    #[test]
    fn games_that_cannot_wait_in_memory_give_the_same_files() {
        let build = |most_waiting| {
            let out = tempfile::TempDir::new().unwrap();
            let call = "boardwright build goose oca --theme plain --format md --out".split(' ');
            let Command::Build(arguments) = Arguments::parse_from(call.chain(out.path().to_str())).command else {
                panic!("not a build")
            };
            let games = &search::games(&arguments.games).unwrap().games;
            let options = arguments.output.options(&arguments.layout).unwrap();
            assert!(Builder { games, arguments: &arguments, options }.build_all(most_waiting) == Status::Fine);
            ["goose/rules.md", "oca/rules.md"].map(|name| std::fs::read(out.path().join(name)).unwrap())
        };
        assert_eq!(build(0), build(MOST_WAITING));
    }
}
