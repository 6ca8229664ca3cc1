//! Decodes a camera's JPEG straight to a half, a quarter or an eighth of its width.
//!
//! A block of 8 by 8 pixels is a sum of waves, and the file gives the strength of each. A reduced block is the same sum
//! of reduced waves. So each pixel is the mean of those that it stands for, and the full picture never exists.

use std::f64::consts::PI;

use image::{DynamicImage, GrayImage, RgbImage};

use super::header::{Component, Header};
use super::huffman::{Bits, READS_PER_FILL, Table, take_stretch};
use super::{COEFFICIENTS, END_OF_IMAGE};

/// The side of a block, in pixels.
pub const BLOCK: usize = 8;
/// The markers between the stretches of a scan count up from this one, and come round after eight.
const FIRST_RESTART: usize = 0xd0;
/// An entry with the number 0 ends a block, unless it follows this many zeros.
const MOST_ZEROS: u8 = 15;
/// Adding this to a level leaves the nearest whole number in the lowest bits, which is far quicker than a cast.
const ROUNDER: f32 = (1 << 23) as f32;
/// A sample is stored as its distance from this level.
const MIDDLE: i32 = 128;

/// Decodes a file at `1 / reduction` of its size, which is 2, 4 or 8. Gives `None` for a file that is unusual or not
/// flawless, which is left to the full decoder.
pub fn decode(bytes: &[u8], reduction: usize) -> Option<DynamicImage> {
    let header = Header::read(bytes)?;
    // The first component has the most blocks, and so gives the size of a unit.
    let (across, down) = header.components.first()?.blocks;
    let unit = (across * BLOCK / reduction, down * BLOCK / reduction);
    let (width, height) = (header.width.div_ceil(reduction), header.height.div_ceil(reduction));
    let (columns, rows) = (width.div_ceil(unit.0), height.div_ceil(unit.1));
    let strips = header.components.iter().map(|component| Strip::new(component, &header, unit, columns));
    let mut strips: Vec<_> = strips.collect::<Option<_>>()?;

    let mut samples = Vec::with_capacity(width * height * strips.len());
    let (mut scan, mut plain) = (header.scan, Vec::with_capacity(header.scan.len()));
    let units = columns * rows;
    let interval = if header.restart_interval == 0 { units } else { header.restart_interval };
    for (stretch, first) in (0..units).step_by(interval).enumerate() {
        let end = units.min(first + interval);
        let wanted = if end == units { END_OF_IMAGE } else { (FIRST_RESTART + stretch % 8) as u8 };
        take_stretch(&mut scan, &mut plain).filter(|&marker| marker == wanted)?;
        let mut bits = Bits::new(&plain);
        strips.iter_mut().for_each(|strip| strip.mean = 0);
        for index in first..end {
            for strip in &mut strips {
                strip.read_unit(&mut bits, index % columns)?;
            }
            bits.left()?;
            if (index + 1) % columns == 0 {
                let lines = unit.1.min(height - index / columns * unit.1);
                (0..lines).for_each(|line| add_line(&strips, line, width, &mut samples));
            }
        }
    }
    match strips.len() {
        1 => GrayImage::from_raw(width as u32, height as u32, samples).map(Into::into),
        _ => RgbImage::from_raw(width as u32, height as u32, samples).map(Into::into),
    }
}

/// One component of one row of units, at the reduced size.
struct Strip<'a> {
    samples: Vec<u8>,
    width: usize,
    /// The blocks across and down a unit.
    blocks: (usize, usize),
    /// The samples across and down a reduced block.
    block: (usize, usize),
    /// For each coefficient in the file's order, what a strength of 1 adds to each sample of a block.
    waves: Vec<f32>,
    means: &'a Table,
    details: &'a Table,
    /// Each block's mean is stored as the change from the one before.
    mean: i16,
}

impl<'a> Strip<'a> {
    fn new(component: &Component, header: &'a Header<'_>, unit: (usize, usize), columns: usize) -> Option<Self> {
        let block = (unit.0 / component.blocks.0, unit.1 / component.blocks.1);
        if ![block.0, block.1].iter().all(|side| (1..=BLOCK).contains(side)) {
            return None;
        }
        let mut waves = Vec::new();
        for ((across, down), step) in zigzag().zip(component.steps) {
            let (row, column) = (wave(across, block.0), wave(down, block.1));
            waves.extend(column.iter().flat_map(|y| row.iter().map(move |x| (f64::from(step) * x * y) as f32)));
        }
        Some(Self {
            samples: vec![0; columns * unit.0 * unit.1],
            width: columns * unit.0,
            blocks: component.blocks,
            block,
            waves,
            means: header.tables[component.tables.0].as_ref()?,
            details: header.tables[component.tables.1].as_ref()?,
            mean: 0,
        })
    }

    fn read_unit(&mut self, bits: &mut Bits<'_>, column: usize) -> Option<()> {
        for y in 0..self.blocks.1 {
            for x in column * self.blocks.0..(column + 1) * self.blocks.0 {
                let corner = y * self.block.1 * self.width + x * self.block.0;
                // With a fixed size of block, the sums stay in the processor's registers.
                match self.block {
                    (1, 1) => self.read_block::<1, 1>(bits, corner),
                    (2, 1) => self.read_block::<2, 2>(bits, corner),
                    (1, 2) => self.read_block::<1, 2>(bits, corner),
                    (2, 2) => self.read_block::<2, 4>(bits, corner),
                    (4, 2) => self.read_block::<4, 8>(bits, corner),
                    (2, 4) => self.read_block::<2, 8>(bits, corner),
                    (4, 4) => self.read_block::<4, 16>(bits, corner),
                    (8, 4) => self.read_block::<8, 32>(bits, corner),
                    (4, 8) => self.read_block::<4, 32>(bits, corner),
                    (8, 8) => self.read_block::<8, 64>(bits, corner),
                    _ => None,
                }?;
            }
        }
        Some(())
    }

    #[inline(never)]
    fn read_block<const WIDTH: usize, const AREA: usize>(&mut self, source: &mut Bits, corner: usize) -> Option<()> {
        let waves: &[[f32; AREA]; COEFFICIENTS] = self.waves.as_chunks().0.first_chunk()?;
        let (mut bits, details) = (*source, self.details);
        bits.fill();
        self.mean = self.mean.wrapping_add(bits.read(self.means).filter(|entry| entry.zeros == 0)?.number);
        let mut sums = [f32::from(self.mean) * waves[0][0] + MIDDLE as f32; AREA];
        let mut index = 0;
        'block: loop {
            bits.fill();
            for _ in 0..READS_PER_FILL {
                let entry = bits.read(details)?;
                if entry.number == 0 && entry.zeros != MOST_ZEROS {
                    break 'block;
                }
                index += 1 + usize::from(entry.zeros);
                let wave = waves.get(index)?;
                for sample in 0..AREA {
                    sums[sample] += f32::from(entry.number) * wave[sample];
                }
                if index == COEFFICIENTS - 1 {
                    break 'block;
                }
            }
        }
        *source = bits;
        let mut levels = [0; AREA];
        for sample in 0..AREA {
            levels[sample] = (sums[sample].clamp(0.0, 255.0) + ROUNDER).to_bits() as u8;
        }
        for (y, line) in levels.as_chunks::<WIDTH>().0.iter().enumerate() {
            self.samples[corner + y * self.width..][..WIDTH].copy_from_slice(line);
        }
        Some(())
    }
}

/// Gives the frequencies across and down of each coefficient, in the file's order.
fn zigzag() -> impl Iterator<Item = (usize, usize)> {
    let diagonal = |sum: usize| (0..=sum).map(move |n| if sum.is_multiple_of(2) { (n, sum - n) } else { (sum - n, n) });
    (0..2 * BLOCK - 1).flat_map(diagonal).filter(|&(across, down)| across < BLOCK && down < BLOCK)
}

/// Gives the mean of a wave over each of some equal parts of a block's side.
fn wave(frequency: usize, parts: usize) -> Vec<f64> {
    let height = if frequency == 0 { 0.125_f64.sqrt() } else { 0.5 };
    let at = |pixel: usize| height * libm::cos(((2 * pixel + 1) * frequency) as f64 * PI / 16.0);
    let pixels = BLOCK / parts;
    (0..parts).map(|part| (part * pixels..(part + 1) * pixels).map(at).sum::<f64>() / pixels as f64).collect()
}

/// Adds a line of the strips to the picture, as grey or RGB.
fn add_line(strips: &[Strip<'_>], line: usize, width: usize, samples: &mut Vec<u8>) {
    let line_of = |index: usize| &strips[index].samples[line * strips[index].width..][..width];
    if strips.len() == 1 {
        return samples.extend(line_of(0));
    }
    let start = samples.len();
    samples.resize(start + 3 * width, 0);
    let levels = line_of(0).iter().zip(line_of(1)).zip(line_of(2));
    for (pixel, ((&light, &blue), &red)) in samples[start..].as_chunks_mut().0.iter_mut().zip(levels) {
        // These are the weights of JFIF, in 65,536ths.
        let (blue, red) = (i32::from(blue) - MIDDLE, i32::from(red) - MIDDLE);
        let level = |change: i32| (i32::from(light) + ((change + (1 << 15)) >> 16)).clamp(0, 255) as u8;
        *pixel = [level(91_881 * red), level(-22_554 * blue - 46_802 * red), level(116_130 * blue)];
    }
}
