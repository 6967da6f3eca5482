//! An engine that speaks the Go Text Protocol, as Go and Othello programs do.

use super::named_move;
use super::process::{Command, Process};
use crate::{Contestant, Decision, Forfeit};
use boardwright_engine::Rng;
use boardwright_records::Line;
use boardwright_rules::{Player, Square};
use std::sync::atomic::AtomicBool;

/// A move as GTP writes it. Its files skip the letter I; a move that is not one square keeps our name.
pub fn to_vertex(name: &str) -> String {
    let skipping = Square::parse(name)
        .and_then(|square| Square::new(square.file() + i32::from(square.file() >= 8), square.rank()));
    skipping.map_or_else(|| name.to_owned(), |square| square.to_string().to_uppercase())
}

/// The inverse of [`to_vertex`].
pub fn from_vertex(vertex: &str) -> String {
    match Square::parse(vertex) {
        Some(square) if square.file() == 8 => format!("{vertex} (GTP has no file I)"),
        Some(square) => {
            Square::new(square.file() - i32::from(square.file() > 8), square.rank()).unwrap_or(square).to_string()
        }
        None => vertex.to_owned(),
    }
}

fn colour(player: Player) -> &'static str {
    ["black", "white"][player.index()]
}

pub struct GtpEngine {
    process: Process,
    /// The moves on the engine's board, once it has been set up.
    known: Option<Vec<String>>,
}

impl GtpEngine {
    pub fn start(command: &Command) -> Result<GtpEngine, Forfeit> {
        Ok(GtpEngine { process: Process::start(command)?, known: None })
    }

    /// The answer's first line, as `Err` if the engine refused.
    fn ask(&mut self, request: String, stop: &AtomicBool) -> Result<Result<String, String>, Forfeit> {
        self.process.send(request.clone());
        loop {
            match self.process.line(stop)?.split_at_checked(1) {
                Some(("=", answer)) => return Ok(Ok(answer.trim().to_owned())),
                Some(("?", reason)) => return Ok(Err(format!("it refused `{request}`: {}", reason.trim()))),
                _ => {}
            }
        }
    }

    fn order(&mut self, request: String, stop: &AtomicBool) -> Result<String, Forfeit> {
        self.ask(request, stop)?.map_err(Forfeit)
    }

    /// Brings the engine's board up to date.
    fn follow(&mut self, line: &Line, stop: &AtomicBool) -> Result<(), Forfeit> {
        let game = line.position.game();
        let known = match self.known.take().filter(|known| line.moves().starts_with(known)) {
            Some(known) => known.len(),
            None => {
                self.order(format!("boardsize {}", game.rules().board.width), stop)?;
                self.order("clear_board".into(), stop)?;
                if let Some(scoring) = game.rules().scoring.as_ref().filter(|scoring| scoring.bonus != 0.0) {
                    self.order(format!("komi {}", -scoring.bonus), stop)?;
                }
                0
            }
        };
        let mut earlier = line.clone();
        let mut unsent: Vec<_> =
            (known..line.moves().len()).filter_map(|_| Some((earlier.undo()?, earlier.position.turn()))).collect();
        while let Some((name, mover)) = unsent.pop() {
            // Othello programs pass by themselves, and refuse to be told.
            self.ask(format!("play {} {}", colour(mover), to_vertex(&name)), stop)?
                .or_else(|refusal| if name == "pass" { Ok(name) } else { Err(Forfeit(refusal)) })?;
        }
        self.known = Some(line.moves().to_vec());
        Ok(())
    }
}

impl Contestant for GtpEngine {
    fn decide(&mut self, line: &mut Line, _: &mut Rng, stop: &AtomicBool) -> Result<Decision, Forfeit> {
        if line.start().is_some() {
            return Err(Forfeit("GTP cannot set up a position; give the moves that lead to it".into()));
        }
        if line.position.move_names().is_ok_and(|names| names == ["pass"]) {
            return named_move(line, "pass");
        }
        self.follow(line, stop)?;
        let vertex = self.order(format!("genmove {}", colour(line.position.turn())), stop)?;
        if vertex.eq_ignore_ascii_case("resign") {
            return Err(Forfeit("it resigned".into()));
        }
        let decision = named_move(line, &from_vertex(&vertex))?;
        self.known.iter_mut().for_each(|known| known.extend(decision.line.clone()));
        Ok(decision)
    }
}
