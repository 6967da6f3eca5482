//! One player's move.

use crate::settings::player;
use crate::text::commentary;
use crate::{GameArgs, PositionArgs, Report, Request, Seed, refuse_unless_choice};
use anyhow::{Context as _, Result, ensure};
use boardwright_arena::HELP;
use boardwright_engine::{Line, Rng};
use boardwright_players::{Analysis, Entrant};
use boardwright_work::Context;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::time::Instant;

const MAX_VALUED: usize = 10_000;

/// Ask a player for its move
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = format!("Example:\n  boardwright best chess strong:ms=500 --after \"e2e4 e7e5\"\n\n{}", HELP))]
pub struct BestRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// [default: strong, with the model GAME.model if there is one]
    #[arg(default_value = "", hide_default_value = true)]
    pub player: String,
    /// Also give its value for every move, each from a search of its own
    #[arg(long)]
    pub values: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub position: PositionArgs,
    #[arg(from_global)]
    pub seed: Seed,
}

#[derive(Clone, Debug, Serialize)]
pub struct BestReport {
    #[serde(rename = "move")]
    pub best_move: String,
    /// What the player thinks the position is worth to it.
    pub value: Option<f64>,
    pub nodes: u64,
    pub depth: Option<u32>,
    /// The moves that it expects, beginning with its own.
    pub line: Vec<String>,
    /// The rule of thumb that chose the move.
    pub rule: Option<String>,
    pub seconds: f64,
    /// What each move is worth to the player, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<BTreeMap<String, f64>>,
    #[serde(skip)]
    text: String,
}

impl Request for BestRequest {
    type Report = BestReport;

    fn work(&self, context: &Context) -> Result<BestReport> {
        let game = self.game.load(context)?;
        let (mut line, mut rng) = (self.position.unfinished(&game)?, Rng::new(self.seed.0));
        let player =
            if self.player.is_empty() { self.game.usual_player(&game, context) } else { player(&self.player) }?;
        let entrant = self.game.entrant(&player.with_all_threads().to_string(), &game)?;
        let report = BestReport::of(&entrant, &mut line, &mut rng, context)?;
        if self.values { report.with_values(&entrant, &mut line, &mut rng, context) } else { Ok(report) }
    }
}

impl BestReport {
    /// For a caller that asks for many moves, and so keeps its compiled game and its player.
    pub fn of(entrant: &Entrant, line: &mut Line, rng: &mut Rng, context: &Context) -> Result<BestReport> {
        refuse_unless_choice(&mut line.position)?;
        let (mut player, started, game) = ((entrant.make)()?, Instant::now(), line.position.game().clone());
        let decision = player.decide(line, rng, context).with_context(|| format!("{} gave no move", entrant.name))?;
        let best_move = game.move_name(line.position.turn(), &decision.steps);
        Ok(BestReport {
            text: format!("{best_move}{}", commentary(&decision)),
            best_move,
            value: decision.value,
            nodes: decision.nodes,
            depth: decision.depth,
            line: decision.line,
            rule: decision.reason,
            seconds: started.elapsed().as_secs_f64(),
            values: None,
        })
    }

    /// Adds every move's value. A search of them all would only show that the others are no better than the best.
    pub fn with_values(mut self, entrant: &Entrant, line: &mut Line, rng: &mut Rng, context: &Context) -> Result<Self> {
        let (moves, mut values) = (line.position.moves()?, Vec::new());
        ensure!(
            moves.len() <= MAX_VALUED,
            "there are {} moves here, and at most {MAX_VALUED} can be valued",
            moves.len()
        );
        let mut player = (entrant.make)()?;
        for (done, steps) in moves.iter().enumerate() {
            context.report("Valuing every move", done as f64 / moves.len() as f64);
            let analysis = Analysis { among: std::slice::from_ref(steps), report: None };
            let value = player.analyse(line, rng, context, analysis)?.value;
            ensure!(!context.is_stopped(), "interrupted before every move had a value");
            let value = value.with_context(|| format!("the player `{}` gives no values", entrant.name))?;
            values.push((line.position.game().move_name(line.position.turn(), steps), value));
        }
        values.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        self.text.extend(values.iter().map(|(name, value)| format!("\n{value:+9.2}  {name}")));
        Ok(BestReport { values: Some(values.into_iter().collect()), ..self })
    }
}

impl Report for BestReport {}

impl fmt::Display for BestReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
