//! Other programs as players, over UCI and GTP. One that hangs, dies or moves illegally forfeits.

mod gtp;
mod process;
mod uci;

pub use gtp::{GtpEngine, from_vertex, to_vertex};
pub use process::Command;
pub use uci::{UciEngine, UciSettings};

use crate::{Decision, Forfeit};
use boardwright_records::Line;

/// The decision to play the move that an engine named, if it is legal.
fn named_move(line: &mut Line, name: &str) -> Result<Decision, Forfeit> {
    let mover = line.position.turn();
    let played = line.position.play_named(name).map_err(|error| Forfeit(format!("it moved illegally: {error}")))?;
    line.position.undo_move();
    Ok(Decision {
        line: vec![line.position.game().move_name(mover, &played)],
        steps: played.to_vec(),
        ..Decision::default()
    })
}
