//! What all long work shares: a [`Context`] that can end it, [jobs](jobs) on threads or a cluster, and one way to save.
//!
//! A request lists its [`Inputs`], and asks them for each [`Output`] or [`OutputFolder`] before it starts work. That fails
//! if saving would destroy an input, or a file that is not an earlier result of the same [`Kind`].
//!
//! ```
//! use boardwright_work::{Completion, Inputs, Kind};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("best.model");
//! let mut output = Inputs::default().output(&path, Kind::Model)?;
//! assert_eq!(output.save(b"Boardwright model\n...", Completion::Finished)?, path);
//!
//! let mut again = Inputs::default().output(&path, Kind::Model)?;
//! assert!(again.save(b"Boardwright model\n.", Completion::Partial)?.ends_with("best.partial.model"));
//! assert!(Inputs::default().output(&path, Kind::Fractal).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appendix;
mod atomic;
mod context;
mod error;
mod folder;
mod inputs;
pub mod jobs;
mod kind;
mod names;
mod output;
pub mod sealed;

pub use appendix::Appendix;
pub use atomic::{Draft, create_file, replace_file};
pub use context::{Context, Progress};
pub use error::Error;
pub use folder::{FolderKind, OutputFolder, companion_checksum};
pub use inputs::Inputs;
pub use kind::Kind;
pub use names::with_suffix;
pub use output::{Completion, Output};
