//! `rockfall lsp`: the Language Server Protocol around the functions of `rockfall_ide`.

mod answers;
mod protocol;
mod workspace;

use super::Outcome;
use lsp_server::{Connection, ErrorCode, Message, Notification, Response};
use rockfall::Error;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::process::ExitCode;
use workspace::Workspace;

/// Serve an editor, by the Language Server Protocol on stdin and stdout
#[derive(clap::Args)]
pub struct Lsp {
    /// Accepted because some editors pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self) -> Outcome {
        let (connection, threads) = Connection::stdio();
        let failed =
            |why: &dyn std::fmt::Display| Error::message(format!("the editor's connection failed: {why}"));
        serve(connection).map_err(|why| failed(&why))?;
        threads.join().map_err(|why| failed(&why))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn serve(connection: Connection) -> Result<(), Box<dyn std::error::Error>> {
    connection.initialize(json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": [".", "(", "{"] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": true,
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
    }))?;
    let mut workspace = Workspace::default();
    let (mut published, mut is_stale) = (BTreeMap::new(), false);
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => {
                let response = match answers::answer(&mut workspace, &request.method, &request.params) {
                    Some(Ok(result)) => Response::new_ok(request.id, result),
                    Some(Err(why)) => Response::new_err(request.id, ErrorCode::RequestFailed as i32, why),
                    None => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, request.method),
                };
                connection.sender.send(response.into())?;
            }
            Message::Notification(notification) => is_stale |= note(&mut workspace, &notification),
            Message::Response(_) => {}
        }
        // While keys are still arriving, only the last text is worth checking.
        if is_stale && connection.receiver.is_empty() {
            let current = answers::diagnostics(&mut workspace);
            for params in changes(&published, &current) {
                connection
                    .sender
                    .send(Notification::new("textDocument/publishDiagnostics".into(), params).into())?;
            }
            (published, is_stale) = (current, false);
        }
    }
    Ok(())
}

/// Takes in what the editor says of its files, and gives whether any may have changed.
fn note(workspace: &mut Workspace, Notification { method, params }: &Notification) -> bool {
    let path = protocol::document(params);
    let text = |value: &Value| value["text"].as_str().map(String::from);
    match (method.as_str(), path) {
        ("textDocument/didOpen", Some(path)) => workspace.set(path, text(&params["textDocument"])),
        ("textDocument/didChange", Some(path)) => {
            workspace.set(path, params["contentChanges"].as_array().and_then(|all| text(all.last()?)))
        }
        ("textDocument/didClose", Some(path)) => workspace.set(path, None),
        ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => workspace.forget(),
        _ => return false,
    }
    true
}

type Diagnostics = BTreeMap<String, Vec<Value>>;

/// What to publish: each file's diagnostics, and none for a file that no longer belongs to an open game.
fn changes(before: &Diagnostics, now: &Diagnostics) -> Vec<Value> {
    let gone = before
        .keys()
        .filter(|uri| !now.contains_key(*uri))
        .map(|uri| json!({ "uri": uri, "diagnostics": [] }));
    now.iter()
        .map(|(uri, diagnostics)| json!({ "uri": uri, "diagnostics": diagnostics }))
        .chain(gone)
        .collect()
}
