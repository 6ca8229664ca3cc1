//! A band of even width along any centre lines, cut into squares. Winding tracks, loops and drawn paths are roads.

mod cells;
mod network;
mod pinch;
mod rail;
mod spots;

use kurbo::{Point, Rect};

pub use self::network::{Arm, Fork, Network, SQUARE};
pub use self::pinch::{Flaw, Pinch};
pub use self::rail::Rail;
pub use self::spots::Spot;
use super::{Disc, Panel, Track};

/// What a track that lies in open land tells those who draw the land.
#[derive(Clone, Debug, Default)]
pub struct Land {
    /// The y above which the sky is free of the track, if room was kept for a sky.
    pub horizon: Option<f64>,
    /// A free disc for each [`Spot`] that was asked for. A crowded board makes them smaller, or leaves them out.
    pub spots: Vec<Option<Disc>>,
    /// The place of each deck, or of none if the squares need the room.
    pub decks: Vec<Rect>,
    /// A free disc beside the first square of each branch.
    pub signposts: Vec<Disc>,
}

/// A network as it lies on the page.
#[derive(Clone, Debug)]
pub struct Road {
    pub network: Network,
    /// The centre line of each way, from the middle of one node to that of the other.
    pub rails: Vec<Rail>,
    pub band: f64,
}

impl Road {
    /// Gives the middle of a node.
    fn middle(&self, node: usize) -> Point {
        let arm = self.network.arms(node)[0];
        self.rails[arm.way].at(self.along(arm, 0.0))
    }

    /// Turns a distance from an arm's node into one along its rail.
    fn along(&self, arm: Arm, distance: f64) -> f64 {
        if arm.leaves { distance } else { self.rails[arm.way].length() - distance }
    }

    /// Lists discs, close together, that cover the road.
    pub fn discs(&self) -> Vec<Disc> {
        let on_rails = self.rails.iter().flat_map(|rail| rail.points().iter().step_by(2));
        let mut discs: Vec<Disc> = on_rails.map(|&center| Disc { center, radius: self.band / 2.0 }).collect();
        for (index, node) in self.network.nodes.iter().enumerate() {
            discs.push(Disc { center: self.middle(index), radius: node.reach.max(0.5) * self.band });
        }
        discs
    }

    /// Cuts the road into squares, and puts walls round it.
    pub fn track(&self, panel: Panel, land: Land) -> Track {
        let (cells, walls) = cells::cut(self);
        Track { cells, ground: walls.iter().flatten().collect(), walls, panel, band: self.band, land: Some(land) }
    }
}
