//! From rectangles to pixels.

use crate::{Rect, Rgb};
use std::ops::Range;

/// Edges are placed to one part in 2^8 of a pixel.
const FRACTION_BITS: u32 = 8;

/// A rectangle that lies wholly on one colour, and covers it with another.
pub(crate) struct Patch {
    pub rect: Rect,
    pub colour: Rgb,
    pub under: Rgb,
}

/// Some rows of pixels, each the exact mean of what covers it.
///
/// A patch only marks the change that it makes at its four corners, and the pixels are the running sums of the marks
/// down and across. So the work does not grow with how deep the tiles lie on each other.
pub(crate) struct Band {
    pub rect: Rect,
    /// With two spare rows and columns for the corners on the far sides. The fourth channel is padding.
    marks: Vec<[i32; 4]>,
    stride: usize,
}

impl Band {
    pub fn new(width: u32, rows: Range<u32>) -> Band {
        let (rect, stride) = (Rect::new(0.0, rows.start.into(), width.into(), rows.len() as f64), width as usize + 2);
        Band { rect, marks: vec![[0; 4]; stride * (rows.len() + 2)], stride }
    }

    #[inline]
    pub fn add(&mut self, Patch { rect, colour, under }: Patch) {
        if colour == under {
            return;
        }
        let one = 1_i32 << FRACTION_BITS;
        // The two pixels that an edge is shared between, and their shares.
        let edge = |place: f64, length: f64, sign: i32| {
            let fixed = (place.clamp(0.0, length) * f64::from(one) + 0.5) as i64;
            let (pixel, part) = ((fixed >> FRACTION_BITS) as usize, fixed as i32 & (one - 1));
            [(pixel, sign * (one - part)), (pixel + 1, sign * part)]
        };
        let columns = [edge(rect.x, self.rect.width, 1), edge(rect.right(), self.rect.width, -1)];
        let rows =
            [edge(rect.y - self.rect.y, self.rect.height, 1), edge(rect.bottom() - self.rect.y, self.rect.height, -1)];
        let change = [0, 1, 2, 2].map(|channel| i32::from(colour[channel]) - i32::from(under[channel]));
        for &(row, height) in rows.as_flattened() {
            for &(column, width) in columns.as_flattened() {
                let mark = &mut self.marks[row * self.stride + column];
                *mark = sum(*mark, change.map(|change| change * height * width));
            }
        }
    }

    pub fn pixels(self) -> Vec<u8> {
        let (width, height) = (self.stride - 2, self.marks.len() / self.stride - 2);
        let half = 1 << (2 * FRACTION_BITS - 1);
        let (mut columns, mut bytes) = (vec![[half; 4]; width], vec![0; 3 * width * height]);
        for (marks, row) in self.marks.chunks(self.stride).zip(bytes.chunks_mut(3 * width)) {
            let mut across = [0; 4];
            for ((mark, column), pixel) in marks.iter().zip(&mut columns).zip(row.as_chunks_mut::<3>().0) {
                across = sum(across, *mark);
                *column = sum(*column, across);
                *pixel = [0, 1, 2].map(|channel| (column[channel] >> (2 * FRACTION_BITS)).clamp(0, 255) as u8);
            }
        }
        bytes
    }
}

#[inline]
fn sum(a: [i32; 4], b: [i32; 4]) -> [i32; 4] {
    std::array::from_fn(|channel| a[channel].wrapping_add(b[channel]))
}
