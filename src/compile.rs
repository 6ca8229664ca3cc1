//! The pipeline, from files to sheets. Every stage adds its findings to one list.

use std::io;
use std::path::PathBuf;

use crate::design::Print;
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Span, Spanned};
use crate::export;
use crate::files::{FileSystem, Files};
use crate::fingerprint::Fingerprint;
use crate::game::{Board, Game, Players};
use crate::language::{Templates, templates};
use crate::proof::{self, Verdict};
use crate::reader::language_tag;
use crate::resolve::{self, Texts};
use crate::rulebook::{self, Rulebook};
use crate::sheet::{self, Composition};
use crate::spec::{self, Spec};
use crate::theme::Theme;
use crate::{Format, Options};

pub struct Compiled<T> {
    pub diagnostics: Vec<Diagnostic>,
    /// Only a game without errors has one.
    pub product: Option<T>,
    /// Every path on disk that was read or looked for.
    pub touched: Vec<PathBuf>,
    /// Of all that was read.
    pub inputs: Fingerprint,
}

pub struct Product {
    pub game: Game,
    pub composition: Composition,
    pub rulebook: Rulebook,
    pub theme: Theme,
}

/// A spec, resolved and proved as far as its faults allow.
struct Reading {
    spec: Spanned<Spec>,
    templates: Templates,
    texts: Texts,
    game: Option<(Game, Verdict)>,
}

/// Fails only where the spec itself cannot be read.
pub fn compile(system: &dyn FileSystem, location: &Location, options: &Options) -> io::Result<Compiled<Product>> {
    run(system, location, options, |reading, files, findings| produce(reading, options, files, findings))
}

/// As [`compile`], but it stops short of the sheets.
pub fn game(system: &dyn FileSystem, location: &Location, options: &Options) -> io::Result<Compiled<Game>> {
    run(system, location, options, |reading, _, _| Some(reading.game?.0))
}

fn run<T>(
    system: &dyn FileSystem,
    location: &Location,
    options: &Options,
    finish: impl FnOnce(Reading, &Files, &mut Findings) -> Option<T>,
) -> io::Result<Compiled<T>> {
    let files = Files::new(system, location);
    let mut findings = Findings::default();
    let spec = findings.take(files.spec()?).and_then(|source| spec::parse(&source, &mut findings));
    let reading = spec.map(|spec| read(spec, options, &files, &mut findings));
    let allowed = reading.as_ref().map_or(Vec::new(), |reading| resolve::allowed(&reading.spec, &mut findings));
    let product = reading.and_then(|reading| finish(reading, &files, &mut findings));
    let product = product.filter(|_| findings.error_count() == 0);
    Ok(Compiled {
        diagnostics: findings.finish(&allowed),
        product,
        touched: files.touched(),
        inputs: files.fingerprint(),
    })
}

fn read(mut spec: Spanned<Spec>, options: &Options, files: &Files, findings: &mut Findings) -> Reading {
    spec::rows::add(&mut spec.value, files, &options.isolation, findings);
    let is_readable = findings.error_count() == 0;
    let own_language =
        spec.language.get().cloned().unwrap_or_else(|| Spanned::new(templates::BASE.to_owned(), &spec.span));
    let language = spec
        .language
        .or_flag("language", options.overrides.language.as_ref(), findings)
        .unwrap_or_else(|| own_language.clone());
    let templates = Templates::load(&language, spec.templates.get(), files, findings);
    let mut texts = Texts::new(&language_tag(&language), &language_tag(&own_language));
    let game = resolve::game(&spec, is_readable, &templates.language, &mut texts, findings).map(|mut game| {
        if let (Board::Race(race), Some(count)) = (&mut game.board, options.overrides.players) {
            race.rules.players = Players { fewest: count, most: count };
        }
        rulebook::prose::check(&texts.prose, &game.directory, &templates, findings);
        let verdict = proof::game(&game, findings);
        (game, verdict)
    });
    templates.check_translations(&texts.translations, findings);
    Reading { spec, templates, texts, game }
}

fn produce(reading: Reading, options: &Options, files: &Files, findings: &mut Findings) -> Option<Product> {
    let Reading { spec, templates, texts, game } = reading;
    let design = resolve::design(&spec, game.as_ref().map(|(game, _)| game), &options.overrides, files, findings);
    let (game, verdict) = game?;
    let rulebook = rulebook::write(
        &game,
        verdict.draw_possible,
        &templates,
        options.wants_square_rules,
        &options.isolation,
        findings,
    );

    let inputs = sheet::Inputs {
        game: &game,
        design: &design,
        rulebook: &rulebook,
        templates: &templates,
        printed: &texts.printed,
    };
    let mut composition = sheet::compose(inputs, options.solution, files, findings)?;
    if let (Board::Race(race), Some(odds)) = (&game.board, &options.odds) {
        let sheet = sheet::odds_sheet(&game.title, race, &composition.squares, odds, &design, &templates, findings);
        composition.sheets.push(sheet);
    }
    check_export(&composition, design.fonts.foreign.as_ref(), options, &design.print, findings);
    Some(Product { game, composition, rulebook, theme: design.theme })
}

/// Finds now whatever would otherwise fail when the sheets are exported.
fn check_export(
    composition: &Composition,
    foreign_font: Option<&Span>,
    options: &Options,
    print: &Print,
    findings: &mut Findings,
) {
    if let Some(span) = foreign_font
        && let Some(fault) = composition.sheets.iter().find_map(|sheet| export::pdf::sheet(sheet, None).err())
    {
        findings.add(Code::BadFile, span, fault, "use another font");
    }
    if options.wants_png {
        let pages = composition
            .sheets
            .iter()
            .filter(|sheet| options.exports(sheet, Format::Png))
            .flat_map(|sheet| &sheet.pages);
        if let Some(fault) = pages.into_iter().find_map(|page| export::png::check_size(page, options.dpi).err()) {
            let flag = Spanned::flag("dpi", &options.dpi.to_string()).span;
            findings.add(
                Code::Limit,
                if print.paper.span.range.is_empty() { &flag } else { &print.paper.span },
                fault.message,
                fault.help,
            );
        }
    }
}
