//! Makes like squares look alike: they share a size of text, and a version of their caption.

use std::collections::BTreeMap;

use super::fitter::{Fit, Fitter};
use super::plan::{TextKind, YOUNG_READERS_SIZE};
use crate::diagnostic::{Code, Diagnostic, Findings, Spanned, counted};
use crate::geometry::POINT;
use crate::sheet::typography::SMALLEST_TEXT;

/// A text that needs less than this share of the usual size shrinks alone, and does not take the others with it.
const OUTLIER: f64 = 0.72;
/// Texts under photos, and words below the second size, are small already, so they give way less.
const OUTLIER_OF_SMALL_TEXTS: f64 = 0.9;
const SMALL_WORDS: f64 = 18.0 * POINT;

/// Makes pictured squares of one name use the same wording: one that is too long for one is skipped by all.
pub fn match_captions(fitters: &mut [Fitter<'_>]) {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for fitter in fitters.iter_mut().filter(|fitter| fitter.plan.text_kind.is_none()) {
        if let [longest, _, ..] = fitter.captions.rounds[0].wordings[..] {
            let count = fitter.captions.rounds[0].wordings.len();
            groups.entry((longest.name.or(longest.caption), count)).or_default().push(fitter);
        }
    }
    for group in groups.into_values().filter(|group| group.len() > 1) {
        let fits = group.iter().filter_map(|fitter| fitter.fit(fitter.plan.largest_text));
        let skipped = fits.filter(|fit| fit.round == 0).map(|fit| fit.wording).max().unwrap_or(0);
        for fitter in group {
            fitter.captions.rounds[0].wordings.drain(..skipped);
        }
    }
}

/// Fits the texts of each kind again, at the size that nearly all of them can have.
pub fn match_text_sizes(fitters: &[Fitter<'_>], fits: &mut [Option<Fit>]) {
    let mut sizes: BTreeMap<TextKind, Vec<f64>> = BTreeMap::new();
    for (fitter, fit) in fitters.iter().zip(fits.iter()) {
        if let (Some(kind), Some(fit)) = (fitter.plan.text_kind, fit) {
            sizes.entry(kind).or_default().push(fit.text_size);
        }
    }
    let common: BTreeMap<_, _> = sizes.into_iter().map(|(kind, sizes)| (kind, common_size(kind, sizes))).collect();
    for (fitter, fit) in fitters.iter().zip(fits) {
        let (Some(kind), Some(own)) = (fitter.plan.text_kind, *fit) else { continue };
        let size = match kind {
            TextKind::AtEitherEnd => continue,
            TextKind::Sum | TextKind::Words => common[&kind],
            // Words that share their square are no larger than those that have one to themselves.
            TextKind::UnderPicture | TextKind::UnderPhoto => {
                common.get(&TextKind::Words).map_or(common[&kind], |words| words.min(common[&kind]))
            }
        };
        if size < own.text_size {
            *fit = fitter.fit(size).or(*fit);
        } else if size > own.text_size && kind == TextKind::UnderPicture && !fitter.look.linked.is_empty() {
            // The picture makes way for the end of a link before the word does.
            *fit = fitter.fit_snugly(size, &own).or(*fit);
        }
    }
}

/// Picks the smallest of some sizes that is no outlier. If most can suit a young reader, it is at least that.
fn common_size(kind: TextKind, mut sizes: Vec<f64>) -> f64 {
    sizes.sort_by(f64::total_cmp);
    let usual = sizes[(sizes.len() - 1) / 2];
    let is_small = kind == TextKind::UnderPhoto || (kind == TextKind::Words && usual < SMALL_WORDS);
    let least = usual * if is_small { OUTLIER_OF_SMALL_TEXTS } else { OUTLIER };
    let common = sizes.into_iter().find(|&size| size >= least).unwrap_or(usual);
    if usual >= YOUNG_READERS_SIZE { common.max(YOUNG_READERS_SIZE) } else { common }
}

/// Fits every text again at the size that the spec asks for. If one does not fit, it reports a size at which all do.
pub fn set_text_size(fitters: &[Fitter<'_>], fits: &mut [Option<Fit>], size: &Spanned<f64>, findings: &mut Findings) {
    let mut texts = Vec::new();
    let mut too_small = Vec::new();
    for (fitter, fit) in fitters.iter().zip(fits).filter(|(fitter, _)| fitter.plan.text_kind.is_some()) {
        // A text that fits at no size has a finding of its own.
        let Some(free) = *fit else { continue };
        texts.push((fitter, free));
        match fitter.fit_exactly(size.value, &free) {
            Some(exact) => *fit = Some(exact),
            None => too_small.push(&fitter.plan.look.name),
        }
    }
    let Some(first) = too_small.first() else { return };
    let points = |size: f64| (size / POINT).round() as u32;
    let suits_all = |&points: &u32| {
        texts.iter().all(|(fitter, free)| fitter.fit_exactly(f64::from(points) * POINT, free).is_some())
    };
    let fitting = (points(SMALLEST_TEXT)..=points(size.value)).rev().find(suits_all).unwrap_or(points(SMALLEST_TEXT));
    let others = match too_small.len() - 1 {
        0 => String::new(),
        count => format!(", or in {}", counted(count, "other square")),
    };
    let finding = Diagnostic::new(
        Code::TextOverflow,
        &size.span,
        format!("text of this size does not fit in square {first}{others}"),
        format!(
            "the largest size that fits everywhere is text_size = \"{fitting}pt\"; or use fewer squares or a larger paper"
        ),
    );
    findings.push(finding.about(&too_small));
}
