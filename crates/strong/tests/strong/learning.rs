use super::small_games::{BruteForce, positions};
use super::{game, trained};
use boardwright_engine::{Line, Rng};
use boardwright_players::Player;
use boardwright_strong::{Settings, Strong, StrongModel};
use boardwright_work::Context;
use boardwright_work::sealed::{Reader, Writer};

fn bytes(model: &StrongModel) -> Vec<u8> {
    let mut out = Writer::default();
    model.write(&mut out);
    out.into_bytes()
}

#[test]
fn the_network_learns_who_wins_tic_tac_toe() {
    let (game, mut brute_force) = (game("tic-tac-toe", &[]), BruteForce::default());
    let (mut value, mut all) = (trained(&game, 60).values(), positions(&game, 100, &mut Rng::new(1)));
    let mut error = |position: &mut boardwright_engine::Position| {
        let result =
            brute_force.solve(position).0.map_or(0.0, |winner| if winner == position.turn() { 1.0 } else { -1.0 });
        (value(position) - result).abs()
    };
    let mean = all.iter_mut().map(&mut error).sum::<f32>() / all.len() as f32;
    assert!(mean < 0.1, "{mean}");
}

#[test]
fn one_seed_gives_one_model_on_any_number_of_threads() {
    for game in [game("breakthrough", &[("size", "5")]), game("go", &[("size", "7")])] {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| bytes(&trained(&game, 3)))
        };
        assert!(on(1) == on(3));
    }
}

#[test]
fn a_model_reads_back_whole_and_damage_is_never_a_panic() {
    let rng = &mut Rng::new(1);
    for game in [game("hex", &[("size", "7")]), game("quoridor", &[("size", "5")])] {
        let stored = bytes(&trained(&game, 2));
        assert!(bytes(&StrongModel::read(&mut Reader::new(&stored), &game).unwrap()) == stored);
        for _ in 0..40 {
            let (mut damaged, reach) = (stored.clone(), [4_000, stored.len()][rng.below(2)]);
            damaged[rng.below(reach)] ^= 1 << rng.below(8);
            if let Ok(model) = StrongModel::read(&mut Reader::new(&damaged), &game) {
                let decision = Strong::new(&model, Settings::of_nodes(30)).decide(
                    &mut Line::from_start(&game),
                    rng,
                    Context::unlimited(),
                );
                assert_eq!(decision.unwrap().steps.len(), 1);
            }
        }
    }
}
