//! Text in art is set in the built-in fonts, so that it is the same on every machine.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use resvg::usvg::{self, FontFamily, FontResolver, Node, fontdb};

use super::unsupported::{Unsupported, Warnings};
use crate::fonts::{CATALOG, register_built_in};

/// A font whose name has one of these words in it has serifs, unless it also says "sans".
const SERIF_WORDS: [&str; 18] = [
    "serif",
    "times",
    "georgia",
    "garamond",
    "palatino",
    "baskerville",
    "cambria",
    "minion",
    "caslon",
    "bodoni",
    "didot",
    "playfair",
    "merriweather",
    "lora",
    "antiqua",
    "bookman",
    "roman",
    "slab",
];

pub static DATABASE: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    register_built_in(|face| drop(database.load_font_source(fontdb::Source::Binary(face))));
    Arc::new(database)
});

pub fn serif() -> &'static str {
    CATALOG.first().map_or("", |family| &family.name)
}

fn sans_serif() -> &'static str {
    CATALOG.get(1).map_or("", |family| &family.name)
}

/// Gives the built-in family that this one is, if any.
fn built_in(family: &FontFamily) -> Option<&'static str> {
    match family {
        FontFamily::Serif => Some(serif()),
        FontFamily::SansSerif => Some(sans_serif()),
        FontFamily::Named(name) => {
            CATALOG.iter().map(|known| known.name.as_str()).find(|known| known.eq_ignore_ascii_case(name))
        }
        FontFamily::Cursive | FontFamily::Fantasy | FontFamily::Monospace => None,
    }
}

/// Chooses the first of the families that is built in, or else one of the same kind as the first.
fn choose(families: &[FontFamily]) -> &'static str {
    families.iter().find_map(built_in).unwrap_or_else(|| {
        let name = families.first().map(|family| family.to_string().to_lowercase()).unwrap_or_default();
        let has_serifs = !name.contains("sans") && SERIF_WORDS.iter().any(|word| name.contains(word));
        if has_serifs { serif() } else { sans_serif() }
    })
}

pub fn resolver() -> FontResolver<'static> {
    let select_font = Box::new(|font: &usvg::Font, database: &mut Arc<fontdb::Database>| {
        database.query(&fontdb::Query {
            families: &[fontdb::Family::Name(choose(font.families()))],
            weight: fontdb::Weight(font.weight()),
            stretch: font.stretch().into(),
            style: font.style().into(),
        })
    });
    FontResolver { select_font, ..Default::default() }
}

/// Warns of each font that is replaced by another, and gives the first piece of text that no font can set.
pub fn check(root: &usvg::Group, warnings: &mut Warnings) -> Option<String> {
    let mut checker = Checker { warnings, visited: BTreeSet::new(), unset: None };
    checker.group(root, true);
    checker.unset
}

struct Checker<'a> {
    warnings: &'a mut Warnings,
    /// Masks, clips and patterns are shared, and each is looked at only once.
    visited: BTreeSet<*const usvg::Group>,
    unset: Option<String>,
}

impl Checker<'_> {
    /// Checks the text in a group. `is_drawn` is false inside a mask, a clip or a pattern.
    fn group(&mut self, group: &usvg::Group, is_drawn: bool) {
        if !self.visited.insert(group) {
            return;
        }
        for node in group.children() {
            match node {
                Node::Group(group) => self.group(group, is_drawn),
                Node::Text(text) => self.text(text, is_drawn),
                Node::Path(_) | Node::Image(_) => {}
            }
            node.subroots(|root| self.group(root, false));
        }
    }

    fn text(&mut self, text: &usvg::Text, is_drawn: bool) {
        for span in text.chunks().iter().flat_map(usvg::TextChunk::spans) {
            let families = span.font().families();
            if let Some(wanted) = families.first().filter(|&wanted| built_in(wanted).is_none()) {
                let wanted = wanted.to_string().replace('"', "");
                self.warnings.add(Unsupported::Font { wanted, used: choose(families) });
            }
        }
        let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
        match glyphs.find(|glyph| glyph.id.0 == 0) {
            Some(glyph) if is_drawn => drop(self.unset.get_or_insert_with(|| glyph.text.clone())),
            Some(glyph) => self.warnings.add(Unsupported::LostText(glyph.text.clone())),
            None => {}
        }
    }
}
