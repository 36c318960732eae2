//! The plot for one puzzle, on which a cactus would be a single dot for each pair.

use super::Figures;
use super::plot::{decade, decades, document, legend_name, text};
use crate::deadline::Duration;

const TOP: f64 = 12.0;
const WIDTH: f64 = 300.0;
const PITCH: f64 = 24.0;
/// For the time that follows the longest bar.
const RIGHT_MARGIN: f64 = 80.0;

/// An SVG with a bar for each pair, from the fastest.
pub(super) fn bar_chart(all: &[Figures]) -> String {
    let mut bars = Vec::from_iter(all.iter().map(|it| (legend_name(it, all), it.finished.first())));
    bars.sort_by_key(|&(_, time)| time.copied().unwrap_or(Duration::MAX));
    let longest_name = bars.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let left = 16.0 + 7.5 * longest_name as f64;
    let bottom = TOP + PITCH * bars.len() as f64;
    let (low, high) = decades(all);
    let x = |decade: f64| left + WIDTH * (decade - low) / (high - low);

    let mut svg = Vec::new();
    for power in low as u32..=high as u32 {
        let x = x(power.into());
        let time = Duration::from_micros(10u64.pow(power));
        svg.push(format!(r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#ddd"/>"##));
        svg.push(text(x, bottom + 18.0, "middle", &format!("{time:?}")));
    }
    let label = "time to solve, on a log scale";
    svg.push(text(left + WIDTH / 2.0, bottom + 42.0, "middle", label));
    for (index, (name, time)) in bars.into_iter().enumerate() {
        let y = TOP + PITCH * (index as f64 + 0.5);
        svg.push(text(left - 8.0, y + 4.0, "end", &name));
        let Some(time) = time else {
            svg.push(text(left + 6.0, y + 4.0, "start", "timed out"));
            continue;
        };
        let end = x(decade(time));
        let style = r##"stroke="#332288" stroke-width="14""##;
        svg.push(format!(r#"<path d="M{left} {y}H{end:.1}" {style}/>"#));
        svg.push(text(end + 6.0, y + 4.0, "start", &format!("{time:.1?}")));
    }
    document(left + WIDTH + RIGHT_MARGIN, bottom + 56.0, &svg)
}
