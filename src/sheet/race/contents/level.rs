//! The steps by which a square's contents close up until they fit.

/// How much a layout gives up. Each step gives up all that those before it do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tightness {
    /// A short text stays on one line, and names and captions grow with the text.
    Generous,
    /// A text keeps a wider margin, and is still well above its smallest size.
    Roomy,
    /// A text may have its smallest size.
    Snug,
    /// All words have their smallest size, and may stand off the middle.
    Tight,
    /// Words may be hyphenated.
    Hyphenated,
    /// The corners are not kept free: the number joins the stack, and a link may end under the contents.
    Crammed,
}

/// One way to share a square among its contents.
#[derive(Clone, Copy)]
pub struct Level {
    pub tightness: Tightness,
    /// The least side of a picture, in units.
    pub picture: f64,
    /// The least share of the square's height that is left above the words for a photo.
    pub photo: f64,
    /// The size of the number, as a share of its usual size.
    pub number: f64,
}

impl Level {
    /// Tells whether the corners are kept free for the number's tag and the ends of links.
    pub fn keeps_corners(self) -> bool {
        self.tightness < Tightness::Crammed
    }
}

/// These are tried in order, so a picture shrinks before a word is hyphenated, and the number shrinks last.
pub const LEVELS: [Level; 10] = [
    Level { tightness: Tightness::Generous, picture: 0.42, photo: 0.52, number: 1.0 },
    Level { tightness: Tightness::Roomy, picture: 0.42, photo: 0.52, number: 1.0 },
    Level { tightness: Tightness::Snug, picture: 0.32, photo: 0.46, number: 1.0 },
    Level { tightness: Tightness::Tight, picture: 0.2, photo: 0.3, number: 1.0 },
    Level { tightness: Tightness::Hyphenated, picture: 0.14, photo: 0.1, number: 1.0 },
    Level { tightness: Tightness::Crammed, picture: 0.14, photo: 0.0, number: 1.0 },
    Level { tightness: Tightness::Crammed, picture: 0.096, photo: 0.0, number: 0.8 },
    Level { tightness: Tightness::Crammed, picture: 0.072, photo: 0.0, number: 0.6 },
    Level { tightness: Tightness::Crammed, picture: 0.048, photo: 0.0, number: 0.4 },
    Level { tightness: Tightness::Crammed, picture: 0.03, photo: 0.0, number: 0.25 },
];
