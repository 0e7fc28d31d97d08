//! The lines of the `bdcff` block.

mod formula;

use super::eval::{Evaluator, Nesting};
use super::value::{Checked, Const, Value};
use crate::Span;
use crate::import::survey::Survey;
use crate::program::*;
use crate::syntax::ast::{self, ActionKind, Body, ClauseKind, Decl, ExprKind};
use formula::Kind;
use rockfall_formats::bdcff::{self, Element};

/// Several blocks join in source order, so that a file that adds an element can bring its own.
pub fn block(decls: &[&Decl], eval: &mut Evaluator) -> Option<Importer> {
    let mut block = Block { eval, importer: Importer::default(), lets: Vec::new(), conditional: false };
    let mut found = false;
    for decl in decls {
        if let Decl::Bdcff(body) = decl {
            let steps = block.import_lines(body);
            block.importer.steps.extend(steps);
            found = true;
        }
    }
    found.then_some(block.importer)
}

/// The block being checked.
struct Block<'a, 'e> {
    eval: &'e mut Evaluator<'a>,
    importer: Importer,
    /// What `let` has named, with its slot. The kind is absent if the value was at fault.
    lets: Vec<(String, usize, Option<Kind>)>,
    conditional: bool,
}

impl<'a> Nesting<'a> for Block<'a, '_> {
    fn evaluator(&mut self) -> &mut Evaluator<'a> {
        self.eval
    }
}

impl Block<'_, '_> {
    fn import_lines(&mut self, rules: &[ast::Rule]) -> Vec<ImportStep> {
        let outer = self.lets.len();
        let mut steps = Vec::new();
        for rule in rules {
            let (names, conditional) = (self.lets.len(), self.conditional);
            steps.extend(self.import_line(rule, &rule.clauses).unwrap_or_default());
            self.conditional = conditional;
            if !matches!(rule.body, Body::Rest) {
                self.lets.truncate(names);
            }
        }
        self.lets.truncate(outer);
        steps
    }

    /// A line, from these of its clauses on.
    fn import_line(&mut self, rule: &ast::Rule, clauses: &[ast::Clause]) -> Checked<Vec<ImportStep>> {
        let Some((clause, rest)) = clauses.split_first() else { return self.import_body(rule) };
        self.deeper(clause.span, |this| match &clause.kind {
            ClauseKind::Test(test) => {
                this.conditional = true;
                let condition = this.formula_of(test, Kind::Condition);
                let then = this.import_line(rule, rest)?;
                Ok(vec![ImportStep::If(condition?, then)])
            }
            ClauseKind::Let(name, value) => {
                let (value, slot) = (this.formula(value), this.importer.slots);
                this.importer.slots += 1;
                this.lets.push((name.text.clone(), slot, value.as_ref().ok().map(|(_, kind)| *kind)));
                let then = this.import_line(rule, rest)?;
                Ok([ImportStep::Let(slot, value?.0)].into_iter().chain(then).collect())
            }
            ClauseKind::Over(..) | ClauseKind::Best(_) => this.not_in_import(clause.span),
        })
    }

    fn import_body(&mut self, rule: &ast::Rule) -> Checked<Vec<ImportStep>> {
        match &rule.body {
            Body::Rest | Body::Broken => Ok(Vec::new()),
            Body::Group(rules) => Ok(self.import_lines(rules)),
            Body::Fire(_) if rule.clauses.is_empty() => {
                let message = "every line of a `bdcff` block runs, so `else` has no meaning here";
                self.eval.error(rule.span, message, "write `x = if condition then a else b`")
            }
            Body::Fire(actions) | Body::Plain(actions) => {
                Ok(actions.iter().filter_map(|action| self.import_action(action).ok().flatten()).collect())
            }
        }
    }

    fn import_action(&mut self, action: &ast::Action) -> Checked<Option<ImportStep>> {
        match &action.kind {
            ActionKind::Assign { target, operator: None, value, .. } => match &target.kind {
                ExprKind::Text(name) => self.import_element(name, target.span, value).map(|()| None),
                ExprKind::Name(name) => self.import_value(name, target.span, value).map(Some),
                _ => self.not_in_import(target.span),
            },
            ActionKind::Call { name, arguments } if name.text == "trim" => match arguments[..] {
                [] if self.conditional => self.eval.error(
                    action.span,
                    "`trim` is about the whole game",
                    "move this out of the condition",
                ),
                [] => Ok(Some(ImportStep::If(Survey::Trim.of(Vec::new()), Vec::new()))),
                _ => self.misused(name, ""),
            },
            ActionKind::Call { name, arguments } if name.text == "ignore" => {
                arguments.iter().try_for_each(|argument| self.attribute(&argument.value).map(drop))?;
                Ok(None)
            }
            ActionKind::Call { name, arguments } if matches!(name.text.as_str(), "refuse" | "warn") => {
                let (attribute, text) = match &arguments[..] {
                    [text] => (None, text),
                    [attribute, text] => (Some(self.attribute(&attribute.value)?), text),
                    _ => return self.misused(name, "\"why\""),
                };
                Ok(Some(ImportStep::Say {
                    refuse: name.text == "refuse",
                    attribute,
                    text: self.quoted(&text.value)?,
                }))
            }
            _ => self.not_in_import(action.span),
        }
    }

    /// `"NAME" = cell` or `"c" = cell`
    fn import_element(&mut self, name: &str, span: Span, cell: &ast::Expr) -> Checked<()> {
        if self.conditional {
            return self.eval.error(
                span,
                "a name means the same in every cave",
                "move this out of the condition",
            );
        }
        let element = match name.parse::<char>().map(|letter| (letter, bdcff::standard_letter(letter))) {
            Ok((letter, Some(standard))) => {
                let message = format!("in BDCFF, {letter:?} already stands for `{standard}`");
                return self.eval.error(
                    span,
                    message,
                    format!("write `\"{standard}\" = …`, or pick another letter"),
                );
            }
            Ok((letter, None)) => Element::Letter(letter),
            Err(_) => Element::as_written(name),
        };
        let cells = self.eval.constant_cells(cell)?;
        let code = self.eval.one_cell(cells, cell.span)?;
        match self.importer.elements.insert(element, code) {
            Some(_) => {
                self.eval.error(span, format!("`{name}` has a meaning already"), "keep one of the two lines")
            }
            None => Ok(()),
        }
    }

    /// `variable = value`
    fn import_value(&mut self, name: &str, span: Span, value: &ast::Expr) -> Checked<ImportStep> {
        let target = self.eval.lookup(name, span)?;
        let Value::Var(var) = target else { return self.eval.mistyped(&target, "a variable", span) };
        self.eval.writable(var, span)?;
        if self.eval.storage.var(var).lifetime == Lifetime::Kept {
            let message = format!("`{name}` is kept from level to level, so a cave cannot give it a value");
            return self.eval.error(span, message, "set a `var` here, and copy it in `start`");
        }
        let options = self.eval.storage.options.get(&var).cloned().unwrap_or_default();
        Ok(match options.first() {
            None => ImportStep::Set(var, self.formula_of(value, Kind::Number)?),
            Some(Const::Bool(_)) => ImportStep::Set(var, self.formula_of(value, Kind::Condition)?),
            Some(Const::Cells(_)) => {
                let code =
                    |option: &Const| if let Const::Cells(cells) = option { cells.first() } else { None };
                let values =
                    options.iter().zip(0..).filter_map(|(option, value)| Some((code(option)?, value)));
                ImportStep::SetCell(var, self.formula_of(value, Kind::Cell)?, values.collect())
            }
            Some(_) => ImportStep::Set(var, self.import_option(var, value)?),
        })
    }

    /// One of a variable's words or directions, or a choice between them.
    fn import_option(&mut self, var: VarId, value: &ast::Expr) -> Checked<Formula> {
        if let ExprKind::If(parts) = &value.kind {
            let condition = self.formula_of(&parts[0], Kind::Condition)?;
            let (then, otherwise) = (self.import_option(var, &parts[1]), self.import_option(var, &parts[2]));
            return Ok(Formula::If(Box::new([condition, then?, otherwise?])));
        }
        let constant = self.eval.constant(value)?;
        Ok(Formula::Const(self.eval.stored_in(var, &constant, value.span)?.into()))
    }

    fn not_in_import<T>(&mut self, span: Span) -> Checked<T> {
        let hint =
            "its lines are `\"NAME\" = cell`, `variable = value`, `let`, `refuse`, `warn` and `ignore`";
        self.eval.error(span, "a `bdcff` block cannot do this", hint)
    }
}
