//! The evidence on whom best play favours.

use crate::page::score_cell;
use crate::{Basis, Study, Trial, findings};
use boardwright_report::words::{count, duration, percent};
use boardwright_report::{Cell, Chapter, Figure, Table};
use boardwright_rules::Player;

/// A proof needs no evidence.
pub fn chapter(study: &Study) -> Option<Chapter> {
    let last = study.trials.last().filter(|_| study.basis != Basis::Proved && study.luck.is_none())?;
    let introduction = format!(
        "One player's blind spots are the same in all its games, so two were trained apart, and each then learned from \
         their games with each other. {} {}",
        findings::evidence(study, last),
        findings::unsolved(study)
    );
    let row = |trial: &Trial| {
        let values = trial.values.map(|value| Cell::new(percent(value)));
        let games = trial.games.map(|tally| Cell::new(format!("{}–{}–{}", tally.wins, tally.draws, tally.losses)));
        let training = Cell::new(duration(trial.training as f64 * 1e6))
            .noting(format!("{} positions a move", count(trial.thinking)));
        let finished = Some(trial.finished()).filter(|tally| tally.games() > 0);
        [training].into_iter().chain(values).chain(games).chain([finished.map_or(Cell::new("–"), score_cell)]).collect()
    };
    let first = study.setup.label(Player::First);
    let head = [
        "Training each".into(),
        "A expects".into(),
        "B expects".into(),
        format!("A as {first}"),
        format!("B as {first}"),
        "Score".into(),
    ];
    let caption = format!(
        "Every figure is for {}: expected scores, then games won, not decided and lost. A side is named only if both \
         players' values and their games point to it, and its lead is not fading.",
        study.setup.called(Player::First)
    );
    let table = Figure::new("As the two players improved", caption, Table::new(head, study.trials.iter().map(row)));
    Some(Chapter::new("best", "Best play", introduction, vec![table.wide()]))
}
