//! A crunched program unpacks to the very bytes of the plain one.

use crate::emulator::assemble;
use rockfall::codegen::{self, asm::Image};
use rockfall::emulator::{Cpu, Noise};

/// Runs a crunched program up to the image's `start`, checks memory, and gives the cycles.
pub fn unpack(crunched: &[u8], image: &Image) -> u64 {
    let digits: String =
        crunched[7..].iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect();
    let end = 0x0801 + image.prg.len() - 2;
    let mut cpu = Cpu::with_prg(crunched, 1);
    cpu.allow(0x0001..0x0100);
    cpu.allow(0x0700..end);
    cpu.poke(0x0001, &[0x37]);
    // The first run of literals reads a match that it does not use.
    cpu.poke(end as u16, &[0]);
    cpu.enter(digits.parse().unwrap(), None, None);
    while Some(cpu.pc()) != image.symbol("start") || cpu.cycles() < 100 {
        cpu.step().unwrap();
        assert!(cpu.cycles() < 10_000_000);
    }
    assert!((0x080D..end).map(|address| cpu.peek(address as u16)).eq(image.prg[14..].iter().copied()));
    assert!(end <= 0xA000 || cpu.peek(0x0001) == 0x36, "BASIC's ROM would hide the program");
    cpu.cycles()
}

/// Lines that make this many bytes of noise, in which one in `echo` repeats an earlier stretch (none if 0).
fn noise(length: usize, echo: u8, seed: u64) -> String {
    let (mut noise, mut bytes) = (Noise::new(seed), vec![0]);
    while bytes.len() < length {
        let [kind, value, low, high, count, ..] = noise.bytes();
        if echo > 0 && kind % echo == 0 {
            let from = usize::from(u16::from_le_bytes([low, high])) % bytes.len();
            bytes.extend_from_within(from..bytes.len().min(from + usize::from(count >> (value % 8))));
        } else {
            bytes.push(value);
        }
    }
    bytes[..length].iter().map(|byte| format!(".byte {byte}\n")).collect()
}

fn check(text: &str) {
    let image = assemble(text);
    let crunched = codegen::crunch(&image, |_| ());
    assert!(crunched.len() < image.prg.len());
    unpack(&crunched, &image);
}

#[test]
fn programs_of_every_alignment_unpack() {
    for seed in 0..64 {
        check(&format!("{}start: .res 300", noise(300 + 13 * seed, 3, seed as u64)));
    }
}

#[test]
fn runs_of_whole_pages_unpack() {
    for length in [255, 256, 257, 258, 511, 512, 513] {
        check(&format!("{}start: .res {length}, 7\n{}.res 300", noise(length, 0, 1), noise(length, 0, 2)));
    }
}

#[test]
fn a_program_that_fills_memory_unpacks() {
    // It has a run of over 32K, a stream that needs a five-digit SYS, and bytes under BASIC.
    check(&format!(
        "{}{}start: rts",
        noise(34_000, 0, 1),
        (0..10).map(|seed| noise(1_718, 2, seed)).collect::<String>()
    ));
}

#[test]
fn a_program_that_would_grow_is_left_alone() {
    let image = assemble(&format!("start:\n{}", noise(500, 0, 1)));
    assert_eq!(codegen::crunch(&image, |_| ()), image.prg);
}
