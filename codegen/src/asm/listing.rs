//! Writes a linked unit as one source for people to read, from which ca65 and ld65 make the same bytes.
//!
//! Macros and conditions are already worked out, local labels get names of their own, and reserved memory
//! becomes a list of addresses. Where ca65 might choose another size for an operand, it is told which.

use super::Segment;
use super::emit::OPPOSITE;
use super::expr::{Expr, ExprId, Values};
use super::link::{Linked, RELAXED};
use super::opcodes::{Mnemonic, Mode, Opcode};
use super::unit::{Datum, Item, Kind, Scope, Unit};
use std::collections::HashSet;
use std::ops::Range;

const HEADER: &str = "\
; Written by Rockfall. To make the same program from this file:
;
;     ca65 game.s && ld65 -t none game.o -o game.prg

        .export __STACKSTART__: absolute = $FFFF        ; These two lift ld65's limit on size.
        .export __STACKSIZE__: absolute = 0
";
const INDENT: &str = "        ";
const COMMENT_COLUMN: usize = 39;

pub fn write(linked: &Linked) -> String {
    let unit = linked.unit;
    let known = vec![false; unit.symbols.len()];
    let mut listing =
        Listing { unit, values: linked.values(), names: names(unit), known, text: HEADER.into() };
    let (loaded, reserved): (Vec<_>, Vec<_>) = Segment::ALL.into_iter().partition(|it| it.is_in_file());
    for segment in reserved.into_iter().chain(loaded) {
        let range = &linked.segments[segment as usize];
        if !range.is_empty() {
            let title = format!("{}, ${:04X} to ${:04X}", segment.name(), range.start, range.end - 1);
            listing.heading(&title, '=');
        }
        if segment == Segment::Code {
            listing.start(range.start, &linked.basic_line());
        }
        let mut source = None;
        for (item, place) in linked.items(segment) {
            let is_blank = matches!(item.kind, Kind::Nothing) && item.comment.is_empty();
            if !is_blank && source.replace(item.call.source) != Some(item.call.source) {
                listing.heading(&unit.sources[item.call.source as usize].name, '-');
            }
            listing.item(item, &place, segment.is_in_file());
        }
    }
    listing.text.trim_end().to_string() + "\n"
}

/// A name for each symbol that is unique and that ca65 takes.
fn names(unit: &Unit) -> Vec<String> {
    let is_reserved =
        |name: &str| name.len() == 1 || Mnemonic::named(name).is_some() || name.starts_with("__");
    let keeps = |name: &str, scope| scope == Scope::Global && !is_reserved(name);
    let kept = unit.symbols.iter().filter(|symbol| keeps(symbol.name, symbol.scope));
    let mut taken: HashSet<String> = kept.map(|symbol| symbol.name.into()).collect();
    let names = unit.symbols.iter().map(|symbol| {
        let bare = symbol.name.trim_start_matches('@');
        let mut name = match symbol.scope {
            scope if keeps(symbol.name, scope) => return symbol.name.into(),
            Scope::Global => format!("{bare}_"),
            Scope::Under(Some(label), _) => format!("{}_{bare}", unit.symbols[label].name),
            Scope::Under(None, source) => format!("local{source}_{bare}"),
            Scope::Local(copy) => format!("{bare}_{copy}"),
            Scope::Unnamed(number) => format!("unnamed_{}", number.unsigned_abs()),
        };
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        name
    });
    names.collect()
}

struct Listing<'a> {
    unit: &'a Unit<'a>,
    values: Values,
    names: Vec<String>,
    /// The symbols that ca65 has met by now.
    known: Vec<bool>,
    text: String,
}

impl Listing<'_> {
    fn heading(&mut self, title: &str, rule: char) {
        let rule = |length| rule.to_string().repeat(length);
        self.line("", "");
        self.line("", &format!("; {} {title} {}", rule(4), rule(72usize.saturating_sub(title.len()))));
    }

    fn start(&mut self, address: usize, basic_line: &[u8]) {
        self.line(&format!("{INDENT}.word ${address:04X}"), "; the load address");
        self.line(&format!("{INDENT}.org ${address:04X}"), "");
        if let [low, high, _, _, _, digits @ .., _, _, _] = basic_line {
            let digits = String::from_utf8_lossy(digits);
            self.line(&format!("{INDENT}.word ${high:02X}{low:02X}, 10"), &format!("; 10 SYS {digits}"));
            self.line(&format!("{INDENT}.byte $9E, \"{digits}\", 0, 0, 0"), "");
        }
    }

    fn line(&mut self, code: &str, comment: &str) {
        let comment = comment.replace(|letter: char| letter.is_control(), " ");
        let line = match (code.is_empty(), comment.is_empty()) {
            (true, true) if self.text.ends_with("\n\n") => return,
            (false, false) => format!("{code:COMMENT_COLUMN$} {comment}\n"),
            _ => format!("{code}{comment}\n"),
        };
        self.text.push_str(&line);
    }

    fn item(&mut self, item: &Item, place: &Range<usize>, in_file: bool) {
        let here = place.start;
        let code = match item.kind {
            Kind::Nothing => String::new(),
            Kind::Assert(..) => return,
            Kind::Label(symbol) => {
                self.known[symbol] = true;
                let name = &self.names[symbol];
                if in_file { format!("{name}:") } else { format!("{name} = {}", hex(here as i64)) }
            }
            Kind::Constant(symbol, value) => {
                let is_spelt = self.all_known(value) && !self.uses_here(value);
                let value = if is_spelt { self.expr(value, here) } else { hex(self.value(value, here)) };
                self.known[symbol] = true;
                format!("{} = {value}", self.names[symbol])
            }
            Kind::Instruction { opcode, operand: Some(target), .. } if place.len() == RELAXED => {
                let opposite = Opcode::decode(opcode.code ^ OPPOSITE).unwrap_or(opcode).mnemonic;
                self.line(&format!("{INDENT}{opposite} *+5"), &format!("; too far for {}", opcode.mnemonic));
                format!("{INDENT}jmp {}", self.fixed(target, here, false))
            }
            Kind::Instruction { opcode, operand: None, .. } => format!("{INDENT}{}", opcode.mnemonic),
            Kind::Instruction { opcode, long, operand: Some(operand) } => {
                let opcode = long.filter(|long| long.size() == place.len()).unwrap_or(opcode);
                format!("{INDENT}{} {}", opcode.mnemonic, self.operand(opcode, operand, here))
            }
            Kind::Bytes(ref data) => {
                let mut next = here;
                let data = data.iter().map(|datum| {
                    next += datum.size();
                    match *datum {
                        Datum::Text(text) => format!("\"{text}\""),
                        Datum::Byte(value) => self.fixed(value, next - 1, true),
                    }
                });
                format!("{INDENT}.byte {}", data.collect::<Vec<_>>().join(", "))
            }
            Kind::Words(ref words) => {
                let words = words.iter().enumerate().map(|(index, &word)| self.expr(word, here + 2 * index));
                format!("{INDENT}.word {}", words.collect::<Vec<_>>().join(", "))
            }
            Kind::Space { .. } if !in_file => return self.annotate(item.comment),
            Kind::Space { fill, align, .. } => {
                let fill = fill.map_or(0, |fill| self.value(fill, here));
                let code = format!("{INDENT}.res {}, {}", place.len(), hex(fill));
                return self.line(
                    &code,
                    if align && item.comment.is_empty() { "; alignment" } else { item.comment },
                );
            }
        };
        self.line(&code, item.comment);
    }

    /// Adds a comment to the last line, which holds the label of the memory that it describes.
    fn annotate(&mut self, comment: &str) {
        if !comment.is_empty() {
            let start = self.text.trim_end_matches('\n').rfind('\n').map_or(0, |at| at + 1);
            let last = self.text.split_off(start);
            self.line(last.trim_end(), comment);
        }
    }

    fn operand(&mut self, opcode: Opcode, operand: ExprId, here: usize) -> String {
        use Mode::*;
        let index = match opcode.mode {
            Immediate => return format!("#{}", self.fixed(operand, here, true)),
            Indirect => return format!("({})", self.expr(operand, here)),
            IndirectX => return format!("({},x)", self.fixed(operand, here, true)),
            IndirectY => return format!("({}),y", self.fixed(operand, here, true)),
            ZeroPageX | AbsoluteX => ",x",
            ZeroPageY | AbsoluteY => ",y",
            _ => "",
        };
        let (is_short, is_known) = (opcode.size() == 2, self.all_known(operand));
        let is_label = match self.unit.exprs[operand] {
            Expr::Binary("+" | "-", left, right) => {
                matches!((self.unit.exprs[left], self.unit.exprs[right]), (Expr::Symbol(_), Expr::Number(..)))
            }
            expr => matches!(expr, Expr::Symbol(_)),
        };
        let size = match opcode.mode {
            Relative => "",
            _ if is_short && !is_known => "z:",
            _ if !is_short && (self.value(operand, here) < 256 || !is_known && !is_label) => "a:",
            _ => "",
        };
        let text = self.expr(operand, here);
        // A bracket at the start would mean indirect addressing.
        format!("{size}{}{text}{index}", if text.starts_with('(') { "+" } else { "" })
    }

    /// An expression that is not at the address where its `*` is, or that ca65 must see to be one byte.
    fn fixed(&mut self, expr: ExprId, here: usize, is_byte: bool) -> String {
        if self.uses_here(expr) {
            return hex(self.value(expr, here));
        }
        let text = self.expr(expr, here);
        match self.unit.exprs[expr] {
            Expr::Binary(..) | Expr::Brackets(_) if is_byte && !self.all_known(expr) => format!("<({text})"),
            _ if !is_byte && text.starts_with('(') => format!("+{text}"),
            _ => text,
        }
    }

    fn expr(&mut self, expr: ExprId, here: usize) -> String {
        self.spell(expr, here).unwrap_or_else(|| hex(self.value(expr, here)))
    }

    /// The expression as it was written, if it is plain arithmetic that ca65 is sure to work out alike.
    fn spell(&mut self, expr: ExprId, here: usize) -> Option<String> {
        let text = match self.unit.exprs[expr] {
            Expr::Number(value, "") => value.to_string(),
            Expr::Number(_, text) => text.into(),
            Expr::Symbol(symbol) => self.names[symbol].clone(),
            Expr::Here => "*".into(),
            Expr::Brackets(inner) => format!("({})", self.spell(inner, here)?),
            Expr::Unary(sign @ ("-" | "~" | "<" | ">"), inner)
                if !matches!(self.unit.exprs[inner], Expr::Unary(..)) =>
            {
                format!("{sign}{}", self.spell(inner, here)?)
            }
            Expr::Binary(sign, left, right) => {
                let is_plain = match sign {
                    "+" | "-" | "*" | "&" | "|" | "^" => true,
                    "/" => self.value(left, here) >= 0 && self.value(right, here) > 0,
                    "<<" | ">>" => self.value(left, here) >= 0 && (0..24).contains(&self.value(right, here)),
                    _ => false,
                };
                is_plain.then_some(())?;
                format!("{} {sign} {}", self.spell(left, here)?, self.spell(right, here)?)
            }
            Expr::Unary(..) => return None,
        };
        i32::try_from(self.value(expr, here)).is_ok().then_some(text)
    }

    fn value(&mut self, expr: ExprId, here: usize) -> i64 {
        self.values.of(self.unit, expr, Some(here)).unwrap_or(0)
    }

    fn all_known(&self, expr: ExprId) -> bool {
        !self.any_leaf(expr, |leaf| matches!(leaf, Expr::Symbol(symbol) if !self.known[symbol]))
    }

    fn uses_here(&self, expr: ExprId) -> bool {
        self.any_leaf(expr, |leaf| matches!(leaf, Expr::Here))
    }

    fn any_leaf(&self, expr: ExprId, test: impl Fn(Expr) -> bool) -> bool {
        let mut pending = vec![expr];
        while let Some(expr) = pending.pop() {
            match self.unit.exprs[expr] {
                Expr::Brackets(inner) | Expr::Unary(_, inner) => pending.push(inner),
                Expr::Binary(_, left, right) => pending.extend([left, right]),
                leaf if test(leaf) => return true,
                _ => {}
            }
        }
        false
    }
}

fn hex(value: i64) -> String {
    match value {
        ..0 => value.to_string(),
        0..256 => format!("${value:02X}"),
        _ => format!("${value:04X}"),
    }
}
