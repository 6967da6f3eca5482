//! A piece's move as its author wrote it, before the checker split it by what the piece becomes.

use crate::terms::{passing, sequence_parts};
use boardwright_rules::{Action, Cond, Kind, MoveRule, Path, Priority, Set, Turn};

pub struct Movement<'a> {
    /// The first of its rules. The others differ only in their actions.
    pub rule: &'a MoveRule,
    pub kind: Kind,
    pub path: Path,
    /// Where the piece is promoted, and the kinds that it may be there, which can include its own.
    pub promotions: Vec<(Set, Vec<Kind>)>,
}

impl Movement<'_> {
    /// Whether it is a move and nothing more.
    pub fn is_plain(&self) -> bool {
        let rule = self.rule;
        (rule.stage, rule.next_stage, rule.priority) == (0, None, Priority::Normal)
            && (&rule.guard, &rule.ban) == (&Cond::ALWAYS, &Cond::NEVER)
            && rule.effects.is_empty()
    }
}

pub fn movements(turn: &Turn) -> Vec<Movement<'_>> {
    let mover = |rule: &MoveRule| if let Action::Go { kind, .. } = rule.action { Some(kind) } else { None };
    let groups = turn.moves.chunk_by(|a, b| (a.name, a.stage, mover(a)) == (b.name, b.stage, mover(b)));
    groups.filter_map(|rules| joined(rules, mover(&rules[0])?)).collect()
}

/// The paths of the rules share the move, and then end in tests that divide the board between them. `None` if there
/// is no way to walk any.
fn joined(rules: &[MoveRule], kind: Kind) -> Option<Movement<'_>> {
    let branches = rules.iter().enumerate().filter_map(|(index, rule)| match &rule.action {
        Action::Go { path, promotion, .. } if *path != Path::NEVER => {
            Some((sequence_parts(path), (index > 0).then(|| promotion.map_or(kind, |promotion| promotion.kind))))
        }
        _ => None,
    });
    let branches: Vec<(&[Path], Option<Kind>)> = branches.collect();
    let (first, _) = branches.first()?;
    let shared =
        branches.iter().map(|(parts, _)| parts.iter().zip(*first).take_while(|(a, b)| a == b).count()).min()?;
    let mut promotions = Vec::<(Set, Vec<Kind>)>::new();
    for (zone, new) in branches.iter().filter_map(|&(parts, new)| Some((passing(&parts[shared..]), new?))) {
        match promotions.last_mut() {
            Some((same, kinds)) if *same == zone => kinds.push(new),
            _ => promotions.push((zone, vec![new])),
        }
    }
    Some(Movement { rule: &rules[0], kind, path: Path::sequence(first[..shared].to_vec()), promotions })
}
