//! A real server on a folder of its own, spoken to in plain HTTP.

mod files;
mod guards;
mod memory;
mod pieces;
mod play;
mod released;
mod work;

use boardwright_studio::{Config, Server};
use boardwright_work::Context;
use serde_json::Value;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

struct Studio {
    address: SocketAddr,
    /// It holds the folder being served, and so is outside it.
    outer: Arc<tempfile::TempDir>,
    folder: PathBuf,
    context: Context,
    thread: Option<JoinHandle<()>>,
}

impl Studio {
    fn start() -> Studio {
        let outer = tempfile::tempdir().unwrap();
        std::fs::create_dir(outer.path().join("served")).unwrap();
        Studio::serve(Arc::new(outer))
    }

    /// Another server on the same folder.
    fn twin(&self) -> Studio {
        Studio::serve(self.outer.clone())
    }

    fn restarted(self) -> Studio {
        let outer = self.outer.clone();
        drop(self);
        Studio::serve(outer)
    }

    fn serve(outer: Arc<tempfile::TempDir>) -> Studio {
        let (folder, context) = (outer.path().join("served"), Context::default());
        let config = Config { folder: folder.clone(), game: "kono".into(), options: vec![], engines: vec![], seed: 1 };
        let (server, flag) = (Server::bind(config, 0).unwrap(), context.clone());
        let address = server.address().unwrap();
        Studio { address, outer, folder, context, thread: Some(std::thread::spawn(move || server.run(&flag).unwrap())) }
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.join(name)).unwrap()
    }

    fn jobs(&self) -> Value {
        json_of(&self.get("/api/jobs").1)
    }

    /// The jobs, once none is running.
    fn finished(&self) -> Value {
        loop {
            let jobs = self.jobs();
            if jobs.as_array().unwrap().iter().all(|job| job["state"] != "running") {
                return jobs;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    #[track_caller]
    fn refusal(&self, route: &str, body: Value) -> String {
        self.post(route, body).1["error"].as_str().expect("it is refused").to_owned()
    }

    fn open(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The status, and the rest of the response.
    fn send(&self, request: &str) -> (u16, String) {
        let mut response = String::new();
        self.open(request).read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path} HTTP/1.0\r\nHost: {}\r\n\r\n", self.address))
    }

    fn request(&self, route: &str, body: &Value) -> String {
        let (host, body) = (self.address, body.to_string());
        format!("POST /api/{route} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
    }

    fn post(&self, route: &str, body: Value) -> (u16, Value) {
        let (status, response) = self.send(&self.request(route, &body));
        (status, json_of(&response))
    }

    #[track_caller]
    fn ask(&self, route: &str, body: Value) -> Value {
        let (status, answer) = self.post(route, body);
        assert_eq!(status, 200, "{answer}");
        answer
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.context.stop();
        self.thread.take().map(JoinHandle::join);
    }
}

fn json_of(response: &str) -> Value {
    serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
}
