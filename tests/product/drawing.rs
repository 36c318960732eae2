//! Pictures, books and the drawing for a terminal.

mod layouts;

use crate::support::*;
use quick_xml::events::Event;
use sudoku_sat::draw::{Diagram, Picture};
use sudoku_sat::{Cell, Puzzle, Shape};

const CROWDED: &str = "tests/product/drawing/crowded.json";

/// A piece of text in a picture, and the cell that it is in, if any.
#[derive(Debug)]
struct Label {
    text: String,
    cell: Option<Cell>,
    is_bold: bool,
}

/// Reads an SVG with an XML parser, which fails on any that is not well formed.
fn labels(svg: &str, side: usize) -> Vec<Label> {
    let mut reader = quick_xml::Reader::from_str(svg);
    let mut labels = Vec::new();
    let mut grid = [0.0; 3];
    loop {
        let tag = match reader.read_event().unwrap() {
            Event::Eof => return labels,
            Event::Start(tag) => tag,
            _ => continue,
        };
        let attribute = |name| tag.try_get_attribute(name).unwrap();
        let number = |name| attribute(name).unwrap().value.parse::<f64>().unwrap();
        if attribute("viewBox").is_some() {
            grid = ["data-left", "data-top", "data-cell"].map(number);
            continue;
        }
        let line =
            |at: f64| Some((at / grid[2]).floor()).filter(|it| (0.0..side as f64).contains(it));
        let place = line(number("y") - grid[1]).zip(line(number("x") - grid[0]));
        let start = reader.buffer_position() as usize;
        let raw = &svg[start..start + svg[start..].find("</text>").unwrap()];
        labels.push(Label {
            text: quick_xml::escape::unescape(raw).unwrap().into(),
            cell: place.map(|(row, column)| Cell::new(row as usize, column as usize)),
            is_bold: attribute("font-weight").is_some(),
        });
    }
}

fn words_outside(svg: &str, side: usize) -> String {
    let outside = labels(svg, side).into_iter().filter(|label| label.cell.is_none());
    Vec::from_iter(outside.map(|label| label.text)).join(" ")
}

#[test]
fn each_digit_is_in_its_cell_and_solved_ones_are_set_apart() {
    let givens = puzzle(EXAMPLE);
    let solution = puzzle(SOLUTION);
    let labels = labels(&run(&format!("solve {EXAMPLE} --to svg")).text(), 9);
    assert_eq!(labels.len(), 81);
    for Label { text, cell, is_bold } in labels {
        assert_eq!(text.parse().ok(), solution.givens().get(cell.unwrap()));
        assert_eq!(is_bold, givens.givens().get(cell.unwrap()).is_some());
    }
    for side in [4, 6, 16, 25] {
        let puzzle = random_puzzle(Shape::for_side(side).unwrap(), 50, 1);
        let drawn = self::labels(&Picture::new(&puzzle).to_svg(), side);
        let drawn = drawn.iter().map(|it| (it.cell.unwrap(), it.text.parse().unwrap()));
        assert!(drawn.eq(puzzle.givens().filled()));
    }
}

#[test]
fn a_cage_has_its_sum_in_its_first_cell() {
    let labels = labels(&run("show puzzles/killer.json --to svg").text(), 4);
    let killer = puzzle(&read("puzzles/killer.json"));
    for rule in killer.rules().variants() {
        let sudoku_sat::Rule::Cage { cells, sum: Some(sum) } = rule else { panic!() };
        let is_sum =
            |it: &Label| it.text == sum.to_string() && it.cell.as_ref() == cells.iter().min();
        assert!(labels.iter().any(is_sum), "{rule}");
    }
}

#[test]
fn pencilmarks_are_drawn_where_they_rule_something_out() {
    let mut marks = vec![sudoku_sat::DigitSet::up_to(4); 16];
    marks[6] = [1, 3].into_iter().collect();
    let puzzle = puzzle(EMPTY_4X4).with_pencilmarks(marks).unwrap();
    let labels = labels(&Picture::new(&puzzle).to_svg(), 4);
    let seen = Vec::from_iter(labels.iter().map(|it| (it.cell, it.text.as_str())));
    assert_eq!(seen, [(Some(Cell::new(1, 2)), "1"), (Some(Cell::new(1, 2)), "3")]);
}

#[test]
fn what_has_no_picture_is_said_in_words() {
    let words = words_outside(&run(&format!("show {CROWDED} --to svg")).text(), 9);
    // A whole-grid rule, a dot between far cells, and a line that jumps.
    for part in ["knight", "r1c1 r9c9, value 4", "r3c9 r4c9 r2c5"] {
        assert!(words.contains(part), "{part} is not in {words}");
    }
    assert!(!words.contains("r4c4"), "{words}");
}

#[test]
fn a_step_shows_its_candidates_its_links_and_its_words() {
    let line = run("generate --seed 1 --rating 4.2").text();
    let steps = feed("explain --to json", line.as_str()).exits(0).objects();
    let step = steps.iter().find(|step| step["technique"] == "XY-wing").unwrap();
    let svg = feed(&format!("explain --to svg --step {}", step["step"]), line.as_str()).text();
    assert!(words_outside(&svg, 9).contains(step["text"].as_str().unwrap()));
    assert!(svg.contains("stroke-dasharray") && svg.contains("Strong link"));
    for removed in step["eliminated"].as_array().unwrap() {
        let [row, column] = [0, 1].map(|index| removed[index].as_u64().unwrap() as usize - 1);
        let is_it = |it: &Label| {
            it.cell == Some(Cell::new(row, column))
                && it.text.parse() == Ok(removed[2].as_u64().unwrap())
        };
        assert!(labels(&svg, 9).iter().any(is_it));
    }
    feed("explain --to svg --step 999", line.as_str()).exits(2).prints("").says("no step 999");
    feed("explain --to svg", line.as_str()).exits(2).prints("").says("--next");
    let folder = Folder::new();
    folder.feed("explain --to svg --out-dir steps", &line).exits(0);
    assert_eq!(folder.files().len(), steps.len());
}

#[test]
fn one_picture_goes_to_a_file_and_several_to_a_folder() {
    let folder = Folder::new();
    folder
        .write("two.txt", format!("{EXAMPLE}\n{NO_SOLUTION}\n{EXAMPLE}\n"))
        .write("old.svg", "old");
    for command in
        ["show two.txt", "solve two.txt", "generate -n 2", &format!("solve {EXAMPLE} --all")]
    {
        folder.run(&format!("{command} --to svg")).exits(2).prints("").says("--out-dir");
        folder.run(&format!("{command} --to svg --output old.svg")).exits(2);
    }
    folder.run(&format!("solve {NO_SOLUTION} --output old.svg")).exits(1).prints("");
    folder.run("show old.svg --output old.svg").exits(2).says("one of the inputs");
    folder.run("show two.txt --to line --output old.svg").exits(2).says("for pictures");
    assert_eq!(folder.read("old.svg"), "old");

    let names = "out/two-000001.svg\nunsolvable\nout/two-000003.svg";
    folder.run("solve two.txt --to svg --out-dir out").exits(1).prints(names);
    folder.run(&format!("solve {EXAMPLE} --output old.svg")).exits(0).prints("");
    assert_eq!(folder.read("old.svg"), folder.read("out/two-000003.svg"));
    let all = "all/argument-000001-0001.svg\nall/argument-000001-0002.svg";
    folder.run(&format!("solve {TWO_SOLUTIONS} --all --to svg --out-dir all")).exits(0).prints(all);
    let made = "new/puzzle-000001.svg\nnew/puzzle-000002.svg";
    folder.run("generate -n 2 --seed 1 --to svg --out-dir new").exits(0).prints(made);
}

#[test]
fn a_terminal_gets_regions_and_cages_and_a_pipe_does_not() {
    let text = |file| Picture::new(&puzzle(&read(file))).to_text();
    let killer = "\
┏7━━┯4━━┳8━━━━━━┓
┃ . │ . ┃ .   . ┃
┃   │   ┃   ┌9──┨
┃ . │ . ┃ . │ . ┃
┣╍╍╍┿7━━╋━━━┿╍╍╍┫
┃ . │ . ╏ . │ . ┃
┠5──┴───┨   │   ┃
┃ .   . ┃ . │ . ┃
┗━━━━━━━┻━━━┷━━━┛
";
    assert!(text("puzzles/killer.json").ends_with(killer));
    assert!(text("puzzles/jigsaw.json").contains("│ .   . │ . │ .   . │\n├───┬───┘   └───┐   │\n"));
    let crowded: Puzzle = puzzle(&read(CROWDED));
    let diagram = Diagram::new(crowded.rules());
    let clues: usize = diagram.notes().iter().map(|note| note.split("; ").count()).sum();
    assert_eq!(clues, crowded.rules().variants().len() - 1);
    assert!(
        diagram.notes().iter().any(|it| it.starts_with("Arrow: bulb r1c5, shaft r1c6 r2c7 r3c7;"))
    );
    assert!(run("show puzzles/killer.json").text().is_ascii());
}

#[test]
#[ignore = "needs script, from util-linux"]
fn show_and_play_draw_cages_on_a_terminal() {
    for (name, top) in [("show", "┏7━━┯4━━┳8━━━━━━┓"), ("play", "    0   1   2   3\r\n  ┏7━━┯4")]
    {
        let mut script = command("script --quiet --return /dev/null --command");
        script.arg(format!("'{BINARY}' {name} puzzles/killer.json --rules anti-king"));
        Run::of(script, "quit\n").exits(0).shows(top).shows("Anti-king rule");
    }
}

#[test]
fn a_title_stays_text() {
    let title = "</text><script>alert('&amp;')</script> \u{202e}\u{ffff}";
    let json = serde_json::json!({"puzzle": [[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]], "title": title});
    let svg = feed("show --to svg", json.to_string()).text();
    assert!(!svg.contains("<script"));
    let shown = words_outside(&svg, 4).replace(' ', "");
    assert_eq!(shown, "</text><script>alert('&amp;')</script>\\u202e\u{fffd}");
}

#[test]
#[ignore = "needs rsvg-convert"]
fn pictures_render() {
    let folder = Folder::new();
    folder.write("crowded.json", read(CROWDED)).write("large.txt", read("puzzles/25x25.txt"));
    folder.run("show crowded.json large.txt --to svg --out-dir .").exits(0);
    folder.run("explain --demo hard --step 16 --output step.svg").exits(0);
    for kind in ["killer", "jigsaw", "thermo", "arrow", "kropki"] {
        folder
            .run(&format!("generate --seed 1 --size 6 --kind {kind} --output {kind}.svg"))
            .exits(0);
    }
    let pictures = Vec::from_iter(folder.files().into_iter().filter(|name| name.ends_with(".svg")));
    assert!(pictures.len() >= 8);
    for name in pictures {
        let rendered = folder.start(command(&format!("rsvg-convert {name}")), "").exits(0);
        assert!(
            rendered.err.is_empty() && rendered.out.contains("IEND"),
            "{name}: {}",
            rendered.err
        );
    }
}

#[cfg(feature = "pdf")]
mod books {
    use super::*;

    fn thirteen() -> Folder {
        let folder = Folder::new();
        folder.write("in.txt", run("generate -n 13 --seed 2").text());
        folder
    }

    /// What one of Poppler's programs prints. It must have no complaint about the file.
    fn poppler(folder: &Folder, line: &str) -> String {
        let run = folder.start(command(line), "").exits(0);
        assert_eq!(run.err, "");
        run.out
    }

    #[test]
    fn a_book_is_the_same_on_any_threads_and_a_failure_keeps_the_old_one() {
        let folder = thirteen();
        let book = |jobs| folder.run(&format!("show in.txt --to pdf --solutions -j {jobs}")).text();
        assert!(book(1).starts_with("%PDF") && book(1) == book(3));
        folder.write("old.pdf", "old").write("empty.txt", "");
        folder.run("show empty.txt --output old.pdf").exits(2).says("no puzzle");
        folder.run("show in.txt --to pdf --per-page 3 --output old.pdf").exits(2);
        assert_eq!(folder.read("old.pdf"), "old");
        folder.run("show in.txt --solutions").exits(2).says("--to pdf");
        folder.run("show in.txt --to pdf --out-dir books").exits(2).says("one file");
        folder
            .run(&format!("show {NO_SOLUTION} --solutions -o a.pdf"))
            .exits(1)
            .says("no solution");
        folder.run(&format!("show {TWO_SOLUTIONS} -o a.pdf")).exits(0).says("several solutions");
        folder.run("show in.txt --title 数独 -o a.pdf").exits(0).says("'数' (U+6570)");
    }

    #[test]
    #[ignore = "needs Poppler"]
    fn each_layout_has_its_pages_and_renders() {
        let folder = thirteen();
        for (per_page, pages) in [(1, 13 + 4), (2, 7 + 3), (4, 4 + 2), (6, 3 + 2)] {
            let (paper, name) = if per_page == 4 { ("letter", "(letter)") } else { ("a4", "(A4)") };
            let flags = format!("--per-page {per_page} --paper {paper} --solutions");
            folder.run(&format!("show in.txt --to pdf {flags} --output b.pdf")).exits(0).prints("");
            let facts = poppler(&folder, "pdfinfo b.pdf");
            let has_pages = |line: &str| line.split_whitespace().eq(["Pages:", &pages.to_string()]);
            assert!(facts.lines().any(has_pages) && facts.contains(name), "{facts}");
            assert!(poppler(&folder, "pdftoppm -r 20 -png -singlefile b.pdf").contains("IEND"));
            let last = poppler(&folder, &format!("pdftotext -layout -f {pages} b.pdf -"));
            assert!(last.contains("Solutions") && last.contains("13. "), "{last}");
            assert_eq!(last.split_whitespace().last(), Some(&*pages.to_string()));
        }
        let fonts = poppler(&folder, "pdffonts b.pdf");
        assert_eq!(fonts.lines().filter(|line| line.contains("yes yes yes")).count(), 2, "{fonts}");
    }

    #[test]
    #[ignore = "needs Poppler"]
    fn a_book_has_its_title_grades_rules_and_solutions_as_text() {
        let folder = Folder::new();
        let title = r"Zoë (Ночь) \) Tj <b> 100%";
        folder.write("crowded.json", read(CROWDED));
        let flags = format!("--per-page 6 --solutions --title '{title}' -o b.pdf");
        folder.run(&format!("show {EXAMPLE} crowded.json {flags}")).exits(1);
        let text = poppler(&folder, "pdftotext -layout b.pdf -");
        for part in [title, "1. Easy", "Put 1 to 9 once in each row", "knight", "r1c1 r9c9"] {
            assert!(text.contains(part), "{part} is not in {text}");
        }
        let digits = text.split("Solutions").nth(1).unwrap().replace(char::is_whitespace, "");
        assert!(digits.contains(SOLUTION), "{digits}");
    }

    #[test]
    #[ignore = "needs script, from util-linux"]
    fn a_terminal_gets_no_pdf() {
        let mut script = command("script --quiet --return /dev/null --command");
        script.arg(format!("'{BINARY}' show --demo easy --to pdf"));
        let run = Run::of(script, "").exits(2).shows("--output");
        assert!(!run.out.contains("%PDF"));
    }
}
