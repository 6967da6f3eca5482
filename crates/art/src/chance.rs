//! The random draws that evolutions make.

use boardwright_engine::Rng;
use kurbo::Vec2;

pub trait Chance {
    fn happens(&mut self, probability: f64) -> bool;
    /// From `-reach` to `reach`, and most often near 0.
    fn around(&mut self, reach: f64) -> f64;
    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T;

    fn vector(&mut self, reach: f64) -> Vec2 {
        Vec2::new(self.around(reach), self.around(reach))
    }
}

impl Chance for Rng {
    fn happens(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    fn around(&mut self, reach: f64) -> f64 {
        (self.unit() - self.unit()) * reach
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
