//! What the editor keeps from one message to the next. A lock is held only to look, and never during work.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::compiled::Compiled;
use super::{Job, Refusal};

/// How much of a game is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Board,
    Sheets,
}

#[derive(Default)]
pub struct Kept(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    /// Goes up when the files change, so that work which began before is not kept.
    age: u64,
    /// The latest text that was compiled, and what came of it, by [`Extent`].
    latest: [Option<(String, Arc<Compiled>)>; 2],
}

impl Kept {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget(&self) {
        let mut kept = self.lock();
        kept.age += 1;
        kept.latest = Default::default();
    }
}

impl Job<'_> {
    /// Compiles a text, unless it was the last one.
    pub(super) fn compiled(&self, text: &str, extent: Extent) -> Result<Arc<Compiled>, Refusal> {
        let latest =
            self.editor.kept.lock().latest[extent as usize].as_ref().filter(|(known, _)| known == text).cloned();
        match latest {
            Some((_, compiled)) => Ok(compiled),
            None => self.compiled_anew(text, extent),
        }
    }

    /// Compiles a text, and keeps what comes of it.
    pub(super) fn compiled_anew(&self, text: &str, extent: Extent) -> Result<Arc<Compiled>, Refusal> {
        let age = self.editor.kept.lock().age;
        let mut options = self.options_for(text).solution(extent == Extent::Sheets);
        options.settings.is_board_only = extent == Extent::Board;
        options.settings.wants_square_rules = extent == Extent::Board;
        let compiled = Arc::new(Compiled::of(self, text, &options)?);

        let mut kept = self.editor.kept.lock();
        let is_current = kept.age == age;
        let old = is_current.then(|| kept.latest[extent as usize].replace((text.to_owned(), Arc::clone(&compiled))));
        // Freeing the old one is work too.
        drop(kept);
        drop(old);
        Ok(compiled)
    }
}
