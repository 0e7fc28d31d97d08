//! Turns sources into a [`Unit`]: follows conditions, repeats and macros, and defines symbols.
//!
//! The work is bounded, so no source makes it hang.

mod values;

use super::code::Line;
use super::error::At;
use super::expr::Values;
use super::lex::{self, Statement, Token};
use super::opcodes::Mnemonic;
use super::parse::{Context, Parser};
use super::unit::{Definition, Item, Kind, Scope, SymbolId, Unit};
use super::{Error, Segment, Source};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ops::Range;

/// Blocks and macro calls inside one another.
const NESTING: usize = 64;
/// Tokens that macros and repeats may add, each statement counting as a few more.
const EXPANSION: usize = 2_000_000;

/// A source that has lines in `values` is taken from those, and its text is not read.
pub fn expand<'a>(sources: &'a [Source], values: &[Option<&'a [Line]>]) -> Result<Unit<'a>, Error> {
    let lines = |source: usize| values.get(source).copied().flatten().unwrap_or(&[]);
    let text = |source: usize| if lines(source).is_empty() { sources[source].text.as_str() } else { "" };
    let files = (0..sources.len()).map(|source| lex::statements(source as u32, text(source)));
    let fail = |(at, message): Fault| Error::at(sources, at, message);
    let files: Vec<_> = files.collect::<Result<_, _>>().map_err(fail)?;
    let mut expander = Expander {
        unit: Unit::new(sources),
        values: Values::default(),
        context: Context::default(),
        segment: Segment::Code,
        macros: FxHashMap::default(),
        call: None,
        copies: 0,
        depth: 0,
        work_left: EXPANSION + files.iter().flatten().map(|statement| cost(&statement.tokens)).sum::<usize>(),
    };
    for (source, file) in files.iter().enumerate() {
        expander.announce_constants(file).map_err(fail)?;
        expander.announce_values(lines(source), At { source: source as u32, line: 0 }).map_err(fail)?;
    }
    for (source, file) in files.iter().enumerate() {
        expander.context = Context { source: source as u32, last_label: None, ..expander.context };
        expander.segment = Segment::Code;
        expander.block(file, 0..file.len(), &mut Bindings::default()).map_err(fail)?;
        expander.lines(lines(source), At { source: source as u32, line: 0 }).map_err(fail)?;
    }
    Ok(expander.unit)
}

type Fault = (At, String);

/// What stands for a macro's parameters and locals, and for a repeat's counter.
type Bindings<'a> = FxHashMap<&'a str, Vec<Token<'a>>>;

#[derive(Clone, Copy)]
enum Macro<'a, 'f> {
    /// Its source, and the index there of its `.macro`.
    Text(&'f [Statement<'a>], usize),
    /// Its lines, and where the first stands.
    Values(&'a [Line], At),
}

struct Expander<'a, 'f> {
    unit: Unit<'a>,
    values: Values,
    context: Context,
    segment: Segment,
    macros: FxHashMap<&'a str, Macro<'a, 'f>>,
    call: Option<At>,
    copies: u32,
    depth: usize,
    work_left: usize,
}

impl<'a, 'f> Expander<'a, 'f> {
    /// Defines a source's top-level constants ahead of time, so that any source's conditions can use them.
    fn announce_constants(&mut self, file: &[Statement<'a>]) -> Result<(), Fault> {
        let mut index = 0;
        while let Some(statement) = file.get(index) {
            if let [Token::Name(name, _), Token::Sign("="), value @ ..] = &statement.tokens[..]
                && !statement.tokens.iter().any(depends_on_position)
            {
                self.constant(name, 0, value, statement.at).map_err(|message| (statement.at, message))?;
            }
            index = statement.partner.max(index + 1);
        }
        Ok(())
    }

    fn block(
        &mut self,
        file: &'f [Statement<'a>],
        range: Range<usize>,
        bindings: &mut Bindings<'a>,
    ) -> Result<(), Fault> {
        let mut index = range.start;
        self.depth += 1;
        while index < range.end {
            let statement = &file[index];
            let here = |message| (statement.at, message);
            if self.depth > NESTING {
                return Err(here(format!("blocks and macros may nest {NESTING} deep")));
            }
            let tokens = self.substitute(statement, bindings).map_err(here)?;
            let body = index + 1..statement.partner;
            index = statement.partner.max(index + 1);
            match statement.directive() {
                ".endif" | ".endrepeat" | ".endmacro" => {}
                ".macro" => self.define_macro(file, body.start - 1).map_err(here)?,
                ".repeat" => self.repeat(file, body, &tokens[1..], bindings)?,
                ".local" => self.locals(&statement.tokens[1..], bindings).map_err(here)?,
                directive if statement.partner > 0 => {
                    if directive == ".else" || self.number(&tokens[1..]).map_err(here)? != 0 {
                        self.block(file, body, bindings)?;
                        while file[index].partner > 0 {
                            index = file[index].partner;
                        }
                    }
                }
                _ => self.statement(statement, &tokens)?,
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn substitute<'t>(
        &mut self,
        statement: &'t Statement<'a>,
        bindings: &Bindings<'a>,
    ) -> Result<Cow<'t, [Token<'a>]>, String> {
        self.spend(cost(&statement.tokens))?;
        if bindings.is_empty() {
            return Ok(Cow::Borrowed(&statement.tokens));
        }
        let mut tokens = Vec::new();
        for token in &statement.tokens {
            match if let Token::Name(name, _) = token { bindings.get(name) } else { None } {
                Some(value) => {
                    self.spend(value.len().saturating_sub(1))?;
                    tokens.extend(value);
                }
                None => tokens.push(*token),
            }
        }
        Ok(Cow::Owned(tokens))
    }

    fn spend(&mut self, work: usize) -> Result<(), String> {
        let left = self.work_left.checked_sub(work);
        self.work_left =
            left.ok_or_else(|| format!("macros and repeats may expand to {EXPANSION} tokens"))?;
        Ok(())
    }

    /// The value of an expression that must be known now.
    fn number(&mut self, tokens: &[Token<'a>]) -> Result<i64, String> {
        let expr = Parser::whole(&mut self.unit, self.context, tokens, Parser::expr)?;
        self.values.of(&self.unit, expr, None)
    }

    fn repeat(
        &mut self,
        file: &'f [Statement<'a>],
        body: Range<usize>,
        operands: &[Token<'a>],
        bindings: &mut Bindings<'a>,
    ) -> Result<(), Fault> {
        let here = |message| (file[body.start - 1].at, message);
        let (count, counter) = match operands {
            [count @ .., Token::Sign(","), Token::Name(counter, _)] => (count, Some(*counter)),
            _ => (operands, None),
        };
        let count = usize::try_from(self.number(count).map_err(here)?);
        let count = count.map_err(|_| here("the count is negative".into()))?;
        self.spend(count).map_err(here)?;
        for round in 0..count {
            if let Some(counter) = counter {
                bindings.insert(counter, vec![Token::Number(round as i64, "")]);
            }
            self.block(file, body.clone(), bindings)?;
        }
        if let Some(counter) = counter {
            bindings.remove(counter);
        }
        Ok(())
    }

    fn define_macro(&mut self, file: &'f [Statement<'a>], index: usize) -> Result<(), String> {
        let [_, Token::Name(name, _), parameters @ ..] = &file[index].tokens[..] else {
            return Err("expected the macro's name".into());
        };
        names(parameters)?;
        self.add_macro(name, Macro::Text(file, index))
    }

    fn add_macro(&mut self, name: &'a str, body: Macro<'a, 'f>) -> Result<(), String> {
        if Mnemonic::named(name).is_some() || self.macros.insert(name, body).is_some() {
            return Err(format!("`{name}` is already an instruction or a macro"));
        }
        Ok(())
    }

    fn locals(&mut self, tokens: &[Token<'a>], bindings: &mut Bindings<'a>) -> Result<(), String> {
        self.copies += 1;
        bindings.extend(names(tokens)?.into_iter().map(|name| (name, vec![Token::Name(name, self.copies)])));
        Ok(())
    }

    fn call(&mut self, name: &str, arguments: &[Token<'a>], at: At) -> Result<(), Fault> {
        let body = *self.macros.get(name).ok_or((at, format!("unknown instruction `{name}`")))?;
        let parameters = match body {
            Macro::Text(file, index) => names(&file[index].tokens[2..]).map_err(|message| (at, message))?,
            Macro::Values(..) => Vec::new(),
        };
        self.spend(parameters.len()).map_err(|message| (at, message))?;
        let mut arguments = arguments.split(|token| *token == Token::Sign(","));
        let mut bindings = Bindings::default();
        for parameter in parameters {
            bindings.insert(parameter, arguments.next().unwrap_or(&[]).to_vec());
        }
        if arguments.any(|argument| !argument.is_empty()) {
            return Err((at, format!("too many arguments for `{name}`")));
        }
        let outer = self.call;
        self.call = outer.or(Some(at));
        match body {
            Macro::Text(file, index) => self.block(file, index + 1..file[index].partner, &mut bindings)?,
            Macro::Values(lines, first) => self.lines(lines, first)?,
        }
        self.call = outer;
        Ok(())
    }

    fn statement(&mut self, statement: &Statement<'a>, tokens: &[Token<'a>]) -> Result<(), Fault> {
        let (at, comment) = (statement.at, statement.comment);
        let kind = match tokens {
            [] => Ok(Kind::Nothing),
            [Token::Sign(":")] => {
                let scope = Scope::Unnamed(self.context.unnamed_labels);
                self.context.unnamed_labels += 1;
                self.define("", scope, Definition::Label, at).map(Kind::Label)
            }
            [Token::Name(name, copy), Token::Sign(":")] => self.label(name, *copy, at),
            [Token::Name(name, copy), Token::Sign("="), value @ ..] => self.constant(name, *copy, value, at),
            [Token::Name(name, _), operands @ ..] => match Mnemonic::named(name) {
                Some(mnemonic) => Parser::whole(&mut self.unit, self.context, operands, |parser| {
                    parser.instruction(mnemonic)
                }),
                None => {
                    if !comment.is_empty() {
                        self.statement(statement, &[])?;
                    }
                    return self.call(name, operands, at);
                }
            },
            [Token::Directive(name), operands @ ..] => self.directive(name, operands),
            _ => Err("expected a label, an instruction or a directive".into()),
        };
        self.push(kind.map_err(|message| (at, message))?, at, comment)
    }

    fn push(&mut self, kind: Kind<'a>, at: At, comment: &'a str) -> Result<(), Fault> {
        let has_content = matches!(
            kind,
            Kind::Instruction { .. } | Kind::Bytes(_) | Kind::Words(_) | Kind::Space { fill: Some(_), .. }
        );
        if has_content && !self.segment.is_in_file() {
            return Err((at, format!("{} is not in the file, so it can only reserve", self.segment.name())));
        }
        let call = self.call.unwrap_or(at);
        self.unit.items[self.segment as usize].push(Item { kind, at, call, comment });
        Ok(())
    }

    fn directive(&mut self, name: &str, operands: &[Token<'a>]) -> Result<Kind<'a>, String> {
        match (name, operands) {
            (".segment", [Token::Text(name)]) => {
                let named = Segment::ALL.into_iter().find(|segment| segment.name() == *name);
                self.segment = named.ok_or_else(|| format!("unknown segment `{name}`"))?;
                Ok(Kind::Nothing)
            }
            (".segment", _) => Err("expected a segment's name, in quotes".into()),
            _ => Parser::whole(&mut self.unit, self.context, operands, |parser| parser.directive(name)),
        }
    }

    fn label(&mut self, name: &'a str, copy: u32, at: At) -> Result<Kind<'a>, String> {
        let scope = self.context.scope(name, copy);
        let id = self.define(name, scope, Definition::Label, at)?;
        if scope == Scope::Global {
            self.context.last_label = Some(id);
        }
        Ok(Kind::Label(id))
    }

    fn constant(
        &mut self,
        name: &'a str,
        copy: u32,
        value: &[Token<'a>],
        at: At,
    ) -> Result<Kind<'a>, String> {
        let scope = self.context.scope(name, copy);
        let id = self.unit.intern(name, scope);
        let symbol = &self.unit.symbols[id];
        if let (Definition::Constant(announced), 1) = (symbol.definition, self.depth)
            && symbol.at == at
        {
            return Ok(Kind::Constant(id, announced));
        }
        let value = Parser::whole(&mut self.unit, self.context, value, Parser::expr)?;
        Ok(Kind::Constant(self.define(name, scope, Definition::Constant(value), at)?, value))
    }

    fn define(
        &mut self,
        name: &'a str,
        scope: Scope,
        meaning: Definition,
        at: At,
    ) -> Result<SymbolId, String> {
        if matches!(name, "a" | "x" | "y" | "A" | "X" | "Y") {
            return Err(format!("`{name}` is a register"));
        }
        let id = self.unit.intern(name, scope);
        let symbol = &mut self.unit.symbols[id];
        if symbol.definition != Definition::Missing {
            let source = &self.unit.sources[symbol.at.source as usize].name;
            return Err(format!("`{name}` is also defined at {source}:{}", symbol.at.line + 1));
        }
        (symbol.definition, symbol.at) = (meaning, at);
        Ok(id)
    }
}

fn cost(tokens: &[Token]) -> usize {
    tokens.len() + 4
}

fn depends_on_position(token: &Token) -> bool {
    matches!(token, Token::Unnamed(_)) || matches!(token, Token::Name(name, _) if name.starts_with('@'))
}

/// Names between commas.
fn names<'a>(tokens: &[Token<'a>]) -> Result<Vec<&'a str>, String> {
    let name = |part: &[Token<'a>]| match part {
        [Token::Name(name, _)] => Ok(*name),
        _ => Err("expected names between commas".to_string()),
    };
    if tokens.is_empty() {
        Ok(Vec::new())
    } else {
        tokens.split(|it| *it == Token::Sign(",")).map(name).collect()
    }
}
