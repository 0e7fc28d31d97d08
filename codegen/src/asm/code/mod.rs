//! Assembly as values: what the compiler writes, the passes improve and the assembler links.
//!
//! ```text
//! let again = out.new_label();
//! out.label(&again);
//! emit!(out, Lda.at_x(table), Sta.at_x("vars_kept"), Dex, Bpl.at(&again), Rts);
//! ```

mod instruction;
pub mod passes;
mod print;

pub(crate) use super::opcodes::Mnemonic;
pub use instruction::{Address, Byte, Condition, Instruction, Label, Operand};

use super::Segment;
use crate::Owner;

/// Adds instructions to an [`Assembly`]. A bare mnemonic has no operand.
macro_rules! emit {
    ($out:expr, $($instruction:expr),+ $(,)?) => {{
        $(
            let instruction = $crate::asm::code::Instruction::from($instruction);
            $out.push(instruction);
        )+
    }};
}
pub(crate) use emit;

/// Lines in order. It begins in `CODE`.
#[derive(Clone)]
pub struct Assembly {
    lines: Vec<Line>,
    /// Whom the next lines count for.
    pub owner: Owner,
    /// How often the next lines run; see [`passes::WORTH_A_CHANGE`] for the scale.
    pub runs: u32,
    /// What its own labels begin with, and how many there are.
    prefix: &'static str,
    labels: usize,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub item: Item,
    /// With its semicolon, or empty.
    pub comment: String,
    /// The rule that it came from, if any one did.
    pub owner: Owner,
    pub runs: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// A blank line, or a heading.
    Nothing,
    /// A comment among instructions.
    Remark,
    Label(Label),
    Instruction(Instruction),
    Bytes(Vec<Byte>),
    Word(Address),
    /// So many bytes, which are zeros if they are in the file.
    Reserve(usize),
    Align(usize),
    Segment(Segment),
    Constant(Label, Value),
    /// The lines up to [`Item::EndMacro`] stand wherever the runtime's files give this name.
    Macro(&'static str),
    EndMacro,
    /// One of the runtime's macros, with its argument.
    Expand(&'static str, Option<Label>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(i64),
    Address(Address),
}

/// The most of an author's text that a comment shows.
const COMMENT_LETTERS: usize = 160;
const BYTES_A_LINE: usize = 16;

impl Assembly {
    /// The labels that it makes begin with `prefix`, which no other assembly of the program may have.
    pub fn new(prefix: &'static str) -> Assembly {
        Assembly { lines: Vec::new(), owner: Owner::Scan, runs: 0, prefix, labels: 0 }
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn append(&mut self, mut other: Assembly) {
        self.lines.append(&mut other.lines);
    }

    pub fn item(&mut self, item: Item) {
        self.lines.push(Line { item, comment: String::new(), owner: self.owner, runs: self.runs });
    }

    pub fn push(&mut self, instruction: Instruction) {
        self.item(Item::Instruction(instruction));
    }

    /// A name for [`Assembly::label`] that nothing else has.
    pub fn new_label(&mut self) -> Label {
        self.labels += 1;
        format!("{}_{}", self.prefix, self.labels).into()
    }

    pub fn label(&mut self, label: impl Into<Label>) {
        self.item(Item::Label(label.into()));
    }

    /// Makes a new label, here.
    pub fn here(&mut self) -> Label {
        let label = self.new_label();
        self.label(&label);
        label
    }

    /// Gives the last line a comment. Any text is safe in one.
    pub fn note(&mut self, text: &str) {
        let letters = text.chars().take(COMMENT_LETTERS);
        let plain: String = letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        if let Some(line) = self.lines.last_mut() {
            line.comment = format!("; {}", plain.trim_end());
        }
    }

    /// A comment that begins something new.
    pub fn heading(&mut self, text: &str) {
        self.item(Item::Nothing);
        self.item(Item::Nothing);
        self.note(text);
    }

    pub fn remark(&mut self, text: &str) {
        self.item(Item::Remark);
        self.note(text);
    }

    /// The runtime's `.if` can test it, wherever it stands.
    pub fn constant(&mut self, name: impl Into<Label>, value: usize) {
        self.item(Item::Constant(name.into(), Value::Number(value as i64)));
    }

    pub fn alias(&mut self, name: impl Into<Label>, address: impl Into<Address>) {
        self.item(Item::Constant(name.into(), Value::Address(address.into())));
    }

    pub fn segment(&mut self, segment: Segment) {
        self.item(Item::Segment(segment));
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        for row in bytes.chunks(BYTES_A_LINE) {
            self.item(Item::Bytes(row.iter().copied().map(Byte::Number).collect()));
        }
    }

    pub fn word(&mut self, address: impl Into<Address>) {
        self.item(Item::Word(address.into()));
    }

    /// Names so many bytes of the segment.
    pub fn reserve(&mut self, name: impl Into<Label>, bytes: usize) {
        self.label(name);
        self.item(Item::Reserve(bytes));
    }

    /// Makes a macro for the runtime's files. One with a label in it can be used only once.
    pub fn define(&mut self, name: &'static str, body: impl FnOnce(&mut Assembly)) {
        self.item(Item::Macro(name));
        body(self);
        self.item(Item::EndMacro);
    }

    /// The labels that it defines in zero page.
    pub fn zero_page(&self) -> impl Iterator<Item = &Label> {
        let mut segment = Segment::Code;
        self.lines.iter().filter_map(move |line| {
            if let Item::Segment(next) = line.item {
                segment = next;
            }
            let Item::Label(label) = &line.item else { return None };
            (segment == Segment::ZeroPage).then_some(label)
        })
    }

    /// The labels that its lines refer to.
    pub fn mentions(&self) -> impl Iterator<Item = &Label> {
        self.lines.iter().flat_map(|line| line.item.mentions())
    }
}

impl Item {
    fn mentions(&self) -> Vec<&Label> {
        match self {
            Item::Instruction(instruction) => Vec::from_iter(instruction.operand.label()),
            Item::Bytes(bytes) => bytes.iter().filter_map(Byte::label).collect(),
            Item::Word(address) | Item::Constant(_, Value::Address(address)) => vec![&address.label],
            Item::Expand(_, argument) => Vec::from_iter(argument),
            Item::Nothing
            | Item::Remark
            | Item::Label(_)
            | Item::Reserve(_)
            | Item::Align(_)
            | Item::Segment(_)
            | Item::Constant(_, Value::Number(_))
            | Item::Macro(_)
            | Item::EndMacro => Vec::new(),
        }
    }
}
