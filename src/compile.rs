//! The pipeline, from files to sheets. Every stage adds its findings to one list.

use std::io;
use std::path::PathBuf;

use crate::Options;
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Span, Spanned};
use crate::files::Files;
use crate::game::{Game, Kind};
use crate::geometry::{Length, Paper};
use crate::picture::Pictures;
use crate::resolve::{self, Texts};
use crate::rulebook::{self, Block, Templates, templates};
use crate::sheet::{self, Commission, Composition, Figures, Print, Studio};
use crate::spec::values::language_tag;
use crate::spec::{self, Field, Read, Spec, Value};
use crate::text::{Fonts, Typesetter};
use crate::theme::{self, Theme, ThemeChoice};
use crate::{export, proof};

/// A wrapped board needs 20 mm.
const MOST_BLEED: f64 = 50.0;

pub struct Compiled {
    pub diagnostics: Vec<Diagnostic>,
    /// Only a game without errors has one.
    pub product: Option<Product>,
    /// Every path on disk that was read or looked for.
    pub touched: Vec<PathBuf>,
}

pub struct Product {
    pub game: Game,
    pub composition: Composition,
    pub rules: Vec<Block>,
    pub figures: Figures,
    pub theme: Theme,
    pub credit: String,
}

/// Fails only where the spec itself cannot be read.
pub fn compile(location: &Location, options: &Options) -> io::Result<Compiled> {
    let files = Files::for_spec(location);
    let mut findings = Findings::default();
    let spec = findings.take(files.spec()?).and_then(|source| spec::parse(&source, &mut findings));
    let is_readable = findings.error_count() == 0;
    let allowed = spec.as_ref().map_or(Vec::new(), |spec| resolve::allowed(spec, &mut findings));
    let product = spec.and_then(|spec| produce(&spec, is_readable, options, &files, &mut findings));
    let product = product.filter(|_| findings.error_count() == 0);
    Ok(Compiled { diagnostics: findings.finish(&allowed), product, touched: files.touched() })
}

fn produce(
    spec: &Spanned<Spec>,
    is_readable: bool,
    options: &Options,
    files: &Files,
    findings: &mut Findings,
) -> Option<Product> {
    let own_language =
        spec.language.get().cloned().unwrap_or_else(|| Spanned::new(templates::BASE.to_owned(), &spec.span));
    let language =
        flag("language", &options.language, &spec.language, findings).unwrap_or_else(|| own_language.clone());
    let templates = Templates::load(&language, spec.templates.get(), files, findings);
    let choice: Option<Spanned<ThemeChoice>> = flag("theme", &options.theme, &spec.theme, findings);
    let (theme, own_corners) = theme::load(choice.as_ref(), spec.ornament.items(), files, &spec.span, findings);
    let fonts = Fonts::load(&theme.fonts, files, &spec.span, findings);
    let print = print(spec, options, findings);

    let mut texts = Texts::new(&language_tag(&language), &language_tag(&own_language));
    let game = resolve::game(spec, is_readable, &mut texts, findings)?;
    rulebook::prose::check(&texts.prose, &game.directory, &templates, findings);
    let verdict = match &game.kind {
        Kind::Race(race) if game.is_whole => proof::race(race, findings),
        Kind::Race(_) => proof::Verdict { draw_possible: false },
    };
    let rulebook = rulebook::write(&game, verdict.draw_possible, &templates, &options.isolation, findings);

    let foreign_font = fonts.foreign.clone();
    let mut studio = Studio {
        theme: &theme,
        language: &templates.language,
        templates: &templates,
        pictures: Pictures::new(files, theme.inks.clone(), theme.colors.ink, &theme.pictures),
        text: Typesetter::new(fonts, &templates.language.tag, theme.inks.one_ink.map(|(ink, _)| ink)),
        figures: Figures::new(),
        printed: &texts.printed,
        spec: &spec.span,
        findings,
    };
    let composition = sheet::compose(
        &Commission { spec, game: &game, rulebook: &rulebook, print: &print, own_corners: &own_corners },
        &mut studio,
    );
    let (credit, figures) = (studio.credit(), studio.finish());
    let composition = composition?;
    check_export(&composition, foreign_font.as_ref(), options, &print, findings);
    Some(Product { game, composition, rules: rulebook.rules, figures, theme, credit })
}

/// A flag's value, read as the key's would be, or else the key's.
fn flag<T: Read + Clone>(
    name: &str,
    given: &Option<String>,
    key: &Field<T>,
    findings: &mut Findings,
) -> Option<Spanned<T>> {
    let Some(given) = given else { return key.get().cloned() };
    let typed = Spanned::flag(name, given);
    Some(Spanned::new(T::read(&Spanned::new(Value::String(typed.value), &typed.span), name, findings)?, &typed.span))
}

fn print(spec: &Spanned<Spec>, options: &Options, findings: &mut Findings) -> Print {
    let keys = spec.print.or(Default::default());
    let bleed: Option<Spanned<Length>> = flag("bleed", &options.bleed, &keys.bleed, findings);
    let (bleed, faulty) = match bleed {
        Some(bleed) if !(0.0..=MOST_BLEED).contains(&bleed.0) => (None, Some(bleed)),
        sound => (sound, None),
    };
    if let Some(faulty) = faulty {
        findings.add(
            Code::InvalidValue,
            &faulty.span,
            "this bleed cannot be printed",
            format!("a bleed is from 0 to {MOST_BLEED} mm; print shops ask for \"0.125in\" or \"3mm\""),
        );
    }
    Print {
        paper: flag("paper", &options.paper, &keys.paper, findings)
            .unwrap_or_else(|| Spanned::new(Paper::TABLOID, &spec.span)),
        orientation: flag("orientation", &options.orientation, &keys.orientation, findings)
            .map(|given| given.value)
            .unwrap_or_default(),
        bleed: bleed.map_or(0.0, |bleed| bleed.0),
    }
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
        let pages = composition.sheets.iter().flat_map(|sheet| &sheet.pages);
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
