//! Caps the memory that photos take while they are decoded side by side, in the whole process.

use std::sync::{Condvar, Mutex, PoisonError};

const MOST_BYTES: u64 = 256 << 20;

static BYTES_IN_USE: Mutex<u64> = Mutex::new(0);
static RETURNED: Condvar = Condvar::new();

/// Leave to use some memory, which is given back when this is dropped.
///
/// A thread that holds one must not ask for another, nor call rayon, or it could wait for itself.
pub struct Allowance(u64);

impl Allowance {
    /// Waits until so many bytes are free. A photo that needs more than there are is decoded alone.
    pub fn of(bytes: u64) -> Self {
        let in_use = BYTES_IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let in_use = RETURNED.wait_while(in_use, |in_use| *in_use > 0 && *in_use + bytes > MOST_BYTES);
        *in_use.unwrap_or_else(PoisonError::into_inner) += bytes;
        Self(bytes)
    }
}

impl Drop for Allowance {
    fn drop(&mut self) {
        *BYTES_IN_USE.lock().unwrap_or_else(PoisonError::into_inner) -= self.0;
        RETURNED.notify_all();
    }
}
