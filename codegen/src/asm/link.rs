//! Gives every item of a [`Unit`] its size and address, within the memory map.
//!
//! Instructions start short and only ever grow, so the layout settles. When it has, each branch that is still
//! short reaches its target and each zero-page operand is below 256.

use super::expr::{ExprId, Values};
use super::opcodes::Mode;
use super::unit::{Datum, Item, Kind, Unit};
use super::{Error, MemoryMap, Overflow, Segment, Usage};
use std::collections::BTreeMap;
use std::ops::Range;

/// After this many rounds, branches near the end of their reach grow too, which cuts long chains short.
const PATIENCE: usize = 16;
const ROUNDS: usize = 48;
/// The size of the opposite branch and a `jmp`.
pub const RELAXED: usize = 5;
/// The BASIC line's link, number and `SYS` token before its digits, and three zeros after them.
const BASIC_FRAME: usize = 8;

pub struct Linked<'a> {
    pub unit: &'a Unit<'a>,
    pub map: &'a MemoryMap,
    /// The addresses that each of the unit's items takes.
    pub places: [Vec<Range<usize>>; 7],
    pub segments: [Range<usize>; 7],
    /// The address of each symbol; see [`Values::addresses`].
    addresses: Vec<usize>,
    sys_digits: usize,
}

pub fn link<'a>(unit: &'a Unit<'a>, map: &'a MemoryMap) -> Result<Linked<'a>, Error> {
    if map.basic_line && unit.global("start").is_none() {
        return Err(Error::new("there is no label `start` for the BASIC line to call"));
    }
    let mut linked = Linked {
        unit,
        map,
        places: unit.items.each_ref().map(|items| items.iter().map(|item| 0..least_size(item)).collect()),
        segments: Default::default(),
        addresses: vec![0; unit.symbols.len()],
        sys_digits: 4,
    };
    for round in 0..ROUNDS {
        let moved = linked.place();
        let grew = linked.grow(8 * round.saturating_sub(PATIENCE) as i64);
        if !moved && !grew {
            linked.check_room()?;
            return Ok(linked);
        }
    }
    Err(Error::new("the layout does not settle: a `.res` or `.align` depends on its own size"))
}

impl<'a> Linked<'a> {
    pub fn values(&self) -> Values {
        let mut values = Values::default();
        values.addresses.clone_from(&self.addresses);
        values
    }

    pub fn items(&self, segment: Segment) -> impl Iterator<Item = (&'a Item<'a>, Range<usize>)> {
        self.unit.items[segment as usize].iter().zip(self.places[segment as usize].iter().cloned())
    }

    /// `10 SYS start`, if the map asks for it.
    pub fn basic_line(&self) -> Vec<u8> {
        let Some(start) = self.start() else { return Vec::new() };
        let end = (self.map.main.start + BASIC_FRAME + self.sys_digits - 2) as u16;
        let digits = format!("{start:0width$}", width = self.sys_digits);
        [&end.to_le_bytes()[..], &[10, 0, 0x9E], digits.as_bytes(), &[0, 0, 0]].concat()
    }

    fn start(&self) -> Option<u16> {
        let start = self.unit.global("start").filter(|_| self.map.basic_line)?;
        Some(self.values().of_symbol(self.unit, start).unwrap_or(0) as u16)
    }

    /// Lays the items end to end, and says whether any moved. Faulty values wait for the bytes to be written.
    fn place(&mut self) -> bool {
        let (unit, mut values, mut moved, mut here) = (self.unit, self.values(), false, 0);
        for segment in Segment::ALL {
            if let Some(label) = unit.global(super::REUSED).filter(|_| segment == Segment::Bss) {
                here = values.addresses[label];
            }
            let start = if segment > Segment::Code { here } else { self.map.area(segment).start };
            here = start + if segment == Segment::Code { self.basic_line().len() } else { 0 };
            for (item, place) in unit.items[segment as usize].iter().zip(&mut self.places[segment as usize]) {
                let size = match item.kind {
                    Kind::Space { count, align, .. } => {
                        space(unit, &mut values, count, align, here).unwrap_or(0)
                    }
                    Kind::Label(symbol) | Kind::Constant(symbol, _) => {
                        values.addresses[symbol] = here;
                        0
                    }
                    _ => place.len(),
                };
                moved |= *place != (here..here + size);
                *place = here..here + size;
                here += size;
            }
            self.segments[segment as usize] = start..here;
        }
        self.addresses = values.addresses;
        moved
    }

    /// Lengthens each instruction that cannot reach its operand, and says whether there was one.
    fn grow(&mut self, margin: i64) -> bool {
        let (unit, mut values, mut grew) = (self.unit, self.values(), false);
        for (item, place) in unit.items.iter().flatten().zip(self.places.iter_mut().flatten()) {
            let (size, operand) = match item.kind {
                // Working these out in order keeps a long chain of them shallow.
                Kind::Constant(symbol, _) => {
                    let _ = values.of_symbol(unit, symbol);
                    continue;
                }
                Kind::Instruction { opcode, long, operand: Some(operand) } if place.len() == 2 => {
                    match (opcode.mode, long) {
                        (Mode::Relative, _) => (RELAXED, operand),
                        (_, Some(long)) => (long.size(), operand),
                        _ => continue,
                    }
                }
                _ => continue,
            };
            let Ok(value) = values.of(unit, operand, Some(place.start)) else { continue };
            let next = place.end as i64;
            let reach = if size == RELAXED { next - 128 + margin..next + 128 - margin } else { 0..256 };
            if !reach.contains(&value) {
                place.end = place.start + size;
                grew = true;
            }
        }
        if self.sys_digits == 4 && self.start().is_some_and(|start| start > 9999) {
            self.sys_digits = 5;
            grew = true;
        }
        grew
    }

    fn check_room(&self) -> Result<(), Error> {
        let areas = [
            (Segment::ZeroPage, "zero page"),
            (Segment::Low, "low memory"),
            (Segment::High, "high memory"),
            (Segment::Bss, "memory"),
        ];
        for (last, name) in areas {
            let area = self.map.area(last);
            let segments: Vec<_> = Segment::ALL.into_iter().filter(|&it| self.map.area(it) == area).collect();
            let end = segments.iter().map(|it| self.segments[*it as usize].end).max().unwrap_or(area.start);
            let (needed, available) = (end - area.start, area.len());
            if needed <= available {
                continue;
            }
            let mut sizes = BTreeMap::new();
            for &segment in &segments {
                for (item, place) in self.items(segment).filter(|(_, place)| !place.is_empty()) {
                    let source = &self.unit.sources[item.call.source as usize].name;
                    *sizes.entry((segment, source)).or_insert(0) += place.len();
                }
            }
            let usage = sizes.into_iter().map(|((segment, source), bytes)| Usage {
                segment,
                source: source.clone(),
                bytes,
            });
            let usage = usage.collect();
            let overflow = Some(Box::new(Overflow { segments, needed, available, usage }));
            let message = format!("the program needs {} bytes more {name} than there is", needed - available);
            return Err(Error { overflow, ..Error::new(message) });
        }
        Ok(())
    }
}

/// The bytes that a `.res` or `.align` takes at an address.
pub fn space(
    unit: &Unit,
    values: &mut Values,
    count: ExprId,
    align: bool,
    here: usize,
) -> Result<usize, String> {
    match values.of(unit, count, Some(here))? {
        count @ 0..=0xFF_FFFF if !align => Ok(count as usize),
        count @ 1..=0x1_0000 => Ok(here.next_multiple_of(count as usize) - here),
        count => Err(format!("{count} is out of range for a size")),
    }
}

fn least_size(item: &Item) -> usize {
    match &item.kind {
        Kind::Instruction { opcode, .. } => opcode.size(),
        Kind::Bytes(data) => data.iter().map(Datum::size).sum(),
        Kind::Words(words) => 2 * words.len(),
        Kind::Nothing | Kind::Label(_) | Kind::Constant(..) | Kind::Space { .. } | Kind::Assert(..) => 0,
    }
}
