//! Decides how a jump is drawn.

use super::track::Track;
use crate::diagnostic::{Code, Findings};
use crate::game::race::{Link, Passage, Shortcut};
use crate::geometry::TrackForm;
use crate::play::{Jump, Square};
use crate::spec::race::{Drawing, SquareSpec};

fn lies_in_open_land(track: &Track) -> bool {
    matches!(track.form, TrackForm::Winding | TrackForm::Loop)
}

/// Gives a jump's link across the board, or its shortcut across the land.
///
/// On a serpentine, a `move` is an arrow by default, and a `go` is a ladder or a snake. In open land, a jump forward is
/// a trail, and one back is a slide.
pub fn jump(entry: &SquareSpec, from: Square, jump: Jump, track: &Track) -> (Option<Link>, Option<Shortcut>) {
    let asked_at = entry.draw.span().cloned();
    let shortcut = |passage| (None, lies_in_open_land(track).then_some(Shortcut { passage, asked_at }));
    let is_forward = jump.by.map_or(track.addresses.address(jump.to) > track.addresses.address(from), |by| by > 0);
    let link = match entry.draw.value() {
        _ if track.form == TrackForm::Spiral => None,
        Some(Drawing::None) => None,
        Some(Drawing::Snake) => Some(Link::Snake),
        Some(Drawing::Ladder) => Some(Link::Ladder),
        Some(Drawing::Arrow) => Some(Link::Arrow),
        Some(Drawing::Trail) => return shortcut(Passage::Trail),
        Some(Drawing::Bridge) => return shortcut(Passage::Bridge),
        Some(Drawing::Slide) => return shortcut(Passage::Slide),
        None if lies_in_open_land(track) => return shortcut(if is_forward { Passage::Trail } else { Passage::Slide }),
        None if jump.by.is_some() => Some(Link::Arrow),
        None => Some(if is_forward { Link::Ladder } else { Link::Snake }),
    };
    (link, None)
}

/// Reports a `draw` that cannot be drawn.
pub fn check(entry: &SquareSpec, track: &Track, findings: &mut Findings) {
    let Some(drawing) = entry.draw.get() else { return };
    let needs_land = matches!(drawing.value, Drawing::Trail | Drawing::Bridge | Drawing::Slide);
    // A spiral draws no jumps, so there "none" is true already.
    let is_on_spiral = track.form == TrackForm::Spiral && !matches!(drawing.value, Drawing::None);
    if is_on_spiral || (entry.go.is_absent() && entry.r#move.is_absent()) {
        let help = "it needs a `go` or a `move`, and layout = \"serpentine\" or \"winding\" under [track]";
        findings.add(Code::InvalidValue, &drawing.span, "there is no jump to draw here", help);
    } else if needs_land && !lies_in_open_land(track) {
        let help = "choose \"ladder\", \"snake\" or \"arrow\", or write under [track]: layout = \"winding\"";
        findings.add(
            Code::InvalidValue,
            &drawing.span,
            "a serpentine has no land between its rows for this to cross",
            help,
        );
    }
}
