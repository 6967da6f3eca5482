//! A game under way.

use crate::error::{Error, raised};
use crate::game::Game;
use crate::seed::seeded;
use crate::waiting::playing;
use boardwright_engine::{Line, Outcome, Step, Tally};
use boardwright_environment::Node;
use boardwright_rules::{Player, Square};
use numpy::ndarray::Array3;
use numpy::{PyArray1, PyArray3, ToPyArray};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

/// A position, with the moves that led to it. `Game.start` and `Game.position` make one.
///
/// `str` gives text that `Game.position` reads. Positions are equal, and hash alike, if their games, that text and any
/// move under way are the same, whatever led to them. `history_key` tells those apart whose earlier positions matter.
#[pyclass(module = "boardwright")]
pub struct Position {
    /// The game that this is a position of.
    #[pyo3(get)]
    pub game: Py<Game>,
    pub node: Arc<Node>,
}

type Pickle = (Py<Game>, Option<String>, Vec<String>, Vec<String>);

impl Position {
    /// The nodes of some positions, which must all be of this game.
    pub fn nodes_of(game: &Game, positions: &Bound<PyAny>) -> PyResult<Vec<Arc<Node>>> {
        let node = |item: PyResult<Bound<PyAny>>| {
            let item = item?;
            let refusal = || Error::new_err(format!("{item:?} is not a position of {}", game.__repr__()));
            let position = item.cast::<Position>().map_err(|_| refusal())?.try_borrow()?;
            let fingerprint = |game: &Game| game.engine.rules().fingerprint;
            match position.game.get() {
                own if fingerprint(own) == fingerprint(game) => Ok(position.node.clone()),
                // An earlier release's rules lay their states out in their own way.
                own if own.__hash__() == game.__hash__() => {
                    let line = position.line();
                    replayed(game, line.start(), line.moves(), &[])
                }
                _ => Err(refusal()),
            }
        };
        positions.try_iter()?.map(node).collect()
    }

    pub fn text(&self) -> String {
        self.ask(|position| position.to_string())
    }

    pub fn line(&self) -> Line {
        self.node.line(&self.game.get().engine)
    }

    fn at(&self, py: Python, node: Arc<Node>) -> Position {
        Position { game: self.game.clone_ref(py), node }
    }

    fn ask<T>(&self, question: impl FnOnce(&mut boardwright_engine::Position) -> T) -> T {
        question(self.game.get().encoder().cursor.visit(&self.node))
    }

    fn with_history(&self) -> boardwright_engine::Position {
        self.game.get().encoder().cursor.visit_with_history(&self.node).clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.get().encoder().steps(&self.node).1
    }

    fn mover(&self) -> Player {
        self.node.snapshot().turn()
    }

    pub fn legal_step(&self, py: Python, action: i64) -> PyResult<Step> {
        let game = self.game.get();
        let (numbers, mut encoder) = (game.numbers(py)?, game.encoder());
        let step = encoder.legal_step(numbers, &self.node, action);
        drop(encoder);
        step.ok_or_else(|| match self.ending() {
            Some(ending) => Error::new_err(format!("action {action} is not legal: the game is over ({ending})")),
            None if self.turn() == "chance" => Error::new_err(format!(
                "action {action} is not legal at a roll; `rolled()` makes it, and `chances()` lists its outcomes"
            )),
            None => Error::new_err(format!("action {action} is not legal here; `actions()` lists those that are")),
        })
    }

    fn step_names(&self, steps: &[Step]) -> Vec<String> {
        steps.iter().map(|&step| self.game.get().engine.move_name(self.mover(), &[step])).collect()
    }

    /// The steps that remain of a move, which is named whole or from here on.
    pub fn steps_of(&self, name: &str) -> PyResult<Vec<Step>> {
        let (cursor, taken) = (&mut self.game.get().encoder().cursor, self.node.begun());
        let end = cursor.after(self.node.between_moves(), name).or_else(|error| match self.node.is_mid_move {
            true => cursor.after(&self.node, name).map_err(|_| error),
            false => Err(error),
        });
        let end = end.map_err(raised)?;
        let steps = Vec::from_iter(end.parent().into_iter().flat_map(Node::begun).chain(end.last_step()));
        let rest = steps.strip_prefix(&taken[..]).map(<[Step]>::to_vec);
        rest.ok_or_else(|| Error::new_err(format!("`{name}` does not finish the move under way")))
    }

    /// What equality compares.
    fn identity(&self) -> (u64, String, Vec<Step>) {
        let text = self.game.get().encoder().cursor.visit(self.node.between_moves()).to_string();
        (self.game.get().__hash__(), text, self.node.begun())
    }
}

#[pymethods]
impl Position {
    /// Who is to move: "first" or "second", or "chance" at a roll.
    #[getter]
    fn turn(&self) -> String {
        let is_roll = self.ask(|position| position.is_roll() && position.outcome().is_none());
        if is_roll { "chance".into() } else { self.mover().to_string() }
    }

    /// At a roll, each outcome's probability by its name, which `play` takes. Otherwise it is empty.
    fn chances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.ask(|position| position.named_rolls()).into_py_dict(py)
    }

    /// A new position, with every roll that is due made. They are fresh each time, unless a seed fixes them.
    #[pyo3(signature = (*, seed = None))]
    fn rolled(&self, py: Python, seed: Option<u64>) -> PyResult<Position> {
        let (mut rng, mut node) = (seeded(py, seed)?, self.node.clone());
        let cursor = &mut self.game.get().encoder().cursor;
        while let Some(step) = cursor.visit(&node).roll(&mut rng) {
            node = cursor.child(&node, step).map_err(raised)?;
        }
        Ok(self.at(py, node))
    }

    /// Each of the rules' numbers on cells by its name, and then by the square's. Zeros are left out.
    fn numbers(&self) -> BTreeMap<String, BTreeMap<String, u32>> {
        let rules = self.game.get().engine.rules();
        self.ask(|position| {
            let values = |index| rules.board.squares.iter().map(move |square| (square, index));
            let entry = |(square, index): (Square, usize)| (square.to_string(), position.number_on(index, square));
            let named = |index: usize| {
                (rules.numbers[index].name.clone(), values(index).map(entry).filter(|entry| entry.1 > 0).collect())
            };
            rules.declared_numbers().map(named).collect()
        })
    }

    /// The letters of each square's pieces, from the top down.
    fn stacks(&self) -> BTreeMap<String, String> {
        let rules = self.game.get().engine.rules();
        self.ask(|position| {
            let letters =
                |square| String::from_iter(position.stack(square).into_iter().map(|piece| rules.letter(piece)));
            rules
                .board
                .squares
                .iter()
                .map(|square| (square.to_string(), letters(square)))
                .filter(|entry| !entry.1.is_empty())
                .collect()
        })
    }

    /// Whose turn it is, at a roll too, as a number: 0 or 1.
    #[getter]
    fn player(&self) -> usize {
        self.mover().index()
    }

    /// "first", "second" or "draw", or None while the game goes on.
    #[getter]
    fn result(&self) -> Option<String> {
        Some(self.outcome()?.winner.map_or("draw".to_owned(), |winner| winner.to_string()))
    }

    /// The name of the rule that ended the game, or None while it goes on.
    #[getter]
    fn ending(&self) -> Option<String> {
        Some(self.outcome()?.reason.describe(self.game.get().engine.rules()))
    }

    /// The first player's points less the second's, or None in a game that counts none.
    #[getter]
    fn margin(&self) -> Option<f64> {
        self.ask(|position| position.margin())
    }

    /// The text of the position that `history` begins from, or None if that is the game's start.
    #[getter]
    fn origin(&self) -> Option<String> {
        let root = self.node.lineage().last().unwrap_or(&self.node);
        root.line(&self.game.get().engine).start().map(str::to_owned)
    }

    /// The whole moves played so far.
    #[getter]
    fn history(&self) -> Vec<String> {
        self.node.between_moves().line(&self.game.get().engine).moves().to_vec()
    }

    /// The steps so far of a move of several, each as its part of the move's name. It is empty between moves.
    #[getter]
    fn begun(&self) -> Vec<String> {
        self.step_names(&self.node.begun())
    }

    /// For a transposition table: 64 bits for the board, the turn and all else that the rules can read there. It leaves
    /// out the earlier positions, and the number of moves played unless the rules ask for it.
    #[getter]
    fn key(&self) -> u64 {
        self.ask(|position| position.key())
    }

    /// `key`, with the plies left and any earlier positions that the rules can look back on. Positions that share it
    /// go on alike, whatever is played.
    #[getter]
    fn history_key(&self) -> u64 {
        self.game.get().encoder().cursor.visit_with_history(&self.node).history_key()
    }

    /// Each piece's letter by the name of its square. The first player's are in upper case.
    fn pieces(&self) -> BTreeMap<String, char> {
        let rules = self.game.get().engine.rules();
        self.ask(|position| {
            let entry = |square| Some((format!("{square}"), rules.letter(position.occupant(square)?)));
            rules.board.squares.iter().filter_map(entry).collect()
        })
    }

    /// The legal moves in alphabetical order, or the ways to finish the one under way. A finished game has none.
    fn moves(&self) -> PyResult<Vec<String>> {
        self.ask(|position| position.move_names()).map_err(raised)
    }

    /// Plays moves such as "e2e4". If any is not legal, the position stays as it was.
    #[pyo3(signature = (*moves))]
    fn play(&mut self, py: Python, moves: Vec<String>) -> PyResult<()> {
        self.after(py, moves).map(|next| self.node = next.node)
    }

    /// A new position, with these moves played.
    #[pyo3(signature = (*moves))]
    fn after(&self, py: Python, moves: Vec<String>) -> PyResult<Position> {
        let cursor = &mut self.game.get().encoder().cursor;
        let node = moves.iter().try_fold(self.node.clone(), |node, name| cursor.after(&node, name));
        Ok(self.at(py, node.map_err(raised)?))
    }

    /// Takes back the last move, or as much of one as has been played, and returns it. None if nothing was played.
    fn undo(&mut self) -> Option<String> {
        let (parent, last) = self.node.parent().zip(self.node.last_step())?;
        let (steps, node) = ([parent.begun(), vec![last]].concat(), parent.between_moves().clone());
        self.node = node;
        Some(self.step_names(&steps).concat())
    }

    /// An equal position with the same history.
    fn copy(&self, py: Python) -> Position {
        self.at(py, self.node.clone())
    }

    /// Planes, ranks and files, as in the environments. `player` is 0 or 1, and by default the one to move.
    #[pyo3(signature = (player = None))]
    fn observation<'py>(&self, py: Python<'py>, player: Option<i64>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let viewer = player.map_or(Some(self.mover()), |index| Player::BOTH.get(usize::try_from(index).ok()?).copied());
        let viewer = viewer.ok_or_else(|| Error::new_err("`player` is 0 for the first player, or 1 for the second"))?;
        let numbers = self.game.get().numbers(py)?;
        let mut planes = Array3::zeros(numbers.planes.shape);
        self.game.get().encoder().observe(numbers, &self.node, viewer, planes.as_slice_mut().expect("it is in order"));
        Ok(planes.to_pyarray(py))
    }

    /// For each of the game's actions, whether it is legal.
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let numbers = self.game.get().numbers(py)?;
        let mut mask = vec![false; numbers.actions.count()];
        self.game.get().encoder().mask(numbers, &self.node, &mut mask);
        Ok(PyArray1::from_vec(py, mask))
    }

    /// The legal actions in rising order. Each is one step, so a move of several takes several.
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let game = self.game.get();
        let (number, objects) = (game.numbers(py)?.actions.numbers(self.mover()), game.action_objects(py)?);
        let mut actions = Vec::from_iter(game.encoder().steps(&self.node).0.iter().map(|&step| number(step) as u32));
        actions.sort_unstable();
        PyList::new(py, actions.iter().map(|&action| &objects[action as usize]))
    }

    /// A new position, after one action. It may be in the middle of a move, with the same player to act.
    fn child(&self, py: Python, action: i64) -> PyResult<Position> {
        let step = self.legal_step(py, action)?;
        let node = self.game.get().encoder().cursor.child(&self.node, step);
        Ok(self.at(py, node.map_err(raised)?))
    }

    /// A legal action's part of its move's name, such as "e2e4".
    fn action_name(&self, py: Python, action: i64) -> PyResult<String> {
        Ok(self.step_names(&[self.legal_step(py, action)?]).concat())
    }

    /// The actions that play a move, or that finish it if it is under way.
    #[pyo3(signature = (r#move))]
    fn actions_of(&self, py: Python, r#move: &str) -> PyResult<Vec<usize>> {
        if self.turn() == "chance" {
            return Err(Error::new_err("a roll's outcome is no action; give it to `play` or `after`"));
        }
        let number = self.game.get().numbers(py)?.actions.numbers(self.mover());
        Ok(self.steps_of(r#move)?.into_iter().map(number).collect())
    }

    /// The number of sequences of exactly `depth` moves, ignoring the rules that only declare a draw.
    fn perft(this: &Bound<Position>, depth: u16) -> PyResult<u64> {
        let mut position = this.try_borrow()?.with_history();
        playing(this.py(), &position.game().clone(), |context| position.perft_until(depth.into(), || context.is_over()))
    }

    /// Plays uniformly random games from here, and counts `first`, `second`, `draw` and `plies`. They are
    /// fresh each time, unless a seed fixes them.
    #[pyo3(signature = (games, *, seed = None))]
    fn playouts(this: &Bound<Position>, games: u64, seed: Option<u64>) -> PyResult<BTreeMap<&'static str, u64>> {
        const AT_ONCE: u64 = 32;
        let mut position = this.try_borrow()?.with_history();
        let mut rng = seeded(this.py(), seed)?;
        let Tally { wins: [first, second], draws, plies, .. } =
            playing(this.py(), &position.game().clone(), |context| {
                let mut tally = Tally::default();
                while tally.games() < games && !context.is_stopped() {
                    tally = tally + position.playouts(&mut rng, AT_ONCE.min(games - tally.games()));
                }
                tally
            })?;
        Ok([("first", first), ("second", second), ("draw", draws), ("plies", plies)].into())
    }

    /// The board drawn in plain text.
    fn diagram(&self) -> String {
        self.ask(|position| position.diagram())
    }

    fn __str__(&self) -> String {
        self.text()
    }

    fn __repr__(&self) -> String {
        let begun = if self.node.is_mid_move { format!(", after {}…", self.begun().concat()) } else { String::new() };
        format!("<Position of {}: {}{begun}>", self.game.get().engine.rules().name, self.__str__())
    }

    fn __eq__(&self, other: &Position) -> bool {
        Arc::ptr_eq(&self.node, &other.node) || self.identity() == other.identity()
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.identity())
    }

    fn __copy__(&self, py: Python) -> Position {
        self.copy(py)
    }

    fn __deepcopy__(&self, memo: &Bound<PyAny>) -> Position {
        self.copy(memo.py())
    }

    fn _repr_svg_(&self) -> String {
        self.ask(|position| boardwright_report::board::Diagram::of(position).to_document())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickle)> {
        let pickle = (self.game.clone_ref(py), self.origin(), self.history(), self.begun());
        Ok((py.import("boardwright._pickling")?.getattr("position")?, pickle))
    }
}

#[pyfunction]
pub fn restore_position(
    game: Py<Game>,
    origin: Option<&str>,
    history: Vec<String>,
    begun: Vec<String>,
) -> PyResult<Position> {
    Ok(Position { node: replayed(game.get(), origin, &history, &begun)?, game })
}

/// The moves stay whole, even past a repetition that the release which stored them did not count.
fn replayed(game: &Game, origin: Option<&str>, history: &[String], begun: &[String]) -> PyResult<Arc<Node>> {
    let mut line = Line::new(&game.engine, origin).map_err(raised)?;
    let (mut ahead, mut legal) = (line.position.clone(), Vec::new());
    ahead.play_past_draws();
    for name in history {
        line.play(&ahead.play_named(name).map_err(raised)?);
    }
    for name in begun {
        line.position.steps(&mut legal);
        let step = legal.iter().find(|&&step| game.engine.move_name(line.position.turn(), &[step]) == *name);
        line.play_step(*step.ok_or_else(|| Error::new_err(format!("`{name}` is not a legal step")))?);
    }
    game.encoder().cursor.follow(&line).map_err(raised)
}
