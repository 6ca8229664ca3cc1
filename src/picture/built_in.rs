//! Pictures that are compiled in. Each is read, coloured and measured once, however many games and threads use it.

use std::ops::Range;
use std::sync::Arc;

use kurbo::Rect;

use super::emoji::Emoji;
use super::svg::{self, Drawing};
use super::{Coloring, Facing, Inks, Picture, ROWS};
use crate::files::builtin;
use crate::fingerprint::Fingerprint;
use crate::memo::Memo;
use crate::scene::Symbol;

/// So many pictures are kept. They take about 25 KB each.
const MOST_KEPT: usize = 1000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum BuiltIn {
    /// One of our own set, by its name.
    Own(String),
    /// A file of a built-in theme that is drawn in our inks, by its path.
    OfTheme(String),
    Emoji(Emoji),
}

/// A picture without photos, which threads can share.
struct Kept {
    symbol: Arc<Symbol>,
    bounds: Rect,
    view: Rect,
    unit: Option<f64>,
    faces: Option<Facing>,
    is_afloat: bool,
    inside: Option<Rect>,
    rows: [Range<f64>; ROWS],
}

impl Kept {
    fn of(picture: Picture) -> Option<Arc<Self>> {
        let Picture { symbol, bounds, view, unit, faces, is_afloat, inside, rows, photos, .. } = picture;
        photos.is_empty().then(|| Arc::new(Self { symbol, bounds, view, unit, faces, is_afloat, inside, rows }))
    }

    /// Each use gets a symbol of its own. Files store a symbol once, and must not depend on what was kept.
    fn picture(&self) -> Picture {
        let Self { bounds, view, unit, faces, is_afloat, inside, .. } = *self;
        let symbol = Arc::new(Symbol::clone(&self.symbol));
        Picture { unit, faces, is_afloat, inside, ..Picture::of_symbol(symbol, bounds, view, self.rows.clone()) }
    }
}

pub fn own_path(name: &str) -> String {
    format!("pictures/{name}.svg")
}

impl BuiltIn {
    /// Gives `None` if there is no such picture, or it cannot be drawn.
    pub fn picture(&self, coloring: Coloring, inks: &Inks) -> Option<Picture> {
        static KEPT: Memo<(BuiltIn, Coloring, Fingerprint), Option<Arc<Kept>>> = Memo::new(MOST_KEPT);
        let key = (self.clone(), coloring, inks.fingerprint());
        match KEPT.get(key, 1, || Kept::of(self.read(coloring, inks)?)) {
            Some(kept) => Some(kept.picture()),
            None => self.read(coloring, inks),
        }
    }

    fn read(&self, coloring: Coloring, inks: &Inks) -> Option<Picture> {
        let (text, name) = match self {
            Self::Own(name) => (builtin::text(&own_path(name))?, name.as_str()),
            Self::OfTheme(path) => (builtin::text(path)?, file_name(path)),
            Self::Emoji(emoji) => {
                let drawing = emoji.drawing(inks.one_ink.map(|(ink, _)| ink))?;
                return Some(drawing.colored(inks, coloring, false).into_picture(emoji.name()));
            }
        };
        let bare = svg::without_base(text, coloring);
        let is_afloat = bare.is_some() && coloring == Coloring::Afloat;
        let text = bare.as_deref().unwrap_or(text);
        let is_own = matches!(self, Self::Own(_));
        let drawing: Drawing = if is_own { svg::built_in(text)? } else { svg::of_theme(text)? };
        let (faces, inside) = svg::annotations(text);
        let unit = (!is_own).then(|| drawing.unit());
        Some(Picture { faces, inside, unit, is_afloat, ..drawing.colored(inks, coloring, true).into_picture(name) })
    }
}

/// Names the picture of a built-in file in an SVG sheet.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path).trim_end_matches(".svg")
}
