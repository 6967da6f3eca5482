//! Plays series of games in parallel, so that the results depend on the seed and on nothing else.

mod analyst;
mod jobs;
mod transcripts;

pub use analyst::Analyst;
pub use jobs::{Games, Job, KIND, RemoteObserver, worker};
pub use transcripts::{Batch, Order, Transcript, Transcripts};

use crate::effort::{Budget, Effort, Stage};
use boardwright_arena::{
    Conditions, Description, Factory, Halt, Observer, PlayerKind, Results, Searches, Series, Table,
};
use boardwright_engine::symmetry::Symmetries;
use boardwright_engine::{Cost, Position, Rng};
use boardwright_players::MctsSettings;
use boardwright_rules::Rules;
use boardwright_strong::StrongModel;
use boardwright_work::Context;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A series is cut into about this many jobs, whatever the number of threads.
const JOBS: u64 = 32;
/// No study follows a game further than this, which bounds its memory.
const MAX_PLIES: u32 = 10_000;
/// The least thinking of a searching player, in nodes or playouts.
pub const LEAST_THINKING: u32 = 16;
/// The noise in the strong player's evaluation, which makes its games differ where no dice do.
const NOISE: u32 = 4;

/// The conditions that all the experiments on one game share.
#[derive(Clone)]
pub struct Lab<'a> {
    pub start: &'a Position,
    pub budget: Budget,
    pub cost: Cost,
    searches: Searches,
    /// What makes the players, where one is the user's own.
    guests: Option<&'a dyn Factory>,
    /// Why such a player could not go on.
    pub forfeit: Arc<OnceLock<String>>,
    /// The names of the two trained players' models.
    pub rivals: [String; 2],
    /// A game is stopped after this many plies from the start.
    pub ply_limit: u32,
    /// The work of one game, for each node or playout that its players have for a step.
    pub pace: f64,
    /// In a game of points, a lead that usually wins.
    pub clear_lead: f64,
    /// Those of the rules that leave the start as it is.
    pub symmetries: Symmetries,
    pub seed: u64,
    pub context: &'a Context,
}

impl<'a> Lab<'a> {
    pub fn new(start: &'a Position, budget: Budget, seed: u64, context: &'a Context) -> Lab<'a> {
        Lab {
            start,
            budget,
            cost: start.game().cost(),
            searches: Searches::within(start.game(), context),
            guests: None,
            forfeit: Arc::default(),
            rivals: Default::default(),
            ply_limit: start.plies_left().min(MAX_PLIES),
            pace: 1.0,
            clear_lead: start.game().rules().board.squares.len() as f64 / 8.0,
            symmetries: Symmetries(1),
            seed,
            context,
        }
    }

    /// For the games of the user's own player, in a context with no cluster.
    pub fn with_guests(&self, factory: &'a dyn Factory, context: &'a Context) -> Lab<'a> {
        Lab { guests: Some(factory), context, ..self.clone() }
    }

    pub fn rules(&self) -> &'a Rules {
        self.start.game().rules()
    }

    pub fn is_puzzle(&self) -> bool {
        self.rules().turns.len() == 1
    }

    /// Whether chance has a part in what follows the start.
    pub fn has_rolls(&self) -> bool {
        self.rules().has_dice() || self.start.is_before_setup()
    }

    /// A quick study leaves out the chapters that teach.
    pub fn is_quick(&self) -> bool {
        self.budget.work <= Effort::Quick.budget().work
    }

    /// That of one of the two trained players. A puzzle has none.
    pub fn model(&self, rival: usize) -> Option<&StrongModel> {
        self.searches.strong_models.get(&self.rivals[rival])
    }

    pub fn set_model(&mut self, rival: usize, model: StrongModel) {
        self.searches.strong_models.insert(self.rivals[rival].clone(), model);
    }

    /// One of the two trained players or, with none, a tree search.
    pub fn player(&self, rival: usize, thinking: u32) -> Description {
        if self.model(rival).is_none() {
            // Whole playouts go on to the rules' own limit, however far that is.
            let cutoff = self.is_limit_lowered().then_some(self.ply_limit);
            return Description::mcts(MctsSettings { cutoff, ..MctsSettings::plain(thinking) });
        }
        let player = Description::of(PlayerKind::Strong).with("model", &self.rivals[rival]);
        player.with("nodes", thinking).with("noise", if self.rules().has_dice() { 0 } else { NOISE })
    }

    /// The thinking at which a game takes about this much work.
    pub fn thinking_for(&self, work: f64) -> u32 {
        ((work / self.pace) as u32).min(self.budget.max_simulations).max(LEAST_THINKING)
    }

    pub fn is_limit_lowered(&self) -> bool {
        self.ply_limit < self.start.plies_left()
    }

    pub fn is_over(&self) -> bool {
        self.context.is_over() || self.forfeit.get().is_some()
    }

    /// `number` tells the parts of one stage apart, so that each has its own random numbers.
    pub fn rng(&self, stage: Stage, number: u32) -> Rng {
        Rng::for_job(self.seed, first_job(stage, number))
    }

    pub fn self_play(&self, stage: Stage, number: u32, player: &Description) -> Series {
        Series { alternate: false, ..self.contest(stage, number, [player.clone(), player.clone()]) }
    }

    /// A match with alternating seats. In a puzzle, the first of the players tries it alone.
    pub fn contest(&self, stage: Stage, number: u32, players: [Description; 2]) -> Series {
        Series { alternate: !self.is_puzzle(), first_job: first_job(stage, number), ..Series::new(players, self.seed) }
    }

    /// In the budget's unit. It depends on the threads' timing until they have all finished, so no plan may read it.
    pub fn work_done(&self) -> u64 {
        self.context.spent() / 1_000_000
    }

    /// Reports what is going on.
    pub fn announce(&self, activity: &str) {
        self.context.report(activity, (self.context.spent() as f64 / self.budget.total()).min(1.0));
    }

    /// Counts work done, and reports it.
    pub fn spend(&self, stage: Stage, work: f64) {
        self.context.spend(work);
        self.announce(stage.activity());
    }

    /// Plays some games in turn, until one would take their work over the limit.
    fn play_here<O: Observer>(&self, series: &Series, games: Range<u64>, limit: f64) -> Results<O> {
        let Lab { start, cost, ply_limit, .. } = *self;
        let (factory, mut results) = (self.guests.unwrap_or(&self.searches), Results::default());
        let halt = match Table::new(series, Conditions { start, factory, cost, ply_limit }) {
            Ok(mut table) => {
                games.into_iter().find_map(|game| table.play(game, limit, self.context, &mut results).err())
            }
            Err(error) => Some(Halt::Forfeit(boardwright_players::Forfeit(format!("{error:#}")))),
        };
        if let Some(Halt::Forfeit(forfeit)) = halt {
            self.forfeit.get_or_init(|| forfeit.0);
        }
        results
    }

    /// Plays the numbered games of a series, in many jobs, each of which is given up past a limit of work.
    fn play<O: RemoteObserver>(&self, stage: Stage, series: &Series, games: Range<u64>, limit: f64) -> Results<O> {
        let size = (games.end - games.start).div_ceil(JOBS).max(1);
        let job = |first: u64| Games::new(stage, series, first..games.end.min(first + size), limit);
        let jobs = Vec::from_iter(games.clone().step_by(size as usize).map(job));
        self.run(&jobs).into_iter().fold(Results::default(), Results::merged)
    }

    /// Plays `games.start` games, and then as many more, up to `games.end`, as the rest of `work` pays for.
    pub fn play_for<O: RemoteObserver>(
        &self,
        stage: Stage,
        series: &Series,
        games: Range<u64>,
        work: f64,
    ) -> Results<O> {
        let first: Results<O> = self.play(stage, series, 0..games.start, f64::INFINITY);
        // A round number reads better, and an even one gives each player both seats equally often.
        let affordable = round_down((work / first.work_per_game()) as u64);
        first.merged(self.play(stage, series, games.start..affordable.clamp(games.start, games.end), f64::INFINITY))
    }
}

fn first_job(stage: Stage, number: u32) -> u64 {
    (stage as u64) << 56 | u64::from(number) << 32
}

/// Keeps two significant digits, and makes the number a multiple of ten.
fn round_down(count: u64) -> u64 {
    let unit = 10u64.pow(count.max(100).ilog10() - 1);
    count / unit * unit
}
