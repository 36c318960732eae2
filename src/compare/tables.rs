//! The figures as a table to read, to paste into a report, or to load into a spreadsheet.

use super::report::differ_in_presolve;
use super::{Figures, Row};
use crate::prose::{cell_text, columns, printable, thousands};
use serde::Serialize;

/// A heading, and the figure of a pair under it if that is known.
type Column = (&'static str, fn(&Figures) -> Option<String>);

/// These come first, and are aligned left.
const NAMES: [Column; 3] = [
    ("encoding", |pair| Some(printable(&pair.encoding))),
    ("solver", |pair| Some(printable(&pair.solver))),
    ("presolve", |pair| Some(pair.presolve.into())),
];

const FIGURES: [Column; 17] = [
    ("variables", |pair| Some(thousands(pair.variables))),
    ("clauses", |pair| Some(thousands(pair.clauses))),
    ("propagation", |pair| Some(share(pair.solved_by_propagation, pair.puzzles))),
    ("probing", |pair| Some(share(pair.solved_by_probing, pair.puzzles))),
    ("encode ms", |pair| Some(time(pair.encode_ms))),
    ("median ms", |pair| Some(time(pair.median_ms))),
    ("p95 ms", |pair| Some(time(pair.p95_ms))),
    ("worst ms", |pair| Some(time(pair.worst_ms))),
    ("timeouts", |pair| Some(pair.timeouts.to_string())),
    ("conflicts", |pair| pair.conflicts.map(tenths)),
    ("decisions", |pair| pair.decisions.map(tenths)),
    ("PAR-2 ms", |pair| Some(time(pair.par2_ms))),
    ("CPU ms", |pair| pair.cpu_ms.map(time)),
    ("memory MB", |pair| pair.memory_mb.map(tenths)),
    ("propagations", |pair| pair.propagations.map(tenths)),
    ("worst conflicts", |pair| pair.worst_conflicts.map(thousands)),
    ("worst decisions", |pair| pair.worst_decisions.map(thousands)),
];

fn share(count: usize, puzzles: usize) -> String {
    format!("{} ({:.1}%)", thousands(count as u64), 100.0 * count as f64 / puzzles as f64)
}

fn time(milliseconds: f64) -> String {
    format!("{milliseconds:.3}")
}

fn tenths(number: f64) -> String {
    format!("{number:.1}")
}

/// The cells of a summary, with the headings as the first row.
struct Cells {
    rows: Vec<Vec<String>>,
    /// How many columns of names there are before the figures.
    names: usize,
}

impl Cells {
    fn of(all: &[Figures], unknown: &str, escape: fn(char) -> String) -> Cells {
        let names = if differ_in_presolve(all) { 3 } else { 2 };
        let shown = || NAMES[..names].iter().chain(&FIGURES);
        let mut rows = vec![shown().map(|&(heading, _)| heading.into()).collect()];
        for pair in all {
            let text = |(_, of): &Column| of(pair).unwrap_or_else(|| unknown.into());
            rows.push(shown().map(|column| text(column).chars().map(escape).collect()).collect());
        }
        Cells { rows, names }
    }

    fn alignments(&self, left: &str, right: &str) -> String {
        left.repeat(self.names) + &right.repeat(FIGURES.len())
    }
}

/// The figures in aligned columns, for reading.
pub fn table(all: &[Figures]) -> String {
    let Cells { rows, names } = Cells::of(all, "-", String::from);
    columns(&rows, |column| column >= names)
}

/// The figures as a table in GitHub's Markdown, which Pandoc reads too.
pub fn markdown(all: &[Figures]) -> String {
    let cells = Cells::of(all, "", |c| match c {
        '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '~' | '$' | '^' | '@' => format!("\\{c}"),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        _ => c.into(),
    });
    let mut lines =
        Vec::from_iter(cells.rows.iter().map(|row| format!("| {} |\n", row.join(" | "))));
    lines.insert(1, format!("|{}\n", cells.alignments("---|", "---:|")));
    lines.concat()
}

/// The figures as a LaTeX `tabular`, which needs no package.
pub fn latex(all: &[Figures]) -> String {
    let cells = Cells::of(all, "", |c| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        // At the start of a row, these would be taken as an argument of the line break before.
        '[' | '*' => format!("{{{c}}}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        _ => c.into(),
    });
    // Two hyphens, as in a solver's flag, would be set as one dash.
    let line = |row: &Vec<String>| row.join(" & ").replace("--", "-{}-") + " \\\\\n";
    let alignments = cells.alignments("l", "r");
    let headings = line(&cells.rows[0]);
    let body = String::from_iter(cells.rows[1..].iter().map(line));
    format!(
        "\\begin{{tabular}}{{{alignments}}}\n\\hline\n{headings}\\hline\n{body}\\hline\n\\end{{tabular}}\n"
    )
}

/// Rows as CSV, with the same fields as they have in JSON. Those of the first puzzle get a header.
pub fn rows_csv(rows: &[Row]) -> String {
    let safe = |row: &Row| Row {
        encoding: cell_text(&row.encoding),
        solver: cell_text(&row.solver),
        ..row.clone()
    };
    as_csv(rows.iter().map(safe), rows.first().is_some_and(|row| row.puzzle == 1))
}

/// The figures as CSV, with the same fields as they have in JSON.
pub fn csv(all: &[Figures]) -> String {
    let safe = |figures: &Figures| Figures {
        encoding: cell_text(&figures.encoding),
        solver: cell_text(&figures.solver),
        ..figures.clone()
    };
    as_csv(all.iter().map(safe), true)
}

fn as_csv(rows: impl Iterator<Item = impl Serialize>, has_header: bool) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(has_header).from_writer(Vec::new());
    for row in rows {
        writer.serialize(row).expect("a row is flat");
    }
    let bytes = writer.into_inner().expect("memory can be written to");
    String::from_utf8(bytes).expect("the fields are text")
}
