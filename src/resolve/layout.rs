//! How a race's squares lie on the board: `layout` and its keys, or `path`.

use crate::design::{DrawnPath, TrackLayout};
use crate::diagnostic::{Code, Findings, Spanned};
use crate::game::{Board, Game};
use crate::geometry::{Shape, TrackForm};
use crate::picture::PictureRef;
use crate::spec::Spec;

/// The fewest squares in a row of a serpentine, and the fewest rows.
const FEWEST_ACROSS: i64 = 2;

pub fn layout(spec: &Spec, game: Option<&Game>, findings: &mut Findings) -> TrackLayout {
    let keys = spec.track.or(Default::default());
    let direction = keys.direction.or(Default::default());
    let columns = match game.map(|game| &game.board) {
        Some(Board::Race(race)) => keys.columns.within(FEWEST_ACROSS..=i64::from(race.goal) / FEWEST_ACROSS, findings),
        _ => None,
    };
    match keys.form() {
        TrackForm::Winding => TrackLayout::Winding { seed: keys.seed.or(1) as u64 },
        TrackForm::Loop => TrackLayout::Loop { shape: keys.shape.or(Shape::Rounded), direction },
        TrackForm::Spiral => TrackLayout::Spiral { shape: keys.shape.or(Default::default()), direction },
        TrackForm::Serpentine => {
            TrackLayout::Serpentine { columns: columns.map(|columns| columns as usize), direction }
        }
    }
}

/// Splits `path` into the drawing and the name of its line.
pub fn path(spec: &Spec, findings: &mut Findings) -> Option<DrawnPath> {
    let typed = spec.track.value()?.path.get()?;
    if let Some(background) = spec.background.span() {
        let message = "the drawing that `path` names is the background already";
        findings.add(
            Code::InvalidValue,
            background,
            message,
            "remove `background`, or put that picture into the drawing",
        );
    }
    // The name of the file may hold a # too.
    let end = typed.to_ascii_lowercase().find(".svg#").map(|dot| dot + ".svg".len());
    let Some((file, line)) =
        end.map(|end| (typed[..end].trim(), typed[end + 1..].trim())).filter(|(_, line)| !line.is_empty())
    else {
        let file = typed.trim().trim_end_matches('#');
        let file = if file.to_ascii_lowercase().ends_with(".svg") { file } else { "map.svg" };
        let help = format!("write: path = \"{file}#road\", where `road` is the line's id or label");
        findings.add(Code::InvalidValue, &typed.span, "`path` names an SVG file and a line in it", help);
        return None;
    };
    Some(DrawnPath { drawing: PictureRef::named(Spanned::new(file.to_owned(), &typed.span)), line: line.to_owned() })
}
