//! The pictures that Markdown can name: those that a board makes, and the user's illustrations.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::Rect;

use super::Typography;
use super::origins::Origins;
use super::typography::ADD_A_FONT;
use crate::diagnostic::{Code, Findings, Spanned};
use crate::geometry::fitted;
use crate::picture::{Coloring, PictureRef, Pictures};
use crate::rulebook::{Block, Illustration, Inline};
use crate::scene::Symbol;

/// The side of a picture in a table on the rules sheet, in millimetres.
pub const FIGURE: f64 = 12.0;
/// The longer side of a picture that the user's Markdown names without a size, in millimetres.
const ILLUSTRATION: f64 = 55.0;
/// The greatest height of one that has a size, in millimetres.
const MAX_HEIGHT: f64 = 200.0;
/// How the names of the pictures that a board makes begin.
const BOARD_PREFIXES: [&str; 4] = ["square:", "piece:", "goal:", "diagram:"];

/// Pictures by the name that Markdown uses, such as `square:31`, each at its size in millimetres.
pub type Figures = BTreeMap<String, Arc<Symbol>>;

fn is_from_board(name: &str) -> bool {
    BOARD_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// Says whether `blocks` show no pictures but those that a board makes, so that [`load`] would add none.
pub fn are_all_from_board(blocks: &[Block]) -> bool {
    let inlines = places(blocks).into_iter().flat_map(|(_, inlines)| inlines);
    inlines.filter_map(Inline::illustration).all(|illustration| is_from_board(&illustration.name))
}

/// Loads the pictures that `blocks` show and that `figures` does not have yet, and reports what cannot be printed.
pub fn load(
    blocks: &[Block],
    figures: &mut Figures,
    origins: Origins<'_>,
    typography: &Typography<'_>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) {
    for (place, inlines) in places(blocks) {
        let mut has_picture = false;
        for illustration in inlines.iter().filter_map(Inline::illustration) {
            let name = illustration.name.as_str();
            let is_from_board = is_from_board(name);
            let refusal = match place {
                Place::Heading => Some("a heading cannot hold a picture"),
                Place::Cell if has_picture => Some("a table's cell holds only one picture"),
                Place::Cell | Place::Paragraph => None,
            };
            if let Some(reason) = refusal {
                // A template may name several of the board's pictures, to get the first that exists.
                if !is_from_board {
                    let message = format!("`{name}` is left out, since {reason}");
                    let help = "move it to a paragraph of its own";
                    findings.add(Code::LeftOut, &origins.find(name), message, help);
                }
                continue;
            }
            let (key, width) = match place {
                Place::Paragraph => (illustration.sized_name(), illustration.width()),
                Place::Cell | Place::Heading => (name.to_owned(), None),
            };
            if !figures.contains_key(&key) && !is_from_board {
                let named = PictureRef::named(Spanned::new(name.to_owned(), &origins.find(name)));
                if let Some(picture) = pictures.get(&named, Coloring::Natural, findings) {
                    let room = width.map_or((ILLUSTRATION, ILLUSTRATION), |width| (width, MAX_HEIGHT));
                    let bounds = fitted(picture.bounds, Rect::from_origin_size((0.0, 0.0), room));
                    figures.insert(key, Symbol::new("figure", bounds, vec![picture.placed(bounds, false)]));
                }
            }
            has_picture |= figures.contains_key(name);
            check_size(illustration, place, origins, findings);
            let caption = &illustration.caption;
            if !caption.is_empty() && !typography.can_print(caption) {
                let message = format!("the caption `{caption}` is left out, since no font has all of its characters");
                findings.add(Code::LeftOut, &origins.find(caption), message, ADD_A_FONT);
            }
        }
    }
}

/// Warns of a size that has no effect.
fn check_size(illustration: &Illustration, place: Place, origins: Origins<'_>, findings: &mut Findings) {
    let Illustration { name, size, .. } = illustration;
    if size.is_empty() {
        return;
    }
    let (message, help) = if place == Place::Cell {
        (
            format!("the size `{size}` is ignored, since the pictures in a table all have one size"),
            "remove the size, or move the picture to a paragraph of its own".to_owned(),
        )
    } else if illustration.width().is_none() {
        let (least, most) = Illustration::WIDTHS.into_inner();
        (
            format!("`{size}` is not a width from {least} to {most} mm, so `{name}` has its usual size"),
            format!(
                "give a width with its unit, and any caption in the square brackets: `![Caption]({name} \"40mm\")`"
            ),
        )
    } else {
        return;
    };
    let typed = format!("{name} \"{size}\"");
    let is_typed_so = origins.printed.iter().any(|text| text.contains(&typed));
    findings.add(Code::LeftOut, &origins.find(if is_typed_so { &typed } else { name }), message, help);
}

/// Where a picture stands. A paragraph prints every picture in it, a table's cell only the first that exists, and a
/// heading none.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Paragraph,
    Cell,
    Heading,
}

/// Lists every paragraph, cell and heading with its content.
fn places(blocks: &[Block]) -> Vec<(Place, &[Inline])> {
    let mut all = Vec::new();
    for block in blocks {
        match block {
            Block::Paragraph(inlines) => all.push((Place::Paragraph, &inlines[..])),
            Block::Heading(_, inlines) => all.push((Place::Heading, &inlines[..])),
            Block::Table(rows) => all.extend(rows.iter().flatten().map(|cell| (Place::Cell, &cell[..]))),
            Block::List(_, items) => all.extend(items.iter().flat_map(|item| places(item))),
            Block::Quote(blocks) => all.extend(places(blocks)),
            Block::Rule => {}
        }
    }
    all
}
