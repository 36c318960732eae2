//! Encodings and gzip.

use super::*;

#[test]
fn a_byte_that_is_not_utf8_does_no_harm_in_a_title() {
    let latin1 = |text: String| Vec::from_iter(text.chars().map(|c| c as u8));
    let grid = lines("", ".", "{}");
    gives(latin1(format!("Rätsel für Müller\n{grid}")), &[EXAMPLE]);
    gives(latin1(format!("Ñóäîêó 12\n{grid}\nÃîëîâîëîì\n{grid}")), &[EXAMPLE, EXAMPLE]);
    gives(latin1(format!("name,puzzle\nZoë,{ZEROS}\n")), &[EXAMPLE]);
    gives(latin1(format!(r#"{{"title": "é", "puzzle": "{ZEROS}"}}"#)), &[EXAMPLE]);
    let declaration = r#"<?xml version="1.0" encoding="ISO-8859-1"?>"#;
    let games =
        format!(r#"<opensudoku><folder name="é"><game data="{ZEROS}"/></folder></opensudoku>"#);
    gives(latin1(format!("{declaration}{games}")), &[EXAMPLE]);

    let blank = format!("{EXAMPLE} warning: a byte that is not UTF-8 stands as a cell");
    gives(latin1(lines(" ", "·", "{}")), &[&blank]);
    gives(latin1(EXAMPLE.replace('.', "·")), &[&blank]);
    gives(latin1(lines("\u{a0}", ".", "{}")), &["save the file as UTF-8"]);
}

#[test]
fn what_is_not_text_gets_one_message() {
    let text = format!("{EXAMPLE}\n").repeat(20);
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let unmarked: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        gives(unmarked, &["UTF-16 with no byte order mark; save it as UTF-8"]);
    }
    let mut rng = fastrand::Rng::with_seed(1);
    gives(Vec::from_iter((0..50_000).map(|_| rng.u8(..))), &["a binary file"]);
}

#[test]
fn gzip_is_unpacked() {
    gives(
        [gzipped(format!("{EXAMPLE}\n")), gzipped(matrix(",", "_", ","))].concat(),
        &[EXAMPLE; 2],
    );
    let whole = gzipped(format!("{EXAMPLE}\n{OTHER}\n"));
    let found = records(&whole[..whole.len() - 4]);
    assert!(found.last().unwrap().contains("the gzip file is damaged or cut short"), "{found:?}");
}

#[test]
fn records_do_not_depend_on_how_the_input_arrives() {
    struct Trickle<'a>(&'a [u8], fastrand::Rng);
    impl std::io::Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let length = self.1.usize(1..200).min(buffer.len());
            self.0.read(&mut buffer[..length])
        }
    }
    let mut forms = every_form();
    forms.retain(|text| !text.contains("[Puzzle]"));
    let text = forms.join("\n```\n").replace('\n', "\r\n");
    let places =
        |reader: Reader| Vec::from_iter(reader.map(|record| record.map(|r| (r.line, r.puzzle))));
    let expected = places(Reader::new(text.as_bytes()));
    assert_eq!(expected.iter().flatten().count(), forms.len(), "{:#?}", records(&text));
    for seed in 0..5 {
        let trickle = Trickle(text.as_bytes(), fastrand::Rng::with_seed(seed));
        assert!(places(Reader::new(trickle)) == expected);
    }
}
