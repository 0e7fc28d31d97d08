//! Makes a self-extracting program: an image in, a smaller `.prg` out.
//!
//! When it is run, it puts every byte after the image's BASIC line where loading the image would have, and
//! jumps to `start` with interrupts off. It uses zero page, the stack and the 256 bytes below the program.

use crate::asm::{self, Image, MemoryMap, Source};
use rockfall_runtime6502::crunch::{DECRUNCHER, LOADER};

/// The length of the shortest BASIC line. What follows it is what is packed.
const BASIC_LINE: usize = 12;
/// Below this many bytes, no run is too long for the shorter decruncher and none reaches BASIC's ROM.
/// Above it, the full search for matches would take minutes, so the quick one is used.
const LARGE: usize = 0x8000;

/// `progress` hears fractions from 0 to 1. A program that does not gain by crunching comes back as it is.
pub fn crunch(image: &Image, progress: impl FnMut(f32)) -> Vec<u8> {
    let content =
        image.prg.get(2 + BASIC_LINE..).filter(|content| image.map.basic_line && !content.is_empty());
    let (Some(content), Some(entry)) = (content, image.symbol("start")) else { return image.prg.clone() };
    let backwards: Vec<u8> = content.iter().rev().copied().collect();
    let is_large = content.len() >= LARGE;
    let mut compressor = zx0::Compressor::new();
    compressor.backwards_mode(true).quick_mode(is_large).progress_callback(progress);
    let mut packed = compressor.compress(&backwards);
    packed.output.reverse();

    // One byte more allows for a BASIC line with a five-digit address.
    let (head, rest) = packed.output.split_at((packed.delta + 1).min(packed.output.len()));
    let (end, large) = (image.map.main.start + BASIC_LINE + content.len(), u8::from(is_large));
    let link = |stream_end: u16| {
        let given = format!("END = {end}\nENTRY = {entry}\nSTREAM_END = {stream_end}\nLARGE = {large}\n");
        link(&given, head, rest, &image.map).ok()
    };
    // The first try shows where the stream ends, which is where the loader starts.
    let crunched = link(u16::MAX).and_then(|first| link(first.symbol("start")?));
    let smaller = crunched.map(|crunched| crunched.prg).filter(|prg| prg.len() < image.prg.len());
    smaller.unwrap_or_else(|| image.prg.clone())
}

/// Fails if the stream is too long for the loader to be reached, or its head for zero page.
fn link(given: &str, head: &[u8], rest: &[u8], map: &MemoryMap) -> Result<Image, asm::Error> {
    let zero_page = MemoryMap { main: map.zero_page.clone(), basic_line: false, ..MemoryMap::default() };
    let sources = [Source::new("given", given), Source::new("decrunch.s", DECRUNCHER)];
    let decruncher = asm::assemble(&sources, &zero_page)?;
    let moved = [&decruncher.prg[2..], head].concat();
    let value = |name| decruncher.symbol(name).unwrap_or(0);
    let given = format!(
        "{given}DECRUNCHER = {}\nDECRUNCH = {}\nLAST_BYTE = {}\nMOVED_SIZE = {}\n",
        map.zero_page.start,
        value("decrunch"),
        value("LAST_BYTE"),
        moved.len(),
    );
    let sources = [
        Source::new("given", given),
        data("stream", rest),
        Source::new("loader.s", LOADER),
        data("moved", &moved),
    ];
    asm::assemble(&sources, map)
}

fn data(label: &str, bytes: &[u8]) -> Source {
    let lines = bytes.iter().map(|byte| format!(".byte {byte}\n"));
    Source::new(label, format!("{label}:\n{}", lines.collect::<String>()))
}
