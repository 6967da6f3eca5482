//! A game as one page that plays it.

use crate::piece_file::PieceFile;
use crate::settings::minutes;
use crate::{GameArgs, Look, PositionArgs, Report, Request, Seed, stem};
use anyhow::{Context as _, Result, ensure};
use boardwright_arena::Audition;
use boardwright_art::PieceSet;
use boardwright_engine::Game;
use boardwright_explain::RuleSheet;
use boardwright_learn::strong::Coach;
use boardwright_learn::{Limit, Model};
use boardwright_report::board::Setup;
use boardwright_share::{Bundle, MAX_BYTES, Sharing};
use boardwright_strong::StrongModel;
use boardwright_study::Subject;
use boardwright_work::{Completion, Context, Kind};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

const USUAL_TRAINING: Duration = Duration::from_secs(20);

const EXAMPLES: &str = "Examples:
  boardwright share my-game.bw -o my-game.html
  boardwright share hex --set size=7 --model hex7.model
  boardwright study my-game.bw --playtests ann.jsonl bo.jsonl     (what your playtesters send back)

With no model named, it takes the one that `train` or `study` left for the game, or else trains one for 20 seconds.";

/// Write one page that plays a game, to send to anyone
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = EXAMPLES)]
pub struct ShareRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// The page [default: GAME.html]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The opponent: a model from `train` or `study`
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Train the opponent for this long, going on from any model
    #[arg(long, value_name = "M")]
    pub minutes: Option<f64>,
    /// Draw a set that `pieces` wrote: its folder, or its pieces.json
    #[arg(long, value_name = "PATH", conflicts_with_all = ["figures", "stones"])]
    pub pieces: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub look: Look,
    #[command(flatten)]
    #[serde(flatten)]
    pub position: PositionArgs,
    #[arg(from_global)]
    pub seed: Seed,
}

#[derive(Clone, Debug, Serialize)]
pub struct ShareReport {
    pub path: String,
    pub bytes: usize,
    /// The file that the opponent came from, if one did.
    pub model: Option<String>,
    /// Whether the opponent has learned anything. A game for one has none.
    pub trained: Option<bool>,
}

impl Request for ShareRequest {
    type Report = ShareReport;

    fn work(&self, context: &Context) -> Result<ShareReport> {
        let (time, game, seed) = (minutes(self.minutes)?, self.game.load(context)?, self.seed.0);
        let (rules, start) = (game.rules(), self.position.unfinished(&game)?.position);
        let mut setup = Setup::of(&start);
        let pieces = self.pieces.as_ref().map(|path| PieceFile::read(path, [&setup])).transpose()?;
        let (file, model) = self.stored_model(&game)?.unzip();
        let path = self.output.clone().unwrap_or_else(|| format!("{}.html", stem(self.game.game.as_str())).into());
        let inputs = self.game.inputs([])?.files(&file).files(pieces.iter().map(|pieces| &pieces.path));
        let mut output = inputs.output(&path, Kind::SharedPage)?;

        let time = time.or(model.is_none().then_some(USUAL_TRAINING));
        let opponent = (rules.turns.len() > 1).then(|| opponent(&game, model, time, seed, context)).transpose()?;
        context.report("Drawing the pieces", 1.0);
        let set = self.look.chosen(rules, seed, context);
        set.unwrap_or_else(|| PieceSet::usual(rules, seed, context)).dress(&mut setup);
        pieces.iter().for_each(|pieces| pieces.dress(&mut setup));
        ensure!(!context.is_stopped(), "interrupted, so no page was written");
        let (bundle, sheet) = (&Bundle::new(&start, opponent.as_ref(), MAX_BYTES)?, &RuleSheet::of(rules));
        let page =
            Sharing { title: &rules.name, about: &rules.about, bundle, setup: &setup, sheet: Some(sheet) }.to_html();
        context.check_overflow()?;
        Ok(ShareReport {
            path: output.save(page.as_bytes(), Completion::Finished)?.display().to_string(),
            bytes: page.len(),
            model: file.map(|file| file.display().to_string()),
            trained: opponent.map(|model| model.network.is_trained()),
        })
    }
}

impl ShareRequest {
    /// The model that was named, or else one that fits in a place where `train` or `study` would leave it.
    fn stored_model(&self, game: &Game) -> Result<Option<(PathBuf, StrongModel)>> {
        let load = |path: PathBuf| {
            let model = Model::load(&path, game)?.strong();
            let advice = "it is not a model of the strong player, which `train` makes when no method is named";
            anyhow::Ok((path.clone(), model.with_context(|| format!("cannot use {}: {advice}", path.display()))?))
        };
        if let Some(path) = &self.model {
            return load(path.clone()).map(Some);
        }
        let name = self.game.game.as_str();
        let places = [
            Path::new(name).with_extension("model"),
            Path::new(&format!("{}-study", stem(name))).join(Subject::MODELS[0]),
        ];
        let is_free_to_look = self.game.access.is_full();
        Ok(places.into_iter().filter(|path| is_free_to_look && path.is_file()).find_map(|path| load(path).ok()))
    }
}

fn opponent(
    game: &Game,
    model: Option<StrongModel>,
    training: Option<Duration>,
    seed: u64,
    context: &Context,
) -> Result<StrongModel> {
    let first = model.map_or_else(|| Audition::untrained(game, context), Ok)?;
    let Some(time) = training else { return Ok(first) };
    let mut coach = Coach::new(game, Some(first), seed, context)?;
    let trained = coach.run(Limit::Time(time), context, |_| Ok(()))?;
    Ok(trained.map_or(coach.measured, |trained| trained.model))
}

impl Report for ShareReport {}

impl ShareReport {
    /// What the page holds.
    pub fn sentence(&self) -> String {
        let opponent = match (&self.model, self.trained) {
            (_, None) => String::new(),
            (_, Some(false)) => " Training showed no gain, so its opponent only searches.".into(),
            (Some(model), _) => format!(" Its opponent is from {model}."),
            (None, _) => " Its opponent was trained just now.".into(),
        };
        format!(
            "It is one file of {} kB, which opens in a browser with no network.{opponent}",
            self.bytes.div_ceil(1000)
        )
    }
}

impl fmt::Display for ShareReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "The game is in {}\n{}", self.path, self.sentence())?;
        write!(f, "Playtesters can save their games from it. Give their files to `study` with --playtests.")
    }
}
