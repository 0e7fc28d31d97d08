//! Makes a cartridge: an image in, a `.crt` file out.
//!
//! At power-on it copies the program to where loading it would have put it, switches itself off and starts it.

use crate::asm::{self, Image, MemoryMap, Source};
use rockfall_formats::crt;
use rockfall_runtime6502::cartridge::BOOT;

const PAGE: usize = 256;
const ROM: usize = 0x8000;

/// `name` is the title that an emulator shows. It fails for an image that has no label `start`.
pub fn cartridge(image: &Image, name: &str) -> Result<Vec<u8>, asm::Error> {
    // Whole pages are copied, from the one in which the program begins.
    let load = image.map.main.start;
    let program = [&vec![0; load % PAGE], image.prg.get(2..).unwrap_or_default()].concat();
    let mut given = format!("FIRST_PAGE = {}\nPAGES = {}\n", load / PAGE, program.len().div_ceil(PAGE));
    given.extend(image.symbol("start").map(|entry| format!("ENTRY = {entry}\n")));

    let map = MemoryMap { main: ROM..ROM + PAGE, basic_line: false, ..MemoryMap::default() };
    let boot = asm::assemble(&[Source::new("given", given), Source::new("boot.s", BOOT)], &map)?;
    let mut rom = boot.prg[2..].to_vec();
    rom.resize(PAGE, 0);
    rom.extend(program);
    Ok(crt::magic_desk(name, &rom))
}
