//! As much of an editor as it takes to wait for an underline.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use lsp_types::Uri;
use serde_json::{Value, json};

use crate::Result;
use crate::workspace::Workspace;

pub struct Client<'a> {
    workspace: &'a Workspace,
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl<'a> Client<'a> {
    pub fn start(workspace: &'a Workspace, server: &Path) -> Result<Self> {
        let mut server = workspace.command(server);
        server.args(["prebake", "lsp"]);
        let mut server = server
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut client = Self {
            workspace,
            input: server.stdin.take().ok_or("stdin is piped")?,
            output: BufReader::new(server.stdout.take().ok_or("stdout is piped")?),
            server,
        };
        let params = json!({"rootUri": client.uri("")?, "capabilities": {}});
        Message::from(Request::new(1.into(), "initialize".into(), params))
            .write(&mut client.input)?;
        client.notify("initialized", json!({}))?;
        Ok(client)
    }

    fn uri(&self, path: &str) -> Result<Value> {
        let uri = Uri::from_file_path(self.workspace.path(path));
        Ok(json!(uri.map_err(|()| "the workspace's path is absolute")?))
    }

    fn notify(&mut self, method: &str, params: Value) -> Result {
        Ok(Message::from(Notification::new(method.into(), params)).write(&mut self.input)?)
    }

    pub fn open(&mut self, path: &str, text: &str) -> Result {
        let document =
            json!({"uri": self.uri(path)?, "languageId": "", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}))
    }

    pub fn change(&mut self, path: &str, text: &str) -> Result {
        let document = json!({"uri": self.uri(path)?, "version": 2});
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params)
    }

    /// Waits until the server says that a file has a mistake, or that it has none.
    pub fn wait_for(&mut self, path: &str, has_mistake: bool) -> Result {
        let uri = self.uri(path)?;
        loop {
            let message = Message::read(&mut self.output)?.ok_or("the server has ended")?;
            if let Message::Notification(Notification { params, .. }) = message
                && params["uri"] == uri
                && params["diagnostics"].get(0).is_some() == has_mistake
            {
                return Ok(());
            }
        }
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
