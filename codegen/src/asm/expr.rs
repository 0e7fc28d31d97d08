//! Expressions and their values.

use super::unit::{Definition, Scope, SymbolId, Unit};

/// How deep an expression may be, counting the constants that it goes through.
const DEPTH: usize = 500;

pub type ExprId = usize;

#[derive(Clone, Copy, Debug)]
pub enum Expr<'a> {
    Number(i64, &'a str),
    Symbol(SymbolId),
    /// `*`
    Here,
    Brackets(ExprId),
    Unary(&'a str, ExprId),
    Binary(&'a str, ExprId, ExprId),
}

/// The values of symbols, as far as they are known.
#[derive(Debug, Default)]
pub struct Values {
    /// For a label its address, and for a constant what `*` means in it. Empty before linking.
    pub addresses: Vec<usize>,
    constants: Vec<Option<i64>>,
}

impl Values {
    /// `here` is absent before linking.
    pub fn of(&mut self, unit: &Unit, expr: ExprId, here: Option<usize>) -> Result<i64, String> {
        self.expr(unit, expr, here, 0)
    }

    pub fn of_symbol(&mut self, unit: &Unit, symbol: SymbolId) -> Result<i64, String> {
        self.symbol(unit, symbol, 0)
    }

    fn expr(&mut self, unit: &Unit, expr: ExprId, here: Option<usize>, depth: usize) -> Result<i64, String> {
        if depth > DEPTH {
            return Err(format!("this value depends on itself, or is more than {DEPTH} steps deep"));
        }
        let mut inner = |expr| self.expr(unit, expr, here, depth + 1);
        match unit.exprs[expr] {
            Expr::Number(value, _) => Ok(value),
            Expr::Symbol(symbol) => self.symbol(unit, symbol, depth),
            Expr::Here => here.map(|here| here as i64).ok_or_else(|| "`*` is not known until linking".into()),
            Expr::Brackets(expr) => inner(expr),
            Expr::Unary(operator, expr) => Ok(unary(operator, inner(expr)?)),
            Expr::Binary(operator, left, right) => match (operator, inner(left)?) {
                ("&&", 0) => Ok(0),
                ("||", left) if left != 0 => Ok(1),
                (_, left) => binary(operator, left, inner(right)?).ok_or_else(|| "division by zero".into()),
            },
        }
    }

    fn symbol(&mut self, unit: &Unit, id: SymbolId, depth: usize) -> Result<i64, String> {
        let (symbol, address) = (&unit.symbols[id], self.addresses.get(id).copied());
        match (symbol.definition, address) {
            (Definition::Label, Some(address)) => Ok(address as i64),
            (Definition::Label, None) => Err(format!("`{}` is not known until linking", symbol.name)),
            (Definition::Missing, _) if matches!(symbol.scope, Scope::Unnamed(_)) => {
                Err("there is no such unnamed label".into())
            }
            (Definition::Missing, _) => Err(format!("`{}` is not defined", symbol.name)),
            (Definition::Constant(expr), _) => {
                self.constants.resize(unit.symbols.len(), None);
                if let Some(value) = self.constants[id] {
                    return Ok(value);
                }
                let value = self.expr(unit, expr, address, depth + 1)?;
                self.constants[id] = Some(value);
                Ok(value)
            }
        }
    }
}

fn unary(operator: &str, value: i64) -> i64 {
    match operator {
        "-" => value.wrapping_neg(),
        "~" => !value,
        "!" => (value == 0).into(),
        "<" => value & 0xFF,
        ">" => value >> 8 & 0xFF,
        _ => value,
    }
}

fn binary(operator: &str, a: i64, b: i64) -> Option<i64> {
    let shift = u32::try_from(b).unwrap_or(u32::MAX);
    Some(match operator {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "<<" => a.checked_shl(shift).unwrap_or(0),
        ">>" => a.checked_shr(shift).unwrap_or(0),
        "=" => (a == b).into(),
        "<>" => (a != b).into(),
        "<" => (a < b).into(),
        ">" => (a > b).into(),
        "<=" => (a <= b).into(),
        ">=" => (a >= b).into(),
        // `&&` and `||`, whose left side did not decide.
        _ => (b != 0).into(),
    })
}
