//! Text to syntax trees, with nom. Each function carries its production.
//!
//! After an error it goes on at the next line of the block, or failing that at the next declaration, and notes
//! what it passed over. Imports run one way: `words`, `token`, `block` and `expr`, `rule`, a file for each kind
//! of declaration, `decl`.

pub mod ast;
mod block;
mod damage;
mod decl;
mod expr;
mod layer;
mod level;
mod look;
mod maps;
mod music;
mod picture;
mod recover;
mod rule;
mod saves;
mod screen;
mod sheet;
mod slips;
mod sound;
mod sprite;
mod test;
mod token;
pub mod words;

pub use damage::{Damage, Subject};

use crate::{Diagnostic, FileId, Span, limits};
use ast::{Decl, Declaration};
use nom::{Err, Input as _, Parser};
use std::cell::RefCell;
use token::{Context, Error, Input, blank_lines, line_end, span_between, spanned, unexpected};

/// All that could be read of a file, or of a whole game.
#[derive(Debug, Default)]
pub struct Tree {
    pub declarations: Vec<Declaration>,
    /// Each from its `#` to the end of its line.
    pub comments: Vec<Span>,
    pub errors: Vec<Diagnostic>,
    pub damage: Damage,
}

/// file = { declaration line break }
pub fn parse(file: FileId, text: &str) -> Tree {
    let notes = RefCell::default();
    let mut input =
        blank_lines(Input::new_extra(text, Context { file, depth: 0, bracketed: false, notes: &notes }));
    let mut tree = Tree::default();
    while !input.is_empty() && tree.errors.len() < limits::DIAGNOSTICS {
        input = blank_lines(tree.read_declaration(input));
    }
    if !input.is_empty() {
        tree.damage.lose_file();
    }
    tree.comments = notes.take().comments.into_iter().collect();
    tree
}

/// What stands between braces in a text, at this span of a file: perhaps `colour` or `tile`, and a value.
pub fn placeholder(text: &str, span: Span) -> Result<(Option<&'static str>, ast::Expr), Box<Diagnostic>> {
    let notes = RefCell::default();
    let context = Context { file: span.file, depth: 0, bracketed: false, notes: &notes };
    let input = Input::new_extra(&text[..span.end], context).take_from(span.start);
    let alone = (expr::required, line_end).parse(input).map(|(_, (value, ()))| (None, value));
    let led = ["colour", "tile"].into_iter().find_map(|word| {
        let (_, ((), value, ())) = (token::keyword(word), expr::expr, line_end).parse(input).ok()?;
        Some((Some(word), value))
    });
    alone.or_else(|error| match (led, error) {
        (Some(led), _) => Ok(led),
        (None, Err::Failure(Error::InLine(error) | Error::InDeclaration(error))) => Err(error),
        (None, _) => Err(Box::new(unexpected(input, "a value"))),
    })
}

impl Tree {
    /// Adds the declaration that the input begins with, or its errors. Returns what follows it.
    fn read_declaration<'a>(&mut self, input: Input<'a>) -> Input<'a> {
        let parsed = (spanned(decl::declaration), line_end).parse(input);
        let mut skipped = std::mem::take(&mut input.extra.notes.borrow_mut().skipped);
        let offset = |span: Span| span.start.saturating_sub(input.location_offset());
        let error = match parsed {
            // What follows a faulty declaration, and is not another, is more of the same fault.
            Ok((rest, _)) if !skipped.is_empty() && !is_at_declaration(rest) => None,
            Ok((rest, ((mut decl, span), ()))) => {
                let whole = skipped.iter().all(|line| line.marked);
                if !whole {
                    self.damage.lose_part_of(&input);
                }
                for line in skipped {
                    self.damage.lose_names(&input[offset(line.span)..][..line.span.end - line.span.start]);
                    self.errors.push(line.error);
                }
                let mut inner = Vec::new();
                if let Decl::Layer(layer) = &mut decl {
                    inner = std::mem::take(&mut layer.elements);
                }
                self.declarations.push(Declaration { decl, span, whole });
                self.declarations.extend(inner);
                return rest;
            }
            Err(Err::Failure(Error::InLine(error) | Error::InDeclaration(error))) => Some(*error),
            Err(_) => Some(unexpected(input, "a declaration")),
        };
        let first_fault = skipped.first().map(|line| &line.error).or(error.as_ref());
        let from = first_fault.and_then(|error| error.span).map_or(0, offset);
        let rest = input.take_from(recover::next_declaration(&input, from));
        let lost = span_between(input, rest);
        self.damage.lose_declarations(&input[..lost.end - lost.start]);
        // After one fault, the failure of the whole declaration is most likely its echo.
        if skipped.is_empty() {
            self.errors.extend(error);
        }
        skipped.retain(|line| line.span.start < lost.end);
        self.errors.extend(skipped.into_iter().map(|line| line.error));
        rest
    }
}

fn is_at_declaration(input: Input) -> bool {
    let input = blank_lines(input);
    input.is_empty() || recover::begins_declaration(&input)
}
