//! The engines of a review, from one description.

use crate::{Access, Rulebook};
use anyhow::Result;
use boardwright_arena::{Description, PlayerKind};
use boardwright_engine::Game;
use boardwright_tactics::Reviewers;

/// A depth, and the nodes that bound its cost in a wide game.
type Limit = (u64, Option<u64>);

/// The limits of the screens, of the search that confirms a mistake, and of the one that checks a drill.
fn limits(kind: PlayerKind) -> (&'static [Limit], Limit, Option<Limit>) {
    match kind {
        PlayerKind::Uci => (&[(4, None), (8, None)], (12, None), Some((16, None))),
        PlayerKind::Strong => (&[(3, None), (6, None)], (12, Some(100_000)), Some((20, Some(1_000_000)))),
        PlayerKind::AlphaBeta => (&[(2, None), (4, Some(20_000))], (6, Some(200_000)), Some((8, Some(1_000_000)))),
        _ => (&[(2, None)], (4, None), None),
    }
}

impl Rulebook {
    /// The thorough engine keeps any limits that the description gives. Those may be low or high, so the only other
    /// engine is then the quickest.
    pub fn reviewers(&self, engine: &Description, game: &Game, access: &Access, seed: u64) -> Result<Reviewers> {
        let limited = |&(depth, nodes): &Limit| {
            let limits = Vec::from_iter([("depth", depth)].into_iter().chain(nodes.map(|nodes| ("nodes", nodes))));
            self.entrant(&engine.with_limits(&limits), game, access)
        };
        let (screens, thorough, examiner) = match limits(engine.kind()) {
            (screens, ..) if engine.has_limits() => (&screens[..1], self.entrant(engine, game, access)?, None),
            (screens, thorough, examiner) => (screens, limited(&thorough)?, examiner),
        };
        Ok(Reviewers {
            screens: screens.iter().map(limited).collect::<Result<_>>()?,
            thorough,
            counts_material: engine.kind() != PlayerKind::Uci,
            examiner: examiner.as_ref().map(limited).transpose()?,
            seed,
        })
    }
}
