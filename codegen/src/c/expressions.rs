//! Turns conditions, cells and places into C expressions.
//!
//! Tests with a known result, of which compilers warn, do not reach the file.

use super::Generator;
use super::file::braces;
use super::numbers::Value;
use rockfall_rules::program::*;

/// A condition in C.
pub enum Test {
    Known(bool),
    /// Binds more tightly than `&&`.
    Simple(String),
    Joined(String),
}

impl Generator<'_> {
    /// The condition, or if `wanted` is false its opposite.
    pub(super) fn test(&mut self, cond: &Cond, wanted: bool) -> Test {
        let (not, equals) = if wanted { ("", "==") } else { ("!", "!=") };
        Test::Simple(match cond {
            Cond::Const(value) => return Test::Known(*value == wanted),
            Cond::Not(cond) => return self.test(cond, !wanted),
            Cond::All(conds) => return self.join(conds, wanted, wanted),
            Cond::Any(conds) => return self.join(conds, wanted, !wanted),
            Cond::Is(source, cells) => return self.is(source, if wanted { *cells } else { !*cells }),
            Cond::Compare(comparison, a, b) => return self.compare(*comparison, a, b, wanted),
            Cond::Same(a, b) if a == b => return Test::Known(wanted),
            Cond::Same(a, b) => format!("{} {equals} {}", cursor(*a), cursor(*b)),
            Cond::Inside(place) => format!("{not}INSIDE({})", self.place(place)),
            Cond::Input { mask: 0, .. } => return Test::Known(!wanted),
            Cond::Input { mask, fresh } => {
                let names = ["RF_UP", "RF_DOWN", "RF_LEFT", "RF_RIGHT", "RF_FIRE", "RF_QUIT", "64", "128"];
                let bits: Vec<_> = (0..8).filter(|bit| mask >> bit & 1 != 0).map(|bit| names[bit]).collect();
                let bits = if bits.len() == 1 { bits[0].into() } else { format!("({})", bits.join(" | ")) };
                format!("{not}({} & {bits})", if *fresh { "pressed" } else { "held" })
            }
            Cond::Do(body) => {
                let text = format!("(void)\n{{\n{}    return 1;\n}}\n", self.body_text(body, false));
                format!("{not}{}()", self.file.share("static int ", &text, || self.names.fresh("prepare")))
            }
        })
    }

    /// Joins the parts with `&&` if `all`, and otherwise with `||`.
    pub(super) fn join<'c>(
        &mut self,
        conds: impl IntoIterator<Item = &'c Cond>,
        wanted: bool,
        all: bool,
    ) -> Test {
        let (mut parts, mut effects) = (Vec::new(), false);
        // What each tested cell can hold if the parts so far have not decided.
        let mut passed: Vec<(&Source, CellSet)> = Vec::new();
        for cond in conds {
            if has_effect(cond) {
                passed.clear();
            }
            let decides = cell_test(cond, wanted == all).is_some_and(|(source, cells)| {
                passed.push((source, cells));
                let same = passed.iter().filter(|(other, _)| *other == source);
                same.fold(CellSet::all(self.program.codes.len()), |left, (_, cells)| left & *cells).is_empty()
            });
            match if decides { Test::Known(!all) } else { self.test(cond, wanted) } {
                Test::Known(value) if value == all => {}
                Test::Known(value) if !effects => return Test::Known(value),
                Test::Known(value) => {
                    parts.push(Test::Simple(format!("despite(0, {})", u8::from(value))));
                    break;
                }
                part => parts.push(part),
            }
            effects |= has_effect(cond);
        }
        if parts.len() < 2 {
            return parts.pop().unwrap_or(Test::Known(all));
        }
        let parts: Vec<_> = parts.into_iter().map(Test::operand).collect();
        Test::Joined(parts.join(if all { " && " } else { " || " }))
    }

    pub(super) fn is(&mut self, source: &Source, cells: CellSet) -> Test {
        let all = CellSet::all(self.program.codes.len());
        let (cells, others) = (cells & all, all - cells);
        if cells.is_empty() || others.is_empty() {
            return Test::Known(others.is_empty());
        }
        let read = self.read(source);
        Test::Simple(match (cells.only(), others.only()) {
            (Some(code), _) => format!("{read} == {}", self.code(code)),
            (_, Some(code)) => format!("{read} != {}", self.code(code)),
            _ if others.len() < cells.len() => format!("!IN_CLASS_{}({read})", self.class(others)),
            _ => format!("IN_CLASS_{}({read})", self.class(cells)),
        })
    }

    pub(super) fn class(&mut self, cells: CellSet) -> usize {
        let number = *self.class_numbers.entry(cells).or_insert(self.classes.len());
        if number == self.classes.len() {
            self.classes.push(cells);
            self.define_class(number);
        }
        number
    }

    fn compare(&mut self, comparison: Comparison, a: &Num, b: &Num, wanted: bool) -> Test {
        let (left, right) = (self.value(a), self.value(b));
        let low = |value: &Value| if value.is_constant() { value.max } else { 0 };
        let (left_min, right_min) = (low(&left), low(&right));
        let twice = left.text == right.text && !a.draws();
        let known = match comparison {
            Comparison::Equal if twice => Some(true),
            Comparison::Equal if left_min > right.max || right_min > left.max => Some(false),
            Comparison::Less if twice || left_min >= right.max => Some(false),
            Comparison::Less if left.max < right_min => Some(true),
            _ => None,
        };
        if let Some(result) = known {
            let drawn = [(a, left), (b, right)].into_iter().filter(|(number, _)| number.draws());
            let drawn: Vec<_> = drawn.map(|(_, value)| value.text).collect();
            let answer = u8::from(result == wanted);
            return match &drawn[..] {
                [] => Test::Known(result == wanted),
                [one] => Test::Simple(format!("despite({one}, {answer})")),
                // The result is not used, so the order of the draws does not matter.
                [one, other, ..] => Test::Simple(format!("despite({one}, despite({other}, {answer}))")),
            };
        }
        let operator = match (comparison, wanted) {
            (Comparison::Equal, true) => "==",
            (Comparison::Equal, false) => "!=",
            (Comparison::Less, true) => "<",
            (Comparison::Less, false) => ">=",
        };
        Test::Simple(self.in_order(a.draws() && b.draws(), left, |left| {
            format!("{} {operator} {}", left.operand(), right.operand())
        }))
    }

    pub(super) fn lookup(&mut self, c_type: &str, entries: Vec<String>, key: &Key) -> String {
        let (head, tail) = (format!("static const {c_type} "), format!("[] = {};\n", braces(entries)));
        let table = self.file.share(&head, &tail, || self.names.fresh("table"));
        match key {
            Key::Var(var) => format!("{table}[{}]", self.names.vars[var.0]),
            Key::Cell(source) => format!("{table}[{}]", self.read(source)),
        }
    }

    pub(super) fn cell(&mut self, cell: &Cell) -> String {
        match cell {
            Cell::Const(code) => self.code(*code),
            Cell::Copy(source) => self.read(source),
            Cell::Pick(key, table) => {
                let entries =
                    table.iter().map(|entry| entry.map_or("0".into(), |code| self.code(code))).collect();
                self.lookup("unsigned char", entries, key)
            }
        }
    }

    pub(super) fn code(&self, code: Code) -> String {
        self.names.codes[code.index()].clone()
    }

    fn read(&mut self, source: &Source) -> String {
        match source {
            Source::Held(slot) => format!("cell_{}", slot.0),
            Source::At(place) => match self.place_parts(place) {
                (from, None) => format!("*{from}"),
                (from, Some(step)) => format!("{from}[{step}]"),
            },
        }
    }

    pub(super) fn place(&mut self, place: &Place) -> String {
        match self.place_parts(place) {
            (from, None) => from,
            (from, Some(step)) if step.contains('+') => format!("{from} + ({step})"),
            (from, Some(step)) => format!("{from} + {step}"),
        }
    }

    fn place_parts(&mut self, place: &Place) -> (String, Option<String>) {
        let step = match &place.step {
            Step::Fixed(Offset::HERE) => None,
            Step::Fixed(fixed) => Some(offset(*fixed)),
            Step::Pick(var, offsets) => {
                Some(self.lookup("int", offsets.iter().copied().map(offset).collect(), &Key::Var(*var)))
            }
        };
        let from = place.from.map_or("here".into(), cursor);
        match step {
            Some(step) if self.wrap.is_some() => (format!("wrapped({from} + ({step}))"), None),
            step => (from, step),
        }
    }
}

pub fn cursor(cursor: Cursor) -> String {
    if cursor == Cursor::CAMERA { "camera".into() } else { format!("place_{}", cursor.0) }
}

fn offset(offset: Offset) -> String {
    match offset {
        Offset::HERE => "0".into(),
        _ => offset.to_string().to_uppercase().replace('+', " + ").replace('*', " * "),
    }
}

/// If the condition is a test of one cell: that, and what it holds when the condition has this result.
fn cell_test(cond: &Cond, result: bool) -> Option<(&Source, CellSet)> {
    match cond {
        Cond::Is(source, cells) => Some((source, if result { *cells } else { !*cells })),
        Cond::Not(cond) => cell_test(cond, !result),
        _ => None,
    }
}

fn has_effect(cond: &Cond) -> bool {
    match cond {
        Cond::Do(_) => true,
        Cond::Compare(_, a, b) => a.draws() || b.draws(),
        Cond::Not(cond) => has_effect(cond),
        Cond::All(conds) | Cond::Any(conds) => conds.iter().any(has_effect),
        _ => false,
    }
}

impl Test {
    pub fn operand(self) -> String {
        match self {
            Test::Known(value) => u8::from(value).to_string(),
            Test::Simple(text) => text,
            Test::Joined(text) => format!("({text})"),
        }
    }
}
