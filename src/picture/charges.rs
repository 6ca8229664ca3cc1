//! Where the charges stand on a shield that is 100 wide and 118 high.

use kurbo::Rect;

use super::arms::Ordinary;

/// The most charges on one shield.
pub const MOST_CHARGES: u8 = 6;

/// The side of each charge's square, and their middles.
type Pattern = (f64, &'static [(u8, u8)]);

/// Gives the room of each of `count` charges.
pub fn places(count: u8, ordinary: Option<Ordinary>) -> Vec<Rect> {
    if count == 1 {
        return vec![match ordinary {
            Some(Ordinary::Chief) => Rect::new(20.0, 34.0, 80.0, 92.0),
            Some(Ordinary::Bordure) => Rect::new(19.0, 17.0, 81.0, 82.0),
            _ => Rect::new(13.0, 11.0, 87.0, 85.0),
        }];
    }
    let (side, middles) = ordinary.and_then(|ordinary| round(ordinary, count)).unwrap_or(on_field(count));
    // An ordinary along the edge leaves a smaller field, whose top is this far down.
    let (scale, top) = match ordinary {
        Some(Ordinary::Chief) => (0.76, 28.0),
        Some(Ordinary::Base) => (0.8, 1.0),
        Some(Ordinary::Bordure) => (0.8, 10.0),
        _ => (1.0, 0.0),
    };
    let across = if ordinary == Some(Ordinary::BendSinister) { -scale } else { scale };
    let place = |&(x, y): &(u8, u8)| {
        let middle = (50.0 + across * (f64::from(x) - 50.0), top + scale * f64::from(y));
        Rect::from_center_size(middle, (scale * side, scale * side))
    };
    middles.iter().map(place).collect()
}

/// Gives the customary rows on a bare field: three stand two and one, five in saltire, six three, two and one.
fn on_field(count: u8) -> Pattern {
    match count {
        2 => (42.0, &[(50, 29), (50, 76)]),
        3 => (37.0, &[(28, 28), (72, 28), (50, 77)]),
        4 => (32.0, &[(29, 26), (71, 26), (31, 68), (69, 68)]),
        5 => (26.0, &[(23, 21), (77, 21), (50, 49), (30, 78), (70, 78)]),
        _ => (25.0, &[(20, 21), (50, 21), (80, 21), (33, 55), (67, 55), (50, 89)]),
    }
}

/// Puts the charges in the spaces that an ordinary leaves, or along it if they cannot be shared among those.
fn round(ordinary: Ordinary, count: u8) -> Option<Pattern> {
    use Ordinary::{Bend, BendSinister, Chevron, Cross, Fess, Pale, Saltire};
    Some(match (ordinary, count) {
        (Fess, 2) => (28.0, &[(50, 20), (50, 89)]),
        (Fess, 3) => (28.0, &[(28, 20), (72, 20), (50, 89)]),
        (Fess, 4) => (25.0, &[(20, 20), (50, 20), (80, 20), (50, 89)]),
        (Fess, 5) => (22.0, &[(20, 20), (50, 20), (80, 20), (36, 86), (64, 86)]),
        (Fess, 6) => (18.0, &[(22, 20), (50, 20), (78, 20), (30, 83), (70, 83), (50, 99)]),
        (Chevron, 2) => (30.0, &[(22, 22), (78, 22)]),
        (Chevron, 3) => (28.0, &[(22, 22), (78, 22), (50, 90)]),
        (Chevron, 4) => (23.0, &[(19, 23), (50, 16), (81, 23), (50, 89)]),
        (Chevron, 5) => (20.0, &[(15, 38), (29, 15), (71, 15), (85, 38), (50, 89)]),
        (Chevron, 6) => (19.0, &[(15, 39), (23, 15), (50, 15), (77, 15), (85, 39), (50, 89)]),
        (Bend | BendSinister, 2) => (26.0, &[(76, 24), (29, 79)]),
        (Bend | BendSinister, 3) => (21.0, &[(20, 22), (46, 50), (72, 78)]),
        (Bend | BendSinister, 4) => (20.0, &[(61, 16), (83, 39), (18, 64), (39, 89)]),
        (Bend | BendSinister, 5) => (16.0, &[(14, 15), (29, 32), (45, 49), (61, 66), (76, 82)]),
        (Bend | BendSinister, 6) => (18.0, &[(56, 15), (84, 15), (84, 43), (14, 57), (27, 77), (45, 97)]),
        (Pale, 2) => (26.0, &[(18, 45), (82, 45)]),
        (Pale, 3) => (26.0, &[(50, 21), (50, 55), (50, 89)]),
        (Pale, 4) => (24.0, &[(18, 23), (82, 23), (18, 58), (82, 58)]),
        (Pale, 5) => (18.0, &[(50, 15), (50, 36), (50, 57), (50, 78), (50, 99)]),
        (Pale, 6) => (20.0, &[(19, 17), (81, 17), (19, 42), (81, 42), (19, 67), (81, 67)]),
        (Cross, 2) => (28.0, &[(21, 21), (79, 21)]),
        (Cross, 3) => (19.0, &[(20, 51), (50, 51), (80, 51)]),
        (Cross, 4) => (21.0, &[(21, 21), (79, 21), (25, 76), (75, 76)]),
        (Cross, 5) => (19.0, &[(50, 19), (19, 51), (50, 51), (81, 51), (50, 87)]),
        (Cross, 6) => (18.0, &[(50, 19), (19, 51), (50, 51), (81, 51), (50, 75), (50, 99)]),
        (Saltire, 2) => (21.0, &[(50, 16), (50, 94)]),
        (Saltire, 3) => (21.0, &[(50, 16), (15, 54), (85, 54)]),
        (Saltire, 4) => (21.0, &[(50, 16), (15, 54), (85, 54), (50, 94)]),
        (Saltire, 5) => (18.0, &[(22, 23), (78, 23), (50, 54), (27, 79), (73, 79)]),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Polygon;
    use crate::picture::arms::shield;

    #[test]
    fn every_charge_has_a_place_of_its_own_on_the_shield() {
        use Ordinary::*;
        let ordinaries = [Chief, Base, Fess, Pale, Bend, BendSinister, Chevron, Cross, Saltire, Bordure];
        let outline = Polygon::of(&shield());
        for ordinary in ordinaries.map(Some).into_iter().chain([None]) {
            for count in 1..=MOST_CHARGES {
                let places = places(count, ordinary);
                assert_eq!(places.len(), usize::from(count), "{ordinary:?}");
                for (index, place) in places.iter().enumerate() {
                    let is_inside = Polygon::rectangle(*place).0.into_iter().all(|corner| outline.contains(corner));
                    let is_apart = places[..index].iter().all(|other| other.intersect(*place).area() == 0.0);
                    assert!(is_inside && is_apart, "charge {index} of {count} with {ordinary:?}");
                }
            }
        }
    }
}
