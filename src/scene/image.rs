//! Raster pictures.

use std::sync::OnceLock;

/// A raster picture. Its pixels are made last, when its largest use is known.
#[derive(Debug, Default)]
pub struct Image {
    pub pixels: OnceLock<Pixels>,
}

#[derive(Debug)]
pub enum Pixels {
    /// Three channels, upright.
    Jpeg { width: u32, height: u32, bytes: Vec<u8> },
    /// Four channels, with the colour not multiplied by alpha.
    Rgba { width: u32, height: u32, samples: Vec<u8> },
}
