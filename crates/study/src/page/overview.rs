//! The top of a page of several games: the same measures side by side, and the tests between them.

use super::Overview;
use crate::comparison::strong_level;
use crate::page::score_range;
use crate::words::{give_or_take, signed_range};
use crate::{Comparison, Measure, Skill, Study, findings};
use boardwright_report::chart::{Axis, Range, Ranges};
use boardwright_report::words::{mean, signed};
use boardwright_report::{Cell, Figure, Table};

pub fn of(comparison: &Comparison, studies: &[Study]) -> Overview {
    let charts = Measure::ALL.into_iter().filter_map(|measure| chart(measure, studies));
    Overview {
        findings: findings::of_comparison(comparison, studies),
        figures: [summary(studies)].into_iter().chain(charts).chain([tests(comparison, studies)]).collect(),
    }
}

fn summary(studies: &[Study]) -> Figure {
    let verdicts = Vec::from_iter(studies.iter().map(findings::of));
    let row = |(study, verdict): (&Study, &findings::Verdict)| {
        let mut answers = verdict.answers.iter().map(|(_, answer)| Cell::prose(&answer.headline));
        let (level, name) = (strong_level(study)?, Cell::prose(&study.game));
        let answers = [(); 4].map(|()| answers.next().unwrap_or_default());
        (verdict.answers.len() == 4)
            .then(|| [name].into_iter().chain(answers).chain([Cell::new(mean(level.plies))]).collect())
    };
    let questions =
        verdicts.iter().find(|verdict| verdict.answers.len() == 4).into_iter().flat_map(|verdict| &verdict.answers);
    let head = ["Game"].into_iter().chain(questions.map(|(question, _)| *question)).chain(["Plies"]);
    let caption = "Every game gets the same work, so a costlier game has weaker players.";
    Figure::new("Side by side", caption, Table::new(head, studies.iter().zip(&verdicts).filter_map(row))).wide()
}

fn chart(measure: Measure, studies: &[Study]) -> Option<Figure> {
    let range = |study: &Study| {
        let (value, estimate) = measure.read(study)?;
        let (level, label, interval) = (strong_level(study)?, study.game.clone(), estimate.interval());
        Some(match measure {
            Measure::Score => score_range(label, level.finished()),
            Measure::Draws => score_range(label, level.draws()),
            Measure::Plies => Range { label, value, interval: interval.into(), text: give_or_take(estimate) },
            Measure::Depth => Range {
                label,
                value,
                interval: interval.into(),
                text: format!("{} ({})", signed(value, 0), signed_range(interval, 1.0, 0)),
            },
        })
    };
    let rows: Vec<Range> = studies.iter().filter_map(range).collect();
    let ends = rows.iter().flat_map(|row| row.interval);
    let axis = match measure {
        Measure::Score => Axis::of_shares("score between good players").with_reference(0.5),
        Measure::Draws => Axis::of_shares("games drawn between good players"),
        Measure::Plies => Axis::fitting("mean plies between good players", ends),
        Measure::Depth => Axis::fitting(&format!("Elo from thinking {} times as long", Skill::RATIO), ends),
    };
    (!rows.is_empty()).then(|| Figure::new(measure.heading(studies), "With 95% intervals.", Ranges { axis, rows }))
}

fn tests(comparison: &Comparison, studies: &[Study]) -> Figure {
    let rows = comparison.differences.iter().map(|test| {
        let [higher, lower] = test.studies.map(|index| Cell::prose(&studies[index].game));
        let p_value = if test.p_value < 0.001 { "<0.001".into() } else { format!("{:.3}", test.p_value) };
        let verdict = if test.significant { Cell::flagged("yes") } else { Cell::new("no") };
        vec![
            Cell::new(test.measure.heading(studies)),
            higher,
            lower,
            Cell::new(test.in_words()),
            Cell::new(p_value),
            verdict,
        ]
    });
    let caption = "The p-values have Holm's correction, so the chance of any false “yes” in the whole table is at \
                   most 5%. \
                   Each interval is for its own row, and can leave out zero where the corrected test says no.";
    let head = ["Measure", "Higher", "Lower", "Difference", "p", "Significant"];
    Figure::new("Every test between two games", caption, Table::new(head, rows)).folded()
}
