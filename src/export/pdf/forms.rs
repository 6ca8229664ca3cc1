//! Turns the draft's extra pages into forms, and gives each stream the resources that it names.
//!
//! One dictionary for all would be simpler, but it would refer to itself, which some viewers refuse to follow.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::Rect;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use rayon::prelude::*;

use super::content::{self, Form, FormKind, Shared};
use super::deflate;
use super::resources::{self, reals};
use super::stream::{Content, Needs};
use crate::scene::Symbol;

const SYMBOLS_PER_JOB: usize = 8;

/// Every resource of a document.
struct Catalog {
    fonts: Object,
    /// Each comes with the key of the dictionary that it is listed in.
    by_name: BTreeMap<String, (&'static str, Object)>,
}

/// Makes the form of each symbol that needs no resources.
pub fn plain(symbols: Vec<(String, Arc<Symbol>)>) -> Vec<(String, Stream)> {
    let form = |buffer: &mut Vec<u8>, (name, symbol): (String, Arc<Symbol>)| {
        let Rect { x0, y0, x1, y1 } = symbol.bounds;
        let header = dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => reals([x0, y0, x1, y1]), "Resources" => Dictionary::new() };
        *buffer = content::plain_symbol(&symbol, std::mem::take(buffer));
        (name, deflate::stream(header, buffer))
    };
    symbols.into_par_iter().with_max_len(SYMBOLS_PER_JOB).map_init(Vec::new, form).collect()
}

/// Adds the forms and all other resources to a document, and gives the dictionary of resources for its pages.
/// `form_pages` are the pages of the draft that stand for forms.
pub fn add(
    document: &mut Document,
    shared: &Shared,
    plain_symbols: Vec<(String, Stream)>,
    fonts: Object,
    form_pages: &[ObjectId],
    pages: &[Content],
) -> lopdf::Result<ObjectId> {
    let mut by_name = BTreeMap::new();
    for (number, image) in shared.images.met.iter().enumerate() {
        if let Some(pixels) = image.pixels.get() {
            let image = resources::image(pixels, document);
            by_name.insert(format!("I{number}"), ("XObject", document.add_object(image).into()));
        }
    }
    for (name, form) in plain_symbols {
        by_name.insert(name, ("XObject", document.add_object(form).into()));
    }
    // Many gradients have the same colours in other places.
    let mut functions = BTreeMap::new();
    for (number, gradient) in shared.gradients.met.iter().enumerate() {
        let colors: Vec<_> = gradient.stops.iter().map(|stop| (stop.offset.to_bits(), stop.color)).collect();
        let function = *functions.entry(colors).or_insert_with(|| document.add_object(resources::function(gradient)));
        let shading = document.add_object(resources::shading(gradient, function));
        by_name.insert(format!("G{number}"), ("Shading", shading.into()));
    }
    for &opacity in &shared.opacities {
        by_name.insert(format!("A{opacity}"), ("ExtGState", resources::opacity(opacity).into()));
    }
    for &blend in &shared.blends {
        by_name.insert(blend.name().to_owned(), ("ExtGState", resources::blend(blend).into()));
    }
    let mut catalog = Catalog { fonts, by_name };
    // A form is stored after all those that it uses.
    for (form, &page) in shared.forms.iter().zip(form_pages) {
        let id = document.get_dictionary(page)?.get(b"Contents")?.as_reference()?;
        document.get_object_mut(id)?.as_stream_mut()?.dict.extend(&header(form, &catalog));
        let entry = match form.kind {
            FormKind::Symbol | FormKind::Layer => ("XObject", id.into()),
            FormKind::Mask(kind) => ("ExtGState", resources::soft_mask(kind, id).into()),
            FormKind::Tile(_) => ("Pattern", id.into()),
        };
        catalog.by_name.insert(form.name.clone(), entry);
    }
    let names = pages.iter().flat_map(|page| page.needs.names.iter().cloned()).collect();
    Ok(document.add_object(catalog.select(&Needs { names, fonts: true, ..Needs::default() })))
}

fn header(form: &Form, catalog: &Catalog) -> Dictionary {
    let mut header = match form.kind {
        FormKind::Symbol => dictionary! { "Type" => "XObject", "Subtype" => "Form" },
        FormKind::Layer | FormKind::Mask(_) => {
            dictionary! { "Type" => "XObject", "Subtype" => "Form", "Group" => resources::transparency_group() }
        }
        FormKind::Tile(transform) => resources::tiling(form.bounds.size(), transform),
    };
    let Rect { x0, y0, x1, y1 } = form.bounds;
    header.set("BBox", reals([x0, y0, x1, y1]));
    header.set("Resources", catalog.select(&form.content.needs));
    header
}

impl Catalog {
    /// Makes the dictionary of the resources that a stream needs.
    fn select(&self, needs: &Needs) -> Dictionary {
        let mut lists: BTreeMap<&str, Dictionary> = BTreeMap::new();
        for name in &needs.names {
            if let Some((list, resource)) = self.by_name.get(name) {
                lists.entry(list).or_default().set(name.as_str(), resource.clone());
            }
        }
        let mut selected: Dictionary = lists.into_iter().map(|(list, entries)| (list, entries.into())).collect();
        if needs.fonts {
            selected.set("Font", self.fonts.clone());
        }
        selected
    }
}
