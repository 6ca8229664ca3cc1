//! The pictures that Markdown can name: those that a board makes, and the user's illustrations.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::Rect;

use super::origins::Origins;
use crate::diagnostic::{Findings, Spanned};
use crate::geometry::fitted;
use crate::picture::{Coloring, PictureRef, Pictures};
use crate::rulebook::{Block, Inline};
use crate::scene::Symbol;

/// The side of a picture in a table on the rules sheet, in millimetres.
pub const FIGURE: f64 = 12.0;
/// The longer side of a picture that the user's Markdown names, in millimetres.
const ILLUSTRATION: f64 = 55.0;
/// How the names of the pictures that a board makes begin.
const BOARD_PREFIXES: [&str; 4] = ["square:", "piece:", "goal:", "diagram:"];

/// Pictures by the name that Markdown uses, such as `square:31`, each at its size in millimetres.
pub type Figures = BTreeMap<String, Arc<Symbol>>;

/// Loads the pictures that `blocks` show and that `figures` does not have yet.
pub fn load(
    blocks: &[Block],
    figures: &mut Figures,
    origins: Origins<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) {
    for choices in places(blocks) {
        for name in choices {
            if !figures.contains_key(name) && !BOARD_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
                let named = PictureRef::named(Spanned::new(name.to_owned(), &origins.find(name)));
                if let Some(picture) = pictures.get(&named, Coloring::Natural, findings) {
                    let bounds = fitted(picture.bounds, Rect::new(0.0, 0.0, ILLUSTRATION, ILLUSTRATION));
                    figures.insert(name.to_owned(), Symbol::new("figure", bounds, vec![picture.placed(bounds, false)]));
                }
            }
            if figures.contains_key(name) {
                break;
            }
        }
    }
}

/// Lists the places where a picture is printed, each with the names that could fill it. A paragraph prints every
/// picture in it, a table's cell only the first that exists, and a heading none.
fn places(blocks: &[Block]) -> Vec<Vec<&str>> {
    let mut all = Vec::new();
    for block in blocks {
        match block {
            Block::Paragraph(inlines) => all.extend(names(inlines).map(|name| vec![name])),
            Block::Table(rows) => all.extend(rows.iter().flatten().map(|cell| names(cell).collect())),
            Block::List(_, items) => all.extend(items.iter().flat_map(|item| places(item))),
            Block::Quote(blocks) => all.extend(places(blocks)),
            Block::Heading(..) | Block::Rule => {}
        }
    }
    all
}

fn names(inlines: &[Inline]) -> impl Iterator<Item = &str> {
    inlines.iter().filter_map(|inline| match inline {
        Inline::Picture(name, _) => Some(name.as_str()),
        Inline::Text(..) => None,
    })
}
