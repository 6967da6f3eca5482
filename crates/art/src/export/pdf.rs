//! Writes pages as a PDF, in the Helvetica that every reader has.

use super::page::{Colour, Mark, Page};
use kurbo::{BezPath, PathEl, Point, QuadBez};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};

const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

/// The pages' sizes are in points.
pub fn document(title: &str, pages: &[Page]) -> Vec<u8> {
    let [catalog, tree, info, plain, bold] = [1, 2, 3, 4, 5].map(Ref::new);
    let id = |page: usize, part: i32| Ref::new(6 + 2 * page as i32 + part);
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title)).producer(TextStr("Boardwright"));
    pdf.pages(tree).kids((0..pages.len()).map(|page| id(page, 0))).count(pages.len() as i32);
    for (font, name) in [plain, bold].into_iter().zip(FONTS) {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    for (number, page) in pages.iter().enumerate() {
        pdf.page(id(number, 0))
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, page.size.width as f32, page.size.height as f32))
            .contents(id(number, 1))
            .resources()
            .fonts()
            .pairs(FONTS.into_iter().zip([plain, bold]));
        pdf.stream(id(number, 1), &content(page).finish());
    }
    pdf.finish()
}

fn content(page: &Page) -> Content {
    let mut content = Content::new();
    content.transform([1.0, 0.0, 0.0, -1.0, 0.0, page.size.height as f32]);
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    for mark in &page.marks {
        match mark {
            Mark::Path { path, fill, pen } => {
                if let Some([red, green, blue]) = fill.map(channels) {
                    content.set_fill_rgb(red, green, blue);
                }
                if let Some(([red, green, blue], width)) = pen.map(|(colour, width)| (channels(colour), width)) {
                    content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
                }
                trace(&mut content, path);
                match (fill, pen) {
                    (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
                    (Some(_), None) => content.fill_nonzero(),
                    (None, _) => content.stroke(),
                };
            }
            Mark::Text { text, at, font } => {
                let [red, green, blue] = channels(font.colour);
                content.set_fill_rgb(red, green, blue).begin_text();
                content.set_font(FONTS[usize::from(font.bold)], font.size as f32);
                content.set_text_matrix([1.0, 0.0, 0.0, -1.0, at.x as f32, at.y as f32]);
                content.show(Str(&encoded(text))).end_text();
            }
        }
    }
    content
}

fn trace(content: &mut Content, path: &BezPath) {
    let short = |point: Point| [point.x, point.y].map(|number| (number * 100.0).round() as f32 / 100.0);
    let mut here = Point::ZERO;
    for part in path.iter() {
        let curve = |content: &mut Content, points: [Point; 3]| {
            let [[x1, y1], [x2, y2], [x3, y3]] = points.map(short);
            content.cubic_to(x1, y1, x2, y2, x3, y3);
        };
        match part {
            PathEl::MoveTo(point) => _ = content.move_to(short(point)[0], short(point)[1]),
            PathEl::LineTo(end) => _ = content.line_to(short(end)[0], short(end)[1]),
            PathEl::QuadTo(control, end) => {
                let raised = QuadBez::new(here, control, end).raise();
                curve(content, [raised.p1, raised.p2, end]);
            }
            PathEl::CurveTo(first, second, end) => curve(content, [first, second, end]),
            PathEl::ClosePath => _ = content.close_path(),
        }
        here = part.end_point().unwrap_or(here);
    }
}

fn channels(colour: Colour) -> [f32; 3] {
    [16, 8, 0].map(|shift| f32::from((colour >> shift) as u8) / 255.0)
}

/// In the fonts' own encoding, with `?` for a letter that they lack.
fn encoded(text: &str) -> Vec<u8> {
    let byte = |letter: char| match *encoding_rs::WINDOWS_1252.encode(letter.encode_utf8(&mut [0; 4])).0 {
        [byte] => byte,
        _ => b'?',
    };
    text.chars().map(byte).collect()
}
