//! Matches: every two players meet in pairs of games, each pair from its own opening and with its own dice, with the
//! colours exchanged.

pub mod openings;

use crate::portable::PortablePlayer;
use crate::stats::{Hypotheses, Standing};
use crate::{Description, Dice, Factory, Halt, play};
use anyhow::Result;
use boardwright_engine::{Line, Rng};
use boardwright_players::Entrant;
use boardwright_records::{Record, Winner};
use boardwright_work::Context;
use boardwright_work::jobs::{self, Worker, decode};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// What a cluster knows a match's jobs by.
pub const KIND: &str = "match";

/// Pairs are played in waves, between which results are reported and a sequential test can stop the match. On threads,
/// waves grow until each takes this long and has this many pairs for each thread, so that few threads wait at its end.
const WAVE_TIME: Duration = Duration::from_secs(1);
const PAIRS_A_THREAD: u64 = 16;
const MAX_WAVE: u64 = 65_536;
const WAVE_OF_A_TEST_ON_A_CLUSTER: u64 = 128;
/// A wave is cut into about so many jobs at most.
const JOBS_IN_A_WAVE: u64 = 1_024;

/// A match, or with three players or more a round robin.
pub struct Contest<'a> {
    pub start: &'a Line,
    pub players: &'a [Description],
    /// For each two players.
    pub games: u64,
    /// Chosen from the game and the number of games if `None`.
    pub opening_plies: Option<u32>,
    /// Stops the contest once it is decided for the first player.
    pub test: Option<Hypotheses>,
    pub seed: u64,
}

/// The results so far.
#[derive(Clone, Debug)]
pub struct Results {
    /// Each player's results against each other.
    pub table: Vec<Vec<Standing>>,
    /// Each player's results against all the others.
    pub totals: Vec<Standing>,
    pub records: Vec<Record>,
    /// Who forfeited, and why.
    pub forfeits: Vec<String>,
    pub opening_plies: u32,
}

/// The finished games from one opening, each with any forfeit's message.
type Pair = Vec<(Record, Option<String>)>;

/// What decides every pair of games, besides the players and the start.
#[derive(Serialize, Deserialize)]
struct Schedule {
    meetings: Vec<[usize; 2]>,
    games: u64,
    opening_plies: u32,
    seed: u64,
}

impl Contest<'_> {
    /// Plays until the games are done, the test decides or the context is over, and calls `report` after each wave.
    /// Pairs are counted in order, so the test stops at the same one wherever they are played.
    pub fn run(&self, factory: &dyn Factory, context: &Context, mut report: impl FnMut(&Results)) -> Result<Results> {
        let entrants = self.players.iter().map(|player| factory.entrant(player)).collect::<Result<Vec<_>>>()?;
        let sent = self.players.iter().filter(|_| context.has_cluster()).map(PortablePlayer::of);
        let sent = sent.collect::<Result<Vec<_>>>()?;
        let (count, rounds) = (entrants.len(), self.games.div_ceil(2));
        let schedule = Schedule {
            meetings: (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect(),
            games: self.games,
            opening_plies: self.opening_plies.unwrap_or_else(|| openings::plies_for(self.start, rounds, context)),
            seed: self.seed,
        };
        let mut results = Results::new(count, schedule.opening_plies);
        let is_decided = |results: &Results| self.test.is_some_and(|test| results.totals[0].accepts(test).is_some());
        let (pairs, finished) = (rounds * schedule.meetings.len() as u64, AtomicU64::new(0));
        let announce = |finished: u64| context.report("playing", finished as f64 / pairs as f64);
        let threads = rayon::current_num_threads() as u64;
        let mut wave = match (context.has_cluster(), self.test) {
            (false, _) => threads,
            (true, Some(_)) => WAVE_OF_A_TEST_ON_A_CLUSTER,
            (true, None) => MAX_WAVE,
        };
        let mut next = 0;
        while next < pairs && !context.is_over() && !is_decided(&results) {
            let (end, began) = (pairs.min(next + wave), Instant::now());
            let length = ((end - next) / JOBS_IN_A_WAVE).max(1);
            let jobs = Vec::from_iter((next..end).step_by(length as usize).map(|first| first..end.min(first + length)));
            let play = |job: &Range<u64>| {
                let played = schedule.play(job.clone(), self.start, &entrants, context);
                announce(finished.fetch_add(job.end - job.start, Relaxed) + job.end - job.start);
                played
            };
            let Some(played) = context.run_jobs(KIND, || (&schedule, &sent), &jobs, play) else { break };
            for (number, pair) in (next..).zip(played.into_iter().flatten()) {
                if !is_decided(&results) {
                    results.add(schedule.fixture(number).1, pair);
                }
            }
            announce(end);
            report(&results);
            if !context.has_cluster() && (began.elapsed() < WAVE_TIME || wave < PAIRS_A_THREAD * threads) {
                wave = MAX_WAVE.min(2 * wave);
            }
            next = end;
        }
        Ok(results)
    }
}

/// Plays a contest's jobs on another machine.
pub fn worker(start: Line, factory: &dyn Factory, setting: &[u8]) -> Result<Worker> {
    let (schedule, players): (Schedule, Vec<PortablePlayer>) = decode(setting)?;
    let entrants = players.iter().map(|player| player.entrant(factory)).collect::<Result<Vec<_>>>()?;
    Ok(jobs::worker(move |pairs: Range<u64>, context| schedule.play(pairs, &start, &entrants, context)))
}

impl Schedule {
    /// A pair's round, and its players. The first of them moves first in the first game.
    fn fixture(&self, pair: u64) -> (u64, [usize; 2]) {
        let meetings = self.meetings.len() as u64;
        (pair / meetings, self.meetings[(pair % meetings) as usize])
    }

    fn play(&self, pairs: Range<u64>, start: &Line, entrants: &[Entrant], context: &Context) -> Vec<Pair> {
        let play = |pair: u64| {
            let (round, [a, b]) = self.fixture(pair);
            // Every meeting uses the same openings, which makes a table's rows comparable.
            let opening = openings::opening(start, self.opening_plies, &mut Rng::for_job(self.seed, round));
            let (mut rng, dice) = (Rng::for_job(!self.seed, pair), Dice::new(self.seed, round));
            let seatings = [[a, b], [b, a]].into_iter().take((self.games - 2 * round).min(2) as usize);
            seatings
                .map_while(|seats| {
                    recorded_game(opening.clone(), seats.map(|seat| &entrants[seat]), dice.clone(), &mut rng, context)
                })
                .collect()
        };
        pairs.map(|pair| if context.is_over() { Pair::new() } else { play(pair) }).collect()
    }
}

/// The game and any forfeit's message, or `None` if it was interrupted.
fn recorded_game(
    mut line: Line,
    entrants: [&Entrant; 2],
    mut dice: Dice,
    rng: &mut Rng,
    context: &Context,
) -> Option<(Record, Option<String>)> {
    let (mut players, names) =
        (entrants.map(|entrant| (entrant.make)()), entrants.map(|entrant| entrant.name.as_str()));
    // Players decide on whole moves, since that is what their time is for.
    let mut decided = Vec::new().into_iter();
    let ended = play(
        &mut line,
        u32::MAX,
        context,
        |at| dice.roll(at),
        |line, _| {
            if decided.len() == 0 {
                let player = players[line.position.turn().index()].as_mut().map_err(|forfeit| forfeit.clone())?;
                decided = player.decide(line, rng, context)?.steps.into_iter();
            }
            decided.next().ok_or(Halt::Abandoned)
        },
    );
    match ended {
        Ok(_) => Some((Record::of(&mut line, names), None)),
        Err(Halt::Forfeit(forfeit)) => {
            let mover = line.position.turn();
            let message = Some(format!("{} forfeits: {forfeit}", names[mover.index()]));
            let result = Some(Some(mover.opponent()).into());
            Some((Record { result, ending: message.clone(), ..Record::of(&mut line, names) }, message))
        }
        Err(Halt::Interrupted | Halt::Abandoned) => None,
    }
}

impl Results {
    fn new(players: usize, opening_plies: u32) -> Results {
        let totals = vec![Standing::default(); players];
        Results {
            table: vec![totals.clone(); players],
            totals,
            records: Vec::new(),
            forfeits: Vec::new(),
            opening_plies,
        }
    }

    fn add(&mut self, [a, b]: [usize; 2], games: Pair) {
        let score_of_a = |(game, (record, _)): (usize, &(Record, _))| match record.result {
            Some(Winner::First) => [1.0, 0.0][game],
            Some(Winner::Second) => [0.0, 1.0][game],
            _ => 0.5,
        };
        let scores: Vec<f64> = games.iter().enumerate().map(score_of_a).collect();
        for (player, other, scores) in
            [(a, b, scores.clone()), (b, a, scores.iter().map(|score| 1.0 - score).collect())]
        {
            if !scores.is_empty() {
                self.table[player][other].add_pair(&scores);
                self.totals[player].add_pair(&scores);
            }
        }
        for (record, forfeit) in games {
            self.records.push(record);
            self.forfeits.extend(forfeit);
        }
    }
}
