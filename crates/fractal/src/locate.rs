//! Where moves lie in a picture, found without growing or valuing a tile, for viewers that pan and zoom.

use crate::values::Fractal;
use crate::{Budget, Error, Layout, Rect, Request, forecast};
use boardwright_engine::{Line, Position, Step};

/// A region may pass a tile's rim by this share of its own side, and still be inside it.
const SLACK: f64 = 1e-3;
/// A ply is drawn only if each of its tiles can have this many playouts.
const LEAST_PLAYOUTS: f64 = 3.0;
/// The work of growing and painting a tile, in estimated nanoseconds.
const TILE_WORK: f64 = 300.0;
/// What a player that judges the tiles is taken to spend on each.
const SEARCH_WORK: f64 = 6e4;

/// A region of the picture of a line's position, which is the unit square.
#[derive(Clone, Debug)]
pub struct Viewport {
    pub line: Line,
    pub region: Rect,
    pub layout: Layout,
}

impl Viewport {
    /// The same view from the last position whose tile holds all of it, so that no zoom runs out of digits. Gives
    /// where the old position's tile then lies. What is beyond the first position's tile is cut off.
    pub fn settle(&mut self) -> Rect {
        let (layout, mut old) = (self.layout, Rect::UNIT);
        while !Rect::UNIT.holds(core(self.region))
            && let Some(name) = self.line.undo()
        {
            let tile = layout.tile_of(&mut self.line.position, &name);
            (self.region, old) = (tile.part(self.region), tile.part(old));
        }
        while let Some((steps, tile)) = layout.move_holding(&mut self.line.position, core(self.region), 0.0) {
            self.line.play(&steps);
            (self.region, old) = (self.region.within(tile), old.within(tile));
        }
        let Rect { x, y, .. } = self.region;
        let [left, top, right, bottom] = [x, y, self.region.right(), self.region.bottom()].map(|at| at.clamp(0.0, 1.0));
        self.region = Rect::new(left, top, right - left, bottom - top);
        old
    }

    /// Plays the moves whose tiles hold the region's middle and are no smaller than it. Gives the last one's tile.
    pub fn point(&mut self) -> Rect {
        let (layout, mut found) = (self.layout, Rect::UNIT);
        let Rect { x, y, width, height } = self.region;
        let middle = Rect::new(x + width / 2.0, y + height / 2.0, 0.0, 0.0);
        while let Some((steps, tile)) =
            layout.move_holding(&mut self.line.position, middle.within(found), self.region.area() / found.area())
        {
            self.line.play(&steps);
            found = found.part(tile);
        }
        self.region = self.region.within(found);
        found
    }

    /// Draws as many of the request's plies as its usual work pays for, and says whether that was all that can be seen.
    pub fn draw(&self, request: Request) -> Result<(Fractal, bool), Error> {
        let (start, request) = (
            &self.line.position,
            Request { region: Some(self.region), layout: Some(self.layout), stands_alone: true, ..request },
        );
        let playouts = || LEAST_PLAYOUTS * forecast::Size::of(start).playout(start);
        let each = TILE_WORK + if request.player.is_some() { SEARCH_WORK } else { playouts() };
        let (tiles, Budget { usual, .. }) = (forecast::tiles_by_depth(start, &request), request.budget);
        let affordable = tiles.iter().take_while(|&tiles| tiles * each <= usual).count().max(1);
        let is_whole = affordable >= tiles.len();
        let depth = if is_whole { request.depth.min(affordable as u32 + 1) } else { affordable as u32 };
        Ok((Fractal::new(&self.line, &Request { depth, ..request })?, is_whole))
    }
}

fn core(region: Rect) -> Rect {
    region.part(Rect::new(SLACK, SLACK, 1.0 - 2.0 * SLACK, 1.0 - 2.0 * SLACK))
}

impl Layout {
    /// The tile of a legal move.
    fn tile_of(&self, position: &mut Position, name: &str) -> Rect {
        let Ok(steps) = position.play_named(name) else { return Rect::UNIT };
        position.undo_move();
        let found = self.descend(position, |taken, offered, _| offered.contains(&steps[taken]));
        found.map_or(Rect::UNIT, |(_, tile)| tile)
    }

    /// The whole move whose tile holds a region and has at least some area.
    fn move_holding(&self, position: &mut Position, region: Rect, area: f64) -> Option<(Vec<Step>, Rect)> {
        self.descend(position, |_, _, tile| tile.holds(region) && tile.area() >= area)
    }

    /// Goes down the parts that `is_wanted` picks, given the steps taken so far, a part's steps and its tile, to the
    /// end of a move. The position is left as it was.
    fn descend(
        &self,
        position: &mut Position,
        is_wanted: impl Fn(usize, &[Step], Rect) -> bool,
    ) -> Option<(Vec<Step>, Rect)> {
        let (mut taken, mut steps, mut tile, mut by_origin) = (Vec::new(), Vec::new(), Rect::UNIT, true);
        position.steps_or_rolls(&mut steps);
        let is_whole = loop {
            let parts = self.divide(position, &mut steps, by_origin);
            let mut placed = parts.into_iter().map(|part| (tile.part(self.rect(part.slot)), part));
            let wanted = placed.find(|(tile, part)| is_wanted(taken.len(), &steps[part.steps.clone()], *tile));
            let Some((inner, part)) = wanted else { break false };
            (tile, by_origin, steps) = (inner, !part.is_origin, steps[part.steps].to_vec());
            if !part.is_origin {
                taken.push(steps[0]);
                position.play_unchecked(steps[0]);
                if !position.is_mid_move() {
                    break true;
                }
                position.steps_or_rolls(&mut steps);
            }
        };
        taken.iter().for_each(|_| position.undo());
        is_whole.then_some((taken, tile))
    }
}
