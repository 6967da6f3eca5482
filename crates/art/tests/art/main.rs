mod files;
mod geometry;
mod roles;
mod sets;

use boardwright_rules::{Rules, Source};

fn bundled(name: &str) -> Rules {
    Source::open(name).unwrap().check(&[]).unwrap().rules
}

fn written(text: &str) -> Rules {
    Source::from_text("test", text).check(&[]).unwrap_or_else(|error| panic!("{error}\n{text}")).rules
}

/// A game with a piece for every letter.
fn alphabet() -> Rules {
    let moves = ["W", "F", "N", "R", "B", "Q", "K", "fW", "DA"];
    let piece = |(letter, betza)| format!("piece kind{letter} {letter} goes \"{betza}\"\n");
    let pieces: String = ('A'..='Z').zip(moves.iter().cycle()).map(piece).collect();
    written(&format!("board 26 x 4\n{pieces}start \"26/26/26/{}\"", String::from_iter('A'..='Z')))
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near && found.len() == expected.len(), "found {found:.3?}\nexpected {expected:.3?}");
}
