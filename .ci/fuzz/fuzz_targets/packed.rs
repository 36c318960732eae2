//! The readers behind a packing, which no change to packed bytes would get past. JSON goes into the
//! links of SudokuPad and SudokuMaker, and XML into a sheet of a workbook.
#![no_main]

mod common;

use std::io::{Cursor, Write};
use sudoku_sat::ReadOptions;

const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let packed = if text.starts_with("<table:") {
        ods(text)
    } else if text.starts_with('<') {
        xlsx(text)
    } else if text.contains("formatVersion") {
        let json = lz_str::compress_to_encoded_uri_component(text);
        format!("https://sudokumaker.app/?puzzle={json}").into()
    } else {
        format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(text)).into()
    };
    common::read(&packed, ReadOptions::default());
});

fn ods(tables: &str) -> Vec<u8> {
    archive(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", tables),
    ])
}

fn xlsx(rows: &str) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        let link = format!(r#"<Relationship Id="r" Type="{KINDS}/{kind}" Target="{target}"/>"#);
        format!("<Relationships>{link}</Relationships>")
    };
    let sheets = r#"<sheets><sheet name="S" sheetId="1" r:id="r"/></sheets>"#;
    archive(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/1.xml")),
        ("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{KINDS}">{sheets}</workbook>"#)),
        ("xl/worksheets/1.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, text) in parts {
        zip.start_file(name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
