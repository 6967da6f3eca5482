//! A list of tactics, learned from games.

use super::{Choice, LEARNED_EXAMPLES};
use crate::settings::{positive, within};
use crate::text::in_figures;
use crate::{GameArgs, Misuse, Report, Request, Seed};
use anyhow::{Result, ensure};
use boardwright_engine::Rng;
use boardwright_tactics::{Bias, Effort, Expert, MAX_RULES, Score, learn, search_completely};
use boardwright_work::{Completion, Context, Kind};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::path::PathBuf;

const USUAL_RULES: usize = 50;
const SOURCE_EXAMPLES: usize = 100;
/// As many as a knowledge file surely has room for.
const MAX_CLAUSES: usize = 2_500;
/// The examples that the figures in the file are measured on.
const MEASURED: usize = 5_000;

/// Learn an ordered list of tactics from games
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Examples:
  boardwright tactics learn chess --from games.pgn.zst --min-rating 1800 -o strong.know
  boardwright tactics learn chess --from puzzles.csv --theme fork --rules 5 -o forks.know
  boardwright tactics learn chess --from games.pgn --preset source --examples 100 -o all.know

`tactics bands` learns a list for each band of ratings and compares them.")]
pub struct LearnRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// Games in any format that `records` reads, or Lichess's puzzles (.csv)
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    pub from: Vec<PathBuf>,
    /// The most rules to give [default: 50, and for a preset all]
    #[arg(long, value_name = "N")]
    pub rules: Option<usize>,
    /// The knowledge file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Search completely for single clauses, on 100 examples unless --examples says otherwise
    #[arg(long)]
    pub preset: Option<Preset>,
    /// With a preset, the most variables in a clause, positions included [default: 5]
    #[arg(long, value_name = "N", requires = "preset")]
    pub variables: Option<u8>,
    /// With a preset, the most literals, `legal_move` and `make_move` included [default: 5]
    #[arg(long, value_name = "N", requires = "preset")]
    pub literals: Option<u8>,
    /// With a preset, the fewest examples that a clause must fire in [default: 1]
    #[arg(long, value_name = "N", requires = "preset")]
    pub min_coverage: Option<u32>,
    #[command(flatten)]
    #[serde(flatten)]
    pub choice: Choice,
    #[arg(from_global)]
    pub seed: Seed,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// Krishnan and Martens's: legal_move, make_move, attacks, behind and different_pos
    Source,
}

pub struct LearnReport {
    /// On a sample of the examples that they were learned from.
    pub score: Score,
    pub examples: usize,
    /// The clauses that a preset's search tried.
    pub tested: Option<usize>,
    pub is_complete: bool,
    pub path: PathBuf,
}

impl Request for LearnRequest {
    type Report = LearnReport;

    fn work(&self, context: &Context) -> Result<LearnReport> {
        let rules = within("--rules", self.rules, 1..=MAX_CLAUSES)?;
        let (variables, literals) =
            (within("--variables", self.variables, 3..=6)?, within("--literals", self.literals, 1..=5)?);
        let least = positive("--min-coverage", self.min_coverage)?;
        let is_sound = self.preset.is_some() || (variables, literals, least) == (None, None, None);
        ensure!(is_sound, Misuse("--variables, --literals and --min-coverage need --preset".into()));
        ensure!(self.preset.is_some() || rules <= Some(MAX_RULES), "a list has at most {MAX_RULES} rules");

        let (game, seed) = (super::game(&self.game, context)?, self.seed.0);
        let mut output = self.game.inputs([])?.files(&self.from).output(&self.output, Kind::Tactics)?;
        let usual = if self.preset.is_some() { SOURCE_EXAMPLES } else { LEARNED_EXAMPLES };
        let examples = self.choice.read(&game, &self.from, usual, seed, context)?;
        let (tactics, tested) = match self.preset {
            None => (learn(&examples, rules.unwrap_or(USUAL_RULES), Effort::FULL, seed, context), None),
            Some(Preset::Source) => {
                let variables = variables.unwrap_or(Bias::SOURCE.variables);
                let bias = Bias { variables, literals: literals.unwrap_or(Bias::SOURCE.literals) };
                let (least, rules) = (least.unwrap_or(1) as usize, rules.unwrap_or(MAX_CLAUSES));
                let (tactics, tested) = search_completely(&examples, bias, least, rules, context);
                (tactics, Some(tested))
            }
        };
        let is_complete = !context.is_stopped();
        let cause = if is_complete { "there are too few positions" } else { "interrupted" };
        ensure!(!tactics.list.is_empty(), "no rule was learned: {cause}");
        let measured = if is_complete { MEASURED } else { MEASURED / 10 };
        let (expert, sample) = (Expert::new(tactics), examples.sample(measured, &mut Rng::new(seed)));
        let score = Score::new(&expert, &sample, seed, Context::unlimited());
        let path = output.save(score.annotated(expert.tactics(), &examples).as_bytes(), Completion::of(is_complete))?;
        Ok(LearnReport { score, examples: examples.len(), tested, is_complete, path })
    }
}

impl Serialize for LearnReport {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut json = self.score.to_json();
        (json["examples"], json["tested"]) = (self.examples.into(), self.tested.into());
        json["complete"] = self.is_complete.into();
        json.serialize(to)
    }
}

impl Report for LearnReport {
    fn status(&self) -> Result<()> {
        ensure!(self.is_complete, "interrupted, so {} holds the rules so far", self.path.display());
        Ok(())
    }
}

impl fmt::Display for LearnReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (number, tactic) in (1..).zip(&self.score.tactics).take(USUAL_RULES) {
            let like = tactic.like.map(|like| format!(" (matches the bundled {like})")).unwrap_or_default();
            writeln!(f, "{number:>3}. {}{like}: {}", tactic.name, tactic.sentence)?;
        }
        let rules = in_figures(self.score.tactics.len(), "rule");
        let positions = in_figures(self.examples, "position");
        let tested = self.tested.map(|tested| format!(", out of {tested} tested,")).unwrap_or_default();
        writeln!(f, "\nWrote {rules}{tested} from {positions} to {}.", self.path.display())?;
        write!(f, "`boardwright tactics score … -o DIR` measures them on other games, and draws them.")
    }
}
