//! A network in a file. Reading one refuses whatever does not fit the game.

use super::{HIDDEN, Layers, Network};
use crate::design::Design;
use crate::features::Features;
use crate::simd::Row;
use boardwright_engine::Game;
use boardwright_work::sealed::{Damaged, Reader, Writer};
use std::sync::Arc;

impl Network {
    pub fn write(&self, out: &mut Writer) {
        self.features.design.write(out, self.features.game.rules());
        self.write_weights(out);
    }

    pub fn read(from: &mut Reader, game: &Game) -> Result<Network, Damaged> {
        let features = Features::new(game, Design::read(from, game.rules())?).map_err(|_| Damaged)?;
        Network::read_weights(from, Arc::new(features))
    }

    fn write_weights(&self, out: &mut Writer) {
        out.packed(self.linear.iter().copied());
        out.list(self.layers.as_slice(), |out, layers| {
            out.floats(&layers.hidden_bias);
            out.floats(&layers.output);
            write_rows(out, &layers.inputs);
            write_rows(out, &layers.hidden);
            write_rows(out, &layers.policy);
            write_rows(out, &layers.patterns);
            write_rows(out, &layers.cell_policy);
        });
    }

    fn read_weights(from: &mut Reader, features: Arc<Features>) -> Result<Network, Damaged> {
        let linear = from.packed(features.shape.rows())?;
        let units = |from: &mut Reader| <[f32; HIDDEN]>::try_from(from.floats()?).map_err(|_| Damaged);
        let mut layers = from.list(|from| {
            Ok(Layers {
                hidden_bias: units(from)?,
                output: units(from)?,
                inputs: read_rows(from, features.shape.rows())?,
                hidden: read_rows(from, features.hidden_inputs() / 2)?,
                policy: read_rows(from, features.steps.count())?,
                patterns: read_rows(from, features.pattern_rows())?,
                cell_policy: read_rows(from, features.steps.class_count)?,
            })
        })?;
        Ok(Network { features, linear, layers: layers.pop() })
    }
}

/// Most rows of patterns and of the policy were never used, so only the others are written.
fn write_rows<const N: usize>(out: &mut Writer, rows: &[Row<N>]) {
    out.packed(rows.iter().map(|row| i32::from(*row != Row::ZERO)));
    out.packed(rows.iter().filter(|row| **row != Row::ZERO).flat_map(|row| row.0.map(i32::from)));
}

fn read_rows<const N: usize>(from: &mut Reader, count: usize) -> Result<Vec<Row<N>>, Damaged> {
    let used = from.packed(count)?;
    let weights = from.packed(N * used.iter().filter(|&&used| used != 0).count())?;
    let mut rows = weights.as_chunks::<N>().0.iter().map(|row| Row(row.map(|weight| weight as i16)));
    Ok(used.iter().map(|&used| if used == 0 { None } else { rows.next() }.unwrap_or(Row::ZERO)).collect())
}
