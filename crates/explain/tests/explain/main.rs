mod pieces;
#[path = "../../../engine/src/agreement/random_rules.rs"]
mod random_rules;
mod reader;
mod refusals;
mod sheets;
mod words;

use boardwright_engine::Rng;
use boardwright_rules::{Rules, Source};

fn bundled(name: &str) -> Rules {
    Source::open(name).unwrap().check(&[]).unwrap().rules
}

fn written(text: &str) -> Rules {
    Source::from_text("test", text).check(&[]).unwrap_or_else(|error| panic!("{error}\n{text}")).rules
}
