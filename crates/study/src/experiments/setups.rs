//! Which random setups are unfair. The trained players' searches pick out the suspects, and fresh games try them.

use super::luck::{Pairs, Rolling};
use super::proof::solver;
use crate::effort::Stage;
use crate::lab::{Analyst, Job, LEAST_THINKING, Lab};
use boardwright_arena::stats::{ALPHA, Estimate, Interval, tidy};
use boardwright_engine::{Position, Step};
use boardwright_players::Expected;
use boardwright_rules::Player;
use serde::{Deserialize, Serialize};

/// Where there are more, so many are drawn.
const MAX_JUDGED: usize = 1_000;
const SETUPS_A_JOB: usize = 32;
/// So many of those that look best for each side are played out.
const SUSPECTS: usize = 4;
/// The share of the work that goes to the searches.
const VALUE_SHARE: f64 = 0.4;
/// A setup is unfair if it is shown not to be even, and one side scores this much.
const UNFAIR: f64 = 0.58;

/// What a study finds of a game with a random setup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setups {
    /// How many there are.
    pub count: u64,
    /// From the best for the first player to the best for the second: all of them, or a thousand drawn at random.
    pub judged: Vec<JudgedSetup>,
    /// The names of those that are shown to be unfair, the worst first.
    pub unfair: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgedSetup {
    /// As `--after` takes it.
    pub name: String,
    /// The first player's expected score, by the trained players' searches unless it is exact.
    pub value: f64,
    pub exact: bool,
    /// Where it was played out: the games, and the first player's score in them, with the luck of any dice taken out.
    pub games: u64,
    pub score: Option<f64>,
    pub interval: Option<Interval>,
}

impl JudgedSetup {
    pub(crate) fn rating(&self) -> f64 {
        self.score.unwrap_or(self.value)
    }
}

impl Setups {
    pub(super) fn judge(lab: &Lab, expected: Option<&Expected>) -> Option<Setups> {
        let model = lab.model(0).filter(|_| lab.start.is_before_setup() && !lab.is_over())?;
        let (count, setups) = list(lab);
        let work = lab.budget.of(Stage::Openings);
        let exact = |steps: &Vec<Step>| {
            let (_, value) = expected?.first_steps.iter().find(|(step, _)| [*step] == steps[..])?;
            Some((*value, true))
        };
        let values: Vec<(f64, bool)> = setups.iter().map(exact).collect::<Option<_>>().unwrap_or_else(|| {
            let each = VALUE_SHARE * work / setups.len() as f64;
            let nodes = ((each / 3.0 / model.node_cost()) as u64).max(LEAST_THINKING.into());
            let job = |setups: &[Vec<Step>]| Survey { setups: setups.to_vec(), nodes, solving: each / 3.0 };
            lab.run(&Vec::from_iter(setups.chunks(SETUPS_A_JOB).map(job))).concat()
        });
        let mut ranked = Vec::from_iter(setups.into_iter().zip(values));
        ranked.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        let is_suspect = |&index: &usize| index.min(ranked.len() - 1 - index) < SUSPECTS && !ranked[index].1.1;
        let suspects = Vec::from_iter((0..ranked.len()).filter(is_suspect));
        let work = (1.0 - VALUE_SHARE) * work / (2 * suspects.len().max(1)) as f64;
        let trial = |index: usize, rival: usize| Rolling {
            rival,
            number: (1 << 16) + (2 * index + rival) as u32,
            opening: ranked[index].0.clone(),
            work,
            adjusts: true,
        };
        let mut played =
            lab.run(&Vec::from_iter(suspects.iter().flat_map(|&at| [trial(at, 0), trial(at, 1)]))).into_iter();
        let (mut judged, mut unfair) = (Vec::new(), Vec::new());
        for (index, (steps, (value, exact))) in ranked.iter().enumerate() {
            let games = Pairs::all(played.by_ref().take(if suspects.contains(&index) { 2 } else { 0 }));
            let estimate = (games.tally.games() > 0).then(|| games.estimate(true));
            let name = |&step: &Step| lab.start.game().move_name(Player::First, &[step]);
            let setup = JudgedSetup {
                name: Vec::from_iter(steps.iter().map(name)).join(" "),
                value: tidy(*value),
                exact: *exact,
                games: games.tally.games(),
                score: estimate.map(|estimate| tidy(estimate.centre)),
                interval: estimate.map(|estimate| estimate.interval().map(|end| end.clamp(0.0, 1.0))),
            };
            let is_borne_out = |estimate: Estimate| {
                let gap = estimate.minus(Estimate::exact(0.5));
                gap.centre * (value - 0.5) > 0.0 && gap.p_value() * (suspects.len() as f64) < ALPHA
            };
            let lead = (setup.rating() - 0.5).abs();
            unfair.extend(
                (lead >= UNFAIR - 0.5 && (*exact || estimate.is_some_and(is_borne_out)))
                    .then(|| (lead, setup.name.clone())),
            );
            judged.push(setup);
        }
        unfair.sort_by(|a, b| b.0.total_cmp(&a.0));
        (!lab.is_over()).then(|| Setups { count, judged, unfair: unfair.into_iter().map(|(_, name)| name).collect() })
    }

    /// The first player's score over all the setups, if each was solved.
    pub(crate) fn exact_value(&self) -> Option<f64> {
        let is_exact = self.count == self.judged.len() as u64 && self.judged.iter().all(|setup| setup.exact);
        is_exact.then(|| self.judged.iter().map(|setup| setup.value).sum::<f64>() / self.count as f64)
    }

    pub(crate) fn named(&self, name: &str) -> Option<&JudgedSetup> {
        self.judged.iter().find(|setup| setup.name == name)
    }
}

/// How many setups there are, and the steps that make those to be judged.
fn list(lab: &Lab) -> (u64, Vec<Vec<Step>>) {
    let (mut position, mut shuffles) = (lab.start.clone(), Vec::new());
    while position.is_before_setup() {
        let mut steps = Vec::new();
        position.steps_or_rolls(&mut steps);
        position.play_unchecked(steps[0]);
        shuffles.push(steps);
    }
    let count = shuffles.iter().fold(1, |count: u64, steps| count.saturating_mul(steps.len() as u64));
    let mut rng = lab.rng(Stage::Openings, 0);
    let setup = |mut index: usize| {
        let pick = |steps: &Vec<Step>| {
            let own = if count <= MAX_JUDGED as u64 { index % steps.len() } else { rng.below(steps.len()) };
            index /= steps.len();
            steps[own]
        };
        Vec::from_iter(shuffles.iter().map(pick))
    };
    let setups = std::collections::BTreeSet::from_iter((0..count.min(MAX_JUDGED as u64) as usize).map(setup));
    (count, setups.into_iter().collect())
}

/// The first player's expected score after each of some setups, and whether it is exact.
#[derive(Serialize, Deserialize)]
pub struct Survey {
    setups: Vec<Vec<Step>>,
    nodes: u64,
    /// The solver's work for each.
    solving: f64,
}

impl Job for Survey {
    const NAME: &str = "survey";
    type Output = Vec<(f64, bool)>;

    fn stage(&self) -> Stage {
        Stage::Openings
    }

    fn run(&self, lab: &Lab) -> Vec<(f64, bool)> {
        let mut analysts = [0, 1].map(|rival| Analyst::new(lab, Stage::Openings, rival, self.nodes));
        let mut solver = (!lab.rules().has_dice()).then(|| solver(lab, self.solving * self.setups.len() as f64));
        let mut value = |position: &mut Position| {
            let solution = solver.as_mut().map(|solver| solver.solve(position, self.solving, lab.context));
            solution.iter().for_each(|solution| lab.spend(Stage::Openings, solution.work.price(&lab.cost)));
            match solution.and_then(|solution| solution.value) {
                Some(value) => (value.score_for(Player::First).into(), true),
                None => {
                    (analysts.iter_mut().flatten().map(|analyst| analyst.score(position)).sum::<f64>() / 2.0, false)
                }
            }
        };
        let after = |steps: &Vec<Step>| {
            let mut position = lab.start.clone();
            steps.iter().for_each(|&step| position.play_unchecked(step));
            value(&mut position)
        };
        self.setups.iter().map(after).collect()
    }
}
