//! Makes the pixels of many photos: from the cache where it can, and else side by side.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[cfg(feature = "os")]
use rayon::prelude::*;

use super::draft::{self, Draft, Fault, Print};
use super::{File, Photo, Source, damaged};
use crate::cache::Cache;
use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::files::{Files, SizeLimit};
use crate::fingerprint::Fingerprint;
use crate::geometry::INCH;

const LOWEST_DPI: f64 = 150.0;
/// Files are read until they have this many bytes together. Then they are decoded and dropped.
const BATCH_BYTES: usize = 48 << 20;

type Size = (u32, u32);
type Printed = Arc<Result<Print, Fault>>;

/// The prints that are wanted of one draft.
struct Order {
    contents: Fingerprint,
    reduction: u32,
    sizes: BTreeSet<Size>,
}

/// What an order is made from.
enum Material<'a> {
    Draft(Arc<Draft>),
    Bytes(Cow<'a, [u8]>),
}

/// Gives each photo its pixels. A file that is never printed is decoded all the same, so that its faults are found.
pub fn develop(photos: &[&Photo], files: &Files<'_>, findings: &mut Findings) {
    let of_files = photos.iter().filter_map(|photo| match &photo.source {
        Source::File(file) => Some((photo, file, photo.printed_size())),
        Source::Svg(_) => None,
    });
    let (mut prints, mut orders) = (BTreeMap::new(), BTreeMap::new());
    for (_, file, size) in of_files.clone() {
        let (contents, reduction) = (file.facts.contents, draft::reduction(file.facts.size, size));
        if let Some(print) = files.cache.results.get(print_key(contents, size)) {
            prints.insert(print_key(contents, size).0, print);
        } else {
            let order = || (file, Order { contents, reduction, sizes: BTreeSet::new() });
            orders.entry((contents.0, reduction)).or_insert_with(order).1.sizes.insert(size);
        }
    }
    prints.extend(fill(orders.into_values().collect(), files, findings));

    for (photo, file, size) in of_files {
        check_resolution(photo, file, findings);
        match prints.get(&print_key(file.facts.contents, size).0).map(Arc::as_ref) {
            Some(Ok(print)) => {
                if print.has_unusable_profile {
                    let message = format!(
                        "`{}` has a colour profile that cannot be applied, so its colours may be off",
                        file.location
                    );
                    let help = "open it in a picture editor, convert it to sRGB and save it again";
                    findings.add(Code::UnsupportedArt, &file.blame, message, help);
                }
                photo.image.pixels.get_or_init(|| Arc::clone(&print.pixels));
            }
            Some(Err(fault)) => _ = findings.take::<()>(Err(damaged(&file.location, fault, &file.blame))),
            None => {}
        }
    }
    photos.iter().for_each(|photo| photo.draw_part());
}

/// Makes the prints of all orders, and gives them by their keys.
fn fill(orders: Vec<(&File, Order)>, files: &Files<'_>, findings: &mut Findings) -> Vec<(u128, Printed)> {
    let cache = &files.cache;
    // The drafts that are kept are used first, before new ones can push them out.
    let (mut batch, mut unread) = (Vec::new(), Vec::new());
    for (file, order) in orders {
        match cache.drafts.get(order.draft_key()) {
            Some(draft) => batch.push((order, Material::Draft(draft))),
            None => unread.push((file, order)),
        }
    }
    let (mut prints, mut unread) = (Vec::new(), unread.into_iter().peekable());
    while !batch.is_empty() || unread.peek().is_some() {
        let mut batch_bytes = 0;
        while let Some((file, order)) = unread.next_if(|_| batch_bytes < BATCH_BYTES) {
            if let Some(bytes) = findings.take(bytes_of(file, files)) {
                batch_bytes += bytes.len();
                batch.push((order, Material::Bytes(bytes)));
            }
        }
        #[cfg(feature = "os")]
        let jobs = std::mem::take(&mut batch).into_par_iter().with_max_len(1);
        #[cfg(not(feature = "os"))]
        let jobs = std::mem::take(&mut batch).into_iter();
        let made: Vec<_> = jobs.map(|(order, material)| order.make(material, cache)).collect();
        prints.extend(made.into_iter().flatten());
    }
    prints
}

fn bytes_of<'a>(file: &'a File, files: &Files<'_>) -> Result<Cow<'a, [u8]>, Diagnostic> {
    match &file.embedded {
        Some(bytes) => Ok(Cow::Borrowed(bytes)),
        None => files.again(&file.location, SizeLimit::ART, file.facts.contents, &file.blame),
    }
}

fn print_key(contents: Fingerprint, (width, height): Size) -> Fingerprint {
    contents.and(&width.to_le_bytes()).and(&height.to_le_bytes())
}

impl Order {
    fn draft_key(&self) -> Fingerprint {
        self.contents.and(&self.reduction.to_le_bytes())
    }

    fn make(&self, material: Material<'_>, cache: &Cache) -> Vec<(u128, Printed)> {
        let draft = match material {
            Material::Draft(draft) => Ok((draft.allowance(), draft)),
            Material::Bytes(bytes) => Draft::of(&bytes, self.reduction).map(|(draft, allowance)| {
                let size = draft.size_in_bytes();
                (allowance, cache.drafts.keep(self.draft_key(), draft, size))
            }),
        };
        let print = |&size: &Size| {
            let print = draft.as_ref().map_err(Fault::clone).and_then(|(_, draft)| draft.print(size));
            let (key, bytes) = (print_key(self.contents, size), print.as_ref().map_or(0, |it| it.pixels.bytes().len()));
            (key.0, cache.results.keep(key, print, bytes))
        };
        self.sizes.iter().map(print).collect()
    }
}

fn check_resolution(photo: &Photo, file: &File, findings: &mut Findings) {
    let (inches, location) = (photo.widest_print.get() / INCH, &file.location);
    if photo.size.width < LOWEST_DPI * inches {
        let dpi = (photo.size.width / inches).floor();
        let message = format!("`{location}` is printed {:.0} mm wide, at {dpi:.0} dpi", inches * INCH);
        let help = format!("use a picture at least {:.0} pixels wide, or an SVG", (LOWEST_DPI * inches).ceil());
        findings.add(Code::LowResolution, &file.blame, message, help);
    }
}
