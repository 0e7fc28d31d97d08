//! Text to syntax trees, with nom. Each function carries its production.
//!
//! After an error it goes on at the next declaration, so that one run reports them all.

pub mod ast;
mod decl;
mod expr;
mod look;
mod picture;
mod rule;
mod slips;
mod token;

use crate::{Diagnostic, FileId};
use nom::{Err, Input as _, Parser};
use token::{Context, Error, Input, blank_lines, line_end, unexpected};

/// file = { declaration line break }
pub fn parse(file: FileId, text: &str, diagnostics: &mut Vec<Diagnostic>) -> Vec<ast::Decl> {
    let mut input = blank_lines(Input::new_extra(text, Context { file, depth: 0, bracketed: false }));
    let mut declarations = Vec::new();
    while !input.is_empty() && diagnostics.len() < crate::limits::DIAGNOSTICS {
        input = blank_lines(match (decl::declaration, line_end).parse(input) {
            Ok((rest, (declaration, ()))) => {
                declarations.push(declaration);
                rest
            }
            Err(Err::Failure(Error(Some(diagnostic)))) => {
                let at = diagnostic.span.map_or(0, |span| span.start).saturating_sub(input.location_offset());
                diagnostics.push(*diagnostic);
                next_declaration(input.take_from(at))
            }
            Err(_) => {
                diagnostics.push(unexpected(input, "a declaration"));
                next_declaration(input)
            }
        });
    }
    declarations
}

/// The next line that starts, with no indent, as a declaration does.
fn next_declaration(input: Input) -> Input {
    let begins = |line: &str| {
        let word = line.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
        decl::DECLARATIONS.contains(&word)
    };
    let starts = input.match_indices('\n').map(|(at, _)| at + 1);
    let next = starts.into_iter().find(|&at| begins(&input[at..]));
    input.take_from(next.unwrap_or(input.len()))
}
