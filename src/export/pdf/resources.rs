//! Images, gradients and opacities as PDF objects.

use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use super::content::channels;
use crate::scene::{Color, Gradient, GradientShape, Pixels};

pub fn reals(values: impl IntoIterator<Item = f64>) -> Object {
    Object::Array(values.into_iter().map(|value| Object::Real(((value * 1e4).round() / 1e4) as f32)).collect())
}

pub fn image(pixels: &Pixels, document: &mut Document) -> Stream {
    let header = |width: u32, height: u32, colors: &str| {
        dictionary! { "Type" => "XObject", "Subtype" => "Image", "Width" => width, "Height" => height, "ColorSpace" => colors, "BitsPerComponent" => 8 }
    };
    match pixels {
        Pixels::Jpeg { width, height, bytes } => {
            let mut header = header(*width, *height, "DeviceRGB");
            header.set("Filter", "DCTDecode");
            Stream::new(header, bytes.clone())
        }
        Pixels::Rgba { width, height, samples } => {
            let (pixels, _) = samples.as_chunks::<4>();
            let mut colors = header(*width, *height, "DeviceRGB");
            if pixels.iter().any(|pixel| pixel[3] < u8::MAX) {
                let alpha =
                    Stream::new(header(*width, *height, "DeviceGray"), pixels.iter().map(|pixel| pixel[3]).collect());
                colors.set("SMask", document.add_object(alpha));
            }
            Stream::new(colors, pixels.iter().flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect())
        }
    }
}

pub fn shading(gradient: &Gradient) -> Dictionary {
    let (kind, coordinates) = match gradient.shape {
        GradientShape::Linear { from, to } => (2, reals([from.x, from.y, to.x, to.y])),
        GradientShape::Radial { focus, center, radius } => {
            (3, reals([focus.x, focus.y, 0.0, center.x, center.y, radius]))
        }
    };
    let end = |offset: f64, stop: Option<&(f64, Color)>| (offset, stop.map_or(Color::BLACK, |stop| stop.1));
    let stops = [&[end(0.0, gradient.stops.first())], &gradient.stops[..], &[end(1.0, gradient.stops.last())]].concat();
    let steps: Vec<_> = stops.windows(2).filter(|pair| pair[1].0 - pair[0].0 > 1e-4).collect();
    let blend = |pair: &&[(f64, Color)]| {
        Object::from(
            dictionary! { "FunctionType" => 2, "Domain" => reals([0.0, 1.0]), "N" => 1, "C0" => reals(channels(pair[0].1)), "C1" => reals(channels(pair[1].1)) },
        )
    };
    let function = dictionary! {
        "FunctionType" => 3,
        "Domain" => reals([0.0, 1.0]),
        "Functions" => steps.iter().map(blend).collect::<Vec<_>>(),
        "Bounds" => reals(steps.iter().skip(1).map(|pair| pair[0].0)),
        "Encode" => reals(steps.iter().flat_map(|_| [0.0, 1.0])),
    };
    dictionary! { "ShadingType" => kind, "ColorSpace" => "DeviceRGB", "Coords" => coordinates, "Function" => function, "Extend" => vec![true.into(), true.into()] }
}

pub fn opacity(thousandths: u32) -> Dictionary {
    let share = thousandths as f32 / 1000.0;
    dictionary! { "Type" => "ExtGState", "ca" => share, "CA" => share }
}
