//! A Simplified Boardgame in the rules language, since only that can be extended.

use crate::writing::quotable;
use boardwright_engine::Game;
use boardwright_rules::analysis::Term;
use boardwright_rules::{Action, Cond, Number, Occupants, Path, Player, Rules, Set, Verdict};

/// A name for each letter.
const NAMES: [&str; 26] = [
    "archer", "bearer", "charger", "dancer", "elder", "fencer", "giant", "hunter", "imp", "juggler", "king", "lion",
    "mage", "nomad", "oracle", "pawn", "queen", "raider", "scout", "templar", "usher", "viper", "wizard", "xebec",
    "yeoman", "zealot",
];

/// The rules must have been read from an SBG file.
pub fn translated(rules: &Rules) -> String {
    let title = quotable(&rules.name);
    let mut lines = vec![format!("game \"{title}\"\n\nboard {} x {}\n", rules.board.width, rules.board.height)];
    for (kind, declared) in rules.kinds.iter().enumerate() {
        let path_of = |me: Player| {
            rules.turn(me).moves.iter().find_map(|rule| match &rule.action {
                Action::Go { kind: mover, path, .. } if *mover == kind => Some(path_text(rules, me, path, "\n    | ")),
                _ => None,
            })
        };
        let goes = for_each_player(path_of, "").map_or(String::new(), |path| format!(" goes {path}"));
        lines.push(format!("piece {} {}{goes}", name(rules, kind), declared.letter));
    }
    let position = Game::walked(rules.clone()).start().to_string();
    lines.push(format!("\nstart \"{}\"\n", position.split(' ').next().unwrap_or_default()));
    for (ending, is_arrival) in [("arrival", true), ("attrition", false)] {
        let wins = for_each_player(|me| goals(rules, me, is_arrival), "off");
        lines.extend(wins.map(|when| format!("win {ending} when {when}")));
    }
    let draw = rules.turn(Player::First).endings.iter().find(|ending| ending.verdict == Verdict::Draw);
    lines
        .extend(draw.and_then(|draw| bound(&draw.when)).map(|plies| format!("draw too-long when after {plies} plies")));
    lines.push(format!("lose blocked when no moves\nlimit {} plies\n", rules.ply_limit));
    lines.join("\n")
}

fn name(rules: &Rules, kind: usize) -> &'static str {
    NAMES[usize::from(rules.kinds[kind].letter as u8 - b'A')]
}

/// One text if it is the same for both players, and `None` if neither has any.
fn for_each_player(text: impl Fn(Player) -> Option<String>, nothing: &str) -> Option<String> {
    match Player::BOTH.map(text) {
        [first, second] if first == second => first,
        texts => {
            let [first, second] = texts.map(|text| text.unwrap_or_else(|| nothing.into()));
            Some(format!("(if first then ({first}) else ({second}))"))
        }
    }
}

fn path_text(rules: &Rules, me: Player, path: &Path, or: &str) -> String {
    let inner = |part: &Path| match path_text(rules, me, part, " | ") {
        text if matches!(part, Path::Choice(_)) => format!("({text})"),
        text => text,
    };
    match path {
        Path::Step(step) => {
            let seen = rules.board.offset_for(me, *step);
            format!("step({}, {})", seen.dx, seen.dy)
        }
        Path::Test(Set::Holding(held)) => {
            let sides = [me, me.opponent()].map(|player| Occupants::owned_by(Some(player)));
            let sorts = [(Occupants::EMPTY, "empty"), (sides[0], "mine"), (sides[1], "theirs")];
            let held: Vec<&str> = sorts.into_iter().filter(|sort| held.meets(sort.0)).map(|sort| sort.1).collect();
            format!("[{}]", held.join(" or "))
        }
        Path::Sequence(parts) if !parts.is_empty() => parts.iter().map(inner).collect::<Vec<_>>().join(" "),
        Path::Choice(parts) if !parts.is_empty() => parts.iter().map(inner).collect::<Vec<_>>().join(or),
        Path::Repeat(body) => format!("({})*", path_text(rules, me, body, " | ")),
        Path::Choice(_) => "[nothing]".into(),
        Path::Test(_) | Path::Sequence(_) => "[all]".into(),
    }
}

/// The player's ways to win by reaching squares, or those by the opponent's losses.
fn goals(rules: &Rules, me: Player, is_arrival: bool) -> Option<String> {
    let goal = |when: &Cond| {
        let (mut kind, mut squares) = (None, None);
        Term::Cond(when).all(&mut |term| {
            match term {
                Term::Set(Set::Holding(held)) => {
                    kind = (0..rules.kinds.len()).find(|&kind| held.meets(Occupants::of_kind(kind)))
                }
                Term::Set(Set::Fixed(goal)) => squares = Some(rules.board.squares_for(me, **goal)),
                _ => {}
            }
            true
        });
        match (name(rules, kind?), squares) {
            (name, Some(squares)) if is_arrival => Some(format!(
                "my {name} on my ({})",
                squares.iter().map(|at| at.to_string()).collect::<Vec<_>>().join(" ")
            )),
            (name, None) if !is_arrival => Some(format!("count(their {name}) <= {}", bound(when).unwrap_or(0))),
            _ => None,
        }
    };
    let wins = rules.turn(me).endings.iter().filter(|ending| ending.verdict == Verdict::Win(me));
    Some(wins.filter_map(|ending| goal(&ending.when)).collect::<Vec<_>>().join(" or ")).filter(|text| !text.is_empty())
}

/// The greatest number that a condition mentions.
fn bound(cond: &Cond) -> Option<i64> {
    let mut greatest = None;
    Term::Cond(cond).all(&mut |term| {
        if let Term::Number(&Number::Fixed(value)) = term {
            greatest = greatest.max(Some(value));
        }
        true
    });
    greatest
}

#[cfg(test)]
mod tests {
    use super::*;
    use boardwright_engine::Rng;
    use boardwright_rules::Source;

    const UNEVEN: &str = "<<Uneven>>
        <BOARD> 5 6  |k.r.b| |ppp..| |.....| |.....| |.PPPP| |RB..K|
        <PIECES>
        P (0,1,e) + (1,1,p) + (-1,1,p) &
        p (0,1,e) + (1,0,e) + (0,1,p) &
        R (0,1,e)^*((0,1,e) + (0,1,p)) + (1,0,w)(1,0,e) + (-1,0,e)^2 &
        B (1,1,e)^*(1,1,p) + (-1,1,e) + (1,-2,e) &
        K (1,0,e) + (-1,0,e) + (0,1,e) + (0,1,p) &
        <GOALS> 30 & @P 0 5, 1 5 & @p 4 0 & #K 0 & #k 0 & #p 1 &";

    #[test]
    fn a_translation_plays_as_its_sbg_file_does() {
        let rules = Source::from_text("uneven.sbg", UNEVEN).check(&[]).unwrap().rules;
        let translation = Source::from_text("uneven.bw", &translated(&rules)).check(&[]).unwrap().rules;
        let (games, rng, mut winners) = ([rules, translation].map(Game::walked), &mut Rng::new(1), Vec::new());
        for _ in 0..100 {
            let (mut positions, mut steps) = (games.each_ref().map(Game::start), [Vec::new(), Vec::new()]);
            winners.push(loop {
                let [a, b] =
                    [0, 1].map(|side| positions[side].steps_or_rolls(&mut steps[side]).map(|outcome| outcome.winner));
                assert!(a == b && steps[0] == steps[1], "{}", positions[0]);
                if let Some(winner) = a {
                    break winner;
                }
                let step = steps[0][rng.below(steps[0].len())];
                positions.iter_mut().for_each(|position| position.play_unchecked(step));
            });
        }
        assert!([None, Some(Player::First), Some(Player::Second)].iter().all(|winner| winners.contains(winner)));
    }
}
