//! A player that can be asked for moves.

use crate::error::raised;
use crate::game::{Game, settings};
use crate::position::Position;
use crate::seed::seeded;
use crate::waiting::playing;
use anyhow::Context as _;
use boardwright_arena::Description;
use boardwright_players::Entrant;
use boardwright_requests::jobs::BestReport;
use boardwright_requests::{Access, Report};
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
    pub fn entrant(&self, game: Py<Game>) -> anyhow::Result<Arc<Entrant>> {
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
        let description: Description = text.parse().map_err(raised)?;
        description.check().with_context(|| format!("the player `{description}`")).map_err(raised)?;
        Ok(Player { description, prepared: Mutex::new(None) })
    }

    /// Chooses a move. The answer has `move`, `value` (for the side to move), `nodes`, `depth`, `line` and `rule`.
    /// `values=True` adds its value for every move, each from a search of its own. Its random numbers are fresh each
    /// time, unless a seed fixes them.
    #[pyo3(signature = (position, *, seed = None, values = false))]
    fn best<'py>(
        &self,
        position: &Bound<'py, Position>,
        seed: Option<u64>,
        values: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, mut rng) = (position.py(), seeded(position.py(), seed)?);
        let (game, mut line) = position.try_borrow().map(|own| (own.game.clone_ref(py), own.line()))?;
        let report = playing(py, &line.position.game().clone(), |context| {
            boardwright_requests::refuse_unless_choice(&mut line.position)?;
            let entrant = self.entrant(game)?;
            let report = BestReport::of(&entrant, &mut line, &mut rng, context)?;
            if values { report.with_values(&entrant, &mut line, &mut rng, context) } else { Ok(report) }
        });
        let answer = py.import("json")?.call_method1("loads", (report?.map_err(raised)?.json(),))?;
        // With it, two answers from one seed would differ.
        answer.del_item("seconds").map(|()| answer)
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
