//! The parsers of pictures.

use std::collections::BTreeMap;

use kurbo::Rect;

use super::{Parser, assert_sound, bytes_of, spec_location};
use crate::diagnostic::{Findings, Source, Spanned};
use crate::files::{Files, MemoryFiles};
use crate::picture::jpeg::reduced;
use crate::picture::{Coloring, Inks, PictureRef, Pictures};
use crate::scene::Color;

pub const PARSERS: [Parser; 6] = [
    Parser { name: "svg", samples: || bytes_of(&DRAWINGS), run: |bytes| picture("a.svg", bytes), usual_count: 60 },
    Parser { name: "css", samples: || bytes_of(&STYLES), run: css, usual_count: 60 },
    Parser { name: "path", samples: || bytes_of(&MAPS), run: path, usual_count: 100 },
    Parser {
        name: "iconify",
        samples: || bytes_of(&[PACK]),
        run: |bytes| picture("a.json#b", bytes),
        usual_count: 100,
    },
    Parser { name: "jpeg", samples: || bytes_of(&JPEGS), run: jpeg, usual_count: 20 },
    Parser { name: "photo", samples: || bytes_of(&PHOTOS), run: photo, usual_count: 20 },
];

const DRAWINGS: [&str; 3] = [
    r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10" data-faces="right" data-inside="1 1 5 5"><defs><linearGradient id="g"><stop offset="0" stop-color="red"/><stop offset="1" stop-opacity=".5"/></linearGradient><symbol id="s"><circle r="3"/></symbol></defs><g data-base="land" transform="rotate(9)"><rect width="9" height="5" fill="url(#g)"/></g><use href="#s" x="9" style="fill:currentColor;color:#0a08"/></svg>"##,
    r##"<svg xmlns="http://www.w3.org/2000/svg" width="2cm" height="1in"><mask id="m"><rect width="50%" height="9" fill="white"/></mask><clipPath id="c"><path d="M0 0h30v30z"/></clipPath><pattern id="p" width="4" height="4" patternUnits="userSpaceOnUse"><circle r="2"/></pattern><path d="M1 1A9 9 0 0 1 40 40Q0 9 3 30z" mask="url(#m)" clip-path="url(#c)" fill="url(#p)" stroke="blue" stroke-dasharray="2 1"/></svg>"##,
    r##"<!DOCTYPE svg [<!ENTITY e "red">]><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><filter id="f"><feGaussianBlur stdDeviation="1"/></filter><switch><foreignObject/><rect width="5" height="5" fill="&e;" filter="url(#f)"/></switch><a><text y="8" font-size="3">Hi</text></a><image href="data:image/png;base64,AAAA"/></svg>"##,
];
const STYLES: [&str; 3] = [
    ":root{--a:red;--b:var(--a,blue)} g>.c,#d{fill:var(--b)!important;stroke:color-mix(in srgb,red 30%,hsl(9 50% 50%/.5))}",
    "@media (prefers-color-scheme:dark){*{fill:white}} /* x */ @import 'a'; rect:not([x]):first-child{r:2px;transform:rotate(.1turn) scale(2)}",
    "fill:light-dark(oklch(.7 .1 20),#000);font:bold 3px/1 'A B',serif;opacity:calc(1/2);transform-origin:center;transform-box:fill-box;d:path('M0 0H9V9')",
];
const MAPS: [&str; 2] = [
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 42 27"><path id="road" d="M4 23C12 24 13 14 21 15S33 20 38 5a3 3 0 1 0-6 0z"/></svg>"#,
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="9mm" height="9"><g data-name="Road" style="transform:scale(2)"><polyline points="1 1 3 2 4 4"/></g><circle id="b" r="2"/></svg>"#,
];
const PACK: &str = r#"{"prefix":"p","width":24,"height":24,"left":0,"info":{"name":"N","author":{"name":"A"},"license":{"title":"MIT"}},"icons":{"a":{"body":"<path fill='currentColor' d='M0 0h9v9z'/>","width":20,"rotate":1}},"aliases":{"b":{"parent":"c","hFlip":true,"rotate":3},"c":{"parent":"a","vFlip":true,"top":-2}}}"#;
const JPEGS: [&[u8]; 3] = [
    include_bytes!("../../../tests/product/jpeg/grey.jpg"),
    include_bytes!("../../../tests/product/jpeg/444-own-codes.jpg"),
    include_bytes!("../../../tests/product/jpeg/420-restarts.jpg"),
];
const PHOTOS: [&[u8]; 3] = [
    JPEGS[0],
    include_bytes!("../../../tests/product/jpeg/progressive-turned.jpg"),
    include_bytes!("../keys/games/photo.png"),
];

/// Hands over a library of pictures that has one file, and the name as a spec would give it.
fn with_file(name: &str, bytes: &[u8], visit: impl FnOnce(&mut Pictures<'_>, Spanned<String>)) {
    let system = MemoryFiles::new().with(name.split('#').next().unwrap(), bytes);
    let (files, stand_ins) = (Files::new(&system, &spec_location()), BTreeMap::new());
    let span = Source::new(spec_location(), name.to_owned()).span(0..name.len());
    visit(&mut Pictures::new(&files, Inks::default(), Color::BLACK, &stand_ins), Spanned::new(name.to_owned(), &span));
}

/// A file gives a picture that has a size, or an error.
fn picture(name: &str, bytes: &[u8]) {
    with_file(name, bytes, |pictures, name| {
        let mut findings = Findings::default();
        match pictures.get(&PictureRef::named(name), Coloring::Standing, &mut findings) {
            Some(picture) => {
                assert!(picture.aspect().is_finite() && picture.aspect() > 0.0, "{:?}", picture.bounds);
                picture.placed(Rect::new(0.0, 0.0, 2.0, 2.0), false);
            }
            None => assert!(findings.error_count() > 0),
        }
        pictures.develop(&mut findings);
        assert_sound(&findings.finish(&[]));
    });
}

/// The text is tried as a style sheet and as an element's own style.
fn css(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let shapes = format!(r#"<g><rect class="c" width="5" height="5"/><path id="d" style="{text}" d="M0 0h3v3z"/></g>"#);
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><style>{text}</style>{shapes}</svg>"#);
    picture("a.svg", svg.as_bytes());
}

fn path(bytes: &[u8]) {
    with_file("map.svg", bytes, |pictures, name| match pictures.trace(&name, "road") {
        Ok(line) => assert!(line.points.len() > 1 && line.points.iter().all(|point| point.is_finite())),
        Err(fault) => assert_sound(&[fault]),
    });
}

/// Our own decoder takes a file at every reduction, or leaves it alone.
fn jpeg(bytes: &[u8]) {
    let widths = [2, 4, 8].map(|reduction| reduced::decode(bytes, reduction).map(|image| image.width()));
    if let [Some(half), Some(quarter), Some(eighth)] = widths {
        assert_eq!([quarter, eighth], [half.div_ceil(2), half.div_ceil(4)]);
    }
}

fn photo(bytes: &[u8]) {
    // A header can ask for seconds of work on blank pixels, which would only slow the search.
    let size = image::ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format().unwrap().into_dimensions();
    if !size.is_ok_and(|(width, height)| (100_000..=100_000_000).contains(&(u64::from(width) * u64::from(height)))) {
        picture("a.jpg", bytes);
    }
}
