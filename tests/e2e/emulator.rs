//! The emulator counts cycles as the instruction table does, and each of its guards stops a faulty program.

use rockfall::Game;
use rockfall::codegen::asm::{self, Image, Mode, Opcode};
use rockfall::emulator::{Cpu, FaultKind};

pub fn assemble(text: &str) -> Image {
    let image = asm::assemble(&[asm::Source::new("test.s", text)], &asm::MemoryMap::default());
    image.unwrap_or_else(|error| panic!("{error}"))
}

fn call(text: &str) -> Result<u64, FaultKind> {
    let image = assemble(&format!("start:\n{text}"));
    let mut cpu = Cpu::new(&image, 1);
    cpu.cycle_limit = 10_000;
    cpu.call(image.symbol("start").unwrap()).map_err(|fault| fault.kind)
}

#[test]
fn each_instruction_takes_the_cycles_in_the_table() {
    for opcode in Opcode::all().filter(|it| it.mode != Mode::Relative && it.mnemonic != "brk") {
        for index in [0, 1] {
            // Operands and pointers all lead to $20FF, so an index of 1 crosses a page.
            let mut cpu = Cpu::with_prg(&[0x00, 0x10, 0xA0, index, opcode.code, 0xFF, 0x20], 1);
            cpu.allow(0..0x3000);
            cpu.poke(0, &[0x20; 0x200]);
            cpu.poke(0xFF, &[0xFF]);
            cpu.poke(0x2000, &[0; 0x200]);
            cpu.enter(0x1000, None, Some(index));
            cpu.step().unwrap();
            let expected = opcode.cycles + u8::from(opcode.page_penalty) * index;
            assert_eq!(cpu.step().unwrap().cycles, expected, "{opcode:?} with index {index}");
        }
    }
}

#[test]
fn only_the_opcodes_in_the_table_run() {
    for code in 1..=255 {
        let mut cpu = Cpu::with_prg(&[0x00, 0x10, code, 0, 0], 1);
        cpu.enter(0x1000, None, None);
        let is_refused = cpu.step().is_err_and(|fault| fault.kind == FaultKind::Opcode(code));
        assert_eq!(is_refused, Opcode::decode(code).is_none(), "${code:02X}");
    }
}

#[test]
fn a_variable_that_the_build_made_a_constant_says_why_it_cannot_be_set() {
    let source = "element Space ' '\nvar cheat: bool\nvar gold: 0..9\nafter tick { cheat -> gold += 1 }
        level \"L\" { size 2, 2 }";
    let game = Game::from_source(source).unwrap();
    let [cheat, gold] = ["cheat", "gold"].map(|name| game.variable(name).unwrap());
    let mut both = game.lockstep(&game.build().unwrap(), 1).unwrap();
    both.load(0, 0).unwrap();
    let why = both.set_var(cheat, 1).unwrap_err().message;
    assert!(why.contains("`cheat` cannot be set to 1") && why.contains("build_for_tests"), "{why}");
    both.set_var(cheat, 0).unwrap();
    both.tick(0).unwrap();
    assert_eq!(both.world.var(gold), 0);

    // As the message advises.
    let game = Game::from_source(&format!("{source}\ntest \"t\" {{\ncheat = true\n| | -> | |\n}}")).unwrap();
    let mut both = game.lockstep(&game.build_for_tests().unwrap(), 1).unwrap();
    both.load(0, 0).unwrap();
    both.set_var(cheat, 1).unwrap();
    both.tick(0).unwrap();
    assert_eq!(both.world.var(gold), 1);
}

#[test]
fn a_branch_pays_for_being_taken_and_for_crossing_a_page() {
    assert_eq!(call("clc\nbcs :+\n: rts"), Ok(2 + 2 + 6));
    assert_eq!(call("clc\nbcc :+\n: rts"), Ok(2 + 3 + 6));
    assert_eq!(call("jmp :+\n.align 256\n.res 252\n: clc\nbcc :+\nnop\n: rts"), Ok(3 + 2 + 4 + 6));
}

#[test]
fn an_interrupt_takes_seven_cycles_and_returns() {
    let image = assemble("start: rts\nhandler: rti");
    let mut cpu = Cpu::new(&image, 1);
    cpu.enter(image.symbol("start").unwrap(), None, None);
    cpu.interrupt(image.symbol("handler").unwrap());
    cpu.finish(|_| ()).unwrap();
    assert_eq!(cpu.cycles(), 7 + 6 + 6);
}

#[test]
fn the_guards_stop_faulty_programs() {
    assert_eq!(call("sta own\nlda own\nrts\n.segment \"ZEROPAGE\"\nown: .res 1"), Ok(12));
    assert_eq!(call("sta own + 1\nrts\n.segment \"ZEROPAGE\"\nown: .res 1"), Err(FaultKind::StrayWrite(3)));
    assert_eq!(call("sta $D020\nrts"), Err(FaultKind::StrayWrite(0xD020)));
    assert_eq!(
        call("sta table\nrts\n.segment \"RODATA\"\ntable: .byte 0"),
        Err(FaultKind::StrayWrite(0x0811))
    );
    assert_eq!(call("lda own\nrts\n.segment \"ZEROPAGE\"\nown: .res 1"), Err(FaultKind::UnwrittenRead(2)));
    assert_eq!(call("jmp $4000"), Err(FaultKind::UnwrittenRead(0x4000)));
    assert_eq!(call(".byte $A7, 2"), Err(FaultKind::Opcode(0xA7)));
    assert_eq!(call("brk"), Err(FaultKind::Opcode(0)));
    assert_eq!(call("jsr start"), Err(FaultKind::StackOverflow));
    assert_eq!(call("lda #0\npha\npha\nrts"), Err(FaultKind::UnbalancedStack));
    assert_eq!(call("jmp start"), Err(FaultKind::TooLong(10_000)));
}

#[test]
fn ram_starts_dirty_and_differs_by_seed() {
    let page = |seed| {
        let cpu = Cpu::with_prg(&[], seed);
        (0x4000..0x4100).map(|address| cpu.peek(address)).collect::<Vec<_>>()
    };
    assert_eq!(page(1), page(1));
    assert_ne!(page(1), page(2));
}
