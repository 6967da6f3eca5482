//! Random, casual and good players, each against itself, and the two best against each other.

use super::counts::GameCounts;
use crate::Guest;
use crate::effort::Stage;
use crate::lab::{Batch, LEAST_THINKING, Lab, Order, Transcript, Transcripts};
use boardwright_arena::{Description, PlayerKind, Series};
use std::time::{Duration, Instant};

/// Random play has up to this many times a level's games.
const RANDOM_GAMES: u64 = 250;
/// A casual player has at most this thinking, and misjudges positions by this much.
const CASUAL: (u32, u32) = (64, 150);
/// With dice it misjudges them by this much. Moves differ far less there, and the other figure would make it random.
const CASUAL_WITH_DICE: u32 = 15;
/// A good player misjudges them by this much, so that its games seldom repeat.
const GOOD_NOISE: u32 = 10;
/// A guest's games open with so many steps of casual play, since it may always choose alike.
const GUEST_OPENING: usize = 4;
/// A guest that thinks by the clock plays for this many times the level's work.
const GUEST_TIME: f64 = 4.0;

/// The games of one level.
pub struct LevelGames {
    pub name: &'static str,
    /// In random play, only the first few.
    pub batch: Batch,
    pub counts: GameCounts,
}

impl LevelGames {
    /// `None` if the study was stopped before any game ended.
    pub fn of(lab: &Lab, name: &'static str, batch: Batch) -> Option<LevelGames> {
        (!batch.games.is_empty()).then(|| LevelGames { name, counts: GameCounts::of(lab.start, &batch.games), batch })
    }

    /// Games that repeat are all counted, since each is a fair sample of the luck that is being measured.
    pub fn random(lab: &Lab) -> Option<LevelGames> {
        let (stage, fewest) = (Stage::RandomPlay, lab.budget.min_games);
        let series = lab.self_play(stage, 0, &Description::of(PlayerKind::Random));
        let games = lab.play_for::<Transcripts>(stage, &series, fewest..fewest, 0.0).seen.games;
        let counts =
            lab.play_for::<GameCounts>(stage, &series, fewest..fewest * RANDOM_GAMES, lab.budget.of(stage)).seen;
        let batch = Batch { series, games, repeats: 0, work: 0.0 };
        let level = LevelGames::of(lab, "random", batch)?;
        Some(if counts.games.is_empty() { level } else { LevelGames { counts, ..level } })
    }

    pub fn casual(lab: &Lab) -> Option<LevelGames> {
        let thinking = (good_thinking(lab) / 8).clamp(LEAST_THINKING / 4, CASUAL.0);
        let series = |thinking| lab.self_play(Stage::WeakPlay, 0, &casual_player(lab, thinking));
        LevelGames::of(lab, "weak", lab.play_order(order(lab, Stage::WeakPlay, thinking, &series)))
    }

    pub fn good(lab: &Lab) -> Option<LevelGames> {
        let series = |thinking| {
            lab.self_play(
                Stage::StrongPlay,
                0,
                &erring(lab, thinking, if lab.rules().has_dice() { 0 } else { GOOD_NOISE }),
            )
        };
        LevelGames::of(lab, "strong", lab.play_order(order(lab, Stage::StrongPlay, good_thinking(lab), &series)))
    }

    /// One of our searches with no limit of its own gets the thinking that can be afforded.
    pub fn of_guest(lab: &Lab, Guest { player, factory, .. }: &Guest, casual: &[Transcript]) -> Option<LevelGames> {
        let (here, stage) = (lab.context.with_cluster(None), Stage::StrongPlay);
        let is_outside = matches!(player.kind(), PlayerKind::Uci | PlayerKind::Gtp | PlayerKind::Agent);
        let is_sized = !player.has_limits() && !is_outside;
        let opening = |game: &Transcript| game.steps[..GUEST_OPENING.min(game.steps.len() / 4)].to_vec();
        let series = |thinking| Series {
            openings: casual.iter().map(opening).collect(),
            ..lab.self_play(stage, 0, &if is_sized { player.with_thinking(thinking) } else { player.clone() })
        };
        let mut order = order(lab, stage, if is_sized { good_thinking(lab) } else { LEAST_THINKING }, &series);
        if is_outside || player.get("ms").is_some() {
            order.deadline = Some(Instant::now() + Duration::from_nanos((GUEST_TIME * order.work) as u64));
        }
        LevelGames::of(lab, "strong", lab.with_guests(&**factory, &here).play_order(order))
    }
}

fn casual_player(lab: &Lab, thinking: u32) -> Description {
    erring(lab, thinking, if lab.rules().has_dice() { CASUAL_WITH_DICE } else { CASUAL.1 })
}

fn erring(lab: &Lab, thinking: u32, noise: u32) -> Description {
    let player = lab.player(0, thinking);
    if player.kind() == PlayerKind::Strong { player.with("noise", noise) } else { player }
}

/// The power of two that is nearest to what the good level can afford.
pub fn good_thinking(lab: &Lab) -> u32 {
    let thinking = lab.thinking_for(lab.budget.of(Stage::StrongPlay) / lab.budget.min_games as f64);
    1 << (thinking + thinking / 3).ilog2()
}

fn order<'a>(lab: &Lab, stage: Stage, thinking: u32, series: &'a dyn Fn(u32) -> Series) -> Order<'a> {
    Order { stage, games: lab.budget.min_games, work: lab.budget.of(stage), thinking, series, deadline: None }
}
