//! A player that can be asked for moves.

use crate::error::raised;
use crate::game::{Game, settings};
use crate::position::Position;
use crate::seed::seeded;
use crate::waiting::playing;
use anyhow::Context as _;
use boardwright_arena::Description;
use boardwright_players::Entrant;
use boardwright_requests::Access;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use std::sync::{Arc, Mutex, PoisonError};

/// A player of any game, as the command line names it.
///
/// `Player("mcts", sims=500)` is the same as `Player("mcts:sims=500")`. The names are strong, which is the default,
/// random, expert, tactics, minimax, alphabeta, mcts, model, uci and gtp. Its files are read when it first meets a game.
#[pyclass(frozen, module = "boardwright")]
pub struct Player {
    description: Description,
    /// The game that it was last asked about, and what it had to work out or read for that.
    prepared: Mutex<Option<(Py<Game>, Arc<Entrant>)>>,
}

impl Player {
    fn entrant(&self, game: Py<Game>) -> anyhow::Result<Arc<Entrant>> {
        let mut prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, entrant)) = prepared.as_ref().filter(|(known, _)| known.is(&game)) {
            return Ok(entrant.clone());
        }
        let Game { portable, engine, .. } = game.get();
        let entrant = portable.rulebook().entrant(&self.description, engine, &Access::Full)?;
        Ok(prepared.insert((game, entrant.into())).1.clone())
    }
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (name = "strong", /, **keys))]
    fn new(name: &str, keys: Option<&Bound<PyDict>>) -> PyResult<Player> {
        let add = |text: String, (key, value)| {
            let separator = if text.contains(':') { ',' } else { ':' };
            format!("{text}{separator}{key}={value}")
        };
        let text = settings(keys)?.into_iter().fold(name.to_owned(), add);
        Ok(Player { description: text.parse().map_err(raised)?, prepared: Mutex::new(None) })
    }

    /// Chooses a move. The answer has `move`, `value` (for the side to move), `nodes`, `depth`, `line` and `rule`.
    /// Its random numbers are fresh each time, unless a seed fixes them.
    #[pyo3(signature = (position, *, seed = None))]
    fn best<'py>(&self, position: &Bound<'py, Position>, seed: Option<u64>) -> PyResult<Bound<'py, PyDict>> {
        let py = position.py();
        let (Position { game, mut line }, mut rng) = (Position::copy_of(position)?, seeded(py, seed)?);
        let decision = playing(py, &line.position.game().clone(), |context| {
            boardwright_requests::refuse_if_over(&mut line.position)?;
            let decided = (self.entrant(game)?.make)()?.decide(&mut line, &mut rng, context);
            decided.with_context(|| format!("{} gave no move", self.description))
        });
        let (decision, answer) = (decision?.map_err(raised)?, PyDict::new(py));
        answer.set_item("move", line.position.game().move_name(line.position.turn(), &decision.steps))?;
        answer.set_item("value", decision.value)?;
        answer.set_item("nodes", decision.nodes)?;
        answer.set_item("depth", decision.depth)?;
        answer.set_item("line", decision.line)?;
        answer.set_item("rule", decision.reason)?;
        Ok(answer)
    }

    fn __str__(&self) -> String {
        self.description.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Player({:?})", self.description.to_string())
    }

    fn __reduce__<'py>(this: &Bound<'py, Player>) -> (Bound<'py, PyType>, (String,)) {
        (this.get_type(), (this.get().description.to_string(),))
    }
}
