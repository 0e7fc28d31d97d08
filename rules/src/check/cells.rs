//! The game's cell codes, and the elements and fields that they stand for.

use super::value::{Const, Value};
use crate::program::*;
use crate::syntax::ast;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Cells<'a> {
    pub codes: Vec<CodeInfo>,
    pub elements: Vec<Element<'a>>,
    /// The index in `elements` of each code.
    pub element_of: Vec<usize>,
}

pub struct Element<'a> {
    pub decl: &'a ast::Element,
    pub first: usize,
    pub count: usize,
    pub fields: Vec<Field<'a>>,
}

pub struct Field<'a> {
    pub name: Option<&'a str>,
    pub size: usize,
    /// How far apart the codes of two successive values are.
    pub stride: usize,
    /// Empty until every element has its codes, as a value may itself be an element.
    pub values: Vec<Const>,
}

impl Element<'_> {
    pub fn cells(&self) -> CellSet {
        CellSet::all(self.first + self.count) - CellSet::all(self.first)
    }

    pub fn position(&self, field: &Field, code: Code) -> usize {
        (code.index() - self.first) / field.stride % field.size
    }

    pub fn value(&self, field: &Field, code: Code) -> Option<Const> {
        field.values.get(self.position(field, code)).cloned()
    }
}

impl<'a> Cells<'a> {
    pub fn all(&self) -> CellSet {
        CellSet::all(self.codes.len())
    }

    pub fn element(&self, code: Code) -> &Element<'a> {
        &self.elements[self.element_of[code.index()]]
    }

    pub fn field_of(&self, code: Code, name: &str) -> Option<Const> {
        let element = self.element(code);
        element.value(element.fields.iter().find(|field| field.name == Some(name))?, code)
    }

    /// Whether the code is in that state, if its element has such a state.
    pub fn in_state(&self, code: Code, word: &Const) -> Option<bool> {
        let element = self.element(code);
        let field = element.fields.iter().find(|field| field.values.contains(word))?;
        Some(element.value(field, code).as_ref() == Some(word))
    }

    /// Every value of the fields that vary, in the elements that a value can be.
    pub fn field_values(&self, cells: &Value) -> Vec<Const> {
        let mut elements = BTreeSet::new();
        for option in cells.constants() {
            if let Const::Cells(cells) = option {
                elements.extend(cells.first().map(|code| self.element_of[code.index()]));
            }
        }
        let fields = elements.into_iter().flat_map(|element| &self.elements[element].fields);
        fields.filter(|field| field.size > 1).flat_map(|field| field.values.clone()).collect()
    }
}
