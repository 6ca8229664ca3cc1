//! Has printpdf make the document, and sets right what it leaves out or gets wrong.
//!
//! printpdf 0.12 writes forms without a box, a TrimBox as a size, and random ids. So a form that may
//! have text goes in as a further page and is turned into a form here, and boxes, ids and info are replaced.

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, StringFormat, dictionary, text_string};
use printpdf::{Mm, PdfDocument, PdfPage, PdfSaveOptions};
use rayon::prelude::*;

use super::content::Shared;
use super::resources::{self, reals};
use super::stream::Content;
use super::{deflate, forms};
use crate::fingerprint::Fingerprint;
use crate::geometry::POINT;
use crate::scene::{Page, Sheet};

pub fn assemble(
    sheet: &Sheet,
    mut contents: Vec<Content>,
    mut shared: Shared,
    date: Option<i64>,
) -> Result<Vec<u8>, String> {
    let symbols = std::mem::take(&mut shared.plain_symbols);
    let (document, symbols) = rayon::join(|| draft(sheet, &mut contents, &mut shared), || forms::plain(symbols));
    let mut document = document?;
    complete(&mut document, sheet, &contents, &shared, symbols, date).map_err(|error| error.to_string())?;
    let streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    let mut bytes = Vec::with_capacity(2 * streams.map(|stream| stream.content.len()).sum::<usize>());
    document.save_to(&mut bytes).map_err(|error| error.to_string())?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// Has printpdf make a document of the fonts and the operators, which it takes away.
fn draft(sheet: &Sheet, contents: &mut [Content], shared: &mut Shared) -> Result<Document, String> {
    let mut draft = PdfDocument::new(&sheet.title);
    draft.resources.fonts.map.extend(shared.fonts.embedded()?);
    let form_operators = shared.forms.iter_mut().map(|form| std::mem::take(&mut form.content.operators));
    let pages = contents.iter_mut().map(|content| std::mem::take(&mut content.operators));
    draft.pages = pages.chain(form_operators).map(|operators| PdfPage::new(Mm(1.0), Mm(1.0), operators)).collect();
    let options = PdfSaveOptions { optimize: false, subset_fonts: false, secure: false, ..Default::default() };
    let mut document = draft.to_lopdf_document(&options, &mut Vec::new());
    drop(draft);
    compress(&mut document);
    Ok(document)
}

/// Turns the draft from printpdf into the finished document.
fn complete(
    document: &mut Document,
    sheet: &Sheet,
    contents: &[Content],
    shared: &Shared,
    plain_symbols: Vec<(String, Stream)>,
    date: Option<i64>,
) -> lopdf::Result<()> {
    let mut pages: Vec<ObjectId> = document.page_iter().collect();
    let fonts = match pages.first() {
        Some(&page) => document.get_dict_in_dict(document.get_dictionary(page)?, b"Resources")?.get(b"Font")?.clone(),
        None => Dictionary::new().into(),
    };
    let form_pages = pages.split_off(sheet.pages.len());
    let resources = forms::add(document, shared, plain_symbols, fonts, &form_pages, contents)?;
    for ((&id, page), content) in pages.iter().zip(&sheet.pages).zip(contents) {
        let dictionary = document.get_dictionary_mut(id)?;
        set_boxes(dictionary, page, resources);
        if content.needs.transparency {
            dictionary.set("Group", resources::transparency_group());
        }
    }
    let tree = document.catalog()?.get(b"Pages")?.as_reference()?;
    let kids: Vec<Object> = pages.iter().copied().map(Object::from).collect();
    document.set_object(tree, dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids });
    let mut catalog = dictionary! {
        "Type" => "Catalog",
        "Pages" => tree,
        "Lang" => text_string(&sheet.language),
        "ViewerPreferences" => dictionary! { "PrintScaling" => "None", "DisplayDocTitle" => true },
    };
    if let Some(outline) = outline(document, sheet, &pages) {
        catalog.set("Outlines", outline);
        catalog.set("PageMode", "UseOutlines");
    }
    let mut info = dictionary! { "Title" => text_string(&sheet.title), "Creator" => text_string("boardwright") };
    if let Some(seconds) = date {
        info.set("CreationDate", Object::string_literal(pdf_date(seconds)));
    }
    document.trailer = dictionary! { "Root" => document.add_object(catalog), "Info" => document.add_object(info) };
    document.version = "1.7".to_owned();
    document.prune_objects();
    document.renumber_objects();
    compress(document);
    let id = Object::String(fingerprint(document).0.to_be_bytes().to_vec(), StringFormat::Hexadecimal);
    document.trailer.set("ID", vec![id.clone(), id]);
    Ok(())
}

fn compress(document: &mut Document) {
    let streams: Vec<_> = document.objects.values_mut().filter_map(|object| object.as_stream_mut().ok()).collect();
    streams.into_par_iter().with_max_len(1).for_each(deflate::compress);
}

fn set_boxes(dictionary: &mut Dictionary, page: &Page, resources: ObjectId) {
    let media = page.media().size();
    let inset = |by: f64| reals([by, by, media.width - by, media.height - by].map(|length| length / POINT));
    dictionary.set("MediaBox", inset(0.0));
    dictionary.set("BleedBox", inset(page.surround - page.bleed));
    dictionary.set("TrimBox", inset(page.surround));
    dictionary.set("Resources", resources);
    dictionary.remove(b"CropBox");
    dictionary.remove(b"Annots");
}

fn outline(document: &mut Document, sheet: &Sheet, pages: &[ObjectId]) -> Option<ObjectId> {
    let marked: Vec<_> =
        sheet.pages.iter().zip(pages).filter_map(|(page, id)| Some((page.bookmark.as_ref()?, *id))).collect();
    let ids: Vec<_> = marked.iter().map(|_| document.new_object_id()).collect();
    let root = dictionary! { "Type" => "Outlines", "First" => *ids.first()?, "Last" => *ids.last()?, "Count" => ids.len() as i64 };
    let root = document.add_object(root);
    for (index, (title, page)) in marked.into_iter().enumerate() {
        let mut entry =
            dictionary! { "Title" => text_string(title), "Parent" => root, "Dest" => vec![page.into(), "Fit".into()] };
        for (key, neighbor) in [("Prev", index.checked_sub(1)), ("Next", Some(index + 1))] {
            if let Some(&id) = neighbor.and_then(|neighbor| ids.get(neighbor)) {
                entry.set(key, id);
            }
        }
        document.set_object(ids[index], entry);
    }
    Some(root)
}

/// Hashes every stream, so that the same document has the same id.
fn fingerprint(document: &Document) -> Fingerprint {
    let streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    streams.fold(Fingerprint::default(), |hash, stream| hash.and(&stream.content))
}

fn pdf_date(seconds: i64) -> String {
    let moment = time::OffsetDateTime::from_unix_timestamp(seconds).unwrap_or(time::OffsetDateTime::UNIX_EPOCH);
    let ((year, month, day), (hour, minute, second)) = (moment.to_calendar_date(), moment.to_hms());
    format!("D:{year:04}{:02}{day:02}{hour:02}{minute:02}{second:02}Z", u8::from(month))
}
