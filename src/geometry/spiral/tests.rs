use kurbo::Shape as _;
use proptest::prelude::*;

use super::*;

const SHAPES: [Shape; 4] = [Shape::Oval, Shape::Round, Shape::Rounded, Shape::Square];

/// What a Tabloid sheet leaves inside its frame.
const TABLOID: Rect = Rect::new(14.0, 14.0, 417.8, 265.4);

fn assert_sound(spiral: Spiral, area: Rect) {
    let track = spiral.track(area).unwrap();
    let context = format!("{spiral:?} in {area:?}");
    assert_eq!(track.cells.len(), spiral.cells, "{context}");
    let goal = track.cells.last().unwrap();
    let bounds: Vec<_> = track.cells.iter().map(|cell| cell.polygon.bounds()).collect();
    for (index, cell) in track.cells.iter().enumerate() {
        assert!(area.inflate(0.05, 0.05).contains_rect(bounds[index]), "{index} leaves {context}");
        assert!(cell.disc.radius <= goal.disc.radius, "{index} is larger than the goal of {context}");
        assert!(cell.disc.radius > 0.24 * track.band, "{index} is a sliver in {context}");
        let others = track
            .cells
            .iter()
            .zip(&bounds)
            .enumerate()
            .filter(|(other, (_, rect))| *other != index && rect.overlaps(bounds[index]));
        for (other, polygon) in
            others.map(|(other, (cell, _))| (other, &cell.polygon)).chain([(usize::MAX, &track.panel.room)])
        {
            let mut probes = cell.polygon.0.iter().chain([&cell.disc.center]);
            assert!(probes.all(|&point| polygon.clearance(point) < 0.1), "{index} overlaps {other} in {context}");
        }
    }
    for pair in track.cells.windows(2) {
        let door = pair[1].entry.unwrap().midpoint();
        assert!(pair.iter().all(|cell| cell.polygon.clearance(door).abs() < 0.1), "a gap in {context}");
    }
}

#[test]
fn each_square_of_the_classic_oval_holds_a_30_mm_disc() {
    let track =
        Spiral { cells: 64, shape: Shape::Oval, direction: Direction::Counterclockwise }.track(TABLOID).unwrap();
    let smallest = track.narrowest();
    assert!(smallest >= 30.0, "{smallest}");
}

#[test]
fn every_short_track_and_the_longest_are_sound() {
    for cells in (10..=70).chain([101, 1000, 1001]) {
        for shape in SHAPES {
            assert_sound(Spiral { cells, shape, direction: Direction::Counterclockwise }, TABLOID);
        }
    }
}

#[test]
fn a_track_winds_the_way_that_is_asked_on_either_orientation() {
    for area in [TABLOID, Rect::new(0.0, 0.0, 250.0, 400.0)] {
        for (direction, sign) in [(Direction::Clockwise, 1.0), (Direction::Counterclockwise, -1.0)] {
            let track = Spiral { cells: 64, shape: Shape::Oval, direction }.track(area).unwrap();
            let route = Polygon(track.cells.iter().map(|cell| cell.disc.center).collect());
            assert_eq!(route.path().area().signum(), sign);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_track_on_any_paper_is_sound(
        cells in prop_oneof![10..80usize, 10..=1001usize],
        shape in prop::sample::select(&SHAPES[..]),
        direction in prop::sample::select(&[Direction::Clockwise, Direction::Counterclockwise][..]),
        (width, height) in (80.0..1980.0, 80.0..1980.0),
    ) {
        assert_sound(Spiral { cells, shape, direction }, Rect::new(0.0, 0.0, width, height));
    }
}
