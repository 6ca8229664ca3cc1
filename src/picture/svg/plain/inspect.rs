//! Finds the elements that usvg would leave out or misread without a word.

use std::collections::BTreeMap;

use resvg::usvg::roxmltree::Node;

use super::properties::target;
use super::style::Style;
use crate::picture::svg::unsupported::Unsupported;

/// Lists what will be lost of one element. `by_id` has the document's elements.
pub fn losses(node: Node<'_, '_>, style: &Style, by_id: &BTreeMap<&str, Node<'_, '_>>) -> Vec<Unsupported> {
    if matches!(node.tag_name().name(), "animate" | "animateTransform" | "animateMotion" | "set") {
        return vec![Unsupported::Animation];
    }
    let mut losses: Vec<_> = style.ignored.values().cloned().collect();
    let mut ignore =
        |name: &str, value: &str| losses.push(Unsupported::Value { name: name.into(), value: value.into() });
    if let Some(origin @ ("fill-box" | "stroke-box" | "content-box" | "border-box")) = style.get("transform-box")
        && style.get("transform").is_some()
    {
        ignore("transform-box", origin);
    }
    if let Some(length) = node.attribute("pathLength").filter(|_| style.inherited.is_dashed) {
        ignore("pathLength", length);
    }
    if let Some(effect) = style.get("vector-effect").filter(|&effect| effect != "none")
        && matches!(node.tag_name().name(), "text" | "tspan" | "use")
    {
        ignore("vector-effect", effect);
    }
    if let Some(side @ "right") = node.attribute("side") {
        ignore("side", side);
    }
    for paint in ["fill", "stroke"] {
        let server =
            style.get(paint).and_then(target).and_then(|id| by_id.get(id)).map(|server| server.tag_name().name());
        if let Some(name) = server.filter(|name| !matches!(*name, "linearGradient" | "radialGradient" | "pattern")) {
            losses.push(Unsupported::Paint(name.to_owned()));
        }
    }
    match node.tag_name().name() {
        "flowRoot" | "textArea" if !words(node).is_empty() => losses.push(Unsupported::LostText(words(node))),
        "textPath" if super::href(node).is_none() => losses.push(Unsupported::LostText(words(node))),
        "foreignObject" => losses.extend(html_loss(node)),
        "script" if super::href(node).is_some() || !words(node).is_empty() => losses.push(Unsupported::Script),
        "use" => {
            if let Some(address) = super::href(node).filter(|address| !address.starts_with('#')) {
                losses.push(Unsupported::OtherFile(address.to_owned()));
            }
        }
        _ => {}
    }
    losses
}

fn html_loss(node: Node<'_, '_>) -> Option<Unsupported> {
    // Illustrator keeps its own data in such an element, and browsers skip it too.
    let is_private = node.attribute("requiredExtensions").is_some_and(|extension| !extension.contains("xhtml"));
    if is_private || node.first_element_child().is_none() {
        return None;
    }
    let text = words(node);
    let is_in_switch = node.parent_element().is_some_and(|parent| parent.tag_name().name() == "switch");
    let letters = |text: &str| text.replace(' ', "");
    // draw.io follows each label with a picture of it, or with plain text that it may have cut short.
    match node.next_sibling_element().filter(|_| is_in_switch) {
        Some(stand_in) if stand_in.tag_name().name() == "image" || letters(&words(stand_in)) == letters(&text) => None,
        Some(_) => Some(Unsupported::ShortenedLabel(text)),
        None => Some(Unsupported::Html(text)),
    }
}

/// Gives the text in an element, with single spaces between its words.
fn words(node: Node<'_, '_>) -> String {
    let texts = node.descendants().filter(Node::is_text).filter_map(|text| text.text());
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
