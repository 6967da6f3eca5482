//! An engine that speaks the Universal Chess Interface.

use super::named_move;
use super::process::{Command, Process};
use crate::{CLEAR_LEAD, Contestant, Decision, Forfeit};
use boardwright_engine::Rng;
use boardwright_records::Line;
use std::sync::atomic::AtomicBool;

#[derive(Clone, Debug)]
pub struct UciSettings {
    pub command: Command,
    /// What follows `go`, such as `depth 5`.
    pub limits: String,
    /// Chosen with `UCI_Variant`, if the engine offers it.
    pub variant: String,
    pub options: Vec<(String, String)>,
}

pub struct UciEngine {
    process: Process,
    settings: UciSettings,
    has_greeted: bool,
}

impl UciEngine {
    pub fn start(settings: UciSettings) -> Result<UciEngine, Forfeit> {
        Ok(UciEngine { process: Process::start(&settings.command)?, settings, has_greeted: false })
    }

    fn greet(&mut self, stop: &AtomicBool) -> Result<(), Forfeit> {
        let (process, variant) = (&mut self.process, &self.settings.variant);
        process.send("uci".into());
        let mut offers_variant = false;
        while let line = process.line(stop)?
            && line != "uciok"
        {
            offers_variant |=
                line.starts_with("option name UCI_Variant") && line.split(' ').any(|word| word == variant);
        }
        let chosen = offers_variant.then(|| ("UCI_Variant".to_owned(), variant.clone()));
        for (name, value) in chosen.iter().chain(&self.settings.options) {
            process.send(format!("setoption name {name} value {value}"));
        }
        process.send("ucinewgame".into());
        process.send("isready".into());
        while process.line(stop)? != "readyok" {}
        Ok(())
    }
}

impl Contestant for UciEngine {
    fn decide(&mut self, line: &mut Line, _: &mut Rng, stop: &AtomicBool) -> Result<Decision, Forfeit> {
        if !std::mem::replace(&mut self.has_greeted, true) {
            self.greet(stop)?;
        }
        let game = line.position.game();
        let start = line.start().map(str::to_owned).or_else(|| game.rules().uses_fen.then(|| game.start().to_string()));
        let start = start.map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
        let moves = if line.moves().is_empty() { String::new() } else { format!(" moves {}", line.moves().join(" ")) };
        self.process.send(format!("position {start}{moves}"));
        self.process.send(format!("go {}", self.settings.limits));
        let mut report = Decision::default();
        loop {
            match self.process.line(stop)?.split_whitespace().collect::<Vec<_>>()[..] {
                ["bestmove", ref rest @ ..] => {
                    let decision = named_move(line, rest.first().unwrap_or(&""))?;
                    let expected =
                        if report.line.first() == decision.line.first() { report.line } else { decision.line };
                    return Ok(Decision { steps: decision.steps, line: expected, ..report });
                }
                ["info", "string", ..] => {}
                ["info", ref words @ ..] => read_info(words, &mut report),
                _ => {}
            }
        }
    }
}

fn read_info(words: &[&str], report: &mut Decision) {
    let after = |key: &str| words.iter().position(|&word| word == key).map(|place| &words[place + 1..]);
    let number = |key: &str| after(key)?.first()?.parse::<i64>().ok();
    if number("multipv").is_some_and(|rank| rank > 1) {
        return;
    }
    let centipawns = number("cp").map(|score| score as f64 / (score.unsigned_abs() as f64 + CLEAR_LEAD));
    report.value = number("mate").map(|moves| if moves > 0 { 1.0 } else { -1.0 }).or(centipawns).or(report.value);
    report.nodes = number("nodes").map_or(report.nodes, i64::unsigned_abs);
    report.depth = number("depth").and_then(|depth| depth.try_into().ok()).or(report.depth);
    if let Some(moves) = after("pv") {
        report.line = moves.iter().map(|&name| name.to_owned()).collect();
    }
}
