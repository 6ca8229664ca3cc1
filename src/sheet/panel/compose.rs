//! Chooses what a panel shows, and how its room is shared between the emblems and the text.

use std::slice;

use super::arrange::{self, Arrangement, Floors};
use super::place::{self, Division, Room};
use super::{Emblem, PanelContent, PanelSite, own_text};
use crate::geometry::Polygon;
use crate::rulebook::Block;
use crate::sheet::Typography;

/// The shares of the room's length that are tried for an emblem.
const EMBLEM_SHARES: [f64; 7] = [0.14, 0.19, 0.24, 0.3, 0.36, 0.43, 0.5];
/// The shares that are tried where the text fits in no other way.
const CROWDED_EMBLEM_SHARES: [f64; 4] = [0.08, 0.13, 0.19, 0.3];
/// The share of its score that the text must keep if a filler is to stand beside it.
const SCORE_KEPT_WITH_FILLER: f64 = 0.75;
/// A portrait is small if it covers less than a square with this side, in millimetres on the usual sheet.
const SMALL_PORTRAIT: f64 = 55.0;
/// A plaque takes the room of the theme's ornaments only if its score is then this many times as high.
const GAIN_TO_SPREAD: f64 = 1.2;
/// The share of its score that a panel keeps if its motto is too small to read.
const SMALL_MOTTO_SCORE: f64 = 0.01;

/// One way to fill a panel.
pub struct Composition<'a> {
    pub emblems: &'a [Emblem],
    pub division: Division,
    pub text: Arrangement<'a>,
    score: f64,
}

impl Composition<'_> {
    fn is_legible(&self) -> bool {
        are_legible(self.emblems, &self.division)
    }

    fn has_small_portrait(&self, scale: f64) -> bool {
        let mut placed = self.emblems.iter().zip(&self.division.emblems);
        placed.any(|(emblem, place)| {
            matches!(emblem, Emblem::Portrait(_)) && place.area().sqrt() < SMALL_PORTRAIT * scale
        })
    }
}

/// What one search must fit into the panel.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    rules: Option<&'a [Block]>,
    emblems: &'a [Emblem],
    /// Whether margins, emblems and type may be as small as they ever are.
    is_crowded: bool,
}

/// Finds the best composition with the longest version of the rules that fits.
pub fn best<'a>(
    site: &PanelSite,
    showpiece: Option<&'a Emblem>,
    content: &PanelContent<'a>,
    typography: &Typography<'_>,
) -> Option<Composition<'a>> {
    let mut with_small_motto = None;
    for attempt in attempts(showpiece, content) {
        // A motto that is too small is reported. It does not drive out the rules.
        if attempt.rules.is_none() && with_small_motto.as_ref().is_some_and(has_rules) {
            break;
        }
        match in_either_room(attempt, site, content, typography) {
            Some(composition) if composition.is_legible() => {
                return Some(with_filler(composition, attempt, site, content, typography));
            }
            composition => with_small_motto = with_small_motto.or(composition),
        }
    }
    with_small_motto
}

/// Adds the filler to a composition, unless that would make the type much smaller.
fn with_filler<'a>(
    bare: Composition<'a>,
    attempt: Attempt<'a>,
    site: &PanelSite,
    content: &PanelContent<'a>,
    typography: &Typography<'_>,
) -> Composition<'a> {
    let Some(filler) = content.filler else { return bare };
    let room = Room::new(site.panel.room.clone(), site, false);
    let attempt = Attempt { emblems: slice::from_ref(filler), is_crowded: false, ..attempt };
    let filled = in_room(attempt, &room, site.scale, content, typography);
    filled.filter(|filled| filled.text.score() > SCORE_KEPT_WITH_FILLER * bare.text.score()).unwrap_or(bare)
}

fn has_rules(composition: &Composition<'_>) -> bool {
    composition.text.rules.is_some()
}

/// Lists what to try, from the fullest panel to the barest.
fn attempts<'a>(showpiece: Option<&'a Emblem>, content: &PanelContent<'a>) -> Vec<Attempt<'a>> {
    let mut attempts = Vec::new();
    let mut add = |rules, is_crowded: bool| {
        if let Some(showpiece) = showpiece
            && content.emblems.is_empty()
            && !is_crowded
        {
            attempts.push(Attempt { rules, emblems: slice::from_ref(showpiece), is_crowded });
        }
        attempts.push(Attempt { rules, emblems: content.emblems, is_crowded });
    };
    let versions: Vec<&[Block]> =
        content.summaries.iter().filter(|blocks| !blocks.is_empty()).map(Vec::as_slice).collect();
    for (index, &version) in versions.iter().enumerate() {
        add(Some(version), false);
        // The last version has none of the user's own rules, so the panel is crowded before it comes to that.
        if index + 2 == versions.len() && !content.game.rules.is_empty() {
            add(Some(version), true);
        }
    }
    // Before the rules are left out, everything else shrinks. Even then the longest version that fits is taken.
    for &version in &versions {
        add(Some(version), true);
    }
    // Generated rules may be left out, but the user's own text may not.
    if own_text(content.game).is_none() {
        add(None, false);
        add(None, true);
    }
    attempts
}

/// Composes the panel in its usual room, or in the larger one if the text or a portrait needs that.
fn in_either_room<'a>(
    attempt: Attempt<'a>,
    site: &PanelSite,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
) -> Option<Composition<'a>> {
    let within = |outline: Polygon| {
        in_room(attempt, &Room::new(outline, site, attempt.is_crowded), site.scale, content, typography)
    };
    let usual = within(site.panel.room.clone());
    // The board's own picture is not worth an ornament's room.
    let has_showpiece = content.emblems.is_empty() && !attempt.emblems.is_empty();
    let is_enough = usual.as_ref().is_some_and(|usual| usual.is_legible() && !usual.has_small_portrait(site.scale));
    if is_enough || has_showpiece || !content.may_spread {
        return usual;
    }
    let to_beat = usual.as_ref().map_or(0.0, |usual| GAIN_TO_SPREAD * usual.score);
    let larger = site.panel.larger_room.and_then(|rect| within(Polygon::rectangle(rect)));
    larger.filter(|larger| larger.score > to_beat).or(usual)
}

/// Tries the emblems at each size, and gives the composition with the best score.
fn in_room<'a>(
    attempt: Attempt<'a>,
    room: &Room,
    scale: f64,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
) -> Option<Composition<'a>> {
    let Attempt { rules, emblems, is_crowded } = attempt;
    let floors = if is_crowded { Floors::LOWEST } else { Floors::on_sheet(scale) };
    let shares = if is_crowded { &CROWDED_EMBLEM_SHARES[..] } else { &EMBLEM_SHARES[..] };
    let mut best: Option<Composition<'a>> = None;
    for division in place::divisions(room, emblems, shares) {
        let mut factor = if are_legible(emblems, &division) { 1.0 } else { SMALL_MOTTO_SCORE };
        for (emblem, place) in emblems.iter().zip(&division.emblems) {
            factor *= libm::pow(place.area().sqrt(), emblem.weight());
        }
        let to_beat = best.as_ref().map_or(0.0, |best| best.score / factor);
        let search = arrange::Search { rules, floors, scale, content, typography };
        if let Some(text) = search.best(&division.rest, division.margin, to_beat) {
            best = Some(Composition { emblems, division, text, score: factor * text.score() });
        }
    }
    best
}

fn are_legible(emblems: &[Emblem], division: &Division) -> bool {
    emblems.iter().zip(&division.emblems).all(|(emblem, place)| emblem.is_legible(place.height()))
}
