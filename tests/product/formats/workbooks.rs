//! Excel workbooks.

use super::*;
use std::io::{Cursor, Write};

/// A workbook with these sheets, each a name and the XML of its rows.
pub fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{KINDS}/{kind}" Target="{target}"/>"#)
    };
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, text: String| {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file(name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    };
    let (mut list, mut links) = (String::new(), String::new());
    for (id, (name, rows)) in (1..).zip(sheets) {
        list += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
        add(
            &format!("xl/worksheets/{id}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
    }
    let root = link(1, "officeDocument", "xl/workbook.xml");
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    add(
        "xl/workbook.xml",
        format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{list}</sheets></workbook>"#),
    );
    zip.finish().unwrap().into_inner()
}

/// The rows of a sheet whose cells are these, parted by tabs. `#` is an empty cell with a border.
fn sheet(text: &str) -> String {
    let mut xml = String::new();
    for (row, line) in (1..).zip(text.lines()) {
        xml += &format!(r#"<row r="{row}">"#);
        for (column, value) in ('A'..).zip(line.split('\t')) {
            let start = format!(r#"<c r="{column}{row}""#);
            xml += &match value {
                "" => continue,
                "#" => format!("{start}/>"),
                _ if value.len() < 81 && value.parse::<f64>().is_ok() => {
                    format!("{start}><v>{value}</v></c>")
                }
                _ => format!(r#"{start} t="inlineStr"><is><t>{value}</t></is></c>"#),
            };
        }
        xml += "</row>";
    }
    xml
}

fn one_sheet(text: &str) -> Vec<u8> {
    workbook(&[("Sheet1", sheet(text))])
}

#[test]
fn each_sheet_is_read_as_a_grid_or_a_table() {
    let grid = format!("Puzzle of the day\n\n{}", lines("\t", "", "\t\t{}"));
    let table = format!("id\tpuzzle\tnote\n1\t{OTHER}\ta, \"b\"\n2\t\tnone\n3\t8.1005E+78\t\n");
    let sheets = [("Notes", sheet("Read me\t12")), ("Grid", sheet(&grid)), ("All", sheet(&table))];
    let faults =
        ["line 3: in sheet 'All', the field under 'puzzle' is empty", "seems to have rounded"];
    gives(workbook(&sheets), &[EXAMPLE, OTHER, faults[0], faults[1]]);
    gives(gzipped(one_sheet(&format!("{ZEROS}\n{OTHER}"))), &[EXAMPLE, OTHER]);
}

#[test]
fn a_grid_with_an_empty_edge_is_placed_by_its_borders_or_by_the_corner() {
    let is_kept = |at: usize| at % 9 < 8 && at < 72;
    let expected: String =
        EXAMPLE.char_indices().map(|(at, c)| if is_kept(at) { c } else { '.' }).collect();
    let text = |indent: &str, blank: &str| {
        let cells: Vec<String> =
            expected.chars().map(|c| c.to_string().replace('.', blank)).collect();
        cells.chunks(9).map(|row| format!("{indent}{}\n", row.join("\t"))).collect::<String>()
    };
    gives(one_sheet(&text("", "")), &[&expected]);
    gives(one_sheet(&format!("\n\n{}", text("\t\t", "#"))), &[&expected]);
    gives(one_sheet(&format!("\n\n{}", text("\t\t", ""))), &["it is unclear where the grid lies"]);
}

#[test]
fn a_damaged_workbook_gets_one_message() {
    let whole = one_sheet(EXAMPLE);
    gives(&whole[..whole.len() / 2], &["no sound xlsx workbook"]);
}

#[test]
fn the_rows_of_a_sheet_are_kept_as_they_are() {
    let rows = sheet(&format!("id\tpuzzle\tnote\n1\t{EXAMPLE}\ta,~b")).replace('~', "\n");
    feed("unique --to csv", workbook(&[("One", rows.clone()), ("Two", rows)])).exits(0).prints(
        &format!(
            "id,puzzle,note,status,verdict,reason\n{}",
            format!("1,{EXAMPLE},\"a,\nb\",solved,unique,\n").repeat(2)
        ),
    );
}
