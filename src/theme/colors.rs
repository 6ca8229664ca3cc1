//! A theme's colours: the roles that the sheets use, and any further names.

use std::collections::BTreeMap;

use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned, nearest};
use crate::reader::normalized;
use crate::scene::Color;

macro_rules! roles {
    ($($(#[doc = $doc:literal])* $role:ident,)*) => {
        #[derive(Default)]
        pub struct Colors {
            $($(#[doc = $doc])* pub $role: Color,)*
            typed: BTreeMap<String, Spanned<String>>,
        }

        impl Colors {
            pub const ROLES: &[&str] = &[$(stringify!($role)),*];

            fn with_roles(self) -> Self {
                Self { $($role: self.value_of(stringify!($role), 0).unwrap_or_default(),)* ..self }
            }
        }
    };
}

roles! {
    /// Text and lines.
    ink,
    /// The middle of the board, and panels.
    paper,
    /// Title, headings, and the numbers of special squares.
    accent,
    /// Plain squares, which take turns with the next.
    square,
    square_alt,
    /// Squares that help, the start and the goal.
    special,
    /// Squares that hinder.
    hazard,
    wall,
    /// Walls in these two styles. A theme that gives `wall` gives them too, unless it names them.
    stone,
    hedge,
    /// The fine work on walls and frame.
    trim,
    frame,
    /// The top of the sky.
    backdrop,
    /// The sky where it meets the ground.
    horizon,
    /// Sea or meadow.
    ground,
    foliage,
}

/// What newcomers try, and the role that they mean.
const GUESSES: [(&str, &str); 6] = [
    ("background", "backdrop"),
    ("sky", "backdrop"),
    ("text", "ink"),
    ("title", "accent"),
    ("border", "frame"),
    ("primary", "accent"),
];
/// A name may stand for another, but not round in a circle.
const LONGEST_CHAIN: usize = 16;

impl Colors {
    /// From each theme's `[colors]`, the one that is extended first.
    pub fn new<'a>(
        layers: impl Iterator<Item = &'a [(Spanned<String>, Spanned<String>)]>,
        findings: &mut Findings,
    ) -> Self {
        let mut colors = Self::default();
        let is_wall = |entry: &&(Spanned<String>, _)| normalized(&entry.0) == "wall";
        let entries: Vec<_> = layers
            .flat_map(|layer| layer.iter().filter(is_wall).chain(layer.iter().filter(move |entry| !is_wall(entry))))
            .collect();
        for (key, value) in &entries {
            let name = normalized(key);
            if name == "wall" {
                colors.typed.extend(
                    ["stone", "hedge"].map(|style| (style.to_owned(), Spanned::new(name.clone(), &value.span))),
                );
            }
            // Any name may be given a colour, so only a likely guess or a near miss of a role can be known for a slip.
            let is_slip = |role: &&&str| {
                name.len().abs_diff(role.len()) <= 1
                    && strsim::osa_distance(&name, role) == 1
                    && csscolorparser::parse(&name).is_err()
            };
            let guessed = GUESSES.iter().find(|(guess, _)| *guess == name).map(|(_, role)| role);
            match guessed.or(Self::ROLES.iter().find(is_slip)) {
                Some(role) => findings.add(
                    Code::UnknownKey,
                    &key.span,
                    format!("there is no role `{}` in `colors`", key.value),
                    format!("did you mean `{role}`?"),
                ),
                None => drop(colors.typed.insert(name, value.clone())),
            }
        }
        for (key, value) in entries {
            // A name that leads to a faulty colour is no fault of its own.
            let leads_on = normalized(value) != normalized(key) && colors.typed.contains_key(&normalized(value));
            if !leads_on {
                findings.take(css(value).ok_or_else(|| colors.unknown(value)));
            } else if colors.is_circular(&normalized(key)) {
                findings.add(
                    Code::InvalidValue,
                    &value.span,
                    format!("the colour `{}` is defined by itself", key.value),
                    "give one of these names a colour such as \"#7a1f5c\"",
                );
            }
        }
        colors.with_roles()
    }

    fn is_circular(&self, name: &str) -> bool {
        let next = |name: &String| self.typed.get(name).map(|value| normalized(value)).filter(|next| next != name);
        std::iter::successors(Some(name.to_owned()), next).nth(LONGEST_CHAIN).is_some()
    }

    fn value_of(&self, name: &str, depth: usize) -> Option<Color> {
        match self.typed.get(&normalized(name)) {
            Some(value) if depth < LONGEST_CHAIN && normalized(value) != normalized(name) => {
                self.value_of(value, depth + 1)
            }
            _ => css(name),
        }
    }

    /// One of the theme's colours, or any CSS colour.
    pub fn named(&self, typed: &Spanned<String>) -> Result<Color, Diagnostic> {
        let is_reported = || self.typed.contains_key(&normalized(typed)).then_some(self.paper);
        self.value_of(typed, 0).or_else(is_reported).ok_or_else(|| self.unknown(typed))
    }

    /// The colour of a seat, counted from 0.
    pub fn player(&self, seat: usize) -> Color {
        self.value_of(&format!("player_{}", seat + 1), 0).unwrap_or(self.accent)
    }

    /// Where a role was given its colour.
    pub fn span(&self, role: &str) -> Option<&Span> {
        self.typed.get(role).map(|value| &value.span)
    }

    fn unknown(&self, typed: &Spanned<String>) -> Diagnostic {
        let mut css_names: Vec<_> = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str()).collect();
        css_names.sort_unstable();
        let help = match nearest(typed, self.typed.keys().map(String::as_str).chain(css_names)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                "write a colour of the theme such as \"accent\", a CSS name such as \"teal\", or \"#7a1f5c\"".to_owned()
            }
        };
        Diagnostic::new(Code::InvalidValue, &typed.span, format!("`{}` is not a colour", typed.value), help)
    }
}

/// A colour that is partly clear is as it would look on white paper.
fn css(typed: &str) -> Option<Color> {
    let parsed =
        csscolorparser::parse(typed).or_else(|_| csscolorparser::parse(&typed.replace([' ', '-', '_'], ""))).ok()?;
    let [red, green, blue, alpha] = parsed.to_rgba8();
    Some(Color::WHITE.mix(Color([red, green, blue]), f64::from(alpha) / 255.0))
}
