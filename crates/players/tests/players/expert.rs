use super::{after, bundled, name, steps};
use boardwright_engine::{Position, Rng};
use boardwright_players::{Expert, StepSearch};
use boardwright_rules::Source;
use std::sync::atomic::AtomicBool;

/// The step that a knowledge file chooses, and the rule that chose it.
fn advice(game: &str, knowledge: &Source, mut position: Position) -> String {
    let mut expert = Expert::new(Source::open(game).unwrap().knowledge(&[], knowledge).unwrap().into());
    let legal = steps(&mut position);
    let found = expert.search(&mut position, &legal, &mut Rng::new(1), &AtomicBool::new(false));
    format!("{} {}", name(&position, found.step), found.reason.unwrap())
}

#[test]
fn the_general_rules_win_block_and_give_nothing_away() {
    let general = Source::bundled_knowledge("general").unwrap();
    let in_four = |moves| advice("connect-four", &general, after(bundled("connect-four", &[]), moves));
    assert_eq!(in_four("a1 b1 a2 b2 a3 b3"), "a4 win-now");
    assert_eq!(in_four("a1 b1 a2 b2 a3"), "a4 stop-a-win");
    let wary = in_four("a1 b1 c1 a2 g1 b2 g2 c2");
    assert!(wary.ends_with("do-not-allow-a-win") && !wary.starts_with("d1"), "{wary}");
    assert!(in_four("").ends_with("no rule applies"));
}

#[test]
fn a_win_by_several_steps_is_seen() {
    let position = bundled("draughts", &[]).game().position("8/8/5m2/8/3m4/2M1M3/8/8 w").unwrap();
    assert_eq!(advice("draughts", &Source::bundled_knowledge("general").unwrap(), position), "c3e5 win-now");
}

#[test]
fn rules_speak_the_game_s_own_words() {
    let knowledge = Source::from_text(
        "mine.know",
        "let corners = a1 a8 h1 h8\navoid edge: when target on rim and not target on corners\n\
         rule starve: by place, leaving count(mine) >= 3, least count(their playable), most count(target and file d)",
    );
    assert_eq!(advice("othello", &knowledge, after(bundled("othello", &[]), "d3")), "c3 starve");
}

#[test]
fn faults_in_a_knowledge_file_name_its_line() {
    let said = |text| {
        Source::open("kage").unwrap().knowledge(&[], &Source::from_text("my.know", text)).unwrap_err().to_string()
    };
    assert!(
        said("\nrule a: by biuld").contains("my.know:2:12")
            && said("rule a: by biuld").contains("did you mean `build`?")
    );
    assert!(said("rule a: win").contains("did you mean `wins`?"));
    assert!(said("piece rook").contains("a knowledge file has only"));
    assert!(said("reward king in hand").contains("never has that piece in hand"));
}
