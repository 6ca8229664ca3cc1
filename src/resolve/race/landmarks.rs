//! The large pictures that a spec puts into the scenery.

use super::track::Track;
use crate::diagnostic::{Code, Findings};
use crate::game::race::Landmark;
use crate::resolve::texts::{ProseSettings, Texts, non_blank};
use crate::spec::Spec;
use crate::spec::address::Target;

const MOST_LANDMARKS: usize = 24;

pub fn read(spec: &Spec, track: &Track, texts: &mut Texts, findings: &mut Findings) -> Vec<Landmark> {
    if let Some(extra) = spec.landmark.items().get(MOST_LANDMARKS) {
        let help = "remove this one, or put its picture on a square";
        findings.add(Code::Limit, &extra.span, format!("a board has at most {MOST_LANDMARKS} landmarks"), help);
    }
    let mut landmarks = Vec::new();
    for entry in spec.landmark.items().iter().take(MOST_LANDMARKS) {
        let settings = ProseSettings::allowing(&entry.allow, findings).for_caption();
        let caption = non_blank(texts.plain(entry.caption.get(), &settings, findings));
        let near = entry.near.get().and_then(|near| match near.value {
            Target::Start => Some(track.start()),
            Target::Square(address) => track.square(address, "`near` names", &near.span, findings),
        });
        if let Some(picture) = entry.picture.required(&entry.span, "picture = \"inn\"", findings) {
            landmarks.push(Landmark { picture: picture.value.clone(), near, caption });
        }
    }
    landmarks
}
