//! Each file in `faults/` says, after `#!` or `//!` on the line itself, what should be reported there.

use boardwright_rules::{Diagnostic, Error, Source, bundled_names};

fn diagnostics(source: &Source, options: &[(&str, &str)]) -> Vec<Diagnostic> {
    match source.check(options) {
        Ok(checked) => checked.warnings,
        Err(Error::Invalid(errors)) => errors,
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn faults_are_reported_on_their_lines_and_nowhere_else() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults")).unwrap() {
        let source = Source::read(&entry.unwrap().path()).unwrap();
        let note = |(line, text): (usize, &'_ str)| {
            Some((line, text.split_once("#! ").or(text.split_once("//! "))?.1.to_owned()))
        };
        let expected: Vec<_> = (1..).zip(source.text().lines()).filter_map(note).collect();
        let found = diagnostics(&source, &[]);
        let all = found.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n");
        assert_eq!(
            found.iter().map(|d| d.line).collect::<Vec<_>>(),
            expected.iter().map(|e| e.0).collect::<Vec<_>>(),
            "{all}"
        );
        for (diagnostic, (_, note)) in found.iter().zip(expected) {
            let (severity, words) = note.split_once(": ").unwrap();
            let said = format!("{}; {}", diagnostic.message, diagnostic.hint.as_deref().unwrap_or_default());
            assert!(
                diagnostic.to_string().starts_with(severity) && said.contains(words),
                "wanted {note}, got\n{diagnostic}"
            );
        }
    }
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let error = Source::from_text("my.bw", "board 3 x 3\npiece stone\nmove place: drop stone on emty\n")
        .check(&[])
        .unwrap_err();
    let expected = "\
error: nothing is called `emty`
 --> my.bw:3:27
  |
3 | move place: drop stone on emty
  |                           ^^^^
  |
  = help: did you mean `empty`?";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_wrong_option_is_named() {
    let said = |name, value| Source::open("hex").unwrap().check(&[(name, value)]).unwrap_err().to_string();
    assert!(said("sise", "5").contains("did you mean `size`?"));
    assert!(said("size", "27").contains("must be from 1 to 26, not 27"));
    assert!(said("size", "big").contains("nothing is called `big`"));
    assert!(said("size", "").contains("stops short"));
}

#[test]
fn the_bundled_games_have_one_true_warning_between_them() {
    let warnings = |name| {
        diagnostics(&Source::open(name).unwrap(), &[]).into_iter().map(move |d| format!("{name}: {}", d.message))
    };
    let all: Vec<_> = bundled_names().into_iter().flat_map(warnings).collect();
    assert_eq!(all, ["legacy-of-ibis: the ending `pawn-arrives` can never happen"]);
}

#[test]
fn chess_is_short() {
    assert!(Source::open("chess").unwrap().token_count() < 1_000);
}
