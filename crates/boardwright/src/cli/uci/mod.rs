mod go;
mod info;

use super::common::Shared;
use super::output::print;
use super::stdin;
use anyhow::{Result, anyhow};
use boardwright_arena::{Description, HELP, MAX_THREADS, PlayerKind};
use boardwright_engine::{Game, Line, Rng};
use boardwright_players::outside::skip_turn;
use boardwright_players::outside::uci::{NULL_MOVE, from_uci, to_uci};
use boardwright_players::{Analysis, Decision, Player};
use boardwright_requests::{GameArgs, settings};
use boardwright_work::Context;
use go::Go;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

/// Serve as an engine over the Universal Chess Interface, for any game
#[derive(clap::Args)]
#[command(after_help = format!("Example:\n  boardwright uci chess strong:model=chess.model\n\n{}", HELP))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Limits given here are used in place of those sent with `go` [default: strong, with the model GAME.model if there is one]
    player: Option<String>,
}

struct Server<'scope, 'env> {
    args: &'env GameArgs,
    player: Description,
    kept: &'env Kept,
    scope: &'scope Scope<'scope, 'env>,
    seed: u64,
    game: Game,
    line: Result<Line, boardwright_engine::Error>,
    /// The `Ponder` option: `bestmove` also names the reply that is expected.
    names_reply: bool,
    search: Option<Search<'scope>>,
}

/// The strong player of the last search, which keeps its table or tree for the next that has the same description.
type Kept = Mutex<Option<(Description, Box<dyn Player>)>>;

/// A search under way.
struct Search<'scope> {
    thread: ScopedJoinHandle<'scope, Result<()>>,
    context: Context,
    /// While this lasts the search keeps its answer back, as it must when pondering or infinite.
    hold: Option<Sender<()>>,
    /// The time that the move has once pondering ends.
    time_after_hit: Option<Duration>,
    deadline: Option<Instant>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<()> {
    let (named, context) = (args.player.as_deref().map(settings::player).transpose()?, Context::default());
    let game = args.game.load(&context)?;
    anyhow::ensure!(!game.rules().has_dice(), "UCI cannot serve a game with dice");
    let player = named.map_or_else(|| args.game.usual_player(&game, &context), Ok)?.with_all_threads();
    args.game.entrant(&player.to_string(), &game)?;
    let kept = Kept::default();
    let (requests, line) = (stdin::lines(), Line::new(&game, None));
    std::thread::scope(|scope| {
        let mut server = Server {
            args: &args.game,
            player,
            kept: &kept,
            scope,
            seed: shared.seed.0,
            game,
            line,
            names_reply: false,
            search: None,
        };
        server.begin_game()?;
        loop {
            match requests.recv_timeout(server.time_left()) {
                Ok(request) => {
                    // A carriage return alone also ends a command.
                    for request in request.split('\r') {
                        if !server.obey(request)? {
                            return Ok(());
                        }
                    }
                }
                Err(RecvTimeoutError::Timeout) => server.stop()?,
                Err(RecvTimeoutError::Disconnected) => return server.finish(),
            }
        }
    })?;
    Ok(context.check_overflow()?)
}

impl Server<'_, '_> {
    /// Says whether to go on.
    fn obey(&mut self, request: &str) -> Result<bool> {
        let words: Vec<_> = request.split_whitespace().skip_while(|word| !COMMANDS.contains(word)).collect();
        match words[..] {
            ["uci", ..] => print(format_args!(
                "id name Boardwright {}\nid author The Boardwright maintainers\n\
                 option name Ponder type check default false\n{}uciok",
                env!("CARGO_PKG_VERSION"),
                self.player.get("threads").map_or_else(String::new, |threads| {
                    format!("option name Threads type spin default {threads} min 1 max {MAX_THREADS}\n")
                })
            ))?,
            ["isready", ..] => print("readyok")?,
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("ponder") => {
                self.names_reply = value.eq_ignore_ascii_case("true");
            }
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("threads") => {
                if let (Ok(threads @ 1..=MAX_THREADS), PlayerKind::Strong) = (value.parse(), self.player.kind()) {
                    self.player = self.player.clone().with("threads", threads);
                    self.begin_game()?;
                }
            }
            ["ucinewgame", ..] => self.begin_game()?,
            ["position", ref rest @ ..] => self.line = set_up(&self.game, rest),
            ["go", ref words @ ..] => self.finish().and_then(|()| self.go(words))?,
            ["ponderhit", ..] => {
                if let Some(search) = &mut self.search {
                    search.hold = None;
                    search.deadline = search.time_after_hit.map(|time| Instant::now() + time);
                }
            }
            ["stop", ..] => self.stop()?,
            ["quit", ..] => return self.stop().map(|()| false),
            _ => {}
        }
        Ok(true)
    }

    /// Makes the strong player now, so that its first move is not late.
    fn begin_game(&mut self) -> Result<()> {
        if self.player.kind() == PlayerKind::Strong {
            self.finish()?;
            let timed = Go::read(&["movetime", "1"], &mut Line::from_start(&self.game), &self.player).player;
            let player = self.args.player(&timed.to_string(), &self.game)?;
            *self.kept.lock().unwrap_or_else(PoisonError::into_inner) = Some((timed, player));
        }
        Ok(())
    }

    fn time_left(&self) -> Duration {
        let deadline = self.search.as_ref().and_then(|search| search.deadline);
        deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Has any search answer now.
    fn stop(&mut self) -> Result<()> {
        let Some(Search { thread, context, hold, .. }) = self.search.take() else { return Ok(()) };
        context.stop();
        drop(hold);
        thread.join().map_err(|_| anyhow!("the search failed"))?
    }

    /// Lets a search that has an end reach it, and stops any other.
    fn finish(&mut self) -> Result<()> {
        while self.search.as_ref().is_some_and(|search| search.hold.is_none() && !search.thread.is_finished())
            && !self.time_left().is_zero()
        {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.stop()
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        let mut line = match &self.line {
            Ok(line) => line.clone(),
            Err(error) => return print(no_move(error)),
        };
        let (args, kept, go) = (self.args, self.kept, Go::read(words, &mut line, &self.player));
        // The clock is running already, while the player is made.
        let (context, (hold, released)) = (Context::default().within(go.time.filter(|_| !go.is_held)), channel::<()>());
        let (flag, seed, names_reply) = (context.clone(), self.seed, self.names_reply);
        let (hold, time_after_hit) = (go.is_held.then_some(hold), go.time.filter(|_| go.is_held));
        let thread = self.scope.spawn(move || {
            let answer = think(args, kept, &go, &mut line, seed, &flag);
            released.recv().ok();
            match answer {
                Ok((decision, _)) if decision.steps.is_empty() => print(no_move("the game is over")),
                Ok((decision, info)) => {
                    let name = line.position.game().move_name(line.position.turn(), &decision.steps);
                    let reply = decision.line.get(1).filter(|_| names_reply);
                    let reply = reply.map_or_else(String::new, |reply| format!(" ponder {}", to_uci(reply)));
                    print(format_args!("{info}\nbestmove {}{reply}", to_uci(&name)))
                }
                Err(error) => print(no_move(format_args!("{error:#}"))),
            }
        });
        self.search = Some(Search { thread, context, hold, time_after_hit, deadline: None });
        Ok(())
    }
}

fn no_move(reason: impl std::fmt::Display) -> String {
    format!("info string {}\nbestmove {NULL_MOVE}", reason.to_string().replace('\n', " "))
}

fn set_up(game: &Game, words: &[&str]) -> Result<Line, boardwright_engine::Error> {
    let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let fen = start.strip_prefix(&["fen"]).map(|fields| fields.join(" "));
    let mut line = Line::new(game, fen.as_deref())?;
    line.position.play_past_draws();
    for &word in moves.iter().skip(1) {
        if word == NULL_MOVE { skip_turn(&mut line) } else { line.play_named(&from_uci(word)) }?;
        line.position.play_past_draws();
    }
    Ok(line)
}

/// Searches, printing its progress. Gives the decision and its `info` line.
fn think(
    args: &GameArgs,
    kept: &Kept,
    go: &Go,
    line: &mut Line,
    seed: u64,
    context: &Context,
) -> Result<(Decision, String)> {
    let (game, started) = (line.position.game().clone(), Instant::now());
    let describe = |decision: &Decision| info::line(decision, game.rules().scoring.is_some(), started.elapsed());
    // If output has failed, so will the `bestmove` that follows.
    let mut report = |decision: &Decision| drop(print(describe(decision)));
    let mut rng = Rng::for_job(seed, line.position.key());
    let analysis = Analysis { among: &go.among, report: Some(&mut report) };
    let watch = game.watch_overflow();
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    let same = kept.take_if(|(description, _)| *description == go.player);
    let mut player = same.map_or_else(|| args.player(&go.player.to_string(), &game), |(_, player)| Ok(player))?;
    let decision = player.analyse(line, &mut rng, context, analysis)?;
    if go.player.kind() == PlayerKind::Strong {
        *kept = Some((go.player.clone(), player));
    }
    watch.check()?;
    if go.is_held && !decision.steps.is_empty() && !context.is_stopped() {
        report(&decision);
    }
    let info = describe(&decision);
    Ok((decision, info))
}
