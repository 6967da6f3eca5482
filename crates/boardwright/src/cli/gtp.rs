use super::common::{GameArgs, Shared};
use super::output::print;
use anyhow::{Context, Result, anyhow, bail, ensure};
use boardwright_engine::Rng;
use boardwright_players::Contestant;
use boardwright_players::outside::{from_vertex, to_vertex};
use boardwright_records::Line;
use boardwright_roster::{Description, HELP};
use boardwright_rules::Player;
use std::sync::atomic::AtomicBool;

const COMMANDS: &[&str] = &[
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "undo",
    "showboard",
    "final_score",
];

/// Serve as an engine over the Go Text Protocol, for any game
#[derive(clap::Args)]
#[command(after_help = format!("Example:\n  boardwright gtp go mcts:ms=1000\n\n{}", HELP))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[arg(default_value = "mcts:ms=1000")]
    player: Description,
}

struct Server {
    game: GameArgs,
    description: Description,
    line: Line,
    player: Box<dyn Contestant>,
    rng: Rng,
}

pub fn run(args: &Args, shared: &Shared) -> Result<()> {
    let mut server = Server::new(args.game.clone(), args.player.clone(), Rng::new(shared.seed))?;
    for request in std::io::stdin().lines().map_while(Result::ok) {
        let mut words: Vec<_> = request.split('#').next().unwrap_or_default().split_whitespace().collect();
        let id = if words.first().is_some_and(|word| word.parse::<u64>().is_ok()) { words.remove(0) } else { "" };
        match server.answer(&words) {
            _ if words.is_empty() => {}
            Ok(answer) => print(format_args!("={id} {answer}\n"))?,
            Err(error) => print(format_args!("?{id} {}\n", error.to_string().lines().next().unwrap_or_default()))?,
        }
        if words.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}

fn colour(word: &str) -> Result<Player> {
    match word.to_lowercase().as_str() {
        "b" | "black" => Ok(Player::First),
        "w" | "white" => Ok(Player::Second),
        _ => bail!("syntax error"),
    }
}

impl Server {
    fn new(game: GameArgs, description: Description, rng: Rng) -> Result<Server> {
        let compiled = game.load()?;
        let player = (game.entrant(&description, &compiled)?.make)()?;
        Ok(Server { line: Line::new(&compiled, None)?, game, description, player, rng })
    }

    fn answer(&mut self, words: &[&str]) -> Result<String> {
        let game = self.line.position.game().clone();
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok("Boardwright".into()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => return Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["genmove", mover] => return self.generate(colour(mover)?),
            ["final_score"] => return self.final_score(),
            ["showboard"] => {
                return Ok(self
                    .line
                    .position
                    .diagram()
                    .lines()
                    .filter(|row| !row.is_empty())
                    .map(|row| format!("\n{row}"))
                    .collect());
            }
            ["quit"] => {}
            ["clear_board"] => self.line = Line::new(&game, None)?,
            ["boardsize", size] if size == game.rules().board.width.to_string() => self.line = Line::new(&game, None)?,
            ["boardsize", size] => self.set_option("size", size, false).context("unacceptable size")?,
            ["komi", komi] if game.rules().options.iter().any(|(name, _)| name == "komi") => {
                self.set_option("komi", komi, true).context("syntax error")?;
            }
            ["komi", _] => {}
            ["play", mover, vertex] => self
                .as_turn_of(colour(mover)?, |line| Ok(line.play_named(&from_vertex(vertex))?))
                .context("illegal move")?,
            ["undo"] => drop(self.line.undo().context("cannot undo")?),
            [name, ..] if COMMANDS.contains(&name) => bail!("syntax error"),
            _ => bail!("unknown command"),
        }
        Ok(String::new())
    }

    fn set_option(&mut self, name: &str, number: &str, keeps_moves: bool) -> Result<()> {
        number.parse::<f64>()?;
        let mut changed = Server::new(self.game.with_option(name, number), self.description.clone(), self.rng.clone())?;
        self.line.moves().iter().filter(|_| keeps_moves).try_for_each(|name| changed.line.play_named(name))?;
        *self = changed;
        Ok(())
    }

    /// GTP lets either colour move, so a move out of turn is taken as coming after a pass.
    fn as_turn_of(&mut self, mover: Player, play: impl FnOnce(&mut Line) -> Result<()>) -> Result<()> {
        let mut line = self.line.clone();
        if line.position.turn() != mover {
            line.play_named("pass")?;
        }
        play(&mut line).map(|()| self.line = line)
    }

    fn generate(&mut self, mover: Player) -> Result<String> {
        if self.line.position.outcome().is_none() {
            self.as_turn_of(mover, |_| Ok(())).context("it is not that colour's turn")?;
        }
        if self.line.position.outcome().is_some() {
            return Ok("pass".into());
        }
        let decision = self.player.decide(&mut self.line, &mut self.rng, &AtomicBool::new(false))?;
        self.line.play(&decision.steps);
        self.line.moves().last().map(|name| to_vertex(name)).ok_or(anyhow!("no move"))
    }

    fn final_score(&mut self) -> Result<String> {
        let (outcome, margin) = (self.line.position.outcome(), self.line.position.margin());
        ensure!(outcome.is_some() || margin.is_some(), "cannot score");
        let leader = margin.filter(|&margin| margin != 0.0).map(|margin| Player::BOTH[usize::from(margin < 0.0)]);
        let winner = outcome.map_or(leader, |outcome| outcome.winner);
        let points = margin.filter(|_| winner == leader).map_or_else(String::new, |margin| margin.abs().to_string());
        Ok(winner.map_or("0".to_owned(), |winner| format!("{}+{points}", ["B", "W"][winner.index()])))
    }
}
