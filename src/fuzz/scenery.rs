//! Scenery round boards of every kind: it keeps off the board and inside the sheet, and no drawing stands beside itself.

use std::sync::Arc;

use kurbo::{Affine, PathEl, Point, Rect};

use super::for_seeds;
use crate::geometry::{INCH, Polygon};
use crate::random::Random;
use crate::scene::{Item, Page, Symbol};
use crate::{MemoryFiles, Options, compile_from};

/// One drawing keeps at least this far from itself, in millimetres on a sheet whose shorter side is 11 inches.
const APART: f64 = 20.0;

fn spec(random: &mut Random) -> String {
    let theme = random.pick(&crate::theme::names()).unwrap().to_owned();
    let paper = random.pick(&["tabloid", "a3", "letter", "a2"]).unwrap();
    let layout = random.pick(&["winding", "winding", "winding", "loop", "spiral", "maze"]).unwrap();
    let (squares, seed) = (16 + random.below(40), random.below(1000));
    let board = match *layout {
        "maze" => "[maze]\ncolumns = 6\nrows = 6".to_owned(),
        _ => format!(
            "[track]\nsquares = {squares}\nlayout = '{layout}'\n[[square]]\nat = 5\npicture = 'inn'\nmove = 4\n\
             [[square]]\nat = 11\npicture = 'bridge'\n[[landmark]]\npicture = 'well'\nnear = 2"
        ),
    };
    format!(
        "title = 'Test'\n[theme]\nextends = '{theme}'\nstyle.backdrop.seed = {seed}\n[print]\npaper = '{paper}'\n{board}"
    )
}

fn group<'a>(page: &'a Page, id: &str) -> &'a [Item] {
    super::boards::find(&page.items, id).unwrap_or_default()
}

/// Collects the points that the items' lines run through. What is clipped lies within another shape, and is left out.
fn points(items: &[Item], transform: Affine, found: &mut Vec<Point>) {
    for item in items {
        match item {
            Item::Shape(shape) => {
                found.extend(shape.path.elements().iter().filter_map(PathEl::end_point).map(|point| transform * point))
            }
            Item::Use(symbol, placement) => points(&symbol.items, transform * *placement, found),
            Item::Group(group) if group.clip.is_none() => points(&group.items, transform * group.transform, found),
            _ => {}
        }
    }
}

/// Gives an item's points, and the box round them.
fn ink(item: &Item) -> (Vec<Point>, Rect) {
    let mut found = Vec::new();
    points(std::slice::from_ref(item), Affine::IDENTITY, &mut found);
    let bounds = Polygon(found.clone()).bounds();
    (found, bounds)
}

/// Gives the drawing that a piece of scenery uses, and its middle. One that floats is in a group with its waves.
fn drawing(item: &Item) -> Option<(*const Symbol, Point)> {
    match item {
        Item::Use(symbol, placement) => Some((Arc::as_ptr(symbol), *placement * symbol.bounds.center())),
        Item::Group(group) => group.items.iter().find_map(drawing).map(|(it, at)| (it, group.transform * at)),
        _ => None,
    }
}

#[test]
fn scenery_keeps_off_the_board_and_away_from_itself() {
    let (mut boards, mut things) = (0, 0);
    for_seeds(8, spec, |spec| {
        let game = compile_from(&MemoryFiles::new().with("game.toml", spec), "game.toml", &Options::new()).unwrap();
        let composition = &game.product().unwrap().composition;
        let page = &composition.sheets[0].pages[0];
        let mut covered: Vec<_> = composition.squares.iter().map(|square| square.outline.clone()).collect();
        if let Some(plaque @ Item::Shape(_)) = group(page, "center").first() {
            covered.push(Polygon::rectangle(ink(plaque).1));
        }
        let scenery = group(page, "scenery");
        // The dots that tie a landmark to its square are meant to run in under the track.
        let landmarks = group(page, "landmarks").iter().filter(|item| matches!(item, Item::Group(_)));
        for (points, bounds) in scenery.iter().chain(landmarks).map(ink) {
            assert!(points.is_empty() || page.size.to_rect().contains(bounds.center()), "{bounds:?} leaves the sheet");
            for outline in covered.iter().filter(|outline| outline.bounds().overlaps(bounds)) {
                assert!(!points.iter().any(|&point| outline.contains(point)), "{bounds:?} touches the board");
            }
        }
        let middle = |item| drawing(item).expect("a piece of scenery is not stored once for all its uses");
        let (middles, apart): (Vec<_>, _) =
            (scenery.iter().map(middle).collect(), APART * page.size.min_side() / (11.0 * INCH));
        for (index, (drawing, point)) in middles.iter().enumerate() {
            let mut same = middles[..index].iter().filter(|(other, _)| other == drawing);
            assert!(
                same.all(|(_, other)| other.distance(*point) > apart),
                "a drawing stands beside itself at {point:?}"
            );
        }
        boards += 1;
        things += scenery.len();
    });
    assert!(things >= 12 * boards, "only {things} things were looked at");
}
