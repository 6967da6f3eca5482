//! The phrases that say nothing false of a path, found by widening each of its ways while it stays true.

use super::directions::{family, in_units, mirrored};
use super::phrase::{Heading, Images, Phrase};
use super::{Language, Setting, Test, Way};
use boardwright_rules::{Occupants, Offset};
use std::collections::HashSet;

pub fn candidates(ways: &[Way], setting: &Setting) -> Vec<Phrase> {
    let language = Language::of(ways, setting);
    let mut search = Search { setting, language, tried: HashSet::new(), found: Vec::new(), riders: Vec::new() };
    for way in ways {
        if search.riders.iter().any(|rider| rider.allows_all(std::slice::from_ref(way), setting)) {
            continue;
        }
        for seed in seeds(way, setting) {
            search.vary_landing(&seed);
        }
    }
    search.found
}

/// Empty squares, and the pieces of each owner.
pub fn classes(setting: &Setting) -> Vec<Occupants> {
    let speaker = &setting.speaker;
    let all = [Occupants::EMPTY, speaker.theirs(), speaker.mine(), speaker.occupants & Occupants::owned_by(None)];
    all.into_iter().filter(|&class| class != Occupants::NONE).collect()
}

/// The way as it is written, in two runs, as single leaps, and with each leap walked square by square.
fn seeds(way: &Way, setting: &Setting) -> Vec<Phrase> {
    let literal = Phrase::of(way, setting, |_| false);
    let splits = if literal.runs.len() > 1 { 1..way.steps.len() } else { 0..0 };
    let halved = splits.map(|split| Phrase::of(way, setting, |index| index == split));
    let mut seeds: Vec<Phrase> = [literal].into_iter().chain(halved.filter(|phrase| phrase.runs.len() == 2)).collect();
    let others = [leapt(way, setting), walked(way, setting)];
    seeds.extend(others.iter().filter(|other| *other != way).map(|other| Phrase::of(other, setting, |_| false)));
    seeds
}

/// Without a stop on each square of which nothing is asked.
fn leapt(way: &Way, setting: &Setting) -> Way {
    let mut steps = Vec::<(Offset, Test)>::new();
    for &(step, test) in &way.steps {
        match steps.last_mut() {
            Some(last) if last.1 == setting.anything() && last.0 != -step => *last = (last.0.plus(step), test),
            _ => steps.push((step, test)),
        }
    }
    Way { steps, ..*way }
}

fn walked(way: &Way, setting: &Setting) -> Way {
    let units = way.steps.iter().flat_map(|&(step, test)| {
        let (unit, count) = in_units(setting.speaker.rules.board.cells, step).unwrap_or((step, 1));
        (1..=count).map(move |index| (unit, if index == count { test } else { setting.anything() }))
    });
    Way { steps: units.collect(), ..*way }
}

struct Search<'a> {
    setting: &'a Setting<'a>,
    language: Language,
    tried: HashSet<Phrase>,
    found: Vec<Phrase>,
    /// What the phrases of unlimited range mean. The ways that they cover would lead to them again.
    riders: Vec<Language>,
}

impl Search<'_> {
    fn is_true(&self, phrase: &Phrase) -> bool {
        phrase.ways(self.setting).is_some_and(|ways| self.language.allows_all(&ways, self.setting))
    }

    /// The phrase with a change, if that is still true.
    fn changed(&self, phrase: &Phrase, change: impl FnOnce(&mut Phrase)) -> Option<Phrase> {
        let mut changed = phrase.clone();
        change(&mut changed);
        self.is_true(&changed).then_some(changed)
    }

    fn vary_landing(&mut self, seed: &Phrase) {
        let unions = classes(self.setting).into_iter().fold(vec![Occupants::NONE], |unions, class| {
            unions.iter().flat_map(|&union| [union, union | class]).collect()
        });
        let own = seed.end().holds;
        for holds in unions.into_iter().filter(|&union| union.meets(own) && union != own).chain([own]) {
            let Some(phrase) = self.changed(seed, |phrase| phrase.end_mut().holds = holds) else { continue };
            let loosened = self.loosened(phrase.clone());
            let ways = loosened.ways(self.setting).filter(|_| loosened != phrase).unwrap_or_default();
            let leaps = ways.first().map(|way| Phrase::of(&leapt(way, self.setting), self.setting, |_| false));
            for phrase in [phrase, loosened].into_iter().chain(leaps.filter(|leaps| self.is_true(leaps))) {
                if self.tried.insert(phrase.clone()) {
                    self.vary_headings(&phrase);
                }
            }
        }
    }

    /// Lets each square on the way hold as much as it can.
    fn loosened(&self, mut phrase: Phrase) -> Phrase {
        for index in 0..phrase.runs.len() {
            for class in classes(self.setting) {
                let loosen = |test: &mut Test| test.holds = test.holds | class;
                if !phrase.runs[index].is_single() {
                    phrase = self.changed(&phrase, |phrase| loosen(&mut phrase.runs[index].over)).unwrap_or(phrase);
                }
                if index + 1 < phrase.runs.len() {
                    phrase = self.changed(&phrase, |phrase| loosen(&mut phrase.runs[index].end)).unwrap_or(phrase);
                }
            }
        }
        phrase
    }

    /// Lets each run be as short and as long as it can.
    fn stretched(&self, mut phrase: Phrase) -> Phrase {
        for index in 0..phrase.runs.len() {
            let with_count = |count: usize| {
                let mut trial = phrase.clone();
                (trial.runs[index].least, trial.runs[index].most) = (count, Some(count));
                let ways = trial.ways(self.setting).unwrap_or_default();
                !ways.is_empty() && self.language.allows_all(&ways, self.setting)
            };
            let count = phrase.runs[index].least;
            let least = (1..count).rev().take_while(|&count| with_count(count)).last().unwrap_or(count);
            let most = (count + 1..).take_while(|&count| with_count(count)).last().unwrap_or(count);
            (phrase.runs[index].least, phrase.runs[index].most) = (least, Some(most));
            if most > least {
                phrase = self.changed(&phrase, |phrase| phrase.runs[index].most = None).unwrap_or(phrase);
            }
        }
        phrase
    }

    fn vary_headings(&mut self, exact: &Phrase) {
        for phrase in [exact.clone(), self.stretched(exact.clone())] {
            if phrase.runs.len() > 1 {
                let images = [Images::Mirrored, Images::All].into_iter();
                let images = images.filter(|&images| images == Images::All || !self.setting.speaker.is_hexagonal());
                for images in images {
                    self.keep(Phrase { images, ..phrase.clone() });
                }
                self.with_turns(&phrase).into_iter().for_each(|turning| self.vary_first_step(&turning));
            }
            let later = (1..phrase.runs.len()).rev();
            self.vary_first_step(&later.fold(phrase, |phrase, index| self.spread(&phrase, index)));
        }
    }

    /// The phrase with each later run as a turn from the one before, if all of them can be.
    fn with_turns(&self, phrase: &Phrase) -> Option<Phrase> {
        let step = |index: usize| phrase.runs[index].heading.steps(Offset::ZERO)[0];
        let turns = [Heading::Straight, Heading::Outward, Heading::Aside];
        let turns = &turns[..if self.setting.speaker.is_hexagonal() { 1 } else { 3 }];
        let mut turning = phrase.clone();
        for index in 1..phrase.runs.len() {
            let turn = turns.iter().find(|turn| turn.steps(step(index - 1)).contains(&step(index)))?;
            turning.runs[index].heading = turn.clone();
        }
        self.is_true(&turning).then_some(turning)
    }

    /// Lets a run take every step of its family that it can.
    fn spread(&self, phrase: &Phrase, index: usize) -> Phrase {
        let mut steps =
            family(self.setting.speaker.rules.board.cells, phrase.runs[index].heading.steps(Offset::ZERO)[0]);
        let heading = |steps: Vec<Offset>| move |phrase: &mut Phrase| phrase.runs[index].heading = Heading::Any(steps);
        steps.retain(|&step| self.changed(phrase, heading(vec![step])).is_some());
        self.changed(phrase, heading(steps.clone())).filter(|_| !steps.is_empty()).unwrap_or_else(|| phrase.clone())
    }

    /// Keeps the phrase with every first step that it can take, and with those parts of them that have short names.
    fn vary_first_step(&mut self, phrase: &Phrase) {
        if phrase.runs.is_empty() {
            return self.keep(phrase.clone());
        }
        let (widest, speaker) = (self.spread(phrase, 0), self.setting.speaker);
        let steps = widest.runs[0].heading.steps(Offset::ZERO);
        let is_orthogonal = |step: Offset| step.dx == 0 || step.dy == 0;
        let shapes: [&dyn Fn(Offset) -> bool; 4] = [&|_| true, &is_orthogonal, &|step| !is_orthogonal(step), &|step| {
            steps.contains(&mirrored(&speaker, step))
        }];
        for shape in shapes {
            for advance in [None, Some(1), Some(0), Some(-1)] {
                let forward = |step| speaker.rules.board.offset_for(speaker.me, step).dy.signum();
                let is_kept = |&step: &Offset| shape(step) && advance.is_none_or(|sign| forward(step) == sign);
                let kept: Vec<Offset> = steps.iter().copied().filter(is_kept).collect();
                if !kept.is_empty() {
                    let mut narrowed = widest.clone();
                    narrowed.runs[0].heading = Heading::Any(kept);
                    self.keep(narrowed);
                }
            }
        }
        if widest.runs.iter().any(|run| run.most.is_none()) {
            self.riders.extend(widest.ways(self.setting).map(|ways| Language::of(&ways, self.setting)));
        }
    }

    fn keep(&mut self, phrase: Phrase) {
        if self.setting.spend(self.found.len() / 8).is_some() && !self.found.contains(&phrase) && self.is_true(&phrase)
        {
            self.found.push(phrase);
        }
    }
}
