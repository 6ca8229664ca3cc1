//! Hears what usvg skips, which it only tells the process's logger.
//!
//! That logger belongs to the program, so only the command installs ours. The library never does, and has to make do
//! with the checks in `plain`, which find the common cases without it.

use std::cell::RefCell;

thread_local! {
    /// What usvg has said while this thread was listening. Games are checked in parallel, each on one thread.
    static HEARD: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Runs `work`, and gives its result along with what usvg skipped meanwhile.
pub fn during<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    HEARD.set(Some(Vec::new()));
    let result = work();
    (result, HEARD.take().unwrap_or_default())
}

/// Installs the logger, unless the process has one already.
#[cfg(feature = "cli")]
pub fn listen_for_skipped_art() {
    if log::set_logger(&Listener).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}

#[cfg(feature = "cli")]
struct Listener;

#[cfg(feature = "cli")]
impl Listener {
    /// Messages with these words are no loss: a browser draws nothing for an empty shape either, and fonts have
    /// their own check.
    const HARMLESS: [&str; 9] = [
        "invalid 'width' value",
        "invalid 'height' value",
        "invalid 'r' value",
        "invalid 'rx' value",
        "invalid 'ry' value",
        "less than 2 points",
        "zero-sized shapes",
        "Fallback from",
        "No fonts with",
    ];
}

#[cfg(feature = "cli")]
impl log::Log for Listener {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() <= log::Level::Warn && metadata.target().starts_with("usvg")
    }

    fn log(&self, record: &log::Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let message = record.args().to_string();
        HEARD.with_borrow_mut(|heard| {
            if let Some(heard) = heard
                && !Self::HARMLESS.iter().any(|words| message.contains(words))
            {
                heard.push(message);
            }
        });
    }

    fn flush(&self) {}
}
