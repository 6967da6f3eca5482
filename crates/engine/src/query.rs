//! Sets and numbers that are no part of the rules, compiled as the rules are.

use crate::compiler::{Lowered, lower_query};
use crate::native::{Assembler, Executable};
use crate::program::{Interpreter, Machine, Memory};
use crate::{Error, Game, Snapshot};
use boardwright_rules::{Number, Set, Square};

/// Works out many sets and numbers of a position in one call, sharing whatever they have in common.
pub struct Query {
    machine: Box<dyn Machine>,
    state_words: usize,
    answer_words: usize,
    instructions: usize,
}

impl Query {
    /// The terms may name only the game's own marks and counters, and may not ask about earlier positions.
    pub fn new(game: &Game, sets: &[Set], numbers: &[Number]) -> Result<Query, Error> {
        Query::assembled(game, sets, numbers, Assembler::for_host())
    }

    pub(crate) fn assembled(
        game: &Game,
        sets: &[Set],
        numbers: &[Number],
        assembler: Option<Assembler>,
    ) -> Result<Query, Error> {
        let Lowered { programs, tables, .. } = lower_query(game.rules(), &game.0.layout, sets, numbers)?;
        let instructions = programs[0].instructions.len();
        let native = assembler.and_then(|assembler| Executable::new(&assembler, &programs, tables.clone()));
        Ok(Query {
            machine: match native {
                Some(native) => Box::new(native),
                None => Box::new(Interpreter::new(programs, tables)),
            },
            state_words: game.0.layout.len,
            answer_words: sets.len() * game.plane_words() + numbers.len(),
            instructions,
        })
    }

    /// What [`Query::instructions`] would be for one set, found without making machine code.
    pub fn length(game: &Game, set: &Set) -> Result<usize, Error> {
        Ok(lower_query(game.rules(), &game.0.layout, std::slice::from_ref(set), &[])?.programs[0].instructions.len())
    }

    /// The length of its program, which is a measure of its cost on any machine.
    pub fn instructions(&self) -> usize {
        self.instructions
    }

    /// Each set as [`Game::plane_words`] words, and then each number. `room` is working space.
    #[inline]
    pub fn answer<'a>(&self, snapshot: Snapshot, room: &'a mut Vec<u64>) -> &'a [u64] {
        room.resize(self.state_words + self.answer_words, 0);
        let (state, answer) = room.split_at_mut(self.state_words);
        state.copy_from_slice(snapshot.0);
        self.machine.call(0, Memory { state, history: &mut [], scratch: answer }, [0, 0]);
        answer
    }
}

impl Game {
    /// The words that hold a set of squares.
    pub fn plane_words(&self) -> usize {
        self.0.layout.grid.words
    }

    /// Which bit of those words stands for a square of the board.
    pub fn plane_bit(&self, square: Square) -> usize {
        self.0.layout.grid.index(square)
    }
}
