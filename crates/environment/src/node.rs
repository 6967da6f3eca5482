//! Positions as the nodes of a tree. Each holds one state, and shares the game that led to it with its relatives.

use boardwright_engine::{Error, Game, Line, Position, Snapshot, Snapshots, Step};
use std::iter::successors;
use std::sync::Arc;

pub struct Node {
    /// A root has none.
    parent: Option<(Arc<Node>, Step)>,
    state: Snapshots,
    /// The steps since its root, and the root's ply.
    depth: u32,
    pub(crate) first_ply: u32,
    pub is_mid_move: bool,
    /// The root is the game's own start, and not a position that was read from text.
    from_start: bool,
}

impl Node {
    /// The start of a game, or a position's text.
    pub fn root(game: &Game, text: Option<&str>) -> Result<Arc<Node>, Error> {
        let position = text.map_or_else(|| Ok(game.start()), |text| game.position(text))?;
        Ok(Node::beginning(&position, text.is_none()))
    }

    /// A root at a position between moves, whatever led to it.
    pub fn beginning(position: &Position, from_start: bool) -> Arc<Node> {
        let state = Snapshots::of_one(position.snapshot());
        Arc::new(Node { parent: None, state, depth: 0, first_ply: position.ply(), is_mid_move: false, from_start })
    }

    #[inline]
    pub fn snapshot(&self) -> Snapshot<'_> {
        self.state.get(0)
    }

    pub fn parent(&self) -> Option<&Arc<Node>> {
        self.parent.as_ref().map(|parent| &parent.0)
    }

    pub fn last_step(&self) -> Option<Step> {
        self.parent.as_ref().map(|parent| parent.1)
    }

    /// Itself, and then each node back to the root.
    pub fn lineage(self: &Arc<Node>) -> impl Iterator<Item = &Arc<Node>> {
        successors(Some(self), |node| node.parent())
    }

    /// The position after the last whole move.
    pub fn between_moves(self: &Arc<Node>) -> &Arc<Node> {
        self.lineage().find(|node| !node.is_mid_move).unwrap_or(self)
    }

    /// The steps of the move under way.
    pub fn begun(self: &Arc<Node>) -> Vec<Step> {
        let mut steps = Vec::from_iter(self.lineage().map_while(|node| node.last_step().filter(|_| node.is_mid_move)));
        steps.reverse();
        steps
    }

    /// The positions between moves that came before this one's move, latest first.
    pub fn earlier(self: &Arc<Node>) -> impl Iterator<Item = Snapshot<'_>> {
        self.between_moves().lineage().skip(1).filter(|node| !node.is_mid_move).map(|node| node.snapshot())
    }

    pub fn line(self: &Arc<Node>, game: &Game) -> Line {
        let nodes = Vec::from_iter(self.lineage());
        let root = nodes[nodes.len() - 1];
        let mut line = if root.from_start { Line::from_start(game) } else { Line::at(game.restore(root.snapshot())) };
        nodes.iter().rev().filter_map(|node| node.last_step()).for_each(|step| line.play_step(step));
        line
    }
}

impl Drop for Node {
    /// One node at a time, since a long game would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.parent.take();
        while let Some(mut parent) = next.and_then(|(parent, _)| Arc::into_inner(parent)) {
            next = parent.parent.take();
        }
    }
}

/// One working position, which goes to whichever node is asked about.
pub struct Cursor {
    position: Position,
    /// Where the rules read their history: the nodes that the position has gone through.
    path: Vec<Arc<Node>>,
}

impl Cursor {
    pub fn new(game: &Game) -> Cursor {
        Cursor { position: game.start(), path: Vec::new() }
    }

    /// The position must be left as it is found.
    #[inline]
    pub fn visit(&mut self, node: &Arc<Node>) -> &mut Position {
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
        let (checked, state) = (position.check_overflow(), Snapshots::of_one(position.snapshot()));
        let (parent, is_mid_move) = (Some((node.clone(), step)), position.is_mid_move());
        position.undo();
        checked.map(|()| {
            Arc::new(Node {
                parent,
                state,
                depth: node.depth + 1,
                is_mid_move,
                first_ply: node.first_ply,
                from_start: node.from_start,
            })
        })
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
