//! Plays or replays a game with the target network, and works out what each step's Q-value should have been.

use crate::encoding::Feature;
use crate::network::Network;
use crate::neural::{result_for, sign};
use crate::scorer::{Scorer, best_index, highest};
use crate::training::{Lesson, MAX_STEPS};
use boardwright_arena::{Halt, play};
use boardwright_engine::{Line, Position, Rng, Step};
use boardwright_rules::Player;

const DISCOUNT: f32 = 0.98;
/// Values assume that this share of steps is random. Against a perfect defence a threat is worth no more than any
/// other step, and a learner who expected one would never learn to attack.
const BLUNDERS: f32 = 0.15;
/// How far a target looks past the next position, while the game follows the network's first choice.
const LAMBDA: f32 = 0.7;
/// The share of steps that explore, at the start of a training and at its end.
const EXPLORATION: [f32; 2] = [0.5, 0.2];
/// The most noise that is added to scores when exploring near the best step.
const NOISE: f32 = 0.3;
/// What a typical change in the shaped reward is worth at first, where a win is worth 1.
const SHAPING_WEIGHT: f32 = 0.1;
/// Shaping fades out by this point of a training, so that the final values are about results alone.
const SHAPING_END: f32 = 0.5;

/// A game as the index of each step among the legal ones.
pub type Choices = Vec<u32>;

pub struct Example {
    pub features: Vec<Feature>,
    pub target: f32,
}

pub struct Experience {
    pub choices: Choices,
    pub examples: Vec<Example>,
}

/// What the target network made of a step that was taken. Values are for the player who took it.
struct Transition {
    player: Player,
    reward: f32,
    /// Of the position before the step.
    value: f32,
    score: f32,
    is_greedy: bool,
}

/// Follows `script`, or without one plays a new game. Gives `None` once the context is over.
pub fn experience(lesson: &Lesson, target: &Network, script: Option<&Choices>, rng: &mut Rng) -> Option<Experience> {
    let (mut line, mut scorer, mut value) = (Line::from_start(lesson.game), Scorer::new(lesson.encoding), 0.0);
    let (mut choices, mut transitions, mut features) = (Choices::new(), Vec::new(), Vec::new());
    let exploration = EXPLORATION[0] + lesson.fraction * (EXPLORATION[1] - EXPLORATION[0]);
    let outcome = play(
        &mut line,
        u32::MAX,
        lesson.context,
        |_| None,
        |Line { position, .. }, steps| {
            let scores = scorer.score(target, position, steps, lesson.context);
            let (top, mean) = (highest(scores), scores.iter().sum::<f32>() / scores.len() as f32);
            value = DISCOUNT * (top + BLUNDERS * (mean - top)).clamp(-1.0, 1.0);
            let choice = match script {
                Some(script) => script.get(choices.len()).map(|&choice| choice as usize),
                None => (choices.len() < MAX_STEPS).then(|| explore(scores, exploration, rng)),
            };
            let choice = choice.filter(|&choice| choice < steps.len()).ok_or(Halt::Abandoned)?;
            let (player, score, step) = (position.turn(), scores[choice], steps[choice]);
            features.push(scorer.features(position, step));
            let reward = reward(lesson, position, step);
            transitions.push(Transition { player, reward, value, score, is_greedy: score == top });
            choices.push(choice as u32);
            Ok(step)
        },
    );
    let last_value = match outcome {
        Ok(outcome) => result_for(line.position.turn(), outcome),
        Err(Halt::Abandoned) => value,
        Err(_) => return None,
    };
    let targets = targets(&transitions, line.position.turn(), last_value);
    let examples = features.into_iter().zip(targets).map(|(features, target)| Example { features, target }).collect();
    Some(Experience { choices, examples })
}

/// Half of the exploring steps are uniform. The others are nearly the best, which few uniform ones are where there
/// are many steps.
fn explore(scores: &[f32], exploration: f32, rng: &mut Rng) -> usize {
    let draw = rng.unit() as f32;
    if draw < exploration / 2.0 {
        rng.below(scores.len())
    } else if draw < exploration {
        let noisy: Vec<_> = scores.iter().map(|score| score + NOISE * rng.unit() as f32).collect();
        best_index(&noisy, rng)
    } else {
        best_index(scores, rng)
    }
}

fn reward(lesson: &Lesson, position: &mut Position, step: Step) -> f32 {
    let (player, weight) = (position.turn(), SHAPING_WEIGHT * (1.0 - lesson.fraction / SHAPING_END));
    if weight <= 0.0 {
        return 0.0;
    }
    position.play_unchecked(step);
    let after = lesson.shaping.potential(position, player);
    position.undo();
    weight * (after - lesson.shaping.potential(position, player))
}

/// Watkins's Q(λ) returns, worked back from the value of the last position to the player whose turn it is there.
fn targets(transitions: &[Transition], mut next_player: Player, mut next_value: f32) -> Vec<f32> {
    let mut targets = vec![0.0; transitions.len()];
    for (target, step) in targets.iter_mut().zip(transitions).rev() {
        *target = (step.reward + sign(step.player, next_player) * next_value).clamp(-1.0, 1.0);
        let surprise = if step.is_greedy { LAMBDA * DISCOUNT * (*target - step.score) } else { 0.0 };
        (next_player, next_value) = (step.player, step.value + surprise);
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_flows_back_through_greedy_steps_and_changes_sign_with_the_player() {
        let step = |player, is_greedy| Transition { player, reward: 0.0, value: 0.0, score: 0.0, is_greedy };
        let (first, second) = (Player::First, Player::Second);
        let game = [step(first, true), step(second, false), step(first, true), step(first, true)];
        let fading = LAMBDA * DISCOUNT;
        assert_eq!(targets(&game, second, -1.0), [0.0, -fading * fading, fading, 1.0]);
    }
}
