//! The parts of the searches, each of which can be left out to measure what it gains.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques {
    pub aspiration: bool,
    pub reductions: bool,
    pub futility: bool,
    pub late_moves: bool,
    pub null_move: bool,
    pub repetition: bool,
    pub policy: bool,
    /// The table or the tree is kept from one move to the next.
    pub reuse: bool,
    pub proofs: bool,
}

impl Techniques {
    pub const ALL: Techniques = Techniques::every(true);
    pub const NONE: Techniques = Techniques::every(false);
    pub const NAMES: [&str; 9] =
        ["aspiration", "reductions", "futility", "late-moves", "null-move", "repetition", "policy", "reuse", "proofs"];

    const fn every(is_on: bool) -> Techniques {
        let [aspiration, reductions, futility, late_moves, null_move, repetition, policy, reuse, proofs] = [is_on; 9];
        Techniques { aspiration, reductions, futility, late_moves, null_move, repetition, policy, reuse, proofs }
    }

    /// The same without one of [`Techniques::NAMES`].
    pub fn without(mut self, name: &str) -> Option<Techniques> {
        let Techniques { aspiration, reductions, futility, late_moves, null_move, repetition, policy, reuse, proofs } =
            &mut self;
        let switches = [aspiration, reductions, futility, late_moves, null_move, repetition, policy, reuse, proofs];
        *switches.into_iter().zip(Techniques::NAMES).find(|(_, known)| *known == name)?.0 = false;
        Some(self)
    }
}
