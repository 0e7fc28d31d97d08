//! Splits a source into statements of tokens, and pairs up the directives that open and close blocks.

use super::error::At;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A name. The number tells apart the copies of a macro's `.local`, and is otherwise 0.
    Name(&'a str, u32),
    /// With its dot.
    Directive(&'a str),
    /// A value, and how it was written (empty for a `.repeat` counter).
    Number(i64, &'a str),
    Text(&'a str),
    /// `:+` is 1 and `:--` is -2.
    Unnamed(i32),
    Sign(&'a str),
}

/// A label, or the rest of a line.
#[derive(Debug)]
pub struct Statement<'a> {
    pub at: At,
    pub tokens: Vec<Token<'a>>,
    /// With its semicolon, or empty.
    pub comment: &'a str,
    /// For a directive that opens or continues a block, the index of the next one of that block.
    pub partner: usize,
}

impl<'a> Statement<'a> {
    pub fn directive(&self) -> &'a str {
        match self.tokens.first() {
            Some(Token::Directive(name)) => name,
            _ => "",
        }
    }
}

pub fn statements(source: u32, text: &str) -> Result<Vec<Statement<'_>>, (At, String)> {
    let mut statements = Vec::new();
    for (line, text) in text.lines().enumerate() {
        let at = At { source, line: line as u32 };
        let (mut tokens, comment) = tokens(text).map_err(|message| (at, message))?;
        let label = match tokens[..] {
            [Token::Sign(":"), ..] => 1,
            [Token::Name(..), Token::Sign(":"), ..] => 2,
            _ => 0,
        };
        if label > 0 && label < tokens.len() {
            statements.push(Statement {
                at,
                tokens: tokens.drain(..label).collect(),
                comment: "",
                partner: 0,
            });
        }
        statements.push(Statement { at, tokens, comment, partner: 0 });
    }
    pair_blocks(&mut statements)?;
    Ok(statements)
}

fn pair_blocks(statements: &mut [Statement]) -> Result<(), (At, String)> {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..statements.len() {
        let directive = statements[index].directive();
        let follows: fn(&str) -> bool = match directive {
            ".elseif" | ".else" => |last| matches!(last, ".if" | ".elseif"),
            ".endif" => |last| matches!(last, ".if" | ".elseif" | ".else"),
            ".endrepeat" => |last| last == ".repeat",
            ".endmacro" => |last| last == ".macro",
            _ => {
                if matches!(directive, ".if" | ".repeat" | ".macro") {
                    open.push(index);
                }
                continue;
            }
        };
        let Some(last) = open.pop().filter(|&last| follows(statements[last].directive())) else {
            return Err((statements[index].at, format!("this `{directive}` belongs to no block")));
        };
        statements[last].partner = index;
        if directive.starts_with(".else") {
            open.push(index);
        }
    }
    match open.pop().map(|index| &statements[index]) {
        Some(last) => Err((last.at, format!("this `{}` is never closed", last.directive()))),
        None => Ok(()),
    }
}

/// A line's tokens and its comment.
fn tokens(line: &str) -> Result<(Vec<Token<'_>>, &str), String> {
    let bytes = line.as_bytes();
    let run = |from: usize, fits: &dyn Fn(u8) -> bool| {
        from + bytes[from..].iter().take_while(|&&byte| fits(byte)).count()
    };
    let word = |from| run(from, &|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < bytes.len() {
        let start = at;
        at += 1;
        tokens.push(match bytes[start..] {
            [b' ' | b'\t' | b'\r', ..] => continue,
            [b';', ..] => return Ok((tokens, line[start..].trim_end())),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'@', ..] => {
                at = word(at);
                Token::Name(&line[start..at], 0)
            }
            [b'.', ..] => {
                at = word(at);
                Token::Directive(&line[start..at])
            }
            [b'0'..=b'9' | b'$' | b'%', ..] => {
                at = word(at);
                number(&line[start..at])?
            }
            [b'\'', letter @ b' '..=b'~', b'\'', ..] => {
                at += 2;
                Token::Number(letter.into(), &line[start..at])
            }
            [b'"', ..] => {
                at = run(at, &|byte| byte != b'"' && (b' '..=b'~').contains(&byte)) + 1;
                if bytes.get(at - 1) != Some(&b'"') {
                    return Err("a string must be plain ASCII and end on its line".into());
                }
                Token::Text(&line[start + 1..at - 1])
            }
            [b':', sign @ (b'+' | b'-'), ..] => {
                at = run(at, &|byte| byte == sign);
                let distance = (at - start - 1) as i32;
                Token::Unnamed(if sign == b'+' { distance } else { -distance })
            }
            [b'<', b'<' | b'>' | b'=', ..]
            | [b'>', b'>' | b'=', ..]
            | [b'&', b'&', ..]
            | [b'|', b'|', ..] => {
                at += 1;
                Token::Sign(&line[start..at])
            }
            [sign, ..] if b"+-*/&|^~!<>=#(),:".contains(&sign) => Token::Sign(&line[start..at]),
            _ => return Err(format!("unexpected {:?}", line[start..].chars().next().unwrap_or(' '))),
        });
    }
    Ok((tokens, ""))
}

fn number(text: &str) -> Result<Token<'_>, String> {
    let (digits, radix) = match text.split_at(1) {
        ("$", digits) => (digits, 16),
        ("%", digits) => (digits, 2),
        _ => (text, 10),
    };
    let value = u32::from_str_radix(digits, radix).map_err(|_| format!("`{text}` is not a 32-bit number"))?;
    Ok(Token::Number(value.into(), text))
}
