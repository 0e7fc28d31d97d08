//! What a game keeps on disk.

use super::ast::*;
use super::block::Lines;
use super::expr::required;
use super::token::*;
use nom::Parser;
use nom::combinator::opt;
use nom::sequence::preceded;

/// saves = text [ "version" expr ] "{" { name ( "," | line break ) } "}"
pub fn saves(input: Input) -> Parsed<Saves> {
    let version = opt(preceded(keyword("version"), required));
    let vars = expect("`{`", |input| Lines::new(Some(","), "a variable").braces(input, name));
    (quoted, version, vars).map(|(name, version, vars)| Saves { name, version, vars }).parse(input)
}
