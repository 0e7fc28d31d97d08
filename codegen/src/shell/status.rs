//! Writes `status_show`, which prints only those numbers of the status line that have changed.

use super::lines::{Line, Piece};
use super::plan::Plan;
use super::tables::Tables;
use super::text::has_messages;
use rockfall_rules::program::VarId;

struct Number {
    var: VarId,
    digits: usize,
    /// The column after its last digit, unless the length of a level's name decides that.
    end: Option<usize>,
}

pub fn write(plan: &Plan, out: &mut Tables) {
    let watched = out.roomy && plan.has_plain_strip();
    let shown = if has_messages(plan, out) { plan.lines.messages.len() } else { 1 };
    let lines = &plan.lines.messages[..if watched { shown } else { 0 }];
    let numbers = Vec::from_iter(lines.iter().map(|line| numbers(line, out)));
    let levels = lines.iter().any(has_name) && out.varies(VarId::LEVEL);
    let noted = numbers.iter().map(|numbers| numbers.iter().filter(|number| number.end.is_none()).count());
    out.constant("STATUS_NOTES", noted.max().unwrap_or(0));
    out.switch("STATUS_LEVELS", levels);
    if !watched {
        return;
    }

    out.line(".segment \"CODE\"");
    out.line("; Brings the status line up to date.");
    out.line("status_show:");
    if levels {
        out.code(["lda var_level"]);
        compare("cmp", "status_level", "bne status_whole", out);
    }
    if shown > 1 {
        out.code(["ldx var_message"]);
        compare("cpx", "status_message", "bne status_whole", out);
    }
    for (message, numbers) in numbers.iter().enumerate().filter(|(_, numbers)| !numbers.is_empty()) {
        if shown > 1 {
            out.code([format!("cpx #{message}"), format!("bne status_after_{message}")]);
        }
        for (at, number) in numbers.iter().enumerate() {
            watch(number, at, &format!("status_{message}_{at}"), out);
        }
        if shown > 1 {
            out.code(["rts"]);
            out.line(format!("status_after_{message}:"));
        }
    }
    out.code(["rts"]);
    if levels || shown > 1 {
        out.line("status_whole:");
        out.code(["jmp status_print"]);
    }
    out.line(".segment \"RODATA\"");
}

fn has_name(line: &Line) -> bool {
    line.pieces.iter().any(|piece| matches!(piece, Piece::Name(_)))
}

/// Those that can change.
fn numbers(line: &Line, out: &Tables) -> Vec<Number> {
    let (mut column, mut numbers) = (line.column(), Vec::new());
    for piece in &line.pieces {
        match piece {
            Piece::Literal(text) => column += text.chars().count(),
            Piece::Number { var, digits } => {
                column += digits;
                if out.varies(*var) {
                    numbers.push(Number {
                        var: *var,
                        digits: *digits,
                        end: (!has_name(line)).then_some(column),
                    });
                }
            }
            Piece::Name(_) | Piece::Tiles(_) => {}
        }
    }
    numbers
}

/// Compares a register with the value that shows, which is kept in the instruction itself.
fn compare(mnemonic: &str, shown: &str, branch: &str, out: &mut Tables) {
    out.line(format!("{shown} = * + 1"));
    out.code([&format!("{mnemonic} #0"), branch]);
}

/// Code that prints the line's number `at` if it has changed. Its labels begin with `name`.
fn watch(number: &Number, at: usize, name: &str, out: &mut Tables) {
    let (var, bytes) = (out.label(number.var), out.program.var(number.var).bytes());
    let registers = ['a', 'x', 'y'].into_iter().enumerate().take(bytes);
    out.code(registers.clone().map(|(byte, register)| format!("ld{register} {var}+{byte}")));
    for (byte, mnemonic) in ["cmp", "cpx", "cpy"].into_iter().enumerate().take(bytes) {
        let branch =
            if byte + 1 < bytes { format!("bne {name}_differs") } else { format!("beq {name}_done") };
        compare(mnemonic, &format!("{name}_shown_{byte}"), &branch, out);
    }
    out.line(format!("{name}_differs:"));
    out.code(registers.map(|(byte, register)| format!("st{register} {name}_shown_{byte}")));
    let end = number.end.map_or(format!("text_columns+{at}"), |end| format!("#{end}"));
    out.code([
        format!("jsr status_decimal_{bytes}"),
        format!("ldx #{}", number.digits),
        format!("ldy {end}"),
    ]);
    out.code(["jsr status_number"]);
    out.line(format!("{name}_done:"));
}
