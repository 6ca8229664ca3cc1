//! Counters to cut out, and the pot. Lengths are in millimetres.

use std::collections::BTreeMap;

use kurbo::{Affine, Point, Size, Vec2};

use super::cutout::{Cutout, cut};
use crate::geometry::{Disc, circle, rounded};
use crate::picture::{Fit, Picture};
use crate::play::{Rules, Wrong};
use crate::scene::{Color, Item, Stroke, Symbol};
use crate::sheet::Typography;
use crate::sheet::decor::{heading_style, star};
use crate::sheet::typography::HALF_DIGIT_HEIGHT;
use crate::text::{Align, Role, Style};

/// A counter is a disc on a square of this side, so that straight cuts are enough.
const SIDE: f64 = 19.0;
const POT_RADIUS: f64 = 30.0;
/// What counters are worth, each with the theme's ink that it is printed in.
const WORTHS: [(u32, &str); 4] = [(1, "gold"), (5, "steel"), (20, "orange"), (100, "green")];
/// A game with no more counters than this has only ones.
const MOST_ONES: u32 = 100;
/// A purse has at least this many of each worth below its highest, so that change is seldom needed.
const FEWEST_OF_A_WORTH: u32 = 3;
/// The share of white in a counter's face.
const FACE_LIGHTENING: f64 = 0.6;

/// The counters that a game needs.
pub struct Purse {
    /// How many there are of each worth.
    counts: BTreeMap<u32, u32>,
    picture: Option<Picture>,
    has_bank: bool,
    pub has_pot: bool,
}

impl Purse {
    /// Counts out what every player begins with, and a bank for their gains. It gives `None` if there are no counters.
    pub fn of(rules: &Rules, picture: Option<Picture>) -> Option<Self> {
        let counters = rules.counters?;
        let bank = bank_for_one(rules);
        let (players, amounts) = (u32::from(rules.players.most), [counters.each.into(), bank]);
        let mut counts = BTreeMap::new();
        let has_only_ones = players * amounts.iter().sum::<u32>() <= MOST_ONES;
        for amount in amounts {
            for (worth, count) in if has_only_ones { vec![(1, amount)] } else { change(amount) } {
                *counts.entry(worth).or_default() += players * count;
            }
        }
        counts.retain(|_, count| *count > 0);
        Some(Self { counts, picture, has_bank: bank > 0, has_pot: counters.has_pot })
    }

    /// Lists the labels of what there is to explain: numbers on the counters, and a bank.
    pub fn remarks(&self) -> Vec<&'static str> {
        let has_numbers = self.counts.keys().any(|&worth| worth > 1);
        has_numbers
            .then_some("counters_worth_note")
            .into_iter()
            .chain(self.has_bank.then_some("counters_bank_note"))
            .collect()
    }

    /// Draws every counter. Each is stored once, however many there are of it.
    pub fn cutouts(&self, typography: &Typography<'_>) -> Vec<Cutout> {
        let (size, mut cutouts) = (Size::new(SIDE, SIDE), Vec::new());
        for (worth, ink) in WORTHS {
            let Some(&count) = self.counts.get(&worth) else { continue };
            let shown = (worth > 1).then_some(worth);
            let mut items =
                self.coin(Disc { center: size.to_rect().center(), radius: 0.45 * SIDE }, shown, ink, typography);
            items.push(cut(rounded(size.to_rect(), 0.0)));
            let symbol = Symbol::new("counter", size.to_rect().inset(1.0), items);
            let items = vec![Item::Use(symbol, Affine::IDENTITY)];
            cutouts.extend((1..=count).map(|number| Cutout {
                id: format!("counter-{worth}-{number}"),
                size,
                items: items.clone(),
            }));
        }
        cutouts
    }

    /// Draws a coin with a milled rim. Lengths within it are shares of its radius.
    fn coin(&self, disc: Disc, worth: Option<u32>, ink: &str, typography: &Typography<'_>) -> Vec<Item> {
        let (theme, Disc { center, radius }) = (typography.theme, disc);
        let (metal, line) = (theme.inks.named(ink), theme.colors.ink);
        let mut items = dish(disc, metal, metal.lighter(FACE_LIGHTENING), line);
        let inner =
            |down: f64, share: f64| Disc { center: center + Vec2::new(0.0, down * radius), radius: share * radius };
        let (place, number_at, number_size) = match (&self.picture, worth) {
            (Some(_), Some(_)) => (inner(-0.3, 0.42), 0.42, 0.66),
            _ => (inner(0.0, 0.68), 0.0, 0.95),
        };
        match &self.picture {
            Some(picture) if picture.fit == Fit::Cover => {
                items.push(Item::clipped(
                    circle(place.center, place.radius),
                    vec![picture.covering(place.bounds(), false)],
                ));
            }
            Some(picture) => items.push(picture.placed(picture.within(place), false)),
            None if worth.is_none() => {
                items.push(Item::outlined(
                    star(center, 0.56 * radius, 5, 0.48),
                    metal,
                    Stroke::round(line, 0.025 * radius),
                ));
            }
            None => {}
        }
        if let Some(worth) = worth {
            let digits = typography.plain(&worth.to_string(), Style::new(Role::Number, line).bold());
            let size = number_size * radius * (1.35 / digits.width()).min(1.0);
            let baseline = inner(number_at, 0.0).center + Vec2::new(0.0, HALF_DIGIT_HEIGHT * size);
            items.extend(digits.at(baseline, size, Align::Center));
        }
        items
    }

    /// Draws the pot as a dish with its name over a heap of counters. Lengths within it are shares of its radius.
    pub fn pot(&self, disc: Disc, typography: &Typography<'_>) -> Vec<Item> {
        let (theme, Disc { center, radius }) = (typography.theme, disc);
        let mut items = dish(disc, theme.inks.named(WORTHS[0].1), theme.colors.paper, theme.colors.ink);
        let at = |right: f64, down: f64| center + radius * Vec2::new(right, down);
        let name = typography.language.label("pot_name", &[]);
        items.extend(typography.line(
            &name,
            heading_style(theme),
            at(0.0, -0.2),
            1.2 * radius,
            0.38 * radius,
            Align::Center,
        ));
        for (right, down) in [(-0.32, 0.24), (0.32, 0.24), (0.0, 0.36)] {
            items.extend(self.coin(
                Disc { center: at(right, down), radius: 0.27 * radius },
                None,
                WORTHS[0].1,
                typography,
            ));
        }
        items
    }

    pub fn pot_cutout(&self, typography: &Typography<'_>) -> Cutout {
        let center = Point::new(POT_RADIUS, POT_RADIUS);
        let mut items = self.pot(Disc { center, radius: POT_RADIUS }, typography);
        items.push(cut(circle(center, POT_RADIUS)));
        Cutout { id: "pot".to_owned(), size: Size::new(2.0 * POT_RADIUS, 2.0 * POT_RADIUS), items }
    }
}

/// Draws a disc with a rim of pearls.
fn dish(Disc { center, radius }: Disc, rim: Color, face: Color, line: Color) -> Vec<Item> {
    const PEARLS: f64 = 36.0;
    let (thin, pearls) = ((0.025 * radius).min(0.3), 0.9 * radius);
    let pitch = std::f64::consts::TAU * pearls / PEARLS;
    let pearl = if rim == face { line } else { rim.darker(0.4) };
    vec![
        Item::outlined(circle(center, radius - thin), rim, Stroke::round(line, 1.5 * thin)),
        Item::stroke(
            circle(center, pearls - thin / 2.0),
            Stroke::round(pearl, 0.06 * radius).dashed(&[0.001, pitch * (1.0 - thin / 2.0 / pearls) - 0.001]),
        ),
        Item::outlined(circle(center, 0.8 * radius), face, Stroke::round(line, thin)),
    ]
}

/// Estimates what one player takes from the bank: the gains of every other square on the way, and those for laps.
fn bank_for_one(rules: &Rules) -> u32 {
    let right = rules.quiz.as_ref().map_or(0, |quiz| match &quiz.wrong {
        Wrong::Does(wrong) => quiz.right.gain.max(wrong.gain),
        Wrong::Back => quiz.right.gain,
    });
    let gain = |own: u16, is_question: bool| u32::from(own) + if is_question { right.into() } else { 0 };
    let best_card =
        |deck: &crate::play::Deck| deck.cards.iter().map(|card| gain(card.action.gain, card.is_question)).max();
    let best_cards: Vec<_> = rules.decks.iter().map(best_card).collect();
    let on_square = |square| {
        let drawn = rules.effect(square).card.and_then(|deck| best_cards[deck]);
        gain(rules.effect(square).gain, rules.traits(square).is_question) + drawn.unwrap_or(0)
    };
    let gains: Vec<_> = rules.all_squares().map(on_square).collect();
    let per_lap = gains.iter().sum::<u32>().div_ceil(2).max(gains.iter().copied().max().unwrap_or(0));
    u32::from(rules.laps.unwrap_or(1)) * (per_lap + rules.counters.map_or(0, |counters| counters.lap.into()))
}

/// The most counters of the highest worth in one purse. A game that needs more is better scored on paper.
const MOST_OF_THE_HIGHEST: u32 = 20;

/// Breaks an amount into counters, as worths with their counts.
fn change(mut amount: u32) -> Vec<(u32, u32)> {
    let mut counts = Vec::new();
    for pair in WORTHS.windows(2) {
        let (worth, next) = (pair[0].0, pair[1].0);
        let odd = amount % next;
        let kept = if odd < FEWEST_OF_A_WORTH * worth { (odd + next).min(amount) } else { odd };
        counts.push((worth, kept / worth));
        amount -= kept;
    }
    let highest = WORTHS[WORTHS.len() - 1].0;
    counts.push((highest, (amount / highest).min(MOST_OF_THE_HIGHEST)));
    counts
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_amount_is_given_exactly_in_few_counters_with_ones_among_them() {
        for amount in 1..=1000 {
            let counts = super::change(amount);
            assert_eq!(counts.iter().map(|(worth, count)| worth * count).sum::<u32>(), amount);
            assert!(counts.iter().map(|(_, count)| count).sum::<u32>() <= 30, "{amount}");
            assert!(counts[0].1 >= amount.min(3), "{amount}");
        }
    }
}
