//! The lines of the `bdcff` block, and the `levels` declarations that it serves.

use super::Checker;
use super::formula::Kind;
use super::value::{Checked, Const, Stop, Value};
use crate::program::*;
use crate::syntax::ast::{self, ActionKind, Body, ClauseKind, Decl, ExprKind};
use crate::{Diagnostic, Span, import, load};
use rockfall_formats::bdcff::{self, Element};

/// The block being checked.
#[derive(Default)]
pub(super) struct Block<'a> {
    pub importer: Importer,
    /// What `let` has named, with its slot. The kind is absent if the value was at fault.
    pub names: Vec<(&'a str, usize, Option<Kind>)>,
    conditional: bool,
}

impl<'a> Checker<'a> {
    /// Several blocks join in source order, so that a file that adds an element can bring its own.
    pub(super) fn check_import(&mut self) {
        let mut block = None;
        for decl in self.decls {
            if let Decl::Bdcff(body) = decl {
                let block = block.get_or_insert_with(Block::default);
                let steps = self.import_lines(block, body);
                block.importer.steps.extend(steps);
            }
        }
        self.program.importer = block.map(|block| block.importer);
    }

    /// The playable caves of `levels "file"`.
    pub(super) fn imported_levels(&mut self, file: &ast::Word) -> Checked<Vec<Vec<Level>>> {
        let path = load::resolve(self.sources.name(file.span.file), &file.text);
        let bytes = self.files.read(&path).or_else(|reason| {
            let message = format!("cannot read `{path}`: {reason}");
            self.error(file.span, message, "a path counts from the file that names it")
        })?;
        // With half a block, every cave would seem to be at fault.
        if self.diagnostics.values().any(Diagnostic::is_error) {
            return Err(Stop::Failed);
        }
        let (levels, diagnostics) = match import::levels(&self.program, &path, &bytes, 1, self.sources) {
            Ok(caves) => import::playable(&caves, false),
            Err(error) => (Vec::new(), vec![Diagnostic { span: error.span.or(Some(file.span)), ..error }]),
        };
        diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic));
        if levels.is_empty() { Err(Stop::Failed) } else { Ok(levels) }
    }

    fn import_lines(&mut self, block: &mut Block<'a>, rules: &'a [ast::Rule]) -> Vec<ImportStep> {
        let outer = block.names.len();
        let mut steps = Vec::new();
        for rule in rules {
            let (names, conditional) = (block.names.len(), block.conditional);
            steps.extend(self.import_line(block, rule, &rule.clauses).unwrap_or_default());
            block.conditional = conditional;
            if !matches!(rule.body, Body::Rest) {
                block.names.truncate(names);
            }
        }
        block.names.truncate(outer);
        steps
    }

    /// A line, from these of its clauses on.
    fn import_line(
        &mut self,
        block: &mut Block<'a>,
        rule: &'a ast::Rule,
        clauses: &'a [ast::Clause],
    ) -> Checked<Vec<ImportStep>> {
        let Some((clause, rest)) = clauses.split_first() else { return self.import_body(block, rule) };
        self.deeper(clause.span, |this| match &clause.kind {
            ClauseKind::Test(test) => {
                block.conditional = true;
                let condition = this.formula_of(block, test, Kind::Condition);
                let then = this.import_line(block, rule, rest)?;
                Ok(vec![ImportStep::If(condition?, then)])
            }
            ClauseKind::Let(name, value) => {
                let (value, slot) = (this.formula(block, value), block.importer.slots);
                block.importer.slots += 1;
                block.names.push((&name.text, slot, value.as_ref().ok().map(|(_, kind)| *kind)));
                let then = this.import_line(block, rule, rest)?;
                Ok([ImportStep::Let(slot, value?.0)].into_iter().chain(then).collect())
            }
            ClauseKind::Over(..) => this.not_in_import(clause.span),
        })
    }

    fn import_body(&mut self, block: &mut Block<'a>, rule: &'a ast::Rule) -> Checked<Vec<ImportStep>> {
        match &rule.body {
            Body::Rest => Ok(Vec::new()),
            Body::Group(rules) => Ok(self.import_lines(block, rules)),
            Body::Fire(_) if rule.clauses.is_empty() => {
                let message = "every line of a `bdcff` block runs, so `else` has no meaning here";
                self.error(rule.span, message, "write `x = if condition then a else b`")
            }
            Body::Fire(actions) | Body::Plain(actions) => Ok(actions
                .iter()
                .filter_map(|action| self.import_action(block, action).ok().flatten())
                .collect()),
        }
    }

    fn import_action(
        &mut self,
        block: &mut Block<'a>,
        action: &'a ast::Action,
    ) -> Checked<Option<ImportStep>> {
        match &action.kind {
            ActionKind::Assign { target, operator: None, value } => match &target.kind {
                ExprKind::Text(name) => self.import_element(block, name, target.span, value).map(|()| None),
                ExprKind::Name(name) => self.import_value(block, name, target.span, value).map(Some),
                _ => self.not_in_import(target.span),
            },
            ActionKind::Call { name, arguments } if name.text == "ignore" => {
                arguments.iter().try_for_each(|argument| self.attribute(block, &argument.value).map(drop))?;
                Ok(None)
            }
            ActionKind::Call { name, arguments } if matches!(name.text.as_str(), "refuse" | "warn") => {
                let (attribute, text) = match &arguments[..] {
                    [text] => (None, text),
                    [attribute, text] => (Some(self.attribute(block, &attribute.value)?), text),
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
    fn import_element(
        &mut self,
        block: &mut Block<'a>,
        name: &str,
        span: Span,
        cell: &'a ast::Expr,
    ) -> Checked<()> {
        if block.conditional {
            return self.error(span, "a name means the same in every cave", "move this out of the condition");
        }
        let element = match name.parse::<char>().map(|letter| (letter, bdcff::standard_letter(letter))) {
            Ok((letter, Some(standard))) => {
                let message = format!("in BDCFF, {letter:?} already stands for `{standard}`");
                return self.error(
                    span,
                    message,
                    format!("write `\"{standard}\" = …`, or pick another letter"),
                );
            }
            Ok((letter, None)) => Element::Letter(letter),
            Err(_) => Element::named(name),
        };
        let cells = self.constant_cells(cell)?;
        let code = self.one_cell(cells, cell.span)?;
        match block.importer.elements.insert(element, code) {
            Some(_) => {
                self.error(span, format!("`{name}` has a meaning already"), "keep one of the two lines")
            }
            None => Ok(()),
        }
    }

    /// `variable = value`
    fn import_value(
        &mut self,
        block: &mut Block<'a>,
        name: &str,
        span: Span,
        value: &'a ast::Expr,
    ) -> Checked<ImportStep> {
        let target = self.lookup(name, span)?;
        let Value::Var(var) = target else { return self.mistyped(&target, "a variable", span) };
        self.writable(var, span)?;
        if self.program.var(var).lifetime == Lifetime::Kept {
            let message = format!("`{name}` is kept from level to level, so a cave cannot give it a value");
            return self.error(span, message, "set a `var` here, and copy it in `start`");
        }
        let options = self.var_options.get(&var).cloned().unwrap_or_default();
        Ok(match options.first() {
            None => ImportStep::Set(var, self.formula_of(block, value, Kind::Number)?),
            Some(Const::Bool(_)) => ImportStep::Set(var, self.formula_of(block, value, Kind::Condition)?),
            Some(Const::Cells(_)) => {
                let code =
                    |option: &Const| if let Const::Cells(cells) = option { cells.first() } else { None };
                let values =
                    options.iter().zip(0..).filter_map(|(option, value)| Some((code(option)?, value)));
                ImportStep::SetCell(var, self.formula_of(block, value, Kind::Cell)?, values.collect())
            }
            Some(_) => ImportStep::Set(var, self.import_option(block, var, value)?),
        })
    }

    /// One of a variable's words or directions, or a choice between them.
    fn import_option(&mut self, block: &mut Block<'a>, var: VarId, value: &'a ast::Expr) -> Checked<Formula> {
        if let ExprKind::If(parts) = &value.kind {
            let condition = self.formula_of(block, &parts[0], Kind::Condition)?;
            let (then, otherwise) =
                (self.import_option(block, var, &parts[1]), self.import_option(block, var, &parts[2]));
            return Ok(Formula::If(Box::new([condition, then?, otherwise?])));
        }
        let constant = self.constant(value)?;
        Ok(Formula::Const(self.stored_in(var, &constant, value.span)?.into()))
    }

    fn not_in_import<T>(&mut self, span: Span) -> Checked<T> {
        let hint =
            "its lines are `\"NAME\" = cell`, `variable = value`, `let`, `refuse`, `warn` and `ignore`";
        self.error(span, "a `bdcff` block cannot do this", hint)
    }
}
