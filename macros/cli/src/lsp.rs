//! `cargo prebake lsp`: the language server.
//!
//! One thread owns all state. The client, the file watcher and each run of Cargo send it [`Event`]s.
//! It takes all that are waiting before it reads any asset, so fast typing costs one check.

mod answers;
mod client;
mod diagnostics;
mod documents;
mod game;
mod position;
mod watch;

use std::io::{self, ErrorKind};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

use anyhow::Result;
use diagnostics::Published;
use documents::Documents;
use game::{Game, Lesson};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, DidSaveTextDocumentParams, MessageType,
};
use serde_json::from_value;
use watch::Watcher;

use crate::args::Selection;
use crate::project::{Change, real_path};

enum Event {
    Client(Message),
    /// The client has gone.
    Closed,
    Disk(PathBuf, Change),
    /// What Cargo has found out about the game at this position.
    Cargo(usize, Lesson),
}

struct Server {
    selection: Selection,
    events: Sender<Event>,
    /// The client's folders, until it is ready to hear of them.
    roots: Vec<PathBuf>,
    documents: Documents,
    games: Vec<Game>,
    published: Published,
    watcher: Watcher,
    /// Whether anything has happened since the last update.
    is_stale: bool,
    is_shut_down: bool,
}

pub fn run(selection: Selection) -> Result<ExitCode> {
    let (sender, events) = mpsc::channel();
    let mut server = Server {
        selection,
        events: sender.clone(),
        roots: Vec::new(),
        documents: Documents::default(),
        games: Vec::new(),
        published: Published::default(),
        watcher: Watcher::new(sender.clone()),
        is_stale: false,
        is_shut_down: false,
    };
    thread::Builder::new().spawn(move || listen(&sender))?;
    server.serve(&events);
    Ok(if server.is_shut_down {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// Hands on the client's messages until it is done.
fn listen(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    loop {
        match Message::read(&mut input) {
            Ok(Some(Message::Notification(message))) if message.method == "exit" => break,
            Ok(Some(message)) => _ = events.send(Event::Client(message)),
            Err(error) if error.kind() == ErrorKind::InvalidData => eprintln!("{error}"),
            Ok(None) | Err(_) => break,
        }
    }
    _ = events.send(Event::Closed);
}

/// A bug that one input finds must not take the server from all other files.
fn survive<T>(job: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(job)).ok()
}

impl Server {
    fn serve(&mut self, events: &Receiver<Event>) {
        loop {
            let first = match self.games.iter().filter_map(Game::due).min() {
                Some(due) => events.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => events.recv().map_err(RecvTimeoutError::from),
            };
            for event in first.into_iter().chain(events.try_iter()) {
                match event {
                    Event::Closed => return,
                    event => _ = survive(|| self.handle(event)),
                }
            }
            for (position, game) in self.games.iter_mut().enumerate() {
                let events = self.events.clone();
                game.learn_if_due(move |lesson| _ = events.send(Event::Cargo(position, lesson)));
            }
            survive(|| self.update());
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Client(Message::Request(request)) => client::send(self.respond(request)),
            Event::Client(Message::Notification(Notification { method, params })) => {
                if let Err(error) = self.notified(&method, params) {
                    client::log(MessageType::Error, format!("{method}: {error}"));
                }
            }
            Event::Client(Message::Response(_)) | Event::Closed => {}
            Event::Disk(path, change) => self.changed_on_disk(&path, change),
            Event::Cargo(position, lesson) => self.is_stale |= self.games[position].hear(lesson),
        }
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        let answer = survive(|| {
            self.update();
            self.answer(&method, params)
        });
        let (code, message) = match answer {
            Some(Ok(Some(result))) => return Response::new_ok(id, result),
            Some(Ok(None)) => (ErrorCode::MethodNotFound, format!("no method `{method}`")),
            Some(Err(error)) => (ErrorCode::InvalidParams, error.to_string()),
            None => (ErrorCode::InternalError, "a bug; see the log".to_owned()),
        };
        Response::new_err(id, code as i32, message)
    }

    fn notified(&mut self, method: &str, params: serde_json::Value) -> serde_json::Result<()> {
        match method {
            "initialized" => {
                for root in std::mem::take(&mut self.roots) {
                    self.find_game(&root);
                }
            }
            "textDocument/didOpen" => {
                let params: DidOpenTextDocumentParams = from_value(params)?;
                if let Some(real) = self.documents.open(params.text_document) {
                    self.find_game(&real);
                    self.opened_or_closed(&real);
                }
            }
            "textDocument/didChange" => {
                let params: DidChangeTextDocumentParams = from_value(params)?;
                if let Some(real) = self.documents.change(params) {
                    self.changed(&real, Change::Edited);
                }
            }
            "textDocument/didClose" => {
                let params: DidCloseTextDocumentParams = from_value(params)?;
                if let Some(real) = self.documents.close(&params.text_document.uri) {
                    self.opened_or_closed(&real);
                }
            }
            // The watcher hears of these too, where the file system lets it.
            "textDocument/didSave" => {
                let params: DidSaveTextDocumentParams = from_value(params)?;
                if let Ok(path) = params.text_document.uri.to_file_path() {
                    self.find_game(&path);
                    self.changed_on_disk(&path, Change::Edited);
                }
            }
            "workspace/didChangeWatchedFiles" => {
                let params: DidChangeWatchedFilesParams = from_value(params)?;
                for path in params.changes.iter().flat_map(|it| it.uri.to_file_path()) {
                    self.changed_on_disk(&path, Change::Moved);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Starts on the game that a file or a folder belongs to, if that is new.
    fn find_game(&mut self, path: &Path) {
        let mut manifests = path.ancestors().map(|folder| folder.join("Cargo.toml"));
        let given = self.selection.manifest_path.clone();
        let Some(manifest) = given.or_else(|| manifests.find(|it| it.is_file())) else {
            return;
        };
        let real = real_path(&manifest);
        if self.games.iter().any(|game| game.covers(&real)) {
            return;
        }
        match Game::new(dunce::simplified(&manifest), self.selection.clone()) {
            Ok(game) => {
                self.games.push(game);
                self.is_stale = true;
            }
            Err(error) => client::log(MessageType::Warning, format!("{error:#}")),
        }
    }

    fn opened_or_closed(&mut self, real: &Path) {
        self.changed(
            real,
            if real.exists() {
                Change::Edited
            } else {
                Change::Moved
            },
        );
    }

    fn changed(&mut self, real: &Path, change: Change) {
        self.published.owe(real);
        self.is_stale = true;
        for game in &mut self.games {
            game.project.change(real, change);
        }
    }

    fn changed_on_disk(&mut self, path: &Path, change: Change) {
        if change == Change::Moved {
            self.watcher.forget(path);
        }
        for game in &mut self.games {
            self.is_stale |= game.changed_on_disk(path, change);
        }
    }

    /// Reads what has changed, and tells the client.
    fn update(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        for game in &mut self.games {
            self.documents.show_to(&mut game.project.context);
            if let Err(error) = game.project.update() {
                client::log(MessageType::Error, format!("{error:#}"));
            }
        }
        self.published.update(&self.games, &self.documents);
        for game in &self.games {
            game.folders().for_each(|folder| self.watcher.watch(folder));
        }
    }
}
