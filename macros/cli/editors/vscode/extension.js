// Starts `cargo prebake lsp`, and shows it the open files. It knows which of them are assets.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const [command, ...args] = vscode.workspace.getConfiguration("prebake").get("command");
  // A call can name a file of any extension, and VS Code knows neither RON nor TOML by itself.
  const documentSelector = [{ scheme: "file" }];
  client = new LanguageClient("prebake", { command, args }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
