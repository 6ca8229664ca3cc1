//! Which fonts there are: those compiled in, the user's files, and the system's where one is named.

mod faces;

use std::sync::{Arc, LazyLock};

use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride};
use serde::Deserialize;
use skrifa::MetadataProvider;

pub use self::faces::{files_to_fetch, register_built_in};
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Span, Spanned, nearest};
use crate::files::{self, Files, SizeLimit, builtin};

/// This folder lies beside the spec. Its fonts can be named by family, and fill in what the theme's fonts lack.
const OWN_FOLDER: &str = "fonts";
const ENDINGS: [&str; 6] = [".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"];

#[derive(Deserialize)]
pub struct Family {
    pub name: String,
    pub covers: String,
    /// The file in `fonts/` that holds its notice.
    pub license: String,
}

/// The families that are compiled in, in the order of fallback.
pub static CATALOG: LazyLock<Vec<Family>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Catalog {
        family: Vec<Family>,
    }
    builtin::bytes("fonts/catalog.toml")
        .and_then(|bytes| toml::from_slice::<Catalog>(bytes).ok())
        .map_or(Vec::new(), |catalog| catalog.family)
});

static BUILT_IN: LazyLock<Collection> = LazyLock::new(|| {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
    register_built_in(|face| drop(collection.register_fonts(Blob::new(face), None)));
    collection
});

/// Says whether a character is one of Unicode's spacing modifiers, such as the ˈ and ː of phonetic writing.
pub fn is_phonetic_mark(character: char) -> bool {
    matches!(character, '\u{2b9}'..='\u{2df}' | '\u{2ec}'..='\u{2ff}')
}

/// Names the family that sets the phonetic marks in a text of `family`. The built-in Noto Sans gives them no width, so
/// that they would print over the next letter.
pub fn family_for_phonetic_marks(family: &str) -> &str {
    if family.eq_ignore_ascii_case("Noto Sans") { "DejaVu Sans" } else { family }
}

/// The fonts that a theme asks for. Each is a family's name or a file.
#[derive(Clone, Debug, Default)]
pub struct FontChoice {
    /// The fonts for titles, body text, numbers and headings, in that order.
    pub by_role: [Option<Spanned<String>>; 4],
    pub fallbacks: Vec<Spanned<String>>,
}

#[derive(Clone)]
pub struct Fonts {
    pub collection: Collection,
    pub by_role: [String; 4],
    pub fallbacks: Vec<String>,
    /// Where the first font that is not compiled in was named.
    pub first_user_font: Option<Span>,
}

impl Fonts {
    /// Loads the chosen fonts. One that cannot be had is reported, and the first built-in one stands in for it.
    pub fn load(choice: &FontChoice, files: &Files, spec: &Span, findings: &mut Findings) -> Self {
        let mut fonts = Self {
            collection: BUILT_IN.clone(),
            by_role: Default::default(),
            fallbacks: Vec::new(),
            first_user_font: None,
        };
        let folder = files.beside_spec(OWN_FOLDER);
        let names =
            if matches!(folder, Location::File(_)) { files.entries(&folder).unwrap_or_default() } else { Vec::new() };
        let mut own = Vec::new();
        for name in names.iter().filter(|name| is_file_name(name)) {
            own.extend(
                findings.take(fonts.add_file(&files::join(&folder, name), None, files, spec)).into_iter().flatten(),
            );
        }
        let default = CATALOG.first().map(|family| family.name.clone()).unwrap_or_default();
        let mut family = |named: &Spanned<String>| findings.take(fonts.family(named, files));
        let by_role = choice
            .by_role
            .each_ref()
            .map(|named| named.as_ref().and_then(&mut family).unwrap_or_else(|| default.clone()));
        let named: Vec<_> = choice.fallbacks.iter().filter_map(family).collect();
        let fallbacks = named.into_iter().chain(CATALOG.iter().map(|family| family.name.clone())).chain(own).collect();
        Self { by_role, fallbacks, ..fonts }
    }

    /// Loads a font if need be, and gives the name under which it is in the collection.
    fn family(&mut self, named: &Spanned<String>, files: &Files) -> Result<String, Diagnostic> {
        let name = named.trim();
        if is_file_name(name) || name.contains(['/', '\\']) {
            let location = files.locate(named)?;
            let name = format!("file {location}");
            if self.collection.family_id(&name).is_none() {
                self.add_file(&location, Some(&name), files, &named.span)?;
            }
            return Ok(name);
        }
        if self.collection.family_id(name).is_some() {
            return Ok(name.to_owned());
        }
        for path in files.system.font_files(name) {
            let families = self.add_file(&Location::File(path), None, files, &named.span)?;
            // A family may go by a second name, in another language or for older programs.
            if let ([only], None) = (&families[..], self.collection.family_id(name)) {
                return Ok(only.clone());
            }
        }
        if self.collection.family_id(name).is_some() {
            return Ok(name.to_owned());
        }
        let mut known: Vec<String> =
            self.collection.family_names().map(str::to_owned).chain(files.system.font_families()).collect();
        known.sort();
        let help = match nearest(name, &known) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!(
                "`boardwright list fonts` shows the families; a font's file can go in a folder `{OWN_FOLDER}` beside the spec"
            ),
        };
        Err(Diagnostic::new(Code::UnknownName, &named.span, format!("there is no font called `{name}`"), help))
    }

    /// Adds a file to the collection, and lists the families that it belongs to.
    fn add_file(
        &mut self,
        location: &Location,
        name: Option<&str>,
        files: &Files,
        blame: &Span,
    ) -> Result<Vec<String>, Diagnostic> {
        let bytes = files.bytes(location, SizeLimit::ART, blame)?;
        let bad =
            |fault: &str, help: &str| Err(Diagnostic::new(Code::BadFile, blame, format!("`{location}` {fault}"), help));
        if bytes.starts_with(b"wOF") {
            return bad("is a web font", "use the same font's .ttf or .otf file");
        }
        match skrifa::FontRef::from_index(&bytes, 0) {
            Err(_) => return bad("is not a font", "use a .ttf or .otf file"),
            Ok(font) if font.outline_glyphs().format().is_none() => {
                return bad("has no outlines", "use a font that is not made of bitmaps; emoji need no font");
            }
            Ok(_) => {}
        }
        let renamed = name.map(|name| FontInfoOverride { family_name: Some(name), ..Default::default() });
        let added = self.collection.register_fonts(Blob::new(Arc::new(bytes)), renamed);
        let mut families: Vec<_> =
            added.iter().filter_map(|(id, _)| self.collection.family_name(*id).map(str::to_owned)).collect();
        families.sort();
        if families.is_empty() {
            return bad("is a damaged font", "get the file again");
        }
        self.first_user_font.get_or_insert_with(|| blame.clone());
        Ok(families)
    }
}

fn is_file_name(name: &str) -> bool {
    ENDINGS.iter().any(|ending| name.to_ascii_lowercase().ends_with(ending))
}
