//! Reports keys that belong to a maze, or to a layout other than the chosen one.

use crate::diagnostic::{Code, Findings};
use crate::geometry::{Shape, TrackForm};
use crate::play::Occupied;
use crate::resolve::out_of_place;
use crate::spec::race::{Orient, TrackSpec};
use crate::spec::{PlaySpec, Spec};

pub fn check(spec: &Spec, play: &PlaySpec, findings: &mut Findings) {
    let mut maze_keys = vec![("[ghost]", spec.ghost.span()), ("blindfold", play.blindfold.span())];
    for piece in spec.piece.items() {
        maze_keys.extend([
            ("start", piece.start.span()),
            ("goal", piece.goal.span()),
            ("goal_picture", piece.goal_picture.span()),
        ]);
    }
    let Some(track) = spec.track.get() else { return };
    out_of_place(&maze_keys, "a race", "remove it; it belongs to a [maze]", findings);
    if track.layout.is_faulty() {
        return;
    }
    check_layout_keys(track, findings);
    if track.is_loop() {
        check_rules_of_loop(play, findings);
    } else {
        let loop_keys = [("laps", play.laps.span()), ("lap", spec.counters.value().and_then(|keys| keys.lap.span()))];
        out_of_place(&loop_keys, "a race to a goal", "remove it, or write under [track]: layout = \"loop\"", findings);
    }
}

fn check_layout_keys(track: &TrackSpec, findings: &mut Findings) {
    let no_columns = |place: &str, findings: &mut Findings| {
        let help = "remove it, or write: layout = \"serpentine\"";
        out_of_place(&[("columns", track.columns.span())], place, help, findings);
    };
    let no_outside = |place: &str, findings: &mut Findings| {
        if let Some(orient) = track.orient.get().filter(|orient| orient.value == Orient::Track) {
            let message = format!("{place} has no outside for its squares to turn to");
            findings.add(Code::InvalidValue, &orient.span, message, "remove `orient`, or write: layout = \"spiral\"");
        }
    };
    let outline = [("shape", track.shape.span()), ("direction", track.direction.span())];
    match track.form() {
        form if !track.path.is_absent() => {
            let place = "a track along a `path`";
            if let (TrackForm::Spiral | TrackForm::Serpentine, Some(layout)) = (form, track.layout.span()) {
                findings.add(
                    Code::InvalidValue,
                    layout,
                    format!("{place} has no other layout"),
                    "remove `layout` or `path`",
                );
            }
            let help =
                "remove it; the squares follow the line from where it begins, which a drawing program can reverse";
            out_of_place(&[outline[0], outline[1], ("columns", track.columns.span())], place, help, findings);
            no_outside(place, findings);
        }
        TrackForm::Spiral => no_columns("a spiral", findings),
        TrackForm::Winding => {
            no_columns("a winding track", findings);
            out_of_place(&outline, "a winding track", "remove it; another `seed` gives another path", findings);
            no_outside("a winding track", findings);
        }
        TrackForm::Loop => no_columns("a loop", findings),
        TrackForm::Serpentine => {
            let shape = track.shape.span().filter(|_| track.shape.or(Shape::default()) != Shape::default());
            let help = "remove it; `columns` gives a serpentine its shape";
            out_of_place(&[("shape", shape)], "a serpentine", help, findings);
            no_outside("a serpentine", findings);
        }
    }
}

/// Reports the rules that need a goal, or a track with two ends.
fn check_rules_of_loop(play: &PlaySpec, findings: &mut Findings) {
    if let Some(finish) = play.finish.span() {
        let help = "remove `finish`: the first piece that comes onto the start after its last lap wins at once";
        findings.add(Code::InvalidValue, finish, "a loop has no goal that a throw could go past", help);
    }
    if let Some(start) = play.start.get().filter(|start| start.value == 1) {
        let message = "a loop begins on its start field, which is part of the ring";
        findings.add(Code::InvalidValue, &start.span, message, "remove `start`");
    }
    if let Some(swap) = play.occupied.get().filter(|occupied| occupied.value == Occupied::Swap) {
        let message = "pieces cannot change places on a loop, where they may be in different laps";
        findings.add(Code::InvalidValue, &swap.span, message, "write \"share\", \"stay\" or \"send-home\"");
    }
}
