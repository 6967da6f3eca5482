//! Chess against `cozy-chess`, over seeded random games.

use crate::common;
use boardwright_engine::Rng;
use cozy_chess::util::display_uci_move;
use cozy_chess::{BitBoard, Board, Color, Move, Piece};

fn legal_moves(board: &Board) -> Vec<(String, Move)> {
    let mut moves = Vec::new();
    board.generate_moves(|batch| {
        moves.extend(batch.into_iter().map(|legal| (display_uci_move(board, legal).to_string(), legal)));
        false
    });
    moves.sort_by(|a, b| a.0.cmp(&b.0));
    moves
}

fn expected_result(boards: &[Board]) -> &'static str {
    let board = &boards[boards.len() - 1];
    let (knights, bishops) = (board.pieces(Piece::Knight), board.pieces(Piece::Bishop));
    let only_minors = board.occupied() == board.pieces(Piece::King) | knights | bishops;
    let on_one_colour = bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES);
    match (legal_moves(board).is_empty(), board.checkers().is_empty(), board.side_to_move()) {
        (true, false, Color::White) => "second checkmate",
        (true, false, Color::Black) => "first checkmate",
        (true, true, _) => "draw stalemate",
        _ if boards.iter().filter(|earlier| earlier.same_position(board)).count() >= 3 => "draw repetition",
        _ if board.halfmove_clock() >= 100 => "draw fifty-moves",
        _ if only_minors && ((knights | bishops).len() <= 1 || knights.is_empty() && on_one_colour) => {
            "draw insufficient-material"
        }
        _ => "",
    }
}

#[test]
fn moves_and_results_agree() {
    let (game, mut rng) = (common::game("chess"), Rng::new(1));
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..300 {
        let (mut position, mut boards) = (game.start(), vec![Board::default()]);
        loop {
            let (mut board, result) = (boards[boards.len() - 1].clone(), expected_result(&boards));
            assert_eq!(common::result(position.clone()), result, "{board}");
            if !result.is_empty() {
                seen.insert(result);
                break;
            }
            let moves = legal_moves(&board);
            assert_eq!(
                position.move_names().unwrap(),
                moves.iter().map(|legal| legal.0.clone()).collect::<Vec<_>>(),
                "{board}"
            );
            // cozy-chess writes an en passant square after every double step, and reading drops an idle one.
            assert_eq!(game.position(&board.to_string()).unwrap().to_string(), position.to_string());
            let (name, chosen) = &moves[rng.below(moves.len())];
            position.play_named(name).unwrap();
            board.play(*chosen);
            boards.push(board);
        }
    }
    assert_eq!(seen.len(), 6, "every result should have come up: {seen:?}");
}
