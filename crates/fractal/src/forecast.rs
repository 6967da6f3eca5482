//! Quick estimates of what a request would take, from a few random lines.

use crate::tree::{Bounds, key_of};
use crate::{Error, Rect, Request};
use boardwright_engine::{Position, Rng};
use boardwright_report::words::{amount, duration};
use rustc_hash::FxHashMap;

const PROBES: u32 = 32;
const STEPS_IN_LINE: usize = 24;
const PLAYOUT_SETUP: f64 = 40.0;

/// The size of the game below a position, by Knuth's method: a random line stands for as many as the product of the
/// choices along it.
pub(crate) struct Size {
    /// The decimal logarithm of the number of games, which may be far beyond a float.
    pub games_log: f64,
    /// In a random game.
    pub steps: f64,
}

impl Size {
    pub fn of(start: &Position) -> Size {
        const GAMES: u32 = 8;
        /// No further game is begun after this many steps have been listed.
        const MAX_LISTED: usize = 5_000_000;
        let (mut rng, mut legal, mut size) = (Rng::new(0), Vec::new(), Size { games_log: 0.0, steps: 0.0 });
        let (mut games, mut listed) = (0, 0);
        while games < GAMES && listed < MAX_LISTED {
            let mut position = start.clone();
            games += 1;
            while position.steps_or_rolls(&mut legal).is_none() {
                listed += legal.len();
                size.games_log += (legal.len() as f64).log10() / f64::from(GAMES);
                size.steps += f64::from(GAMES).recip();
                position.play_unchecked(legal[rng.below(legal.len())]);
            }
        }
        let scale = f64::from(GAMES) / f64::from(games);
        Size { games_log: scale * size.games_log, steps: scale * size.steps }
    }

    /// The work of one playout.
    pub fn playout(&self, start: &Position) -> f64 {
        let cost = start.game().cost();
        PLAYOUT_SETUP + cost.list_steps + self.steps * cost.playout_step
    }
}

/// Roughly how many different positions lie below one, and seldom too many: the fewer there are at a ply, the more
/// often two random lines meet there. No ply is found to have more positions than there are pairs of lines.
pub(crate) fn positions(start: &Position, lines: u32) -> f64 {
    let (mut position, mut rng, mut legal) = (start.clone(), Rng::new(0), Vec::new());
    let mut seen = vec![FxHashMap::<u64, f64>::default(); STEPS_IN_LINE];
    for _ in 0..lines {
        let (mut key, mut taken) = (key_of(start, None), 0);
        while taken < STEPS_IN_LINE && position.steps_or_rolls(&mut legal).is_none() {
            let step = legal[rng.below(legal.len())];
            position.play_unchecked(step);
            key = key_of(&position, Some((key, step)));
            *seen[taken].entry(key).or_default() += 1.0;
            taken += 1;
        }
        (0..taken).for_each(|_| position.undo());
    }
    let pairs = |count: f64| count * (count - 1.0) / 2.0;
    let at_ply = |seen: &FxHashMap<u64, f64>| {
        pairs(seen.values().sum()) / (1.0 + seen.values().copied().map(pairs).sum::<f64>())
    };
    seen.iter().map(at_ply).sum()
}

/// About how many tiles can be seen down to each depth from 1, with transpositions counted each time.
pub fn tiles_by_depth(start: &Position, request: &Request) -> Vec<f64> {
    let (layout, mut rng, mut legal) = (request.layout(start), Rng::new(0), Vec::new());
    let (mut by_ply, picture) = (Vec::new(), Rect::of_size(request.size));
    for _ in 0..PROBES {
        let (mut position, mut rect, mut weight) = (start.clone(), request.root_tile(), f64::from(PROBES).recip());
        while position.ply() - start.ply() < request.depth
            && layout.can_divide(rect)
            && position.steps_or_rolls(&mut legal).is_none()
        {
            let (ply, mut steps, mut by_origin) = ((position.ply() - start.ply()) as usize, &mut legal[..], true);
            by_ply.resize(by_ply.len().max(ply + 1), 0.0);
            while !steps.is_empty() {
                let mut parts = layout.divide(&position, steps, by_origin);
                by_ply[ply] += weight * parts.len() as f64;
                parts.retain(|part| picture.meets(rect.part(layout.rect(part.slot))));
                let Some(part) = parts.get(rng.below(parts.len())) else {
                    rect.width = 0.0;
                    break;
                };
                (rect, weight) = (rect.part(layout.rect(part.slot)), weight * parts.len() as f64);
                (steps, by_origin) = (&mut steps[part.steps.clone()], false);
                if !part.is_origin {
                    position.play_unchecked(steps[0]);
                    break;
                }
            }
        }
    }
    let pictures = 1.0 + request.line.len() as f64;
    (1..=by_ply.len()).map(|depth| pictures * by_ply[..depth].iter().sum::<f64>()).collect()
}

/// Refuses a request whose tiles, at some work each, are too many, and names a depth at which they are not.
pub(crate) fn refusal(tiles: &[f64], work_each: f64, request: &Request) -> Error {
    let (all, most) = (tiles.last().copied().unwrap_or(1.0), request.budget.most);
    let estimate = if all * work_each > most {
        format!("about {} tiles {}", amount(all), too_long(all * work_each, most))
    } else {
        format!("it has about {} tiles, and memory is limited to {}", amount(all), amount(Bounds::MOST.nodes as f64))
    };
    let fits = |&tiles: &f64| 2.0 * tiles <= (Bounds::MOST.nodes as f64).min(most / work_each);
    let advice = match (tiles[..tiles.len().saturating_sub(1)].iter().rposition(fits), request.playouts) {
        (Some(index), _) => format!("--depth {} would work", index + 1),
        (None, Some(playouts)) => {
            let first = tiles.first().copied().unwrap_or(1.0);
            let affordable = f64::from(playouts) * most / (2.0 * first * work_each);
            format!("--depth 1 --playouts {} would work", round_down(affordable))
        }
        (None, None) => "--depth 1 --value sample --playouts 1 is the least that it could take".to_owned(),
    };
    Error::Refused { estimate, advice }
}

/// A whole number of at least 1, with one significant digit.
pub(crate) fn round_down(number: f64) -> u32 {
    let number = (number as u32).max(1);
    let unit = 10_u32.pow(number.ilog10());
    number / unit * unit
}

pub(crate) fn too_long(work: f64, most: f64) -> String {
    format!("would take {} of one core, and the limit (--minutes) is {}", duration(work), duration(most))
}
