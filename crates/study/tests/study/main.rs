//! Whole studies of small games, on a budget that keeps each to a moment.

mod chance;
mod figures;
mod files;
mod flaws;
mod mending;
mod proofs;
mod teaching;

use boardwright_engine::Game;
use boardwright_rules::Source;
use boardwright_study::{Budget, Report, Settings, Study, Subject};
use boardwright_work::Context;

const SETTINGS: Settings = Settings::new(Budget { work: 500, min_games: 40, max_simulations: 256 }, 1);

fn subject(source: &Source, options: &[(&str, &str)]) -> Subject {
    let checked = source.check(options).unwrap();
    let name =
        String::from_iter([checked.rules.name.as_str()].into_iter().chain(options.iter().map(|option| option.1)));
    let warnings = checked.warnings.into_iter().map(|warning| warning.message).collect();
    Subject::new(name, Game::new(checked.rules).unwrap().start(), warnings)
}

fn bundled(name: &str, options: &[(&str, &str)]) -> Subject {
    subject(&Source::open(name).unwrap(), options)
}

fn written(rules: &str) -> Subject {
    subject(&Source::from_text("test.bw", rules), &[])
}

fn report(subjects: &[Subject]) -> Report {
    boardwright_study::run(subjects, SETTINGS, Context::unlimited())
}

fn study(subject: Subject) -> Study {
    study_with(subject, SETTINGS.budget)
}

/// For a test that needs players who understand the game.
fn longer(subject: Subject) -> Study {
    study_with(subject, Budget { work: 3_000, min_games: 60, max_simulations: 2_048 })
}

fn study_with(subject: Subject, budget: Budget) -> Study {
    let mut report = boardwright_study::run(&[subject], Settings { budget, ..SETTINGS }, Context::unlimited());
    // Whatever a test studies must also survive being stored and drawn.
    let (mut stored, page) = (Report::from_json(&report.to_json()).unwrap(), report.to_html());
    // The script and the encoded weights of the page that plays may spell anything.
    assert!(!stored.to_html().contains("NaN"));
    stored.studies[0].bundle = report.studies[0].bundle.clone();
    assert!(stored.to_json() == report.to_json() && stored.to_html() == page);
    assert!(report.studies[0].work < 4 * u64::from(budget.work), "{}", report.studies[0].work);
    report.studies.remove(0)
}

fn says(study: &Study, words: &str) -> bool {
    study.findings.iter().any(|finding| finding.contains(words))
}

#[track_caller]
fn assert_says(study: &Study, words: &str) {
    assert!(says(study, words), "no “{words}” in {:#?}", study.findings);
}
