//! `study.json` and the page.

use super::*;
use boardwright_study::{ReadError, Winner};
use boardwright_work::Context;

#[test]
fn one_seed_gives_one_report_at_any_thread_count() {
    let subjects = [bundled("connect-four", &[]), bundled("breakthrough", &[("size", "6")])];
    let json = |threads: usize, seed: u64| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| boardwright_study::run(&subjects, Settings { seed, ..SETTINGS }, Context::unlimited()))
    };
    let alone = json(1, 5);
    assert!(alone.to_json() == json(5, 5).to_json());
    assert_ne!(alone.studies[0].levels, json(2, 6).studies[0].levels);
}

#[test]
fn a_stored_study_of_this_format_reads_back() {
    let text = include_str!("format-1.json");
    let report = Report::from_json(text).unwrap();
    assert_eq!(report.studies[0].solved, Some(Winner::First));
    assert!(report.complete && report.comparison.is_some());
    assert_eq!(report.studies[1].levels[0].tally().rounded_score(), report.studies[1].levels[0].score);
    assert!(report.to_html().contains("forced win"));
}

#[test]
fn other_formats_and_other_files_are_refused() {
    assert!(matches!(Report::from_json(r#"{"format": 2}"#), Err(ReadError::OtherFormat(2))));
    assert!(matches!(Report::from_json(r#"{"format": 1}"#), Err(ReadError::Malformed(_))));
}

#[test]
fn writing_replaces_the_files_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let nested = folder.path().join("new/study");
    let report = report(&[bundled("tic-tac-toe", &[("size", "2")])]);
    report.write(&nested).unwrap();
    assert_eq!(report.write(&nested).unwrap(), nested.join("index.html"));
    assert_eq!(std::fs::read_to_string(nested.join("study.json")).unwrap(), report.to_json());
    assert_eq!(std::fs::read_dir(&nested).unwrap().count(), 4, "with the two players");
}

#[test]
fn players_have_their_own_names_and_colours_and_the_same_keys() {
    let report = report(&[written("extends tic-tac-toe\nfirst is \"Red\", second is \"<b>Geese\"")]);
    let page = Report::from_json(&report.to_json()).unwrap().to_html();
    assert!(page.contains(r#"class="coloured first-red second-white""#) && page.contains("Red wins"));
    assert!(page.contains("Geese wins") && !page.contains("<b>") && !page.contains("First player wins"));
    assert_says(&report.studies[0], "Red scores");
    assert!(report.to_json().contains(r#""second":"#));
}

#[test]
fn names_stay_text_in_the_page() {
    let name = "</script><b>Salt & pepper</b><!--";
    let rules = Source::open("tic-tac-toe").unwrap().text().replace("Tic-tac-toe", name);
    let page = report(&[written(&rules), written(&rules)]).to_html();
    assert!(page.contains("Salt &#38; pepper") && !page.contains("<b>") && !page.contains("<!--"));
    assert_eq!(page.matches("</script>").count(), 2);
}

#[test]
fn an_interrupted_study_keeps_what_it_had_and_says_that_it_is_partial() {
    let subjects = [bundled("connect-four", &[]), bundled("othello", &[])];
    for (activity, levels) in [("sizing the game up", 0), ("training two players", 1), ("ranking first moves", 3)] {
        let report = boardwright_study::run(
            &subjects,
            SETTINGS,
            &Context::stopping_when(move |doing, _| doing.ends_with(activity)),
        );
        let [study] = &report.studies[..] else { panic!("the second game should not be started") };
        assert!(!report.complete && !study.complete);
        assert_eq!(study.levels.len(), levels, "{activity}");
        assert!(study.findings[0].contains("interrupted") && report.to_html().contains("This study is partial"));
    }
}

#[test]
fn the_rules_chapter_is_drawn_from_the_stored_sheet() {
    let subject = bundled("kono", &[]);
    let mut report = report(std::slice::from_ref(&subject));
    assert!(!report.to_html().contains("game-1-rules"));
    report.studies[0].rules = Some(boardwright_explain::RuleSheet::of(subject.start.game().rules()));
    let page = Report::from_json(&report.to_json()).unwrap().to_html();
    assert!(page.contains("<li>Captures exactly two squares orthogonally over a friendly stone.</li>"));
    assert_eq!(page.matches("<circle class=\"landing\"").count(), 4 + 1);
}
