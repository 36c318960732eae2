//! The JSON record of a classic puzzle that is solved, written with no allocation.

use sudoku_sat::Classic;
use sudoku_sat::format::table::Row;

/// Appends what serialising an [`AnswerObject`](super::records::AnswerObject) would, and a line feed.
#[inline]
pub fn write_object(givens: &Classic, solution: &Classic, row: Option<Row>, out: &mut Vec<u8>) {
    out.extend_from_slice(br#"{"status":"solved","puzzle":"#);
    write_matrix(givens, out);
    out.extend_from_slice(br#","solution":"#);
    write_matrix(solution, out);
    if let Some(row) = row {
        let end = out.len();
        out.extend_from_slice(br#","row":"#);
        if !row.write_others(out) {
            out.truncate(end);
        }
    }
    out.extend_from_slice(b"}\n");
}

#[inline]
fn write_matrix(cells: &Classic, out: &mut Vec<u8>) {
    const ROW: [u8; 20] = *b"[0,0,0,0,0,0,0,0,0],";
    out.push(b'[');
    let start = out.len();
    out.extend_from_slice(const { &[ROW; 9] }.as_flattened());
    let (rows, _) = out[start..].as_chunks_mut::<{ ROW.len() }>();
    for (row, cells) in rows.iter_mut().zip(cells.as_chunks::<9>().0) {
        // A digit and the comma after it are one number, so that this compiles to vector code.
        let (pairs, _) = row[1..17].as_chunks_mut();
        for (pair, &cell) in pairs.iter_mut().zip(cells) {
            *pair = (u16::from_le_bytes(*b"0,") + u16::from(cell)).to_le_bytes();
        }
        row[17] = b'0' + cells[8];
    }
    rows[8][19] = b']';
}
