//! Marks and counts, and what every move does.

use crate::seats::alone;
use crate::sheet::{Block, Item};
use crate::speaker::{Moment, Speaker};
use boardwright_report::words::sentence;
use boardwright_rules::analysis::Term;
use boardwright_rules::{Effect, Number, Rules};

pub fn blocks(speaker: &Speaker) -> Vec<Block> {
    let (rules, turn) = (speaker.rules, speaker.rules.turn(speaker.me));
    let marks = rules.marks.iter().map(|mark| match mark.start.is_empty() {
        true => format!("no {} has the {} mark at the start", speaker.cell(), mark.name),
        false => format!("the {} mark starts on {}", mark.name, alone(&speaker.squares(mark.start, "and"))),
    });
    let is_used =
        |counter| rules.mentions(|term| matches!(term, Term::Number(&Number::Counter(read)) if read == counter));
    let is_told = |&index: &usize| {
        speaker.stock(index).is_none()
            && rules.die(index).is_none()
            && (is_used(index) || is_used(rules.counterpart(index)))
            && rules.counters[index].owner != Some(speaker.me.opponent())
    };
    let counts = (0..rules.counters.len())
        .filter(is_told)
        .map(|index| format!("{} starts at {}", speaker.store(index), rules.counters[index].start));
    let starts: Vec<String> = marks.chain(counts).map(|text| sentence(&text)).collect();
    let mut blocks = Vec::from_iter((!starts.is_empty()).then(|| Block::Paragraph(starts.join(" "))));
    for (moment, effects, when) in [
        (Moment::Before, &turn.before, "Whenever you have chosen a move, and before you make it:"),
        (Moment::After, &turn.after, "Whenever you have made a move:"),
    ] {
        let items = speaker.at(moment).instructions(effects).iter().map(|deed| Item::plain(sentence(deed))).collect();
        blocks.extend(Block::list(true, items).into_iter().flat_map(|list| [Block::Paragraph(when.into()), list]));
    }
    blocks
}

/// The rules without changes to counts that nothing else reads, such as one kept only for a position's text.
pub fn without_idle_counts(rules: &Rules) -> Rules {
    let mut rules = rules.clone();
    // That dice are picked up again goes without saying.
    rules.turns.iter_mut().for_each(|turn| turn.after.truncate(turn.after.len() - rules.dice.len()));
    for counter in 0..rules.counters.len() {
        let (both, mut trial) = ([counter, rules.counterpart(counter)], rules.clone());
        for turn in &mut trial.turns {
            let lists = turn.moves.iter_mut().map(|rule| &mut rule.effects).chain([&mut turn.before, &mut turn.after]);
            lists.for_each(|list| {
                list.retain(|effect| !matches!(effect, Effect::SetCounter(set, _) if both.contains(set)))
            });
        }
        let is_read = trial.mentions(|term| matches!(term, Term::Number(Number::Counter(read)) if both.contains(read)));
        if !is_read && rules.counters[counter].counts.is_tally() {
            rules = trial;
        }
    }
    rules
}
