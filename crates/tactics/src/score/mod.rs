//! How well tactics predict the moves in some examples.

mod divergence;
mod histogram;
mod text;

pub use divergence::Engine;
pub use histogram::Histogram;

use crate::examples::{Example, Moment};
use crate::stats::{Mean, Measurement};
use crate::{Examples, Expert, likeness, puzzles};
use boardwright_engine::Rng;
use boardwright_players::Forfeit;
use boardwright_report::board::Diagram;
use boardwright_work::Context;
use serde_json::{Value, json};

/// The examples that are remembered for each tactic.
const SHOWN: usize = 3;
/// The examples on which tactics are compared with the bundled ones.
const COMPARED: usize = 8_000;

pub struct Score {
    pub positions: usize,
    pub games: usize,
    /// The share of positions where the list's suggestion, drawn at random, is the move played.
    pub top1: Option<Measurement>,
    pub tactics: Vec<Measured>,
    /// The whole list, in which the first tactic that fires decides.
    pub list: Measured,
    /// Random moves, the moves played, and the engine's if there is one.
    pub baselines: Vec<Measured>,
    /// The positions that the engine was asked about.
    pub judged: usize,
    /// False if it was stopped early.
    pub is_complete: bool,
}

/// What one way of suggesting moves comes to. A figure is missing if there was nothing to measure it on.
#[derive(Default)]
pub struct Measured {
    pub name: String,
    pub sentence: String,
    /// The bundled tactic that it amounts to.
    pub like: Option<&'static str>,
    pub fired: usize,
    pub coverage: Option<Measurement>,
    pub accuracy: Option<Measurement>,
    pub precision: Option<Measurement>,
    pub divergence: Option<Measurement>,
    /// The shares of puzzles in whose solution it fires: those tagged with its name, and the others.
    pub puzzles: Option<[Option<Measurement>; 2]>,
    /// Examples in which it suggests the move played.
    shown: Vec<usize>,
}

/// How often one way of suggesting moves has fired, and been right, so far.
#[derive(Clone, Default)]
struct Hits {
    coverage: Mean,
    accuracy: Mean,
    precision: Mean,
    /// The games in which it suggested a move that was played.
    games: Vec<usize>,
    /// The most telling examples, with their merits.
    shown: Vec<(f64, usize)>,
}

impl Hits {
    fn add(&mut self, game: usize, suggestions: usize, is_hit: bool) {
        self.coverage.add(game, f64::from(suggestions > 0));
        if suggestions > 0 {
            self.accuracy.add(game, f64::from(is_hit));
            self.precision.add(game, f64::from(is_hit) / suggestions as f64);
        }
    }

    fn note_hit(&mut self, game: usize, example: usize, merit: f64) {
        if self.games.last() != Some(&game) {
            self.games.push(game);
            self.shown.insert(self.shown.partition_point(|shown| shown.0 >= merit), (merit, example));
            self.shown.truncate(SHOWN);
        }
    }

    fn measured(&self, name: &str, sentence: &str) -> Measured {
        Measured {
            name: name.into(),
            sentence: sentence.into(),
            fired: self.accuracy.count,
            coverage: self.coverage.share(),
            accuracy: self.accuracy.share(),
            precision: self.precision.share(),
            shown: self.shown.iter().map(|shown| shown.1).collect(),
            ..Measured::default()
        }
    }
}

impl Score {
    pub fn new(expert: &Expert, examples: &Examples, seed: u64, context: &Context) -> Score {
        let (tactics, squares) = (expert.tactics(), examples.game.rules().board.squares.len() as f64);
        let look = |Moment { index, position, steps, played }: Moment| {
            let mut consultation = expert.consult(position, steps, context);
            let ((left, decider), mut each) = (consultation.decide(), consultation.all_suggestions());
            each.push(if decider.is_some() { left } else { Vec::new() });
            let counts: Vec<_> = each.iter().map(|steps| (steps.len(), steps.contains(&played))).collect();
            // An example is clearest where there was a real choice, and little else on the board.
            let crowding = position.material().iter().sum::<u32>() as f64 / squares;
            (index, counts, decider, steps.len(), -2.0 / steps.len() as f64 - 0.5 * crowding)
        };
        let (mut all_hits, mut top1) = (vec![Hits::default(); tactics.list.len() + 1], Mean::default());
        let (mut random, mut ground) = (Hits::default(), Hits::default());
        let is_complete = examples.scan(context, &look, &mut |(index, counts, decider, legal, clarity)| {
            let game = examples.list[index].number;
            for (tactic, (hits, &(suggestions, is_hit))) in all_hits.iter_mut().zip(&counts).enumerate() {
                hits.add(game, suggestions, is_hit);
                if is_hit && legal > 1 {
                    hits.note_hit(game, index, f64::from(decider == Some(tactic)) + 1.0 / suggestions as f64 + clarity);
                }
            }
            let (suggestions, is_hit) = counts[tactics.list.len()];
            top1.add(game, if is_hit { 1.0 / suggestions as f64 } else { 0.0 });
            random.add(game, legal, true);
            ground.add(game, 1, true);
            context.report("testing", index as f64 / examples.len() as f64);
        });
        let likes = likeness::of(tactics, &examples.sample(COMPARED.min(top1.count), &mut Rng::new(seed)), context);
        let measured = tactics.list.iter().zip(&all_hits).zip(likes).map(|((tactic, hits), like)| Measured {
            like,
            puzzles: by_theme(examples, &[&tactic.name, like.unwrap_or_default()], &hits.games).filter(|_| is_complete),
            ..hits.measured(&tactic.name, &tactics.sentence(tactic))
        });
        let random = random.measured("random", "Play any legal move.");
        Score {
            positions: top1.count,
            games: top1.games,
            top1: top1.share(),
            tactics: measured.collect(),
            list: all_hits[tactics.list.len()].measured("the list", "Follow the first tactic that fires."),
            baselines: vec![
                Measured { accuracy: random.precision, ..random },
                ground.measured("ground", "Play the move that was played."),
            ],
            judged: 0,
            is_complete,
        }
    }

    /// Adds the divergences, and the engine as a baseline.
    pub fn judge(
        &mut self,
        expert: &Expert,
        examples: &Examples,
        engine: &Engine,
        context: &Context,
    ) -> Result<(), Forfeit> {
        let mut agreement = Hits::default();
        let mut means = vec![Mean::default(); self.tactics.len() + 4];
        for verdict in divergence::verdicts(expert, examples, engine, context)? {
            agreement.add(verdict.game, 1, verdict.agrees);
            let errors = means.iter_mut().zip(verdict.errors);
            errors.for_each(|(mean, error)| error.into_iter().for_each(|error| mean.add(verdict.game, error)));
        }
        self.baselines.push(agreement.measured(&engine.entrant.name, "Play the engine's move."));
        let all = self.tactics.iter_mut().chain([&mut self.list]).chain(&mut self.baselines);
        all.zip(means).for_each(|(measured, mean)| measured.divergence = mean.size());
        (self.judged, self.is_complete) = (agreement.coverage.count, self.is_complete && !context.is_over());
        Ok(())
    }

    /// A tactic at work, in the examples that it was measured on.
    pub fn diagrams(&self, expert: &Expert, examples: &Examples, tactic: usize) -> impl Iterator<Item = Diagram> {
        self.tactics[tactic].shown.iter().map(move |&index| {
            let example = &examples.list[index];
            let (mut position, step) = (example.position(&examples.game), example.recorded.steps[example.step]);
            let name = crate::words::numbered(&mut position, &[step]);
            expert.diagram(tactic, &mut position, step).captioned(name)
        })
    }

    pub fn to_json(&self) -> Value {
        let all = |list: &[Measured]| list.iter().map(Measured::to_json).collect::<Vec<_>>();
        let mut json = json!({
            "positions": self.positions,
            "games": self.games,
            "judged": self.judged,
            "complete": self.is_complete,
            "tactics": all(&self.tactics),
            "list": self.list.to_json(),
            "baselines": all(&self.baselines),
            "histograms": self.histograms(),
        });
        insert(&mut json, "top1", self.top1);
        json
    }
}

impl Measured {
    fn to_json(&self) -> Value {
        let mut json = json!({ "name": self.name, "sentence": self.sentence, "like": self.like, "fired": self.fired });
        insert(&mut json, "coverage", self.coverage);
        insert(&mut json, "accuracy", self.accuracy);
        insert(&mut json, "precision", self.precision);
        insert(&mut json, "divergence", self.divergence);
        if let Some([tagged, others]) = self.puzzles {
            insert(&mut json, "in_tagged_puzzles", tagged);
            insert(&mut json, "in_other_puzzles", others);
        }
        json
    }
}

fn insert(json: &mut Value, key: &str, estimate: Option<Measurement>) {
    json[key] = json!(estimate.map(|estimate| estimate.value));
    json[format!("{key}_interval")] = json!(estimate.map(|estimate| estimate.interval));
}

/// `None` unless some puzzle is tagged with one of the names.
fn by_theme(examples: &Examples, names: &[&str], hits: &[usize]) -> Option<[Option<Measurement>; 2]> {
    let mut shares = [Mean::default(); 2];
    for Example { recorded, number, .. } in examples.by_game().map(|game| &game[0]) {
        let is_tagged = names.iter().any(|name| puzzles::has_theme(recorded, name));
        shares[usize::from(!is_tagged)].add(*number, f64::from(hits.binary_search(number).is_ok()));
    }
    (shares[0].count > 0).then(|| shares.map(|share| share.share()))
}
