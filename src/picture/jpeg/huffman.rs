//! Reads the Huffman codes in which a JPEG file holds its coefficients.

use std::io::BufRead;

const LONGEST_CODE: u32 = 16;
/// A code and its number are found by one look-up if they have at most this many bits together.
const SHORT_ENTRY: u32 = 11;
/// So many short entries fit into a full window.
pub const READS_PER_FILL: usize = 5;

/// The bits of one stretch of a scan. Past its end they are zeros.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    bytes: &'a [u8],
    /// The first byte that is not yet in `window`.
    next: usize,
    /// The coming bits, from the highest down.
    window: u64,
    in_window: u32,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, next: 0, window: 0, in_window: 0 }
    }

    /// Gives the number of bits that are left, or `None` if more were read than there are.
    pub fn left(&self) -> Option<usize> {
        (8 * self.bytes.len() + self.in_window as usize).checked_sub(8 * self.next)
    }

    /// Reads a code and the number that follows it. [`Self::fill`] must be called once for every [`READS_PER_FILL`].
    #[inline(always)]
    pub fn read(&mut self, table: &Table) -> Option<Entry> {
        let mut entry = table.short[(self.window >> (u64::BITS - SHORT_ENTRY)) as usize];
        if entry.length == 0 {
            self.fill();
            entry = table.find(self.window)?;
            self.skip(entry.length);
            self.fill();
        } else {
            self.skip(entry.length);
        }
        Some(entry)
    }

    #[inline(always)]
    fn skip(&mut self, bits: u8) {
        self.window <<= bits;
        self.in_window -= u32::from(bits);
    }

    /// Brings the window to at least 56 bits.
    #[inline(always)]
    pub fn fill(&mut self) {
        let word = match self.bytes.get(self.next..self.next + 8).and_then(<[u8]>::first_chunk) {
            Some(word) => *word,
            None => padded(self.bytes, self.next),
        };
        self.window |= u64::from_be_bytes(word) >> self.in_window;
        self.next += (63 - self.in_window as usize) / 8;
        self.in_window |= 56;
    }
}

#[cold]
fn padded(bytes: &[u8], from: usize) -> [u8; 8] {
    std::array::from_fn(|index| bytes.get(from + index).copied().unwrap_or(0))
}

/// Moves a scan's bytes up to the next marker into `plain`, without the zero that follows each 0xff. Gives that marker.
pub fn take_stretch(scan: &mut &[u8], plain: &mut Vec<u8>) -> Option<u8> {
    plain.clear();
    loop {
        scan.read_until(0xff, plain).ok()?;
        let marker = *scan.split_off_first()?;
        if marker != 0 {
            plain.pop();
            return Some(marker);
        }
    }
}

/// A code with the number that follows it.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Entry {
    /// The bits of both.
    length: u8,
    /// How many coefficients before this one are zero.
    pub zeros: u8,
    pub number: i16,
}

pub struct Table {
    /// The entry that each run of bits begins with, or one of no length if that is longer than the run.
    short: Box<[Entry; 1 << SHORT_ENTRY]>,
    codes: Vec<Code>,
}

struct Code {
    /// The first run of 16 bits that lies past those that begin with this code.
    end: u32,
    length: u8,
    /// Its high half counts the zeros, and its low half the bits of the number.
    symbol: u8,
}

impl Table {
    /// Takes a table from the front of a segment: the number of codes of each length, and then their symbols.
    pub fn take(segment: &mut &[u8]) -> Option<Self> {
        let counts = segment.split_off(..LONGEST_CODE as usize)?;
        let mut table = Self { short: Box::new([Entry::default(); 1 << SHORT_ENTRY]), codes: Vec::new() };
        let mut end = 0;
        for (length, &count) in (1..).zip(counts) {
            for &symbol in segment.split_off(..usize::from(count))? {
                end += 1 << (LONGEST_CODE - u32::from(length));
                table.codes.push(Code { end, length, symbol });
            }
        }
        for run in 0..table.short.len() {
            let entry = table.find((run as u64) << (u64::BITS - SHORT_ENTRY));
            table.short[run] = entry.filter(|entry| u32::from(entry.length) <= SHORT_ENTRY).unwrap_or_default();
        }
        (end <= 1 << LONGEST_CODE).then_some(table)
    }

    /// Gives the entry that these bits begin with.
    #[cold]
    fn find(&self, window: u64) -> Option<Entry> {
        let run = (window >> (u64::BITS - LONGEST_CODE)) as u32;
        let code = self.codes.get(self.codes.partition_point(|code| code.end <= run))?;
        let digits = code.symbol & 0x0f;
        let (number, range) = (((window << code.length) >> 1 >> (63 - digits)) as i32, 1 << digits);
        // A number that begins with 0 is negative.
        let number = if 2 * number < range { number + 1 - range } else { number };
        Some(Entry { length: code.length + digits, zeros: code.symbol >> 4, number: number as i16 })
    }
}
