//! What the editor keeps from one message to the next. A lock is held only to look, and never during work.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Job, Refusal};
use crate::api::Compilation;

#[derive(Default)]
pub struct Kept(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    /// Goes up when the files change, so that work which began before is not kept.
    age: u64,
    /// The latest text that was compiled in full.
    whole: Option<(String, Arc<Compilation>)>,
    touched_by_board: Vec<PathBuf>,
    touched_by_whole: Vec<PathBuf>,
}

impl Kept {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget(&self) {
        let mut kept = self.lock();
        kept.age += 1;
        kept.whole = None;
    }

    pub fn touched(&self) -> Vec<PathBuf> {
        let kept = self.lock();
        let paths: BTreeSet<_> = kept.touched_by_board.iter().chain(&kept.touched_by_whole).cloned().collect();
        paths.into_iter().collect()
    }
}

impl Job<'_> {
    /// Compiles a text with all its sheets, unless that was the last one.
    pub(super) fn whole(&self, text: &str) -> Result<Arc<Compilation>, Refusal> {
        let age = match &*self.editor.kept.lock() {
            Contents { whole: Some((known, whole)), .. } if known == text => return Ok(Arc::clone(whole)),
            kept => kept.age,
        };
        let whole = Arc::new(Compilation::of(self.files, &self.editor.spec, &self.options_for(text))?);
        let mut kept = self.editor.kept.lock();
        kept.touched_by_whole.clone_from(&whole.compiled.touched);
        if kept.age == age {
            kept.whole = Some((text.to_owned(), Arc::clone(&whole)));
        }
        Ok(whole)
    }
}
