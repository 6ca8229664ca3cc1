//! What every sheet is drawn with.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Point, Rect};
use unicode_segmentation::UnicodeSegmentation;

use crate::diagnostic::{Code, Findings, Span, Spanned};
use crate::game::Text;
use crate::geometry::POINT;
use crate::language::{Language, Templates};
use crate::picture::{Coloring, Picture, PictureRef, Pictures};
use crate::scene::{Color, Item, Symbol};
use crate::text::{Align, Role, Style, Typesetter};
use crate::theme::Theme;

/// The least contrast at which text is easy to read.
const LEGIBLE: f64 = 4.5;
/// The longer side of a picture that stands in the user's Markdown, in millimetres.
const ILLUSTRATION: f64 = 55.0;

/// How the names of the pictures that a board makes begin.
const MADE: [&str; 4] = ["square:", "piece:", "goal:", "diagram:"];
/// How far a line that is too long may shrink before it is cut short.
const LEAST_SHRINK: f64 = 0.7;

/// The pictures that Markdown can name, such as `square:31`, each at its size in millimetres.
pub type Figures = BTreeMap<String, Arc<Symbol>>;

pub struct Studio<'a> {
    pub theme: &'a Theme,
    pub language: &'a Language,
    pub templates: &'a Templates,
    pub pictures: Pictures<'a>,
    pub text: Typesetter,
    pub figures: Figures,
    /// Every text of the user's that may be printed.
    pub printed: &'a [Text],
    /// The top of the spec, for what has no place of its own.
    pub spec: &'a Span,
    pub findings: &'a mut Findings,
}

impl Studio<'_> {
    /// `None` means that a finding was added.
    pub fn picture(&mut self, named: &PictureRef, coloring: Coloring) -> Option<Picture> {
        self.pictures.get(named, coloring, self.findings)
    }

    /// One of the theme's colours, or any CSS colour. `None` means that a finding was added.
    pub fn color(&mut self, named: &Spanned<String>) -> Option<Color> {
        self.findings.take(self.theme.colors.named(named))
    }

    pub fn body(&self) -> Style {
        Style::new(Role::Body, self.theme.colors.ink)
    }

    /// One line that keeps within `width`, for what is printed whole elsewhere: it shrinks, and then ends in an ellipsis.
    pub fn line(&mut self, text: &str, style: Style, anchor: Point, width: f64, size: f64, align: Align) -> Vec<Item> {
        let text = text.replace(['\n', '\r', '\u{2028}', '\u{2029}'], " ");
        let mut paragraph = self.text.plain(&text, style);
        let room = width / (LEAST_SHRINK * size);
        if paragraph.width() > room {
            let kept = (text.graphemes(true).count() as f64 * (room - 1.0) / paragraph.width()) as usize;
            paragraph = self
                .text
                .plain(&(text.graphemes(true).take(kept).collect::<String>().trim_end().to_owned() + "…"), style);
        }
        paragraph.at(anchor, size.min(width / paragraph.width()), align)
    }

    /// For the bottom right corner. A lone page has none.
    pub fn page_number(&mut self, number: usize, count: usize, anchor: Point) -> Vec<Item> {
        if count == 1 {
            return Vec::new();
        }
        let label = self.language.label("page", &[("number", &number.to_string()), ("count", &count.to_string())]);
        self.text.plain(&label, self.body().italic()).at(anchor, 8.0 * POINT, Align::End)
    }

    /// A colour for text on `ground`: the one that is `wanted` if it can be read there, or else ink or paper.
    /// `blame` is where the ground got its colour.
    pub fn legible(&mut self, wanted: Color, ground: Color, blame: Option<&Span>) -> Color {
        let choices = [wanted, self.theme.colors.ink, self.theme.colors.paper];
        choices.into_iter().find(|color| color.contrast(ground) >= LEGIBLE).unwrap_or_else(|| {
            let best =
                choices.into_iter().max_by(|a, b| a.contrast(ground).total_cmp(&b.contrast(ground))).unwrap_or(wanted);
            self.check_contrast(best, ground, [blame, self.theme.colors.span("ink")]);
            best
        })
    }

    /// Blames the first of `suspects` that the user wrote.
    pub fn check_contrast(&mut self, color: Color, ground: Color, suspects: [Option<&Span>; 2]) {
        let contrast = color.contrast(ground);
        if contrast < LEGIBLE {
            let blame = suspects
                .into_iter()
                .flatten()
                .find(|span| crate::language::templates::is_own(&span.source))
                .unwrap_or(self.spec);
            let message =
                format!("text in {color} on {ground} has a contrast of {:.1}:1", (contrast * 10.0).floor() / 10.0);
            self.findings.add(
                Code::LowContrast,
                blame,
                message,
                format!("make one of them darker or lighter, to reach {LEGIBLE}:1"),
            );
        }
    }

    /// Where some printed text was typed: in the spec, the theme or a template.
    pub fn origin(&self, text: &str) -> Option<Span> {
        let in_spec = self
            .printed
            .iter()
            .chain(&self.theme.credit)
            .find_map(|typed| typed.find(text).map(|at| typed.span.within_string(at..at + text.len())));
        in_spec.or_else(|| {
            self.templates
                .sources
                .values()
                .find_map(|source| source.text.find(text).map(|at| source.span(at..at + text.len())))
        })
    }

    /// A picture that Markdown names: one that the board has made, or any that a spec could name.
    pub fn figure(&mut self, name: &str) -> Option<Arc<Symbol>> {
        if !self.figures.contains_key(name) && !MADE.iter().any(|kind| name.starts_with(kind)) {
            let named =
                PictureRef::named(Spanned::new(name.to_owned(), self.origin(name).as_ref().unwrap_or(self.spec)));
            let picture = self.picture(&named, Coloring::Natural)?;
            let bounds = crate::geometry::fitted(picture.bounds, Rect::new(0.0, 0.0, ILLUSTRATION, ILLUSTRATION));
            self.figures.insert(name.to_owned(), Symbol::new("figure", bounds, vec![picture.placed(bounds, false)]));
        }
        self.figures.get(name).cloned()
    }

    /// The theme's credit, and those of the icon packs in use.
    pub fn credit(&self) -> String {
        self.theme
            .credit
            .iter()
            .map(|credit| credit.trim())
            .chain(self.pictures.credits.iter().map(String::as_str))
            .collect::<Vec<_>>()
            .join(" · ")
    }

    /// Reports what can be known only when every sheet is drawn.
    pub fn finish(mut self) -> Figures {
        let colors = &self.theme.colors;
        for (role, color) in [("ink", colors.ink), ("accent", colors.accent)] {
            self.check_contrast(color, colors.paper, [colors.span(role), colors.span("paper")]);
        }
        self.pictures.develop(self.findings);
        let mut reported: Vec<Span> = Vec::new();
        for missing in std::mem::take(&mut self.text.missing) {
            // One finding for each text, however many of its characters are missing.
            let holder = self.printed.iter().find(|typed| typed.contains(missing)).map(|typed| typed.span.clone());
            if holder.as_ref().is_some_and(|holder| reported.contains(holder)) {
                continue;
            }
            reported.extend(holder);
            let span = self.origin(&missing.to_string()).unwrap_or_else(|| self.spec.clone());
            let (shown, help) = if missing.is_control() {
                (String::new(), "it is a control character: delete it")
            } else {
                (
                    format!("`{missing}` "),
                    "put a font that has it (a .ttf or .otf file) in a folder `fonts` beside the spec, or name one as `fallback` under the theme's [fonts]",
                )
            };
            self.findings.add(
                Code::MissingGlyph,
                &span,
                format!("no font has the character {shown}(U+{:04X})", u32::from(missing)),
                help,
            );
        }
        self.figures
    }
}
