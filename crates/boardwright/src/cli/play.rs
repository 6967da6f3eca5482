use super::best::commentary;
use super::common::{GameArgs, PositionArgs, Shared, interruption};
use super::moves::verdict;
use super::output::{input_lines, print, wrapped};
use anyhow::{Context, Result, anyhow};
use boardwright_engine::Rng;
use boardwright_players::Contestant;
use boardwright_records::{Line, Reader};
use boardwright_roster::{Description, HELP};
use boardwright_rules::{Player, Square};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const COMMANDS: &str = "Type a move, or: moves, hint, undo, save [FILE], help, quit.";
const ADVISER: &str = "alphabeta:ms=500";

/// Play a game in the terminal, or watch two players
#[derive(clap::Args)]
#[command(after_help = format!("Examples:
  boardwright play kage
  boardwright play chess alphabeta:depth=3 human -o game.jsonl\n\n{}\n  human", HELP))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[arg(value_name = "FIRST", default_value = "human")]
    first: Description,
    #[arg(value_name = "SECOND", default_value = ADVISER)]
    second: Description,
    /// Save the game here after every move
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Go on with the last game in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "after"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
}

struct Table<'a> {
    args: &'a Args,
    line: Line,
    /// By seat; `None` for a person.
    players: Vec<Option<Box<dyn Contestant>>>,
    rng: Rng,
    stop: &'a AtomicBool,
    /// With `--json`, what is said goes to standard error.
    is_json: bool,
}

pub fn run(args: &Args, shared: &Shared) -> Result<()> {
    let game = args.game.load()?;
    let line = match &args.resume {
        Some(path) => {
            let record =
                Reader::open(path)?.1.last().with_context(|| format!("{} holds no game", path.display()))??;
            Line::replay(&game, &record).map_err(|reason| anyhow!("{}: {reason}", path.display()))?
        }
        None => args.position.line(&game)?,
    };
    let seat = |player: &Description| {
        Ok(if player.name == "human" { None } else { Some((args.game.entrant(player, &game)?.make)()?) })
    };
    let (players, stop) = ([&args.first, &args.second].into_iter().map(seat).collect::<Result<_>>()?, interruption()?);
    let mut table = Table { args, line, players, rng: Rng::new(shared.seed), stop: &stop, is_json: shared.json };
    table.play()?;
    if shared.json { print(serde_json::to_value(table.record())?) } else { Ok(()) }
}

impl Table<'_> {
    fn play(&mut self) -> Result<()> {
        let mut input = input_lines(self.stop);
        if self.players.iter().any(Option::is_none) {
            self.say(COMMANDS)?;
        }
        self.show()?;
        while self.line.position.outcome().is_none() && !self.stop.load(Relaxed) {
            let (mover, before) = (self.line.position.turn(), self.line.moves().len());
            if let Some(player) = &mut self.players[mover.index()] {
                let decision = player
                    .decide(&mut self.line, &mut self.rng, self.stop)
                    .with_context(|| format!("the {mover} player forfeits"))?;
                self.line.play(&decision.steps);
                self.say(&format!("The {mover} player plays {}{}", self.line.moves()[before], commentary(&decision)))?;
            } else {
                eprint!("{mover}> ");
                match input.next().as_deref().map(str::trim) {
                    None | Some("quit" | "exit") => return Ok(()),
                    Some(typed) => self.obey(typed).or_else(|error| self.say(&format!("{error:#}")))?,
                }
            }
            if self.line.moves().len() != before {
                self.args.output.iter().try_for_each(|path| self.save(path))?;
                self.show()?;
            }
        }
        let outcome = self.line.position.outcome();
        outcome.map_or(Ok(()), |outcome| self.say(&verdict(outcome, self.line.position.game().rules())))
    }

    fn obey(&mut self, typed: &str) -> Result<()> {
        let (word, rest) = typed.split_once(' ').unwrap_or((typed, ""));
        match word.to_lowercase().as_str() {
            "" | "help" | "?" => self.say(COMMANDS),
            "moves" => self.line.position.move_names().map_err(Into::into).and_then(|names| self.say(&wrapped(&names))),
            "hint" => {
                let game = self.line.position.game().clone();
                let mut adviser = (self.args.game.entrant(&ADVISER.parse()?, &game)?.make)()?;
                let decision = adviser.decide(&mut self.line, &mut self.rng, self.stop)?;
                self.say(&format!(
                    "Try {}{}",
                    game.move_name(self.line.position.turn(), &decision.steps),
                    commentary(&decision)
                ))
            }
            "undo" => {
                self.line.undo().context("There is no move to take back.")?;
                while self.players[self.line.position.turn().index()].is_some() && self.line.undo().is_some() {}
                Ok(())
            }
            "save" => {
                let named = Some(PathBuf::from(rest.trim())).filter(|_| !rest.trim().is_empty());
                let path = named.or(self.args.output.clone()).context("Name a file, as in `save game.jsonl`.")?;
                self.save(&path)?;
                self.say(&format!("Saved. To go on later, add --resume {}", path.display()))
            }
            _ => Ok(self.line.play_named(&typed.replace(' ', ""))?),
        }
    }

    fn record(&mut self) -> boardwright_records::Record {
        self.line.record([&self.args.first.text, &self.args.second.text])
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        let record = self.record();
        boardwright_records::write(path, self.line.position.game().rules(), [&record])
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn say(&self, text: &str) -> Result<()> {
        if self.is_json { Ok(writeln!(std::io::stderr(), "{text}")?) } else { print(text) }
    }

    /// Blue and orange, which colour-blind readers can tell apart, with the last move's squares in reverse.
    fn show(&mut self) -> Result<()> {
        let has_colour =
            std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let mut earlier = self.line.position.clone();
        earlier.undo_move();
        let position = &self.line.position;
        let paint = |square: Square, letter: char| {
            let colour = match position.occupant(square).map(|piece| piece.owner) {
                Some(Some(Player::First)) => "1;38;5;39",
                Some(Some(Player::Second)) => "1;38;5;208",
                Some(None) => "1",
                None => "2",
            };
            let changed = if earlier.occupant(square) == position.occupant(square) { "" } else { ";7" };
            if has_colour { format!("\x1b[{colour}{changed}m{letter}\x1b[0m") } else { letter.to_string() }
        };
        self.say(&format!("\n{}\n{position}\n", position.painted_diagram(paint)))
    }
}
