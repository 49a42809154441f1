//! An editor, as far as the protocol goes.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{iter, thread};

use lsp_server::{Message, Notification, Request, ResponseError};
use lsp_types::Uri;
use serde_json::{Value, json};

use crate::game::Game;

/// Only a test that fails waits so long. The first run of Cargo builds prebake, and all others wait.
const PATIENCE: Duration = Duration::from_mins(10);

/// Where the cursor is, in a text of these tests.
pub const CURSOR: char = '‸';

pub struct Client<'a> {
    game: &'a Game,
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    requests: i32,
    versions: HashMap<String, i32>,
    /// The last diagnostics of each URI.
    pub published: HashMap<String, Vec<Value>>,
    /// How many runs of Cargo have ended.
    lessons: usize,
    pub capabilities: Value,
}

impl<'a> Client<'a> {
    /// Starts a server, and waits until it has run Cargo.
    pub fn start(game: &'a Game, encodings: &[&str]) -> Self {
        let mut server = game.prebake();
        server
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut server = server.spawn().unwrap();
        let mut stdout = BufReader::new(server.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        let messages = iter::from_fn(move || Message::read(&mut stdout).unwrap());
        thread::spawn(move || messages.for_each(|message| _ = sender.send(message)));
        let mut client = Self {
            game,
            input: server.stdin.take().unwrap(),
            server,
            output,
            requests: 0,
            versions: HashMap::new(),
            published: HashMap::new(),
            lessons: 0,
            capabilities: Value::Null,
        };
        let general = json!({"general": {"positionEncodings": encodings}});
        let params = json!({"rootUri": client.uri(""), "capabilities": general});
        client.capabilities = client.request("initialize", params).unwrap()["capabilities"].take();
        client.learn(|client| client.notify("initialized", json!({})));
        client
    }

    pub fn uri(&self, path: &str) -> String {
        Uri::from_file_path(self.game.path(path)).unwrap().into()
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        write!(self.input, "Content-Length: {}\r\n\r\n", body.len()).unwrap();
        self.input.write_all(body).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        let message = Message::from(Notification::new(method.to_owned(), params));
        message.write(&mut self.input).unwrap();
    }

    /// Waits for a message, and gives it if it is a response.
    fn receive(&mut self) -> Option<Result<Value, ResponseError>> {
        let message = self.output.recv_timeout(PATIENCE);
        match message.unwrap_or_else(|error| panic!("{error}, with {:#?}", self.published)) {
            Message::Response(response) => return Some(response.response_result),
            Message::Notification(Notification { params, .. }) => {
                if let Some(list) = params["diagnostics"].as_array() {
                    self.published
                        .insert(params["uri"].as_str().unwrap().into(), list.clone());
                }
                let text = params["message"].as_str().unwrap_or_default();
                self.lessons += usize::from(text.starts_with("the types "));
            }
            Message::Request(_) => {}
        }
        None
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.requests += 1;
        let request = Request::new(self.requests.into(), method.to_owned(), params);
        Message::from(request).write(&mut self.input).unwrap();
        iter::repeat_with(|| self.receive())
            .flatten()
            .next()
            .unwrap()
    }

    /// Does something that makes the server run Cargo, and waits for the end of that.
    pub fn learn(&mut self, cause: impl FnOnce(&mut Self)) {
        let before = self.lessons;
        cause(self);
        while self.lessons == before {
            self.receive();
        }
    }

    /// Gives a file's buffer this text, without its cursor. Gives the parameters of a request there.
    pub fn write(&mut self, path: &str, marked: &str) -> Value {
        let uri = self.uri(path);
        let text = marked.replace(CURSOR, "");
        let version = self.versions.entry(uri.clone()).or_default();
        *version += 1;
        let mut document = json!({"uri": uri, "version": version});
        if *version == 1 {
            document["languageId"] = json!("any");
            document["text"] = json!(text);
            self.notify("textDocument/didOpen", json!({"textDocument": document}));
        } else {
            let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
            self.notify("textDocument/didChange", params);
        }
        let before = marked.split(CURSOR).next().unwrap();
        json!({"textDocument": {"uri": uri}, "position": end_of(before)})
    }

    pub fn close(&mut self, path: &str) {
        let uri = self.uri(path);
        self.versions.remove(&uri);
        self.notify(
            "textDocument/didClose",
            json!({"textDocument": {"uri": uri}}),
        );
    }

    /// Writes a text, and asks about its cursor.
    pub fn ask(&mut self, method: &str, path: &str, marked: &str) -> Value {
        let params = self.write(path, marked);
        self.request(&format!("textDocument/{method}"), params)
            .unwrap()
    }

    /// A file's diagnostics once the server has heard all that was sent, each as `line:column message`.
    pub fn diagnostics(&mut self, path: &str) -> Vec<String> {
        // The server publishes what is due before it answers any request.
        self.request("test/barrier", Value::Null).unwrap_err();
        let list = self.published.get(&self.uri(path)).into_iter().flatten();
        let show = |diagnostic: &Value| {
            let start = &diagnostic["range"]["start"];
            let message = diagnostic["message"].as_str().unwrap();
            format!(
                "{}:{} {}",
                start["line"],
                start["character"],
                message.lines().next().unwrap()
            )
        };
        list.map(show).collect()
    }

    /// Waits until a file has so many diagnostics, after a change that only the disk tells of.
    pub fn wait_for(&mut self, path: &str, count: usize) -> Vec<String> {
        while self.published.get(&self.uri(path)).map_or(0, Vec::len) != count {
            self.receive();
        }
        self.diagnostics(path)
    }

    /// Ends the server as an editor does, and gives its exit status.
    pub fn shut_down(mut self) -> Option<i32> {
        self.request("shutdown", Value::Null).unwrap();
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

/// The position after a text, in UTF-16.
pub fn end_of(text: &str) -> Value {
    let line = text.rsplit('\n').next().unwrap();
    json!({"line": text.matches('\n').count(), "character": line.encode_utf16().count()})
}

/// A text after an edit whose range is in UTF-16.
pub fn apply(text: &str, edit: &Value) -> String {
    let offset = |position: &Value| {
        let mut offsets = (0..=text.len()).filter(|&at| text.is_char_boundary(at));
        offsets
            .find(|&at| end_of(&text[..at]) == *position)
            .unwrap()
    };
    let before = &text[..offset(&edit["range"]["start"])];
    let after = &text[offset(&edit["range"]["end"])..];
    [before, edit["newText"].as_str().unwrap(), after].concat()
}
