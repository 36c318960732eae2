//! The cactus plot of SAT papers: for each pair, how many puzzles it solves within a time each.

use super::Figures;
use super::bars::bar_chart;
use super::report::differ_in_presolve;
use crate::deadline::Duration;
use crate::prose::printable;

const LEFT: f64 = 80.0;
const TOP: f64 = 20.0;
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 380.0;
const LEGEND_PITCH: f64 = 20.0;
/// More points than this on one curve could not be told apart.
const MAX_POINTS: usize = 600;
/// Paul Tol's muted scheme, which stays distinct for colour-blind readers.
const COLOURS: [&str; 9] = [
    "#332288", "#88ccee", "#cc6677", "#117733", "#ddcc77", "#882255", "#44aa99", "#999933",
    "#aa4499",
];
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];

/// An SVG with a curve for each pair: how many puzzles it solves within a time each. For a
/// single puzzle, it has a bar for each pair.
pub fn cactus_plot(all: &[Figures]) -> String {
    let puzzles = all.first().map_or(1, |figures| figures.puzzles);
    if puzzles == 1 {
        return bar_chart(all);
    }
    let (low, high) = decades(all);
    let x = |solved: usize| LEFT + WIDTH * solved as f64 / puzzles as f64;
    let y = |decade: f64| TOP + HEIGHT * (high - decade) / (high - low);
    let right = LEFT + WIDTH;
    let bottom = TOP + HEIGHT;

    let mut svg = Vec::new();
    for power in low as u32..=high as u32 {
        let y = y(power.into());
        let time = Duration::from_micros(10u64.pow(power));
        svg.push(format!(r##"<path d="M{LEFT} {y:.1}H{right}" stroke="#ddd"/>"##));
        svg.push(text(LEFT - 8.0, y + 4.0, "end", &format!("{time:?}")));
    }
    let round_steps = (0..).flat_map(|power| [1, 2, 5].map(|factor| factor * 10usize.pow(power)));
    let step = round_steps.into_iter().find(|step| step * 8 >= puzzles).unwrap_or(1);
    for solved in (0..=puzzles).step_by(step) {
        svg.push(format!(r##"<path d="M{:.1} {TOP}V{bottom}" stroke="#ddd"/>"##, x(solved)));
        svg.push(text(x(solved), bottom + 18.0, "middle", &solved.to_string()));
    }
    svg.push(format!(r##"<rect x="{LEFT}" y="{TOP}" width="{WIDTH}" height="{HEIGHT}" fill="none" stroke="#444"/>"##));
    let label = format!("puzzles solved, of {puzzles}");
    svg.push(text(LEFT + WIDTH / 2.0, bottom + 42.0, "middle", &label));
    let label = text(-TOP - HEIGHT / 2.0, 20.0, "middle", "time to solve each");
    svg.push(format!(r#"<g transform="rotate(-90)">{label}</g>"#));

    let encodings = Vec::from_iter(all.chunk_by(|first, second| first.encoding == second.encoding));
    let curves = encodings.iter().enumerate().flat_map(|(encoding, pairs)| {
        pairs.iter().enumerate().map(move |(place, figures)| (encoding, place, figures))
    });
    let mut longest_name = 0;
    for (index, (encoding, place, figures)) in curves.enumerate() {
        // With no solvers to tell apart, the dashes help the colours, of which there are too few.
        let dashing = if encodings.len() == all.len() { index } else { place };
        let colour = COLOURS[encoding % COLOURS.len()];
        let dashes = DASHES[dashing % DASHES.len()];
        let style = format!(
            r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#
        );
        // From the slowest, so that thinning never drops the tail.
        let points =
            figures.finished.iter().enumerate().rev().step_by(puzzles.div_ceil(MAX_POINTS));
        let points: Vec<(f64, f64)> =
            points.map(|(rank, time)| (x(rank + 1), y(decade(time)))).collect();
        let path: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        svg.push(format!(r#"<polyline points="{}" {style}/>"#, path.join(" ")));
        if let Some((x, y)) = points.first() {
            svg.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#));
        }

        let mut name = legend_name(figures, all);
        if figures.timeouts > 0 {
            name += &format!(" ({} timed out)", figures.timeouts);
        }
        let row = TOP + 10.0 + LEGEND_PITCH * index as f64;
        svg.push(format!(r#"<path d="M{} {row}h28" {style}/>"#, right + 16.0));
        svg.push(text(right + 52.0, row + 4.0, "start", &name));
        longest_name = longest_name.max(name.chars().count());
    }
    let width = right + 64.0 + 7.5 * longest_name as f64;
    let height = (bottom + 56.0).max(2.0 * TOP + LEGEND_PITCH * all.len() as f64);
    document(width, height, &svg)
}

/// The power of ten of a time in microseconds.
pub(super) fn decade(time: &Duration) -> f64 {
    (time.as_secs_f64() * 1e6).max(1.0).log10()
}

/// The ends of the time axis, which spans whole powers of ten.
pub(super) fn decades(all: &[Figures]) -> (f64, f64) {
    let decades = || all.iter().flat_map(|figures| &figures.finished).map(decade);
    let low = decades().reduce(f64::min).unwrap_or(0.0).floor();
    (low, decades().fold(low + 1.0, f64::max).ceil())
}

pub(super) fn legend_name(figures: &Figures, all: &[Figures]) -> String {
    let name = format!("{}, {}", figures.encoding, figures.solver);
    if differ_in_presolve(all) { format!("{name}, presolve {}", figures.presolve) } else { name }
}

pub(super) fn document(width: f64, height: f64, svg: &[String]) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}\n</svg>\n",
        svg.join("\n")
    )
}

pub(super) fn text(x: f64, y: f64, anchor: &str, content: &str) -> String {
    let content = quick_xml::escape::partial_escape(printable(content));
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{content}</text>"#)
}
