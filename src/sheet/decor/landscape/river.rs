//! A river that comes down from the hills, passes under the track, and ends in a lake or leaves the sheet.

use kurbo::{Line, Point, Vec2};

use super::chance::Noise;
use super::channel::Channels;
use super::grid::Grid;
use super::thing::Room;
use super::valley::{LARGEST_LAKE, Plan, lakes, plans};
use super::{Course, Terrain};
use crate::geometry::Disc;
use crate::random::Random;

/// A lake is this many times as wide as it is high, where there is room.
const LAKE_ASPECT: f64 = 1.6;
/// The greatest radius of the room for a pond that a river rises in.
const LARGEST_POND: f64 = 10.0;
/// The share of its size by which a lake's shore wavers.
const SHORE_WAVER: f64 = 0.4;
/// The dry land between water and the gap round the track.
const DRY_STRIP: f64 = 1.4;
/// Half the river's width: at the horizon, once it has come this far below, and at the bottom of the sheet.
const SOURCE_WIDTH: f64 = 1.5;
const WIDENING: f64 = 22.0;
const FAR_WIDTH: f64 = 2.9;
const NEAR_WIDTH: f64 = 4.4;
/// How far the river may swing to either side, and the length of one swing.
const MEANDER: f64 = 6.0;
const MEANDER_LENGTH: f64 = 17.0;
const SMOOTHINGS: usize = 5;
/// How many steps a river is led on past the end of its way.
const STEPS_INTO_BLEED: u32 = 15;
const STEPS_OVER_CREST: u32 = 3;
/// Further than this from water, the distance is not measured.
const REACH: f64 = 20.0;

pub struct River {
    /// How far each point lies from the bank. On land it is negative.
    pub depths: Grid,
    /// Each runs across the track, from wall to wall.
    pub bridges: Vec<Line>,
}

/// A point on a river's middle line.
#[derive(Clone, Copy)]
struct Bend {
    point: Point,
    /// Whether it lies on the straight way under a bridge.
    is_fixed: bool,
}

impl River {
    /// Lays a river out, unless the track leaves no room for one.
    pub fn new(course: &Course, room: &Room, terrain: &Terrain, scale: f64, random: &mut Random) -> Option<Self> {
        let noise = Noise::new(random, MEANDER_LENGTH * scale);
        let channels = Channels::new(room, terrain.horizon, &course.crossings, &noise, scale);
        let lattice = channels.lattice();
        let plans = lakes(course, &channels, room, terrain, scale)
            .into_iter()
            .flat_map(|lake| plans(course, &channels, lake, room, terrain, scale));
        let Plan { nodes, has_pond, .. } = plans.max_by(|a, b| a.worth.total_cmp(&b.worth))?;
        let center = lattice.point(nodes[0]);
        let pool = |center: Point, largest: f64| Disc { center, radius: room.clearance(center).min(largest * scale) };
        let mut pools = vec![pool(center, LARGEST_LAKE)];
        pools.extend(has_pond.then(|| pool(lattice.point(nodes[nodes.len() - 1]), LARGEST_POND)));

        let (mut bends, mut bridges) = (vec![Bend { point: center, is_fixed: false }], Vec::new());
        for pair in nodes.windows(2) {
            let Some(across) = channels.bridge(pair[0], pair[1]) else {
                bends.push(Bend { point: lattice.point(pair[1]), is_fixed: false });
                continue;
            };
            let (way, count) = ((across.p1 - across.p0).normalize(), (across.length() / lattice.step).ceil());
            let point = |index: i32| across.p0 + way * across.length() * f64::from(index) / count;
            bends.pop();
            bends.extend((-2..=count as i32 + 2).map(|index| Bend { point: point(index), is_fixed: true }));
            bridges.push(across);
        }
        // A river that leaves the sheet runs on into the bleed, and one from the hills to behind their crest.
        let last = bends[bends.len() - 1].point;
        let inland = channels.inland;
        let outward = last - Point::new(last.x.clamp(inland.x0, inland.x1), last.y.clamp(inland.y0, inland.y1));
        let (outward, steps) = if last.y < terrain.horizon + lattice.step && !has_pond {
            (outward + Vec2::new(0.0, -lattice.step), STEPS_OVER_CREST)
        } else {
            (outward, STEPS_INTO_BLEED)
        };
        if outward.length() > 0.0 {
            let beyond = |index: u32| last + outward.normalize() * lattice.step * f64::from(index);
            bends.extend((1..=steps).map(|index| Bend { point: beyond(index), is_fixed: false }));
        }

        let in_lake = |index: usize, point: Point| {
            let wavering = 1.0 + SHORE_WAVER * (noise.at(point) - 0.5);
            let in_pool = |pool: &Disc| {
                let offset = point - pool.center;
                0.8 * pool.radius * wavering - Vec2::new(offset.x / LAKE_ASPECT, offset.y).length()
            };
            let depth = pools.iter().map(in_pool).fold(f64::MIN, f64::max);
            depth.min(room.distances.values[index] - room.gap - (DRY_STRIP + 1.0) * scale).max(-REACH * scale)
        };
        let mut depths = Grid::new(room.distances.lattice, in_lake);
        dig(&winding(bends, room, &noise, scale), &mut depths, room, terrain, scale);
        Some(Self { depths: depths.blurred(), bridges })
    }
}

/// Lets a way swing where there is room, and smooths it.
fn winding(mut bends: Vec<Bend>, room: &Room, noise: &Noise, scale: f64) -> Vec<Bend> {
    let smooth = |bends: &mut Vec<Bend>| {
        for _ in 0..SMOOTHINGS {
            for index in 1..bends.len() - 1 {
                if !bends[index].is_fixed {
                    bends[index].point =
                        bends[index].point.midpoint(bends[index - 1].point.midpoint(bends[index + 1].point));
                }
            }
        }
    };
    smooth(&mut bends);
    let straight = bends.clone();
    for (index, around) in straight.windows(3).enumerate().filter(|(_, around)| !around[1].is_fixed) {
        let (point, along) = (around[1].point, around[2].point - around[0].point);
        let slack =
            (room.distances.at(point) - room.gap - (NEAR_WIDTH + DRY_STRIP) * scale).clamp(0.0, MEANDER * scale);
        let swing = libm::sin(0.42 * index as f64 + 2.0 * noise.at(point));
        bends[index + 1].point += along.turn_90() * slack * swing / along.length().max(scale);
    }
    smooth(&mut bends);
    bends
}

/// Deepens the ground along a river's middle line.
fn dig(bends: &[Bend], depths: &mut Grid, room: &Room, terrain: &Terrain, scale: f64) {
    let lattice = depths.lattice;
    let reach = (REACH * scale / lattice.step) as isize;
    for (index, pair) in bends.windows(2).enumerate() {
        for (point, reach) in
            [(pair[0].point, if index % 2 == 0 { reach } else { 5 }), (pair[0].point.midpoint(pair[1].point), 5)]
        {
            let grown = ((point.y - terrain.horizon) / (WIDENING * scale)).clamp(0.0, 1.0);
            let full = FAR_WIDTH + (NEAR_WIDTH - FAR_WIDTH) * terrain.nearness(point.y);
            let free =
                if pair[0].is_fixed { full } else { (room.distances.at(point) - room.gap) / scale - DRY_STRIP / 2.0 };
            let half_width = scale * (SOURCE_WIDTH + (full - SOURCE_WIDTH) * grown).min(free.max(0.75 * FAR_WIDTH));
            let middle = lattice.nearest(point);
            for down in -reach..=reach {
                for node in (-reach..=reach).filter_map(|across| lattice.beside(middle, across, down)) {
                    let depth = half_width - lattice.point(node).distance(point);
                    depths.values[node] = depths.values[node].max(depth);
                }
            }
        }
    }
}
