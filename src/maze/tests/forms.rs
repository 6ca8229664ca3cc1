//! What must hold on every grid and in every shape.

use kurbo::{Rect, Shape as _};

use super::{ALGORITHMS, passages};
use crate::geometry::Polygon;
use crate::maze::ends::{self, End};
use crate::maze::puzzle::{self, Difficulty, Measure};
use crate::maze::{Form, Grid, Lattice, Recipe, Silhouette, plan};

const FORMS: [Form; 3] = [Form::Square, Form::Hex, Form::Round];

/// Three separate blocks, one of them with a hole.
fn islands() -> Silhouette {
    let block = |x: f64, y: f64, side: f64| Polygon::rectangle(Rect::new(x, y, x + side, y + side));
    let mut hole = block(3.0, 3.0, 3.0);
    hole.0.reverse();
    Silhouette::new(vec![block(0.0, 0.0, 9.0), hole, block(11.0, 1.0, 4.0), block(9.0, 11.0, 4.0)])
}

fn lattices() -> Vec<(Lattice, String)> {
    let more = std::env::var("FUZZ").map_or(0, |count| count.parse().unwrap());
    let shapes = [
        ("circle", Silhouette::circle()),
        ("heart", Silhouette::heart()),
        ("star", Silhouette::star()),
        ("islands", islands()),
    ];
    let mut all = Vec::new();
    for (form, size) in
        FORMS.into_iter().flat_map(|form| [13, 18].into_iter().chain(19..19 + more).map(move |size| (form, size)))
    {
        let whole = Lattice::new(form, if form == Form::Round { size * 2 / 3 } else { size }, size - 1);
        all.extend(
            shapes.iter().map(|(name, shape)| (whole.cut(shape).unwrap(), format!("{name} on {form:?} of {size}"))),
        );
        all.push((whole, format!("{form:?} of {size}")));
    }
    all
}

#[test]
fn neighbours_share_a_side_and_the_squares_fill_the_outline_without_overlapping() {
    for (lattice, context) in lattices() {
        let mut area = 0.0;
        for square in lattice.squares() {
            let (column, row) = lattice.place(square);
            assert_eq!(lattice.at((column as u16, row as u16)), Some(square), "{context}");
            for (side, other) in lattice.around(square) {
                let back = lattice.facing(square, side);
                assert_eq!(lattice.beside(other, back), Some(square), "{context}");
                assert!(lattice.gate(square, side).0.distance(lattice.gate(other, back).0) < 1e-6, "{context}");
            }
            let outline = lattice.outline(square);
            assert!(outline.clearance(lattice.center(square)) > 0.15, "{} of {context}", lattice.id(square));
            area += outline.path().area();
        }
        let within_rims: f64 = lattice.rims().iter().map(|rim| lattice.line_of(rim).path().area()).sum();
        assert!((area - within_rims).abs() < 1e-6, "{context}");
    }
}

#[test]
fn a_shaped_maze_has_the_outline_of_its_shape_and_not_steps() {
    for form in FORMS {
        for shape in [Silhouette::circle(), Silhouette::heart(), Silhouette::star()] {
            let span = form.span(&shape);
            let lattice =
                Lattice::new(form, 20, (20.0 * span.height / span.width).round() as usize).cut(&shape).unwrap();
            let rim = lattice.line_of(&lattice.rims()[0]);
            // Steps would make the outline a quarter longer for its area.
            let roundness = |shape: &Silhouette| shape.thickness() / shape.area().sqrt();
            let ratio = roundness(&Silhouette::new(vec![rim])) / roundness(&shape);
            assert!((ratio - 1.0).abs() < 0.03, "{ratio} on {form:?}");
        }
    }
}

#[test]
fn without_loops_there_is_exactly_one_way_between_any_two_squares() {
    for (seed, (lattice, context)) in lattices().into_iter().enumerate() {
        let blank = Grid::walled(lattice);
        for algorithm in ALGORITHMS {
            let grid = Recipe { blank: blank.clone(), seed: seed as u64, algorithm, loops: 0.0, routes: Vec::new() }
                .generate();
            assert!(grid.distances(0).iter().all(|&distance| distance < Grid::FAR), "{context}");
            assert_eq!(passages(&grid), grid.squares().len() - 1, "{context}");
        }
    }
}

#[test]
fn the_usual_pieces_get_equally_long_routes() {
    // Bridges leave no choice of way, so a maze of islands may be unfair. It is then reported.
    for (seed, (lattice, context)) in
        lattices().into_iter().filter(|(_, name)| !name.starts_with("islands")).enumerate()
    {
        let routes = ends::corners(&lattice).map(|start| (start, ends::goal_for(&lattice, start))).to_vec();
        let (algorithm, loops) = (ALGORITHMS[seed % 3], [0.0, 0.3][seed % 2]);
        let grid = Recipe { blank: Grid::walled(lattice), seed: seed as u64, algorithm, loops, routes: routes.clone() }
            .generate();
        let lengths: Vec<_> = routes.iter().map(|&(start, goal)| grid.distances(start)[goal]).collect();
        assert!(grid.distances(0).iter().all(|&distance| distance < Grid::FAR), "{context}");
        assert!(lengths.iter().all(|&length| length == lengths[0] && length > 0), "{lengths:?} in {context}");
    }
}

#[test]
fn doorways_open_to_the_outside_and_never_into_a_hole() {
    for (lattice, context) in lattices() {
        let rim = lattice.line_of(&lattice.rims()[0]);
        let [entrance, exit] = [End::Entrance, End::Exit].map(|end| {
            let (square, side) = ends::doorway(&lattice, end, |_| true).unwrap();
            let (middle, outward) = lattice.gate(square, side);
            assert!(!rim.contains(middle + 0.3 * outward), "{context}");
            middle
        });
        assert!(entrance.distance(exit) > 0.6 * lattice.bounds().size().min_side(), "{context}");
    }
}

#[test]
fn a_measure_counts_the_route_and_each_wrong_turn_with_its_depth() {
    // The route runs along the top. One wrong turn leads to A3, and one forks and leads as far as B3 and D3.
    let grid = plan::read(
        "+-+-+-+-+
         |       |
         + +-+ +-+
         | |     |
         + + +-+ +
         | |   | |
         +-+-+-+-+",
    );
    let measure = Measure::of(&grid.unwrap(), 0, 3).unwrap();
    assert_eq!(measure, Measure { steps: 3, depths: vec![2, 4] });
    assert_eq!((measure.effort(), measure.difficulty()), (15, Difficulty::Easy));
}

#[test]
fn at_one_size_a_harder_puzzle_has_more_misleading_side_ways() {
    for form in FORMS {
        let blank = Grid::walled(Lattice::new(form, if form == Form::Round { 11 } else { 18 }, 18));
        let [start, goal] = [End::Entrance, End::Exit].map(|end| ends::doorway(&blank, end, |_| true).unwrap().0);
        let [easy, medium, hard] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(|difficulty| {
            let recipe =
                Recipe { blank: blank.clone(), seed: 3, algorithm: ALGORITHMS[0], loops: 0.0, routes: Vec::new() };
            Measure::of(&puzzle::generate(recipe, start, goal, difficulty), start, goal).unwrap().misleading()
        });
        assert!(easy < medium && medium < hard, "{easy}, {medium} and {hard} on {form:?}");
    }
}
