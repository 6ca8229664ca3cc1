//! A progress bar, which shows only on a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::odds::Progress;

/// A quicker run shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

/// Runs `work`, and shows how far it has come.
pub fn with_bar<T>(label: &str, work: impl FnOnce(Progress<'_>) -> T) -> T {
    let style = ProgressStyle::with_template(&format!("{label} {{bar:30}} {{percent}}%"));
    let (bar, start) =
        (ProgressBar::new(100).with_style(style.unwrap_or(ProgressStyle::default_bar())), Instant::now());
    let result = work(&|share| {
        if start.elapsed() > PATIENCE {
            bar.set_position((100.0 * share) as u64);
        }
        true
    });
    bar.finish_and_clear();
    result
}
