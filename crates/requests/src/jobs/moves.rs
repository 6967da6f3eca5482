//! A position and its legal moves.

use crate::text::{in_figures, result, verdict, wrapped};
use crate::{GameArgs, PositionArgs, Report, Request};
use anyhow::Result;
use boardwright_engine::Position;
use boardwright_explain::why_not;
use boardwright_records::san;
use boardwright_work::Context;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Show a position and its legal moves
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Examples:
  boardwright moves kage --after \"d5n e4e3\"
  boardwright moves chess --why f1c4
  boardwright moves chess --position \"7k/8/8/8/8/8/8/KR6 w - - 0 1\"")]
pub struct MovesRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    #[serde(flatten)]
    pub position: PositionArgs,
    /// Say whether this move is legal, and by which rule it is not
    #[arg(long, value_name = "MOVE", allow_hyphen_values = true)]
    pub why: Option<String>,
}

/// Whether a move is legal.
#[derive(Clone, Debug, Serialize)]
pub struct Legality {
    pub legal: bool,
    /// The rule that allows it, or why none does.
    pub reason: String,
}

impl Legality {
    /// The move may be named as `moves` does, or in SAN.
    pub fn of(position: &mut Position, name: &str) -> Legality {
        let (game, mut steps) = (position.game().clone(), Vec::new());
        position.steps(&mut steps);
        let bare = |san: &str| san.trim().trim_end_matches(['+', '#']).to_owned();
        let by_name = position.clone().play_named(name).ok().map(|steps| steps[0]);
        steps.retain(|&step| game.rule(position.turn(), step).next_stage.is_none());
        let Some(first) = by_name.or_else(|| steps.into_iter().find(|&step| bare(&san(position, step)) == bare(name)))
        else {
            return Legality { legal: false, reason: why_not(position, name).unwrap_or_default() };
        };
        if position.is_roll() {
            return Legality { legal: true, reason: "It is one of the outcomes that chance can give.".into() };
        }
        let rule = &game.rules().move_names[game.rule(position.turn(), first).name];
        let line = game.rules().wording.moves.get(rule).map_or(String::new(), |line| format!(", at {line}"));
        Legality { legal: true, reason: format!("The rule is `{rule}`{line}.") }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct MovesReport {
    /// `first` or `second`, or `chance` at a roll.
    pub turn: String,
    pub moves: Vec<String>,
    /// At a roll, the probability of each of the `moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chances: Option<Vec<f64>>,
    /// `first`, `second` or `draw`, if the game is over.
    pub result: Option<String>,
    pub ending: Option<String>,
    /// The first player's lead, in a game that counts points.
    pub margin: Option<f64>,
    pub position: String,
    /// Of the move that `why` names.
    #[serde(flatten)]
    pub why: Option<Legality>,
    #[serde(skip)]
    text: String,
}

impl Request for MovesRequest {
    type Report = MovesReport;
    const IS_LONG: bool = false;

    fn work(&self, context: &Context) -> Result<MovesReport> {
        let game = self.game.load(context)?;
        let mut position = self.position.line(&game)?.position;
        position.check_overflow()?;
        let (moves, outcome, margin) = (position.move_names()?, position.outcome(), position.margin());
        let chances = Some(position.named_rolls()).filter(|rolls| !rolls.is_empty());
        let moves = chances.as_ref().map_or(moves, |rolls| rolls.iter().map(|(name, _)| name.clone()).collect());
        let lead = margin.map_or_else(String::new, |margin| format!("The first player's margin is {margin}.\n"));
        let why = self.why.as_ref().map(|name| (name, Legality::of(&mut position, name)));
        let status = match (&why, outcome) {
            (Some((name, Legality { legal, reason })), _) => {
                format!("`{}` is {}. {reason}", name.escape_debug(), if *legal { "legal" } else { "not legal" })
            }
            (_, Some(outcome)) => verdict(outcome, game.rules()),
            _ if let Some(rolls) = &chances => outcomes(&position, rolls),
            _ => {
                format!(
                    "{} has {}:\n{}",
                    crate::text::subject(position.turn(), game.rules()),
                    in_figures(moves.len(), "move"),
                    wrapped(&moves)
                )
            }
        };
        Ok(MovesReport {
            turn: if chances.is_some() { "chance".into() } else { position.turn().to_string() },
            chances: chances.map(|rolls| rolls.into_iter().map(|(_, chance)| chance).collect()),
            moves,
            result: outcome.map(|outcome| result(outcome.winner)),
            ending: outcome.map(|outcome| outcome.reason.describe(game.rules())),
            margin,
            position: position.to_string(),
            why: why.map(|(_, legality)| legality),
            text: format!("{}\n\n{position}\n\n{lead}{status}", position.diagram()),
        })
    }
}

fn outcomes(position: &Position, rolls: &[(String, f64)]) -> String {
    let are_even = rolls.iter().all(|roll| roll.1 == rolls[0].1);
    let name = |(name, chance): &(String, f64)| {
        if are_even { name.clone() } else { format!("{name} ({:.1}%)", 100.0 * chance) }
    };
    let what = match position.is_before_setup() {
        true => "The setup is drawn".into(),
        false => format!("{} rolls", crate::text::subject(position.turn(), position.game().rules())),
    };
    let (count, even) = (in_figures(rolls.len(), "outcome"), if are_even { ", all as likely" } else { "" });
    format!("{what}, with {count}{even}:\n{}", wrapped(&Vec::from_iter(rolls.iter().map(name))))
}

impl Report for MovesReport {}

impl fmt::Display for MovesReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
