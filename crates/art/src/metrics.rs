//! A list of named measurements, as a point in space.

use serde::{Serialize, Serializer};

/// Measurements in the order of their [`Names`]. In JSON, an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metrics<const N: usize>(pub [f64; N]);

pub trait Names {
    /// Each metric's symbol, and a few words on it.
    const NAMES: &[(&str, &str)];
}

impl<const N: usize> Metrics<N> {
    pub fn distance(&self, other: &Metrics<N>) -> f64 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
    }

    /// The sum of the points, each times its weight.
    pub fn blend(weighted: impl IntoIterator<Item = (Metrics<N>, f64)>) -> Metrics<N> {
        let add =
            |sum: [f64; N], (point, weight): (Metrics<N>, f64)| std::array::from_fn(|i| sum[i] + weight * point.0[i]);
        Metrics(weighted.into_iter().fold([0.0; N], add))
    }

    pub fn mean(points: &[Metrics<N>]) -> Metrics<N> {
        Metrics::blend(points.iter().map(|&point| (point, 1.0 / points.len() as f64)))
    }
}

impl<const N: usize> Serialize for Metrics<N>
where
    Self: Names,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Self::NAMES.iter().map(|name| name.0).zip(self.0))
    }
}

/// The mean, or 0 of no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    if count == 0.0 { 0.0 } else { sum / count }
}

/// The first of the items with the least cost.
pub fn cheapest<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f64) -> Option<T> {
    items.into_iter().map(|item| (cost(&item), item)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// Every two of so many things, the earlier first.
pub fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}
