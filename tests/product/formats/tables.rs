//! CSV with a header.

use super::*;

#[test]
fn a_row_may_run_over_several_lines() {
    let note = "\"a \"\"note\"\",\n\n# of [two] lines\"";
    let table = format!("name,puzzle,note\n{note},{ZEROS},x\nb,{OTHER},{note}\nc,{ZEROS},y\n");
    gives(&table, &[EXAMPLE, OTHER, EXAMPLE]);
    gives(table.replace('\n', "\r\n"), &[EXAMPLE, OTHER, EXAMPLE]);
    let places = Reader::new(table.as_bytes()).map(|record| record.unwrap().line);
    assert_eq!(Vec::from_iter(places), [2, 5, 8]);
    for field in [lines("", "0", "{}"), lines(" ", ".", "{}"), matrix(", ", "0", ",\n ")] {
        gives(format!("id,puzzle\n1,\"{field}\"\n2,{OTHER}\n"), &[EXAMPLE, OTHER]);
    }
}

#[test]
fn a_quote_left_open_swallows_no_row() {
    let table = format!("puzzle,note\n{EXAMPLE},\"hard\n{OTHER},easy\n");
    gives(table, &["warning: a quote in this row is never closed", OTHER]);
    gives(format!("name,puzzle\n\"a,{EXAMPLE}\nb,{OTHER}\n"), &["line 2: a quote", OTHER]);
}

#[test]
fn every_row_is_a_record() {
    gives(
        format!("name,puzzle\n#1,{EXAMPLE}\n# a remark, no row\n% 2,{OTHER}\n"),
        &[EXAMPLE, OTHER],
    );
    gives(
        format!("#,puzzle\n1,{EXAMPLE}\n2,\n"),
        &[EXAMPLE, "line 3: the field under 'puzzle' is empty"],
    );
    gives(format!("a,{EXAMPLE}\n#2 of May,{OTHER}\n"), &[EXAMPLE, OTHER]);
    gives(format!("puzzle,solution\n,{SOLUTION}\n,\n{OTHER},\n"), &["line 2: the field", OTHER]);
    gives(format!("id,puzzle,solution,rating\n1,,{SOLUTION}\n"), &["line 2: the field"]);
    gives(format!("puzzle\n\"\"\n{EXAMPLE}\n"), &["line 2, column 1: the field is empty", EXAMPLE]);
    gives("id,puzzle\n1,n/a\n", &["line 2, column 3: found 'n/a' under 'puzzle'"]);
    gives("id,puzzle\n1,8.1005E+78\n", &["a spreadsheet seems to have rounded"]);
}

#[test]
fn other_columns_pass_unless_they_could_be_rules_or_puzzles() {
    let row = |header: &str, value: &str| {
        format!("initial_board,{header}\n") + &format!("{EXAMPLE},{value}\n").repeat(2)
    };
    for (header, value) in [
        ("ratio", "0.4"),
        ("link", "https://sudokupad.app/abc"),
        ("variant", "classic"),
        ("cages", ""),
    ] {
        gives(row(header, value), &[EXAMPLE; 2]);
    }
    gives(row("rules_used", "x-wing"), &["the column 'rules_used' may hold a rule"; 2]);
    gives(row("twin", OTHER), &["the column 'twin' holds another puzzle"; 2]);
}

#[test]
fn pandas_writes_a_column_for_each_cell() {
    let names = |name: fn(usize) -> String| Vec::from_iter((0..81).map(name)).join(",");
    let numbers = names(|n| n.to_string());
    let places = names(|n| format!("r{}c{}", n / 9, n % 9));
    let zeros = rows(",", "0", "{}").join(",");
    let floats = rows(".0,", "", "{}.0").join(",");
    let floats = floats.replace(",.0", ",").replacen(".0", "", 1);
    gives(format!("{numbers}\n{zeros}\n{floats}\n"), &[EXAMPLE; 2]);
    gives(format!(",{numbers}\n0,{zeros}\n1,{zeros}\n"), &[EXAMPLE; 2]);
    gives(format!("id,{places},rating\nabc,{zeros},2.5\n"), &[EXAMPLE]);
}

#[test]
fn a_title_with_a_comma_is_no_header() {
    gives(format!("Sudoku,easy,,,,,,,\n{}", lines(",", "", "{}")), &[EXAMPLE]);
    gives(format!("Sudoku, easy\n{}", lines(" ", ".", "{}")), &[EXAMPLE]);
}
