//! The library's one error type.

use std::fmt;

/// Why something could not be done. It displays as the command line would print it: a fault in a rules file comes
/// with its file, line and a caret.
///
/// ```
/// let error = boardwright::Game::open("othelo").unwrap_err();
/// assert!(error.to_string().contains("did you mean `othello`?"));
/// ```
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Error {
        Error(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
