//! Expressions, from the loosest binding to the tightest.

use super::ast::{Amount, Argument, Binary, Expr, ExprKind, Legend, Preset, Unary};
use super::token::*;
use crate::{Diagnostic, Span, limits};
use nom::branch::alt;
use nom::character::complete::{char, digit1};
use nom::combinator::{cond, opt, recognize, value};
use nom::multi::separated_list0;
use nom::sequence::{preceded, terminated};
use nom::{Err, Parser};

type Production = for<'a> fn(Input<'a>) -> Parsed<'a, Expr>;

/// expr = "if" expr "then" expr "else" expr | either
pub fn expr(input: Input) -> Parsed<Expr> {
    let Ok((rest, (_, start))) = spanned(keyword("if"))(input) else { return either(input) };
    nested(rest, rest.extra.bracketed, |rest| {
        let (rest, condition) = operand(expr, rest)?;
        let (rest, ()) = expect("`then`", keyword("then"))(blank_lines(rest))?;
        let (rest, yes) = operand(expr, rest)?;
        let (rest, ()) = expect("`else`", keyword("else"))(blank_lines(rest))?;
        let (rest, no) = operand(expr, rest)?;
        let span = start.to(no.span);
        Ok((rest, node(ExprKind::If(Box::new([condition, yes, no])), span)?))
    })
}

/// An expression that must be there.
pub fn required(input: Input) -> Parsed<Expr> {
    expect("a value", expr)(input)
}

/// equals = "=" expr
pub fn equals(input: Input) -> Parsed<Expr> {
    preceded(expect("`=`", joint("=")), required).parse(input)
}

/// preset = name [ "[" expr "]" ] "=" expr
pub fn preset(input: Input) -> Parsed<Preset> {
    let (rest, name) = name(input)?;
    let (rest, index) = cond(rest.starts_with('['), |input| brackets(input, "[", required)).parse(rest)?;
    let (rest, value) = preceded(joint("="), required).parse(rest)?;
    Ok((rest, Preset { name, index, value }))
}

/// legend = letter "=" stack
pub fn legend(input: Input) -> Parsed<Legend> {
    let letter = expect("a letter in single quotes", letter);
    (letter, stack).map(|(letter, cells)| Legend { letter, cells }).parse(input)
}

/// stack = equals, which gives a list if it has several parts
pub fn stack(input: Input) -> Parsed<Expr> {
    let (rest, whole) = equals(input)?;
    let parts: Vec<Expr> = whole.stacked().into_iter().cloned().collect();
    Ok((rest, if parts.len() == 1 { whole } else { node(ExprKind::List(parts), whole.span)? }))
}

/// pair = expr "," expr
pub fn pair(input: Input) -> Parsed<(Expr, Expr)> {
    (required, preceded(expect("`,`", symbol(",")), required)).parse(input)
}

/// What follows an operator, on this line or the next.
fn operand(production: Production, input: Input) -> Parsed<Expr> {
    match production(blank_lines(input)) {
        Err(Err::Error(_)) => fail(unexpected(input, "a value")),
        result => result,
    }
}

fn node(kind: ExprKind, span: Span) -> Result<Expr, Err<Error>> {
    let below = kind.parts().iter().map(|part| part.depth).max().unwrap_or(0);
    if below >= limits::NESTING { fail(too_deep(span)) } else { Ok(Expr { kind, span, depth: below + 1 }) }
}

fn binary(operator: Binary, a: Expr, b: Expr) -> Result<Expr, Err<Error>> {
    let span = a.span.to(b.span);
    node(ExprKind::Binary(operator, Box::new(a), Box::new(b)), span)
}

/// chain = part { operator part }
fn chain<'a>(
    input: Input<'a>,
    part: Production,
    mut operator: impl Parser<Input<'a>, Output = Binary, Error = Error>,
) -> Parsed<'a, Expr> {
    let (mut input, mut left) = part(input)?;
    while let Ok((rest, operator)) = operator.parse(input) {
        let (rest, right) = operand(part, rest)?;
        (input, left) = (rest, binary(operator, left, right)?);
    }
    Ok((input, left))
}

/// either = both { "or" both }
fn either(input: Input) -> Parsed<Expr> {
    chain(input, both, value(Binary::Or, keyword("or")))
}

/// both = condition { "and" condition }
fn both(input: Input) -> Parsed<Expr> {
    chain(input, condition, value(Binary::And, keyword("and")))
}

/// condition = "not" condition | ("chance" | "every") sum | ("all" | "some" | "no") comparison | comparison
fn condition(input: Input) -> Parsed<Expr> {
    let Ok((rest, first)) = word(input) else { return comparison(input) };
    type Make = fn(Box<Expr>) -> ExprKind;
    let (part, make): (Production, Make) = match first.text.as_str() {
        "not" => (condition, |part| ExprKind::Unary(Unary::Not, part)),
        "chance" => (sum, |part| ExprKind::Unary(Unary::Chance, part)),
        "every" => (sum, |part| ExprKind::Unary(Unary::Every, part)),
        "all" => (comparison, |part| ExprKind::Among(Amount::All, part)),
        "some" => (comparison, |part| ExprKind::Among(Amount::Some, part)),
        "no" => (comparison, |part| ExprKind::Among(Amount::No, part)),
        _ => return comparison(input),
    };
    prefixed(rest, first.span, part, make)
}

fn prefixed(input: Input, start: Span, part: Production, make: fn(Box<Expr>) -> ExprKind) -> Parsed<Expr> {
    let (rest, part) = nested(input, input.extra.bracketed, |input| operand(part, input))?;
    let span = start.to(part.span);
    Ok((rest, node(make(Box::new(part)), span)?))
}

/// comparison = stacked { ("is" ["not"] | ["not"] "in" | "has" | "==" | "!=" | "<" | "<=" | ">" | ">=") stacked }
fn comparison(input: Input) -> Parsed<Expr> {
    let operator = alt((
        value(Binary::IsNot, (keyword("is"), keyword("not"))),
        value(Binary::Is, keyword("is")),
        value(Binary::Has, keyword("has")),
        value(Binary::In, keyword("in")),
        value(Binary::NotIn, (keyword("not"), keyword("in"))),
        value(Binary::Equal, symbol("==")),
        value(Binary::NotEqual, symbol("!=")),
        value(Binary::LessOrEqual, symbol("<=")),
        value(Binary::Less, symbol("<")),
        value(Binary::GreaterOrEqual, symbol(">=")),
        value(Binary::Greater, symbol(">")),
    ));
    chain(input, stacked, operator)
}

/// stacked = difference { "on" difference }
fn stacked(input: Input) -> Parsed<Expr> {
    chain(input, difference, value(Binary::On, keyword("on")))
}

/// difference = union { "except" union }
fn difference(input: Input) -> Parsed<Expr> {
    chain(input, union, value(Binary::Except, keyword("except")))
}

/// union = range { "|" range }
fn union(input: Input) -> Parsed<Expr> {
    let (mut input, first) = range(input)?;
    let (mut span, mut parts) = (first.span, vec![first]);
    while let Ok((rest, ())) = symbol("|")(input) {
        let (rest, part) = operand(range, rest)?;
        (input, span) = (rest, span.to(part.span));
        parts.push(part);
    }
    Ok((input, if parts.len() == 1 { parts.remove(0) } else { node(ExprKind::Union(parts), span)? }))
}

/// range = sum [ ".." sum ]
fn range(input: Input) -> Parsed<Expr> {
    chain(input, sum, value(Binary::Range, symbol("..")))
}

/// sum = product { ("+" | "-") product }
fn sum(input: Input) -> Parsed<Expr> {
    chain(input, product, alt((value(Binary::Add, symbol("+")), value(Binary::Subtract, symbol("-")))))
}

/// product = signed { ("*" | "/" | "mod") signed }
fn product(input: Input) -> Parsed<Expr> {
    let operator = alt((
        value(Binary::Multiply, symbol("*")),
        value(Binary::Divide, symbol("/")),
        value(Binary::Modulo, keyword("mod")),
    ));
    chain(input, signed, operator)
}

/// signed = "-" signed | "skip" sum [ "from" sum ] "over" difference | postfix
fn signed(input: Input) -> Parsed<Expr> {
    if let Ok((rest, (_, start))) = spanned(symbol("-"))(input) {
        return prefixed(rest, start, signed, |part| ExprKind::Unary(Unary::Negate, part));
    }
    let Ok((rest, (_, start))) = spanned(keyword("skip"))(input) else { return postfix(input) };
    nested(rest, rest.extra.bracketed, |rest| {
        let (mut rest, mut along) = operand(sum, rest)?;
        if let Ok((after, ())) = keyword("from")(rest) {
            let (after, origin) = operand(sum, after)?;
            (rest, along) = (after, binary(Binary::From, along, origin)?);
        }
        let (rest, ()) = expect("`over`", keyword("over"))(rest)?;
        let (rest, cells) = operand(difference, rest)?;
        let span = start.to(cells.span);
        Ok((rest, Expr { span, ..binary(Binary::Skip, along, cells)? }))
    })
}

/// postfix = primary { "." name | "[" expr "]" }
fn postfix(input: Input) -> Parsed<Expr> {
    let (mut input, mut left) = primary(input)?;
    loop {
        if let Ok((rest, ())) = symbol(".")(input) {
            let (rest, member) = expect("a name", name)(rest)?;
            let span = left.span.to(member.span);
            (input, left) = (rest, node(ExprKind::Member(Box::new(left), member), span)?);
        } else if input.starts_with('[') {
            let (rest, (index, end)) = spanned(|input| brackets(input, "[", required))(input)?;
            let span = left.span.to(end);
            (input, left) = (rest, Expr { span, ..binary(Binary::Index, left, index)? });
        } else {
            return Ok((input, left));
        }
    }
}

/// What stands in round or square brackets.
pub fn brackets<'a, T>(
    input: Input<'a>,
    open: &'static str,
    inner: impl Parser<Input<'a>, Output = T, Error = Error>,
) -> Parsed<'a, T> {
    let (close, wanted) = if open == "(" { (")", "`)`") } else { ("]", "`]`") };
    let (rest, ()) = symbol(open)(input)?;
    nested(rest, true, |rest| terminated(inner, expect(wanted, symbol(close))).parse(rest))
}

/// commas(item) = [ item { "," item } [","] ]
pub fn commas<'a, T>(
    item: impl Parser<Input<'a>, Output = T, Error = Error>,
) -> impl Parser<Input<'a>, Output = Vec<T>, Error = Error> {
    terminated(separated_list0(symbol(","), item), opt(symbol(",")))
}

/// argument = [ name ":" ] expr
pub fn argument(input: Input) -> Parsed<Argument> {
    let (rest, name) = opt(terminated(name, symbol(":"))).parse(input)?;
    let (rest, value) = if name.is_some() { required(rest) } else { expr(rest) }?;
    Ok((rest, Argument { name, value }))
}

/// primary = "(" expr ")" | "[" commas(expr) "]" | name [ "(" commas(argument) ")" ] | text | number
fn primary(input: Input) -> Parsed<Expr> {
    if blank(input).starts_with('(') {
        let (rest, (inner, span)) = spanned(|input| brackets(input, "(", required))(input)?;
        return Ok((rest, Expr { span, ..inner }));
    }
    let list = |input| brackets(input, "[", commas(expr));
    let named = (name, opt(|input| brackets(input, "(", commas(argument)))).map(|found| match found {
        (name, Some(arguments)) => ExprKind::Call(name, arguments),
        (name, None) => ExprKind::Name(name.text),
    });
    let quoted = alt((text, letter)).map(|word| ExprKind::Text(word.text));
    let (rest, (kind, span)) = spanned(alt((list.map(ExprKind::List), named, quoted, number)))(input)?;
    Ok((rest, node(kind, span)?))
}

/// number = digits [ "." digits ] [ "%" ]
fn number(input: Input) -> Parsed<ExprKind> {
    let (rest, digits) = recognize((digit1, opt(preceded(char('.'), digit1)))).parse(input)?;
    let (rest, percent) = opt(char('%')).parse(rest)?;
    let value = digits.parse::<f64>().unwrap_or(f64::INFINITY);
    if value > u32::MAX.into() {
        let error = Diagnostic::error(span_between(input, rest), "this number is too large");
        return fail(error.hint("numbers run from 0 to 16777215"));
    }
    Ok(match (percent, digits.contains('.')) {
        (Some(_), _) => (rest, ExprKind::Percent(value)),
        (None, true) => (rest, ExprKind::Decimal(value)),
        (None, false) => (rest, ExprKind::Number(value as u32)),
    })
}
