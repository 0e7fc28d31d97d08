//! Each request of the protocol, as a call of `rockfall_ide` and its result in JSON.

use super::workspace::{Checked, MEASURED_TICKS, Workspace};
use super::{Diagnostics, protocol};
use rockfall::formats::text;
use rockfall::rules::Sources;
use rockfall::rules::analysis::SymbolKind;
use rockfall::rules::program::RuleId;
use rockfall_ide::{CompletionKind, Place, Problem, RuleCost};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A request about one place in a game.
struct Question<'a> {
    game: &'a Checked,
    path: &'a str,
    offset: usize,
    params: &'a Value,
}

/// `None` for a method that is not served. An error is for the user to read.
pub fn answer(workspace: &mut Workspace, method: &str, params: &Value) -> Option<Result<Value, String>> {
    let method: fn(&Question) -> Result<Value, String> = match method.strip_prefix("textDocument/")? {
        "completion" => |it| Ok(it.completion()),
        "hover" => |it| Ok(it.hover()),
        "definition" => |it| Ok(it.definition()),
        "references" => |it| Ok(it.references()),
        "documentSymbol" => |it| Ok(it.outline()),
        "formatting" => |it| Ok(it.formatting()),
        "rename" => |it| it.rename(),
        _ => return None,
    };
    let Some(path) = protocol::document(params) else { return Some(Ok(Value::Null)) };
    let game = workspace.game_of(&path);
    let offset = protocol::offset(game.text(&path), &params["position"]).unwrap_or(0);
    Some(method(&Question { game: &game, path: &path, offset, params }))
}

/// Those of every file of every open game, by URI.
pub fn diagnostics(workspace: &mut Workspace) -> Diagnostics {
    let mut all = Diagnostics::new();
    for game in workspace.open_games() {
        for path in game.snapshot.paths() {
            all.entry(protocol::uri(path)).or_default();
        }
        for Problem { place, is_error, message, hint, related, .. } in game.snapshot.problems() {
            let related = related
                .iter()
                .map(|(place, why)| json!({ "location": location(&game, place), "message": why }));
            all.entry(protocol::uri(&place.path)).or_default().push(json!({
                "range": range(&game, &place),
                "severity": if is_error { 1 } else { 2 },
                "source": "rockfall",
                "message": hint.map_or(message.clone(), |hint| format!("{message}\nhint: {hint}")),
                "relatedInformation": related.collect::<Value>(),
            }));
        }
    }
    all
}

impl Question<'_> {
    fn completion(&self) -> Value {
        const KEYWORD: u8 = 14;
        let words = self.game.snapshot.complete(self.path, self.offset).into_iter();
        let kind = |kind| if let CompletionKind::Name(kind) = kind { icons(Some(kind)).0 } else { KEYWORD };
        words.map(|it| json!({ "label": it.word, "kind": kind(it.kind) })).collect()
    }

    fn hover(&self) -> Value {
        let cost = |rule: RuleId| {
            let cost = self.game.costs()?.get(rule.0)?;
            Some(RuleCost::new(cost.cycles, cost.firings, cost.bytes, MEASURED_TICKS))
        };
        let Some(hover) = self.game.snapshot.hover(self.path, self.offset, cost) else { return Value::Null };
        // As Markdown, an author's comment could hold links and pictures.
        let paragraphs: Vec<String> = hover.code.into_iter().chain(hover.notes).collect();
        json!({ "contents": { "kind": "plaintext", "value": paragraphs.join("\n\n") } })
    }

    fn definition(&self) -> Value {
        self.game
            .snapshot
            .definition(self.path, self.offset)
            .map_or(Value::Null, |it| location(self.game, &it))
    }

    fn references(&self) -> Value {
        let mut places = self.game.snapshot.references(self.path, self.offset);
        if self.params["context"]["includeDeclaration"] == false {
            let declared = self.game.snapshot.definition(self.path, self.offset);
            places.retain(|place| Some(place) != declared.as_ref());
        }
        places.iter().map(|place| location(self.game, place)).collect()
    }

    fn rename(&self) -> Result<Value, String> {
        let name = self.params["newName"].as_str().unwrap_or("");
        let mut changes = BTreeMap::<String, Vec<Value>>::new();
        for place in self.game.snapshot.rename(self.path, self.offset, name)? {
            let edit = json!({ "range": range(self.game, &place), "newText": name });
            changes.entry(protocol::uri(&place.path)).or_default().push(edit);
        }
        Ok(json!({ "changes": changes }))
    }

    fn outline(&self) -> Value {
        let headings = self.game.snapshot.outline(self.path).into_iter();
        headings.map(|it| json!({ "name": it.title, "kind": icons(it.kind).1, "location": location(self.game, &it.place) })).collect()
    }

    /// No edit at all for a file with a syntax error, so that saving it still works.
    fn formatting(&self) -> Value {
        let saved = self.game.text(self.path);
        let Ok(text) = text::decode(saved.as_bytes()) else { return json!([]) };
        match rockfall_ide::format(self.path, &text, &mut Sources::default()) {
            Ok(tidy) if tidy != text => {
                json!([{ "range": protocol::range(saved, &(0..saved.len())), "newText": tidy }])
            }
            _ => json!([]),
        }
    }
}

fn range(game: &Checked, place: &Place) -> Value {
    protocol::range(game.text(&place.path), &place.bytes)
}

fn location(game: &Checked, place: &Place) -> Value {
    json!({ "uri": protocol::uri(&place.path), "range": range(game, place) })
}

/// The protocol's `CompletionItemKind` and `SymbolKind`, which pick an icon.
fn icons(kind: Option<SymbolKind>) -> (u8, u8) {
    match kind {
        Some(SymbolKind::Element) => (22, 23),
        Some(SymbolKind::Class) => (7, 5),
        Some(SymbolKind::Variable | SymbolKind::Local) => (6, 13),
        Some(SymbolKind::Template | SymbolKind::Formula | SymbolKind::Pass) => (3, 12),
        Some(SymbolKind::State) => (20, 22),
        Some(SymbolKind::Field | SymbolKind::Table) => (5, 8),
        Some(_) => (21, 14),
        None => (9, 3),
    }
}
