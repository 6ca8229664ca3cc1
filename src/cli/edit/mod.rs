//! The `edit` command: serves the editor's page, and saves what is changed there to the game's own files.

mod adding;
mod opening;
mod saving;

use std::sync::Arc;

use super::arguments::{Edit, LayoutFlags};
use super::server::{Answer, Failure, Game, Purpose, Reply, Request, Routes, Server};
use super::server::{open_in_browser, page, routes};
use super::{Status, terminal};
use crate::Error;
use crate::diagnostic::Location;

/// A message may bring a game's zip.
const LARGEST_MESSAGE: u64 = 256 << 20;

struct Editing {
    game: Arc<Game>,
    /// Only a page that was opened at the printed address has it. Other users and programs can reach the port too.
    token: String,
}

/// Serves the editor until the program is stopped.
pub fn run(arguments: &Edit) -> Result<Status, Error> {
    let options = LayoutFlags::default().options()?;
    // This comes first, so that a port that is taken leaves no copy of a built-in game behind.
    let server = Server::listen(arguments.page.port)?;
    let game = Game::open(Location::File(opening::spec_for(&arguments.game)?), options, Purpose::Edit);
    if let Some(trouble) = game.state().trouble {
        return Err(Error::new(trouble));
    }
    let token = new_token()?;
    // A browser never sends an address's fragment, so the token is in no request's path.
    let address = format!("{}#token={token}", server.address());
    terminal::note(&format!("the editor is at {address} (Ctrl-C ends it)\n"));
    if !arguments.page.no_open {
        open_in_browser(address);
    }
    server.run(Arc::new(Editing { game, token }))
}

fn new_token() -> Result<String, Error> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| Error::new(format!("the system gives no random numbers: {error}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

impl Editing {
    fn check_token(&self, request: &Request) -> Result<(), Reply> {
        let given = request.header("authorization").and_then(|value| value.strip_prefix("Bearer ")).unwrap_or_default();
        // Every byte is compared, so that the time taken does not tell how many were right.
        let difference = given.bytes().zip(self.token.bytes()).fold(0, |sum, (given, own)| sum | (given ^ own));
        if given.len() == self.token.len() && difference == 0 {
            return Ok(());
        }
        Err(Failure::NoToken.because("open the whole address that `boardwright edit` printed"))
    }
}

impl Routes for Editing {
    async fn answer(self: Arc<Self>, mut request: Request) -> Answer {
        let game = &self.game;
        if request.route().1.starts_with("/api/") {
            self.check_token(&request)?;
            routes::check_game(game, &request)?;
        }
        match request.route() {
            ("GET", "/api/game") => routes::stored(game, request).await,
            ("POST", "/api/message") => {
                routes::message(game, request.body(LARGEST_MESSAGE, "the file").await?, vet).await
            }
            ("POST", "/api/save") => saving::save(game, request).await,
            ("POST", "/api/file") => adding::add(game, request).await,
            ("GET", path) => page::file(path, Purpose::Edit),
            _ => Err(Reply::not_found()),
        }
    }
}

/// A message's text is read as the saved spec would be. Only `pack` names further files, and those must be such as
/// the page could have added.
fn vet(game: &Game, frame: Vec<u8>) -> Result<Vec<u8>, Reply> {
    let message = routes::message_in(&frame)?;
    for name in message["also"].as_array().into_iter().flatten() {
        adding::check_own_file(game, name.as_str().unwrap_or_default()).map_err(|why| Failure::BadFile.because(why))?;
    }
    Ok(frame)
}
