//! Crossover and mutation.

use crate::encoding::Encoding;
use crate::network::{Network, perturb};
use boardwright_engine::Rng;

/// The most tables of inputs that one mutation changes.
const MAX_TABLES: usize = 4;
/// A mutation of a table has one of these standard deviations.
const TABLE_SPREADS: [f32; 4] = [0.03, 0.1, 0.3, 1.0];
const SPREAD: f32 = 0.02;

/// A network that heeds only a few things. One that heeds everything at random plays at random, and leaves
/// selection nothing to choose between.
pub fn founder(encoding: &Encoding, hidden: &[usize], rng: &mut Rng) -> Network {
    let mut network = Network::random(encoding.inputs(), hidden, 0.0, rng);
    mutate(&mut network, encoding, rng);
    network
}

/// Takes each weight and bias of every layer from one parent or the other.
pub fn cross(mother: &Network, father: &Network, rng: &mut Rng) -> Network {
    let mut child = mother.clone();
    for (gene, &other) in child.arrays_mut().flatten().zip(father.arrays().flatten()) {
        *gene = if rng.below(2) == 0 { *gene } else { other };
    }
    child
}

/// Changes every layer: in the first, the weights of a few tables of inputs, and elsewhere everything a little.
pub fn mutate(network: &mut Network, encoding: &Encoding, rng: &mut Rng) {
    let (first, tables) = (&mut network.layers[0], encoding.tables());
    let width = first.outputs();
    for _ in 0..=rng.below(MAX_TABLES) {
        let (table, spread) = (&tables[rng.below(tables.len())], TABLE_SPREADS[rng.below(TABLE_SPREADS.len())]);
        perturb(&mut first.weights[table.start * width..table.end * width], spread, rng);
    }
    network.arrays_mut().skip(1).for_each(|array| perturb(array, SPREAD, rng));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encoding::Symmetries;

    #[test]
    fn every_layer_is_crossed_and_mutated() {
        let encoding = Encoding::new(crate::bundled("kage").rules(), Symmetries(1));
        let rng = &mut Rng::new(1);
        let [mother, father] = [(); 2].map(|()| Network::random(encoding.inputs(), &[16, 16, 16], 1.0, rng));
        let child = cross(&mother, &father, rng);
        let mut mutant = child.clone();
        mutate(&mut mutant, &encoding, rng);
        for (depth, layer) in child.layers.iter().enumerate() {
            let shared = |parent: &Network| {
                layer.weights.iter().zip(&parent.layers[depth].weights).filter(|(a, b)| a == b).count()
            };
            assert!(shared(&mother) > 0 && shared(&father) > 0);
            assert_eq!(shared(&mother) + shared(&father), layer.weights.len());
            assert!(shared(&mutant) < layer.weights.len());
        }
    }
}
