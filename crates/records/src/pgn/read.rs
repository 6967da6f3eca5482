//! From a game's tags and tokens to its steps and notes.

use super::scan::{Kind, Scanned, Scanner, Tag, Token};
use super::{PLAYERS, RATINGS, is_variant, words};
use crate::error::{Fault, quoted};
use crate::input::Lines;
use crate::replay::Replay;
use crate::{Filter, Note, Recorded, Remark};
use boardwright_engine::Game;
use boardwright_rules::Player;
use rayon::prelude::*;

/// About how much text is scanned while the text before it is checked on the other threads.
const BATCH_BYTES: usize = 128 << 10;

pub(crate) struct Reader {
    scanner: Scanner,
    scanned: Vec<Scanned>,
    checked: std::vec::IntoIter<Result<Recorded, Fault>>,
}

impl Reader {
    pub fn new(lines: Lines) -> Reader {
        Reader { scanner: Scanner::new(lines), scanned: Vec::new(), checked: Default::default() }
    }

    /// A game whose players the filter does not want comes without its moves.
    pub fn next_game(&mut self, game: &Game, filter: &Filter) -> Option<Result<Recorded, Fault>> {
        while self.checked.len() == 0 {
            let batch = std::mem::take(&mut self.scanned).into_par_iter().with_max_len(8);
            let (checked, scanned): (Vec<_>, _) = rayon::join(
                || batch.map(|scanned| check(game, scanned, filter)).collect(),
                || self.scanner.batch(game.rules(), BATCH_BYTES),
            );
            if checked.is_empty() && scanned.is_empty() {
                return None;
            }
            (self.checked, self.scanned) = (checked.into_iter(), scanned);
        }
        self.checked.next()
    }
}

fn check(game: &Game, scanned: Scanned, filter: &Filter) -> Result<Recorded, Fault> {
    let Scanned { tags, tokens, text, marker, fault, .. } = scanned;
    if let Some(fault) = fault {
        return Err(fault);
    }
    let (mut stated, mut fen, mut variant) = (Recorded::default(), None, None);
    stated.tags.reserve(tags.len());
    for tag in tags {
        let is = |name: &str| tag.name.eq_ignore_ascii_case(name);
        let value = tag.value.trim();
        if let Some(seat) = PLAYERS.into_iter().position(is) {
            stated.players[seat] = if value == "?" { String::new() } else { value.to_owned() };
        } else if let Some(seat) = RATINGS.into_iter().position(is) {
            stated.ratings[seat] = value.trim_end_matches('?').parse().ok().filter(|&rating| rating > 0);
        } else if is("Result") {
            stated.result = words::result(value).flatten();
        } else if is("FEN") {
            fen = Some(tag).filter(|tag| !tag.value.trim().is_empty());
        } else if is("Variant") {
            variant = Some(tag).filter(|tag| !tag.value.trim_matches([' ', '?']).is_empty());
        } else if !is("SetUp") {
            stated.tags.push((tag.name, tag.value));
        }
    }
    if !filter.admits_either(&stated) {
        return Ok(stated);
    }
    if let Some(Tag { value, line, .. }) = variant.filter(|tag| !is_variant(game.rules(), &tag.value)) {
        let reason = format!("it is a game of another variant, {}, and not of {}", quoted(&value), game.rules().name);
        return Err(Fault::at(line, reason));
    }
    stated.start = fen.map(|tag| game.position(&tag.value).map_err(|error| Fault::at(tag.line, error))).transpose()?;
    stated.result = stated.result.or(marker.flatten());
    let has_variations = tokens.iter().any(|token| token.kind == Kind::Open);
    let replay = Replay::new(game, stated.start.as_ref());
    let mut movetext = Movetext { replay, tokens: &tokens, text: &text, has_variations };
    movetext.play_line(&mut stated.notes)?;
    Ok(movetext.replay.finish(stated))
}

struct Movetext<'a> {
    replay: Replay,
    /// Those not yet read.
    tokens: &'a [Token],
    text: &'a str,
    /// Without any, no move is taken back, and earlier positions need not be kept.
    has_variations: bool,
}

impl Movetext<'_> {
    /// Plays moves up to the end of the game or of the variation, or up to one that is not legal.
    fn play_line(&mut self, notes: &mut Vec<Note>) -> Result<(), Fault> {
        let (first_ply, mut last_move) = (self.replay.plies(), None);
        while let Some((token, rest)) = self.tokens.split_first().filter(|(token, _)| token.kind != Kind::Close) {
            let text = &self.text[token.span.clone()];
            if token.kind == Kind::Move {
                last_move = Some(self.replay.steps.len());
                self.replay.play(text).map_err(|reason| self.fault(token.line, &reason))?;
                if !self.has_variations {
                    self.replay.position.forget_steps();
                }
            }
            self.tokens = rest;
            let remark = match token.kind {
                Kind::Comment => comment(text),
                Kind::Glyph(glyph) => Some(Remark::Glyph(glyph)),
                Kind::Open => self.variation(last_move),
                Kind::Move | Kind::Close => None,
            };
            notes.extend(remark.map(|remark| Note { ply: self.replay.plies() - first_ply, remark }));
        }
        Ok(())
    }

    fn fault(&self, line: usize, reason: &str) -> Fault {
        let position = &self.replay.position;
        let side = if position.turn() == Player::First { "" } else { "..." };
        Fault::at(line, format!("move {}{side}: {reason}", position.ply() / 2 + 1))
    }

    /// Reads a variation in place of the move that began at a step. Annotators use null moves and make slips, so
    /// what cannot be played is kept as a comment and does not spoil the game.
    fn variation(&mut self, replaced: Option<usize>) -> Option<Remark> {
        let Some(branch) = replaced else { return comment(&self.skip_variation()) };
        let (main, mut notes) = (self.replay.rewind(branch), Vec::new());
        let first_ply = self.replay.plies();
        self.play_line(&mut notes).ok();
        let (ply, unplayed) = (self.replay.plies() - first_ply, comment(&self.skip_variation()));
        let steps = self.replay.rewind(branch);
        main.into_iter().for_each(|step| self.replay.push(step));
        notes.extend(unplayed.map(|remark| Note { ply, remark }));
        if steps.is_empty() {
            let said = notes
                .iter()
                .filter_map(|note| if let Remark::Comment(text) = &note.remark { Some(&**text) } else { None });
            return comment(&said.collect::<Vec<_>>().join(" "));
        }
        Some(Remark::Variation(steps, notes))
    }

    /// Passes the bracket that closes the present variation, and returns the text up to there.
    fn skip_variation(&mut self) -> String {
        let (mut depth, mut skipped) = (0, String::new());
        while let Some(token) = self.tokens.split_off_first() {
            let text = match token.kind {
                Kind::Close if depth == 0 => break,
                Kind::Close => ")",
                Kind::Open => "(",
                _ => &self.text[token.span.clone()],
            };
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            skipped.extend([text, " "]);
        }
        skipped
    }
}

fn comment(text: &str) -> Option<Remark> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Remark::Comment(text.to_owned()))
}
