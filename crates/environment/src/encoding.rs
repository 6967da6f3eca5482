//! What the numbers of one game's environments mean, and the working room to write them.

use crate::planes::Sight;
use crate::{Actions, Cursor, Error, Node, Planes};
use boardwright_engine::symmetry::Orientation;
use boardwright_engine::{Game, NoChoice, Outcome, Position, Snapshot, Step, terms};
use boardwright_rules::Player;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const MAX_HISTORY: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// How many earlier positions are shown.
    pub history: usize,
    /// Adds the planes that tell apart positions with different legal moves.
    pub markov: bool,
    /// The second player's board and actions are turned to look like the first's.
    pub mover_view: bool,
}

pub struct Encoding {
    pub game: Game,
    pub options: Options,
    pub actions: Actions,
    pub planes: Planes,
    /// How the second player's board is turned.
    pub(crate) view: Orientation,
    /// See [`Symmetry::sources`](crate::Symmetry::sources). It is empty if the board is not turned.
    view_sources: Vec<u32>,
}

impl Encoding {
    pub fn new(game: &Game, options: Options) -> Result<Encoding, Error> {
        if options.history > MAX_HISTORY {
            return Err(Error::History);
        }
        let rules = game.rules();
        let view = if options.mover_view { terms::second_view(rules) } else { Orientation::UPRIGHT };
        let (actions, planes) = (Actions::new(rules, view)?, Planes::new(game, options));
        let view_sources = if view == Orientation::UPRIGHT { Vec::new() } else { planes.sources(&rules.board, view) };
        Ok(Encoding { game: game.clone(), options, actions, planes, view, view_sources })
    }

    pub(crate) fn view_of(&self, player: Player) -> Orientation {
        [Orientation::UPRIGHT, self.view][player.index()]
    }

    /// Fills in planes that are all zero. `last` is the step that led here, and `earlier` has the latest first.
    #[inline]
    pub(crate) fn write<'a>(
        &self,
        position: &mut Position,
        (last, earlier): (Option<Step>, impl Iterator<Item = Snapshot<'a>>),
        viewer: Player,
        room: &mut Room,
        out: &mut [i8],
    ) {
        if self.planes.shows_forbidden {
            room.find_forbidden(position);
        }
        let earlier = if self.options.history == 0 { Vec::new() } else { earlier.take(self.options.history).collect() };
        self.planes.write(Sight { position, last, earlier: &earlier, forbidden: &room.forbidden, viewer }, out);
        if viewer == Player::Second && !self.view_sources.is_empty() {
            room.upright.clear();
            room.upright.extend_from_slice(out);
            out.iter_mut().zip(&self.view_sources).for_each(|(out, &source)| *out = room.upright[source as usize]);
        }
    }
}

/// Memory that writing an observation may need.
#[derive(Default)]
pub(crate) struct Room {
    upright: Vec<i8>,
    forgetful: Option<Position>,
    legal: Vec<Step>,
    forbidden: Vec<Step>,
}

impl Room {
    /// The steps that only the earlier positions rule out, as a ko does.
    fn find_forbidden(&mut self, position: &mut Position) {
        let forgetful = self.forgetful.get_or_insert_with(|| position.game().start());
        forgetful.restart(position.snapshot(), position.ply());
        forgetful.steps(&mut self.forbidden);
        position.steps(&mut self.legal);
        self.legal.sort_unstable();
        self.forbidden.retain(|step| self.legal.binary_search(step).is_err());
    }
}

/// Describes nodes of one game.
pub struct Encoder {
    pub cursor: Cursor,
    legal: Vec<Step>,
    room: Room,
}

impl Encoder {
    pub fn new(game: &Game) -> Encoder {
        Encoder { cursor: Cursor::new(game), legal: Vec::new(), room: Room::default() }
    }

    /// Fills in planes that are all zero.
    pub fn observe(&mut self, encoding: &Encoding, node: &Arc<Node>, viewer: Player, out: &mut [i8]) {
        encoding.write(self.cursor.visit(node), (node.last_step(), node.earlier()), viewer, &mut self.room, out);
    }

    /// The legal steps, in no set order, or how the game has ended. At a roll there is neither.
    pub fn steps(&mut self, node: &Arc<Node>) -> (&[Step], Option<Outcome>) {
        let outcome = self.cursor.visit(node).steps(&mut self.legal).and_then(NoChoice::outcome);
        (&self.legal, outcome)
    }

    /// Fills in a mask that is all false.
    pub fn mask(&mut self, encoding: &Encoding, node: &Arc<Node>, out: &mut [bool]) -> Option<Outcome> {
        let (number, (steps, outcome)) = (encoding.actions.numbers(node.snapshot().turn()), self.steps(node));
        steps.iter().for_each(|&step| out[number(step)] = true);
        outcome
    }

    pub fn legal_step(&mut self, encoding: &Encoding, node: &Arc<Node>, action: i64) -> Option<Step> {
        encoding.actions.step(node.snapshot().turn(), action).filter(|step| self.steps(node).0.contains(step))
    }
}
