use crate::{alphabet, bundled, written};
use boardwright_art::{Pair, PieceSet, Settings, Start, Variant, is_game_of_stones};
use boardwright_rules::{Rules, bundled_names};
use boardwright_work::Context;

const VARIANTS: [Variant; 4] = [Variant::Family, Variant::Independent, Variant::OneStep, Variant::TwoStep];

fn evolve(rules: &Rules, settings: Settings) -> PieceSet {
    PieceSet::evolve(rules, &settings, Context::unlimited())
}

fn brief(variant: Variant, seed: u64) -> Settings {
    Settings { population: 20, generations: 10, second_step: 5, ..Settings::new(variant, seed) }
}

#[test]
fn a_default_set_is_near_its_targets_distinct_and_ranked() {
    for (seed, game) in (1..).zip(["simple-chess", "legacy-of-ibis", "capablanca"]) {
        let rules = bundled(game);
        let [set, rival] =
            [Variant::Family, Variant::TwoStep].map(|variant| evolve(&rules, Settings::new(variant, seed)));
        assert!(set.mean_distance() <= 0.15 && Pair::greatest_overlap(&set.pairs()).unwrap() <= 0.85, "{game}");
        let gap = |set: &PieceSet| Pair::closest(&set.pairs()).unwrap().gap;
        assert!(gap(&set) > gap(&rival), "{game}");
        let mut by_height = set.pieces.clone();
        by_height.sort_by(|a, b| a.visual.height().total_cmp(&b.visual.height()));
        let letters: String = by_height.iter().map(|piece| rules.kinds[piece.role.kind].letter).collect();
        assert!(letters.starts_with('P') && letters.ends_with('K'), "{game}: {letters}");
    }
}

#[test]
fn every_variant_improves_on_every_start() {
    let rules = bundled("legacy-of-ibis");
    for variant in VARIANTS {
        for start in [Start::Triangle, Start::Pawn, Start::Random] {
            let settings = Settings { start, ..brief(variant, 1) };
            let first = evolve(&rules, Settings { generations: 0, second_step: 0, ..settings });
            assert!(evolve(&rules, settings).mean_distance() < first.mean_distance(), "{variant:?} from {start:?}");
        }
    }
}

#[test]
fn the_seed_alone_decides_a_set() {
    let rules = bundled("legacy-of-ibis");
    for variant in VARIANTS {
        let on_threads = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| evolve(&rules, brief(variant, seed)).pieces)
        };
        assert!(on_threads(1, 5) == on_threads(3, 5) && on_threads(1, 5) != on_threads(1, 6), "{variant:?}");
    }
}

#[test]
fn a_stopped_evolution_still_gives_a_whole_set() {
    for variant in VARIANTS {
        let settings = Settings { generations: usize::MAX, second_step: usize::MAX, ..brief(variant, 1) };
        assert_eq!(PieceSet::evolve(&bundled("xiangqi"), &settings, &Context::stopped()).pieces.len(), 7);
    }
}

#[test]
fn any_number_of_kinds_can_be_drawn() {
    let set = evolve(&alphabet(), brief(Variant::Family, 1));
    assert!(set.pieces.len() == 26 && Pair::greatest_overlap(&set.pairs()).unwrap() <= 0.85);
    let nobodys = written("board 3 x 3\nneutral piece rock\nmove place: drop rock on empty");
    assert!(VARIANTS.iter().all(|&variant| evolve(&nobodys, brief(variant, 1)).pieces.is_empty()));
}

#[test]
fn games_of_stones_are_known() {
    let stones = Vec::from_iter(bundled_names().into_iter().filter(|name| is_game_of_stones(&bundled(name))));
    assert!(["go", "othello", "kono", "queens", "draughts"].iter().all(|name| stones.contains(name)));
    assert!(["chess", "amazons", "breakthrough"].iter().all(|name| !stones.contains(name)));
}
