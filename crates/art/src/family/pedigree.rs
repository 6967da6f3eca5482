//! A bred family's genes, from which it is grown again under rules that may since have been edited.

use super::Breeder;
use super::breeder::{LITTER, filled};
use super::brief::briefs;
use super::design::Design;
use super::novelty::{Candidate, NoveltySearch};
use super::parts::{Trunk, TrunkGenes};
use crate::metrics::cheapest;
use crate::{Role, Settings, Variant, roles};
use boardwright_engine::Rng;
use boardwright_rules::Rules;
use boardwright_work::Context;
use serde::{Deserialize, Serialize};

/// The searches that are tried for a piece that is new to the family.
const SEARCHES: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pedigree {
    pub seed: u64,
    pub generation: usize,
    trunk: TrunkGenes,
    litters: Vec<Litter>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Litter {
    name: String,
    letter: char,
    /// It is kept, since a change to any piece's moves would give the others another height.
    stature: f64,
    designs: Vec<Design>,
    favourites: Vec<usize>,
}

impl Pedigree {
    /// Adds the litters of pieces that the rules have lost, so that they are there when an edit is undone.
    pub fn inherit(&mut self, earlier: Pedigree) {
        for litter in earlier.litters {
            if self.litters.iter().all(|own| own.name != litter.name) {
                self.litters.push(litter);
            }
        }
    }

    /// A piece is known by its name or, if it has been renamed, by its letter.
    fn litter(&self, rules: &Rules, role: &Role) -> Option<&Litter> {
        let kind = &rules.kinds[role.kind];
        let is_spare = |litter: &Litter| rules.kinds.iter().all(|other| other.name != litter.name);
        let named = self.litters.iter().find(|litter| litter.name == kind.name);
        named.or_else(|| self.litters.iter().find(|litter| litter.letter == kind.letter && is_spare(litter)))
    }
}

impl Breeder {
    /// `rules` are those that it was made or restored for.
    pub fn pedigree(&self, rules: &Rules) -> Pedigree {
        let litter = |(piece, role): (usize, &Role)| Litter {
            name: rules.kinds[role.kind].name.clone(),
            letter: rules.kinds[role.kind].letter,
            stature: self.briefs[piece].stature,
            designs: self.litters[piece].iter().map(|candidate| candidate.design.clone()).collect(),
            favourites: self.favourites[piece].clone(),
        };
        let (trunk, litters) = (self.trunk.genes.clone(), self.roles.iter().enumerate().map(litter).collect());
        Pedigree { seed: self.settings.seed, generation: self.generation, trunk, litters }
    }

    /// Each piece that the pedigree knows has its figures and favourites again, and any other is evolved on the same
    /// trunk. The search is then over. Nothing if the genes do not grow.
    pub fn restore(rules: &Rules, pedigree: &Pedigree) -> Option<Breeder> {
        let (settings, trunk) = (Settings::new(Variant::Family, pedigree.seed), Trunk::grown(pedigree.trunk.clone())?);
        let roles = roles(rules, settings.threshold);
        let mut briefs = briefs(rules, &roles, &mut Rng::new(pedigree.seed));
        let (mut litters, mut favourites) = (Vec::new(), Vec::new());
        for (role, brief) in roles.iter().zip(&mut briefs) {
            let known = pedigree.litter(rules, role);
            brief.stature = known.map_or(brief.stature, |litter| litter.stature.clamp(0.5, 1.0));
            let search = NoveltySearch { brief, trunk: &trunk };
            let grown = |design: &Design| search.raise(design.clone()).filter(Candidate::is_sound);
            let litter = match known {
                Some(litter) => litter.designs.iter().take(LITTER).map(grown).collect(),
                None => newcomers(&search, &settings, rules.kinds[role.kind].letter),
            };
            litters.push(litter.filter(|litter| !litter.is_empty())?);
            favourites.push(known.map_or(Vec::new(), |litter| litter.favourites.clone()));
        }
        let generation = pedigree.generation.clamp(settings.generations, u32::MAX as usize);
        let mut breeder = Breeder {
            archives: litters.clone(),
            favourites: vec![Vec::new(); roles.len()],
            rng: Rng::for_job(pedigree.seed, generation as u64),
            settings,
            roles,
            briefs,
            trunk,
            litters,
            generation,
        };
        breeder.pick(&favourites);
        Some(breeder)
    }
}

fn newcomers(search: &NoveltySearch, settings: &Settings, letter: char) -> Option<Vec<Candidate>> {
    let mut rng = Rng::for_job(settings.seed, letter.into());
    (0..SEARCHES).find_map(|_| {
        let archive = search.run(settings, &mut rng, Context::unlimited());
        let best = cheapest(&archive, |candidate| candidate.cost)?;
        Some(filled(vec![best.clone()], archive.iter().collect()))
    })
}
