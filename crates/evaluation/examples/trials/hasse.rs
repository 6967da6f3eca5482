//! Incremental evaluation of conjunctions: a Hasse diagram in which each node counts its false parts, with the pairs of
//! parts that many conjunctions share extracted as kernels.

use super::Outcome;
use boardwright_engine::{Game, Query, Snapshot};
use boardwright_evaluation::Trained;
use boardwright_rules::Player;
use std::collections::BTreeMap;
use std::time::Instant;

/// A pair becomes a kernel if this many conjunctions have it.
const SHARERS: usize = 3;

/// The first nodes are the facts, one for each bit of their planes.
struct Diagram {
    above: Vec<Vec<u32>>,
    missing: Vec<u8>,
    /// How many of the conjunctions each node is.
    copies: Vec<u8>,
    holding: i64,
    planes: Vec<u64>,
}

impl Diagram {
    fn new(words: usize, mut conjunctions: Vec<Vec<u32>>) -> Diagram {
        let (facts, mut kernels) = (64 * words, Vec::<Vec<u32>>::new());
        let pairs = |parts: &[u32]| {
            Vec::from_iter((0..parts.len()).flat_map(|at| (0..at).map(move |before| [parts[before], parts[at]])))
        };
        loop {
            let (mut sharers, mut made) = (BTreeMap::<[u32; 2], usize>::new(), BTreeMap::new());
            conjunctions.iter().flat_map(|parts| pairs(parts)).for_each(|pair| *sharers.entry(pair).or_default() += 1);
            for parts in &mut conjunctions {
                let commonest = pairs(parts).into_iter().max_by_key(|pair| sharers[pair]);
                let Some(pair) = commonest.filter(|pair| sharers[pair] >= SHARERS) else { continue };
                parts.retain(|part| !pair.contains(part));
                parts.push(*made.entry(pair).or_insert_with(|| {
                    kernels.push(pair.to_vec());
                    (facts + kernels.len() - 1) as u32
                }));
            }
            if made.is_empty() {
                break;
            }
        }
        let (mut nodes, mut copies) = ([vec![Vec::new(); facts], kernels].concat(), Vec::new());
        copies.resize(nodes.len(), 0);
        for parts in conjunctions {
            if let [only] = parts[..] {
                copies[only as usize] += 1;
            } else {
                nodes.push(parts);
                copies.push(1);
            }
        }
        let mut above = vec![Vec::new(); nodes.len()];
        (0..).zip(&nodes).for_each(|(node, parts)| parts.iter().for_each(|&part| above[part as usize].push(node)));
        let missing = nodes.iter().map(|parts| parts.len() as u8).collect();
        Diagram { above, missing, copies, holding: 0, planes: vec![0; words] }
    }

    /// How many of the conjunctions hold, which is as much work as adding their weights.
    fn update(&mut self, planes: &[u64], pending: &mut Vec<u32>) -> i64 {
        for is_gain in [false, true] {
            for (word, (&before, &now)) in (0..).zip(self.planes.iter().zip(planes)) {
                let mut changed = (before ^ now) & if is_gain { now } else { before };
                while changed != 0 {
                    pending.push(64 * word + changed.trailing_zeros());
                    changed &= changed - 1;
                }
            }
            while let Some(node) = pending.pop() {
                self.holding += i64::from(self.copies[node as usize]) * if is_gain { 1 } else { -1 };
                for &parent in &self.above[node as usize] {
                    let missing = &mut self.missing[parent as usize];
                    *missing = if is_gain { *missing - 1 } else { *missing + 1 };
                    if *missing == u8::from(!is_gain) {
                        pending.push(parent);
                    }
                }
            }
        }
        self.planes.copy_from_slice(planes);
        self.holding
    }
}

/// Times both ways on the positions of a search in which the first player is to move.
pub fn trial(game: &Game, trained: &Trained) -> Outcome<()> {
    let (facts, conjunctions) = trained.conjunctions();
    let bits = 64 * game.plane_words();
    let nodes = |literals: &Vec<_>| {
        literals.iter().map(|&(fact, square)| (fact * bits + game.plane_bit(square)) as u32).collect()
    };
    let conjunctions: Vec<Vec<u32>> = conjunctions.iter().map(nodes).collect();
    let (query, mut diagram) =
        (Query::new(game, &facts, &[])?, Diagram::new(facts.len() * game.plane_words(), conjunctions.clone()));
    let (all, count) = trained.model.timing_positions(&game.start(), false);
    let positions: Vec<Snapshot> =
        (0..count).map(|at| all.get(at)).filter(|snapshot| snapshot.turn() == Player::First).collect();
    let (mut room, mut pending, mut evaluator) = (Vec::new(), Vec::new(), trained.model.evaluator());
    for &snapshot in positions.iter().step_by(500) {
        let planes = query.answer(snapshot, &mut room);
        let holds = |parts: &&Vec<u32>| parts.iter().all(|&bit| planes[bit as usize / 64] >> (bit % 64) & 1 == 1);
        assert_eq!(diagram.update(planes, &mut pending), conjunctions.iter().filter(holds).count() as i64);
    }
    let time = |evaluate: &mut dyn FnMut(Snapshot) -> f32| {
        let started = Instant::now();
        std::hint::black_box(positions.iter().map(|&snapshot| evaluate(snapshot)).sum::<f32>());
        started.elapsed().as_nanos() / positions.len() as u128
    };
    let incremental = time(&mut |snapshot| diagram.update(query.answer(snapshot, &mut room), &mut pending) as f32);
    let compiled = time(&mut |snapshot| evaluator.lead_in(snapshot));
    println!(
        "{} conjunctions of facts on squares: {incremental} ns by a Hasse diagram, {compiled} ns compiled.",
        conjunctions.len()
    );
    Ok(())
}
