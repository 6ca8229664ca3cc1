//! The messages `pictures`, which searches those that are built in, and `picture`, which shows any one.

use kurbo::Size;
use serde::Deserialize;
use serde_json::json;

use super::{Job, Reason, Refusal, Reply};
use crate::diagnostic::{Findings, Severity, Source, Spanned};
use crate::export::{png, svg};
use crate::files::Files;
use crate::picture::{Coloring, PictureRef, Pictures, search};
use crate::scene::{Page, Pixels, Sheet, SheetKind};
use crate::{spec, theme};

/// One reply has at most so many pictures.
const MOST_FOUND: usize = 200;
/// No picture's name has more words than this, so further ones are not looked at.
const MOST_WORDS: usize = 12;
/// A picture is made as for print with this longer side, in millimetres. A photo then has about 750 pixels.
const SIDE: f64 = 64.0;
/// A drawing is said to have so many pixels to the millimetre.
const PIXELS_PER_MM: f64 = 12.0;

#[derive(Deserialize)]
pub struct AskPictures {
    words: String,
    group: Option<String>,
    from: usize,
    count: usize,
}

#[derive(Deserialize)]
pub struct AskPicture {
    text: String,
    from: String,
}

pub fn pictures(_: &Job<'_>, ask: AskPictures) -> Result<Reply, Refusal> {
    let words: Vec<_> = ask.words.split_whitespace().take(MOST_WORDS).map(str::to_owned).collect();
    let mut names = search::by_words(&words);
    if let Some(group) = ask.group.filter(|group| !group.is_empty()) {
        let mut members =
            search::in_group(&group).ok_or_else(|| Refusal::other(format!("there is no group `{group}`")))?;
        names.sort_unstable();
        members.retain(|name| names.binary_search(name).is_ok());
        names = members;
    }
    if !words.is_empty() {
        search::rank(&mut names, &words);
    }
    let describe = |from: &String| {
        let name = from.rsplit(':').next()?.replace('-', " ");
        Some(json!({ "from": from, "name": name, "svg": search::svg(from)? }))
    };
    let found: Vec<_> = names.iter().skip(ask.from).take(ask.count.min(MOST_FOUND)).filter_map(describe).collect();
    Ok(Reply::new(json!({ "total": names.len(), "found": found })))
}

/// Shows a picture as the game's theme does, since a theme has inks and stand-ins of its own.
pub fn picture(job: &Job<'_>, ask: AskPicture) -> Result<Reply, Refusal> {
    let files = Files::new(job.files, &job.editor.spec).with_cache(&job.editor.options.settings.cache);
    let (source, ignored) = (Source::new(job.editor.spec.clone(), ask.text), &mut Findings::default());
    let (top, keys) = (source.span(0..0), spec::parse(&source, ignored).map(|spec| spec.value).unwrap_or_default());
    let choice = keys.theme.or_flag("theme", job.editor.options.settings.overrides.theme.as_ref(), ignored);
    let (theme, _) = theme::load(choice.as_ref(), &[], &files, &top, ignored);

    let mut pictures = Pictures::new(&files, theme.inks.clone(), theme.colors.ink, &theme.pictures);
    let mut findings = Findings::default();
    let picture = pictures.get(&PictureRef::named(Spanned::new(ask.from, &top)), Coloring::Natural, &mut findings);
    let placed = picture.map(|picture| {
        let size = picture.bounds.size() * (SIDE / picture.bounds.size().max_side());
        (Page::new(size, vec![picture.onto(size.to_rect(), false)]), picture)
    });
    pictures.develop(&mut findings);
    let fault = findings.finish(&[]).into_iter().find(|finding| finding.severity() == Severity::Error);
    let (Some((page, picture)), None) = (placed, &fault) else {
        return Err(Refusal::new(Reason::BadFile, fault.as_ref().map_or("", |fault| fault.message())));
    };

    let (kind, width, height, bytes) = match picture.pixels() {
        Some(Pixels::Jpeg { width, height, bytes }) => ("image/jpeg", *width, *height, bytes.to_vec()),
        Some(Pixels::Rgba { width, height, samples }) => {
            let bytes = png::encode(*width, *height, ::png::ColorType::Rgba, samples, None);
            ("image/png", *width, *height, bytes.map_err(|error| Refusal::other(error.to_string()))?)
        }
        None => {
            let Size { width, height } = (page.size * PIXELS_PER_MM).ceil();
            ("image/svg+xml", width as u32, height as u32, drawing(page).into())
        }
    };
    Ok(Reply::new(json!({ "type": kind, "width": width, "height": height })).attaching(bytes))
}

fn drawing(page: Page) -> String {
    let (name, title, language) = Default::default();
    let sheet = Sheet { kind: SheetKind::Board, name, title, language, pages: vec![page] };
    svg::for_screen(&sheet, &sheet.pages[0])
}
