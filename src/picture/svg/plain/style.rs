//! Works out an element's properties from its attributes, the style sheets and its `style`, as a browser does.

use std::collections::BTreeMap;
use std::rc::Rc;

use csscolorparser::Color;
use resvg::usvg::roxmltree::Node;

use super::color;
use super::properties::{self, Kind};
use super::sheet::{Declaration, Sheet, declarations};
use super::syntax::without_comments;
use super::variables::Variables;
use crate::picture::svg::unsupported::Unsupported;

/// What an element passes down to its children, as far as it must be known before usvg reads them.
#[derive(Clone)]
pub struct Inherited {
    pub variables: Rc<Variables>,
    /// What `currentColor` stands for.
    pub color: Color,
    /// The element is not displayed, so nothing in it is worth a warning.
    pub is_hidden: bool,
    pub is_dashed: bool,
}

impl Default for Inherited {
    fn default() -> Self {
        Self { variables: Rc::default(), color: Color::new(0.0, 0.0, 0.0, 1.0), is_hidden: false, is_dashed: false }
    }
}

pub struct Style {
    pub values: BTreeMap<String, String>,
    /// What is wrong with the strongest declaration of a property, by the property's name.
    pub ignored: BTreeMap<String, Unsupported>,
    pub inherited: Inherited,
}

impl Style {
    pub fn of(node: Node<'_, '_>, sheet: &Sheet<'_>, parent: &Inherited) -> Self {
        let inline = without_comments(node.attribute("style").unwrap_or_default());
        let inline = declarations(&inline);
        let attributes: Vec<_> = node
            .attributes()
            .filter(|attribute| attribute.namespace().is_none() && is_property_attribute(attribute.name()))
            .map(|attribute| Declaration {
                name: attribute.name(),
                value: attribute.value().trim(),
                is_important: false,
            })
            .collect();
        // Only shapes take their size from styles. On the root, they are meant for a web page.
        let is_shape = matches!(node.tag_name().name(), "rect" | "circle" | "ellipse" | "image");
        let mut styles: Vec<&Declaration<'_>> = sheet.matching(node).collect();
        styles.extend(&inline);
        styles.retain(|style| is_shape || properties::kind(style.name) != Some(Kind::Geometry));
        styles.sort_by_key(|style| style.is_important);
        let weakest_first: Vec<_> = attributes.iter().chain(styles).collect();

        let mut style = Self { values: BTreeMap::new(), ignored: BTreeMap::new(), inherited: parent.clone() };
        style.define_variables(&weakest_first);
        // The other colours may be mixed from `color`, so it comes first.
        for declaration in weakest_first.iter().filter(|declaration| declaration.name == "color") {
            style.declare(declaration);
        }
        if let Some(own) = style.get("color").and_then(|own| color::parse(own, &parent.color)) {
            style.inherited.color = own;
        }
        for declaration in weakest_first.iter().filter(|declaration| declaration.name != "color") {
            style.declare(declaration);
        }
        style.inherited.is_hidden |= style.get("display") == Some("none");
        style.inherited.is_dashed = style.get("stroke-dasharray").map_or(parent.is_dashed, |dashes| dashes != "none");
        style
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    fn define_variables(&mut self, declarations: &[&Declaration<'_>]) {
        let definitions = declarations.iter().filter(|declaration| declaration.name.starts_with("--"));
        let own: BTreeMap<_, _> =
            definitions.map(|variable| (variable.name.to_owned(), variable.value.to_owned())).collect();
        if !own.is_empty() {
            let inherited = Some(Rc::clone(&self.inherited.variables));
            self.inherited.variables = Rc::new(Variables { own, inherited });
        }
    }

    /// Applies a declaration over the weaker ones. If it cannot be read, they stay in force.
    fn declare(&mut self, declaration: &Declaration<'_>) {
        // Some editors write these words for a property that is not set.
        if matches!(declaration.value, "null" | "undefined") {
            return;
        }
        let name = declaration.name.to_ascii_lowercase();
        let Some(value) = self.inherited.variables.substitute(declaration.value) else {
            if properties::kind(&name).is_some() {
                self.values.remove(&name);
                self.ignored.insert(name, Unsupported::UndefinedVariable(declaration.value.to_owned()));
            }
            return;
        };
        let value = if name == "font" { properties::rems_as_pixels(&value) } else { value };
        for (name, value) in properties::expand(&name, value.trim()) {
            let Some(kind) = properties::kind(name) else { continue };
            let Some(rewritten) = properties::rewrite(name, kind, value, &self.inherited.color) else {
                let part = if name.starts_with("animation") {
                    Unsupported::Animation
                } else {
                    Unsupported::Value { name: declaration.name.to_owned(), value: value.to_owned() }
                };
                self.ignored.insert(name.to_owned(), part);
                continue;
            };
            self.ignored.remove(name);
            if rewritten.is_empty() {
                self.values.remove(name);
            } else {
                self.values.insert(name.to_owned(), rewritten);
            }
        }
    }
}

/// Reports whether a browser takes an attribute of this name as the property of the same name.
pub fn is_property_attribute(name: &str) -> bool {
    match properties::kind(name) {
        Some(Kind::Unsupported) => matches!(name, "direction" | "color-interpolation"),
        Some(Kind::StyleOnly) | None => false,
        Some(_) => true,
    }
}
