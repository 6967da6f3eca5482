//! Tests clauses on the steps of a position, on bitboards, with every predicate derived from the rules.

mod arms;
mod bits;
mod foresight;
mod plan;
mod relations;
mod scene;
mod shape;
mod terrain;
mod view;
mod walk;

pub use arms::{Arm, admits, arms};
pub use foresight::Foresight;
pub use scene::promotes;
pub use shape::Shape;

use crate::language::{Clause, Measure, Setting};
use boardwright_engine::{Position, Step};
use boardwright_rules::{MAX_SIDE, MAX_VARIABLES, Square};
use plan::{Bindings, Plan};
use scene::{Needs, Scene};
use terrain::Terrain;

const MOST_WORDS: usize = (MAX_SIDE * MAX_SIDE).div_ceil(64);

/// A clause to test, and an earlier one that must hold if it does.
pub struct Question {
    pub clause: Clause,
    pub implies: Option<usize>,
}

/// What holds of some steps, and their measures.
#[derive(Default)]
pub struct Answers {
    /// The indexes of the questions that hold, step after step.
    holding: Vec<u32>,
    ends: Vec<usize>,
    /// All the measures of one step, and then those of the next.
    pub measures: Vec<i32>,
    pub nodes: u64,
}

impl Answers {
    /// For each step, the questions that hold of it.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.holding[start..end])
    }
}

/// Some questions made ready for one game.
pub trait Examiner: Send + Sync {
    /// Answers for the `chosen` ones of a position's legal steps.
    fn answer(&self, position: &mut Position, steps: &[Step], chosen: &[usize]) -> Answers;

    /// By variable, squares that make a question hold of a step.
    fn witness(&self, position: &mut Position, steps: &[Step], step: usize, question: usize) -> Vec<Option<Square>>;
}

pub fn examiner(setting: &Setting, questions: &[Question], measures: &[Measure]) -> Box<dyn Examiner> {
    let needs = Needs::of(questions.iter().flat_map(|question| question.clause.every_literal()), measures);
    let mut exam = Exam { needs, plans: Vec::new(), roots: Vec::new(), measures: measures.to_vec() };
    for (index, question) in (0..).zip(questions) {
        question.implies.map_or(&mut exam.roots, |parent| &mut exam.plans[parent].1).push(index);
        exam.plans.push((Plan::new(&question.clause), Vec::new()));
    }
    match setting.game.rules().board.squares.len().div_ceil(64) {
        1 => Box::new((Terrain::<1>::new(setting, needs.attacks), exam)),
        2 => Box::new((Terrain::<2>::new(setting, needs.attacks), exam)),
        _ => Box::new((Terrain::<MOST_WORDS>::new(setting, needs.attacks), exam)),
    }
}

struct Exam {
    needs: Needs,
    /// Each with the questions that are worth asking only if it holds.
    plans: Vec<(Plan, Vec<u32>)>,
    roots: Vec<u32>,
    measures: Vec<Measure>,
}

impl Exam {
    fn ask<const W: usize>(&self, questions: &[u32], scene: &Scene<W>, bindings: &mut Bindings, out: &mut Vec<u32>) {
        for &question in questions {
            let (plan, narrower) = &self.plans[question as usize];
            if plan.holds(scene, bindings) {
                out.push(question);
                self.ask(narrower, scene, bindings, out);
            }
        }
    }
}

impl<const W: usize> Examiner for (Terrain<W>, Exam) {
    fn answer(&self, position: &mut Position, steps: &[Step], chosen: &[usize]) -> Answers {
        let (terrain, exam) = self;
        let (mut scene, mut answers) = (Scene::new(terrain, exam.needs, position, steps), Answers::default());
        let mut bindings = [None; MAX_VARIABLES];
        for &index in chosen {
            scene.focus(position, steps, index);
            bindings[..2].copy_from_slice(&scene.ends);
            exam.ask(&exam.roots, &scene, &mut bindings, &mut answers.holding);
            answers.ends.push(answers.holding.len());
            answers.measures.extend(exam.measures.iter().map(|&measure| scene.measure(measure)));
        }
        Answers { nodes: scene.nodes, ..answers }
    }

    fn witness(&self, position: &mut Position, steps: &[Step], step: usize, question: usize) -> Vec<Option<Square>> {
        let (terrain, exam) = self;
        let (mut scene, mut bindings) = (Scene::new(terrain, exam.needs, position, steps), [None; MAX_VARIABLES]);
        scene.focus(position, steps, step);
        bindings[..2].copy_from_slice(&scene.ends);
        exam.plans[question].0.holds(&scene, &mut bindings);
        bindings.iter().map(|square| square.map(|index| terrain.squares[index])).collect()
    }
}
