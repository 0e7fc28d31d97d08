//! The variable `wrap`, which only a game that speaks of it has.

use super::eval::Evaluator;
use super::value::{Checked, Const};
use crate::analysis::{Symbol, SymbolKind};
use crate::blueprint::Wrap;
use crate::program::*;
use crate::syntax::ast::{self, Decl, ExprKind};

pub const NAME: &str = "wrap";

/// Makes the variable before any rule is checked, since loops along a line must know whether it can be a circle.
pub fn check(decls: &[&Decl], symbols: &[Symbol], eval: &mut Evaluator) {
    let defaults: Vec<&ast::Expr> = decls
        .iter()
        .filter_map(|decl| if let Decl::Wrap(value) = decl { Some(value) } else { None })
        .collect();
    let is_named = symbols.iter().any(|symbol| {
        symbol.kind == SymbolKind::BuiltIn && symbol.name == NAME && !symbol.mentions.is_empty()
    });
    if defaults.is_empty() && !is_named {
        return;
    }
    let var = eval.storage.add(NAME, Wrap::NAMES.len() as u32 - 1, Lifetime::Level);
    eval.storage.vars[var.0].options = Wrap::NAMES.map(String::from).into();
    eval.storage.options.insert(var, Wrap::NAMES.map(|name| Const::Word(name.into())).into());
    eval.storage.wrap = Some(var);
    if let Some((first, others)) = defaults.split_first() {
        eval.storage.vars[var.0].initial = value(eval, var, first).unwrap_or(0);
        others.iter().for_each(|other| eval.report.given_twice("`wrap`", other.span, first.span));
    }
}

/// A constant for the variable. Its own words mean themselves here, even if the game has another use for them.
pub fn value(eval: &mut Evaluator, var: VarId, expr: &ast::Expr) -> Checked<u32> {
    let constant = match &expr.kind {
        ExprKind::Name(name) if Wrap::NAMES.contains(&name.as_str()) => Const::Word(name.as_str().into()),
        ExprKind::Name(name) if eval.names.get(name).is_none() => {
            let hint = format!("write one of `{}`", Wrap::NAMES.join("`, `"));
            return eval.error(expr.span, format!("`{name}` is not a way to wrap"), hint);
        }
        _ => eval.constant(expr)?,
    };
    eval.stored_in(var, &constant, expr.span)
}
