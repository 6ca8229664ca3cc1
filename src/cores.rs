//! Gives work to a free core. Without an operating system there is none, and the results are the same.

/// Starts a job that only fills a [`Memo`](crate::memo::Memo), and so may be late or never run.
pub fn ahead(job: impl FnOnce() + Send + 'static) {
    if cfg!(feature = "os") {
        rayon::spawn(job);
    }
}

/// Runs two jobs side by side. The second stays on this thread, so what it uses need not be `Send`.
pub fn beside<A: Send, B>(elsewhere: impl FnOnce() -> A + Send, here: impl FnOnce() -> B) -> (A, B) {
    if cfg!(not(feature = "os")) {
        return (elsewhere(), here());
    }
    let mut first = None;
    let second = rayon::in_place_scope(|scope| {
        scope.spawn(|_| first = Some(elsewhere()));
        here()
    });
    (first.expect("a scope ends after its jobs"), second)
}
