//! The emoji pictures, by name or by the emoji itself.

use pictogram_icons_fluent_emoji::LIBRARY;

use super::{Picture, svg};
use crate::scene::Color;

const COLOR: &str = "flat";
const LINE_ART: &str = "high_contrast";
/// In millimetres.
const LARGEST_IN_TEXT: f64 = 25.0;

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

/// As they are typed after `emoji:`, sorted.
pub fn names() -> Vec<String> {
    let mut names: Vec<_> = LIBRARY.variant(COLOR).map(|icon| icon.name.replace('_', "-")).collect();
    names.sort();
    names
}

/// The words of a name in any order, so that "deaf man" is "man_deaf".
fn words(name: &str) -> Vec<String> {
    let name = name
        .to_lowercase()
        .replace(['’', '\'', '.'], "")
        .replace('ñ', "n")
        .replace('#', "hashtag")
        .replace('*', "asterisk");
    let mut words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect();
    words.sort();
    words
}

/// The picture's own name, for a name as people write it.
pub fn by_name(typed: &str) -> Option<&'static str> {
    let exact = typed.trim().to_lowercase().replace(['-', ' '], "_");
    let by_words = || {
        let wanted = words(typed);
        let has_words = |name: &str| wanted.iter().all(|word| name.contains(word.as_str())) && words(name) == wanted;
        LIBRARY.variant(COLOR).find(|icon| has_words(icon.name))
    };
    LIBRARY.get(&exact, COLOR).or_else(by_words).map(|icon| icon.name)
}

pub fn is_emoji(typed: &str) -> bool {
    emojis::get(typed).is_some()
}

/// The picture's own name, for an emoji. The pictures have one skin tone.
pub fn by_emoji(typed: &str) -> Option<&'static str> {
    let emoji = emojis::get(typed)?;
    let emoji = emoji.with_skin_tone(emojis::SkinTone::Default).unwrap_or(emoji);
    let renamed = || RENAMED.iter().find(|(known, _)| *known == emoji.as_str()).and_then(|(_, name)| by_name(name));
    by_name(emoji.name()).or_else(renamed).or_else(|| by_name(&format!("person {}", emoji.name())))
}

/// In colour, or as line art in one ink.
pub fn picture(name: &str, one_ink: Option<Color>) -> Option<svg::Drawing> {
    let icon = one_ink.and_then(|_| LIBRARY.get(name, LINE_ART)).or_else(|| LIBRARY.get(name, COLOR))?;
    let (ink, art) = (one_ink.unwrap_or(Color::BLACK), &icon.svg);
    let body = art.body.replace("#212121", "currentColor");
    let text = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{}" color="{ink}" {}>{body}</svg>"#,
        art.view_box, art.attrs
    );
    svg::built_in(&format!("emoji:{name}:{one_ink:?}"), &text)
}

/// The picture for a character in running text. Signs such as © and → stay letters unless they ask otherwise.
pub fn in_text(grapheme: &str, one_ink: Option<Color>) -> Option<Picture> {
    let is_pictorial = grapheme.contains(['\u{fe0f}', '\u{20e3}'])
        || grapheme.starts_with(|c| matches!(c, '\u{231a}'..='\u{23ff}' | '\u{2600}'..));
    let name = is_pictorial.then(|| by_emoji(grapheme))??;
    let picture = picture(name, one_ink)?.into_picture(name);
    // A few have masks. They are made now, for large type, since no library of pictures will.
    for (photo, width) in &picture.photos {
        photo.is_printed_at(LARGEST_IN_TEXT * width / picture.bounds.width());
        photo.develop(&mut Default::default());
    }
    Some(picture)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_picture_can_be_had_by_its_name_and_by_typing_its_emoji() {
        let typed: std::collections::BTreeSet<_> =
            emojis::iter().filter_map(|emoji| by_emoji(emoji.as_str())).collect();
        let names = names();
        assert_eq!(names.len(), 1595);
        let untypable: Vec<_> = names.iter().filter(|name| !typed.contains(by_name(name).unwrap())).collect();
        assert!(untypable.is_empty(), "{untypable:?}");
    }

    #[test]
    fn every_picture_draws_in_colour_and_in_one_ink() {
        for (name, ink) in names().iter().flat_map(|name| [(name, None), (name, Some(Color::BLACK))]) {
            let drawing = picture(by_name(name).unwrap(), ink).unwrap();
            assert!(!drawing.items.is_empty(), "{name} in {ink:?}");
        }
    }
}
