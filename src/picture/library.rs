//! Finds the picture that a name stands for, and loads each once.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::built_in::{self, BuiltIn};
use super::emoji::Emoji;
use super::iconify::Pack;
use super::photo::{self, Opened};
use super::svg::{self, Foreign, Trace};
use super::variants::{self, own_name, own_names, variant_name};
use super::{Coloring, Inks, Picture, PictureRef, emoji};
use crate::cores;
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Span, Spanned, nearest};
use crate::files::{self, Files, SizeLimit, builtin, decode};
use crate::scene::Color;

/// Decodes a drawing. An old one may not be in Unicode.
fn text_of(bytes: &[u8]) -> String {
    decode::text(bytes).unwrap_or_else(|_| encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned())
}

fn is_own(name: &str) -> bool {
    builtin::bytes(&built_in::own_path(name)).is_some()
}

/// Names a file's picture in an SVG sheet. The user's file names are not passed on.
fn file_name(location: &Location) -> &str {
    match location {
        Location::BuiltIn(path) => built_in::file_name(path),
        _ => "drawing",
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Own(String),
    Emoji(Emoji),
    Icon(Location, String),
    File(Location),
    /// A file that is drawn in our inks.
    Inked(Location),
}

pub struct Pictures<'a> {
    files: &'a Files<'a>,
    pub inks: Inks,
    /// The colour of icons that have none of their own.
    ink: Color,
    stand_ins: &'a BTreeMap<String, PictureRef>,
    /// `None` stands for a picture whose fault has been reported.
    loaded: BTreeMap<(Source, Coloring), Option<Picture>>,
    variant_counts: RefCell<BTreeMap<String, usize>>,
    packs: BTreeMap<Location, Rc<Pack>>,
    /// The lines that the packs in use ask to have printed.
    pub credits: BTreeSet<String>,
}

impl<'a> Pictures<'a> {
    pub fn new(files: &'a Files<'a>, inks: Inks, ink: Color, stand_ins: &'a BTreeMap<String, PictureRef>) -> Self {
        Self {
            files,
            inks,
            ink,
            stand_ins,
            loaded: BTreeMap::new(),
            variant_counts: RefCell::default(),
            packs: BTreeMap::new(),
            credits: BTreeSet::new(),
        }
    }

    /// Loads a picture, or the theme's stand-in for it. `None` means that a finding was added.
    pub fn get(&mut self, named: &PictureRef, coloring: Coloring, findings: &mut Findings) -> Option<Picture> {
        let stand_in = self.stand_in(&named.from).unwrap_or(named);
        let mut picture = self.single(&stand_in.from, stand_in.is_inked, coloring, findings);
        if let Some(guest) = named.holding.as_ref().or(stand_in.holding.as_ref()) {
            let (guest, is_inked) =
                self.stand_in(guest).map_or((guest, named.is_inked), |stand_in| (&stand_in.from, stand_in.is_inked));
            let guest = self.single(guest, is_inked, coloring, findings)?;
            picture = picture.map(|host| host.holding(&guest));
        }
        let picture = picture?;
        Some(Picture {
            fit: named.fit.or(stand_in.fit).unwrap_or_default(),
            focus: named.focus.or(stand_in.focus),
            faces: stand_in.faces.or(named.faces).or(picture.faces),
            ..picture
        })
    }

    /// Has a free core read those of these pictures that a built-in theme names, so that a sheet finds them ready.
    pub fn read_ahead<'n>(&self, wanted: impl IntoIterator<Item = (&'n PictureRef, Coloring)>) {
        let mut jobs = Vec::new();
        for (named, coloring) in wanted {
            let named = self.stand_in(&named.from).unwrap_or(named);
            if matches!(named.from.span.source.location, Location::BuiltIn(_)) {
                match self.source(&named.from) {
                    Ok(Source::Own(name)) => jobs.push((BuiltIn::Own(name), coloring)),
                    Ok(Source::File(Location::BuiltIn(path))) if named.is_inked => {
                        jobs.push((BuiltIn::OfTheme(path), coloring));
                    }
                    _ => {}
                }
            }
        }
        let inks = self.inks.clone();
        cores::ahead(move || jobs.into_iter().for_each(|(art, coloring)| drop(art.picture(coloring, &inks))));
    }

    /// Finds the line with this name in an SVG file.
    pub fn trace(&self, file: &Spanned<String>, name: &str) -> Result<Trace, Diagnostic> {
        let (location, blame) = (&self.files.locate(file)?, &file.span);
        let text = text_of(&self.files.bytes(location, SizeLimit::ART, blame)?);
        Foreign { location, blame, files: self.files, is_inked: false }.trace(&text, name)
    }

    /// Lists the drawings that a name stands for, without loading any. The first is what [`Self::get`] gives.
    pub fn variants(&self, named: &PictureRef) -> Vec<PictureRef> {
        let others = |typed: &Spanned<String>| -> Vec<_> {
            if files::looks_like_path(typed) {
                return Vec::new();
            }
            let name = own_name(typed);
            let count = || match variants::count(&name, |name| self.stand_ins.contains_key(name)) {
                0 => variants::count(&name, is_own),
                count => count,
            };
            let count = *self.variant_counts.borrow_mut().entry(name.clone()).or_insert_with(count);
            (1..count).map(|index| Spanned::new(variant_name(&name, index), &typed.span)).collect()
        };
        let mut all = vec![named.clone()];
        all.extend(others(&named.from).into_iter().map(|from| PictureRef { from, ..named.clone() }));
        if let (1, Some(guest)) = (all.len(), &named.holding) {
            all.extend(others(guest).into_iter().map(|guest| PictureRef { holding: Some(guest), ..named.clone() }));
        }
        all
    }

    /// Finds the theme's stand-in. If it has fewer variants than the one that is asked for, they come round again.
    fn stand_in(&self, typed: &str) -> Option<&'a PictureRef> {
        let (stand_ins, name) = (self.stand_ins, own_name(typed));
        stand_ins.get(&name).or_else(|| {
            let (base, index) = variants::split(&name);
            let count = variants::count(base, |name| stand_ins.contains_key(name));
            stand_ins.get(&variant_name(base, index.checked_rem(count)?)).filter(|_| is_own(&name))
        })
    }

    /// Makes the pixels of every photo, now that all have been placed.
    pub fn develop(&self, findings: &mut Findings) {
        let photos = self.loaded.values().flatten().flat_map(|picture| &picture.photos);
        photo::develop(&photos.map(|(photo, _)| &**photo).collect::<Vec<_>>(), self.files, findings);
    }

    fn single(
        &mut self,
        name: &Spanned<String>,
        is_inked: bool,
        coloring: Coloring,
        findings: &mut Findings,
    ) -> Option<Picture> {
        let source = match findings.take(self.source(name))? {
            Source::File(location) if is_inked => Source::Inked(location),
            other => other,
        };
        let coloring = match (&source, coloring) {
            (Source::Own(_) | Source::Inked(_), _)
            | (_, Coloring::Tincture(_))
            | (Source::File(_), Coloring::Standing | Coloring::Afloat)
            | (Source::Emoji(_), Coloring::Faded(_) | Coloring::Hazy(_)) => coloring,
            // The user's art keeps its colours, and so is loaded once.
            _ => Coloring::Natural,
        };
        let key = (source, coloring);
        if !self.loaded.contains_key(&key) {
            let picture = self.load(&key.0, coloring, &name.span, findings);
            self.loaded.insert(key.clone(), findings.take(picture));
        }
        self.loaded[&key].clone()
    }

    fn source(&self, name: &Spanned<String>) -> Result<Source, Diagnostic> {
        let typed = name.trim();
        let unknown = |message: String, help: String| Diagnostic::new(Code::UnknownName, &name.span, message, help);
        let search = "`boardwright list pictures WORD` searches them";
        if emoji::is_emoji(typed) {
            return Emoji::typed(typed).map(Source::Emoji).ok_or_else(|| {
                unknown(
                    format!("there is no picture of {typed}"),
                    format!("name a picture file, or choose another emoji; {search}"),
                )
            });
        }
        if let Some((_, wanted)) = typed.split_once(':').filter(|(prefix, _)| prefix.eq_ignore_ascii_case("emoji")) {
            return Emoji::named(wanted).or_else(|| Emoji::typed(wanted.trim())).map(Source::Emoji).ok_or_else(|| {
                unknown(
                    format!("there is no emoji called `{wanted}`"),
                    nearest(wanted, emoji::names())
                        .map_or(search.to_owned(), |near| format!("did you mean `emoji:{near}`?")),
                )
            });
        }
        if typed.contains("://") {
            return Err(Diagnostic::new(
                Code::MissingFile,
                &name.span,
                "a picture is never fetched from the web",
                "save it beside the spec, and give the file's name",
            ));
        }
        if let Some((pack, icon)) = typed.rsplit_once('#').filter(|(pack, _)| pack.to_lowercase().ends_with(".json")) {
            return Ok(Source::Icon(self.files.locate(&Spanned::new(pack.to_owned(), &name.span))?, icon.to_owned()));
        }
        if files::looks_like_path(typed) {
            return Ok(Source::File(self.files.locate(name)?));
        }
        let own = own_name(typed);
        if is_own(&own) {
            return Ok(Source::Own(own));
        }
        let emoji_name = |name: &str| format!("emoji:{}", name.replace('_', "-"));
        let near = Emoji::named(typed)
            .map(|emoji| emoji_name(emoji.name()))
            .or_else(|| nearest(&own, own_names()).map(str::to_owned));
        let help = match near.or_else(|| nearest(&own, emoji::names()).as_deref().map(emoji_name)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("{search}; a file is named with its ending, as in \"cat.jpg\""),
        };
        Err(unknown(format!("there is no picture called `{typed}`"), help))
    }

    fn load(
        &mut self,
        source: &Source,
        coloring: Coloring,
        blame: &Span,
        findings: &mut Findings,
    ) -> Result<Picture, Diagnostic> {
        let bad = |location: &dyn std::fmt::Display, fault: &str, help: &str| {
            Diagnostic::new(Code::BadFile, blame, format!("`{location}` {fault}"), help)
        };
        let broken = |name: &str| bad(&name, "cannot be drawn", "choose another picture");
        let compiled_in = |art: BuiltIn, name: &str| art.picture(coloring, &self.inks).ok_or_else(|| broken(name));
        match source {
            Source::Own(name) => compiled_in(BuiltIn::Own(name.clone()), name),
            Source::Emoji(emoji) => compiled_in(BuiltIn::Emoji(emoji.clone()), emoji.name()),
            Source::Inked(location @ Location::BuiltIn(path)) if path.ends_with(".svg") => {
                self.files.bytes(location, SizeLimit::ART, blame)?;
                compiled_in(BuiltIn::OfTheme(path.clone()), path)
            }
            Source::Icon(location, name) => {
                let foreign = Foreign { location, blame, files: self.files, is_inked: false };
                let drawing = foreign.read(&self.icon(location, name, blame)?, findings)?;
                Ok(drawing.colored(&self.inks, coloring, false).into_picture("icon"))
            }
            Source::File(location) | Source::Inked(location) => {
                let text = match photo::open(self.files, location, blame)? {
                    Opened::Photo(photo) => return Ok(photo?.into_picture()),
                    Opened::Other(bytes) => text_of(&bytes),
                };
                if !(text.trim_start().starts_with('<') && text.contains("svg")) {
                    let help = if text.trim_start().starts_with('{') {
                        "name an icon of a pack as in \"icons.json#cat\""
                    } else {
                        "save it as JPEG or PNG; a phone's HEIC photos can be shared as JPEG"
                    };
                    return Err(bad(location, "is not an SVG, PNG, JPEG or WebP picture", help));
                }
                let is_inked = matches!(source, Source::Inked(_));
                let bare = svg::without_base(&text, coloring);
                let is_afloat = bare.is_some() && coloring == Coloring::Afloat;
                let text = bare.unwrap_or(text);
                let drawing = Foreign { location, blame, files: self.files, is_inked }.read(&text, findings)?;
                let (faces, inside) = svg::annotations(&text);
                let inside = inside.map(|inside| inside.scale_from_origin(drawing.pixel));
                let unit = Some(drawing.unit());
                let picture = drawing.colored(&self.inks, coloring, is_inked).into_picture(file_name(location));
                Ok(Picture { faces, inside, unit, is_afloat, ..picture })
            }
        }
    }

    fn icon(&mut self, location: &Location, name: &str, blame: &Span) -> Result<String, Diagnostic> {
        if !self.packs.contains_key(location) {
            let bytes = self.files.bytes(location, SizeLimit::ART, blame)?;
            let mut pack = Pack::parse(&bytes).map_err(|error| {
                Diagnostic::new(
                    Code::BadFile,
                    blame,
                    format!("`{location}` is not an Iconify pack: {error}"),
                    "use a pack's icons.json, which has `prefix` and `icons`",
                )
            })?;
            // An npm package keeps the author and the licence in a file of their own.
            let folder = files::parent(location);
            let info = files::join(&folder, "info.json");
            if self.files.confine(&info, &folder, blame).is_ok()
                && let Ok(info) = self.files.bytes(&info, SizeLimit::TEXT, blame)
            {
                pack.add_info(&info);
            }
            self.credits.insert(pack.credit());
            self.packs.insert(location.clone(), Rc::new(pack));
        }
        let pack = &self.packs[location];
        pack.svg(name, self.ink).ok_or_else(|| {
            let help = nearest(name, pack.names())
                .map_or("its names are the keys of `icons` in that file".to_owned(), |near| {
                    format!("did you mean `{near}`?")
                });
            Diagnostic::new(Code::UnknownName, blame, format!("`{location}` has no icon called `{name}`"), help)
        })
    }
}
