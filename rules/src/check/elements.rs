//! Gives each state of each element its cell code and its letter.

use super::cells::{Cells, Element, Field};
use super::eval::{Definitions, Evaluator};
use super::layers;
use super::names::Names;
use super::report::Report;
use super::storage::Storage;
use super::value::{Checked, Const, Stop, Value};
use crate::program::*;
use crate::syntax::ast::{self, Binary, Decl, ExprKind};
use crate::{Span, limits};

/// A field may be declared in terms of other elements, so each step sees the cells as far as they are known.
pub fn number<'a>(
    decls: &[&'a Decl],
    names: &Names,
    definitions: &mut Definitions,
    storage: &mut Storage,
    report: &mut Report,
) -> Checked<Cells<'a>> {
    let mut cells = Cells::default();
    for decl in decls {
        if let Decl::Element(decl) = decl {
            let element = element(&mut Evaluator::new(names, &cells, definitions, storage, report), decl)?;
            let codes = codes(decl, element.count, report);
            cells.element_of.extend(vec![cells.elements.len(); codes.len()]);
            cells.codes.extend(codes);
            cells.elements.push(element);
        }
    }
    if cells.elements.is_empty() {
        if !report.has_errors() {
            report.error(
                Span::default(),
                "this game declares no element",
                "begin with one such as `element Space ' '`",
            );
        }
        return Err(Stop::Failed);
    }
    layers::declare(decls, &mut cells, storage, report)?;
    let (mut result, mut is_named) = (Ok(()), vec![false; cells.elements.len()]);
    for index in order_of_need(&cells.elements) {
        let decl = cells.elements[index].decl;
        for (at, field) in decl.fields.iter().enumerate() {
            match Evaluator::new(names, &cells, definitions, storage, report).choices(&field.domain) {
                Ok(values) => cells.elements[index].fields[at].values = values,
                Err(stop) => {
                    result = Err(stop);
                    break;
                }
            }
        }
        for code in cells.elements[index].cells().iter() {
            let name =
                state_name(&Evaluator::new(names, &cells, definitions, storage, report), code, &is_named);
            cells.codes[code.index()].name = name;
        }
        is_named[index] = true;
    }
    result.map(|()| cells)
}

/// Each element's index, after those of the elements whose states its fields name.
fn order_of_need(elements: &[Element]) -> Vec<usize> {
    fn visit(expr: &ast::Expr, found: &mut impl FnMut(&str)) {
        if let ExprKind::Call(name, _) = &expr.kind {
            found(&name.text);
        }
        expr.kind.parts().into_iter().for_each(|part| visit(part, found));
    }
    let needs_of = |element: &Element| {
        let mut needs = Vec::new();
        let mut note = |name: &str| needs.extend(elements.iter().position(|it| it.decl.name.text == name));
        element.decl.fields.iter().for_each(|field| visit(&field.domain, &mut note));
        needs
    };
    let needs = Vec::from_iter(elements.iter().map(needs_of));
    let (mut order, mut waiting) = (Vec::new(), Vec::from_iter(0..elements.len()));
    while !waiting.is_empty() {
        let is_ready =
            |index: &usize| needs[*index].iter().all(|need| need == index || !waiting.contains(need));
        // In a circle, the first gets the message.
        order.push(waiting.remove(waiting.iter().position(is_ready).unwrap_or(0)));
    }
    order
}

/// An element that takes the next free codes. Its fields have no values yet.
fn element<'a>(eval: &mut Evaluator, decl: &'a ast::Element) -> Checked<Element<'a>> {
    eval.report.few_enough(decl.fields.len(), "fields", decl.name.span)?;
    let (mut fields, mut count) = (Vec::new(), 1usize);
    for field in decl.fields.iter().rev() {
        let size = field_size(eval, &field.domain)?;
        let name = field.name.as_ref().map(|name| name.text.as_str());
        fields.insert(0, Field { name, size, stride: count, values: Vec::new() });
        count = count.saturating_mul(size);
    }
    let first = eval.cells.codes.len();
    if count > limits::CODES - first {
        let message = format!(
            "too many cell codes: `{}` needs {}, and {} of the {} are left",
            decl.name.text,
            if count > 1_000_000 { "over a million".into() } else { count.to_string() },
            limits::CODES - first,
            limits::CODES
        );
        return eval.error(decl.name.span, message, "use fewer states, or keep a count in a variable");
    }
    Ok(Element { decl, first, count, fields })
}

fn codes(decl: &ast::Element, count: usize, report: &mut Report) -> Vec<CodeInfo> {
    let letters: Vec<char> = decl.letters.text.chars().collect();
    if letters.len() != 1 && letters.len() != count {
        let states = crate::diagnostic::counted(count, "state");
        let message = format!("`{}` has {states} but {} letters", decl.name.text, letters.len());
        report.error(decl.letters.span, message, "give one letter, or one for each state");
    }
    for (letter, span) in decl.letters.letters() {
        let hint = match letter {
            '|' => "bars mark the ends of its rows; choose another",
            '\u{a0}' | '\u{202f}' => crate::diagnostic::NO_BREAK_SPACE,
            _ if letter.is_control() => "choose another",
            _ => continue,
        };
        report.error(span, format!("a map cannot hold the letter {letter:?}"), hint);
        break;
    }
    let code = |state: usize| {
        let letter = letters.get(state).or(letters.first()).copied().unwrap_or('?');
        CodeInfo { name: decl.name.text.clone(), element: decl.name.text.clone(), letter }
    };
    (0..count).map(code).collect()
}

fn field_size(eval: &mut Evaluator, domain: &ast::Expr) -> Checked<usize> {
    match &domain.kind {
        ExprKind::Union(parts) => Ok(parts.len()),
        ExprKind::Binary(Binary::Range, ..) | ExprKind::Name(_) | ExprKind::List(_) => {
            match eval.known(domain)? {
                Value::Range(low, high) => Ok((high - low) as usize + 1),
                Value::List(items) if !items.is_empty() => Ok(items.len()),
                _ => eval.no_domain(domain.span),
            }
        }
        _ => eval.no_domain(domain.span),
    }
}

/// As the language writes it: `Gem(falling)`.
fn state_name(eval: &Evaluator, code: Code, is_named: &[bool]) -> String {
    let element = eval.cells.element(code);
    if element.fields.is_empty() {
        return element.decl.name.text.clone();
    }
    let mut shown = Vec::new();
    for field in &element.fields {
        match element.value(field, code) {
            Some(Const::Cells(cells)) => {
                let Some(cell) = cells.first() else { continue };
                // The element's name will do, unless the field can hold several of its states.
                let other = eval.cells.element(cell);
                let is_alike =
                    |value: &&Const| matches!(value, Const::Cells(cells) if cells.meets(other.cells()));
                let is_one_of_several = field.values.iter().filter(is_alike).count() > 1;
                let has_name = is_named[eval.cells.element_of[cell.index()]];
                let name = other.decl.name.text.clone();
                shown.push(if is_one_of_several && has_name {
                    eval.cells.codes[cell.index()].name.clone()
                } else {
                    name
                });
            }
            other => shown.extend(other.map(|value| eval.show(&value))),
        }
    }
    format!("{}({})", element.decl.name.text, shown.join(", "))
}
