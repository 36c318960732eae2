//! A scene as SVG.

use super::scene::{Anchor, Item, Outline, Point, Scene, Stroke, Type};
use crate::rules::Colour;
use std::fmt::{self, Display, Write};

/// `attributes` go on the root element as they are.
pub(super) fn write(scene: &Scene, size: Point, attributes: &str) -> String {
    let (width, height) = (size.x.ceil(), size.y.ceil());
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" {attributes} \
         font-family=\"Helvetica, Arial, 'DejaVu Sans', sans-serif\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n"
    );
    for item in &scene.0 {
        let written = match item {
            Item::Shape { outline, fill, stroke } => shape(&mut svg, outline, *fill, *stroke),
            Item::Text { baseline, text: words, style } => text(&mut svg, *baseline, words, *style),
        };
        written.expect("a string takes any text");
    }
    svg + "</svg>\n"
}

/// A length to a hundredth of a pixel.
fn short(length: f32) -> impl Display {
    (length * 100.0).round() / 100.0
}

fn hex(colour: Colour) -> String {
    format!("#{:06x}", colour.0)
}

fn shape(
    svg: &mut String,
    outline: &Outline,
    fill: Option<Colour>,
    stroke: Option<Stroke>,
) -> fmt::Result {
    match outline {
        Outline::Circle(at, radius) => {
            let [x, y, radius] = [at.x, at.y, *radius].map(short);
            write!(svg, r#"<circle cx="{x}" cy="{y}" r="{radius}""#)?;
        }
        Outline::Open(runs) | Outline::Closed(runs) => {
            svg.push_str("<path d=\"");
            for run in runs {
                for (index, at) in run.iter().enumerate() {
                    let verb = if index == 0 { 'M' } else { 'L' };
                    write!(svg, "{verb}{} {}", short(at.x), short(at.y))?;
                }
                svg.extend(matches!(outline, Outline::Closed(_)).then_some('Z'));
            }
            svg.push('"');
        }
    }
    write!(svg, r#" fill="{}""#, fill.map_or("none".into(), hex))?;
    if let Some(Stroke { colour, width, dashes, is_round }) = stroke {
        write!(svg, r#" stroke="{}" stroke-width="{}""#, hex(colour), short(width))?;
        if let Some([dash, gap]) = dashes {
            write!(svg, r#" stroke-dasharray="{} {}""#, short(dash), short(gap))?;
        }
        if is_round {
            svg.push_str(r#" stroke-linecap="round" stroke-linejoin="round""#);
        }
    }
    writeln!(svg, "/>")
}

fn text(svg: &mut String, at: Point, text: &str, style: Type) -> fmt::Result {
    let [x, y, size] = [at.x, at.y, style.size].map(short);
    write!(svg, r#"<text x="{x}" y="{y}" font-size="{size}""#)?;
    match style.anchor {
        Anchor::Start => {}
        Anchor::Middle => svg.push_str(r#" text-anchor="middle""#),
        Anchor::End => svg.push_str(r#" text-anchor="end""#),
    }
    if style.is_bold {
        svg.push_str(r#" font-weight="bold""#);
    }
    if style.colour != Colour::BLACK {
        write!(svg, r#" fill="{}""#, hex(style.colour))?;
    }
    // XML has no way to write these two, and `printable` has seen to the control characters.
    let text = crate::prose::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    writeln!(svg, ">{}</text>", quick_xml::escape::partial_escape(&text))
}
