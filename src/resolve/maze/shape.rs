//! From a maze's `shape` to its silhouette.

use kurbo::{Affine, Point};

use crate::diagnostic::{Code, Findings, Severity, Span, Spanned, nearest};
use crate::files::Files;
use crate::fonts::{FontChoice, Fonts};
use crate::geometry::Polygon;
use crate::maze::Silhouette;
use crate::picture::{Coloring, Inks, PictureRef, Pictures, outlines_of};
use crate::reader::normalized;
use crate::resolve::Texts;
use crate::scene::{Color, Font, Item, Stroke};
use crate::spec::maze::ShapeSpec;
use crate::text::{Align, Role, Style, Typesetter};

/// Letters are set in the bold of this built-in font, whatever the theme, so that a seed keeps its maze.
const LETTER_FONT: &str = "DejaVu Sans";
/// How much thicker their strokes are made, in ems.
const FATTENING: f64 = 0.075;
/// Small letters get less, or the gaps in an e and under the dot of an i would close.
const SMALL_LETTER_FATTENING: f64 = 0.015;
/// The space added between letters, and the distance between lines, in ems.
const LETTER_SPACING: f64 = 0.035;
const LEADING: f64 = 0.98;
const MOST_LETTERS: usize = 40;

/// Gives `None` if the shape is faulty.
pub fn silhouette(
    shape: &Spanned<ShapeSpec>,
    texts: &mut Texts,
    files: &Files,
    findings: &mut Findings,
) -> Option<Silhouette> {
    match &shape.value {
        ShapeSpec::Picture(named) => match normalized(&named.from).as_str() {
            "circle" => Some(Silhouette::circle()),
            "heart" => Some(Silhouette::heart()),
            "star" => Some(Silhouette::star()),
            _ => of_picture(named, files, findings),
        },
        ShapeSpec::Letters(text) => of_letters(&texts.label(Some(text), findings)?, files, findings),
    }
}

fn of_picture(named: &PictureRef, files: &Files, findings: &mut Findings) -> Option<Silhouette> {
    // The picture is never printed, so warnings about how it would print do not concern the user.
    let (mut own_findings, no_stand_ins) = (Findings::default(), Default::default());
    let mut pictures = Pictures::new(files, Inks::default(), Color::BLACK, &no_stand_ins);
    let outlines = pictures
        .get(named, Coloring::Natural, &mut own_findings)
        .map(|picture| picture.outlines(&pictures, &mut own_findings));
    let errors: Vec<_> =
        own_findings.finish(&[]).into_iter().filter(|found| found.severity() == Severity::Error).collect();
    for error in &errors {
        let help = match nearest(&normalized(&named.from), ["circle", "heart", "star"]) {
            _ if error.kind != Code::UnknownName => error.help().to_owned(),
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("a shape is circle, heart, star or a picture; {}", error.help()),
        };
        findings.add(error.kind, &named.from.span, error.message(), help);
    }
    let help = "use a picture of one figure, on a background that is clear or of one plain colour";
    traced(
        outlines.filter(|_| errors.is_empty())?,
        &named.from.span,
        "this picture has no outline to fill",
        help,
        findings,
    )
}

fn of_letters(text: &Spanned<String>, files: &Files, findings: &mut Findings) -> Option<Silhouette> {
    if text.chars().count() > MOST_LETTERS {
        let message = format!("a maze's shape has at most {MOST_LETTERS} letters");
        findings.add(Code::Limit, &text.span, message, "shorten it; a short name in capitals works best");
        return None;
    }
    let by_role = std::array::from_fn(|_| Some(Spanned::new(LETTER_FONT.to_owned(), &text.span)));
    // Faults in the user's own fonts are reported with the design.
    let fonts =
        Fonts::load(&FontChoice { by_role, fallbacks: Vec::new() }, files, &text.span, &mut Findings::default());
    let typesetter = Typesetter::new(&fonts, "und", None);
    let fattening = if text.contains(char::is_lowercase) { SMALL_LETTER_FATTENING } else { FATTENING };
    let mut items = Vec::new();
    for (index, line) in text.trim().lines().enumerate() {
        let paragraph = typesetter.plain(line.trim(), Style::new(Role::Title, Color::BLACK).bold());
        items.extend(fattened(paragraph.at(Point::new(0.0, LEADING * index as f64), 1.0, Align::Center), fattening));
    }
    if let Some(character) = typesetter.missing().first() {
        let help = "put a font that has it in a folder `fonts` beside the spec";
        findings.add(Code::MissingGlyph, &text.span, format!("no font has the character `{character}`"), help);
        return None;
    }
    let help = "give some, as in: shape = { text = \"MIA\" }";
    traced(outlines_of(&items), &text.span, "there are no letters here to fill", help, findings)
}

/// Turns a line's letters into thicker shapes, a little further apart.
fn fattened(line: Vec<Item>, fattening: f64) -> Vec<Item> {
    let mut shapes = Vec::new();
    for item in line {
        let Item::Text(text) = item else {
            shapes.push(item);
            continue;
        };
        let glyphs: Vec<_> =
            text.runs.iter().flat_map(|run| run.glyphs.iter().map(move |glyph| (run, glyph))).collect();
        let clusters: Vec<_> = glyphs.chunk_by(|a, b| a.1.text == b.1.text).collect();
        for (index, cluster) in clusters.iter().enumerate() {
            let shift = (fattening + LETTER_SPACING) * (index as f64 - (clusters.len() - 1) as f64 / 2.0);
            for (run, glyph) in *cluster {
                let place = Affine::scale(run.size / Font::EM).then_translate((glyph.at + (shift, 0.0)).to_vec2());
                let pen = Stroke::sharp(Color::BLACK, fattening);
                shapes.push(Item::outlined(place * run.font.outline(glyph.id), Color::BLACK, pen));
            }
        }
    }
    shapes
}

fn traced(
    outlines: Vec<Polygon>,
    span: &Span,
    message: &str,
    help: &str,
    findings: &mut Findings,
) -> Option<Silhouette> {
    if outlines.is_empty() {
        findings.add(Code::InvalidValue, span, message, help);
        return None;
    }
    Some(Silhouette::new(outlines))
}
