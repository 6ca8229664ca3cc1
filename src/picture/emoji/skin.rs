//! Skin tones. The emoji pictures come only in yellow, but all use the same few colours for skin and hair.

use emojis::SkinTone;

/// The colours that the pictures have for skin, its light shades, and its deep shades.
const SKIN: [&[&str]; 3] = [&["#FFC83D"], &["#FDBB11", "#FCB100", "#F59F00"], &["#ED9200", "#D67D00"]];
/// The colours that the pictures have for hair, and for beards and eyebrows.
const HAIR: [&[&str]; 2] = [&["#F1A11E"], &["#EA9129", "#D37034"]];

/// The colours that take the place of [`SKIN`] and [`HAIR`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Complexion {
    skin: [&'static str; 3],
    hair: [&'static str; 2],
}

impl Complexion {
    /// Gives the colours for one person's tone. The default yellow and a pair of different tones have none.
    pub fn of(tone: SkinTone) -> Option<Self> {
        let black = ["#2b2024", "#1a1316"];
        let (skin, hair) = match tone {
            SkinTone::Light => (["#fbd9c3", "#efc0a6", "#dfa588"], ["#453432", "#352726"]),
            SkinTone::MediumLight => (["#e8bb98", "#d9a57f", "#c48b64"], ["#bc8c3e", "#9c6f2c"]),
            SkinTone::Medium => (["#c9946c", "#b67f58", "#9e6844"], ["#533625", "#40281b"]),
            SkinTone::MediumDark => (["#a56f4b", "#905c3b", "#78492c"], black),
            SkinTone::Dark => (["#77503d", "#644031", "#4f3025"], black),
            _ => return None,
        };
        Some(Self { skin, hair })
    }

    /// Recolours a picture's SVG.
    pub fn apply(self, svg: &str) -> String {
        let mut svg = svg.to_owned();
        for (yellows, color) in SKIN.into_iter().zip(self.skin).chain(HAIR.into_iter().zip(self.hair)) {
            for yellow in yellows {
                svg = svg.replace(yellow, color);
            }
        }
        svg
    }
}
