//! Has printpdf make the document, and sets right what it leaves out or gets wrong.
//!
//! printpdf 0.12 writes forms without a box, a TrimBox as a size, and random ids. So each form
//! goes in as a further page and is turned into a form here, and boxes, ids and info are replaced.

use flate2::{Compress, Compression, FlushCompress, Status};
use kurbo::Rect;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, StringFormat, dictionary, text_string};
use printpdf::{Mm, Op, PdfDocument, PdfPage, PdfSaveOptions};

use super::content::{Form, Shared};
use super::resources::{self, reals};
use crate::fingerprint::Fingerprint;
use crate::geometry::POINT;
use crate::scene::{Page, Sheet};

const COMPRESSION: u32 = 2;
const SHORTEST_COMPRESSED: usize = 200;

pub fn assemble(sheet: &Sheet, pages: Vec<Vec<Op>>, mut shared: Shared, date: Option<i64>) -> Result<Vec<u8>, String> {
    let mut draft = PdfDocument::new(&sheet.title);
    draft.resources.fonts.map.extend(shared.fonts.embedded()?);
    let forms = shared.forms.iter_mut().map(|form| std::mem::take(&mut form.operators));
    draft.pages = pages.into_iter().chain(forms).map(|operators| PdfPage::new(Mm(1.0), Mm(1.0), operators)).collect();
    let options = PdfSaveOptions { optimize: false, subset_fonts: false, secure: false, ..Default::default() };
    let mut document = draft.to_lopdf_document(&options, &mut Vec::new());
    drop(draft);
    mend(&mut document, sheet, &shared, date).map_err(|error| error.to_string())?;
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

fn mend(document: &mut Document, sheet: &Sheet, shared: &Shared, date: Option<i64>) -> lopdf::Result<()> {
    let mut pages: Vec<ObjectId> = document.page_iter().collect();
    let fonts = match pages.first() {
        Some(&page) => document.get_dict_in_dict(document.get_dictionary(page)?, b"Resources")?.get(b"Font")?.clone(),
        None => Dictionary::new().into(),
    };
    let resources = document.new_object_id();
    let mut objects = Dictionary::new();
    for (form, page) in shared.forms.iter().zip(pages.split_off(sheet.pages.len())) {
        objects.set(form.name.as_str(), into_form(document, page, form, resources)?);
    }
    for (number, pixels) in
        shared.images.met.iter().enumerate().filter_map(|(number, image)| Some((number, image.pixels.get()?)))
    {
        let image = resources::image(pixels, document);
        objects.set(format!("I{number}"), document.add_object(image));
    }
    let shadings = shared
        .gradients
        .met
        .iter()
        .enumerate()
        .map(|(number, gradient)| (format!("G{number}"), resources::shading(gradient).into()));
    let opacities = shared.opacities.iter().map(|&opacity| (format!("A{opacity}"), resources::opacity(opacity).into()));
    let (shadings, opacities) = (Dictionary::from_iter(shadings), Dictionary::from_iter(opacities));
    document.set_object(
        resources,
        dictionary! { "Font" => fonts, "XObject" => objects, "Shading" => shadings, "ExtGState" => opacities },
    );

    for (&id, page) in pages.iter().zip(&sheet.pages) {
        set_boxes(document.get_dictionary_mut(id)?, page, resources);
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

/// lopdf's own makes a new compressor for each stream and sets it to its slowest, which was half of an export's time.
fn compress(document: &mut Document) {
    let streams = document.objects.values_mut().filter_map(|object| object.as_stream_mut().ok());
    let mut streams: Vec<_> =
        streams.filter(|stream| !stream.dict.has(b"Filter") && stream.content.len() > SHORTEST_COMPRESSED).collect();
    // A page's own stream is most of the work, so it goes to one core and all the rest to another.
    let longest =
        (0..streams.len()).max_by_key(|&index| streams[index].content.len()).map(|index| streams.swap_remove(index));
    rayon::join(|| deflate(longest), || deflate(streams));
}

fn deflate<'a>(streams: impl IntoIterator<Item = &'a mut Stream>) {
    let mut compressor = Compress::new(Compression::new(COMPRESSION), true);
    for stream in streams {
        let mut packed = Vec::with_capacity(stream.content.len());
        // What does not come out shorter stays as it is.
        if compressor
            .compress_vec(&stream.content, &mut packed, FlushCompress::Finish)
            .is_ok_and(|status| status == Status::StreamEnd)
        {
            stream.dict.set("Filter", "FlateDecode");
            stream.set_content(packed);
        }
        compressor.reset();
    }
}

fn into_form(document: &mut Document, page: ObjectId, form: &Form, resources: ObjectId) -> lopdf::Result<ObjectId> {
    let id = document.get_dictionary(page)?.get(b"Contents")?.as_reference()?;
    let header = &mut document.get_object_mut(id)?.as_stream_mut()?.dict;
    let Rect { x0, y0, x1, y1 } = form.bounds;
    header.extend(&dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => reals([x0, y0, x1, y1]), "Resources" => resources });
    if form.is_group {
        header.set("Group", dictionary! { "S" => "Transparency", "CS" => "DeviceRGB" });
    }
    Ok(id)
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
            neighbor.and_then(|neighbor| ids.get(neighbor)).inspect(|&&id| entry.set(key, id));
        }
        document.set_object(ids[index], entry);
    }
    Some(root)
}

/// Of every stream, so that the same document has the same id.
fn fingerprint(document: &Document) -> Fingerprint {
    let streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    streams.fold(Fingerprint::default(), |hash, stream| hash.and(&stream.content))
}

fn pdf_date(seconds: i64) -> String {
    let moment = time::OffsetDateTime::from_unix_timestamp(seconds).unwrap_or(time::OffsetDateTime::UNIX_EPOCH);
    let ((year, month, day), (hour, minute, second)) = (moment.to_calendar_date(), moment.to_hms());
    format!("D:{year:04}{:02}{day:02}{hour:02}{minute:02}{second:02}Z", u8::from(month))
}
