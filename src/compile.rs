//! The pipeline from files to sheets, as stages that can be called one by one.
//!
//! A stage that meets a faulty value reports it, leaves it out and goes on, so that one run finds every fault.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use crate::cache::Cache;
use crate::design::{Design, Version};
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Source, Spanned};
use crate::export;
use crate::files::{FileSystem, Files};
use crate::fingerprint::Fingerprint;
use crate::game::{Board, Game, Race};
use crate::isolation::Isolation;
use crate::language::{Templates, templates};
use crate::odds::Odds;
use crate::play::Players;
use crate::proof::{self, Verdict};
use crate::reader::language_tag;
use crate::resolve::{self, Overrides, Texts};
use crate::rulebook::prose::Topics;
use crate::rulebook::{self, Rulebook};
use crate::scene::Sheet;
use crate::sheet::{self, Book, Composition};
use crate::spec::{self, Spec};
use crate::vary::{self, Variant};

/// What the caller asks of the pipeline, apart from the game itself.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub overrides: Overrides,
    /// A text that is read in place of the spec's file.
    pub spec_text: Option<Arc<str>>,
    /// Whether a maze gets an answer sheet.
    pub wants_solution: bool,
    /// Whether each special square's rule is also written as plain text.
    pub wants_square_rules: bool,
    /// Whether all sheets but the board are left out, and with them their findings.
    pub is_board_only: bool,
    /// Whether the sheets are drawn only for their findings. They then lack parts, and must not be exported.
    pub wants_only_findings: bool,
    pub isolation: Isolation,
    /// Which version this is, if the game is printed in several.
    pub version: Option<Version>,
    /// Every run with these settings, or with a clone of them, shares it.
    pub cache: Cache,
}

/// One run of the pipeline. Call [`Self::read`], [`Self::check`] and [`Self::draw`] in turn, and stop after any of them.
pub struct Pipeline<'a> {
    files: Files<'a>,
    settings: &'a Settings,
    findings: Findings,
    /// The warnings that the spec accepts on purpose.
    allowed: Vec<Code>,
}

/// A spec that has been resolved and proved, as far as its faults allow.
pub struct Checked {
    /// It is `None` if the spec does not say what board there is.
    pub game: Option<Game>,
    pub spec: Spanned<Spec>,
    templates: Templates,
    texts: Texts,
    verdict: Verdict,
}

/// A game with its sheets, and all that is needed to draw further ones without reading a file.
pub struct Product {
    pub game: Game,
    pub design: Design,
    pub rulebook: Rulebook,
    pub composition: Composition,
    pub templates: Templates,
}

/// What a finished run leaves.
pub struct Compiled {
    pub diagnostics: Vec<Diagnostic>,
    /// Only a game without errors has one.
    pub product: Option<Product>,
    /// Every path that was read or looked for.
    pub touched: Vec<PathBuf>,
    /// Those of them that are on the disk, as absolute paths.
    pub real_paths: Vec<PathBuf>,
    pub spec: Location,
    /// A hash of all that was read.
    pub inputs: Fingerprint,
}

impl<'a> Pipeline<'a> {
    pub fn new(system: &'a dyn FileSystem, spec: &Location, settings: &'a Settings) -> Self {
        Self {
            files: Files::new(system, spec).with_cache(&settings.cache),
            settings,
            findings: Findings::default(),
            allowed: Vec::new(),
        }
    }

    /// Reads the spec and its table. Gives `None` if the spec is not TOML, and fails only if it cannot be read at all.
    pub fn read(&mut self) -> io::Result<Option<Spanned<Spec>>> {
        let source = self.findings.take(self.files.spec(self.settings.spec_text.as_deref())?);
        Ok(source.and_then(|source| self.read_from(&source)))
    }

    /// Does the same with a text that stands in for the spec's file.
    pub fn read_from(&mut self, source: &Arc<Source>) -> Option<Spanned<Spec>> {
        let mut spec = spec::parse(source, &mut self.findings)?;
        if let Some(version) = self.settings.version {
            vary::seeds(&mut spec.value, version);
        }
        spec::rows::add(&mut spec.value, &self.files, &self.settings.isolation, &mut self.findings);
        Some(spec)
    }

    /// Resolves the game, checks the user's prose against it, and proves that it can be played to its end.
    pub fn check(&mut self, spec: Spanned<Spec>) -> Checked {
        let (findings, overrides) = (&mut self.findings, &self.settings.overrides);
        let was_read_without_errors = findings.error_count() == 0;
        let default_language = || Spanned::new(templates::BASE.to_owned(), &spec.span);
        let spec_language = spec.language.get().cloned().unwrap_or_else(default_language);
        let language = spec.language.or_flag("language", overrides.language.as_ref(), findings);
        let language = language.unwrap_or_else(|| spec_language.clone());
        rulebook::engine::parse_ahead(&language_tag(&language));
        let templates = Templates::load(&language, spec.templates.get(), &self.files, findings);

        let mut texts = Texts::new(&language_tag(&language), &language_tag(&spec_language));
        let mut game =
            resolve::game(&spec, was_read_without_errors, &templates.language, &mut texts, &self.files, findings);
        let mut verdict = Verdict::default();
        if let Some(game) = &mut game {
            if let (Board::Race(race), Some(count)) = (&mut game.board, overrides.players) {
                race.rules.players = Players { fewest: count, most: count };
            }
            rulebook::prose::check(&texts.prose, game, &templates, findings);
            verdict = proof::game(game, findings);
        }
        templates.check_translations(&texts.translations, findings);
        self.allowed = resolve::allowed(&spec, findings);
        Checked { game, spec, templates, texts, verdict }
    }

    /// Resolves the design, writes the rules and draws the sheets. Gives `None` if there is no board to draw.
    pub fn draw(&mut self, checked: Checked) -> Option<Product> {
        let Checked { game, spec, templates, texts, verdict } = checked;
        let Settings { overrides, wants_solution, wants_square_rules, is_board_only, isolation, version, .. } =
            self.settings;
        let findings = &mut self.findings;
        let mut design = resolve::design(&spec, game.as_ref(), overrides, &self.files, findings);
        // A user's font is tried below with all its glyphs.
        design.is_only_checked = self.settings.wants_only_findings && design.fonts.first_user_font.is_none();
        let mut game = game?;
        sheet::prepare(&design, &self.files);
        if let Board::Maze(maze) = &mut game.board {
            maze.has_colors = design.theme.inks.has_colors();
        }
        let wanted = rulebook::Wanted { rules_sheet: !is_board_only, square_rules: *wants_square_rules };
        let rulebook = rulebook::write(&game, verdict.draw_possible, &templates, wanted, isolation, findings);
        let inputs = sheet::Inputs {
            game: &game,
            design: &design,
            rulebook: &rulebook,
            templates: &templates,
            printed: &texts.printed,
            version: *version,
            is_board_only: *is_board_only,
        };
        let composition = sheet::compose(inputs, *wants_solution || version.is_some(), &self.files, findings)?;

        // The only way to know that a user's font can be embedded is to try it.
        if let Some(span) = &design.fonts.first_user_font
            && !is_board_only
            && let Some(fault) = composition.sheets.iter().find_map(|sheet| export::pdf::sheet(sheet, None).err())
        {
            findings.add(Code::BadFile, span, fault, "use another font");
        }
        Some(Product { game, design, rulebook, composition, templates })
    }

    /// Reports a page that would be too large as a PNG, so that `check` finds what would stop `build`.
    pub fn check_png_size(&mut self, product: &Product, dpi: f64, is_exported: impl Fn(&Sheet) -> bool) {
        let mut pages =
            product.composition.sheets.iter().filter(|sheet| is_exported(sheet)).flat_map(|sheet| &sheet.pages);
        if let Some(fault) = pages.find_map(|page| export::png::check_size(page, dpi).err()) {
            let paper_span = &product.design.print.paper.span;
            let dpi_span = Spanned::flag("dpi", &dpi.to_string()).span;
            // The default paper was typed nowhere, so its span is empty.
            let is_default_paper = paper_span.range.is_empty();
            self.findings.add(
                fault.code,
                if is_default_paper { &dpi_span } else { paper_span },
                fault.message,
                fault.help,
            );
        }
    }

    pub fn has_errors(&self) -> bool {
        self.findings.error_count() > 0
    }

    /// Gives the findings of the stages so far, in reading order.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.findings.clone().finish(&self.allowed)
    }

    /// Ends the run. The product is kept only if there were no errors.
    pub fn finish(self, product: Option<Product>) -> Compiled {
        Compiled {
            product: product.filter(|_| !self.has_errors()),
            diagnostics: self.findings.finish(&self.allowed),
            touched: self.files.touched(),
            real_paths: self.files.real_paths(),
            spec: self.files.spec.clone(),
            inputs: self.files.fingerprint(),
        }
    }
}

impl Checked {
    /// Turns the game into one of its versions, before it is drawn.
    pub fn vary(&mut self, version: Version) -> Option<Variant> {
        let game = self.game.as_mut()?;
        let ties = rulebook::prose::ties(&self.texts.prose, game, &self.templates);
        Some(vary::game(game, &mut self.spec.value, &ties, version))
    }

    /// Finds what the user's texts speak of, in a race.
    pub fn topics(&self) -> Topics {
        match &self.game {
            Some(game @ Game { board: Board::Race(race), .. }) => {
                Topics::of(&self.texts.prose, game, race, &self.templates)
            }
            _ => Topics::default(),
        }
    }
}

impl Product {
    /// Puts the versions of this game into one sheet. It fails with the characters that no font has.
    pub fn bind(&self, book: &Book<'_>) -> Result<Sheet, String> {
        book.sheet(&self.game.title, &self.design, &self.templates.language)
    }

    /// Draws the odds of this game's race. It fails if a character on that sheet is in no font.
    pub fn odds_sheet(&self, race: &Race, odds: &Odds) -> Result<Sheet, Vec<Diagnostic>> {
        let mut findings = Findings::default();
        let squares = &self.composition.squares;
        let sheet =
            sheet::odds_sheet(&self.game.title, race, squares, odds, &self.design, &self.templates, &mut findings);
        if findings.error_count() == 0 { Ok(sheet) } else { Err(findings.finish(&[])) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::MemoryFiles;

    #[test]
    fn drawing_only_for_the_findings_loses_none() {
        let wide_table = format!("intro = '''\n{}|\n{}|\n'''", "|W".repeat(60), "|-".repeat(60));
        for (keys, expected) in [
            ("[[theme.scenery]]\npicture = 'gone.svg'", Code::MissingFile),
            ("[theme.pictures]\nstar = 'gone.svg'", Code::MissingFile),
            ("theme.style.backdrop.pattern = 'gone.svg'", Code::MissingFile),
            ("intro = 'Begin at \u{10000}.'", Code::MissingGlyph),
            (&wide_table, Code::TextOverflow),
        ] {
            let files = MemoryFiles::new().with("game.toml", format!("title = 'x'\ntrack.squares = 12\n{keys}"));
            let [whole, checked] = [false, true].map(|wants_only_findings| {
                let settings = Settings { wants_only_findings, ..Settings::default() };
                let mut pipeline = Pipeline::new(&files, &Location::File("game.toml".into()), &settings);
                let spec = pipeline.read().unwrap().unwrap();
                let checked = pipeline.check(spec);
                pipeline.draw(checked);
                pipeline.diagnostics().iter().map(|found| (found.kind, found.to_string())).collect::<Vec<_>>()
            });
            assert!(whole.iter().any(|(code, _)| *code == expected), "{keys}: {whole:?}");
            assert_eq!(whole, checked);
        }
    }

    #[test]
    fn each_stage_finds_its_own_faults_and_reads_only_its_own_files() {
        let spec = "title = 'x'\ntheme = 'gone.toml'\n[track]\nsquares = 30\n[[square]]\nat = 3\ngo = 40";
        let (files, settings) = (MemoryFiles::new().with("game.toml", spec), Settings::default());
        let mut pipeline = Pipeline::new(&files, &Location::File("game.toml".into()), &settings);
        let codes = |pipeline: &Pipeline| pipeline.diagnostics().iter().map(|found| found.kind).collect::<Vec<_>>();

        let spec = pipeline.read().unwrap().unwrap();
        assert_eq!(codes(&pipeline), []);
        let checked = pipeline.check(spec);
        assert_eq!(codes(&pipeline), [Code::UnknownSquare]);
        assert_eq!(pipeline.files.touched(), [PathBuf::from("game.toml")]);
        let product = pipeline.draw(checked);
        assert_eq!(codes(&pipeline), [Code::MissingFile, Code::UnknownSquare]);
        assert!(product.is_some() && pipeline.finish(product).product.is_none());
    }
}
