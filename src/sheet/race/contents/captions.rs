//! The versions of a square's name and caption, and the ways to set them.

use super::element::{Element, Part, Wrapped};
use super::level::Tightness;
use crate::sheet::Typography;
use crate::sheet::race::appearance::Category;
use crate::sheet::race::look::{Caption, Look};
use crate::text::Style;

/// Separates a generated caption's name from its effect, which is set on the line below.
const SEPARATOR: &str = " · ";
/// The lengths of line that are tried, as shares of the square's width: for the user's own caption, for a generated
/// one, and for a generated one under a name that may be left out.
const OWN_WIDTHS: [f64; 3] = [0.95, 0.75, 0.6];
const GENERATED_WIDTHS: [f64; 2] = [0.95, 0.7];
const FULL_WIDTH: [f64; 1] = [0.95];

/// One version of the words that go with a square's picture or text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wording<'a> {
    pub name: Option<&'a str>,
    pub caption: Option<&'a str>,
}

/// Some wordings that are as good as each other, the longest first.
pub struct Round<'a> {
    pub wordings: Vec<Wording<'a>>,
    /// How far the rest of the square closes up for them.
    pub tightest: Tightness,
}

/// All the versions of a square's name and caption.
pub struct Captions<'a> {
    /// The best first. Each round leaves out more than the one before.
    pub rounds: Vec<Round<'a>>,
    /// Whether it is a loss if the name is left out, and if the caption is.
    pub needs_name: bool,
    pub needs_caption: bool,
    is_own: bool,
}

/// The sizes of a name and a caption, and the width of the square that they stand in.
#[derive(Clone, Copy)]
pub struct Setting {
    pub name_size: f64,
    pub caption_size: f64,
    pub width: f64,
    pub may_hyphenate: bool,
}

/// A wording, broken into lines.
pub struct SetWording<'a> {
    pub name: Option<Element<'a>>,
    pub caption: Option<Element<'a>>,
}

impl<'a> Captions<'a> {
    pub fn of(look: &'a Look<'a>) -> Self {
        let (name, captions) = name_and_captions(look);
        let is_own = matches!(look.caption, Caption::Own(_)) && !captions.is_empty();
        // The rules print the name of a special square beside its picture, so there the picture can stand for it.
        let is_known_by_picture = matches!(look.category, Category::Bonus | Category::Hazard)
            && look.contained_picture().is_some()
            && look.face.text.is_none();
        // A square that goes by its deck's name says that name once: above its caption, or else in it.
        let deck_name = name.filter(|_| look.face.name.is_none());
        let (naming_deck, others): (Vec<&str>, Vec<&str>) =
            captions.iter().partition(|caption| deck_name.is_some_and(|deck| caption.ends_with(deck)));
        let with_name = |name: Option<&'a str>| -> Vec<_> {
            let captions = naming_deck.iter().filter(|_| name.is_none()).chain(&others);
            captions.map(|&caption| Wording { name, caption: Some(caption) }).collect()
        };
        let usual = if look.face.text.is_some() { Tightness::Crammed } else { Tightness::Hyphenated };
        let mut rounds = Vec::new();
        let mut add = |wordings, tightest| rounds.push(Round { wordings, tightest });
        if is_known_by_picture {
            let mut wordings = with_name(None);
            if name.is_some() {
                wordings.insert(0, Wording { name, caption: captions.first().copied() });
            }
            add(wordings, Tightness::Snug);
        } else if name.is_some() {
            add(with_name(name), usual);
        }
        if is_own {
            add(with_name(None), Tightness::Crammed);
        } else {
            if !is_known_by_picture {
                add(with_name(None), usual);
            }
            if !is_known_by_picture && name.is_some() {
                add(vec![Wording { name, caption: None }], usual);
            }
            add(vec![Wording { name: None, caption: None }], Tightness::Crammed);
        }
        Self {
            rounds,
            needs_name: name.is_some() && !is_known_by_picture,
            needs_caption: !captions.is_empty() && look.face.text.is_some() && look.face.link.is_none(),
            is_own,
        }
    }

    /// Makes the captions of a square that has none in its stack.
    pub fn none() -> Self {
        let round = Round { wordings: vec![Wording { name: None, caption: None }], tightest: Tightness::Crammed };
        Self { rounds: vec![round], needs_name: false, needs_caption: false, is_own: false }
    }

    /// Lists the ways to break a wording into lines, one for each number of lines. A name is bold, a caption italic.
    pub fn set(
        &self,
        wording: Wording<'_>,
        setting: Setting,
        style: Style,
        typography: &Typography<'_>,
    ) -> Vec<SetWording<'a>> {
        let widths: &[f64] = if self.is_own {
            &OWN_WIDTHS
        } else if wording.name.is_some() && wording.caption.is_some() && !self.needs_name {
            &FULL_WIDTH
        } else {
            &GENERATED_WIDTHS
        };
        let wrap = |part: Part, text: Option<&str>, style: Style, size: f64| -> Vec<Option<Element<'a>>> {
            let Some(text) = text else { return vec![None] };
            let paragraph = typography.paragraph(vec![(text.to_owned(), style)], setting.may_hyphenate);
            let mut ways: Vec<_> =
                widths.iter().filter_map(|share| paragraph.balance(share * setting.width / size)).collect();
            ways.dedup_by_key(|lines| lines.len());
            let element = |lines| Some(Element::Words(part, Wrapped { paragraph: paragraph.clone(), lines, size }));
            ways.into_iter().map(element).collect()
        };
        let captions = wrap(Part::Caption, wording.caption, style.italic(), setting.caption_size);
        let mut ways = Vec::new();
        for name in wrap(Part::Name, wording.name, style.bold(), setting.name_size) {
            ways.extend(captions.iter().map(|caption| SetWording { name: name.clone(), caption: caption.clone() }));
        }
        ways
    }
}

/// Finds the name that a square should print, and the versions of its caption, the longest first.
fn name_and_captions<'a>(look: &'a Look<'a>) -> (Option<&'a str>, Vec<&'a str>) {
    let typed_name = look.face.name.as_ref().map(|name| name.trim());
    let (mut name, mut captions) = (None, Vec::new());
    match look.caption {
        Caption::Own(caption) if caption.trim().is_empty() => {}
        Caption::Own(caption) => {
            name = typed_name.filter(|name| !caption.to_lowercase().contains(&name.to_lowercase()));
            captions.push(caption.trim());
        }
        Caption::Generated(versions) => {
            for version in versions {
                // A name may have the separator in it, so the effect is what follows the last one.
                if typed_name == Some(version) {
                    name = typed_name;
                } else if let Some((first, effect)) = version.rsplit_once(SEPARATOR) {
                    name = Some(first);
                    captions.push(effect);
                } else {
                    captions.push(version);
                }
            }
            captions.dedup();
        }
    }
    let is_printed_already =
        |name: &str| name == look.label || look.face.text.as_ref().is_some_and(|text| text.trim() == name);
    (name.filter(|name| !is_printed_already(name)), captions)
}
