//! Workbooks, as xlsx and ods.

use super::*;
use std::io::Write;

/// A workbook with these sheets, each a name and the XML of its rows.
pub fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{KINDS}/{kind}" Target="{target}"/>"#)
    };
    let mut parts = Vec::new();
    let mut add = |name: &str, text: String| parts.push((name.to_owned(), text));
    let mut list = String::new();
    let mut links = String::new();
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
    streamed(parts)
}

/// An OpenDocument workbook of one sheet, with the XML of its rows.
pub fn ods(rows: &str) -> Vec<u8> {
    let content = format!(r#"<table:table table:name="S">{rows}</table:table>"#);
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ];
    streamed(parts.map(|(name, text)| (name.to_owned(), text.to_owned())).into())
}

/// An archive that gives the size of each part only after it, as LibreOffice's do.
fn streamed(parts: Vec<(String, String)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new_stream(Vec::new());
    for (name, text) in parts {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file(name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The rows of a sheet whose cells are these, parted by tabs. `#` is an empty cell with a border,
/// and a formula has no value.
fn sheet(text: &str) -> String {
    let mut xml = String::new();
    for (row, line) in (1..).zip(text.lines()) {
        xml += &format!(r#"<row r="{row}">"#);
        for (column, value) in ('A'..).zip(line.split('\t')) {
            let start = format!(r#"<c r="{column}{row}""#);
            xml += &match value {
                "" => continue,
                "#" => format!("{start}/>"),
                _ if value.starts_with('=') => format!("{start}><f>{}</f><v/></c>", &value[1..]),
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
    gives(&whole[..whole.len() / 2], &["no sound xlsx or ods workbook"]);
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

#[test]
fn a_formula_with_no_stored_value_is_no_blank() {
    let grid = lines("\t", "", "{}");
    gives(one_sheet(&grid.replacen('9', "=9", 1)), &["A2 is a formula with no stored value"]);
    // Sums beside a whole grid are no part of it, and in a table each row stands alone.
    gives(one_sheet(&lines("\t", "", "{}\t=SUM(A1:I1)")), &[EXAMPLE]);
    let table = format!("puzzle\tclues\n{EXAMPLE}\t=36\n=A2\t36\n");
    gives(one_sheet(&table), &[EXAMPLE, "formula with no stored value"]);
}

#[test]
fn a_puzzle_that_became_a_number_is_no_4x4() {
    gives(one_sheet("puzzle\n8.10050096008E+78"), &["seems to have rounded"]);
}

#[test]
fn ods_is_read_like_xlsx() {
    let sheet = |blank: &str| {
        let cell = |c: char| match c {
            '.' => blank.to_owned(),
            _ => format!(r#"<table:table-cell office:value-type="float" office:value="{c}"/>"#),
        };
        let row = |cells: &String| {
            format!(
                "<table:table-row>{}</table:table-row>",
                cells.chars().map(cell).collect::<String>()
            )
        };
        // LibreOffice fills a sheet out to its last row.
        let rest = r#"<table:table-row table:number-rows-repeated="1048567">
            <table:table-cell table:number-columns-repeated="16384"/></table:table-row>"#;
        ods(&(rows("", ".", "{}").iter().map(row).collect::<String>() + rest))
    };
    let empty_text = r#"<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>"#;
    gives(sheet("<table:table-cell/>"), &[EXAMPLE]);
    gives(sheet(empty_text), &[EXAMPLE]);
    gives(
        sheet(r#"<table:table-cell table:formula="of:=3"/>"#),
        &["A1 is a formula with no stored"],
    );
}

#[test]
fn a_map_of_regions_may_have_a_sheet_of_its_own() {
    let givens = "1\t0\t0\t0\n0\t0\t2\t0\n0\t0\t0\t0\n0\t0\t0\t3\n";
    let map = "A\tA\tA\tB\nA\tC\tB\tB\nC\tC\tD\tB\nC\tD\tD\tD\n";
    let bytes = workbook(&[("Givens", sheet(givens)), ("Regions", sheet(map))]);
    let found = Vec::from_iter(Reader::new(&bytes[..]).map(|record| record.unwrap().puzzle));
    assert_eq!(found, [puzzle(&format!("{givens}{map}"))]);
    assert_eq!(found[0].shape().block(), None);
}
