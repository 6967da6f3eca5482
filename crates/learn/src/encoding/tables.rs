//! The runs of a network's inputs that each describe one thing.

use super::Orientation;
use super::snapshot::Snapshot;
use boardwright_rules::Offset;
use std::ops::Range;

/// The index of an input that is 1. All the others are 0.
pub type Feature = u32;

/// The inputs handed out so far.
#[derive(Default)]
pub struct Tables(pub Vec<Range<usize>>);

impl Tables {
    pub fn inputs(&self) -> usize {
        self.0.last().map_or(0, |table| table.end)
    }

    pub fn choice(&mut self, len: usize) -> Choice {
        let first = self.inputs();
        self.0.push(first..first + len);
        Choice { first, len }
    }

    pub fn map(&mut self, reach: i32) -> Map {
        Map { points: self.choice((2 * reach as usize + 1).pow(2)), reach }
    }

    /// A window that reaches so many half squares from a point, which is `from_square` away from a square's centre.
    pub fn window(&mut self, reach: i32, from_square: Offset, scenery: &Scenery) -> Window {
        let (mut probes, mut next) = (Vec::new(), self.inputs());
        for offset in (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| Offset::new(dx, dy))) {
            let point = offset.plus(from_square);
            let values = match (point.dx % 2 == 0, point.dy % 2 == 0) {
                (true, true) => scenery.contents,
                (false, false) => 0,
                _ => usize::from(scenery.has_walls),
            };
            if values > 0 {
                probes.push((offset, next as Feature));
                next += values;
            }
        }
        self.choice(next - self.inputs());
        let turned = |turn: Orientation| {
            probes.iter().map(|&(offset, first)| (scenery.empty.stride(turn.inverse().apply(offset)), first)).collect()
        };
        Window(Orientation::all().map(turned).collect())
    }
}

/// What there is to see through a window.
pub struct Scenery<'a> {
    pub empty: &'a Snapshot,
    pub contents: usize,
    pub has_walls: bool,
}

/// One input for each value. The last also stands for all larger values.
pub struct Choice {
    first: usize,
    len: usize,
}

impl Choice {
    #[inline]
    pub fn feature(&self, value: usize) -> Feature {
        (self.first + value.min(self.len - 1)) as Feature
    }
}

/// One input for each point of a square region. Points outside it count as the nearest inside.
pub struct Map {
    points: Choice,
    reach: i32,
}

impl Map {
    #[inline]
    pub fn feature(&self, point: Offset) -> Feature {
        let place = |value: i32| value.clamp(-self.reach, self.reach) + self.reach;
        self.points.feature((place(point.dy) * (2 * self.reach + 1) + place(point.dx)) as usize)
    }
}

/// One input for each thing at each offset from a point: by orientation, where to look and the first input there.
pub struct Window(Vec<Vec<(isize, Feature)>>);

impl Window {
    #[inline]
    pub fn read(&self, snapshot: &Snapshot, point: Offset, turn: Orientation, out: &mut Vec<Feature>) {
        let (probes, index, mut len) = (&self.0[turn.index()], snapshot.index(point), out.len());
        out.resize(len + probes.len(), 0);
        // Every probe is written and the empty ones are overwritten, because a branch here cannot be predicted.
        for &(stride, first) in probes {
            let code = snapshot.code(index.wrapping_add_signed(stride));
            out[len] = (first + Feature::from(code)).wrapping_sub(1);
            len += usize::from(code != 0);
        }
        out.truncate(len);
    }
}
