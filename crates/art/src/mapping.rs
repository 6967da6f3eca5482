//! From what a piece does to how it should look, by way of the chess pieces that do much the same.

use crate::figure::{Figure, drawings};
use crate::geometry::Visual;
use crate::metrics::{Metrics, mean};
use crate::strategic::Strategic;
use boardwright_rules::{Kind, Rules, Source};
use std::sync::LazyLock;

/// The bundled game whose pieces the reference shapes belong to.
const REFERENCE_GAME: &str = "simple-chess";
/// Differences below this are rounding errors.
const NEGLIGIBLE: f64 = 1e-9;

/// A chess piece, whose part and whose looks are both known.
pub struct Reference {
    pub name: &'static str,
    pub figure: Figure,
    pub visual: Visual,
    z_scores: Strategic,
}

/// Pawn, knight, bishop, rook, queen and king.
pub fn references() -> &'static [Reference] {
    static REFERENCES: LazyLock<Vec<Reference>> = LazyLock::new(|| {
        let checked = Source::bundled(REFERENCE_GAME).and_then(|source| source.check(&[]).ok());
        let rules = checked.expect("the reference game is bundled").rules;
        let strategic: Vec<_> = (0..rules.kinds.len()).map(|kind| Strategic::of(&rules, kind)).collect();
        let shapes = drawings(include_str!("../drawings/chess.txt"));
        let reference = |((name, _, figure), z_scores): ((_, _, Figure), _)| Reference {
            name,
            visual: Visual::of(&figure.outline()),
            figure,
            z_scores,
        };
        shapes.zip(z_scores(&strategic)).map(reference).collect()
    });
    &REFERENCES
}

/// A piece's part in its game, and the looks that follow from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Role {
    pub kind: Kind,
    pub strategic: Strategic,
    /// A weight for each of the [`references`]. They add up to 1.
    pub relatives: Vec<f64>,
    pub target: Visual,
}

impl Role {
    /// The chess pieces that have any weight.
    pub fn closest_first(&self) -> impl Iterator<Item = (&'static Reference, f64)> {
        let mut relatives = Vec::from_iter(references().iter().zip(self.relatives.iter().copied()));
        relatives.sort_by(|a, b| b.1.total_cmp(&a.1));
        relatives.into_iter().filter(|relative| relative.1 > 0.0)
    }
}

/// The role of each kind of piece that a player can own. A chess piece is a relative if it is at most `threshold`
/// times as far away as the closest: 1 keeps only that one, and infinity keeps all.
pub fn roles(rules: &Rules, threshold: f64) -> Vec<Role> {
    let kinds: Vec<Kind> = (0..rules.kinds.len()).filter(|&kind| !rules.kinds[kind].neutral).collect();
    let strategic: Vec<_> = kinds.iter().map(|&kind| Strategic::of(rules, kind)).collect();
    let role = |((&kind, &strategic), z_scores): ((&Kind, &Strategic), Strategic)| {
        let distances: Vec<_> = references().iter().map(|chess| chess.z_scores.distance(&z_scores)).collect();
        let relatives = weights(&distances, threshold);
        let target = Visual::blend(references().iter().map(|chess| chess.visual).zip(relatives.iter().copied()));
        Role { kind, strategic, relatives, target }
    };
    kinds.iter().zip(&strategic).zip(z_scores(&strategic)).map(role).collect()
}

/// Each metric in standard deviations from its mean over one game's pieces, or 0 where all are alike.
fn z_scores(pieces: &[Strategic]) -> Vec<Strategic> {
    let centre = Strategic::mean(pieces).0;
    let z_score = |piece: &Strategic, metric: usize| {
        let deviation = mean(pieces.iter().map(|other| (other.0[metric] - centre[metric]).powi(2))).sqrt();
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
        let scores = z_scores(&[piece(1.0), piece(3.0), piece(2.0)]);
        assert!((scores[1].0[0] - 1.5_f64.sqrt()).abs() < 1e-12);
        assert!(scores.iter().all(|piece| piece.0[1..] == [0.0; 8]));
    }
}
