//! Grey copies of what has been drawn. In black ink, photos, flags and the user's art lose their colours here.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;

use super::jpeg;
use super::photo::JPEG_QUALITY;
use crate::cache::Cache;
use crate::fingerprint::Fingerprint;
use crate::scene::{Color, Image, Item, Paint, Pixels, Sheet, Symbol};

/// How much red, green and blue each add to a grey, in thousandths, as in JPEG.
const LUMA_WEIGHTS: [u32; 3] = [299, 587, 114];

/// Turns items grey. What they share is copied once, so that it is still stored once in a file.
#[derive(Default)]
pub struct GreyCopier {
    cache: Cache,
    symbols: Copies<Symbol>,
    images: Copies<Image>,
}

/// Copies by the address of their originals.
type Copies<T> = BTreeMap<*const T, Copied<T>>;

struct Copied<T> {
    /// It is kept so that nothing else can get its address.
    _original: Arc<T>,
    grey: Arc<T>,
}

impl GreyCopier {
    pub fn new(cache: &Cache) -> Self {
        Self { cache: cache.clone(), symbols: Copies::new(), images: Copies::new() }
    }

    /// Turns every page grey. The photos must have been developed.
    pub fn sheet(&mut self, sheet: &mut Sheet) {
        for page in &mut sheet.pages {
            self.items(&mut page.items);
        }
    }

    /// Gives the grey copy of a symbol.
    pub fn symbol(&mut self, symbol: &Arc<Symbol>) -> Arc<Symbol> {
        if let Some(copied) = self.symbols.get(&Arc::as_ptr(symbol)) {
            return Arc::clone(&copied.grey);
        }
        let mut items = symbol.items.to_vec();
        self.items(&mut items);
        let grey = Symbol::new(&symbol.name, symbol.bounds, items);
        self.symbols.insert(Arc::as_ptr(symbol), Copied { _original: Arc::clone(symbol), grey: Arc::clone(&grey) });
        grey
    }

    fn items(&mut self, items: &mut [Item]) {
        for item in items {
            match item {
                Item::Shape(shape) => {
                    if let Some(paint) = &mut shape.fill {
                        self.paint(paint);
                    }
                    if let Some(stroke) = &mut shape.stroke {
                        stroke.color = grey(stroke.color);
                    }
                }
                Item::Text(text) => {
                    for run in &mut text.runs {
                        run.color = grey(run.color);
                    }
                }
                Item::Image(image, _) => *image = self.image(image),
                // A mask is not printed, and so stays as it is.
                Item::Group(group) => self.items(&mut group.items),
                Item::Use(symbol, _) => *symbol = self.symbol(symbol),
            }
        }
    }

    fn paint(&mut self, paint: &mut Paint) {
        match paint {
            Paint::Solid(color) => *color = grey(*color),
            Paint::Gradient(gradient) => {
                for stop in &mut Arc::make_mut(gradient).stops {
                    stop.color = grey(stop.color);
                }
            }
            Paint::Pattern(pattern) => {
                let tile = self.symbol(&pattern.tile);
                Arc::make_mut(pattern).tile = tile;
            }
        }
    }

    fn image(&mut self, image: &Arc<Image>) -> Arc<Image> {
        let copied = self.images.entry(Arc::as_ptr(image)).or_insert_with(|| {
            // A photo without pixels has had its fault reported.
            let grey = match image.pixels.get().and_then(|pixels| grey_pixels(pixels, &self.cache)) {
                Some(pixels) => Arc::new(Image { pixels: pixels.into() }),
                None => Arc::clone(image),
            };
            Copied { _original: Arc::clone(image), grey }
        });
        Arc::clone(&copied.grey)
    }
}

fn grey(color: Color) -> Color {
    let thousandths: u32 = color.0.into_iter().zip(LUMA_WEIGHTS).map(|(value, weight)| u32::from(value) * weight).sum();
    Color([((thousandths + 500) / 1000) as u8; 3])
}

fn grey_pixels(pixels: &Pixels, cache: &Cache) -> Option<Arc<Pixels>> {
    match *pixels {
        Pixels::Rgba { width, height, ref samples } => {
            let mut samples = samples.clone();
            for pixel in samples.as_chunks_mut::<4>().0 {
                let Color(channels) = grey(Color([pixel[0], pixel[1], pixel[2]]));
                pixel[..3].copy_from_slice(&channels);
            }
            Some(Arc::new(Pixels::Rgba { width, height, samples }))
        }
        Pixels::Jpeg { width, height, ref bytes } => {
            let key = Fingerprint::of_large(bytes).and(b"grey");
            if let Some(kept) = cache.results.get(key) {
                return Some(kept);
            }
            let mut image = jpeg::decode(bytes).ok()?.0.into_rgb8();
            for pixel in image.pixels_mut() {
                pixel.0 = grey(Color(pixel.0)).0;
            }
            let mut bytes = Vec::new();
            JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&image).ok()?;
            let size = bytes.len();
            Some(cache.results.keep(key, Pixels::Jpeg { width, height, bytes }, size))
        }
    }
}
