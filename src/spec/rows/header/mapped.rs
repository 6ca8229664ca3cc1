//! A table whose columns the spec names, as in `table = { from = "words.csv", text = "French" }`.

use super::{Context, Header, UsedColumn};
use crate::diagnostic::{Code, Diagnostic, Findings, Spanned, counted, suggest};
use crate::spec::rows::cells::Origin;
use crate::spec::rows::headings::{self, columns_headed};
use crate::spec::rows::mapping::Column;

/// Finds each column that the spec names. The others are passed over without a finding.
pub fn header(context: &Context<'_>, findings: &mut Findings) -> Option<Header> {
    let header_row = findings.take(header_row(context))?;
    let mut columns = Vec::new();
    for mapped in &context.named.mapping {
        if let Some(index) = findings.take(find_column(context, header_row, &mapped.column)) {
            columns.push(UsedColumn { index, key: mapped.key, language: mapped.language.clone() });
        }
    }
    // An unquoted comma in a text cuts it short and shifts the cells after it, so the row grows past the header.
    if let (Some(index), Origin::Text { delimiter: Some(',' | ';') }) = (header_row, &context.table.origin) {
        let past_header = context.rows[index].cells.len();
        let is_used = columns.iter().any(|column| column.index >= past_header);
        if !is_used {
            context.report_cell_without_heading(index, past_header, findings);
        }
    }
    let first_row = header_row.map_or(0, |index| index + 1);
    let is_of_cards = matches!(context.table.origin, Origin::Anki { .. });
    (columns.len() == context.named.mapping.len()).then_some(Header { columns, first_row, is_of_cards })
}

/// Finds the row of headings, if the table has one.
fn header_row(context: &Context<'_>) -> Result<Option<usize>, Diagnostic> {
    let (rows, names) = (context.rows, context.named.headings());
    let known_row = headings::find(rows, context.named.subject).map(|found| found.index);
    match (context.named.header.value(), &context.table.origin) {
        (Some(false), _) => Ok(None),
        (None, Origin::Anki { has_header, .. }) => Ok(has_header.then_some(0)),
        (None, _) if names.is_empty() && known_row.is_none() => {
            if !headings::first_row_stands_out(rows) {
                return Ok(None);
            }
            let help = "add `header = true` or `header = false` to `table`";
            Err(Diagnostic::new(Code::InvalidValue, context.places.of(0, 0), "this row may be a header", help))
        }
        _ => {
            let named_row = headings::find_named(rows, &names).map(|found| found.index);
            Ok(Some(named_row.or(known_row).unwrap_or_else(|| context.first_wide_row())))
        }
    }
}

fn find_column(
    context: &Context<'_>,
    header_row: Option<usize>,
    column: &Spanned<Column>,
) -> Result<usize, Diagnostic> {
    let error = |code, message: String, help: String| Err(Diagnostic::new(code, &column.span, message, help));
    let width = context.table.width();
    match (&column.value, header_row) {
        (&Column::Index(index), _) if index < width => Ok(index),
        (Column::Index(index), _) => error(
            Code::InvalidValue,
            format!("there is no column {}: the table has {}", index + 1, counted(width, "column")),
            "count the columns from 1".to_owned(),
        ),
        (Column::Heading(heading), None) => error(
            Code::InvalidValue,
            format!("the table has no header, so no column is called `{heading}`"),
            "give the column's number without quotes, counting from 1".to_owned(),
        ),
        (Column::Heading(heading), Some(index)) => match columns_headed(&context.rows[index], heading)[..] {
            [only] => Ok(only),
            [] => {
                let headings: Vec<_> = context.rows[index].filled().map(|(_, cell)| &cell.text).collect();
                let help = suggest(heading, &headings);
                error(Code::UnknownName, format!("the table has no column called `{heading}`"), help)
            }
            [first, second, ..] => error(
                Code::InvalidValue,
                format!("two columns are called `{heading}`"),
                format!("give the number of one: {} or {}", first + 1, second + 1),
            ),
        },
    }
}
