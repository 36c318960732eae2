//! DejaVu Sans, of which a book embeds just the glyphs that it uses.

use super::pdf::{PdfDocument, deflated};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Rect, Ref, Str};
use std::collections::{BTreeMap, BTreeSet};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct Font {
    data: &'static [u8],
    /// The six capitals mark it as a subset.
    name: Name<'static>,
    face: Face<'static>,
    subset: GlyphRemapper,
    /// The character of each glyph in the subset, so that the text can be searched and copied.
    characters: BTreeMap<u16, char>,
    pub missing: BTreeSet<char>,
}

impl Font {
    /// The regular weight, and the bold.
    pub fn pair() -> [Font; 2] {
        let [regular, bold] = super::font_files::pair();
        [Font::new(regular, b"SUDOKU+DejaVuSans"), Font::new(bold, b"SUDOKV+DejaVuSans-Bold")]
    }

    fn new(data: &'static [u8], name: &'static [u8]) -> Font {
        Font {
            data,
            name: Name(name),
            face: Face::parse(data, 0).expect("the built-in fonts are sound"),
            subset: GlyphRemapper::new(),
            characters: BTreeMap::new(),
            missing: BTreeSet::new(),
        }
    }

    /// The glyph that is printed for a character, and the character that it really is.
    fn glyph(&self, wanted: char) -> (GlyphId, char) {
        // With no shaping, these scripts would come out backwards, which is worse than a gap.
        let runs_leftward = matches!(wanted, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}');
        match self.face.glyph_index(wanted).filter(|_| !runs_leftward) {
            Some(glyph) => (glyph, wanted),
            None => {
                let stand_in = char::REPLACEMENT_CHARACTER;
                (self.face.glyph_index(stand_in).unwrap_or_default(), stand_in)
            }
        }
    }

    /// A length in the font's own units, as a share of the type size.
    fn share(&self, length: impl Into<f32>) -> f32 {
        length.into() / f32::from(self.face.units_per_em())
    }

    fn advance(&self, glyph: GlyphId) -> f32 {
        self.share(self.face.glyph_hor_advance(glyph).unwrap_or(0))
    }

    /// As a share of the type size.
    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|character| self.glyph(character)).map(|(id, _)| self.advance(id)).sum()
    }

    /// The text as the numbers of its glyphs, which join the subset.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for wanted in text.chars() {
            let (glyph, printed) = self.glyph(wanted);
            if printed != wanted {
                self.missing.insert(wanted);
            }
            let number = self.subset.remap(glyph.0);
            self.characters.insert(number, printed);
            bytes.extend(number.to_be_bytes());
        }
        bytes
    }

    pub fn embed(&self, document: &mut PdfDocument, id: Ref) {
        let [glyphs, descriptor, file, characters] = [(); 4].map(|()| document.new_id());
        let pdf = &mut document.pdf;
        let face = &self.face;
        pdf.type0_font(id)
            .base_font(self.name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(characters);
        let widths = self.subset.remapped_gids().map(|glyph| 1000.0 * self.advance(GlyphId(glyph)));
        pdf.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(self.name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, widths);

        let scaled = |length: i16| 1000.0 * self.share(length);
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(scaled);
        pdf.font_descriptor(descriptor)
            .name(self.name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(f32::from(face.weight().to_number()) / 4.0)
            .font_file2(file);

        let subset = subsetter::subset(self.data, 0, &self.subset).expect("the fonts are sound");
        pdf.stream(file, &deflated(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&number, &character) in &self.characters {
            map.pair(number, character);
        }
        pdf.cmap(characters, &map.finish());
    }
}
