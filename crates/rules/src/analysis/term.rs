//! One way to visit every part of an expression.

use crate::{Ban, Cond, Effect, Measure, MoveRule, Number, Path, Player, Question, Recall, Rules, Set, Turn, Verdict};

/// An expression of any of the four kinds.
#[derive(Clone, Copy, Debug)]
pub enum Term<'a> {
    Set(&'a Set),
    Path(&'a Path),
    Cond(&'a Cond),
    Number(&'a Number),
}

impl<'a> Term<'a> {
    pub fn children(self) -> Vec<Term<'a>> {
        use Term as T;
        match self {
            T::Set(Set::Not(a)) => vec![T::Set(a)],
            T::Set(Set::And(a, b) | Set::Or(a, b)) => vec![T::Set(a), T::Set(b)],
            T::Set(Set::Reach(start, path) | Set::Along(start, path)) => vec![T::Set(start), T::Path(path)],
            T::Set(Set::If(cond, a, b)) => vec![T::Cond(cond), T::Set(a), T::Set(b)],
            T::Set(Set::Answer(question)) => match &**question {
                Question::Ends { path, .. } => vec![T::Path(path)],
                Question::Touches { members, .. } => vec![T::Set(members)],
                Question::Detached { members, by } => vec![T::Set(members), T::Path(by)],
                Question::Compare { measure, other, plus, .. } => {
                    let path = |measure: &'a Measure| {
                        if let Measure::Ends(path) = measure { Some(T::Path(path)) } else { None }
                    };
                    [measure].into_iter().chain(other).filter_map(path).chain([T::Number(plus)]).collect()
                }
                Question::Buried { .. } => Vec::new(),
            },
            T::Path(Path::Test(set)) | T::Cond(Cond::Any(set)) => vec![T::Set(set)],
            T::Path(path) => path.parts().iter().map(T::Path).collect(),
            T::Cond(Cond::Less(a, b) | Cond::Equal(a, b)) => vec![T::Number(a), T::Number(b)],
            T::Cond(Cond::Not(a)) => vec![T::Cond(a)],
            T::Cond(Cond::And(a, b) | Cond::Or(a, b)) => vec![T::Cond(a), T::Cond(b)],
            T::Number(Number::Count(set) | Number::OnCells(_, _, set)) => vec![T::Set(set)],
            T::Number(Number::Sum(a, b) | Number::Product(a, b)) => vec![T::Number(a), T::Number(b)],
            T::Number(Number::If(cond, a, b)) => vec![T::Cond(cond), T::Number(a), T::Number(b)],
            T::Set(_) | T::Cond(_) | T::Number(_) => Vec::new(),
        }
    }

    /// Whether the test holds of this term and of every term inside it.
    pub fn all(self, test: &mut impl FnMut(Term<'a>) -> bool) -> bool {
        test(self) && self.children().into_iter().all(|child| child.all(test))
    }

    /// Whether the test holds of this term or of any term inside it.
    pub fn any(self, mut test: impl FnMut(Term<'a>) -> bool) -> bool {
        !self.all(&mut |term| !test(term))
    }

    pub fn reads_history(self) -> bool {
        self.any(|term| matches!(term, Term::Number(Number::History(_))))
    }

    /// Whether it is itself a question about numbers on cells, or stacks.
    pub fn reads_cells(self) -> bool {
        match self {
            Term::Set(Set::Answer(question)) => {
                matches!(**question, Question::Compare { .. } | Question::Buried { .. })
            }
            term => matches!(term, Term::Number(Number::OnCells(..))),
        }
    }

    /// Whether it asks if a player has a move.
    pub fn asks_stuck(self) -> bool {
        self.any(|term| matches!(term, Term::Cond(Cond::Stuck(_))))
    }

    /// Whether it has a meaning only once a move is finished.
    fn is_about_finished_move(self) -> bool {
        self.reads_history() || self.asks_stuck()
    }

    /// Whether it looks into earlier positions, and not only at which of them were alike.
    pub fn reads_tracked(self) -> bool {
        self.any(|term| matches!(term, Term::Number(Number::History(Recall::Throughout(_)))))
    }

    pub fn size(self) -> usize {
        1 + self.children().into_iter().map(Term::size).sum::<usize>()
    }

    /// How deeply repeats are nested.
    pub fn repeat_depth(self) -> usize {
        let inside = self.children().into_iter().map(Term::repeat_depth).max().unwrap_or(0);
        inside + usize::from(matches!(self, Term::Path(Path::Repeat(_))))
    }
}

impl Effect {
    /// The expressions that the effect evaluates.
    pub fn terms(&self) -> Vec<Term<'_>> {
        match self {
            Effect::Put(_, set)
            | Effect::Flip(set)
            | Effect::Carry(set, _)
            | Effect::SetMark(_, set)
            | Effect::Gather { from: set, .. }
            | Effect::Unstack(_, set)
            | Effect::Tuck(_, set)
            | Effect::Wall(_, set) => vec![Term::Set(set)],
            Effect::SetCounter(_, number) => vec![Term::Number(number)],
            Effect::SetNumber { squares, value, .. } => vec![Term::Set(squares), Term::Number(value)],
            Effect::Sow { .. } => Vec::new(),
            Effect::MoveAgain(cond) => vec![Term::Cond(cond)],
        }
    }

    /// Whether a square can hold a piece after it that it did not hold before.
    pub fn places_pieces(&self) -> bool {
        matches!(
            self,
            Effect::Put(Some(_), _) | Effect::Flip(_) | Effect::Carry(..) | Effect::Unstack(..) | Effect::Tuck(..)
        )
    }

    /// Whether it writes anything that the term reads.
    pub fn affects(&self, term: Term) -> bool {
        term.any(|part| match (self, part) {
            (Effect::SetMark(written, _), Term::Set(Set::Marked(read)))
            | (Effect::SetCounter(written, _), Term::Number(Number::Counter(read))) => written == read,
            (Effect::SetMark(..) | Effect::SetCounter(..) | Effect::MoveAgain(_), _) if part.reads_cells() => false,
            _ if part.reads_cells() => true,
            (_, Term::Set(Set::Holding(_))) => self.places_pieces() || matches!(self, Effect::Put(..)),
            (Effect::Wall(..), Term::Set(Set::Walled(_))) | (_, Term::Number(Number::History(_))) => true,
            _ => false,
        })
    }
}

impl MoveRule {
    /// The ban in two parts: what is judged after the rule's own effects, and what is judged after [`Turn::after`] too,
    /// because it compares the position with those of finished moves or looks at the next.
    pub fn split_ban(&self) -> [Cond; 2] {
        fn split(ban: &Cond) -> [Cond; 2] {
            match ban {
                _ if !Term::Cond(ban).is_about_finished_move() => [ban.clone(), Cond::NEVER],
                Cond::Or(a, b) => {
                    let ([a_early, a_late], [b_early, b_late]) = (split(a), split(b));
                    [a_early.or(b_early), a_late.or(b_late)]
                }
                Cond::And(a, b) if !Term::Cond(a).is_about_finished_move() => {
                    split(b).map(|part| (**a).clone().and(part))
                }
                _ => [Cond::NEVER, ban.clone()],
            }
        }
        split(&self.ban)
    }

    /// Whether an effect or the ban asks which squares the step passed.
    pub fn reads_passed(&self) -> bool {
        let mut terms = self.effects.iter().flat_map(Effect::terms).chain([Term::Cond(&self.ban)]);
        terms.any(|term| term.any(|inner| matches!(inner, Term::Set(Set::Passed))))
    }
}

impl MoveRule {
    /// Whether it takes what it passes over.
    pub fn jumps(&self) -> bool {
        self.reads_passed() && self.effects.iter().any(|effect| matches!(effect, Effect::Put(None, _)))
    }
}

impl Ban {
    /// Whether the position alone decides it, and not the step or the earlier positions.
    pub fn is_about_position(&self) -> bool {
        !Term::Cond(&self.when)
            .any(|term| matches!(term, Term::Set(Set::Origin | Set::Target) | Term::Number(Number::History(_))))
    }
}

impl Turn {
    /// Whether the earlier positions can make a step illegal, as a ko does, and not only end the game.
    pub fn forbids_by_history(&self) -> bool {
        let bans = self.moves.iter().map(|rule| &rule.ban).chain(self.bans.iter().map(|ban| &ban.when));
        bans.map(Term::Cond).any(Term::reads_history)
    }

    /// Whether the squares of one step can matter to the next, or to the end of the move.
    pub fn reads_last_step(&self) -> bool {
        let reads = |term: Term| term.any(|part| matches!(part, Term::Set(Set::Origin | Set::Target)));
        let depends = |rule: &MoveRule| match (rule.action.journey(Player::First), rule.names_origin()) {
            (Some((_, path)), true) => reads(Term::Path(path)) || reads(Term::Cond(&rule.guard)),
            _ => true,
        };
        self.moves.iter().filter(|rule| rule.stage > 0).any(depends)
            || self.after.iter().flat_map(Effect::terms).any(reads)
    }

    /// Every effect that one of this player's moves can have.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.moves.iter().flat_map(|rule| &rule.effects).chain(&self.before).chain(&self.after)
    }

    /// Whether [`Turn::after`] can change what a ban says.
    pub fn after_affects_bans(&self) -> bool {
        self.after.iter().any(|effect| self.bans.iter().any(|ban| effect.affects(Term::Cond(&ban.when))))
    }
}

impl Rules {
    pub fn reads_history(&self) -> bool {
        self.mentions(|term| matches!(term, Term::Number(Number::History(_))))
    }

    /// Every move rule of either player.
    pub fn move_rules(&self) -> impl Iterator<Item = &MoveRule> + Clone {
        self.turns.iter().flat_map(|turn| &turn.moves)
    }

    /// The marks that last one ply and matter only by the moves that they allow, as a square for en passant does.
    pub fn fleeting_marks(&self) -> Vec<usize> {
        let turns = || self.turns.iter();
        let bans = turns()
            .flat_map(|turn| turn.bans.iter().map(|ban| &ban.when).chain(turn.moves.iter().map(|rule| &rule.ban)));
        // Listing the moves would then need the very history that it is to decide.
        if !self.reads_history() || bans.map(Term::Cond).any(Term::reads_history) {
            return Vec::new();
        }
        let is_fleeting = |&mark: &usize| {
            let clear = Effect::SetMark(mark, Set::NOTHING);
            let mut readers = Vec::from_iter(self.scoring.iter().map(|scoring| Term::Number(&scoring.margin)));
            for turn in turns() {
                let Some(cleared) = turn.before.iter().position(|effect| *effect == clear) else { return false };
                readers.extend(turn.before[..cleared].iter().flat_map(Effect::terms));
                readers.extend(turn.endings.iter().map(|ending| Term::Cond(&ending.when)));
            }
            !readers
                .into_iter()
                .any(|term| term.any(|part| matches!(part, Term::Set(set) if *set == Set::Marked(mark))))
        };
        (0..self.marks.len()).filter(is_fleeting).collect()
    }

    /// The counters that only an ending in a draw reads, as the count of fifty moves is.
    pub fn draw_clocks(&self) -> impl Iterator<Item = usize> {
        let is_clock = move |&counter: &usize| {
            let reads = |term: Term| matches!(term, Term::Number(Number::Counter(read)) if *read == counter);
            let is_other = |effect: &Effect| !matches!(effect, Effect::SetCounter(written, _) if *written == counter);
            let mut rest = self.clone();
            for turn in &mut rest.turns {
                turn.endings.retain(|ending| ending.verdict != Verdict::Draw);
                let of_moves = turn.moves.iter_mut().map(|rule| &mut rule.effects);
                of_moves.chain([&mut turn.before, &mut turn.after]).for_each(|effects| effects.retain(is_other));
            }
            !rest.mentions(reads)
        };
        (0..self.counters.len()).filter(|&counter| self.counters[counter].counts.is_tally()).filter(is_clock)
    }

    /// Whether the test holds of any part of any expression that play depends on.
    pub fn mentions(&self, mut test: impl FnMut(Term) -> bool) -> bool {
        let mut terms: Vec<_> = self.scoring.iter().map(|scoring| Term::Number(&scoring.margin)).collect();
        terms.extend(self.tracked.iter().map(|tracked| Term::Set(&tracked.set)));
        for turn in &self.turns {
            for rule in &turn.moves {
                terms.extend([Term::Cond(&rule.guard), Term::Cond(&rule.ban)]);
                terms.extend(rule.action.journey(Player::First).map(|(_, path)| Term::Path(path)));
                terms.extend(rule.action.squares().map(Term::Set));
            }
            terms.extend(turn.effects().flat_map(Effect::terms));
            terms.extend(
                turn.bans.iter().map(|ban| &ban.when).chain(turn.endings.iter().map(|e| &e.when)).map(Term::Cond),
            );
        }
        terms.into_iter().any(|term| term.any(&mut test))
    }
}
