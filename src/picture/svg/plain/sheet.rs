//! Reads an SVG's style sheets, and finds the declarations that apply to an element.

use std::collections::BTreeMap;

use resvg::usvg::roxmltree::Node;
use simplecss::{AttributeOperator, PseudoClass, Selector, SelectorToken, SelectorTokenizer};

use super::syntax::{split, top_level, without_comments};
use crate::picture::svg::unsupported::{Unsupported, Warnings};

/// Rules such as `@media` may be nested this deep.
const DEEPEST: usize = 8;
/// Rules for these states never apply to a picture on paper.
const INTERACTIVE: [&str; 5] = [":hover", ":focus", ":active", ":visited", ":target"];
/// simplecss does not know `:root`, so it is written as this attribute, which only the root is said to have.
const ROOT: &str = "is-the-root";

pub struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_important: bool,
}

pub fn declarations(block: &str) -> Vec<Declaration<'_>> {
    let mut declarations = Vec::new();
    for (name, value) in split(block, |c| c == ';').into_iter().filter_map(|text| text.split_once(':')) {
        let important = value.rsplit_once('!').filter(|(_, flag)| flag.trim().eq_ignore_ascii_case("important"));
        let value = important.map_or(value, |(value, _)| value).trim();
        declarations.push(Declaration { name: name.trim(), value, is_important: important.is_some() });
    }
    declarations
}

/// Gives the text of a `<style>` element, made ready for [`Sheet::add`].
pub fn text_of(style: Node<'_, '_>) -> String {
    let text: String = style.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    without_comments(&text).replace(":root", &format!("[{ROOT}]"))
}

struct Rule<'a> {
    selector: Selector<'a>,
    /// The index of its block of declarations.
    block: usize,
}

#[derive(Default)]
pub struct Sheet<'a> {
    blocks: Vec<Vec<Declaration<'a>>>,
    /// Each rule is filed under a class or an id that an element needs to match it, or else under "".
    rules: BTreeMap<&'a str, Vec<Rule<'a>>>,
}

impl<'a> Sheet<'a> {
    /// Adds the rules of the `<style>` element that begins at `offset`.
    pub fn add(&mut self, text: &'a str, offset: usize, warnings: &mut Warnings) {
        self.add_nested(text, 0, &mut |rule| warnings.add_at(Unsupported::Rule(rule.to_owned()), offset));
    }

    fn add_nested(&mut self, text: &'a str, depth: usize, ignore: &mut dyn FnMut(&str)) {
        let (mut start, mut opening) = (0, None);
        for (at, c) in top_level(text) {
            match (c, opening) {
                ('{', _) => opening = Some(at),
                ('}', Some(open)) => {
                    self.add_rule(text[start..open].trim(), &text[open + 1..at], depth, ignore);
                    (start, opening) = (at + 1, None);
                }
                (';', _) => {
                    // A font that is imported gets a warning of its own where it is used.
                    let statement = text[start..at].trim();
                    if statement.starts_with("@import") && !statement.contains("font") {
                        ignore(statement);
                    }
                    (start, opening) = (at + 1, None);
                }
                _ => {}
            }
        }
        // A browser closes a block that is still open at the end.
        if let Some(open) = opening {
            self.add_rule(text[start..open].trim(), &text[open + 1..], depth, ignore);
        }
    }

    fn add_rule(&mut self, head: &'a str, body: &'a str, depth: usize, ignore: &mut dyn FnMut(&str)) {
        if head.starts_with('@') {
            match applies_on_paper(&head.to_ascii_lowercase()) {
                Some(true) if depth < DEEPEST => self.add_nested(body, depth + 1, ignore),
                Some(false) => {}
                _ => ignore(head),
            }
            return;
        }
        if top_level(body).any(|(_, c)| c == '{') {
            ignore(&format!("{head} {{{body}}}"));
        }
        for text in split(head, |c| c == ',') {
            if INTERACTIVE.iter().any(|state| text.contains(state)) && !text.contains(":not(") {
                continue;
            }
            match (Selector::parse(text), key(text)) {
                (Some(selector), Some(key)) => {
                    self.rules.entry(key).or_default().push(Rule { selector, block: self.blocks.len() });
                }
                _ => ignore(text),
            }
        }
        self.blocks.push(declarations(body));
    }

    /// Gives the declarations for an element, from the weakest rule to the strongest.
    pub fn matching(&self, node: Node<'_, '_>) -> impl Iterator<Item = &Declaration<'a>> {
        let classes = node.attribute("class").unwrap_or_default().split_whitespace();
        let mut matched = Vec::new();
        for key in classes.chain(node.attribute("id")).chain([""]) {
            let rules = self.rules.get(key).into_iter().flatten().filter(|rule| rule.selector.matches(&Element(node)));
            matched.extend(rules.map(|rule| (rule.selector.specificity(), rule.block)));
        }
        matched.sort_unstable();
        matched.into_iter().flat_map(|(_, block)| &self.blocks[block])
    }
}

/// Gives the class or id of the last element in a selector, or "". Gives `None` if the selector cannot be read.
fn key(selector: &str) -> Option<&str> {
    let mut key = "";
    for token in SelectorTokenizer::from(selector) {
        match token.ok()? {
            SelectorToken::ClassSelector(name) | SelectorToken::IdSelector(name) => key = name,
            SelectorToken::DescendantCombinator
            | SelectorToken::ChildCombinator
            | SelectorToken::AdjacentCombinator => key = "",
            _ => {}
        }
    }
    Some(key)
}

/// Reports whether the rules inside an `@` rule apply, or gives `None` if that is not known.
fn applies_on_paper(head: &str) -> Option<bool> {
    let (keyword, condition) = head.split_at(head.find([' ', '(']).unwrap_or(head.len()));
    let condition: String = condition.split_whitespace().collect();
    match keyword {
        "@layer" => Some(true),
        "@supports" => Some(!condition.starts_with("not")),
        // Fonts and animations get warnings of their own where they are used.
        "@font-face" | "@keyframes" | "@-webkit-keyframes" | "@page" => Some(false),
        "@media" => match condition.trim_start_matches("only").trim_start_matches("screenand") {
            "all" | "screen" | "screen,print" | "print,screen" | "(prefers-color-scheme:light)" => Some(true),
            "print" | "(prefers-color-scheme:dark)" | "(prefers-reduced-motion:reduce)" => Some(false),
            _ => None,
        },
        _ => None,
    }
}

struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        if name == ROOT {
            return self.0.parent_element().is_none();
        }
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
