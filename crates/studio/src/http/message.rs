//! Reading requests and writing responses.

use crate::failure::{Failure, Fallible, Status, require};
use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_HEADERS: usize = 64;
/// For a whole request to arrive, and for any part of a response to leave.
const PATIENCE: Duration = Duration::from_secs(30);
const LINGER: Duration = Duration::from_secs(2);
/// The page runs only its own scripts, and cannot be framed.
const PAGE_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
                           base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct Request {
    pub method: String,
    /// Without any query.
    pub path: String,
    /// Names are in lower case.
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// The client will send no other on this connection.
    pub is_last: bool,
}

pub struct Response {
    pub status: Status,
    pub media_type: &'static str,
    pub policy: &'static str,
    pub body: Cow<'static, [u8]>,
}

pub struct Connection(BufReader<Timed>);

/// A stream that must have been read by some time, however slowly its bytes come.
struct Timed {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.0 == name).map(|header| header.1.as_str())
    }

    fn parse(head: &[u8]) -> Fallible<Request> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        require(parsed.parse(head)?.is_complete(), "the request is not whole")?;
        let text = |header: &httparse::Header| {
            (header.name.to_ascii_lowercase(), String::from_utf8_lossy(header.value).into_owned())
        };
        let mut request = Request {
            method: parsed.method.unwrap_or_default().into(),
            path: parsed.path.and_then(|target| target.split('?').next()).unwrap_or_default().into(),
            headers: parsed.headers.iter().map(text).collect(),
            body: Vec::new(),
            is_last: parsed.version == Some(0),
        };
        request.is_last |= request.header("connection").is_some_and(|value| value.eq_ignore_ascii_case("close"));
        for name in ["host", "origin", "content-length"] {
            require(
                request.headers.iter().filter(|own| own.0 == name).count() < 2,
                format!("`{name}` is given twice"),
            )?;
        }
        Ok(request)
    }
}

impl Response {
    pub fn new(media_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Response {
        Response { status: Status::Ok, media_type, policy: PAGE_POLICY, body: body.into() }
    }

    pub fn json(value: &serde_json::Value) -> Response {
        Response::new("application/json", value.to_string().into_bytes())
    }
}

impl From<Failure> for Response {
    fn from(Failure { status, message }: Failure) -> Response {
        Response { status, ..Response::json(&serde_json::json!({ "error": message })) }
    }
}

impl Connection {
    pub fn new(stream: TcpStream) -> io::Result<Connection> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        Ok(Connection(BufReader::new(Timed { stream, deadline: Instant::now() })))
    }

    fn stream(&self) -> &TcpStream {
        &self.0.get_ref().stream
    }

    /// `None` if the client has left, or has kept silent for too long.
    pub fn read_head(&mut self) -> Fallible<Option<Request>> {
        self.0.get_mut().deadline = Instant::now() + PATIENCE;
        let mut head = Vec::new();
        while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
            if head.len() == MAX_HEAD_BYTES {
                return Err(Status::HeadersTooLarge.because("the request's head is too large"));
            }
            let room = (MAX_HEAD_BYTES - head.len()) as u64;
            let Ok(1..) = self.0.by_ref().take(room).read_until(b'\n', &mut head) else { return Ok(None) };
        }
        Request::parse(&head).map(Some)
    }

    pub fn read_body(&mut self, request: &mut Request, most: u64) -> Fallible<()> {
        if request.header("transfer-encoding").is_some() {
            return Err(Status::LengthRequired.because("a body needs a Content-Length"));
        }
        let length: u64 = request.header("content-length").map_or(Ok(0), str::parse)?;
        if length > most {
            return Err(Status::ContentTooLarge.because(format!("the request is over the limit of {} MB", most >> 20)));
        }
        if request.header("expect").is_some() {
            self.stream().write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let read = self.0.by_ref().take(length).read_to_end(&mut request.body)?;
        require(read as u64 == length, "the body is shorter than its Content-Length")
    }

    /// With no request, this is a refusal, after which the connection is closed.
    pub fn send(&mut self, response: &Response, request: Option<&Request>) -> io::Result<()> {
        let is_last = request.is_none_or(|request| request.is_last);
        let Response { status, media_type, policy, body } = response;
        let head = format!(
            "HTTP/1.1 {} {status:?}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\nCache-Control: no-store\r\n\
             Content-Security-Policy: {policy}\r\nX-Content-Type-Options: nosniff\r\nConnection: {}\r\n\r\n",
            *status as u16,
            body.len(),
            if is_last { "close" } else { "keep-alive" },
        );
        let body = if request.is_some_and(|request| request.method == "HEAD") { &[] } else { &body[..] };
        self.stream().write_all(&[head.as_bytes(), body].concat())
    }

    pub fn is_closed(&self) -> bool {
        let stream = self.stream();
        let peeked = stream.set_nonblocking(true).and_then(|()| stream.peek(&mut [0]));
        stream.set_nonblocking(false).is_err()
            || peeked.map_or_else(|why| why.kind() != ErrorKind::WouldBlock, |read| read == 0)
    }

    /// Throws away what the client is still sending. To close at once would reset the connection, and it might never
    /// read why it was refused.
    pub fn linger(mut self) {
        self.0.get_mut().deadline = Instant::now() + LINGER;
        self.stream().shutdown(Shutdown::Write).and_then(|()| io::copy(&mut self.0, &mut io::sink())).ok();
    }
}
