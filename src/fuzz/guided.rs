//! What libFuzzer calls. `scripts/fuzz` builds it, and runs it in a folder of its own for each parser.

#[path = "parsers/mod.rs"]
mod parsers;

use std::sync::LazyLock;
use std::{env, fs, panic, slice};

use parsers::Parser;

/// The parser that the variable `PARSER` names. Without one, the program lists them all.
static CHOSEN: LazyLock<&Parser> = LazyLock::new(|| {
    let name = env::var("PARSER").unwrap_or_default();
    parsers::all().find(|parser| parser.name == name).unwrap_or_else(|| {
        parsers::all().for_each(|parser| println!("{}", parser.name));
        std::process::exit(i32::from(!name.is_empty()))
    })
});

thread_local!(static INPUT: std::cell::RefCell<Vec<u8>> = const { std::cell::RefCell::new(Vec::new()) });

#[unsafe(no_mangle)]
extern "C" fn LLVMFuzzerInitialize() -> i32 {
    for (index, sample) in (CHOSEN.samples)().into_iter().enumerate() {
        fs::write(format!("corpus/sample-{index}"), sample).unwrap();
    }
    // A panic does not end the search. The shortest input for each place is saved under that place's name.
    panic::set_hook(Box::new(|panic| {
        let name = format!("panic-{}", panic.location().unwrap()).replace(['/', ':'], "-");
        INPUT.with_borrow(|input| {
            if !fs::metadata(&name).is_ok_and(|known| known.len() <= input.len() as u64) {
                eprintln!("{panic}");
                fs::write(name, input).unwrap();
            }
        });
    }));
    0
}

#[unsafe(no_mangle)]
extern "C" fn LLVMFuzzerTestOneInput(start: *const u8, length: usize) -> i32 {
    // SAFETY: libFuzzer passes a buffer of this length, which lasts until we return.
    let input = unsafe { slice::from_raw_parts(start, length) };
    INPUT.set(input.to_vec());
    // With -1, the input is not built upon.
    panic::catch_unwind(|| (CHOSEN.run)(input)).map_or(-1, |()| 0)
}
