//! Reads the user's own SVG, within limits, and reports what is wrong with it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use resvg::usvg::roxmltree;

use super::photos::Photos;
use super::plain::{self, href};
use super::raster::{RasterSource, Unparsed};
use super::unsupported::{Unsupported, Warning, Warnings};
use super::{DEEPEST, Drawing, FOREIGN_SIDE, convert, fonts, skipped};
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Span};
use crate::files::Files;

/// An SVG may have this many elements, with every `<use>` written out.
const MOST_ELEMENTS: usize = 100_000;
const SAVE_AGAIN: &str = "open it in a drawing program and save it again as plain SVG";

/// The user's art, in the file at `location` that was named at `blame`.
pub struct Foreign<'a> {
    pub location: &'a Location,
    pub blame: &'a Span,
    pub files: &'a Files<'a>,
    /// Whether it is drawn in our inks. It then keeps its size, by which its hatching is spaced.
    pub is_inked: bool,
}

impl Foreign<'_> {
    /// Reads an SVG, and adds a warning for each part that will not print as it looks in a browser.
    pub fn read(&self, text: &str, findings: &mut Findings) -> Result<Drawing, Diagnostic> {
        let trimmed = text.trim_start();
        let mut warnings = Warnings::default();
        let drawing = self.draw(trimmed, &mut warnings);
        for Warning { part, offset } in warnings.0 {
            let place = offset.map(|offset| {
                let before = text.bytes().take(text.len() - trimmed.len() + offset);
                format!("at line {} ", 1 + before.filter(|&byte| byte == b'\n').count())
            });
            let fault = place.unwrap_or_default() + &part.message();
            findings.push(self.fault(Code::UnsupportedArt, &fault, part.help()));
        }
        drawing
    }

    fn draw(&self, text: &str, warnings: &mut Warnings) -> Result<Drawing, Diagnostic> {
        let document = self.parse_xml(text)?;
        for node in document.descendants().filter(|node| node.tag_name().name() == "use") {
            if let Some(address) =
                href(node).filter(|address| !address.starts_with('#') && !address.starts_with("data:"))
            {
                self.locate(address)?;
            }
        }
        let plain = plain::rewrite(&document, warnings)
            .ok_or_else(|| self.too_large("is too large with its styles and entities written out"))?;
        let photos = Photos::load(self, &plain.images)?;
        let slots = &photos.slots;
        let first_faulty = OnceLock::new();
        let stand_in = |number: usize| {
            let slot = slots.get(number)?;
            if slot.is_none() {
                first_faulty.get_or_init(|| number);
            }
            slot.as_ref()?.stand_in(number)
        };
        let (tree, skipped) = skipped::during(|| super::parse(&plain.text, &stand_in));
        if let Some(fault) = first_faulty.get().and_then(|&number| photos.fault(number)) {
            return Err(fault);
        }
        for message in skipped {
            warnings.add(Unsupported::Skipped(message));
        }
        let tree = Arc::new(tree.map_err(|error| self.unsound(&error))?);
        if let Some(text) = fonts::check(tree.root(), warnings) {
            let fault = format!("has the text `{text}`, which no built-in font can set");
            return Err(self.fault(Code::MissingGlyph, &fault, "convert its text to paths in a drawing program"));
        }
        let source = if slots.is_empty() {
            RasterSource::Ready(Arc::clone(&tree))
        } else {
            RasterSource::WithPhotos(Arc::new(Unparsed {
                text: plain.text,
                photos: slots.clone(),
                tree: OnceLock::new(),
            }))
        };
        let drawing = convert::convert(&tree, &source, &photos, (!self.is_inked).then_some(FOREIGN_SIDE), warnings);
        if drawing.items.is_empty() {
            return Err(self.fault(Code::BadFile, "draws nothing", SAVE_AGAIN));
        }
        Ok(drawing)
    }

    pub(super) fn parse_xml<'a>(&self, text: &'a str) -> Result<roxmltree::Document<'a>, Diagnostic> {
        if nesting(text) > DEEPEST {
            return Err(self.too_large(&format!("has elements nested more than {DEEPEST} deep")));
        }
        let options =
            roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 4 * MOST_ELEMENTS as u32, ..Default::default() };
        match roxmltree::Document::parse_with_options(text, options) {
            Ok(document) if is_within_limit(&document) => Ok(document),
            Ok(_) | Err(roxmltree::Error::NodesLimitReached) => {
                Err(self.too_large(&format!("has more than {MOST_ELEMENTS} elements")))
            }
            Err(error) => Err(self.unsound(&error)),
        }
    }

    pub(super) fn fault(&self, code: Code, fault: &str, help: &str) -> Diagnostic {
        Diagnostic::new(code, self.blame, format!("`{}` {fault}", self.location), help)
    }

    fn too_large(&self, fault: &str) -> Diagnostic {
        self.fault(Code::Limit, fault, "simplify it, or export it as PNG")
    }

    fn unsound(&self, error: &dyn std::fmt::Display) -> Diagnostic {
        self.fault(Code::BadFile, &format!("is not a sound SVG: {error}"), SAVE_AGAIN)
    }
}

/// Finds how deep the elements go, without the recursion that a parser would overflow in.
fn nesting(text: &str) -> usize {
    let (mut depth, mut deepest) = (0usize, 0);
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?'])) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/')) {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}

/// Reports whether a document stays within the limit with every `<use>` written out.
fn is_within_limit(document: &roxmltree::Document<'_>) -> bool {
    let by_id: BTreeMap<_, _> = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut pending = vec![document.root_element()];
    let mut met = 0;
    while let Some(node) = pending.pop().filter(|_| met + pending.len() <= MOST_ELEMENTS) {
        met += 1;
        pending.extend(node.children().filter(|child| child.is_element()));
        pending.extend(
            href(node).filter(|_| node.has_tag_name("use")).and_then(|href| by_id.get(href.strip_prefix('#')?)),
        );
    }
    met + pending.len() <= MOST_ELEMENTS
}
