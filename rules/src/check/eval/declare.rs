//! The declaration of a variable, or of a list of them.

use super::Evaluator;
use crate::check::built_in;
use crate::check::look::initials;
use crate::check::value::{Checked, Const, PlaceVar, Value};
use crate::program::*;
use crate::syntax::ast::{self, ExprKind};
use crate::{Span, limits};

/// A variable's lowest and highest numbers, and what they stand for unless that is themselves.
struct Domain {
    min: u32,
    max: u32,
    options: Vec<Const>,
}

impl Evaluator<'_> {
    pub(super) fn define_var(&mut self, decl: &ast::Var) -> Checked<Value> {
        let name = &decl.name.text;
        if built_in::variable(name).is_some_and(|hidden| !built_in::is_read_only(hidden.id)) {
            let message = format!("this hides the built-in `{name}`, so no rule can set that");
            let hint = "remove this line to use the built-in variable, or choose another name";
            self.report.warning(decl.name.span, message, hint);
        }
        let most = if decl.is_scores { limits::SCORES } else { limits::LIST };
        let count = decl.count.as_ref().map(|count| self.constant_in(count, 1..=most as u32)).transpose()?;
        let items = if self.is_built_in(&decl.domain, "place") {
            self.add_places(decl, count)?
        } else if self.is_built_in(&decl.domain, initials::KIND) {
            let domain = Domain { min: 0, max: initials::MOST, options: Vec::new() };
            let vars = self.add_vars(decl, count, &domain, "", |name| name.into())?;
            self.storage.drafts.initials.extend(&vars);
            vars.into_iter().map(Value::Var).collect()
        } else {
            let domain = self.domain(decl)?;
            self.add_vars(decl, count, &domain, "", |name| name.into())?.into_iter().map(Value::Var).collect()
        };
        let variable = if count.is_some() { Value::List(items.into()) } else { items[0].clone() };
        if let Some(initial) = &decl.initial {
            for (var, value) in self.preset_values(&variable, initial).unwrap_or_default() {
                self.storage.vars[var.0].initial = value;
            }
        }
        Ok(variable)
    }

    fn add_places(&mut self, decl: &ast::Var, count: Option<u32>) -> Checked<Vec<Value>> {
        let side = Domain { min: 0, max: limits::WORLD_SIDE as u32 - 1, options: Vec::new() };
        let truth = Domain { min: 0, max: 1, options: vec![Const::Bool(false), Const::Bool(true)] };
        let xs = self.add_vars(decl, count, &side, "_x", |name| format!("{name}.x"))?;
        let ys = self.add_vars(decl, count, &side, "_y", |name| format!("{name}.y"))?;
        let knowns = self.add_vars(decl, count, &truth, "_inside", |name| format!("inside({name})"))?;
        self.storage.sizes.first_place.get_or_insert(decl.name.span);
        let mut places = Vec::new();
        for ((x, y), known) in xs.into_iter().zip(ys).zip(knowns) {
            self.storage.sizes.coordinates.extend([(x, 0), (y, 1)]);
            let parts = PlaceVar { x: Value::Var(x), y: Value::Var(y), known: Value::Var(known) };
            places.push(Value::PlaceVar(parts.into()));
        }
        Ok(places)
    }

    /// One variable, or `count` of them side by side. `suffix` ends each identifier, and `written` makes the name
    /// that people see.
    fn add_vars(
        &mut self,
        decl: &ast::Var,
        count: Option<u32>,
        domain: &Domain,
        suffix: &str,
        written: fn(&str) -> String,
    ) -> Checked<Vec<VarId>> {
        let (name, lifetime) = (&decl.name.text, if decl.kept { Lifetime::Kept } else { Lifetime::Level });
        let shown: Vec<String> = domain.options.iter().map(|option| self.show(option)).collect();
        let mut vars = Vec::new();
        for at in 1..=count.unwrap_or(1) {
            self.spend(decl.name.span, 20 + if at == 1 { 4 * shown.len() } else { shown.len() / 4 })?;
            let (identifier, item) = match count {
                Some(_) => (format!("{name}_{at}{suffix}"), format!("{name}[{at}]")),
                None => (format!("{name}{suffix}"), name.clone()),
            };
            let var = self.storage.add(&identifier, domain.max, lifetime);
            let entry = &mut self.storage.vars[var.0];
            (entry.min, entry.initial, entry.declared, entry.options) =
                (domain.min, domain.min, true, shown.clone());
            self.storage.written_names.insert(var, written(&item));
            if !domain.options.is_empty() {
                self.storage.options.insert(var, domain.options.clone());
            }
            vars.push(var);
        }
        if count.is_some() {
            self.storage.lists.insert(vars.clone());
        }
        Ok(vars)
    }

    fn domain(&mut self, decl: &ast::Var) -> Checked<Domain> {
        let options = if let ExprKind::Union(_) = decl.domain.kind {
            self.choices(&decl.domain)?
        } else {
            match self.known(&decl.domain)? {
                Value::Range(min, max) => return Ok(Domain { min, max, options: Vec::new() }),
                Value::Const(Const::Cells(cells)) if !cells.is_empty() => {
                    cells.iter().map(|code| Const::Cells(CellSet::of(code))).collect()
                }
                Value::List(_) => self.choices(&decl.domain)?,
                _ => return self.no_domain(decl.domain.span),
            }
        };
        Ok(Domain { min: 0, max: options.len() as u32 - 1, options })
    }

    pub fn no_domain<T>(&mut self, span: Span) -> Checked<T> {
        self.error(span, "expected a range or a choice", "write one such as `1..4` or `resting | falling`")
    }

    /// The values of a field or variable that are listed one by one.
    pub fn choices(&mut self, domain: &ast::Expr) -> Checked<Vec<Const>> {
        let mut values = Vec::new();
        if let ExprKind::Union(parts) = &domain.kind {
            for part in parts {
                values.push(self.constant(part)?.stored());
            }
        } else {
            let list = self.known(domain)?;
            for item in self.list(list, domain.span)? {
                let Value::Const(item) = item else { return self.no_domain(domain.span) };
                values.push(item.stored());
            }
        }
        if values.is_empty() || values.len() > limits::LIST {
            let message = format!("a choice has from 1 to {} values", limits::LIST);
            return self.error(domain.span, message, "use a range for more");
        }
        for (at, value) in values.iter().enumerate() {
            if let Const::Text(_) = value {
                let hint = "keep a number, and show its text from a list, as in `{hints[n]}`";
                return self.error(domain.span, "a variable or field cannot hold a text", hint);
            }
            if value.kind() != values[0].kind() {
                let message = format!("these choices mix {} with {}", values[0].kind(), value.kind());
                return self.error(
                    domain.span,
                    message,
                    "a name that is declared elsewhere keeps that meaning here",
                );
            }
            if values[..at].contains(value) {
                let message = format!("`{}` stands twice among these choices", self.show(value));
                return self.error(domain.span, message, "remove one");
            }
        }
        Ok(values)
    }
}
