//! The emoji in Unicode's groups, for looking through them.

use emojis::Group;

use super::{FLAGS, Part, SIDE, own_name};

const GROUPS: [(&str, Group); 9] = [
    ("smileys-and-emotion", Group::SmileysAndEmotion),
    ("people-and-body", Group::PeopleAndBody),
    ("animals-and-nature", Group::AnimalsAndNature),
    ("food-and-drink", Group::FoodAndDrink),
    ("travel-and-places", Group::TravelAndPlaces),
    ("activities", Group::Activities),
    ("objects", Group::Objects),
    ("symbols", Group::Symbols),
    ("flags", Group::Flags),
];

pub fn groups() -> impl Iterator<Item = &'static str> {
    GROUPS.iter().map(|(name, _)| *name)
}

/// Lists the names of a group's pictures as they are typed after `emoji:`, in Unicode's order.
pub fn in_group(wanted: &str) -> Option<Vec<String>> {
    let (_, group) = GROUPS.iter().find(|(name, _)| *name == wanted)?;
    let name_of = |emoji: &'static emojis::Emoji| match group {
        Group::Flags if let Some(flag) = FLAGS.iter().find(|flag| flag.emoji == emoji.as_str()) => Some(&flag.name[..]),
        _ => Part::name_of(emoji),
    };
    Some(group.emojis().filter_map(name_of).map(|name| name.replace('_', "-")).collect())
}

/// Gives the picture with this name as an SVG file, in colour.
pub fn svg_file(name: &str) -> Option<String> {
    let name = own_name(name)?;
    if let Some(flag) = FLAGS.iter().find(|flag| flag.name == name) {
        return flag.svg();
    }
    let body = Part { name, complexion: None }.svg(0.0, 0.0, SIDE, false)?;
    Some(format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}">{body}</svg>"#))
}
