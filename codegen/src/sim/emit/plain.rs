//! The plain scan, unrolled: for each page of the grid, a loop over its chunks with code for each of eight cells.
//!
//! Y is the low byte of the chunk's address. The busiest handlers are copied into each cell's code, and reach
//! the grid by absolute addresses. The others are called, and get Y and the pointers as always.

use super::Plan;
use super::needs::{Needs, pointer_name};
use crate::Owner;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, Assembly, Instruction, Item, Label, Line, Operand, emit, passes};
use crate::sim::estimate::EACH_TICK;
use crate::sim::plain::Plain;
use crate::sim::routines::Routines;
use rockfall_rules::program::{CellSet, Code};
use std::collections::{BTreeMap, HashSet};

const CHUNK: usize = 8;
/// What handlers jump to when they are done.
const EXITS: [&str; 2] = ["scan_next", "scan_next_reload"];
/// The routines that neither use nor change Y.
const BLIND_ROUTINES: [&str; 4] = ["random", "random_below", "multiply", "divide"];
/// Says "often" to the passes, which is true of all the copies together.
const OFTEN: u32 = 64 * EACH_TICK as u32;
/// What a branch reaches over.
const NEAR_BYTES: usize = 126;
/// The code that turns the busiest cell's twin back.
const TURNING_BACK_BYTES: usize = 9;

/// A handler that can be copied.
struct Handler {
    code: Code,
    entry: Label,
    lines: Vec<Line>,
    labels: HashSet<Label>,
}

/// One thing that the scan may do with a cell that has rules.
enum Part<'a> {
    Copy(&'a Handler),
    Twin,
    Call,
}

impl Part<'_> {
    /// At most.
    fn bytes(&self) -> usize {
        let size = |line: &Line| match &line.item {
            Item::Instruction(instruction) if matches!(instruction.operand, Operand::ViaY(_)) => 3,
            Item::Instruction(instruction) => instruction.forms().last().map_or(0, |opcode| opcode.size()),
            _ => 0,
        };
        match self {
            Part::Copy(handler) => 4 + handler.lines.iter().map(size).sum::<usize>(),
            Part::Twin => 12,
            Part::Call => 8,
        }
    }
}

/// How far each pointer is from `here`.
type Distances = BTreeMap<Label, i32>;

/// The scan of one page.
struct Scan<'a> {
    plan: Plan<'a>,
    twins: CellSet,
    /// The codes with rules that can be in it.
    active: CellSet,
    inert: CellSet,
    copied: Vec<&'a Handler>,
    distances: &'a Distances,
}

/// Adds the routine `scan` to the rules.
pub fn write(rules: &mut Assembly, plan: Plan, needs: &mut Needs, routines: &Routines, plain: &Plain) {
    let distances =
        needs.pointers.iter().map(|at| (pointer_name(*at), plan.geometry.distance(*at))).collect();
    let mut handlers = Vec::new();
    for code in &plain.copied {
        let Some((_, root)) = routines.handlers.iter().find(|(other, _)| other == code) else { continue };
        let entry = needs.node(plan, *root, true);
        let lines = passes::reached_from(rules, &entry);
        let label =
            |line: &Line| if let Item::Label(label) = &line.item { Some(label.clone()) } else { None };
        let labels = lines.iter().filter_map(label).collect();
        if lines.iter().all(|line| can_copy(&line.item, &distances)) {
            handlers.push(Handler { code: *code, entry, lines, labels });
        }
    }

    (rules.owner, rules.runs) = (Owner::Scan, EACH_TICK as u32);
    rules.heading("The plain scan.");
    rules.label("scan");
    emit!(rules, Sec, Ror.at("grid_changed"));
    let inert = plan.world.all - routines.handlers.iter().map(|(code, _)| *code).collect();
    for (page, &active) in plain.by_page.iter().enumerate().filter(|(_, active)| !active.is_empty()) {
        let copied = handlers.iter().filter(|handler| active.contains(handler.code)).collect();
        Scan { plan, twins: plain.twins, active, inert, copied, distances: &distances }
            .page(rules, needs, page);
    }
    emit!(rules, Jmp.at("scan_end"));
}

/// Whether a line needs Y for nothing but a neighbour's pointer.
fn can_copy(item: &Item, distances: &Distances) -> bool {
    let Item::Instruction(Instruction { mnemonic, operand }) = item else { return true };
    match (mnemonic, operand) {
        (_, Operand::ViaY(pointer)) => distances.contains_key(&pointer.label),
        (Jsr, Operand::At(routine)) => BLIND_ROUTINES.contains(&routine.label.as_str()),
        (_, Operand::AtY(_)) | (Tya | Tay | Sty | Ldy | Cpy | Iny | Dey, _) => false,
        _ => true,
    }
}

impl Scan<'_> {
    /// The codes whose handlers are called.
    fn called(&self) -> CellSet {
        self.active - self.copied.iter().map(|handler| handler.code).collect()
    }

    fn page(&self, out: &mut Assembly, needs: &mut Needs, page: usize) {
        let start = page * 256;
        let has_cells = |low: &usize| self.plan.geometry.may_be_inside(start + low);
        let chunks = Vec::from_iter((0..256).step_by(CHUNK).filter(has_cells));
        let Some(first) = chunks.first() else { return };
        if !self.called().is_empty() {
            emit!(out, Lda.high(Address::new("GRID", start as i32)), Sta.at("scan_page"), Jsr.at("aim"));
        }
        emit!(out, Ldy.byte(*first as u8));
        let (again, mut aside) = (out.here(), Assembly::new("aside"));
        (0..CHUNK).for_each(|column| self.cell(out, &mut aside, needs, (start + column) as i32));
        // Each chunk leads to the next, and the last to 0.
        let following = chunks.iter().skip(1).map(|low| *low as u8).chain([0]);
        let table = needs.tables.add(chunks.iter().copied().zip(following).collect());
        (out.owner, out.runs) = (Owner::Scan, OFTEN);
        emit!(out, Lda.at_y(table), Tay, Bne.at(again));
        let done = out.new_label();
        out.runs = EACH_TICK as u32;
        emit!(out, Jmp.at(&done));
        out.append(aside);
        out.label(done);
    }

    /// The turn of the cell that is so far into the grid, and Y further. What would put the next cell's code out
    /// of a branch's reach goes `aside`.
    fn cell(&self, main: &mut Assembly, aside: &mut Assembly, needs: &mut Needs, at: i32) {
        let label = |part: &str| Label::from(format!("cell_{at}_{part}"));
        let (cell, next) = (Address::new("GRID", at), label("done"));
        (main.owner, main.runs) = (Owner::Scan, OFTEN);
        emit!(main, Lda.at_y(cell.clone()));
        self.skip_inert(main, needs, &next);
        // The busiest code is told first, then its twin, then the other twins, and then the rest.
        let busiest =
            self.copied.first().map(|handler| handler.code).filter(|code| self.twins.contains(*code));
        let mut parts = Vec::from_iter(self.copied.iter().copied().map(Part::Copy));
        if !(self.twins - busiest.into_iter().collect()).is_empty() {
            parts.insert(parts.len().min(1), Part::Twin);
        }
        if !self.called().is_empty() {
            parts.push(Part::Call);
        }
        let is_lowest = |byte: u8| self.active.iter().all(|code| self.plan.byte(code) >= byte);
        let busiest = busiest.map(|code| self.plan.byte(code));
        let mut bytes = TURNING_BACK_BYTES;
        for (index, part) in parts.iter().enumerate() {
            bytes += part.bytes();
            let (this, other) = (label(&index.to_string()), label(&(index + 1).to_string()));
            let out = if bytes <= NEAR_BYTES { &mut *main } else { &mut *aside };
            (out.owner, out.runs) = (Owner::Scan, OFTEN);
            out.label(this);
            let is_last = index + 1 == parts.len();
            match part {
                Part::Copy(handler) => {
                    match busiest.filter(|_| index == 0) {
                        // One comparison then tells the cell, its twin and the rest apart.
                        Some(byte) if is_lowest(byte) => {
                            emit!(out, Cmp.byte(byte + 1), Bcs.at(label("back")))
                        }
                        Some(byte) => emit!(out, Cmp.byte(byte), Bne.at(label("back"))),
                        None if is_last => {}
                        None => emit!(out, Cmp.byte(self.plan.byte(handler.code)), Bne.at(other)),
                    }
                    self.copy(out, handler, at, &next);
                }
                Part::Twin if is_last => emit!(out, And.byte(!1), Sta.at_y(cell.clone()), Jmp.at(&next)),
                Part::Twin => {
                    emit!(out, Lsr, Bcs.at(label("twin")), Asl, Jmp.at(other));
                    out.label(label("twin"));
                    emit!(out, Asl, Sta.at_y(cell.clone()), Jmp.at(&next));
                }
                Part::Call => emit!(out, Ldx.byte(at as u8), Jsr.at("scan_call"), Jmp.at(&next)),
            }
            if index == 0 && bytes > NEAR_BYTES {
                emit!(main, Jmp.at(label("0")));
            }
        }
        if let Some(byte) = busiest {
            // This runs on into the next cell, which keeps it within a branch's reach of its own.
            let turns = self.copied[0].lines.iter().map(|line| line.runs).max();
            (main.owner, main.runs) = (Owner::Scan, turns.unwrap_or(0).max(OFTEN));
            main.label(label("back"));
            if parts.len() > 1 {
                if !is_lowest(byte) {
                    emit!(main, Cmp.byte(byte + 1));
                }
                emit!(main, Bne.at(label("1")));
            }
            emit!(main, Lda.byte(byte), Sta.at_y(cell));
        }
        main.label(next);
    }

    /// Goes to `next` unless A is a cell with rules.
    fn skip_inert(&self, out: &mut Assembly, needs: &mut Needs, next: &Label) {
        let bytes = |cells: CellSet| cells.iter().map(|code| self.plan.byte(code));
        let lowest = bytes(self.active).min().unwrap_or(u8::MAX);
        match bytes(self.inert).max().unwrap_or(0) {
            highest if highest < 128 && lowest >= 128 => emit!(out, Bpl.at(next)),
            highest if highest < lowest => emit!(out, Cmp.byte(lowest), Bcc.at(next)),
            _ => {
                let table =
                    needs.tables.add(self.plan.by_cell(|code| Some(self.active.contains(code).into())));
                emit!(out, Tax, Lda.at_x(table), Beq.at(next), Txa);
            }
        }
    }

    fn copy(&self, out: &mut Assembly, handler: &Handler, at: i32, next: &Label) {
        let renamed = |label: &Label| match label {
            _ if EXITS.contains(&label.as_str()) => next.clone(),
            _ if handler.labels.contains(label) => format!("{label}_{}_{at}", handler.code.0).into(),
            _ => label.clone(),
        };
        emit!(out, Jmp.at(renamed(&handler.entry)));
        for line in &handler.lines {
            (out.owner, out.runs) = (line.owner, line.runs);
            match &line.item {
                Item::Label(label) => out.label(renamed(label)),
                Item::Instruction(Instruction { mnemonic, operand }) => out.push(match operand {
                    Operand::ViaY(pointer) => {
                        mnemonic.at_y(Address::new("GRID", at + self.distances[&pointer.label]))
                    }
                    Operand::At(address) => mnemonic.at(renamed(&address.label).plus(address.offset)),
                    _ => mnemonic.of(operand.clone()),
                }),
                _ => {}
            }
        }
    }
}
