//! Saves the spec, unless someone else has changed it.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use crate::cli::server::spec_text::{self, SpecFile};
use crate::cli::server::{Answer, Failure, Game, Reply, Request, blocking, routes};
use crate::diagnostic::Location;
use crate::files::{SizeLimit, output};

#[derive(Deserialize)]
struct Save {
    text: String,
    /// What the page takes the file to hold. It is `None` if the page knows of no file.
    base: Option<String>,
}

/// `POST /api/save` answers as `Host.save` does.
pub async fn save(game: &Arc<Game>, mut request: Request) -> Answer {
    let body = request.body(routes::LARGEST_MESSAGE, "the text").await?;
    let (game, tab) = (Arc::clone(game), routes::tab(&request));
    blocking(move |_| {
        let save = serde_json::from_slice(&body).map_err(|error| Failure::Other.because(error))?;
        swap(&game, &save, &tab)
    })
    .await?
}

fn swap(game: &Game, Save { text, base }: &Save, tab: &str) -> Answer {
    let not_saved = |why: String| Failure::NotSaved.because(why);
    let Location::File(path) = &game.spec else { return Err(Reply::not_found()) };
    let saved = || Ok(Reply::json(&json!({ "is_saved": true })));
    let not_as_known = |theirs: Option<SpecFile>| {
        let theirs = theirs.as_ref().map(|file| &*file.text);
        game.publish(Ok(theirs), None);
        Ok(Reply::json(&json!({ "is_saved": false, "text": theirs })))
    };

    let _turn = game.take_turn();
    let old = spec_text::read(&game.spec).map_err(not_saved)?;
    let bytes = match (&old, base) {
        // A save is sent again if its reply was lost.
        (Some(old), _) if old.holds(text) => {
            game.publish(Ok(Some(&old.text)), Some(tab));
            return saved();
        }
        (Some(old), Some(base)) if old.holds(base) => old.bytes_for(text),
        (None, None) => text.clone().into_bytes(),
        _ => return not_as_known(old),
    };
    if bytes.len() as u64 > SizeLimit::TEXT.bytes {
        return Err(Failure::too_large("the spec", SizeLimit::TEXT.bytes));
    }
    // Nothing is written that could not be read again.
    let new = SpecFile::of(&game.spec, bytes).map_err(not_saved)?;
    let written = match &old {
        Some(old) => output::edited::replace(path, &old.bytes, &new.bytes),
        None => output::create_new(path, &new.bytes),
    };
    if let Err(error) = written {
        // It also fails if another program has just come in between.
        let now = spec_text::read(&game.spec).map_err(|_| not_saved(error.to_string()))?;
        let is_unchanged = now.as_ref().map(|file| &file.bytes) == old.as_ref().map(|file| &file.bytes);
        return if is_unchanged { Err(not_saved(error.to_string())) } else { not_as_known(now) };
    }
    game.publish(Ok(Some(&new.text)), Some(tab));
    saved()
}
