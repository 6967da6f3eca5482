//! A compiled game, and its pickle.

use crate::encoding::Encoding;
use crate::error::{Error, raised};
use crate::position::Position;
use boardwright_environment::{Encoder, Node, Options};
use boardwright_explain::RuleSheet;
use boardwright_requests::{Portable, Rulebook};
use boardwright_rules::{Diagnostic, Source};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyInt};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The version of a pickle.
const FORMAT: u32 = 1;

/// A game's rules, checked and compiled to machine code.
///
/// `Game("hex", size=5)` opens a bundled game by name, or else a rules file or an .sbg file by its path. The keywords
/// change the game's options.
#[pyclass(frozen, module = "boardwright")]
pub struct Game {
    pub portable: Portable,
    pub engine: boardwright_engine::Game,
    /// What the checker found can never happen or is never used, each with its source line.
    #[pyo3(get)]
    warnings: Vec<String>,
    pub encoding_options: Options,
    /// Numbering the actions takes time, and can fail in a game that is otherwise fine.
    numbers: PyOnceLock<Arc<boardwright_environment::Encoding>>,
    /// Making a list of new integers would take longer than finding its actions.
    action_objects: PyOnceLock<Vec<Py<PyInt>>>,
    encoder: Mutex<Encoder>,
}

#[derive(Serialize, Deserialize)]
struct Pickle {
    format: u32,
    fingerprint: String,
    rules: Portable,
    #[serde(default)]
    encoding: Options,
}

/// Keywords as the command line's `NAME=VALUE`, where a switch is `on` or `off`.
pub fn settings(keywords: Option<&Bound<PyDict>>) -> PyResult<Vec<(String, String)>> {
    let setting = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
        let value = match value.cast::<PyBool>() {
            Ok(switch) => if switch.is_true() { "on" } else { "off" }.to_owned(),
            Err(_) => value.str()?.extract()?,
        };
        Ok((name.extract()?, value))
    };
    keywords.into_iter().flatten().map(setting).collect()
}

impl Game {
    pub fn compile(rulebook: &Rulebook) -> anyhow::Result<Game> {
        let portable = Portable::of(rulebook)?;
        let checked = portable.rulebook().check()?;
        let engine = anyhow::Context::context(boardwright_engine::Game::new(checked.rules), rulebook.name.clone())?;
        Ok(Game::of(portable, engine, checked.warnings.iter().map(Diagnostic::to_string).collect(), Options::default()))
    }

    pub fn of(portable: Portable, engine: boardwright_engine::Game, warnings: Vec<String>, options: Options) -> Game {
        let encoder = Mutex::new(Encoder::new(&engine));
        Game {
            portable,
            engine,
            warnings,
            encoding_options: options,
            numbers: PyOnceLock::new(),
            action_objects: PyOnceLock::new(),
            encoder,
        }
    }

    #[inline]
    pub fn numbers(&self, py: Python) -> PyResult<&Arc<boardwright_environment::Encoding>> {
        let make = || boardwright_environment::Encoding::new(&self.engine, self.encoding_options).map(Arc::new);
        self.numbers.get_or_try_init(py, || make().map_err(raised))
    }

    #[inline]
    pub fn action_objects(&self, py: Python) -> PyResult<&[Py<PyInt>]> {
        let count = self.numbers(py)?.actions.count();
        Ok(self.action_objects.get_or_init(py, || (0..count).map(|action| PyInt::new(py, action).unbind()).collect()))
    }

    /// No Python code may run while it is held.
    #[inline]
    pub fn encoder(&self) -> MutexGuard<'_, Encoder> {
        self.encoder.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (game, /, **options))]
    fn new(py: Python, game: PathBuf, options: Option<&Bound<PyDict>>) -> PyResult<Game> {
        let options = settings(options)?;
        py.detach(|| Game::compile(&Rulebook::open(&game.to_string_lossy(), options)?)).map_err(raised)
    }

    /// Reads rules, or an SBG game, from text. Such rules can extend only bundled games.
    #[staticmethod]
    #[pyo3(signature = (rules, /, **options))]
    fn from_text(py: Python, rules: &str, options: Option<&Bound<PyDict>>) -> PyResult<Game> {
        let (name, source) = ("rules".to_owned(), Source::from_text("rules", rules));
        let rulebook = Rulebook { name, source, options: settings(options)? };
        py.detach(|| Game::compile(&rulebook)).map_err(raised)
    }

    /// The names of the bundled games.
    #[staticmethod]
    fn bundled() -> Vec<&'static str> {
        boardwright_rules::bundled_names()
    }

    /// The name that the rules give the game.
    #[getter]
    fn name(&self) -> &str {
        &self.engine.rules().name
    }

    /// The bundled game's name or the path that it was opened by.
    #[getter]
    fn source(&self) -> &str {
        &self.portable.name
    }

    /// The text of the rules.
    #[getter]
    fn rules(&self) -> String {
        self.portable.rulebook().source.text().to_owned()
    }

    /// The value of every option, as text.
    #[getter]
    fn options(&self) -> std::collections::BTreeMap<String, String> {
        self.engine.rules().options.iter().cloned().collect()
    }

    /// 2, or 1 in a puzzle.
    #[getter]
    fn players(&self) -> usize {
        self.engine.rules().turns.len()
    }

    /// A hash of the rules and options, which every stored file carries. Games are equal if theirs are, or were in an
    /// earlier release.
    #[getter]
    fn fingerprint(&self) -> String {
        format!("{:016x}", self.engine.rules().fingerprint)
    }

    /// The position at the start.
    fn start(this: Py<Game>) -> PyResult<Position> {
        Ok(Position { node: Node::root(&this.get().engine, None).map_err(raised)?, game: this })
    }

    /// Reads a position as `str` writes it: FEN for the chess family. An impossible one is refused.
    fn position(this: Py<Game>, text: &str) -> PyResult<Position> {
        Ok(Position { node: Node::root(&this.get().engine, Some(text)).map_err(raised)?, game: this })
    }

    /// What the numbers of its observations and actions mean.
    #[getter]
    fn encoding(this: &Bound<Game>) -> PyResult<Encoding> {
        Ok(Encoding { numbers: this.get().numbers(this.py())?.clone(), game: this.clone().unbind() })
    }

    /// The same game with other observations, which its positions and environments then give.
    ///
    /// `history` shows so many earlier positions. `markov` adds the planes that tell apart positions with different legal
    /// moves. `mover_view` turns the second player's board and actions to look like the first's.
    #[pyo3(signature = (*, history = 0, markov = false, mover_view = false))]
    fn with_encoding(&self, py: Python, history: i64, markov: bool, mover_view: bool) -> PyResult<Game> {
        let options = Options { history: history.try_into().unwrap_or(usize::MAX), markov, mover_view };
        let game = Game::of(self.portable.clone(), self.engine.clone(), self.warnings.clone(), options);
        game.numbers(py)?;
        Ok(game)
    }

    /// The rules in plain English, with a diagram of each piece's moves.
    #[pyo3(signature = (*, markdown = false))]
    fn explain(&self, py: Python, markdown: bool) -> String {
        let sheet = py.detach(|| RuleSheet::of(self.engine.rules()));
        if markdown { sheet.to_markdown() } else { sheet.to_text() }
    }

    fn __eq__(&self, other: &Game) -> bool {
        self.__hash__() == other.__hash__()
    }

    /// The oldest fingerprint, so that a game from an earlier release's pickle still equals the one that is bundled.
    pub fn __hash__(&self) -> u64 {
        let rules = self.engine.rules();
        rules.former_fingerprints.first().copied().unwrap_or(rules.fingerprint)
    }

    pub fn __repr__(&self) -> String {
        let options: String = self.portable.options.iter().map(|(name, value)| format!(" {name}={value}")).collect();
        format!("<Game {}{options}>", self.name())
    }

    fn _repr_svg_(&self) -> String {
        boardwright_report::board::Diagram::of(&self.engine.start()).to_document()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let pickle = Pickle {
            format: FORMAT,
            fingerprint: self.fingerprint(),
            rules: self.portable.clone(),
            encoding: self.encoding_options,
        };
        Ok((py.import("boardwright._pickling")?.getattr("game")?, (serde_json::json!(pickle).to_string(),)))
    }
}

#[pyfunction]
pub fn restore_game(py: Python, pickle: &str) -> PyResult<Game> {
    let pickle: serde_json::Value = serde_json::from_str(pickle).map_err(raised)?;
    if pickle["format"] != FORMAT {
        let format = &pickle["format"];
        return Err(Error::new_err(format!("the game is in format {format}, and this version reads format {FORMAT}")));
    }
    let Pickle { fingerprint, rules, encoding, .. } = serde_json::from_value(pickle).map_err(raised)?;
    let game = py.detach(|| Game::compile(&rules.rulebook())).map_err(raised)?;
    if !u64::from_str_radix(&fingerprint, 16).is_ok_and(|stored| game.engine.rules().answers_to(stored)) {
        return Err(Error::new_err(format!(
            "the rules of {} no longer have the fingerprint {fingerprint}",
            rules.name
        )));
    }
    Ok(Game { encoding_options: encoding, ..game })
}
