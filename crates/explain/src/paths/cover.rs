//! The cheapest set of true phrases that leaves out none of a path's ways. A phrase costs its words.

use super::candidates::{candidates, classes};
use super::phrase::{Heading, Phrase, Run};
use super::{Clause, Language, Setting, Way};
use crate::seats::alone;
use boardwright_rules::{Occupants, Offset, Path};
use std::collections::HashSet;

/// What a phrase costs beyond its words, so that one line is preferred to two.
const LINE_COST: usize = 4;
const AWKWARD_COST: usize = 4;
/// A path that needs more phrases than this is told part by part.
const MAX_PHRASES: usize = 64;
/// The search settles for the cheapest cover that it has seen after this many choices.
const MAX_CHOICES: usize = 5_000;

struct Offer {
    phrase: Phrase,
    cost: usize,
    covers: Vec<usize>,
}

impl Setting<'_> {
    /// Phrases that together mean exactly what the path does, if it has few enough ways.
    pub fn cover(&mut self, path: &Path) -> Option<Vec<Phrase>> {
        let mut ways = self.ways(path)?;
        // The same order for both players, so that they are told the same.
        let seen = |step: &(Offset, _)| self.speaker.rules.board.offset_for(self.speaker.me, step.0);
        ways.retain(|way| Clause::of(way, self).is_some());
        ways.sort_by_cached_key(|way| (way.steps.len(), way.steps.iter().map(seen).collect::<Vec<_>>()));
        let needs = self.needs(&ways);
        let offers = self.offers(candidates(&ways, self), &needs);
        let mut chosen = Search::cheapest(&offers, needs.len())?;
        let landings = [Occupants::EMPTY | self.speaker.theirs(), Occupants::EMPTY, self.speaker.theirs()];
        chosen.sort_by_key(|&index| {
            let phrase = &offers[index].phrase;
            (phrase.runs.len(), landings.iter().position(|&holds| holds == phrase.end().holds).unwrap_or(3), index)
        });
        Some(chosen.into_iter().map(|index| offers[index].phrase.clone()).collect())
    }

    /// Each way once for each class of thing that it can land on, since different phrases may cover those.
    fn needs(&self, ways: &[Way]) -> Vec<Clause> {
        let landing_on = |way: &Way, class: Occupants| {
            let mut way = way.clone();
            *way.end() = way.end().and(self.holding(class));
            Clause::of(&way, self)
        };
        ways.iter().flat_map(|way| classes(self).into_iter().filter_map(move |class| landing_on(way, class))).collect()
    }

    /// The runs that are short to say but hard to picture: a leap told as a walk, or a turn told as a direction.
    fn awkward_runs(&self, phrase: &Phrase) -> usize {
        let is_leap = |run: &&Run| run.over == self.anything() && run.most == Some(run.least) && !run.is_single();
        let later = phrase.runs.iter().skip(1);
        phrase.runs.iter().filter(is_leap).count() + later.filter(|run| matches!(run.heading, Heading::Any(_))).count()
    }

    /// Cheapest first, and only the cheapest of those that cover the same.
    fn offers(&self, phrases: Vec<Phrase>, needs: &[Clause]) -> Vec<Offer> {
        let offer = |phrase: Phrase| {
            let language = Language::of(&phrase.ways(self)?, self);
            self.spend(needs.len())?;
            let covers = (0..needs.len()).filter(|&need| language.allows(&needs[need], self)).collect();
            let text = alone(&self.tell(&phrase));
            self.spend(text.len())?;
            let cost = LINE_COST + text.split(' ').count() + AWKWARD_COST * self.awkward_runs(&phrase);
            Some((Offer { phrase, cost, covers }, text))
        };
        // "One or two squares over enemies only" hides that the first of those is an ordinary step.
        let hides_step = |run: &Run| (run.least, run.most) == (1, Some(2)) && !run.over.holds.contains(None);
        let clear = phrases.into_iter().filter(|phrase| !phrase.runs.iter().any(hides_step));
        let mut offers: Vec<(Offer, String)> = clear.map_while(offer).collect();
        offers.sort_by(|(a, a_text), (b, b_text)| (a.cost, a_text).cmp(&(b.cost, b_text)));
        let mut seen = HashSet::new();
        offers.into_iter().map(|(offer, _)| offer).filter(|offer| seen.insert(offer.covers.clone())).collect()
    }
}

/// Branch and bound, whose first descent is the greedy cover.
struct Search<'a> {
    offers: &'a [Offer],
    /// For each need, the offers that meet it.
    meeting: Vec<Vec<usize>>,
    times_met: Vec<usize>,
    chosen: Vec<usize>,
    best: Option<(usize, Vec<usize>)>,
    choices: usize,
}

impl Search<'_> {
    fn cheapest(offers: &[Offer], needs: usize) -> Option<Vec<usize>> {
        let mut meeting = vec![Vec::new(); needs];
        for (index, offer) in offers.iter().enumerate() {
            offer.covers.iter().for_each(|&need| meeting[need].push(index));
        }
        let mut search = Search { offers, meeting, times_met: vec![0; needs], chosen: vec![], best: None, choices: 0 };
        search.descend(0);
        search.best.map(|(_, chosen)| chosen)
    }

    fn descend(&mut self, cost: usize) {
        let unmet = (0..self.meeting.len()).filter(|&need| self.times_met[need] == 0);
        let Some(hardest) = unmet.min_by_key(|&need| self.meeting[need].len()) else {
            self.best = Some((cost, self.chosen.clone()));
            return;
        };
        let (offers, mut options) = (self.offers, self.meeting[hardest].clone());
        let gain = |offer: &Offer| offer.covers.iter().filter(|&&need| self.times_met[need] == 0).count();
        options.sort_by_cached_key(|&index| 1_000 * offers[index].cost / gain(&offers[index]));
        for index in options {
            let (offer, has_room) = (&offers[index], self.chosen.len() < MAX_PHRASES && self.choices < MAX_CHOICES);
            if has_room && self.best.as_ref().is_none_or(|(best, _)| cost + offer.cost < *best) {
                self.choices += 1;
                self.chosen.push(index);
                offer.covers.iter().for_each(|&need| self.times_met[need] += 1);
                self.descend(cost + offer.cost);
                offer.covers.iter().for_each(|&need| self.times_met[need] -= 1);
                self.chosen.pop();
            }
        }
    }
}
