//! The track's `colors` are dealt past a square that has its own, so one more such square would shift all later ones.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::entry::words;
use super::{Squares, Wanted};
use crate::editor::changes::Draft;
use crate::game::Address;

impl Squares {
    /// Rewrites `colors` so that each square which is still dealt one gets the same as before.
    pub(super) fn keep_dealt_colors(&self, wanted: &mut Wanted, draft: &mut Draft<'_>) {
        let colors = words(draft.get("track", "colors"));
        let in_row = |square: &Address| self.rows.get(square).is_some_and(|row| row.contains_key("color"));
        let had_none = |square: &Address| self.before.get(square).is_none_or(|shown| !shown.0.contains_key("color"));
        let gets_none = |square: &Address| wanted.get(square).is_none_or(|keys| !keys.contains_key("color"));
        let main: Vec<_> = (1..=self.last).map(Address::main).collect();
        let ways: Vec<Vec<_>> = std::iter::once(&main)
            .chain(&self.branches)
            .map(|way| way.iter().copied().filter(|square| !in_row(square)).collect())
            .collect();
        if colors.is_empty() || ways.iter().flatten().all(|square| had_none(square) == gets_none(square)) {
            return;
        }
        let deal = |colors: &[Json], is_dealt: &dyn Fn(&Address) -> bool| -> BTreeMap<Address, Json> {
            let along = |way: &Vec<Address>| {
                let dealt = way.iter().copied().filter(|square| is_dealt(square));
                dealt.zip(colors.iter().cloned().cycle()).collect::<Vec<_>>()
            };
            ways.iter().flat_map(along).collect()
        };
        let old = deal(&colors, &had_none);

        // A square that loses its own colour gets one that its neighbours do not have.
        let filler = |square: &Address| {
            let near = [-1, 1].map(|step| old.get(&Address::main(square.number + step)));
            colors.iter().find(|color| !near.contains(&Some(color))).unwrap_or(&colors[0])
        };
        let row = ways[0].iter().filter(|square| gets_none(square));
        let mut row: Vec<_> = row.map(|square| old.get(square).unwrap_or_else(|| filler(square)).clone()).collect();
        let period = (1..=row.len()).find(|&period| row.iter().zip(&row[period..]).all(|(one, other)| one == other));
        row.truncate(period.unwrap_or(0));

        // Each branch is dealt from the start of the list, so one that would change keeps its colours as its own.
        let new = deal(&row, &gets_none);
        let changes =
            |square: &Address| gets_none(square) && old.get(square).is_some_and(|old| new.get(square) != Some(old));
        let pinned = ways[1..].iter().filter(|way| way.iter().any(changes)).flatten();
        for square in pinned.filter(|square| gets_none(square)).copied().collect::<Vec<_>>() {
            wanted.entry(square).or_default().extend(old.get(&square).map(|color| ("color".to_owned(), color.clone())));
        }
        if !row.is_empty() && row != colors {
            draft.set("track", "colors", row);
        }
    }
}
