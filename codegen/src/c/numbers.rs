//! Turns numbers into C expressions.
//!
//! All arithmetic is unsigned, and wide enough for its bound when `int` has 16 bits. Random numbers are drawn
//! from left to right, which C by itself does not promise.

use super::Generator;
use super::expressions::Test;
use super::file::{literal, type_for};
use rockfall_rules::program::*;

/// A number in C, and a bound on it.
pub struct Value {
    pub text: String,
    pub max: u32,
    /// Whether its C type is `unsigned long`.
    long: bool,
    /// Whether it needs brackets to be an operand.
    loose: bool,
}

const DRAW: &str = "
/* Draws a byte, and gives that share of a number up to 256. */
static unsigned random_below(unsigned bound)
{
    random_x = (random_x ^ (random_x << 7)) & 0xFFFFu;
    random_x ^= random_x >> 9;
    random_x = (random_x ^ (random_x << 8)) & 0xFFFFu;
    ++random_c;
    return (((random_x >> 8) ^ random_c) * bound) >> 8;
}
";

/// The operators that C lacks: a name, and a result in terms of `a` and `b`.
const FUNCTIONS: [(Operator, &str, &str); 5] = [
    (Operator::Subtract, "minus", "a > b ? a - b : 0u"),
    (Operator::Divide, "quotient", "b ? a / b : 0u"),
    (Operator::Modulo, "modulo", "b ? a % b : 0u"),
    (Operator::Min, "least", "a < b ? a : b"),
    (Operator::Max, "most", "a > b ? a : b"),
];

impl Generator<'_> {
    pub(super) fn helpers(&mut self) {
        self.file.define("random_below", DRAW.into());
        for (_, name, result) in FUNCTIONS {
            for (name, c) in [(name.to_string(), "unsigned"), (format!("{name}_long"), "unsigned long")] {
                self.file
                    .define(&name, format!("\nstatic {c} {name}({c} a, {c} b) {{ return {result}; }}\n"));
            }
        }
        let known = "\n/* Gives an answer that is known beforehand, once the draws have been made. */\n\
                     static int despite(unsigned long drawn, int answer) { (void)drawn; return answer; }\n";
        self.file.define("despite", known.into());
    }

    /// Builds an expression on `left`; if `needed`, that is worked out first and kept in a variable.
    pub(super) fn in_order(
        &mut self,
        needed: bool,
        left: Value,
        build: impl FnOnce(Value) -> String,
    ) -> String {
        if !needed {
            return build(left);
        }
        let name = self.names.fresh("drawn");
        self.file.define(&name, format!("\nstatic {} {name};\n", left.c_type()));
        let first = format!("{name} = {}", left.text);
        format!("({first}, {})", build(Value { text: name, loose: false, ..left }))
    }

    pub(super) fn number(&mut self, number: &Num) -> String {
        self.value(number).text
    }

    /// The number, stopped at the ends of the variable's range and of the variable's type.
    pub(super) fn fitted(&mut self, number: &Num, var: &Var) -> String {
        if let Num::Const(value) = number {
            return literal((*value).clamp(var.min, var.max));
        }
        let mut value = self.value(number);
        if var.min > 0 {
            value = apply(Operator::Max, value, &Value::constant(var.min));
        }
        if value.max > var.max {
            value = apply(Operator::Min, value, &Value::constant(var.max));
        }
        match (type_for(var.max), number) {
            (c, Num::Var(other))
                if c == type_for(self.program.var(*other).max) && !value.text.contains('(') =>
            {
                value.text
            }
            ("unsigned", _) if !value.long => value.text,
            ("unsigned long", _) => value.text,
            (c, _) => format!("({c}){}", value.operand()),
        }
    }

    pub(super) fn value(&mut self, number: &Num) -> Value {
        let plain = |text: String, max: u32| Value { text, max, long: max > 0xFFFF, loose: false };
        match number {
            Num::Const(value) => Value::constant(*value),
            Num::Var(var) => plain(self.names.vars[var.0].clone(), self.program.var(*var).max),
            Num::Pick(key, table) => {
                let max = number.max(self.program);
                let entries = table.iter().map(|entry| literal(entry.unwrap_or(0))).collect();
                plain(self.lookup(type_for(max), entries, key), max)
            }
            Num::Random(bound) => {
                let bound = self.value(bound);
                let text = if bound.long { format!("(unsigned){}", bound.operand()) } else { bound.text };
                plain(format!("random_below({text})"), bound.max.saturating_sub(1))
            }
            Num::Count(places, cells) => {
                let terms = places.iter().map(|place| match self.is(&Source::At(place.clone()), *cells) {
                    Test::Known(value) => literal(value.into()),
                    test => format!("({} ? 1u : 0u)", test.operand()),
                });
                let terms: Vec<_> = terms.collect();
                match terms.iter().all(|term| !term.contains('?')) {
                    true => Value::constant(terms.iter().filter(|term| *term == "1u").count() as u32),
                    false => Value { loose: true, ..plain(terms.join(" + "), places.len() as u32) },
                }
            }
            Num::X(place) => plain(format!("COLUMN({})", self.place(place)), number.max(self.program)),
            Num::Y(place) => plain(format!("ROW({})", self.place(place)), number.max(self.program)),
            Num::Binary(operator, a, b) => {
                let (left, right) = (self.value(a), self.value(b));
                if left.is_constant() && right.is_constant() {
                    return Value::constant(operator.apply(left.max, right.max));
                }
                let mut result = Value::constant(0);
                let text = self.in_order(a.draws() && b.draws(), left, |left| {
                    result = apply(*operator, left, &right);
                    result.text.clone()
                });
                Value { text, ..result }
            }
        }
    }
}

fn apply(operator: Operator, a: Value, b: &Value) -> Value {
    let max = match operator {
        Operator::Subtract | Operator::Divide => a.max,
        Operator::Modulo => a.max.min(b.max.saturating_sub(1)),
        _ => operator.apply(a.max, b.max),
    };
    let long = a.long || b.long || max > 0xFFFF;
    let Some((_, name, _)) = FUNCTIONS.iter().find(|function| function.0 == operator) else {
        // Two bytes would be added or multiplied as signed `int`s.
        let cast = match long {
            true if !a.long && !b.long => "(unsigned long)",
            false if !a.is_constant() && !b.is_constant() => "(unsigned)",
            _ => "",
        };
        let sign = if operator == Operator::Add { '+' } else { '*' };
        return Value {
            text: format!("{cast}{} {sign} {}", a.operand(), b.operand()),
            max,
            long,
            loose: true,
        };
    };
    let text = format!("{name}{}({}, {})", if long { "_long" } else { "" }, a.text, b.text);
    Value { text, max, long, loose: false }
}

impl Value {
    fn constant(value: u32) -> Value {
        Value { text: literal(value), max: value, long: value > 0xFFFF, loose: false }
    }

    pub fn is_constant(&self) -> bool {
        self.text == literal(self.max)
    }

    fn c_type(&self) -> &'static str {
        if self.long { "unsigned long" } else { "unsigned" }
    }

    pub fn operand(&self) -> String {
        if self.loose { format!("({})", self.text) } else { self.text.clone() }
    }
}
