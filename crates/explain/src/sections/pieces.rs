//! How one kind of piece moves, and what it becomes.

use super::deeds::{consequences, is_told_in_play};
use super::play::FIRST_APPLIES;
use crate::clauses::closed;
use crate::movement::{Movement, Promoting, movements};
use crate::paths::{Clause, Setting};
use crate::sheet::{Block, Item};
use crate::speaker::{Moment, Speaker};
use crate::terms::{Conjunction, Quantity};
use boardwright_report::words::{heading, indefinite, list, sentence};
use boardwright_rules::{Action, Effect, Kind, MoveRule, Path, Piece};

pub fn blocks(speaker: &Speaker, kind: Kind) -> Vec<Block> {
    let mover = Piece::owned(kind, speaker.me);
    let mut own = movements(speaker.rules.turn(speaker.me));
    own.retain(|movement| movement.kind == kind);
    let promotions = Vec::from_iter(
        own.first().into_iter().flat_map(|first| &first.promotions).map(|each| promotion(speaker, &own, each)),
    );
    own.retain(|movement| !is_told_in_play(speaker, movement.rule));
    let has_rivals = has_rivals(speaker, mover, &own);
    // A move that can also go on from another is told once.
    own.dedup_by_key(|movement| movement.rule.name);
    let (plain, special): (Vec<_>, Vec<_>) = own.iter().partition(|movement| {
        let has_sentence = speaker.rules.wording.sentences.contains_key(&speaker.rules.move_names[movement.rule.name]);
        movement.is_plain() && !has_rivals && !has_sentence && !is_continued(speaker, movement)
    });

    let together = Path::choice(plain.iter().map(|movement| movement.path.clone()));
    let mut items: Vec<Item> =
        speaker.moves(mover, &together, false).iter().map(|line| Item::plain(sentence(line))).collect();
    items.extend(special.into_iter().filter_map(|movement| special_move(speaker, mover, movement)));
    let rules = || speaker.rules.turn(speaker.me).moves.iter();
    let is_own = |rule: &MoveRule| rule.action.journey(speaker.me).is_some_and(|(piece, _)| piece.kind == kind);
    let moves_otherwise = rules().any(|rule| is_own(rule) && is_told_in_play(speaker, rule));
    if moves_otherwise || !items.is_empty() {
        items.extend(promotions);
    }

    let is_carried = speaker.rules.turn(speaker.me).effects().any(|effect| matches!(effect, Effect::Carry(..)));
    let others_move = rules().any(|rule| matches!(rule.action, Action::Go { .. }));
    let still = match speaker.rules.kinds[kind].neutral {
        _ if moves_otherwise || is_carried => None,
        true if speaker.rules.kinds.iter().all(|kind| kind.neutral) => None,
        true => Some("It belongs to nobody, and cannot move."),
        false => (items.is_empty() && others_move).then_some("It cannot move."),
    };
    let still = still.map(|text| Block::Paragraph(text.into()));
    let note = has_rivals.then(|| Block::Paragraph(FIRST_APPLIES.into()));
    [Block::list(false, items), note, still].into_iter().flatten().collect()
}

/// Whether another move goes on with this one, which must then be told under its name.
fn is_continued(speaker: &Speaker, movement: &Movement) -> bool {
    speaker.rules.turn(speaker.me).moves.iter().any(|rule| rule.name == movement.rule.name && rule.stage > 0)
}

/// Whether two movements with different consequences might lead to the same square.
fn has_rivals(speaker: &Speaker, mover: Piece, own: &[Movement]) -> bool {
    let mut setting = Setting::new(*speaker, Some(mover), false);
    let mut landings = |movement: &Movement| {
        let ways = setting.ways(&movement.path)?;
        let clauses = ways.iter().filter_map(|way| Clause::of(way, &setting));
        Some(clauses.map(|clause| (clause.destination, clause.squares[&clause.destination].holds)).collect::<Vec<_>>())
    };
    let landings: Vec<_> = own.iter().map(&mut landings).collect();
    let overlap = |a: usize, b: usize| match (&landings[a], &landings[b]) {
        (Some(a), Some(b)) if setting.spend(a.len() * b.len() / 16).is_some() => {
            a.iter().any(|a| b.iter().any(|b| a.0 == b.0 && a.1.meets(b.1)))
        }
        _ => true,
    };
    let compete = |a: &Movement, b: &Movement| {
        (a.rule.stage, a.rule.priority, &a.rule.details.label) == (b.rule.stage, b.rule.priority, &b.rule.details.label)
            && !(a.is_plain() && b.is_plain())
    };
    (0..own.len()).any(|later| (0..later).any(|earlier| compete(&own[earlier], &own[later]) && overlap(earlier, later)))
}

/// `None` if the piece could never make it.
fn special_move(speaker: &Speaker, mover: Piece, movement: &Movement) -> Option<Item> {
    let rule = movement.rule;
    let lines = speaker.moves(mover, &movement.path, rule.reads_passed());
    let only = if rule.stage > 0 { " This only goes on from another move." } else { "" };
    let text = sentence(&lines.join("; or ")) + only + &consequences(&speaker.at(Moment::Gone), rule);
    let name = &speaker.rules.move_names[rule.name];
    (!lines.is_empty()).then(|| Item::labelled(heading(name), speaker.beside_sentence(name, text)))
}

fn promotion(speaker: &Speaker, own: &[Movement], Promoting { zone, on_leaving, kinds }: &Promoting) -> Item {
    let all = Conjunction::of(zone, speaker);
    let place = match all.holds == speaker.occupants && all.rest.is_empty() {
        true => speaker.place(all.region),
        false => format!("on what was, before it moved, {}", closed(speaker.noun(zone, Quantity::One))),
    };
    let new = kinds.iter().filter(|&&kind| kind != own[0].kind).map(|&kind| indefinite(&speaker.kind(kind)));
    let new: Vec<String> = new.collect();
    let change = match (new.len(), kinds.contains(&own[0].kind)) {
        (0, _) => "stays as it is".into(),
        (1, false) => format!("becomes {}", new[0]),
        (_, false) => format!("becomes your choice of {}", list(new, "or")),
        (_, true) => format!("may become {}", list(new, "or")),
    };
    let stages: Vec<usize> = own.iter().filter_map(|movement| movement.rule.next_stage).collect();
    let goes_on = speaker
        .rules
        .turn(speaker.me)
        .moves
        .iter()
        .filter(|rule| stages.contains(&rule.stage))
        .any(|rule| !matches!(rule.action, Action::Go { kind, .. } if !kinds.contains(&kind)));
    let ends = if stages.is_empty() || goes_on { "" } else { ", and its move ends there" };
    Item::labelled(
        "Promotion".into(),
        format!("When it {} {place}, it {change}{ends}.", if *on_leaving { "starts or lands" } else { "lands" }),
    )
}
