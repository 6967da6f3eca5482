//! Rules made ready to play.

use crate::backend::{Backend, Supposing, Waiver, Workspace};
use crate::compiled::Compiled;
use crate::compiler::{Lowered, lower};
use crate::cost::{self, Cost};
use crate::filling::Filling;
use crate::layout::{self, Layout, MOVER, PLY, TURN};
use crate::longest::Longest;
use crate::native::{Assembler, Executable};
use crate::overflow::{ALARM_ENDING, Guard};
use crate::program::Interpreter;
use crate::shuffled::Shuffled;
use crate::walker::Walker;
use crate::{Error, Outcome, Position, Reason, Step, notation};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Cond, MoveRule, Number, Player, Rules, Turn, Verdict};
use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

/// A game that can be played. Clones are cheap and share the compiled code.
#[derive(Clone)]
pub struct Game(pub(crate) Arc<Prepared>);

pub(crate) struct Prepared {
    pub rules: Arc<Rules>,
    /// The rules that the backend runs: the same, with any checks for overflow.
    pub guarded: Arc<Rules>,
    pub guard: Guard,
    pub layout: Arc<Layout>,
    pub backend: Box<dyn Backend>,
    pub reads_ply: bool,
    pub asks_stuck: bool,
    /// Some moves are one although their steps differ.
    pub merges_moves: bool,
    pub has_chance: bool,
    /// For each player, a bit for each stage whose steps are rolls, and for each whose steps begin a move.
    pub rolling_stages: [u32; 2],
    pub opening_stages: [u32; 2],
    /// The words of [`Position::loose_key`].
    pub loose_words: Vec<usize>,
    /// Its playouts, if they can be quicker than compiled ones.
    pub filling: Option<Filling>,
    reads_history: bool,
    cost: OnceLock<Cost>,
    /// For each mover, how many endings come before the first that asks whether a player is stuck.
    pub endings_before_stuck: Vec<usize>,
}

/// What every backend is made from.
struct Plan {
    rules: Arc<Rules>,
    guarded: Arc<Rules>,
    guard: Guard,
    layout: Arc<Layout>,
}

impl Plan {
    fn new(rules: Arc<Rules>) -> Plan {
        let guard = Guard::new(&rules);
        let guarded = guard.apply(&rules);
        Plan { layout: Arc::new(Layout::new(&guarded)), rules, guarded, guard }
    }

    fn filling(&self) -> Option<Filling> {
        Filling::new(&self.guarded, &self.layout)
    }

    fn walker(&self) -> Walker {
        Walker { rules: self.guarded.clone(), layout: self.layout.clone() }
    }
}

impl Game {
    /// Compiles the rules to machine code. Where that cannot be run, the game is played by the reference walker.
    pub fn new(rules: Rules) -> Result<Game, Error> {
        match Assembler::for_host() {
            Some(assembler) => Game::assembled(rules, &assembler),
            None => Ok(Game::walked(rules)),
        }
    }

    pub(crate) fn assembled(rules: Rules, assembler: &Assembler) -> Result<Game, Error> {
        let plan = Plan::new(rules.into());
        let Lowered { programs, tables, pool_words } = lower(&plan.guarded, &plan.layout)?;
        let backend: Box<dyn Backend> = match Executable::new(assembler, &programs, tables) {
            Some(machine) => Box::new(Compiled::new(machine, pool_words, plan.walker())),
            None => Box::new(plan.walker()),
        };
        Ok(Game::with_backend(backend, plan.filling(), plan))
    }

    /// The same game on the interpreter, and the count of instructions that it has run.
    pub(crate) fn interpreted(&self) -> Result<(Game, Arc<AtomicU64>), Error> {
        let plan = Plan::new(self.0.rules.clone());
        let Lowered { programs, tables, pool_words } = lower(&plan.guarded, &plan.layout)?;
        let machine = Interpreter::new(programs, tables);
        let work = machine.work.clone();
        Ok((
            Game::with_backend(Box::new(Compiled::new(machine, pool_words, plan.walker())), plan.filling(), plan),
            work,
        ))
    }

    /// Plays the rules with the reference walker, which is plainly right and slow.
    pub fn walked(rules: Rules) -> Game {
        let plan = Plan::new(rules.into());
        Game::with_backend(Box::new(plan.walker()), None, plan)
    }

    fn with_backend(
        backend: Box<dyn Backend>,
        filling: Option<Filling>,
        Plan { rules, guarded, guard, layout }: Plan,
    ) -> Game {
        let merges_moves = rules.move_rules().any(|rule| rule.details.in_any_order);
        let backend = match rules.move_rules().any(MoveRule::is_longest) {
            true => Box::new(Longest::new(backend, rules.clone(), layout.clone())),
            false => backend,
        };
        let backend = match layout.shuffles {
            Some(_) => Box::new(Shuffled {
                planes: layout.piece_planes().chain(layout.digit_planes()).collect(),
                inner: backend,
                rules: rules.clone(),
                layout: layout.clone(),
            }),
            None => backend,
        };
        let stages = |test: fn(&Turn, usize) -> bool| {
            let of = |turn: &Turn| (0..turn.stages()).map(|stage| u32::from(test(turn, stage)) << stage).sum();
            Player::BOTH.map(|player| rules.turns.get(player.index()).map_or(0, of))
        };
        let before_stuck = guarded
            .turns
            .iter()
            .map(|turn| turn.endings.iter().take_while(|e| !Term::Cond(&e.when).asks_stuck()).count());
        let mut clocks = Vec::from_iter(rules.draw_clocks().map(|counter| layout.counters + counter));
        let idle = layout.pending.filter(|_| rules.has_dice() && !rules.turns.iter().any(Turn::reads_last_step));
        clocks.extend(idle.into_iter().flat_map(|pending| [pending.origin, pending.target, pending.piece]));
        Game(Arc::new(Prepared {
            loose_words: (PLY + 1..layout.len).filter(|word| !clocks.contains(word)).collect(),
            endings_before_stuck: before_stuck.collect(),
            reads_ply: rules.mentions(|term| matches!(term, Term::Number(Number::Ply))),
            asks_stuck: rules.mentions(|term| matches!(term, Term::Cond(Cond::Stuck(_)))),
            reads_history: rules.reads_history(),
            merges_moves,
            has_chance: rules.has_chance(),
            rolling_stages: stages(Turn::rolls_in),
            opening_stages: stages(|turn, stage| stage == 0 || turn.rolls_in(stage) || turn.follows_roll(stage)),
            cost: OnceLock::new(),
            rules,
            guarded,
            guard,
            layout,
            backend,
            filling,
        }))
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// Whether moves or results depend on earlier positions, so that [`Position::key`] does not decide them.
    #[inline]
    pub fn reads_history(&self) -> bool {
        self.0.reads_history
    }

    /// Whether some moves can be played in several ways, so that counting steps would count them twice.
    pub fn merges_moves(&self) -> bool {
        self.0.merges_moves
    }

    pub fn cost(&self) -> Cost {
        const UNCOMPILED: Cost = Cost { playout_step: 1e6, list_steps: 1e6, play_step: 1e4 };
        *self.0.cost.get_or_init(|| self.interpreted().map_or(UNCOMPILED, |(game, work)| cost::measure(&game, &work)))
    }

    pub fn start(&self) -> Position {
        let (rules, layout) = (self.rules(), &self.0.layout);
        let mut state = self.blank_state(Player::First);
        rules.start.iter().for_each(|&(square, piece)| layout.put(&mut state, square, Some(piece)));
        rules
            .marks
            .iter()
            .zip(&layout.marks)
            .for_each(|(mark, &plane)| layout.write_plane(&mut state, plane, mark.start));
        for (index, number) in rules.numbers.iter().enumerate() {
            number.start.iter().for_each(|&(square, value)| layout.write_number(&mut state, index, square, value));
        }
        for (square, buried) in rules.stacks.iter().flat_map(|stacks| &stacks.start) {
            let stack = Vec::from_iter(layout.occupant(&state, *square).into_iter().chain(buried.iter().copied()));
            layout.write_stack(&mut state, *square, &stack);
        }
        layout.shuffles.into_iter().for_each(|word| state[word] = rules.shuffles.len() as u64);
        Position::new(self.clone(), state)
    }

    /// Reads a position as [`Position`] displays it, and refuses one that the rules make impossible.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        let state = notation::read_position(self, text).map_err(Error::Position)?;
        self.check_ranges(&state).map_err(Error::Position)?;
        Position::new(self.clone(), state).able_to_go_on()
    }

    /// The rule by which a player takes a step.
    #[inline]
    pub fn rule(&self, player: Player, step: Step) -> &MoveRule {
        let rules = self.rules();
        rules.turn(player).moves.get(step.rule()).unwrap_or_else(|| &rules.shuffles[0].rule)
    }

    /// A move in standard notation, such as `e2e4`.
    pub fn move_name(&self, player: Player, steps: &[Step]) -> String {
        steps.iter().map(|&step| notation::step_name(self.rules(), self.rule(player, step), step)).collect()
    }

    /// An empty board with the counters as at the start.
    pub(crate) fn blank_state(&self, turn: Player) -> Vec<u64> {
        let layout = &self.0.layout;
        let mut state = vec![0; layout.len];
        (state[TURN], state[MOVER]) = (turn.index() as u64, self.rules().next(turn).index() as u64);
        for (word, counter) in state[layout.counters..].iter_mut().zip(&self.rules().counters) {
            *word = counter.start as u64;
        }
        state
    }

    pub(crate) fn walker(&self) -> Walker {
        Walker { rules: self.0.guarded.clone(), layout: self.0.layout.clone() }
    }
}

impl Prepared {
    /// How the game stands between moves, given the first ending that holds if the player to move is not stuck.
    /// `is_stuck` is asked only when the answer matters.
    #[inline]
    pub fn outcome(
        &self,
        state: &mut [u64],
        workspace: &mut Workspace,
        mut ending: Option<usize>,
        waiver: Waiver,
        is_stuck: impl FnOnce(&mut [u64], &mut Workspace) -> bool,
    ) -> Option<Outcome> {
        let mover = layout::player(state[MOVER]);
        let is_settled = ending.is_some_and(|ending| ending < self.endings_before_stuck[mover.index()]);
        if !is_settled && is_stuck(state, workspace) {
            ending = self.backend.judge(state, workspace, Supposing { stuck: true, waiver });
            if ending.is_none() {
                return Some(Outcome { winner: None, reason: Reason::NoMoves });
            }
        }
        let ending = &self.guarded.turn(mover).endings[ending?];
        if ending.name == ALARM_ENDING {
            let counter = self.guard.culprit(&state[self.layout.counters..])?;
            self.guard.report(counter);
            return Some(Outcome { winner: None, reason: Reason::Overflow(counter) });
        }
        let winner = match ending.verdict {
            Verdict::Win(winner) => Some(winner),
            Verdict::Draw => None,
            Verdict::ByScore => {
                self.margin(state).filter(|&margin| margin != 0.0).map(|margin| Player::BOTH[usize::from(margin < 0.0)])
            }
        };
        Some(Outcome { winner, reason: Reason::Ending(ending.name) })
    }

    pub fn margin(&self, state: &mut [u64]) -> Option<f64> {
        let scoring = self.rules.scoring.as_ref()?;
        let is_swapped = scoring.swapped.is_some_and(|counter| state[self.layout.counters + counter] != 0);
        Some(self.backend.margin(state) as f64 + if is_swapped { -scoring.bonus } else { scoring.bonus })
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Game").field(&self.rules().name).finish()
    }
}
