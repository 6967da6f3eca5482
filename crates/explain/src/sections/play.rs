//! What a turn consists of, the moves that are not a piece's, and what no move may do.

use super::deeds::{is_told_in_play, move_names, with_options};
use crate::movement::{Movement, movements};
use crate::paths::Setting;
use crate::sheet::{Block, Item};
use crate::speaker::{Moment, Speaker};
use crate::terms::course;
use boardwright_report::words::{heading, indefinite, sentence};
use boardwright_rules::analysis::landing_occupants;
use boardwright_rules::{Action, Cond, MAX_STEPS_IN_MOVE, MoveRule, Occupants, Piece, Player, Priority};

pub const FIRST_APPLIES: &str = "Where two of these offer the same move, the one listed first applies.";

pub fn blocks(speaker: &Speaker) -> Vec<Block> {
    let rules = &speaker.rules.turn(speaker.me).moves;
    let begins = |name: usize| rules.iter().any(|rule| rule.name == name && rule.stage == 0);
    let (mut openings, mut continuations) = (Vec::new(), Vec::new());
    let moves = rules.chunk_by(|a, b| a.name == b.name).filter(|named| !named[0].is_stop());
    let (listed, under_pieces): (Vec<_>, Vec<_>) = moves.partition(|named| is_told_in_play(speaker, &named[0]));
    if under_pieces.iter().any(|named| begins(named[0].name)) {
        openings.push(Item::plain("Move one of your pieces.".into()));
    }
    for named in listed {
        let once: Vec<&MoveRule> = named.iter().filter(|rule| rule.stage == named[0].stage).collect();
        let (name, mut texts) = (&speaker.rules.move_names[named[0].name], with_options(speaker, &once));
        texts.iter_mut().take(1).for_each(|text| *text = speaker.beside_sentence(name, std::mem::take(text)));
        let items = texts.into_iter().map(|text| Item::labelled(heading(name), text));
        if begins(named[0].name) { &mut openings } else { &mut continuations }.extend(items);
    }
    let turns = match speaker.rules.turns.len() {
        1 => "This is a puzzle for one player.".into(),
        _ => sentence(&format!("{} begins, and the players take turns", speaker.rules.called(Player::First))),
    };
    let mut blocks = match &openings[..] {
        [Item { label: None, .. }] => vec![Block::Paragraph(format!("{turns} On your turn, move one of your pieces."))],
        [_, _, ..] if speaker.rules.turn(speaker.me).rolls_in(0) => {
            vec![Block::Paragraph(format!("{turns} Begin your turn with the first of these that is allowed:"))]
        }
        [_] => vec![Block::Paragraph(format!("{turns} On your turn:"))],
        _ => vec![Block::Paragraph(format!("{turns} On your turn, do one of these:"))],
    };
    blocks.extend(
        Block::list(false, openings)
            .filter(|list| matches!(list, Block::List { items, .. } if items.iter().any(|item| item.label.is_some()))),
    );
    if !continuations.is_empty() {
        blocks.push(Block::Paragraph("These only go on from another move, as part of the same turn:".into()));
        blocks.extend(Block::list(false, continuations));
    }
    let notes = notes(speaker, rules);
    blocks.extend((!notes.is_empty()).then(|| Block::Paragraph(notes.join(" "))));
    blocks
}

fn notes(speaker: &Speaker, rules: &[MoveRule]) -> Vec<String> {
    let mut notes = Vec::new();
    let are_rivals = |a: &MoveRule, b: &MoveRule| {
        a.name != b.name
            && a.stage == b.stage
            && a.priority == b.priority
            && a.is_spelled_like(b)
            && !matches!(a.action, Action::Go { .. })
    };
    if rules.iter().any(|a| rules.iter().any(|b| are_rivals(a, b))) {
        notes.push(FIRST_APPLIES.into());
    }
    let captures =
        |movement: &Movement| match Setting::new(*speaker, Some(Piece::owned(movement.kind, speaker.me)), false)
            .ways(&movement.path)
        {
            _ if landing_occupants(&movement.path) == Occupants::EMPTY => false,
            Some(mut ways) => ways.iter_mut().any(|way| way.end().holds != Occupants::EMPTY),
            None => landing_occupants(&movement.path) != Occupants::EMPTY,
        };
    notes.extend(speaker.own_track().map(|track| format!("Your track runs from {}.", course(track))));
    if speaker.rules.stacks.is_some() {
        notes.push(stacking(speaker));
    } else if movements(speaker.rules.turn(speaker.me)).iter().any(captures) {
        notes.push("A piece captures by landing on another, which leaves the board.".into());
    }
    for (priority, rule) in [
        (Priority::Compulsory, "If you can play {}, you may play nothing else."),
        (Priority::Fallback, "You may play {} only if you have no other move."),
    ] {
        let names = move_names(speaker, rules.iter().filter(|rule| rule.priority == priority));
        notes.extend((!names.is_empty()).then(|| rule.replace("{}", &names)));
    }
    let longest = move_names(speaker, rules.iter().filter(|rule| rule.is_longest()));
    notes.extend((!longest.is_empty()).then(|| {
        format!("With {longest} you must make as many steps as you can, choosing your piece and your way to do so.")
    }));
    let weighty = move_names(speaker, rules.iter().filter(|rule| rule.details.length > 1));
    notes.extend((!weighty.is_empty()).then(|| format!("A step by {weighty} counts for more than the others.")));
    let goes_round = |rule: &MoveRule| rule.stage > 0 && rule.next_stage.is_some() && !speaker.rules.has_dice();
    if rules.iter().any(goes_round) {
        notes.push(format!("A move ends after {MAX_STEPS_IN_MOVE} steps at most."));
    }
    notes
}

fn stacking(speaker: &Speaker) -> String {
    let (rules, buried) = (speaker.rules, speaker.rules.stacks.as_ref().map_or(&[][..], |stacks| &stacks.buried));
    let changed = buried.iter().find(|piece| piece.owner.is_some() && buried.len() < rules.pieces().count());
    let covered = changed.map_or(String::new(), |piece| {
        format!(" A piece that is covered becomes {}.", indefinite(&speaker.kind(piece.kind)))
    });
    format!(
        "A piece lands on top of any that are there. A stack counts as its top piece, which moves alone unless a rule says otherwise.{covered}"
    )
}

pub fn forbidden(speaker: &Speaker) -> Vec<Block> {
    let turn = speaker.rules.turn(speaker.me);
    let what = if turn.stages() > 1 { "take a step" } else { "make a move" };
    let bans = turn.bans.iter().filter(|ban| ban.when != Cond::NEVER).map(|ban| {
        let text = format!("You may not {what} after which {}.", speaker.at(Moment::After).condition(&ban.when));
        Item::labelled(heading(&ban.name), speaker.beside_sentence(&ban.name, text))
    });
    Block::list(false, bans.collect()).into_iter().collect()
}
