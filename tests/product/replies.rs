//! Replies as language models write them: each layout of a grid, in each frame of words.

use crate::support::*;
use serde_json::json;
use sudoku_sat::format::read_reply;
use sudoku_sat::{Grid, Shape};

type Rows = Vec<Vec<String>>;

/// Each is a name, what comes before the rows, a row, what parts its cells, what parts the rows,
/// and what comes after. `@` is the cells, `#` the row's number, `%` its letter, and `HEAD` the
/// numbers of the columns.
const LAYOUTS: [[&str; 6]; 25] = [
    ["spaces", "", "@", " ", "\n", ""],
    ["commas", "", "@", ", ", "\r\n", ""],
    ["paragraphs", "", "@", " ", "\n\n", ""],
    ["one line", "", "@", " ", " / ", ""],
    ["row labels", "", "Row #: @", ", ", "\n", ""],
    ["bold labels", "", "- **Row #:** [@]", ", ", "\n", ""],
    ["short labels", "", "R# @", " ", "\n", ""],
    ["labels above", "", "Row #:\n@", " ", "\n", ""],
    ["labels in a line", "", "row # = (@)", ",", "; ", ""],
    ["foreign labels", "", "第#行：@", " ", "\n", ""],
    ["numbered", "", "#. @", " ", "\n", ""],
    ["bracketed numbers", "", "#) @", " ", "\n", ""],
    ["letters", "", "% | @", " ", "\n", ""],
    ["bullets", "", "* `@`", " ", "\n", ""],
    ["bold cells", "", "**@**", "** **", "  \n", ""],
    ["remarks", "", "@  (checked, row #)", " ", "\n", ""],
    ["fence", "```text\n", "| @ |", " ", "\n+-----+-----+\n", "\n```"],
    ["table", "| HEAD |\n|:-:|:-:|\n", "| @ |", " | ", "\n", ""],
    ["labelled table", "| | HEAD |\n|---|---|\n", "| **#** | @ |", " | ", "\n", ""],
    ["matrix", "[", "[@]", ", ", ", ", "]"],
    ["json", "{\"size\": 9, \"grid\": [\n", "[\n\"@\"\n]", "\",\n\"", ",\n", "\n], \"sure\": 0.9}"],
    ["json string", "{\"answer\": \"", "@", " ", "\\n", "\"}"],
    ["html", "<table>", "<tr><td>@</td></tr>", "</td><td>", "", "</table>"],
    [
        "array",
        "\\begin{array}{|*{9}{c|}}\\hline ",
        "@",
        " & ",
        " \\\\ \\cline{1-9} ",
        "\\end{array}",
    ],
    [
        "coloured matrix",
        "\\begin{pmatrix}\n",
        "\\textcolor{red}{@}",
        "} & \\mathbf{",
        " \\\\[2pt]\n",
        "\n\\end{pmatrix}",
    ],
];

/// `FINAL` is the answer, `DRAFT` another full grid, and `PUZZLE` the puzzle.
const FRAMES: [&str; 26] = [
    "FINAL",
    "Answer: FINAL",
    "Here is the completed 9x9 grid:\n\nFINAL\n\nAll 27 houses have the digits 1-9, as in r1c2.",
    "The puzzle is\nPUZZLE\n\nr1c2 is 3 or 4, and row 2 lacks 1, 2 and 4. So:\nFINAL",
    "PUZZLE\n\nFINAL",
    "FINAL\n\nIt keeps every given of the original:\n\nPUZZLE",
    "First try:\nDRAFT\nWait, column 3 needs another look:\nFINAL\nDone in 2 steps.",
    "DRAFT\n\nFinal answer: FINAL",
    "### Step 1\nDRAFT\n### Step 2\nPUZZLE\n### Step 3\n\nFINAL\n\n1. Rows hold.\n2. Columns hold.",
    "DRAFT\nNo.\nFINAL\nEach row contains 1, 2, 3, 4, 5, 6, 7, 8, 9.",
    "FINAL\n\nThere are 6,670,903,752,021,072,936,960 grids of 81 cells, and this is 1 of them.",
    "<think>\nDRAFT\n</think>\nFINAL",
    "<think>Maybe <answer>DRAFT</answer>? No.</think>\n\nFINAL",
    "<think>DRAFT</think><answer>FINAL</answer>",
    "DRAFT\n<ANSWER>\nFINAL\n</ANSWER>\nAt first I had\nDRAFT",
    "<answer>DRAFT</answer> Sorry: <Answer>FINAL</Answer>",
    "<answer>DRAFT</answer>\nOr rather\n<answer>FINAL",
    "I must use <answer> tags.\nDRAFT\nHm.\n<answer>FINAL</answer>",
    "I will not need <answer></answer> here.\n\nFINAL",
    "<answer>FINAL</answer>\nThe grid is in the `<answer>` tags, as you asked.",
    "<answer>FINAL</answer>\nI put it between <answer> and </answer>.",
    "DRAFT\n<final_answer>FINAL</final_answer>",
    "DRAFT\n$$\\boxed{FINAL}$$\nAt first I had\nDRAFT",
    "\\boxed{DRAFT} is wrong.\n<answer>\\[ \\boxed{\\text{FINAL}} \\]</answer>",
    "So r1c1 is $\\boxed{4}$, and the rest follows:\n\nFINAL",
    "DRAFT\n\\boxed{FINAL}\nThat is in \\boxed{} as asked.",
];

/// A full grid with its rows and digits in an order of the seed's.
fn full_grid(side: usize, seed: u64) -> Grid {
    let shape = Shape::for_side(side).unwrap();
    let (height, width) = shape.block().unwrap();
    let mut digits = Vec::from_iter(1..=side);
    fastrand::Rng::with_seed(seed).shuffle(&mut digits);
    let digit = |cell: sudoku_sat::Cell| {
        digits[(cell.row % height * width + cell.row / height + cell.column) % side] as _
    };
    Grid::from_digits(shape, shape.cells().map(digit).collect()).unwrap()
}

fn words(grid: &Grid) -> Rows {
    grid.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect()
}

fn laid_out(rows: &Rows, [_, before, row, between, row_end, after]: [&str; 6]) -> String {
    let line = |(cells, index): (&Vec<String>, u8)| {
        let letter = char::from(b'A' + index).to_string();
        let row = row.replace('#', &(index + 1).to_string()).replace('%', &letter);
        row.replace('@', &cells.join(between))
    };
    let head = Vec::from_iter((1..=rows[0].len()).map(|column| column.to_string()));
    let lines = Vec::from_iter(rows.iter().zip(0..).map(line));
    before.replace("HEAD", &head.join(between)) + &lines.join(row_end) + after
}

/// Each reply with this draft and this final grid.
fn replies(draft: &Grid, last: &Rows) -> Vec<String> {
    let mut puzzle = words(draft);
    let blanks = puzzle.iter_mut().flatten().enumerate().filter(|(at, _)| at % 5 > 1);
    blanks.for_each(|(_, cell)| *cell = "_".into());
    let mut all = Vec::new();
    for layout in LAYOUTS {
        let [last, draft, puzzle] = [last, &words(draft), &puzzle].map(|it| laid_out(it, layout));
        let fill = |frame: &str| {
            frame.replace("FINAL", &last).replace("DRAFT", &draft).replace("PUZZLE", &puzzle)
        };
        all.extend(FRAMES.map(fill));
    }
    all
}

#[track_caller]
fn assert_none(misread: &[String]) {
    assert!(misread.is_empty(), "{} replies were misread: {misread:#?}", misread.len());
}

#[test]
fn the_final_grid_is_read_in_every_layout_and_frame() {
    let mut misread = Vec::new();
    for side in [4, 9, 16] {
        let last = full_grid(side, 1);
        let all = replies(&full_grid(side, 2), &words(&last)).into_iter();
        misread.extend(all.filter(|reply| read_reply(reply, last.shape()).as_ref() != Ok(&last)));
    }
    assert_none(&misread);
}

#[test]
fn a_right_draft_never_stands_in_for_a_damaged_final_grid() {
    let damages: [fn(&mut Rows); 5] = [
        |rows| drop(rows.pop()),
        |rows| rows.truncate(2),
        |rows| drop(rows[1].pop()),
        |rows| rows[2].push("1".into()),
        |rows| rows[3][1] = "?".into(),
    ];
    let mut misread = Vec::new();
    for (side, damage) in [4, 9, 9, 6, 4].into_iter().zip(damages) {
        let draft = full_grid(side, 1);
        let mut last = words(&draft);
        damage(&mut last);
        let all = replies(&draft, &last).into_iter();
        misread.extend(all.filter(|reply| read_reply(reply, draft.shape()).as_ref() == Ok(&draft)));
    }
    assert_none(&misread);
}

#[test]
fn a_draft_is_not_scored_when_the_answer_is_withheld() {
    for ending in [
        "<answer></answer>",
        "<answer>",
        "<answer>\nThere is no solution.\n</answer>",
        "<answer>unsolvable</answer>.",
        "$\\boxed{}$",
        "\\boxed{\\text{none}}",
        "<answer>3781</answer>",
        "</think> I could not solve it.",
    ] {
        let error = read_reply(&format!("{SOLUTION}\n{ending}"), Shape::CLASSIC).unwrap_err();
        assert!(error.cause.contains("no grid"), "{ending}: {error}");
    }
}

#[test]
fn checking_the_grid_afterwards_does_not_replace_it() {
    let grid = "1 2 4 3\n3 4 2 1\n4 3 1 2\n2 1 3 4\n\n";
    for check in [
        "Column 1: 1,3,4,2 ✓\nColumn 2: 2,4,3,1 ✓\nColumn 3: 4,2,1,3 ✓\nColumn 4: 3,1,2,4 ✓",
        "Columns:\n- 1 3 4 2\n- 2 4 3 1\n- 4 2 1 3\n- 3 1 2 4",
        "Boxes:\n1: 1 2 3 4\n2: 4 3 2 1\n3: 4 3 2 1\n4: 1 2 3 4",
        "Row 1: 1,2,3,4\nRow 2: 1,2,3,4\nRow 3: 1,2,3,4\nRow 4: 1,2,3,4",
        "Row 1: 1+2+4+3 = 10\nRow 2: 3+4+2+1 = 10\nand so on.",
        "Row 1: 1 2 4 3 → 1 2 3 4\nRow 2: 3 4 2 1 → 1 2 3 4\nRow 3: 4 3 1 2 → 1 2 3 4\nRow 4: 2 1 3 4",
        "To verify:\nRow 1: 1, 2, 4, 3\nRow 2: 3, 4, 2, 1\nThe rest are alike.",
        "Row 1: 1 2 4 3 ✓\nRow 2: 3 4 2 1 ✓\n...",
        "For example, the second row is 3, 4, 2, 1.",
        "The top left box is\n1 2\n3 4",
        "The givens were\n1 - - -\n- - 2 -\n- 3 - -\n- - - 4",
    ] {
        let found = read_reply(&format!("{grid}{check}"), Shape::for_side(4).unwrap());
        assert_eq!(found.as_ref(), Ok(puzzle("1243342143122134").givens()), "{check}");
    }
}

#[test]
fn punctuation_and_stray_numbers_are_no_cells() {
    let solution = puzzle(SOLUTION);
    let term = sudoku_sat::Form::Term.write(solution.givens());
    for grid in [SOLUTION, term.trim_end()] {
        for frame in ["__@__", "...@...", "@?", "3 3\n@", "@\n\n100%", "@\n...", "@\n\nPUZZLE"] {
            let reply = frame.replace('@', grid).replace("PUZZLE", EXAMPLE);
            assert_eq!(
                read_reply(&reply, Shape::CLASSIC).as_ref(),
                Ok(solution.givens()),
                "{reply}"
            );
        }
    }
}

#[test]
fn cells_may_touch_and_be_letters() {
    for (side, alphabet) in [(9, "123456789"), (16, "0123456789ABCDEF"), (16, "123456789abcdefg")] {
        let grid = full_grid(side, 3);
        let symbol = |&digit| alphabet[digit as usize - 1..digit as usize].to_owned();
        let rows = Vec::from_iter(grid.rows().map(|row| Vec::from_iter(row.iter().map(symbol))));
        for (between, row_end) in [("", ""), ("", " "), ("", "\n"), (" ", "\n")] {
            let text = laid_out(&rows, ["", "", "@", between, row_end, ""]);
            for reply in [format!("A good one. I get {text}. Be glad."), format!("`{text}`")] {
                assert_eq!(read_reply(&reply, grid.shape()).as_ref(), Ok(&grid), "{reply}");
            }
        }
    }
}

#[test]
fn a_puzzle_may_stand_in_its_question() {
    let score = |question: serde_json::Value| {
        let row = json!({ "q": question, "a": "1243342143122134" });
        feed("verify --column q --answer-column a", row.to_string())
    };
    for question in [
        "Fill in this grid: 1000002003000004",
        "请解这个数独：\n1.....2..3.....4",
        "Fill in this grid:\n1 _ _ _\n_ _ 2 _\n_ 3 _ _\n_ _ _ 4\nReply with the rows.",
        "Solve this 4x4 with the digits 1-4.\nPuzzle: 1.....2..3.....4\nThink first.\nBe brief.",
        "Solve [[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]. Answer like this:\n1234341221434321",
    ] {
        score(question.into()).exits(0).prints("solved");
        let chat =
            json!([{ "role": "system", "content": "Hi" }, { "role": "user", "content": question }]);
        score(chat).exits(0).prints("solved");
        feed("solve", format!("id,question\n1,\"{question}\"\n")).prints("1243342143122134");
    }
    score("Solve 1.....2..3.....4 or else .1....2..3.....4".into()).exits(2).says("2 puzzles");
    score("Solve the usual one.".into()).exits(2).says("holds no puzzle");

    let variant =
        json!({ "question": "Cells a knight's move apart differ. Solve 1000000000000004" });
    assert!(puzzle(&variant.to_string()).unread().unwrap().to_string().contains("'knight'"));
}

#[test]
fn rows_under_one_key_are_never_read_as_their_answer_key() {
    let run = |question: &str, text: &str, key: &str| {
        let row = |reply| json!({ question: text, "reply": reply, key: "1243342143122134" });
        let rows = [row("<answer>1234342143122134</answer>"), row("It is 1243342143122134.")];
        format!("{:#}", json!({ "model": "toy", "results": rows }))
    };
    for question in ["question", "prompt", "text"] {
        for text in ["Fill in this grid: 1000002003000004\n", "See the picture."] {
            for key in ["ground_truth", "solution", "label"] {
                let verdicts = feed("verify", run(question, text, key));
                assert!(verdicts.code != 0 && !verdicts.out.contains("is solved"), "{verdicts:?}");
            }
        }
    }
    let rows = run("question", "Fill in this grid: 1000002003000004", "ground_truth");
    let scores = feed("verify --answer-column reply --to json", rows).exits(1).objects();
    assert_eq!(Vec::from_iter(scores.iter().map(|it| &it["status"])), ["unsolved", "solved"]);
    assert_eq!(scores[1]["row"]["reply"], "It is 1243342143122134.");
}
