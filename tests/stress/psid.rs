//! SID files of our own making.

use super::dice::Dice;
use rockfall_codegen::asm::{self, MemoryMap, Source};

/// Two songs, of four notes each. It reads them through a pointer in zero page, and plays each on all three voices.
pub const SCALES: &str = "
init:   tax
        lda songs_low,x
        sta $02
        lda songs_high,x
        sta $03
        lda #0
        sta $ff
        lda #$f7
        sta $d417
        lda #$1f
        sta $d418
        rts
play:   inc $ff
        lda $ff
        and #$3f
        lsr
        lsr
        lsr
        lsr
        tay
        ldx #14
voice:  lda ($02),y
        sta $d401,x
        lda #$a9
        sta $d406,x
        lda #$21
        sta $d404,x
        txa
        sec
        sbc #7
        tax
        bpl voice
        rts
songs_low:  .byte <rising, <falling
songs_high: .byte >rising, >falling
rising:     .byte 16, 18, 20, 22
falling:    .byte 40, 38, 36, 34
";

/// A file of two songs, from assembly with the labels `init` and `play`.
pub fn file(code: &str, load: usize) -> Vec<u8> {
    let map = MemoryMap { main: load..0x1_0000, basic_line: false, ..MemoryMap::default() };
    let image = asm::assemble(&[Source::new("tune.s", code)], &map).expect("it assembles");
    let [init, play] = ["init", "play"].map(|label| image.symbol(label).expect("it has the label"));
    let mut file = b"PSID".to_vec();
    file.extend([2, 0x7C, 0, init, play, 2, 1].into_iter().flat_map(u16::to_be_bytes));
    file.resize(0x7C, 0);
    [file, image.prg].concat()
}

/// The file with a few other bytes in its header's numbers or in its code.
pub(super) fn damaged(dice: &Dice, file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    for _ in 0..dice.between(1, 3) {
        let at = if dice.percent(20) { dice.between(4, 0x15) } else { dice.between(0x76, file.len() - 1) };
        file[at] = dice.pick(&[0, 0xFF, file[at].wrapping_add(1), dice.below(256) as u8]);
    }
    file
}
