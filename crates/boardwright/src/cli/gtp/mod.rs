mod board;

use super::common::Shared;
use super::output::print;
use super::stdin;
use anyhow::{Context as _, Result, bail, ensure};
use board::Board;
use boardwright_arena::HELP;
use boardwright_engine::Rng;
use boardwright_players::Player;
use boardwright_players::outside::PASS;
use boardwright_players::outside::gtp::Dialect;
use boardwright_requests::GameArgs;
use boardwright_rules::Player as Seat;
use boardwright_work::Context;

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
const SYNTAX_ERROR: &str = "syntax error";
const RESIGN: &str = "resign";

/// The usual player's milliseconds for a move.
const USUAL_TIME: u64 = 1_000;

/// Serve as an engine over the Go Text Protocol, for any game
#[derive(clap::Args)]
#[command(after_help = format!("Example:\n  boardwright gtp go strong:model=go.model,ms=1000\n\n{}", HELP))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// [default: strong:ms=1000, with the model GAME.model if it fits the board and the komi]
    player: Option<String>,
}

struct Server {
    description: Option<String>,
    board: Board,
    dialect: Dialect,
    player: Box<dyn Player>,
    rng: Rng,
}

pub fn run(args: &Args, shared: &Shared) -> Result<()> {
    let context = Context::default();
    let mut server =
        Server::new(Board::new(args.game.clone(), &context)?, args.player.clone(), Rng::new(shared.seed.0))?;
    for request in stdin::lines() {
        let request = request.replace(|letter: char| letter.is_ascii_control() && letter != '\t', "");
        let mut words: Vec<_> = request.split('#').next().unwrap_or_default().split_whitespace().collect();
        if words.is_empty() {
            continue;
        }
        let id = if words[0].parse::<u64>().is_ok() { words.remove(0) } else { "" };
        let answer = server.answer(&words);
        context.check_overflow()?;
        match answer {
            Ok(answer) => print(format_args!("={id} {answer}\n"))?,
            Err(error) => print(format_args!("?{id} {}\n", error.to_string().lines().next().unwrap_or_default()))?,
        }
        if words.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}

impl Server {
    fn new(board: Board, description: Option<String>, rng: Rng) -> Result<Server> {
        let game = board.line.position.game();
        let usual = || Ok(board.game.usual_player(game, &Context::default())?.with("ms", USUAL_TIME));
        let player =
            description.as_deref().map_or_else(usual, boardwright_requests::settings::player)?.with_all_threads();
        let (player, dialect) = (board.game.player(&player.to_string(), game)?, Dialect::of(game.rules()));
        Ok(Server { description, board, dialect, player, rng })
    }

    fn answer(&mut self, words: &[&str]) -> Result<String> {
        let dialect = self.dialect;
        let player = |colour| dialect.player(colour).context(SYNTAX_ERROR);
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok("Boardwright".into()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => return Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["genmove", colour] => return self.generate(player(colour)?),
            ["final_score"] => return self.final_score(),
            ["showboard"] => return Ok(self.diagram()),
            ["quit", ..] => {}
            ["clear_board"] => self.board.clear()?,
            ["boardsize", size] => self.resize(size, None)?,
            ["boardsize", width, height] => self.resize(width, Some(height))?,
            ["komi", komi] => self.set_komi(komi)?,
            ["play", _, vertex] if dialect.is_hex && vertex.eq_ignore_ascii_case(RESIGN) => {}
            ["play", colour, vertex] => {
                self.board.play(player(colour)?, &dialect.move_name(vertex)).context("illegal move")?;
            }
            ["undo"] => self.board.undo().context("cannot undo")?,
            [name, ..] if COMMANDS.contains(&name) => bail!(SYNTAX_ERROR),
            _ => bail!("unknown command"),
        }
        Ok(String::new())
    }

    fn resize(&mut self, width: &str, height: Option<&str>) -> Result<()> {
        let number = |text: &str| text.parse::<usize>().context(SYNTAX_ERROR);
        let (width, height) = (number(width)?, height.map(number).transpose()?);
        let fits = |board: &Board| {
            let board = &board.line.position.game().rules().board;
            board.width == width && height.is_none_or(|height| board.height == height)
        };
        if fits(&self.board) {
            return self.board.clear();
        }
        let has_letters = self.dialect.is_hex || width <= Dialect::MAX_WIDTH;
        let resized = Board::new(self.board.game.with_option("size", width), &self.board.context).ok();
        let resized = resized.filter(|board| has_letters && fits(board));
        resized.and_then(|board| self.change_to(board).ok()).context("unacceptable size")
    }

    fn set_komi(&mut self, komi: &str) -> Result<()> {
        let komi = komi.parse::<f64>().ok().filter(|komi| komi.is_finite()).context(SYNTAX_ERROR)?;
        if self.board.option("komi").is_none_or(|set| set.parse() == Ok(komi)) {
            return Ok(());
        }
        // No board has so many points, so a larger komi decides no more.
        let komi = komi.clamp(-1e6, 1e6);
        self.change_to(self.board.with_option("komi", &komi.to_string())?)
    }

    fn change_to(&mut self, board: Board) -> Result<()> {
        Server::new(board, self.description.clone(), self.rng.clone()).map(|changed| *self = changed)
    }

    fn generate(&mut self, mover: Seat) -> Result<String> {
        if self.board.line.position.outcome().is_some() {
            // Where passes ended the game, one more is a move that can be taken back.
            self.board.play(mover, PASS).ok();
            return Ok(if self.dialect.is_hex { RESIGN } else { PASS }.into());
        }
        let mut line = self.board.for_turn_of(mover).context("it is not that colour's turn")?;
        if line.position.outcome().is_some() {
            return Ok(PASS.into());
        }
        let decision = self.player.decide(&mut line, &mut self.rng, &self.board.context)?;
        let name = line.position.game().move_name(mover, &decision.steps);
        self.board.play(mover, &name).map(|()| self.dialect.vertex(&name))
    }

    fn diagram(&self) -> String {
        let diagram = self.board.line.position.diagram();
        let (ranks, files) = diagram.rsplit_once('\n').unwrap_or_default();
        let relettered = |letter: char| match letter {
            ' ' => letter,
            _ => self.dialect.vertex(&format!("{letter}1")).chars().next().unwrap_or(letter),
        };
        let files = String::from_iter(files.chars().map(relettered));
        // An empty line would end the answer.
        ranks.lines().filter(|row| !row.is_empty()).chain([files.as_str()]).map(|row| format!("\n{row}")).collect()
    }

    fn final_score(&mut self) -> Result<String> {
        let (outcome, margin) = (self.board.line.position.outcome(), self.board.line.position.margin());
        ensure!(outcome.is_some() || margin.is_some(), "cannot score");
        let leader = margin.filter(|&margin| margin != 0.0).map(|margin| Seat::BOTH[usize::from(margin < 0.0)]);
        let Some(winner) = outcome.map_or(leader, |outcome| outcome.winner) else { return Ok("0".into()) };
        let points =
            margin.filter(|_| leader == Some(winner)).map_or_else(String::new, |margin| margin.abs().to_string());
        Ok(format!("{}+{points}", self.dialect.colour(winner)[..1].to_uppercase()))
    }
}
