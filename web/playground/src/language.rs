//! What the text editor asks.

use crate::Project;
use rockfall::rules::Sources;
use rockfall_ide::{CompletionKind, Problem};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Project {
    pub fn problems(&self) -> String {
        let problem = |it: Problem| json!({ "place": self.place(&it.place), "isError": it.is_error, "message": it.message, "hint": it.hint });
        self.snapshot().problems().into_iter().map(problem).collect::<Value>().to_string()
    }

    pub fn complete(&self, path: &str, offset: usize) -> String {
        let found = self.snapshot().complete(path, self.byte_at(path, offset)).into_iter().map(|it| {
            let kind = match it.kind {
                CompletionKind::Name(kind) => format!("{kind:?}").to_lowercase(),
                _ => "keyword".into(),
            };
            json!({ "word": it.word, "kind": kind })
        });
        found.collect::<Value>().to_string()
    }

    pub fn hover(&self, path: &str, offset: usize) -> Option<String> {
        let hover = self.snapshot().hover(path, self.byte_at(path, offset), |_| None)?;
        Some(json!({ "code": hover.code, "notes": hover.notes }).to_string())
    }

    pub fn definition(&self, path: &str, offset: usize) -> Option<String> {
        Some(self.place(&self.snapshot().definition(path, self.byte_at(path, offset))?).to_string())
    }

    /// There is none for a text with a syntax error.
    pub fn formatted(&self, path: &str) -> Option<String> {
        rockfall_ide::format(path, self.text(path), &mut Sources::default()).ok()
    }
}
