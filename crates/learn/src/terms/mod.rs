//! Sets of squares in words and in files.

pub mod words;

pub use boardwright_engine::terms::*;
pub use boardwright_work::sealed::terms as stored;
