//! Raster pictures.

use std::sync::{Arc, OnceLock};

/// A raster picture. Its pixels are made last, when its largest use is known.
#[derive(Debug, Default)]
pub struct Image {
    pub pixels: OnceLock<Arc<Pixels>>,
}

#[derive(Debug, PartialEq)]
pub enum Pixels {
    /// Three channels, upright.
    Jpeg { width: u32, height: u32, bytes: Vec<u8> },
    /// Four channels, with the colour not multiplied by alpha.
    Rgba { width: u32, height: u32, samples: Vec<u8> },
}

impl Pixels {
    pub fn bytes(&self) -> &[u8] {
        let (Self::Jpeg { bytes, .. } | Self::Rgba { samples: bytes, .. }) = self;
        bytes
    }

    /// Reports whether anything under the picture can show through it.
    pub fn is_translucent(&self) -> bool {
        match self {
            Self::Jpeg { .. } => false,
            Self::Rgba { samples, .. } => samples.as_chunks::<4>().0.iter().any(|pixel| pixel[3] < u8::MAX),
        }
    }
}
