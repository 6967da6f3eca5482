//! All that a page needs to play one game: its programs, its starting position and its opponent.

use crate::steps::StepRule;
use base64::prelude::{BASE64_STANDARD, Engine};
use boardwright_engine::terms::in_check;
use boardwright_engine::{Error, Position, WebLayout};
use boardwright_report::board::{Holding, spot_colour};
use boardwright_strong::{StrongModel, WebModel};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use std::io::Write;

/// To fit a page, weights lose at most so many of their low bits, of the ten that stand for 1.
const MAX_DROPPED_BITS: u32 = 6;

#[derive(Clone, Debug, Serialize)]
pub struct Bundle {
    /// The WebAssembly. Its queries are each player's pieces in check with the spots, and then the model's.
    code: String,
    layout: WebLayout,
    /// By player and rule.
    rules: Vec<Vec<StepRule>>,
    holdings: Vec<Holding>,
    /// The colour of each set of squares that the rules point out.
    spots: Vec<String>,
    start: Vec<i32>,
    /// The start's text, unless it is the game's own.
    start_text: Option<String>,
    /// The first line of a file of its games.
    header: String,
    model: Option<WebModel>,
    weights: String,
    challenges: Vec<Challenge>,
    is_trained: bool,
    #[serde(skip)]
    pub(crate) is_game_of_stones: bool,
    #[serde(skip)]
    pub(crate) has_walls: bool,
}

/// A position in which one move wins.
#[derive(Clone, Debug, Serialize)]
pub struct Challenge {
    start: Vec<i32>,
    solution: String,
    /// Otherwise, no other move wins as quickly.
    only_win: bool,
}

impl Challenge {
    pub fn new(position: &Position, solution: &str, only_win: bool) -> Challenge {
        Challenge { start: halves(position), solution: solution.into(), only_win }
    }
}

impl Bundle {
    /// The opponent's weights are rounded if that is what it takes to keep them and the code within `max_bytes`.
    pub fn new(start: &Position, opponent: Option<&StrongModel>, max_bytes: usize) -> Result<Bundle, Error> {
        let (game, rules) = (start.game(), start.game().rules());
        let players = || rules.players().iter().copied();
        let checks = players().map(|player| {
            (
                [in_check(rules, player)]
                    .into_iter()
                    .chain(rules.looks.spots.iter().map(|spot| spot.1.clone()))
                    .collect(),
                Vec::new(),
            )
        });
        let (code, layout) =
            game.to_wasm(&Vec::from_iter(checks.chain(opponent.into_iter().flat_map(StrongModel::web_terms))))?;
        let (code, mut weights) = (packed(&code), String::new());
        for dropped in 0..=MAX_DROPPED_BITS {
            weights = packed(&opponent.map_or(Vec::new(), |model| model.web_weights(dropped)));
            if code.len() + weights.len() <= max_bytes {
                break;
            }
        }
        Ok(Bundle {
            code,
            layout,
            rules: players().map(|player| StepRule::all(game, player)).collect(),
            holdings: Holding::all(game),
            spots: rules.looks.spots.iter().map(|spot| spot_colour(spot.0)).collect(),
            start: halves(start),
            start_text: (halves(start) != halves(&game.start())).then(|| start.to_string()),
            header: boardwright_records::header(rules),
            model: opponent.map(StrongModel::for_web),
            weights,
            challenges: Vec::new(),
            is_trained: opponent.is_some_and(|model| model.network.is_trained()),
            is_game_of_stones: boardwright_art::is_game_of_stones(rules),
            has_walls: rules.marker.is_some(),
        })
    }

    pub fn with_challenges(self, challenges: Vec<Challenge>) -> Bundle {
        Bundle { challenges, ..self }
    }
}

/// Bundles are the same if they play the same game from the same position with the same weights.
impl PartialEq for Bundle {
    fn eq(&self, other: &Bundle) -> bool {
        (&self.code, &self.start, &self.weights) == (&other.code, &other.start, &other.weights)
    }
}

/// A state as JavaScript's whole numbers can hold it, the low half of each word first.
fn halves(position: &Position) -> Vec<i32> {
    position.snapshot().words().iter().flat_map(|&word| [word as i32, (word >> 32) as i32]).collect()
}

fn packed(bytes: &[u8]) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    BASE64_STANDARD.encode(encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any write"))
}
