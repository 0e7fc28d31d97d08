//! The expressions of the `bdcff` block, which are worked out for each cave when the game is built.

use super::Block;
use crate::check::eval::Nesting;
use crate::check::value::{Checked, Const, Stop, Value};
use crate::diagnostic;
use crate::import::survey::Survey;
use crate::program::*;
use crate::syntax::ast::{self, Binary, ExprKind, Unary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Condition,
    Cell,
}

/// Each function, with its arguments for messages.
const FUNCTIONS: [(&str, &str); 23] = [
    ("number", "\"Attribute\""),
    ("flag", "\"Attribute\""),
    ("element", "\"Attribute\""),
    ("given", "\"Attribute\""),
    ("says", "\"Attribute\", \"word\""),
    ("colour", "3"),
    ("count", "cells"),
    ("holds", "cells"),
    ("on_border", "cells"),
    ("may_hold", "cells"),
    ("makes", "cells"),
    ("across", "cells"),
    ("alters", "\"Attribute\""),
    ("refills", ""),
    ("generator", ""),
    ("ceil", "x"),
    ("floor", "x"),
    ("round", "x"),
    ("bits", "n"),
    ("odds", "probability"),
    ("min", "a, b"),
    ("max", "a, b"),
    ("power", "a, b"),
];

impl Block<'_, '_> {
    pub(super) fn formula_of(&mut self, expr: &ast::Expr, wanted: Kind) -> Checked<Formula> {
        let (formula, kind) = self.formula(expr)?;
        if kind == wanted {
            return Ok(formula);
        }
        let describe = |kind| match kind {
            Kind::Number => ("a number", "read one with `number(\"Attribute\")`"),
            Kind::Condition => ("a condition", "write a comparison, `flag(\"Attribute\")` or `holds(cells)`"),
            Kind::Cell => ("an element", "name one, or read one with `element(\"Attribute\")`"),
        };
        let ((wanted, hint), (found, _)) = (describe(wanted), describe(kind));
        self.eval.error(expr.span, format!("expected {wanted}, found {found}"), hint)
    }

    pub(super) fn formula(&mut self, expr: &ast::Expr) -> Checked<(Formula, Kind)> {
        self.deeper(expr.span, |this| match &expr.kind {
            ExprKind::Decimal(value) => Ok((Formula::Const(*value), Kind::Number)),
            ExprKind::Name(name) => this.named_formula(name, expr),
            ExprKind::Unary(Unary::Negate, operand) => {
                let operand = this.formula_of(operand, Kind::Number)?;
                Ok((apply(Function::Subtract, Formula::Const(0.0), operand), Kind::Number))
            }
            ExprKind::Unary(Unary::Not, operand) => {
                Ok((not(this.formula_of(operand, Kind::Condition)?), Kind::Condition))
            }
            ExprKind::Binary(operator, a, b) => this.binary_formula(*operator, a, b, expr),
            ExprKind::If(parts) => {
                let condition = this.formula_of(&parts[0], Kind::Condition);
                let (then, kind) = this.formula(&parts[1])?;
                let otherwise = this.formula_of(&parts[2], kind)?;
                Ok((Formula::If(Box::new([condition?, then, otherwise])), kind))
            }
            ExprKind::Call(name, arguments) => this.called_formula(name, arguments, expr),
            ExprKind::Text(text) => {
                let hint = format!("read the attribute, as in `number({text:?})`");
                this.eval.error(expr.span, "a text is not a value", hint)
            }
            _ => this.constant_formula(expr),
        })
    }

    fn named_formula(&mut self, name: &str, expr: &ast::Expr) -> Checked<(Formula, Kind)> {
        if let Some((_, slot, kind)) = self.lets.iter().rfind(|(named, ..)| *named == name) {
            return Ok((Formula::Slot(*slot), kind.ok_or(Stop::Failed)?));
        }
        // The names that `let` has given are among those to suggest.
        let found = self.eval.scoped(|eval| {
            self.lets.iter().for_each(|(name, ..)| eval.bind(name, Value::HERE));
            eval.lookup(name, expr.span)
        });
        match found? {
            Value::Var(VarId::WIDTH) => Ok((Formula::Width, Kind::Number)),
            Value::Var(VarId::HEIGHT) => Ok((Formula::Height, Kind::Number)),
            Value::Var(VarId::DIFFICULTY) => Ok((Formula::Difficulty, Kind::Number)),
            Value::Var(_) => {
                let message = format!("a `bdcff` block can set `{name}`, but not read it");
                self.eval.error(expr.span, message, "name the value with `let`, and use that name")
            }
            _ => self.constant_formula(expr),
        }
    }

    fn constant_formula(&mut self, expr: &ast::Expr) -> Checked<(Formula, Kind)> {
        match self.eval.constant(expr)? {
            Const::Bool(value) => Ok((Formula::Const(value.into()), Kind::Condition)),
            Const::Cells(cells) => {
                Ok((Formula::Const(self.eval.one_cell(cells, expr.span)?.0.into()), Kind::Cell))
            }
            other => match self.eval.as_number(&other) {
                Some(number) => Ok((Formula::Const(number.into()), Kind::Number)),
                None => self.eval.mistyped(&Value::Const(other), "a number, condition or element", expr.span),
            },
        }
    }

    fn binary_formula(
        &mut self,
        operator: Binary,
        a: &ast::Expr,
        b: &ast::Expr,
        whole: &ast::Expr,
    ) -> Checked<(Formula, Kind)> {
        let (operands, result, join): (_, _, fn(Formula, Formula) -> Formula) = match operator {
            Binary::Add => (Kind::Number, Kind::Number, |a, b| apply(Function::Add, a, b)),
            Binary::Subtract => (Kind::Number, Kind::Number, |a, b| apply(Function::Subtract, a, b)),
            Binary::Multiply => (Kind::Number, Kind::Number, |a, b| apply(Function::Multiply, a, b)),
            Binary::Divide => (Kind::Number, Kind::Number, |a, b| apply(Function::Divide, a, b)),
            Binary::Modulo => (Kind::Number, Kind::Number, |a, b| apply(Function::Modulo, a, b)),
            Binary::Less => (Kind::Number, Kind::Condition, |a, b| apply(Function::Less, a, b)),
            Binary::Greater => (Kind::Number, Kind::Condition, |a, b| apply(Function::Less, b, a)),
            Binary::LessOrEqual => (Kind::Number, Kind::Condition, |a, b| not(apply(Function::Less, b, a))),
            Binary::GreaterOrEqual => {
                (Kind::Number, Kind::Condition, |a, b| not(apply(Function::Less, a, b)))
            }
            Binary::And => {
                (Kind::Condition, Kind::Condition, |a, b| Formula::If(Box::new([a, b, Formula::Const(0.0)])))
            }
            Binary::Or => {
                (Kind::Condition, Kind::Condition, |a, b| Formula::If(Box::new([a, Formula::Const(1.0), b])))
            }
            Binary::Equal | Binary::NotEqual => {
                let (a, kind) = self.formula(a)?;
                let equal = apply(Function::Equal, a, self.formula_of(b, kind)?);
                return Ok((if operator == Binary::Equal { equal } else { not(equal) }, Kind::Condition));
            }
            Binary::Is | Binary::IsNot => {
                let (cell, class) = (self.formula_of(a, Kind::Cell), self.eval.constant_cells(b)?);
                let answer = |code| Formula::Const((class.contains(code) == (operator == Binary::Is)).into());
                let answers = self.eval.cells.all().iter().map(answer).collect();
                let position = apply(Function::Add, cell?, Formula::Const(1.0));
                return Ok((Formula::Item(answers, Box::new(position)), Kind::Condition));
            }
            Binary::Index => match &a.kind {
                ExprKind::List(items) if !items.is_empty() => {
                    let (first, kind) = self.formula(&items[0])?;
                    let rest = items[1..].iter().map(|item| self.formula_of(item, kind));
                    let items = [Ok(first)].into_iter().chain(rest).collect::<Checked<_>>()?;
                    return Ok((Formula::Item(items, Box::new(self.formula_of(b, Kind::Number)?)), kind));
                }
                _ => return self.constant_formula(whole),
            },
            _ => return self.constant_formula(whole),
        };
        let (a, b) = (self.formula_of(a, operands), self.formula_of(b, operands));
        Ok((join(a?, b?), result))
    }

    fn called_formula(
        &mut self,
        name: &ast::Word,
        arguments: &[ast::Argument],
        whole: &ast::Expr,
    ) -> Checked<(Formula, Kind)> {
        let Some((_, usage)) = FUNCTIONS.into_iter().find(|(known, _)| *known == name.text) else {
            return match diagnostic::nearest(&name.text, FUNCTIONS.into_iter().map(|(name, _)| name)) {
                Some(near) if !self.eval.is_own(&name.text) => self.eval.error(
                    name.span,
                    format!("unknown name `{}`", name.text),
                    format!("did you mean `{near}`?"),
                ),
                _ => self.constant_formula(whole),
            };
        };
        let arguments: Vec<&ast::Expr> = arguments.iter().map(|argument| &argument.value).collect();
        let zero = || Formula::Const(0.0);
        let number = |this: &mut Self, expr| this.formula_of(expr, Kind::Number);
        let formula = match (name.text.as_str(), &arguments[..]) {
            ("ceil", &[x]) => apply(Function::Ceil, number(self, x)?, zero()),
            ("floor", &[x]) => apply(Function::Floor, number(self, x)?, zero()),
            ("round", &[x]) => {
                apply(Function::Floor, apply(Function::Add, number(self, x)?, Formula::Const(0.5)), zero())
            }
            ("bits", &[x]) => apply(Function::Bits, number(self, x)?, zero()),
            ("odds", &[x]) => apply(Function::Odds, number(self, x)?, zero()),
            ("min", &[a, b]) => apply(Function::Min, number(self, a)?, number(self, b)?),
            ("max", &[a, b]) => apply(Function::Max, number(self, a)?, number(self, b)?),
            ("power", &[a, b]) => apply(Function::Power, number(self, a)?, number(self, b)?),
            ("colour", &[position]) => Formula::Colour(self.eval.constant_in(position, 1..=7)? as usize - 1),
            ("count", &[cells]) => Formula::Count(self.eval.constant_cells(cells)?),
            ("holds", &[cells]) => {
                let count = Formula::Count(self.eval.constant_cells(cells)?);
                return Ok((apply(Function::Less, zero(), count), Kind::Condition));
            }
            ("on_border", &[cells]) => {
                return Ok((Formula::OnBorder(self.eval.constant_cells(cells)?), Kind::Condition));
            }
            ("count", [cells, area @ ..]) if area.len() == 4 => {
                let cells = Formula::Count(self.eval.constant_cells(cells)?);
                let area = area.iter().map(|side| number(self, side));
                Survey::CountIn.of([Ok(cells)].into_iter().chain(area).collect::<Checked<_>>()?)
            }
            (function @ ("may_hold" | "makes" | "across"), &[cells]) => {
                let survey = match function {
                    "may_hold" => Survey::MayHold,
                    "makes" => Survey::Makes,
                    _ => Survey::Across,
                };
                return Ok((
                    survey.of(vec![Formula::Count(self.eval.constant_cells(cells)?)]),
                    Kind::Condition,
                ));
            }
            ("alters", [_, ..]) => {
                let given = arguments.iter().map(|attribute| self.attribute(attribute).map(Formula::Given));
                return Ok((Survey::Alters.of(given.collect::<Checked<_>>()?), Kind::Condition));
            }
            ("refills", []) => return Ok((Survey::Refills.of(Vec::new()), Kind::Condition)),
            ("generator", []) => Survey::Generator.of(Vec::new()),
            ("given", &[attribute]) => {
                return Ok((Formula::Given(self.attribute(attribute)?), Kind::Condition));
            }
            ("says", &[attribute, _, ..]) => {
                let words = arguments[1..].iter().map(|word| self.quoted(word)).collect::<Checked<_>>()?;
                return Ok((Formula::Says(self.attribute(attribute)?, words), Kind::Condition));
            }
            (function @ ("number" | "flag" | "element"), &[attribute] | &[attribute, _]) => {
                let (reading, kind) = match function {
                    "number" => (Reading::Number, Kind::Number),
                    "flag" => (Reading::Flag, Kind::Condition),
                    _ => (Reading::Element, Kind::Cell),
                };
                let position =
                    arguments.get(1).map(|position| self.eval.constant_in(position, 1..=100)).transpose()?;
                let position = position.map(|position| position as usize - 1);
                return Ok((Formula::Read(reading, self.attribute(attribute)?, position), kind));
            }
            _ => return self.misused(name, usage),
        };
        Ok((formula, Kind::Number))
    }

    /// An attribute's name, for which the game now answers.
    pub(super) fn attribute(&mut self, expr: &ast::Expr) -> Checked<String> {
        let name = self.quoted(expr)?;
        self.importer.attributes.insert(name.to_ascii_lowercase());
        Ok(name)
    }

    pub(super) fn quoted(&mut self, expr: &ast::Expr) -> Checked<String> {
        match &expr.kind {
            ExprKind::Text(text) => Ok(text.clone()),
            _ => self.eval.error(expr.span, "expected a text", "put it in double quotes"),
        }
    }

    pub(super) fn misused<T>(&mut self, name: &ast::Word, usage: &str) -> Checked<T> {
        let message = format!("`{}` has the wrong number of arguments", name.text);
        self.eval.error(name.span, message, format!("write `{}({usage})`", name.text))
    }
}

fn apply(function: Function, a: Formula, b: Formula) -> Formula {
    Formula::Apply(function, Box::new([a, b]))
}

fn not(condition: Formula) -> Formula {
    apply(Function::Equal, condition, Formula::Const(0.0))
}
