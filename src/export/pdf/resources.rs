//! Images, gradients, masks, opacities and blend modes as PDF objects.

use kurbo::{Affine, Size};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use super::stream::channels;
use crate::scene::{Blend, Color, Gradient, GradientShape, MaskKind, Pixels, Stop};

fn real(value: f64) -> Object {
    Object::Real(((value * 1e4).round() / 1e4) as f32)
}

pub fn reals(values: impl IntoIterator<Item = f64>) -> Object {
    Object::Array(values.into_iter().map(real).collect())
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
            let is_translucent = pixels.is_translucent();
            let (pixels, _) = samples.as_chunks::<4>();
            let mut colors = header(*width, *height, "DeviceRGB");
            if is_translucent {
                let alpha =
                    Stream::new(header(*width, *height, "DeviceGray"), pixels.iter().map(|pixel| pixel[3]).collect());
                colors.set("SMask", document.add_object(alpha));
            }
            Stream::new(colors, pixels.iter().flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect())
        }
    }
}

pub fn shading(gradient: &Gradient, function: ObjectId) -> Dictionary {
    let (kind, coordinates) = match gradient.shape {
        GradientShape::Linear { from, to } => (2, reals([from.x, from.y, to.x, to.y])),
        GradientShape::Radial { focus, focus_radius, center, radius } => {
            (3, reals([focus.x, focus.y, focus_radius, center.x, center.y, radius]))
        }
    };
    dictionary! { "ShadingType" => kind, "ColorSpace" => "DeviceRGB", "Coords" => coordinates, "Function" => function, "Extend" => vec![true.into(), true.into()] }
}

/// Makes the function that gives a gradient's colour at each offset.
pub fn function(gradient: &Gradient) -> Dictionary {
    let end = |offset: f64, stop: Option<&Stop>| (offset, stop.map_or(Color::BLACK, |stop| stop.color));
    let mut stops = vec![end(0.0, gradient.stops.first())];
    stops.extend(gradient.stops.iter().map(|stop| (stop.offset, stop.color)));
    stops.push(end(1.0, gradient.stops.last()));
    let steps: Vec<_> = stops.windows(2).filter(|pair| pair[1].0 - pair[0].0 > 1e-4).collect();
    let blend = |pair: &&[(f64, Color)]| {
        Object::from(
            dictionary! { "FunctionType" => 2, "Domain" => reals([0.0, 1.0]), "N" => 1, "C0" => reals(channels(pair[0].1)), "C1" => reals(channels(pair[1].1)) },
        )
    };
    dictionary! {
        "FunctionType" => 3,
        "Domain" => reals([0.0, 1.0]),
        "Functions" => steps.iter().map(blend).collect::<Vec<_>>(),
        "Bounds" => reals(steps.iter().skip(1).map(|pair| pair[0].0)),
        "Encode" => reals(steps.iter().flat_map(|_| [0.0, 1.0])),
    }
}

/// Makes the header of a pattern whose tiles have colours of their own and lie edge to edge.
pub fn tiling(step: Size, transform: Affine) -> Dictionary {
    dictionary! {
        "Type" => "Pattern",
        "PatternType" => 1,
        "PaintType" => 1,
        "TilingType" => 2,
        "XStep" => real(step.width),
        "YStep" => real(step.height),
        "Matrix" => transform.as_coeffs().map(|value| Object::Real(value as f32)).to_vec(),
    }
}

pub fn opacity(thousandths: u32) -> Dictionary {
    let share = thousandths as f32 / 1000.0;
    dictionary! { "Type" => "ExtGState", "ca" => share, "CA" => share }
}

pub fn blend(blend: Blend) -> Dictionary {
    let name: String = blend.name().split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    dictionary! { "Type" => "ExtGState", "BM" => name }
}

pub fn soft_mask(kind: MaskKind, form: ObjectId) -> Dictionary {
    let source = match kind {
        MaskKind::Luminance => "Luminosity",
        MaskKind::Alpha => "Alpha",
    };
    dictionary! { "Type" => "ExtGState", "SMask" => dictionary! { "Type" => "Mask", "S" => source, "G" => form } }
}

/// Makes the entry that has a page or a form blended by itself, in RGB.
/// Without it a viewer may blend in the colours of a printing press, which shifts every colour on the page.
pub fn transparency_group() -> Dictionary {
    dictionary! { "Type" => "Group", "S" => "Transparency", "CS" => "DeviceRGB", "I" => true }
}
