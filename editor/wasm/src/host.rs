//! The one way from WebAssembly to JavaScript. `editor/hosts/browser/worker.js` answers the requests.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Makes a request, and gives the length of its answer.
    fn request(name: *const u8, name_length: usize, argument: *const u8, argument_length: usize) -> usize;
    /// Copies the last answer to this place.
    fn take_answer(place: *mut u8);
}

/// Makes a request. One that fails does not return: the host ends the job, and never uses this instance again.
pub fn ask(name: &str, argument: &[u8]) -> Vec<u8> {
    // SAFETY: The host only reads these two slices, and only during the call.
    let length = unsafe { request(name.as_ptr(), name.len(), argument.as_ptr(), argument.len()) };
    let mut answer = vec![0; length];
    // SAFETY: The host writes as many bytes as it has just said.
    unsafe { take_answer(answer.as_mut_ptr()) };
    answer
}
