//! Times the tile call on tic-tac-toe: every depth of the whole picture, and of ever smaller regions.

use boardwright::{Game, TileOptions};
use std::time::Instant;

fn main() -> Result<(), boardwright::Error> {
    let start = Game::open("tic-tac-toe")?.start();
    let mut milliseconds = Vec::new();
    for (depth, zoom) in (1..=9).flat_map(|depth| (0..12).map(move |zoom| (depth, zoom))) {
        let (mut options, side) = (TileOptions::default(), 0.5_f64.powi(zoom));
        (options.depth, options.region) = (depth, [0.41 * (1.0 - side), 0.27 * (1.0 - side), side, side]);
        let started = Instant::now();
        start.tile(&options)?.png()?;
        milliseconds.push(1e3 * started.elapsed().as_secs_f64());
    }
    milliseconds.sort_by(f64::total_cmp);
    let (count, slowest) = (milliseconds.len(), milliseconds[milliseconds.len() - 1]);
    println!("{count} tiles as PNG: median {:.1} ms, slowest {slowest:.1} ms", milliseconds[count / 2]);
    Ok(())
}
