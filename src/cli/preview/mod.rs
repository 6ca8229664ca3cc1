//! The `preview` command: serves the editor's page for looking only, and follows each save.

mod checking;
mod state;

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::arguments;
use super::server::{Answer, Failure, Game, Purpose, Reply, Request, Routes, Server};
use super::server::{blocking, open_in_browser, page, routes};
use super::{Status, terminal};
use crate::editor::frame;
use crate::export::svg;
use crate::files::{Disk, find};
use crate::{Error, Format, theme};
use checking::Preview;

/// The messages that only show the game. The others could read files that it does not use.
const FOR_LOOKING: [&str; 7] = ["catalog", "draw", "sheets", "page", "odds", "play", "pdf"];
const SVG: &str = "image/svg+xml";

/// Watches the game's files and serves the page until the program is stopped.
pub fn run(arguments: &arguments::Preview) -> Result<Status, Error> {
    let options = arguments.layout.options()?;
    let game = Game::open(find::one(&Disk, &arguments.game)?.spec, options, Purpose::Preview);
    let first = game.state();
    let preview = Arc::new(Preview::new(game));
    preview.check(&first)?;
    let server = Server::listen(arguments.page.port)?;
    terminal::note(&format!("the preview is at {} (Ctrl-C ends it)\n", server.address()));
    if !arguments.page.no_open {
        open_in_browser(server.address());
    }
    server.spawn(Arc::clone(&preview).follow(first.version));
    server.run(preview)
}

impl Routes for Preview {
    async fn answer(self: Arc<Self>, mut request: Request) -> Answer {
        let game = &self.game;
        routes::check_game(game, &request)?;
        let (method, path) = request.route();
        let (method, path) = (method.to_owned(), path.to_owned());
        match (&*method, &path.split('/').skip(1).collect::<Vec<_>>()[..]) {
            ("GET", ["api", "game"]) => routes::stored(game, request).await,
            ("POST", ["api", "message"]) => {
                routes::message(game, request.body(routes::LARGEST_MESSAGE, "the message").await?, vet).await
            }
            ("POST", ["api", "theme", name]) => {
                let (game, tried) = (Arc::clone(game), theme_called(name)?);
                blocking(move |_| try_if_it_shows(&game, tried)).await?
            }
            // The routes from here on are promised to scripts.
            ("POST", ["theme", name]) => {
                game.try_theme(theme_called(name)?);
                Ok(Reply::text(""))
            }
            ("GET", ["state"]) => {
                let state = self.state_after(request.query("known").and_then(|known| known.parse().ok())).await;
                blocking(move |_| Reply::json(&state.to_json())).await
            }
            ("GET", ["pages", "odds", "1"]) => {
                let plot = self.analysis().await.and_then(|analysis| analysis.plot.clone());
                plot.map(|plot| Reply::new(SVG, plot)).ok_or_else(Reply::not_found)
            }
            ("GET", ["pages", name, number]) => {
                let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                self.export(name, Some(index.ok_or_else(Reply::not_found)?)).await
            }
            ("GET", [file]) if let Some(name) = file.strip_suffix(".pdf") => self.export(name, None).await,
            ("GET", _) => page::file(&path, Purpose::Preview),
            _ => Err(Reply::not_found()),
        }
    }
}

impl Preview {
    /// Gives one page of a sheet as SVG, or without a page the whole sheet as PDF.
    async fn export(&self, name: &str, page: Option<usize>) -> Answer {
        let (rendering, name) = (self.rendering().ok_or_else(Reply::not_found)?, name.to_owned());
        let exported = blocking(move |_| {
            let sheet = rendering.compilation.sheet(|kind| kind.name() == name)?;
            if let Some(index) = page {
                return Some(Reply::new(SVG, svg::page(sheet, sheet.pages.get(index)?)));
            }
            let files = rendering.compilation.export_sheet(sheet, Format::Pdf).ok()?;
            Some(Reply::new("application/pdf", files.first()?.bytes().to_vec()))
        });
        exported.await?.ok_or_else(Reply::not_found)
    }
}

/// Finds a built-in theme. No name means the game's own.
fn theme_called(name: &str) -> Result<Option<&'static str>, Reply> {
    if name.is_empty() {
        return Ok(None);
    }
    theme::names().into_iter().find(|&known| known == name).map(Some).ok_or_else(Reply::not_found)
}

/// Takes a theme only if a board can be drawn in it. The page would otherwise name it above an older board.
fn try_if_it_shows(game: &Game, tried: Option<&'static str>) -> Answer {
    let editor = game.editor_for(tried);
    let draw = vet(game, frame::join(&json!({ "do": "draw" }), &[]))?;
    if !routes::message_in(&editor.answer(&game.files, &draw))?["board"].is_object() {
        return Err(Failure::HasErrors.because("no board can be drawn"));
    }
    game.try_theme(tried);
    Ok(Reply::text(""))
}

/// Puts the file's text in place of any that was sent. Whoever reaches the port needs no token, and another text
/// could name any file.
fn vet(game: &Game, sent: Vec<u8>) -> Result<Vec<u8>, Reply> {
    let (mut message, state) = (routes::message_in(&sent)?, game.state());
    if !FOR_LOOKING.iter().any(|name| message["do"] == *name) {
        return Err(Failure::Other.because("the preview only shows the game; `boardwright edit` changes it"));
    }
    if message["do"] != "catalog" {
        let trouble = state.trouble.or(state.text.is_none().then(|| format!("there is no `{}`", game.spec)));
        if let Some(trouble) = trouble {
            return Err(Failure::BadFile.because(trouble));
        }
        message["text"] = Json::from(state.text.as_deref());
    }
    Ok(frame::join(&message, &[]))
}
