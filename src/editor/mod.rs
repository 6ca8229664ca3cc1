//! Answers the messages of the editor's page, which `editor/messages.d.ts` describes. It needs no operating system.

mod catalog;
mod changes;
mod compiled;
mod draw;
pub(crate) mod frame;
mod kept;
mod odds;
mod pack;
mod pictures;
mod play;
mod sheets;
mod start;
#[cfg(test)]
mod tests;
mod unpack;

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use frame::{Reason, Refusal, Reply};
use kept::Kept;

use crate::api::Options;
use crate::diagnostic::Location;
use crate::files::FileSystem;
use crate::files::find::SPEC_IN_FOLDER;

/// The library's side of the editor, for one game. Several threads may use it at once, and none waits for another.
pub struct Editor {
    spec: Location,
    options: Options,
    kept: Kept,
}

/// One message that is being answered. Each handler gets this, and its own typed request.
struct Job<'a> {
    editor: &'a Editor,
    /// The game's files. Its spec is not read from them.
    files: &'a dyn FileSystem,
    attachment: &'a [u8],
    /// A long job asks this now and then, and gives up once it says no.
    is_wanted: &'a (dyn Fn() -> bool + Sync),
}

impl Default for Editor {
    /// Makes the editor of a game whose spec is `game.toml`.
    fn default() -> Self {
        Self::new(Location::File(SPEC_IN_FOLDER.into()), Options::new().for_editing())
    }
}

impl Editor {
    /// The text in a message stands in for the file `spec`, which need not exist.
    pub(crate) fn new(spec: Location, options: Options) -> Self {
        Self { spec, options, kept: Kept::default() }
    }

    /// Gives the frame of the reply to a message's frame.
    pub fn answer(&self, files: &dyn FileSystem, frame: &[u8]) -> Vec<u8> {
        self.answer_while(files, frame, &|| true)
    }

    /// Does the same, but `odds` and `tune` give up with a refusal once `is_wanted` says no.
    pub fn answer_while(&self, files: &dyn FileSystem, frame: &[u8], is_wanted: &(dyn Fn() -> bool + Sync)) -> Vec<u8> {
        frame::split(frame)
            .and_then(|(message, attachment)| Job { editor: self, files, attachment, is_wanted }.answer(message))
            .map_or_else(Refusal::into_frame, Reply::into_frame)
    }

    /// Drops what was made from the game's files. Call it when one other than the spec has changed.
    pub fn forget(&self) {
        self.kept.forget();
    }
}

impl Job<'_> {
    fn answer(&self, message: Json) -> Result<Reply, Refusal> {
        let name = message["do"].as_str().unwrap_or_default().to_owned();
        match name.as_str() {
            "catalog" => self.run(catalog::catalog, message),
            "draw" => self.run(draw::draw, message),
            "sheets" => self.run(sheets::sheets, message),
            "page" => self.run(sheets::page, message),
            "pdf" => self.run(sheets::pdf, message),
            "odds" => self.run(odds::odds, message),
            "tune" => self.run(odds::tune, message),
            "play" => self.run(play::play, message),
            "pictures" => self.run(pictures::pictures, message),
            "picture" => self.run(pictures::picture, message),
            "start" => self.run(start::start, message),
            "edit" => self.run(changes::edit, message),
            "rows" => self.run(changes::rows, message),
            "merge" => self.run(changes::merge, message),
            "pack" => self.run(pack::pack, message),
            "unpack" => self.run(unpack::unpack, message),
            _ => Err(Refusal::other(format!("there is no message `{name}`"))),
        }
    }

    fn run<Ask: DeserializeOwned>(
        &self,
        handler: fn(&Job<'_>, Ask) -> Result<Reply, Refusal>,
        message: Json,
    ) -> Result<Reply, Refusal> {
        let ask = serde_json::from_value(message);
        handler(self, ask.map_err(|error| Refusal::other(format!("the message is not as it must be: {error}")))?)
    }

    /// Gives the editor's options, with which a pipeline reads `text` in place of the spec's file.
    fn options_for(&self, text: &str) -> Options {
        let mut options = self.editor.options.clone();
        options.settings.spec_text = Some(text.into());
        options
    }
}
