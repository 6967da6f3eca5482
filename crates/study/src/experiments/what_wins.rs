//! An evaluation learned by self-play, whose terms can be read.

use crate::effort::Stage;
use crate::lab::Lab;
use boardwright_learn::{Error, Insight, Limit, Method, Settings, Trainer};

/// It thinks little enough to play about this many games, or else is left out.
const GAMES: f64 = 80.0;

pub fn learn(lab: &Lab) -> Option<Insight> {
    if lab.is_quick() || lab.is_puzzle() || lab.is_over() {
        return None;
    }
    lab.announce(Stage::WhatWins.activity());
    let work = lab.budget.of(Stage::WhatWins);
    let settings = Settings { game_allowance: work / GAMES, ..Settings::new(Method::Glem, lab.seed) };
    let trainer = Trainer::new(lab.start, settings).ok().filter(|trainer| trainer.game_work() < 2.0 * work / GAMES)?;
    let round = trainer.learn_alone::<Error>(Limit::Work(work), &lab.context.quietly(), &mut |_| Ok(())).ok()?;
    trainer.insight(&round).ok().filter(|_| !lab.is_over())
}
