//! From a spec to a design: the theme, fonts, paper and layout that the sheets are drawn with.

use super::{Overrides, layout, print};
use crate::design::{Design, Lettering, Numbers};
use crate::diagnostic::{Code, Findings, Spanned};
use crate::files::Files;
use crate::fonts::Fonts;
use crate::game::{Board, Game};
use crate::geometry::{Length, Orientation, POINT, Paper};
use crate::picture::{
    MOST_CHARGES,
    arms::{Arms, Shield},
};
use crate::spec::Spec;
use crate::spec::arms::{ArmsSpec, ShieldSpec};
use crate::spec::race::{NumberStyle, Orient, TextSize};
use crate::theme;

/// The least and the greatest `text_size`, in points.
const SMALLEST_TEXT: f64 = 8.0;
const LARGEST_TEXT: f64 = 300.0;
/// A puzzle that is more than this many times as wide as high lies better on its side.
const WIDE_PUZZLE: f64 = 1.6;

/// Resolves the look of a game. A default stands in for each faulty value, so that checking can go on.
///
/// `game` is `None` where the spec's board is faulty. The theme, fonts and paper are checked all the same.
pub fn design(
    spec: &Spanned<Spec>,
    game: Option<&Game>,
    overrides: &Overrides,
    files: &Files,
    findings: &mut Findings,
) -> Design {
    if overrides.checks_own_theme {
        theme::load(spec.theme.get(), &[], files, &spec.span, findings);
    }
    let choice = spec.theme.or_flag("theme", overrides.theme.as_ref(), findings);
    let (mut theme, required_ornaments) =
        theme::load(choice.as_ref(), spec.ornament.items(), files, &spec.span, findings);
    let path = layout::path(spec, findings);
    let mut background = path.as_ref().map(|path| &path.drawing).or(spec.background.value()).cloned();
    if print::wants_black_ink(spec, overrides, findings) {
        theme = theme.in_black_ink();
        if let Some(picture) = background.take() {
            findings.add(
                Code::LeftOut,
                &picture.from.span,
                "the background is left out in black ink, since it would lie grey behind every word",
                "print in colour to have it; to accept this, add allow = [\"left-out\"]",
            );
        }
    }
    theme.load_art(files, findings);
    Design {
        fonts: Fonts::load(&theme.fonts, files, &spec.span, findings),
        theme,
        print: print::print(spec, usual_paper(game), overrides, findings),
        track: layout::layout(spec, game, findings),
        path,
        lettering: lettering(spec, findings),
        background,
        arms: spec.center.value().and_then(|center| arms(center.arms.value()?, findings)),
        required_ornaments,
        top_of_spec: spec.span.clone(),
        is_only_checked: false,
    }
}

/// Returns the paper for a spec that names none. A puzzle is for a desk printer, and upright unless it is wide.
fn usual_paper(game: Option<&Game>) -> (Paper, Orientation) {
    match game.map(|game| &game.board) {
        Some(Board::Maze(maze)) if maze.is_puzzle => {
            let is_wide = maze.grid.bounds().aspect_ratio_width() > WIDE_PUZZLE;
            (Paper::LETTER, if is_wide { Orientation::Landscape } else { Orientation::Portrait })
        }
        _ => (Paper::TABLOID, Orientation::default()),
    }
}

fn lettering(spec: &Spec, findings: &mut Findings) -> Lettering {
    let keys = spec.track.or(Default::default());
    let mut text_size = None;
    if let Some(Spanned { value: TextSize::Fixed(Length(size)), span }) = keys.text_size.get() {
        if (SMALLEST_TEXT * POINT..=LARGEST_TEXT * POINT).contains(size) {
            text_size = Some(Spanned::new(*size, span));
        } else {
            let help = format!("write a size from \"{SMALLEST_TEXT}pt\" to \"{LARGEST_TEXT}pt\", or \"auto\"");
            findings.add(Code::InvalidValue, span, "this size of text is out of range", help);
        }
    }
    Lettering {
        numbers: match keys.numbers.or(NumberStyle::Auto) {
            NumberStyle::Auto => Numbers::Auto,
            NumberStyle::Large => Numbers::Large,
            NumberStyle::Small => Numbers::Small,
            NumberStyle::None => Numbers::None,
        },
        turns_with_track: keys.orient.or(Orient::Upright) == Orient::Track,
        has_marks: keys.marks.or(true),
        text_size,
    }
}

fn arms(given: &ArmsSpec, findings: &mut Findings) -> Option<Arms> {
    match given {
        ArmsSpec::Picture(named) => Some(Arms::Picture(named.clone())),
        ArmsSpec::Composed(keys) => shield(keys, findings).map(Arms::Composed),
    }
}

fn shield(keys: &ShieldSpec, findings: &mut Findings) -> Option<Shield> {
    let field = *keys.field.value()?;
    Some(Shield {
        field,
        division: keys.division.value().map(|&division| (division, keys.division_tincture.or(field.contrasting()))),
        ordinary: keys.ordinary.value().map(|&ordinary| (ordinary, keys.ordinary_tincture.or(field.contrasting()))),
        charge: keys.charge.value().map(|charge| (charge.clone(), keys.tincture.value().copied())),
        count: keys.count.within(1..=i64::from(MOST_CHARGES), findings).map_or(1, |count| count as u8),
    })
}
