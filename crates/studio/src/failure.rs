//! Why a request was refused.

/// A status and a sentence. Any other error is the request's fault.
#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok = 200,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    MethodNotAllowed = 405,
    LengthRequired = 411,
    ContentTooLarge = 413,
    TooManyRequests = 429,
    HeadersTooLarge = 431,
    InternalError = 500,
    Unavailable = 503,
}

pub type Fallible<T> = Result<T, Failure>;

impl Status {
    pub fn because(self, message: impl Into<String>) -> Failure {
        Failure { status: self, message: message.into() }
    }
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Status::BadRequest.because(format!("{:#}", error.into()))
    }
}

/// Refuses a request unless something holds of it.
pub fn require(holds: bool, message: impl Into<String>) -> Fallible<()> {
    if holds { Ok(()) } else { Err(Status::BadRequest.because(message)) }
}
