use super::common::{GameArgs, Shared, interruption};
use super::output::{counted, note, print, progress_bar};
use anyhow::{Context, Result, anyhow, ensure};
use boardwright_learn::{Limit, Method, Plan, Progress, Results, Training};
use boardwright_rules::{Number, Source};
use std::path::{Path, PathBuf};
use std::time::Duration;

const TICKS: u64 = 1_000;

const EXAMPLES: &str = "Examples:
  boardwright train kage dqn --minutes 2 -o kage.model
  boardwright match kage model:file=kage.model random

The learning curve is drawn in MODEL.svg. After Ctrl-C or a kill, the same command goes on from MODEL.checkpoint.";

/// Train a neural network to play a game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How to learn
    method: MethodName,
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// How long to train
    #[arg(long, value_name = "M", default_value = "1", value_parser = minutes)]
    minutes: Duration,
    /// Train for so many rounds or generations instead; then one seed gives one model
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// A knowledge file with a `reward` line, or `none` [default: a bundled game's own, if it has one]
    #[arg(long, value_name = "FILE")]
    reward: Option<PathBuf>,
    /// Begin again, even if an unfinished training left a checkpoint
    #[arg(long)]
    restart: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodName {
    /// Breed networks by selection, crossover and mutation
    Genetic,
    /// Deep Q-learning by self-play
    Dqn,
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text.parse::<f64>().ok().filter(|&minutes| minutes > 0.0 && minutes <= 1e6);
    let time = minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes));
    time.ok_or("give a number of minutes above 0 and at most 1000000")
}

pub fn run(args: &Args, shared: &Shared) -> Result<()> {
    let (game, plan) = (args.game.load()?, args.plan(shared.seed)?);
    let (interrupted, model) = (interruption()?, plan.model.display());
    let mut training = Training::new(&game, plan.clone())?;
    if !args.restart && plan.checkpoint().exists() {
        training.resume().map_err(|error| anyhow!("{error}; add --restart to begin again"))?;
    }
    let resumed_rounds = training.progress().rounds;
    if resumed_rounds > 0 && !shared.json {
        note(format_args!("Going on from {}, after round {resumed_rounds}.", plan.checkpoint().display()));
    }
    let bar = progress_bar(TICKS, "Training");
    bar.enable_steady_tick(Duration::from_millis(250));
    let is_finished = training.run(&interrupted, |progress| {
        let wins =
            progress.against_random().map_or(0, |results| 100 * u64::from(results.wins) / results.games().max(1));
        bar.set_message(format!("Round {}, wins {wins:>3}% against random", progress.rounds));
        bar.set_position((plan.limit.fraction(progress) * TICKS as f64) as u64);
    })?;
    drop(bar);
    let progress = training.progress();
    let hint = if is_finished { "give it more --minutes" } else { "it was interrupted" };
    ensure!(progress.rounds > 0, "the first round was not finished, so {model} was not written; {hint}");
    if shared.json {
        print(json(&plan, progress, resumed_rounds, is_finished))?;
    } else {
        print(summary(&plan, progress))?;
    }
    ensure!(is_finished, "interrupted; the same command goes on from {}", plan.checkpoint().display());
    Ok(())
}

impl Args {
    fn plan(&self, seed: u64) -> Result<Plan> {
        let names_folder = self.output.is_dir() || self.output.to_string_lossy().ends_with(std::path::is_separator);
        let is_special = self.output.exists() && !self.output.is_file();
        ensure!(!names_folder && !is_special, "cannot write {}: -o needs the name of a file", self.output.display());
        Ok(Plan {
            method: match self.method {
                MethodName::Genetic => Method::Genetic,
                MethodName::Dqn => Method::Dqn,
            },
            limit: self.rounds.map_or(Limit::Time(self.minutes), Limit::Rounds),
            seed,
            reward: self.reward()?,
            model: self.output.clone(),
        })
    }

    fn reward(&self) -> Result<Option<Vec<Number>>> {
        let reward_in = |file: &Source| self.game.knowledge(file).map(|knowledge| knowledge.reward);
        match &self.reward {
            Some(path) if path == Path::new("none") => Ok(None),
            Some(path) => {
                ensure!(path.exists(), "cannot read the reward: there is no file {}", path.display());
                let reward = reward_in(&Source::read(path)?)?;
                reward.with_context(|| format!("{} has no `reward` line", path.display())).map(Some)
            }
            None => Ok(Source::bundled_knowledge(&self.game.game).map_or(Ok(None), |file| reward_in(&file))?),
        }
    }
}

fn json(plan: &Plan, progress: &Progress, resumed_rounds: u64, is_finished: bool) -> serde_json::Value {
    let counts = |Results { wins, draws, losses }| serde_json::json!({"wins": wins, "draws": draws, "losses": losses});
    serde_json::json!({
        "method": plan.method.name(),
        "model": plan.model.to_string_lossy(),
        "curve": plan.curve().to_string_lossy(),
        "finished": is_finished,
        "rounds": progress.rounds,
        "resumed_rounds": resumed_rounds,
        "games": progress.games,
        "seconds": progress.time.as_secs_f64(),
        "against_random": progress.against_random().map(counts),
    })
}

fn summary(plan: &Plan, progress: &Progress) -> String {
    let (rounds, seconds) = (counted(progress.rounds as usize, "round"), progress.time.as_secs_f64());
    let mut lines = vec![format!("Trained for {rounds}: {} games in {seconds:.0} s.", progress.games)];
    lines.extend(progress.against_random().map(|Results { wins, draws, losses }| {
        format!("Last measured against random play: {wins} won, {draws} drawn, {losses} lost.")
    }));
    lines.push(format!(
        "The model is in {}, and its learning curve in {}",
        plan.model.display(),
        plan.curve().display()
    ));
    lines.join("\n")
}
