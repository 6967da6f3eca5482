//! How the game ends, and how it is scored.

use super::settled::Changes;
use crate::sheet::{Block, Item};
use crate::speaker::Speaker;
use boardwright_engine::Game;
use boardwright_report::words::{count, heading, sentence};
use boardwright_rules::analysis::possible_occupants;
use boardwright_rules::{Action, Cond, Effect, Ending, MoveRule, Number, Occupants, Player, Rules, Verdict};

pub fn blocks(speaker: &Speaker) -> Vec<Block> {
    let endings = reachable(speaker);
    let heading = match endings.len() {
        1 => "After each of your moves:",
        _ => "After each of your moves, the first of these that applies ends the game:",
    };
    let list = Block::list(true, endings.iter().map(|ending| item(speaker, ending)).collect());
    let mut blocks: Vec<Block> = list.into_iter().flat_map(|list| [Block::Paragraph(heading.into()), list]).collect();
    let is_scored =
        speaker.rules.turns.iter().flat_map(|turn| &turn.endings).any(|ending| ending.verdict == Verdict::ByScore);
    blocks.extend(score(speaker).filter(|_| is_scored).map(Block::Paragraph));
    let notes = notes(speaker, &endings);
    blocks.extend((!notes.is_empty()).then(|| Block::Paragraph(notes.join(" "))));
    blocks
}

/// The endings that one of this player's moves could bring about, with neighbours that differ only in when they apply
/// made one.
fn reachable(speaker: &Speaker) -> Vec<Ending> {
    let (rules, changes) = (speaker.rules, Changes::of(speaker));
    let all = &rules.turn(speaker.me).endings;
    let mut endings = Vec::<Ending>::new();
    for (index, ending) in all.iter().enumerate() {
        let asks_the_same = |other: &Ending| match (&other.when, &ending.when) {
            (Cond::And(a, b), Cond::And(c, d)) if (a, b) == (d, c) => true,
            (own, when) => own == when,
        };
        // What ends the game after either player's move did not hold before this one.
        let was_false = rules.turns.iter().all(|turn| turn.endings.iter().any(asks_the_same));
        let is_moot = !can_hold(speaker, &ending.when) || was_false && !changes.can_make(&ending.when, true);
        match endings.last_mut() {
            _ if is_moot || all[..index].iter().any(asks_the_same) => {}
            Some(last) if (last.name, last.verdict) == (ending.name, ending.verdict) => {
                last.when = last.when.clone().or(ending.when.clone());
            }
            _ => endings.push(ending.clone()),
        }
    }
    endings
}

fn can_hold(speaker: &Speaker, cond: &Cond) -> bool {
    match cond {
        Cond::Fixed(holds) => *holds,
        Cond::Stuck(player) => !speaker.is_surely_next(player.opponent()),
        Cond::And(a, b) => can_hold(speaker, a) && can_hold(speaker, b),
        Cond::Or(a, b) => can_hold(speaker, a) || can_hold(speaker, b),
        _ => true,
    }
}

fn item(speaker: &Speaker, ending: &Ending) -> Item {
    let result = match (ending.verdict, speaker.rules.turns.len() == 1) {
        (Verdict::Win(Player::First), true) => "you have solved the puzzle",
        (Verdict::Win(_), true) => "you have failed",
        (Verdict::Win(winner), false) if winner == speaker.me => "you win",
        (Verdict::Win(_), false) => "you lose",
        (Verdict::Draw, _) => "the game is drawn",
        (Verdict::ByScore, _) => "the game is scored",
    };
    let text = match &ending.when {
        &Cond::ALWAYS => result.into(),
        when => format!("{result} if {}", speaker.condition(when)),
    };
    // An ending that its author did not name is called by its own words, which would only be said twice.
    let name = &speaker.rules.ending_names[ending.name];
    Item { label: (!name.contains(' ')).then(|| heading(name)), text: speaker.beside_sentence(name, sentence(&text)) }
}

fn score(speaker: &Speaker) -> Option<String> {
    let scoring = speaker.rules.scoring.as_ref()?;
    let bonus = match (scoring.bonus, speaker.rules.turns.len()) {
        (0.0, _) => String::new(),
        (bonus, 1) => format!(" Add {bonus} to it."),
        (bonus, _) => {
            let favoured = speaker.rules.called(if bonus > 0.0 { Player::First } else { Player::Second });
            format!(" {}", sentence(&format!("{favoured} adds {}", bonus.abs())))
        }
    };
    if speaker.rules.turns.len() == 1 {
        let points = speaker.amount(&scoring.margin);
        return Some(format!("Your score is {points}.{bonus} More than 0 solves the puzzle, and less fails."));
    }
    // The margin is the first player's points plus the second's times -1, unless that product is a constant.
    let points = match &scoring.margin {
        Number::Sum(first, second) => match &**second {
            Number::Product(second, sign) if **sign == Number::Fixed(-1) => [(**first).clone(), (**second).clone()],
            second => [(**first).clone(), second.clone().times(Number::Fixed(-1))],
        },
        margin => [margin.clone(), Number::Fixed(0)],
    };
    let points = speaker.amount(&points[speaker.me.index()]);
    Some(format!("Your score is {points}.{bonus} The higher score wins, and equal scores draw."))
}

/// What happens where no ending applies.
fn notes(speaker: &Speaker, endings: &[Ending]) -> Vec<String> {
    let (rules, mut notes) = (speaker.rules, Vec::new());
    if Game::walked(rules.clone()).start().outcome().is_some() {
        notes.push("As these rules stand, the game is over before the first move.".into());
    }
    let ends_when =
        |cond: &dyn Fn(&Cond) -> bool| rules.turn(speaker.me).endings.iter().any(|ending| cond(&ending.when));
    let is_covered = |player: Player| {
        let passes = |rule: &MoveRule| {
            matches!(rule.action, Action::Pass)
                && (rule.stage, &rule.guard, &rule.ban) == (0, &Cond::ALWAYS, &Cond::NEVER)
        };
        let turn = rules.turn(player);
        !can_hold(speaker, &Cond::Stuck(player))
            || ends_when(&|when| *when == Cond::Stuck(player))
            || turn.bans.is_empty() && turn.moves.iter().any(passes)
    };
    if !rules.players().iter().all(|&player| is_covered(player)) {
        let otherwise = if endings.is_empty() { "If" } else { "Otherwise, if" };
        notes.push(format!("{otherwise} the player to move has no legal move, the game is drawn."));
    }
    let limit = i64::from(rules.ply_limit);
    let is_shorter = |when: &Cond| matches!(when, Cond::Not(less) if matches!(**less, Cond::Less(Number::Ply, Number::Fixed(plies)) if plies <= limit));
    if !ends_when(&is_shorter) && !fills_up(rules) {
        let limit = count(rules.ply_limit);
        let fate = if rules.limit_is_written { "drawn" } else { "stopped, with no winner" };
        notes.push(format!("A game that is still going after {limit} moves is {fate}."));
    }
    notes
}

/// Whether every move uses up an empty square or a free edge for good, so that the limit cannot be reached.
fn fills_up(rules: &Rules) -> bool {
    let uses_room = |action: &Action| match action {
        Action::Drop { squares, .. } => possible_occupants(squares) == Occupants::EMPTY,
        Action::Build { .. } => true,
        _ => false,
    };
    let room = rules.board.squares.len() * if rules.marker.is_some() { 5 } else { 1 };
    room <= rules.ply_limit as usize
        && rules.turns.iter().all(|turn| {
            turn.moves
                .iter()
                .all(|rule| rule.stage > 0 && rule.action.journey(Player::First).is_none() || uses_room(&rule.action))
                && !turn.effects().any(|effect| {
                    matches!(effect, Effect::Put(None, _))
                        || matches!(effect, Effect::Carry(_, steps) if steps.len() == 1)
                })
        })
}
