//! Writes to the client. If it has gone, its end of the input says so, and nothing here has to.

use std::io;

use lsp_server::{Message, Notification};
use lsp_types::{LogMessageParams, MessageType, ShowMessageParams};
use serde::Serialize;

pub fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

pub fn notify(method: &str, params: impl Serialize) {
    send(Notification::new(method.to_owned(), params));
}

/// Adds a line to the client's log.
pub fn log(kind: MessageType, message: String) {
    notify("window/logMessage", LogMessageParams { kind, message });
}

/// Puts a warning before the user's eyes.
pub fn warn(message: String) {
    let kind = MessageType::Warning;
    notify("window/showMessage", ShowMessageParams { kind, message });
}
