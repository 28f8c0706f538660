//! Sheets of lines: CSV, TSV and xlsx as people save them, and CSV that a spreadsheet will not run.

mod columns;

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use koma_core::base::Message;

pub(crate) use columns::Column;

use super::script::Note;
use crate::formats::messages;

/// How many rows may stand above the header.
const MOST_ABOVE: usize = 40;
/// A workbook with anything beyond so many rows or columns is refused.
const MOST_ROWS: u32 = 200_000;
const MOST_COLUMNS: u32 = 256;
/// What a spreadsheet takes a cell for a formula by.
const FORMULA_STARTS: [char; 10] = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];

#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) rows: Vec<Row>,
    pub(crate) notes: Vec<Note>,
    columns: Vec<Column>,
}

/// A row of a sheet, with those of its cells that are not empty.
#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) line: usize,
    cells: Vec<(Column, String)>,
}

impl Row {
    pub(crate) fn cell(&self, column: &Column) -> &str {
        self.cells.iter().find(|(heading, _)| heading == column).map_or("", |(_, text)| text)
    }

    pub(crate) fn only_cell(&self) -> Option<&str> {
        if let [(_, text)] = &self.cells[..] { Some(text) } else { None }
    }

    pub(crate) fn translations(&self) -> impl Iterator<Item = (&str, &str)> {
        self.cells.iter().filter_map(|(column, text)| match column {
            Column::Translation(code) => Some((code.as_str(), text.as_str())),
            _ => None,
        })
    }
}

/// The rows of a CSV text, each with the line that it starts on.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, Vec<String>)> + '_ {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok).map(|record| {
        // The reader's position lies before any empty rows that it has passed over.
        let (line, byte) =
            record.position().map_or((0, 0), |position| (position.line() as usize, position.byte() as usize));
        let empty = text.bytes().skip(byte).take_while(|byte| *byte == b'\n').count();
        (line + empty, record.iter().map(String::from).collect())
    })
}

/// The row that heads a sheet's columns.
struct HeaderRow {
    rows_above: usize,
    columns: Vec<Column>,
    headings: Headings,
}

/// A header's cells as they were typed, and the line that they are on.
struct Headings {
    line: usize,
    cells: Vec<String>,
}

fn find_header(text: &str, delimiter: u8) -> Option<HeaderRow> {
    records(text, delimiter).take(MOST_ABOVE).enumerate().find_map(|(rows_above, (line, cells))| {
        Some(HeaderRow { rows_above, columns: columns::header(&cells)?, headings: Headings { line, cells } })
    })
}

fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(FORMULA_STARTS)
}

impl Sheet {
    /// Reads CSV with any of the usual delimiters. `None` for text in which no header is found.
    pub(crate) fn parse(text: &str) -> Option<Result<Self, Note>> {
        /// A mark put after the text, which shows whether a quote has run on to the end.
        const END: &str = "\n\u{1}";
        let (delimiter, HeaderRow { rows_above, columns, mut headings }) = [b',', b'\t', b';', b'|']
            .into_iter()
            .find_map(|delimiter| Some((delimiter, find_header(text, delimiter)?)))?;
        let mut sheet = Self { columns, ..Self::default() };
        let ended = format!("{text}{END}");
        let mut ignored: Vec<Note> = Vec::new();
        for (line, mut cells) in
            records(&ended, delimiter).skip(rows_above + 1).filter(|(_, cells)| *cells != [&END[1..]])
        {
            if cells.last().is_some_and(|cell| cell.ends_with(END)) {
                return Some(Err(Note::new(line, messages::sheet_quote_unclosed())));
            }
            // A page break or a second worksheet repeats the header.
            let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
            let is_mostly_known =
                |columns: &[Column]| columns.iter().filter(|column| **column != Column::Other).count() * 2 > filled;
            if let Some(columns) =
                columns::header(&cells).filter(|columns| *columns == sheet.columns || is_mostly_known(columns))
            {
                sheet.columns = columns;
                headings = Headings { line, cells };
                continue;
            }
            while cells.pop_if(|last| last.trim().is_empty()).is_some() {}
            let count = cells.len();
            let heads = sheet.columns.len();
            if count > heads {
                // Most likely a comma in the text has no quotes round it.
                let at = sheet.columns.iter().position(|column| *column == Column::Text).unwrap_or(heads - 1);
                let joined =
                    cells.drain(at..=at + count - heads).collect::<Vec<_>>().join(&char::from(delimiter).to_string());
                cells.insert(at, joined);
                let message = messages::sheet_extra_cells(count, heads);
                sheet.notes.push(Note::new(line, message));
            }
            let is_heading = cells.len() == 1;
            for (index, cell) in cells.iter().enumerate().filter(|(index, cell)| {
                !is_heading && sheet.columns[*index] == Column::Other && !cell.trim().is_empty()
            }) {
                let message = match headings.cells[index].trim() {
                    "" => messages::sheet_column_unheaded(index + 1),
                    heading if columns::is_a_row_number(heading, cell) => continue,
                    heading => messages::sheet_column_ignored(heading),
                };
                let note = Note::new(headings.line, message);
                if !ignored.contains(&note) {
                    ignored.push(note);
                }
            }
            let unguarded = |cell: &str| {
                cell.strip_prefix('\'').filter(|rest| looks_like_a_formula(rest)).unwrap_or(cell).trim().to_owned()
            };
            let cells = sheet.columns.iter().cloned().zip(cells.iter().map(|cell| unguarded(cell.trim_start())));
            let cells: Vec<_> = cells.filter(|(_, text)| !text.is_empty()).collect();
            if !cells.is_empty() {
                sheet.rows.push(Row { line, cells });
            }
        }
        sheet.notes.extend(ignored);
        Some(Ok(sheet))
    }

    pub(crate) fn has(&self, column: &Column) -> bool {
        self.columns.contains(column)
    }
}

/// Writes rows as CSV. A cell that a spreadsheet would take for a formula gets an apostrophe, which reading takes off
/// again.
pub(crate) fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        // Writing to memory cannot fail.
        _ = writer.write_record(
            row.into_iter().map(|cell| if looks_like_a_formula(&cell) { format!("'{cell}") } else { cell }),
        );
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// The worksheets that have a header, as one CSV text. Where there are several, each is a scene of its own.
pub(super) fn workbook_as_csv(bytes: &[u8]) -> Result<String, Message> {
    let unreadable = |error: calamine::XlsxError| messages::workbook_unreadable(&error.to_string());
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for name in book.sheet_names() {
        // Cell by cell, since a whole range is as large as its furthest cell is far. A chart has no cells.
        let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
        let mut rows: Vec<Vec<String>> = Vec::new();
        let mut beyond_limits = None;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            let text = Data::from(cell.get_value().clone()).to_string();
            if !text.is_empty() {
                if row >= MOST_ROWS || column >= MOST_COLUMNS {
                    beyond_limits = Some((u64::from(row) + 1, u64::from(column) + 1));
                    continue;
                }
                rows.resize(rows.len().max(row as usize + 1), vec![String::new()]);
                let row = &mut rows[row as usize];
                row.resize(row.len().max(column as usize + 1), String::new());
                row[column as usize] = text.replace("\r\n", "\n");
            }
        }
        if let Some(header) = rows.iter().take(MOST_ABOVE).position(|row| columns::header(row).is_some()) {
            if let Some((row, column)) = beyond_limits {
                let rows = MOST_ROWS;
                let columns = MOST_COLUMNS;
                return Err(messages::workbook_too_large(&name, row, column, rows, columns));
            }
            sheets.push((name, header, rows));
        }
    }
    if sheets.len() > 1 {
        for (name, header, rows) in &mut sheets {
            rows.drain(..*header);
            rows.insert(1, vec![format!("# {name}")]);
        }
    }
    Ok(to_csv(sheets.into_iter().flat_map(|(.., rows)| rows)))
}
