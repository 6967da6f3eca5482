//! The studio: a page for editing, playing and exploring a game, and the JSON routes behind it.
//!
//! Every request names its game and position, and all that must last is in the folder, so the server keeps only caches
//! and the jobs that are running. `docs/studio.md` lists the routes, the files and their limits.

mod api;
mod assets;
mod failure;
mod folder;
mod gate;
mod http;
mod jobs;
mod recent;
mod routes;
mod shelf;
mod stored;

use anyhow::{Context as _, Result};
use boardwright_arena::Description;
use boardwright_work::Context;
use folder::Folder;
use gate::Gate;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The requests that may search, sample or evolve at once. Others wait their turn.
const MAX_SLOW_REQUESTS: usize = 8;

/// What the person who starts the server decides.
#[derive(Clone, Debug)]
pub struct Config {
    /// Nothing outside it is read or written.
    pub folder: PathBuf,
    /// The game that the page opens with: a bundled game's name, or a file's within the folder.
    pub game: String,
    pub options: Vec<(String, String)>,
    /// Players that may start programs. A request can choose among these, and name no other.
    pub engines: Vec<Description>,
    pub seed: u64,
}

/// A studio that is listening on loopback.
pub struct Server {
    listener: TcpListener,
    studio: Arc<Studio>,
}

/// What all requests share.
struct Studio {
    config: Config,
    folder: Folder,
    shelf: shelf::Shelf,
    slow_requests: Gate,
    breeders: api::pieces::Breeders,
    jobs: jobs::Jobs,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(config: Config, port: u16) -> Result<Server> {
        let folder = Folder::open(&config.folder)?;
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| format!("cannot listen on port {port}"))?;
        let (shelf, breeders, jobs) = Default::default();
        let studio = Studio { config, folder, shelf, slow_requests: Gate::new(MAX_SLOW_REQUESTS), breeders, jobs };
        Ok(Server { listener, studio: Arc::new(studio) })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Serves until the context is over. Jobs are then cancelled, and given the time to write what they have.
    pub fn run(self, context: &Context) -> Result<()> {
        http::serve(&self.listener, &self.studio, context)?;
        self.studio.jobs.finish();
        Ok(())
    }
}

/// A request that panicked must not take the rest with it, and no lock here guards a change of several parts.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
