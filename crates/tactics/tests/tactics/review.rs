use super::game;
use boardwright_engine::{Line, Rng, Step};
use boardwright_players::{AlphaBeta, Analysis, Decision, Entrant, Forfeit, Found, Report, SearchLimits};
use boardwright_records::Games;
use boardwright_rules::Player;
use boardwright_tactics::{Drill, Expert, Review, Reviewers, Tactics};
use boardwright_work::Context;
use std::collections::BTreeMap;

const GAMES: &str = r#"
[White "<b>me"] [Black "finds"] 1. e4 e5 2. Nf3 Qh4 3. Nxh4 *
[White "<b>me"] [Black "misses"] 1. e4 e5 2. Nf3 Qg5 3. a3 *
[White "<b>me"] [Black "mated"] 1. f3 e5 2. g4 Qh4# 0-1
[White "<b>me"] [Black "recaptures"] 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 *
"#;
const MISSED_QUEEN: &str = "[White \"me\"] 1. e4 e5 2. Nf3 Qg5 3. a3 *\n";

fn search(depth: u32) -> AlphaBeta {
    AlphaBeta::new(SearchLimits { depth: Some(depth), ..SearchLimits::NONE }, None)
}

fn engine(depth: u32) -> Entrant {
    Entrant::new("alphabeta", move || Ok(search(depth)))
}

/// White's review.
fn review_by(thorough: Entrant, games: &str) -> Review {
    let chess = game("chess");
    let games = Games::read(std::io::Cursor::new(games.to_owned()), "typed", &chess).unwrap();
    let games = games.map(|game| (game.unwrap(), Player::First)).collect();
    let reviewers =
        Reviewers { screens: vec![engine(3)], thorough, counts_material: true, examiner: Some(engine(5)), seed: 1 };
    Review::new(Expert::new(Tactics::for_review(&chess)), games, &reviewers, Context::unlimited()).unwrap()
}

fn review(games: &str) -> Review {
    review_by(engine(4), games)
}

fn from(position: &str, moves: &str) -> Review {
    review(&format!("[White \"me\"] [FEN \"{position}\"] {moves} *"))
}

fn file(review: &Review, name: &str) -> String {
    BTreeMap::from_iter(review.files()).remove(name).unwrap()
}

/// The title of each puzzle.
fn lessons(review: &Review) -> Vec<String> {
    let title = |line: &str| Some(line.strip_prefix("[Event \"")?.strip_suffix("\"]")?.to_owned());
    file(review, "puzzles.pgn").lines().filter_map(title).collect()
}

/// The names of the moves that solve a drill.
fn accepted(drill: &Drill) -> Vec<String> {
    let chess = game("chess");
    let mut line = Line::new(&chess, Some(&drill.position)).unwrap();
    let mut moves = line.position.moves().unwrap();
    moves.retain(|answer| drill.is_solved_by(&mut line, answer, &engine(3), Context::unlimited()).unwrap());
    moves.iter().map(|answer| chess.move_name(Player::First, answer)).collect()
}

#[test]
fn a_review_tells_finds_misses_and_falls_apart() {
    let review = review(GAMES);
    let json = review.to_json();
    let counts = json["patterns"].as_array().unwrap().iter().map(|pattern| {
        let own = ["found", "missed", "fell_for"].map(|key| pattern["player"][key].as_u64().unwrap());
        (pattern["name"].as_str().unwrap(), own)
    });
    let counts: Vec<_> = counts.filter(|(_, own)| *own != [0; 3]).collect();
    assert_eq!(counts, [("win-at-once", [0, 0, 1]), ("hanging-piece", [1, 1, 0])]);

    let page = file(&review, "index.html");
    assert!(page.contains("missed 3.Nxg5") && !page.contains("<b>me"));
    let puzzles = Games::read(std::io::Cursor::new(file(&review, "puzzles.pgn")), "puzzles", &game("chess")).unwrap();
    assert_eq!(Vec::from_iter(puzzles.map(|puzzle| puzzle.unwrap().start.unwrap().ply())), [4, 2]);
}

#[test]
fn an_even_trade_is_no_hanging_piece() {
    // White could have won the rook, and trades knights instead.
    let review = from("r3k3/pp3ppp/5n2/3N4/8/8/PP3PPP/4K2R w - - 0 1", "1. Nxf6+ gxf6");
    assert_eq!(lessons(&review), [""; 0]);
    let review = from("r7/pp1k1ppp/5n2/3N4/8/8/PP3PPP/4K2R w - - 0 1", "1. h3 Nxd5");
    assert_eq!(lessons(&review), ["Fell for: hanging piece"]);
}

#[test]
fn an_allowed_mate_is_the_lesson_whatever_else_happened() {
    // White passes over a free knight, and Black mates by capturing a bishop that is left undefended.
    let review = from("3r2k1/5ppp/2n5/8/8/8/1P3PPP/R2B2K1 b - - 0 1", "1... Na5 2. Ra4 Rxd1#");
    assert_eq!(lessons(&review), ["Fell for: win at once"]);
}

#[test]
fn a_longer_mate_is_named_though_the_opponent_missed_it() {
    let review = from("3r2k1/3r1ppp/8/8/8/8/5PPP/RR4K1 w - - 0 1", "1. Ra6 h6");
    assert_eq!(lessons(&review), ["Fell for: forced win"]);
    let page = file(&review, "index.html");
    assert!(page.contains("allowed mate in 2: 1…Rd1+ (green) 2.Rxd1 Rxd1#. It went unpunished."), "{page}");
    let side = &review.to_json()["patterns"][3]["player"];
    assert_eq!([&side["allowed"], &side["fell_for"]], [1, 0]);
}

#[test]
fn one_position_is_one_drill_and_one_puzzle() {
    let later = "[White \"me\"] 1. Nf3 Nf6 2. Ng1 Ng8 3. e4 e5 4. Nf3 Qg5 5. h3 *\n";
    let review = review(&[MISSED_QUEEN, later].concat());
    assert_eq!((review.drills().len(), lessons(&review).len()), (1, 1));
    assert_eq!(review.to_json()["patterns"][1]["player"]["missed"], 2);
    // White's move both misses a queen and loses one.
    let review = from("2q3k1/p4pp1/7p/8/8/7P/P4PP1/3Q2K1 b - - 0 1", "1... Qd7 2. g3 Qxd1+");
    assert_eq!((review.drills().len(), lessons(&review).len()), (1, 1));
}

#[test]
fn material_alone_faults_no_move_in_a_drawn_endgame() {
    let review = from("8/8/6k1/1K6/8/3n4/5B2/8 w - - 0 1", "1. Ka4 Nxf2");
    assert_eq!(lessons(&review), [""; 0]);
}

#[test]
fn a_position_is_judged_as_its_puzzle_shows_it_whatever_was_repeated() {
    // White is a queen up. The last Ng1 leaves a pawn, and lets Black draw by repetition, as the puzzle would not.
    let position = "rnb1kbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1";
    assert_eq!(lessons(&from(position, "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Nxe4")), [""; 0]);
}

#[test]
fn a_lost_game_gives_no_drill() {
    let review = from("3r2k1/2q2ppp/8/8/8/8/5PPP/6K1 w - - 0 1", "1. Kh1 Rd1#");
    assert_eq!((review.drills().len(), lessons(&review).len()), (0, 0));
}

#[test]
fn a_drill_has_few_answers_and_accepts_only_those() {
    let drills = review(GAMES).drills();
    // Nearly any move avoids the fool's mate, so that is no drill.
    assert_eq!(Vec::from_iter(drills.iter().map(accepted)), [["f3g5"]]);
    let twice = from("4k3/pp4pp/8/q7/8/2N1N3/PP4PP/1K6 b - - 0 1", "1... Qd5 2. a3").drills();
    let mut answers = accepted(&twice[0]);
    answers.sort();
    assert_eq!(answers, ["c3d5", "e3d5"]);

    let mut stored = serde_json::to_value(&twice[0]).unwrap();
    stored.as_object_mut().unwrap().retain(|key, _| !["answers", "lesson", "is_unpunished"].contains(&key.as_str()));
    assert_eq!(accepted(&serde_json::from_value(stored).unwrap()), accepted(&twice[0]));
}

#[test]
fn an_engine_that_searches_every_move_whatever_it_is_asked_can_review() {
    struct Heedless(AlphaBeta);
    impl boardwright_players::Player for Heedless {
        fn search(&mut self, _: &mut Line, _: &[Step], _: &mut Rng, _: &Context, _: Report) -> Result<Found, Forfeit> {
            unreachable!("an analyst asks for whole moves")
        }

        fn analyse(
            &mut self,
            line: &mut Line,
            rng: &mut Rng,
            context: &Context,
            _: Analysis,
        ) -> Result<Decision, Forfeit> {
            self.0.decide(line, rng, context)
        }
    }
    let drills = review_by(Entrant::new("heedless", || Ok(Heedless(search(2)))), MISSED_QUEEN).drills();
    assert_eq!(drills[0].answers, ["f3g5"]);
}

#[test]
fn nothing_is_claimed_from_one_game() {
    let review = review("[White \"me\"] 1. e4 e5 2. Nf3 Nc6 3. Ng5 Qxg5 4. d4 Qe3+ 5. fxe3 a6 6. Qg4 d6 7. a3 Bxg4 *");
    let (advice, page) = (review.advice(), file(&review, "index.html"));
    assert!(!advice.is_empty());
    assert!(advice.iter().all(|own| !own.is_praise && own.evidence.ends_with("too little to show a habit.")));
    for claim in ["often than", "100 games", ">100%", "class=\"flagged", "class=\"better"] {
        assert!(!page.contains(claim), "{claim}");
    }
    assert!(review.to_json()["patterns"][1]["player"]["falls_a_game"].is_null());
}
