//! The area of a shape as bits, for intersections and unions.

use super::{CANVAS, Outline};
use kurbo::{Point, Rect};

const SIDE: usize = u64::BITS as usize;
/// [`overlap`] looks at this many silhouettes' worth of cells each way.
const TILES: usize = 8;

/// Which cells of a 64 × 64 grid have their centres inside an outline.
#[derive(Clone, Debug)]
pub struct Silhouette {
    rows: [u64; SIDE],
    /// The cells in each row.
    widths: [u8; SIDE],
    area: u32,
}

impl Silhouette {
    /// On the whole canvas.
    pub fn of(outline: &Outline) -> Silhouette {
        Silhouette::within(outline, Rect::new(-CANVAS / 2.0, 0.0, CANVAS / 2.0, CANVAS))
    }

    pub fn within(outline: &Outline, window: Rect) -> Silhouette {
        let (across, up) = (SIDE as f64 / window.width(), SIDE as f64 / window.height());
        // Half a cell is added so that truncating gives the first cell whose centre is past the point.
        let place = |point: Point| ((point.x - window.x0) * across + 0.5, (point.y - window.y0) * up + 0.5);
        let cell = |at: f64| (at as i32).clamp(0, SIDE as i32) as usize;
        let (mut rows, mut last) = ([0; SIDE], place(outline.base()[0]));
        for next in outline.points.iter().copied().map(place) {
            let (from, to) = (cell(last.1), cell(next.1));
            if from != to {
                let slope = (next.0 - last.0) / (next.1 - last.1);
                for (row, bits) in rows.iter_mut().enumerate().take(from.max(to)).skip(from.min(to)) {
                    let crossing = cell(last.0 + slope * ((row + 1) as f64 - last.1));
                    *bits ^= u64::MAX.unbounded_shl(crossing as u32);
                }
            }
            last = next;
        }
        Silhouette::from_rows(rows)
    }

    fn from_rows(rows: [u64; SIDE]) -> Silhouette {
        let widths = rows.map(|row| row.count_ones() as u8);
        Silhouette { rows, widths, area: widths.iter().map(|&width| u32::from(width)).sum() }
    }

    pub fn mirrored(&self) -> Silhouette {
        Silhouette { rows: self.rows.map(u64::reverse_bits), ..*self }
    }

    fn shared(&self, other: &Silhouette) -> u32 {
        self.rows.iter().zip(&other.rows).map(|(a, b)| (a & b).count_ones()).sum()
    }

    /// Intersection over union.
    pub fn overlap(&self, other: &Silhouette) -> f64 {
        ratio(self.shared(other), self.area + other.area)
    }

    /// Whether the overlap passes a limit. The rows' widths rule most pairs out far sooner than their bits would.
    pub fn overlaps_more_than(&self, other: &Silhouette, limit: f64) -> bool {
        let unshared: i32 = self.widths.iter().zip(&other.widths).map(|(&a, &b)| (a as i32 - b as i32).abs()).sum();
        let areas = self.area + other.area;
        f64::from(areas - unshared as u32) >= limit * f64::from(areas + unshared as u32) && self.overlap(other) > limit
    }

    /// The share of the area that a square brush five cells wide cannot paint without going over the outline.
    pub fn thin_share(&self) -> f64 {
        let brush = |rows: [u64; SIDE], join: fn(u64, u64) -> u64| -> [u64; SIDE] {
            let wide = rows.map(|row| [row << 2, row << 1, row >> 1, row >> 2].into_iter().fold(row, join));
            std::array::from_fn(|row| {
                wide[row.saturating_sub(2)..SIDE.min(row + 3)].iter().copied().fold(wide[row], join)
            })
        };
        1.0 - self.overlap(&Silhouette::from_rows(brush(brush(self.rows, |a, b| a & b), |a, b| a | b)))
    }
}

fn ratio(shared: u32, both_areas: u32) -> f64 {
    if both_areas == 0 { 1.0 } else { f64::from(shared) / f64::from(both_areas - shared) }
}

/// The intersection over union of two outlines as they stand on the canvas, to about three places.
pub fn overlap(a: &Outline, b: &Outline) -> f64 {
    let bounds = a.bounds.union(b.bounds);
    let size = bounds.size() / TILES as f64;
    let (mut shared, mut areas) = (0, 0);
    for tile in 0..TILES * TILES {
        let corner = (bounds.x0 + (tile % TILES) as f64 * size.width, (tile / TILES) as f64 * size.height);
        let [a, b] = [a, b].map(|outline| Silhouette::within(outline, Rect::from_origin_size(corner, size)));
        (shared, areas) = (shared + a.shared(&b), areas + a.area + b.area);
    }
    ratio(shared, areas)
}
