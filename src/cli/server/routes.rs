//! What `editor/hosts/local.js` asks of both commands. Its routes begin with `/api/`, and may change with any release.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::{Value as Json, json};
use tokio::time::timeout;

use super::{Answer, Failure, Game, Purpose, Reply, Request, blocking};
use crate::editor::frame;

/// A request for news is answered after this long even if there is none. The page then asks again.
pub const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// A message with three texts of the largest size fits, and so does a save with two.
pub const LARGEST_MESSAGE: u64 = 16 << 20;

/// Refuses a page that was opened for another game, before the server was started again.
pub fn check_game(game: &Game, request: &Request) -> Result<(), Reply> {
    match request.header("boardwright-game") {
        Some(id) if id != game.id => Err(Failure::OtherGame.because(format!("the open game is `{}`", game.spec))),
        _ => Ok(()),
    }
}

/// Names the browser's tab that sent a request.
pub fn tab(request: &Request) -> String {
    request.header("boardwright-tab").unwrap_or_default().to_owned()
}

/// `GET /api/game` gives the game. With `known=VERSION` it gives only a newer one, for which `wait=1` may wait.
pub async fn stored(game: &Game, request: Request) -> Answer {
    let (tab, known) = (tab(&request), request.query("known").and_then(|known| known.parse::<u64>().ok()));
    if request.query("wait").is_some()
        && let Ok(_place) = game.waiting.try_acquire()
    {
        let _ = timeout(LONGEST_WAIT, game.until(|state| Some(state.version_for(&tab)) != known)).await;
    }
    let state = game.state();
    if Some(state.version_for(&tab)) == known {
        return Ok(Reply::no_news());
    }
    // Without a text the page would offer to start a new game.
    let text = state.text.as_deref().or(state.trouble.as_ref().map(|_| ""));
    let theme = game.theme_shown(state.tried);
    Ok(Reply::json(&json!({
        "version": state.version_for(&tab),
        "stored": { "id": game.id, "place": game.spec.to_string(), "text": text, "theme": theme, "kept": [] },
        // The preview tells of it in its replies to messages.
        "trouble": state.trouble.filter(|_| game.purpose == Purpose::Edit),
    })))
}

/// Reads the JSON of a frame.
pub fn message_in(frame: &[u8]) -> Result<Json, Reply> {
    let message = frame::split(frame).ok().map(|(message, _)| message).filter(Json::is_object);
    message.ok_or_else(|| Failure::Other.because("this is not a message"))
}

/// `POST /api/message` has the library answer a frame, which `vet` may first change or refuse. If the page hangs up,
/// the library stops.
pub async fn message(game: &Arc<Game>, frame: Vec<u8>, vet: fn(&Game, Vec<u8>) -> Result<Vec<u8>, Reply>) -> Answer {
    game.was_asked.store(true, Ordering::Relaxed);
    let (game, running) = (Arc::clone(game), Arc::clone(&game.jobs));
    let job = move |is_wanted: &(dyn Fn() -> bool + Sync)| {
        let (frame, _running) = (vet(&game, frame)?, running);
        Ok(Reply::new("application/octet-stream", game.state().editor.answer_while(&game.files, &frame, is_wanted)))
    };
    blocking(job).await?
}
