//! The only loop that plays a game.

use boardwright_engine::{Line, NoChoice, Outcome, Position, Reason, Step};
use boardwright_players::Forfeit;
use boardwright_work::Context;

/// Why a game has no outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The context is over.
    Interrupted,
    /// Whoever chooses the steps wants no more of it.
    Abandoned,
    /// By the player to move.
    Forfeit(Forfeit),
}

impl From<Forfeit> for Halt {
    fn from(forfeit: Forfeit) -> Halt {
        Halt::Forfeit(forfeit)
    }
}

/// Plays on until the game ends, or for at most `max_plies`, which is an outcome of [`Reason::PlyLimit`].
///
/// `roll` gives the outcome of each roll. `choose` is given the legal steps, which it may reorder or thin out, and must leave the line as it found it.
/// A step that was chosen after the context was over is not played, since its search may have been cut short.
///
/// ```
/// use boardwright_arena::{Dice, play};
/// use boardwright_engine::{Game, Line};
/// use boardwright_rules::Source;
/// use boardwright_work::Context;
///
/// let mut line = Line::from_start(&Game::new(Source::open("connect-four")?.check(&[])?.rules)?);
/// let mut dice = Dice::new(1, 0);
/// let outcome = play(&mut line, u32::MAX, Context::unlimited(), |at| dice.roll(at), |_, steps| Ok(steps[0]));
/// assert_eq!(outcome.ok(), line.position.outcome());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn play(
    line: &mut Line,
    max_plies: u32,
    context: &Context,
    mut roll: impl FnMut(&mut Position) -> Option<Step>,
    mut choose: impl FnMut(&mut Line, &mut Vec<Step>) -> Result<Step, Halt>,
) -> Result<Outcome, Halt> {
    let (last_ply, mut steps) = (line.position.ply().saturating_add(max_plies), Vec::new());
    loop {
        let next = line.position.steps(&mut steps);
        if let Some(NoChoice::Over(outcome)) = next {
            return Ok(outcome);
        }
        if line.position.ply() >= last_ply {
            return Ok(Outcome { winner: None, reason: Reason::PlyLimit });
        }
        let step =
            if next.is_some() { roll(&mut line.position).ok_or(Halt::Abandoned) } else { choose(line, &mut steps) };
        if context.is_over() {
            return Err(Halt::Interrupted);
        }
        line.play_step(step?);
    }
}
