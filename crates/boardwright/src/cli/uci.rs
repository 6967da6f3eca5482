use super::common::{GameArgs, Shared};
use super::output::print;
use anyhow::{Result, bail};
use boardwright_engine::{Game, Rng};
use boardwright_players::Decision;
use boardwright_records::Line;
use boardwright_roster::{Description, HELP};
use boardwright_rules::Player;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::ScopedJoinHandle;
use std::time::Duration;

/// With no count of moves to go, a move takes this share of the clock.
const MOVES_TO_GO: u64 = 30;
/// Stands for the end of the requests, at which a search is finished and not cut short.
const END_OF_INPUT: &str = "\u{4}";
const FOR_EVER: u64 = 1_000_000_000;

/// Serve as an engine over the Universal Chess Interface, for any game
#[derive(clap::Args)]
#[command(after_help = format!("Example:\n  boardwright uci chess alphabeta\n\n{}", HELP))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Limits given here are used in place of those sent with `go`
    #[arg(default_value = "alphabeta")]
    player: Description,
}

pub fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.game.load()?;
    args.game.entrant(&args.player, &game)?;
    let (stop, mut line) = (AtomicBool::new(false), Ok(Line::new(&game, None)?));
    std::thread::scope(|scope| {
        // A search under way, and whether only `stop` can end it.
        let mut thinking: Option<(ScopedJoinHandle<Result<()>>, bool)> = None;
        for request in std::io::stdin().lines().map_while(Result::ok).chain([END_OF_INPUT.to_owned()]) {
            let words: Vec<_> = request.split_whitespace().collect();
            if let [word @ ("stop" | "ponderhit" | "quit" | "go" | END_OF_INPUT), ..] = words[..]
                && let Some((search, is_endless)) = thinking.take()
            {
                stop.store(is_endless || !["go", END_OF_INPUT].contains(&word), Relaxed);
                let Ok(answered) = search.join() else { bail!("the search failed") };
                answered?;
                stop.store(false, Relaxed);
            }
            match words[..] {
                ["uci", ..] => print(format_args!(
                    "id name Boardwright {}\nid author The Boardwright maintainers\nuciok",
                    env!("CARGO_PKG_VERSION")
                ))?,
                ["isready", ..] => print("readyok")?,
                ["position", ref rest @ ..] => line = set_up(&game, rest),
                ["go", ref limits @ ..] => match &line {
                    Ok(line) => {
                        let is_endless = limits.contains(&"infinite") || limits.contains(&"ponder");
                        let player = if args.player.has_limits() {
                            args.player.clone()
                        } else {
                            args.player.with_limits(&read_limits(limits, line.position.turn()))
                        };
                        let (line, stop) = (line.clone(), &stop);
                        thinking = Some((
                            scope.spawn(move || think(args, &player, line, shared.seed, is_endless, stop)),
                            is_endless,
                        ));
                    }
                    Err(error) => print(format_args!("info string {error}\nbestmove 0000"))?,
                },
                ["quit", ..] => break,
                _ => {}
            }
        }
        Ok(())
    })
}

fn set_up(game: &Game, words: &[&str]) -> Result<Line, boardwright_engine::Error> {
    let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let fen = start.strip_prefix(&["fen"]).map(|fields| fields.join(" "));
    let mut line = Line::new(game, fen.as_deref())?;
    line.position.play_past_draws();
    moves.iter().skip(1).try_for_each(|name| line.play_named(name)).map(|()| line)
}

fn read_limits(words: &[&str], mover: Player) -> Vec<(&'static str, u64)> {
    let number =
        |key: &str| Some(words.windows(2).find(|pair| pair[0] == key)?[1].parse::<i64>().ok()?.max(1).unsigned_abs());
    let [clock, increment] = [["wtime", "winc"], ["btime", "binc"]][mover.index()].map(number);
    let share = clock
        .map(|clock| (clock / number("movestogo").unwrap_or(MOVES_TO_GO) + increment.unwrap_or(0) / 2).min(clock / 2));
    let time = if words.contains(&"infinite") { Some(FOR_EVER) } else { number("movetime").or(share) };
    let depth = number("depth").map(|depth| depth.min(boardwright_players::MAX_DEPTH.into()));
    let limits = [
        ("depth", depth),
        ("nodes", number("nodes").map(|nodes| nodes.min(u32::MAX.into()))),
        ("ms", time.map(|time| time.clamp(1, FOR_EVER))),
    ];
    limits.into_iter().filter_map(|(key, limit)| Some((key, limit?))).collect()
}

fn think(
    args: &Args,
    player: &Description,
    mut line: Line,
    seed: u64,
    is_endless: bool,
    stop: &AtomicBool,
) -> Result<()> {
    let (game, mut rng) = (line.position.game().clone(), Rng::for_job(seed, line.position.key()));
    let decision =
        args.game.entrant(player, &game).and_then(|entrant| Ok((entrant.make)()?.decide(&mut line, &mut rng, stop)?));
    while is_endless && !stop.load(Relaxed) {
        std::thread::sleep(Duration::from_millis(5));
    }
    match decision {
        Ok(decision) if !decision.steps.is_empty() => {
            print(info(&decision, game.rules().scoring.is_some()))?;
            print(format_args!("bestmove {}", game.move_name(line.position.turn(), &decision.steps)))
        }
        Ok(_) => print("info string the game is over\nbestmove 0000"),
        Err(error) => print(format_args!("info string {error:#}\nbestmove 0000")),
    }
}

fn info(decision: &Decision, is_scored: bool) -> String {
    let score = decision.value.map_or_else(String::new, |value| match value.abs() {
        _ if is_scored => format!(" score cp {:.0}", 100.0 * value),
        1.0 => format!(" score mate {}", value as i64 * decision.line.len().div_ceil(2).max(1) as i64),
        size => format!(" score cp {:.0}", boardwright_players::CLEAR_LEAD * value / (1.0 - size)),
    });
    format!("info depth {} nodes {}{score} pv {}", decision.depth.unwrap_or(1), decision.nodes, decision.line.join(" "))
}
