//! The keys of a `[[square]]` entry or of a table's row as plain data, in their usual spelling.

use serde_json::{Value as Json, json};

use crate::diagnostic::{Span, Spanned};
use crate::picture::{Facing, Fit, PictureRef};
use crate::reader::{Field, Translations, with_fallback};
use crate::spec::address::Target;
use crate::spec::race::{Drawing, Freed, SquareSpec};
use crate::spec::throws::WantedSpec;

/// The value that one square has for one key.
#[derive(Clone)]
pub struct Given {
    pub key: &'static str,
    pub value: Json,
    pub span: Span,
    /// Where it is typed in each of its languages.
    pub translations: Vec<Span>,
    pub entry: usize,
}

/// Writes the keys of one entry as plain data.
pub struct Keys<'a> {
    pub entry: usize,
    /// That of the spec.
    pub language: &'a str,
}

impl Keys<'_> {
    /// Gives a list for each key: of one value, or of one for each square.
    pub fn of(&self, entry: &SquareSpec) -> Vec<Vec<Given>> {
        let texts = |key, texts: &[Spanned<Translations>]| texts.iter().map(|text| self.text(key, text)).collect();
        let text = |key, field: &Field<Translations>| Vec::from_iter(field.get().map(|text| self.text(key, text)));
        let picture = |named: &Spanned<PictureRef>| self.given("picture", picture(named), &named.from.span);
        let mut keys = vec![
            text("name", &entry.name),
            texts("text", entry.text.items()),
            texts("label", entry.label.items()),
            entry.picture.items().iter().map(picture).collect(),
            texts("answer", entry.answer.items()),
            text("caption", &entry.caption),
            self.one("color", &entry.color, |color| json!(color)),
            entry.go.items().iter().map(|to| self.given("go", target(to), &to.span)).collect(),
            self.one("move", &entry.r#move, |distance| json!(distance)),
            self.one("repeat", &entry.repeat, |repeat| json!(repeat)),
            self.one("miss", &entry.miss, |turns| json!(turns)),
            self.one("wait", &entry.wait, |truth| json!(truth)),
            self.one("throw_again", &entry.throw_again, |truth| json!(truth)),
            self.one("card", &entry.card, |deck| json!(deck.0)),
            self.one("until", &entry.until, |throws| words(&throws.0.items, wanted)),
            self.one("freed", &entry.freed, |ways| words(&ways.0.items, freed)),
            self.one("stop", &entry.stop, |truth| json!(truth)),
            self.one("gain", &entry.gain, |count| json!(count)),
            self.one("pay", &entry.pay, |count| json!(count)),
            self.one("draw", &entry.draw, drawing),
            text("saying", &entry.saying),
            text("rule", &entry.rule),
            self.one("allow", &entry.allow, |codes| codes.0.items.iter().map(|code| code.name()).collect()),
        ];
        keys.retain(|values| !values.is_empty());
        keys
    }

    fn given(&self, key: &'static str, value: Json, span: &Span) -> Given {
        Given { key, value, span: span.clone(), translations: Vec::new(), entry: self.entry }
    }

    fn one<T>(&self, key: &'static str, field: &Field<T>, plain: impl Fn(&T) -> Json) -> Vec<Given> {
        Vec::from_iter(field.get().map(|given| self.given(key, plain(given), &given.span)))
    }

    fn text(&self, key: &'static str, Spanned { value: Translations(texts), span }: &Spanned<Translations>) -> Given {
        let mut languages = with_fallback(self.language).map(Some).chain([None]);
        let own = languages.find_map(|wanted| texts.iter().find(|(tag, _)| tag.as_deref() == wanted));
        let (text, span) = own.map_or(("", span), |(_, text)| (text.as_str(), &text.span));
        let translations = texts.iter().map(|(_, text)| text.span.clone()).collect();
        Given { translations, ..self.given(key, text.into(), span) }
    }
}

/// Writes a list of one without its brackets.
fn words<T>(items: &[Spanned<T>], plain: fn(&T) -> Json) -> Json {
    match items {
        [only] => plain(only),
        _ => items.iter().map(|item| plain(item)).collect(),
    }
}

fn picture(named: &PictureRef) -> Json {
    let settings = [
        ("fit", named.fit.map(|fit| json!(if fit == Fit::Cover { "cover" } else { "contain" }))),
        ("focus", named.focus.map(|focus| json!([focus.x, focus.y]))),
        ("faces", named.faces.map(|way| json!(if way == Facing::Left { "left" } else { "right" }))),
        ("holding", named.holding.as_ref().map(|guest| json!(guest.value))),
        ("recolor", named.is_inked.then_some(Json::Bool(true))),
    ];
    let from = json!(named.from.value);
    if settings.iter().all(|(_, value)| value.is_none()) {
        return from;
    }
    [("from", Some(from))].into_iter().chain(settings).filter_map(|(key, value)| Some((key, value?))).collect()
}

fn target(to: &Target) -> Json {
    match to {
        Target::Start => json!("start"),
        Target::Square(square) if square.is_on_branch() => json!(square.to_string()),
        Target::Square(square) => json!(square.number),
    }
}

fn wanted(throw: &WantedSpec) -> Json {
    match throw {
        WantedSpec::Number(number) => json!(number),
        WantedSpec::Color(color) => json!(color),
        WantedSpec::Double => json!("double"),
    }
}

fn freed(way: &Freed) -> Json {
    json!(if *way == Freed::Passed { "passed" } else { "replaced" })
}

fn drawing(drawing: &Drawing) -> Json {
    json!(match drawing {
        Drawing::Snake => "snake",
        Drawing::Ladder => "ladder",
        Drawing::Arrow => "arrow",
        Drawing::Trail => "trail",
        Drawing::Bridge => "bridge",
        Drawing::Slide => "slide",
        Drawing::None => "none",
    })
}
