//! The tactics that the good player follows.

use crate::Study;
use boardwright_report::board::Diagram;
use boardwright_report::words::{count, games, percent};
use boardwright_report::{Chapter, Figure, Listing};
use boardwright_tactics::Entry;

pub fn chapter(study: &Study) -> Option<Chapter> {
    let digest = study.tactics.as_ref().filter(|digest| !digest.tactics.is_empty())?;
    let has_reasons = digest.tactics.iter().flat_map(|entry| &entry.diagram).any(Diagram::shows_reasons);
    let introduction = format!(
        "Rules learned from {} of good play, in order: follow the first that applies. They pick the good player's \
         move in {} ({} to {}) of {} positions from other games, where a random move would in {}. Green marks the move{}.",
        games(digest.games as u64),
        percent(digest.top1.value),
        percent(digest.top1.interval[0]),
        percent(digest.top1.interval[1]),
        count(digest.positions as u64),
        percent(digest.chance.value),
        if has_reasons { ", orange an attack and blue a defence" } else { "" },
    );
    let caption = "Save this as a file to edit it, or to play against it as the player tactics:file=FILE.";
    let file = Figure::new("The rules as a knowledge file", caption, Listing(&digest.file)).folded();
    let figures = digest.tactics.iter().enumerate().map(figure).chain([file]).collect();
    Some(Chapter::new("tactics", "Tactics", introduction, figures))
}

fn figure((index, entry): (usize, &Entry)) -> Figure {
    let figures = entry.coverage.zip(entry.precision).map(|(coverage, precision)| {
        let (coverage, precision) = (percent(coverage.value), percent(precision.value));
        format!("It applies in {coverage} of positions, and picks the move played in {precision} of those.")
    });
    let like = entry.like.as_ref().map(|like| format!("It matches the bundled tactic “{like}”."));
    let shown = entry.diagram.as_ref().map(|diagram| format!("Shown: move {}.", diagram.caption));
    let caption = [figures, like, shown].into_iter().flatten().collect::<Vec<_>>().join(" ");
    Figure::new(
        format!("{}. {}", index + 1, entry.sentence),
        caption,
        entry.diagram.as_ref().map(Diagram::to_html).unwrap_or_default(),
    )
}
