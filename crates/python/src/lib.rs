//! The native half of the Python package. The other half, in `boardwright/`, gives the requests Python's signatures.

#![cfg(feature = "extension")]

mod agent;
mod batch;
mod encoding;
mod error;
mod examples;
mod game;
mod player;
mod position;
mod remote;
mod requests;
mod seed;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        encoding::Encoding,
        error::{Error, RulesError},
        examples::Stream,
        game::{Game, restore_game},
        player::Player,
        position::{Position, restore_position},
        remote::Worker,
        requests::{main, portable, run, save},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
