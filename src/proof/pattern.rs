//! Finds likely typos in lists of squares: a list that would be evenly spaced except for one entry.

use crate::diagnostic::{Code, Findings, Spanned};
use crate::game::Race;
use crate::play::Square;

/// A shorter list could be nearly regular by chance, so it is not checked.
const SHORTEST_LIST: usize = 6;

/// Warns about each `at` list in which one square breaks the pattern of the others.
pub fn check(race: &Race, findings: &mut Findings) {
    for typed in race.blame.lists.iter().filter(|list| list.len() >= SHORTEST_LIST) {
        let mut sorted = typed.clone();
        sorted.sort_by_key(|square| square.value);
        let numbers = |list: &[Spanned<Square>]| list.iter().map(|square| i32::from(square.value)).collect::<Vec<_>>();
        if is_regular(&numbers(&sorted)) {
            continue;
        }
        let found = [typed, &sorted].into_iter().find_map(|list| {
            let (index, fixed) = odd_one_out(&numbers(list), race.start.into()..=race.goal.into())?;
            Some((&list[index], fixed[index], [fixed[1] - fixed[0], fixed[2] - fixed[1]].map(i32::abs)))
        });
        if let Some((square, expected, [one, other])) = found {
            let gaps = if one == other { format!("{one} apart") } else { format!("{one} and {other} apart by turns") };
            findings.add(
                Code::PatternBreak,
                &square.span,
                format!("these squares are {gaps}, except for {}", square.value),
                format!("did you mean {expected}? If not, add allow = [\"pattern-break\"]"),
            );
        }
    }
}

/// Returns whether a list rises or falls by one fixed gap, or by two gaps in turn, as in 5, 9, 14, 18.
fn is_regular(list: &[i32]) -> bool {
    let gaps: Vec<_> = list.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps[0] * gaps[1] > 0 && gaps.windows(3).all(|three| three[0] == three[2])
}

/// Finds one entry that can be changed to make the list regular. Returns its index and the corrected list.
fn odd_one_out(list: &[i32], board: std::ops::RangeInclusive<i32>) -> Option<(usize, Vec<i32>)> {
    (0..list.len()).find_map(|index| {
        // In a regular list, entries two apart always differ by the same amount. Measure it away from `index`.
        let other = (0..list.len() - 2).find(|&other| other != index && other + 2 != index)?;
        let period = list[other + 2] - list[other];
        let mut fixed = list.to_vec();
        fixed[index] = if index >= 2 { list[index - 2] + period } else { list[index + 2] - period };
        (board.contains(&fixed[index]) && is_regular(&fixed)).then_some((index, fixed))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_found_at_any_place_in_a_list() {
        for regular in [[5, 9, 14, 18, 23, 27], [10, 20, 30, 40, 50, 60], [59, 54, 50, 45, 41, 36]] {
            for index in 0..regular.len() {
                let mut list = regular;
                list[index] += 2;
                assert_eq!(odd_one_out(&list, 0..=63), Some((index, regular.to_vec())));
            }
        }
        assert_eq!(odd_one_out(&[1, 4, 9, 21, 28, 36], 0..=63), None);
        assert_eq!(odd_one_out(&[20, 30, 40, 50, 60, 62], 0..=63), None);
    }
}
