//! Reads the operands of one statement: expressions, addressing modes and lists of data.

use super::expr::{Expr, ExprId};
use super::lex::Token;
use super::opcodes::{Mnemonic, Mode};
use super::unit::{Datum, Kind, Scope, SymbolId, Unit};

const NESTING: usize = 100;

/// What the names of local labels mean at some point of a source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    pub source: u32,
    pub last_label: Option<SymbolId>,
    pub unnamed_labels: i64,
}

impl Context {
    pub fn scope(&self, name: &str, copy: u32) -> Scope {
        match copy {
            0 if name.starts_with('@') => Scope::Under(self.last_label, self.source),
            0 => Scope::Global,
            _ => Scope::Local(copy),
        }
    }
}

pub struct Parser<'a, 'p> {
    unit: &'p mut Unit<'a>,
    context: Context,
    tokens: &'p [Token<'a>],
    depth: usize,
}

impl<'a, 'p> Parser<'a, 'p> {
    /// Runs `read` on the tokens, which it must use up.
    pub fn whole<T>(
        unit: &'p mut Unit<'a>,
        context: Context,
        tokens: &'p [Token<'a>],
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        let mut parser = Parser { unit, context, tokens, depth: 0 };
        let value = read(&mut parser)?;
        if parser.tokens.is_empty() { Ok(value) } else { Err("expected the end of the line".into()) }
    }

    /// operand = | "a" | "#" expr | "(" expr ",x)" | "(" expr "),y" | "(" expr ")" | ["a:" | "z:"] expr [",x" | ",y"]
    pub fn instruction(&mut self, mnemonic: Mnemonic) -> Result<Kind<'a>, String> {
        use Mode::*;
        let (modes, operand): (&[Mode], _) = if self.tokens.is_empty() || self.register("a") {
            (&[Implied], None)
        } else if self.sign("#") {
            (&[Immediate], Some(self.expr()?))
        } else if self.is_indirect() {
            self.sign("(");
            let operand = self.expr()?;
            let inner = self.index("x");
            self.expect(")")?;
            let outer = !inner && self.index("y");
            (
                if inner {
                    &[IndirectX]
                } else if outer {
                    &[IndirectY]
                } else {
                    &[Indirect]
                },
                Some(operand),
            )
        } else {
            let sizes = match self.tokens {
                [Token::Name(size @ ("a" | "z"), _), Token::Sign(":"), rest @ ..] => {
                    self.tokens = rest;
                    if *size == "z" { 0..1 } else { 1..2 }
                }
                _ => 0..3,
            };
            let operand = self.expr()?;
            let modes: &[Mode] = match () {
                _ if self.index("x") => &[ZeroPageX, AbsoluteX],
                _ if self.index("y") => &[ZeroPageY, AbsoluteY],
                _ => &[ZeroPage, Absolute, Relative],
            };
            (&modes[sizes.start..sizes.end.min(modes.len())], Some(operand))
        };
        let mut forms = modes.iter().filter_map(|&mode| mnemonic.with(mode));
        let opcode = forms.next().ok_or("the instruction has no such addressing mode")?;
        Ok(Kind::Instruction { opcode, long: forms.next(), operand })
    }

    /// Whether the operand starts with brackets that are not just the start of a longer expression.
    fn is_indirect(&self) -> bool {
        let mut depth = 0;
        let close = self.tokens.iter().position(|token| {
            depth += i32::from(*token == Token::Sign("(")) - i32::from(*token == Token::Sign(")"));
            depth == 0
        });
        self.tokens.first() == Some(&Token::Sign("("))
            && close.is_some_and(|close| matches!(self.tokens.get(close + 1), None | Some(Token::Sign(","))))
    }

    /// The operands of a directive that makes an item.
    pub fn directive(&mut self, name: &str) -> Result<Kind<'a>, String> {
        Ok(match name {
            ".byte" => Kind::Bytes(self.list(|parser| match parser.text() {
                Some(text) => Ok(Datum::Text(text)),
                None => parser.expr().map(Datum::Byte),
            })?),
            ".lobytes" | ".hibytes" => Kind::Bytes(self.list(|parser| {
                let whole = parser.expr()?;
                Ok(Datum::Byte(parser.part(if name == ".lobytes" { "<" } else { ">" }, whole)))
            })?),
            ".word" => Kind::Words(self.list(Self::expr)?),
            ".res" | ".align" => {
                let count = self.expr()?;
                let fill = if self.sign(",") { Some(self.expr()?) } else { None };
                Kind::Space { count, align: name == ".align", fill }
            }
            ".assert" => {
                let condition = self.expr()?;
                if !self.index("error") {
                    return Err("expected `, error`".into());
                }
                let message = if self.sign(",") { self.text() } else { Some("an assertion failed") };
                Kind::Assert(condition, message.ok_or("expected a message")?)
            }
            _ => return Err(format!("unknown directive `{name}`")),
        })
    }

    /// expr = "!" expr | operand {operator operand}
    pub fn expr(&mut self) -> Result<ExprId, String> {
        if self.sign("!") {
            let inner = self.nested(Self::expr)?;
            return Ok(self.unit.add(Expr::Unary("!", inner)));
        }
        self.binary(0)
    }

    /// An expression whose operators all bind at least as tightly as `least`.
    fn binary(&mut self, least: u8) -> Result<ExprId, String> {
        let mut left = self.operand()?;
        while let Some((operator, binding)) =
            self.tokens.first().and_then(operator).filter(|it| it.1 >= least)
        {
            self.tokens = &self.tokens[1..];
            let right = self.binary(binding + 1)?;
            left = self.unit.add(Expr::Binary(operator, left, right));
        }
        Ok(left)
    }

    /// operand = number | name | ":+" | "*" | "(" expr ")" | sign operand
    fn operand(&mut self) -> Result<ExprId, String> {
        let (&token, rest) = self.tokens.split_first().ok_or("expected a value")?;
        self.tokens = rest;
        let expr = match token {
            Token::Number(value, text) => Expr::Number(value, text),
            Token::Name(name, copy) => Expr::Symbol(self.unit.intern(name, self.context.scope(name, copy))),
            Token::Unnamed(distance) => {
                let number = self.context.unnamed_labels + i64::from(distance) - i64::from(distance > 0);
                Expr::Symbol(self.unit.intern("", Scope::Unnamed(number)))
            }
            Token::Sign("*") => Expr::Here,
            Token::Sign("(") => {
                let inner = self.nested(Self::expr)?;
                self.expect(")")?;
                Expr::Brackets(inner)
            }
            Token::Sign(sign @ ("+" | "-" | "~" | "!" | "<" | ">")) => {
                Expr::Unary(sign, self.nested(Self::operand)?)
            }
            _ => return Err("expected a value".into()),
        };
        Ok(self.unit.add(expr))
    }

    /// The low or high byte of a whole expression.
    fn part(&mut self, sign: &'a str, mut whole: ExprId) -> ExprId {
        if matches!(self.unit.exprs[whole], Expr::Binary(..)) {
            whole = self.unit.add(Expr::Brackets(whole));
        }
        self.unit.add(Expr::Unary(sign, whole))
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, String>) -> Result<T, String> {
        if self.depth == NESTING {
            return Err(format!("an expression may nest {NESTING} deep"));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T, String>) -> Result<Vec<T>, String> {
        let mut items = vec![read(self)?];
        while self.sign(",") {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn text(&mut self) -> Option<&'a str> {
        let [Token::Text(text), rest @ ..] = self.tokens else { return None };
        self.tokens = rest;
        Some(text)
    }

    /// Takes the name if it is all that is left.
    fn register(&mut self, register: &str) -> bool {
        matches!(self.tokens, [Token::Name(name, _)] if name.eq_ignore_ascii_case(register)) && self.skip(1)
    }

    /// Takes a comma and the name.
    fn index(&mut self, register: &str) -> bool {
        matches!(self.tokens, [Token::Sign(","), Token::Name(name, _), ..] if name.eq_ignore_ascii_case(register))
            && self.skip(2)
    }

    fn expect(&mut self, sign: &str) -> Result<(), String> {
        if self.sign(sign) { Ok(()) } else { Err(format!("expected `{sign}`")) }
    }

    fn sign(&mut self, sign: &str) -> bool {
        self.tokens.first() == Some(&Token::Sign(sign)) && self.skip(1)
    }

    fn skip(&mut self, count: usize) -> bool {
        self.tokens = &self.tokens[count..];
        true
    }
}

/// A binary operator, and how tightly it binds.
fn operator<'a>(token: &Token<'a>) -> Option<(&'a str, u8)> {
    let Token::Sign(text) = *token else { return None };
    let binding = match text {
        "*" | "/" | "&" | "^" | "<<" | ">>" => 4,
        "+" | "-" | "|" => 3,
        "=" | "<>" | "<" | ">" | "<=" | ">=" => 2,
        "&&" => 1,
        "||" => 0,
        _ => return None,
    };
    Some((text, binding))
}
