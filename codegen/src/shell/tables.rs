//! Writes the assembly file that holds the shell's switches and tables.

use crate::Layout;
use rockfall_rules::Program;
use rockfall_rules::program::VarId;
use std::fmt::Display;

pub struct Tables<'a> {
    pub program: &'a Program,
    pub layout: &'a Layout,
    /// Whether memory may be spent on speed.
    pub roomy: bool,
    /// Whether the game has sprites.
    pub glides: bool,
    /// In a game with a picture, the tables that `pages::pictures` places so that their memory is used again.
    pub passing: Option<Vec<Passing>>,
    switches: String,
    data: String,
}

/// A table of which only the first `lasting` bytes are needed after start-up.
pub struct Passing {
    pub label: &'static str,
    pub bytes: Vec<u8>,
    pub lasting: usize,
}

impl<'a> Tables<'a> {
    pub fn new(program: &'a Program, layout: &'a Layout, roomy: bool) -> Self {
        Tables {
            program,
            layout,
            roomy,
            glides: false,
            passing: None,
            switches: String::new(),
            data: String::new(),
        }
    }

    pub fn constant(&mut self, name: &str, value: impl Display) {
        self.switches += &format!("{name} = {value}\n");
    }

    pub fn switch(&mut self, name: &str, on: bool) {
        self.constant(name, u8::from(on));
    }

    pub fn varies(&self, var: VarId) -> bool {
        self.layout.constant(var).is_none()
    }

    pub fn label(&self, var: VarId) -> String {
        format!("var_{}", self.program.var(var).name)
    }

    /// Defines a macro that makes an instruction from a mnemonic and a byte of a variable, constant or not.
    pub fn accessor(&mut self, name: &str, mnemonic: &str, var: VarId, byte: usize) {
        self.instruction(name, mnemonic, &self.operand(var, byte));
    }

    /// Defines a macro that makes one instruction.
    pub fn instruction(&mut self, name: &str, mnemonic: &str, operand: &str) {
        self.switches += &format!(".macro {name}\n        {mnemonic} {operand}\n.endmacro\n");
    }

    /// An operand that reads one byte of a variable.
    pub fn operand(&self, var: VarId, byte: usize) -> String {
        match self.layout.constant(var) {
            Some(value) => format!("#{}", value >> (8 * byte) & 0xFF),
            None if byte >= self.program.var(var).bytes() => "#0".into(),
            None if byte == 0 => self.label(var),
            None => format!("{}+{byte}", self.label(var)),
        }
    }

    pub fn line(&mut self, line: impl Display) {
        self.data += &format!("{line}\n");
    }

    pub fn code(&mut self, instructions: impl IntoIterator<Item = impl Display>) {
        instructions.into_iter().for_each(|instruction| self.line(format!("        {instruction}")));
    }

    pub fn table(&mut self, label: &str, bytes: impl IntoIterator<Item = u8>) {
        self.line(format!("{label}:"));
        self.bytes(bytes);
    }

    /// Only one such table may have bytes that last.
    pub fn passing_table(&mut self, label: &'static str, bytes: Vec<u8>, lasting: usize) {
        match &mut self.passing {
            Some(tables) => tables.push(Passing { label, bytes, lasting }),
            None => self.table(label, bytes),
        }
    }

    pub fn bytes(&mut self, bytes: impl IntoIterator<Item = u8>) {
        for row in Vec::from_iter(bytes).chunks(16) {
            let row: Vec<String> = row.iter().map(|byte| format!("${byte:02x}")).collect();
            self.line(format!("        .byte {}", row.join(",")));
        }
    }

    /// Two tables, `label_low` and `label_high`, of the bytes of these addresses.
    pub fn addresses(&mut self, label: &str, addresses: &[String]) {
        for (half, directive) in [("low", ".lobytes"), ("high", ".hibytes")] {
            self.line(format!("{label}_{half}:"));
            for row in addresses.chunks(6) {
                self.line(format!("        {directive} {}", row.join(", ")));
            }
        }
    }

    /// The switches, then the tables.
    pub fn finish(self) -> (String, String) {
        let switches = format!("; What this game needs of the shell.\n\n{}", self.switches);
        (switches, format!("; This game's art, text and sounds.\n\n.segment \"RODATA\"\n{}", self.data))
    }
}
