//! The shapes of description that a cover is made of, and the ways that each stands for.

use super::directions::{is_unit, mirrored, symmetries};
use super::ways::MAX_WAYS;
use super::{Setting, Test, Way};
use boardwright_rules::{MAX_SIDE, Occupants, Offset};

/// Which way a run goes. All but the first of these are turns from the step before.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// Any one of some steps of the same family.
    Any(Vec<Offset>),
    Straight,
    /// 45° to either side.
    Outward,
    /// 90° to either side.
    Aside,
}

/// Equal steps in a straight line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub heading: Heading,
    pub least: usize,
    /// `None` is as far as the board goes.
    pub most: Option<usize>,
    /// The test of each square before the last.
    pub over: Test,
    pub end: Test,
    /// Every step crosses a wall, or none does.
    pub walls: Option<bool>,
    /// One more step would cross a wall or leave the board.
    pub blocked: bool,
}

/// Which copies of a phrase are meant besides itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Images {
    None,
    Mirrored,
    All,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase {
    pub start: Test,
    pub runs: Vec<Run>,
    pub images: Images,
}

impl Heading {
    /// The steps that it offers after the step `last`.
    pub fn steps(&self, last: Offset) -> Vec<Offset> {
        let aside = [Offset::new(-last.dy, last.dx), Offset::new(last.dy, -last.dx)];
        let halfway = |side: Offset| Offset::new((last.dx + side.dx).signum(), (last.dy + side.dy).signum());
        match self {
            Heading::Any(steps) => steps.clone(),
            Heading::Straight => vec![last],
            Heading::Outward => aside.map(halfway).to_vec(),
            Heading::Aside => aside.to_vec(),
        }
    }
}

impl Run {
    pub fn is_single(&self) -> bool {
        self.most == Some(1)
    }

    /// Adds the ways that take this run in one direction after `way`. `None` if walls cannot be crossed that way.
    fn walk(&self, way: &Way, step: Offset, setting: &Setting, out: &mut Vec<Way>) -> Option<()> {
        let wall = self.walls.map_or(Some(0), |crosses| Setting::wall_atom(step, crosses))?;
        let blocked = if self.blocked { Setting::blocked_atom(step)? } else { 0 };
        let mut way = way.clone();
        for count in 1..=self.most.unwrap_or(MAX_SIDE) {
            way.end().atoms |= wall;
            way.steps.push((step, Test { atoms: self.end.atoms | blocked, ..self.end }));
            setting.spend(way.steps.len())?;
            if !setting.fits(&way) {
                break;
            }
            out.extend((count >= self.least).then(|| way.clone()));
            *way.end() = self.over;
        }
        Some(())
    }
}

impl Phrase {
    /// A way as runs that end where `ends_run` says they do, and wherever else they must.
    pub fn of(way: &Way, setting: &Setting, ends_run: impl Fn(usize) -> bool) -> Phrase {
        let mut phrase = Phrase { start: way.start, runs: Vec::new(), images: Images::None };
        for (index, &(step, end)) in way.steps.iter().enumerate() {
            let mut take = |atom: Option<u64>| {
                let (before, atom) = (phrase.end_mut(), atom.unwrap_or(0));
                let is_there = before.atoms & atom != 0;
                before.atoms &= !atom;
                is_there
            };
            let walls = [false, true].into_iter().find(|&crosses| take(Setting::wall_atom(step, crosses)));
            let blocked = index > 0 && take(Setting::blocked_atom(way.steps[index - 1].0));
            let heading = Heading::Any(vec![step]);
            if let Some(run) = phrase.runs.last_mut() {
                run.blocked = blocked;
                let is_alike = run.heading == heading && run.walls == walls && (run.least == 1 || run.over == run.end);
                if is_alike && !blocked && !ends_run(index) {
                    (run.least, run.most, run.over, run.end) = (run.least + 1, Some(run.least + 1), run.end, end);
                    continue;
                }
            }
            let over = setting.holding(Occupants::EMPTY);
            phrase.runs.push(Run { heading, least: 1, most: Some(1), over, end, walls, blocked: false });
        }
        phrase
    }

    pub fn end(&self) -> Test {
        self.runs.last().map_or(self.start, |run| run.end)
    }

    pub fn end_mut(&mut self) -> &mut Test {
        self.runs.last_mut().map_or(&mut self.start, |run| &mut run.end)
    }

    /// The ways that the phrase stands for. `None` if they are too many, or it makes no sense.
    pub fn ways(&self, setting: &Setting) -> Option<Vec<Way>> {
        let speaker = &setting.speaker;
        let images = |step: Offset| match self.images {
            Images::None => vec![step],
            Images::Mirrored => vec![step, mirrored(speaker, step)],
            Images::All => symmetries(speaker.rules.board.cells, step),
        };
        let mut all = Vec::new();
        for image in 0..images(Offset::ZERO).len() {
            let mut ways = vec![Way { start: self.start, steps: Vec::new() }];
            for run in &self.runs {
                for way in std::mem::take(&mut ways) {
                    let last = way.steps.last().map_or(Offset::ZERO, |step| step.0);
                    let is_turn = !matches!(run.heading, Heading::Any(_));
                    (!is_turn || is_unit(speaker.rules.board.cells, last)).then_some(())?;
                    for step in run.heading.steps(last) {
                        run.walk(&way, if is_turn { step } else { images(step)[image] }, setting, &mut ways)?;
                    }
                    (ways.len() <= MAX_WAYS).then_some(())?;
                }
            }
            all.extend(ways);
        }
        Some(all)
    }
}
