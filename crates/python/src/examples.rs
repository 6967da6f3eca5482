//! Games as arrays of examples, a batch at a time, from self-play or from files.

use crate::error::{Error, raised};
use crate::game::Game;
use crate::player::Player;
use crate::position::Position;
use crate::requests::pool;
use crate::waiting::playing;
use anyhow::{Result, anyhow};
use boardwright_arena::contest::openings::opening;
use boardwright_arena::{Dice, Halt, play};
use boardwright_engine::{Line, Rng, Step};
use boardwright_environment::{Encoder, Encoding, Frame, Node};
use boardwright_players::Entrant;
use boardwright_records::{Filter, Games, Winner};
use boardwright_requests::FilterArgs;
use boardwright_work::Context;
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyTuple;
use rayon::prelude::*;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

/// Each thread plays so many games at a time.
const GAMES_A_THREAD: u64 = 4;

/// One step of a game, and what came of it.
struct Example {
    node: Arc<Node>,
    step: Step,
    /// For the player to move. Each is NaN where it is not known.
    result: f32,
    value: f32,
    game: u64,
}

enum Source {
    SelfPlay {
        start: Box<Line>,
        player: Arc<Entrant>,
        games: u64,
        opening_plies: u32,
        seed: u64,
        pool: rayon::ThreadPool,
    },
    Files {
        waiting: VecDeque<PathBuf>,
        open: Option<Box<Games<'static>>>,
        filter: Filter,
    },
}

/// What `self_play` and `examples` read their batches from.
#[pyclass(frozen, module = "boardwright._native")]
pub struct Stream(Mutex<State>);

struct State {
    encoding: Arc<Encoding>,
    encoder: Encoder,
    source: Source,
    /// How many games have been taken from the source.
    games: u64,
    ready: VecDeque<Example>,
    /// What was wrong with the games that were skipped since the last batch.
    skipped: Vec<String>,
}

impl State {
    /// Queues the steps of one game. Those with no value, not even NaN, are played and left out.
    fn add(
        &mut self,
        mut node: Arc<Node>,
        steps: impl Iterator<Item = (Step, Option<f32>)>,
        result: Option<Winner>,
    ) -> Result<()> {
        for (step, value) in steps {
            let own = Winner::from(node.snapshot().turn());
            let result = result.map_or(f32::NAN, |result| {
                if result == Winner::Draw {
                    0.0
                } else if result == own {
                    1.0
                } else {
                    -1.0
                }
            });
            let next = self.encoder.cursor.child(&node, step)?;
            let is_choice = !self.encoder.cursor.visit(&node).is_roll();
            self.ready.extend(value.filter(|_| is_choice).map(|value| Example {
                node,
                step,
                result,
                value,
                game: self.games,
            }));
            node = next;
        }
        self.games += 1;
        Ok(())
    }

    /// Takes more games from the source, and says whether it had any.
    fn refill(&mut self, context: &Context) -> Result<bool> {
        let game = self.encoding.game.clone();
        match &mut self.source {
            Source::SelfPlay { start, player, games, opening_plies, seed, pool } => {
                let numbers = self.games..(*games).min(self.games + GAMES_A_THREAD * pool.current_num_threads() as u64);
                let one =
                    |number| play_itself(start, player, *opening_plies, &mut Rng::for_job(*seed, number), context);
                let played: Vec<_> = pool.install(|| numbers.into_par_iter().map(one).collect::<Result<_>>())?;
                let has_any = !played.is_empty();
                for (mut line, values) in played {
                    let result =
                        line.position.outcome().filter(|it| it.is_result(game.rules())).map(|it| it.winner.into());
                    self.add(Node::root(&game, line.start())?, line.steps().iter().copied().zip(values), result)?;
                }
                Ok(has_any)
            }
            Source::Files { waiting, open, filter } => {
                let Some(read) = open.as_mut().and_then(Iterator::next) else {
                    let Some(path) = waiting.pop_front() else { return Ok(false) };
                    let games = open.insert(Games::open(&path, &game)?.filtered(filter.clone()).into());
                    self.skipped.extend(games.warning());
                    return Ok(true);
                };
                match read {
                    Ok(recorded) => {
                        let mut position = recorded.position(&game);
                        let (root, filter) = (Node::beginning(&position, recorded.start.is_none()), filter.clone());
                        let (mut legal, mut plain) = (Vec::new(), game.restore(position.snapshot()));
                        // People play on past draws that nobody claimed, where the environments' game is over.
                        let steps = recorded.steps.iter().map_while(|&step| {
                            plain.steps_or_rolls(&mut legal).is_none().then_some(())?;
                            let is_wanted = filter.admits_move(&recorded, &position);
                            position.play_unchecked(step);
                            plain.play_unchecked(step);
                            Some((step, is_wanted.then_some(f32::NAN)))
                        });
                        self.add(root, steps, recorded.result)?;
                    }
                    Err(fault) => self.skipped.push(format!("skipped {fault}")),
                }
                Ok(true)
            }
        }
    }
}

/// One game, with the player's value before each step that it chose.
fn play_itself(
    start: &Line,
    player: &Entrant,
    opening_plies: u32,
    rng: &mut Rng,
    context: &Context,
) -> Result<(Line, Vec<Option<f32>>)> {
    let (mut line, mut players, mut values) =
        (opening(start, opening_plies, rng), [(player.make)()?, (player.make)()?], Vec::new());
    let mut dice = Dice::new(rng.clone().next_u64(), 0);
    let ended = play(
        &mut line,
        u32::MAX,
        context,
        |at| dice.roll(at),
        |line, steps| {
            let found = players[line.position.turn().index()].search(line, steps, rng, context, None)?;
            values.resize(line.steps().len(), None);
            values.push(Some(found.value.map_or(f32::NAN, |value| value as f32)));
            Ok(found.step)
        },
    );
    match ended {
        Ok(_) => Ok((line, values)),
        Err(Halt::Forfeit(forfeit)) => Err(anyhow!("{} gave no move: {forfeit}", player.name)),
        Err(_) => Err(anyhow!("interrupted")),
    }
}

impl Stream {
    fn of(py: Python, game: &Game, source: Source) -> PyResult<Stream> {
        let (encoding, encoder) = (game.numbers(py)?.clone(), Encoder::new(&game.engine));
        Ok(Stream(Mutex::new(State {
            encoding,
            encoder,
            source,
            games: 0,
            ready: VecDeque::new(),
            skipped: Vec::new(),
        })))
    }
}

#[pymethods]
impl Stream {
    #[staticmethod]
    fn self_play(
        start: &Bound<Position>,
        player: &Player,
        games: u64,
        opening_plies: u32,
        seed: u64,
        threads: Option<i64>,
    ) -> PyResult<Stream> {
        let py = start.py();
        let (game, mut start) = start.try_borrow().map(|own| (own.game.clone_ref(py), own.line()))?;
        boardwright_requests::refuse_if_over(&mut start.position).map_err(raised)?;
        let own = game.clone_ref(py);
        let (player, pool) = (py.detach(|| player.entrant(own)).map_err(raised)?, pool(threads)?);
        Stream::of(py, game.get(), Source::SelfPlay { start: start.into(), player, games, opening_plies, seed, pool })
    }

    #[staticmethod]
    fn of_files(py: Python, game: &Game, files: Vec<PathBuf>, filter: &str) -> PyResult<Stream> {
        let filter = serde_json::from_str::<FilterArgs>(filter).map_err(raised)?.filter().map_err(raised)?;
        if let Some(missing) = files.iter().find(|path| !path.exists()) {
            return Err(Error::new_err(format!("there is no file {}", missing.display())));
        }
        Stream::of(py, game, Source::Files { waiting: files.into(), open: None, filter })
    }

    /// Up to so many examples, and what went wrong in reading them. There are none once the games have run out.
    fn take<'py>(&self, py: Python<'py>, most: i64) -> PyResult<(Bound<'py, PyTuple>, Vec<String>)> {
        let state = &mut *self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        let (encoding, most) = (state.encoding.clone(), usize::try_from(most).unwrap_or(0));
        let (size, count) = (encoding.planes.size(), encoding.actions.count());
        let filled = playing(py, &encoding.game, |context| {
            Frame::check_size(&encoding, most)?;
            while state.ready.len() < most && !context.is_stopped() && state.refill(context)? {}
            let examples =
                Vec::from_iter(state.ready.drain(..if context.is_stopped() { 0 } else { most.min(state.ready.len()) }));
            let mut frame = Frame::blank(&encoding, examples.len())?;
            for (row, Example { node, .. }) in examples.iter().enumerate() {
                let mover = node.snapshot().turn();
                frame.players[row] = mover.index() as i8;
                state.encoder.observe(&encoding, node, mover, &mut frame.observations[row * size..][..size]);
                state.encoder.mask(&encoding, node, &mut frame.masks[row * count..][..count]);
            }
            anyhow::Ok((examples, frame))
        });
        let (examples, frame) = filled?.map_err(raised)?;
        let action = |it: &Example| encoding.actions.numbers(it.node.snapshot().turn())(it.step) as i64;
        let [planes, ranks, files] = encoding.planes.shape;
        let arrays = (
            frame.observations.into_pyarray(py).reshape([examples.len(), planes, ranks, files])?,
            frame.masks.into_pyarray(py).reshape([examples.len(), count])?,
            frame.players.into_pyarray(py),
            Vec::from_iter(examples.iter().map(action)).into_pyarray(py),
            Vec::from_iter(examples.iter().map(|it| it.result)).into_pyarray(py),
            Vec::from_iter(examples.iter().map(|it| it.value)).into_pyarray(py),
            Vec::from_iter(examples.iter().map(|it| it.game as i64)).into_pyarray(py),
        );
        Ok((arrays.into_pyobject(py)?, std::mem::take(&mut state.skipped)))
    }
}
