//! Proofs that a move, an ending or a piece plays no part in any game.

use super::obstacles::obstacles;
use super::prospects::Prospects;
use super::{landing_occupants, possible_occupants};
use crate::{Action, Effect, Kind, MoveRule, Occupants, Piece, Player, Rules, Squares};

/// The analysis gives up, proving nothing, after this many steps.
const MAX_WORK: usize = 3_000_000;

/// Something that the rules provide for and that no game can contain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossible {
    /// An index into [`Rules::move_names`].
    Move(usize),
    /// An index into [`Rules::ending_names`].
    Ending(usize),
    PieceAppears(Kind),
    /// The piece starts on the board, in a game where pieces move, and this one never can.
    PieceMoves(Kind),
}

impl Impossible {
    pub fn describe(self, rules: &Rules) -> String {
        match self {
            Impossible::Move(name) => format!("the move `{}` can never be played", rules.move_names[name]),
            Impossible::Ending(name) => format!("the ending `{}` can never happen", rules.ending_names[name]),
            Impossible::PieceAppears(kind) => format!("the piece `{}` is never on the board", rules.kinds[kind].name),
            Impossible::PieceMoves(kind) => format!("the piece `{}` can never move", rules.kinds[kind].name),
        }
    }
}

/// Everything that can be proved never to happen. What is not listed may still be impossible.
pub fn impossibilities(rules: &Rules) -> Vec<Impossible> {
    let mut survey = Survey {
        rules,
        prospects: Prospects::at_start(rules),
        played: vec![false; rules.move_names.len()],
        moved: vec![false; rules.kinds.len()],
        work: MAX_WORK,
    };
    // Any move can uncover a piece, and a shuffle can put one anywhere.
    let is_foreseeable = rules.stacks.is_none() && rules.shuffles.is_empty();
    is_foreseeable.then(|| survey.run()).flatten().unwrap_or_default()
}

struct Survey<'a> {
    rules: &'a Rules,
    prospects: Prospects,
    played: Vec<bool>,
    moved: Vec<bool>,
    work: usize,
}

impl Survey<'_> {
    fn run(&mut self) -> Option<Vec<Impossible>> {
        let rules = self.rules;
        let obstacles: Vec<_> = rules.players().iter().map(|&player| obstacles(rules, player)).collect();
        let mut known = None;
        while known.as_ref() != Some(&self.prospects) {
            known = Some(self.prospects.clone());
            for &player in rules.players() {
                let turn = rules.turn(player);
                let mut usable =
                    turn.moves.iter().zip(&obstacles[player.index()]).filter(|(_, obstacle)| obstacle.is_none());
                usable.try_for_each(|(rule, _)| self.try_rule(player, rule))?;
                turn.before.iter().chain(&turn.after).try_for_each(|effect| self.apply(effect))?;
            }
        }
        let mut ends = vec![false; rules.ending_names.len()];
        for ending in rules.turns.iter().flat_map(|turn| &turn.endings) {
            ends[ending.name] |= self.prospects.can_be(rules, &ending.when, true, &mut self.work)?;
        }
        let never = |seen: &[bool]| (0..seen.len()).filter(|&index| !seen[index]).collect::<Vec<_>>();
        let moves = never(&self.played).into_iter().map(Impossible::Move);
        let pieces = (0..rules.kinds.len()).filter_map(|kind| self.idle_piece(kind));
        Some(pieces.chain(moves).chain(never(&ends).into_iter().map(Impossible::Ending)).collect())
    }

    fn idle_piece(&self, kind: Kind) -> Option<Impossible> {
        let mut actions = self.rules.turns.iter().flat_map(|turn| &turn.moves).map(|rule| &rule.action);
        let is_placed = self.prospects.created.meets(Occupants::of_kind(kind));
        let should_move =
            actions.any(|action| matches!(action, Action::Go { kind: mover, .. } if *mover == kind || !is_placed));
        if self.prospects.holding(Occupants::of_kind(kind)).is_empty() {
            Some(Impossible::PieceAppears(kind))
        } else {
            (should_move && !self.moved[kind] && !self.rules.kinds[kind].neutral)
                .then_some(Impossible::PieceMoves(kind))
        }
    }

    fn try_rule(&mut self, player: Player, rule: &MoveRule) -> Option<()> {
        let (rules, work) = (self.rules, &mut self.work);
        if !self.prospects.can_be(rules, &rule.guard, true, work)? {
            return Some(());
        }
        let is_playable = match &rule.action {
            Action::Go { kind, path, promotion } => {
                let piece = Piece::owned(*kind, player);
                let stands = if path.has_step() { self.prospects.holding(piece.into()) } else { Squares::NONE };
                let targets = self.prospects.reach(rules, path, stands, work)?;
                let origins = self.prospects.reach(rules, &path.reversed(), targets, work)? & stands;
                self.destroy(landing_occupants(path), targets);
                self.allow(None, origins);
                self.allow(Some(piece), if promotion.is_none() { targets } else { Squares::NONE });
                if let Some(promotion) = promotion.filter(|_| !targets.is_empty()) {
                    self.destroy(piece.into(), origins);
                    self.create(Some(Piece::owned(promotion.kind, player)), targets);
                }
                self.moved[*kind] |= !targets.is_empty();
                !targets.is_empty()
            }
            Action::Drop { piece, squares, .. } => !self.put(Some(*piece), squares)?.is_empty(),
            Action::Build { squares, .. } => {
                let is_playable = !self.prospects.set(rules, squares, true, work)?.is_empty();
                self.prospects.has_walls |= is_playable;
                is_playable
            }
            Action::Send { piece, path } => {
                let stands = self.prospects.holding((*piece).into());
                self.moved[piece.kind] |= !stands.is_empty();
                !self.prospects.reach(rules, path, stands, work)?.is_empty()
            }
            Action::Pick { squares, .. } => !self.prospects.set(rules, squares, true, work)?.is_empty(),
            Action::Pass => true,
            Action::Swap => {
                let seen = |squares| rules.board.squares_for(Player::Second, squares);
                self.destroy(Occupants::ALL, rules.board.squares);
                for (occupant, squares) in self.prospects.squares.clone() {
                    self.create(occupant.map(Piece::flipped), seen(squares));
                }
                self.prospects.marks.iter_mut().for_each(|mark| *mark = *mark | seen(*mark));
                self.prospects.changing_counters.fill(true);
                self.work = self.work.checked_sub(1_000)?;
                true
            }
        };
        if is_playable {
            rule.effects.iter().try_for_each(|effect| self.apply(effect))?;
            self.played[rule.name] |= self.prospects.can_be(rules, &rule.ban, false, &mut self.work)?;
        }
        Some(())
    }

    fn apply(&mut self, effect: &Effect) -> Option<()> {
        match effect {
            Effect::Put(piece, set) => drop(self.put(*piece, set)?),
            Effect::Flip(set) => {
                let flipped = self.prospects.set(self.rules, set, true, &mut self.work)?;
                self.destroy(possible_occupants(set), flipped);
                for (occupant, squares) in self.prospects.squares.clone() {
                    self.create(occupant.map(Piece::flipped), squares & flipped);
                }
            }
            Effect::Carry(set, steps) => {
                let (board, carried) = (&self.rules.board, self.prospects.set(self.rules, set, true, &mut self.work)?);
                self.destroy(Occupants::ALL, board.squares);
                for (occupant, squares) in self.prospects.squares.clone() {
                    self.work = self.work.checked_sub(steps.len())?;
                    let leaving = if occupant.is_some() { squares & carried } else { Squares::NONE };
                    steps.iter().for_each(|&(from, by)| self.allow(occupant, board.shift(leaving & from, by)));
                    if let Some(piece) = occupant.filter(|_| !leaving.is_empty()) {
                        self.moved[piece.kind] = true;
                    }
                }
                self.allow(None, carried);
            }
            Effect::SetMark(mark, set) => {
                let marked = self.prospects.set(self.rules, set, true, &mut self.work)?;
                self.prospects.marks[*mark] = self.prospects.marks[*mark] | marked;
            }
            Effect::SetCounter(counter, _) => self.prospects.changing_counters[*counter] = true,
            Effect::Wall(..) => self.prospects.has_walls = true,
            Effect::Unstack(..) | Effect::Tuck(..) => return None,
            Effect::MoveAgain(_) | Effect::SetNumber { .. } | Effect::Gather { .. } | Effect::Sow { .. } => {}
        }
        Some(())
    }

    fn put(&mut self, occupant: Option<Piece>, set: &crate::Set) -> Option<Squares> {
        let squares = self.prospects.set(self.rules, set, true, &mut self.work)?;
        self.destroy(possible_occupants(set), squares);
        self.create(occupant, squares);
        Some(squares)
    }

    fn allow(&mut self, occupant: Option<Piece>, squares: Squares) {
        for (_, known) in self.prospects.squares.iter_mut().filter(|(known, _)| *known == occupant) {
            *known = *known | squares;
        }
    }

    fn create(&mut self, occupant: Option<Piece>, squares: Squares) {
        if !squares.is_empty() {
            self.allow(occupant, squares);
            self.prospects.created = self.prospects.created | Occupants::one(occupant);
        }
    }

    fn destroy(&mut self, among: Occupants, squares: Squares) {
        let exposed = self.prospects.squares.iter().filter(|&&(_, stands)| !(stands & squares).is_empty());
        self.prospects.destroyed = self.prospects.destroyed | among & exposed.map(|&(occupant, _)| occupant).collect();
    }
}
