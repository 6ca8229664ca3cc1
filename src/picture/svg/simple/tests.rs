use super::super::{through_usvg, without_base};
use super::*;
use crate::files::builtin;
use crate::picture::Coloring;

/// Says whether the quick way can read a drawing, and fails if it reads anything else than usvg.
fn is_read_alike(name: &str, text: &str) -> bool {
    let Some(quick) = read(text, |_| None) else { return false };
    let slow = through_usvg(text, |_| None).unwrap();
    assert_eq!((quick.view, quick.items.len()), (slow.view, slow.items.len()), "{name}");
    for (quick, slow) in quick.items.iter().zip(&slow.items) {
        assert_eq!(format!("{quick:?}"), format!("{slow:?}"), "{name}");
    }
    true
}

#[test]
fn most_of_our_art_is_read_the_quick_way_and_just_as_usvg_reads_it() {
    let (mut quick, mut all) = (0, 0);
    for (name, bytes) in ["pictures", "themes"].into_iter().flat_map(builtin::files_below) {
        if name.ends_with(".svg") {
            let text = str::from_utf8(bytes).unwrap();
            for bare in [Coloring::Standing, Coloring::Afloat].map(|coloring| without_base(text, coloring)) {
                assert!(bare.is_none_or(|bare| is_read_alike(&name, &bare)), "{name}");
            }
            quick += usize::from(is_read_alike(&name, text));
            all += 1;
        }
    }
    assert!(quick * 100 >= all * 80, "{quick} of {all}");
}

#[test]
fn what_is_not_simple_is_left_to_usvg() {
    let drawing = |inside: &str| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>"#);
    assert!(is_read_alike("a line", &drawing(r#"<path d="M1 1l2-.5 1.5.5z"/>"#)));
    for inside in [
        r#"<path d="M1 1l2e1 3z"/>"#,
        r#"<path d="M1 1l2 3zl4 5"/>"#,
        r#"<path d="M1 1l2 3" fill="red"/>"#,
        r#"<path d="M1 1l2 3" style="fill:none"/>"#,
        r##"<path d="M1 1l2 3" stroke="#000000" transform="scale(1 2)"/>"##,
        r#"<!-- <path d="M1 1l2 3"/> -->"#,
        r#"<text>A</text>"#,
    ] {
        assert!(read(&drawing(inside), |_| None).is_none(), "{inside}");
    }
}
