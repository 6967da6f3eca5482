//! The candidate steps of a position, as sets of targets. Numerous leapers move all at once, with one set for each
//! displacement; other pieces move one at a time, with one set for each origin.

use super::Lowering;
use super::apply::{Class, class_of};
use super::bits::{Bits, Spot, Words};
use super::expressions::{Inputs, is_costly};
use super::pool::{Batch, Pool, Source};
use super::walk::Walk;
use crate::layout::Layout;
use crate::program::Node;
use boardwright_rules::analysis::Term;
use boardwright_rules::{Cond, MoveRule, Offset, Path, Piece, Player, Priority, Rules, Set};
use std::collections::{BTreeMap, BTreeSet};

/// Displacements are used when there are no more than this, or than twice the pieces at the start.
const FEW_DISPLACEMENTS: usize = 4;
const MAX_DISPLACEMENTS: usize = 32;
/// A path that counts is worked out for the whole board anyway, so nothing is gained by moving one piece at a time.
const MAX_COUNTED_DISPLACEMENTS: usize = 128;

/// The rules that are tried together.
#[derive(Clone, Copy)]
pub(super) struct Tier<'a> {
    pub player: Player,
    pub stage: usize,
    pub priority: Priority,
    pub classes: &'a [Class<'a>],
}

type Numbered<'a> = (usize, &'a MoveRule);

/// An upper bound on the entries of a pool.
pub(super) fn capacity(rules: &Rules, layout: &Layout) -> usize {
    let for_player = |turn: &boardwright_rules::Turn| {
        let entries = |rule: &MoveRule| match rule.action.journey(Player::First) {
            Some((_, path)) => 1 + rules.board.squares.len().max(most_displacements(path)),
            None => 1,
        };
        turn.moves.iter().map(entries).sum::<usize>()
    };
    1 + layout.grid.words * rules.turns.iter().map(for_player).max().unwrap_or(0)
}

fn most_displacements(path: &Path) -> usize {
    let counts =
        Term::Path(path).any(|term| matches!(term, Term::Set(Set::Answer(question)) if !question.is_about_cell()));
    if counts { MAX_COUNTED_DISPLACEMENTS } else { MAX_DISPLACEMENTS }
}

/// Where a path can lead from each of some displacements, unless it repeats or there are too many.
fn displacements(path: &Path, from: BTreeSet<Offset>, most: usize) -> Option<BTreeSet<Offset>> {
    let reached = match path {
        Path::Step(step) => from.iter().map(|offset| offset.plus(*step)).collect(),
        Path::Test(_) => from,
        Path::Sequence(parts) => parts.iter().try_fold(from, |here, part| displacements(part, here, most))?,
        Path::Choice(parts) => parts.iter().try_fold(BTreeSet::new(), |all, part| {
            Some(&all | &displacements(part, from.clone(), most)?).filter(|all| all.len() <= most)
        })?,
        Path::Repeat(_) => return None,
    };
    Some(reached)
}

/// The targets that earlier rules have offered, so that no step is offered twice.
#[derive(Default)]
struct Claims<'a>(Vec<(&'a MoveRule, Offset, Words)>);

impl<'a> Lowering<'a> {
    pub(super) fn generate(&mut self, tier: Tier, inputs: &Inputs, pool: &mut Pool) {
        let in_tier = |(_, rule): &Numbered| rule.stage == tier.stage && rule.priority == tier.priority;
        let rules: Vec<Numbered<'a>> = self.rules.turn(tier.player).moves.iter().enumerate().filter(in_tier).collect();
        let mut claims = Claims::default();
        let mover = |rule: &MoveRule| rule.action.journey(tier.player).map(|(piece, _)| (piece, rule.names_origin()));
        for &numbered in rules.iter().filter(|(_, rule)| mover(rule).is_none()) {
            self.offer_placements(numbered, tier, inputs, &mut claims, pool);
        }
        let mut one_at_a_time = Vec::new();
        for (piece, is_any) in self.rules.pieces().flat_map(|piece| [(piece, true), (piece, false)]) {
            let own: Vec<_> = rules.iter().copied().filter(|(_, rule)| mover(rule) == Some((piece, is_any))).collect();
            if own.is_empty() {
                continue;
            }
            let (pieces, mut claims) = (self.holding(&inputs.state, piece.into()), Claims::default());
            if is_any && self.moves_all_at_once(piece, &own) {
                own.into_iter()
                    .for_each(|numbered| self.offer_displacements(numbered, &pieces, tier, inputs, &mut claims, pool));
            } else {
                one_at_a_time.push((own, pieces));
            }
        }
        for (own, pieces) in one_at_a_time {
            self.offer_by_origin(&own, &pieces, tier, inputs, pool);
        }
    }

    fn moves_all_at_once(&self, piece: Piece, rules: &[Numbered]) -> bool {
        let mut most = (2 * self.count_at_start(piece.into())).clamp(FEW_DISPLACEMENTS, MAX_DISPLACEMENTS);
        let mut paths = rules.iter().filter_map(|(_, rule)| rule.action.journey(Player::First));
        let all = paths.try_fold(BTreeSet::new(), |all, (_, path)| {
            let own = most_displacements(path);
            most = if own > MAX_DISPLACEMENTS { own } else { most };
            Some(&all | &displacements(path, BTreeSet::from([Offset::ZERO]), own)?)
        });
        all.is_some_and(|all| all.len() <= most)
    }

    /// The squares, or none if the guard fails.
    fn guarded(
        &mut self,
        guard: &Cond,
        inputs: &Inputs,
        is_worth_skipping: bool,
        squares: impl FnOnce(&mut Self) -> Words,
    ) -> Words {
        if *guard != Cond::ALWAYS && (is_worth_skipping || is_costly(Term::Cond(guard))) {
            return self.replaced_if(guard, inputs, &self.nothing(), squares);
        }
        let (holds, squares) = (self.truth(guard, inputs), squares(self));
        self.only_if(holds, &squares)
    }

    fn claim(&mut self, claims: &mut Claims<'a>, rule: &'a MoveRule, offset: Offset, targets: Words) -> Words {
        self.spent += claims.0.len() / 16;
        match claims.0.iter_mut().find(|(earlier, same, _)| *same == offset && earlier.is_spelled_like(rule)) {
            Some((.., claimed)) => {
                let unclaimed = self.without(&targets, claimed);
                *claimed = self.or(claimed, &targets);
                unclaimed
            }
            None => {
                claims.0.push((rule, offset, targets.clone()));
                targets
            }
        }
    }

    fn offer_placements(
        &mut self,
        (index, rule): Numbered<'a>,
        tier: Tier,
        inputs: &Inputs,
        claims: &mut Claims<'a>,
        pool: &mut Pool,
    ) {
        let (targets, first_word) = match rule.action.squares() {
            Some(squares) => (self.guarded(&rule.guard, inputs, false, |this| this.set(squares, inputs)), 0),
            // A step with no target is one bit at the index of nowhere.
            None => (vec![self.truth(&rule.guard, inputs)], self.board.len()),
        };
        let targets = self.claim(claims, rule, Offset::ZERO, targets);
        let class = class_of(tier.classes, index);
        self.offer(pool, Batch { rule: index, class, targets, first_word, source: Source::Nowhere });
    }

    fn offer_displacements(
        &mut self,
        (index, rule): Numbered<'a>,
        pieces: &[Node],
        tier: Tier,
        inputs: &Inputs,
        claims: &mut Claims<'a>,
        pool: &mut Pool,
    ) {
        let Some((_, path)) = rule.action.journey(tier.player) else { return };
        let (movers, walk) =
            (self.guarded(&rule.guard, inputs, false, |_| pieces.to_vec()), self.prepare(path, inputs));
        let mut reached = self.spread(&walk, BTreeMap::from([(Offset::ZERO, movers)]));
        reached.remove(&Offset::ZERO);
        for (offset, targets) in reached {
            let (targets, class) = (self.claim(claims, rule, offset, targets), class_of(tier.classes, index));
            self.offer(pool, Batch { rule: index, class, targets, first_word: 0, source: Source::Behind(offset) });
        }
    }

    /// Walks a path with no floods, keeping apart the squares reached by different displacements.
    pub(super) fn spread(&mut self, walk: &Walk, from: BTreeMap<Offset, Words>) -> BTreeMap<Offset, Words> {
        self.spent += from.len();
        match walk {
            _ if self.is_too_large() => BTreeMap::new(),
            Walk::Step(step) => {
                from.iter().map(|(offset, words)| (offset.plus(*step), self.shift(words, *step))).collect()
            }
            Walk::Test(test) => from.iter().map(|(&offset, words)| (offset, self.and(words, test))).collect(),
            Walk::Sequence(parts) => parts.iter().fold(from, |here, part| self.spread(part, here)),
            Walk::Repeat(body) => {
                let (mut all, mut frontier) = (from.clone(), from);
                // Every round leads the same way, so one that is longer than the board leaves it.
                for _ in 1..self.rules.board.width.max(self.rules.board.height) {
                    frontier = self.spread(body, frontier);
                    self.add_spread(&mut all, frontier.clone());
                }
                all
            }
            Walk::Choice(parts) => {
                let mut all = BTreeMap::new();
                for part in parts {
                    let reached = self.spread(part, from.clone());
                    self.add_spread(&mut all, reached);
                }
                all
            }
        }
    }

    fn add_spread(&mut self, all: &mut BTreeMap<Offset, Words>, more: BTreeMap<Offset, Words>) {
        for (offset, words) in more {
            let earlier = all.entry(offset).or_insert_with(|| self.nothing());
            *earlier = self.or(earlier, &words);
        }
    }

    fn offer_by_origin(
        &mut self,
        rules: &[Numbered<'a>],
        pieces: &[Node],
        tier: Tier,
        inputs: &Inputs,
        pool: &mut Pool,
    ) {
        let mut walks = Vec::new();
        for &(index, rule) in rules {
            let Some((_, path)) = rule.action.journey(tier.player) else { continue };
            let (allowed, walk) = (self.truth(&rule.guard, inputs), self.prepare(path, inputs));
            self.b.compute(allowed);
            self.hoist(&walk);
            walks.push((index, rule, allowed, walk));
        }
        let offer_from = |this: &mut Self, origin: &Spot, is_mover: Node, pool: &mut Pool| {
            let mut claims = Claims::default();
            for (index, rule, allowed, walk) in &walks {
                let reached = this.walk(walk, &this.at(origin));
                let targets = this.elsewhere(walk, &reached, origin);
                let allowed = this.b.and(*allowed, is_mover);
                let targets = this.only_if(allowed, &targets);
                let (targets, class) =
                    (this.claim(&mut claims, rule, Offset::ZERO, targets), class_of(tier.classes, *index));
                this.offer(
                    pool,
                    Batch { rule: *index, class, targets, first_word: 0, source: Source::At(origin.index) },
                );
            }
        };
        if !rules[0].1.names_origin() {
            let is_here = self.meet(pieces, &inputs.origin.words);
            let is_mover = self.b.is_nonzero(is_here);
            offer_from(self, &inputs.origin, is_mover, pool);
        } else {
            self.fill_in_loop(pool, pieces, |this, origin, pool| offer_from(this, origin, Node::ONE, pool));
        }
    }

    /// What a walk reached, less its origin.
    fn elsewhere(&mut self, walk: &Walk, reached: &Bits, origin: &Spot) -> Words {
        let words = self.words(reached);
        if walk.branches().iter().all(always_leaves) { words } else { self.without(&words, &origin.words) }
    }
}

/// Whether the walk is sure to end away from its start, because it takes a step and all its steps lead one way.
fn always_leaves(walk: &Walk) -> bool {
    let mut steps = Vec::new();
    walk.all(&mut |part| {
        steps.extend(if let Walk::Step(step) = part { Some(*step) } else { None });
        true
    });
    let leads_one_way = steps.iter().all(|step| step.dx * steps[0].dx + step.dy * steps[0].dy > 0);
    leads_one_way && walk.in_order().iter().any(|part| matches!(part, Walk::Step(_)))
}
