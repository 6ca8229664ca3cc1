//! The parts of an SVG that will not print as they look on screen, and what to say about each.

use std::mem::discriminant;

/// One file gets at most this many warnings of one kind.
const MOST_OF_A_KIND: usize = 4;
/// Text from the file is quoted up to this many characters.
const LONGEST_QUOTE: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Unsupported {
    /// Text that is left out, such as Inkscape's flowed text.
    LostText(String),
    /// HTML, with the text in it.
    Html(String),
    /// An HTML label whose plain stand-in says something else.
    ShortenedLabel(String),
    Font {
        wanted: String,
        used: &'static str,
    },
    /// A kind of paint, by the name of its element.
    Paint(String),
    /// A property or an attribute, with its value.
    Value {
        name: String,
        value: String,
    },
    UndefinedVariable(String),
    /// A rule of a style sheet, by its selector or its `@` line.
    Rule(String),
    Animation,
    Script,
    /// Another file that it takes shapes or styles from.
    OtherFile(String),
    PlusLighter,
    FilteredHairline,
    /// What usvg said of a part that it skipped.
    Skipped(String),
}

impl Unsupported {
    /// Says what will differ, as the rest of a sentence that begins with the file's name.
    pub fn message(&self) -> String {
        match self {
            Self::LostText(text) => format!("has the text `{}`, which will not print", quote(text)),
            Self::Html(text) if text.is_empty() => "has an effect made with HTML, which will not print".into(),
            Self::Html(text) => format!("has the text `{}` as HTML, which will not print", quote(text)),
            Self::ShortenedLabel(text) => {
                format!("has the text `{}` as HTML, which will not print in full", quote(text))
            }
            Self::Font { wanted, used } => {
                format!("has text in the font `{}`, which will print in {used}", quote(wanted))
            }
            Self::Paint(element) => format!("has a shape painted with a `<{element}>`, which will not print"),
            Self::Value { name, value } => format!("has `{name}: {}`, which will be ignored", quote(value)),
            Self::UndefinedVariable(value) => format!("uses `{}`, but does not define that variable", quote(value)),
            Self::Rule(rule) => format!("has the style rule `{}`, which will be ignored", quote(rule)),
            Self::Animation => "is animated, and will print as it is without the animation".into(),
            Self::Script => "has a script, which is not run".into(),
            Self::OtherFile(address) => format!("takes a part from `{}`, which is not read", quote(address)),
            Self::PlusLighter => "has the blend mode `plus-lighter`, which will print as `screen`".into(),
            Self::FilteredHairline => "has a non-scaling stroke under a filter, which will print scaled".into(),
            Self::Skipped(said) => {
                format!("has a part that cannot be drawn as it is written ({})", said.trim_end_matches('.'))
            }
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::Html(text) if text.is_empty() => "remove the effect, or export the picture as PNG",
            Self::LostText(_) | Self::Html(_) | Self::ShortenedLabel(_) | Self::Font { .. } => {
                "convert its text to paths in a drawing program, or export the picture as PNG"
            }
            Self::Paint(_) => "use a linear or radial gradient or a pattern, or export the picture as PNG",
            Self::UndefinedVariable(_) => "write the value in its place, or give a fallback as in `var(--name, red)`",
            Self::Animation => "remove the animation, or export the moment that you want as PNG",
            Self::Script => "remove the script, or export the picture as PNG if the script draws a part of it",
            Self::OtherFile(_) => "copy that part into the SVG itself",
            Self::PlusLighter => "choose another blend mode, or export the picture as PNG",
            Self::FilteredHairline => "convert the stroke to a path in a drawing program",
            Self::Value { .. } | Self::Rule(_) | Self::Skipped(_) => {
                "save it from a drawing program as plain SVG, or export the picture as PNG"
            }
        }
    }
}

fn quote(text: &str) -> String {
    let mut quoted = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = quoted.char_indices().nth(LONGEST_QUOTE) {
        quoted.replace_range(end.., "…");
    }
    quoted
}

pub struct Warning {
    pub part: Unsupported,
    /// Where the part begins in the file's text, in bytes, if that is known.
    pub offset: Option<usize>,
}

/// The warnings about one file, without repeats.
#[derive(Default)]
pub struct Warnings(pub Vec<Warning>);

impl Warnings {
    pub fn add(&mut self, part: Unsupported) {
        self.push(Warning { part, offset: None });
    }

    pub fn add_at(&mut self, part: Unsupported, offset: usize) {
        self.push(Warning { part, offset: Some(offset) });
    }

    fn push(&mut self, warning: Warning) {
        let of_its_kind = self.0.iter().filter(|known| discriminant(&known.part) == discriminant(&warning.part));
        if of_its_kind.count() < MOST_OF_A_KIND && self.0.iter().all(|known| known.part != warning.part) {
            self.0.push(warning);
        }
    }
}
