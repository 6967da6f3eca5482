//! What can be known of rules without playing them.

mod early_end;
mod impossible;
mod obstacles;
mod occupants;
mod prospects;
mod ranges;
mod start;
mod term;

pub(crate) use early_end::EarlyEnd;
pub use impossible::{Impossible, impossibilities};
pub(crate) use obstacles::obstacle;
pub use occupants::{landing_occupants, possible_occupants};
pub use prospects::spread;
pub(crate) use ranges::MAX_MAGNITUDE;
pub use ranges::Ranges;
pub(crate) use start::{fails_at_start, holds_at_start, squares_at_start};
pub use term::Term;
