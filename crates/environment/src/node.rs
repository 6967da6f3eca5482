//! Positions as the nodes of a tree. Each holds one state, and shares the game that led to it with its relatives.

use boardwright_engine::{Error, Game, Line, Position, Snapshot, Snapshots, Step};
use std::iter::successors;
use std::sync::Arc;

const FILTER_WORDS: usize = 12;

pub struct Node {
    /// A root has none.
    parent: Option<(Arc<Node>, Step)>,
    state: Snapshots,
    /// The steps since its root, and the root's ply.
    pub(crate) depth: u32,
    pub(crate) first_ply: u32,
    pub is_mid_move: bool,
    /// The root is the game's own start, and not a position that was read from text.
    from_start: bool,
    /// Between moves, where the rules read their history.
    stamp: Option<u64>,
    /// A Bloom filter of the stamps of its lineage, which saves going through that.
    stamps: [u64; FILTER_WORDS],
    /// Its board has stood before.
    pub(crate) is_repeated: bool,
}

/// The two bits of a filter that stand for a stamp.
fn filter_bits(stamp: u64) -> [(usize, u64); 2] {
    [stamp >> 8, stamp >> 32].map(|hash| (hash as usize / 64 % FILTER_WORDS, 1 << (hash % 64)))
}

impl Node {
    /// The start of a game, or a position's text.
    pub fn root(game: &Game, text: Option<&str>) -> Result<Arc<Node>, Error> {
        let position = text.map_or_else(|| Ok(game.start()), |text| game.position(text))?;
        Ok(Node::beginning(&position, text.is_none()))
    }

    /// A root at a position between moves, whatever led to it.
    pub fn beginning(position: &Position, from_start: bool) -> Arc<Node> {
        Node::at(position, None, from_start)
    }

    /// The position has just been reached by the step from the parent, if there is one.
    #[inline]
    pub(crate) fn at(position: &Position, parent: Option<(Arc<Node>, Step)>, from_start: bool) -> Arc<Node> {
        let (above, is_mid_move) = (parent.as_ref().map(|parent| &parent.0), position.is_mid_move());
        let stamp = position.board_stamp().filter(|_| !position.is_mid_ply());
        let (mut stamps, mut may_repeat) = (above.map_or([0; FILTER_WORDS], |node| node.stamps), stamp.is_some());
        for (word, bit) in stamp.into_iter().flat_map(filter_bits) {
            may_repeat &= stamps[word] & bit != 0;
            stamps[word] |= bit;
        }
        Arc::new(Node {
            state: Snapshots::of_one(position.snapshot()),
            depth: above.map_or(0, |node| node.depth + 1),
            first_ply: above.map_or(position.ply(), |node| node.first_ply),
            from_start: above.map_or(from_start, |node| node.from_start),
            is_repeated: may_repeat && above.is_some_and(|node| node.lineage().any(|node| node.stamp == stamp)),
            is_mid_move,
            stamp,
            stamps,
            parent,
        })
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
