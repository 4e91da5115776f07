//! Writes tables as XLSX.

use rust_xlsxwriter::{Format, FormatAlign, Workbook, XlsxError};

use super::tables::Table;

/// Excel shows a longer cell of the format Text as a row of `#`.
const LONGEST_TEXT: usize = 255;

pub(super) fn file(tables: &[Table]) -> Result<Vec<u8>, XlsxError> {
    let plain = Format::new().set_align(FormatAlign::Top).set_text_wrap();
    // These keep `007` and `=1` as text, even once the cell has been edited.
    let (text, guarded) = (plain.clone().set_num_format("@"), plain.clone().set_quote_prefix());
    let heading = Format::new().set_bold().set_background_color(0xe8_e8_e8);
    let mut book = Workbook::new();
    for table in tables {
        let sheet = book.add_worksheet().set_name(&table.name)?.set_freeze_panes(1, 1)?;
        for (at, header) in table.header.iter().enumerate() {
            let column = u16::try_from(at).unwrap_or(u16::MAX);
            sheet.set_column_width(column, table.width(at) as f64)?;
            sheet.set_column_format(column, if table.is_text(at) { &text } else { &plain })?;
            sheet.write_string_with_format(0, column, header, &heading)?;
            for (row, cell) in (1..).zip(table.rows.iter().map(|row| &row[at])) {
                let format = match table.is_text(at) && cell.len() <= LONGEST_TEXT {
                    true => &text,
                    false if cell.starts_with(char::is_alphabetic) => &plain,
                    false => &guarded,
                };
                match table.number(at, cell) {
                    Some(number) => {
                        _ = sheet.write_number_with_format(row, column, number, &plain)?
                    }
                    None if cell.is_empty() => {}
                    None => _ = sheet.write_string_with_format(row, column, cell, format)?,
                }
            }
        }
    }
    book.save_to_buffer()
}
