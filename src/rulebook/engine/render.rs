//! Sets up Tera, and renders the templates with it.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value as Json;
use tera::value::Map;
use tera::{Context, ErrorKind, Tera, Value};

use super::{MARKDOWN, Request, Response, TemplateError, filters};
use crate::cores;
use crate::language::templates;
use crate::memo::Memo;
use crate::rulebook::markdown::escaped;

const MOST_OUTPUT: usize = 1 << 20;

/// Sets Tera up with some templates. Our filters know nothing of a game yet.
fn parsed<'a>(templates: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Tera, tera::Error> {
    let mut tera = Tera::new();
    tera.autoescape_on([".md"]);
    tera.set_escape_fn(|text, out| out.write_all(escaped(text).as_bytes()));
    filters::register_without_game(&mut tera);
    tera.add_raw_templates(templates.into_iter().map(|(name, text)| (name, without_tag_lines(text))))?;
    Ok(tera)
}

/// Gives a built-in language's templates, which are parsed only once.
fn parsed_built_in(language: &'static str) -> Arc<Mutex<Result<Tera, tera::Error>>> {
    static PARSED: Memo<&str, Arc<Mutex<Result<Tera, tera::Error>>>> = Memo::new(usize::MAX);
    PARSED.get(language, 1, || Arc::new(Mutex::new(parsed(templates::built_in_texts(language)))))
}

/// Has a free core parse the built-in templates for a language's tag, while the game is checked.
pub fn parse_ahead(tag: &str) {
    let language = templates::serving(tag).unwrap_or(templates::BASE);
    cores::ahead(move || drop(parsed_built_in(language)));
}

/// Runs a request's jobs with the built-in templates of a language.
pub fn built_in(language: &'static str, request: &Request) -> Response {
    run(&mut parsed_built_in(language).lock().unwrap_or_else(PoisonError::into_inner), request)
}

/// Runs a request's jobs with its own templates.
pub fn all(request: &Request) -> Response {
    run(&mut parsed(request.templates.iter().map(|(name, text)| (name.as_str(), text.as_str()))), request)
}

fn run(parsed: &mut Result<Tera, tera::Error>, request: &Request) -> Response {
    let mut response = Response::default();
    let tera = match parsed {
        Ok(tera) => tera,
        Err(error) => return Response { faults: vec![fault(error, None)], ..response },
    };
    filters::register(tera, request);
    for name in &request.own {
        let mut variables: Vec<_> =
            tera.get_template_variables(name).into_iter().flatten().map(str::to_owned).collect();
        variables.sort();
        response.variables.insert(name.clone(), variables);
    }
    let mut last_context = Context::new();
    for job in &request.jobs {
        let mut context = if job.is_aside { last_context.clone() } else { Context::new() };
        for (name, entry) in job.context.as_object().into_iter().flatten() {
            context.insert_value(name.clone(), value(entry));
        }
        let mut output = Capped { bytes: Vec::new(), is_full: false };
        if let Err(error) = tera.render_to(&job.template, &context, &mut output) {
            let too_long = || TemplateError {
                message: "a template writes more than 1 MiB".to_owned(),
                template: None,
                range: 0..0,
                is_limit: true,
            };
            if output.is_full || !job.is_aside {
                response.faults.push(if output.is_full { too_long() } else { fault(&error, Some(&job.template)) });
            }
            output.bytes.clear();
        }
        response.outputs.push(String::from_utf8_lossy(&output.bytes).into_owned());
        if output.is_full {
            break;
        }
        if !job.is_aside {
            last_context = context;
        }
    }
    response
}

fn value(json: &Json) -> Value {
    match json {
        Json::Array(items) => items.iter().map(value).collect::<Vec<_>>().into(),
        Json::Object(object) => match object.get(MARKDOWN).and_then(Json::as_str) {
            Some(markdown) => Value::safe_string(markdown),
            None => {
                let mut map: Map = object.iter().map(|(key, entry)| (key.clone().into(), value(entry))).collect();
                map.sort_unstable_keys();
                map.into()
            }
        },
        Json::Null => Value::none(),
        Json::Bool(truth) => (*truth).into(),
        other => Value::from_serializable(other),
    }
}

fn fault(error: &tera::Error, template: Option<&str>) -> TemplateError {
    let (message, template, range) = match error.kind() {
        ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
            (report.message().to_owned(), Some(report.filename()), report.span().range.clone())
        }
        ErrorKind::CircularInclude { tpl, .. }
        | ErrorKind::CircularExtend { tpl, .. }
        | ErrorKind::MissingParent { current: tpl, .. } => (error.to_string(), Some(tpl.as_str()), 0..0),
        _ => (error.to_string(), template, 0..0),
    };
    TemplateError { message, template: template.map(str::to_owned), range, is_limit: false }
}

/// Makes a line that holds only a tag or a comment print nothing, so that it cannot split a paragraph.
///
/// Its indent and line ending are moved inside the tag, which leaves every other byte in its place.
fn without_tag_lines(template: &str) -> String {
    let mut out = String::with_capacity(template.len());
    for line in template.split_inclusive('\n') {
        let is_blank = |c| matches!(c, ' ' | '\t' | '\r' | '\n');
        let (indent, rest) = line.split_at(line.len() - line.trim_start_matches(is_blank).len());
        let (tag, ending) = rest.split_at(rest.trim_end_matches(is_blank).len());
        let inside = |(open, close): (&'static str, &'static str)| {
            Some((open, tag.strip_prefix(open)?.strip_suffix(close)?, close))
        };
        match [("{%", "%}"), ("{#", "#}")].into_iter().find_map(inside) {
            Some((open, inner, close))
                if !inner.contains(close) && !inner.starts_with('-') && !inner.ends_with('-') =>
            {
                out.extend([open, indent, inner, ending, close]);
            }
            _ => out.push_str(line),
        }
    }
    out
}

struct Capped {
    bytes: Vec<u8>,
    is_full: bool,
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_full |= self.bytes.len() + bytes.len() > MOST_OUTPUT;
        if self.is_full { Err(io::ErrorKind::FileTooLarge.into()) } else { self.bytes.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
