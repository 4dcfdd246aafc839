// Starts `gamespec lsp`, which does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function start() {
  await stop();
  if (!vscode.workspace.isTrusted) return;
  const command = vscode.workspace.getConfiguration("gamespec").get("path");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "gamespec" }));
  client = new LanguageClient("gamespec", "gamespec", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    offerSetting(command);
  }
}

async function stop() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.stop();
}

async function offerSetting(command) {
  const message = `Cannot run "${command}". Install gamespec, or give its full path in the setting gamespec.path.`;
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "gamespec.path");
  }
}

function activate(context) {
  // One start at a time, or typing a new path would leave servers behind.
  let latest = start();
  const restart = () => (latest = latest.then(start, start));
  context.subscriptions.push(
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("gamespec") && restart()),
  );
  return latest;
}

module.exports = { activate, deactivate: stop };
