//! The author's own terms, as far as the other sections use them.

use crate::notions::in_words;
use crate::seats;
use crate::sheet::{Block, Item, Section};
use crate::speaker::Speaker;
use boardwright_report::words::{capitalised, sentence};
use boardwright_rules::{Gloss, Written};
use std::collections::BTreeMap;

pub fn blocks(speakers: &[Speaker], sections: &[Section]) -> Vec<Block> {
    let (rules, notions) = (speakers[0].rules, speakers[0].notions);
    let mut text = Vec::from_iter(sections.iter().flat_map(|section| &section.blocks).flat_map(Block::texts)).join(" ");
    let mut told = BTreeMap::<String, Vec<String>>::new();
    // A search for short words uses terms that end up in no sentence, and one definition may bring in another.
    loop {
        let is_due = |name: &str| {
            !told.contains_key(name) && text.contains(in_words(name).rsplit(' ').next().unwrap_or_default())
        };
        let due =
            notions.used.borrow().iter().find(|(name, _)| is_due(name)).map(|(name, &heading)| (name.clone(), heading));
        let Some((name, heading)) = due else { break };
        let each = speakers.iter().map(|speaker| {
            // The largest is the whole term. Another was worked out as if nothing were attacked.
            let rank = |gloss: &Gloss| match &gloss.written {
                Written::Defined(own, player) if *own == name => {
                    Some((*player == speaker.me, gloss.heading == heading, gloss.term.term().size()))
                }
                _ => None,
            };
            let gloss = rules.wording.glosses.iter().max_by_key(|gloss| rank(gloss));
            speaker.beside_sentence(&name, gloss.map_or(String::new(), |gloss| sentence(&speaker.definition(gloss))))
        });
        let each = Vec::from_iter(each);
        text += &each.concat();
        told.insert(name, each);
    }
    let is_rule = |name: &String| {
        let bans = || rules.turns.iter().flat_map(|turn| &turn.bans);
        rules.move_names.contains(name) || rules.ending_names.contains(name) || bans().any(|ban| ban.name == *name)
    };
    for (name, own) in rules.wording.sentences.iter().filter(|(name, _)| !is_rule(name)) {
        told.entry(name.clone()).or_insert_with(|| vec![sentence(own.trim_end_matches('.')); speakers.len()]);
    }
    let for_seat = |seat: usize| {
        let item =
            |(name, each): (&String, &Vec<String>)| Item::labelled(capitalised(&in_words(name)), each[seat].clone());
        Vec::from_iter(Block::list(false, told.iter().map(item).collect()))
    };
    seats::shared(rules, &Vec::from_iter((0..speakers.len()).map(for_seat)))
}
