//! The tiles that can be seen, as a graph in which transpositions share a node.

use crate::layout::{Part, Slot};
use crate::{Layout, Rect, Request};
use boardwright_engine::{Outcome, Position, Rng, Step};
use boardwright_players::Trail;
use boardwright_rules::Player;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::ops::Range;

pub(crate) const ROOT: usize = 0;
/// A zoom magnifies the tiles beside its line before it leaves them, so they are grown this much finer.
const ZOOM_DETAIL: f64 = 2.0;

pub(crate) struct Tree {
    pub layout: Layout,
    pub nodes: Vec<Node>,
    pub branches: Vec<Branch>,
    /// The nodes, each after all that it leads to.
    pub upwards: Vec<u32>,
    /// Some tile was left whole because it was too small to divide.
    pub is_cut: bool,
}

/// A position, or a position and the choice of a piece to move.
pub(crate) struct Node {
    pub key: u64,
    branches: Range<u32>,
    /// The position before this one on the first line that reached it, and the step between.
    parent: Option<(u32, Step)>,
    /// Its place in a search's trail, if the search came here.
    pub visit: Option<u32>,
    pub ply: u32,
    pub turn: Player,
    /// The winner, once the game is over.
    pub result: Option<Option<Player>>,
    pub is_origin: bool,
    pub is_mid_move: bool,
    pub is_roll: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub slot: Slot,
    /// On the way to an origin, this is one of the piece's steps.
    pub step: Step,
    pub node: u32,
}

impl Node {
    pub fn branches(&self) -> Range<usize> {
        self.branches.start as usize..self.branches.end as usize
    }
}

/// What tells a position from those with another future. Where the rules look back, that is the whole line to it.
pub(crate) fn key_of(position: &Position, before: Option<(u64, Step)>) -> u64 {
    match before.filter(|_| position.game().reads_history()) {
        Some((key, step)) => Rng::for_job(key, FxBuildHasher.hash_one(step)).next_u64(),
        None => position.key().wrapping_add(u64::from(position.ply()).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
    }
}

/// How far to grow.
#[derive(Clone, Copy)]
pub(crate) struct Bounds<'a> {
    /// Growth is given up past either of these.
    pub nodes: usize,
    pub branches: usize,
    /// Go on below the size of a pixel, so that blends are exact.
    pub ignores_size: bool,
    /// Divide only the tiles that a search visited.
    pub trail: Option<&'a Trail>,
}

impl Bounds<'_> {
    /// About 400 MB, with values and colours.
    pub const MOST: Bounds<'static> =
        Bounds { nodes: 2_000_000, branches: 8_000_000, ignores_size: false, trail: None };
}

impl Tree {
    /// `None` if it would pass the bounds, or was stopped.
    pub fn grow(start: &Position, request: &Request, bounds: Bounds) -> Option<Tree> {
        let layout = request.layout(start);
        let tree = Tree { layout, nodes: Vec::new(), branches: Vec::new(), upwards: Vec::new(), is_cut: false };
        let mut grower = Grower { tree, position: start.clone(), request, bounds, known: FxHashMap::default() };
        let line = Some(request.line).filter(|line| !line.is_empty());
        let tile = Placement { rect: request.root_tile(), last_ply: start.ply() + request.depth, line };
        grower.position_node(None, bounds.trail.map(|_| 0), tile)?;
        Some(grower.tree)
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.branches[self.nodes[node].branches()].iter().map(|branch| branch.node as usize)
    }

    /// Steps that lead from the root to a node's position.
    pub fn path(&self, node: usize) -> Vec<Step> {
        let parents = std::iter::successors(self.nodes[node].parent, |&(before, _)| self.nodes[before as usize].parent);
        let mut steps: Vec<_> = parents.map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }

    /// The branches that some steps go down from the root.
    pub fn follow(&self, steps: &[Step]) -> Vec<usize> {
        let (mut node, mut steps, mut taken) = (ROOT, steps, Vec::new());
        while let Some(&step) = steps.first() {
            let leads_on = |&index: &usize| match self.branches[index] {
                Branch { step: any, node, .. } if self.nodes[node as usize].is_origin => any.origin() == step.origin(),
                branch => branch.step == step,
            };
            let Some(branch) = self.nodes[node].branches().find(leads_on) else { break };
            node = self.branches[branch].node as usize;
            steps = &steps[usize::from(!self.nodes[node].is_origin)..];
            taken.push(branch);
        }
        taken
    }
}

/// A tile about to be grown.
#[derive(Clone, Copy)]
struct Placement<'a> {
    /// In the picture's pixels.
    rect: Rect,
    last_ply: u32,
    /// What is left of the zoom's line, if this tile is on it.
    line: Option<&'a [Step]>,
}

struct Grower<'a> {
    tree: Tree,
    position: Position,
    request: &'a Request<'a>,
    bounds: Bounds<'a>,
    /// By key, last ply and rough size.
    known: FxHashMap<(u64, u32, u32), u32>,
}

impl<'a> Grower<'a> {
    fn position_node(
        &mut self,
        parent: Option<(u32, Step)>,
        visit: Option<u32>,
        mut tile: Placement<'a>,
    ) -> Option<u32> {
        let key = key_of(&self.position, parent.map(|(before, step)| (self.tree.nodes[before as usize].key, step)));
        let picture = Rect::of_size(self.request.size);
        if tile.line.is_some() {
            tile.rect = picture.part(Rect::new(0.0, 0.0, ZOOM_DETAIL, ZOOM_DETAIL));
            tile.last_ply = self.position.ply() + self.request.depth;
        }
        let is_whole = self.request.region.is_none() || self.bounds.ignores_size || picture.holds(tile.rect);
        let is_wanted = self.position.ply() < tile.last_ply && visit.is_some() == self.bounds.trail.is_some();
        let is_seen = self.bounds.ignores_size
            || self.tree.layout.can_divide(tile.rect) && (is_whole || picture.meets(tile.rect));
        let transposition = match (is_wanted && is_seen, self.bounds.ignores_size) {
            (false, _) => (key, 0, 0),
            (true, true) => (key, tile.last_ply, 0),
            (true, false) => (key, tile.last_ply, (tile.rect.area() as f32).to_bits() >> 21),
        };
        let is_shared = (is_whole || !is_seen) && tile.line.is_none() && visit.is_none();
        if let Some(&node) = self.known.get(&transposition).filter(|_| is_shared) {
            return Some(node);
        }
        let mut steps = Vec::new();
        let outcome =
            if is_wanted && is_seen { self.position.steps_or_rolls(&mut steps) } else { self.position.outcome() };
        self.tree.is_cut |= is_wanted && !is_seen && outcome.is_none();
        let node = self.add(key, parent, visit, outcome)?;
        self.known.extend(is_shared.then_some((transposition, node)));
        self.divide(node, node, &mut steps, tile)?;
        Some(node)
    }

    fn add(
        &mut self,
        key: u64,
        parent: Option<(u32, Step)>,
        visit: Option<u32>,
        outcome: Option<Outcome>,
    ) -> Option<u32> {
        let (Tree { nodes, branches, .. }, position) = (&mut self.tree, &self.position);
        let is_full = nodes.len() >= self.bounds.nodes || branches.len() > self.bounds.branches;
        if is_full || self.request.context.is_over() {
            return None;
        }
        nodes.push(Node {
            key,
            branches: 0..0,
            parent,
            visit,
            ply: position.ply(),
            turn: position.turn(),
            result: outcome.map(|outcome| outcome.winner),
            is_origin: false,
            is_mid_move: position.is_mid_move(),
            is_roll: position.is_roll(),
        });
        Some(nodes.len() as u32 - 1)
    }

    /// Gives a node its branches. It is the position `here`, or one of the origins there.
    fn divide(&mut self, node: u32, here: u32, steps: &mut [Step], tile: Placement<'a>) -> Option<()> {
        let (parts, first) = (self.tree.layout.divide(&self.position, steps, node == here), self.tree.branches.len());
        self.tree.branches.extend(parts.iter().map(|part| Branch {
            slot: part.slot,
            step: steps[part.steps.start],
            node,
        }));
        self.tree.nodes[node as usize].branches = first as u32..self.tree.branches.len() as u32;
        for (branch, Part { slot, steps: range, is_origin }) in (first..).zip(parts) {
            let steps = &mut steps[range];
            let line = tile.line.filter(|line| line.first().is_some_and(|next| steps.contains(next)));
            let part = Placement { rect: tile.rect.part(self.tree.layout.rect(slot)), line, ..tile };
            self.tree.branches[branch].node = if is_origin {
                let origin = self.add(self.tree.nodes[here as usize].key, None, None, None)?;
                self.tree.nodes[origin as usize].is_origin = true;
                self.divide(origin, here, steps, part)?;
                origin
            } else {
                let trail = self.bounds.trail.zip(self.tree.nodes[here as usize].visit);
                let visit = trail.and_then(|(trail, visit)| trail.after(visit as usize, steps[0])).map(|at| at as u32);
                self.position.play_unchecked(steps[0]);
                let line = line.map(|line| &line[1..]);
                let child = self.position_node(Some((here, steps[0])), visit, Placement { line, ..part });
                self.position.undo();
                child?
            };
        }
        self.tree.upwards.push(node);
        Some(())
    }
}
