//! The games of an environment, as NumPy arrays.

use crate::error::{Error, raised};
use crate::game::Game;
use crate::position::Position;
use boardwright_engine::Rng;
use boardwright_environment::Frame;
use boardwright_records::Line;
use boardwright_rules::Player;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// What both kinds of environment are made of. Its arrays are flat.
#[pyclass(module = "boardwright._native")]
pub struct Batch {
    games: boardwright_environment::Batch,
    game: Py<Game>,
    start: Line,
    rng: Rng,
}

fn arrays(py: Python, frame: Frame) -> PyResult<Bound<PyTuple>> {
    let Frame { observations, masks, players, rewards, terminated, truncated } = frame;
    let [observations, players] = [observations, players].map(|numbers| numbers.into_pyarray(py));
    let [masks, terminated, truncated] = [masks, terminated, truncated].map(|flags| flags.into_pyarray(py));
    (observations, masks, players, rewards.into_pyarray(py), terminated, truncated).into_pyobject(py)
}

impl Batch {
    fn checked(&self, index: usize) -> PyResult<usize> {
        let games = self.games.games();
        (index < games).then_some(index).ok_or_else(|| PyIndexError::new_err(format!("there are {games} games")))
    }

    /// A game's whole moves, and how many steps of the next it has taken.
    fn line(&self, index: usize) -> PyResult<(Line, usize)> {
        let (mut line, trail, mut begun) = (self.start.clone(), self.games.trail(self.checked(index)?), 0);
        let mut position = line.position.clone();
        for (last, &step) in trail.iter().enumerate() {
            position.play_unchecked(step);
            if !position.is_mid_move() {
                line.play(&trail[begun..=last]);
                begun = last + 1;
            }
        }
        Ok((line, trail.len() - begun))
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(py: Python, start: &Position, size: usize, restarts: bool) -> PyResult<Batch> {
        let position = &start.line.position;
        let games = py.detach(|| boardwright_environment::Batch::new(position, size, restarts)).map_err(raised)?;
        Ok(Batch { games, game: start.game.clone_ref(py), start: start.line.clone(), rng: Rng::new(1) })
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.games.actions.count()
    }

    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        self.games.planes.shape.into()
    }

    #[getter]
    fn planes(&self) -> Vec<String> {
        self.games.planes.names.clone()
    }

    fn seed(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    fn reset<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        arrays(py, py.detach(|| self.games.reset()))
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<i64>) -> PyResult<Bound<'py, PyTuple>> {
        let actions = actions.as_array().to_vec();
        arrays(py, py.detach(|| self.games.step(&actions)).map_err(raised)?)
    }

    fn sample<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        self.games.sample(&mut self.rng).into_pyarray(py)
    }

    fn observe<'py>(&mut self, py: Python<'py>, index: usize, is_second: bool) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let index = self.checked(index)?;
        Ok(self.games.observe(index, Player::BOTH[usize::from(is_second)]).into_pyarray(py))
    }

    fn diagram(&mut self, index: usize) -> PyResult<String> {
        self.checked(index).map(|index| self.games.position(index).diagram())
    }

    fn position(&self, py: Python, index: usize) -> PyResult<Position> {
        Ok(Position { game: self.game.clone_ref(py), line: self.line(index)?.0 })
    }

    fn action_name(&mut self, index: usize, action: i64) -> PyResult<String> {
        let step = self.games.legal_step(self.checked(index)?, action).map_err(raised)?;
        Ok(self.game.get().engine.move_name(self.games.position(index).turn(), &[step]))
    }

    fn actions_of(&self, index: usize, name: &str) -> PyResult<Vec<usize>> {
        let ((mut line, taken), trail) = (self.line(index)?, self.games.trail(index));
        let steps = line.position.play_named(name).map_err(raised)?;
        let rest = steps.strip_prefix(&trail[trail.len() - taken..]);
        let rest = rest.ok_or_else(|| Error::new_err(format!("`{name}` does not finish the move under way")))?;
        Ok(rest.iter().map(|&step| self.games.actions.number(step)).collect())
    }
}
