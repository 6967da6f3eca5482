//! The chapters that a quick study leaves out, and puzzles.

use super::*;
use boardwright_players::solve;
use boardwright_study::Effort;

const RACE: &str = "game \"<b>Race\"
board 4 x 6
piece runner
start runner on ranks 1..2
move advance: runner goes forward [empty]
move slant: runner goes forward-diagonal [not mine]
win when my runner on last rank
lose when no moves";

fn above_quick(subject: Subject) -> (Study, String) {
    let budget = Budget { work: Effort::Quick.budget().work + 1, max_simulations: 64, ..SETTINGS.budget };
    let mut report = boardwright_study::run(&[subject], Settings { budget, ..SETTINGS }, Context::unlimited());
    let mut stored = Report::from_json(&report.to_json()).unwrap();
    assert!(!stored.to_html().contains("NaN"));
    stored.studies[0].bundle = report.studies[0].bundle.clone();
    let page = stored.to_html();
    assert!(page == report.to_html());
    (report.studies.remove(0), page)
}

#[test]
fn a_quick_study_leaves_them_out() {
    let study = study(written(RACE));
    assert!(study.what_wins.is_none() && study.game_tree.is_none() && study.tactics.is_none());
}

#[test]
fn a_game_whose_pieces_move_has_a_tree_that_fills_its_picture_and_lessons_that_are_not_wins_at_once() {
    let (study, page) = above_quick(written(RACE));
    let tree = study.game_tree.unwrap();
    let firsts =
        (1..tree.parent.len()).filter(|&tile| tree.parent[tile] == 0).map(|tile| tree.places[tree.place[tile]]);
    assert!(
        tree.packed && firsts.clone().count() == 10 && firsts.map(|[.., wide, high]| wide * high).sum::<f64>() > 0.85
    );

    let learned = study.what_wins.unwrap();
    assert!(learned.stages.iter().any(|stage| stage.pieces[0].value > Some(0.05)), "{learned:?}");
    let mut squares = learned.stages.iter().flat_map(|stage| stage.pieces[0].squares.keys());
    assert!(squares.all(|square| !square.ends_with('5')), "a runner on the fifth rank wins at once");
    assert!(page.contains("Where your runner stands well") && !page.contains("<b>Race"));
}

#[test]
fn a_small_games_tree_is_exact_and_its_tactics_are_learned() {
    let (study, page) = above_quick(bundled("tic-tac-toe", &[]));
    let tree = study.game_tree.unwrap();
    let value = |moves: &str| tree.value[tree.moves.iter().position(|known| known == moves).unwrap()];
    assert!(tree.exact && !tree.packed);
    assert_eq!([value("b2"), value("b2 a1"), value("b2 b1")], [0.5, 0.5, 1.0]);
    let digest = study.tactics.unwrap();
    assert!(digest.top1.value > digest.chance.value && page.contains("<h2>Tactics</h2>"), "{}", digest.file);
}

#[test]
fn each_puzzle_has_one_solution() {
    let subject = written(RACE);
    let study = study_with(subject.clone(), Budget { work: 2_000, ..SETTINGS.budget });
    assert!(!study.puzzles.is_empty());
    for puzzle in study.puzzles {
        let mut position = subject.start.game().position(&puzzle.position).unwrap();
        let mover = position.turn();
        let wins = position.move_names().unwrap().into_iter().filter(|name| {
            let mut after = position.clone();
            after.play_named(name).unwrap();
            let solved = solve(&mut after, 1 << 20, Context::unlimited()).solved.unwrap();
            let is_quick = solved.win_in.is_some_and(|plies| plies < puzzle.plies);
            solved.winner == Some(mover) && (puzzle.only_win || is_quick)
        });
        assert_eq!(wins.collect::<Vec<_>>(), [puzzle.solution], "{}", puzzle.position);
    }
}
