// Starts `rockfall lsp` for .rules files.

import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

export async function activate(context: ExtensionContext): Promise<void> {
  const command = workspace.getConfiguration("rockfall").get<string>("path", "rockfall");
  const gameFiles = workspace.createFileSystemWatcher("**/*.{rules,png,bd,gds,xsb,sok,rle,tmx}");
  const client = new LanguageClient(
    "rockfall",
    "Rockfall",
    { command, args: ["lsp"] },
    { documentSelector: [{ scheme: "file", language: "rockfall" }], synchronize: { fileEvents: gameFiles } },
  );
  context.subscriptions.push(gameFiles, client);
  try {
    await client.start();
  } catch {
    await window.showErrorMessage("Rockfall's command did not start. Install it, or give its place as rockfall.path.");
  }
}
