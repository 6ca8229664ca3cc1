//! What a race is played with besides its pieces, and the places that the board keeps for it.

use kurbo::{Rect, Size};

use super::{Drawn, Measure, track};
use crate::design::{Design, TrackLayout};
use crate::diagnostic::Findings;
use crate::game::Race;
use crate::geometry::{Disc, Polygon, Track, Wishes};
use crate::picture::{Coloring, Pictures};
use crate::play::{Dice, Thrower};
use crate::scene::Item;
use crate::sheet::Typography;
use crate::sheet::canvas::Canvas;
use crate::sheet::cards::{DeckStyle, places};
use crate::sheet::pieces::{Die, Inventory, Purse};
use crate::sheet::swatch::Swatches;
use crate::sheet::token::Token;

/// The width of a pawn in units, and its limits in millimetres.
const PAWN_WIDTH: f64 = 0.55;
const NARROWEST_PAWN: f64 = 14.0;
const WIDEST_PAWN: f64 = 20.0;
/// The width of the pot's place, in millimetres.
const POT: f64 = 47.0;
/// The track gives up a strip for the places only if its squares then hold discs of this many millimetres...
const ROOMY_SQUARE: f64 = 28.0;
/// ...and keep this share of their width.
const LEAST_KEPT: f64 = 0.8;
/// The side of the corner that is kept for an ornament of the spec's, in millimetres on the usual sheet.
const ORNAMENT_CORNER: f64 = 40.0;

pub struct Equipment<'a> {
    pub decks: Vec<DeckStyle<'a>>,
    pub swatches: Swatches,
    pub purse: Option<Purse>,
}

impl<'a> Equipment<'a> {
    pub fn of(race: &'a Race, design: &Design, pictures: &mut Pictures<'_>, findings: &mut Findings) -> Self {
        let named = race.counter_look.as_ref().and_then(|look| look.picture.as_ref());
        let picture = named.and_then(|named| Some(pictures.get(named, Coloring::Natural, findings)?.for_frame(named)));
        Self {
            decks: DeckStyle::all(race, design, pictures, findings),
            swatches: Swatches::of(race, &design.theme.colors, findings),
            purse: Purse::of(race, picture),
        }
    }

    /// Gives the size of each deck's place, and then that of the pot's.
    pub fn sizes(&self) -> Vec<Size> {
        let pot = self.purse.as_ref().filter(|purse| purse.has_pot).map(|_| Size::new(POT, POT));
        self.decks.iter().map(|deck| places::size(deck.size)).chain(pot).collect()
    }

    /// Takes a strip off the canvas's area, if that makes room for more places and the squares can spare it.
    pub fn make_room(&self, race: &Race, canvas: &mut Canvas<'_>, design: &Design) {
        let (sizes, whole) = (self.sizes(), canvas.area);
        // A track in open land keeps the places itself.
        if sizes.is_empty() || !matches!(design.track, TrackLayout::Spiral { .. } | TrackLayout::Serpentine { .. }) {
            return;
        }
        let mut tried = |area: Rect| {
            canvas.area = area;
            let track = track::lay_out(race, canvas, design, &Wishes::default(), true, &mut Findings::default())?;

            Some((self.places(&track, canvas).iter().flatten().count(), track.narrowest()))
        };
        let mut best = whole;
        if let Some((mut most, usual)) = tried(whole) {
            let widest = sizes.iter().map(|size| size.min_side()).fold(0.0, f64::max) + 2.0 * places::CLEARANCE;
            // Beside a round track, the corners add to a narrower strip.
            for strip in [0.5 * widest, widest] {
                let is_wide = whole.width() >= whole.height();
                let area = if is_wide {
                    Rect { x1: whole.x1 - strip, ..whole }
                } else {
                    Rect { y0: whole.y0 + strip, ..whole }
                };
                if most < sizes.len()
                    && let Some((count, narrowest)) = tried(area)
                    && count > most
                    && narrowest >= ROOMY_SQUARE.max(LEAST_KEPT * usual)
                {
                    (best, most) = (area, count);
                }
            }
        }
        canvas.area = best;
    }

    /// Finds a place for each of [`Self::sizes`], where there is room.
    fn places(&self, track: &Track, canvas: &Canvas<'_>) -> Vec<Option<Rect>> {
        if let Some(land) = &track.land {
            return land.decks.iter().copied().map(Some).collect();
        }
        let mut taken = track::covered(track);
        taken.push(track.panel.room.clone());
        taken.extend(track.panel.larger_room.map(Polygon::rectangle));
        taken.extend(canvas.required_corners(ORNAMENT_CORNER).map(Polygon::rectangle));
        places::find(&self.sizes(), canvas.inside, taken)
    }

    pub fn draw_places(&self, track: &Track, canvas: &Canvas<'_>, typography: &Typography<'_>) -> Drawn {
        let places = self.places(track, canvas);
        let draw = |(index, place): (usize, &Option<Rect>)| {
            let place = (*place)?;
            Some(match self.decks.get(index) {
                Some(deck) => {
                    Item::named(format!("deck-{}", index + 1), None, vec![places::draw(deck, place, typography)])
                }
                None => {
                    let disc = Disc { center: place.center(), radius: POT / 2.0 };
                    Item::named("pot", None, self.purse.as_ref()?.pot(disc, typography))
                }
            })
        };
        let items = places.iter().enumerate().filter_map(draw).collect();
        Drawn { items, covered: places.into_iter().flatten().map(Polygon::rectangle).collect() }
    }

    /// Lists all that is to be cut out.
    pub fn into_inventory(
        self,
        race: &Race,
        tokens: Vec<Token>,
        measure: Measure,
        typography: &Typography<'_>,
    ) -> Inventory {
        Inventory {
            tokens,
            pawn_width: (PAWN_WIDTH * measure.unit).clamp(NARROWEST_PAWN, WIDEST_PAWN),
            ghost: None,
            dice: if race.thrower == Thrower::Dice { race.dice } else { Dice { count: 0, ..race.dice } },
            has_color_die: false,
            has_mask: false,
            cards: Vec::new(),
            own_die: match &race.thrower {
                Thrower::Faces(faces) => Some(Die::with_faces(faces, &self.swatches, typography)),
                Thrower::Dice | Thrower::Deck(_) => None,
            },
            purse: self.purse,
        }
    }
}
