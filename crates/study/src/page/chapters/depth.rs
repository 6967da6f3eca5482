//! What each doubling of thinking gains.

use crate::words::{measured, signed_range};
use crate::{Doubling, Study};
use boardwright_report::chart::{Axis, Plot, Point};
use boardwright_report::words::{count, signed};
use boardwright_report::{Cell, Chapter, Figure, Table};

/// More labels than this would collide on a phone.
const MAX_LABELS: usize = 8;

pub fn chapter(study: &Study) -> Option<Chapter> {
    let doublings = Some(&study.depth.doublings).filter(|doublings| !doublings.is_empty())?;
    // Where a better measure was taken, the ladder adds something only if a rung in its upper half gains.
    doublings[doublings.len() / 2..].iter().find(|doubling| doubling.significant || study.depth.skill.is_none())?;
    let method = match study.is_puzzle() {
        true => "Each player thinks twice as much as the one before.",
        false => {
            "Each player meets one that thinks half as much. The lowest rungs say more about the search than about the \
             game, so the verdict on depth rests on one longer match at the top."
        }
    };
    let skill = study
        .depth
        .against_random
        .map(|result| format!(" Against random moves the good player scores {}.", measured(result.tally)));
    let figures = vec![chart(study, doublings).wide(), table(study, doublings).folded()];
    Some(Chapter::new("depth", "Depth", format!("{method}{}", skill.unwrap_or_default()), figures))
}

fn gain(doubling: &Doubling) -> Option<String> {
    Some(format!("{} Elo ({})", signed(doubling.elo?, 0), signed_range(doubling.elo_interval?, 1.0, 0)))
}

fn chart(study: &Study, doublings: &[Doubling]) -> Figure {
    let point = |(rung, doubling): (usize, &Doubling)| Point {
        x: rung as f64,
        y: doubling.elo.unwrap_or(doubling.result.score),
        interval: doubling.elo_interval.unwrap_or(doubling.result.interval).into(),
        significant: doubling.significant,
        text: format!(
            "{} {}: {}",
            count(doubling.simulations),
            study.unit(),
            gain(doubling).unwrap_or_else(|| measured(doubling.result.tally))
        ),
    };
    let points: Vec<Point> = doublings.iter().enumerate().map(point).collect();
    let labelled = doublings.iter().enumerate().rev().step_by(doublings.len().div_ceil(MAX_LABELS));
    let ticks = labelled.map(|(rung, doubling)| (rung as f64, count(doubling.simulations)));
    let x = Axis::with_ticks(
        &format!("{} a move, after the doubling", study.unit()),
        -0.5,
        doublings.len() as f64 - 0.5,
        ticks,
    );
    let ends = points.iter().flat_map(|point| point.interval);
    let (title, y, scale) = match study.is_puzzle() {
        true => ("Success as thinking doubles", Axis::of_shares("attempts that succeed"), ""),
        false => (
            "What each doubling of thinking gains",
            Axis::fitting("Elo gained", ends).with_reference(0.0),
            " A gain of 100 Elo is a score of 64%.",
        ),
    };
    let caption = format!(
        "Lines are 95% intervals. A filled point is a significant gain, allowing for the number of points.{scale}"
    );
    Figure::new(title, caption, Plot::of_points(x, y, points))
}

fn table(study: &Study, doublings: &[Doubling]) -> Figure {
    let row = |doubling: &Doubling| {
        let tally = doubling.result.tally;
        let counts =
            [doubling.simulations.into(), tally.wins, tally.draws, tally.losses].map(|number| Cell::new(count(number)));
        let significant = Cell::new(if doubling.significant { "yes" } else { "no" });
        counts
            .into_iter()
            .chain([Cell::new(measured(tally)), significant])
            .chain(gain(doubling).map(Cell::new))
            .collect()
    };
    let head = ["Thinking", "Won", "Drawn", "Lost", "Score", "Significant gain"];
    let head = head.into_iter().chain((!study.is_puzzle()).then_some("Gain"));
    Figure::new(
        "The doublings in figures",
        "Results are those of the player that thinks more.",
        Table::new(head, doublings.iter().map(row)),
    )
}
