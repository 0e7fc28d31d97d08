//! `layer` declarations.

use super::ast::{Decl, Declaration, Element, Layer};
use super::block::Lines;
use super::token::*;
use nom::Parser;
use nom::combinator::opt;
use nom::multi::many1;
use nom::sequence::preceded;

/// layer = name [ "{" { "element" element } "}" ]
pub fn layer<'a>(input: Input<'a>, element: fn(Input<'a>) -> Parsed<'a, Element>) -> Parsed<'a, Layer> {
    let member = |input| {
        let (rest, (element, span)) = spanned(preceded(keyword("element"), element))(input)?;
        Ok((rest, Declaration { decl: Decl::Element(element), span, whole: true }))
    };
    let lines = |input| Lines::new(Some(";"), "`element`").braces(input, |input| many1(member).parse(input));
    let (rest, (name, body)) = (new_name, opt(spanned(lines))).parse(input)?;
    let (lines, body) = body.unzip();
    Ok((rest, Layer { name, body, elements: lines.unwrap_or_default().concat() }))
}
