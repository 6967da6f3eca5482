//! One design, compiled, and the games that are played to judge it.

use crate::Limits;
use crate::design::Design;
use crate::evidence::{Evidence, PAIRS, Record};
use crate::original::ORIGINAL_FILE;
use boardwright_engine::{Cost, Game, Reason, Rng};
use boardwright_explain::RuleSheet;
use boardwright_players::{Evaluation, MctsSettings, Strategy, Work};
use boardwright_rules::{Action, Checked, Player, Source};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Estimated nanoseconds to check a design, to compile and price it for each move rule, and to put it in words.
const CHECK_WORK: f64 = 2e6;
const COMPILE_WORK: f64 = 6e6;
const WORDS_WORK: f64 = 10e6;
/// Where random games last longer than this, playouts are cut short, as a study's are.
const LONG_PLAYOUT: f64 = 160.0;
const SAMPLE_PLAYOUTS: u64 = 40;

/// What every test of a run shares.
pub struct Bench<'a> {
    pub limits: &'a Limits,
    pub stop: &'a AtomicBool,
    /// In estimated nanoseconds. It depends on the threads' timing until they have all finished.
    pub work: AtomicU64,
}

impl Bench<'_> {
    fn spend(&self, work: f64) {
        self.work.fetch_add(work as u64, Relaxed);
    }

    /// `None` if the rules are faulty, or have a part that can never come into play.
    pub fn check(&self, design: &Design) -> Option<Checked> {
        let (text, original) = (design.text(self.limits), self.limits.original.as_ref());
        self.spend(CHECK_WORK);
        let checked = match original.and_then(|original| original.copy.as_ref()) {
            None => Source::from_text("design.bw", &text).check(&[]),
            Some(copy) => {
                // A file can be extended only by a file beside it.
                let folder = tempfile::tempdir().ok()?;
                let path = folder.path().join("design.bw");
                std::fs::write(folder.path().join(ORIGINAL_FILE), copy).and(std::fs::write(&path, text)).ok()?;
                Source::read(&path).and_then(|source| source.check(&[]))
            }
        };
        checked.ok().filter(|checked| checked.warnings.len() <= original.map_or(0, |original| original.warnings))
    }
}

pub struct Arena<'a> {
    bench: &'a Bench<'a>,
    game: Game,
    cost: Cost,
    evaluation: Arc<Evaluation>,
    rng: Rng,
    /// The mean length of a random game.
    pub random_plies: f64,
}

/// How one game went.
struct Played {
    winner: Option<Player>,
    ending: Option<usize>,
    plies: u32,
    /// The kinds that moved.
    moved: BTreeSet<usize>,
    work: f64,
}

impl<'a> Arena<'a> {
    pub fn new(bench: &'a Bench<'a>, design: &Design, mut rng: Rng) -> Option<Arena<'a>> {
        let rules = bench.check(design)?.rules;
        bench.spend(COMPILE_WORK * rules.turn(Player::First).moves.len() as f64);
        let game = Game::new(rules).ok()?;
        let (cost, plies) = (game.cost(), game.start().playouts(&mut rng, SAMPLE_PLAYOUTS).plies as f64);
        bench.spend(plies * cost.playout_step);
        let evaluation = Arc::new(Evaluation::new(&game));
        Some(Arena { bench, game, cost, evaluation, rng, random_plies: plies / SAMPLE_PLAYOUTS as f64 })
    }

    pub fn mcts(&self, simulations: u32) -> Strategy {
        let cutoff = (self.random_plies > LONG_PLAYOUT).then_some(24);
        Strategy::Mcts(MctsSettings { cutoff, ..MctsSettings::plain(simulations) })
    }

    /// The player with the most thinking, by doublings, whose games against itself cost no more than `work`.
    pub fn sized(&mut self, pilot: Strategy, games: u64, work: f64, most: u32) -> Strategy {
        let each = self.play([pilot; 2], games).iter().map(|played| played.work).sum::<f64>() / games as f64;
        let affordable = (f64::from(pilot.thinking()) * work / each) as u32;
        pilot.with_thinking(1 << affordable.clamp(pilot.thinking(), most).ilog2())
    }

    /// Games of a player against itself, which go into one of the evidence's two records.
    pub fn self_play(&mut self, evidence: &mut Evidence, player: Strategy, games: u64) {
        let (played, rules) = (self.play([player; 2], games), self.game.rules());
        let record = usize::from(matches!(player, Strategy::Mcts(_)));
        evidence.moved.resize(rules.kinds.len(), 0);
        let goes = |kind: usize| {
            let moves = &rules.turn(Player::First).moves;
            moves.iter().any(|rule| matches!(rule.action, Action::Go { kind: mover, .. } if mover == kind))
        };
        for game in played {
            evidence.self_play[record].add(game.winner.map(|winner| winner == Player::First));
            evidence.plies += u64::from(game.plies);
            // A piece that has no move is not meant to make one.
            (0..rules.kinds.len())
                .filter(|&kind| game.moved.contains(&kind) || !goes(kind))
                .for_each(|kind| evidence.moved[kind] += 1);
            game.ending
                .into_iter()
                .for_each(|ending| *evidence.endings.entry(rules.ending_names[ending].clone()).or_default() += 1);
        }
    }

    /// Four players, each with four times the simulations of the one before, all against all. Neighbours say the most,
    /// so the others play a quarter as much.
    pub fn ladder(&mut self, evidence: &mut Evidence, strongest: u32, games: u64) {
        for (record, (better, worse)) in evidence.ladder.iter_mut().zip(PAIRS) {
            let players = [better, worse].map(|rung| self.mcts(2).with_thinking(strongest >> (2 * (3 - rung))));
            let count = if better - worse == 1 { games } else { games.div_ceil(8) * 2 };
            let mut results = Record::default();
            for (played, seat) in self.play(players, count).iter().zip(Player::BOTH.iter().cycle()) {
                results.add(played.winner.map(|winner| winner == *seat));
            }
            *record = record.plus(results);
        }
    }

    /// The length of the rules in words.
    pub fn words(&self) -> usize {
        self.bench.spend(WORDS_WORK);
        RuleSheet::of(self.game.rules()).sections.iter().map(|section| section.word_count()).sum()
    }

    /// How many of some random games each ending decides.
    pub fn random_endings(&mut self, games: u64) -> Vec<(String, u64)> {
        let mut counts: Vec<(String, u64)> =
            self.game.rules().ending_names.iter().map(|name| (name.clone(), 0)).collect();
        let mut start = self.game.start();
        self.bench.spend(games as f64 * self.random_plies * self.cost.playout_step);
        for outcome in (0..games).filter_map(|_| start.playout(&mut self.rng, u32::MAX).outcome) {
            if let Reason::Ending(ending) = outcome.reason {
                counts[ending].1 += 1;
            }
        }
        counts
    }

    /// The players change seats after every game.
    fn play(&mut self, players: [Strategy; 2], games: u64) -> Vec<Played> {
        let seed = self.rng.next_u64();
        let seated = |game: u64| if game.is_multiple_of(2) { players } else { [players[1], players[0]] };
        (0..games).into_par_iter().map(|game| self.game_between(seated(game), Rng::for_job(seed, game))).collect()
    }

    fn game_between(&self, players: [Strategy; 2], mut rng: Rng) -> Played {
        let mut agents = players.map(|player| player.agent_with(Some(self.evaluation.clone())));
        let (mut position, mut steps, mut work, mut moved) =
            (self.game.start(), Vec::new(), Work::default(), BTreeSet::new());
        let outcome = loop {
            let outcome = position.steps(&mut steps);
            if outcome.is_some()
                || position.ply() as usize >= self.bench.limits.longest_game()
                || self.bench.stop.load(Relaxed)
            {
                break outcome;
            }
            let mover = position.turn();
            let step = agents[mover.index()].choose(&mut position, &steps, &mut rng, &mut work);
            if let Action::Go { kind, .. } = self.game.rule(mover, step).action {
                moved.insert(kind);
            }
            position.play_unchecked(step);
            work += Work { listings: 1, plays: 1, ..Work::default() };
        };
        let ending =
            outcome.and_then(|outcome| if let Reason::Ending(ending) = outcome.reason { Some(ending) } else { None });
        let work = work.price(&self.cost);
        self.bench.spend(work);
        Played { winner: outcome.and_then(|outcome| outcome.winner), ending, plies: position.ply(), moved, work }
    }
}
