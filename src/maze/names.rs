//! The names of a grid's squares, such as `B7`.

/// Returns the letters of a column counted from 0: `A` to `Z`, then `AA` and so on.
pub fn column_letters(column: u16) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}

/// Returns the name of the square in a column and row, both counted from 0.
pub fn grid_id(column: u16, row: u16) -> String {
    format!("{}{}", column_letters(column), row + 1)
}

/// Reads a name such as `b7` as a column and a row, both counted from 0.
pub fn parse_grid_id(typed: &str) -> Option<(u16, u16)> {
    let (letters, digits) = typed.split_at(typed.find(|c: char| !c.is_ascii_alphabetic())?);
    let column = letters.bytes().try_fold(0u16, |column, letter| {
        column.checked_mul(26)?.checked_add(u16::from(letter.to_ascii_uppercase() - b'A') + 1)
    })?;
    // `parse` alone would accept a leading `+`.
    if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let row: u16 = digits.parse().ok()?;
    Some((column.checked_sub(1)?, row.checked_sub(1)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grid_names_go_on_past_z() {
        assert_eq!([grid_id(0, 0), grid_id(25, 6), grid_id(26, 0), grid_id(199, 199)], ["A1", "Z7", "AA1", "GR200"]);
        assert_eq!(parse_grid_id("gr200"), Some((199, 199)));
        assert_eq!([parse_grid_id("7"), parse_grid_id("A0"), parse_grid_id("A+1")], [None; 3]);
    }
}
