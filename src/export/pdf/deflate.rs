//! Compresses streams. lopdf's own way makes a new, slow compressor for each, and doubles an export's time.

use std::cell::RefCell;

use flate2::{Compress, Compression, FlushCompress, Status};
use lopdf::{Dictionary, Stream};

const LEVEL: u32 = 2;
const SHORTEST_COMPRESSED: usize = 200;
/// The room that is tried first is this many times less than the stream's length. Most fit it.
const USUAL_RATIO: usize = 2;

thread_local! {
    static COMPRESSOR: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(LEVEL), true));
}

/// Gives `None` if the bytes are few, or do not come out shorter.
fn packed(bytes: &[u8]) -> Option<Vec<u8>> {
    if bytes.len() <= SHORTEST_COMPRESSED {
        return None;
    }
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.reset();
        let mut packed = Vec::new();
        for room in [bytes.len() / USUAL_RATIO, bytes.len()] {
            packed.reserve_exact(room - packed.len());
            let rest = &bytes[compressor.total_in() as usize..];
            if compressor.compress_vec(rest, &mut packed, FlushCompress::Finish).ok()? == Status::StreamEnd {
                return Some(packed);
            }
        }
        None
    })
}

/// Compresses a stream that has no filter yet.
pub fn compress(stream: &mut Stream) {
    if !stream.dict.has(b"Filter")
        && let Some(packed) = packed(&stream.content)
    {
        stream.dict.set("Filter", "FlateDecode");
        stream.set_content(packed);
    }
}

/// Makes a compressed stream, and leaves the bytes to the caller.
pub fn stream(mut dictionary: Dictionary, bytes: &[u8]) -> Stream {
    let packed = packed(bytes).inspect(|_| dictionary.set("Filter", "FlateDecode"));
    Stream::new(dictionary, packed.unwrap_or_else(|| bytes.to_vec()))
}
