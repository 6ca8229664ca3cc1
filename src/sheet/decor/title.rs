//! How titles and headings are set, and the flourish under a title.

use kurbo::{Affine, BezPath, Point, Vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::{ivy_leaf, polyline, rosette, star, wave};
use crate::geometry::{circle, direction, frame_at};
use crate::scene::{Item, Stroke};
use crate::text::{Role, Spans, Style};
use crate::theme::{Theme, TitleStyle};

pub fn heading_style(theme: &Theme) -> Style {
    let has_small_caps = matches!(theme.title, TitleStyle::Initials | TitleStyle::Engraved);
    Style { has_small_caps, ..Style::new(Role::Title, theme.colors.accent).bold() }
}

pub fn title_spans(title: &str, theme: &Theme) -> Spans {
    let style = heading_style(theme);
    if theme.title != TitleStyle::Initials || !title.contains(char::is_uppercase) {
        return vec![(title.trim().to_owned(), style)];
    }
    let rest = if theme.colors.backdrop.contrast(theme.colors.paper) >= 4.5 {
        theme.colors.backdrop
    } else {
        theme.colors.ink
    };
    let mut spans: Spans = Vec::new();
    for grapheme in title.trim().graphemes(true) {
        let style = if grapheme.starts_with(char::is_uppercase) { style } else { style.colored(rest) };
        match spans.last_mut() {
            Some((text, same)) if *same == style => text.push_str(grapheme),
            _ => spans.push((grapheme.to_owned(), style)),
        }
    }
    spans
}

/// A divider about `center`, which stays within `width` and `height`.
pub fn flourish(center: Point, width: f64, height: f64, theme: &Theme) -> Item {
    let colors = &theme.colors;
    // Drawn 10 high, from the middle to the right, and then mirrored.
    let reach = (5.0 * width / height).max(30.0);
    let (half, middle): (Vec<Item>, Vec<Item>) = match theme.title {
        TitleStyle::Initials => {
            let bays = ((reach - 12.0) / 15.0).clamp(1.0, 6.0) as usize;
            let mut half =
                vec![Item::stroke(wave(Point::new(4.0, 0.0), 15.0, 1.7, bays), Stroke::round(colors.foliage, 0.6))];
            for bay in 0..bays {
                let (x, side) = (4.0 + 15.0 * bay as f64, if bay % 2 == 0 { 1.0 } else { -1.0 });
                let color = [colors.accent, colors.horizon][bay % 2];
                half.push(Item::fill(
                    frame_at(Point::new(x + 3.4, -0.5 * side), 5.6 * direction(0.5 * side)) * ivy_leaf(),
                    color,
                ));
                half.push(Item::fill(circle(Point::new(x + 14.0, -2.6 * side), 0.9), colors.trim.darker(0.1)));
            }
            half.push(Item::fill(
                frame_at(Point::new(3.4 + 15.0 * bays as f64, 0.0), Vec2::new(6.0, 0.0)) * ivy_leaf(),
                colors.foliage,
            ));
            (
                half,
                vec![
                    Item::outlined(rosette(4.2, 5), colors.trim, Stroke::round(colors.ink, 0.3)),
                    Item::fill(circle(Point::ZERO, 1.2), colors.accent),
                ],
            )
        }
        TitleStyle::Engraved => {
            let swell: BezPath = polyline([(7.0, 0.0), (12.0, -0.9), (reach, 0.0), (12.0, 0.9), (7.0, 0.0)]);
            (vec![Item::fill(swell, colors.ink)], vec![Item::fill(star(Point::ZERO, 4.6, 8, 0.45), colors.ink)])
        }
        TitleStyle::Playful => {
            let halves = (reach / 8.0).min(9.0) as usize;
            (
                Vec::new(),
                vec![Item::stroke(
                    wave(Point::new(-8.0 * halves as f64, 0.0), 8.0, 1.7, 2 * halves),
                    Stroke::round(colors.trim, 2.0),
                )],
            )
        }
        TitleStyle::Plain => (
            Vec::new(),
            vec![Item::stroke(
                polyline([(-reach.min(40.0), 0.0), (reach.min(40.0), 0.0)]),
                Stroke::sharp(colors.accent, 1.1),
            )],
        ),
    };
    let unit = (height / 10.0).min(width / 60.0);
    Item::moved(
        frame_at(center, Vec2::new(unit, 0.0)),
        [vec![Item::moved(Affine::FLIP_X, half.clone())], half, middle].concat(),
    )
}
