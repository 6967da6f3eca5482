//! The twelve visual metrics.

use super::{CANVAS, Outline, Silhouette};
use crate::metrics::{Metrics, Names};
use kurbo::Point;

/// Angles of exactly 60° and 120° count, whatever rounding did to them.
const COSINE_OF_60: f64 = 0.5 - 1e-9;

/// How a shape looks.
pub type Visual = Metrics<12>;

impl Names for Visual {
    const NAMES: &[(&str, &str)] = &[
        ("v_w", "width"),
        ("v_h", "height"),
        ("v_a", "area"),
        ("v_ta", "top third"),
        ("v_ma", "middle third"),
        ("v_s", "symmetry"),
        ("v_my", "central strip"),
        ("v_tr", "triangle"),
        ("v_p", "perimeter"),
        ("v_sl", "straight lines"),
        ("v_sa", "sharp angles"),
        ("v_ga", "gentle angles"),
    ];
}

impl Visual {
    pub fn of(outline: &Outline) -> Visual {
        let (width, height, middle) = (outline.bounds.width(), outline.bounds.height(), outline.bounds.center().x);
        let [area, upper_two_thirds, top_third] = [0.0, 1.0, 2.0].map(|third| outline.area_above(third * height / 3.0));
        let left_of = |x: f64| outline.area_left_of(Point::new(x, 0.0), Point::new(x, 1.0));
        let ([left, right], top) = (outline.base(), Point::new(middle, height));
        let (mut beside_strip, mut beside_triangle) = (left_of(middle - width / 4.0), outline.area_left_of(left, top));
        let mut symmetry = 1.0;
        if outline.symmetric {
            (beside_strip, beside_triangle) = (2.0 * beside_strip, 2.0 * beside_triangle);
        } else {
            beside_strip += area - left_of(middle + width / 4.0);
            beside_triangle += outline.area_left_of(top, right);
            let silhouette = Silhouette::within(outline, outline.bounds);
            symmetry = silhouette.overlap(&silhouette.mirrored());
        }
        let angles = &outline.angle_cosines;
        let share = |sign: f64| angles.iter().filter(|&cosine| sign * cosine >= COSINE_OF_60).count() as f64;
        Metrics([
            width / CANVAS,
            height / CANVAS,
            area / (CANVAS * CANVAS),
            top_third / area,
            (upper_two_thirds - top_third) / area,
            symmetry,
            1.0 - beside_strip / area,
            1.0 - beside_triangle / area,
            outline.length / (4.0 * (width + height)),
            outline.straight_length / outline.length,
            share(1.0) / angles.len() as f64,
            share(-1.0) / angles.len() as f64,
        ])
    }

    /// `v_h`.
    pub fn height(&self) -> f64 {
        self.0[1]
    }
}
