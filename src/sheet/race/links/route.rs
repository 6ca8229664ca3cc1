//! Chooses where each link lies and how thick it is. Lengths are in units.
//!
//! A link keeps one of its usual shapes if that harms nothing. Otherwise a way round the obstacles is searched for, and
//! competes with slimmer links of the usual shapes. The cheapest wins.

use kurbo::{Line, ParamCurveNearest, Point};

use super::Spine;
use super::ends::{self, End, FULL_ROOM};
use super::habit::{self, Habit};
use super::obstacles::{Kind, Obstacle, Obstacles};
use super::search;
use crate::game::race::Link;
use crate::geometry::{Disc, Polygon};

/// The thicknesses that a link may have, as shares of its full one, each with its cost.
const GIRTHS: [(f64, f64); 5] = [(1.0, 0.0), (0.82, 0.35), (0.66, 0.8), (0.52, 1.4), (0.4, 2.4)];
/// A way round is searched for at this girth.
const SEARCH_GIRTH: f64 = 0.6;
/// Ways round are searched for until the links have this length together. Any later link takes one of its usual shapes.
const MOST_LENGTH_SEARCHED: f64 = 1500.0;
/// A link that does less harm than this only grazes something.
const HARMLESS: f64 = 0.1;
/// The usual shapes are tried between as many pairs of ends as make up this length, and at least this many.
const LENGTH_TRIED: f64 = 130.0;
const FEWEST_PAIRS: usize = 4;
/// The cost of each unit of a link's length, and of each unit by which it is too short.
const LENGTH: f64 = 0.25;
const TOO_SHORT: f64 = 6.0;
/// The cost of each unit by which a link within a row runs the wrong way: a ladder down, or a snake up.
const WRONG_WAY: f64 = 3.0;
/// The cost of each unit by which a ladder falls short of its arch, for each unit of its length.
const TOO_FLAT: f64 = 12.0;
/// This stretch at each end shows where a link comes from, so whatever lies over it counts several times.
const NECK: f64 = 0.3;
const NECK_WEIGHT: f64 = 3.0;
/// How far in front of its middle the tongue of a full-sized head ends, and the room that it needs there.
const TONGUE_REACH: f64 = 0.27;
const TONGUE_GAP: f64 = 0.025;
/// A snake's head is at most this much larger than its girth.
const LARGER_HEAD: f64 = 0.3;

/// A link between two squares, each given as the part of it that is clear of walls.
pub struct Request {
    pub link: Link,
    pub from: Polygon,
    pub to: Polygon,
}

/// Where a link lies.
pub struct Route {
    pub spine: Spine,
    /// Its thickness, as a share of the full one.
    pub girth: f64,
    /// The room that its first and its last point have to themselves.
    pub ends: [Disc; 2],
    /// Whether there is room for a tongue in front of the first point.
    pub has_tongue: bool,
}

impl Route {
    /// Gives the size of what is drawn at each end, as a share of its full size.
    pub fn end_sizes(&self) -> [f64; 2] {
        self.ends.map(|room| (room.radius / FULL_ROOM).min(self.girth + LARGER_HEAD))
    }
}

/// Routes the links in turn, round the `obstacles` and each other's ends.
pub fn all(requests: &[Request], mut obstacles: Obstacles) -> Vec<Route> {
    // Every end gets a place first, so that no earlier link lies over the only room that a later one has.
    let mut reserved = Vec::new();
    for Request { from, to, .. } in requests {
        reserved.push([(from, to), (to, from)].map(|(square, other)| {
            let end = Obstacle::round(Kind::End, ends::places(square, other.bounds().center(), &obstacles)[0].room);
            obstacles.add(end);
            end
        }));
    }
    let (mut routes, mut length) = (Vec::new(), 0.0);
    for (request, reserved) in requests.iter().zip(reserved) {
        for end in reserved {
            obstacles.remove(end);
        }
        let router = Router { request, habit: habit::of(request.link), obstacles: &obstacles };
        let route = router.route(length < MOST_LENGTH_SEARCHED);
        length += route.spine.length();
        let radius = router.habit.radius * route.girth;
        for center in route.spine.samples() {
            obstacles.add(Obstacle::round(Kind::Band, Disc { center, radius }));
        }
        for room in route.ends {
            obstacles.add(Obstacle::round(Kind::End, room));
        }
        for spine in [&route.spine, &route.spine.reversed()] {
            let center = spine.points[0] + NECK * spine.leaving(NECK);
            obstacles.add(Obstacle::round(Kind::Landmark, Disc { center, radius }));
        }
        routes.push(route);
    }
    routes
}

/// One way that a link could lie.
#[derive(Clone)]
struct Candidate {
    spine: Spine,
    ends: [End; 2],
    /// The cost of its ends and its shape, whatever it lies over.
    cost: f64,
}

/// Routes one link.
struct Router<'a> {
    request: &'a Request,
    habit: Habit,
    obstacles: &'a Obstacles,
}

impl Router<'_> {
    fn route(&self, may_search: bool) -> Route {
        let Request { from, to, .. } = self.request;
        let starts = ends::places(from, to.bounds().center(), self.obstacles);
        let goals = ends::places(to, from.bounds().center(), self.obstacles);
        let mut candidates = self.usual(&starts, &goals);
        let (index, girth) = self.cheapest(&candidates, &GIRTHS[..1], HARMLESS).unwrap_or_else(|| {
            // The detour goes first. It is often the best, and the others are then dropped after a few steps.
            if may_search {
                candidates.insert(0, self.detour(&starts, &goals));
            }
            self.cheapest(&candidates, &GIRTHS, f64::INFINITY).unwrap_or((0, GIRTHS[GIRTHS.len() - 1].0))
        });
        let Candidate { spine, ends, .. } = candidates.swap_remove(index);
        let mut route = Route { spine, girth, ends: ends.map(|end| end.room), has_tongue: false };
        let [size, _] = route.end_sizes();
        let tongue = route.spine.points[0] - route.spine.leaving(size * FULL_ROOM) * size * TONGUE_REACH;
        route.has_tongue = self.obstacles.room(tongue).min(from.clearance(tongue)) > TONGUE_GAP;
        route
    }

    /// Lists the link's usual shapes between the best pairs of ends.
    fn usual(&self, starts: &[End], goals: &[End]) -> Vec<Candidate> {
        let mut pairs: Vec<_> = starts.iter().flat_map(|&start| goals.iter().map(move |&goal| [start, goal])).collect();
        pairs.sort_by(|&a, &b| self.cost_of_ends(a).total_cmp(&self.cost_of_ends(b)));
        pairs.truncate(((LENGTH_TRIED / chord(pairs[0]).length()) as usize).max(FEWEST_PAIRS));
        let mut candidates = Vec::new();
        for ends in pairs {
            for shape in habit::shapes(self.request.link, chord(ends)) {
                candidates.push(self.candidate(
                    Spine::new(chord(ends), shape.bend, shape.swings, 1.0),
                    ends,
                    shape.cost,
                ));
            }
        }
        candidates
    }

    /// Searches for a way round the obstacles.
    fn detour(&self, starts: &[End], goals: &[End]) -> Candidate {
        let over_things = |point| self.obstacles.cost(point, SEARCH_GIRTH * self.habit.radius).total;
        let mut way = search::cheapest(starts, goals, over_things);
        let ends = [way.from, way.to];
        let arch = habit::least_arch(self.request.link, chord(ends));
        let cost =
            |point| over_things(point) + arch.map_or(0.0, |arch| TOO_FLAT * below_arch(point, chord(ends), arch));
        if arch.is_some() {
            way = search::cheapest(&[way.from], &[way.to], cost);
        }
        self.candidate(search::smooth(&way.points, self.habit.manner, cost), ends, self.habit.detour)
    }

    fn candidate(&self, spine: Spine, ends: [End; 2], shape_cost: f64) -> Candidate {
        Candidate { cost: self.cost_of_ends(ends) + shape_cost + LENGTH * spine.length(), spine, ends }
    }

    fn cost_of_ends(&self, ends: [End; 2]) -> f64 {
        let (Request { link, from, to }, chord) = (self.request, chord(ends));
        let (row, rise) = (from.bounds(), chord.p0.y - chord.p1.y);
        let wrong_way = match link {
            _ if !(row.y0..row.y1).contains(&to.bounds().center().y) => 0.0,
            Link::Ladder => -rise,
            Link::Snake => rise,
            Link::Arrow => 0.0,
        };
        ends[0].cost
            + ends[1].cost
            + TOO_SHORT * (self.habit.least_length - chord.length()).max(0.0)
            + WRONG_WAY * wrong_way.max(0.0)
    }

    /// Finds the index and the girth of the cheapest candidate that does no more than `most_harm`.
    fn cheapest(&self, candidates: &[Candidate], girths: &[(f64, f64)], most_harm: f64) -> Option<(usize, f64)> {
        let (mut best, mut least_cost) = (None, f64::INFINITY);
        for (index, candidate) in candidates.iter().enumerate() {
            let room = candidate.ends[0].room.radius.min(candidate.ends[1].room.radius);
            for &(girth, slimness) in girths {
                let radius = girth * self.habit.radius;
                let (mut total, mut harm) = (candidate.cost + slimness, 0.0);
                let is_best = radius <= room
                    && candidate.spine.points.windows(2).all(|pair| {
                        let point = pair[0].midpoint(pair[1]);
                        let length = (pair[1] - pair[0]).length();
                        // The disc holds the whole step, so that no corner of a box slips between two steps.
                        let cost = self.obstacles.cost(point, (radius * radius + length * length / 4.0).sqrt());
                        let is_neck =
                            candidate.ends.iter().any(|end| end.room.center.distance_squared(point) < NECK * NECK);
                        total += length * cost.total * if is_neck { NECK_WEIGHT } else { 1.0 };
                        harm += length * cost.harm;
                        total < least_cost && harm <= most_harm
                    });
                if is_best {
                    (best, least_cost) = (Some((index, girth)), total);
                }
                // A link gets slimmer only to spare what must be seen.
                if is_best && harm <= HARMLESS {
                    break;
                }
            }
        }
        best
    }
}

fn chord(ends: [End; 2]) -> Line {
    Line::new(ends[0].room.center, ends[1].room.center)
}

/// Measures how much nearer to `chord` a point is than an arch of this `height` over or under it.
fn below_arch(point: Point, chord: Line, height: f64) -> f64 {
    let nearest = chord.nearest(point, 0.0);
    (height * 4.0 * nearest.t * (1.0 - nearest.t) - nearest.distance_sq.sqrt()).max(0.0)
}

#[cfg(test)]
mod tests {
    use kurbo::Rect;

    use super::*;
    use crate::geometry::beyond;

    const LINKS: [Link; 3] = [Link::Snake, Link::Ladder, Link::Arrow];

    fn square(column: u32, row: u32) -> Rect {
        Rect::from_origin_size((f64::from(column), 1.2 * f64::from(row)), (1.0, 1.2))
    }

    fn request(link: Link, from: Rect, to: Rect) -> Request {
        Request { link, from: Polygon::rectangle(from.inset(-0.04)), to: Polygon::rectangle(to.inset(-0.04)) }
    }

    /// Makes a text of this size in the middle of each square of a board of six by four.
    fn texts(width: f64, height: f64) -> Vec<Rect> {
        (0..24).map(|index| Rect::from_center_size(square(index % 6, index / 6).center(), (width, height))).collect()
    }

    fn routes(requests: &[Request], texts: &[Rect]) -> Vec<Route> {
        let mut obstacles = Obstacles::new(square(0, 0).union(square(5, 3)));
        for &text in texts {
            obstacles.add(Obstacle::boxed(Kind::Content, text));
        }
        all(requests, obstacles)
    }

    fn gap(point: Point, texts: &[Rect]) -> f64 {
        texts.iter().map(|&text| beyond(text, point)).fold(f64::INFINITY, f64::min)
    }

    #[test]
    fn a_ladder_on_an_empty_board_is_straight_and_of_full_size() {
        let route = routes(&[request(Link::Ladder, square(0, 3), square(3, 0))], &[]).remove(0);
        assert_eq!(route.girth, 1.0);
        assert!(route.spine.length() < route.ends[0].center.distance(route.ends[1].center) + 1e-9);
    }

    #[test]
    fn links_go_round_texts_and_end_inside_their_squares() {
        let texts = texts(0.7, 0.3);
        for (link, index) in LINKS.into_iter().flat_map(|link| (0..18).map(move |index| (link, index))) {
            let (from, to) = (square(1, 3), square(index % 6, index / 6));
            let route = routes(&[request(link, from, to)], &texts).remove(0);
            let least = route.spine.points.iter().map(|&point| gap(point, &texts)).fold(f64::INFINITY, f64::min);
            assert!(least > 0.5 * route.girth * habit::of(link).radius, "{link:?} to {index}: {least}");
            for (end, square) in route.ends.into_iter().zip([from, to]) {
                assert!(square.contains_rect(end.bounds()) && gap(end.center, &texts) >= end.radius - 1e-9);
            }
        }
    }

    #[test]
    fn on_a_full_board_a_link_is_slim_and_keeps_to_the_edges() {
        let texts = texts(0.86, 0.8);
        for link in [Link::Snake, Link::Ladder] {
            let route = routes(&[request(link, square(0, 3), square(3, 0))], &texts).remove(0);
            assert!(route.girth < 0.7, "{}", route.girth);
            assert!(route.spine.points.iter().all(|&point| gap(point, &texts) > 0.0));
        }
    }

    #[test]
    fn a_ladder_within_a_row_arches() {
        for (row, texts) in [(0, Vec::new()), (0, texts(0.7, 0.3)), (2, texts(0.7, 0.3))] {
            let route = routes(&[request(Link::Ladder, square(0, row), square(4, row))], &texts).remove(0);
            let heights = Polygon(route.spine.points).bounds();
            assert!(heights.height() > 0.25, "row {row}: {heights:?}");
        }
    }

    #[test]
    fn no_link_covers_the_end_of_another() {
        let requests = [
            request(Link::Ladder, square(2, 3), square(2, 0)),
            request(Link::Snake, square(2, 1), square(2, 3)),
            request(Link::Arrow, square(0, 2), square(2, 2)),
            request(Link::Snake, square(4, 0), square(2, 2)),
        ];
        for texts in [Vec::new(), texts(0.7, 0.3)] {
            let routes = routes(&requests, &texts);
            for (index, other) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))).filter(|(a, b)| a != b) {
                for end in routes[index].ends {
                    let is_clear =
                        routes[other].spine.points.iter().all(|point| point.distance(end.center) > end.radius);
                    assert!(is_clear, "link {other} covers an end of link {index}");
                }
            }
        }
    }
}
