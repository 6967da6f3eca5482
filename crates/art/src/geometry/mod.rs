//! Shapes, and what can be measured of one shape or two.

mod glance;
mod outline;
mod poise;
mod shape;
mod silhouette;
mod visual;

pub use glance::Glance;
pub use outline::{Detail, Outline};
pub use poise::Poise;
pub use shape::{CANVAS, Line, Shape, mirrored};
pub use silhouette::{Silhouette, overlap};
pub use visual::Visual;
