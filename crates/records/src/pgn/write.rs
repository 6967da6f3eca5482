//! A game in PGN's export format.

use super::words::is_in_name;
use super::{PLAYERS, RATINGS, variant_key};
use crate::{Note, Recorded, Remark, Winner, san};
use boardwright_engine::{Game, Position, Step};
use boardwright_rules::Player;

const LINE_LENGTH: usize = 79;
/// The tags that come first, and what stands for a value that is not known.
const ROSTER: [(&str, &str); 4] = [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];

/// One game, with its set position and notes. A blank line should follow it in a file of several.
pub fn text(game: &Game, recorded: &Recorded) -> String {
    let result = match recorded.result {
        Some(Winner::First) => "1-0",
        Some(Winner::Second) => "0-1",
        Some(Winner::Draw) => "1/2-1/2",
        None => "*",
    };
    let mut position = recorded.position(game);
    let mut movetext = Movetext { text: tags(game, recorded, result) + "\n", column: 0, opens: false };
    let number = position.ply() / 2 + 1;
    movetext.write_line(&mut position, number, &recorded.steps, &recorded.notes);
    movetext.word(result);
    movetext.text + "\n"
}

fn tags(game: &Game, recorded: &Recorded, result: &str) -> String {
    let mut tags: Vec<(&str, String)> = Vec::new();
    tags.extend(ROSTER.map(|(name, unknown)| (name, recorded.tag(name).unwrap_or(unknown).to_owned())));
    let names = recorded.players.iter().map(|name| if name.is_empty() { "?".to_owned() } else { name.clone() });
    tags.extend(PLAYERS.into_iter().zip(names));
    tags.push(("Result", result.to_owned()));
    tags.extend(
        RATINGS.into_iter().zip(recorded.ratings).filter_map(|(name, rating)| Some((name, rating?.to_string()))),
    );
    let variant = &game.rules().name;
    tags.extend((!variant_key(variant).is_empty()).then(|| ("Variant", variant.clone())));
    tags.extend(recorded.start.iter().flat_map(|start| [("SetUp", "1".to_owned()), ("FEN", start.to_string())]));
    let fixed = tags.len();
    for (name, value) in &recorded.tags {
        let is_valid = !name.is_empty() && name.chars().all(is_in_name);
        if is_valid && !tags[..fixed].iter().any(|(written, _)| written.eq_ignore_ascii_case(name)) {
            tags.push((name, value.clone()));
        }
    }
    let escaped = |value: &str| value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect()
}

struct Movetext {
    text: String,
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
            while played < steps.len() && (played == begun || position.is_mid_move()) {
                name += &san(position, steps[played]);
                position.play_unchecked(steps[played]);
                played += 1;
            }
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
