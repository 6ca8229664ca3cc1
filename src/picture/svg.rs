//! Reading SVG. A file never fetches a URL, runs a script, or reads a file outside its own folder.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use kurbo::Rect;
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Tree, fontdb, roxmltree};

use super::photo::{self, Photo};
use super::{Facing, Picture, svg_tree};
use crate::diagnostic::{Code, Diagnostic, Location, Span};
use crate::files::{self, Files, SizeLimit};
use crate::fonts::{CATALOG, built_in_faces};
use crate::scene::Item;

/// With every `<use>` written out.
const MOST_ELEMENTS: usize = 100_000;
const DEEPEST: usize = 100;
/// The longer side that art is scaled to, so that two decimals place a point finely enough.
const OWN_SIDE: Option<f64> = None;
const FOREIGN_SIDE: Option<f64> = Some(1000.0);

pub struct Drawing {
    pub view: Rect,
    pub items: Vec<Item>,
    pub photos: Vec<(Rc<Photo>, f64)>,
}

impl Drawing {
    pub fn into_picture(self, name: &str) -> Picture {
        Picture { photos: self.photos, ..Picture::new(name, self.view, self.items) }
    }
}

/// Art that is compiled in is parsed once, however many games and threads use it.
pub fn parsed(key: &str, text: &str) -> Option<Arc<Tree>> {
    type Slot = Arc<OnceLock<Option<Arc<Tree>>>>;
    static PARSED: Mutex<BTreeMap<String, Slot>> = Mutex::new(BTreeMap::new());
    let slot = Arc::clone(PARSED.lock().unwrap_or_else(PoisonError::into_inner).entry(key.to_owned()).or_default());
    slot.get_or_init(|| Tree::from_str(text, &usvg::Options::default()).ok().map(Arc::new)).clone()
}

pub fn built_in(key: &str, text: &str) -> Option<Drawing> {
    let tree = parsed(key, text)?;
    Some(svg_tree::convert(&tree, if tree.size().height() < 100.0 { FOREIGN_SIDE } else { OWN_SIDE }))
}

/// What the root element of one of our own pictures says: the way it looks, and where another can stand in it.
pub fn annotations(text: &str) -> (Option<Facing>, Option<Rect>) {
    let attribute = |name: &str| text.split_once('>')?.0.split_once(name)?.1.split('"').nth(1);
    let faces = attribute("data-faces").map(|way| if way == "left" { Facing::Left } else { Facing::Right });
    let numbers: Vec<f64> = attribute("data-inside")
        .iter()
        .flat_map(|list| list.split(' '))
        .filter_map(|number| number.parse().ok())
        .collect();
    (faces, <[f64; 4]>::try_from(numbers).ok().map(|[x, y, width, height]| Rect::new(x, y, x + width, y + height)))
}

/// Text in art is set in the built-in fonts, so that it is the same on every machine.
static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    built_in_faces().for_each(|face| drop(database.load_font_source(fontdb::Source::Binary(Arc::new(face)))));
    if let [serif, sans, ..] = &CATALOG[..] {
        database.set_serif_family(&serif.name);
        database.set_sans_serif_family(&sans.name);
    }
    Arc::new(database)
});

/// The user's art, in the file at `location` that was named at `blame`.
pub struct Foreign<'a> {
    pub location: &'a Location,
    pub blame: &'a Span,
    pub files: &'a Files<'a>,
}

impl Foreign<'_> {
    fn fault(&self, code: Code, fault: &str, help: &str) -> Diagnostic {
        Diagnostic::new(code, self.blame, format!("`{}` {fault}", self.location), help)
    }

    pub fn read(&self, text: &str) -> Result<Drawing, Diagnostic> {
        let too_large = |fault: &str| self.fault(Code::Limit, fault, "simplify it, or export it as PNG");
        let bad = |error: &dyn std::fmt::Display| {
            self.fault(
                Code::BadFile,
                &format!("is not a sound SVG: {error}"),
                "open it in a drawing program and save it again as plain SVG",
            )
        };
        if nesting(text) > DEEPEST {
            return Err(too_large(&format!("has elements nested more than {DEEPEST} deep")));
        }
        // Browsers do without the namespace in a web page, so SVG copied from one often lacks it.
        let with_namespace = if text.contains("http://www.w3.org/2000/svg") {
            text.into()
        } else {
            text.replacen("<svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"", 1)
        };
        let too_many = || too_large(&format!("has more than {MOST_ELEMENTS} elements"));
        let options =
            roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 4 * MOST_ELEMENTS as u32, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(with_namespace.trim_start(), options);
        let document = document
            .map_err(|error| if error == roxmltree::Error::NodesLimitReached { too_many() } else { bad(&error) })?;
        if !is_modest(&document) {
            return Err(too_many());
        }
        let linked = self.linked(&document)?;
        let refused = Mutex::new(None);
        let (location, blame) = (self.location, self.blame);
        let accept = |bytes| {
            image(bytes, location, blame)
                .map_err(|fault| *refused.lock().unwrap_or_else(PoisonError::into_inner) = Some(fault))
                .ok()
        };
        let image_href_resolver = ImageHrefResolver {
            resolve_data: Box::new(|_, bytes, _| accept(bytes)),
            resolve_string: Box::new(|href, _| accept(Arc::clone(linked.get(href)?))),
        };
        let options = usvg::Options {
            image_href_resolver,
            fontdb: Arc::clone(&FONTS),
            max_depth: 2 * DEEPEST as u32,
            ..Default::default()
        };
        let tree = Arc::new(Tree::from_xmltree(&document, &options).map_err(|error| bad(&error))?);
        if let Some(fault) = refused.lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Err(fault);
        }
        if let Some(text) = svg_tree::unset_text(tree.root()) {
            return Err(self.fault(
                Code::MissingGlyph,
                &format!("has the text `{text}`, which no built-in font can set"),
                "convert its text to paths in a drawing program",
            ));
        }
        let drawing = svg_tree::convert(&tree, FOREIGN_SIDE);
        if drawing.items.is_empty() {
            return Err(self.fault(
                Code::BadFile,
                "draws nothing",
                "open it in a drawing program and save it again as plain SVG",
            ));
        }
        Ok(drawing)
    }

    /// The files that its `<image>` elements name.
    fn linked(&self, document: &roxmltree::Document<'_>) -> Result<BTreeMap<String, Arc<Vec<u8>>>, Diagnostic> {
        let folder = files::parent(self.location);
        let mut linked = BTreeMap::new();
        let images =
            document.descendants().filter(|node| matches!(node.tag_name().name(), "image" | "feImage" | "use"));
        for href in
            images.filter_map(href).filter(|href| !href.trim_start().starts_with("data:") && !href.starts_with('#'))
        {
            let target = files::join(&folder, &href.replace("%20", " "));
            if href.contains([':', '#']) || !self.files.lies_in(&target, &folder) {
                let fault = format!("refers to `{href}`, which is no picture file in its own folder");
                return Err(self.fault(
                    Code::BadFile,
                    &fault,
                    "embed that picture in the SVG, or put it beside the SVG",
                ));
            }
            if !linked.contains_key(href) {
                linked.insert(
                    href.to_owned(),
                    Arc::new(self.files.bytes(&target, SizeLimit::ART, self.blame)?.into_owned()),
                );
            }
        }
        Ok(linked)
    }
}

fn image(bytes: Arc<Vec<u8>>, location: &Location, blame: &Span) -> Result<ImageKind, Diagnostic> {
    let kind = match image::guess_format(&bytes) {
        Ok(image::ImageFormat::Png) => ImageKind::PNG,
        Ok(image::ImageFormat::Jpeg) => ImageKind::JPEG,
        Ok(image::ImageFormat::WebP) => ImageKind::WEBP,
        _ => {
            return Err(Diagnostic::new(
                Code::BadFile,
                blame,
                format!("`{location}` holds an image that is no PNG, JPEG or WebP"),
                "in a drawing program, put that image's shapes into the SVG itself",
            ));
        }
    };
    photo::measure(&bytes, location, blame)?;
    Ok(kind(bytes))
}

fn href<'a>(node: roxmltree::Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == "href").map(|attribute| attribute.value())
}

/// How deep its elements go, found without the recursion that a parser would overflow in.
fn nesting(text: &str) -> usize {
    let (mut depth, mut deepest) = (0usize, 0);
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?'])) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/')) {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}

/// Whether it stays within the limit with every `<use>` written out.
fn is_modest(document: &roxmltree::Document<'_>) -> bool {
    let by_id: BTreeMap<_, _> = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut pending = vec![document.root_element()];
    let mut met = 0;
    while let Some(node) = pending.pop().filter(|_| met + pending.len() <= MOST_ELEMENTS) {
        met += 1;
        pending.extend(node.children().filter(|child| child.is_element()));
        pending.extend(
            href(node).filter(|_| node.has_tag_name("use")).and_then(|href| by_id.get(href.strip_prefix('#')?)),
        );
    }
    met + pending.len() <= MOST_ELEMENTS
}
