//! Which way a move can change an expression. A test that was false and cannot have become true is not made again.

use boardwright_rules::analysis::{Term, landing_occupants, possible_occupants};
use boardwright_rules::{Action, Cond, Effect, Number, Occupants, Path, Piece, Player, Question, Rules, Set};

/// An over-estimate of what some steps do.
#[derive(Clone, Default)]
pub(super) struct Changes {
    /// A square that held one of the first may come to hold one of the second.
    replacements: Vec<(Occupants, Occupants)>,
    marks_gaining: u32,
    marks_losing: u32,
    walls: bool,
    everything: bool,
}

impl Changes {
    /// All that the moves of these players can do.
    pub fn by(rules: &Rules, players: &[Player]) -> Changes {
        let mut changes = Changes::default();
        for &player in players {
            let turn = rules.turn(player);
            turn.moves.iter().for_each(|rule| changes.add_action(rules, player, &rule.action));
            turn.effects().for_each(|effect| changes.add_effect(rules, effect));
            // The action's tests were made before these effects, so they no longer say what it replaces.
            changes.everything |= turn.before.iter().any(Effect::places_pieces) || rules.stacks.is_some();
        }
        changes
    }

    /// All that one of this player's moves can do to squares other than its target.
    pub fn away_from_target(rules: &Rules, player: Player) -> Changes {
        let (turn, mut changes) = (rules.turn(player), Changes::default());
        for rule in &turn.moves {
            match rule.action {
                Action::Go { .. } => changes.replace(rules, Occupants::ALL, Occupants::EMPTY),
                Action::Drop { .. } => {}
                _ => changes.add_action(rules, player, &rule.action),
            }
        }
        turn.effects().for_each(|effect| changes.add_effect(rules, effect));
        changes.everything |= turn.stages() > 1 || rules.stacks.is_some();
        changes
    }

    pub fn replace(&mut self, rules: &Rules, old: Occupants, new: Occupants) {
        let replacement = (old & rules.occupants(), new & rules.occupants());
        if !self.replacements.contains(&replacement) {
            self.replacements.push(replacement);
        }
    }

    fn add_action(&mut self, rules: &Rules, player: Player, action: &Action) {
        match action {
            Action::Go { kind, path, promotion } => {
                let arriving = Piece::owned(promotion.map_or(*kind, |promotion| promotion.kind), player);
                self.replace(rules, Piece::owned(*kind, player).into(), Occupants::EMPTY);
                self.replace(rules, landing_occupants(path), arriving.into());
            }
            Action::Drop { piece, squares, .. } => self.replace(rules, possible_occupants(squares), (*piece).into()),
            Action::Build { .. } => self.walls = true,
            Action::Send { .. } | Action::Pick { .. } | Action::Pass => {}
            Action::Swap => self.everything = true,
        }
    }

    pub fn add_effect(&mut self, rules: &Rules, effect: &Effect) {
        match effect {
            Effect::Put(piece, set) => self.replace(rules, possible_occupants(set), Occupants::one(*piece)),
            Effect::Flip(set) => self.replace(rules, possible_occupants(set) & !Occupants::EMPTY, !Occupants::EMPTY),
            Effect::Carry(..) | Effect::Unstack(..) | Effect::Tuck(..) => {
                self.replace(rules, Occupants::ALL, Occupants::ALL)
            }
            Effect::SetMark(mark, set) => {
                self.marks_gaining |= u32::from(!is_within_mark(set, *mark)) << mark;
                self.marks_losing |= 1 << mark;
            }
            Effect::Wall(..) => self.walls = true,
            Effect::SetCounter(..)
            | Effect::MoveAgain(_)
            | Effect::SetNumber { .. }
            | Effect::Gather { .. }
            | Effect::Sow { .. } => {}
        }
    }

    /// Whether a set can gain a square, a condition become true or a number rise; or with `up` false, the opposite.
    pub fn can_move(&self, term: Term, up: bool) -> bool {
        let any_child = |up| term.children().into_iter().any(|child| self.can_move(child, up));
        match term {
            _ if self.everything || term.reads_cells() => true,
            Term::Set(Set::Holding(held)) => {
                let (from, to) = if up { (!*held, *held) } else { (*held, !*held) };
                self.replacements.iter().any(|(old, new)| old.meets(from) && new.meets(to))
            }
            Term::Set(Set::Marked(mark)) => (if up { self.marks_gaining } else { self.marks_losing }) >> mark & 1 == 1,
            Term::Set(Set::Walled(_)) => up && self.walls,
            Term::Set(Set::Answer(question)) if matches!(**question, Question::Touches { .. }) => any_child(up),
            Term::Set(Set::Answer(_)) => any_child(true) || any_child(false),
            Term::Set(Set::Not(_)) | Term::Cond(Cond::Not(_)) => any_child(!up),
            Term::Cond(Cond::Less(a, b)) => self.can_move(Term::Number(a), !up) || self.can_move(Term::Number(b), up),
            Term::Set(Set::Fixed(_) | Set::And(..) | Set::Or(..) | Set::Reach(..))
            | Term::Path(Path::Step(_) | Path::Test(_) | Path::Sequence(_) | Path::Choice(_) | Path::Repeat(_))
            | Term::Cond(Cond::Fixed(_) | Cond::Any(_) | Cond::And(..) | Cond::Or(..))
            | Term::Number(Number::Fixed(_) | Number::Count(_)) => any_child(up),
            _ => true,
        }
    }

    /// Whether every set and path in the term can only gain squares.
    pub fn only_grow(&self, term: Term) -> bool {
        term.all(&mut |part| match part {
            Term::Set(Set::Not(_) | Set::If(..) | Set::Along(..)) => false,
            Term::Set(Set::Answer(question)) => matches!(**question, Question::Touches { .. }),
            Term::Set(_) if part.children().is_empty() => !self.can_move(part, false),
            _ => true,
        })
    }
}

fn is_within_mark(set: &Set, mark: usize) -> bool {
    match set {
        Set::And(a, b) => is_within_mark(a, mark) || is_within_mark(b, mark),
        Set::If(_, a, b) => is_within_mark(a, mark) && is_within_mark(b, mark),
        _ => *set == Set::Marked(mark) || *set == Set::NOTHING,
    }
}
