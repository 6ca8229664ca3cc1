//! A theme's colours: the roles that the sheets use, and any further names.

use std::collections::BTreeMap;

use crate::diagnostic::{Code, Diagnostic, Findings, Span, Spanned, nearest};
use crate::reader::normalized;
use crate::scene::Color;

/// Defines [`Colors`] with one field for each role, and the list of the roles' names.
macro_rules! roles {
    ($($(#[doc = $doc:literal])* $role:ident,)*) => {
        #[derive(Default)]
        pub struct Colors {
            $($(#[doc = $doc])* pub $role: Color,)*
            /// Whether all is black line art on white, so that a style must outline what it would fill with colour.
            pub is_black_ink: bool,
            /// Every colour that the theme defines, as it was typed.
            typed: BTreeMap<String, Spanned<String>>,
        }

        impl Colors {
            pub const ROLES: &[&str] = &[$(stringify!($role)),*];

            fn with_roles(self) -> Self {
                Self { $($role: self.value_of(stringify!($role), 0).unwrap_or_default(),)* ..self }
            }

            fn with_every_role(self, color: Color) -> Self {
                Self { $($role: color,)* ..self }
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
    /// Plain squares, which alternate with `square_alt`.
    square,
    square_alt,
    /// Squares that help, the start and the goal.
    special,
    /// Squares that hinder.
    hazard,
    wall,
    /// Walls in the stone style. Setting `wall` also sets this and `hedge`, unless the same theme sets them.
    stone,
    hedge,
    /// Small details on walls and on the frame.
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

/// Names that newcomers often try, each with the role that they mean.
const GUESSES: [(&str, &str); 6] = [
    ("background", "backdrop"),
    ("sky", "backdrop"),
    ("text", "ink"),
    ("title", "accent"),
    ("border", "frame"),
    ("primary", "accent"),
];
/// A colour may be defined as another colour's name. A longer chain of names than this is taken to be a circle.
const LONGEST_CHAIN: usize = 16;

impl Colors {
    /// Merges the `[colors]` tables of a chain of themes, the base theme first, and reports any mistakes.
    pub fn new<'a>(
        layers: impl Iterator<Item = &'a [(Spanned<String>, Spanned<String>)]>,
        findings: &mut Findings,
    ) -> Self {
        let mut entries = Vec::new();
        for layer in layers {
            // `wall` also sets `stone` and `hedge`. It goes first so that the same theme can override those two.
            let (wall, others): (Vec<_>, Vec<_>) = layer.iter().partition(|(key, _)| normalized(key) == "wall");
            entries.extend(wall);
            entries.extend(others);
        }
        let mut colors = Self::default();
        for (key, value) in &entries {
            colors.define(key, value, findings);
        }
        for (key, value) in entries {
            colors.check(key, value, findings);
        }
        colors.with_roles()
    }

    /// Makes the roles of lines and small marks black, and those of areas white.
    pub(super) fn in_black_ink(self) -> Self {
        Self {
            ink: Color::BLACK,
            accent: Color::BLACK,
            trim: Color::BLACK,
            foliage: Color::BLACK,
            // With no sky to fill, it is left only to the leaves of vines.
            horizon: Color::BLACK,
            is_black_ink: true,
            ..self.with_every_role(Color::WHITE)
        }
    }

    /// Records one entry of `[colors]`, unless its key looks like a mistake for a role.
    fn define(&mut self, key: &Spanned<String>, value: &Spanned<String>, findings: &mut Findings) {
        let name = normalized(key);
        if name == "wall" {
            for style in ["stone", "hedge"] {
                self.typed.insert(style.to_owned(), Spanned::new(name.clone(), &value.span));
            }
        }
        if let Some(role) = intended_role(&name) {
            let message = format!("there is no role `{}` in `colors`", key.value);
            findings.add(Code::UnknownKey, &key.span, message, format!("did you mean `{role}`?"));
        } else {
            self.typed.insert(name, value.clone());
        }
    }

    /// Reports an entry whose value is not a colour, or is defined by itself.
    fn check(&self, key: &Spanned<String>, value: &Spanned<String>, findings: &mut Findings) {
        // If the value names another entry whose colour is wrong, only that entry is reported.
        let names_another = normalized(value) != normalized(key) && self.typed.contains_key(&normalized(value));
        if !names_another {
            if css(value).is_none() {
                findings.push(self.unknown(value));
            }
        } else if self.is_circular(&normalized(key)) {
            let message =
                format!("the colour `{}` is defined by itself, or through over {LONGEST_CHAIN} names", key.value);
            findings.add(
                Code::InvalidValue,
                &value.span,
                message,
                "give one of these names a colour such as \"#7a1f5c\"",
            );
        }
    }

    fn is_circular(&self, name: &str) -> bool {
        let next = |name: &String| self.typed.get(name).map(|value| normalized(value)).filter(|next| next != name);
        std::iter::successors(Some(name.to_owned()), next).nth(LONGEST_CHAIN).is_some()
    }

    /// Follows a name through the theme's definitions to a CSS colour. `depth` counts the names followed so far.
    fn value_of(&self, name: &str, depth: usize) -> Option<Color> {
        match self.typed.get(&normalized(name)) {
            Some(value) if depth < LONGEST_CHAIN && normalized(value) != normalized(name) => {
                self.value_of(value, depth + 1)
            }
            _ => css(name),
        }
    }

    /// Looks up one of the theme's colours, or any CSS colour. In black ink, each gives way to the paper.
    pub fn named(&self, typed: &Spanned<String>) -> Result<Color, Diagnostic> {
        // A theme colour with a bad value has been reported already, so use the paper's colour in its place.
        let fallback = || self.typed.contains_key(&normalized(typed)).then_some(self.paper);
        let color = self.value_of(typed, 0).or_else(fallback).ok_or_else(|| self.unknown(typed))?;
        Ok(if self.is_black_ink { self.paper } else { color })
    }

    /// Lists the colours that suit a square: the roles of squares, and the theme's own names but for the players'.
    pub fn for_squares(&self) -> impl Iterator<Item = (&str, Color)> {
        let suits = |name: &&str| {
            matches!(*name, "square" | "square_alt" | "special" | "hazard")
                || !(Self::ROLES.contains(name) || name.starts_with("player_"))
        };
        self.typed.keys().map(String::as_str).filter(suits).filter_map(|name| Some((name, self.value_of(name, 0)?)))
    }

    /// Returns a player's colour. Seats are counted from 0.
    pub fn player(&self, seat: usize) -> Color {
        self.value_of(&format!("player_{}", seat + 1), 0).unwrap_or(self.accent)
    }

    /// Returns where a role was given its colour.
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

/// Returns the role that `name` is probably a mistake for.
///
/// A theme may define any name, so only a common guess or a one-letter typo counts as a mistake.
fn intended_role(name: &str) -> Option<&'static str> {
    if let Some((_, role)) = GUESSES.iter().find(|(guess, _)| *guess == name) {
        return Some(role);
    }
    if Colors::ROLES.contains(&name) {
        return None;
    }
    Colors::ROLES.iter().copied().find(|role| {
        name.len().abs_diff(role.len()) <= 1
            && strsim::osa_distance(name, role) == 1
            && csscolorparser::parse(name).is_err()
    })
}

/// Reads a CSS colour. A translucent colour is blended with white, as it would look on paper.
fn css(typed: &str) -> Option<Color> {
    let parsed =
        csscolorparser::parse(typed).or_else(|_| csscolorparser::parse(&typed.replace([' ', '-', '_'], ""))).ok()?;
    let [red, green, blue, alpha] = parsed.to_rgba8();
    Some(Color::WHITE.mix(Color([red, green, blue]), f64::from(alpha) / 255.0))
}
