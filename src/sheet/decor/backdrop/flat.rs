//! A backdrop of one colour.

use super::Scenery;
use crate::scene::Item;
use crate::theme::Theme;

pub fn draw(scenery: &Scenery<'_>, theme: &Theme) -> Item {
    Item::fill(scenery.outline(), theme.colors.backdrop)
}
