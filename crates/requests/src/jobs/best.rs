//! One player's move.

use crate::settings::player;
use crate::text::commentary;
use crate::{GameArgs, PositionArgs, Report, Request, Seed, refuse_if_over};
use anyhow::{Context as _, Result};
use boardwright_arena::HELP;
use boardwright_engine::{Line, Rng};
use boardwright_players::Entrant;
use boardwright_work::Context;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Instant;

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
        BestReport::of(&self.game.entrant(&player.with_all_threads().to_string(), &game)?, &mut line, &mut rng, context)
    }
}

impl BestReport {
    /// For a caller that asks for many moves, and so keeps its compiled game and its player.
    pub fn of(entrant: &Entrant, line: &mut Line, rng: &mut Rng, context: &Context) -> Result<BestReport> {
        refuse_if_over(&mut line.position)?;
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
        })
    }
}

impl Report for BestReport {}

impl fmt::Display for BestReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
