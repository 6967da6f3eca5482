//! A piece's move as its author wrote it, before the checker split it by what the piece becomes.

use crate::terms::{passing, sequence_parts};
use boardwright_rules::{Action, Cond, Details, Kind, MoveRule, Path, Priority, Set, Turn};

pub struct Movement<'a> {
    /// The first of its rules. The others differ only in their actions.
    pub rule: &'a MoveRule,
    pub kind: Kind,
    pub path: Path,
    pub promotions: Vec<Promoting>,
}

pub struct Promoting {
    pub zone: Set,
    /// A move from the zone counts too.
    pub on_leaving: bool,
    /// What the piece may be there, which can include its own kind.
    pub kinds: Vec<Kind>,
}

impl Movement<'_> {
    /// Whether it is a move and nothing more.
    pub fn is_plain(&self) -> bool {
        let rule = self.rule;
        (rule.stage, rule.next_stage, rule.priority) == (0, None, Priority::Normal)
            && (&rule.guard, &rule.ban) == (&Cond::ALWAYS, &Cond::NEVER)
            && rule.effects.is_empty()
            && rule.details == Details::default()
    }
}

pub fn movements(turn: &Turn) -> Vec<Movement<'_>> {
    let mover = |rule: &MoveRule| if let Action::Go { kind, .. } = rule.action { Some(kind) } else { None };
    let groups =
        turn.moves.chunk_by(|a, b| (a.name, a.stage, mover(a), &a.details) == (b.name, b.stage, mover(b), &b.details));
    groups.filter_map(|rules| joined(rules, mover(&rules[0])?)).collect()
}

/// The first rule is for where the piece is not promoted, and the paths of all are the move's with tests round it.
/// `None` if there is no way to walk any.
fn joined(rules: &[MoveRule], kind: Kind) -> Option<Movement<'_>> {
    let branches = rules.iter().enumerate().filter_map(|(index, rule)| match &rule.action {
        Action::Go { path, promotion, .. } if *path != Path::NEVER => {
            let new = (index > 0).then(|| promotion.map_or(kind, |promotion| promotion.kind));
            Some(match arriving(path).filter(|_| index > 0) {
                Some(parts) => (parts, new, true),
                None => (sequence_parts(path), new, false),
            })
        }
        _ => None,
    });
    let mut branches: Vec<(&[Path], Option<Kind>, bool)> = branches.collect();
    // Where leaving a zone counts, the first rule begins with tests that the others lack.
    if branches.iter().any(|branch| branch.2) {
        branches.retain(|branch| branch.1.is_some());
    }
    let (first, ..) = branches.first()?;
    let shared =
        branches.iter().map(|(parts, ..)| parts.iter().zip(*first).take_while(|(a, b)| a == b).count()).min()?;
    let shared = shared - usize::from(branches.iter().all(|branch| branch.2) && shared == first.len());
    let mut promotions = Vec::<Promoting>::new();
    for &(parts, new, on_leaving) in &branches {
        let (Some(new), zone) = (new, passing(&parts[if on_leaving { parts.len() - 1 } else { shared }..])) else {
            continue;
        };
        match promotions.last_mut() {
            Some(last) if last.zone == zone => last.kinds.push(new),
            _ => promotions.push(Promoting { zone, on_leaving, kinds: vec![new] }),
        }
    }
    Some(Movement { rule: &rules[0], kind, path: Path::sequence(first[..shared].to_vec()), promotions })
}

/// The way into a zone, if the path is a choice of that and of the same way out of it.
fn arriving(path: &Path) -> Option<&[Path]> {
    let Path::Choice(ways) = path else { return None };
    let [into, out_of] = &ways[..] else { return None };
    let ((zone, way), (same_zone, same_way)) =
        (sequence_parts(into).split_last()?, sequence_parts(out_of).split_first()?);
    (matches!(zone, Path::Test(_)) && (zone, way) == (same_zone, same_way)).then(|| sequence_parts(into))
}
