//! The declaration `saves`, the actions `save` and `load`, and the variable `disk`.

use super::build;
use super::eval::Evaluator;
use super::value::{Checked, Const, Value};
use crate::blueprint::Saves;
use crate::program::*;
use crate::syntax::ast::{self, Decl};
use crate::{Span, limits};

pub const OUTCOME: &str = "disk";

/// Makes the variables before any rule is checked.
pub fn check(decls: &[&Decl], eval: &mut Evaluator) {
    let mut all = decls.iter().filter_map(|decl| if let Decl::Saves(it) = decl { Some(it) } else { None });
    let Some(decl) = all.next() else { return };
    let span = decl.name.span;
    all.for_each(|other| eval.report.given_twice("`saves`", other.name.span, span));

    let name = decl.name.text.trim().to_uppercase();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " -".contains(letter);
    if !name.chars().all(is_plain) || !(1..=limits::SAVE_NAME).contains(&name.len()) {
        let hint = format!("use 1 to {} letters, digits, spaces and hyphens", limits::SAVE_NAME);
        eval.report.error(span, "a drive cannot take this as the name of a file", hint);
    }
    let version = decl.version.as_ref().and_then(|number| eval.constant_in(number, 1..=255).ok());

    let mut vars = Vec::new();
    for (at, word) in decl.vars.iter().enumerate() {
        match decl.vars[..at].iter().find(|earlier| earlier.text == word.text) {
            Some(earlier) => eval.report.given_twice(&format!("`{}`", word.text), word.span, earlier.span),
            None => vars.extend(kept(word, eval).unwrap_or_default()),
        }
    }
    if decl.vars.is_empty() {
        eval.report.error(span, "this saves nothing", "name `keep` variables or scores between the braces");
    } else if vars.len() > limits::SAVED {
        let message = format!("this saves {} values, past the limit of {}", vars.len(), limits::SAVED);
        eval.report.error(span, message, "each item of a list counts, and a place counts as three");
    }

    let storage = &mut *eval.storage;
    let order = storage.add("disk_order", Saves::SAVE, Lifetime::Kept);
    let outcome = storage.add(OUTCOME, Saves::OUTCOMES.len() as u32 - 1, Lifetime::Kept);
    storage.vars[outcome.0].initial = Saves::EMPTY;
    storage.vars[outcome.0].options = Saves::OUTCOMES.map(String::from).into();
    storage.options.insert(outcome, Saves::OUTCOMES.map(|word| Const::Word(word.into())).into());
    storage.saves = Some(Saves { name, span, version: version.unwrap_or(1) as u8, vars, order, outcome });
}

/// The variables that a name stands for, which must be kept.
fn kept(word: &ast::Word, eval: &mut Evaluator) -> Checked<Vec<VarId>> {
    let value = eval.lookup(&word.text, word.span)?;
    let mut vars = Vec::new();
    for item in if let Value::List(items) = &value { items } else { std::slice::from_ref(&value) } {
        match item {
            Value::Var(var) => vars.push(*var),
            Value::PlaceVar(place) => {
                vars.extend([&place.x, &place.y, &place.known].into_iter().filter_map(Value::model))
            }
            _ => return eval.mistyped(&value, "a variable", word.span),
        }
    }
    for var in &vars {
        eval.writable(*var, word.span)?;
        if eval.storage.var(*var).lifetime != Lifetime::Kept {
            let message = format!("`{}` starts anew with each level, so it cannot be saved", word.text);
            return eval.error(word.span, message, "only `keep` variables and scores can");
        }
    }
    Ok(vars)
}

impl Evaluator<'_> {
    /// `order` is [`Saves::LOAD`] or [`Saves::SAVE`].
    pub fn order_disk(&mut self, order: u32, span: Span) -> Checked<Vec<Stmt>> {
        match &self.storage.saves {
            Some(saves) => Ok(vec![build::set(saves.order, order)]),
            None => self.saves_nothing(span),
        }
    }

    pub fn disk_outcome(&mut self, span: Span) -> Checked<Value> {
        match &self.storage.saves {
            Some(saves) => Ok(Value::Var(saves.outcome)),
            None => self.saves_nothing(span),
        }
    }

    fn saves_nothing<T>(&mut self, span: Span) -> Checked<T> {
        self.error(span, "this game saves nothing", "say what it keeps on disk: saves \"MY GAME\" { best }")
    }
}
