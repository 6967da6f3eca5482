//! The reference's examples are real rules.

use boardwright_rules::Source;

#[test]
fn every_example_checks() {
    let reference = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/language.md")).unwrap();
    let examples: Vec<_> =
        reference.split("```rules\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        Source::from_text("example", example).check(&[]).unwrap_or_else(|error| panic!("{error}"));
    }
}
