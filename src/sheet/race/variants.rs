//! Deals the variants of a picture out along the track, so that neighbours differ.

use std::collections::BTreeMap;

use kurbo::Point;

use super::appearance::{Appearance, Category};
use crate::diagnostic::Findings;
use crate::geometry::Track;
use crate::picture::{PictureRef, Pictures};

/// Two squares are far enough apart to show one drawing if their middles are this many widths of the band apart.
const FAR_ENOUGH: f64 = 3.2;

/// Gives each square a variant of its picture. The goal, and the panel's `showpiece`, keep the first.
pub fn deal(
    appearances: &mut [Appearance],
    track: &Track,
    showpiece: Option<&PictureRef>,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) {
    let key =
        |named: &PictureRef| (named.from.to_lowercase(), named.holding.as_ref().map(|guest| guest.to_lowercase()));
    let mut families: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, appearance) in appearances.iter().enumerate() {
        if let (Some((named, _)), Some(_)) = (&appearance.source, &appearance.picture) {
            families.entry(key(named)).or_default().push(index);
        }
    }
    for (family, members) in families {
        let middle = |index: &usize| track.cells[*index].disc.center;
        let (goals, others): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|&index| appearances[index].category == Category::Goal);
        let mut shown_first: Vec<_> = goals.iter().map(middle).collect();
        if showpiece.is_some_and(|named| key(named) == family) {
            shown_first.extend(&track.panel.room.0);
        }
        let sources: Vec<_> = others.iter().filter_map(|&index| appearances[index].source.clone()).collect();
        let count = sources.first().map_or(1, |(named, _)| pictures.variants(named).len());
        if count == 1 {
            continue;
        }
        let places: Vec<_> = others.iter().map(middle).collect();
        let turns = in_turn(&places, shown_first, count, FAR_ENOUGH * track.band);
        for ((index, (named, coloring)), variant) in others.into_iter().zip(sources).zip(turns) {
            appearances[index].picture = pictures.get(&pictures.variants(&named)[variant], coloring, findings);
        }
    }
}

/// Chooses one of `count` variants for each place. They come in order, but one that is shown nearby is passed over.
fn in_turn(places: &[Point], shown_first: Vec<Point>, count: usize, far_enough: f64) -> Vec<usize> {
    let mut shown = vec![Vec::new(); count];
    shown[0] = shown_first;
    let (mut chosen, mut next) = (Vec::new(), 0);
    for &place in places {
        let distance =
            |variant: usize| shown[variant].iter().map(|other| other.distance(place)).fold(far_enough, f64::min);
        // Of equals, `max_by` takes the last.
        let candidates = (0..count).rev().map(|step| (next + step) % count);
        let best = candidates.max_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        shown[best].push(place);
        chosen.push(best);
        next = best + 1;
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variants_come_in_order_where_there_is_room() {
        let row: Vec<_> = (0..7).map(|x| Point::new(f64::from(x), 0.0)).collect();
        assert_eq!(in_turn(&row, Vec::new(), 3, 2.5), [0, 1, 2, 0, 1, 2, 0]);
        assert_eq!(in_turn(&row[..2], vec![Point::new(0.0, 1.0)], 3, 2.5), [1, 2]);
    }

    #[test]
    fn no_variant_lies_beside_itself_on_the_next_row() {
        for (columns, count) in (3..12).flat_map(|columns| (5..8).map(move |count| (columns, count))) {
            let place = |index: u32| {
                let (row, column) = (index / columns, index % columns);
                Point::new(f64::from(if row % 2 == 0 { column } else { columns - 1 - column }), f64::from(row))
            };
            let places: Vec<_> = (0..6 * columns).map(place).collect();
            let dealt: Vec<_> = places.iter().zip(in_turn(&places, Vec::new(), count, FAR_ENOUGH)).collect();
            for (index, (place, variant)) in dealt.iter().enumerate() {
                let mut near = dealt[..index].iter().filter(|(other, _)| other.distance(**place) < 1.5);
                assert!(near.all(|(_, other)| other != variant), "{columns} columns, {count} variants");
            }
        }
    }
}
