//! From tiles to coloured rectangles.

use crate::band::{Band, Patch};
use crate::colour::mix;
use crate::tree::ROOT;
use crate::{Fractal, Rect, Rgb, Style};
use std::ops::Range;

const INK: Rgb = [20, 16, 36];
/// Borders on shaded tiles.
const CHALK: Rgb = [104, 100, 120];
/// How much ink is in a border, and in a shaded tile.
const BORDER_INK: f64 = 0.8;
const SHADE_INK: f64 = 0.92;
/// What a border leaves of its tile.
const INSIDE_BORDER: Rect = Rect::new(0.015, 0.015, 0.97, 0.97);

/// The tile that holds the picture: the root's or a branch's, and where it lies in pixels.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub branch: Option<usize>,
    pub rect: Rect,
}

/// The colours of a fractal's tiles down to some ply.
pub(crate) struct Painter<'a> {
    fractal: &'a Fractal,
    style: Style,
    last_ply: u32,
    /// By branch: the colour of its tile, and the mean of that and of all the tiles in it.
    colours: Vec<(Rgb, Rgb)>,
}

impl<'a> Painter<'a> {
    pub fn new(fractal: &'a Fractal, style: Style, plies: u32) -> Painter<'a> {
        let (tree, last_ply) = (&fractal.tree, fractal.start.ply().saturating_add(plies));
        let mut painter = Painter { fractal, style, last_ply, colours: vec![Default::default(); tree.branches.len()] };
        // For each node, the share of its tile that its parts cover, and the sum of their colours over that.
        let mut covers = vec![(0.0_f32, [0.0_f32; 3]); tree.nodes.len()];
        let inside = painter.inside().area() as f32;
        for node in tree.upwards.iter().map(|&node| node as usize) {
            let best = fractal.best_child(node);
            for index in painter.branches(node) {
                let branch = tree.branches[index];
                let (colour, (share, sum)) = (painter.ground(branch.node as usize, best), covers[branch.node as usize]);
                let rim = painter.rim(colour);
                let mean: [f32; 3] = std::array::from_fn(|c| {
                    inside * (sum[c] + (1.0 - share) * f32::from(colour[c])) + (1.0 - inside) * f32::from(rim[c])
                });
                painter.colours[index] = (colour, mean.map(|channel| channel.round() as u8));
                let (area, cover) = (tree.layout.rect(branch.slot).area() as f32, &mut covers[node]);
                *cover = (cover.0 + area, std::array::from_fn(|c| cover.1[c] + area * mean[c]));
            }
        }
        painter
    }

    pub fn whole(&self) -> View {
        View { branch: None, rect: self.fractal.root_tile }
    }

    /// The part of a tile that holds its own colour and its parts.
    pub fn inside(&self) -> Rect {
        if self.style.borders { INSIDE_BORDER } else { Rect::UNIT }
    }

    fn branches(&self, node: usize) -> Range<usize> {
        let node = &self.fractal.tree.nodes[node];
        if node.ply < self.last_ply { node.branches() } else { 0..0 }
    }

    fn rim(&self, colour: Rgb) -> Rgb {
        mix(colour, if self.style.shade { CHALK } else { INK }, BORDER_INK)
    }

    fn ground(&self, node: usize, best_sibling: f64) -> Rgb {
        let is_divided = !self.branches(node).is_empty();
        let colour = self.style.colour(self.fractal.scale(), self.fractal.level(node, best_sibling, is_divided));
        if self.style.shade && is_divided { mix(colour, INK, SHADE_INK) } else { colour }
    }

    /// Gives the patches that meet a part of the picture, each after the one that it lies on. The first is on black.
    pub fn patches(&self, view: View, clip: Rect, paint: &mut impl FnMut(Patch)) {
        let (node, colour) = match view.branch {
            Some(branch) => (self.fractal.tree.branches[branch].node as usize, self.colours[branch].0),
            None => (ROOT, self.ground(ROOT, 0.0)),
        };
        paint(Patch { rect: clip, colour, under: [0; 3] });
        self.divide(node, view.rect, colour, clip, paint);
    }

    fn divide(&self, node: usize, tile: Rect, ground: Rgb, clip: Rect, paint: &mut impl FnMut(Patch)) {
        let tree = &self.fractal.tree;
        for index in self.branches(node) {
            let (branch, (colour, mean)) = (tree.branches[index], self.colours[index]);
            let (mut rect, mut under) = (tile.part(tree.layout.rect(branch.slot)), ground);
            if !rect.meets(clip) {
                continue;
            }
            if rect.area() < 1.001 {
                paint(Patch { rect, colour: mean, under });
                continue;
            }
            if self.style.borders {
                let rim = self.rim(colour);
                paint(Patch { rect, colour: rim, under });
                (rect, under) = (rect.part(INSIDE_BORDER), rim);
            }
            paint(Patch { rect, colour, under });
            self.divide(branch.node as usize, rect, colour, clip, paint);
        }
    }

    /// Some rows of the picture, three bytes to a pixel.
    pub fn rows(&self, view: View, rows: Range<u32>) -> Vec<u8> {
        let mut band = Band::new(self.fractal.size[0], rows);
        self.patches(view, band.rect, &mut |patch| band.add(patch));
        band.pixels()
    }
}
