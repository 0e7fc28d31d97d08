//! Encodes the screens and status lines in the form that `text.s` prints, which that file describes.

use super::charset::Charset;
use super::lines::{Line, Piece};
use super::plan::Plan;
use super::tables::Tables;
use rockfall_rules::limits::COLUMNS;
use rockfall_rules::program::VarId;

pub fn write(plan: &Plan, charset: &Charset, out: &mut Tables) {
    let lines = &plan.lines;
    let mut starts = Vec::new();
    let mut start = |out: &mut Tables| {
        out.line(format!("text_{}:", starts.len()));
        starts.push(format!("text_{}-1", starts.len()));
    };
    // With nothing but pages, `text.s` has nothing to print.
    let prints = plan.has_plain_strip() || lines.screens.iter().any(|page| !page.lines.is_empty());
    for page in lines.screens.iter().filter(|_| prints) {
        start(out);
        for (row, line) in &page.lines {
            let place = format!("FRAME_MATRIX+{}", row * COLUMNS + line.column());
            encode(line, &place, [0, 0], charset, out);
        }
        out.bytes([0]);
    }
    for line in lines.messages.iter().chain(&lines.pause).filter(|_| plan.has_plain_strip()) {
        start(out);
        let padding = [line.column(), COLUMNS - line.width - line.column()];
        encode(line, "FRAME_STATUS_MATRIX", padding, charset, out);
        out.bytes([0]);
    }
    out.addresses("text_starts", &starts);

    let numbers = lines.pieces().filter_map(|piece| match piece {
        Piece::Number { var, digits } if out.varies(*var) => Some((*digits, out.program.var(*var).bytes())),
        _ => None,
    });
    let (digits, bytes) = numbers.fold((0, 1), |most, number| (most.0.max(number.0), most.1.max(number.1)));
    out.constant("TEXT_BYTES", bytes);
    if out.roomy && digits > 0 {
        out.constant("TEXT_DECIMAL", format!("status_decimal_{bytes}"));
    }
    out.constant("TEXT_COUNT", if prints { starts.len() } else { 0 });
    out.constant("TEXT_DIGITS", digits);
    out.constant("TEXT_SPACE", charset.glyph(' '));
    out.constant("TEXT_PAUSE", lines.screens.len() + lines.messages.len());
    out.switch("TEXT_TILES", lines.pieces().any(|piece| matches!(piece, Piece::Tiles(_))));
    out.switch("TEXT_NAMES", !lines.names.is_empty());
    out.switch("TEXT_MESSAGES", has_messages(plan, out));
    if digits > 0 && (out.roomy || plan.art.scale == 1) {
        out.table("text_digit_characters", ('0'..='9').map(|digit| charset.glyph(digit)));
    }
    out.constant("TEXT_ZERO", charset.glyph('0'));
    out.table(
        "text_screen_columns",
        lines.screens.iter().map(|page| if page.multicolour { 0x18 } else { 0x08 }),
    );
    if !lines.names.is_empty() {
        out.constant("TEXT_FIRST_LEVEL", out.program.var(VarId::LEVEL).min);
        out.accessor("text_load_level", "ldx", VarId::LEVEL, 0);
        for (level, name) in lines.names.iter().enumerate() {
            let glyphs = name.chars().map(|character| charset.glyph(character));
            out.table(&format!("text_name_{level}"), [name.chars().count() as u8].into_iter().chain(glyphs));
        }
        out.addresses(
            "text_names",
            &Vec::from_iter((0..lines.names.len()).map(|at| format!("text_name_{at}"))),
        );
    }
}

/// Whether anything can take the status line's place.
pub fn has_messages(plan: &Plan, out: &Tables) -> bool {
    plan.has_plain_strip() && plan.lines.messages.len() > 1 && out.varies(VarId::MESSAGE)
}

/// The last digits of a number, with leading zeros.
pub fn digits(value: u32, count: usize) -> String {
    let text = format!("{value:0count$}");
    text[text.len() - count..].into()
}

fn encode(line: &Line, place: &str, padding: [usize; 2], charset: &Charset, out: &mut Tables) {
    out.line(format!("        .byte >({place}), <({place}), {}", line.colour));
    let gaps = |order: &str, out: &mut Tables| {
        for piece in &line.pieces {
            if let Piece::Name(room) = piece {
                out.line(format!("        .byte {order}, {room}"));
            }
        }
    };
    let flush = |pending: &mut String, out: &mut Tables| {
        let glyphs: Vec<u8> = pending.drain(..).map(|character| charset.glyph(character)).collect();
        if !glyphs.is_empty() {
            out.bytes([glyphs.len() as u8].into_iter().chain(glyphs));
        }
    };
    gaps("TEXT_GAP_BEFORE", out);
    let mut pending = " ".repeat(padding[0]);
    for piece in &line.pieces {
        match piece {
            Piece::Literal(text) => pending += text,
            Piece::Number { var, digits: count } => match out.layout.constant(*var) {
                Some(value) => pending += &digits(value, *count),
                None => {
                    flush(&mut pending, out);
                    let (label, bytes) = (out.label(*var), out.program.var(*var).bytes());
                    out.line(format!(
                        "        .byte TEXT_NUMBER+{count}, {bytes}, <({label}-1), >({label}-1)"
                    ));
                }
            },
            Piece::Name(room) => {
                flush(&mut pending, out);
                out.line(format!("        .byte TEXT_NAME, {room}"));
            }
            Piece::Tiles(codes) if codes.is_empty() => {}
            Piece::Tiles(codes) => {
                out.line(format!("        .byte TEXT_TILE_ROW+{}", codes.len()));
                out.bytes(codes.iter().flat_map(|code| charset.tile(*code)));
            }
        }
    }
    pending += &" ".repeat(padding[1]);
    flush(&mut pending, out);
    gaps("TEXT_GAP_AFTER", out);
}
