//! `api-check OLD.json NEW.json` compares two rustdoc files of one crate. It prints each promise of the old
//! API that the new one does not keep, and fails if there is any.

use public_api::tokens::Token;
use public_api::{Builder, PublicItem};
use rustdoc_types::{Crate, Id, ItemEnum, StructKind, VariantKind};
use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[cfg(test)]
mod tests;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [old, new] = &paths[..] else { return Err("usage: api-check OLD.json NEW.json".into()) };
    let (old, new) = (promises(old)?, promises(new)?);
    let broken: Vec<_> = old.difference(&new).collect();
    for promise in &broken {
        println!("removed or changed: {promise}");
    }
    println!("{}: {} of {} promises kept", paths[1].display(), old.len() - broken.len(), old.len());
    Ok(if broken.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// One line for each public item. A type's line lists its members, so that one more changes it.
fn promises(path: &Path) -> Result<BTreeSet<String>, Box<dyn Error>> {
    let docs: Crate = serde_json::from_slice(&std::fs::read(path)?)?;
    let api = Builder::from_rustdoc_json(path)
        .omit_blanket_impls(true)
        .include_function_parameter_names(false)
        .build()?;
    let line = |item: &PublicItem| match members(&docs, item.id()) {
        Some(members) => format!("{} {{ {} }}", signature(item), members.join(", ")),
        None => signature(item),
    };
    // No stable program can name `Freeze` or `UnsafeUnpin`.
    let is_stable = |line: &String| !line.contains("Freeze for") && !line.contains("UnsafeUnpin for");
    Ok(api.items().map(line).filter(is_stable).collect())
}

/// The item with its own path in full, and each other path cut to its last name: rustdoc spells those by
/// where they are defined, which may be a private module that is free to move.
fn signature(item: &PublicItem) -> String {
    let tokens: Vec<&Token> = item.tokens().collect();
    let is_separator = |at: usize| tokens.get(at).is_some_and(|token| token.text() == "::");
    let is_name = |at: usize| matches!(tokens[at], Token::Identifier(_) | Token::Type(_));
    let is_impl = tokens.iter().take(3).any(|token| token.text() == "impl");
    let own_start = (0..tokens.len()).find(|&at| is_name(at)).unwrap_or(0);
    let own_end = match is_impl {
        true => 0,
        false => (own_start..tokens.len())
            .find(|&at| matches!(tokens[at].text(), "(" | " " | ":"))
            .unwrap_or(tokens.len()),
    };
    let is_prefix = |at: usize| at >= own_end && is_name(at) && is_separator(at + 1);
    let is_kept = |&at: &usize| !(is_prefix(at) || at > 0 && is_prefix(at - 1));
    (0..tokens.len()).filter(is_kept).map(|at| tokens[at].text()).collect()
}

/// What a user must spell out to build, match or implement the item.
fn members(docs: &Crate, id: Id) -> Option<Vec<String>> {
    let names = |ids: &[Id], has_private: bool| {
        let public = ids.iter().filter_map(|id| docs.index.get(id)?.name.clone());
        public.chain(has_private.then(|| "..".into())).collect()
    };
    let is_required = |id: &Id| match docs.index.get(id).map(|item| &item.inner) {
        Some(ItemEnum::Function(function)) => !function.has_body,
        Some(ItemEnum::AssocConst { value, .. }) => value.is_none(),
        Some(ItemEnum::AssocType { type_, .. }) => type_.is_none(),
        _ => false,
    };
    match &docs.index.get(&id)?.inner {
        ItemEnum::Struct(it) => match &it.kind {
            StructKind::Plain { fields, has_stripped_fields } => Some(names(fields, *has_stripped_fields)),
            // The signature of a tuple shows its fields.
            StructKind::Tuple(_) => None,
            StructKind::Unit => Some(Vec::new()),
        },
        ItemEnum::Enum(it) => Some(names(&it.variants, it.has_stripped_variants)),
        ItemEnum::Variant(it) => match &it.kind {
            VariantKind::Struct { fields, has_stripped_fields } => Some(names(fields, *has_stripped_fields)),
            VariantKind::Plain | VariantKind::Tuple(_) => None,
        },
        ItemEnum::Trait(it) => {
            let required: Vec<Id> = it.items.iter().copied().filter(is_required).collect();
            Some(names(&required, false))
        }
        _ => None,
    }
}
