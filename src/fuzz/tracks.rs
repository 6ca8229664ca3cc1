//! Winding tracks and loops of any length, on any paper: nothing overlaps, and each square opens into the next.

use kurbo::{Line, Rect, Size};

use super::for_seeds;
use crate::geometry::{Direction, Fork, Polygon, Ring, Shape, Spot, Track, Winding, Wishes};
use crate::random::Random;

/// What the frame leaves of A5, A4, Tabloid, a square sheet, A1 and a banner.
const PAPERS: [(f64, f64); 6] =
    [(188.0, 126.0), (271.0, 184.0), TABLOID, (370.0, 370.0), (790.0, 545.0), (860.0, 270.0)];
const TABLOID: (f64, f64) = (402.0, 250.0);
const SHAPES: [Shape; 4] = [Shape::Oval, Shape::Round, Shape::Rounded, Shape::Square];
/// How far outlines that touch may seem to overlap, since they are flattened.
const SLACK: f64 = 0.12;

#[derive(Debug)]
struct Case {
    area: Rect,
    cells: usize,
    forks: Vec<Fork>,
    seed: u64,
    wishes: Wishes,
}

impl Case {
    fn plain((width, height): (f64, f64), squares: usize, seed: u64) -> Self {
        let scale = width.min(height) / TABLOID.1;
        let wishes = Wishes { panel: Size::new(135.0, 66.0) * scale, sky: 0.12 * height, ..Wishes::default() };
        Self { area: Rect::new(0.0, 0.0, width, height), cells: squares + 1, forks: Vec::new(), seed, wishes }
    }

    fn random(random: &mut Random) -> Self {
        let (long, short) = PAPERS[random.below(PAPERS.len())];
        let squares = 10 + [20, 20, 60, 191].map(|most| random.below(most))[random.below(4)];
        let mut case = Self::plain(
            if random.below(3) == 0 { (short, long) } else { (long, short) },
            squares,
            random.below(999) as u64,
        );
        let mut from = 0;
        for _ in 0..[0, 1, 2, 6][random.below(4)] {
            from += random.below(squares / 4 + 1);
            let to = from + 1 + random.below(squares / 3);
            if to <= squares {
                let most = [6, 6, 26][random.below(3)];
                case.forks.push(Fork { from, to, squares: 1 + random.below(most) });
            }
            from = to;
        }
        let spot = |random: &mut Random| Spot {
            cell: random.below(squares + 1),
            radius: 0.9,
            is_needed: random.below(2) == 0,
        };
        case.wishes.spots = (0..random.below(4)).map(|_| spot(random)).collect();
        case.wishes.decks = vec![Size::new(47.0, 66.0); random.below(4)];
        case.wishes.band = [0.0, 0.0, 60.0][random.below(3)];
        case.wishes.has_scenery = random.below(2) == 0;
        case
    }

    fn winding(&self) -> Track {
        Winding { cells: self.cells, forks: &self.forks, seed: self.seed, wishes: &self.wishes }
            .track(self.area)
            .unwrap()
    }

    fn ring(&self) -> Track {
        let (shape, direction) = (
            SHAPES[self.seed as usize % 4],
            [Direction::Clockwise, Direction::Counterclockwise][self.seed as usize / 4 % 2],
        );
        Ring { cells: self.cells, shape, direction, wishes: &self.wishes }.track(self.area)
    }
}

fn smallest_disc(track: &Track) -> f64 {
    track.cells.iter().map(|cell| 2.0 * cell.disc.radius).fold(f64::INFINITY, f64::min)
}

/// Checks that the squares, the panel, the decks and the free discs lie within `area`, and clear of each other.
fn assert_apart(track: &Track, area: Rect) {
    let land = track.land.as_ref().unwrap();
    let mut parts: Vec<Polygon> = track.cells.iter().map(|cell| cell.polygon.clone()).collect();
    parts.extend(land.decks.iter().map(|&deck| Polygon::rectangle(deck)).chain([track.panel.room.clone()]));
    let bounds: Vec<Rect> = parts.iter().map(Polygon::bounds).collect();
    for (index, part) in parts.iter().enumerate() {
        assert!(area.inset(SLACK).contains_rect(bounds[index]), "part {index} leaves the sheet");
        for other in (0..parts.len()).filter(|&other| other != index && bounds[other].overlaps(bounds[index])) {
            let mut probes =
                part.edges().flat_map(|edge| [edge.p0, edge.midpoint()]).filter(|&at| bounds[other].contains(at));
            assert!(probes.all(|at| parts[other].clearance(at) < SLACK), "part {index} overlaps part {other}");
        }
        for disc in
            land.spots.iter().flatten().chain(&land.signposts).filter(|disc| disc.bounds().overlaps(bounds[index]))
        {
            assert!(-part.clearance(disc.center) > disc.radius - SLACK, "{disc:?} overlaps part {index}");
        }
    }
    assert!(smallest_disc(track) > 0.8 * track.band, "a square holds {} of {}", smallest_disc(track), track.band);
}

/// Checks that a piece can step from one square to another by a gate that both have.
fn assert_joined(track: &Track, from: usize, to: usize) {
    let (a, b) = (&track.cells[from], &track.cells[to]);
    let is_shared = |gate: &Line| {
        b.entry.iter().chain(&b.side_gates).any(|other| other.midpoint().distance(gate.midpoint()) < 1e-6)
            && [a, b].iter().all(|cell| cell.polygon.clearance(gate.midpoint()).abs() < SLACK)
    };
    assert!(a.exit.iter().chain(&a.side_gates).any(is_shared), "{from} does not lead to {to}");
}

#[test]
fn a_winding_track_is_sound() {
    for_seeds(5, Case::random, |case| {
        let track = case.winding();
        assert_apart(&track, case.area);
        (1..case.cells).for_each(|to| assert_joined(&track, to - 1, to));
        let mut first = case.cells;
        for fork in &case.forks {
            let way: Vec<usize> = [fork.from].into_iter().chain(first..first + fork.squares).chain([fork.to]).collect();
            way.windows(2).for_each(|step| assert_joined(&track, step[0], step[1]));
            first += fork.squares;
        }
        let land = track.land.as_ref().unwrap();
        assert_eq!((track.cells.len(), land.signposts.len()), (first, case.forks.len()));
        let top = track.cells.iter().map(|cell| cell.polygon.bounds().y0).fold(f64::INFINITY, f64::min);
        assert!(top > land.horizon.unwrap() - SLACK, "the track climbs into the sky");
    });
}

#[test]
fn a_loop_is_sound() {
    for_seeds(8, Case::random, |case| {
        let track = case.ring();
        assert_eq!(track.cells.len(), case.cells);
        assert_apart(&track, case.area);
        (0..case.cells).for_each(|from| assert_joined(&track, from, (from + 1) % case.cells));
    });
}

#[test]
fn squares_on_tabloid_are_as_large_as_promised() {
    for (squares, disc) in [(24, 36.0), (50, 27.0), (63, 24.0)] {
        for_seeds(
            1,
            |random| Case::plain(TABLOID, squares, random.below(999) as u64),
            |case| {
                let smallest = smallest_disc(&case.winding());
                assert!(smallest >= disc, "{smallest}");
            },
        );
    }
}

#[test]
fn each_seed_gives_its_own_path_and_always_the_same() {
    let middles = |seed: u64| -> Vec<_> {
        Case::plain(TABLOID, 14, seed).winding().cells.iter().map(|cell| cell.disc.center).collect()
    };
    let paths: Vec<_> = (1..=4).map(middles).collect();
    assert_eq!(paths[0], middles(1));
    for (index, path) in paths.iter().enumerate() {
        for other in &paths[..index] {
            let furthest = path.iter().zip(other).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max);
            assert!(furthest > 40.0, "seed {} moves no square further than {furthest} mm", index + 1);
        }
    }
}

#[test]
fn long_texts_widen_the_band_and_decks_give_way_to_small_squares() {
    let mut case = Case::plain(TABLOID, 20, 1);
    let usual = case.winding().band;
    case.wishes.band = 60.0;
    assert!(case.winding().band > 1.05 * usual);

    let decks_on = |paper| {
        let mut case = Case::plain(paper, 50, 1);
        case.wishes.decks = vec![Size::new(47.0, 66.0); 3];
        case.winding().land.unwrap().decks.len()
    };
    assert_eq!([decks_on(TABLOID), decks_on(PAPERS[1])], [3, 0]);
}

#[test]
fn a_long_loop_waves_to_keep_its_squares_large() {
    // Without waves, 81 squares round this sheet would be 15 mm wide.
    let smallest = smallest_disc(&Case::plain(TABLOID, 80, 2).ring());
    assert!(smallest >= 20.0, "{smallest}");
}
