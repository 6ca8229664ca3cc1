//! Reports what the user typed and a square has no room for.

use super::Contents;
use super::captions::{Captions, Wording};
use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::geometry::Polygon;
use crate::sheet::race::look::Caption;

const REMEDY: &str = "shorten the square's words, or use fewer squares or a larger paper";
/// A photo that keeps less than this share of its square's size can no longer be made out.
const LEAST_PHOTO: f64 = 0.25;

/// Reports what a square leaves out. `wording` is the one that fits, and `None` if nothing does.
pub fn losses(contents: &Contents<'_>, wording: Option<Wording<'_>>, captions: &Captions<'_>, findings: &mut Findings) {
    let (look, face, square) = (contents.look, contents.look.face, &contents.look.name);
    let own_caption = if let Caption::Own(caption) = look.caption { Some(caption) } else { None };
    let mut left_out =
        |span, message: String| findings.push(Diagnostic::new(Code::LeftOut, span, message, REMEDY).about([square]));
    let shows_name = wording.is_some_and(|wording| wording.name.is_some());
    let typed = [("text", face.text.as_ref()), ("caption", own_caption), ("label", face.label.as_ref())];
    let first_typed =
        typed.into_iter().find_map(|(key, text)| Some((key, text.filter(|text| !text.trim().is_empty())?)));

    if let (None, Some((key, text))) = (wording, first_typed) {
        let message = format!("this {key} does not fit in square {square} at 8 pt");
        let help = "shorten it, or use fewer squares or a larger paper";
        findings.push(Diagnostic::new(Code::TextOverflow, &text.span, message, help).about([square]));
        return;
    }
    if let Some(name) = face.name.as_ref().filter(|_| captions.needs_name && !shows_name) {
        left_out(&name.span, format!("square {square} has no room for this name"));
    }
    if let Some(text) = &face.text
        && captions.needs_caption
        && wording.is_some_and(|wording| wording.caption.is_none())
    {
        left_out(&text.span, format!("this text leaves square {square} no room to say what it does"));
    }
    if let (Some(window), Some(named)) = (&contents.photo, &face.picture)
        && is_sliver(window, look.cell.disc.radius)
    {
        left_out(&named.from.span, format!("the words of square {square} leave almost no room for this picture"));
    }
}

/// Tells whether a photo's window is too small for a square of this `radius`. In a square that leans, it is a wedge.
fn is_sliver(window: &Polygon, radius: f64) -> bool {
    let bounds = window.bounds();
    bounds.is_zero_area() || window.largest_disc_near(bounds.center()).radius < LEAST_PHOTO * radius
}
