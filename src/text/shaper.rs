//! Has parley shape a text in a game's fonts and language.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, Mutex};

use parley::fontique::Collection;
use parley::{
    FontContext, FontFamily, FontFamilyName, FontFeatures, FontStyle, InlineBox, InlineBoxKind, LayoutContext,
    StyleProperty, VerticalAlign,
};

use super::prepare::Prepared;
use super::quotes::QuoteMarks;
use super::shaped::Shaped;
use super::{BOLD, EM, EMOJI_ADVANCE, INITIAL_ADVANCE, Role, Spans, Style};
use crate::fingerprint::Fingerprint;
use crate::fonts::{self, Fonts};
use crate::memo::Memo;
use crate::scene::{Color, Font};

/// The size at which an illuminated initial is shaped.
const INITIAL_SIZE: f32 = 0.01 * EM;
/// parley panics at 65,536 changes of style in a paragraph. Past this many spans, the rest is set plain.
const MOST_STYLED: usize = 20_000;
/// About so many bytes of shaped text are kept for later games. A text takes some, and more for each of its bytes.
const MOST_KEPT: usize = 24 << 20;
const BYTES_PER_TEXT: usize = 3000;
const BYTES_PER_BYTE: usize = 150;

/// What shaping depends on, apart from the text.
pub struct Shaper {
    collection: Collection,
    /// The font of each role, followed by its fallbacks.
    families: [Vec<FontFamilyName<'static>>; 4],
    /// The same for the phonetic marks, which one built-in font sets wrongly.
    families_for_marks: [Vec<FontFamilyName<'static>>; 4],
    quote_marks: QuoteMarks,
    hyphenation: Option<hypher::Lang>,
    faces: Arc<Mutex<Vec<Arc<Font>>>>,
    /// It stands for all of the above, if every font is built in. A user's font may be another the next time.
    fingerprint: Option<Fingerprint>,
}

/// parley's caches and buffers, which serve one thread.
pub struct Workspace {
    fonts: FontContext,
    layout: LayoutContext<u32>,
}

impl Shaper {
    pub fn new(fonts: &Fonts, language: &str, has_one_ink: bool) -> Self {
        static BUILT_IN_FACES: LazyLock<Arc<Mutex<Vec<Arc<Font>>>>> = LazyLock::new(Arc::default);
        let stack = |first: &String, choose: fn(&str) -> &str| {
            std::iter::once(first)
                .chain(&fonts.fallbacks)
                .map(|name| FontFamilyName::Named(choose(name).to_owned().into()))
                .collect::<Vec<_>>()
        };
        // A mark that no other font has is still better set badly than not at all.
        let stack_for_marks =
            |first| [stack(first, fonts::family_for_phonetic_marks), stack(first, |name| name)].concat();
        let code = language.split('-').next().and_then(|code| code.as_bytes().try_into().ok());
        let is_built_in = fonts.first_user_font.is_none();
        let setting = Fingerprint::of(language.as_bytes()).and(&[has_one_ink.into()]);
        let names = fonts.by_role.iter().chain(&fonts.fallbacks);
        Self {
            collection: fonts.collection.clone(),
            families: fonts.by_role.each_ref().map(|first| stack(first, |name| name)),
            families_for_marks: fonts.by_role.each_ref().map(stack_for_marks),
            quote_marks: QuoteMarks::of(language),
            hyphenation: code.and_then(hypher::Lang::from_iso),
            faces: if is_built_in { Arc::clone(&BUILT_IN_FACES) } else { Arc::default() },
            fingerprint: is_built_in.then(|| names.fold(setting, |hash, name| hash.and(name.as_bytes()))),
        }
    }

    /// Shapes a text, unless an earlier game has. `has_picture` says whether a character is an emoji.
    pub fn shaped(
        &self,
        spans: &Spans,
        may_hyphenate: bool,
        has_picture: impl FnMut(&str) -> bool,
        workspace: &mut Option<Workspace>,
    ) -> Arc<Shaped> {
        static KEPT: Memo<(Fingerprint, Spans, bool), Arc<Shaped>> = Memo::new(MOST_KEPT);
        let shape = || {
            let prepared = Prepared::new(spans, may_hyphenate, self.hyphenation, self.quote_marks, has_picture);
            let workspace = workspace.get_or_insert_with(|| Workspace {
                fonts: FontContext { collection: self.collection.clone(), source_cache: Default::default() },
                layout: LayoutContext::new(),
            });
            Arc::new(self.shape(spans, prepared, workspace))
        };
        let Some(fingerprint) = self.fingerprint else { return shape() };
        let length: usize = spans.iter().map(|(text, _)| text.len()).sum();
        KEPT.get((fingerprint, spans.clone(), may_hyphenate), BYTES_PER_TEXT + BYTES_PER_BYTE * length, shape)
    }

    fn shape(&self, spans: &Spans, prepared: Prepared, workspace: &mut Workspace) -> Shaped {
        let mut builder = workspace.layout.ranged_builder(&mut workspace.fonts, &prepared.shaped, 1.0, false);
        builder.push_default(StyleProperty::FontSize(EM));
        let family = |style: &Style| {
            StyleProperty::FontFamily(FontFamily::List(Cow::Borrowed(&self.families[style.role as usize])))
        };
        builder
            .push_default(family(&Style::new(spans.first().map_or(Role::Body, |(_, style)| style.role), Color::BLACK)));
        for (index, (range, (_, style))) in prepared.ranges.iter().zip(spans).enumerate().take(MOST_STYLED) {
            let properties = [
                (style.role != spans[0].1.role).then(|| family(style)),
                (index > 0).then_some(StyleProperty::Brush(index as u32)),
                style.is_bold.then_some(StyleProperty::FontWeight(BOLD)),
                style.is_italic.then_some(StyleProperty::FontStyle(FontStyle::Italic)),
                style.has_small_caps.then(|| StyleProperty::FontFeatures(FontFeatures::Source("\"smcp\"".into()))),
                style.has_small_caps.then_some(StyleProperty::LetterSpacing(0.03 * EM)),
                style.is_initial.then_some(StyleProperty::FontSize(INITIAL_SIZE)),
                style.is_initial.then_some(StyleProperty::LetterSpacing(INITIAL_ADVANCE as f32 * EM)),
            ];
            for property in properties.into_iter().flatten() {
                builder.push(property, range.clone());
            }
        }
        for (at, mark) in prepared.shaped.match_indices(fonts::is_phonetic_mark).take(MOST_STYLED) {
            let (_, style) = &spans[prepared.ranges.partition_point(|range| range.end <= at)];
            let families = Cow::Borrowed(&self.families_for_marks[style.role as usize][..]);
            builder.push(StyleProperty::FontFamily(FontFamily::List(families)), at..at + mark.len());
        }
        for (id, (index, _)) in prepared.pictures.iter().enumerate() {
            let (width, kind) = (EMOJI_ADVANCE as f32 * EM, InlineBoxKind::InFlow);
            builder.push_inline_box(InlineBox {
                id: id as u64,
                kind,
                index: *index,
                width,
                height: EM,
                baseline: None,
                vertical_align: VerticalAlign::BASELINE,
            });
        }
        let layout = builder.build(&prepared.shaped);
        Shaped::new(layout, prepared, spans.iter().map(|(_, style)| *style).collect(), &self.faces)
    }
}
