//! The experiments on one game, in the order that leaves most behind if they are interrupted.

mod copying;
mod counts;
mod depth;
mod figures;
mod fun;
mod game_tree;
mod levels;
mod luck;
mod margins;
mod openings;
mod playtests;
mod proof;
mod puzzles;
mod samples;
mod setups;
mod shortest;
mod sizing;
mod tactics;
mod trials;
mod usage;
pub mod verdict;
mod what_wins;

/// What the experiments record in a study.
pub mod data {
    pub use super::copying::Copying;
    pub use super::depth::{Depth, Doubling, Score, Skill};
    pub use super::figures::{CurvePoint, Lengths, Level};
    pub use super::fun::Fun;
    pub use super::game_tree::GameTree;
    pub use super::luck::Luck;
    pub use super::margins::Margins;
    pub use super::openings::{Opening, Openings};
    pub use super::playtests::{Comment, PlaytestGroup, Playtests};
    pub use super::proof::Proof;
    pub use super::puzzles::Puzzle;
    pub use super::samples::{Ply, Sample};
    pub use super::setups::{JudgedSetup, Setups};
    pub use super::shortest::Shortest;
    pub use super::trials::Trial;
    pub use super::usage::{Usage, Use};
    pub use super::verdict::{Basis, Favours};
    /// In a puzzle, `First` is success and `Second` is failure.
    pub use boardwright_records::Winner;
}

/// What the experiments ask of a cluster.
pub mod jobs {
    pub use super::counts::GameCounts;
    pub use super::luck::Rolling;
    pub use super::openings::{Playouts, Reply};
    pub use super::setups::Survey;
    pub use super::trials::{Appraisal, Lesson};
}

use crate::lab::{Lab, Transcript};
use crate::{Settings, Study, Subject, findings};
use boardwright_arena::stats::{Interval, tidy};
use boardwright_art::PieceSet;
use boardwright_explain::RuleSheet;
use boardwright_learn::Model;
use boardwright_report::board::Setup;
use boardwright_share::{Bundle, Challenge};
use boardwright_work::{Context, companion_checksum};
use copying::Copier;
use data::*;
use levels::LevelGames;
use proof::Provers;
use std::time::Instant;

pub fn study(subject: &Subject, settings: Settings, page_bytes: usize, context: &Context) -> Study {
    let (began, mut lab) = (Instant::now(), Lab::new(&subject.start, settings.budget, settings.seed, context));
    let overflow = lab.start.game().watch_overflow();
    lab.rivals = Subject::MODELS.map(|name| format!("{}{name}", subject.folder));
    sizing::calibrate(&mut lab);
    // Each search uses one thread, so they go on side by side.
    let ((random, shortest, copiers), mut provers) = rayon::join(
        || (LevelGames::random(&lab), shortest::Search::run(&lab), Copier::all(&lab)),
        || Provers::new(&lab),
    );
    take_other_proofs(&mut provers, subject, &copiers);
    let (trials, best) = trials::run(&mut lab, subject, settings, began, &mut provers);
    let (lab, rules) = (&lab, lab.rules());
    let best = best.and_then(|games| LevelGames::of(lab, "best", games));

    let casual = LevelGames::casual(lab);
    let good = match &subject.guest {
        Some(guest) => LevelGames::of_guest(lab, guest, games(&casual)),
        None => LevelGames::good(lab),
    };
    let own = good.as_ref().filter(|_| subject.guest.is_none()).map(|good| good.batch.series.players[0].clone());
    let depth = Depth::measure(lab, &own.unwrap_or_else(|| lab.player(0, levels::good_thinking(lab))), games(&casual));
    let is_solved = provers.winner.is_some();
    let (openings, margins) = rayon::join(
        || Openings::judge(lab, &mut provers),
        || Margins::of(lab, good.as_ref().map(|good| &good.batch), &best.as_ref()?.batch, is_solved, trials.last()),
    );
    let (luck, setups) = (Luck::measure(lab), Setups::judge(lab, provers.expected.as_ref()));
    let exact_value =
        provers.expected.as_ref().map(|expected| expected.value).or_else(|| setups.as_ref()?.exact_value());
    let (copying, fun) = rayon::join(|| Copier::best(lab, copiers), || Fun::of(lab, games(&good)));
    let puzzles = puzzles::find(lab, games(&good).iter().zip(games(&casual)).flat_map(<[_; 2]>::from));
    let ((what_wins, game_tree), tactics) =
        rayon::join(|| (what_wins::learn(lab), GameTree::draw(lab)), || tactics::learn(lab, games(&good)));

    let levels = Vec::from_iter([random, casual, good].into_iter().map_while(|level| level));
    let all = Vec::from_iter(levels.iter().chain(&best));
    let (shortest, sample) = shortest.finish(lab, &all).unzip();
    let (usage, contents) = (Usage::of(lab, &levels), contents(lab, subject));
    let is_given = |level: &LevelGames| subject.guest.is_some() && level.name == "strong";
    let (playtests, played) = Playtests::of(lab.start, &subject.playtests).unzip();
    let bundle = bundle(lab, &puzzles, page_bytes);
    let mut study = Study {
        game: subject.name.clone(),
        title: rules.name.clone(),
        about: rules.about.clone(),
        options: rules.options.iter().cloned().collect(),
        fingerprint: format!("{:016x}", rules.fingerprint),
        players: rules.turns.len(),
        beyond_pieces: rules.beyond_pieces().map(String::from),
        summary: Vec::new(),
        findings: Vec::new(),
        favours: None,
        basis: Basis::Open,
        value: None,
        value_interval: None,
        luck,
        setups,
        fair_bonus: margins.as_ref().map(Margins::fair_bonus),
        copying,
        solved: provers.winner,
        unused: usage.unused_names(),
        warnings: subject.warnings.clone(),
        ply_limit: lab.ply_limit,
        ply_limit_lowered: lab.is_limit_lowered(),
        levels: levels.iter().map(|level| Level::of(lab, level, is_given(level))).collect(),
        best: best.as_ref().map(|best| Level::of(lab, best, false)),
        curve: Vec::new(),
        trials,
        margins,
        shortest,
        fun,
        puzzles,
        playtests,
        bundle,
        proof: provers.proof,
        depth,
        openings,
        usage,
        setup: Setup::of(lab.start),
        what_wins,
        samples: Sample::choose(lab, &all).into_iter().chain(sample).chain(played.into_iter().flatten()).collect(),
        rules: rules_in_words(lab),
        game_tree,
        tactics,
        files: contents.iter().map(|(name, bytes)| (name.clone(), companion_checksum(bytes))).collect(),
        contents,
        forfeit: lab.forfeit.get().cloned(),
        work: lab.work_done(),
        complete: !lab.is_over(),
    };
    study.curve = study.strengths().map(CurvePoint::of).collect();
    match overflow.check() {
        Ok(()) if lab.has_rolls() => settle_chances(&mut study, exact_value),
        Ok(()) => settle(&mut study),
        Err(error) => (study.solved, study.complete, study.proof.overflow) = (None, false, Some(error.to_string())),
    }
    lab.announce("drawing the pieces");
    PieceSet::usual(rules, lab.seed, lab.context).dress(&mut study.setup);
    (study.summary, study.findings) = findings::in_words(&study);
    study
}

fn games(level: &Option<LevelGames>) -> &[Transcript] {
    level.as_ref().map_or(&[], |level| &level.batch.games)
}

/// Where the solver has failed, an earlier study or a strategy of copying may not have.
fn take_other_proofs(provers: &mut Provers, subject: &Subject, copiers: &[Copier]) {
    let earlier = subject.earlier.as_ref().map(|earlier| &earlier.study).filter(|study| study.solved.is_some());
    match (provers.winner, earlier, copiers.iter().find(|copier| copier.found.proved)) {
        (None, Some(earlier), _) => (provers.winner, provers.proof) = (earlier.solved, earlier.proof.clone()),
        (None, _, Some(copier)) => (provers.winner, provers.proof.by_copying) = (Some(copier.found.side), true),
        _ => {}
    }
}

/// Says whom best play favours.
fn settle(study: &mut Study) {
    // A side that never lost by copying is not beaten, whatever two players that did not think of it believe.
    let unbeaten =
        study.copying.as_ref().filter(|copying| copying.tally.losses == 0).map(|copying| Favours::from(copying.side));
    let is_credible = |favours: &Favours| unbeaten.is_none_or(|side| side == *favours || *favours == Favours::Neither);
    (study.favours, study.basis, study.value) = match study.solved.filter(|_| !study.is_puzzle()).map(Favours::from) {
        Some(favours) => (Some(favours), Basis::Proved, Some(favours.score())),
        None => {
            let agreed = verdict::judge(&study.trials).ok().filter(is_credible);
            let basis =
                if study.solved.is_some() { Basis::Proved } else { agreed.map_or(Basis::Open, |_| Basis::Agreed) };
            (agreed, basis, study.trials.last().map(|trial| tidy(verdict::value(trial))))
        }
    };
}

/// The same where chance has a part, so that best play gives a side its chances, and seldom the game.
fn settle_chances(study: &mut Study, exact: Option<f64>) {
    if let Some(value) = exact.map(tidy) {
        (study.favours, study.basis) = (Some(Favours::by_score(value)).filter(|_| !study.is_puzzle()), Basis::Proved);
        (study.value, study.value_interval) = (Some(value), Some(Interval(value, value)));
    } else if let Some(luck) = &study.luck {
        study.favours = verdict::judge_chances(luck);
        study.basis = study.favours.map_or(Basis::Open, |_| Basis::Agreed);
        (study.value, study.value_interval) = (Some(luck.value), Some(luck.interval));
    } else {
        settle(study);
        let around = |(value, trial): (f64, &Trial)| {
            trial.tally().interval().map(|end| (value + end - trial.tally().score()).clamp(0.0, 1.0))
        };
        study.value_interval = study.value.zip(study.trials.last()).map(around);
    }
}

/// The rules and the players, to keep beside the report.
fn contents(lab: &Lab, subject: &Subject) -> Vec<(String, Vec<u8>)> {
    let rules = subject.rules.clone().map(|text| (format!("{}{}", subject.folder, Subject::RULES), text.into_bytes()));
    let file = |rival: usize| {
        Some((lab.rivals[rival].clone(), Model::Strong(lab.model(rival)?.clone()).to_file(lab.start.game())))
    };
    rules.into_iter().chain((0..2).filter_map(file)).collect()
}

/// What the page needs to play the game and its puzzles. Rules too large for that have none.
fn bundle(lab: &Lab, puzzles: &[Puzzle], max_bytes: usize) -> Option<Bundle> {
    let challenge = |puzzle: &Puzzle| {
        Some(Challenge::new(&lab.start.game().position(&puzzle.position).ok()?, &puzzle.solution, puzzle.only_win))
    };
    let (challenges, opponent) = (puzzles.iter().map(challenge).collect::<Option<_>>()?, lab.model(0));
    let is_playable = !lab.is_over() && lab.start.clone().outcome().is_none();
    let bundle = is_playable.then(|| Bundle::new(lab.start, opponent.filter(|_| !lab.is_puzzle()), max_bytes))?;
    Some(bundle.ok()?.with_challenges(challenges))
}

fn rules_in_words(lab: &Lab) -> Option<RuleSheet> {
    (!lab.is_quick() && !lab.is_over()).then(|| {
        lab.announce("putting the rules in words");
        RuleSheet::of(lab.rules())
    })
}
