//! Rewrites an SVG as browsers read it today in the older, plainer SVG that usvg reads.
//!
//! Every style becomes an attribute, with its variables, colours and units worked out. Images are named by number.

mod color;
mod inspect;
mod properties;
mod sheet;
mod style;
mod syntax;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use quick_xml::escape::escape;
use resvg::usvg::roxmltree::{Document, NS_XML_URI, Node};

use self::properties::Kind;
use self::sheet::Sheet;
use self::style::{Inherited, Style, is_property_attribute};
use self::variables::Variables;
use super::DEEPEST;
use super::shapes::NON_SCALING_MARK;
use super::unsupported::{Unsupported, Warnings};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// The plain SVG may be this long, in bytes.
const LONGEST: usize = 100 << 20;
/// usvg draws none of these elements, nor anything in them.
const LEFT_OUT: [&str; 8] =
    ["style", "script", "metadata", "title", "desc", "foreignObject", "flowRoot", "meshgradient"];
/// These attributes are worked into others, or mean nothing to a browser or on paper.
const DROPPED: [&str; 7] = ["style", "class", "id", "href", "requiredFeatures", "shape-rendering", "text-rendering"];

pub struct Plain<'a> {
    pub text: String,
    /// The address of each image, by its number.
    pub images: Vec<&'a str>,
}

/// Rewrites a document, and warns of what cannot be kept. Gives `None` if the result would be too long.
pub fn rewrite<'a>(document: &'a Document<'_>, warnings: &mut Warnings) -> Option<Plain<'a>> {
    let is_css = |node: &Node<'_, '_>| {
        node.tag_name().name() == "style" && matches!(node.attribute("type"), None | Some("" | "text/css"))
    };
    let styles: Vec<_> =
        document.descendants().filter(is_css).map(|node| (sheet::text_of(node), node.range().start)).collect();
    let mut sheet = Sheet::default();
    for (text, offset) in &styles {
        sheet.add(text, *offset, warnings);
    }
    for node in document.root().children() {
        if let Some(link) = node.pi().filter(|instruction| instruction.target == "xml-stylesheet") {
            warnings.add_at(Unsupported::OtherFile(link.value.unwrap_or_default().to_owned()), node.range().start);
        }
    }
    let mut by_id = BTreeMap::new();
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            by_id.entry(id).or_insert(node);
        }
    }
    let mut writer = Writer {
        sheet: &sheet,
        by_id,
        warnings,
        plain: Plain { text: String::new(), images: Vec::new() },
        image_numbers: BTreeMap::new(),
        root_variables: Rc::default(),
        copies: 0,
        completed: BTreeSet::new(),
        depth: 0,
    };
    writer.element(document.root_element(), &Inherited::default(), Id::Own);
    writer.warnings.0.retain(|warning| {
        let is_completed = warning.offset.is_some_and(|offset| writer.completed.contains(&offset));
        !(is_completed && matches!(warning.part, Unsupported::UndefinedVariable(_)))
    });
    Some(writer.plain).filter(|plain| plain.text.len() <= LONGEST)
}

/// Gives the address that an element refers to. The newer attribute wins over `xlink:href`.
pub fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let in_namespace =
        |namespace| node.attributes().find(|found| found.name() == "href" && found.namespace() == namespace);
    in_namespace(None).or_else(|| in_namespace(Some(XLINK))).map(|attribute| attribute.value().trim())
}

/// Tells whether the plain SVG lacks an element, and all that is in it.
pub fn leaves_out(node: Node<'_, '_>) -> bool {
    let is_foreign = !matches!(node.tag_name().namespace(), None | Some(SVG)) && node.parent_element().is_some();
    is_foreign || LEFT_OUT.contains(&node.tag_name().name())
}

/// The id that an element is written with.
#[derive(Clone, Copy)]
enum Id<'a> {
    Own,
    /// The element is a copy, with this id.
    New(&'a str),
    /// The element is inside a copy, and leaves its id to the original.
    None,
}

struct Writer<'a, 'input, 'work> {
    sheet: &'work Sheet<'work>,
    by_id: BTreeMap<&'a str, Node<'a, 'input>>,
    warnings: &'work mut Warnings,
    plain: Plain<'a>,
    image_numbers: BTreeMap<&'a str, usize>,
    root_variables: Rc<Variables>,
    copies: usize,
    /// The offsets of the elements that have a copy in which every variable is defined.
    completed: BTreeSet<usize>,
    depth: usize,
}

impl<'a, 'input> Writer<'a, 'input, '_> {
    fn element(&mut self, node: Node<'a, 'input>, parent: &Inherited, id: Id<'_>) {
        // SVG that was copied from a web page often has no namespace.
        let is_svg = matches!(node.tag_name().namespace(), None | Some(SVG));
        if (!is_svg && self.depth > 0) || self.plain.text.len() > LONGEST {
            return;
        }
        let name = node.tag_name().name();
        let mut style = Style::of(node, self.sheet, parent);
        if !style.inherited.is_hidden {
            for loss in inspect::losses(node, &style, &self.by_id) {
                self.warnings.add_at(loss, node.range().start);
            }
        }
        let lacks_variable = style.ignored.values().any(|part| matches!(part, Unsupported::UndefinedVariable(_)));
        if !matches!(id, Id::Own) && !lacks_variable {
            self.completed.insert(node.range().start);
        }
        if LEFT_OUT.contains(&name) {
            return;
        }
        self.adapt(name, &mut style);
        self.plain.text.push('<');
        self.plain.text.push_str(name);
        if self.depth == 0 {
            self.attribute("xmlns", SVG);
            self.root_variables = Rc::clone(&style.inherited.variables);
        }
        match (id, node.attribute("id")) {
            (Id::New(id), _) | (Id::Own, Some(id)) => self.attribute("id", id),
            _ => {}
        }
        self.attributes(node, &style);
        self.depth += 1;
        if let Some(original) = self.needs_copy(node, &style) {
            self.copy(original, &style);
        } else {
            self.reference(node);
            self.plain.text.push('>');
            self.children(node, &style, if matches!(id, Id::Own) { Id::Own } else { Id::None });
            self.plain.text.extend(["</", name, ">"]);
        }
        self.depth -= 1;
    }

    fn children(&mut self, node: Node<'a, 'input>, style: &Style, id: Id<'_>) {
        for child in node.children() {
            if child.is_element() {
                self.element(child, &style.inherited, id);
            } else if let Some(text) = child.text().filter(|_| child.is_text()) {
                self.plain.text.push_str(&escape(text));
            }
        }
    }

    /// Replaces the properties that usvg reads differently from a browser.
    fn adapt(&self, element: &str, style: &mut Style) {
        let is_shape = matches!(element, "path" | "rect" | "circle" | "ellipse" | "line" | "polyline" | "polygon");
        if is_shape && style.get("vector-effect") == Some("non-scaling-stroke") {
            style.values.insert("shape-rendering".into(), NON_SCALING_MARK.into());
        }
        if matches!(style.get("white-space"), Some("pre" | "pre-wrap" | "break-spaces")) {
            style.values.insert("xml:space".into(), "preserve".into());
        }
        // Browsers ignore the mask of a mask.
        if element == "mask" {
            style.values.remove("mask");
        }
        // A browser ignores a filter that does not exist, where usvg would hide the element.
        if style.get("filter").and_then(properties::target).is_some_and(|id| !self.by_id.contains_key(id)) {
            style.values.remove("filter");
        }
    }

    fn attributes(&mut self, node: Node<'a, 'input>, style: &Style) {
        for attribute in node.attributes() {
            match (attribute.namespace(), attribute.name()) {
                (Some(NS_XML_URI), "space") if style.get("xml:space").is_none() => {
                    self.attribute("xml:space", attribute.value())
                }
                (None, name) if !DROPPED.contains(&name) && !is_property_attribute(name) => {
                    self.attribute(name, attribute.value())
                }
                _ => {}
            }
        }
        let mut styles = String::new();
        for (name, value) in &style.values {
            if properties::kind(name) == Some(Kind::StyleOnly) {
                styles.push_str(&format!("{name}:{value};"));
            } else {
                self.attribute(name, value);
            }
        }
        if !styles.is_empty() {
            self.attribute("style", &styles);
        }
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.plain.text.extend([" ", name, "=\"", &escape(value), "\""]);
    }

    /// Writes what the element refers to, with a number in place of an image's address.
    fn reference(&mut self, node: Node<'a, 'input>) {
        let Some(address) = href(node).filter(|address| !address.is_empty()) else { return };
        if address.starts_with('#') {
            self.attribute("href", address);
        } else if matches!(node.tag_name().name(), "image" | "feImage") {
            let number = *self.image_numbers.entry(address).or_insert(self.plain.images.len());
            if number == self.plain.images.len() {
                self.plain.images.push(address);
            }
            self.attribute("href", &number.to_string());
        }
    }

    /// Finds what a `<use>` shows, if it has variables of its own to pass down to that.
    fn needs_copy(&self, node: Node<'a, 'input>, style: &Style) -> Option<Node<'a, 'input>> {
        let has_variables = !Rc::ptr_eq(&style.inherited.variables, &self.root_variables);
        if node.tag_name().name() != "use" || !has_variables || self.depth > DEEPEST {
            return None;
        }
        self.by_id.get(href(node)?.strip_prefix('#')?).copied()
    }

    /// Ends the open `<use>`, and points it at a copy of the original that has its variables worked in.
    fn copy(&mut self, original: Node<'a, 'input>, style: &Style) {
        self.copies += 1;
        let id = format!("boardwright-copy-{}", self.copies);
        self.attribute("href", &format!("#{id}"));
        self.plain.text.push_str("/><defs>");
        self.element(original, &style.inherited, Id::New(&id));
        self.plain.text.push_str("</defs>");
    }
}
