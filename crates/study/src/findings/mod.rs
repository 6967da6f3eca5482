//! The verdict: sentences that claim no more than the evidence allows.

mod chance;
mod choice;
mod decisive;
mod depth;
mod differences;
mod exact;
mod fair;
mod flaws;
mod fun;
mod mend;
mod openings;
mod playtests;

pub use chance::chances;
pub use choice::{choose, faults};
pub use differences::of_comparison;
pub use exact::{proviso, unsolved};
pub use fair::evidence;
pub use fun::sentences as of_fun;

use crate::{Level, Study};
use boardwright_report::words::{capitalised, counted, mean, plies};
use serde::{Deserialize, Serialize};

/// How a finding should strike a designer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Neutral,
    /// Something in the game to look into.
    Flaw,
    /// A reason to trust the rest less.
    Caveat,
}

/// One point of the verdict. The sentence stands alone; the page puts the headline over it.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub tone: Tone,
    pub headline: String,
    pub sentence: String,
}

impl Finding {
    pub fn new(tone: Tone, headline: impl Into<String>, sentence: impl Into<String>) -> Finding {
        Finding { tone, headline: headline.into(), sentence: sentence.into() }
    }
}

/// One of the questions of the first screen, with its answer in a few words and in a sentence or two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub question: String,
    pub answer: String,
    pub sentence: String,
}

pub struct Verdict {
    /// Each question of the first screen, with its answer.
    pub answers: Vec<(&'static str, Finding)>,
    /// Flaws come first.
    pub others: Vec<Finding>,
}

pub fn of(study: &Study) -> Verdict {
    let only = |finding| Verdict { answers: vec![("Can it be played?", finding)], others: Vec::new() };
    if let Some(error) = &study.proof.overflow {
        return only(Finding::new(
            Tone::Flaw,
            "A counter overflows",
            format!("The game cannot be studied, because {error}."),
        ));
    }
    if let Some(finding) = exact::over_at_start(study) {
        return Verdict { others: flaws::warnings(study).into_iter().collect(), ..only(finding) };
    }
    let answers = match study.is_puzzle() {
        true => vec![
            ("Solvable?", Some(exact::of_puzzle(study))),
            ("Hard?", decisive::difficulty(study)),
            ("Deep?", depth::of_puzzle(study)),
        ],
        false => vec![
            ("Fair?", Some(chance::fairness(study).unwrap_or_else(|| fair::answer(study)))),
            ("Decisive?", decisive::answer(study)),
            chance::luck_or_skill(study)
                .map_or_else(|| ("Deep?", depth::answer(study)), |answer| ("Luck or skill?", Some(answer))),
        ],
    };
    let change = ("What to change?", (study.levels.len() == 3).then(|| mend::answer(study)));
    let answers = answers.into_iter().chain([change]).filter_map(|(question, answer)| Some((question, answer?)));
    let mut others = Vec::from_iter(exact::bounded(study).filter(|_| !study.is_puzzle() && study.solved.is_none()));
    others.extend(flaws::all(study));
    others.extend(chance::setups(study));
    others.extend(playtests::finding(study));
    others.extend(fair::trend(study).filter(|_| !chance::is_measured(study)));
    others.extend(mend::bonus(study).into_iter().chain(mend::pie(study)));
    others.extend(openings::finding(study).filter(|_| !fair::mostly_unfinished(study)));
    others.extend(study.top_level().map(|level| length(study, level)));
    others.sort_by_key(|finding| finding.tone != Tone::Flaw);
    Verdict { answers: answers.collect(), others }
}

/// The first screen, and every sentence.
pub fn in_words(study: &Study) -> (Vec<Answer>, Vec<String>) {
    let Verdict { answers, others } = of(study);
    let partial = "This study was interrupted, so it is partial: some experiments are missing or have fewer games.";
    let partial = (!study.complete && study.proof.overflow.is_none()).then(|| partial.to_owned());
    let sentences = answers.iter().map(|(_, answer)| answer).chain(&others).map(|finding| finding.sentence.clone());
    let sentences = partial.into_iter().chain(sentences).collect();
    let answer = |(question, Finding { headline, sentence, .. }): (&str, Finding)| Answer {
        question: question.into(),
        answer: headline,
        sentence,
    };
    (answers.into_iter().map(answer).collect(), sentences)
}

fn length(study: &Study, level: &Level) -> Finding {
    let (short, long) = (level.lengths.quantile(0.1), level.lengths.quantile(0.9));
    let spread = match short == long {
        true => format!("at least eight in ten last exactly {}", plies(long)),
        false => format!("eight in ten last from {short} to {}", plies(long)),
    };
    let stopped = if level.stopped() > 0 { " or is stopped after" } else { "" };
    let who = if study.is_puzzle() { "with the most thinking, an attempt".into() } else { level.between() + " a game" };
    let shortest = study.shortest.as_ref().filter(|_| !study.is_puzzle()).map(|shortest| {
        let kind = if shortest.at_least == shortest.plies { "possible" } else { "seen" };
        let moves = if shortest.plies <= 12 { format!(": {}", shortest.moves.join(" ")) } else { String::new() };
        format!(" The shortest win {kind} takes {}{moves}.", plies(shortest.plies))
    });
    let sentence = format!(
        "{} lasts{stopped} {} plies on average ({spread}), with about {} a move.{}",
        capitalised(&who),
        mean(level.plies),
        counted(level.mean_choices().round() as u64, "choice"),
        shortest.unwrap_or_default()
    );
    Finding::new(Tone::Neutral, format!("About {}", plies(level.plies.round() as u32)), sentence)
}
