//! ca65 and ld65 turn a listing into the bytes that our own assembler makes.

use crate::support::{folder, have, run};
use rockfall_codegen::asm::{self, Mode, Opcode};

/// What the commands in a listing's header make of it.
pub fn reassemble(listing: &str) -> Vec<u8> {
    let folder = folder(&[("game.s", listing)]);
    assert!(listing.contains("ca65 game.s && ld65 -t none game.o -o game.prg"));
    for (program, arguments) in [("ca65", "game.s"), ("ld65", "-t none game.o -o game.prg")] {
        let output = run(program, &folder, &arguments.split(' ').collect::<Vec<_>>());
        assert_eq!((output.code, output.stderr.as_str()), (Some(0), ""));
    }
    std::fs::read(folder.path().join("game.prg")).unwrap()
}

fn check(text: &str) {
    if have(&["ca65", "ld65"]) {
        let image = asm::assemble(&[asm::Source::new("test.s", text)], &asm::MemoryMap::default());
        let image = image.unwrap_or_else(|error| panic!("{error}"));
        assert!(reassemble(&image.listing()) == image.prg, "{}", image.listing());
    }
}

#[test]
fn every_opcode_is_the_one_that_ca65_writes() {
    let line = |opcode: Opcode| {
        let operand = match opcode.mode {
            Mode::Implied => "",
            Mode::Immediate => "#7",
            Mode::ZeroPage => "7",
            Mode::ZeroPageX => "7,x",
            Mode::ZeroPageY => "7,y",
            Mode::Absolute => "$1234",
            Mode::AbsoluteX => "$1234,x",
            Mode::AbsoluteY => "$1234,y",
            Mode::Indirect => "($1234)",
            Mode::IndirectX => "(7,x)",
            Mode::IndirectY => "(7),y",
            Mode::Relative => "*+9",
        };
        format!("{} {operand}\n", opcode.mnemonic)
    };
    check(&("start:\n".to_string() + &Opcode::all().map(line).collect::<String>()));
}

#[test]
fn what_ca65_would_read_otherwise_is_spelt_out() {
    check(
        r#"
        SMALL = 3
        .macro twice op, operand
            .local over
            beq over
            .repeat 2, n
                op operand + n
            .endrepeat
        over:
        .endmacro
        start:  lda LATE            ; zero page, though defined later
                lda a:pointer
                lda table + SMALL,x
                lda (SMALL + 1) * 2
                lda (pointer),y
                lda (LATE + 1),y
                ldx #end - table
                ldy #LATE
        @site:  sta $FFFF
        patch = @site + 1
        z = * - 1
                sta patch
                twice inc, z
                bne far
                bne *+200
        :       bcs :-
                lda #<-1
                lda #(SMALL > 2) && !0
                .segment "RODATA"
        table:  .byte "a;b", <table, >(table + 1), 'x', <*, LATE
                .word *, *, far
                .lobytes table + 1, far
        end:    .segment "CODE"
                .align 256, $EA
                .res 48000
        far:    jmp (table & $FFFE)
                .segment "ZEROPAGE"
        pointer: .res 2             ; naïve comment
                .segment "DATA"
        LATE = pointer + 9
        "#,
    );
}
