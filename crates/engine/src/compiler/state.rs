//! A position as one node for each word of its layout.

use super::Lowering;
use super::bits::{Spot, Words};
use crate::layout::TURN;
use crate::program::{ANY_BITS, Node, Region, Variable};
use boardwright_rules::{Occupants, Piece, Player};

pub(super) type State = Vec<Node>;

impl Lowering<'_> {
    fn possible_in(&self, word: usize) -> u64 {
        if self.layout.is_plane(word) { self.board[self.layout.place_in_plane(word)] } else { ANY_BITS }
    }

    pub(super) fn load_word(&mut self, word: usize) -> Node {
        self.b.load(Region::State, Node::ZERO, word, self.possible_in(word))
    }

    pub(super) fn load_state(&mut self) -> State {
        (0..self.layout.len).map(|word| self.load_word(word)).collect()
    }

    /// Stores the words that differ from those loaded.
    pub(super) fn store_state(&mut self, state: &State, loaded: &[Node]) {
        for (word, &value) in state.iter().enumerate().filter(|&(word, value)| loaded.get(word) != Some(value)) {
            self.b.store(Region::State, Node::ZERO, word, value);
        }
    }

    pub(super) fn state_variables(&mut self) -> Vec<Variable> {
        (0..self.layout.len).map(|_| self.b.variable()).collect()
    }

    pub(super) fn read_state(&mut self, variables: &[Variable]) -> State {
        variables.iter().enumerate().map(|(word, &variable)| self.b.read(variable, self.possible_in(word))).collect()
    }

    /// Writes in what is known of a state in which this player is at this stage of a move.
    pub(super) fn specialise(&mut self, state: &mut State, player: Player, stage: usize) {
        state[TURN] = self.b.constant(player.index() as u64);
        match self.layout.pending {
            Some(pending) if stage == 0 => state[pending.stage..].fill(Node::ZERO),
            Some(pending) => state[pending.stage] = self.b.constant(stage as u64),
            None => {}
        }
    }

    /// The origin and target of the last step of the move under way.
    pub(super) fn last_step(&mut self, state: &State, stage: usize) -> [Spot; 2] {
        match self.layout.pending.filter(|_| stage > 0) {
            Some(pending) => [self.spot(state[pending.origin]), self.spot(state[pending.target])],
            None => [self.nowhere(), self.nowhere()],
        }
    }

    pub(super) fn plane(&self, state: &State, plane: usize) -> Words {
        state[plane..][..self.board.len()].to_vec()
    }

    pub(super) fn set_plane(&self, state: &mut State, plane: usize, words: &[Node]) {
        state[plane..][..words.len()].copy_from_slice(words);
    }

    pub(super) fn add_to_plane(&mut self, state: &mut State, plane: usize, squares: &[Node]) {
        let words = self.or(&self.plane(state, plane), squares);
        self.set_plane(state, plane, &words);
    }

    pub(super) fn take_from_plane(&mut self, state: &mut State, plane: usize, squares: &[Node]) {
        let words = self.without(&self.plane(state, plane), squares);
        self.set_plane(state, plane, &words);
    }

    pub(super) fn union_of(&mut self, state: &State, planes: impl IntoIterator<Item = usize>) -> Words {
        planes.into_iter().fold(self.nothing(), |all, plane| self.or(&all, &self.plane(state, plane)))
    }

    /// The squares that hold one of `occupants`, from as few planes as will do.
    pub(super) fn holding(&mut self, state: &State, occupants: Occupants) -> Words {
        if occupants.contains(None) {
            let others = self.holding(state, !occupants);
            return self.complement(&others);
        }
        let (rules, layout) = (self.rules, self.layout);
        let kinds_of = |owner: Option<Player>, wanted: bool| -> Vec<usize> {
            let pieces =
                rules.pieces().filter(|piece| piece.owner == owner && occupants.contains(Some(*piece)) == wanted);
            pieces.map(|piece: Piece| piece.kind).collect()
        };
        let planes = |kinds: &[usize]| kinds.iter().filter_map(|&kind| layout.kinds[kind]).collect::<Vec<_>>();
        let mut all = self.union_of(state, planes(&kinds_of(None, true)));
        let is_either_colour = kinds_of(Some(Player::First), true) == kinds_of(Some(Player::Second), true);
        for player in Player::BOTH {
            let (wanted, others) = (kinds_of(Some(player), true), kinds_of(Some(player), false));
            let colour = self.plane(state, layout.colours[player.index()]);
            let own = if wanted.is_empty() {
                continue;
            } else if is_either_colour && !others.is_empty() {
                let either = self.union_of(state, planes(&wanted));
                return self.or(&all, &either);
            } else if wanted.len() <= others.len() {
                let kinds = self.union_of(state, planes(&wanted));
                self.and(&colour, &kinds)
            } else {
                let kinds = self.union_of(state, planes(&others));
                self.without(&colour, &kinds)
            };
            all = self.or(&all, &own);
        }
        all
    }
}
