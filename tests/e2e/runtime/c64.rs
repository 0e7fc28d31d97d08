//! The emulated C64's clock, chips and guards, and its picture against VICE's.

use crate::emulator::assemble;
use crate::vice::{Options, Vice};
use rockfall::codegen::asm::Image;
use rockfall::formats::controls::Key;
use rockfall_emulator::{C64, Chips, FaultKind, Meter, Standard, Stop};

const STANDARDS: [Standard; 2] = [Standard::Pal, Standard::Ntsc];

/// A program that has put the KERNAL and its interrupt away.
fn program(text: &str) -> Image {
    assemble(&format!("start: sei\nlda #$35\nsta 1\nlda #$7f\nsta $dc0d\nlda $dc0d\n{text}"))
}

fn boot(image: &Image, standard: Standard) -> C64 {
    let mut c64 = C64::new(&image.prg, image.symbol("start").unwrap(), standard, Chips::Reset, 1);
    c64.allow(2..0x100);
    c64
}

/// The work and the waiting of some frames, after the first few.
fn measure(c64: &mut C64, frames: u64) -> (u64, u64) {
    let mut meter = Meter::default();
    (0..3).for_each(|_| c64.run_frame().unwrap());
    (0..frames).for_each(|_| assert_eq!(c64.run(&mut meter), Ok(Stop::Frame)));
    (meter.work().map(|(_, cycles)| cycles).sum::<u64>() / frames, meter.waiting() / frames)
}

#[test]
fn bad_lines_take_their_cycles_only_while_the_display_is_on() {
    for standard in STANDARDS {
        let all = standard.cycles_per_frame();
        let cycles = |text| measure(&mut boot(&program(text), standard), 50);
        let is_about = |found: u64, expected: u64| found.abs_diff(expected) <= 1;
        let (work, waiting) = cycles(": inx\njmp :-");
        assert!(is_about(work, all - 25 * 43) && waiting == 0, "{work} and {waiting}");
        // A wait is skipped, and still gets the same.
        let (work, waiting) = cycles(": jmp :-");
        assert!(is_about(waiting, all - 25 * 43) && work == 0, "{work} and {waiting}");
        assert!(is_about(cycles("lda #0\nsta $d011\n: inx\njmp :-").0, all));
    }
}

#[test]
fn polling_the_beam_is_waiting_and_a_counted_delay_is_work() {
    let image = program(": lda $d012\ncmp #100\nbne :-\nldx #200\n: dex\nbne :-\njmp :--");
    let (work, _) = measure(&mut boot(&image, Standard::Pal), 20);
    assert_eq!(work, 2 + 200 * 5 - 1 + 3);
}

#[test]
fn keys_and_joysticks_share_the_ports() {
    let mut c64 = boot(&program(""), Standard::Pal);
    let [w, s, r] = ["W", "S", "R"].map(|name| Key::named(name).unwrap().column_and_row());
    let rows = |c64: &mut C64, columns: u8| {
        c64.write_chip(0xDC00, columns);
        c64.read_chip(0xDC01)
    };
    c64.controls().set_key(w, true);
    assert_eq!([0xFD, 0xFB, 0xFF].map(|columns| rows(&mut c64, columns)), [0xFD, 0xFF, 0xFF]);
    // With S and R too, the column of R shows an F that is not down.
    [s, r].into_iter().for_each(|key| c64.controls().set_key(key, true));
    assert_eq!(rows(&mut c64, 0xFB), 0xDD);

    *c64.controls() = Default::default();
    (c64.controls().joystick_1, c64.controls().joystick_2) = (0x10, 0x01);
    assert_eq!((rows(&mut c64, 0xFF), c64.read_chip(0xDC00)), (0xEF, 0xFE));
}

#[test]
fn a_timer_interrupts_at_its_period() {
    let image = program(
        "lda #<irq\nsta $fffe\nlda #>irq\nsta $ffff\nlda #0\nsta 2\nlda #<4999\nsta $dc04\nlda #>4999\nsta $dc05
        lda #$11\nsta $dc0e\nlda #$81\nsta $dc0d\ncli\n: jmp :-\nirq: inc 2\nbit $dc0d\nrti",
    );
    let mut c64 = boot(&image, Standard::Pal);
    while c64.clock() < 502_500 {
        c64.step().unwrap();
    }
    assert_eq!(c64.peek(2), 100);
}

#[test]
fn the_guards_stop_faulty_programs() {
    let fault = |text| boot(&program(text), Standard::Pal).run_frame().unwrap_err().kind;
    assert_eq!(fault("lda #$37\nsta 1\njsr $ffd2"), FaultKind::Contract("read from a ROM"));
    assert_eq!(fault("sta $de00"), FaultKind::StrayWrite(0xDE00));
    assert_eq!(fault("lda #$34\nsta 1\nsta $d020"), FaultKind::StrayWrite(0xD020));
    assert_eq!(fault("lda $4000"), FaultKind::UnwrittenRead(0x4000));
    assert_eq!(fault(": jsr :-"), FaultKind::StackOverflow);
}

/// Each graphics mode in a band of its own, with a shift and a border, over memory full of a pattern.
const BANDS: &str = "
        lda #0
        sta $dd00
        tax
@fill:  txa
        asl
        adc #77
        eor $0801,x
        and #$f7
    .repeat 31, page
        sta $e000 + 256 * page,x
        adc #29
    .endrepeat
    .repeat 4, page
        txa
        sta $d800 + 256 * page,x
    .endrepeat
        inx
        beq :+
        jmp @fill
:       stx $f9ff
        stx $ffff
        lda #$88
        sta $d018
    .repeat 5, n
        lda #3 + 2 * n
        sta $d020 + n
    .endrepeat
frame:  ldx #0
@band:  lda lines,x
:       cmp $d012
        bne :-
        bit $d011
        bmi @band
        lda controls,x
        ldy columns,x
        sta $d011
        sty $d016
        inx
        cpx #7
        bne @band
irq_bottom:
        jmp frame
lines:    .byte 20, 80, 104, 128, 152, 176, 253
controls: .byte $1b, $1b, $3b, $3b, $5b, $7b, $1b
columns:  .byte $08, $13, $0d, $18, $07, $08, $08";

#[test]
fn each_graphics_mode_looks_as_in_vice() {
    let image = program(BANDS);
    for standard in STANDARDS {
        let options = Options::ntsc(standard == Standard::Ntsc);
        let Some(mut vice) = Vice::boot(&image.prg, image.symbols.clone(), &options) else { return };
        vice.run_frames(3);
        let mut c64 = boot(&image, standard);
        c64.unguard();
        c64.draw_frames(true);
        (0..9).for_each(|_| c64.run_frame().unwrap());
        let shot = vice.screenshot();
        // Where in its line each write falls depends on where the beam was at first.
        let is_steady = |y: &usize| ![80, 104, 128, 152, 176].contains(&(y + 51));
        let rows = c64.frame().unwrap().window().zip(shot.pixels.chunks(320)).enumerate();
        for (y, (ours, theirs)) in rows.filter(|(y, _)| is_steady(y)) {
            assert_eq!(ours, theirs, "row {y} on {standard:?}");
        }
    }
}
