//! The emoji pictures, by name or by the emoji itself.

mod art;
mod flags;
mod groups;
mod skin;

pub use art::files_to_fetch;
use art::{COLOR, LINE_ART, NAMES};
use flags::FLAGS;
pub use groups::{groups, in_group, svg_file};
use skin::Complexion;

use super::{Picture, svg};
use crate::scene::Color;

/// The widest that an emoji in a text is expected to be printed, in millimetres.
const LARGEST_IN_TEXT: f64 = 25.0;
/// The side of an emoji's picture, in the units of its SVG.
const SIDE: f64 = 32.0;
/// The character that joins several emoji into one.
const JOINER: char = '\u{200d}';
/// No joined emoji has more parts than a family of four.
const MOST_PARTS: usize = 4;

/// Unicode has renamed these since the pictures were drawn.
const RENAMED: &[(&str, &str)] = &[
    ("👱", "person_blonde_hair"),
    ("👱‍♂️", "man_blonde_hair"),
    ("👱‍♀️", "woman_blonde_hair"),
    ("🧜‍♂️", "man_merpeople"),
    ("🧜‍♀️", "woman_merpeople"),
    ("👯", "person_with_bunny_ears"),
    ("👯‍♂️", "man_with_bunny_ears"),
    ("👯‍♀️", "woman_with_bunny_ears"),
    ("🤼", "person_wrestling"),
    ("🤼‍♂️", "man_wrestling"),
    ("🤼‍♀️", "woman_wrestling"),
    ("🔺", "red_triangle"),
    ("😡", "pouting_face"),
    ("🤗", "hugging_face"),
    ("😵", "knocked_out_face"),
    ("🐦‍⬛", "blackbird"),
    ("🐦‍🔥", "phoenix_bird"),
    ("🧔", "person_beard"),
    ("🧏", "person_deaf"),
    ("🧙", "person_mage"),
    ("🧚", "person_fairy"),
    ("🧛", "person_vampire"),
    ("🧜", "person_merpeople"),
    ("🧝", "person_elf"),
];

/// These groups have a character of their own, and no picture. Each is given with the emoji that it is made of.
const GROUPS: &[(char, &str)] =
    &[('👪', "🧑🧑🧒"), ('👫', "👩🤝👨"), ('👬', "👨🤝👨"), ('👭', "👩🤝👩"), ('💑', "🧑❤🧑"), ('💏', "🧑❤💋🧑")];

/// An emoji that can be drawn. Most are one picture; a family or a couple is put together from its members.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Emoji {
    /// There is at least one.
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Part {
    name: &'static str,
    complexion: Option<Complexion>,
}

fn own_names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().copied().chain(FLAGS.iter().map(|flag| flag.name.as_str()))
}

/// Lists the names as they are typed after `emoji:`, sorted.
pub fn names() -> Vec<String> {
    let mut names: Vec<_> = own_names().map(|name| name.replace('_', "-")).collect();
    names.sort();
    names
}

/// Splits a name into words of plain small letters.
fn words(name: &str) -> Vec<String> {
    let name = name.to_lowercase().replace(['’', '\'', '.'], "").replace('#', "hashtag").replace('*', "asterisk");
    let without_accent = |letter| match letter {
        'å' | 'ã' => 'a',
        'ç' => 'c',
        'é' => 'e',
        'í' => 'i',
        'ñ' => 'n',
        'ô' => 'o',
        'ü' => 'u',
        other => other,
    };
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(|word| word.chars().map(without_accent).collect())
        .collect()
}

/// Finds a picture's own name from a name as people write it. The words may come in any order, so that "deaf man"
/// finds "man_deaf".
fn own_name(typed: &str) -> Option<&'static str> {
    if let Ok(place) = NAMES.binary_search(&typed.trim().to_lowercase().replace(['-', ' '], "_").as_str()) {
        return Some(NAMES[place]);
    }
    let sorted_words = |name: &str| {
        let mut words = words(name);
        words.sort();
        words
    };
    let wanted = sorted_words(typed);
    own_names().find(|name| wanted.iter().all(|word| name.contains(word.as_str())) && sorted_words(name) == wanted)
}

pub fn is_emoji(typed: &str) -> bool {
    emojis::get(typed).is_some()
}

/// Says whether a character is an emoji, or a letter of a flag, or a skin tone.
pub fn is_part_of_emoji(character: char) -> bool {
    matches!(character, '\u{1f1e6}'..='\u{1f1ff}' | '\u{1f3fb}'..='\u{1f3ff}') || is_emoji(&character.to_string())
}

impl Part {
    /// Finds the one picture that shows an emoji, if there is one.
    fn of(typed: &str) -> Option<Self> {
        let emoji = emojis::get(typed)?;
        let complexion = match emoji.skin_tone() {
            None | Some(emojis::SkinTone::Default) => None,
            Some(tone) => Some(Complexion::of(tone)?),
        };
        Some(Self { name: Self::name_of(emoji)?, complexion })
    }

    /// Finds the name of an emoji's picture, whatever its skin tone.
    fn name_of(emoji: &'static emojis::Emoji) -> Option<&'static str> {
        let emoji = emoji.with_skin_tone(emojis::SkinTone::Default).unwrap_or(emoji);
        if let Some((_, name)) = RENAMED.iter().find(|(known, _)| *known == emoji.as_str()) {
            return own_name(name);
        }
        own_name(emoji.name()).or_else(|| own_name(&format!("person {}", emoji.name())))
    }

    /// Writes an `<svg>` element that shows the picture in a square.
    fn svg(self, x: f64, y: f64, side: f64, is_line_art: bool) -> Option<String> {
        let line_art = if is_line_art { art::emoji(self.name, LINE_ART) } else { None };
        let mut rest = line_art.or_else(|| art::emoji(self.name, COLOR))?.replace("#212121", "currentColor");
        if let Some(complexion) = self.complexion {
            rest = complexion.apply(&rest);
        }
        Some(format!(r#"<svg x="{x}" y="{y}" width="{side}" height="{side}" overflow="visible" {rest}"#))
    }
}

impl Emoji {
    /// Finds an emoji by its name as people write it.
    pub fn named(typed: &str) -> Option<Self> {
        Some(Self { parts: vec![Part { name: own_name(typed)?, complexion: None }] })
    }

    /// Finds an emoji that is typed as itself.
    pub fn typed(typed: &str) -> Option<Self> {
        if let Some(part) = Part::of(typed) {
            return Some(Self { parts: vec![part] });
        }
        let whole = emojis::get(typed).and_then(Part::name_of).map(|name| Part { name, complexion: None });
        // Wrestlers of two skin tones are joined by a sign that has no picture. The plain wrestlers stand in for it.
        let parts: Vec<_> = members(typed)?.iter().map(|member| Part::of(member).or(whole)).collect::<Option<_>>()?;
        (parts.len() <= MOST_PARTS).then_some(Self { parts })
    }

    /// Gives the name of its picture, or that of its first member.
    pub fn name(&self) -> &'static str {
        self.parts[0].name
    }

    /// Draws it in colour, or as line art in one ink. A flag is known only by its colours, and so keeps them.
    pub fn drawing(&self, one_ink: Option<Color>) -> Option<svg::Drawing> {
        if let [only] = &self.parts[..]
            && only.name.starts_with("flag_")
            && let Some(flag) = FLAGS.iter().find(|flag| flag.name == only.name)
        {
            return svg::built_in(&flag.svg()?);
        }
        let rows = self.rows();
        let side = SIDE / rows.iter().map(Vec::len).max()?.max(rows.len()) as f64;
        let start = |count: usize| (SIDE - side * count as f64) / 2.0;
        let mut body = String::new();
        for (down, row) in rows.iter().enumerate() {
            for (across, part) in row.iter().enumerate() {
                let (x, y) = (start(row.len()) + side * across as f64, start(rows.len()) + side * down as f64);
                body += &part.svg(x, y, side, one_ink.is_some())?;
            }
        }
        let ink = one_ink.unwrap_or(Color::BLACK);
        let text = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}" color="{ink}">{body}</svg>"#
        );
        svg::built_in(&text)
    }

    /// Arranges the parts in one row or two: parents above their children, a couple above what joins them.
    fn rows(&self) -> Vec<Vec<Part>> {
        let (adults, others): (Vec<_>, Vec<_>) =
            self.parts.iter().partition(|part| matches!(part.name, "man" | "woman" | "person"));
        [adults, others].into_iter().filter(|row| !row.is_empty()).collect()
    }
}

/// Splits a group or a joined emoji into the emoji that it is made of.
fn members(typed: &str) -> Option<Vec<String>> {
    if typed.contains(JOINER) {
        return Some(typed.split(JOINER).map(str::to_owned).collect());
    }
    let (tone, members) = GROUPS.iter().find_map(|(group, members)| Some((typed.strip_prefix(*group)?, members)))?;
    let with_tone = |member: char| {
        let toned = format!("{member}{tone}");
        if is_emoji(&toned) { toned } else { member.to_string() }
    };
    Some(members.chars().map(with_tone).collect())
}

/// Makes the picture for a character in running text. Signs such as © and → stay letters unless they ask otherwise.
pub fn in_text(grapheme: &str, one_ink: Option<Color>) -> Option<Picture> {
    let is_pictorial = grapheme.contains(['\u{fe0f}', '\u{20e3}'])
        || grapheme.starts_with(|c| matches!(c, '\u{231a}'..='\u{23ff}' | '\u{2600}'..));
    if !is_pictorial {
        return None;
    }
    let emoji = Emoji::typed(grapheme)?;
    let picture = emoji.drawing(one_ink)?.into_picture(emoji.name());
    // A few have masks, which need pixels. The library of pictures does not know of this one, so they are made now.
    for (photo, width) in &picture.photos {
        photo.is_printed_at(LARGEST_IN_TEXT * width / picture.bounds.width());
        photo.draw_part();
    }
    Some(picture)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_picture_can_be_had_by_its_name_and_by_typing_its_emoji() {
        let typed: BTreeSet<_> = emojis::iter().filter_map(|emoji| Emoji::typed(emoji.as_str())).collect();
        let names = names();
        assert_eq!(names.len(), 1595 + 261);
        let untypable: Vec<_> = names.iter().filter(|name| !typed.contains(&Emoji::named(name).unwrap())).collect();
        assert!(untypable.is_empty(), "{untypable:?}");
    }

    #[test]
    fn every_picture_draws_in_colour_and_in_one_ink() {
        for (name, ink) in names().iter().flat_map(|name| [(name, None), (name, Some(Color::BLACK))]) {
            let drawing = Emoji::named(name).unwrap().drawing(ink).unwrap();
            assert!(!drawing.items.is_empty(), "{name} in {ink:?}");
        }
    }

    #[test]
    fn every_emoji_up_to_unicode_15_has_a_picture_and_each_skin_tone_its_own() {
        for emoji in emojis::iter().filter(|emoji| emoji.unicode_version().major() <= 15) {
            let plain = Emoji::typed(emoji.as_str());
            assert!(plain.is_some(), "{}", emoji.name());
            if let Some(tones) = emoji.skin_tones() {
                let drawn: Vec<_> = tones.map(|toned| Emoji::typed(toned.as_str()).unwrap()).collect();
                assert_eq!(drawn.iter().collect::<BTreeSet<_>>().len(), drawn.len(), "{}", emoji.name());
            }
        }
    }

    #[test]
    fn parents_stand_above_their_children() {
        let rows = Emoji::typed("👨‍👩‍👧").unwrap().rows();
        let names: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(|part| part.name).collect()).collect();
        assert_eq!(names, [vec!["man", "woman"], vec!["girl"]]);
    }
}
