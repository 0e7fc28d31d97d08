//! The assembler and linker: assembly in, a C64 program out. It knows nothing of rules.
//!
//! The compiler gives it instructions as values, and the runtime's files are text. Their syntax is a subset of ca65's:
//! - labels, `@cheap` labels (which last until the next ordinary one), `:` with `:+` and `:-`, and `NAME = value`;
//! - `.segment`, `.byte`, `.word`, `.lobytes`, `.hibytes`, `.res` and `.align`;
//! - `.if`, `.elseif`, `.else`, `.repeat`, `.macro`, `.local` and `.assert`;
//! - the operators that ca65 writes as signs.
//!
//! It does more than ca65 in four ways. All sources share one namespace, and each starts in `CODE`. An `.if`
//! or `.repeat` may use a constant from the top level of any source. An operand below 256 gets zero-page
//! addressing wherever it is defined, unless written `a:operand`. A branch that cannot reach becomes the
//! opposite branch over a `jmp`.

pub(crate) mod code;
mod emit;
mod error;
mod expand;
mod expr;
mod lex;
mod link;
mod listing;
mod opcodes;
mod parse;
#[cfg(test)]
mod tests;
mod unit;

pub use error::{Error, Overflow, Usage};
pub use opcodes::{Mode, Opcode};

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

/// Assembles and links the sources. Within a segment, their parts lie in the order given.
pub fn assemble(sources: &[Source], map: &MemoryMap) -> Result<Image, Error> {
    let unit = expand::expand(sources, &[])?;
    emit::emit(&link::link(&unit, map)?)
}

/// If `DATA` has a label of this name, `BSS` begins there, over what the program needs only to start.
pub(crate) const REUSED: &str = "reused_after_start";

/// What a program is linked from.
pub(crate) enum Part<'a> {
    Text(Source),
    /// In [`Image::sources`] it stands printed under this name, each of its lines on a line.
    Code(&'a str, &'a code::Assembly),
}

/// [`assemble`] for text and values alike.
pub(crate) fn assemble_parts(parts: Vec<Part>, map: &MemoryMap) -> Result<Image, Error> {
    let split = |part| match part {
        Part::Text(source) => (source, None),
        Part::Code(name, code) => (Source::new(name, code.to_string()), Some(code.lines())),
    };
    let (sources, values): (Vec<_>, Vec<_>) = parts.into_iter().map(split).unzip();
    let unit = expand::expand(&sources, &values)?;
    emit::emit(&link::link(&unit, map)?)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { name: name.into(), text: text.into() }
    }
}

/// The segments, in the order in which they are placed. Only `CODE`, `RODATA` and `DATA` are in the file;
/// the others reserve memory, which holds anything at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Segment {
    ZeroPage,
    Low,
    High,
    Code,
    Rodata,
    Data,
    Bss,
}

impl Segment {
    pub const ALL: [Segment; 7] = {
        use Segment::*;
        [ZeroPage, Low, High, Code, Rodata, Data, Bss]
    };

    /// As `.segment` spells it.
    pub fn name(self) -> &'static str {
        ["ZEROPAGE", "LOW", "HIGH", "CODE", "RODATA", "DATA", "BSS"][self as usize]
    }

    pub fn is_in_file(self) -> bool {
        matches!(self, Segment::Code | Segment::Rodata | Segment::Data)
    }
}

/// Where segments may go. The default is the C64's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryMap {
    pub zero_page: Range<usize>,
    pub low: Range<usize>,
    pub high: Range<usize>,
    /// For `CODE`, `RODATA`, `DATA` and `BSS`, one after another. Its start is the load address.
    pub main: Range<usize>,
    /// Whether the file begins with a BASIC line that calls the label `start`.
    pub basic_line: bool,
}

impl Default for MemoryMap {
    fn default() -> MemoryMap {
        MemoryMap {
            zero_page: 0x02..0x100,
            low: 0x0200..0x0800,
            high: 0xE000..0xFFFA,
            main: 0x0801..0xD000,
            basic_line: true,
        }
    }
}

impl MemoryMap {
    /// The memory that a segment must stay within.
    pub fn area(&self, segment: Segment) -> Range<usize> {
        match segment {
            Segment::ZeroPage => self.zero_page.clone(),
            Segment::Low => self.low.clone(),
            Segment::High => self.high.clone(),
            Segment::Code | Segment::Rodata | Segment::Data | Segment::Bss => self.main.clone(),
        }
    }
}

/// A linked program.
#[derive(Clone, Debug)]
pub struct Image {
    /// The file: a load address, then the bytes.
    pub prg: Vec<u8>,
    /// Every label and constant that is not local and lies from 0 to $FFFF.
    pub symbols: BTreeMap<String, u16>,
    /// Each line that takes memory, in order of address.
    pub lines: Vec<Line>,
    pub sources: Vec<Source>,
    pub map: MemoryMap,
    segments: [Range<usize>; 7],
    labels: Vec<(u16, String)>,
}

/// The memory that a line of source takes. What a macro makes counts for the line that calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub address: u16,
    pub length: u16,
    /// An index into [`Image::sources`].
    pub source: usize,
    /// Counted from 1.
    pub line: usize,
}

impl Image {
    pub fn symbol(&self, name: &str) -> Option<u16> {
        self.symbols.get(name).copied()
    }

    /// The addresses that a segment takes. `CODE` includes the BASIC line.
    pub fn segment(&self, segment: Segment) -> Range<usize> {
        self.segments[segment as usize].clone()
    }

    /// The last label at or before an address, and the distance from it.
    pub fn label_before(&self, address: u16) -> Option<(&str, u16)> {
        let after = self.labels.partition_point(|label| label.0 <= address);
        self.labels[..after].last().map(|(at, name)| (name.as_str(), address - at))
    }

    /// The labels, as a file for VICE's `-moncommands`.
    pub fn vice_labels(&self) -> String {
        self.labels.iter().fold(String::new(), |mut text, (address, name)| {
            let _ = writeln!(text, "al C:{address:04x} .{name}");
            text
        })
    }

    /// The whole program as one source, which ca65 and ld65 turn into [`Image::prg`].
    pub fn listing(&self) -> String {
        // Few images are listed, so the work is done again here rather than kept.
        let unit = expand::expand(&self.sources, &[]);
        let listing = unit.and_then(|unit| Ok(listing::write(&link::link(&unit, &self.map)?)));
        listing.unwrap_or_else(|error| format!(".error {:?}\n", error.message))
    }
}
