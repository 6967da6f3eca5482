use super::common::{Shared, interruption};
use super::output::{note, print};
use super::saved_game::SavedGame;
use anyhow::{Context as _, Result, anyhow, ensure};
use boardwright_arena::{HELP, PlayerKind};
use boardwright_engine::{Game, Line, Position, Rng};
use boardwright_players::Player;
use boardwright_records::{Games, Record, Recorded};
use boardwright_requests::text::{commentary, verdict, wrapped};
use boardwright_requests::{GameArgs, PositionArgs, settings};
use boardwright_rules::{Player as Seat, Square};
use boardwright_work::{Context, Inputs};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

const COMMANDS: &str = "Type a move, or: moves, hint, undo, save [FILE], help, quit.";
/// The usual opponent's milliseconds for a move or a hint.
const USUAL_TIME: u64 = 500;

/// Play a game in the terminal, or watch two players
#[derive(clap::Args)]
#[command(after_help = format!("Examples:
  boardwright play kage
  boardwright play chess strong:level=2 human -o game.jsonl\n\n{}\n  human", HELP))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[arg(value_name = "FIRST", default_value = "human")]
    first: String,
    /// [default: strong:ms=500, with the model GAME.model if there is one]
    #[arg(value_name = "SECOND")]
    second: Option<String>,
    /// Save the game here after every move, following any games that the file holds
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
    names: [String; 2],
    /// By seat; `None` for a person.
    players: Vec<Option<Box<dyn Player>>>,
    rng: Rng,
    /// Apart from the players' numbers, so that how long they think changes no roll.
    dice: Rng,
    context: &'a Context,
    /// With `--json`, what is said goes to standard error.
    is_json: bool,
    inputs: Inputs,
    /// The file that the game came from, and the game as it was there.
    resumed: Option<(PathBuf, Recorded)>,
    files: Vec<SavedGame>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<()> {
    let context = interruption()?;
    let game = args.game.load(&context)?;
    let names = [args.first.clone(), args.second.clone().map_or_else(|| usual_player(args, &game, &context), Ok)?];
    let seats = names.each_ref();
    let resumed = args.resume.clone().map(|path| last_game(&path, &game).map(|last| (path, last))).transpose()?;
    let line = match &resumed {
        Some((path, last)) => {
            last.record(&game).replay(&game).map_err(|reason| anyhow!("{}: {reason}", path.display()))?
        }
        None => args.position.line(&game)?,
    };
    let inputs = args.game.inputs(seats)?.files(["-"]);
    let files = args.output.iter().map(|path| SavedGame::open(path, &game, &inputs, resumed.as_ref()));
    let files = files.collect::<Result<_>>()?;
    let seat = |text: &String| {
        let player = settings::player(text)?.with_all_threads();
        Ok(if player.kind() == PlayerKind::Human { None } else { Some(args.game.player(&player.to_string(), &game)?) })
    };
    let players = seats.into_iter().map(seat).collect::<Result<_>>()?;
    let moves_so_far = line.moves().len() as u64;
    let mut table = Table {
        args,
        line,
        names,
        players,
        rng: Rng::new(shared.seed.0),
        dice: Rng::for_job(shared.seed.0, moves_so_far),
        context: &context,
        is_json: shared.json,
        inputs,
        resumed,
        files,
    };
    table.play()?;
    context.check_overflow()?;
    if shared.json { print(serde_json::to_value(table.record())?) } else { Ok(()) }
}

fn usual_player(args: &Args, game: &Game, context: &Context) -> Result<String> {
    Ok(args.game.usual_player(game, context)?.with("ms", USUAL_TIME).to_string())
}

fn last_game(path: &Path, game: &Game) -> Result<Recorded> {
    let games = Games::open(path, game)?;
    games.warning().into_iter().for_each(|warning| note(format_args!("warning: {warning}")));
    Ok(games.last().with_context(|| format!("{} holds no game", path.display()))??)
}

impl Table<'_> {
    fn play(&mut self) -> Result<()> {
        let mut input = super::stdin::lines_until(self.context);
        if self.players.iter().any(Option::is_none) {
            self.say(COMMANDS)?;
        }
        self.show()?;
        while self.line.position.outcome().is_none() && !self.context.is_stopped() {
            let (mover, before) = (self.line.position.turn(), self.line.moves().len());
            let name =
                self.line.position.game().rules().player_names.as_ref().map(|names| names[mover.index()].clone());
            let called = |article: &str| name.clone().unwrap_or_else(|| format!("{article} {mover} player"));
            let is_setup = self.line.position.is_before_setup();
            if let Some(step) = self.line.position.roll(&mut self.dice) {
                self.line.play_step(step);
                let what = if is_setup { "The setup is".into() } else { format!("{} rolls", called("The")) };
                self.say(&format!("{what} {}", self.line.moves()[before]))?;
            } else if let Some(player) = &mut self.players[mover.index()] {
                let decision = player
                    .decide(&mut self.line, &mut self.rng, self.context)
                    .with_context(|| format!("{} forfeits", called("the")))?;
                self.line.play(&decision.steps);
                self.say(&format!("{} plays {}{}", called("The"), self.line.moves()[before], commentary(&decision)))?;
            } else {
                eprint!("{}> ", name.unwrap_or_else(|| mover.to_string()));
                match input.next().as_deref().map(str::trim) {
                    None | Some("quit" | "exit") => return Ok(()),
                    Some(typed) => self.obey(typed).or_else(|error| self.say(&format!("{error:#}")))?,
                }
            }
            if self.line.moves().len() != before {
                if let Some(path) = &self.args.output {
                    let saved = self.save(path)?;
                    if saved != *path {
                        self.say(&format!("Until it is over, the game is kept in {}", saved.display()))?;
                    }
                }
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
                let adviser =
                    settings::player(&usual_player(self.args, &game, &self.context.quietly())?)?.with_all_threads();
                let mut adviser = self.args.game.player(&adviser.to_string(), &game)?;
                let decision = adviser.decide(&mut self.line, &mut self.rng, self.context)?;
                self.say(&format!(
                    "Try {}{}",
                    game.move_name(self.line.position.turn(), &decision.steps),
                    commentary(&decision)
                ))
            }
            "undo" => {
                let mut earlier = self.line.clone();
                earlier.undo().context("There is no move to take back.")?;
                let is_persons = |at: &Position| !at.is_roll() && self.players[at.turn().index()].is_none();
                while !is_persons(&earlier.position) && earlier.undo().is_some() {}
                ensure!(!earlier.position.is_roll(), "There is no move to take back.");
                self.line = earlier;
                Ok(())
            }
            "save" => {
                let named = Some(PathBuf::from(rest.trim())).filter(|_| !rest.trim().is_empty());
                let path = named.or(self.args.output.clone()).context("Name a file, as in `save game.jsonl`.")?;
                let path = self.save(&path)?;
                self.say(&format!("Saved. To go on later, add --resume {}", path.display()))
            }
            _ => Ok(self.line.play_named(&typed.replace(' ', ""))?),
        }
    }

    fn record(&mut self) -> Record {
        Record::of(&mut self.line, self.names.each_ref().map(String::as_str))
    }

    /// Says where the game went.
    fn save(&mut self, path: &Path) -> Result<PathBuf> {
        let (record, index) = (self.record(), self.files.iter().position(|file| file.is_in(path)));
        let index = index.unwrap_or(self.files.len());
        if index == self.files.len() {
            self.files.push(SavedGame::open(path, self.line.position.game(), &self.inputs, self.resumed.as_ref())?);
        }
        self.files[index].save(record)
    }

    fn say(&self, text: &str) -> Result<()> {
        self.context.check_overflow()?;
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
                Some(Some(Seat::First)) => "1;38;5;39",
                Some(Some(Seat::Second)) => "1;38;5;208",
                Some(None) => "1",
                None => "2",
            };
            let changed = if earlier.occupant(square) == position.occupant(square) { "" } else { ";7" };
            if has_colour { format!("\x1b[{colour}{changed}m{letter}\x1b[0m") } else { letter.to_string() }
        };
        self.say(&format!("\n{}\n{position}\n", position.painted_diagram(paint)))
    }
}
