//! Scenes as the pages of a PDF.

use super::font::Font;
use crate::draw::scene::{Anchor, Outline, Point, Scene, SceneItem, Stroke, TextStyle, point};
use crate::rules::Colour;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use std::collections::BTreeMap;
use std::io::Write;

const FONT_NAMES: [Name; 2] = [Name(b"Regular"), Name(b"Bold")];
const OPAQUE: [u8; 2] = [u8::MAX; 2];
const PAGE_TREE: Ref = Ref::new(1);

pub(super) struct PdfDocument {
    pub pdf: Pdf,
    next_id: Ref,
    size: Point,
    pages: Vec<Ref>,
    pub fonts: [Font; 2],
    /// The graphics state for each opacity of fill and of stroke that is in use.
    opacities: BTreeMap<[u8; 2], Ref>,
}

impl PdfDocument {
    /// The size of a page is in points.
    pub fn new(size: Point) -> PdfDocument {
        PdfDocument {
            pdf: Pdf::new(),
            next_id: PAGE_TREE.next(),
            size,
            pages: Vec::new(),
            fonts: Font::pair(),
            opacities: BTreeMap::new(),
        }
    }

    pub fn new_id(&mut self) -> Ref {
        self.next_id.bump()
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn add_page(&mut self, scene: &Scene) {
        let mut content = Content::new();
        // PDF counts upward from the bottom of the page.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, self.size.y]);
        let mut current = OPAQUE;
        for item in &scene.items {
            let wanted = opacities(item);
            if std::mem::replace(&mut current, wanted) != wanted {
                self.opacities.entry(wanted).or_insert_with(|| self.next_id.bump());
                content.set_parameters(Name(state_name(wanted).as_bytes()));
            }
            match item {
                SceneItem::Shape { outline, fill, stroke } => {
                    shape(&mut content, outline, *fill, *stroke)
                }
                SceneItem::Text { baseline, text, style } => {
                    self.text(&mut content, *baseline, text, *style)
                }
            }
        }
        let [page, stream] = [(); 2].map(|()| self.new_id());
        self.pdf.stream(stream, &deflated(&content.finish())).filter(Filter::FlateDecode);
        self.pdf.page(page).parent(PAGE_TREE).contents(stream);
        self.pages.push(page);
    }

    fn text(&mut self, content: &mut Content, baseline: Point, text: &str, style: TextStyle) {
        let weight = usize::from(style.is_bold);
        let font = &mut self.fonts[weight];
        let before = match style.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let along = point(1.0, 0.0).turned_by(style.angle);
        let start = short(baseline - along * (before * style.size * font.width(text)));
        let [red, green, blue] = parts(style.colour);
        content
            .set_fill_rgb(red, green, blue)
            .begin_text()
            .set_font(FONT_NAMES[weight], style.size);
        content.set_text_matrix([along.x, along.y, along.y, -along.x, start.x, start.y]);
        content.show(Str(&font.encode(text))).end_text();
    }

    fn write_page_tree(&mut self, fonts: [Ref; 2]) {
        for (opacities, &id) in &self.opacities {
            let [fill, stroke] = opacities.map(|opacity| f32::from(opacity) / 255.0);
            self.pdf.ext_graphics(id).non_stroking_alpha(fill).stroking_alpha(stroke);
        }
        let mut tree = self.pdf.pages(PAGE_TREE);
        tree.kids(self.pages.iter().copied()).count(self.pages.len() as i32);
        tree.media_box(Rect::new(0.0, 0.0, self.size.x, self.size.y));
        let mut resources = tree.resources();
        resources.fonts().pairs(FONT_NAMES.into_iter().zip(fonts));
        if !self.opacities.is_empty() {
            let mut states = resources.ext_g_states();
            for (&opacities, &id) in &self.opacities {
                states.pair(Name(state_name(opacities).as_bytes()), id);
            }
        }
    }

    /// The file, and the characters that could not be printed.
    pub fn finish(mut self, title: Option<&str>) -> (Vec<u8>, Vec<char>) {
        let [catalog, information, regular, bold] = [(); 4].map(|()| self.new_id());
        self.pdf.catalog(catalog).pages(PAGE_TREE);
        self.write_page_tree([regular, bold]);
        let mut about = self.pdf.document_info(information);
        about.producer(TextStr(env!("CARGO_PKG_NAME")));
        if let Some(title) = title {
            about.title(TextStr(&crate::prose::printable(title)));
        }
        drop(about);
        let fonts = std::mem::replace(&mut self.fonts, Font::pair());
        for (font, id) in fonts.iter().zip([regular, bold]) {
            font.embed(&mut self, id);
        }
        (self.pdf.finish(), fonts[0].missing.union(&fonts[1].missing).copied().collect())
    }
}

/// That of an item's fill, and that of its stroke.
fn opacities(item: &SceneItem) -> [u8; 2] {
    let colours = match item {
        SceneItem::Shape { fill, stroke, .. } => [*fill, stroke.map(|stroke| stroke.colour)],
        SceneItem::Text { style, .. } => [Some(style.colour), None],
    };
    colours.map(|colour| colour.map_or(u8::MAX, Colour::opacity))
}

fn state_name([fill, stroke]: [u8; 2]) -> String {
    format!("Opacity{fill:02x}{stroke:02x}")
}

pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any bytes")
}

/// To a hundredth of a point, which halves the file.
fn short(at: Point) -> Point {
    point((at.x * 100.0).round() / 100.0, (at.y * 100.0).round() / 100.0)
}

fn parts(Colour(colour): Colour) -> [f32; 3] {
    let [_, parts @ ..] = colour.to_be_bytes();
    parts.map(|part| f32::from(part) / 255.0)
}

fn shape(content: &mut Content, outline: &Outline, fill: Option<Colour>, stroke: Option<Stroke>) {
    if let Some([red, green, blue]) = fill.map(parts) {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(Stroke { colour, width, dashes, is_round }) = stroke {
        let [red, green, blue] = parts(colour);
        let (cap, join) = if is_round {
            (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin)
        } else {
            (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin)
        };
        content.set_stroke_rgb(red, green, blue).set_line_width(width);
        content.set_line_cap(cap).set_line_join(join);
        content.set_dash_pattern(dashes.into_iter().flatten(), 0.0);
    }
    match outline {
        Outline::Circle(middle, radius) => circle(content, *middle, *radius),
        Outline::Open(runs) | Outline::Closed(runs) => {
            for run in runs {
                for (index, at) in run.iter().copied().map(short).enumerate() {
                    if index == 0 {
                        content.move_to(at.x, at.y)
                    } else {
                        content.line_to(at.x, at.y)
                    };
                }
                if matches!(outline, Outline::Closed(_)) {
                    content.close_path();
                }
            }
        }
    }
    match (fill, stroke) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, _) => content.stroke(),
    };
}

/// PDF has no circles, but four cubic curves are within 0.03% of one.
fn circle(content: &mut Content, middle: Point, radius: f32) {
    const HANDLE: f32 = 0.5523;
    let mut from = point(radius, 0.0);
    let start = short(middle + from);
    content.move_to(start.x, start.y);
    for _ in 0..4 {
        let to = from.turned();
        let [a, b, end] = [from + to * HANDLE, to + from * HANDLE, to].map(|at| short(middle + at));
        content.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y);
        from = to;
    }
    content.close_path();
}
