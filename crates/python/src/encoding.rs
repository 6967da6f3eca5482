//! What a game's observations and actions mean.

use crate::batch::arrays;
use crate::error::raised;
use crate::game::Game;
use crate::position::Position;
use boardwright_environment::{Encoder, Frame};
use boardwright_rules::{Action, MoveRule, Rules};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::sync::Arc;

/// The planes and the actions of one game. `Game.encoding` gives it.
#[pyclass(frozen, module = "boardwright")]
pub struct Encoding {
    pub game: Py<Game>,
    pub numbers: Arc<boardwright_environment::Encoding>,
}

/// A rule's name, with what tells it from the others of that name.
fn rule_name(rules: &Rules, rule: &MoveRule) -> String {
    let (name, kind) = (&rules.move_names[rule.name], |kind: usize| &rules.kinds[kind].name);
    let detail = match &rule.action {
        Action::Go { kind: own, promotion: Some(to), .. } => format!("{} to {}", kind(*own), kind(to.kind)),
        Action::Go { kind: own, .. } => kind(*own).clone(),
        Action::Drop { piece, .. } => kind(piece.kind).clone(),
        Action::Build { side, .. } => side.letter().into(),
        Action::Send { piece, .. } => kind(piece.kind).clone(),
        Action::Pick { .. } | Action::Pass | Action::Swap => name.clone(),
    };
    let details = Vec::from_iter(
        [&detail, &rule.details.label].into_iter().filter(|&word| !word.is_empty() && word != name).cloned(),
    );
    if details.is_empty() { name.clone() } else { format!("{name}: {}", details.join(", ")) }
}

fn from_module<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("boardwright.arrays")?.getattr(name)
}

#[pymethods]
impl Encoding {
    /// An observation's planes, ranks and files. Rank 1 is at index 0.
    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        self.numbers.planes.shape.into()
    }

    /// What each plane shows.
    #[getter]
    fn planes(&self) -> Vec<String> {
        self.numbers.planes.names.clone()
    }

    /// For each plane, whether it holds only 0 and 1. The others hold counts, clamped to -128..127.
    #[getter]
    fn binary(&self) -> Vec<bool> {
        self.numbers.planes.are_binary()
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.numbers.actions.count()
    }

    /// Each action's rule, origin and target.
    fn action_table<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (rules, steps) = (self.numbers.game.rules(), &self.numbers.actions.seen);
        let longest = rules.turns.iter().map(|turn| turn.moves.len()).max().unwrap_or(0);
        let named = |index| rules.turns.iter().find_map(|turn| Some(rule_name(rules, turn.moves.get(index)?)));
        let cell = |square: Option<_>| square.map_or(-1, |square| self.numbers.planes.cell(square) as i64);
        let column = |of: &dyn Fn(&boardwright_engine::Step) -> i64| PyArray1::from_iter(py, steps.iter().map(of));
        let (rule, names) = (column(&|step| step.rule() as i64), Vec::from_iter((0..longest).filter_map(named)));
        let (origin, target) = (column(&|step| cell(step.origin())), column(&|step| cell(step.target())));
        from_module(py, "ActionTable")?.call1((rule, origin, target, names))
    }

    /// The rotations and reflections that leave the rules as they are. The first changes nothing.
    fn symmetries<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (class, symmetries) = (from_module(py, "Symmetry")?, py.detach(|| self.numbers.symmetries()));
        let indexes = |all: Vec<u32>| Vec::from_iter(all.into_iter().map(i64::from)).into_pyarray(py);
        let made = symmetries.into_iter().map(|symmetry| {
            class.call1((
                symmetry.turn.name(),
                symmetry.is_proved,
                indexes(symmetry.sources),
                indexes(symmetry.actions),
            ))
        });
        made.collect()
    }

    /// Some positions of this game as one `Frame`. One that is over has its result in `rewards`.
    fn observe<'py>(&self, positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, numbers) = (positions.py(), &*self.numbers);
        let nodes = Position::nodes_of(self.game.get(), positions)?;
        let mut frame = Frame::blank(numbers, nodes.len()).map_err(raised)?;
        let (size, count) = (numbers.planes.size(), numbers.actions.count());
        py.detach(|| {
            let mut encoder = Encoder::new(&numbers.game);
            for (row, node) in nodes.iter().enumerate() {
                let mover = node.snapshot().turn();
                frame.players[row] = mover.index() as i8;
                encoder.observe(numbers, node, mover, &mut frame.observations[row * size..][..size]);
                if let Some(outcome) = encoder.mask(numbers, node, &mut frame.masks[row * count..][..count]) {
                    frame.end(row, outcome, true);
                }
            }
        });
        from_module(py, "frame_of")?.call1(arrays(py, numbers, frame)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.import("builtins")?.getattr("getattr")?, (&self.game, "encoding")).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let (name, [planes, ranks, files]) = (&self.numbers.game.rules().name, self.numbers.planes.shape);
        format!("<Encoding of {name}: {planes} × {ranks} × {files}, {} actions>", self.action_count())
    }
}
