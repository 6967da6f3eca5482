//! Compiled features against their definitions, worked out one square at a time by the walker.

use super::*;
use crate::linear::{Indexer, seen_by, square_seen_by};
use crate::select::shapes;
use crate::{logic, terms};
use boardwright_engine::{Game, Position, Rng};
use boardwright_rules::{Source, bundled_names};

fn pick<T: Clone>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len())].clone()
}

fn has_only_pieces(name: &&str) -> bool {
    Source::open(name).unwrap().check(&[]).unwrap().rules.beyond_pieces().is_none()
}

fn random_features(atoms: &mut Atoms, rng: &mut Rng) -> Vec<Feature> {
    let facts = [atoms.contents(), atoms.rule_sets(), logic::neighbourhoods(atoms)].concat();
    let mut shapes = [shapes::words(&atoms.rule_sets(), atoms), atoms.pairs()].concat();
    shapes.extend(shapes::variations(&pick(&shapes, rng), &facts, atoms).into_iter().take(shapes.len()));
    let board = Vec::from_iter(atoms.vocabulary.rules().board.squares.iter());
    let squares = |rng: &mut Rng| Vec::from_iter(Squares::from_iter((0..5).map(|_| pick(&board, rng))).iter());
    let mut features = Vec::from_iter((0..atoms.vocabulary.rules().counters.len()).map(Feature::Counter));
    features.push(Feature::count_of(pick(&facts, rng)));
    features.extend((0..3).map(|_| Feature::Places(pick(&shapes::distinct(atoms.pairs(), atoms), rng), squares(rng))));
    features.push(Feature::Places(
        atoms.pairs().swap_remove(0).images(&atoms.vocabulary).swap_remove(0),
        board[..2].to_vec(),
    ));
    for _ in 0..3 {
        features.extend([Feature::Count(pick(&shapes, rng)), Feature::Places(pick(&shapes, rng), squares(rng))]);
    }
    // Enough patterns for a second block of indexes, and one that is its own image.
    let cell =
        |square, rng: &mut Rng| Cell { square, facts: pick(&[atoms.sides.clone(), vec![pick(&facts, rng)]], rng) };
    features.extend(
        (0..9).map(|_| Feature::Pattern(Pattern(squares(rng).into_iter().map(|square| cell(square, rng)).collect()))),
    );
    let mut symmetric = Pattern(
        Pattern(vec![Cell { square: board[0], facts: atoms.sides.clone() }])
            .images(&atoms.vocabulary)
            .into_iter()
            .flat_map(|image| image.0)
            .collect(),
    )
    .sorted();
    symmetric.0.dedup();
    features.push(Feature::Pattern(symmetric.truncated(MAX_ENTRIES)));
    features
}

fn plain_sum(features: &Features, weights: &[f32], vocabulary: &Vocabulary, position: &Position) -> f32 {
    let (rules, mover, scene) = (vocabulary.rules(), position.turn(), position.scene(None));
    let holds = |fact: Fact, square: Square| {
        scene.set(&seen_by(rules, mover, vocabulary.set(fact))).contains(square_seen_by(rules, mover, square))
    };
    let holds_at = |conjunction: &Conjunction, square: Square| {
        conjunction
            .facts()
            .iter()
            .all(|&(offset, fact)| rules.board.step(square, offset).is_some_and(|at| holds(fact, at)))
    };
    let value = |(feature, table): (&Feature, Range<usize>)| {
        let table = &weights[table];
        match feature {
            Feature::Counter(counter) => {
                let counter = if mover.index() == 0 { *counter } else { rules.counterpart(*counter) };
                table[position.counter(counter).clamp(0, MAX_COUNT as i64) as usize]
            }
            Feature::Count(conjunction) => {
                let count = |image: &Conjunction| scene.set(&seen_by(rules, mover, &image.set(vocabulary))).len();
                table[conjunction.images(vocabulary).iter().map(count).sum::<usize>().min(table.len() - 1)]
            }
            Feature::Places(conjunction, squares) => {
                let placings = conjunction.placings(squares, vocabulary);
                let each = placings
                    .iter()
                    .flat_map(|(image, places)| places.iter().filter(|&(&place, _)| holds_at(image, place)));
                each.map(|(_, &index)| table[index]).sum()
            }
            Feature::Pattern(pattern) => {
                let digit =
                    |cell: &Cell| cell.facts.iter().position(|&fact| holds(fact, cell.square)).map_or(0, |at| at + 1);
                let index = |image: &Pattern| image.places().map(|(cell, place)| digit(cell) * place).sum::<usize>();
                pattern.images(vocabulary).iter().map(|image| table[index(image)]).sum()
            }
        }
    };
    weights[0] + features.tables().map(value).sum::<f32>()
}

#[test]
fn circuits_add_up_what_the_features_mean() {
    for (name, seed) in bundled_names().into_iter().filter(has_only_pieces).zip(0..) {
        let game = Game::new(Source::open(name).unwrap().check(&[]).unwrap().rules).unwrap();
        let (mut atoms, mut rng, mut legal) = (Atoms::of(&game), Rng::new(seed), Vec::new());
        let features = Features::new(random_features(&mut atoms, &mut rng), &atoms.vocabulary);
        let vocabulary = &atoms.vocabulary;
        // Whole numbers add up exactly in any order, and these stay whole when symmetrical patterns share them.
        let weights: Vec<f32> = (0..features.weights()).map(|_| 24.0 * (rng.below(80) as f32 - 40.0)).collect();
        let tabulation = Kernels::of(&atoms).tabulate(&features, &atoms);
        let forms = [
            (features.full_tables(vocabulary), weights.clone()),
            (features.short_tables(vocabulary), features.folded(&weights, vocabulary)),
            (
                tabulation.features.short_tables(vocabulary),
                tabulation.features.folded(&tabulation.weights(&weights), vocabulary),
            ),
        ];
        let mut forms = forms.map(|(tables, weights)| {
            let indexer = Indexer::new(&game, &tables).unwrap();
            (indexer.cursor(), indexer, weights)
        });
        let mut position = game.start();
        for _ in 0..6 {
            let expected = plain_sum(&features, &weights, vocabulary, &position);
            for (cursor, indexer, weights) in &mut forms {
                let mut sum = 0.0;
                indexer.for_each_weight(position.snapshot(), cursor, |index| sum += weights[index]);
                assert_eq!(sum, expected, "{name}: {position}");
                let shorts: Vec<i16> = weights.iter().map(|&weight| weight as i16).collect();
                assert_eq!(indexer.total(position.snapshot(), cursor, &shorts) as f32, expected, "{name}: {position}");
            }
            for _ in 0..5 {
                if position.steps(&mut legal).is_none() {
                    position.play_unchecked(pick(&legal, &mut rng));
                }
            }
        }
    }
}

#[test]
fn a_sets_words_hold_just_where_it_does() {
    let game = Game::new(Source::open("othello").unwrap().check(&[("size", "6")]).unwrap().rules).unwrap();
    let (atoms, mut position) = (Atoms::of(&game), game.start());
    let (board, set) = (&game.rules().board, atoms.vocabulary.set(atoms.movements[0].targets));
    position.playout(&mut Rng::new(3), 12);
    let position = position.playout_end();
    let (scene, words) = (position.scene(None), terms::words::unfolded(board, set));
    let holds = |square: Square, word: &terms::words::Word| {
        word.iter().all(|(offset, fact)| board.step(square, *offset).is_some_and(|at| scene.set(fact).contains(at)))
    };
    let found: Squares = board.squares.iter().filter(|&square| words.iter().any(|word| holds(square, word))).collect();
    assert_eq!((found, words.len()), (scene.set(set), 8 * 4));
    assert!(!found.is_empty());
}
