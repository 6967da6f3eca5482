//! A working position that goes from node to node.

use crate::Node;
use boardwright_engine::{Error, Game, Line, Position, Step};
use boardwright_rules::Turn;
use std::sync::Arc;

pub struct Cursor {
    /// It is given one state and no past.
    forgetful: Position,
    /// It is played through each node of `path`.
    position: Position,
    path: Vec<Arc<Node>>,
    forbids_by_history: bool,
}

impl Cursor {
    pub fn new(game: &Game) -> Cursor {
        let forbids_by_history = game.rules().turns.iter().any(Turn::forbids_by_history);
        Cursor { forgetful: game.start(), position: game.start(), path: Vec::new(), forbids_by_history }
    }

    /// A position with the node's legal steps and outcome, which must be left as it is found. It has the earlier
    /// positions only if those could make a difference here.
    #[inline]
    pub fn visit(&mut self, node: &Arc<Node>) -> &mut Position {
        if node.is_repeated || self.forbids_by_history {
            return self.visit_with_history(node);
        }
        self.forgetful.restart(node.snapshot(), node.first_ply);
        &mut self.forgetful
    }

    /// The same, to play on from.
    pub fn visit_with_history(&mut self, node: &Arc<Node>) -> &mut Position {
        if self.position.game().reads_history() {
            self.retrace(node);
        } else {
            self.position.restart(node.snapshot(), node.first_ply);
        }
        &mut self.position
    }

    /// Goes back to where the two lines part, and then down the node's.
    fn retrace(&mut self, node: &Arc<Node>) {
        let is_new =
            |node: &&Arc<Node>| self.path.get(node.depth as usize).is_none_or(|known| !Arc::ptr_eq(known, node));
        let new = Vec::from_iter(node.lineage().take_while(is_new));
        let kept = node.depth as usize + 1 - new.len();
        self.path.drain(kept..).filter(|_| kept > 0).for_each(|_| self.position.undo());
        for &node in new.iter().rev() {
            match node.last_step() {
                Some(step) => self.position.play_unchecked(step),
                None => self.position.restart(node.snapshot(), node.first_ply),
            }
            self.path.push(node.clone());
        }
    }

    /// The node that a legal step leads to.
    #[inline]
    pub fn child(&mut self, node: &Arc<Node>, step: Step) -> Result<Arc<Node>, Error> {
        let position = self.visit(node);
        position.play_unchecked(step);
        let child = position.check_overflow().map(|()| Node::at(position, Some((node.clone(), step)), false));
        position.undo();
        child
    }

    pub fn descend(&mut self, node: &Arc<Node>, steps: &[Step]) -> Result<Arc<Node>, Error> {
        steps.iter().try_fold(node.clone(), |node, &step| self.child(&node, step))
    }

    /// The node after a move, or after the rest of the one under way.
    pub fn after(&mut self, node: &Arc<Node>, name: &str) -> Result<Arc<Node>, Error> {
        let position = self.visit(node);
        let played = position.play_named(name);
        match &played {
            Ok(steps) => steps.iter().for_each(|_| position.undo()),
            // A move that overflows is taken back to its beginning, which may be before this node.
            Err(_) => self.path.clear(),
        }
        self.descend(node, &played?)
    }

    /// The node at the end of a line.
    pub fn follow(&mut self, line: &Line) -> Result<Arc<Node>, Error> {
        let root = Node::root(line.position.game(), line.start())?;
        self.descend(&root, line.steps())
    }
}
