//! Reads the header of the kind of JPEG that cameras write: grey or YCbCr, with 8 bits, in one scan.

use super::huffman::Table;
use super::{COEFFICIENTS, START_OF_SCAN};

const START_OF_IMAGE: [u8; 2] = [0xff, 0xd8];
const BASELINE_FRAME: u8 = 0xc0;
const EXTENDED_FRAME: u8 = 0xc1;
const HUFFMAN_TABLES: u8 = 0xc4;
const STEP_TABLES: u8 = 0xdb;
const RESTART_INTERVAL: u8 = 0xdd;
const ADOBE: u8 = 0xee;
/// What an Adobe segment says of a file in YCbCr.
const ADOBE_YCBCR: u8 = 1;
const COMMENT: u8 = 0xfe;

/// The brightness, or one of the two differences of colour.
pub struct Component {
    /// How many blocks it has across and down in each unit of the scan.
    pub blocks: (usize, usize),
    /// What each coefficient is multiplied by.
    pub steps: [u16; COEFFICIENTS],
    /// The places in [`Header::tables`] of the codes for a block's mean, and for its details.
    pub tables: (usize, usize),
}

pub struct Header<'a> {
    pub width: usize,
    pub height: usize,
    pub components: Vec<Component>,
    /// Four for means, and then four for details.
    pub tables: [Option<Table>; 8],
    /// After this many units the scan has a marker and starts afresh. If it is 0, it never does.
    pub restart_interval: usize,
    /// The rest of the file.
    pub scan: &'a [u8],
}

impl<'a> Header<'a> {
    /// Gives `None` for a JPEG of any other kind, and for a faulty one.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = bytes.strip_prefix(&START_OF_IMAGE)?;
        let (mut frame, mut restart_interval) = (None, 0);
        let (mut tables, mut steps) = ([const { None }; 8], [None; 4]);
        let scan_header = loop {
            let &[0xff, marker, high, low] = rest.split_off(..4)? else { return None };
            let mut segment = rest.split_off(..number(high, low).checked_sub(2)?)?;
            match marker {
                START_OF_SCAN => break segment,
                BASELINE_FRAME | EXTENDED_FRAME if frame.is_none() => frame = Some(segment),
                HUFFMAN_TABLES => {
                    while let Some(&name) = segment.split_off_first() {
                        let (kind @ 0..2, place @ 0..4) = halves(name) else { return None };
                        tables[4 * kind + place] = Some(Table::take(&mut segment)?);
                    }
                }
                STEP_TABLES => {
                    while let Some(&name) = segment.split_off_first() {
                        // The high half is 0 for steps of 8 bits.
                        let table = steps.get_mut(usize::from(name))?;
                        *table = Some(segment.split_off(..COEFFICIENTS)?.first_chunk()?.map(u16::from));
                    }
                }
                RESTART_INTERVAL => restart_interval = segment.first_chunk().map(|&[high, low]| number(high, low))?,
                ADOBE if segment.starts_with(b"Adobe") && segment.get(11) != Some(&ADOBE_YCBCR) => return None,
                0xe0..=0xef | COMMENT => {}
                _ => return None,
            }
        };
        let (&[8, height_high, height_low, width_high, width_low, count @ (1 | 3)], in_frame) =
            frame?.split_first_chunk()?
        else {
            return None;
        };
        let in_scan = scan_header.strip_prefix(&[count])?.strip_suffix(&[0, 63, 0])?;
        if in_frame.len() != 3 * usize::from(count) || in_scan.len() != 2 * usize::from(count) {
            return None;
        }
        let component = |(&[name, blocks, step_table], &[name_in_scan, codes]): (&[u8; 3], &[u8; 2])| {
            let (blocks @ (1 | 2 | 4, 1 | 2 | 4), (means @ 0..4, details @ 0..4)) = (halves(blocks), halves(codes))
            else {
                return None;
            };
            // Files in RGB name their components by letters.
            (name == name_in_scan && !name.is_ascii_alphabetic()).then_some(Component {
                blocks: if count == 1 { (1, 1) } else { blocks },
                steps: (*steps.get(usize::from(step_table))?)?,
                tables: (means, 4 + details),
            })
        };
        let components = in_frame.as_chunks().0.iter().zip(in_scan.as_chunks().0).map(component);
        let components = components.collect::<Option<_>>()?;
        let (width, height) = (number(width_high, width_low), number(height_high, height_low));
        (width > 0 && height > 0).then_some(Self { width, height, components, tables, restart_interval, scan: rest })
    }
}

fn number(high: u8, low: u8) -> usize {
    u16::from_be_bytes([high, low]).into()
}

fn halves(byte: u8) -> (usize, usize) {
    (usize::from(byte >> 4), usize::from(byte & 0x0f))
}
