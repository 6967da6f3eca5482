//! The games of an environment, as NumPy arrays.

use crate::error::raised;
use crate::game::Game;
use crate::position::Position;
use crate::seed::seeded;
use boardwright_engine::Rng;
use boardwright_environment::{Encoding, Frame};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyTuple;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a `BatchEnv` is made of. Threads that share it take turns.
#[pyclass(frozen, module = "boardwright._native")]
pub struct Batch {
    state: Mutex<State>,
    game: Py<Game>,
}

struct State {
    games: boardwright_environment::Batch,
    rng: Rng,
}

pub fn arrays<'py>(py: Python<'py>, encoding: &Encoding, frame: Frame) -> PyResult<Bound<'py, PyTuple>> {
    let Frame { observations, masks, players, rewards, terminated, truncated, final_observations } = frame;
    let (games, [planes, ranks, files]) = (players.len(), encoding.planes.shape);
    let stacked = |numbers: Vec<i8>| {
        let rows = numbers.len() / encoding.planes.size();
        numbers.into_pyarray(py).reshape([rows, planes, ranks, files])
    };
    let masks = masks.into_pyarray(py).reshape([games, encoding.actions.count()])?;
    let (players, rewards) = (players.into_pyarray(py), rewards.into_pyarray(py).reshape([games, 2])?);
    let [terminated, truncated] = [terminated, truncated].map(|flags| flags.into_pyarray(py));
    (stacked(observations)?, masks, players, rewards, terminated, truncated, stacked(final_observations)?)
        .into_pyobject(py)
}

impl Batch {
    fn state(&self, py: Python) -> MutexGuard<'_, State> {
        self.state.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// The state, once the indexes are known to be its games'.
    fn state_with(&self, py: Python, indexes: &[i64]) -> PyResult<MutexGuard<'_, State>> {
        let state = self.state(py);
        let games = state.games.games();
        match indexes.iter().find(|&&index| !(0..games as i64).contains(&index)) {
            Some(index) => Err(PyIndexError::new_err(format!("there is no game {index}: they are 0 to {}", games - 1))),
            None => Ok(state),
        }
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(game: Py<Game>, starts: &Bound<PyAny>, size: i64, restarts: bool) -> PyResult<Batch> {
        let (py, size) = (starts.py(), size.try_into().unwrap_or(0));
        let (encoding, starts) = (game.get().numbers(py)?.clone(), Position::nodes_of(game.get(), starts)?);
        let mut rng = seeded(py, None)?;
        let games =
            py.detach(|| boardwright_environment::Batch::new(encoding, &starts, size, restarts, rng.next_u64()));
        Ok(Batch { state: Mutex::new(State { games: games.map_err(raised)?, rng }), game })
    }

    fn seed(&self, py: Python, seed: u64) {
        let mut state = self.state(py);
        state.rng = Rng::new(seed);
        state.games.reseed(seed);
    }

    /// The generators from which the games roll, as text.
    #[getter]
    fn dice(&self, py: Python) -> String {
        let games = &mut self.state(py).games;
        serde_json::json!(Vec::from_iter((0..games.games()).map(|game| games.dice(game).clone()))).to_string()
    }

    #[setter]
    fn set_dice(&self, py: Python, text: &str) -> PyResult<()> {
        let (games, all) = (&mut self.state(py).games, serde_json::from_str::<Vec<Rng>>(text).map_err(raised)?);
        (0..games.games()).zip(all).for_each(|(game, dice)| *games.dice(game) = dice);
        Ok(())
    }

    /// The random generator, as text.
    #[getter]
    fn generator(&self, py: Python) -> String {
        serde_json::json!(self.state(py).rng).to_string()
    }

    #[setter]
    fn set_generator(&self, py: Python, text: &str) -> PyResult<()> {
        self.state(py).rng = serde_json::from_str(text).map_err(raised)?;
        Ok(())
    }

    fn frame<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let games = &mut self.state(py).games;
        arrays(py, self.game.get().numbers(py)?, py.detach(|| games.frame()))
    }

    fn reset(&self, py: Python, indexes: Vec<i64>) -> PyResult<()> {
        let games = &mut self.state_with(py, &indexes)?.games;
        py.detach(|| indexes.iter().for_each(|&index| games.reset(index as usize)));
        Ok(())
    }

    fn set(&self, indexes: Vec<i64>, positions: &Bound<PyAny>, is_start: bool) -> PyResult<()> {
        let nodes = Position::nodes_of(self.game.get(), positions)?;
        let games = &mut self.state_with(positions.py(), &indexes)?.games;
        nodes.iter().try_for_each(|node| games.check_unfinished(node)).map_err(raised)?;
        indexes.iter().zip(nodes).for_each(|(&index, node)| games.set(index as usize, node, is_start));
        Ok(())
    }

    fn step<'py>(&self, py: Python<'py>, actions: PyReadonlyArray1<i64>) -> PyResult<Bound<'py, PyTuple>> {
        let (actions, games) = (actions.as_array().to_vec(), &mut self.state(py).games);
        arrays(py, self.game.get().numbers(py)?, py.detach(|| games.step(&actions)).map_err(raised)?)
    }

    fn sample<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let State { games, rng } = &mut *self.state(py);
        games.sample(rng).into_pyarray(py)
    }

    fn position(&self, py: Python, index: i64, mid_move: bool) -> PyResult<Position> {
        let node = self.state_with(py, &[index])?.games.node(index as usize).map_err(raised)?;
        Ok(Position { game: self.game.clone_ref(py), node: if mid_move { node } else { node.between_moves().clone() } })
    }

    fn start(&self, py: Python, index: i64) -> PyResult<Position> {
        let node = self.state_with(py, &[index])?.games.start(index as usize).clone();
        Ok(Position { game: self.game.clone_ref(py), node })
    }
}
