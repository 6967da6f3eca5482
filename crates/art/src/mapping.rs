//! From what a piece does to how it should look, by way of the chess pieces that do much the same.

use crate::figure::{Figure, drawings};
use crate::geometry::Visual;
use crate::metrics::{Metrics, mean};
use crate::strategic::Strategic;
use boardwright_rules::{Kind, Rules, Source};
use std::sync::LazyLock;

/// The bundled game whose pieces the reference shapes belong to.
const REFERENCE_GAME: &str = "simple-chess";
/// With fewer kinds than this, z-scores within a game are the same whatever its pieces do.
const LEAST_KINDS: usize = 3;
/// Differences below this are rounding errors.
const NEGLIGIBLE: f64 = 1e-9;

/// A chess piece, whose part and whose looks are both known.
pub struct Reference {
    pub name: &'static str,
    pub figure: Figure,
    pub visual: Visual,
    strategic: Strategic,
    z_scores: Strategic,
}

/// Pawn, knight, bishop, rook, queen and king.
pub fn references() -> &'static [Reference] {
    static REFERENCES: LazyLock<Vec<Reference>> = LazyLock::new(|| {
        let checked = Source::bundled(REFERENCE_GAME).and_then(|source| source.check(&[]).ok());
        let rules = checked.expect("the reference game is bundled").rules;
        let strategic: Vec<_> = (0..rules.kinds.len()).map(|kind| Strategic::of(&rules, kind)).collect();
        let shapes = drawings(include_str!("../drawings/chess.txt"));
        let reference = |(((name, _, figure), z_scores), &strategic): (((_, _, Figure), _), _)| Reference {
            name,
            visual: Visual::of(&figure.outline()),
            figure,
            strategic,
            z_scores,
        };
        shapes.zip(z_scores(&strategic, &strategic)).zip(&strategic).map(reference).collect()
    });
    &REFERENCES
}

/// A piece's part in its game, and the looks that follow from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Role {
    pub kind: Kind,
    pub strategic: Strategic,
    /// A weight for each of the [`references`]. They add up to 1, or are all 0 if it has none.
    pub relatives: Vec<f64>,
    pub target: Visual,
}

impl Role {
    /// The chess pieces that have any weight.
    pub fn closest_first(&self) -> impl Iterator<Item = (&'static Reference, f64)> {
        ranked(&self.relatives)
    }

    /// The same by its moves alone, whatever the other pieces of its game do. None if it never moves.
    pub fn moves_like(&self, threshold: f64) -> impl Iterator<Item = (&'static Reference, f64)> {
        let moves = self.strategic.power() > 0.0;
        ranked(&weights(&distances_in_movement(self.strategic), threshold)).filter(move |_| moves)
    }
}

fn ranked(weights: &[f64]) -> impl Iterator<Item = (&'static Reference, f64)> + use<> {
    let mut relatives = Vec::from_iter(references().iter().zip(weights.iter().copied()));
    relatives.sort_by(|a, b| b.1.total_cmp(&a.1));
    relatives.into_iter().filter(|relative| relative.1 > 0.0)
}

/// The role of each kind of piece that a player can own. A chess piece is a relative if it is at most `threshold`
/// times as far away as the closest: 1 keeps only that one, and infinity keeps all.
pub fn roles(rules: &Rules, threshold: f64) -> Vec<Role> {
    let kinds: Vec<Kind> = (0..rules.kinds.len()).filter(|&kind| !rules.kinds[kind].neutral).collect();
    let strategic: Vec<_> = kinds.iter().map(|&kind| Strategic::of(rules, kind)).collect();
    let has_contrast = kinds.len() >= LEAST_KINDS && strategic.iter().any(|piece| *piece != strategic[0]);
    let role = |((&kind, &strategic), z_scores): ((&Kind, &Strategic), Strategic)| {
        let within_games = || references().iter().map(|chess| chess.z_scores.distance(&z_scores)).collect();
        let distances: Vec<_> = if has_contrast { within_games() } else { distances_in_movement(strategic) };
        let mut relatives = weights(&distances, threshold);
        let target = Visual::blend(references().iter().map(|chess| chess.visual).zip(relatives.iter().copied()));
        if !has_contrast && strategic.power() == 0.0 {
            relatives.fill(0.0);
        }
        Role { kind, strategic, relatives, target }
    };
    kinds.iter().zip(&strategic).zip(z_scores(&strategic, &strategic)).map(role).collect()
}

/// How far a piece is from each chess piece by its moves alone, in the standard deviations of chess. Its share of the
/// army and its stakes are left out: a game's only piece has all of both.
fn distances_in_movement(piece: Strategic) -> Vec<f64> {
    let chess = Vec::from_iter(references().iter().map(|chess| chess.strategic));
    let own = z_scores(&[piece], &chess)[0].movement();
    references().iter().map(|chess| chess.z_scores.movement().distance(&own)).collect()
}

/// Each metric in standard deviations from its mean over one game's pieces, or 0 where all of those are alike.
fn z_scores(pieces: &[Strategic], game: &[Strategic]) -> Vec<Strategic> {
    let centre = Strategic::mean(game).0;
    let z_score = |piece: &Strategic, metric: usize| {
        let deviation = mean(game.iter().map(|other| (other.0[metric] - centre[metric]).powi(2))).sqrt();
        if deviation < NEGLIGIBLE { 0.0 } else { (piece.0[metric] - centre[metric]) / deviation }
    };
    pieces.iter().map(|piece| Metrics(std::array::from_fn(|metric| z_score(piece, metric)))).collect()
}

fn weights(distances: &[f64], threshold: f64) -> Vec<f64> {
    let nearest = distances.iter().copied().fold(f64::INFINITY, f64::min);
    let weight = |&distance: &f64| match distance {
        _ if nearest < NEGLIGIBLE => f64::from(distance < NEGLIGIBLE),
        _ if distance <= threshold * nearest => nearest / distance,
        _ => 0.0,
    };
    let total: f64 = distances.iter().map(weight).sum();
    distances.iter().map(|distance| weight(distance) / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_follow_the_threshold() {
        let distances = [2.0, 1.0, 1.6, 4.0];
        assert_eq!(weights(&distances, 1.0), [0.0, 1.0, 0.0, 0.0]);
        assert_eq!(weights(&distances, 1.6), [0.0, 1.0 / 1.625, 0.625 / 1.625, 0.0]);
        assert_eq!(weights(&distances, f64::INFINITY), [0.5, 1.0, 0.625, 0.25].map(|weight| weight / 2.375));
        assert_eq!(weights(&[3.0, 0.0], f64::INFINITY), [0.0, 1.0]);
    }

    #[test]
    fn a_metric_that_does_not_vary_scores_zero() {
        let piece = |first| Metrics([first, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]);
        let pieces = [piece(1.0), piece(3.0), piece(2.0)];
        let scores = z_scores(&pieces, &pieces);
        assert!((scores[1].0[0] - 1.5_f64.sqrt()).abs() < 1e-12);
        assert!(scores.iter().all(|piece| piece.0[1..] == [0.0; 8]));
    }
}
