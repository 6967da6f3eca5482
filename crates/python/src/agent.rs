//! Python objects as players.

use crate::error::Error;
use crate::game::Game;
use crate::position::Position;
use anyhow::Context as _;
use boardwright_arena::Description;
use boardwright_engine::{Line, Rng, Step};
use boardwright_environment::{Node, Options};
use boardwright_players::{Entrant, Forfeit, Found, Player, Report};
use boardwright_requests::{Agents, Portable, Rulebook};
use boardwright_work::Context;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

/// The agents of one request.
#[derive(Clone)]
pub struct Guests(Arc<Shared>);

struct Shared {
    /// Each one's `best`, by name.
    methods: BTreeMap<String, Py<PyAny>>,
    /// The encoding of the positions that they are given.
    options: Options,
    context: Context,
    /// The first exception. It is held during each call, since few agents could be called from two threads at once.
    fault: Mutex<Option<PyErr>>,
}

impl Guests {
    pub fn new(methods: BTreeMap<String, Py<PyAny>>, options: Options, context: Context) -> Guests {
        Guests(Arc::new(Shared { methods, options, context, fault: Mutex::new(None) }))
    }

    pub fn fault(&self) -> Option<PyErr> {
        self.0.fault.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl std::fmt::Debug for Guests {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.0.methods.keys()).finish()
    }
}

impl Agents for Guests {
    fn entrant(
        &self,
        player: &Description,
        rulebook: &Rulebook,
        engine: &boardwright_engine::Game,
    ) -> anyhow::Result<Entrant> {
        let name =
            player.get("name").filter(|name| self.0.methods.contains_key(*name)).context("no such agent was given")?;
        let game = Game::of(Portable::of(rulebook)?, engine.clone(), Vec::new(), self.0.options);
        let (game, guests, name) = (Arc::new(Python::attach(|py| Py::new(py, game))?), self.0.clone(), name.to_owned());
        Ok(Entrant::new(player, move || {
            Ok(Agent {
                name: name.clone(),
                game: game.clone(),
                guests: guests.clone(),
                next: None,
                planned: VecDeque::new(),
            })
        }))
    }
}

struct Agent {
    name: String,
    game: Arc<Py<Game>>,
    guests: Arc<Shared>,
    /// Where its last step led, and the steps that remain of a move that it named whole.
    next: Option<Arc<Node>>,
    planned: VecDeque<Step>,
}

impl Agent {
    fn step(&mut self, py: Python, line: &Line) -> PyResult<Step> {
        let game = self.game.get();
        // A move under way is played on the line's position alone.
        let node = match self.next.take().filter(|node| node.is_mid_move && line.position.is_mid_move()) {
            Some(node) => node,
            None => {
                self.planned.clear();
                game.encoder().cursor.follow(line).map_err(crate::error::raised)?
            }
        };
        let position = Position { game: self.game.clone_ref(py), node };
        if self.planned.is_empty() {
            let given = Position { game: self.game.clone_ref(py), node: position.node.clone() };
            let answer = self.guests.methods[&self.name].bind(py).call1((given,))?;
            self.planned = steps_of(&answer, &position).map(VecDeque::from).map_err(|cause| {
                Error::new_err(format!("{} answered {answer:?} in {}: {}", self.name, position.text(), cause.value(py)))
            })?;
        }
        let step = self.planned.pop_front().expect("a move has a step");
        self.next = Some(game.encoder().cursor.child(&position.node, step).map_err(crate::error::raised)?);
        Ok(step)
    }
}

/// An answer is an action, a move's name, or what `Player.best` gives.
fn steps_of(answer: &Bound<PyAny>, position: &Position) -> PyResult<Vec<Step>> {
    let named = answer.cast::<PyDict>().ok().and_then(|decision| decision.get_item("move").ok().flatten());
    let answer = named.as_ref().unwrap_or(answer);
    match (answer.extract::<String>(), answer.extract::<i64>()) {
        (Ok(name), _) => position.steps_of(&name),
        (_, Ok(action)) if !answer.is_instance_of::<PyBool>() => Ok(vec![position.legal_step(answer.py(), action)?]),
        _ => Err(Error::new_err("`best` must return an action, which is a whole number, or a move's name")),
    }
}

impl Player for Agent {
    fn search(
        &mut self,
        line: &mut Line,
        steps: &[Step],
        _: &mut Rng,
        context: &Context,
        _: Report,
    ) -> Result<Found, Forfeit> {
        let guests = self.guests.clone();
        let mut fault = guests.fault.lock().unwrap_or_else(PoisonError::into_inner);
        if fault.is_none() && !context.is_stopped() {
            match Python::attach(|py| self.step(py, line)) {
                Ok(step) => return Ok(Found::new(step)),
                Err(error) => *fault = Some(error),
            }
            guests.context.stop();
        }
        // A step that is chosen after a stop is not played.
        Ok(Found::new(steps[0]))
    }
}
