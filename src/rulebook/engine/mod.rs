//! Runs templates, and traces what goes wrong in them to a line of one.

mod blame;
mod filters;
mod render;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

pub use blame::names_in_tags;
pub use filters::StandIns;
pub use render::parse_ahead;

use crate::diagnostic::Findings;
use crate::game::{Directory, Labels, Numbering};
use crate::isolation::{Isolation, Task};
use crate::language::Words;
use crate::language::templates::{Templates, is_own};

/// The key of an object that stands for Markdown, which is printed as it is.
const MARKDOWN: &str = "$markdown";

/// The template that words what a card does.
pub const CARD: &str = "card.md";

pub fn markdown(text: &str) -> Json {
    json!({ MARKDOWN: text })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    template: String,
    context: Json,
    is_aside: bool,
}

impl Job {
    pub fn new(template: &str, context: Json) -> Self {
        Self { template: template.to_owned(), context, is_aside: false }
    }

    /// Makes a job whose output is printed on no sheet, so that a fault in it is no finding. It sees the variables
    /// of the last ordinary job before it, with these laid over them.
    pub fn aside(template: &str, variables: Json) -> Self {
        Self { is_aside: true, ..Self::new(template, variables) }
    }
}

/// All that a run needs, in a form that can be handed to another process.
#[derive(Serialize, Deserialize)]
pub struct Request {
    templates: BTreeMap<String, String>,
    /// The templates whose variables should be listed in the response.
    own: Vec<String>,
    numbering: Numbering,
    labels: Labels,
    stand_ins: StandIns,
    words: Words,
    jobs: Vec<Job>,
}

impl Task for Request {
    const NAME: &str = "templates";
    type Answer = Response;

    fn perform(&self) -> Response {
        render::all(self)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Response {
    /// One for each job, unless the templates cannot be parsed.
    outputs: Vec<String>,
    faults: Vec<TemplateError>,
    /// By template, the variables that it takes from outside.
    variables: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct TemplateError {
    message: String,
    template: Option<String>,
    range: std::ops::Range<usize>,
    is_limit: bool,
}

/// Runs the jobs, and returns each one's output beside the label that it came with. A job that fails has no output.
pub fn run<Label>(
    templates: &Templates,
    jobs: Vec<(Label, Job)>,
    directory: &Directory,
    stand_ins: StandIns,
    isolation: &Isolation,
    findings: &mut Findings,
) -> Vec<(Label, String)> {
    let (labels, mut jobs): (Vec<_>, Vec<_>) = jobs.into_iter().unzip();
    let own: Vec<String> =
        templates.sources.iter().filter(|(_, source)| is_own(source)).map(|(name, _)| name.clone()).collect();
    let count = jobs.len();
    let known_names = (!own.is_empty()).then(|| blame::KnownNames::of(&jobs));
    if !own.is_empty() {
        // Run each job again with the user's texts blanked. What is left is the templates' own prose.
        // A card's "the second red square" would be taken for square 2.
        let again = jobs.clone().into_iter().filter(|job| job.template != CARD && !job.is_aside);
        jobs.extend(again.map(|job| Job { context: blame::blanked(job.context), ..job }));
    }
    // The built-in templates alone are parsed already.
    let sources = templates.sources.iter().filter(|_| !own.is_empty());
    let request = Request {
        templates: sources.map(|(name, source)| (name.clone(), source.text.clone())).collect(),
        own,
        numbering: directory.numbering.clone(),
        labels: directory.labels.clone(),
        stand_ins,
        words: templates.language.words.clone(),
        jobs,
    };
    let response = if request.own.is_empty() {
        Ok(render::built_in(templates.built_in, &request))
    } else {
        isolation.run(request)
    };
    let response = response.unwrap_or_else(|fault| Response {
        faults: vec![TemplateError {
            message: format!("a template {fault}"),
            template: None,
            range: 0..0,
            is_limit: fault.is_limit(),
        }],
        ..Response::default()
    });

    blame::report_faults(&response.faults, templates, directory, findings);
    if let Some(known_names) = known_names {
        if response.faults.is_empty() {
            known_names.check(&response.variables, templates, findings);
        }
        for output in response.outputs.iter().skip(count) {
            blame::check_prose(output, templates, directory, findings);
        }
    }
    labels.into_iter().zip(response.outputs).collect()
}
