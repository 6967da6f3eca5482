//! A model as a page's script reads it: a description, the terms that its engine must answer, and the weights.

use crate::design::{ByMover, Route, neighbours};
use crate::features::query_terms;
use crate::player::LEVELS;
use crate::simd::Row;
use crate::{Search, StrongModel};
use boardwright_engine::Terms;
use boardwright_rules::{Offset, Player};
use boardwright_work::sealed::Writer;
use serde::Serialize;

/// The script's `Network` has the same arithmetic as [`Evaluator`](crate::Evaluator), and is tested against it.
#[derive(Clone, Debug, Serialize)]
pub struct WebModel {
    /// `alpha-beta`, `best-first`, `expectimax` or `Monte Carlo`.
    search: String,
    /// The nodes and the noise of each level.
    levels: Vec<(u64, f32)>,
    cells: usize,
    /// How many planes the query gives, how many the sums read, and how many the patterns do.
    planes: [usize; 3],
    /// How far each of the query's numbers is shifted down, and how many numbers there are in all.
    shifts: Vec<u32>,
    numbers: usize,
    /// For each bit of a plane, the number of the square that the mover sees there.
    seen: ByMover<Vec<u16>>,
    routes: Vec<ByMover<WebRoute>>,
    links: Vec<[i32; 2]>,
    neighbours: Vec<[i32; 2]>,
    /// The width and the height together.
    span: usize,
    /// By rule.
    classes: ByMover<Vec<u8>>,
    class_count: usize,
    windows: Option<WebWindows>,
    /// The hidden layer's bias and the output's weights, unless nothing has been learned.
    units: Option<[Vec<f32>; 2]>,
    /// The points that a value of 1 stands for, and those that winning at all adds to a margin.
    points: [f64; 2],
}

#[derive(Clone, Debug, Serialize)]
struct WebRoute {
    steps: Vec<[i32; 2]>,
    is_connection: bool,
}

#[derive(Clone, Debug, Serialize)]
struct WebWindows {
    distances: Vec<Vec<isize>>,
    places: Vec<u16>,
    grid: usize,
    own_rows: Vec<u32>,
    first_plane_row: usize,
    total_shift: u32,
}

fn pairs<'a>(steps: impl IntoIterator<Item = &'a Offset>) -> Vec<[i32; 2]> {
    steps.into_iter().map(|step| [step.dx, step.dy]).collect()
}

impl StrongModel {
    pub fn for_web(&self) -> WebModel {
        let features = &*self.network.features;
        let (design, rules) = (&features.design, features.game.rules());
        let route = |route: &Route| WebRoute {
            steps: pairs(route.steps.iter().map(|step| &step.0)),
            is_connection: route.stones.is_some(),
        };
        let share = if matches!(self.search, Search::AlphaBeta | Search::Expectimax) { 1 } else { 10 };
        WebModel {
            search: self.search.to_string(),
            levels: LEVELS.iter().map(|&(nodes, noise)| (nodes / share, noise)).collect(),
            cells: features.shape.cells,
            planes: [design.planes.len(), features.shape.planes, features.all_planes()],
            shifts: design.numbers.iter().map(|number| number.1).collect(),
            numbers: features.shape.numbers,
            seen: Player::BOTH.map(|mover| features.cells(mover).to_vec()),
            routes: design.routes.iter().map(|routes| routes.each_ref().map(route)).collect(),
            links: pairs(&design.links),
            neighbours: pairs(&neighbours(rules, false)),
            span: rules.board.width + rules.board.height,
            classes: features.steps.classes.clone(),
            class_count: features.steps.class_count,
            windows: features.windows.as_ref().map(|windows| WebWindows {
                distances: windows.distances.clone(),
                places: windows.places.clone(),
                grid: windows.grid_len,
                own_rows: windows.own_rows.clone(),
                first_plane_row: windows.first_plane_row,
                total_shift: features.total_shift(),
            }),
            units: self.network.layers.as_ref().map(|layers| [layers.hidden_bias.into(), layers.output.into()]),
            points: features.points(),
        }
    }

    /// By mover.
    pub fn web_terms(&self) -> [Terms; 2] {
        let features = &self.network.features;
        Player::BOTH.map(|mover| query_terms(features.game.rules(), &features.design, mover))
    }

    /// Packed lists, each after its length and the number of low bits that it leaves out: the linear part, the inputs,
    /// the hidden layer, the policy, the patterns, the cells' policy, and each window's classes. Only the long ones lose
    /// `dropped` bits.
    pub fn web_weights(&self, dropped: u32) -> Vec<u8> {
        fn flat<const N: usize>(rows: &[Row<N>]) -> Vec<i32> {
            rows.iter().flat_map(|row| row.0.map(i32::from)).collect()
        }
        let mut out = Writer::default();
        let mut list = |weights: &[i32], bits: u32| {
            let most = i32::from(i16::MAX) >> bits;
            let rounded = |&weight: &i32| if bits == 0 { weight } else { most.min((weight + (1 << bits) / 2) >> bits) };
            out.packed([weights.len() as i32, bits as i32].into_iter().chain(weights.iter().map(rounded)));
        };
        list(&self.network.linear, 0);
        if let Some(layers) = &self.network.layers {
            list(&flat(&layers.inputs), dropped);
            list(&flat(&layers.hidden), 0);
            list(&flat(&layers.policy), dropped);
            list(&flat(&layers.patterns), dropped);
            list(&flat(&layers.cell_policy), 0);
            for classes in self.network.features.windows.iter().flat_map(|windows| &windows.classes) {
                list(&Vec::from_iter(classes.iter().map(|&class| i32::from(class))), 0);
            }
        }
        out.into_bytes()
    }
}
