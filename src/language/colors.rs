//! What a language calls the colours.

use std::collections::BTreeMap;

use crate::reader::{List, Named, squeezed};

/// Each colour's name with the hue, in degrees, at which the next begins.
const HUES: [(&str, f32); 8] = [
    ("red", 15.0),
    ("orange", 42.0),
    ("yellow", 70.0),
    ("green", 165.0),
    ("turquoise", 190.0),
    ("blue", 255.0),
    ("purple", 300.0),
    ("pink", 345.0),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColorWords {
    /// As it stands alone: "rojo".
    pub name: String,
    /// As it stands beside the word for a square: "roja".
    pub adjective: String,
}

impl ColorWords {
    pub fn as_typed(typed: &str) -> Self {
        Self { name: typed.to_owned(), adjective: typed.to_owned() }
    }
}

/// The `[colors]` of a language, by the names that specs use.
#[derive(Clone, Debug, Default)]
pub struct ColorNames(BTreeMap<String, ColorWords>);

impl ColorNames {
    pub(super) fn add(&mut self, given: &Named<List<String>>) {
        for (key, forms) in &given.0 {
            if let (Some(name), Some(adjective)) = (forms.items.first(), forms.items.last()) {
                self.0.insert(
                    lookup_key(key),
                    ColorWords { name: name.value.clone(), adjective: adjective.value.clone() },
                );
            }
        }
    }

    /// Gives the words for a colour that the language lists.
    pub fn listed(&self, typed: &str) -> Option<&ColorWords> {
        self.0.get(&lookup_key(typed))
    }

    /// Gives the words for a listed colour, or for the everyday colour that any other CSS colour is a shade of.
    pub fn nearest(&self, typed: &str) -> Option<&ColorWords> {
        self.listed(typed).or_else(|| self.0.get(everyday_name(typed)?))
    }
}

fn lookup_key(typed: &str) -> String {
    squeezed(typed).replace("gray", "grey")
}

fn everyday_name(typed: &str) -> Option<&'static str> {
    let color = csscolorparser::parse(typed).or_else(|_| csscolorparser::parse(&squeezed(typed))).ok()?;
    let [hue, saturation, lightness, _] = color.to_hsla();
    let by_hue = HUES.iter().find(|(_, end)| hue < *end).map_or("red", |(name, _)| name);
    Some(match by_hue {
        _ if lightness > 0.95 => "white",
        _ if lightness < 0.1 => "black",
        _ if saturation < 0.12 => "grey",
        "red" if lightness > 0.75 => "pink",
        "orange" if lightness < 0.38 => "brown",
        name => name,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_css_colour_has_an_everyday_name() {
        let typed =
            ["#ee4b4b", "#ff9a3c", "#ffcf3a", "#6cc551", "#4583ec", "#9a5fd0", "hot pink", "saddlebrown", "#888"];
        let names = ["red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "grey"];
        assert_eq!(typed.map(everyday_name), names.map(Some));
        assert_eq!(everyday_name("spring"), None);
    }
}
