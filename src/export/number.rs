//! Writes numbers, which is otherwise most of an export's time.

/// Up to three characters, and in the last place how many they are.
type Digits = [u8; 4];

/// The whole numbers below 1000. That for 0 is empty, as in `.5`.
const WHOLES: [Digits; 1000] = {
    let (mut table, mut number) = ([[0; 4]; 1000], 1);
    while number < table.len() {
        let [hundreds, tens, ones] = [digit(number / 100), digit(number / 10), digit(number)];
        table[number] = match number {
            ..10 => [ones, 0, 0, 1],
            10..100 => [tens, ones, 0, 2],
            _ => [hundreds, tens, ones, 3],
        };
        number += 1;
    }
    table
};

/// The hundredths with their point, and with no zero at the end.
const HUNDREDTHS: [Digits; 100] = {
    let (mut table, mut number) = ([[0; 4]; 100], 1);
    while number < table.len() {
        table[number] = [b'.', digit(number / 10), digit(number), if number % 10 == 0 { 2 } else { 3 }];
        number += 1;
    }
    table
};

const fn digit(number: usize) -> u8 {
    b'0' + (number % 10) as u8
}

/// Appends a number with at most `decimals` places.
#[inline]
pub fn push_number(out: &mut Vec<u8>, number: f64, decimals: u32) {
    let hundredths = number.abs() * 100.0 + 0.5;
    // Nearly all are the coordinates of paths, which are looked up.
    if decimals != 2 || !(1.0..100_000.0).contains(&hundredths) {
        return push_digit_by_digit(out, number, decimals);
    }
    if number < 0.0 {
        out.push(b'-');
    }
    let hundredths = hundredths as u32 as usize;
    let (whole, part) = (WHOLES[hundredths / 100], HUNDREDTHS[hundredths % 100]);
    // To copy eight bytes and take some back is quicker than to copy just as many as there are.
    let joined =
        u64::from(u32::from_le_bytes(whole) & 0xff_ffff) | u64::from(u32::from_le_bytes(part)) << (8 * whole[3]);
    let end = out.len() + usize::from(whole[3] + part[3]);
    out.extend_from_slice(&joined.to_le_bytes());
    out.truncate(end);
}

fn push_digit_by_digit(out: &mut Vec<u8>, number: f64, decimals: u32) {
    const POWERS: [f64; 7] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6];
    let (mut digits, mut decimals) = ((number.abs() * POWERS[decimals as usize] + 0.5) as u64, decimals as usize);
    if digits == 0 {
        return out.push(b'0');
    }
    while decimals > 0 && digits.is_multiple_of(10) {
        (digits, decimals) = (digits / 10, decimals - 1);
    }
    let mut buffer = [b'.'; 24];
    let mut at = buffer.len();
    while digits > 0 || decimals > 0 {
        at -= 1;
        buffer[at] = b'0' + (digits % 10) as u8;
        at -= usize::from(decimals == 1);
        (digits, decimals) = (digits / 10, decimals.saturating_sub(1));
    }
    if number < 0.0 {
        out.push(b'-');
    }
    out.extend_from_slice(&buffer[at..]);
}

/// Turns numbers and operators, which were written as bytes, into text.
pub fn ascii(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("only whole characters are written")
}

/// Writes numbers with a space between each two.
pub fn numbers(values: &[f64], decimals: u32) -> String {
    let mut out = Vec::with_capacity(12 * values.len());
    for &value in values {
        if !out.is_empty() {
            out.push(b' ');
        }
        push_number(&mut out, value, decimals);
    }
    ascii(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_never_in_exponent_form() {
        assert_eq!(numbers(&[0.0, -0.001, 0.05, -1.5, 120.0, 3.14959, 1e9], 2), "0 0 .05 -1.5 120 3.15 1000000000");
    }

    #[test]
    fn the_tables_give_what_is_worked_out_digit_by_digit() {
        for number in (-1_001_000..1_001_000).step_by(37).chain(999_990..1_000_010).map(|count| f64::from(count) / 1e3)
        {
            let mut slow = Vec::new();
            push_digit_by_digit(&mut slow, number, 2);
            assert_eq!(numbers(&[number], 2), ascii(slow));
        }
    }
}
