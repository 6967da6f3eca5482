//! A family evolved a generation at a time, and then bred by someone who picks favourites.

use super::brief::{Brief, briefs};
use super::novelty::{Candidate, NoveltySearch};
use super::parts::Trunk;
use super::{SECOND_STEP_GAIN, cost_among};
use crate::metrics::cheapest;
use crate::{Drawn, Figure, PieceSet, Role, Settings, Variant, roles};
use boardwright_engine::Rng;
use boardwright_rules::Rules;

/// The figures offered for each piece.
pub(super) const LITTER: usize = 7;
/// The children raised for each place in a litter.
const TRIES: usize = 12;
/// What a pixel of gap from the rest of a litter is worth, in cost.
const VARIETY: f64 = 0.6;

pub struct Breeder {
    pub(super) settings: Settings,
    pub(super) roles: Vec<Role>,
    pub(super) briefs: Vec<Brief>,
    pub(super) trunk: Trunk,
    pub(super) archives: Vec<Vec<Candidate>>,
    /// For each piece, the figures on offer. The first is the one in the set, unless another is a favourite.
    pub(super) litters: Vec<Vec<Candidate>>,
    /// For each piece, some places in its litter. The first is the one in the set.
    pub(super) favourites: Vec<Vec<usize>>,
    pub(super) generation: usize,
    pub(super) rng: Rng,
}

impl Breeder {
    pub fn new(rules: &Rules, seed: u64) -> Breeder {
        let (settings, mut rng) = (Settings::new(Variant::Family, seed), Rng::new(seed));
        let roles = roles(rules, settings.threshold);
        let briefs = briefs(rules, &roles, &mut rng);
        let (trunk, archives) = loop {
            let trunk = Trunk::random(&mut rng);
            let founders = |brief| NoveltySearch { brief, trunk: &trunk }.founders(&settings, &mut rng);
            let mut archives: Vec<_> = briefs.iter().map(founders).collect();
            archives.iter_mut().for_each(|archive| archive.retain(Candidate::is_sound));
            if archives.iter().all(|archive| !archive.is_empty()) {
                break (trunk, archives);
            }
        };
        let litters = archives.iter().map(|archive| archive.iter().take(LITTER).cloned().collect()).collect();
        let favourites = vec![Vec::new(); roles.len()];
        Breeder { settings, roles, briefs, trunk, archives, litters, favourites, generation: 0, rng }
    }

    /// The generations so far, and how many the search has of its own accord.
    pub fn generations(&self) -> [usize; 2] {
        [self.generation, self.settings.generations]
    }

    /// One generation of each piece's search. The set takes whichever figure then goes best with the rest.
    pub fn advance(&mut self) {
        for (piece, (brief, archive)) in self.briefs.iter().zip(&mut self.archives).enumerate() {
            NoveltySearch { brief, trunk: &self.trunk }.advance(archive, self.settings.population, &mut self.rng);
            let cost = |figure: &&Candidate| {
                cost_among(figure, piece, self.litters.iter().map(|own| &own[0]), SECOND_STEP_GAIN)
            };
            let sound: Vec<_> = archive.iter().filter(|figure| figure.is_sound()).collect();
            if let Some(best) = cheapest(sound.iter().copied(), cost) {
                self.favourites[piece].clear();
                self.litters[piece] = filled(vec![best.clone()], sound);
            }
        }
        self.generation += 1;
    }

    /// Takes, for each piece, the places of some favourites in its litter. Places that it lacks are left out.
    pub fn pick(&mut self, favourites: &[Vec<usize>]) {
        for (piece, (own, litter)) in self.favourites.iter_mut().zip(&self.litters).enumerate() {
            own.clear();
            for &place in favourites.get(piece).into_iter().flatten() {
                own.extend((place < litter.len() && !own.contains(&place)).then_some(place));
            }
        }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn favourites(&self) -> &[Vec<usize>] {
        &self.favourites
    }

    /// The favourites stay, at the head of their litters, and their children take the other places. A piece with no
    /// favourite keeps its litter.
    pub fn breed(&mut self) {
        for ((brief, litter), places) in self.briefs.iter().zip(&mut self.litters).zip(&mut self.favourites) {
            let parents: Vec<_> = places.iter().map(|&place| litter[place].clone()).collect();
            *places = (0..parents.len()).collect();
            let (search, rng) = (NoveltySearch { brief, trunk: &self.trunk }, &mut self.rng);
            let child = |_| {
                let [mother, father] = [(); 2].map(|()| &parents[rng.below(parents.len())]);
                let lines = mother.figure.shape.lines.len();
                let design = mother.design.crossed(&father.design, rng).mutated(lines, rng).mutated(lines, rng);
                search.raise(design).filter(Candidate::is_sound)
            };
            if !parents.is_empty() {
                let children: Vec<_> = (0..LITTER * TRIES).filter_map(child).collect();
                *litter = filled(parents, children.iter().collect());
            }
        }
        self.generation += 1;
    }

    /// Each piece's role, and the figures on offer for it.
    pub fn litters(&self) -> Vec<(&Role, Vec<&Figure>)> {
        let figures = self.litters.iter().map(|litter| litter.iter().map(|candidate| &candidate.figure).collect());
        self.roles.iter().zip(figures).collect()
    }

    /// The set of each piece's first favourite, or else of the first in its litter.
    pub fn set(&self) -> PieceSet {
        let drawn = |(piece, (role, litter)): (usize, (&Role, Vec<&Figure>))| {
            Drawn::new((role.clone(), litter[self.favourites[piece].first().copied().unwrap_or(0)].clone()))
        };
        PieceSet { settings: Some(self.settings), pieces: self.litters().into_iter().enumerate().map(drawn).collect() }
    }
}

/// Fills a litter with figures that are good, and unlike those already in it.
pub(super) fn filled(mut litter: Vec<Candidate>, mut others: Vec<&Candidate>) -> Vec<Candidate> {
    while litter.len() < LITTER {
        let gap = |other: &Candidate| litter.iter().map(|own| own.pixels.gap(&other.pixels)).fold(1.0, f64::min);
        others.retain(|other| gap(other) > 0.0);
        let Some(next) = cheapest(others.iter().copied(), |other| other.cost - VARIETY * gap(other)) else { break };
        litter.push(next.clone());
    }
    litter
}

#[cfg(test)]
mod tests {
    use super::*;
    use boardwright_rules::Source;

    #[test]
    fn a_favourite_stays_and_its_children_have_its_head() {
        let mut breeder = Breeder::new(&Source::open("draughts").unwrap().check(&[]).unwrap().rules, 1);
        breeder.advance();
        let before = breeder.litters.clone();
        breeder.pick(&[vec![2, 2, LITTER]]);
        assert_eq!(breeder.set().pieces[0].figure, before[0][2].figure);
        breeder.breed();
        assert_eq!(breeder.favourites(), [vec![0], vec![]]);
        let [bred, kept] = &breeder.litters[..] else { panic!("draughts has two pieces") };
        assert_eq!((bred.len(), &bred[0].figure), (LITTER, &before[0][2].figure));
        assert!(
            bred[1..]
                .iter()
                .all(|child| child.design.emblem == bred[0].design.emblem && child.figure != bred[0].figure)
        );
        assert!(kept.iter().map(|own| &own.figure).eq(before[1].iter().map(|own| &own.figure)));
    }
}
