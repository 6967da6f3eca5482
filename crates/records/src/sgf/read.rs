//! From a game tree to its steps and notes.

use super::info::{ENDINGS, Info};
use super::scan::{Node, Property, Scanner, Tree};
use super::write::GLYPHS;
use super::{GameType, ggf, komi, player, unnumbered};
use crate::error::{Fault, quoted};
use crate::input::Stream;
use crate::recorded::{KOMI, MAX_NESTING};
use crate::replay::{Replay, is_pass};
use crate::{Note, Recorded, Remark, Winner, identity, start};
use boardwright_engine::{Game, Position};
use boardwright_rules::{Piece, Player, Rules, Square};
use std::collections::BTreeMap;

const SET_UP: [&str; 3] = ["AB", "AW", "AE"];

pub(crate) struct Reader {
    scanner: Scanner,
    /// The user has been told that games keep their own komi.
    has_told_of_komi: bool,
}

impl Reader {
    pub fn new(stream: Stream, head: &[u8]) -> Reader {
        Reader { scanner: Scanner::new(stream, head), has_told_of_komi: false }
    }

    pub fn next_game(&mut self, game: &Game) -> Option<Result<Recorded, Fault>> {
        Some(self.scanner.next_tree()?.and_then(|mut tree| {
            unnumbered::number(&mut tree);
            let mut recorded = check(game, &tree)?;
            if let Some(own) = recorded.tag(KOMI).filter(|_| !self.has_told_of_komi) {
                let usual = komi(game.rules());
                let caveat =
                    format!("its komi is {own}, not {usual}; each game of this file keeps its own komi and result");
                recorded.add_caveat(tree.line, caveat);
                self.has_told_of_komi = true;
            }
            Ok(recorded)
        }))
    }
}

/// The properties along the line that begins at a node.
fn line_from(nodes: &[Node], first: usize) -> impl Iterator<Item = &Property> {
    let line = std::iter::successors(Some(&nodes[first]), |node| node.children.first().map(|&child| &nodes[child]));
    line.flat_map(|node| &node.properties)
}

fn check(game: &Game, tree: &Tree) -> Result<Recorded, Fault> {
    let (rules, info) = (game.rules(), Info { properties: line_from(&tree.nodes, 0).collect(), line: tree.line });
    if ggf::is_ggf(&info) {
        return ggf::check(game, &info);
    }
    let game_type = info.check_game(rules)?;
    let mut stated = info.heading(rules);
    info.read_result(rules, &mut stated);
    let komi_difference = info.read_komi(rules, &mut stated)?;
    stated.start = read_start(game, game_type, &info)?;
    let replay = Replay::new(game, stated.start.as_ref());
    let mut walk = Walk { rules, game_type, nodes: &tree.nodes, replay, has_swapped_sides: false, resigned: None };
    let mut notes = Vec::new();
    if let Some(line) = walk.play_line(0, 0, &mut notes)? {
        stated
            .add_caveat(line, format!("it is kept up to move {}, after which stones are set up", walk.replay.plies()));
    }
    stated.notes = notes;
    if walk.has_swapped_sides {
        stated.result = stated.result.map(Winner::reversed);
    }
    if let Some((loser, ending)) = walk.resigned {
        (stated.result, stated.ending) = (Some(Some(loser.opponent()).into()), Some(ending.to_owned()));
    }
    if stated.result.is_none() && komi_difference != 0.0 && walk.replay.position.outcome().is_some() {
        stated.margin = walk.replay.position.margin().map(|margin| margin + komi_difference);
        stated.result = stated.margin.map(Winner::by_margin);
    }
    // Players of Go agree on the dead stones and count in several ways, so the last position does not tell the result.
    stated.is_adjudicated = game_type == GameType::Go;
    Ok(walk.replay.finish(stated, Some(info.line_of("RE"))))
}

/// The stones that are set up before the first move, and who makes that move.
fn read_start(game: &Game, game_type: GameType, info: &Info) -> Result<Option<Position>, Fault> {
    let rules = game.rules();
    let mover = |property: &Property| player(rules, &property.name);
    let mut stones: BTreeMap<_, _> =
        rules.start.iter().map(|&(square, piece)| (square.code(), (square, piece))).collect();
    let before_moves = info.properties.iter().take_while(|property| mover(property).is_none());
    let set_up: Vec<_> =
        before_moves.filter(|own| SET_UP.contains(&&*own.name) && !own.value.trim().is_empty()).collect();
    for Property { name, value, line } in set_up.iter().copied() {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let corners = game_type.square(rules, from).zip(game_type.square(rules, to));
        let (from, to) = corners.ok_or_else(|| Fault::at(*line, format!("{} is not on the board", quoted(value))))?;
        let span = |part: fn(Square) -> i32| part(from).min(part(to))..=part(from).max(part(to));
        for square in span(Square::file).flat_map(|x| span(Square::rank).filter_map(move |y| Square::new(x, y))) {
            match player(rules, &name[1..]) {
                Some(owner) => stones.insert(square.code(), (square, Piece::owned(0, owner))),
                None => stones.remove(&square.code()),
            };
        }
    }
    let has_handicap = info.text("HA").parse().is_ok_and(|stones: u32| stones > 1);
    let usual = player(rules, "W").filter(|_| has_handicap).unwrap_or(Player::First);
    let first_mover = info.properties.iter().find_map(|property| mover(property));
    let turn = first_mover.or_else(|| player(rules, &info.text("PL"))).unwrap_or(usual);
    if has_handicap && set_up.is_empty() && first_mover == player(rules, "W") {
        return Err(Fault::at(info.line_of("HA"), "it has a handicap, but no `AB` says where the stones stand"));
    }
    if set_up.is_empty() && turn == Player::First {
        return Ok(None);
    }
    let position = game.position_of(&stones.into_values().collect::<Vec<_>>(), turn);
    position
        .map(start::unless_usual)
        .map_err(|error| Fault::at(set_up.first().map_or(info.line, |own| own.line), error))
}

struct Walk<'a> {
    rules: &'a Rules,
    game_type: GameType,
    nodes: &'a [Node],
    replay: Replay,
    /// The players exchanged colours and left the stone, where our swap moves the stone and leaves the colours.
    has_swapped_sides: bool,
    resigned: Option<(Player, &'static str)>,
}

impl Walk<'_> {
    /// Plays the line that begins at a node. If it stops at stones that are set up, it returns their line in the file.
    fn play_line(&mut self, first: usize, depth: usize, notes: &mut Vec<Note>) -> Result<Option<usize>, Fault> {
        let (first_ply, mut next) = (self.replay.plies(), Some(first));
        // Variations that wait for the move that they replace.
        let mut waiting = Vec::new();
        while let Some(node) = next.map(|index| &self.nodes[index]) {
            next = node.children.first().copied();
            let set_up =
                node.properties.iter().find(|own| SET_UP.contains(&&*own.name) && !own.value.trim().is_empty());
            if let Some(property) = set_up.filter(|_| depth > 0 || self.replay.plies() > 0) {
                return Ok(Some(property.line));
            }
            let before = self.replay.plies() - first_ply;
            for property in &node.properties {
                let Some(colour) = player(self.rules, &property.name) else { continue };
                self.play(colour, &property.value, next, depth == 0).map_err(|fault| fault.on(property.line))?;
            }
            let (ply, mut remarks) = (self.replay.plies() - first_ply, node.properties.iter().filter_map(remark));
            // After a pass that is only implied, the variations replace the pass.
            if ply <= before + 1 {
                notes.extend(remarks.by_ref().map(|remark| Note { ply, remark }));
            }
            if ply > before {
                notes.extend(waiting.drain(..).map(|remark| Note { ply: before + 1, remark }));
            }
            notes.extend(remarks.map(|remark| Note { ply, remark }));
            for &child in node.children.iter().skip(1).filter(|_| depth < MAX_NESTING) {
                waiting.extend(self.variation(child, depth + 1));
            }
        }
        Ok(None)
    }

    /// As much of a variation as can be played.
    fn variation(&mut self, first: usize, depth: usize) -> Option<Remark> {
        let (branch, mut notes) = (self.replay.steps.len(), Vec::new());
        let main = (self.has_swapped_sides, self.resigned);
        self.play_line(first, depth, &mut notes).ok();
        (self.has_swapped_sides, self.resigned) = main;
        let steps = self.replay.rewind(branch);
        (!steps.is_empty()).then_some(Remark::Variation(steps, notes))
    }

    fn play(&mut self, colour: Player, value: &str, next: Option<usize>, is_main: bool) -> Result<(), Fault> {
        let (board, value) = (&self.rules.board, value.trim().to_ascii_lowercase());
        let mover = if self.has_swapped_sides { colour.opponent() } else { colour };
        let square = self.game_type.square(self.rules, &value);
        let name = match (square, value.as_str()) {
            (Some(square), _) if self.has_swapped_sides => {
                board.square_for(Player::Second, square).unwrap_or(square).to_string()
            }
            (Some(square), _) => square.to_string(),
            (_, "resign" | "forfeit") => {
                let ending = ENDINGS.iter().find(|(sign, _)| value.starts_with(sign.to_ascii_lowercase()));
                self.resigned = ending.map(|&(_, ending)| (mover, ending));
                return Ok(());
            }
            (_, "swap" | "swap-pieces" | "swap-sides") => {
                identity::check_options(self.rules, [("swap", "on")].into_iter())?;
                // Programs disagree on the names, but only an exchange of sides lets one colour move twice.
                let mut later = next.into_iter().flat_map(|next| line_from(self.nodes, next));
                let next_colour = later.find_map(|property| player(self.rules, &property.name));
                self.has_swapped_sides ^= next_colour.map_or(value == "swap-sides", |next| next == colour);
                "swap".to_owned()
            }
            (_, pass) if pass.is_empty() || pass == "tt" || is_pass(pass) => "pass".to_owned(),
            _ => return Err(Fault::new(self.replay.of_next_move(&format!("{} is not on the board", quoted(&value))))),
        };
        let played = self.replay.play_main(is_main, |replay| replay.play_as(mover, &name));
        played.map_err(|reason| Fault::new(self.replay.of_next_move(&reason)))
    }
}

fn remark(Property { name, value, .. }: &Property) -> Option<Remark> {
    let value = value.trim();
    if name == "C" {
        return (!value.is_empty()).then(|| Remark::Comment(value.to_owned()));
    }
    let glyph = GLYPHS.iter().find(|&&(_, own, emphasis)| own == name && (emphasis == "2") == (value == "2"));
    glyph.map(|&(glyph, ..)| Remark::Glyph(glyph))
}
