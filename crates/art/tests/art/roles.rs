use crate::{assert_near, bundled, written};
use boardwright_art::{Strategic, references, roles};

/// As published, but for the bishop's `s_ba` (printed 1) and the pawn's `s_lm` (printed 2.48).
#[test]
fn simple_chess_has_the_published_table() {
    let table = [
        [0.5, 0.66, 1.0, 0.0, 0.55, 6.0, 2.17, 1.28, 1.28],
        [0.13, 0.5, 0.0, 0.0, 1.0, 5.0, 5.25, 2.24, 2.24],
        [0.13, 0.5, 0.0, 0.0, 0.5, 2.0, 8.75, 1.41, 5.66],
        [0.13, 0.5, 0.0, 0.0, 1.0, 2.0, 14.0, 1.0, 4.0],
        [0.06, 0.5, 0.0, 0.0, 1.0, 2.0, 22.75, 1.21, 4.83],
        [0.06, 0.5, 0.0, 1.0, 1.0, 7.0, 6.56, 1.21, 1.21],
    ];
    let rules = bundled("simple-chess");
    for (kind, row) in table.iter().enumerate() {
        assert_near(&Strategic::of(&rules, kind).0, row, 0.01);
    }
}

#[test]
fn a_chess_piece_is_its_own_only_relative() {
    let rules = bundled("simple-chess");
    for (role, chess) in roles(&rules, f64::INFINITY).iter().zip(references()) {
        assert_eq!((rules.kinds[role.kind].name.as_str(), role.target), (chess.name, chess.visual));
    }
}

#[test]
fn the_threshold_runs_from_the_closest_piece_to_all() {
    let rules = bundled("legacy-of-ibis");
    for (threshold, count) in [(1.0, 1), (f64::INFINITY, 6)] {
        for role in roles(&rules, threshold) {
            assert_eq!(role.closest_first().count(), count);
            assert_near(&[role.relatives.iter().sum()], &[1.0], 1e-12);
        }
    }
}

#[test]
fn a_piece_is_measured_for_the_side_that_has_it() {
    let rules = written(
        "board 4 x 4\npiece hound goes forward\npiece fox goes diagonal\npiece flag\n\
         start first hound on rank 1, second fox on a4",
    );
    assert_near(&Strategic::of(&rules, 1).0[4..7], &[0.5, 3.0, 2.25], 1e-12);
    assert_eq!(Strategic::of(&rules, 1).share_of_army(), 1.0);
    assert_eq!(Strategic::of(&rules, 2).0, [0.0, 0.0, 0.0, 0.0, 1.0 / 16.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn every_step_between_hexagons_is_one_long() {
    let rules = written("board hexagon 3\npiece bee goes adjacent\nstart bee on rank 1");
    assert_near(&Strategic::of(&rules, 0).0[7..], &[1.0, 1.0], 1e-12);
}

#[test]
fn a_piece_with_no_other_to_be_measured_against_is_related_by_its_moves() {
    let closest = |rules| {
        Vec::from_iter(roles(&rules, 1.6).iter().map(|role| role.closest_first().next().map(|(chess, _)| chess.name)))
    };
    for (betza, name) in [("N", "knight"), ("B", "bishop"), ("R", "rook"), ("Q", "queen"), ("K", "king")] {
        let lone = format!("board 8 x 8\npiece x goes \"{betza}\"\nstart x on rank 1");
        assert_eq!(closest(written(&lone)), [Some(name)]);
        let pair = format!("{lone}\npiece y goes \"N\"\nstart y on rank 2");
        assert_eq!(closest(written(&pair)), [Some(name), Some("knight")]);
    }
    assert_eq!(closest(bundled("breakthrough")), [Some("pawn")]);
    assert_eq!(closest(bundled("amazons")), [Some("queen")]);
    assert_eq!(closest(bundled("go")), [None]);
}

#[test]
fn each_piece_of_chess_moves_most_like_itself() {
    let rules = bundled("chess");
    for role in roles(&rules, 1.6) {
        assert_eq!(role.moves_like(1.6).next().unwrap().0.name, rules.kinds[role.kind].name);
    }
}
