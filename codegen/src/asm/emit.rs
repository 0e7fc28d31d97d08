//! Writes a linked unit's bytes, checking each value against the room that it has.

use super::expr::{ExprId, Values};
use super::link::{self, Linked, RELAXED};
use super::opcodes::{Mode, Opcode};
use super::unit::{Datum, Definition, Kind, Scope, Unit};
use super::{Error, Image, Line, Segment};
use std::collections::BTreeMap;
use std::ops::Range;

/// A branch's opposite differs from it in this bit.
pub const OPPOSITE: u8 = 0x20;
const JMP: u8 = 0x4C;

pub fn emit(linked: &Linked) -> Result<Image, Error> {
    let unit = linked.unit;
    let mut writer = Writer { unit, values: linked.values(), bytes: Vec::new() };
    writer.bytes.extend((linked.map.main.start as u16).to_le_bytes());
    writer.bytes.extend(linked.basic_line());
    let mut lines = Vec::new();
    for segment in Segment::ALL {
        for (item, place) in linked.items(segment) {
            let written = writer.item(&item.kind, &place, segment.is_in_file());
            written.map_err(|message| unit.error(item.at, message))?;
            if !place.is_empty() {
                let (source, line) = (item.call.source as usize, item.call.line as usize + 1);
                lines.push(Line { address: place.start as u16, length: place.len() as u16, source, line });
            }
        }
    }
    lines.sort_by_key(|line| line.address);

    let (mut symbols, mut labels) = (BTreeMap::new(), Vec::new());
    for (id, symbol) in unit.symbols.iter().enumerate().filter(|(_, symbol)| symbol.scope == Scope::Global) {
        let Ok(Ok(value)) = writer.values.of_symbol(unit, id).map(u16::try_from) else { continue };
        symbols.insert(symbol.name.to_string(), value);
        if symbol.definition == Definition::Label {
            labels.push((value, symbol.name.to_string()));
        }
    }
    labels.sort();
    let (sources, map, segments) = (unit.sources.to_vec(), linked.map.clone(), linked.segments.clone());
    Ok(Image { prg: writer.bytes, symbols, lines, sources, map, segments, labels })
}

struct Writer<'a> {
    unit: &'a Unit<'a>,
    values: Values,
    bytes: Vec<u8>,
}

impl Writer<'_> {
    fn item(&mut self, kind: &Kind, place: &Range<usize>, in_file: bool) -> Result<(), String> {
        let mut here = place.start;
        match *kind {
            Kind::Nothing | Kind::Label(_) => {}
            Kind::Constant(symbol, _) => drop(self.values.of_symbol(self.unit, symbol)?),
            Kind::Instruction { opcode, long, operand } => {
                let opcode = long.filter(|long| long.size() == place.len()).unwrap_or(opcode);
                self.instruction(opcode, operand, place)?;
            }
            Kind::Bytes(ref data) => {
                for datum in data {
                    match *datum {
                        Datum::Text(text) => self.bytes.extend(text.bytes()),
                        Datum::Byte(value) => {
                            let byte = self.byte(value, here)?;
                            self.bytes.push(byte);
                        }
                    }
                    here += datum.size();
                }
            }
            Kind::Words(ref words) => {
                for (index, &value) in words.iter().enumerate() {
                    let word = self.word(value, here + 2 * index)?;
                    self.bytes.extend(word.to_le_bytes());
                }
            }
            Kind::Space { count, align, fill } => {
                if link::space(self.unit, &mut self.values, count, align, here)? != place.len() {
                    return Err("this size depends on itself".into());
                }
                let fill = fill.map_or(Ok(0), |fill| self.byte(fill, here))?;
                if in_file {
                    self.bytes.resize(self.bytes.len() + place.len(), fill);
                }
            }
            Kind::Assert(condition, message) => {
                if self.values.of(self.unit, condition, Some(here))? == 0 {
                    return Err(message.into());
                }
            }
        }
        Ok(())
    }

    fn instruction(
        &mut self,
        opcode: Opcode,
        operand: Option<ExprId>,
        place: &Range<usize>,
    ) -> Result<(), String> {
        let Some(operand) = operand else {
            self.bytes.push(opcode.code);
            return Ok(());
        };
        if opcode.size() == 2 && opcode.mode != Mode::Relative {
            let byte = self.byte(operand, place.start)?;
            self.bytes.extend([opcode.code, byte]);
            return Ok(());
        }
        let address = self.word(operand, place.start)?;
        let [low, high] = address.to_le_bytes();
        match opcode.mode {
            Mode::Relative if place.len() == RELAXED => {
                self.bytes.extend([opcode.code ^ OPPOSITE, 3, JMP, low, high])
            }
            Mode::Relative => self.bytes.extend([opcode.code, low.wrapping_sub(place.end as u8)]),
            Mode::Indirect if low == 0xFF => {
                return Err(format!(
                    "the vector at ${address:04X} crosses a page, which a 6502 reads wrongly"
                ));
            }
            _ => self.bytes.extend([opcode.code, low, high]),
        }
        Ok(())
    }

    fn byte(&mut self, expr: ExprId, here: usize) -> Result<u8, String> {
        let value = self.values.of(self.unit, expr, Some(here))?;
        u8::try_from(value).map_err(|_| format!("{value} does not fit in a byte"))
    }

    fn word(&mut self, expr: ExprId, here: usize) -> Result<u16, String> {
        let value = self.values.of(self.unit, expr, Some(here))?;
        u16::try_from(value).map_err(|_| format!("{value} does not fit in two bytes"))
    }
}
