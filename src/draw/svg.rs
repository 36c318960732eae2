//! A scene as SVG.

use super::scene::{Anchor, Outline, Point, Scene, SceneItem, Stroke, TextStyle};
use crate::rules::Colour;
use std::fmt::{self, Display, Write};

/// `attributes` go on the root element as they are.
pub(super) fn write(scene: &Scene, size: Point, attributes: &str) -> String {
    let width = size.x.ceil();
    let height = size.y.ceil();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" {attributes} \
         font-family=\"Helvetica, Arial, 'DejaVu Sans', sans-serif\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n"
    );
    for item in &scene.items {
        let written = match item {
            SceneItem::Shape { outline, fill, stroke } => shape(&mut svg, outline, *fill, *stroke),
            SceneItem::Text { baseline, text: words, style } => {
                text(&mut svg, *baseline, words, *style)
            }
        };
        written.expect("a string takes any text");
    }
    svg + "</svg>\n"
}

/// A length to a hundredth of a pixel.
fn short(length: f32) -> impl Display {
    (length * 100.0).round() / 100.0
}

/// The attributes that give a `fill` or a `stroke` its colour.
fn paint(svg: &mut String, part: &str, colour: Colour) -> fmt::Result {
    write!(svg, r##" {part}="#{:06x}""##, colour.rgb())?;
    if colour.opacity() < u8::MAX {
        write!(svg, r#" {part}-opacity="{}""#, short(f32::from(colour.opacity()) / 255.0))?;
    }
    Ok(())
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
    match fill {
        Some(colour) => paint(svg, "fill", colour)?,
        None => svg.push_str(r#" fill="none""#),
    }
    if let Some(Stroke { colour, width, dashes, is_round }) = stroke {
        paint(svg, "stroke", colour)?;
        write!(svg, r#" stroke-width="{}""#, short(width))?;
        if let Some([dash, gap]) = dashes {
            write!(svg, r#" stroke-dasharray="{} {}""#, short(dash), short(gap))?;
        }
        if is_round {
            svg.push_str(r#" stroke-linecap="round" stroke-linejoin="round""#);
        }
    }
    writeln!(svg, "/>")
}

fn text(svg: &mut String, at: Point, text: &str, style: TextStyle) -> fmt::Result {
    let [x, y, size] = [at.x, at.y, style.size].map(short);
    write!(svg, r#"<text x="{x}" y="{y}" font-size="{size}""#)?;
    match style.anchor {
        Anchor::Start => {}
        Anchor::Middle => svg.push_str(r#" text-anchor="middle""#),
        Anchor::End => svg.push_str(r#" text-anchor="end""#),
    }
    if style.angle != 0.0 {
        write!(svg, r#" transform="rotate({} {x} {y})""#, short(style.angle))?;
    }
    if style.is_bold {
        svg.push_str(r#" font-weight="bold""#);
    }
    if style.colour != Colour::BLACK {
        paint(svg, "fill", style.colour)?;
    }
    // XML has no way to write these two, and `printable` has seen to the control characters.
    let text = crate::prose::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    writeln!(svg, ">{}</text>", quick_xml::escape::partial_escape(&text))
}
