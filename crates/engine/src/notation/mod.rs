//! Moves and positions as text.

mod diagram;
mod epd;
mod fen;
mod fields;
mod moves;
mod obf;
mod position;
mod set_up;
mod sfen;

pub(crate) use diagram::diagram;
pub(crate) use moves::{plain_name, play_named, spellings, step_name};
pub(crate) use position::{read_position, write_position};

/// The start of some text that a user typed, safe to show in a message.
fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(60).flat_map(char::escape_debug).collect();
    format!("`{shown}`")
}
