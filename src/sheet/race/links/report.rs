//! Reports the end of a link that found no clear place in its square.

use crate::geometry::beyond;

use super::route::Route;
use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::game::Race;
use crate::play::Square;
use crate::sheet::race::contents::Part;
use crate::sheet::race::{Measure, Site};

/// An end is partly hidden by words or a picture that come nearer to its middle than this, in units.
const HIDING_DISTANCE: f64 = 0.04;

/// Reports each end of the link from square `from` that lies under its square's contents.
pub fn hidden_ends(
    race: &Race,
    from: Square,
    route: &Route,
    site: Site<'_>,
    measure: Measure,
    findings: &mut Findings,
) {
    let Some(jump) = race.effect(from).jump else { return };
    let span = race.blame.effects[usize::from(from)].as_ref().unwrap_or(&race.blame.track);
    for (square, end, verb) in [(from, route.ends[0], "begin"), (jump.to, route.ends[1], "end")] {
        let index = usize::from(square - race.start);
        let center = (end.center.to_vec2() * measure.unit).to_point();
        // A photo is drawn under the links.
        let has_photo = site.looks[index].covering_picture().is_some();
        let is_hidden = site.contents[index].boxes().into_iter().any(|(part, bounds)| {
            !(has_photo && part == Part::Picture) && beyond(bounds, center) < HIDING_DISTANCE * measure.unit
        });
        if is_hidden {
            let square = race.number(square);
            let finding = Diagnostic::new(
                Code::LeftOut,
                span,
                format!("square {square} is too full to show where this jump should {verb}"),
                format!("shorten the words of square {square}, or use fewer squares or a larger paper"),
            );
            findings.push(finding.about([race.number(from), square]));
        }
    }
}
