//! Every fast path against the reference walker, on the bundled games and on random rules.

mod queries;
mod random_rules;

use crate::native::Assembler;
use crate::{Game, Position, Rng, Step};
use boardwright_rules::{Rules, Source, bundled_names};
use std::collections::{HashMap, HashSet};

fn rules(name: &str, options: &[(&str, &str)]) -> Rules {
    Source::open(name).unwrap().check(options).unwrap_or_else(|error| panic!("{error}")).rules
}

fn sorted_steps(position: &mut Position) -> (Option<crate::Outcome>, Vec<Step>) {
    let mut steps = Vec::new();
    let outcome = position.steps_or_rolls(&mut steps);
    steps.sort();
    (outcome, steps)
}

/// Asks for the steps to a few squares, some with steps and some without.
fn compare_targets(position: &mut Position, steps: &[Step], context: &str) {
    let squares = Vec::from_iter(position.game().rules().board.squares.iter());
    let (mut rng, mut found) = (Rng::new(position.key()), Vec::new());
    let reached = steps.get(rng.below(steps.len().max(1))).and_then(|step| step.target());
    for target in reached.into_iter().chain([squares[rng.below(squares.len())]]) {
        position.steps_to(target, &mut found);
        found.sort();
        let expected = Vec::from_iter(steps.iter().copied().filter(|step| step.target() == Some(target)));
        assert_eq!(found, expected, "to {target} in {position} of\n{context}");
    }
}

/// Plays a random game on the walker and on `fast` together, comparing all there is at every step.
fn compare_game(fast: &Game, walker: &Game, rng: &mut Rng, max_steps: usize, context: &str) {
    let (mut position, mut reference) = (fast.start(), walker.start());
    let mut states = Vec::new();
    for _ in 0..max_steps {
        let (outcome, steps) = sorted_steps(&mut reference);
        assert_eq!(sorted_steps(&mut position), (outcome, steps.clone()), "in {reference} of\n{context}");
        assert_eq!(position.margin(), reference.margin(), "in {reference} of\n{context}");
        compare_targets(&mut position, &steps, context);
        if outcome.is_some() {
            break;
        }
        let step = steps[rng.below(steps.len())];
        states.push(position.state().to_vec());
        position.play_unchecked(step);
        reference.play_unchecked(step);
        assert_eq!(position.state(), reference.state(), "{step:?} led to {position}, not {reference}, in\n{context}");
    }
    while let Some(state) = states.pop() {
        position.undo();
        assert_eq!(position.state(), state);
    }
}

/// Takes steps on the walker until it has made one move and has this state.
fn follow_move(reference: &mut Position, state: &[u64]) -> bool {
    sorted_steps(reference).1.into_iter().any(|step| {
        reference.play_unchecked(step);
        let arrived = if reference.is_mid_ply() { follow_move(reference, state) } else { reference.state() == state };
        if !arrived {
            reference.undo();
        }
        arrived
    })
}

/// Replays one playout a move at a time, by cutting it ever later, and checks that the walker allows each move and
/// ends the game at the same point.
fn compare_playout(fast: &Game, walker: &Game, seed: u64, max_plies: u32, context: &str) {
    let (mut position, mut reference) = (fast.start(), walker.start());
    while let Some(setup) = position.is_before_setup().then(|| position.roll(&mut Rng::new(seed))).flatten() {
        [&mut position, &mut reference].into_iter().for_each(|position| position.play_unchecked(setup));
    }
    for plies in 1..=max_plies {
        let expected_plies = if reference.outcome().is_some() { plies - 1 } else { plies };
        if expected_plies == 0 {
            return;
        }
        let playout = position.playout(&mut Rng::new(seed), plies);
        assert_eq!(playout.plies, expected_plies, "after {reference} in\n{context}");
        let end = position.playout_end();
        assert!(
            playout.plies < plies || follow_move(&mut reference, end.state()),
            "no move leads from {reference} to {end} in\n{context}"
        );
        assert_eq!(playout.outcome, reference.outcome(), "in {reference} of\n{context}");
        if playout.plies < plies {
            return;
        }
    }
}

/// Checks along a random game that moves and positions read back as they were written.
fn compare_text(game: &Game, rng: &mut Rng, max_plies: u32, context: &str) {
    let mut position = game.start();
    while position.ply() < max_plies {
        let (text, mut names) = (position.to_string(), position.move_names().unwrap());
        let mut read = game.position(&text).unwrap_or_else(|error| panic!("{error}: {text} in\n{context}"));
        assert_eq!(read.to_string(), text, "{context}");
        if !game.reads_history() && position.plies_left() > 0 && position.check_overflow().is_ok() {
            assert_eq!(
                (read.move_names().unwrap(), read.outcome()),
                (names.clone(), position.outcome()),
                "{text} in\n{context}"
            );
        }
        let moves = position.moves().unwrap();
        names.dedup();
        assert_eq!(names.len(), moves.len(), "two moves share a name in {text} of\n{context}");
        let Some(chosen) = moves.get(rng.below(moves.len())) else { return };
        let name = game.move_name(position.turn(), chosen);
        let name = if position.ply().is_multiple_of(2) { name } else { name.to_uppercase() };
        let played = position.play_named(&name);
        if matches!(played, Err(crate::Error::CellOverflow { .. })) {
            return;
        }
        assert_eq!(played.unwrap(), *chosen, "{name} in {text} of\n{context}");
    }
}

fn conform(name: &str, options: &[(&str, &str)], games: u64, max_plies: u32) {
    let rules = rules(name, options);
    let (fast, walker) = (Game::new(rules.clone()).unwrap(), Game::walked(rules));
    for seed in 0..games {
        compare_game(&fast, &walker, &mut Rng::new(seed), max_plies as usize, name);
        compare_playout(&fast, &walker, seed, max_plies, name);
        compare_text(&fast, &mut Rng::new(seed), max_plies, name);
    }
    let checked = fast.interpreted().unwrap().0;
    compare_game(&checked, &walker, &mut Rng::new(games), 60, name);
    assert_eq!(checked.start().playout(&mut Rng::new(1), max_plies), fast.start().playout(&mut Rng::new(1), max_plies));
}

#[test]
fn bundled_games_conform() {
    for name in bundled_names() {
        conform(name, &[], 2, 160);
    }
}

#[test]
fn games_conform_at_other_sizes() {
    for size in ["5", "9", "10", "13", "26"] {
        conform("breakthrough", &[("size", size)], 1, 100);
        conform("hex", &[("size", size), ("swap", "on")], 1, 130);
    }
    for size in ["2", "3", "4", "13", "19"] {
        conform("go", &[("size", size)], if size.len() == 1 { 20 } else { 1 }, 60);
    }
    conform("othello", &[("size", "4")], 20, 100);
    conform("othello", &[("size", "20")], 1, 30);
    conform("hex", &[("size", "2"), ("swap", "on")], 20, 10);
    conform("queens", &[("size", "26"), ("piece", "pawn")], 1, 30);
    conform("quoridor", &[("size", "3"), ("walls", "3")], 20, 40);
}

#[test]
fn code_without_the_deposit_instruction_plays_the_same_games() {
    for name in ["tic-tac-toe", "othello", "go", "draughts"] {
        let Some(assembler) = Assembler::for_host() else { return };
        let portable = Game::assembled(rules(name, &[]), &assembler.without_deposit()).unwrap();
        let tally = |game: &Game| game.start().playouts(&mut Rng::new(5), 200);
        assert_eq!(tally(&portable), tally(&Game::new(rules(name, &[])).unwrap()), "{name}");
    }
}

/// `BOARDWRIGHT_RANDOM_GAMES` runs more than the usual number.
#[test]
fn playouts_that_only_fill_the_board_end_where_the_walker_does() {
    // A line of 12 is never made, so that board fills.
    for (size, line, games) in [("12", "3", 12), ("13", "5", 3), ("12", "12", 1)] {
        let rules = rules("gomoku", &[("size", size), ("line", line)]);
        let (fast, walker) = (Game::new(rules.clone()).unwrap(), Game::walked(rules));
        assert!(fast.0.filling.is_some() && walker.0.filling.is_none());
        (0..games).for_each(|seed| compare_playout(&fast, &walker, seed, 170, line));
    }
    for (name, size) in [("y", "2"), ("y", "9"), ("havannah", "3"), ("havannah", "5"), ("havannah", "8")] {
        let rules = rules(name, &[("size", size)]);
        let (fast, walker) = (Game::new(rules.clone()).unwrap(), Game::walked(rules));
        assert!(fast.0.filling.is_some());
        (0..10).for_each(|seed| compare_playout(&fast, &walker, seed, 70, name));
        // From the middle of a game, a playout must end just where the walker finds an ending.
        for seed in 0..200 {
            let (mut position, mut rng) = (fast.start(), Rng::new(seed));
            if position.playout(&mut rng, 1 + seed as u32 % 20).outcome.is_some() {
                continue;
            }
            let mut middle = position.playout_end();
            let whole = middle.playout(&mut Rng::new(seed), u32::MAX);
            for (plies, outcome) in [(whole.plies, whole.outcome), (whole.plies - 1, None)] {
                middle.playout(&mut Rng::new(seed), plies);
                let end = middle.playout_end();
                assert_eq!(Position::new(walker.clone(), end.state().to_vec()).outcome(), outcome, "{name}: {end}");
            }
        }
    }
}

#[test]
fn random_rules_conform() {
    let count = std::env::var("BOARDWRIGHT_RANDOM_GAMES").map_or(400, |count| count.parse().unwrap());
    conform_at_random(count, random_rules::generate);
}

#[test]
fn random_rules_with_numbers_stacks_and_chance_conform() {
    let count = std::env::var("BOARDWRIGHT_RANDOM_GAMES").map_or(150, |count| count.parse().unwrap());
    conform_at_random(count, random_rules::cells::generate);
    for seed in 0..count / 3 {
        let text = random_rules::cells::generate(&mut Rng::new(seed));
        let game = Game::walked(Source::from_text("random", &text).check(&[]).unwrap().rules);
        compare_text(&game, &mut Rng::new(seed), 10, &text);
    }
}

fn conform_at_random(count: u64, generate: fn(&mut Rng) -> String) {
    let mut plies = 0;
    for seed in 0..count {
        let text = generate(&mut Rng::new(seed));
        let rules =
            Source::from_text("random", &text).check(&[]).unwrap_or_else(|error| panic!("{error}\n{text}")).rules;
        let (fast, walker) = (Game::new(rules.clone()).unwrap(), Game::walked(rules));
        let checked = fast.interpreted().unwrap().0;
        for (game, round) in [(&checked, 0), (&fast, 1), (&fast, 2)] {
            compare_game(game, &walker, &mut Rng::new(round), 30, &text);
            compare_playout(game, &walker, round, 20, &text);
        }
        let tally = fast.start().playouts(&mut Rng::new(seed), 20);
        plies += tally.plies;
        assert_nothing_impossible_happens(&fast, &text);
        assert_steps_have_names_and_others_reasons(&fast, &text);
    }
    assert!(plies > 100 * count, "most random games should last a while, but they made {plies} plies");
}

/// No two steps share a name, and a reason is found against any move that cannot be played.
fn assert_steps_have_names_and_others_reasons(game: &Game, context: &str) {
    let (mut position, mut rng) = (game.start(), Rng::new(4));
    let squares = Vec::from_iter(game.rules().board.squares.iter());
    for _ in 0..8 {
        let (None, steps) = sorted_steps(&mut position) else { return };
        let names = HashSet::<String>::from_iter(steps.iter().map(|&step| game.move_name(position.turn(), &[step])));
        assert_eq!(names.len(), steps.len(), "in {position} of\n{context}");
        let tried = format!("{}{}", squares[rng.below(squares.len())], squares[rng.below(squares.len())]);
        assert_eq!(
            position.refusal(&tried).is_none(),
            position.clone().play_named(&tried).is_ok(),
            "{tried} in\n{context}"
        );
        position.play_unchecked(steps[rng.below(steps.len())]);
    }
}

/// What the checker warns can never happen must not.
fn assert_nothing_impossible_happens(game: &Game, context: &str) {
    use boardwright_rules::analysis::{Impossible, impossibilities};
    let (impossible, mut rng) = (impossibilities(game.rules()), Rng::new(9));
    for _ in 0..10 {
        let mut position = game.start();
        let happened = loop {
            match sorted_steps(&mut position) {
                (Some(crate::Outcome { reason: crate::Reason::Ending(name), .. }), _) => {
                    break Some(Impossible::Ending(name));
                }
                (Some(_), _) => break None,
                (None, steps) => {
                    let step = steps[rng.below(steps.len())];
                    let played = Impossible::Move(game.rule(position.turn(), step).name);
                    assert!(!impossible.contains(&played), "{played:?} in {position} of\n{context}");
                    position.play_unchecked(step);
                }
            }
        };
        assert!(
            happened.is_none_or(|ending| !impossible.contains(&ending)),
            "{happened:?} in {position} of\n{context}"
        );
    }
}

#[test]
fn playouts_choose_uniformly_among_legal_moves() {
    // Pins and promotions; suicide and a pass; several words of walls; displacements; compulsory jumps.
    let cases = [
        ("chess", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"),
        ("chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
        ("go", "1s1s1s1s1/sssssssss/9/9/9/9/9/SSSSSSSSS/1S1S1S1S1 w"),
        ("kage", "8/8/8/3K4/4k3/8/8/8 w"),
        ("legacy-of-ibis", "abcabak/pp1pppp/7/7/7/PP1PPPP/ABCABAK b"),
        ("breakthrough", "pppppppp/8/8/8/8/1p3p2/PPPPPPPP/8 w"),
        ("draughts", "8/8/8/8/1m3m2/M1M1M1M1/8/8 w"),
    ];
    for (name, text) in cases {
        let mut position = Game::new(rules(name, &[])).unwrap().position(text).unwrap();
        let (moves, each, mut rng) = (position.moves().unwrap().len(), 300, Rng::new(3));
        let mut counts: HashMap<u64, f64> = HashMap::new();
        for _ in 0..moves * each {
            position.playout(&mut rng, 1);
            *counts.entry(position.playout_end().key()).or_default() += 1.0;
        }
        assert_eq!(counts.len(), moves, "{name}");
        let chi_squared: f64 = counts.values().map(|count| (count - each as f64).powi(2) / each as f64).sum();
        assert!(
            chi_squared < moves as f64 + 5.0 * (2.0 * moves as f64).sqrt(),
            "{name}: {chi_squared} for {moves} moves"
        );
    }
}

#[test]
fn rolls_follow_their_weights() {
    let text = "board 1 x 1\ndie a = 1..3 weighted (1, 2, 5), b = 1..3 weighted (1, 2, 5)\ncounter total\nmove throw: roll a, b in any order \
        then add 10 * a + b to total\ndraw when total > 0";
    let rules = Source::from_text("dice", text).check(&[]).unwrap().rules;
    for game in [Game::new(rules.clone()).unwrap(), Game::walked(rules)] {
        let (mut position, mut rng, mut rolls) = (game.start(), Rng::new(1), Vec::new());
        position.rolls(&mut rolls);
        let mut in_64ths = Vec::from_iter(rolls.iter().map(|roll| (64.0 * roll.chance).round() as u32));
        in_64ths.sort_unstable();
        assert_eq!(in_64ths, [1, 4, 4, 10, 20, 25]);
        let mut counts = [HashMap::<u64, f64>::new(), HashMap::new()];
        let key_after = |step| {
            let mut after = game.start();
            after.play_unchecked(step);
            after.key()
        };
        for _ in 0..12_000 {
            position.playout(&mut rng, 1);
            *counts[0].entry(position.playout_end().key()).or_default() += 1.0;
            *counts[1].entry(key_after(position.roll(&mut rng).unwrap())).or_default() += 1.0;
        }
        for counts in counts {
            let error = |roll: &crate::Roll| {
                (counts[&key_after(roll.step)] - 12e3 * roll.chance).powi(2) / (12e3 * roll.chance)
            };
            assert!(rolls.iter().map(error).sum::<f64>() < 21.0, "{counts:?}");
        }
    }
}

#[test]
fn a_step_from_elsewhere_stays_within_the_state() {
    for name in ["chess", "amazons", "quoridor", "go"] {
        let (game, mut rng) = (Game::walked(rules(name, &[])).interpreted().unwrap().0, Rng::new(2));
        let mut position = game.start();
        for _ in 0..200 {
            position.play_unchecked(Step::from_bits(rng.next_u64() & !(0x3f0 << Step::RULE_SHIFT)));
            position.outcome();
            let board = &game.rules().board;
            let colour = game.0.layout.read_plane(position.state(), game.0.layout.colours[0], board);
            assert_eq!(
                position.state()[game.0.layout.colours[0]..][..game.0.layout.grid.words],
                game.0.layout.grid.pack(colour)
            );
        }
    }
}
