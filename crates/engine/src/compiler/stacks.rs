//! Stacks. Under the planes of the top pieces lies a plane for each depth and each piece that can be buried.

use super::Lowering;
use super::bits::Words;
use super::state::State;
use crate::program::{Binary, Compare, Node};
use boardwright_rules::{End, Load, Occupants, Piece, Stacks, Summary};

/// For each depth from the top, a plane for each buried piece. The top is as it would be if it were covered.
type Layers = Vec<Vec<Words>>;

impl Lowering<'_> {
    fn layers(&mut self, state: &State, stacks: &Stacks) -> Layers {
        let top = (0..stacks.buried.len()).map(|index| {
            let pieces = self.rules.pieces().filter(|&piece| stacks.covered(piece) == index);
            self.holding(state, pieces.map(Some).collect())
        });
        let mut layers = vec![top.collect()];
        layers.extend(
            self.layout.buried.iter().map(|planes| planes.iter().map(|&plane| self.plane(state, plane)).collect()),
        );
        layers
    }

    fn set_buried(&self, state: &mut State, layers: &Layers) {
        let planes = self.layout.buried.iter().flatten().zip(layers[1..].iter().flatten());
        planes.for_each(|(&plane, words)| self.set_plane(state, plane, words));
    }

    /// On some squares, every piece goes so much deeper, or rises if that is negative.
    fn sunk(&mut self, layers: &Layers, squares: &[Node], by: isize) -> Layers {
        let layer = |(depth, planes): (usize, &Vec<Words>)| {
            let source = depth.checked_add_signed(-by).and_then(|depth| layers.get(depth));
            let plane = |(index, own): (usize, &Words)| match source {
                Some(source) => self.blend(squares, &source[index], own),
                None => self.without(own, squares),
            };
            planes.iter().enumerate().map(plane).collect()
        };
        layers.iter().enumerate().map(layer).collect()
    }

    fn filled(&mut self, layer: Option<&Vec<Words>>) -> Words {
        layer.into_iter().flatten().fold(self.nothing(), |all, plane| self.or(&all, plane))
    }

    fn raise_alarm(&mut self, state: &mut State, stacks: &Stacks, test: Node) {
        if let Some((counter, value)) = stacks.alarm {
            let (word, value) = (self.layout.counters + counter, self.b.constant(value as u64));
            state[word] = self.b.select(test, value, state[word]);
        }
    }

    /// Adds a piece to each stack that has room.
    pub(super) fn add_to_stacks(
        &mut self,
        state: &mut State,
        stacks: &Stacks,
        end: End,
        piece: Piece,
        squares: &[Node],
    ) {
        let mut layers = self.layers(state, stacks);
        let full = self.filled(layers.last());
        let (squares, overflows) = (self.without(squares, &full), self.meet(squares, &full));
        self.raise_alarm(state, stacks, overflows);
        let shown = if end == End::Top {
            layers = self.sunk(&layers, &squares, 1);
            squares.clone()
        } else {
            let filled = Vec::from_iter(layers.iter().map(|layer| self.filled(Some(layer))));
            for depth in 1..layers.len() {
                let bottom = self.without(&filled[depth - 1], &filled[depth]);
                let (added, plane) = (self.and(&bottom, &squares), &mut layers[depth][stacks.covered(piece)]);
                *plane = self.or(plane, &added);
            }
            self.without(&squares, &filled[0])
        };
        self.set_buried(state, &layers);
        self.put(state, Some(piece), &shown, Occupants::ALL);
        self.set_number(state, stacks.height, &squares, Node::ONE, true);
    }

    pub(super) fn take_from_stacks(&mut self, state: &mut State, stacks: &Stacks, end: End, squares: &[Node]) {
        let mut layers = self.layers(state, stacks);
        let occupied = self.filled(layers.first());
        let (squares, less) = (self.and(squares, &occupied), self.b.constant(u64::MAX));
        if end == End::Top {
            self.uncover(state, stacks, &squares, 1);
        } else {
            let bottoms = Vec::from_iter((0..layers.len()).map(|depth| {
                let deeper = self.filled(layers.get(depth + 1));
                self.without(&squares, &deeper)
            }));
            for (layer, bottom) in layers.iter_mut().zip(&bottoms) {
                layer.iter_mut().for_each(|plane| *plane = self.without(plane, bottom));
            }
            self.set_buried(state, &layers);
            self.put(state, None, &bottoms[0], Occupants::ALL);
        }
        self.set_number(state, stacks.height, &squares, less, true);
    }

    /// Takes pieces off the top, and leaves the height to the caller.
    fn uncover(&mut self, state: &mut State, stacks: &Stacks, squares: &[Node], count: usize) {
        let layers = self.layers(state, stacks);
        let risen = self.sunk(&layers, squares, -(count as isize));
        self.set_buried(state, &risen);
        self.put(state, None, squares, Occupants::ALL);
        for (&piece, plane) in stacks.buried.iter().zip(layers.get(count).into_iter().flatten()) {
            let shown = self.and(plane, squares);
            self.put(state, Some(piece), &shown, Occupants::NONE);
        }
    }

    pub(super) fn remove_stacks(&mut self, state: &mut State, stacks: &Stacks, squares: &[Node]) {
        self.uncover(state, stacks, squares, self.rules.max_height());
        self.set_number(state, stacks.height, squares, Node::ZERO, false);
    }

    /// Moves pieces from the top of one stack to the top of another, in their order.
    pub(super) fn carry_stack(
        &mut self,
        state: &mut State,
        stacks: &Stacks,
        ends: [&Words; 2],
        load: Load,
        promoted: Option<Piece>,
    ) {
        let (digits, most) = (self.digits(state, stacks.height), self.rules.max_height());
        let [from, onto] = ends.map(|end| self.summary(Summary::Total, &digits, end));
        let (deepest, count) = match load {
            Load::Top => (1, Node::ONE),
            Load::Pieces(count) => (count as usize, self.b.constant(count.into())),
            Load::Whole => (most, self.b.select(from, from, Node::ONE)),
        };
        let (left, landed, limit) =
            (self.b.binary(Binary::Subtract, from, count), self.b.add(onto, count), self.b.constant(most as u64));
        let [is_there, fits] = [(from, count), (limit, landed)].map(|(a, b)| self.b.compare(Compare::AtLeast, a, b));
        let (goes, overflows) = (self.b.and(is_there, fits), self.b.and_not(is_there, fits));
        self.raise_alarm(state, stacks, overflows);
        let [origin, target] = ends.map(|end| self.only_if(goes, end));

        let layout = self.layout;
        let moved = |plane: usize| {
            let is_carried = self.meet(&self.plane(state, plane), &origin);
            (plane, self.only_if(is_carried, &target))
        };
        let carried = Vec::from_iter(layout.piece_planes().chain(layout.buried[..deepest - 1].concat()).map(moved));
        self.uncover(state, stacks, &origin, deepest);
        let mut layers = self.layers(state, stacks);
        for (place, squares) in self.broadcast(count, &target, digits.len()).iter().enumerate() {
            layers = self.sunk(&layers, squares, 1 << place);
        }
        self.set_buried(state, &layers);
        self.put(state, None, &target, Occupants::ALL);
        carried.iter().for_each(|(plane, arriving)| self.add_to_plane(state, *plane, arriving));
        if promoted.is_some() {
            self.put(state, promoted, &target, Occupants::ALL);
        }
        self.set_number(state, stacks.height, &origin, left, false);
        self.set_number(state, stacks.height, &target, landed, false);
    }
}
