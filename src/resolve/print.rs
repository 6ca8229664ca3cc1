//! Works out the paper, margin, bleed and tiles from the spec, the flags and the defaults.

use kurbo::Size;

use super::Overrides;
use crate::design::{CardSides, Print};
use crate::diagnostic::{Code, Findings, Spanned};
use crate::geometry::{INCH, Length, Orientation, Paper};
use crate::spec::Spec;
use crate::spec::print::{self, PrintInk};

/// Office printers cannot reach nearer than this to the paper's edge.
const USUAL_MARGIN: f64 = INCH / 4.0;
/// The largest bleed, in millimetres. It leaves room for the 20 mm that wrapping a board needs.
const MOST_BLEED: f64 = 50.0;
/// The largest margin, as a share of the shortest side of any paper in use.
const MOST_MARGIN: f64 = 0.1;
/// About half a Letter sheet, in millimetres. Smaller paper has no room for the mask, or for a tile's footer.
const SMALLEST_TILE: Size = Size::new(139.0, 210.0);

/// Returns the print settings. A flag overrides the spec, and an invalid value is reported and left at its default.
pub fn print(
    spec: &Spanned<Spec>,
    (paper, orientation): (Paper, Orientation),
    overrides: &Overrides,
    findings: &mut Findings,
) -> Print {
    let keys = spec.print.or(Default::default());
    let tile = keys.tile.or_flag("tile", overrides.tile.as_ref(), findings).filter(|tile| {
        let is_large_enough = tile.short >= SMALLEST_TILE.width && tile.long >= SMALLEST_TILE.height;
        if !is_large_enough {
            let help = format!(
                "a tile is from {} x {} mm, such as \"a5\", to {} mm a side",
                SMALLEST_TILE.width,
                SMALLEST_TILE.height,
                Paper::LONGEST_SIDE
            );
            findings.add(Code::InvalidValue, &tile.span, "this paper is too small to tile on", help);
        }
        is_large_enough
    });
    let mut print = Print {
        paper: keys
            .paper
            .or_flag("paper", overrides.paper.as_ref(), findings)
            .unwrap_or_else(|| Spanned::new(paper, &spec.span)),
        orientation: keys
            .orientation
            .or_flag("orientation", overrides.orientation.as_ref(), findings)
            .map_or(orientation, |given| given.value),
        paper_in_spec: keys.paper.span().filter(|_| overrides.paper.is_none()).cloned(),
        bleed: 0.0,
        has_crop_marks: overrides.marks.unwrap_or(keys.marks.or(true)),
        margin: USUAL_MARGIN,
        tile,
        cards: match keys.cards.or_flag("cards", overrides.cards.as_ref(), findings).map(|sides| sides.value) {
            Some(print::CardSides::Fold) => CardSides::Fold,
            Some(print::CardSides::Duplex) | None => CardSides::Duplex,
        },
        has_single_cards: overrides.singles,
    };
    let most_margin = (MOST_MARGIN * print.paper.short.min(print.desk_paper().short)).floor();
    let bleed = keys.bleed.or_flag("bleed", overrides.bleed.as_ref(), findings);
    print.bleed =
        within(bleed, "bleed", MOST_BLEED, "print shops ask for \"0.125in\" or \"3mm\"", findings).unwrap_or(0.0);
    let margin = keys.margin.or_flag("margin", overrides.margin.as_ref(), findings);
    print.margin =
        within(margin, "margin", most_margin, "most printers need \"0.25in\"", findings).unwrap_or(USUAL_MARGIN);
    print
}

/// Reports whether the flag, or else the spec, asks for black ink alone.
pub fn wants_black_ink(spec: &Spec, overrides: &Overrides, findings: &mut Findings) -> bool {
    let keys = spec.print.or(Default::default());
    keys.ink.or_flag("ink", overrides.ink.as_ref(), findings).is_some_and(|ink| ink.value == PrintInk::Black)
}

/// Returns a length in millimetres if it is from 0 to `most`, and reports it otherwise.
fn within(given: Option<Spanned<Length>>, name: &str, most: f64, advice: &str, findings: &mut Findings) -> Option<f64> {
    let given = given?;
    if !(0.0..=most).contains(&given.0) {
        let help = format!("here a {name} is from 0 to {most} mm; {advice}");
        findings.add(Code::InvalidValue, &given.span, format!("this {name} cannot be printed"), help);
        return None;
    }
    Some(given.0)
}
