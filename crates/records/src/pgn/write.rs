//! A game in PGN's export format.

use super::tags;
use crate::draughts::Numbering;
use crate::{Note, Recorded, Remark, Winner, san};
use boardwright_engine::{Game, Position, Step};
use boardwright_rules::Player;

const LINE_LENGTH: usize = 79;

/// One game, with its set position and notes. A blank line should follow it in a file of several.
pub fn text(game: &Game, recorded: &Recorded) -> String {
    written(game, recorded, None)
}

/// The same in PDN.
pub(crate) fn pdn_text(game: &Game, numbering: Numbering, recorded: &Recorded) -> String {
    written(game, recorded, Some(numbering))
}

fn written(game: &Game, recorded: &Recorded, numbering: Option<Numbering>) -> String {
    // PGN gives a random setup as the position that it makes.
    let mut start = recorded.position(game);
    let setups = recorded.steps.iter().take_while(|step| step.setup().is_some()).count();
    if setups > 0 {
        recorded.steps[..setups].iter().for_each(|&step| start.play_unchecked(step));
        let set_up = Recorded { start: Some(start), steps: recorded.steps[setups..].to_vec(), ..recorded.clone() };
        return written(game, &set_up, numbering);
    }
    let result = match recorded.result {
        Some(Winner::First) => "1-0",
        Some(Winner::Second) => "0-1",
        Some(Winner::Draw) => "1/2-1/2",
        None => "*",
    };
    let (mut position, text) = (recorded.position(game), tags::write(game.rules(), recorded, numbering, result) + "\n");
    let mut movetext = Movetext { text, numbering, column: 0, opens: false };
    let number = position.ply() / 2 + 1;
    movetext.write_line(&mut position, number, &recorded.all_steps(), &recorded.notes);
    movetext.word(result);
    movetext.text + "\n"
}

struct Movetext {
    text: String,
    /// PDN names squares by it.
    numbering: Option<Numbering>,
    column: usize,
    /// The next word is the first of a variation.
    opens: bool,
}

impl Movetext {
    fn word(&mut self, word: &str) {
        let bracket = if std::mem::take(&mut self.opens) { "(" } else { "" };
        let length = bracket.len() + word.len();
        // A line that began with `%` would be ignored.
        if self.column > 0 && self.column + 1 + length > LINE_LENGTH && !word.starts_with('%') {
            self.text.push('\n');
            self.column = 0;
        }
        let space = if self.column > 0 { " " } else { "" };
        self.text.extend([space, bracket, word]);
        self.column += space.len() + length;
    }

    /// Writes moves and their notes, and leaves the position as it was.
    fn write_line(&mut self, position: &mut Position, mut number: u32, steps: &[Step], mut notes: &[Note]) {
        let (first_ply, mut played) = (position.ply(), 0);
        // The last move's steps, its number and who made it.
        let mut last: Option<(&[Step], u32, Player)> = None;
        loop {
            let mut is_interrupted = false;
            let ply = position.ply() - first_ply;
            while let Some((note, rest)) =
                notes.split_first().filter(|(note, _)| note.ply <= ply || played == steps.len())
            {
                is_interrupted |= !matches!(note.remark, Remark::Glyph(_));
                self.write_remark(position, &note.remark, last.map(|(steps, number, _)| (steps, number)));
                notes = rest;
            }
            if played == steps.len() {
                return steps.iter().for_each(|_| position.undo());
            }
            let (mover, begun) = (position.turn(), played);
            let mut name = match (mover, last.map(|(.., before)| before)) {
                (Player::First, before) if before != Some(mover) || is_interrupted => format!("{number}. "),
                (Player::Second, before) if before.is_none() || is_interrupted => format!("{number}... "),
                _ => String::new(),
            };
            let (material, mut spelled) = (position.material(), String::new());
            while played < steps.len() && (played == begun || position.is_mid_move()) {
                spelled += &san(position, steps[played]);
                position.play_unchecked(steps[played]);
                played += 1;
            }
            let captures = position.material() != material;
            name += &self.numbering.map_or(spelled, |numbering| numbering.move_name(&steps[begun..played], captures));
            self.word(&name);
            last = Some((&steps[begun..played], number, mover));
            number += u32::from(mover == Player::Second && position.turn() == Player::First);
        }
    }

    fn write_remark(&mut self, position: &mut Position, remark: &Remark, last: Option<(&[Step], u32)>) {
        match (remark, last) {
            (Remark::Comment(text), _) => {
                let text = text.replace('}', ")");
                let words: Vec<_> = ["{"].into_iter().chain(text.split_whitespace()).chain(["}"]).collect();
                // Programs look for a command such as `[%clk 0:05:00]` on one line.
                let is_short = text.len() < LINE_LENGTH / 2;
                words.chunks(if is_short { words.len() } else { 1 }).for_each(|words| self.word(&words.join(" ")));
            }
            (Remark::Glyph(glyph), _) => self.word(&format!("${glyph}")),
            (Remark::Variation(steps, notes), Some((replaced, number))) if !steps.is_empty() => {
                replaced.iter().for_each(|_| position.undo());
                self.opens = true;
                self.write_line(position, number, steps, notes);
                self.text.push(')');
                self.column += 1;
                replaced.iter().for_each(|&step| position.play_unchecked(step));
            }
            (Remark::Variation(..), _) => {}
        }
    }
}
